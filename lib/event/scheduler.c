/* Timers count down in two lists, one for frames and one for ticks. While a list runs, new timers
 * are appended and cancelled ones only marked; it is put in order before it next runs. */
#include "base/array.h"
#include "base/def.h"
#include "base/scalar.h"
#include "base/validate.h"
#include "event/mailbox.h"
#include "event/scheduler_internal.h"

enum { MOST_CALLS_IN_A_FRAME = 1000 };

/* So that sixty frames of 1/60 s make a second, however the sum rounds. */
#define ROUNDING_SECONDS 1e-9

/* Of a step: a time midway between two ticks goes to the later, however it rounds. */
#define TIE_SHARE 1e-6

typedef struct timer {
    od_timer id;
    od_timer_function function;
    void *user;
    double due_in, interval; /* s */
    double waited;           /* since it was last due: seconds, or for a tick timer ticks */
    uint64_t calls_left;
    int priority;
    bool paused;
    const void *target;
    const char *key; /* a counted object, so that copying a timer cannot fail */
    od_tether tether;
} timer;

typedef OD_ARRAY(timer) timer_array;

typedef struct timer_list {
    timer_array timers;
    bool is_untidy;
    bool is_running;
} timer_list;

struct od_scheduler {
    timer_list lists[2]; /* by timebase */
    od_timer last_id;
    od_scheduler *follower;
    od_mailbox posted;
};

OD_DEFINE_DEFAULTS(od_timer, .count = OD_FOREVER);

static void release_timer(const timer *gone) {
    od_release(gone->key);
    od_tether_release(gone->tether);
}

static void free_timers(timer_array *timers) {
    for (int i = 0; i < timers->count; i++) {
        release_timer(&timers->items[i]);
    }
    od_array_free(timers);
}

static bool has_ended(const timer *asked) {
    return asked->calls_left == 0 || od_tether_is_cut(&asked->tether);
}

static bool is_paused(const timer *asked) {
    return asked->paused || od_tether_is_paused(&asked->tether);
}

static void destroy_scheduler(void *object) {
    od_scheduler *scheduler = object;
    free_timers(&scheduler->lists[OD_FRAME_TIME].timers);
    free_timers(&scheduler->lists[OD_TICK_TIME].timers);
    od_release(scheduler->follower);
    od_mailbox_free(&scheduler->posted);
}

static const od_class scheduler_class = {.name = "scheduler", .destroy = destroy_scheduler};
static const od_class key_class = {.name = "timer key"};

od_scheduler *od_scheduler_create(void) {
    od_scheduler *scheduler = od_object_create(&scheduler_class, sizeof *scheduler);
    if (scheduler) {
        od_mailbox_init(&scheduler->posted);
    }
    return scheduler;
}

static int compare_timers(const void *left, const void *right) {
    const timer *a = left, *b = right;
    if (a->priority != b->priority) {
        return a->priority < b->priority ? -1 : 1;
    }
    return (a->id > b->id) - (a->id < b->id);
}

static void tidy(timer_list *list) {
    timer *timers = list->timers.items;
    int kept = 0;
    bool is_sorted = true;
    for (int i = 0; i < list->timers.count; i++) {
        if (has_ended(&timers[i])) {
            release_timer(&timers[i]);
        } else {
            is_sorted &= kept == 0 || compare_timers(&timers[kept - 1], &timers[i]) < 0;
            timers[kept++] = timers[i];
        }
    }
    list->timers.count = kept;
    if (!is_sorted) {
        od_array_sort(&list->timers, compare_timers);
    }
    list->is_untidy = false;
}

/* Walks the timers of both lists that have not ended. `position` starts at 0. */
static timer *next_timer(const od_scheduler *scheduler, int *position) {
    const timer_array *frames = &scheduler->lists[OD_FRAME_TIME].timers;
    const timer_array *ticks = &scheduler->lists[OD_TICK_TIME].timers;
    while (*position < frames->count + ticks->count) {
        int i = (*position)++;
        timer *found = i < frames->count ? &frames->items[i] : &ticks->items[i - frames->count];
        if (!has_ended(found)) {
            return found;
        }
    }
    return NULL;
}

static timer *find_by_id(const od_scheduler *scheduler, od_timer id) {
    timer *each = NULL;
    for (int position = 0; scheduler && id != 0 && (each = next_timer(scheduler, &position));) {
        if (each->id == id) {
            break;
        }
    }
    return each;
}

od_timer od_scheduler_find(const od_scheduler *scheduler, const void *target, const char *key) {
    const timer *each = NULL;
    for (int position = 0; scheduler && key && (each = next_timer(scheduler, &position));) {
        if (each->target == target && each->key && strcmp(each->key, key) == 0) {
            return each->id;
        }
    }
    return 0;
}

static bool is_valid(const od_timer_def *def) {
    if (!def->function) {
        return od_require_given("function", NULL);
    }
    return od_require_within("timebase", def->timebase, OD_TICK_TIME, OD_FRAME_TIME) &&
           od_require_not_negative("delay", def->delay) &&
           od_require_not_negative("interval", def->interval) &&
           od_require_within("count", (double)def->count, 1, INFINITY);
}

static bool copy_key(timer *into, const char *key) {
    if (!key) {
        return true;
    }
    size_t size = strlen(key) + 1;
    char *copy = od_object_create_retained(&key_class, size);
    into->key = copy ? memcpy(copy, key, size) : NULL;
    return copy != NULL;
}

/* A list that never runs must not fill up with ended timers. */
static bool make_room(timer_list *list) {
    if (list->timers.count < list->timers.capacity) {
        return true;
    }
    if (!list->is_running) {
        tidy(list);
    }
    return od_array_reserve(&list->timers, 2 * list->timers.count + 1);
}

od_timer od_scheduler_add_gated(od_scheduler *scheduler, const od_timer_def *given, od_gate *gate) {
    od_timer_def def;
    if (!od_require_object("scheduler", scheduler) || od_def_read(od_timer, &def, given) != OD_OK ||
        !is_valid(&def)) {
        od_fail_within("timer");
        return 0;
    }
    timer_list *list = &scheduler->lists[def.timebase];
    timer added = {.id = ++scheduler->last_id,
                   .function = def.function,
                   .user = def.user,
                   .due_in = def.delay,
                   .interval = def.interval,
                   .calls_left = def.count,
                   .priority = def.priority,
                   .target = def.target};
    if (!copy_key(&added, def.key) || !od_tether_tie(&added.tether, def.owner, gate) ||
        !make_room(list)) {
        release_timer(&added);
        return 0;
    }
    od_scheduler_cancel(scheduler, od_scheduler_find(scheduler, def.target, def.key));
    list->timers.items[list->timers.count++] = added;
    list->is_untidy = true;
    return added.id;
}

od_timer od_scheduler_add(od_scheduler *scheduler, const od_timer_def *def) {
    return od_scheduler_add_gated(scheduler, def, NULL);
}

static od_timer add_update(od_scheduler *scheduler, od_timebase timebase, int priority,
                           od_timer_function function, void *user) {
    od_timer_def def = od_timer_defaults();
    def.timebase = timebase;
    def.priority = priority;
    def.function = function;
    def.user = user;
    return od_scheduler_add(scheduler, &def);
}

od_timer od_scheduler_every_frame(od_scheduler *scheduler, int priority, od_timer_function function,
                                  void *user) {
    return add_update(scheduler, OD_FRAME_TIME, priority, function, user);
}

od_timer od_scheduler_every_tick(od_scheduler *scheduler, int priority, od_timer_function function,
                                 void *user) {
    return add_update(scheduler, OD_TICK_TIME, priority, function, user);
}

bool od_scheduler_has(const od_scheduler *scheduler, od_timer id) {
    return find_by_id(scheduler, id) != NULL;
}

void od_scheduler_cancel(od_scheduler *scheduler, od_timer id) {
    timer *found = find_by_id(scheduler, id);
    if (found) {
        found->calls_left = 0;
    }
}

void od_scheduler_cancel_target(od_scheduler *scheduler, const void *target) {
    timer *each = NULL;
    for (int position = 0; scheduler && target && (each = next_timer(scheduler, &position));) {
        if (each->target == target) {
            each->calls_left = 0;
        }
    }
}

static void set_target_paused(od_scheduler *scheduler, const void *target, bool paused) {
    timer *each = NULL;
    for (int position = 0; scheduler && target && (each = next_timer(scheduler, &position));) {
        if (each->target == target) {
            each->paused = paused;
        }
    }
}

void od_scheduler_pause_target(od_scheduler *scheduler, const void *target) {
    set_target_paused(scheduler, target, true);
}

void od_scheduler_resume_target(od_scheduler *scheduler, const void *target) {
    set_target_paused(scheduler, target, false);
}

od_status od_scheduler_post(od_scheduler *scheduler, void (*function)(void *user), void *user) {
    if (!od_require_object("scheduler", scheduler)) {
        return OD_INVALID;
    }
    if (!function) {
        return od_fail_field("function", "function is missing");
    }
    return od_mailbox_post(&scheduler->posted, function, user);
}

void od_scheduler_run_posted(od_scheduler *scheduler) {
    od_mailbox_run(&scheduler->posted);
}

/* The call may move the list, so the caller must look the timer up again. */
static void call_timer(timer *due, double seconds) {
    due->calls_left -= due->calls_left != OD_FOREVER;
    due->function(seconds, due->user);
}

static void run_frame_timer(timer_list *list, int index, double seconds) {
    timer *each = &list->timers.items[index];
    each->due_in -= seconds;
    each->waited += seconds;
    if (each->interval == 0 && each->due_in <= ROUNDING_SECONDS) {
        double waited = each->waited;
        each->due_in = each->waited = 0;
        call_timer(each, waited);
        return;
    }
    for (int calls = 0; each->due_in <= ROUNDING_SECONDS; calls++) {
        if (has_ended(each) || is_paused(each)) {
            return;
        }
        if (calls == MOST_CALLS_IN_A_FRAME) {
            each->due_in = each->interval;
            return;
        }
        double lateness = od_max(-each->due_in, 0);
        double waited = each->waited - lateness;
        each->waited = lateness;
        each->due_in += each->interval;
        call_timer(each, waited);
        each = &list->timers.items[index];
    }
}

static void count_tick(timer *each, double step) {
    each->due_in -= step;
    each->waited++;
}

/* What a call is early or late by carries over, so an interval between two counts of ticks keeps
 * its rate. */
static void run_tick_timer(timer_list *list, int index, double step) {
    timer *each = &list->timers.items[index];
    bool is_next_tick_nearer = each->due_in >= step * (0.5 - TIE_SHARE);
    if (is_next_tick_nearer) {
        count_tick(each, step);
        return;
    }
    /* An update covers one tick on its first call too. */
    double waited = each->interval == 0 ? od_max(each->waited, 1) : each->waited;
    each->due_in = od_max(each->due_in, -step / 2) + each->interval;
    each->waited = 0;
    count_tick(each, step);
    call_timer(each, waited * step);
}

/* Returns how many timers there were, so that the caller can tell the new ones. */
static int run_list(timer_list *list, void (*run)(timer_list *, int, double), double seconds) {
    if (list->is_untidy) {
        tidy(list);
    }
    list->is_running = true;
    int count = list->timers.count;
    for (int i = 0; i < count; i++) {
        if (has_ended(&list->timers.items[i])) {
            list->is_untidy = true;
        } else if (!is_paused(&list->timers.items[i])) {
            run(list, i, seconds);
        }
    }
    list->is_running = false;
    return count;
}

od_status od_scheduler_update(od_scheduler *scheduler, double seconds) {
    if (!od_require_object("scheduler", scheduler) ||
        !od_require_not_negative("seconds", seconds)) {
        return OD_INVALID;
    }
    timer_list *list = &scheduler->lists[OD_FRAME_TIME];
    if (list->is_running) {
        return od_fail(OD_BUSY, "a scheduler cannot be updated from one of its own timers");
    }
    OD_STRONG(od_scheduler, kept, scheduler);
    od_scheduler_run_posted(scheduler);
    run_list(list, run_frame_timer, seconds);
    return OD_OK;
}

void od_scheduler_run_tick(od_scheduler *scheduler, double step) {
    OD_STRONG(od_scheduler, kept, scheduler);
    od_scheduler_run_posted(scheduler);
    timer_list *list = &scheduler->lists[OD_TICK_TIME];
    if (list->timers.count > 0 && !list->is_running) {
        /* This tick counts towards the delay of a timer that another has just added. */
        for (int i = run_list(list, run_tick_timer, step); i < list->timers.count; i++) {
            timer *added = &list->timers.items[i];
            count_tick(added, step);
            added->due_in = od_max(added->due_in, 0);
        }
    }
    if (scheduler->follower) {
        od_scheduler_run_tick(scheduler->follower, step);
    }
}

void od_scheduler_lead(od_scheduler *scheduler, od_scheduler *follower) {
    od_scheduler *replaced = scheduler->follower;
    scheduler->follower = od_retain(follower);
    od_release(replaced);
}

/* A copy takes its gate's present generation, so a restore that brings back a removed body brings
 * back its timers too. */
static bool copy_timers(timer_array *to, const timer_array *from,
                        bool (*is_left_out)(const timer *)) {
    if (!od_array_reserve(to, from->count)) {
        return false;
    }
    for (int i = 0; i < from->count; i++) {
        timer copy = from->items[i];
        if (!is_left_out || !is_left_out(&copy)) {
            od_retain(copy.key);
            od_tether_retain(copy.tether);
            copy.tether.generation = copy.tether.gate ? copy.tether.gate->generation : 0;
            to->items[to->count++] = copy;
        }
    }
    return true;
}

static void destroy_saved_timers(void *object) {
    free_timers(object);
}

static const od_class saved_timers_class = {.name = "saved timers",
                                            .destroy = destroy_saved_timers};

void *od_scheduler_save(const od_scheduler *scheduler) {
    timer_array *saved = od_object_create(&saved_timers_class, sizeof *saved);
    bool copied = saved && copy_timers(saved, &scheduler->lists[OD_TICK_TIME].timers, has_ended);
    return copied ? saved : NULL;
}

od_status od_scheduler_restore(od_scheduler *scheduler, const void *saved) {
    timer_list *list = &scheduler->lists[OD_TICK_TIME];
    if (list->is_running) {
        return od_fail(OD_BUSY, "tick timers cannot be restored while they run");
    }
    timer_array restored = {0};
    if (!copy_timers(&restored, saved, NULL)) {
        return OD_NO_MEMORY;
    }
    free_timers(&list->timers);
    list->timers = restored;
    list->is_untidy = true;
    return OD_OK;
}
