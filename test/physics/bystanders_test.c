/* Contact problems with closed forms, on a mat that ties them to 0 to 200 other bodies. */
#include "base/array.h"
#include "support/yard.h"

enum { TRIALS = 5, MOST_BYSTANDERS = 200, ROW = 10 };

static const double MAT_THICKNESS = 0.01, SIDE = 0.1;

typedef enum layout { SCATTERED, TOWERS, BLOCK, BRICKWORK, LAYOUTS } layout;

/* The mat's top is at a height of 0, and the bystanders keep to where y is over 1. */
static od_vec3 place_of(layout kind, int index) {
    int column = index % ROW, layers = kind == SCATTERED ? 1 : 4;
    int layer = index / ROW % layers, row = index / (ROW * layers);
    double pitch = kind == BLOCK ? SIDE : kind == BRICKWORK ? 1.02 * SIDE : 1.4 * SIDE;
    double shift = kind == BRICKWORK && layer % 2 == 1 ? 0.3 * SIDE : 0;
    return od_v3(column * pitch + shift, 1 + row * pitch, (layer + 0.5) * SIDE);
}

/* The first trial has no bystanders, and each of the others a layout of its own. */
static od_scene *make_company(int trial, uint64_t seed, double mat_mass, od_vec3 gravity) {
    od_scene_def def = od_scene_defaults();
    def.seed = seed + (uint64_t)trial;
    def.gravity = gravity;
    def.sleep = false;
    od_scene *scene = make_scene(&def);
    add_fixture(scene, OD_STATIC, od_plane_create(), od_v3(0, 0, -MAT_THICKNESS));
    add_box(scene, od_v3(5, 8, MAT_THICKNESS), mat_mass, od_v3(0, 0, -MAT_THICKNESS / 2));
    int count = trial == 0 ? 0 : 1 + (int)(od_scene_random(scene) * MOST_BYSTANDERS);
    for (int i = 0; i < count; i++) {
        add_cube(scene, SIDE, 0.5 + od_scene_random(scene), place_of(trial % LAYOUTS, i));
    }
    return scene;
}

static od_scene *make_level_company(int trial, uint64_t seed, double mat_mass) {
    return make_company(trial, seed, mat_mass, od_v3(0, 0, -G));
}

static void check(const char *what, double value, double expected, double tolerance,
                  const od_scene *scene) {
    if (!(fabs(value - expected) <= tolerance)) {
        fail_msg("%s is %g, not %g +- %g, among %d bodies", what, value, expected, tolerance,
                 od_scene_body_count(scene));
    }
}

TEST(a_part_bears_ten_thousand_times_its_mass) {
    for (int trial = 0; trial < TRIALS; trial++) {
        od_scene *scene = make_level_company(trial, 10, 5);
        add_cube(scene, 0.04, 0.01, od_v3(0, 0, 0.02));
        od_body *load = add_box(scene, od_v3(0.05, 0.05, 0.1), 100, od_v3(0, 0, 0.09));
        run_for(scene, 0.2);
        check("the height", od_body_position(load).z, 0.09, 1e-4, scene);
        check("the speed", od_length(od_body_velocity(load)), 0, 1e-3, scene);
    }
}

TEST(parts_of_a_millimetre_stack) {
    for (int trial = 0; trial < TRIALS; trial++) {
        od_scene *scene = make_level_company(trial, 20, 5);
        od_body *top = NULL;
        for (int i = 0; i < 5; i++) {
            top = add_cube(scene, 0.001, 8e-6, od_v3(0, 0, 0.0005 + 0.001 * i));
        }
        run_for(scene, 0.2);
        check("the height", od_body_position(top).z, 0.0045, 5e-5, scene);
    }
}

/* It arrives at any phase of a tick. */
TEST(a_heavy_ball_rebounds_from_a_light_mat) {
    for (int trial = 0; trial < TRIALS; trial++) {
        od_scene *scene = make_level_company(trial, 30, 0.2);
        double drop = 0.2 + 0.01 * od_scene_random(scene);
        od_body_def def = body_of(od_sphere_create(0.1), 10, od_v3(0, 0, 0.1 + drop));
        def.material = define_material(scene, "rubber", (od_surface){0.6, .restitution = 0.8});
        od_body *ball = add_body(scene, def);
        run_for(scene, 0.23);
        double speed = od_body_velocity(ball).z;
        double apex = od_body_position(ball).z - 0.1 + speed * speed / (2 * G);
        check("the apex", apex, 0.64 * drop, 0.001, scene);
    }
}

TEST(an_inelastic_impact_takes_a_row_along) {
    for (int trial = 0; trial < TRIALS; trial++) {
        od_scene *scene = make_level_company(trial, 40, 5);
        od_material ice = define_material(scene, "ice", (od_surface){.friction = 0});
        od_body *row[16];
        for (int i = 0; i < OD_COUNT_OF(row); i++) {
            od_body_def def = body_of(od_box_create(od_v3(SIDE, SIDE, SIDE)), 1,
                                      od_v3(i * SIDE - (i == 0 ? 0.031 : 0), 0, SIDE / 2));
            def.material = ice;
            def.velocity.x = i == 0;
            row[i] = add_body(scene, def);
        }
        run_for(scene, 0.1);
        for (int i = 0; i < OD_COUNT_OF(row); i++) {
            check("a speed", od_body_velocity(row[i]).x, 1.0 / 16, 0.003, scene);
        }
    }
}

/* The company is what is struck: 300 cubes, or a wall of 90 bricks. Nothing has restitution. */
static void drop_on_pile(bool is_wall, double mass, double speed) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, G);
    add_ground(scene);
    int layers = is_wall ? 6 : 3, across = is_wall ? 15 : ROW, rows = is_wall ? 1 : ROW;
    double pitch = is_wall ? 2.02 * SIDE : SIDE;
    for (int i = 0; i < layers * across * rows; i++) {
        int layer = i / (across * rows), column = i % across - across / 2;
        int row = i / across % rows - rows / 2;
        double shift = is_wall && layer % 2 == 0 ? 0.5 : 0;
        add_box(scene, od_v3(is_wall ? 2 * SIDE : SIDE, SIDE, SIDE), 1,
                od_v3((column + shift) * pitch, row * SIDE, (layer + 0.5) * SIDE));
    }
    double rest = (layers + 0.45) * SIDE;
    od_body *block = add_cube(scene, 0.9 * SIDE, mass, od_v3(0, 0, rest + 0.051 * speed));
    assert_ok(od_body_set_velocity(block, od_v3(0, 0, -speed)));
    double rebound = 0, lowest = INFINITY;
    for (int tick = 0; tick < 50; tick++) {
        assert_ok(od_scene_step(scene, 1));
        rebound = fmax(rebound, od_body_velocity(block).z);
        lowest = fmin(lowest, od_body_position(block).z);
    }
    check("the rebound", rebound / speed, 0, 0.05, scene);
    check("the lowest height", lowest, rest, 0.002, scene);
}

TEST(a_heavy_block_that_lands_on_a_pile_stops_dead) {
    const double masses[] = {3, 10, 300};
    for (int i = 0; i < 4 * OD_COUNT_OF(masses); i++) {
        drop_on_pile(i % 2 == 1, masses[i / 4], i / 2 % 2 == 1 ? 5 : 1);
    }
}

TEST(a_box_slides_as_far_as_friction_lets_it) {
    for (int trial = 0; trial < TRIALS; trial++) {
        od_scene *scene = make_level_company(trial, 50, 5);
        od_body_def def = body_of(od_box_create(od_v3(0.2, 0.2, 0.05)), 1, od_v3(0, 0, 0.025));
        def.velocity.x = 1;
        od_body *box = add_body(scene, def);
        run_for(scene, 0.25);
        check("the distance", od_body_position(box).x, 1 / (2 * 0.6 * G), 0.0015, scene);
    }
}

/* The slope is gentle, so that the towers stand, and friction is just enough. */
TEST(a_load_does_not_creep_down_a_slope) {
    for (int trial = 0; trial < TRIALS; trial++) {
        od_scene *scene = make_company(trial, 60, 5, od_v3(0.1 * G, 0, -G));
        od_body_def def = body_of(od_box_create(od_v3(0.2, 0.2, 0.05)), 0.1, od_v3(0, 0, 0.025));
        def.material = define_material(scene, "wax", (od_surface){.friction = 0.11 * 0.11 / 0.6});
        add_body(scene, def);
        od_body *load = add_cube(scene, 0.1, 50, od_v3(0, 0, 0.1));
        run_for(scene, 0.1);
        double start = od_body_position(load).x;
        run_for(scene, 0.3);
        check("the creep", od_body_position(load).x - start, 0, 5e-6, scene);
    }
}

/* Under even pressure a square of side a has a mean arm of 0.3826 a. */
TEST(a_plate_spins_down_under_even_pressure) {
    for (int trial = 0; trial < TRIALS; trial++) {
        od_scene *scene = make_level_company(trial, 70, 5);
        od_body_def def = body_of(od_box_create(od_v3(0.2, 0.2, 0.02)), 1, od_v3(0, 0, 0.01));
        def.angular_velocity.z = 30;
        od_body *plate = add_body(scene, def);
        run_for(scene, 0.2);
        double slowing = 0.6 * G * 0.3826 * 6 / 0.2;
        check("the spin", od_body_angular_velocity(plate).z, 30 - 0.2 * slowing, 0.3, scene);
    }
}

/* The ball's weight presses a spring of stiffness k in by m g / k, and a rigid surface less. */
TEST(a_stiffer_surface_never_sinks_more) {
    for (int trial = 0; trial < TRIALS; trial++) {
        od_scene *scene = make_level_company(trial, 80, 1);
        od_body *balls[5];
        const char *names[] = {"a", "b", "c", "d", "e"};
        for (int i = 0; i < OD_COUNT_OF(balls); i++) {
            double stiffness = 1e5 * pow(10, i);
            od_body_def def = body_of(od_sphere_create(0.1), 20, od_v3(0.3 * i, 0, 0.1));
            def.material = define_material(
                scene, names[i],
                (od_surface){0.6, .stiffness = stiffness, .damping = 2 * sqrt(20 * stiffness)});
            balls[i] = add_body(scene, def);
        }
        run_for(scene, 0.25);
        for (int i = 0; i < OD_COUNT_OF(balls); i++) {
            check("the depth", 0.1 - od_body_position(balls[i]).z, 20 * G / (1e5 * pow(10, i)),
                  3e-5, scene);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_part_bears_ten_thousand_times_its_mass),
        cmocka_unit_test(parts_of_a_millimetre_stack),
        cmocka_unit_test(a_heavy_ball_rebounds_from_a_light_mat),
        cmocka_unit_test(an_inelastic_impact_takes_a_row_along),
        cmocka_unit_test(a_heavy_block_that_lands_on_a_pile_stops_dead),
        cmocka_unit_test(a_box_slides_as_far_as_friction_lets_it),
        cmocka_unit_test(a_load_does_not_creep_down_a_slope),
        cmocka_unit_test(a_plate_spins_down_under_even_pressure),
        cmocka_unit_test(a_stiffer_surface_never_sinks_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
