/* Meshes that Draco has compressed. Its interface is C++, so this wraps it. It leaves no messages.
 */
#ifndef OD_IO_ASSET_MESH_DRACO_H
#define OD_IO_ASSET_MESH_DRACO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct od_draco od_draco;

/* NULL if the bytes are damaged, or memory runs out. */
od_draco *od_draco_decode(const void *bytes, size_t size);
void od_draco_free(od_draco *mesh);

uint32_t od_draco_vertex_count(const od_draco *mesh);
uint32_t od_draco_triangle_count(const od_draco *mesh);

/* Three for each triangle. */
void od_draco_get_indices(const od_draco *mesh, double *indices);

/* `width` numbers for each vertex, with integers not normalized. False if there is no such one. */
bool od_draco_get_attribute(od_draco *mesh, uint32_t id, int width, double *numbers);

#ifdef __cplusplus
}
#endif

#endif
