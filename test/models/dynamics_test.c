/* Floating-base dynamics, against the laws of mechanics and the motion of the scene's bodies. */
#include "support/dice.h"
#include "support/pooled.h"
#include "support/robots.h"

/* The arm has hinges, sliders, a mimic joint and a merged link. */
enum { JOINTS = 7, SIZE = OD_BASE_DOFS + JOINTS, TRIALS = 20 };

typedef struct moment {
    od_robot *robot;
    od_pose base;
    double q[JOINTS], v[SIZE];
} moment;

static od_vec3 vector_at(const double *values) {
    return od_v3(values[0], values[1], values[2]);
}

static void multiply(const double *matrix, int rows, const double *vector, double *product) {
    for (int row = 0; row < rows; row++) {
        product[row] = 0;
        for (int column = 0; column < SIZE; column++) {
            product[row] += matrix[row * SIZE + column] * vector[column];
        }
    }
}

static void assert_all_near(const double *actual, const double *expected, int count, double error) {
    for (int i = 0; i < count; i++) {
        assert_near(actual[i], expected[i], error);
    }
}

static void roll_array(dice *d, double *values, int count) {
    for (int i = 0; i < count; i++) {
        values[i] = roll(d, -2, 2);
    }
}

static moment random_moment(dice *d, double step) {
    od_scene_def world = od_scene_defaults();
    world.step = step;
    od_robot_def def = robot_def_of("demos/files/arm.urdf", OD_BASE_FREE);
    moment now = {od_robot_create(od_scene_create(&world), &def), roll_pose(d, 2)};
    od_scene *scene = od_robot_scene(now.robot);
    for (int i = 0; i < od_scene_joint_count(scene); i++) {
        od_joint *joint = od_scene_joint(scene, i);
        od_motor_def unlimited = od_motor_defaults();
        assert_ok(od_joint_set_coordinate(joint, 0, &(od_coordinate){-INFINITY, INFINITY}));
        assert_ok(od_joint_set_motor(joint, 0, &unlimited));
        assert_ok(od_joint_set_armature(joint, 0, roll(d, 0.01, 0.1)));
    }
    roll_array(d, now.q, JOINTS);
    roll_array(d, now.v, SIZE);
    now.q[JOINTS - 1] *= 0.02; /* the grip */
    assert_ok(od_robot_set_pose(now.robot, now.base));
    assert_ok(od_robot_set_state(now.robot, now.q, now.v + OD_BASE_DOFS));
    assert_ok(od_robot_set_velocity(now.robot, vector_at(now.v), vector_at(now.v + 3)));
    return now;
}

/* Where constant velocities lead. The scene stays as it is. */
static moment later(moment now, double time) {
    od_quat turn = od_quat_from_rotation_vector(od_scale(vector_at(now.v + 3), time));
    now.base = od_pose_make(od_add_scaled(now.base.position, vector_at(now.v), time),
                            od_quat_mul(turn, now.base.rotation));
    for (int i = 0; i < JOINTS; i++) {
        now.q[i] += time * now.v[OD_BASE_DOFS + i];
    }
    return now;
}

typedef struct totals {
    double energy;
    od_vec3 momentum, angular_momentum; /* about the centre of mass */
} totals;

static totals sum_bodies(const od_robot *robot) {
    totals sum = {0};
    for (int i = 0; i < od_robot_link_count(robot); i++) {
        const od_body *link = od_robot_link(robot, i);
        od_mass mass = od_mass_transform(od_body_own_mass(link), od_body_pose(link));
        od_vec3 velocity = od_body_velocity_at(link, mass.center);
        od_vec3 spin = od_body_angular_velocity(link), own = od_mat3_apply(&mass.inertia, spin);
        od_vec3 momentum = od_scale(velocity, mass.mass);
        od_vec3 arm = od_sub(mass.center, od_robot_center_of_mass(robot));
        sum.energy += (od_dot(velocity, momentum) + od_dot(spin, own)) / 2;
        sum.momentum = od_add(sum.momentum, momentum);
        sum.angular_momentum = od_add(sum.angular_momentum, od_add(own, od_cross(arm, momentum)));
    }
    const od_scene *scene = od_robot_scene(robot);
    for (int i = 0; i < od_scene_joint_count(scene); i++) {
        const od_joint *joint = od_scene_joint(scene, i);
        sum.energy += od_joint_armature(joint, 0) * pow(od_joint_velocity(joint, 0), 2) / 2;
    }
    return sum;
}

TEST(the_matrices_give_the_energy_and_momentum_of_the_bodies) {
    dice d = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        moment now = random_moment(&d, 0.002);
        totals sum = sum_bodies(now.robot);
        double matrix[SIZE * SIZE], product[SIZE], momentum[6], energy = 0;
        assert_ok(od_robot_get_floating_velocities(now.robot, product));
        assert_all_near(product, now.v, SIZE, 1e-12);

        assert_ok(od_robot_floating_mass_matrix(now.robot, NULL, NULL, matrix));
        multiply(matrix, SIZE, now.v, product);
        for (int i = 0; i < SIZE; i++) {
            energy += now.v[i] * product[i] / 2;
        }
        assert_near(energy, sum.energy, 1e-10);

        assert_ok(od_robot_centroidal_momentum(now.robot, NULL, NULL, now.v, momentum));
        assert_vec3_near(vector_at(momentum), sum.momentum, 1e-10);
        assert_vec3_near(vector_at(momentum + 3), sum.angular_momentum, 1e-10);
        assert_ok(od_robot_centroidal_matrix(now.robot, NULL, NULL, matrix));
        multiply(matrix, 6, now.v, product);
        assert_all_near(product, momentum, 6, 1e-10);
        assert_ok(od_robot_center_of_mass_jacobian(now.robot, NULL, NULL, matrix));
        multiply(matrix, 3, now.v, product);
        assert_vec3_near(vector_at(product), od_scale(sum.momentum, 1 / 11.3), 1e-10);
    }
}

static const od_vec3 POINT = {0.1, -0.2, 0.3};

static void point_velocity(moment now, const od_body *link, double *velocity) {
    double jacobian[6 * SIZE];
    assert_ok(od_robot_floating_jacobian(now.robot, &now.base, now.q, link, POINT, jacobian));
    multiply(jacobian, 6, now.v, velocity);
}

static void centroidal_momentum(moment now, OD_UNUSED const od_body *link, double *momentum) {
    assert_ok(od_robot_centroidal_momentum(now.robot, &now.base, now.q, now.v, momentum));
}

static void assert_rate(void (*quantity)(moment, const od_body *, double *), moment now,
                        const od_body *link, const double *rate) {
    const double h = 1e-5;
    double before[6], after[6];
    quantity(later(now, -h), link, before);
    quantity(later(now, h), link, after);
    for (int i = 0; i < 6; i++) {
        assert_near(rate[i], (after[i] - before[i]) / (2 * h), 1e-6);
    }
}

TEST(jacobians_give_velocities_and_drifts_are_their_rates_of_change) {
    dice d = {2};
    for (int trial = 0; trial < TRIALS; trial++) {
        moment now = random_moment(&d, 0.002);
        const od_body *link = od_robot_link(now.robot, trial % od_robot_link_count(now.robot));
        double velocity[6], drift[6];
        point_velocity(now, link, velocity);
        assert_vec3_near(vector_at(velocity),
                         od_body_velocity_at(link, od_pose_apply(od_body_pose(link), POINT)),
                         1e-11);
        assert_vec3_near(vector_at(velocity + 3), od_body_angular_velocity(link), 1e-11);

        assert_ok(
            od_robot_floating_jacobian_drift(now.robot, NULL, NULL, now.v, link, POINT, drift));
        assert_rate(point_velocity, now, link, drift);
        assert_ok(od_robot_centroidal_drift(now.robot, NULL, NULL, now.v, drift));
        assert_rate(centroidal_momentum, now, link, drift);

        memset(now.v, 0, OD_BASE_DOFS * sizeof *now.v);
        assert_ok(
            od_robot_jacobian_drift(now.robot, NULL, now.v + OD_BASE_DOFS, link, POINT, drift));
        assert_rate(point_velocity, now, link, drift);
    }
}

TEST(the_equation_of_motion_holds_in_both_directions) {
    dice d = {3};
    for (int trial = 0; trial < TRIALS; trial++) {
        moment now = random_moment(&d, 0.002);
        double a[SIZE], forces[SIZE], bias[SIZE], matrix[SIZE * SIZE], found[SIZE];
        roll_array(&d, a, SIZE);
        assert_ok(od_robot_floating_inverse_dynamics(now.robot, NULL, NULL, now.v, a, forces));
        assert_ok(od_robot_floating_bias_forces(now.robot, NULL, NULL, now.v, bias));
        assert_ok(od_robot_floating_mass_matrix(now.robot, NULL, NULL, matrix));
        multiply(matrix, SIZE, a, found);
        for (int i = 0; i < SIZE; i++) {
            assert_near(found[i] + bias[i], forces[i], 1e-10);
        }
        assert_ok(od_robot_floating_forward_dynamics(now.robot, NULL, NULL, now.v, forces, forces));
        assert_all_near(forces, a, SIZE, 1e-9);

        double held[JOINTS * JOINTS];
        assert_ok(od_robot_mass_matrix(now.robot, NULL, held));
        for (int i = 0; i < JOINTS; i++) {
            assert_all_near(&held[i * JOINTS], &matrix[(OD_BASE_DOFS + i) * SIZE + OD_BASE_DOFS],
                            JOINTS, 1e-13);
        }
        assert_ok(od_robot_inverse_dynamics(now.robot, NULL, now.v, a, forces));
        assert_ok(od_robot_forward_dynamics(now.robot, NULL, now.v, forces, found));
        assert_all_near(found, a, JOINTS, 1e-9);
    }
}

TEST(no_effort_of_the_joints_changes_the_momentum_of_a_falling_robot) {
    dice d = {4};
    for (int trial = 0; trial < TRIALS; trial++) {
        moment now = random_moment(&d, 0.002);
        double forces[SIZE] = {0}, a[SIZE], matrix[6 * SIZE], drift[6], rate[6];
        roll_array(&d, forces + OD_BASE_DOFS, JOINTS);
        assert_ok(od_robot_floating_forward_dynamics(now.robot, NULL, NULL, now.v, forces, a));
        assert_ok(od_robot_centroidal_matrix(now.robot, NULL, NULL, matrix));
        assert_ok(od_robot_centroidal_drift(now.robot, NULL, NULL, now.v, drift));
        multiply(matrix, 6, a, rate);
        for (int i = 0; i < 6; i++) {
            assert_near(rate[i] + drift[i], i == 2 ? -11.3 * 9.81 : 0, 1e-9);
        }
    }
}

TEST(forward_dynamics_gives_the_accelerations_that_are_simulated) {
    const double step = 1e-6;
    dice d = {5};
    for (int trial = 0; trial < 5; trial++) {
        moment now = random_moment(&d, step);
        double forces[SIZE] = {0}, a[SIZE], before[SIZE], after[SIZE];
        roll_array(&d, forces + OD_BASE_DOFS, JOINTS);
        assert_ok(od_robot_command_efforts(now.robot, forces + OD_BASE_DOFS));
        run_robot(now.robot, 40 * step);
        assert_ok(od_robot_get_floating_velocities(now.robot, before));
        assert_ok(od_robot_floating_forward_dynamics(now.robot, NULL, NULL, before, forces, a));
        run_robot(now.robot, 10 * step);
        assert_ok(od_robot_get_floating_velocities(now.robot, after));
        for (int i = 0; i < SIZE; i++) {
            assert_near((after[i] - before[i]) / (10 * step), a[i], 0.05);
        }
    }
}

#define LINK(name) "<link name='" name "'>" UNIT_MASS "</link>"

static od_robot *spawn_text(const char *urdf) {
    od_robot_def def = od_robot_defaults();
    def.blueprint = parse_urdf(urdf);
    return spawn(&def);
}

TEST(a_mimic_joints_inertia_and_armature_count_by_the_square_of_its_ratio) {
    od_robot *gears = spawn_text("<robot name='r'><link name='world'/>" LINK("a") LINK("b")
                                     JOINT("lead", "continuous", "world", "a", "")
                                         JOINT("follow", "continuous", "a", "b",
                                               "<mimic joint='lead' multiplier='-3'/>") "</robot>");
    assert_ok(od_joint_set_armature(joint_of(gears, "lead"), 0, 0.5));
    assert_ok(od_joint_set_armature(joint_of(gears, "follow"), 0, 0.25));
    const double inertia = 1 + (1 - 3) * (1 - 3) + 0.5 + 9 * 0.25;
    double found;
    assert_ok(od_robot_mass_matrix(gears, NULL, &found));
    assert_near(found, inertia, 1e-12);
    assert_ok(od_robot_inverse_dynamics(gears, NULL, NULL, (double[]){2}, &found));
    assert_near(found, 2 * inertia, 1e-12);
}

TEST(a_ball_joints_link_rides_on_the_base_and_a_floating_one_does_not) {
    od_robot *robot =
        spawn_text("<robot name='r'>" LINK("base") LINK("bob") LINK("drone") LINK("rotor")
                       JOINT("ball", "spherical", "base", "bob", "<origin xyz='0 0 2'/>")
                           JOINT("free", "floating", "base", "drone", "<origin xyz='0 5 0'/>")
                               JOINT("spin", "continuous", "drone", "rotor", "") "</robot>");
    double matrix[7][7], jacobian[3][7];
    assert_ok(od_robot_floating_mass_matrix(robot, NULL, NULL, &matrix[0][0]));
    assert_near(matrix[0][0], 2, 1e-12);
    assert_near(matrix[3][3], 1 + 1 + 2 * 2, 1e-12);
    assert_all_near(matrix[6], (double[7]){[6] = 1}, 7, 1e-12);
    assert_ok(od_robot_center_of_mass_jacobian(robot, NULL, NULL, &jacobian[0][0]));
    assert_near(jacobian[0][0], 0.5, 1e-12);
}

TEST(bad_arguments_are_named_and_leave_the_result_alone) {
    dice d = {6};
    moment now = random_moment(&d, 0.002);
    double result[SIZE] = {7};
    now.v[4] = NAN;
    assert_int_equal(od_robot_floating_bias_forces(now.robot, NULL, NULL, now.v, result),
                     OD_INVALID);
    assert_error_contains("base \"bot/base\", about y: velocities");
    now.v[4] = 0;
    now.v[OD_BASE_DOFS + 2] = INFINITY;
    assert_int_equal(od_robot_floating_forward_dynamics(now.robot, NULL, NULL, NULL, now.v, result),
                     OD_INVALID);
    assert_error_contains("joint \"bot/elbow\": forces");
    assert_int_equal(od_robot_centroidal_momentum(now.robot, NULL, NULL, NULL, result), OD_INVALID);
    assert_int_equal(od_robot_floating_bias_forces(now.robot, &(od_pose){0}, NULL, NULL, result),
                     OD_INVALID);
    assert_error_contains("base");

    /* A base without mass can slide from under its only link. */
    od_robot *rail = spawn_text("<robot name='r'><link name='world'/>" LINK("a")
                                    JOINT("slide", "prismatic", "world", "a", "") "</robot>");
    assert_int_equal(od_robot_floating_forward_dynamics(rail, NULL, NULL, NULL, NULL, result),
                     OD_INVALID);
    assert_error_contains("base \"r/world\", along x: it can move without moving any mass");
    assert_near(result[0], 7, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(the_matrices_give_the_energy_and_momentum_of_the_bodies),
        POOLED_TEST(jacobians_give_velocities_and_drifts_are_their_rates_of_change),
        POOLED_TEST(the_equation_of_motion_holds_in_both_directions),
        POOLED_TEST(no_effort_of_the_joints_changes_the_momentum_of_a_falling_robot),
        POOLED_TEST(forward_dynamics_gives_the_accelerations_that_are_simulated),
        POOLED_TEST(a_mimic_joints_inertia_and_armature_count_by_the_square_of_its_ratio),
        POOLED_TEST(a_ball_joints_link_rides_on_the_base_and_a_floating_one_does_not),
        POOLED_TEST(bad_arguments_are_named_and_leave_the_result_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
