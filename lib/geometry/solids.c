/* A mesh as a solid: its hulls, its mass, and the form in which it collides on a dynamic body. */
#include "base/unused.h"
#include "geometry/indexing.h"
#include "geometry/triangle_mesh.h"

#include <odeon/object.h>

enum { THICKNESS_SAMPLES = 32 };

struct od_solids {
    od_shape *whole; /* the hull of all parts, with no limit on its corners; NULL if it is flat */
    bool is_convex, has_convex_parts;
    od_vec3 incenter;
    double inradius;
    _Atomic(od_mass *) mass; /* made on first use, since a robot's file gives its own */
    int count;
    od_shape *hulls[]; /* of the parts that are not flat */
};

void od_solids_free(od_solids *solids) {
    if (solids) {
        for (int i = 0; i < solids->count; i++) {
            od_release(solids->hulls[i]);
        }
        od_release(solids->whole);
        free(atomic_load(&solids->mass));
        free(solids);
    }
}

/* A closed surface is convex if the plane of each triangle has the hull behind it. */
static bool fills_hull(const od_triangle_mesh *mesh, int first, int end, const od_shape *hull) {
    const double tolerance = od_min(od_hull_error(hull), hull->inradius / 10) / 2;
    od_vec3 net_area = od_vec3_all(0);
    for (int i = first; i < end; i++) {
        od_triangle triangle = od_mesh_triangle_at(mesh, i);
        od_vec3 cross = od_outward_cross(mesh, &triangle);
        od_vec3 top = hull->hull.vertices[od_hull_support(&hull->hull, cross)];
        if (mesh->triangles[i].outward != 0 &&
            (!mesh->triangles[i].closed ||
             od_dot(od_sub(top, triangle.corners[0]), cross) > tolerance * od_length(cross))) {
            return false;
        }
        net_area = od_add(net_area, cross);
    }
    return od_length(net_area) < tolerance * od_length(hull->half);
}

/* Flat points leave `*hull` NULL. False when memory runs out. */
static bool wrap(const od_vec3 *points, int count, int max_vertices, od_shape **hull) {
    *hull = od_retain(od_convex_create(points, count, max_vertices));
    return *hull || od_last_status() != OD_NO_MEMORY;
}

static bool wrap_parts(const od_triangle_mesh *mesh, od_solids *solids) {
    od_vec3 *points = od_allocate_zeroed(mesh->vertex_count, sizeof *points);
    int *last_part = od_allocate_zeroed(mesh->vertex_count, sizeof *last_part); /* from 1 */
    bool sound = points && last_part;
    solids->has_convex_parts = true;
    for (int part = 0, first = 0; sound && part < mesh->part_count; part++) {
        int count = 0, end = mesh->part_ends[part];
        for (int i = 3 * first; i < 3 * end; i++) {
            int vertex = mesh->triangles[i / 3].corners[i % 3];
            if (last_part[vertex] != part + 1) {
                last_part[vertex] = part + 1;
                points[count++] = mesh->vertices[vertex];
            }
        }
        od_shape *hull;
        sound = wrap(points, count, mesh->max_hull_vertices, &hull);
        solids->has_convex_parts &= count == 0 || (hull && fills_hull(mesh, first, end, hull));
        if (hull) {
            solids->hulls[solids->count++] = hull;
        }
        first = end;
    }
    free(points);
    free(last_part);
    return sound;
}

static void note_nearest_exit(OD_UNUSED int triangle, double distance, int exits, void *nearest) {
    if (exits > 0) {
        *(double *)nearest = od_min(*(double *)nearest, distance);
    }
}

/* Tries balls that lie midway through the solid under some of its triangles. A sheet gets a tiny
 * one on its surface. */
static void inscribe_ball(const od_triangle_mesh *mesh, od_solids *solids) {
    solids->incenter = od_mesh_nearest(mesh, solids->whole->incenter, INFINITY).point;
    solids->inradius = od_hull_error(solids->whole);
    for (int sample = 0; sample < THICKNESS_SAMPLES; sample++) {
        int index = (int)(fmod(sample * 0.6180339887, 1) * mesh->triangle_count);
        if (!mesh->triangles[index].closed) {
            continue;
        }
        od_triangle triangle = od_mesh_triangle_at(mesh, index);
        od_vec3 inward = od_negate(od_normalize(od_outward_cross(mesh, &triangle)));
        od_vec3 start = od_triangle_middle(triangle.corners);
        double thickness = INFINITY;
        od_mesh_visit_crossings(mesh, start, inward, note_nearest_exit, &thickness);
        if (thickness > 2 * solids->inradius && thickness < INFINITY) {
            od_vec3 center = od_add_scaled(start, inward, thickness / 2);
            double radius = od_mesh_nearest(mesh, center, thickness).distance;
            if (radius > solids->inradius) {
                solids->incenter = center;
                solids->inradius = radius;
            }
        }
    }
}

/* NULL when memory runs out. */
static od_solids *make_solids(const od_triangle_mesh *mesh) {
    OD_POOL_SCOPE;
    od_solids *solids =
        od_allocate_zeroed(1, sizeof *solids + (size_t)mesh->part_count * sizeof(od_shape *));
    bool sound = solids && wrap_parts(mesh, solids);
    if (sound && mesh->part_count == 1 && mesh->max_hull_vertices == OD_CONVEX_DEFAULT_VERTICES) {
        solids->whole = od_retain(solids->hulls[0]);
        solids->is_convex = solids->has_convex_parts;
    } else if (sound) {
        sound =
            wrap(mesh->vertices, mesh->vertex_count, OD_CONVEX_DEFAULT_VERTICES, &solids->whole);
        solids->is_convex =
            solids->whole && fills_hull(mesh, 0, mesh->triangle_count, solids->whole);
    }
    if (!sound) {
        od_solids_free(solids);
        return NULL;
    }
    if (solids->whole && !solids->is_convex && !solids->has_convex_parts) {
        inscribe_ball(mesh, solids);
    }
    return solids;
}

static od_solids *solids_of(const od_shape *shape) {
    shape = od_shape_is_concave(shape) ? shape->mesh.source : shape;
    _Atomic(od_solids *) *kept = &((od_shape *)shape)->solids;
    od_solids *solids = atomic_load(kept);
    if (solids) {
        return solids;
    }
    od_solids *made = make_solids(&shape->mesh);
    if (atomic_compare_exchange_strong(kept, &solids, made)) {
        return made;
    }
    od_solids_free(made);
    return solids;
}

/* A mesh whose parts are all flat, but not in one plane, has the hull of them all. */
int od_shape_solid_count(const od_shape *shape) {
    if (shape && shape->type == OD_SHAPE_MESH) {
        const od_solids *solids = solids_of(shape);
        return solids && solids->whole ? od_max_int(solids->count, 1) : 0;
    }
    return shape && od_shape_is_convex(shape);
}

const od_shape *od_shape_solid(const od_shape *shape, int index) {
    if (!shape || index < 0 || index >= od_shape_solid_count(shape)) {
        od_fail(OD_NOT_FOUND, "the shape has no solid %d", index);
        return NULL;
    }
    if (shape->type != OD_SHAPE_MESH) {
        return shape;
    }
    const od_solids *solids = solids_of(shape);
    return solids->count > 0 ? solids->hulls[index] : solids->whole;
}

int od_shape_dynamic_count(const od_shape *shape) {
    int count = od_shape_solid_count(shape);
    return count > 1 && !solids_of(shape)->has_convex_parts ? 1 : count;
}

const od_shape *od_shape_take_dynamic(const od_shape *shape, int index) {
    if (shape->type != OD_SHAPE_MESH || od_shape_is_concave(shape)) {
        return od_retain(shape);
    }
    const od_solids *solids = solids_of(shape);
    if (solids->has_convex_parts || solids->is_convex) {
        return od_retain(solids->has_convex_parts ? solids->hulls[index] : solids->whole);
    }
    OD_POOL_SCOPE;
    od_shape *concave =
        od_shape_allocate(OD_SHAPE_MESH, od_bounds_about(shape->center, shape->half));
    if (concave) {
        concave->mesh = shape->mesh;
        concave->mesh.source = od_retain(shape);
        concave->mesh.hull = solids->whole;
        concave->incenter = solids->incenter;
        concave->inradius = solids->inradius;
    }
    return od_retain(concave);
}

/* What encloses next to nothing, such as a few loose sheets, weighs as its hull does. */
od_mass od_mesh_shape_mass(const od_shape *shape) {
    od_solids *solids = solids_of(shape);
    od_mass *mass = solids ? atomic_load(&solids->mass) : NULL;
    if (mass || !solids || !solids->whole) {
        return mass ? *mass : (od_mass){0};
    }
    od_mass *made = od_allocate_zeroed(1, sizeof *made);
    if (!made ||
        !od_enclosed_mass(&shape->mesh, od_bounds_about(shape->center, shape->half), made)) {
        free(made);
        return (od_mass){0};
    }
    od_mass of_hull = od_hull_mass(&solids->whole->hull, 1);
    if (made->mass < 1e-6 * of_hull.mass) {
        *made = of_hull;
    }
    if (atomic_compare_exchange_strong(&solids->mass, &mass, made)) {
        return *made;
    }
    free(made);
    return *mass;
}
