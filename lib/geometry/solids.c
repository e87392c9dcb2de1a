/* The convex solids that stand for a shape on a dynamic body: for a mesh, its parts' hulls. */
#include "geometry/indexing.h"
#include "geometry/shape.h"

#include <odeon/object.h>

struct od_solids {
    int count;
    od_shape *hulls[];
};

void od_solids_free(od_solids *solids) {
    for (int i = 0; solids && i < solids->count; i++) {
        od_release(solids->hulls[i]);
    }
    free(solids);
}

/* Flat parts have no hull, and are left out. NULL when memory runs out. */
static od_solids *wrap_parts(const od_triangle_mesh *mesh) {
    OD_POOL_SCOPE;
    od_solids *solids =
        od_allocate_zeroed(1, sizeof *solids + (size_t)mesh->part_count * sizeof(od_shape *));
    od_vec3 *points = od_allocate_zeroed(mesh->vertex_count, sizeof *points);
    int *last_part = od_allocate_zeroed(mesh->vertex_count, sizeof *last_part); /* from 1 */
    bool sound = solids && points && last_part;
    for (int part = 0, triangle = 0; sound && part < mesh->part_count; part++) {
        int count = 0;
        for (; triangle < mesh->part_ends[part]; triangle++) {
            for (int k = 0; k < 3; k++) {
                int vertex = mesh->triangles[triangle].corners[k];
                if (last_part[vertex] != part + 1) {
                    last_part[vertex] = part + 1;
                    points[count++] = mesh->vertices[vertex];
                }
            }
        }
        od_shape *hull = od_convex_create(points, count, mesh->max_hull_vertices);
        if (hull) {
            solids->hulls[solids->count++] = od_retain(hull);
        }
        sound = hull || od_last_status() != OD_NO_MEMORY;
    }
    free(points);
    free(last_part);
    if (!sound) {
        od_solids_free(solids);
    }
    return sound ? solids : NULL;
}

static const od_solids *solids_of(const od_shape *shape) {
    _Atomic(od_solids *) *kept = &((od_shape *)shape)->solids;
    od_solids *solids = atomic_load(kept);
    if (solids) {
        return solids;
    }
    od_solids *made = wrap_parts(&shape->mesh);
    if (atomic_compare_exchange_strong(kept, &solids, made)) {
        return made;
    }
    od_solids_free(made);
    return solids;
}

int od_shape_solid_count(const od_shape *shape) {
    if (shape && shape->type == OD_SHAPE_MESH) {
        const od_solids *solids = solids_of(shape);
        return solids ? solids->count : 0;
    }
    return shape && od_shape_is_convex(shape);
}

const od_shape *od_shape_solid(const od_shape *shape, int index) {
    if (!shape || index < 0 || index >= od_shape_solid_count(shape)) {
        od_fail(OD_NOT_FOUND, "the shape has no solid %d", index);
        return NULL;
    }
    return shape->type == OD_SHAPE_MESH ? solids_of(shape)->hulls[index] : shape;
}
