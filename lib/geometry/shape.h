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
    int *neighbors; /* beside each of `fans`, the vertex that comes next on that face */
    int *seeds;     /* vertices to climb from */
} od_hull;

/* The farthest vertex along a direction, by hill climbing along the edges. */
int od_climb_hull(const od_hull *hull, od_vec3 direction);

static inline int od_hull_support(const od_hull *hull, od_vec3 direction) {
    const int quicker_to_scan = 24;
    return hull->vertex_count > quicker_to_scan && hull->seeds
               ? od_climb_hull(hull, direction)
               : od_farthest_point(hull->vertices, hull->vertex_count, direction);
}

/* As od_convex_create, with every corner kept: for weighing, and too slow to collide. */
od_shape *od_exact_hull_create(const od_vec3 *points, int count);

bool od_require_corner_limit(const char *field, int most);

/* A set of a triangle's features: bit k is corner k, and bit 3 + k is edge k. */
enum { OD_FIRST_EDGE_BIT = 3, OD_ALL_CORNERS = 7, OD_ALL_FEATURES = 63 };

typedef struct od_mesh_triangle {
    int corners[3];
    int wings[3];        /* the far vertex of the one triangle across each edge, or negative */
    int component;       /* the first of the triangles that are joined to it, edge to edge */
    signed outward : 2;  /* 1 if the winding's normal points out, -1 if in; 0 for a repeated one */
    unsigned closed : 1; /* its component is watertight, and so bounds a solid */
    unsigned open_edges : 3; /* those at which its component ends */
    unsigned bent : 6;       /* the features at which the surface is not flat */
    unsigned convex : 6;     /* those of them that stand out of the solid */
    unsigned owned : 6;      /* the features that it stands for, among all that share them */
} od_mesh_triangle;

/* For each lane of a node, a cone around the outward normals of what lies under it. */
typedef struct od_cone_node {
    od_float4 axis[3];
    od_float4 cosine, sine; /* of the angle from the axis to the side */
} od_cone_node;

typedef struct od_triangle_mesh {
    od_vec3 *vertices;
    od_mesh_triangle *triangles;
    int vertex_count, triangle_count;
    int *fan_starts; /* as in a hull, but of triangles */
    int *fans;
    int *part_ends; /* the triangle after each part's last */
    int part_count, max_hull_vertices;
    od_bvh bvh;                /* of triangles, but for the repeated ones */
    od_cone_node *cones;       /* one for each node */
    bool has_solid, has_sheet; /* some component is closed; some is not */
    int extremes[8];           /* the farthest vertices towards the corners of the bounds */

    /* Only in the form that a dynamic body holds, which borrows all of the above from `source`. */
    const od_shape *source, *hull;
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
    double inradius; /* of a large ball inside a convex shape, or a dynamic body's mesh */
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

/* By od_shape_type, and then NULL. */
extern const char *const od_shape_type_names[];

/* An autoreleased shape with nothing but its type and bounds. */
od_shape *od_shape_allocate(od_shape_type type, od_bounds bounds);

static inline bool od_shape_is_convex(const od_shape *shape) {
    return (shape->type <= OD_SHAPE_CONVEX) | (shape->type == OD_SHAPE_ELLIPSOID);
}

/* The point at which an ellipsoid with these semi-axes has a normal, of any length. */
static inline od_vec3 od_ellipsoid_support(od_vec3 half, od_vec3 normal) {
    return od_vec3_times(half, od_normalize(od_vec3_times(half, normal)));
}

enum { OD_GLOBE_SIDES = 16, OD_GLOBE_CORNERS = OD_GLOBE_SIDES * OD_GLOBE_SIDES / 2 };

/* A corner of a polyhedron whose faces, by latitude and longitude, touch an ellipsoid. */
od_vec3 od_globe_corner(od_vec3 half, int index);

static inline bool od_shape_is_shell(const od_shape *shape) {
    return shape->type == OD_SHAPE_MESH || shape->type == OD_SHAPE_HEIGHTFIELD;
}

od_bounds od_shape_turned_bounds(const od_shape *shape, od_vec3 position, const od_mat3 *axes);

/* As od_shape_bounds, but with the solid ground under a terrain. */
od_bounds od_shape_solid_bounds(const od_shape *shape, const od_pose *pose);

/* No point that a hull was made from is farther outside it than this, unless its corners were
 * limited. */
static inline double od_hull_error(const od_shape *hull) {
    return 1e-3 * od_length(hull->half);
}

/* What collides in place of a shape on a dynamic body. A mesh is solid there: if it is convex, or
 * each of its parts is, their hulls stand for it, and otherwise its own triangles do. The count is
 * 0 for what cannot be dynamic. The caller releases the shape, which is NULL when memory runs out.
 */
int od_shape_dynamic_count(const od_shape *shape);
const od_shape *od_shape_take_dynamic(const od_shape *shape, int index);

/* Whether it is a concave mesh in the form that a dynamic body holds. */
static inline bool od_shape_is_concave(const od_shape *shape) {
    return shape->type == OD_SHAPE_MESH && shape->mesh.hull;
}

/* The length that tolerances are shares of: the inscribed radius, though thin walls make a concave
 * shape no more delicate than a slender rod. INFINITY for a shape that cannot move. */
static inline double od_shape_scale(const od_shape *shape) {
    if (od_shape_is_concave(shape)) {
        return od_max(shape->inradius, shape->mesh.hull->inradius / 8);
    }
    return od_shape_is_convex(shape) ? shape->inradius : INFINITY;
}

/* The lesser radius of two shapes' inscribed balls, where they have one. */
static inline double od_thinner_inradius(const od_shape *a, const od_shape *b) {
    return a->inradius > 0 && b->inradius > 0 ? od_min(a->inradius, b->inradius)
                                              : a->inradius + b->inradius;
}

od_mass od_hull_mass(const od_hull *hull, double density);

/* At unit density. Worked out on first use. */
od_mass od_mesh_shape_mass(const od_shape *shape);

void od_hull_free(od_hull *hull);
void od_triangle_mesh_free(od_triangle_mesh *mesh);
void od_solids_free(od_solids *solids);

#endif
