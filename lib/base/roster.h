/* Objects in order of id, any of which can leave in O(log n). One that leaves makes a hole, and a
 * Fenwick tree of the holes finds the rest by index. A zeroed roster is empty. */
#ifndef OD_BASE_ROSTER_H
#define OD_BASE_ROSTER_H

#include "base/array.h"

typedef struct od_roster_slot {
    void *object; /* NULL in a hole */
    uint32_t id;
    int holes; /* in the tree's range that ends here */
} od_roster_slot;

typedef struct od_roster {
    OD_ARRAY(od_roster_slot) slots;
    int count; /* of objects */
} od_roster;

/* Makes room for this many objects in all. False, with a message, when memory runs out. */
bool od_roster_reserve(od_roster *roster, int count);

/* There must be room, and the id must be the highest. */
void od_roster_add(od_roster *roster, void *object, uint32_t id);

/* The id must be there. */
void od_roster_remove(od_roster *roster, uint32_t id);

/* Closes the holes, after which a look-up is O(1). */
void od_roster_compact(od_roster *roster);

int od_roster_find_slot(const od_roster *roster, int index);

static inline void *od_roster_at(const od_roster *roster, int index) {
    bool has_holes = roster->count < roster->slots.count;
    return roster->slots.items[has_holes ? od_roster_find_slot(roster, index) : index].object;
}

/* Keeps the memory. */
void od_roster_clear(od_roster *roster);
void od_roster_free(od_roster *roster);

#endif
