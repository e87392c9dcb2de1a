/* What scenes, nodes and the director need from a scheduler. */
#ifndef OD_EVENT_SCHEDULER_INTERNAL_H
#define OD_EVENT_SCHEDULER_INTERNAL_H

#include "event/tether.h"

#include <odeon/scheduler.h>

/* Runs posted calls and the timers that are due as a tick starts, then the follower's. */
void od_scheduler_run_tick(od_scheduler *scheduler, double step);
void od_scheduler_run_posted(od_scheduler *scheduler);

/* Has `follower`, which is retained and may be NULL, count this scheduler's ticks too. */
void od_scheduler_lead(od_scheduler *scheduler, od_scheduler *follower);

/* The tick timers as they stand, in an autoreleased object; NULL on failure. */
void *od_scheduler_save(const od_scheduler *scheduler);

/* Replaces the tick timers, or fails and changes nothing. */
od_status od_scheduler_restore(od_scheduler *scheduler, const void *saved);

od_timer od_scheduler_add_gated(od_scheduler *scheduler, const od_timer_def *def, od_gate *gate);

#endif
