/* An assertion inside ODE must cost neither the process nor any memory. */
#include "physics/ode/runtime.h"
#include "support/testing.h"

static od_ode_outcome step_with_torque(dThreadingImplementationID threading, double torque,
                                       int iterations) {
    dWorldID world = dWorldCreate();
    od_ode_use_threading(world, threading);
    dBodyID body = dBodyCreate(world);
    dBodyAddTorque(body, torque, 0, 0);
    od_ode_outcome outcome = od_ode_step(world, 0.01, iterations);
    if (outcome == OD_ODE_SOLVED) {
        assert_near(dBodyGetAngularVel(body)[0], 0.01 * torque, 1e-12);
    }
    dWorldDestroy(world);
    return outcome;
}

TEST(after_an_assertion_everything_can_be_used_and_freed) {
    if (dCheckConfiguration("ODE_EXT_no_debug")) {
        skip();
    }
    assert_ok(od_ode_start());
    dThreadingImplementationID threading = dThreadingAllocateSelfThreadedImplementation();
    for (int round = 0; round < 40; round++) {
        int iterations = round % 2 * 10;
        assert_int_equal(step_with_torque(threading, NAN, iterations), OD_ODE_CRASHED);
        assert_int_equal(step_with_torque(threading, 3, iterations), OD_ODE_SOLVED);
    }
    dThreadingFreeImplementation(threading);
}

typedef struct motor_call {
    dJointID motor;
    double axis_length;
    bool finished;
} motor_call;

static void aim_motor(void *context) {
    motor_call *call = context;
    dJointSetAMotorAxis(call->motor, 0, 0, call->axis_length, 0, 0);
    call->finished = true;
}

TEST(an_assertion_outside_a_step_cuts_the_calls_short) {
    if (dCheckConfiguration("ODE_EXT_no_debug")) {
        skip();
    }
    assert_ok(od_ode_start());
    for (int length = 0; length < 2; length++) {
        dWorldID world = dWorldCreate();
        motor_call call = {dJointCreateAMotor(world, NULL), length};
        assert_int_equal(od_ode_guard(aim_motor, &call), length > 0);
        assert_int_equal(call.finished, length > 0);
        dWorldDestroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_an_assertion_everything_can_be_used_and_freed),
        cmocka_unit_test(an_assertion_outside_a_step_cuts_the_calls_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
