#include "physics/ode/runtime.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>

/* ODE's handlers serve the whole process, so ours act only on a thread that is inside od_ode_step,
 * and otherwise do what would have been done without them. */
static _Thread_local struct {
    bool stepping;
    bool complained;
    sigjmp_buf escape;
} guard;

static struct {
    pthread_once_t once;
    bool usable;
    dMessageFunction *message_handler, *debug_handler;
    pthread_mutex_t seed_lock;
} process = {.once = PTHREAD_ONCE_INIT, .seed_lock = PTHREAD_MUTEX_INITIALIZER};

OD_PRINTF(3, 0)
static void pass_on(dMessageFunction *handler, int number, const char *format, va_list arguments) {
    if (handler) {
        handler(number, format, arguments);
    } else {
        fprintf(stderr, "ODE message %d: ", number);
        vfprintf(stderr, format, arguments);
        fputc('\n', stderr);
    }
}

OD_PRINTF(2, 0) static void on_message(int number, const char *format, va_list arguments) {
    if (guard.stepping) {
        guard.complained = true;
    } else {
        pass_on(process.message_handler, number, format, arguments);
    }
}

/* ODE aborts when this returns. */
OD_PRINTF(2, 0) static void on_assertion(int number, const char *format, va_list arguments) {
    if (guard.stepping) {
        siglongjmp(guard.escape, 1);
    }
    pass_on(process.debug_handler, number, format, arguments);
}

static void initialise(void) {
    process.usable = dCheckConfiguration("ODE_double_precision") && dInitODE2(0);
    process.message_handler = dGetMessageHandler();
    process.debug_handler = dGetDebugHandler();
    dSetMessageHandler(on_message);
    dSetDebugHandler(on_assertion);
}

od_status od_ode_start(void) {
    pthread_once(&process.once, initialise);
    return process.usable ? OD_OK : od_fail(OD_UNSUPPORTED, "Odeon needs ODE in double precision");
}

static od_ode_outcome step_guarded(dWorldID world, double step, bool quick) {
    guard.complained = false;
    if (sigsetjmp(guard.escape, 0)) {
        guard.stepping = false;
        return OD_ODE_CRASHED;
    }
    guard.stepping = true;
    int stepped = quick ? dWorldQuickStep(world, step) : dWorldStep(world, step);
    guard.stepping = false;
    return stepped && !guard.complained ? OD_ODE_SOLVED : OD_ODE_GAVE_UP;
}

od_ode_outcome od_ode_step(dWorldID world, double step, int iterations) {
    if (iterations == 0) {
        return step_guarded(world, step, false);
    }
    /* QuickStep shuffles its rows with the process's one seed. */
    pthread_mutex_lock(&process.seed_lock);
    unsigned long seed = dRandGetSeed();
    dRandSetSeed(0);
    dWorldSetQuickStepNumIterations(world, iterations);
    od_ode_outcome outcome = step_guarded(world, step, true);
    dRandSetSeed(seed);
    pthread_mutex_unlock(&process.seed_lock);
    return outcome;
}
