/* What shapes are made of. */
#ifndef OD_GEOMETRY_SHAPE_H
#define OD_GEOMETRY_SHAPE_H

#include "geometry/bvh.h"
#include "geometry/vector.h"

#include <odeon/mesh.h>
#include <odeon/shape.h>

#include <stdatomic.h>

typedef struct od_hull_face {
    od_vec3 normal;   /* unit, outwards */
    double offset;    /* of its plane along the normal */
    int first, count; /* in the hull's `corners` */
} od_hull_face;

typedef struct od_hull {
    od_vec3 *vertices;
    od_hull_face *faces;
    int vertex_count, face_count;
    int *corners;    /* each face's vertices, counter-clockwise seen from outside */
    int *fan_starts; /* vertex i is on the faces fans[fan_starts[i] .. fan_starts[i + 1]) */
    int *fans;
} od_hull;

typedef struct od_mesh_triangle {
    int corners[3];
    int wings[3]; /* the far vertex of the one triangle across each edge, or negative */
} od_mesh_triangle;

typedef struct od_triangle_mesh {
    od_vec3 *vertices;
    od_mesh_triangle *triangles;
    int vertex_count, triangle_count;
    int *fan_starts; /* as in a hull, but of triangles */
    int *fans;
    int *part_ends; /* the triangle after each part's last */
    int part_count, max_hull_vertices;
    od_bvh bvh; /* of triangles */
} od_triangle_mesh;

/* Cell (column, row) holds triangles 2 (row (columns - 1) + column) and the next. */
typedef struct od_terrain {
    double *heights;
    int columns, rows; /* of heights */
    double cell_x, cell_y;
    double base; /* the height down to which it is solid */
    od_bvh bvh;  /* of square tiles of cells */
} od_terrain;

typedef struct od_solids od_solids;

struct od_shape {
    od_shape_type type;
    od_vec3 half;       /* of the sides of the shape's bounds in its own frame */
    double radius;      /* of a sphere, capsule or cylinder */
    double half_length; /* of a capsule's or cylinder's axis */
    double rounding;    /* the radius of a sphere or capsule, and otherwise 0 */
    od_vec3 center;     /* of the bounds */
    od_vec3 incenter;
    double inradius; /* of a large ball inside a convex shape */
    union {
        od_hull hull;
        od_triangle_mesh mesh;
        od_terrain terrain;
    };
    /* Made on first use. Threads that race each make one, and the first to finish wins. */
    _Atomic(od_mesh *) drawn;
    _Atomic(od_mesh *) drawn_about_center;
    _Atomic(od_solids *) solids;
};

/* An autoreleased shape with nothing but its type and bounds. */
od_shape *od_shape_allocate(od_shape_type type, od_bounds bounds);

static inline bool od_shape_is_convex(const od_shape *shape) {
    return shape->type <= OD_SHAPE_CONVEX;
}

static inline bool od_shape_is_shell(const od_shape *shape) {
    return shape->type == OD_SHAPE_MESH || shape->type == OD_SHAPE_HEIGHTFIELD;
}

od_bounds od_shape_turned_bounds(const od_shape *shape, od_vec3 position, const od_mat3 *axes);

/* As od_shape_bounds, but with the solid ground under a terrain. */
od_bounds od_shape_solid_bounds(const od_shape *shape, const od_pose *pose);

od_mass od_hull_mass(const od_hull *hull, double density);
void od_hull_free(od_hull *hull);
void od_triangle_mesh_free(od_triangle_mesh *mesh);
void od_solids_free(od_solids *solids);

#endif
