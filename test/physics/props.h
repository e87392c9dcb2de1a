/* Every kind of shape, as something that lies flat and as something flat to lie on. */
#ifndef OD_TEST_PROPS_H
#define OD_TEST_PROPS_H

#include "support/dice.h"
#include "support/yard.h"

typedef struct prop {
    const char *name;
    const od_shape *shape;
    od_pose pose; /* with which its flat side is at Z = 0 */
    bool rolls;   /* along X */
} prop;

enum { LOADS = 7, FLOORS = 6, MOST_CELLS = 16 };

static inline od_pose lying_at(double height) {
    return od_pose_make(od_v3(0, 0, height), od_quat_from_rpy(od_v3(OD_PI / 2, 0, 0)));
}

/* Each is `radius` or more from its centre to the floor. */
static inline void make_loads(prop loads[LOADS], double radius) {
    double r = radius;
    od_vec3 nut[12];
    for (int i = 0; i < 12; i++) {
        nut[i] = od_v3(1.5 * r * cos(i * OD_PI / 3), 1.5 * r * sin(i * OD_PI / 3), i < 6 ? r : -r);
    }
    od_mesh_shape_def tent = od_mesh_shape_defaults();
    tent.vertices = (const od_vec3[]){
        {2 * r, 0, -r}, {-r, sqrt(3) * r, -r}, {-r, -sqrt(3) * r, -r}, {0, 0, 3 * r}};
    tent.indices = (const uint32_t[]){0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    tent.vertex_count = tent.triangle_count = 4;
    od_pose upright = od_pose_at(0, 0, r);
    loads[0] = (prop){"sphere", od_sphere_create(r), upright, true};
    loads[1] = (prop){"capsule", od_capsule_create(r, 3 * r), lying_at(r), true};
    loads[2] = (prop){"lying cylinder", od_cylinder_create(r, 3 * r), lying_at(r), true};
    loads[3] = (prop){"standing cylinder", od_cylinder_create(1.5 * r, 2 * r), upright, false};
    loads[4] = (prop){"box", od_box_create(od_v3(4 * r, 3 * r, 2 * r)), upright, false};
    loads[5] = (prop){"hull", od_convex_create(nut, 12, 12), upright, false};
    loads[6] = (prop){"mesh", od_mesh_shape_create(&tent), upright, false};
}

typedef double (*relief)(double x, double y);

static inline double level_relief(OD_UNUSED double x, OD_UNUSED double y) {
    return 0;
}

/* A square of cells. As a mesh, its inner vertices are moved by up to `disorder` cells, and its
 * diagonals and windings are random. */
static inline const od_shape *make_ground(od_shape_type type, double side, int cells, relief height,
                                          double disorder) {
    double heights[(MOST_CELLS + 1) * (MOST_CELLS + 1)];
    od_vec3 vertices[(MOST_CELLS + 1) * (MOST_CELLS + 1)];
    uint32_t indices[6 * MOST_CELLS * MOST_CELLS], *next = indices, across = (uint32_t)cells + 1;
    dice d = {1};
    for (uint32_t i = 0; i < across * across; i++) {
        uint32_t row = i / across, column = i % across;
        bool inner = type == OD_SHAPE_MESH && row % (across - 1) != 0 && column % (across - 1) != 0;
        od_vec3 shift = od_scale(roll_vector(&d, -disorder, disorder), inner);
        double x = side * ((column + shift.x) / cells - 0.5);
        double y = side * ((row + shift.y) / cells - 0.5);
        heights[i] = height(x, y);
        vertices[i] = od_v3(x, y, heights[i]);
        const uint32_t ring[4] = {i, i - 1, i - across - 1, i - across};
        int first = (int)roll(&d, 0, 4), turn = roll(&d, 0, 1) < 0.5 ? 1 : 3;
        for (int k = 0; k < 6 && row > 0 && column > 0; k++) {
            *next++ = ring[(first + turn * (k < 3 ? k : k - 1)) % 4];
        }
    }
    od_mesh_shape_def def = od_mesh_shape_defaults();
    def.vertices = vertices;
    def.vertex_count = (int)(across * across);
    def.indices = indices;
    def.triangle_count = 2 * cells * cells;
    return type == OD_SHAPE_MESH ? od_mesh_shape_create(&def)
                                 : od_heightfield_create(side, side, heights, cells + 1, cells + 1);
}

/* The first three are solids, and the last two have seams. */
static inline void make_floors(prop floors[FLOORS], double side, double thickness) {
    od_vec3 slab[10];
    for (int i = 0; i < 10; i++) {
        double angle = i * 2 * OD_PI / 5;
        slab[i] = od_v3(0.6 * side * cos(angle), 0.6 * side * sin(angle), i < 5 ? 0 : -thickness);
    }
    od_pose level = od_pose_identity(), sunk = od_pose_at(0, 0, -thickness / 2);
    floors[0] = (prop){"box", od_box_create(od_v3(side, side, thickness)), sunk, false};
    floors[1] = (prop){"cylinder", od_cylinder_create(side / 2, thickness), sunk, false};
    floors[2] = (prop){"hull", od_convex_create(slab, 10, 10), level, false};
    floors[3] = (prop){"plane", od_plane_create(), level, false};
    floors[4] =
        (prop){"mesh", make_ground(OD_SHAPE_MESH, side, MOST_CELLS, level_relief, 0.2), level};
    floors[5] = (prop){"terrain",
                       make_ground(OD_SHAPE_HEIGHTFIELD, side, MOST_CELLS, level_relief, 0), level};
}

/* Its flat side goes on the XY plane of `frame`. */
static inline od_body *add_prop(od_scene *scene, od_motion motion, const prop *p, od_pose frame) {
    od_body_def def = od_body_defaults();
    def.shape = p->shape;
    def.motion = motion;
    def.pose = od_pose_mul(frame, p->pose);
    return add_body(scene, def);
}

static inline void count_message(OD_UNUSED const od_message *message, void *count) {
    ++*(int *)count;
}

/* Tests that try many cases name each one that is off, and fail at the end. */
static int cases_off;

static inline void check_case(const char *what, double actual, double expected, double tolerance,
                              const prop *a, const prop *b, od_solver solver) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s and %s, solver %d: %s is %.6g, not %.6g +- %g\n", a->name, b->name,
                    (int)solver, what, actual, expected, tolerance);
        cases_off++;
    }
}

static inline void assert_no_case_off(void) {
    int off = cases_off;
    cases_off = 0;
    assert_int_equal(off, 0);
}

#endif
