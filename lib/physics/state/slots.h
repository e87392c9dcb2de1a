/* An array whose items keep their index for life. Vacated slots are used again. */
#ifndef OD_PHYSICS_STATE_SLOTS_H
#define OD_PHYSICS_STATE_SLOTS_H

#include "base/array.h"

enum { OD_NONE = -1 };

#define OD_SLOTS(type)       \
    struct {                 \
        type *items;         \
        int count;           \
        int capacity;        \
        od_int_array vacant; \
    }

/* Makes sure that `extra` more slots can be taken. */
#define od_slots_reserve(slots, extra) od_array_reserve(slots, (slots)->count + (extra))

/* The index of an uninitialised slot, which must have been reserved. */
#define od_slots_take(slots) \
    ((slots)->vacant.count > 0 ? (slots)->vacant.items[--(slots)->vacant.count] : (slots)->count++)

/* Without memory to note it, the slot is merely never used again. */
#define od_slots_vacate(slots, index) ((void)od_array_push(&(slots)->vacant, index))

#define od_slots_copy(to, from) \
    (od_array_copy(to, from) && od_array_copy(&(to)->vacant, &(from)->vacant))

#define od_slots_free(slots) (od_array_free(slots), od_array_free(&(slots)->vacant))

#endif
