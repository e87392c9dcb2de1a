/* One expectation while a run goes on, and the watcher that serves its kind. */
#ifndef OD_CHECK_WATCH_H
#define OD_CHECK_WATCH_H

#include "base/text.h"
#include "check/body_set.h"

#include <odeon/contact.h>
#include <odeon/expect.h>

typedef struct od_watch od_watch;

/* The three that follow a tick are called only for the watch's own ticks, in this order, and may be
 * NULL. They stop once the watch is settled. */
typedef struct od_watcher {
    size_t state_size;
    bool (*start)(od_watch *watch); /* finds what the names mean */
    void (*begin)(od_watch *watch, const od_contact *contact);
    void (*touch)(od_watch *watch, const od_contact *contact); /* each contact that there is */
    void (*sample)(od_watch *watch);
    void (*judge)(od_watch *watch); /* settles the watch, after its last tick */
    void (*stop)(void *state);      /* also after a failed start */
} od_watcher;

struct od_watch {
    od_expectation_def def;
    const od_watcher *watcher;
    void *state;
    const od_set_pair *pair; /* set by `start`: only its contacts are heard. NULL hears all */
    od_scene *scene;
    double step;
    uint64_t tick; /* that is being watched */
    bool settled;
    od_verdict verdict;
    od_text expected, actual, message;
    int *subjects;      /* how many signals and bodies all of the checker's watches have matched */
    od_body *bodies[2]; /* of the verdict; retained */
};

extern const od_watcher od_signal_watcher;
extern const od_watcher od_clearance_watcher;
extern const od_watcher od_begins_watcher; /* first and count */
extern const od_watcher od_load_watcher;   /* force, peak force and depth */
extern const od_watcher od_no_contact_watcher;
extern const od_watcher od_order_watcher;
extern const od_watcher od_only_contacts_watcher;

/* For `start`. Both fail once the checker's watches have matched too much in all. */
bool od_watch_count_subjects(od_watch *watch, int count);
bool od_watch_find_pair(od_watch *watch, od_set_pair *pair, od_name_pair names);

/* Gives the verdict, and starts the text of what happened, which the caller may add to. */
void od_watch_settle(od_watch *watch, bool passed, uint64_t tick, double value, const char *format,
                     ...) OD_PRINTF(5, 6);

/* Adds " at 0.44 s (tick 220)", for the tick of the verdict. */
void od_watch_say_when(od_watch *watch);
void od_watch_blame_bodies(od_watch *watch, od_body *a, od_body *b);

/* A measured value, with as many digits as it takes to tell it from the bounds. */
void od_watch_say_value(od_watch *watch, double value);

/* Settles the watch as failed, by this contact in this tick. */
void od_watch_fail_on_contact(od_watch *watch, const od_contact *contact);

/* Completes the verdict's texts. NULL on failure. */
const od_verdict *od_watch_verdict(od_watch *watch);

#endif
