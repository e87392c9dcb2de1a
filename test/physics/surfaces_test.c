/* Every shape resting, sliding and rolling on every other, through whole scenes. */
#include "physics/props.h"
#include "support/pooled.h"

enum { FIRST_SEAMED = 4 };

static od_pose turned_at(od_vec3 position, double yaw) {
    return od_pose_make(position, od_quat_from_rpy(od_v3(0, 0, yaw)));
}

static void check_rest(od_scene *scene, const od_body *body, const prop *a, const prop *b,
                       od_solver solver) {
    od_vec3 start = od_body_position(body);
    run_for(scene, 0.2);
    double fastest = 0;
    for (int tick = 0; tick < 150; tick++) {
        assert_ok(od_scene_step(scene, 1));
        fastest = fmax(fastest, od_length(od_body_velocity(body)) +
                                    0.1 * od_length(od_body_angular_velocity(body)));
    }
    check_case("the speed", fastest, 0, 1e-3, a, b, solver);
    check_case("the drift", od_distance(od_body_position(body), start), 0, 5e-4, a, b, solver);
    od_vec3 weight = od_v3(0, 0, od_body_mass(body).mass * G);
    check_case("the share of weight not carried",
               od_distance(od_body_contact_force(body), weight) / weight.z, 0, 0.01, a, b, solver);
}

TEST(every_shape_rests_on_every_floor) {
    prop loads[LOADS], floors[FLOORS];
    make_loads(loads, 0.1);
    make_floors(floors, 2, 0.2);
    dice d = {1};
    FOR_EACH_SOLVER (solver) {
        for (int i = 0; i < LOADS * FLOORS; i++) {
            const prop *load = &loads[i % LOADS], *floor = &floors[i / LOADS];
            od_scene *scene = wakeful_scene(solver, G);
            od_pose frame = od_pose_at(0, 0, 0.2);
            add_prop(scene, OD_STATIC, floor, frame);
            od_vec3 spot = roll_vector(&d, -0.4, 0.4);
            frame = turned_at(od_v3(spot.x, spot.y, 0.2), 8 * spot.z);
            check_rest(scene, add_prop(scene, OD_DYNAMIC, load, frame), load, floor, solver);
        }
    }
    assert_no_case_off();
}

TEST(flat_shapes_hold_on_a_slope) {
    prop loads[LOADS], floors[FLOORS];
    make_loads(loads, 0.1);
    make_floors(floors, 2, 0.2);
    dice d = {2};
    FOR_EACH_SOLVER (solver) {
        for (int i = 0; i < LOADS * FLOORS; i++) {
            const prop *load = &loads[i % LOADS], *floor = &floors[i / LOADS];
            od_scene *scene = wakeful_scene(solver, G);
            od_pose slope = od_pose_make(od_v3(7, -3, 2), od_quat_from_rpy(od_v3(0.2, 0.3, 1)));
            add_prop(scene, OD_STATIC, floor, slope);
            od_vec3 spot = roll_vector(&d, -0.4, 0.4);
            od_pose frame = od_pose_mul(slope, turned_at(od_v3(spot.x, spot.y, 0), 8 * spot.z));
            if (!load->rolls) {
                check_rest(scene, add_prop(scene, OD_DYNAMIC, load, frame), load, floor, solver);
            }
        }
    }
    assert_no_case_off();
}

/* Round shapes carry nothing alone, so the load lies on a bed of four balls or two rods. */
TEST(every_shape_rests_on_round_ones) {
    prop loads[LOADS], beds[LOADS];
    make_loads(loads, 0.1);
    make_loads(beds, 0.1);
    FOR_EACH_SOLVER (solver) {
        for (const prop *load = loads; load < loads + LOADS; load++) {
            for (const prop *bed = beds; bed->rolls; bed++) {
                bool of_balls = bed == beds;
                double aside = 0.04, sink = 0;
                if (load->rolls) {
                    sink = 0.2 - sqrt(0.04 - aside * aside * (of_balls && load == loads ? 2 : 1));
                }
                od_scene *scene = wakeful_scene(solver, G);
                for (int i = 0; i < (of_balls ? 4 : 2); i++) {
                    double y = !of_balls ? 0 : i < 2 ? aside : -aside;
                    add_prop(scene, OD_STATIC, bed, od_pose_at(i % 2 ? aside : -aside, y, -0.2));
                }
                od_body *body = add_prop(scene, OD_DYNAMIC, load, od_pose_at(0, 0, -sink));
                check_rest(scene, body, load, bed, solver);
            }
        }
    }
    assert_no_case_off();
}

/* A floor that is 1 m across is laid as a row of tiles. */
static void cross_seams(const prop *load, const prop *floor, od_solver solver, double speed,
                        bool rolling, od_pose frame) {
    od_scene *scene = wakeful_scene(solver, G);
    define_material(scene, "default", (od_surface){.friction = rolling ? 0.8 : 0});
    int begins = 0, tiles = od_shape_size(floor->shape).x < 2 ? 4 : 1;
    od_bus_subscribe(od_scene_bus(scene), OD_CONTACT_BEGIN, count_message, &begins);
    for (int i = 0; i < tiles; i++) {
        add_prop(scene, OD_STATIC, floor, od_pose_at(i, 0, 0));
    }
    od_body *body = add_prop(scene, OD_DYNAMIC, load, frame);
    od_vec3 velocity = od_rotate(frame.rotation, od_v3(speed, 0, 0));
    assert_ok(od_body_set_velocity(body, velocity));
    if (rolling) {
        assert_ok(od_body_set_angular_velocity(body, od_cross(od_v3(0, 0, 1 / 0.1), velocity)));
    }
    double change = 0, hop = 0;
    while (od_scene_time(scene) < fmin(2.5 / speed, 0.6)) {
        assert_ok(od_scene_step(scene, 1));
        change = fmax(change, od_distance(od_body_velocity(body), velocity));
        hop = fmax(hop, fabs(od_body_position(body).z - 0.1));
    }
    check_case(rolling ? "the change of rolling speed" : "the change of sliding speed", change, 0,
               fmin(0.02, speed / 2), load, floor, solver);
    check_case("the hop", hop, 0, 5e-4, load, floor, solver);
    check_case("the count of contacts", begins, 1, tiles - 1, load, floor, solver);
}

TEST(nothing_catches_on_a_seam) {
    prop loads[LOADS], floors[FLOORS];
    make_loads(loads, 0.1);
    make_floors(floors, 3, 0.2);
    od_pose start = turned_at(od_v3(-1.2, -0.6, 0), 0.5);
    FOR_EACH_SOLVER (solver) {
        for (int i = LOADS * FIRST_SEAMED; i < LOADS * FLOORS; i++) {
            const prop *load = &loads[i % LOADS], *floor = &floors[i / LOADS];
            for (int rolling = 0; rolling <= load->rolls; rolling++) {
                cross_seams(load, floor, solver, 0.8, rolling, start);
                cross_seams(load, floor, solver, 12, rolling, start);
            }
        }
    }
    assert_no_case_off();
}

/* The starts are 1 mm short of the next tile, a whole number of ticks from it, and aslant. */
TEST(nor_where_one_shape_ends_and_the_next_begins) {
    prop loads[LOADS];
    make_loads(loads, 0.1);
    od_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = od_v3(i & 1 ? 0.5 : -0.5, i & 2 ? 0.5 : -0.5, i & 4 ? 0 : -0.2);
    }
    const prop tiles[] = {
        {"box", od_box_create(od_v3(1, 1, 0.2)), od_pose_at(0, 0, -0.1)},
        {"cylinder", od_cylinder_create(0.9, 0.2), od_pose_at(0, 0, -0.1)},
        {"hull", od_convex_create(corners, 8, 8), od_pose_identity()},
        {"mesh", make_ground(OD_SHAPE_MESH, 1, 3, level_relief, 0.2), od_pose_identity()},
        {"terrain", make_ground(OD_SHAPE_HEIGHTFIELD, 1, 3, level_relief, 0), od_pose_identity()}};
    FOR_EACH_SOLVER (solver) {
        for (int i = 0; i < 5 * LOADS; i++) {
            const prop *load = &loads[i % LOADS], *tile = &tiles[i / LOADS];
            double front = od_shape_bounds(load->shape, load->pose).max.x;
            cross_seams(load, tile, solver, 0.01, false, od_pose_at(0.499 - front, 0, 0));
            cross_seams(load, tile, solver, 2, false, od_pose_identity());
            cross_seams(load, tile, solver, 12, load->rolls, turned_at(od_v3(0, -0.1, 0), 0.1));
        }
    }
    assert_no_case_off();
}

/* Without friction a ball keeps the part of its velocity that lies along the ramp. What is flat
 * turns as its nose is lifted, which takes up a little of what the ball loses. */
TEST(a_ramp_is_met_by_its_face_and_not_its_edge) {
    prop loads[LOADS];
    make_loads(loads, 0.1);
    const double angles[] = {0.05, 0.45};
    for (int i = 0; i < 2 * LOADS; i++) {
        double angle = angles[i / LOADS];
        od_pose tilted = od_pose_make(od_v3(0, 0, 0), od_quat_from_rpy(od_v3(0, -angle, 0)));
        const prop ramp = {"ramp", od_box_create(od_v3(8, 4, 0.2)), od_pose_at(4, 0, -0.1)};
        const prop *load = &loads[i % LOADS];
        od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, G);
        define_material(scene, "default", (od_surface){.friction = 0});
        add_ground(scene);
        od_body *slope = add_prop(scene, OD_STATIC, &ramp, tilted);
        od_body *body = add_prop(scene, OD_DYNAMIC, load, od_pose_at(-1.014, 0, 0));
        assert_ok(od_body_set_velocity(body, od_v3(15, 0, 0)));
        double energy = od_scene_energy(scene), depth = 0;
        while (od_scene_time(scene) < 0.09) {
            assert_ok(od_scene_step(scene, 1));
            od_gap gap;
            assert_ok(od_body_distance(body, slope, &gap));
            depth = fmax(depth, -gap.distance);
        }
        check_case("the depth", depth, 0, 3e-4, load, &ramp, OD_SOLVER_AUTO);
        check_case("the share of speed kept", sqrt(od_scene_energy(scene) / energy), cos(angle),
                   load->rolls ? 0.005 : 0.03, load, &ramp, OD_SOLVER_AUTO);
    }
    assert_no_case_off();
}

static double ridge_relief(double x, OD_UNUSED double y) {
    return -0.2 * fabs(x);
}

/* A ball or wheel that goes slowly enough stays on the crest, and loses nothing there. */
TEST(what_rolls_over_a_crest_keeps_its_energy) {
    prop loads[LOADS];
    make_loads(loads, 0.3);
    const prop ridges[] = {
        {"mesh", make_ground(OD_SHAPE_MESH, 4, 16, ridge_relief, 0), od_pose_identity()},
        {"terrain", make_ground(OD_SHAPE_HEIGHTFIELD, 4, 16, ridge_relief, 0), od_pose_identity()}};
    FOR_EACH_SOLVER (solver) {
        for (const prop *load = loads; load->rolls; load++) {
            for (const prop *ridge = ridges; ridge < ridges + 2; ridge++) {
                od_scene *scene = wakeful_scene(solver, G);
                od_body *ground = add_prop(scene, OD_STATIC, ridge, od_pose_identity());
                od_pose frame = od_pose_make(od_v3(-0.3, 0.07, -0.06),
                                             od_quat_from_rpy(od_v3(0, -atan(0.2), 0)));
                od_body *body = add_prop(scene, OD_DYNAMIC, load, frame);
                assert_ok(od_body_set_velocity(body, od_rotate(frame.rotation, od_v3(1.2, 0, 0))));
                assert_ok(od_body_set_angular_velocity(body, od_v3(0, 1.2 / 0.3, 0)));
                double energy = od_scene_energy(scene), farthest = 0;
                while (od_scene_time(scene) < 0.9) {
                    assert_ok(od_scene_step(scene, 1));
                    od_gap gap;
                    assert_ok(od_body_distance(body, ground, &gap));
                    farthest = fmax(farthest, fabs(gap.distance));
                }
                check_case("being over", od_body_position(body).x > 0.3, 1, 0, load, ridge, solver);
                check_case("the gap", farthest, 0, 5e-4, load, ridge, solver);
                check_case("the change of energy, in J/kg",
                           (od_scene_energy(scene) - energy) / od_body_mass(body).mass, 0, 0.01,
                           load, ridge, solver);
            }
        }
    }
    assert_no_case_off();
}

static double hollow_relief(double x, double y) {
    return 0.25 * (x * x + y * y) + 0.03 * sin(9 * x + 1) * cos(7 * y);
}

/* Contacts that flicker from tick to tick would keep them awake. */
TEST(what_is_dropped_on_rough_ground_falls_asleep_on_it) {
    prop loads[LOADS];
    make_loads(loads, 0.1);
    const prop hollows[] = {
        {"mesh", make_ground(OD_SHAPE_MESH, 3, 16, hollow_relief, 0.2), od_pose_identity()},
        {"terrain", make_ground(OD_SHAPE_HEIGHTFIELD, 3, 16, hollow_relief, 0),
         od_pose_identity()}};
    dice d = {5};
    for (int i = 0; i < 4 * LOADS; i++) {
        const prop *load = &loads[i % LOADS], *hollow = &hollows[i / LOADS % 2];
        od_scene_def def = od_scene_defaults();
        def.solver = i / LOADS / 2 % 2 ? OD_SOLVER_TUNED : OD_SOLVER_AUTO;
        od_scene *scene = make_scene(&def);
        define_material(scene, "default", (od_surface){.friction = 0.6, .rolling = 0.005});
        od_body *ground = add_prop(scene, OD_STATIC, hollow, od_pose_identity());
        od_pose start = roll_pose(&d, 0.5);
        start.position.z = 0.7;
        od_body *body = add_prop(scene, OD_DYNAMIC, load, start);
        run_for(scene, 12);
        od_gap gap;
        assert_ok(od_body_distance(body, ground, &gap));
        check_case("being asleep", od_body_is_asleep(body), 1, 0, load, hollow, def.solver);
        check_case("the gap", gap.distance, 0, 5e-4, load, hollow, def.solver);
    }
    assert_no_case_off();
}

static double rippled_relief(double x, double y) {
    return 2e-4 * sin(31 * x + 50 * y * y) * cos(23 * y + 1);
}

/* A point that its contacts left out would dip in, and be pushed out again for ever. */
TEST(a_flat_side_comes_to_rest_on_many_ridges) {
    prop loads[LOADS];
    make_loads(loads, 0.2);
    const prop ripples = {"terrain", make_ground(OD_SHAPE_HEIGHTFIELD, 1.6, 16, rippled_relief, 0),
                          od_pose_identity()};
    dice d = {6};
    for (int i = 0; i < 100; i++) {
        const prop *load = &loads[4 + i % 2];
        od_scene_def def = od_scene_defaults();
        od_scene *scene = make_scene(&def);
        add_prop(scene, OD_STATIC, &ripples, od_pose_identity());
        od_vec3 spot = roll_vector(&d, -0.2, 0.2);
        od_body *body =
            add_prop(scene, OD_DYNAMIC, load, turned_at(od_v3(spot.x, spot.y, 0.002), 16 * spot.z));
        run_for(scene, 3);
        check_case("being asleep", od_body_is_asleep(body), 1, 0, load, &ripples, def.solver);
    }
    assert_no_case_off();
}

TEST(what_is_born_under_terrain_comes_up) {
    prop loads[LOADS], floors[FLOORS];
    make_loads(loads, 0.1);
    make_floors(floors, 8, 0.2);
    for (const prop *load = loads; load < loads + LOADS; load++) {
        od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, G);
        add_prop(scene, OD_STATIC, &floors[5], od_pose_identity());
        od_body *body = add_prop(scene, OD_DYNAMIC, load, od_pose_at(0.1, 0.2, -0.6));
        run_for(scene, 2);
        check_case("the height", od_body_position(body).z, 0.1, 1e-3, load, &floors[5],
                   OD_SOLVER_AUTO);
    }
    assert_no_case_off();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(every_shape_rests_on_every_floor),
        POOLED_TEST(flat_shapes_hold_on_a_slope),
        POOLED_TEST(every_shape_rests_on_round_ones),
        POOLED_TEST(nothing_catches_on_a_seam),
        POOLED_TEST(nor_where_one_shape_ends_and_the_next_begins),
        POOLED_TEST(a_ramp_is_met_by_its_face_and_not_its_edge),
        POOLED_TEST(what_rolls_over_a_crest_keeps_its_energy),
        POOLED_TEST(what_is_dropped_on_rough_ground_falls_asleep_on_it),
        POOLED_TEST(a_flat_side_comes_to_rest_on_many_ridges),
        POOLED_TEST(what_is_born_under_terrain_comes_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
