/* Checking, joining and grouping the points and indices that meshes and hulls are made from. */
#ifndef OD_GEOMETRY_INDEXING_H
#define OD_GEOMETRY_INDEXING_H

#include <odeon/math.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Zeroed; NULL, with a message, when memory runs out. */
void *od_allocate_zeroed(size_t count, size_t item_size);

bool od_require_points(const char *field, const od_vec3 *points, int count);
bool od_require_triangles(const uint32_t *indices, int triangle_count, int vertex_count);

/* For each point, the index of the first one at the same place. The caller frees it. */
int *od_find_twins(const od_vec3 *points, int count);

/* Groups the numbers 0 to count - 1 by their keys: those with key k become
 * members[starts[k] .. starts[k + 1]), in order. The caller frees both, even on failure. */
bool od_group_by_key(const int *keys, int count, int key_count, int **starts, int **members);

#endif
