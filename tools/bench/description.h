/* A benchmark scene in terms that every engine can build. Z is up, gravity is BENCH_GRAVITY, and
 * all surfaces have BENCH_FRICTION and no restitution. */
#ifndef BENCH_DESCRIPTION_H
#define BENCH_DESCRIPTION_H

#include "give_up.h"

#include <odeon/query.h>

#define BENCH_GRAVITY 9.81
#define BENCH_FRICTION 0.6

/* Heights on a grid of square cells, centred on the origin, as od_heightfield_create takes them. */
typedef struct bench_terrain {
    double *heights;
    int columns, rows;
    double cell;
} bench_terrain;

enum { BENCH_HULL_POINTS = 16 };

/* Meshes and heightfields both take the scene's terrain. Every solid has its centre of mass at its
 * origin. */
typedef struct bench_shape {
    od_shape_type type;
    od_vec3 size;
    double radius, length;
    const od_vec3 *points; /* BENCH_HULL_POINTS of them */
} bench_shape;

typedef struct bench_body {
    int shape;
    double mass; /* 0 is static */
    od_pose pose;
    od_vec3 velocity;
    bool asleep;
    bool link; /* of the scene's one robot; links do not collide with each other */
    bool car;  /* the chassis of a bench_car */
} bench_body;

enum { BENCH_WORLD = -1, BENCH_MAX_HINGES = 12 };

/* A hinge whose servo swings from 0 to `swing` and back. Parents come before their children. */
typedef struct bench_hinge {
    int parent, child;
    od_vec3 anchor, axis; /* in the world, at the start */
    double swing, frequency;
    double max_effort;
} bench_hinge;

/* Two axles, steered at the front and driven at the rear. Figures are per wheel. */
typedef struct bench_car {
    double half_wheelbase, track, wheel_z, wheel_radius;
    double spring, damper, travel;
    double steering, drive_torque;
} bench_car;

typedef struct bench_description {
    double step;
    bool sleep;

    bench_shape *shapes;
    int shape_count;
    bench_body *bodies;
    int body_count;
    bench_hinge hinges[BENCH_MAX_HINGES];
    int hinge_count;
    bench_terrain terrain;
    bench_car car;

    /* With rays, a step casts the next BENCH_RAYS_PER_STEP of them instead of simulating. */
    od_ray *rays;
    int ray_count;
    double *true_distances;
} bench_description;

enum { BENCH_RAYS_PER_STEP = 1000 };

/* The servo's angle at this time. */
BENCH_API double bench_hinge_target(const bench_hinge *hinge, double time);

BENCH_API od_vec3 bench_terrain_vertex(const bench_terrain *terrain, int index);
BENCH_API int bench_terrain_triangle_count(const bench_terrain *terrain);

/* The vertex at a corner of the terrain's triangles, which have three corners each. */
BENCH_API int bench_terrain_corner(const bench_terrain *terrain, int corner);

/* NAN beyond the edges. */
BENCH_API double bench_terrain_height(const bench_terrain *terrain, double x, double y);

#endif
