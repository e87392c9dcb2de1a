#include "director/pacer.h"

#include "base/scalar.h"
#include "base/unused.h"
#include "base/validate.h"
#include "base/wall_clock.h"

#include <errno.h>
#include <time.h>

#define NANOSECONDS 1e9

static double system_now(OD_UNUSED void *user) {
    return od_wall_seconds();
}

static void system_sleep(double seconds, OD_UNUSED void *user) {
    struct timespec left = {(time_t)seconds, (long)(fmod(seconds, 1) * NANOSECONDS)};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}

od_clock od_system_clock(void) {
    return (od_clock){.now = system_now, .sleep = system_sleep};
}

/* Each frame is due one period after the last was due, so that oversleeping does not add up. A
 * frame that is already late starts the count anew, so that none rush to make up for it. */
static double wait_until_due(od_pacer *pacer, double now) {
    double period = pacer->frame_rate > 0 ? 1 / pacer->frame_rate : 0;
    double wait = od_min(pacer->last_due + period - now, period);
    if (!(wait > 0) || !pacer->clock.sleep) {
        pacer->last_due = now;
        return now;
    }
    pacer->last_due = now + wait;
    pacer->clock.sleep(wait, pacer->clock.user);
    return pacer->clock.now(pacer->clock.user);
}

double od_pacer_next_frame(od_pacer *pacer) {
    double now = pacer->clock.now(pacer->clock.user);
    if (!pacer->has_started) {
        pacer->has_started = true;
        pacer->last_frame = pacer->last_due = now;
        return 0;
    }
    now = wait_until_due(pacer, now);
    double elapsed = now - pacer->last_frame;
    pacer->last_frame = now;
    return elapsed > 0 && elapsed < OD_LARGEST_VALUE ? elapsed : 0;
}
