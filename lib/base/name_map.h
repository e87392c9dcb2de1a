/* A hash map from strings to pointers. A zeroed map is empty. It borrows its keys: each must stay
 * valid and unchanged while it is in the map. */
#ifndef OD_BASE_NAME_MAP_H
#define OD_BASE_NAME_MAP_H

#include <odeon/api.h>

typedef struct od_name_slot {
    const char *key; /* NULL in an empty slot */
    void *value;
    size_t hash;
} od_name_slot;

typedef struct od_name_map {
    od_name_slot *slots;
    size_t capacity; /* zero or a power of two */
    size_t count;
} od_name_map;

/* Adds an entry, or replaces both key and value of an equal one. False, with a message, when
 * memory runs out, which cannot happen while the map holds fewer entries than it once did. */
bool od_name_map_put(od_name_map *map, const char *key, void *value);

/* NULL if there is no such key. */
void *od_name_map_get(const od_name_map *map, const char *key);
void od_name_map_remove(od_name_map *map, const char *key);

/* Keeps the memory. */
void od_name_map_clear(od_name_map *map);
void od_name_map_free(od_name_map *map);

#endif
