/* Updates and timers, on frame time or on exact ticks. Each scene has a scheduler, whose tick
 * timers are part of its snapshots, and a director has one that outlives scenes.
 * A timer's function may add, cancel and release anything. */
#ifndef ODEON_SCHEDULER_H
#define ODEON_SCHEDULER_H

#include <odeon/error.h>

#define OD_FOREVER UINT64_MAX

typedef enum od_timebase {
    OD_TICK_TIME,  /* runs as the nearest tick starts: the same at any frame rate, or with none */
    OD_FRAME_TIME, /* checked once a frame, by a director or od_scheduler_update */
} od_timebase;

/* `elapsed` is the simulated seconds since the timer was last due, or since it was added. */
typedef void (*od_timer_function)(double elapsed, void *user);

/* Zero is no timer. A scheduler never gives out a number twice. */
typedef uint64_t od_timer;

typedef struct od_timer_def {
    size_t struct_size;
    od_timer_function function;
    void *user;
    od_timebase timebase; /* ticks */
    double delay;         /* 0 simulated seconds until the first call */
    double interval;      /* 0 s: every tick or frame. A long frame makes up to 1000 missed calls */
    uint64_t count;       /* OD_FOREVER: the number of calls */
    int priority;         /* 0; lower numbers run first, and equal ones in order of adding */
    const void *target;   /* NULL; any pointer, by which timers are paused and cancelled */
    const char *key;      /* NULL; copied. A timer replaces the one with its target and key */
    const void *owner;    /* NULL; else a counted object, whose end ends the timer */
} od_timer_def;
OD_DECLARE_DEFAULTS(od_timer);

/* Autoreleased, or NULL. */
OD_API od_scheduler *od_scheduler_create(void);

/* These return zero on failure. A timer that another timer adds runs in the next frame or tick at
 * the earliest. The last two add an update: a timer that runs each time, for ever. */
OD_API od_timer od_scheduler_add(od_scheduler *scheduler, const od_timer_def *def);
OD_API od_timer od_scheduler_every_frame(od_scheduler *scheduler, int priority,
                                         od_timer_function function, void *user);
OD_API od_timer od_scheduler_every_tick(od_scheduler *scheduler, int priority,
                                        od_timer_function function, void *user);

/* The timer with this target and key, or zero. */
OD_API od_timer od_scheduler_find(const od_scheduler *scheduler, const void *target,
                                  const char *key);

/* Whether the timer has calls left to make. */
OD_API bool od_scheduler_has(const od_scheduler *scheduler, od_timer timer);

/* These take effect at once. A timer that has ended is ignored. */
OD_API void od_scheduler_cancel(od_scheduler *scheduler, od_timer timer);
OD_API void od_scheduler_cancel_target(od_scheduler *scheduler, const void *target);

/* Stop and restart the time of the timers that the target has now. */
OD_API void od_scheduler_pause_target(od_scheduler *scheduler, const void *target);
OD_API void od_scheduler_resume_target(od_scheduler *scheduler, const void *target);

/* The one call that any thread may make, while the scheduler lives. The function runs on the
 * scheduler's thread at its next frame or tick, paused or not, in order of posting. */
OD_API od_status od_scheduler_post(od_scheduler *scheduler, void (*function)(void *user),
                                   void *user);

/* Runs posted calls, then a frame of `seconds`. A director does this for its own scheduler and its
 * scene's; a program with its own loop calls it. OD_BUSY from inside a frame timer. */
OD_API od_status od_scheduler_update(od_scheduler *scheduler, double seconds);

#endif
