/* Dynamic bodies whose meshes are concave. Each expected place follows from the shapes' sizes. */
#include "physics/props.h"
#include "support/crockery.h"

/* The promised accuracy of a mesh's surface. */
static const double CLOSE = 5e-4;

static const double WALL = 0.002;

static od_scene *default_scene(void) {
    return make_scene(NULL);
}

static od_body *add_mesh(od_scene *scene, const od_shape *mesh, double mass, od_pose pose) {
    od_body_def def = body_of(mesh, mass, pose.position);
    def.pose = pose;
    return add_body(scene, def);
}

static void check(const char *what, double actual, double expected, double tolerance,
                  const char *first, const char *second) {
    check_case(what, actual, expected, tolerance, &(prop){first}, &(prop){second}, OD_SOLVER_AUTO);
}

static double height_in(const od_body *holder, const od_body *body) {
    return od_pose_unapply(od_body_pose(holder), od_body_position(body)).z;
}

TEST(every_solid_comes_to_rest_on_the_bottom_of_a_free_cup) {
    prop loads[LOADS];
    OD_POOL_SCOPE;
    make_loads(loads, 0.006);
    for (flaw kind = FLAWLESS; kind <= FLAW_COUNT; kind++) {
        double wall = kind < FLAW_COUNT ? WALL : 0;
        const char *name = kind < FLAW_COUNT ? flaw_names[kind] : "sheet";
        const od_shape *cup = make_cup(wall, 24, kind % FLAW_COUNT);
        for (const prop *load = loads; load < loads + LOADS; load++) {
            od_scene *scene = default_scene();
            add_ground(scene);
            od_body *holder = add_mesh(scene, cup, 0.1, od_pose_identity());
            od_body *body = add_prop(scene, OD_DYNAMIC, load, od_pose_at(0.002, 0.001, 0.11));
            run_for(scene, 0.6);
            check("height", height_in(holder, body), wall + 0.006, CLOSE / 5, name, load->name);
        }
    }
    assert_no_case_off();
}

TEST(a_cup_stands_still_on_every_floor_though_it_starts_sunk_in_it) {
    OD_POOL_SCOPE;
    prop floors[FLOORS + 2];
    make_floors(floors, 0.5, 0.1);
    soup slab = {0}, tray = {0};
    add_block(&slab, od_v3(-1, -1, -0.05), od_v3(1, 1, 0));
    add_block(&tray, od_v3(-0.035, -0.035, -0.05), od_v3(0.035, 0.035, 0));
    floors[FLOORS] = (prop){"mesh slab", mesh_of_soup(&slab, INSIDE_OUT), od_pose_identity()};
    floors[FLOORS + 1] = (prop){"small slab", mesh_of_soup(&tray, T_JUNCTIONS), od_pose_identity()};
    for (flaw kind = FLAWLESS; kind <= FLAW_COUNT; kind++) {
        const char *name = kind < FLAW_COUNT ? flaw_names[kind] : "sheet";
        const od_shape *cup = make_cup(kind < FLAW_COUNT ? WALL : 0, 24, kind % FLAW_COUNT);
        for (const prop *floor = floors; floor < floors + FLOORS + 2; floor++) {
            od_scene *scene = default_scene();
            add_prop(scene, OD_STATIC, floor, od_pose_identity());
            od_body *body = add_mesh(scene, cup, 0.1, od_pose_at(0.004, 0.002, -0.01));
            run_for(scene, 1.5);
            check("height", od_body_position(body).z, 0, CLOSE / 5, name, floor->name);
            check("sleep", od_body_is_asleep(body), 1, 0, name, floor->name);
        }
    }
    assert_no_case_off();
}

enum { CUPS = 3 };

/* One cup sits in another where its outside meets the other's inside, or two sheets' skins meet. */
static double pitch_of_cups(double wall, flaw kind) {
    double skin = wall == 0 || kind == HOLED ? 0.0002 : 0;
    return (wall + skin) * CUP_HEIGHT / (CUP_MOUTH - CUP_FOOT);
}

static od_scene *stack_cups(double wall, flaw kind, double drop, od_body *cups[CUPS]) {
    const od_shape *cup = make_cup(wall, 16, kind);
    od_scene *scene = default_scene();
    add_ground(scene);
    for (int k = 0; k < CUPS; k++) {
        od_pose pose = od_pose_at(drop / 60 * (k % 2), 0, (pitch_of_cups(wall, kind) + drop) * k);
        cups[k] = add_mesh(scene, cup, 0.05, pose);
    }
    run_for(scene, 0.3);
    return scene;
}

TEST(cups_that_fall_into_each_other_stay_in_order_and_those_that_are_stacked_come_apart) {
    const double walls[] = {WALL, 0.0005, 0}, time = 0.25;
    for (int i = 0; i < FLAW_COUNT + 2; i++) {
        OD_POOL_SCOPE;
        flaw kind = i % FLAW_COUNT;
        double wall = walls[i % 3], pitch = pitch_of_cups(wall, kind);
        const char *name = flaw_names[kind],
                   *which = (const char *[]){"thick", "thin", "sheet"}[i % 3];
        od_body *cups[CUPS];
        stack_cups(wall, kind, 0.03, cups);
        for (int k = 1; k < CUPS; k++) {
            /* The taper turns a third of the promised accuracy into six times as much height. */
            check("pitch", height_in(cups[k - 1], cups[k]), pitch, 6 * CLOSE / 3, name, which);
        }
        od_scene *scene = stack_cups(wall, kind, 0.001, cups);
        assert_ok(od_body_hold_force(cups[2], od_v3(0, 0, 2 * 0.05 * G)));
        run_for(scene, time);
        check("rise", od_body_position(cups[2]).z, 2 * pitch + G / 2 * time * time, 0.01, name,
              which);
        check("the next", od_body_position(cups[1]).z, pitch, CLOSE, name, which);
    }
    assert_no_case_off();
}

/* The cup rides on a slider, at 5 Hz and 3 g, and holds balls, cubes and rings. */
TEST(a_shaken_cup_keeps_its_contents) {
    enum { CONTENTS = 9 };
    const double walls[] = {WALL, 0.0003, 0}, rate = 2 * OD_PI * 5, amplitude = 0.03;
    for (int w = 0; w < 3; w++) {
        OD_POOL_SCOPE;
        const outline_point tall[] = {{0, 0},
                                      {0.03, 0},
                                      {0.03, 0.4},
                                      {0.03 - walls[w], 0.4},
                                      {0.03 - walls[w], walls[w]},
                                      {0, walls[w]}};
        soup s = {0};
        add_turned(&s, tall, walls[w] > 0 ? 6 : 3, 24, od_pose_identity());
        od_scene *scene = default_scene();
        od_body *cup = add_mesh(scene, mesh_of_soup(&s, FLAWLESS), 0.3, od_pose_identity());
        od_joint *slider = add_joint(
            scene, joint_of(OD_JOINT_SLIDER, NULL, cup, od_v3(0, 0, 0), od_v3(1, 0.2, 0.5)));
        const od_shape *shapes[] = {od_sphere_create(0.004),
                                    od_box_create(od_v3(0.008, 0.008, 0.008)),
                                    make_ring(0.007, 0.002, 12, FLAWLESS)};
        od_body *contents[CONTENTS];
        for (int i = 0; i < CONTENTS; i++) {
            contents[i] = add_mesh(scene, shapes[i % 3], 0.002,
                                   od_pose_at(0.012 * cos(i), 0.012 * sin(i), 0.01 + 0.01 * i));
        }
        for (int tick = 0; tick < 600; tick++) {
            drive(slider, 0, OD_MOTOR_POSITION, amplitude * (1 - cos(rate * tick * 0.002)), 1000);
            assert_ok(od_scene_step(scene, 1));
        }
        for (int i = 0; i < CONTENTS; i++) {
            od_vec3 place = od_pose_unapply(od_body_pose(cup), od_body_position(contents[i]));
            assert_true(hypot(place.x, place.y) < 0.03 && place.z > 0 && place.z < 0.4);
        }
    }
}

/* A hit on its edge spins a coin by a radian a tick. */
TEST(a_coin_stays_in_a_jar_that_is_shaken_hard) {
    const double wall = 0.0005, rate = 2 * OD_PI * 5, amplitude = 0.1;
    const outline_point outside[] = {{0, 0}, {0.04, 0}, {0.04, 0.06}, {0, 0.06}};
    const outline_point inside[] = {
        {0, 0.06 - wall}, {0.04 - wall, 0.06 - wall}, {0.04 - wall, wall}, {0, wall}};
    for (int round = 0; round < 6; round++) {
        OD_POOL_SCOPE;
        soup s = {0};
        add_turned(&s, outside, 4, 24, od_pose_identity());
        add_turned(&s, inside, 4, 24, od_pose_identity());
        od_scene *scene = default_scene();
        od_body *jar = add_mesh(scene, mesh_of_soup(&s, FLAWLESS), 0.3, od_pose_identity());
        od_joint *slider = add_joint(
            scene, joint_of(OD_JOINT_SLIDER, NULL, jar, od_v3(0, 0, 0), od_v3(0.6, 0, 0.8)));
        od_body *coin = add_mesh(scene, od_cylinder_create(0.006, 0.001), 0.001,
                                 od_pose_at(0.025 * cos(round), 0.025 * sin(round), 0.02));
        for (int tick = 0; tick < 1500; tick++) {
            drive(slider, 0, OD_MOTOR_POSITION, amplitude * (1 - cos(rate * tick * 0.002)), 1000);
            assert_ok(od_scene_step(scene, 1));
        }
        od_vec3 place = od_pose_unapply(od_body_pose(jar), od_body_position(coin));
        assert_true(hypot(place.x, place.y) < 0.04 && place.z > 0 && place.z < 0.06);
    }
}

TEST(dice_stay_in_a_kinematic_box_that_is_shaken_hard) {
    enum { DICE = 5 };
    for (int round = 0; round < 10; round++) {
        OD_POOL_SCOPE;
        soup s = {0};
        add_block(&s, od_v3(-0.032, -0.032, -0.032), od_v3(0.032, 0.032, 0.032));
        add_block(&s, od_v3(0.03, 0.03, 0.03), od_v3(-0.03, -0.03, -0.03));
        od_scene *scene = default_scene();
        od_body_def def = od_body_defaults();
        def.motion = OD_KINEMATIC;
        def.shape = mesh_of_soup(&s, FLAWLESS);
        od_body *box = od_body_create(scene, &def), *cubes[DICE];
        for (int i = 0; i < DICE; i++) {
            cubes[i] = add_mesh(scene, od_box_create(od_v3(0.006, 0.006, 0.006)), 0.0002,
                                od_pose_make(od_v3(0, 0, 0.008 * i - 0.02),
                                             od_quat_from_rpy(od_v3(0.1, 0.1, 0.3 * round))));
        }
        for (int tick = 0; tick < 1000; tick++) {
            assert_ok(
                od_body_set_velocity(box, od_v3(2 * cos(0.1 * tick), 0, 1.5 * cos(0.074 * tick))));
            assert_ok(od_scene_step(scene, 1));
        }
        for (int i = 0; i < DICE; i++) {
            assert_vec3_near(od_body_position(cubes[i]), od_body_position(box), 0.03 * sqrt(3));
        }
    }
}

TEST(a_fast_tumbling_cup_stays_on_its_side_of_every_thin_wall) {
    OD_POOL_SCOPE;
    prop walls[FLOORS];
    make_floors(walls, 8, 0.002);
    const od_shape *cups[] = {make_cup(0.001, 12, FLAWLESS), make_cup(0, 12, FLAWLESS)};
    dice d = {1};
    for (int i = 0; i < 20 * FLOORS; i++) {
        od_scene *scene = default_scene();
        define_material(scene, "default",
                        (od_surface){.friction = 0.5, .restitution = roll(&d, 0, 0.5)});
        add_prop(scene, OD_STATIC, &walls[i % FLOORS], od_pose_identity());
        od_body_def def = body_of(cups[i / FLOORS % 2], 0.1, od_v3(0, 0, roll(&d, 0.15, 0.3)));
        def.pose.rotation = roll_pose(&d, 0).rotation;
        def.velocity = od_v3(roll(&d, -2, 2), 0, -roll(&d, 2, 40));
        def.angular_velocity = roll_vector(&d, -50, 50);
        od_body *cup = add_body(scene, def);
        run_for(scene, 0.2);
        double lowest = od_shape_bounds(od_body_collider(cup, 0)->shape, od_body_pose(cup)).min.z;
        check("depth", fmin(lowest, 0), 0, 2 * CLOSE, i / FLOORS % 2 ? "sheet" : "cup",
              walls[i % FLOORS].name);
    }
    assert_no_case_off();
}

TEST(what_is_shot_into_a_free_cup_does_not_come_out_through_it) {
    OD_POOL_SCOPE;
    const od_shape *cups[] = {make_cup(0.001, 16, FLAWLESS), make_cup(0, 16, FLAWLESS)};
    const prop shots[] = {{"ball", od_sphere_create(0.003)},
                          {"cube", od_box_create(od_v3(0.008, 0.008, 0.008))},
                          {"ring", make_ring(0.007, 0.002, 12, FLAWLESS)}};
    dice d = {2};
    for (int i = 0; i < 120; i++) {
        od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, 0);
        od_body *cup = add_mesh(scene, cups[i % 2], 1, od_pose_identity());
        od_body_def def =
            body_of(shots[i % 3].shape, 0.005, od_v3(roll(&d, -0.025, 0.025), 0, 0.1));
        def.pose.rotation = roll_pose(&d, 0).rotation;
        def.velocity.z = -roll(&d, 1, i % 3 < 2 ? 20 : 6);
        od_body *shot = add_body(scene, def);
        double worst = 0;
        for (int tick = 0; tick < 60; tick++) {
            assert_ok(od_scene_step(scene, 1));
            od_vec3 p = od_pose_unapply(od_body_pose(cup), od_body_position(shot));
            double beside = hypot(p.x, p.y) - CUP_FOOT - (CUP_MOUTH - CUP_FOOT) * p.z / CUP_HEIGHT;
            worst = p.z < CUP_HEIGHT ? fmax(worst, fmax(-p.z, beside)) : worst;
        }
        check("the way through", worst, 0, 0, shots[i % 3].name, i % 2 ? "sheet" : "cup");
    }
    assert_no_case_off();
}

static const od_shape *make_sheet_floor(flaw kind) {
    soup s = {0};
    add_quad(&s, od_v3(-2, -2, 0), od_v3(2, -2, 0), od_v3(2, 2, 0), od_v3(-2, 2, 0));
    return mesh_of_soup(&s, kind);
}

TEST(a_body_that_is_put_half_way_through_a_mesh_floor_comes_out_on_top) {
    OD_POOL_SCOPE;
    prop loads[LOADS];
    make_loads(loads, 0.05);
    soup slab = {0};
    add_block(&slab, od_v3(-2, -2, -0.2), od_v3(2, 2, 0));
    const prop floors[] = {{"sheet", make_sheet_floor(FLAWLESS)},
                           {"upturned sheet", make_sheet_floor(INSIDE_OUT)},
                           {"slab", mesh_of_soup(&slab, FLAWLESS)}};
    for (int i = 0; i < 2 * 3 * LOADS; i++) {
        od_scene *scene = default_scene();
        add_fixture(scene, OD_STATIC, floors[i % 3].shape, od_v3(0, 0, 0));
        const prop *load = &loads[i / 3 % LOADS];
        od_body *body =
            add_prop(scene, OD_DYNAMIC, load, od_pose_at(0.3, 0.1, i < 3 * LOADS ? -0.05 : -0.065));
        run_for(scene, 1);
        check("height", od_body_position(body).z, 0.05, CLOSE, load->name, floors[i % 3].name);
    }
    assert_no_case_off();
}

/* A post on a slider, with a ball for a foot: on the same body, or on a link of its own. */
TEST(a_foot_that_starts_under_a_mesh_floor_follows_its_leg_up) {
    for (int i = 0; i < 4; i++) {
        OD_POOL_SCOPE;
        od_scene *scene = default_scene();
        add_fixture(scene, OD_STATIC, make_sheet_floor(i % 2 ? INSIDE_OUT : FLAWLESS),
                    od_v3(0, 0, 0));
        od_body *leg = add_box(scene, od_v3(0.02, 0.02, 0.3), 2, od_v3(0.5, 0, 0.12));
        add_joint(scene, joint_of(OD_JOINT_SLIDER, NULL, leg, od_v3(0.5, 0, 0), od_v3(0, 0, 1)));
        od_body_def def = body_of(od_sphere_create(0.02), 0.1, od_v3(0.5, 0, -0.03));
        def.host = i < 2 ? leg : NULL;
        od_body *foot = add_body(scene, def);
        if (!def.host) {
            add_joint(scene,
                      joint_of(OD_JOINT_HINGE, leg, foot, def.pose.position, od_v3(0, 1, 0)));
        }
        run_for(scene, 1);
        assert_near(od_body_position(foot).z, 0.02, CLOSE);
    }
}

TEST(a_chain_of_rings_hangs_by_its_wires) {
    enum { RINGS = 6 };
    const double radius = 0.03, wire = 0.005;
    for (flaw kind = FLAWLESS; kind < FLAW_COUNT; kind++) {
        OD_POOL_SCOPE;
        const od_shape *ring = make_ring(radius, wire, 32, kind);
        od_scene *scene = default_scene();
        od_body *last = NULL;
        for (int i = 0; i < RINGS; i++) {
            od_body_def def = body_of(ring, NAN, od_v3(0, 0, -0.047 * i));
            def.pose.rotation = od_quat_from_rpy(od_v3(OD_PI / 2, 0, i * OD_PI / 2));
            def.motion = i == 0 ? OD_STATIC : OD_DYNAMIC;
            last = add_body(scene, def);
        }
        run_for(scene, 0.3);
        check("depth", od_body_position(last).z, -2 * (radius - wire) * (RINGS - 1), 2 * CLOSE,
              flaw_names[kind], "chain");
    }
    assert_no_case_off();
}

static const od_shape *make_socket(double radius, int sides) {
    const outline_point outline[] = {{0, -0.01},     {0.05, -0.01}, {0.05, 0.04},
                                     {radius, 0.04}, {radius, 0},   {0, 0}};
    soup s = {0};
    add_turned(&s, outline, OD_COUNT_OF(outline), sides, od_pose_identity());
    return mesh_of_soup(&s, FLAWLESS);
}

/* With no friction, nothing but a false normal could slow a round peg's spin. */
TEST(a_peg_slides_down_a_close_hole_and_spins_there) {
    const double radius = 0.01, clearance = 1e-4, spin = 5;
    const outline_point pipe[] = {
        {0.006, -0.03}, {radius, -0.03}, {radius, 0.03}, {0.006, 0.03}, {0.006, -0.03}};
    for (int i = 0; i < 4; i++) {
        OD_POOL_SCOPE;
        soup s = {0};
        add_turned(&s, pipe, OD_COUNT_OF(pipe), 48, od_pose_identity());
        const od_shape *pegs[] = {od_cylinder_create(radius, 0.06), mesh_of_soup(&s, FLAWLESS)};
        od_scene *scene = default_scene();
        define_material(scene, "default", (od_surface){.friction = 0});
        add_ground(scene);
        add_fixture(scene, i < 2 ? OD_STATIC : OD_DYNAMIC, make_socket(radius + clearance, 64),
                    od_v3(0, 0, 0.01));
        od_body_def def = body_of(pegs[i % 2], 0.1, od_v3(0, 0, 0.07));
        def.velocity = od_v3(0.02, 0.01, 0);
        def.angular_velocity = od_v3(0, 0, spin);
        od_body *peg = add_body(scene, def);
        run_for(scene, 0.5);
        const char *name = i % 2 ? "pipe" : "cylinder", *hole = i < 2 ? "static" : "dynamic";
        check("height", od_body_position(peg).z, 0.04, CLOSE / 5, name, hole);
        if (i % 2 == 0) {
            check("spin", od_body_angular_velocity(peg).z, spin, 0.01 * spin, name, hole);
        }
    }
    assert_no_case_off();
}

TEST(a_concave_body_slides_over_internal_edges_as_coulomb_says) {
    const double speed = 1, friction = 0.2;
    OD_POOL_SCOPE;
    soup s = {0};
    const outline_point dish[] = {{0, 0},         {0.05, 0},      {0.06, 0.015},
                                  {0.055, 0.015}, {0.045, 0.003}, {0, 0.003}};
    add_turned(&s, dish, OD_COUNT_OF(dish), 16, od_pose_identity());
    const od_shape *shape = mesh_of_soup(&s, FLAWLESS);
    for (flaw kind = FLAWLESS; kind < FLAW_COUNT; kind++) {
        /* A lane between two kerbs, so that the floor is never all that is near. */
        const double lane[] = {-0.08, -0.062, -0.02, 0.03, 0.062, 0.08};
        for (int i = 0; i < 5 * 12; i++) {
            int row = i % 5, column = i / 5;
            double x = -0.1 + 0.05 * column, z0 = row == 0 ? 0.01 : 0, z1 = row == 4 ? 0.01 : 0;
            add_quad(&s, od_v3(x, lane[row], z0), od_v3(x + 0.05, lane[row], z0),
                     od_v3(x + 0.05, lane[row + 1], z1), od_v3(x, lane[row + 1], z1));
        }
        od_scene *scene = default_scene();
        define_material(scene, "default", (od_surface){.friction = friction});
        add_fixture(scene, OD_STATIC, mesh_of_soup(&s, kind == HOLED ? FLAWLESS : kind),
                    od_v3(0, 0, 0));
        od_body_def def = body_of(shape, 0.2, od_v3(0, 0, 0));
        def.velocity.x = speed;
        od_body *body = add_body(scene, def);
        run_for(scene, 0.7);
        check("distance", od_body_position(body).x, speed * speed / (2 * friction * G), 0.004,
              flaw_names[kind], "lane");
    }
    assert_no_case_off();
}

TEST(a_closed_static_mesh_is_a_room_to_what_is_inside_it) {
    OD_POOL_SCOPE;
    soup s = {0};
    add_block(&s, od_v3(-0.2, -0.2, 0), od_v3(0.2, 0.2, 0.4));
    od_scene_def def = od_scene_defaults();
    def.gravity = od_v3(-3, -3, -9);
    od_scene *scene = make_scene(&def);
    define_material(scene, "default", (od_surface){.friction = 0});
    add_fixture(scene, OD_STATIC, mesh_of_soup(&s, FLAWLESS), od_v3(0, 0, 0));
    od_body *ring =
        add_mesh(scene, make_ring(0.04, 0.01, 48, FLAWLESS), 0.1, od_pose_at(0, 0, 0.1));
    run_for(scene, 1.5);
    assert_vec3_near(od_body_position(ring), od_v3(-0.15, -0.15, 0.01), CLOSE);
}

TEST(rays_sweeps_and_clearances_see_the_hollow) {
    for (flaw kind = FLAWLESS; kind < FLAW_COUNT; kind++) {
        OD_POOL_SCOPE;
        od_scene *scene = default_scene();
        od_body *cup = add_mesh(scene, make_cup(WALL, 64, kind), 0.1, od_pose_identity());
        od_hit hit;
        od_vec3 over = {0.003, 0.001, 1}, down = {0, 0, -1};
        assert_ok(od_scene_cast_ray(scene, (od_ray){over, down, 2}, NULL, &hit));
        assert_near(hit.point.z, WALL, 1e-5);
        const od_shape *ring = make_ring(0.01, 0.003, 16, kind);
        const od_shape *carried[] = {od_sphere_create(0.003), ring};
        for (int i = 0; i < 2; i++) {
            assert_ok(od_scene_sweep(scene, carried[i], od_pose_make(over, od_quat_identity()),
                                     down, 2, NULL, &hit));
            assert_near(hit.distance, 1 - WALL - 0.003, 1e-5);
            od_gap gap;
            od_body *body = add_mesh(scene, carried[i], 0.1, od_pose_at(0, 0, WALL + 0.004));
            assert_ok(od_body_distance(cup, body, &gap));
            assert_near(gap.distance, 0.001, 1e-5);
            assert_ok(od_body_set_pose(body, od_pose_at(0, 0, WALL + 0.0025)));
            assert_ok(od_body_distance(cup, body, &gap));
            assert_near(gap.distance, -0.0005, CLOSE / 5);
            od_body_remove(body);
        }
    }
}

TEST(what_starts_in_the_solid_of_a_dynamic_mesh_leaves_it) {
    OD_POOL_SCOPE;
    const od_shape *buried[] = {od_sphere_create(0.01), make_ring(0.007, 0.003, 16, FLAWLESS)};
    for (int i = 0; i < 2; i++) {
        od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, 0);
        od_body *ring =
            add_mesh(scene, make_ring(0.2, 0.05, 64, INSIDE_OUT), 100, od_pose_identity());
        od_hit hit;
        assert_ok(od_scene_cast_ray(scene, (od_ray){{0.2, 0, 0}, {-1, 0, 0}, 1}, NULL, &hit));
        assert_near(hit.distance, 0.35, CLOSE);

        od_body *body = add_mesh(scene, buried[i], 0.01, od_pose_at(0.18, 0, 0));
        od_gap gap;
        assert_ok(od_body_distance(ring, body, &gap));
        assert_true(gap.distance < -0.03);
        run_for(scene, 1.5);
        assert_ok(od_body_distance(ring, body, &gap));
        assert_true(gap.distance > -CLOSE / 5);
        assert_true(od_distance(od_body_position(body), od_v3(0.2, 0, 0)) > 0.05);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_solid_comes_to_rest_on_the_bottom_of_a_free_cup),
        cmocka_unit_test(a_cup_stands_still_on_every_floor_though_it_starts_sunk_in_it),
        cmocka_unit_test(
            cups_that_fall_into_each_other_stay_in_order_and_those_that_are_stacked_come_apart),
        cmocka_unit_test(a_shaken_cup_keeps_its_contents),
        cmocka_unit_test(a_coin_stays_in_a_jar_that_is_shaken_hard),
        cmocka_unit_test(dice_stay_in_a_kinematic_box_that_is_shaken_hard),
        cmocka_unit_test(a_fast_tumbling_cup_stays_on_its_side_of_every_thin_wall),
        cmocka_unit_test(what_is_shot_into_a_free_cup_does_not_come_out_through_it),
        cmocka_unit_test(a_body_that_is_put_half_way_through_a_mesh_floor_comes_out_on_top),
        cmocka_unit_test(a_foot_that_starts_under_a_mesh_floor_follows_its_leg_up),
        cmocka_unit_test(a_chain_of_rings_hangs_by_its_wires),
        cmocka_unit_test(a_peg_slides_down_a_close_hole_and_spins_there),
        cmocka_unit_test(a_concave_body_slides_over_internal_edges_as_coulomb_says),
        cmocka_unit_test(a_closed_static_mesh_is_a_room_to_what_is_inside_it),
        cmocka_unit_test(rays_sweeps_and_clearances_see_the_hollow),
        cmocka_unit_test(what_starts_in_the_solid_of_a_dynamic_mesh_leaves_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
