/* Rays and points against a mesh's solid. */
#include "base/unused.h"
#include "geometry/nearest.h"
#include "geometry/triangle_mesh.h"

/* Only a heap of nested or tangled parts has so many triangles along one ray, and each of those
 * parts would cast rays of its own. */
enum { MOST_TRIES = 2048 };

typedef struct crossing_search {
    const od_triangle_mesh *mesh;
    od_vec3 origin, direction;
    od_crossing_visitor visit;
    void *context;
    int tries;
} crossing_search;

/* The line passes through the triangle if it turns the same way about each edge. Neighbours get
 * exactly opposite values for the edge that they share, so the surface is watertight. */
static double try_crossing(int leaf, double limit, void *context) {
    crossing_search *search = context;
    od_triangle triangle = od_mesh_triangle_at(search->mesh, leaf);
    od_vec3 a = od_sub(triangle.corners[0], search->origin);
    od_vec3 b = od_sub(triangle.corners[1], search->origin);
    od_vec3 c = od_sub(triangle.corners[2], search->origin);
    od_vec3 turns = {od_dot(od_cross(a, b), search->direction),
                     od_dot(od_cross(b, c), search->direction),
                     od_dot(od_cross(c, a), search->direction)};
    int sense = (od_vec3_least(turns) > 0) - (od_vec3_greatest(turns) < 0);
    if (sense != 0) {
        od_vec3 normal = od_triangle_cross(triangle.corners);
        double distance = od_dot(a, normal) / od_dot(search->direction, normal);
        if (distance > 0) {
            search->visit(leaf, distance, sense * search->mesh->triangles[leaf].outward,
                          search->context);
        }
    }
    return ++search->tries < MOST_TRIES ? limit : -1;
}

void od_mesh_visit_crossings(const od_triangle_mesh *mesh, od_vec3 origin, od_vec3 direction,
                             od_crossing_visitor visit, void *context) {
    crossing_search search = {mesh, origin, direction, visit, context};
    od_probe probe = od_probe_along((od_bounds){origin, origin}, direction);
    od_bvh_probe(&mesh->bvh, &probe, INFINITY, try_crossing, &search);
}

typedef struct winding {
    const od_triangle_mesh *mesh;
    int number;
} winding;

static void wind(int triangle, OD_UNUSED double distance, int exits, void *context) {
    winding *sum = context;
    sum->number += sum->mesh->triangles[triangle].closed ? exits : 0;
}

static int winding_number(const od_triangle_mesh *mesh, od_vec3 point, od_vec3 direction) {
    winding sum = {mesh, 0};
    od_mesh_visit_crossings(mesh, point, direction, wind, &sum);
    return sum.number;
}

/* One ray may slip in through a crack, so a second must agree. */
bool od_mesh_encloses(const od_triangle_mesh *mesh, od_vec3 point) {
    return mesh->has_solid && winding_number(mesh, point, OD_ODD_DIRECTION) > 0 &&
           winding_number(mesh, point, od_negate(OD_ODD_DIRECTION)) > 0;
}

typedef struct nearest_search {
    const od_triangle_mesh *mesh;
    od_vec3 from;
    od_mesh_spot nearest;
} nearest_search;

static double try_nearest(int leaf, double limit, void *context) {
    nearest_search *search = context;
    od_triangle triangle = od_mesh_triangle_at(search->mesh, leaf);
    od_vec3 offset = od_offset_to_triangle(search->from, triangle.corners);
    double distance = od_length(offset);
    if (distance > limit) {
        return limit;
    }
    search->nearest = (od_mesh_spot){od_add(search->from, offset), distance, leaf};
    return distance;
}

od_mesh_spot od_mesh_nearest(const od_triangle_mesh *mesh, od_vec3 point, double limit) {
    nearest_search search = {mesh, point, {point, limit, -1}};
    od_probe probe = od_probe_around((od_bounds){point, point});
    od_bvh_probe(&mesh->bvh, &probe, limit, try_nearest, &search);
    return search.nearest;
}
