/* Concave meshes, turned on a lathe. */
#include "parts.h"
#include "scenes.h"

#include "base/unused.h"

#include <string.h>

typedef struct outline_point {
    double radius, z;
} outline_point;

static od_vec3 turned(outline_point point, int side, int sides) {
    double angle = 2 * OD_PI * (side % sides) / sides;
    return od_v3(point.radius * cos(angle), point.radius * sin(angle), point.z);
}

/* The outline runs counter-clockwise, and back to its first point. */
static bench_shape turn(const outline_point *outline, int count, int sides) {
    od_vec3 *corners = bench_allocate(6 * count * sides, sizeof *corners), *next = corners;
    for (int i = 0; i < count * sides; i++) {
        outline_point from = outline[i / sides], to = outline[(i / sides + 1) % count];
        if (from.radius > 0) {
            *next++ = turned(from, i, sides);
            *next++ = turned(from, i + 1, sides);
            *next++ = turned(to, i + 1, sides);
        }
        if (to.radius > 0) {
            *next++ = turned(from, i, sides);
            *next++ = turned(to, i + 1, sides);
            *next++ = turned(to, i, sides);
        }
    }
    return (bench_shape){OD_SHAPE_MESH, .points = corners, .point_count = (int)(next - corners)};
}

/* Moves the centre of mass to the origin, by Pappus's theorem, and returns the volume. */
static double center(outline_point *outline, int count) {
    double volume = 0, moment = 0;
    for (int i = 0; i < count; i++) {
        outline_point a = outline[i], b = outline[(i + 1) % count];
        double cross = a.radius * b.z - b.radius * a.z;
        volume += OD_PI / 3 * cross * (a.radius + b.radius);
        moment += OD_PI / 12 * cross * (a.radius * (2 * a.z + b.z) + b.radius * (a.z + 2 * b.z));
    }
    for (int i = 0; i < count; i++) {
        outline[i].z -= moment / volume;
    }
    return volume;
}

enum { KINDS = 4, LAYERS = 5, SIDES = 24, MOST_POINTS = 10 };

bench_description bench_bin(bench_grid grid) {
    const double pitch = 0.7, density = 1000;
    static const struct {
        int count;
        outline_point outline[MOST_POINTS];
    } kinds[KINDS] = {
        /* A cup, a bowl, a ring and a spool. */
        {6, {{0, 0}, {0.15, 0}, {0.22, 0.4}, {0.2, 0.4}, {0.135, 0.03}, {0, 0.03}}},
        {10,
         {{0, 0},
          {0.12, 0},
          {0.22, 0.05},
          {0.28, 0.12},
          {0.3, 0.2},
          {0.28, 0.2},
          {0.26, 0.125},
          {0.21, 0.07},
          {0.115, 0.025},
          {0, 0.025}}},
        {8,
         {{0.3, 0},
          {0.285, 0.035},
          {0.25, 0.05},
          {0.215, 0.035},
          {0.2, 0},
          {0.215, -0.035},
          {0.25, -0.05},
          {0.285, -0.035}}},
        {8,
         {{0.04, 0},
          {0.2, 0},
          {0.2, 0.04},
          {0.08, 0.06},
          {0.08, 0.34},
          {0.2, 0.36},
          {0.2, 0.4},
          {0.04, 0.4}}},
    };
    int per_layer = grid.columns * grid.rows, count = LAYERS * per_layer;
    bench_description scene = bench_begin(3 + KINDS, 5 + count);
    bench_add_pit(&scene, grid.columns * pitch, grid.rows * pitch);
    int first_shape = scene.shape_count;
    double masses[KINDS];
    for (int i = 0; i < KINDS; i++) {
        outline_point outline[MOST_POINTS];
        memcpy(outline, kinds[i].outline, sizeof outline);
        masses[i] = density * center(outline, kinds[i].count);
        bench_add_shape(&scene, turn(outline, kinds[i].count, SIDES));
    }
    uint64_t seed = 5;
    for (int i = 0; i < count; i++) {
        int layer = i / per_layer, kind = (i + layer) % KINDS;
        od_vec3 place = od_v3(bench_centered(i % grid.columns, grid.columns, pitch),
                              bench_centered(i % per_layer / grid.columns, grid.rows, pitch),
                              0.4 + layer * pitch);
        bench_add_body(&scene, first_shape + kind, masses[kind],
                       od_pose_make(place, bench_random_rotation(&seed)));
    }
    return scene;
}

enum { HOLE_SIDES = 64 };

static const double peg_radius = 0.01, peg_length = 0.06;

/* The hole leans, so the peg rubs on its side; damping keeps it sliding at about 1 cm/s all the
 * while. */
static bench_description slide_peg(bench_shape peg) {
    const double clearance = 1e-4, lean = 0.3, depth = 0.08, speed = 0.01;
    const outline_point socket[] = {{0, -0.01},
                                    {0.04, -0.01},
                                    {0.04, depth},
                                    {peg_radius + clearance, depth},
                                    {peg_radius + clearance, 0},
                                    {0, 0}};
    bench_description scene = bench_begin(2, 2);
    scene.step = 0.002;
    od_pose hole = od_pose_make(od_v3(0, 0, 0), od_quat_from_rpy(od_v3(lean, 0, 0)));
    bench_add_body(&scene, bench_add_shape(&scene, turn(socket, 6, HOLE_SIDES)), 0, hole);
    bench_add_body(&scene, bench_add_shape(&scene, peg), 0.1,
                   od_pose_mul(hole, od_pose_at(0, 0, depth - 0.005)))
        ->linear_damping = BENCH_GRAVITY * (cos(lean) - BENCH_FRICTION * sin(lean)) / speed;
    return scene;
}

bench_description bench_peg(OD_UNUSED bench_grid grid) {
    return slide_peg((bench_shape){OD_SHAPE_CYLINDER, .radius = peg_radius, .length = peg_length});
}

bench_description bench_mesh_peg(OD_UNUSED bench_grid grid) {
    const double end = peg_length / 2, bore = 0.6 * peg_radius;
    const outline_point pipe[] = {{bore, -end}, {peg_radius, -end}, {peg_radius, end}, {bore, end}};
    return slide_peg(turn(pipe, 4, HOLE_SIDES));
}
