/* Robots in a scene: state, commands, controllers, self-collision, snapshots and the drive. */
#include "support/pooled.h"
#include "support/robots.h"

#define ARM "demos/files/arm.urdf"
#define CART_POLE "demos/files/cart_pole.urdf"
#define ROVER "demos/files/rover.urdf"

enum { ARM_JOINTS = 7 };

static const double bent[ARM_JOINTS] = {0.3, 0.5, 1.2, -0.4, 0.9, 2.5, 0.02};

/* The cart and its pole, 1.3 kg, with the pole locked upright. */
static od_robot *spawn_cart(void) {
    od_robot *cart = spawn_file(CART_POLE, OD_BASE_FIXED);
    assert_ok(od_robot_hold(cart));
    return cart;
}

TEST(a_blueprint_can_be_written_in_c) {
    od_robot_def def = od_robot_defaults();
    def.blueprint = od_blueprint_create("lever");
    od_link_def link = od_link_defaults();
    link.name = "world";
    assert_ok(od_blueprint_add_link(def.blueprint, &link));
    link.name = "bar";
    link.mass = (od_mass){2, {0.5, 0, 0}, od_mat3_diagonal(od_v3(0.1, 0.1, 0.1))};
    assert_ok(od_blueprint_add_link(def.blueprint, &link));
    od_link_joint_def joint = od_link_joint_defaults();
    joint.name = "pivot";
    joint.type = OD_LINK_REVOLUTE;
    joint.parent = "world";
    joint.child = "bar";
    joint.axis = od_v3(0, -1, 0);
    assert_ok(od_blueprint_add_joint(def.blueprint, &joint));

    od_robot *robot = spawn(&def);
    assert_ok(od_robot_hold(robot));
    run_robot(robot, 0.1);
    assert_near(od_scene_read(od_robot_scene(robot), "lever/pivot.effort"), 9.81, 1e-4);
    assert_near(od_scene_read(od_robot_scene(robot), "lever.center_of_mass.x"), 0.5, 1e-6);
    assert_int_equal(od_blueprint_add_link(def.blueprint, &link), OD_INVALID);
    assert_error_contains("is finished");
}

TEST(a_state_that_is_set_is_read_back) {
    od_robot *arm = spawn_file(ARM, OD_BASE_FREE);
    const double speeds[ARM_JOINTS] = {1, -2, 3, -1, 2, -3, 0.1};
    od_pose pose = od_pose_make(od_v3(1, 2, 3), od_quat_from_rpy(od_v3(0.4, -1, 2)));
    assert_ok(od_robot_set_state(arm, bent, speeds));
    assert_ok(od_robot_set_pose(arm, pose));
    assert_ok(od_robot_set_velocity(arm, od_v3(1, 0, 0), od_v3(0, 2, 1)));

    double q[ARM_JOINTS], qd[ARM_JOINTS];
    assert_ok(od_robot_get_state(arm, q, qd, NULL));
    for (int i = 0; i < ARM_JOINTS; i++) {
        assert_near(q[i], bent[i], 1e-12);
        assert_near(qd[i], speeds[i], 1e-12);
        assert_near(od_joint_gap(od_robot_joint(arm, i)), 0, 1e-12);
    }
    assert_near(od_joint_velocity(joint_of(arm, "right_grip"), 0), 0.1, 1e-12);
    assert_vec3_near(od_body_position(od_robot_link(arm, 0)), pose.position, 1e-12);
    assert_vec3_near(od_body_velocity(od_robot_link(arm, 0)), od_v3(1, 0, 0), 1e-12);
}

TEST(a_jump_takes_the_servos_and_whole_turns_along) {
    od_robot *cart = spawn_cart();
    assert_ok(od_robot_set_state(cart, (double[]){0.5, 20}, NULL));
    assert_ok(od_robot_set_state(cart, (double[]){-1, OD_UNCHANGED}, NULL));
    assert_ok(od_robot_set_pose(cart, od_pose_at(0, 5, 0)));
    run_robot(cart, 0.2);
    assert_vec3_near(od_body_position(link_of(cart, "cart")), od_v3(-1, 5, 0), 1e-6);
    assert_near(od_joint_position(joint_of(cart, "pivot"), 0), 20, 1e-6);
}

TEST(commands_act_within_the_effort_and_speed_limits) {
    od_robot *cart = spawn_cart();
    od_joint *slide = joint_of(cart, "slide");
    assert_ok(od_robot_command_efforts(cart, (double[]){2.6, OD_UNCHANGED}));
    run_robot(cart, 0.1);
    assert_near(od_joint_velocity(slide, 0), 0.2, 1e-6);

    assert_ok(od_robot_command_efforts(cart, (double[]){1000, OD_UNCHANGED}));
    run_robot(cart, 0.1);
    assert_near(od_joint_effort(slide, 0), 40, 1e-6);
    assert_near(od_joint_velocity(slide, 0), 0.2 + 4 / 1.3, 1e-5);

    assert_ok(od_robot_set_state(cart, (double[]){1.9, 0}, NULL));
    assert_ok(od_robot_command_velocities(cart, (double[]){-100, 0}, NULL));
    run_robot(cart, 0.4);
    assert_near(od_joint_velocity(slide, 0), -8, 1e-6);

    assert_ok(od_robot_relax(cart));
    run_robot(cart, 0.01);
    assert_near(od_joint_effort(slide, 0), 0, 0);
}

TEST(feed_forward_takes_away_the_sag_of_a_spring) {
    od_robot *cart = spawn_cart();
    od_joint *slide = joint_of(cart, "slide");
    assert_ok(od_scene_set_gravity(od_robot_scene(cart), od_v3(-10, 0, 0)));
    assert_ok(
        od_robot_set_gains(cart, (double[]){1000, OD_UNCHANGED}, (double[]){70, OD_UNCHANGED}));
    run_robot(cart, 0.6);
    assert_near(od_joint_position(slide, 0), -0.013, 1e-5);

    double gravity[2];
    assert_ok(od_robot_gravity_efforts(cart, NULL, gravity));
    assert_ok(od_robot_command_positions(cart, (double[]){0, OD_UNCHANGED}, gravity));
    run_robot(cart, 0.6);
    assert_near(od_joint_position(slide, 0), 0, 1e-5);
    assert_near(od_joint_effort(slide, 0), 13, 1e-2);
}

typedef struct {
    int calls;
    uint64_t ticks[4];
    double period;
} call_log;

static void log_and_push(od_robot *robot, double period, void *user) {
    call_log *log = user;
    if (log->calls < 4) {
        log->ticks[log->calls] = od_scene_tick(od_robot_scene(robot));
    }
    log->calls++;
    log->period = period;
    od_robot_command_efforts(robot, (double[]){1.3, OD_UNCHANGED});
}

TEST(a_controller_runs_at_its_own_rate_and_acts_in_its_own_tick) {
    od_robot *cart = spawn_cart();
    call_log log = {0};
    assert_ok(od_robot_set_controller(cart, 60, log_and_push, &log));
    run_robot(cart, 0.002);
    assert_near(od_joint_velocity(joint_of(cart, "slide"), 0), 0.002, 1e-8);
    run_robot(cart, 0.998);
    assert_int_equal(log.calls, 60);
    assert_memory_equal(log.ticks, ((uint64_t[]){0, 9, 17, 25}), sizeof log.ticks);
    assert_near(log.period, 1.0 / 60, 0);

    assert_ok(od_robot_set_controller(cart, INFINITY, log_and_push, &log));
    run_robot(cart, 0.02);
    assert_int_equal(log.calls, 70);
    assert_near(log.period, 0.002, 0);
}

TEST(an_idle_robot_sleeps_until_it_is_commanded) {
    od_robot *arm = spawn_file(ARM, OD_BASE_FIXED);
    assert_ok(od_robot_set_state(arm, bent, NULL));
    for (int i = 0; i < 50; i++) {
        assert_ok(od_robot_command_positions(arm, bent, NULL));
        run_robot(arm, 0.02);
    }
    assert_true(od_body_is_asleep(link_of(arm, "hand")));
    assert_ok(od_robot_command_positions(arm, (double[ARM_JOINTS]){0}, NULL));
    run_robot(arm, 1);
    assert_vec3_near(od_body_position(link_of(arm, "tool")), od_v3(0, 0, 1.04), 1e-5);
}

TEST(a_limp_robot_with_friction_in_its_joints_comes_to_rest) {
    od_robot_def def = robot_def_of("demos/files/quadruped.urdf", OD_BASE_FREE);
    def.pose = od_pose_make(od_v3(0, 0, 0.8), od_quat_from_rpy(od_v3(2, -0.9, 1)));
    od_scene_def world = od_scene_defaults();
    world.solver = OD_SOLVER_TUNED;
    od_robot *robot = od_robot_create(od_scene_create(&world), &def);
    add_ground(od_robot_scene(robot));
    for (int i = 0; i < od_robot_joint_count(robot); i++) {
        od_coordinate settings = od_joint_coordinate(od_robot_joint(robot, i), 0);
        settings.friction = 0.3;
        assert_ok(od_joint_set_coordinate(od_robot_joint(robot, i), 0, &settings));
    }
    run_robot(robot, 5);
    assert_true(od_body_is_asleep(od_robot_link(robot, 0)));
}

/* This would put the hand inside the base. */
static const double folded[ARM_JOINTS] = {0, 0.7, 2.6, 0, 1.4};

/* Returns how far the joints are from getting there. */
static double fold_onto_base(od_robot *arm) {
    assert_ok(od_robot_command_positions(arm, folded, NULL));
    run_robot(arm, 1.2);
    double sum = 0;
    for (int i = 0; i < ARM_JOINTS; i++) {
        sum += fabs(od_joint_position(od_robot_joint(arm, i), 0) - folded[i]);
    }
    return sum;
}

TEST(links_collide_with_each_other_only_on_request) {
    od_robot_def def = robot_def_of(ARM, OD_BASE_FIXED);
    assert_near(fold_onto_base(spawn(&def)), 0, 1e-5);

    def.self_collision = true;
    od_robot *arm = spawn(&def);
    assert_false(od_body_can_touch(link_of(arm, "upper_arm"), link_of(arm, "forearm")));
    assert_true(fold_onto_base(arm) > 0.1);

    arm = spawn(&def);
    assert_ok(od_robot_exclude(arm, "base", "*"));
    assert_ok(od_robot_exclude(arm, "*", "turret"));
    assert_near(fold_onto_base(arm), 0, 1e-5);
    assert_contains(od_robot_describe(arm), "self-collision on");
    assert_int_equal(od_robot_exclude(arm, "base", "leg*"), OD_NOT_FOUND);
}

TEST(pairs_that_overlap_are_listed_and_can_be_excluded) {
    od_robot_def def = robot_def_of(ARM, OD_BASE_FIXED);
    def.self_collision = true;
    od_robot *arm = spawn(&def);
    assert_ok(od_robot_set_state(arm, folded, NULL));
    assert_contains(od_robot_describe(arm), "collide, and overlap by");
    assert_ok(od_robot_exclude_overlapping(arm));
    assert_null(strstr(od_robot_describe(arm), "overlap"));
    assert_true(od_body_can_touch(link_of(arm, "upper_arm"), link_of(arm, "hand")));
}

TEST(an_unmerged_fixed_joint_reports_the_load_on_it) {
    od_robot_def def = robot_def_of(ROVER, OD_BASE_FIXED);
    def.unmerged = (const char *[]){"lidar_*"};
    def.unmerged_count = 1;
    od_robot *rover = spawn(&def);
    run_robot(rover, 0.05);
    assert_vec3_near(od_joint_reaction_force(joint_of(rover, "lidar_mount")),
                     od_v3(0, 0, 0.2 * 9.81), 1e-4);
    assert_near(od_robot_mass(rover), 6.4, 1e-12);
}

TEST(the_description_has_the_tree_masses_and_limits) {
    const char *text = od_robot_describe(spawn_file(ARM, OD_BASE_FIXED));
    assert_contains(text, "robot bot: 11.3 kg, fixed base, 10 links in 9 bodies, 7 joints");
    assert_contains(text, "\n      upper_arm (2.5 kg, 1 shape)  <- [1] shoulder: revolute, -1.9 to "
                          "1.9 rad, 80 N m, 3 rad/s\n");
    assert_contains(text, "right_grip: prismatic, = 1 * grip + 0, 0 to 0.04 m\n");
}

TEST(bad_calls_name_their_cause_and_change_nothing) {
    od_robot_def def = robot_def_of(ARM, OD_BASE_FIXED);
    od_robot *arm = spawn(&def);
    od_scene *scene = od_robot_scene(arm);
    uint64_t hash = od_scene_hash(scene);

    assert_int_equal(od_robot_set_state(arm, (double[ARM_JOINTS]){1, 2}, NULL), OD_INVALID);
    assert_error_contains("\"bot/shoulder\": 2 is outside its limits [-1.9, 1.9]");
    assert_int_equal(od_robot_command_efforts(arm, (double[ARM_JOINTS]){1, 1, NAN}), OD_INVALID);
    assert_error_contains("bot/elbow");
    assert_int_equal(motor_of(od_robot_joint(arm, 0)).mode, OD_MOTOR_OFF);
    assert_int_equal(od_robot_joint_index(arm, "elbo"), -1);
    assert_error_contains("did you mean \"elbow\"");
    assert_int_equal(od_robot_joint_index(arm, "right_grip"), -1);
    assert_error_contains("mimics \"grip\"");
    assert_int_equal(od_robot_set_velocity(arm, od_v3(1, 0, 0), od_v3(0, 0, 0)), OD_INVALID);
    assert_int_equal(od_robot_set_controller(arm, 0, log_and_push, NULL), OD_INVALID);
    assert_int_equal(od_robot_hold(NULL), OD_INVALID);
    assert_null(od_robot_joint(arm, ARM_JOINTS));
    assert_null(od_robot_create(scene, &def));

    od_body_def body = od_body_defaults();
    body.name = "other/hand";
    body.motion = OD_STATIC;
    body.shapeless = true;
    od_body *namesake = od_body_create(scene, &body);
    def.name = "other";
    assert_null(od_robot_create(scene, &def));
    assert_error_contains("other/hand");
    od_body_remove(namesake);
    assert_int_equal(od_scene_body_count(scene), od_robot_link_count(arm));
    assert_int_equal(od_scene_model_count(scene), 1);
    assert_int_equal(od_scene_hash(scene), hash);
}

TEST(a_state_that_a_mimic_cannot_take_moves_no_link) {
    od_robot_def def = od_robot_defaults();
    def.blueprint = parse_urdf(
        "<robot name='gears'><link name='world'/><link name='a'>" UNIT_MASS "</link>"
        "<link name='b'>" UNIT_MASS "</link>" JOINT("lead", "continuous", "world", "a", "")
            JOINT("follow", "continuous", "world", "b",
                  "<mimic joint='lead' multiplier='1000'/>") "</robot>");
    od_robot *gears = spawn(&def);
    uint64_t hash = od_scene_hash(od_robot_scene(gears));
    assert_int_equal(od_robot_set_state(gears, (double[]){1e17}, NULL), OD_INVALID);
    assert_error_contains("gears/follow");
    assert_int_equal(od_scene_hash(od_robot_scene(gears)), hash);
}

static od_diff_drive *add_drive(od_robot *rover) {
    od_diff_drive_def def = od_diff_drive_defaults();
    def.left = "left_wheel";
    def.right = "right_wheel";
    def.max_acceleration = 1;
    def.max_turn_acceleration = 2;
    add_ground(od_robot_scene(rover));
    od_diff_drive *drive = od_diff_drive_create(rover, &def);
    assert_made(drive);
    return drive;
}

TEST(a_drive_follows_a_circle_and_knows_where_it_is) {
    od_robot *rover = spawn_file(ROVER, OD_BASE_FREE);
    od_diff_drive *drive = add_drive(rover);
    assert_ok(od_diff_drive_command(drive, 0.5, 1));
    run_robot(rover, 2.25);

    /* Both ramps take 0.5 s, so the curve has a radius of 0.5 m from the start. */
    od_odometry odometry = od_diff_drive_odometry(drive);
    od_vec3 on_circle = od_v3(0.5 * sin(2), 0.5 - 0.5 * cos(2), 0);
    assert_near(odometry.heading, 2, 0.005);
    assert_vec3_near(od_v3(odometry.x, odometry.y, 0), on_circle, 0.002);
    assert_near(odometry.speed, 0.5, 1e-3);
    assert_vec3_near(od_body_position(od_robot_link(rover, 0)), on_circle, 0.04);
    assert_near(od_scene_read(od_robot_scene(rover), "bot/drive.heading"), odometry.heading, 0);
}

TEST(a_drive_minds_axes_and_keeps_its_curve_at_top_speed) {
    od_robot_def def = od_robot_defaults();
    def.blueprint = parse_urdf(
        "<robot name='r'><link name='world'/><link name='l'/><link name='r'/>"
        "<joint name='left' type='continuous'><parent link='world'/><child link='l'/>"
        "<origin xyz='0 0.25 0'/><axis xyz='0 1 0'/><limit effort='9' velocity='10'/></joint>"
        "<joint name='right' type='continuous'><parent link='world'/><child link='r'/>"
        "<origin xyz='0 -0.25 0'/><axis xyz='0 -1 0'/><limit effort='9' velocity='10'/></joint>"
        "</robot>");
    od_robot *robot = spawn(&def);
    od_diff_drive_def wheels = od_diff_drive_defaults();
    wheels.left = "left";
    wheels.right = "right";
    assert_null(od_diff_drive_create(robot, &wheels));
    assert_error_contains("give wheel_radius");
    wheels.wheel_radius = 0.1;
    assert_made(od_diff_drive_create(robot, &wheels));
    assert_null(od_diff_drive_create(robot, &wheels));

    assert_ok(od_scene_write(od_robot_scene(robot), "r/drive.speed", 1.5));
    assert_ok(od_scene_write(od_robot_scene(robot), "r/drive.turn_rate", 2));
    run_robot(robot, 0.05);
    assert_near(od_joint_velocity(joint_of(robot, "left"), 0), 5, 1e-4);
    assert_near(od_joint_velocity(joint_of(robot, "right"), 0), -10, 1e-4);
    assert_near(od_diff_drive_odometry(od_robot_diff_drive(robot)).turn_rate, 1, 1e-4);
}

static uint64_t swerve(od_scene *scene, double *heading) {
    od_robot *rover = od_scene_find_robot(scene, "bot");
    assert_ok(od_diff_drive_command(od_robot_diff_drive(rover), 0.2, -1));
    run_robot(rover, 0.3);
    *heading = od_diff_drive_odometry(od_robot_diff_drive(rover)).heading;
    return od_scene_hash(scene);
}

TEST(snapshots_and_clones_continue_to_the_same_bits) {
    od_robot *rover = spawn_file(ROVER, OD_BASE_FREE);
    od_scene *scene = od_robot_scene(rover);
    assert_ok(od_diff_drive_command(add_drive(rover), 0.5, 1));
    run_robot(rover, 0.3);
    od_snapshot *snapshot = od_snapshot_create(scene);
    od_scene *clone = od_scene_clone(scene);
    assert_made(clone);

    double first = 0, again = 0;
    uint64_t hash = swerve(scene, &first);
    assert_int_equal(swerve(clone, &again), hash);
    assert_true(again == first);

    od_retain(rover);
    od_robot_remove(rover);
    assert_int_equal(od_scene_body_count(scene), 1);
    assert_int_equal(od_scene_model_count(scene), 0);
    assert_int_equal(od_robot_hold(rover), OD_INVALID);
    assert_error_contains("no longer in a scene");
    od_release(rover);

    assert_ok(od_scene_restore(scene, snapshot));
    assert_int_equal(swerve(scene, &again), hash);
    assert_true(again == first);
}

TEST(a_jacobian_is_the_derivative_of_the_pose) {
    od_robot_def def = robot_def_of(ARM, OD_BASE_FIXED);
    def.pose = od_pose_make(od_v3(1, 2, 3), od_quat_from_rpy(od_v3(0.3, 0.2, 1)));
    od_robot *arm = spawn(&def);
    const od_body *finger = link_of(arm, "right_finger");
    const od_vec3 point = {0.01, 0.02, 0.06};
    const double h = 1e-6;
    double jacobian[6][ARM_JOINTS];
    assert_ok(od_robot_jacobian(arm, bent, finger, point, &jacobian[0][0]));
    for (int i = 0; i < ARM_JOINTS; i++) {
        od_pose poses[2];
        for (int side = 0; side < 2; side++) {
            double q[ARM_JOINTS];
            memcpy(q, bent, sizeof q);
            q[i] += (side - 0.5) * h;
            assert_ok(od_robot_link_pose(arm, q, finger, &poses[side]));
        }
        od_vec3 moved = od_sub(od_pose_apply(poses[1], point), od_pose_apply(poses[0], point));
        od_vec3 turned = od_quat_to_rotation_vector(
            od_quat_mul(poses[1].rotation, od_quat_inverse(poses[0].rotation)));
        assert_vec3_near(od_v3(jacobian[0][i], jacobian[1][i], jacobian[2][i]),
                         od_scale(moved, 1 / h), 1e-7);
        assert_vec3_near(od_v3(jacobian[3][i], jacobian[4][i], jacobian[5][i]),
                         od_scale(turned, 1 / h), 1e-7);
    }
}

TEST(the_cart_and_pole_obey_their_textbook_equations) {
    od_robot *cart = spawn_cart();
    const double lean = 0.7, spin = 3, push = 2, twist = -5;
    const double coupling = 0.3 * 0.4, inertia = 0.016 + 0.3 * 0.4 * 0.4;
    double matrix[4], efforts[2];
    assert_ok(od_robot_mass_matrix(cart, (double[]){1, lean}, matrix));
    assert_near(matrix[0], 1.3, 1e-12);
    assert_near(matrix[1], coupling * cos(lean), 1e-12);
    assert_near(matrix[2], coupling * cos(lean), 1e-12);
    assert_near(matrix[3], inertia, 1e-12);

    assert_ok(od_robot_inverse_dynamics(cart, (double[]){1, lean}, (double[]){4, spin},
                                        (double[]){push, twist}, efforts));
    assert_near(efforts[0], 1.3 * push + coupling * (twist * cos(lean) - spin * spin * sin(lean)),
                1e-12);
    assert_near(efforts[1], inertia * twist + coupling * (push * cos(lean) - 9.81 * sin(lean)),
                1e-12);
}

TEST(inverse_dynamics_gives_the_accelerations_that_are_simulated) {
    od_scene_def fine = od_scene_defaults();
    fine.step = 1e-6;
    od_robot_def def = robot_def_of(ARM, OD_BASE_FIXED);
    od_robot *arm = od_robot_create(od_scene_create(&fine), &def);
    const double speeds[ARM_JOINTS] = {1, -1.5, 2, -1, 2, -3, 0.1};
    const double wanted[ARM_JOINTS] = {3, -2, 5, 4, -6, 8, -0.5};
    double efforts[ARM_JOINTS], before[ARM_JOINTS], after[ARM_JOINTS];
    assert_ok(od_robot_set_state(arm, bent, speeds));
    assert_ok(od_robot_inverse_dynamics(arm, NULL, speeds, wanted, efforts));
    assert_ok(od_robot_command_efforts(arm, efforts));
    run_robot(arm, 40 * fine.step);
    assert_ok(od_robot_get_state(arm, NULL, before, NULL));
    run_robot(arm, 10 * fine.step);
    assert_ok(od_robot_get_state(arm, NULL, after, NULL));
    for (int i = 0; i < ARM_JOINTS; i++) {
        assert_near((after[i] - before[i]) / (10 * fine.step), wanted[i], 0.05);
    }
}

static void draw_configuration(const od_robot *robot, double *q) {
    for (int i = 0; i < od_robot_joint_count(robot); i++) {
        od_coordinate limits = od_joint_coordinate(od_robot_joint(robot, i), 0);
        q[i] = limits.low + od_scene_random(od_robot_scene(robot)) * (limits.high - limits.low);
    }
}

TEST(inverse_kinematics_reaches_what_can_be_reached_within_the_limits) {
    od_robot *arm = spawn_file(ARM, OD_BASE_FIXED);
    od_ik_def ik = od_ik_defaults();
    ik.link = link_of(arm, "hand");
    ik.tool = od_pose_make(od_v3(0.01, 0, 0.1), od_quat_from_rpy(od_v3(0.5, 0, 0)));
    for (int trial = 0; trial < 150; trial++) {
        double q[ARM_JOINTS], found[ARM_JOINTS] = {[6] = 0.01};
        od_pose hand;
        draw_configuration(arm, q);
        assert_ok(od_robot_link_pose(arm, q, ik.link, &hand));
        ik.target = od_pose_mul(hand, ik.tool);
        ik.goal = (od_ik_goal)(trial % 3);
        assert_ok(od_robot_solve_ik(arm, &ik, found));

        assert_ok(od_robot_set_state(arm, found, NULL)); /* which checks the limits */
        od_pose tool = od_pose_mul(od_body_pose(ik.link), ik.tool);
        od_vec3 z = {0, 0, 1};
        assert_vec3_near(tool.position, ik.target.position, 1e-6);
        assert_near(found[6], 0.01, 0);
        if (ik.goal == OD_IK_POSE) {
            assert_near(angle_between(tool.rotation, ik.target.rotation), 0, 1e-6);
        } else if (ik.goal == OD_IK_POINTING) {
            assert_vec3_near(od_rotate(tool.rotation, z), od_rotate(ik.target.rotation, z), 1e-6);
        }
    }
}

TEST(a_target_out_of_reach_fails_or_gives_the_nearest_miss) {
    od_robot *arm = spawn_file(ARM, OD_BASE_FIXED);
    od_ik_def ik = od_ik_defaults();
    ik.link = link_of(arm, "tool");
    ik.goal = OD_IK_POSITION;
    ik.target.position = od_v3(2, 0, 0.2);
    double q[ARM_JOINTS];
    memcpy(q, bent, sizeof q);
    assert_int_equal(od_robot_solve_ik(arm, &ik, q), OD_NOT_FOUND);
    assert_error_contains("misses by 1.16 m");
    assert_memory_equal(q, bent, sizeof q);

    ik.accept_nearest = true;
    od_pose tool;
    assert_ok(od_robot_solve_ik(arm, &ik, q));
    assert_ok(od_robot_link_pose(arm, q, ik.link, &tool));
    assert_vec3_near(tool.position, od_v3(0.84, 0, 0.2), 2e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(a_blueprint_can_be_written_in_c),
        POOLED_TEST(a_state_that_is_set_is_read_back),
        POOLED_TEST(a_jump_takes_the_servos_and_whole_turns_along),
        POOLED_TEST(commands_act_within_the_effort_and_speed_limits),
        POOLED_TEST(feed_forward_takes_away_the_sag_of_a_spring),
        POOLED_TEST(a_controller_runs_at_its_own_rate_and_acts_in_its_own_tick),
        POOLED_TEST(an_idle_robot_sleeps_until_it_is_commanded),
        POOLED_TEST(a_limp_robot_with_friction_in_its_joints_comes_to_rest),
        POOLED_TEST(links_collide_with_each_other_only_on_request),
        POOLED_TEST(pairs_that_overlap_are_listed_and_can_be_excluded),
        POOLED_TEST(an_unmerged_fixed_joint_reports_the_load_on_it),
        POOLED_TEST(the_description_has_the_tree_masses_and_limits),
        POOLED_TEST(bad_calls_name_their_cause_and_change_nothing),
        POOLED_TEST(a_state_that_a_mimic_cannot_take_moves_no_link),
        POOLED_TEST(a_drive_follows_a_circle_and_knows_where_it_is),
        POOLED_TEST(a_drive_minds_axes_and_keeps_its_curve_at_top_speed),
        POOLED_TEST(snapshots_and_clones_continue_to_the_same_bits),
        POOLED_TEST(a_jacobian_is_the_derivative_of_the_pose),
        POOLED_TEST(the_cart_and_pole_obey_their_textbook_equations),
        POOLED_TEST(inverse_dynamics_gives_the_accelerations_that_are_simulated),
        POOLED_TEST(inverse_kinematics_reaches_what_can_be_reached_within_the_limits),
        POOLED_TEST(a_target_out_of_reach_fails_or_gives_the_nearest_miss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
