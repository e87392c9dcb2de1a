/* A copy of a world that is to be kept for long and seldom used. Its rigids, parts and geoms are
 * much alike, so they are compressed to about a quarter. */
#ifndef OD_PHYSICS_STATE_PACKED_WORLD_H
#define OD_PHYSICS_STATE_PACKED_WORLD_H

#include "physics/state/world.h"

typedef struct od_packed_array {
    OD_ARRAY(char) bytes;
    int count;
} od_packed_array;

/* A zeroed one may be freed or packed into. */
typedef struct od_packed_world {
    od_world rest;
    od_packed_array rigids, parts, geoms;
} od_packed_world;

void od_packed_world_free(od_packed_world *packed);

/* Without `compress` it is a plain copy, which is quicker. Both are false when memory runs out. */
bool od_world_pack(od_packed_world *packed, const od_world *world, bool compress);
bool od_world_unpack(od_world *world, const od_packed_world *packed);

#endif
