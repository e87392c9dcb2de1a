#include "physics/ode/runtime.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>

/* A step on one thread has no more than four jobs waiting. */
enum { MOST_JOBS = 16 };

typedef struct job {
    dThreadedCallFunction *function; /* NULL in a free slot */
    void *context;
} job;

/* ODE's handlers serve the whole process, so ours act only on a thread that is inside od_ode_guard,
 * and otherwise do what would have been done without them. */
static _Thread_local struct {
    sigjmp_buf *escape; /* NULL outside the guard */
    bool complained, crashed;
    job jobs[MOST_JOBS];
} guard;

static struct {
    pthread_once_t once;
    bool usable;
    dMessageFunction *message_handler, *debug_handler;
    dThreadingFunctionsInfo threading;
    dThreadedCallPostFunction *post_unguarded;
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
    if (guard.escape) {
        guard.complained = true;
    } else {
        pass_on(process.message_handler, number, format, arguments);
    }
}

/* ODE aborts when this returns. */
OD_PRINTF(2, 0) static void on_assertion(int number, const char *format, va_list arguments) {
    if (guard.escape) {
        guard.crashed = true;
        siglongjmp(*guard.escape, 1);
    }
    pass_on(process.debug_handler, number, format, arguments);
}

/* An assertion ends only its own job. ODE then winds the step up, and all of it can be freed. */
static int run_job(void *slot, dcallindex_t index, dCallReleaseeID releasee) {
    const job taken = *(job *)slot;
    *(job *)slot = (job){0};
    sigjmp_buf escape, *const outer = guard.escape;
    if (sigsetjmp(escape, 0)) {
        guard.escape = outer;
        return 0;
    }
    guard.escape = &escape;
    int succeeded = taken.function(taken.context, index, releasee);
    guard.escape = outer;
    return succeeded;
}

static void post_job(dThreadingImplementationID threading, int *fault, dCallReleaseeID *releasee,
                     ddependencycount_t dependencies, dCallReleaseeID dependent, dCallWaitID wait,
                     dThreadedCallFunction *function, void *context, dcallindex_t index,
                     const char *name) {
    for (job *slot = guard.jobs; slot < guard.jobs + MOST_JOBS; slot++) {
        if (!slot->function) {
            *slot = (job){function, context};
            function = run_job;
            context = slot;
            break;
        }
    }
    process.post_unguarded(threading, fault, releasee, dependencies, dependent, wait, function,
                           context, index, name);
}

static bool guard_jobs(void) {
    dThreadingImplementationID sample = dThreadingAllocateSelfThreadedImplementation();
    if (sample) {
        process.threading = *dThreadingImplementationGetFunctions(sample);
        process.post_unguarded = process.threading.post_call;
        process.threading.post_call = post_job;
        dThreadingFreeImplementation(sample);
    }
    return process.post_unguarded != NULL;
}

static void initialise(void) {
    process.usable = dCheckConfiguration("ODE_double_precision") && dInitODE2(0) && guard_jobs();
    process.message_handler = dGetMessageHandler();
    process.debug_handler = dGetDebugHandler();
    dSetMessageHandler(on_message);
    dSetDebugHandler(on_assertion);
}

od_status od_ode_start(void) {
    pthread_once(&process.once, initialise);
    return process.usable ? OD_OK : od_fail(OD_UNSUPPORTED, "Odeon needs ODE in double precision");
}

void od_ode_use_threading(dWorldID world, dThreadingImplementationID threading) {
    dWorldSetStepThreadingImplementation(world, &process.threading, threading);
}

bool od_ode_guard(void (*calls)(void *context), void *context) {
    sigjmp_buf escape;
    guard.complained = guard.crashed = false;
    guard.escape = &escape;
    if (!sigsetjmp(escape, 0)) {
        calls(context);
    }
    guard.escape = NULL;
    return !guard.crashed;
}

typedef struct step_call {
    int (*stepper)(dWorldID world, dReal step);
    dWorldID world;
    double step;
} step_call;

static void take_step(void *context) {
    const step_call *call = context;
    int stepped = call->stepper(call->world, call->step);
    guard.complained |= !stepped;
}

static od_ode_outcome step_guarded(step_call call) {
    if (!od_ode_guard(take_step, &call)) {
        return OD_ODE_CRASHED;
    }
    return guard.complained ? OD_ODE_GAVE_UP : OD_ODE_SOLVED;
}

od_ode_outcome od_ode_step(dWorldID world, double step, int iterations) {
    if (iterations == 0) {
        return step_guarded((step_call){dWorldStep, world, step});
    }
    /* QuickStep shuffles its rows with the process's one seed. */
    pthread_mutex_lock(&process.seed_lock);
    unsigned long seed = dRandGetSeed();
    dRandSetSeed(0);
    dWorldSetQuickStepNumIterations(world, iterations);
    od_ode_outcome outcome = step_guarded((step_call){dWorldQuickStep, world, step});
    dRandSetSeed(seed);
    pthread_mutex_unlock(&process.seed_lock);
    return outcome;
}
