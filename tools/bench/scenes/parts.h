/* What the scenes are put together from. */
#ifndef BENCH_SCENES_PARTS_H
#define BENCH_SCENES_PARTS_H

#include "description.h"

/* An empty scene at 120 steps a second, with room for this many shapes and bodies. */
bench_description bench_begin(int most_shapes, int most_bodies);

/* Makes room for this many joints, and sets the step. */
void bench_begin_joints(bench_description *scene, int most_joints, double step);
void bench_add_joint(bench_description *scene, bench_joint joint);

/* These return the shape's index. */
int bench_add_shape(bench_description *scene, bench_shape shape);
int bench_add_box(bench_description *scene, double x, double y, double z);

/* A mass of 0 makes it static. */
bench_body *bench_add_body(bench_description *scene, int shape, double mass, od_pose pose);

/* A body that collides with no other link. Returns its index. */
int bench_add_link(bench_description *scene, int shape, double mass, od_pose pose);

/* A static plane at Z = 0. */
void bench_add_plane(bench_description *scene);

/* A static box whose top is at Z = 0. */
void bench_add_ground(bench_description *scene, double size_x, double size_y);

/* The same with four walls: five bodies, of three shapes. The sizes are those inside. */
void bench_add_pit(bench_description *scene, double size_x, double size_y);

/* At 1000 kg/m^3. A hull counts as half of the sphere around it. */
double bench_solid_mass(const bench_shape *shape);

/* The place of one of `count` things in a row that is centred on 0. */
double bench_centered(int index, int count, double pitch);

double bench_random(uint64_t *seed, double low, double high);
od_quat bench_random_rotation(uint64_t *seed);

#endif
