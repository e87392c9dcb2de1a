/* MJCF by mechanics alone: contacts, loops, keyframes and sensors at work, scene files that name a
 * model, and what is refused. mujoco_test.c compares the rest with MuJoCo. */
#include "base/array.h"
#include "support/robots.h"
#include "support/scene_text.h"

static const double G = 9.81;

#define FLOOR "<geom name='floor' type='plane' size='0 0 1'/>"
#define BALL_GEOM "<geom size='0.1' mass='2'/>"
#define WORLD(inside) "<worldbody>" inside "</worldbody>"
#define PENDULUM WORLD("<body name='b'><joint name='j'/>" BALL_GEOM "<site name='s'/></body>")

static const char *put_model(const char *inside) {
    od_text *text = pooled_text();
    od_text_printf(text, "<mujoco model='m'>\n%s</mujoco>", inside);
    return put_text("m.xml", text->data);
}

static od_scene *load(const char *inside) {
    od_scene *scene = od_scene_load(put_model(inside));
    assert_made(scene);
    return scene;
}

static od_scene *run(od_scene *scene, double seconds) {
    assert_ok(od_scene_run(scene, seconds));
    return scene;
}

static const char *refusal(const char *inside) {
    return od_scene_load(put_model(inside)) ? "the model loaded" : od_last_error();
}

#define assert_signal(scene, path, expected, tolerance) \
    assert_near(od_scene_read(scene, path), expected, tolerance)

TEST(a_bare_file_has_its_own_step_and_gravity_and_names_what_has_no_name) {
    od_scene *scene = load("<option timestep='0.01' gravity='0 0 -2'/>" WORLD(
        "<body><joint name='lift' type='slide' ref='3'/><joint/>" BALL_GEOM
        "</body>") "<actuator><motor joint='lift' gear='4'/><motor joint='lift'/></actuator>");
    assert_near(od_scene_time_step(scene), 0.01, 0);
    assert_signal(scene, "m/lift.q", 3, 0);
    assert_ok(od_scene_write(scene, "m/lift.control", 2));
    run(scene, 1);
    assert_signal(scene, "m/lift.qd", 8 / 2.0 - 2, 1e-6);
    assert_signal(scene, "m/body1.velocity.z", 2, 1e-6);
    assert_signal(scene, "m/joint1.q", 0, 1e-9);
    assert_signal(scene, "m/actuator1.force", 0, 0);
    assert_signal(scene, "m.mass", 2, 1e-12);
}

/* A box that starts at 1 m/s slides for 1 / (2 mu g). */
TEST(friction_goes_by_priority_condim_and_pairs) {
    static const struct {
        const char *floor, *box, *pair;
        double friction;
    } cases[] = {
        {"friction='0.2'", "friction='0.4'", "", 0.4},
        {"friction='0.2' priority='1'", "friction='0.4'", "", 0.2},
        {"friction='0.2'", "friction='0.4' condim='1'", "", 0.4},
        {"", "condim='1' priority='1'", "", 0},
        {"contype='0' conaffinity='0'", "", "<pair geom1='a' geom2='b' friction='0.3 0.3'/>", 0.3},
    };
    for (int i = 0; i < OD_COUNT_OF(cases); i++) {
        od_text *text = pooled_text();
        od_text_printf(
            text,
            WORLD("<geom name='a' type='plane' size='0 0 1' %s/><body pos='0 0 0.05'><freejoint/>"
                  "<geom name='b' type='box' size='0.3 0.3 0.05' %s/></body>") "<contact>%s</"
                                                                               "contact><keyframe><"
                                                                               "key name='go' "
                                                                               "qvel='1'/></"
                                                                               "keyframe>",
            cases[i].floor, cases[i].box, cases[i].pair);
        od_scene *scene = load(text->data);
        assert_ok(od_robot_set_keyframe(od_scene_find_robot(scene, "m"), "go"));
        assert_signal(run(scene, 1), "m.position.x",
                      cases[i].friction > 0 ? 1 / (2 * cases[i].friction * G) : 1, 3e-3);
        assert_signal(scene, "m.position.z", 0.05, 1e-3);
    }
}

/* MuJoCo's first tangent is along a capsule, and otherwise along Y. */
TEST(a_pair_on_a_plane_has_a_friction_for_each_tangent) {
    static const char box[] = "type='box' size='0.3 0.3 0.05'";
    static const struct {
        const char *shape, *velocity, *position;
        double friction;
    } cases[] = {
        {box, "1 0", "m.position.x", 0.5},
        {box, "0 1", "m.position.y", 0.2},
        {"type='capsule' size='0.05 0.4' zaxis='0 1 0'", "1 0", "m.position.x", 0.2},
    };
    for (int i = 0; i < 2 * OD_COUNT_OF(cases); i++) {
        od_text *text = pooled_text();
        od_text_printf(text,
                       "<worldbody><geom name='a' type='plane' size='0 0 1' euler='0 0 30'/>"
                       "<body pos='0 0 0.05' euler='0 0 90'><freejoint/><geom name='b' %s/></body>"
                       "</worldbody><contact><pair geom1='%c' geom2='%c' friction='0.2 0.5'/>"
                       "</contact><keyframe><key name='go' qvel='%s'/></keyframe>",
                       cases[i / 2].shape, "ab"[i % 2], "ba"[i % 2], cases[i / 2].velocity);
        od_scene *scene = load(text->data);
        assert_ok(od_robot_set_keyframe(od_scene_find_robot(scene, "m"), "go"));
        assert_signal(run(scene, 1), cases[i / 2].position, 1 / (2 * cases[i / 2].friction * G),
                      3e-3);
    }
}

TEST(a_material_of_higher_priority_keeps_both_of_its_frictions) {
    od_scene *scene =
        scene_of("materials: {ski: {friction: 0.8, axial_friction: 0.2, friction_axis: [1, 0, 0], "
                 "priority: 1}}\n"
                 "bodies:\n"
                 "- {name: snow, motion: static, shape: {type: plane}}\n"
                 "- {name: sled, shape: {type: box, size: [1, 1, 0.1]}, position: [0, 0, 0.05],\n"
                 "   material: ski, velocity: [1, 0, 0]}\n");
    assert_signal(run(scene, 1), "sled.position.x", 1 / (2 * 0.2 * G), 3e-3);
}

static bool touch(od_scene *scene, const char *a, const char *b) {
    return od_body_can_touch(od_scene_find_body(scene, a), od_scene_find_body(scene, b));
}

#define CHAIN                                                                             \
    WORLD(FLOOR "<body name='base'>" BALL_GEOM "<body name='a'><joint/>" BALL_GEOM        \
                "<body name='b'><joint/><joint axis='1 0 0'/>" BALL_GEOM                  \
                "<body name='c'><joint name='c' damping='3' armature='2' range='10 20'/>" \
                "<geom size='0.1' contype='2' conaffinity='2'/>"                          \
                "<body name='d'><joint/>" BALL_GEOM "</body></body></body></body></body>")

TEST(a_body_is_spared_its_parent_unless_that_is_the_world) {
    od_scene *scene = load(CHAIN);
    assert_true(touch(scene, "m/base", "m/a") && touch(scene, "m/world", "m/a") &&
                touch(scene, "m/b", "m/d"));
    assert_false(touch(scene, "m/a", "m/b") || touch(scene, "m/a", "m/c"));
    assert_true(touch(load("<option><flag filterparent='disable'/></option>" CHAIN), "m/a", "m/b"));
    assert_false(
        touch(load(CHAIN "<contact><exclude body1='d' body2='b'/></contact>"), "m/b", "m/d"));
}

TEST(a_scene_file_overrides_the_model) {
    put_model(CHAIN);
    od_scene *scene = scene_of(
        "materials: {ice: {friction: 0.01}}\nbodies: [" GROUND "]\nrobots:\n"
        "- {name: own, mjcf: m.xml, position: [5, 0, 0], joints: {c: {friction: 1}}}\n"
        "- {name: shy, mjcf: m.xml, self_collision: false, material: ice, joints: {c: {armature: "
        "1, q: 0.2}}}\n"
        "- {name: bold, mjcf: m.xml, self_collision: true, joints: {c: {limits: [1, 2]}}}\n"
        "- {name: ghost, mjcf: m.xml, collides_with: []}\n");
    assert_true(touch(scene, "own/b", "own/d") && touch(scene, "own/c", "ground"));
    assert_true(!touch(scene, "shy/b", "shy/d") && touch(scene, "shy/world", "shy/d"));
    assert_true(touch(scene, "bold/a", "bold/c") && !touch(scene, "bold/a", "bold/b"));
    assert_false(touch(scene, "ghost/world", "ghost/d") || touch(scene, "ground", "ghost/d"));
    assert_signal(scene, "own/world.position.x", 5, 0);
    assert_signal(scene, "own/c.q", 0, 0);
    assert_signal(scene, "shy/c.q", 0.2, 1e-12);
    assert_signal(scene, "bold/c.q", 1, 1e-12);
    assert_near(od_joint_armature(od_scene_find_joint(scene, "own/c"), 0), 2, 0);
    assert_near(od_joint_armature(od_scene_find_joint(scene, "shy/c"), 0), 1, 0);
    assert_near(od_joint_coordinate(od_scene_find_joint(scene, "shy/c"), 0).damping, 3, 0);
    od_material ice = od_scene_find_material(scene, "ice");
    assert_int_equal(od_body_collider(od_scene_find_body(scene, "shy/d"), 0)->material, ice);
    assert_int_not_equal(od_body_collider(od_scene_find_body(scene, "shy/world"), 0)->material,
                         ice);

    assert_refused("robots: [{mjcf: m.xml, keyframe: home}]", "no keyframe \"home\"");
    assert_refused("robots: [{mjcf: m.xml, urdf: a.urdf}]", "\"urdf\" cannot be given together");
    assert_refused("robots: [{urdf: m.xml}]", "this is MJCF, not URDF");
    put_model("<option gravity='0 0 0'/>" PENDULUM);
    scene_of("robots: [{mjcf: m.xml}]");
    assert_contains(sandbox_warnings(), "set world.gravity");
}

#define HOPPER                                                                               \
    WORLD(FLOOR "<body name='toy' pos='3 0 1'><freejoint/>" BALL_GEOM "</body>"              \
                "<body name='trunk' pos='0 0 1'><freejoint/>" BALL_GEOM "<site name='imu'/>" \
                "<body pos='0 0 -0.3'><joint name='hip' axis='0 1 0'/>" BALL_GEOM            \
                "</body></body>")                                                            \
    "<actuator><position name='hip' joint='hip' kp='5'/></actuator>"                         \
    "<sensor><accelerometer name='felt' site='imu'/><actuatorfrc name='f' "                  \
    "actuator='hip'/></sensor>"                                                              \
    "<keyframe><key name='up' qpos='3 0 1 1 0 0 0  1 2 3 1 0 0 0  0.5' ctrl='0.7'/></keyframe>"

TEST(the_free_body_with_the_joints_is_the_root_and_leaves_the_world_behind) {
    put_model(HOPPER);
    od_scene *scene = scene_of("robots: [{mjcf: m.xml, keyframe: up, position: [10, 0, 0]}]");
    od_robot *robot = od_scene_find_robot(scene, "m");
    assert_false(od_robot_has_fixed_base(robot));
    assert_signal(scene, "m.position.x", 11, 1e-12);
    assert_signal(scene, "m/hip.control", 0.7, 0);
    assert_signal(scene, "m/f.value", 5 * (0.7 - 0.5), 1e-12);
    double matrix[7 * 7];
    assert_ok(od_robot_floating_mass_matrix(robot, NULL, NULL, matrix));
    assert_near(matrix[0], 4, 1e-12);

    assert_ok(od_robot_set_pose(robot, od_pose_at(0, 0, 7)));
    assert_ok(od_robot_set_velocity(robot, od_v3(1, 0, 0), od_v3(0, 0, 0)));
    assert_signal(scene, "m/world.position.z", 0, 0);
    assert_signal(scene, "m/toy.position.x", 13, 1e-12);
    assert_signal(scene, "m/toy.velocity.x", 0, 0);

    od_scene *clone = od_scene_clone(run(scene, 0.1));
    assert_ok(od_robot_set_controls(robot, (double[]){-1}));
    assert_ok(od_robot_set_controls(od_scene_find_robot(clone, "m"), (double[]){-1}));
    assert_true(od_scene_hash(run(scene, 0.1)) == od_scene_hash(run(clone, 0.1)));
    assert_signal(clone, "m/felt.value.z", od_scene_read(scene, "m/felt.value.z"), 0);
    assert_int_equal(od_robot_set_controls(robot, (double[]){NAN}), OD_INVALID);
    assert_error_contains("actuator \"m/hip\"");
    od_robot_remove(robot);
    assert_int_equal(od_scene_model_count(scene) + od_scene_body_count(scene), 0);
}

TEST(a_bare_file_takes_overrides_and_a_keyframe_and_lists_its_includes) {
    put_text("parts/hopper.xml", "<mujoco>" HOPPER "</mujoco>");
    put_model("<option timestep='0.004' gravity='0 0 -1'/><include file='parts\\hopper.xml'/>");
    od_document_def def = od_document_defaults();
    def.keyframe = "up";
    def.overrides = (const char *[]){"world.step=0.001", "robots.0.name=r"};
    def.override_count = 2;
    od_document *document = od_document_load("m.xml", &def);
    assert_made(document);
    assert_string_equal(od_document_file(document, 1), "parts/hopper.xml");
    assert_near(od_scene_time_step(od_document_scene(document)), 0.001, 0);
    assert_signal(od_document_scene(document), "world.gravity.z", -1, 0);
    assert_signal(od_document_scene(document), "r/hip.q", 0.5, 1e-12);
}

TEST(an_attached_body_takes_its_part_of_each_key) {
    put_text("pair.xml", "<mujoco>" WORLD("<body><joint type='ball'/>" BALL_GEOM
                                          "<body><joint name='i'/>" BALL_GEOM "</body></body>")
                             PENDULUM "<actuator><motor joint='i'/><motor joint='j'/></actuator>"
                                      "<keyframe><key name='k' qpos='1 0 0 0  0.1  0.2' qvel='0 0 "
                                      "0  3  4' ctrl='5 6'/></keyframe></mujoco>");
    od_scene *scene = load("<asset><model name='p' file='pair.xml'/></asset>" WORLD(
        "<replicate count='2' offset='1 0 0'><attach model='p' body='b' prefix='p'/></replicate>"));
    assert_ok(od_robot_set_keyframe(od_scene_find_robot(scene, "m"), "pk1"));
    assert_signal(scene, "m/pj1.q", 0.2, 1e-12);
    assert_signal(scene, "m/pj1.qd", 4, 1e-12);
    assert_signal(scene, "m/pj1.control", 6, 0);
    assert_signal(scene, "m/pj0.control", 0, 0);
}

TEST(a_motor_in_a_scene_file_takes_the_place_of_the_actuator) {
    put_model(PENDULUM "<actuator><position joint='j' kp='5'/></actuator>");
    od_scene *scene = scene_of("robots: [{mjcf: m.xml, joints: {j: {motor: {mode: position, "
                               "target: 1, kp: 5, kd: 0.4}}}}]");
    assert_signal(run(scene, 2), "m/j.q", 1, 1e-3);
}

/* A parallelogram's coupler stays level, and its cranks turn together. */
TEST(a_connect_closes_a_loop) {
    od_scene *scene =
        load("<default><geom size='0.02' contype='0'/><joint axis='0 1 0' "
             "damping='0.001'/></default>" WORLD(
                 "<body><joint name='a'/><geom pos='0.3 0 -0.3'/><body name='coupler' "
                 "pos='0.3 0 -0.3'><joint/><geom pos='0.5 0 0'/></body></body>"
                 "<body name='crank' pos='1 0 0'><joint name='b'/><geom pos='0.3 0 "
                 "-0.3'/></body>") "<equality><connect name='a' body1='coupler' "
                                   "body2='crank' anchor='1 0 0'/></equality>");
    run(scene, 0.3);
    assert_true(od_scene_read(scene, "m/a.q") > 0.5);
    assert_signal(scene, "m/b.q", od_scene_read(scene, "m/a.q"), 1e-4);
    assert_signal(scene, "m/coupler.rpy.y", 0, 1e-4);
    assert_near(od_joint_gap(od_scene_find_joint(scene, "m/a:connect")), 0, 1e-5);
}

TEST(a_weld_takes_a_body_to_its_relpose_and_along_with_a_mocap_body) {
    od_scene *scene = load(
        WORLD("<body name='hand' mocap='true' pos='0 0 1'/><body name='load'><freejoint/>" BALL_GEOM
              "</body>") "<equality><weld name='grip' body1='hand' body2='load' relpose='0.5 0 0 1 "
                         "0 0 1'/></equality>");
    assert_ok(od_scene_write(scene, "m/hand.velocity.y", 0.5));
    run(scene, 2);
    assert_vec3_near(od_body_position(od_scene_find_body(scene, "m/load")), od_v3(0.5, 1, 1), 1e-4);
    assert_signal(scene, "m/load.rpy.z", OD_PI / 2, 1e-4);
    assert_signal(scene, "m/grip.reaction_force.z", 2 * G, 1e-3);
    assert_ok(od_body_set_pose(od_scene_find_body(scene, "m/hand"), od_pose_at(0, 0, 2)));
    assert_signal(run(scene, 1), "m/load.position.z", 2, 1e-4);
}

TEST(a_tray_that_is_welded_to_a_mocap_body_carries_its_load_to_each_pose) {
    for (int ticks = 1; ticks <= 10; ticks += 9) {
        od_scene *scene = load(
            WORLD("<body name='hand' mocap='true'/><body name='tray'><freejoint/><geom type='box' "
                  "size='0.1 0.1 0.01'/></body><body name='load' pos='0 0 0.03'><freejoint/><geom "
                  "type='box' size='0.02 0.02 0.02'/></body>") "<equality><weld body1='hand' "
                                                               "body2='tray'/></equality>");
        od_body *hand = od_scene_find_body(scene, "m/hand");
        for (int tick = ticks; tick <= 500; tick += ticks) {
            double share = (1 - cos(OD_PI * tick / 500)) / 2;
            od_pose pose = od_pose_make(od_v3(0.5 * share, 0, 0.2 * share),
                                        od_quat_from_axis_angle(od_v3(0, 0, 1), share));
            assert_ok(od_body_move_to(hand, pose, ticks * 0.002));
            run(scene, ticks * 0.002);
            assert_vec3_near(od_body_position(hand), pose.position, 1e-12);
        }
        run(scene, 1);
        /* Each pose changes the speed at once, by up to 2.5 m/s2 times the period. */
        double jump = 2.5 * ticks * 0.002, slip = 250.0 / ticks * jump * jump / (2 * G);
        assert_vec3_near(od_body_position(od_scene_find_body(scene, "m/load")), od_v3(0.5, 0, 0.23),
                         slip);
        assert_signal(scene, "m/load.rpy.z", 1, 1e-2);
        assert_int_equal(
            od_body_move_to(od_scene_find_body(scene, "m/load"), od_pose_identity(), 1),
            OD_INVALID);
    }
}

TEST(a_hand_follows_the_poses_of_a_mocap_body_but_not_into_the_floor) {
    od_scene *scene =
        load(WORLD(FLOOR "<body name='target' mocap='true' pos='0 0 0.3'/>"
                         "<body name='hand' pos='0 0 0.3'><freejoint/>" BALL_GEOM
                         "</body>") "<equality><weld body1='target' body2='hand'/></equality>");
    for (int tick = 1; tick <= 200; tick++) {
        assert_ok(od_body_set_pose(od_scene_find_body(scene, "m/target"),
                                   od_pose_at(0, 0, 0.3 - 0.0005 * tick)));
        run(scene, 0.002);
    }
    assert_signal(scene, "m/hand.velocity.z", -0.25, 1e-3);

    od_scene *clone = od_scene_clone(run(scene, 1));
    assert_ok(od_body_set_pose(od_scene_find_body(clone, "m/target"), od_pose_at(0, 0, 0.05)));
    assert_signal(run(clone, 0.4), "m/hand.position.z", 0.1, 1e-4);
    assert_signal(clone, "world.unconverged_solves", 0, 0);
}

TEST(a_limited_hull_is_what_is_weighed_and_an_inactive_weld_is_warned_of) {
    od_scene *scene =
        load("<asset><mesh name='v' maxhullvert='4' vertex='0 0 0 1 0 0 0 1 0 0 0 1 0.4 0.4 "
             "0.4'/></asset>" WORLD("<body name='b'><freejoint/><geom type='mesh' mesh='v' "
                                    "density='6'/></body>") "<equality><weld name='grab' body1='b' "
                                                            "active='false'/></equality>");
    assert_signal(scene, "m/b.mass", 1, 1e-6);
    assert_contains(sandbox_warnings(), "the weld \"grab\" is not active");
}

TEST(a_ball_joint_limits_its_whole_turn_and_has_a_spring) {
    od_scene *scene = load(WORLD(
        "<body name='stop'><joint name='stop' type='ball' range='0 40' damping='0.1'/>" BALL_GEOM
        "</body>"
        "<body name='sprung' pos='1 0 0'><joint name='sprung' type='ball' stiffness='4' "
        "damping='0.3'/>" BALL_GEOM "</body>") "<actuator><motor joint='stop' gear='2 1 2'/><motor "
                                               "joint='sprung' gear='2 1 2'/></actuator>");
    assert_ok(od_robot_set_controls(od_scene_find_robot(scene, "m"), (double[]){1, 1}));
    run(scene, 2);
    od_vec3 axis = od_v3(2.0 / 3, 1.0 / 3, 2.0 / 3);
    od_quat stop = od_body_pose(od_scene_find_body(scene, "m/stop")).rotation;
    od_quat sprung = od_body_pose(od_scene_find_body(scene, "m/sprung")).rotation;
    assert_vec3_near(od_quat_to_rotation_vector(stop), od_scale(axis, 40 * OD_PI / 180), 1e-3);
    assert_vec3_near(od_quat_to_rotation_vector(sprung), od_scale(axis, 3 / 4.0), 1e-3);
}

TEST(a_joint_bounds_the_sum_of_its_actuators) {
    for (int count = 1; count <= 2; count++) {
        od_text *text = pooled_text();
        od_text_printf(text,
                       WORLD("<body gravcomp='1'><joint name='j' type='slide' actuatorfrcrange='-1 "
                             "3'/>" BALL_GEOM "</body>") "<actuator><position name='a' joint='j' "
                                                         "kp='100' gear='-2'/>%s</actuator>",
                       count == 2 ? "<motor joint='j'/>" : "");
        od_scene *scene = load(text->data);
        assert_ok(od_robot_set_controls(od_scene_find_robot(scene, "m"), (double[]){-10, 5}));
        run(scene, 0.5);
        assert_signal(scene, "m/j.qd", 3 / 2.0 * 0.5, 2e-3);
        assert_signal(scene, "m/j.effort", 3, 1e-2);
        assert_signal(scene, "m/a.force", 100 * (-10 + 2 * od_scene_read(scene, "m/j.q")), 0.5);
    }
}

/* 10 N push 2 kg along a slide that passes on 3 N, and turn 2 kg m^2 by a lever of 0.5 m. */
TEST(a_joint_bounds_the_actuators_of_sites_and_spatial_tendons) {
    static const struct {
        const char *joint, *actuator;
        double effort;
    } cases[] = {
        {"type='slide' axis='1 0 0' actuatorfrcrange='-1 3'", "site='s' gear='1'", 3},
        {"type='slide' axis='1 0 0' actuatorfrcrange='-1 3'", "tendon='t'", 3},
        {"type='slide' axis='1 0 0' actuatorfrcrange='-1 30'", "tendon='t'", 10},
        {"actuatorfrcrange='-4 1'", "site='s' gear='1'", -4},
        {"actuatorfrcrange='-6 1'", "site='s' gear='1'", -5},
    };
    for (int i = 0; i < OD_COUNT_OF(cases); i++) {
        od_text *text = pooled_text();
        od_text_printf(
            text,
            "<option gravity='0 0 0'/><worldbody><site name='w' pos='-1 0.5 0'/>"
            "<body><joint name='j' %s/><inertial pos='0 0 0' mass='2' diaginertia='2 2 2'/>"
            "<body pos='0 0.5 0'><joint axis='1 0 0'/><site name='s'/>"
            "<inertial pos='0 0 0' mass='1e-6' diaginertia='1e-6 1e-6 1e-6'/></body></body>"
            "</worldbody><tendon><spatial name='t'><site site='w'/><site "
            "site='s'/></spatial></tendon>"
            "<actuator><motor name='a' %s/></actuator>"
            "<sensor><jointactuatorfrc name='sum' joint='j'/></sensor>",
            cases[i].joint, cases[i].actuator);
        od_scene *scene = load(text->data);
        assert_ok(od_scene_write(scene, "m/a.control", 10));
        run(scene, 0.5);
        assert_signal(scene, "m/j.qd", cases[i].effort / 2 * 0.5, 1e-3);
        assert_signal(scene, "m/j.effort", cases[i].effort, 1e-3);
        assert_signal(scene, "m/sum.value", cases[i].effort, 1e-6);
    }
}

TEST(limit_sensors_read_the_weight_that_rests_on_a_limit) {
    od_scene *scene =
        load("<worldbody><body><joint name='j' type='slide' range='-0.1 1'/>" BALL_GEOM "</body>"
             "<body pos='1 0 0'><joint name='k' type='slide'/>" BALL_GEOM "</body></worldbody>"
             "<tendon><fixed name='t' range='-1 0.2'><joint joint='k' coef='-2'/></fixed></tendon>"
             "<sensor><jointlimitfrc name='stop' joint='j'/><jointlimitvel name='speed' joint='j'/>"
             "<tendonlimitfrc name='pull' tendon='t'/><tendonlimitpos name='past' tendon='t'/>"
             "<tendonlimitvel name='back' tendon='t'/></sensor>"
             "<keyframe><key name='low' qpos='0 -0.25' qvel='0 -1'/></keyframe>");
    run(scene, 0.05);
    assert_signal(scene, "m/stop.value", 0, 0);
    assert_signal(scene, "m/speed.value", 0, 0);
    assert_signal(scene, "m/past.value", 0, 0);
    run(scene, 2);
    assert_signal(scene, "m/stop.value", 2 * G, 1e-3);
    assert_signal(scene, "m/pull.value", G, 1e-3);
    assert_ok(od_robot_set_keyframe(od_scene_find_robot(scene, "m"), "low"));
    assert_signal(scene, "m/past.value", 0.2 - 0.5, 1e-9);
    assert_signal(scene, "m/back.value", -2, 1e-9);
}

/* 2 kg weigh 20 N, of which the joint bears 12 N at most, whatever its servo asks. */
TEST(gravity_compensation_by_actuators_counts_against_their_bound) {
    const char *const servos[] = {"", "<position joint='j' kp='100'/>"};
    for (int i = 0; i < 2; i++) {
        od_text *text = pooled_text();
        od_text_printf(
            text,
            "<option gravity='0 0 -10'/>" WORLD(
                "<body gravcomp='1'><joint name='j' type='slide' actuatorgravcomp='true' "
                "actuatorfrcrange='-12 12'/>" BALL_GEOM
                "</body>") "<actuator>%s</actuator>"
                           "<sensor><jointactuatorfrc name='s' joint='j'/></sensor>",
            servos[i]);
        od_scene *scene = load(text->data);
        run(scene, 0.5);
        assert_signal(scene, "m/j.qd", (12 - 20) / 2.0 * 0.5, 1e-3);
        assert_signal(scene, "m/s.value", 12, 1e-6);
    }
}

TEST(touch_contact_force_and_range_sensors_read_a_body_at_rest) {
    put_model(WORLD(
        FLOOR
        "<body name='b' pos='1 0 0.1'><freejoint/><geom name='g' size='0.1' mass='2'/>"
        "<site name='sole' pos='0 0 -0.1' size='0.02'/><site name='crown' pos='0 0 0.1' "
        "size='0.02'/>"
        "<site name='eye' zaxis='1 0 0'/><body pos='0 0 0.5'><geom size='0.05' mass='1'/><site "
        "name='neck' pos='0.1 0 0'/></body></body>") "<sensor><touch name='sole' "
                                                     "site='sole'/><touch name='crown' "
                                                     "site='crown'/><force name='f' site='neck'/>"
                                                     "<torque name='t' site='neck'/><rangefinder "
                                                     "name='eye' site='eye'/><rangefinder "
                                                     "name='sky' site='neck' cutoff='0.5'/>"
                                                     "<contact name='c' geom1='floor' body2='b' "
                                                     "data='found force pos normal' num='2'/>"
                                                     "<contact name='net' subtree1='b' "
                                                     "data='force' reduce='netforce'/><clock "
                                                     "name='now'/><e_kinetic/></sensor>");
    od_scene *scene =
        run(scene_of("bodies: [{name: post, motion: static, position: [3, 0, 0.1], " BALL
                     "}]\nrobots: [{mjcf: m.xml}]"),
            0.2);
    assert_signal(scene, "m/sole.value", 3 * G, 1e-2);
    assert_signal(scene, "m/crown.value", 0, 0);
    assert_signal(scene, "m/f.value.z", G, 1e-2);
    assert_signal(scene, "m/t.value.y", 0.1 * G, 1e-3);
    assert_signal(scene, "m/eye.value", 1.9, 1e-4);
    assert_signal(scene, "m/sky.value", -1, 0);
    assert_signal(scene, "m/net.value.2", -3 * G, 1e-2);
    assert_signal(scene, "m/now.value", 0.2, 1e-12);
    const double expected[20] = {1, 3 * G, 0, 0, 1, 0, 0, 0, 0, 1};
    double values[20];
    assert_int_equal(od_robot_read_sensor(od_scene_find_robot(scene, "m"), "c", values, 20), 20);
    for (int i = 0; i < 20; i++) {
        assert_near(values[i], expected[i], 1e-2);
    }
    assert_contains(sandbox_warnings(), "m.xml:2: the sensor <e_kinetic> is not supported");
}

TEST(cameras_and_lights_are_nodes_and_a_missing_picture_is_only_a_warning) {
    od_scene *scene =
        load("<asset><mesh file='lost.stl'/><texture type='2d' file='gone.png'/><material name='a' "
             "texture='gone'/><skin/></asset>" WORLD(
                 "<light name='lamp' dir='0 1 0'/><body name='b' pos='0 0 1'><freejoint/><camera "
                 "name='eye' fovy='60'/>"
                 "<geom size='0.1' group='3' material='a'/><geom type='mesh' mesh='lost' "
                 "contype='0' conaffinity='0' mass='0'/></body>"));
    const od_node *eye = od_node_find(od_scene_root(scene), "m/eye"),
                  *lamp = od_node_find(od_scene_root(scene), "m/lamp");
    assert_near(od_node_camera(eye)->fov, OD_PI / 3, 1e-12);
    assert_vec3_near(od_pose_apply(od_node_world_pose(eye), od_v3(1, 0, 2)), od_v3(0, 2, 0), 1e-12);
    assert_vec3_near(od_pose_apply(od_node_world_pose(lamp), od_v3(1, 0, 0)), od_v3(0, 1, 0),
                     1e-12);
    assert_int_equal(od_node_visual_count(od_body_node(od_scene_find_body(scene, "m/b"))), 1);
    assert_contains(sandbox_warnings(), "lost.stl");
    assert_contains(sandbox_warnings(), "gone.png");
    assert_contains(sandbox_warnings(), "<skin> is not drawn");
}

TEST(what_is_lacking_or_wrong_is_refused_with_its_name_and_line) {
    static const char *const cases[][2] = {
        {WORLD("<flexcomp name='cloth'/>"), "flexcomp \"cloth\": <flexcomp> is not supported"},
        {WORLD("<body><composite/></body>"), "<composite> is not supported"},
        {"<deformable><flex/></deformable>", "<flex> is not supported"},
        {"<extension><plugin plugin='mujoco.pid'/></extension>",
         "the plugin \"mujoco.pid\" is not"},
        {PENDULUM "<actuator><muscle joint='j'/></actuator>", "<muscle> is not supported"},
        {PENDULUM "<actuator><adhesion body='b'/></actuator>", "<adhesion> is not supported"},
        {PENDULUM "<actuator><general joint='j' gaintype='muscle'/></actuator>",
         "gaintype=\"muscle\" is not"},
        {"<default><muscle/></default>" PENDULUM "<actuator><general joint='j'/></actuator>",
         "default <muscle>"},
        {PENDULUM "<actuator><motor joint='j' delay='0.1'/></actuator>",
         "delay=\"0.1\" of <motor> is not"},
        {PENDULUM "<tendon><spatial><geom geom='drum'/></spatial></tendon>",
         "wrapping around the <geom> \"drum\""},
        {"<default><geom fluidshape='ellipsoid'/></default>",
         "fluidshape=\"ellipsoid\" of <geom> is not"},
        {WORLD("<geom type='sdf'/>"), "the type sdf is not"},
        {WORLD("<body><joint damping='1 2'/></body>"), "polynomial damping is not"},
        {WORLD("<geom name='a' size='1'/><geom name='b' size='1'/>") "<contact><pair geom1='a' "
                                                                     "geom2='b' "
                                                                     "friction='0.5'/></contact>",
         "two sliding frictions (0.5 and 1) and no fixed plane is not"},
        {"<compiler coordinate='global'/>", "coordinate=\"global\""},
        {WORLD("<geom size='1' fricton='2'/>"),
         "no attribute \"fricton\"; did you mean \"friction\"?"},
        {WORLD("<gome/>"), "<gome> does not belong in <worldbody>"},
        {WORLD("<geom size='0,5'/>"), "size of <geom>"},
        {WORLD("<geom size='1' pos='1 2'/>"), "takes 3 numbers"},
        {WORLD("<geom type='box' size='1 1'/>"), "its third is 0"},
        {WORLD("<geom type='cone'/>"), "must be one of"},
        {WORLD("<geom size='1' quat='0 0 0 0'/>"), "has no direction"},
        {WORLD("<geom size='1' euler='0 0 1' zaxis='1 0 0'/>"), "two orientations"},
        {WORLD("<geom size='1' class='steel'/>"), "no default class \"steel\""},
        {WORLD("<geom size='1' material='steel'/>"), "no <material> asset named \"steel\""},
        {"<asset><mesh file='lost.stl'/></asset>" WORLD("<geom type='mesh' mesh='lost'/>"),
         "lost.stl"},
        {WORLD("<body name='a'/><body name='a'/>"), "is also named \"a\""},
        {WORLD("<body><joint/><body><freejoint/></body></body>"), "a free joint must be"},
        {WORLD("<body><joint limited='true'/></body>"), "range must go from low to high"},
        {PENDULUM "<actuator><motor joint='k'/></actuator>", "there is no joint \"k\""},
        {PENDULUM "<sensor><ballquat joint='j'/></sensor>", "needs a ball joint"},
        {PENDULUM "<tendon><spatial><site site='s'/></spatial></tendon>", "two sites or more"},
        {PENDULUM "<keyframe><key qpos='1 2'/></keyframe>", "has 2 numbers, but the model takes 1"},
        {"<include file='m.xml'/>", "the includes form a cycle"},
        {"<include file='none.xml'/>", "none.xml"},
        {"<asset><model name='me' file='m.xml'/></asset>" WORLD("<attach model='me' prefix='a'/>"),
         "form a cycle"},
        {WORLD("<replicate count='9999'><replicate count='9999'><body/></replicate></replicate>"),
         "than the limit of 4096"},
        {WORLD("<replicate count='9999'><replicate count='9999'/></replicate>"),
         "more elements than the limit"},
    };
    for (int i = 0; i < OD_COUNT_OF(cases); i++) {
        assert_contains(refusal(cases[i][0]), cases[i][1]);
        assert_error_contains("m.xml:2: ");
    }
}

TEST(a_fault_in_another_file_is_blamed_on_that_file) {
    put_text("a.xml", "<mujoco>\n\n<include file='b.xml'/></mujoco>");
    put_text("b.xml", "<mujoco>\n\n\n<include file='a.xml'/></mujoco>");
    assert_contains(refusal("<include file='a.xml'/>"), "b.xml:4: the includes form a cycle");
    put_text("part.xml",
             "<mujoco>" PENDULUM "\n\n<actuator><motor joint='typo'/></actuator></mujoco>");
    assert_contains(refusal("<asset><model name='p' file='part.xml'/></asset>" WORLD(
                        "<attach model='p' body='b' prefix='p'/>")),
                    "part.xml:3: joint of <motor>: there is no joint \"typo\"");
}

TEST(a_file_is_known_by_what_it_holds) {
    static const char *const cases[][3] = {
        {"world.sdf", "<?xml version='1.0'?><sdf version='1.6'/>", "this is SDF"},
        {"model.xml", "<!-- a model --><sdf/>", "this is SDF"},
        {"scene.usda", "#usda 1.0\n", "this is USD"},
        {"scene", "PXR-USDC", "this is USD"},
        {"page.xml", "<html/>", "holds <html>, not <mujoco>"},
    };
    for (int i = 0; i < OD_COUNT_OF(cases); i++) {
        assert_null(od_scene_load(put_text(cases[i][0], cases[i][1])));
        assert_error_contains(cases[i][2]);
        assert_null(od_mjcf_load(cases[i][0], NULL));
        assert_error_contains(cases[i][2]);
    }
    assert_made(od_scene_find_robot(
        od_scene_load(put_text("r.xml", "<robot name='r'><link name='a'/></robot>")), "r"));
    assert_made(
        od_scene_find_robot(od_scene_load(put_text("toy.txt", "\xEF\xBB\xBF<mujoco/>")), "toy"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(
            a_bare_file_has_its_own_step_and_gravity_and_names_what_has_no_name),
        cmocka_unit_test_in_sandbox(friction_goes_by_priority_condim_and_pairs),
        cmocka_unit_test_in_sandbox(a_pair_on_a_plane_has_a_friction_for_each_tangent),
        cmocka_unit_test_in_sandbox(a_material_of_higher_priority_keeps_both_of_its_frictions),
        cmocka_unit_test_in_sandbox(a_joint_bounds_the_actuators_of_sites_and_spatial_tendons),
        cmocka_unit_test_in_sandbox(limit_sensors_read_the_weight_that_rests_on_a_limit),
        cmocka_unit_test_in_sandbox(a_body_is_spared_its_parent_unless_that_is_the_world),
        cmocka_unit_test_in_sandbox(a_scene_file_overrides_the_model),
        cmocka_unit_test_in_sandbox(
            the_free_body_with_the_joints_is_the_root_and_leaves_the_world_behind),
        cmocka_unit_test_in_sandbox(
            a_bare_file_takes_overrides_and_a_keyframe_and_lists_its_includes),
        cmocka_unit_test_in_sandbox(an_attached_body_takes_its_part_of_each_key),
        cmocka_unit_test_in_sandbox(a_motor_in_a_scene_file_takes_the_place_of_the_actuator),
        cmocka_unit_test_in_sandbox(a_connect_closes_a_loop),
        cmocka_unit_test_in_sandbox(a_weld_takes_a_body_to_its_relpose_and_along_with_a_mocap_body),
        cmocka_unit_test_in_sandbox(
            a_tray_that_is_welded_to_a_mocap_body_carries_its_load_to_each_pose),
        cmocka_unit_test_in_sandbox(
            a_hand_follows_the_poses_of_a_mocap_body_but_not_into_the_floor),
        cmocka_unit_test_in_sandbox(
            a_limited_hull_is_what_is_weighed_and_an_inactive_weld_is_warned_of),
        cmocka_unit_test_in_sandbox(a_ball_joint_limits_its_whole_turn_and_has_a_spring),
        cmocka_unit_test_in_sandbox(a_joint_bounds_the_sum_of_its_actuators),
        cmocka_unit_test_in_sandbox(gravity_compensation_by_actuators_counts_against_their_bound),
        cmocka_unit_test_in_sandbox(touch_contact_force_and_range_sensors_read_a_body_at_rest),
        cmocka_unit_test_in_sandbox(
            cameras_and_lights_are_nodes_and_a_missing_picture_is_only_a_warning),
        cmocka_unit_test_in_sandbox(what_is_lacking_or_wrong_is_refused_with_its_name_and_line),
        cmocka_unit_test_in_sandbox(a_fault_in_another_file_is_blamed_on_that_file),
        cmocka_unit_test_in_sandbox(a_file_is_known_by_what_it_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
