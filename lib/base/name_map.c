/* Open addressing with linear probing, at most half full. */
#include "base/name_map.h"

#include "base/array.h"
#include "base/hash.h"

/* The hash's better high bits are folded into the low ones. */
static size_t hash_of(const char *key) {
    uint64_t hash = od_hash_bytes(OD_HASH_START, key, strlen(key));
    return (size_t)(hash ^ hash >> 32);
}

/* The key's slot, or the empty one where it belongs. */
static od_name_slot *probe(const od_name_map *map, const char *key, size_t hash) {
    size_t mask = map->capacity - 1;
    for (size_t i = hash & mask;; i = (i + 1) & mask) {
        od_name_slot *slot = &map->slots[i];
        if (!slot->key || (slot->hash == hash && strcmp(slot->key, key) == 0)) {
            return slot;
        }
    }
}

static bool grow(od_name_map *map) {
    od_name_map grown = {.capacity = map->capacity ? map->capacity * 2 : 16, .count = map->count};
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots) {
        od_out_of_memory();
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        const od_name_slot *slot = &map->slots[i];
        if (slot->key) {
            *probe(&grown, slot->key, slot->hash) = *slot;
        }
    }
    free(map->slots);
    *map = grown;
    return true;
}

bool od_name_map_put(od_name_map *map, const char *key, void *value) {
    if (map->count >= map->capacity / 2 && !grow(map)) {
        return false;
    }
    size_t hash = hash_of(key);
    od_name_slot *slot = probe(map, key, hash);
    map->count += !slot->key;
    *slot = (od_name_slot){key, value, hash};
    return true;
}

void *od_name_map_get(const od_name_map *map, const char *key) {
    return map->count ? probe(map, key, hash_of(key))->value : NULL;
}

void od_name_map_remove(od_name_map *map, const char *key) {
    od_name_slot *slot = map->count ? probe(map, key, hash_of(key)) : NULL;
    if (!slot || !slot->key) {
        return;
    }
    /* Later entries of the same run move back into the hole, unless that is before their home. */
    size_t mask = map->capacity - 1;
    size_t hole = (size_t)(slot - map->slots);
    for (size_t i = (hole + 1) & mask; map->slots[i].key; i = (i + 1) & mask) {
        if (((i - map->slots[i].hash) & mask) >= ((i - hole) & mask)) {
            map->slots[hole] = map->slots[i];
            hole = i;
        }
    }
    map->slots[hole] = (od_name_slot){0};
    map->count--;
}

void od_name_map_clear(od_name_map *map) {
    if (map->count) {
        memset(map->slots, 0, map->capacity * sizeof *map->slots);
        map->count = 0;
    }
}

void od_name_map_free(od_name_map *map) {
    free(map->slots);
    *map = (od_name_map){0};
}
