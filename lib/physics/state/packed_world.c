#include "physics/state/packed_world.h"

#include <lz4.h>

void od_packed_world_free(od_packed_world *packed) {
    od_world_free(&packed->rest);
    od_array_free(&packed->rigids.bytes);
    od_array_free(&packed->parts.bytes);
    od_array_free(&packed->geoms.bytes);
}

/* Takes the items out of their array, unless they are too many for LZ4 or memory is short. */
static void squeeze(od_packed_array *packed, const void *items, int *count, size_t item_size) {
    size_t size = (size_t)*count * item_size;
    if (size == 0 || size > LZ4_MAX_INPUT_SIZE) {
        return;
    }
    int bound = LZ4_compressBound((int)size);
    if (!od_array_reserve(&packed->bytes, bound)) {
        return;
    }
    int used = LZ4_compress_default(items, packed->bytes.items, (int)size, bound);
    char *fitted = used > 0 ? realloc(packed->bytes.items, (size_t)used) : NULL;
    if (fitted) {
        packed->bytes.items = fitted;
        packed->bytes.count = packed->bytes.capacity = used;
        packed->count = *count;
        *count = 0;
    }
}

static bool expand(const od_packed_array *packed, void *items, size_t item_size) {
    int size = (int)((size_t)packed->count * item_size);
    return LZ4_decompress_safe(packed->bytes.items, items, packed->bytes.count, size) == size;
}

#define SQUEEZE(packed, array) \
    squeeze(packed, (array)->items, &(array)->count, sizeof *(array)->items)
#define EXPAND(packed, array)                                            \
    ((packed)->count == 0 || (od_array_resize(array, (packed)->count) && \
                              expand(packed, (array)->items, sizeof *(array)->items)))

bool od_world_pack(od_packed_world *packed, const od_world *world, bool compress) {
    od_world rest = *world;
    if (compress) {
        SQUEEZE(&packed->rigids, &rest.rigids);
        SQUEEZE(&packed->parts, &rest.parts);
        SQUEEZE(&packed->geoms, &rest.geoms);
    }
    return od_world_copy(&packed->rest, &rest);
}

bool od_world_unpack(od_world *world, const od_packed_world *packed) {
    return od_world_copy(world, &packed->rest) && EXPAND(&packed->rigids, &world->rigids) &&
           EXPAND(&packed->parts, &world->parts) && EXPAND(&packed->geoms, &world->geoms);
}
