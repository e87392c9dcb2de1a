/* Meshes and terrain, both seen as a shell of numbered triangles, in the shape's frame.
 * Edge k of a triangle runs from its corner k to the next. Terrain triangles face up. */
#ifndef OD_GEOMETRY_SHELL_H
#define OD_GEOMETRY_SHELL_H

#include "geometry/shape.h"

typedef struct od_triangle {
    od_vec3 corners[3];
    int index;
} od_triangle;

typedef void (*od_triangle_visitor)(const od_triangle *triangle, void *context);

/* Looks at a triangle, and returns the limit for the rest of the search. */
typedef double (*od_triangle_prober)(const od_triangle *triangle, double limit, void *context);

/* Whether a step climbs along a unit direction by more than `slope` times its length.
 * The slope may be negative. */
static inline bool od_step_climbs(od_vec3 step, od_vec3 direction, double slope) {
    double rise = od_dot(step, direction);
    return rise * fabs(rise) > slope * fabs(slope) * od_length_squared(step);
}

/* Where triangles are sought: within the bounds, and not wholly beyond a plane, which a visitor may
 * set or move as it learns. A zeroed plane leaves out nothing. */
typedef struct od_region {
    od_bounds bounds;
    od_vec3 normal; /* of the plane, out of the region */
    double offset;
} od_region;

static inline bool od_region_excludes(const od_region *region, const od_vec3 corners[3]) {
    double nearest = od_min(od_dot(corners[0], region->normal), od_dot(corners[1], region->normal));
    return od_min(nearest, od_dot(corners[2], region->normal)) > region->offset;
}

enum { OD_MOST_WINGS = 4 };

typedef struct od_shell_methods {
    /* Visits at least the triangles that meet the region, in a fixed order. */
    void (*find)(const od_shape *shell, const od_region *region, od_triangle_visitor visit,
                 void *context);

    /* Visits at least the triangles within the limit, and returns the last limit. */
    double (*probe)(const od_shape *shell, const od_probe *probe, double limit,
                    od_triangle_prober visit, void *context);

    /* Writes the far corners of the other triangles on an edge, and returns how many. */
    int (*wings)(const od_shape *shell, int triangle, int edge, od_vec3 tips[OD_MOST_WINGS]);

    /* Whether some edge climbs away from a corner, so that a thing that comes from that direction
     * meets another part of the shell first. */
    bool (*hides_corner)(const od_shape *shell, int triangle, int corner, od_vec3 direction,
                         double slope);
} od_shell_methods;

extern const od_shell_methods od_mesh_methods, od_terrain_methods;

static inline const od_shell_methods *od_shell(const od_shape *shell) {
    return shell->type == OD_SHAPE_MESH ? &od_mesh_methods : &od_terrain_methods;
}

static inline od_vec3 od_terrain_vertex(const od_shape *shape, int column, int row) {
    const od_terrain *terrain = &shape->terrain;
    return od_v3(column * terrain->cell_x - shape->half.x, row * terrain->cell_y - shape->half.y,
                 terrain->heights[row * terrain->columns + column]);
}

/* The point of the surface over or under a point, or over the nearest place on the terrain's
 * border, and a vector at right angles to the surface there whose Z is 1. */
od_vec3 od_terrain_surface(const od_shape *shape, od_vec3 point, od_vec3 *upward);

/* How far, in X and Y, a point is inside the triangle under `within`. Negative if it is outside. */
double od_terrain_inset(const od_shape *shape, od_vec3 within, od_vec3 point);

/* At least the most by which a slope within the bounds' X and Y differs from that of a plane, given
 * a vector at right angles to it whose Z is 1. */
double od_terrain_unevenness(const od_shape *shape, od_bounds bounds, od_vec3 upward);

#endif
