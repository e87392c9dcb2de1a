/* Growable arrays. A zeroed array is empty. The macros name the array more than once, so pass a
 * plain address. Those that grow it return false, with a message, when memory runs out. */
#ifndef OD_BASE_ARRAY_H
#define OD_BASE_ARRAY_H

#include <odeon/error.h>

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define OD_ARRAY(type) \
    struct {           \
        type *items;   \
        int count;     \
        int capacity;  \
    }

typedef OD_ARRAY(int) od_int_array;

#define OD_COUNT_OF(fixed_array) ((int)(sizeof(fixed_array) / sizeof *(fixed_array)))

static inline od_status od_out_of_memory(void) {
    od_fail(OD_NO_MEMORY, "out of memory");
    return OD_NO_MEMORY;
}

__attribute__((cold, noinline, unused)) static bool
od_array_grow(void *items_address, int *capacity, int wanted, size_t item_size) {
    int ample = *capacity < INT_MAX / 2 ? *capacity + *capacity / 2 : INT_MAX;
    int grown = wanted > ample ? wanted : ample;
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, (size_t)grown * item_size);
    if (!items) {
        od_out_of_memory();
        return false;
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}

#define od_array_reserve(array, wanted) \
    ((wanted) <= (array)->capacity ||   \
     od_array_grow(&(array)->items, &(array)->capacity, (wanted), sizeof *(array)->items))

/* New items are not initialised. */
#define od_array_resize(array, wanted) \
    (od_array_reserve(array, wanted) && ((array)->count = (wanted), true))

#define od_array_push(array, ...)                   \
    (od_array_reserve(array, (array)->count + 1) && \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

#define od_array_last(array) ((array)->items[(array)->count - 1])

/* Keeps the order. */
#define od_array_remove(array, index)                                                        \
    ((array)->count--, (void)memmove((array)->items + (index), (array)->items + (index) + 1, \
                                     (size_t)((array)->count - (index)) * sizeof *(array)->items))

#define od_array_copy(to, from)            \
    (od_array_resize(to, (from)->count) && \
     ((from)->count == 0 ||                \
      (memcpy((to)->items, (from)->items, (size_t)(from)->count * sizeof *(to)->items), true)))

#define od_array_sort(array, compare)                                                       \
    ((array)->count > 1                                                                     \
         ? qsort((array)->items, (size_t)(array)->count, sizeof *(array)->items, (compare)) \
         : (void)0)

#define od_array_free(array) \
    (free((void *)(array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

#endif
