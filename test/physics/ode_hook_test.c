#include "support/yard.h"

#include <odeon/ode.h>

#include <ode/ode.h>

typedef struct gear_train {
    od_joint *axles[2];
    od_body *bystander;
    int calls;
} gear_train;

static void tie_together(const od_message *message, void *user) {
    const gear_train *train = user;
    od_row_def row = od_row_defaults();
    row.a = od_joint_child(train->axles[0]);
    row.b = od_joint_child(train->axles[1]);
    row.direction = od_v3(1, 0, 0);
    row.min_force = row.max_force = 0;
    assert_true(od_scene_add_row(message->scene, &row) >= 0);
}

/* An ODE motor that allows the wheels no relative spin, and 6 N m on the first. */
static void clutch_and_drive(const od_ode_island *island, void *user) {
    gear_train *train = user;
    dBodyID first = od_ode_body(island, od_joint_child(train->axles[0]));
    dBodyID second = od_ode_body(island, od_joint_child(train->axles[1]));
    dJointID clutch = dJointCreateAMotor(od_ode_world(island), od_ode_joint_group(island));
    dJointAttach(clutch, first, second);
    dJointSetAMotorNumAxes(clutch, 1);
    dJointSetAMotorAxis(clutch, 0, 0, 0, 0, 1);
    dJointSetAMotorParam(clutch, dParamFMax, dInfinity);
    dBodyAddTorque(first, 0, 0, 6);

    assert_int_equal(dJointGetType(od_ode_joint(island, train->axles[1])), dJointTypeHinge);
    assert_null(od_ode_body(island, train->bystander));
    assert_int_equal(od_body_set_velocity(train->bystander, od_v3(1, 0, 0)), OD_BUSY);
    train->calls++;
}

TEST(a_hook_adds_forces_and_joints_of_ode) {
    od_scene *scene = wakeful_scene(OD_SOLVER_ODE, 0);
    gear_train train = {.bystander = add_ball(scene, 1, 1, od_v3(0, 9, 0))};
    for (int i = 0; i < 2; i++) {
        od_vec3 place = od_v3(3 * i, 0, 0);
        od_body *wheel = add_ball(scene, 1, 2.5 * (i + 1), place); /* 1 and 2 kg m^2 */
        train.axles[i] =
            add_joint(scene, joint_of(OD_JOINT_HINGE, NULL, wheel, place, od_v3(0, 0, 1)));
    }
    od_bus_subscribe(od_scene_bus(scene), OD_PHYSICS_STEP, tie_together, &train);
    assert_ok(od_scene_set_ode_hook(scene, clutch_and_drive, &train));
    run_for(scene, 1);
    assert_near(od_joint_velocity(train.axles[0], 0), 2, 1e-6);
    assert_near(od_joint_velocity(train.axles[1], 0), 2, 1e-6);

    int calls = train.calls;
    assert_ok(od_scene_set_ode_hook(scene, NULL, NULL));
    run_for(scene, 1);
    assert_int_equal(train.calls, calls);
    assert_near(od_joint_velocity(train.axles[1], 0), 2, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hook_adds_forces_and_joints_of_ode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
