/* The narrow phase: contact points and times of impact for any two shapes.
 * Everything here is a pure function of its arguments, and safe on any thread. */
#ifndef OD_PHYSICS_COLLIDE_COLLIDE_H
#define OD_PHYSICS_COLLIDE_COLLIDE_H

#include <odeon/shape.h>

enum { OD_MANIFOLD_POINTS = 4, OD_MAX_MANIFOLDS = 8 };

typedef struct od_manifold_point {
    od_vec3 position;  /* in the world, midway between the two surfaces */
    double separation; /* along the normal; negative for overlap */
} od_manifold_point;

/* Contact points that share one normal. */
typedef struct od_manifold {
    od_vec3 normal; /* unit, in the world, from a to b */
    int count;
    od_manifold_point points[OD_MANIFOLD_POINTS];
} od_manifold;

/* Finds the points at which two shapes overlap or are less than `margin` apart, and returns how
 * many manifolds they make: at most one for two convex shapes. */
int od_collide(const od_shape *a, const od_pose *pose_a, const od_shape *b, const od_pose *pose_b,
               double margin, od_manifold manifolds[OD_MAX_MANIFOLDS]);

/* Sorts loose points, each with its own normal, into manifolds; returns how many. */
int od_gather_manifolds(const od_manifold_point *points, const od_vec3 *normals, int count,
                        od_manifold manifolds[OD_MAX_MANIFOLDS]);

/* A shape on a body that moves steadily through one tick. */
typedef struct od_sweep {
    const od_shape *shape;
    od_pose start;       /* of the shape */
    od_vec3 pivot;       /* the body's centre of mass at the start */
    od_vec3 translation; /* of the pivot */
    od_vec3 rotation;    /* about the pivot, as a rotation vector */
    od_vec3 roll;        /* the part of that whose axis the rest carries along */
} od_sweep;

od_pose od_sweep_pose(const od_sweep *sweep, double fraction);

/* Whether the shapes come within `reach` (0 or more) of each other, and first at what fraction.
 * Shapes that start so give 0. */
bool od_time_of_impact(const od_sweep *a, const od_sweep *b, double reach, double *fraction);

/* A ball that lies inside a convex shape or a dynamic body's mesh and is about as large as fits, in
 * the shape's frame. Other shapes give radius 0. */
typedef struct od_ball {
    od_vec3 center;
    double radius;
} od_ball;

od_ball od_inscribed_sphere(const od_shape *shape);

/* Whether an inscribed sphere, carried straight from one world point to another, runs into a shape,
 * and first at what fraction. An inscribed sphere that starts on or in the shape is shrunk until it
 * does not. */
bool od_cast_inscribed_sphere(double radius, od_vec3 from, od_vec3 to, const od_shape *shape,
                              const od_pose *pose, double *fraction);

#endif
