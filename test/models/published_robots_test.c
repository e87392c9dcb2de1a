/* Fifteen published robots against values from Pinocchio, where the shared folder has them.
 * With --full, each is also dropped for the whole ten seconds, and must come to rest. */
#include "support/robots.h"

#include "base/read_file.h"
#include "io/yaml/keys.h"

#include <time.h>

enum { MAX_JOINTS = 64 };

static bool full;
static od_arena arena;
static const od_yaml *robots;

typedef struct {
    const od_yaml *facts;
    const char *name;
    od_blueprint *blueprint;
} sample;

static const char *shared_path(const char *name) {
    const char *shared = getenv("ODEON_SHARED");
    return od_arena_printf(&arena, "%s/robots/%s", shared ? shared : "../shared", name);
}

static const char *text_at(const od_yaml *mapping, const char *key) {
    return od_yaml_scalar(od_yaml_get(mapping, key));
}

static double number_at(const od_yaml *mapping, const char *key) {
    double value = NAN;
    assert_true(od_yaml_get_number(mapping, key, &value));
    return value;
}

/* With mimic joints, the values in which their couplings act. */
static const od_yaml *coupled(const od_yaml *configuration, const char *key) {
    const char *coupled_key = od_arena_printf(&arena, "%s_coupled", key);
    const od_yaml *values = od_yaml_get(configuration, coupled_key);
    return values ? values : od_yaml_get(configuration, key);
}

/* The reference knows no damping, friction, limits or motor limits. */
static od_robot *spawn_ideal(const sample *robot, const od_yaml *configuration) {
    od_robot_def def = od_robot_defaults();
    def.blueprint = robot->blueprint;
    def.base = OD_BASE_FIXED;
    od_robot *made = spawn(&def);
    od_scene *scene = od_robot_scene(made);
    double q[MAX_JOINTS];
    for (int i = 0; i < od_robot_joint_count(made); i++) {
        q[i] = number_at(od_yaml_get(configuration, "q"), od_robot_joint_name(made, i));
    }
    assert_ok(od_robot_set_state(made, q, NULL));
    for (int i = 0; i < od_scene_joint_count(scene); i++) {
        od_joint *joint = od_scene_joint(scene, i);
        od_motor_def motor = od_motor_defaults();
        assert_ok(od_joint_set_coordinate(joint, 0,
                                          &(od_coordinate){.low = -INFINITY, .high = INFINITY}));
        assert_ok(od_joint_set_motor(joint, 0, &motor));
    }
    return made;
}

static void check_poses(const od_robot *robot, const od_yaml *links) {
    assert_int_equal(od_robot_link_count(robot), links->count);
    for (int i = 0; i < links->count; i++) {
        od_pose pose = od_body_pose(link_of(robot, od_yaml_scalar(od_yaml_key_at(links, i))));
        od_vec3 position;
        double q[4];
        assert_true(od_yaml_get_vector(od_yaml_at(links, i), "position", &position));
        assert_true(od_yaml_get_numbers(od_yaml_at(links, i), "quaternion_wxyz", q, 4));
        assert_vec3_near(pose.position, position, 1e-6);
        assert_near(angle_between(pose.rotation, (od_quat){q[0], q[1], q[2], q[3]}), 0, 1e-6);
    }
}

static void check_holding(od_robot *robot, const od_yaml *torques) {
    double computed[MAX_JOINTS], applied[MAX_JOINTS];
    assert_ok(od_robot_gravity_efforts(robot, NULL, computed));
    assert_ok(od_robot_hold(robot));
    run_robot(robot, 0.1);
    assert_ok(od_robot_get_state(robot, NULL, NULL, applied));
    for (int i = 0; i < od_robot_joint_count(robot); i++) {
        double expected = number_at(torques, od_robot_joint_name(robot, i));
        assert_near(computed[i], expected, 1e-9 * (1 + fabs(expected)));
        assert_near(applied[i], expected, 1e-3 * fabs(expected) + 1e-6);
    }
}

static void check_falling(od_robot *robot, const od_yaml *accelerations) {
    double step = od_scene_time_step(od_robot_scene(robot));
    run_robot(robot, step);
    for (int i = 0; i < accelerations->count; i++) {
        const char *name = od_yaml_scalar(od_yaml_key_at(accelerations, i));
        double expected = number_at(accelerations, name);
        assert_near(od_joint_velocity(joint_of(robot, name), 0) / step, expected,
                    0.01 * fabs(expected) + 1e-4);
    }
}

static void check_configuration(const sample *robot, const od_yaml *configuration) {
    double mass = number_at(robot->facts, "total_mass");
    od_robot *made = spawn_ideal(robot, configuration);
    check_poses(made, od_yaml_get(configuration, "links"));
    if (mass > 0) {
        assert_near(od_robot_mass(made), mass, 1e-6);
        check_holding(made, coupled(configuration, "gravity_torque"));
        check_falling(spawn_ideal(robot, configuration),
                      coupled(configuration, "free_acceleration"));
    }
}

static void check_reference(const sample *robot) {
    const od_yaml *configurations = od_yaml_get(robot->facts, "configurations");
    assert_int_equal(od_yaml_count(configurations), 3);
    for (int i = 0; i < configurations->count; i++) {
        check_configuration(robot, od_yaml_at(configurations, i));
    }
    if (od_yaml_get(robot->facts, "unlocked_configuration")) {
        check_configuration(robot, od_yaml_get(robot->facts, "unlocked_configuration"));
    }
}

static double lowest_point(const od_robot *robot) {
    double lowest = INFINITY;
    for (int i = 0; i < od_robot_link_count(robot); i++) {
        const od_body *link = od_robot_link(robot, i);
        for (int j = 0; j < od_body_collider_count(link); j++) {
            const od_collider *collider = od_body_collider(link, j);
            od_pose pose = od_pose_mul(od_body_pose(link), collider->pose);
            lowest = fmin(lowest, od_shape_bounds(collider->shape, pose).min.z);
        }
    }
    return lowest;
}

static double fastest_link(const od_robot *robot) {
    double fastest = 0;
    for (int i = 0; i < od_robot_link_count(robot); i++) {
        const od_body *link = od_robot_link(robot, i);
        fastest = fmax(fastest, od_length(od_body_velocity_at(link, od_body_center_of_mass(link))));
    }
    return fastest;
}

static bool survives_drop(const sample *robot, bool holding) {
    od_robot_def def = od_robot_defaults();
    def.blueprint = robot->blueprint;
    def.base = OD_BASE_FREE;
    od_robot *made = spawn(&def);
    od_scene *scene = od_robot_scene(made);
    add_ground(scene);
    assert_ok(od_robot_set_pose(made, od_pose_at(0, 0, 0.1 - lowest_point(made))));
    assert_ok(holding ? od_robot_hold(made) : OD_OK);

    double widest_gap = 0;
    clock_t start = clock();
    while (od_scene_time(scene) < (full ? 10 : 1)) {
        assert_ok(od_scene_step(scene, 1));
        for (int i = 0; i < od_scene_joint_count(scene); i++) {
            widest_gap = fmax(widest_gap, od_joint_gap(od_scene_joint(scene, i)));
        }
    }
    double speed = fastest_link(made);
    if (full || widest_gap > 0.001) {
        print_message(
            "%-18s %-7s widest gap %.3f mm, then %.2f mm/s, in %.2f s of processor time\n",
            robot->name, holding ? "holding" : "limp", 1000 * widest_gap, 1000 * speed,
            (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    return widest_gap <= 0.001 && lowest_point(made) > -0.005 && (!full || speed < 0.005);
}

static void check_inverse_kinematics(const sample *robot) {
    const od_yaml *configuration = od_yaml_at(od_yaml_get(robot->facts, "configurations"), 0);
    od_robot_def def = od_robot_defaults();
    def.blueprint = robot->blueprint;
    od_robot *made = spawn(&def), *posed = spawn_ideal(robot, configuration);
    for (int i = 0; i < od_robot_link_count(made); i++) {
        double q[MAX_JOINTS] = {0};
        od_ik_def ik = od_ik_defaults();
        ik.link = od_robot_link(made, i);
        ik.target = od_body_pose(od_robot_link(posed, i));
        assert_ok(od_robot_solve_ik(made, &ik, q));
    }
}

static sample load(const od_yaml *facts) {
    od_urdf_def def = od_urdf_defaults();
    def.visuals = full;
    sample robot = {facts, text_at(facts, "name"),
                    od_urdf_load(shared_path(text_at(facts, "urdf")), &def)};
    assert_made(robot.blueprint);
    return robot;
}

static void matches_and_survives_a_drop(void **facts) {
    od_pool *pool = od_pool_push("robot");
    sample robot = load(*facts);
    check_reference(&robot);
    check_inverse_kinematics(&robot);
    bool holding = survives_drop(&robot, true), limp = survives_drop(&robot, false);
    assert_true(holding && limp);
    od_pool_pop(pool);
}

int main(int argc, char **argv) {
    const int skipped = 77;
    full = argc > 1 && strcmp(argv[1], "--full") == 0;
    od_text json = {0};
    const char *path = shared_path("reference.json");
    od_status status = od_read_text_file(path, OD_MEGABYTES(16), &json);
    if (status == OD_OK) {
        robots = od_yaml_get(
            od_yaml_parse(&arena, json.data, (od_yaml_source){.name = path, .path = path}),
            "robots");
    }
    od_text_free(&json);

    int count = od_yaml_count(robots), result = status == OD_OK ? 1 : skipped;
    struct CMUnitTest *tests = od_arena_array(&arena, struct CMUnitTest, count + 1);
    for (int i = 0; i < count; i++) {
        const od_yaml *facts = od_yaml_at(robots, i);
        tests[i] = (struct CMUnitTest){.name = text_at(facts, "name"),
                                       .test_func = matches_and_survives_a_drop,
                                       .initial_state = (void *)facts};
    }
    if (count > 0) {
        result = _cmocka_run_group_tests("published robots", tests, (size_t)count, NULL, NULL);
    } else {
        print_message("%s\n", od_last_error());
    }
    od_arena_free(&arena);
    return result;
}
