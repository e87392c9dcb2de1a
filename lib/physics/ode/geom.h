/* Shapes as ODE's geoms, and dCollide on two of them. */
#ifndef OD_PHYSICS_ODE_GEOM_H
#define OD_PHYSICS_ODE_GEOM_H

#include "physics/collide/collide.h"
#include "physics/ode/runtime.h"

typedef struct od_ode_mesh od_ode_mesh;

/* The meshes that geoms share, as a tree of tsearch. A zeroed one is empty. */
typedef struct od_ode_meshes {
    void *root;
} od_ode_meshes;

/* A geom with the data that ODE only borrows. A zeroed one is empty. */
typedef struct od_ode_shape {
    const od_shape *shape; /* retained */
    dGeomID geom;
    od_pose pose; /* of the shape, as last placed */
    dReal *hull_numbers;
    unsigned *hull_polygons;
    dHeightfieldDataID heights;
    od_ode_mesh *mesh;
} od_ode_shape;

/* All three belong inside od_ode_guard. A failure to create is for lack of memory, and leaves
 * something to destroy. */
bool od_ode_shape_create(od_ode_shape *made, const od_shape *shape, od_pose pose, dSpaceID space,
                         od_ode_meshes *meshes);
void od_ode_shape_destroy(od_ode_shape *made, od_ode_meshes *meshes);
void od_ode_shape_place(od_ode_shape *made, od_pose pose);

/* ODE has no collider for two planes, two heightfields, or one of each. */
bool od_ode_can_collide(const od_shape *a, const od_shape *b);

enum { OD_ODE_MOST_POINTS = 64 };

/* Points midway between the surfaces, each with its normal from a to b. */
typedef struct od_ode_points {
    int count;
    od_manifold_point points[OD_ODE_MOST_POINTS];
    od_vec3 normals[OD_ODE_MOST_POINTS];
} od_ode_points;

/* The overlap at these poses; the geoms are put back afterwards. False if an assertion failed. */
bool od_ode_collide(od_ode_shape *const shapes[2], const od_pose poses[2], od_ode_points *found);

/* There must be a point. */
int od_ode_deepest(const od_ode_points *found);

#endif
