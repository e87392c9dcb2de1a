/* Hears a scene's ticks and contacts, and hands them to the watches whose time it is. */
#include <odeon/expect.h>

#include "base/arena.h"
#include "base/array.h"
#include "base/def.h"
#include "base/ticks.h"
#include "base/unused.h"
#include "base/validate.h"
#include "check/expectation.h"
#include "check/pair_index.h"
#include "check/watch.h"

#include <odeon/object.h>
#include <odeon/scene.h>

typedef OD_ARRAY(od_watch *) watch_list;

struct od_checker {
    od_scene *scene;
    uint64_t tick; /* the latest that it has seen */
    uint64_t last_tick;
    bool hears_begins;
    int subjects;   /* that the watches have matched */
    od_arena arena; /* the watches, their states and their strings */
    watch_list watches;

    /* Those that hear all contacts, and those of one pair, by its number in the index. */
    watch_list general, paired;
    od_pair_index index;
};

static bool is_due(const od_watch *watch, uint64_t tick) {
    return !watch->settled && tick >= watch->verdict.first_tick && tick <= watch->verdict.last_tick;
}

static void tell(od_watch *watch, const od_contact *contact, uint64_t tick, bool begins) {
    void (*hear)(od_watch *, const od_contact *) =
        begins ? watch->watcher->begin : watch->watcher->touch;
    if (hear && is_due(watch, tick)) {
        watch->tick = tick;
        hear(watch, contact);
    }
}

static void hand_out(od_checker *checker, const od_contact *contact, uint64_t tick, bool begins) {
    for (int i = 0; i < checker->general.count; i++) {
        tell(checker->general.items[i], contact, tick, begins);
    }
    for (int i = od_pair_index_next(&checker->index, contact, 0); i >= 0;
         i = od_pair_index_next(&checker->index, contact, i + 1)) {
        tell(checker->paired.items[i], contact, tick, begins);
    }
}

static void on_begin(const od_message *message, void *user) {
    od_checker *checker = user;
    hand_out(checker, od_message_contact(message), checker->tick + 1, true);
}

static void on_touch(const od_contact *contact, void *user) {
    od_checker *checker = user;
    hand_out(checker, contact, checker->tick, false);
}

static void fail_undecided(od_checker *checker, const char *what_happened) {
    for (int i = 0; i < checker->watches.count; i++) {
        od_watch *watch = checker->watches.items[i];
        if (!watch->settled) {
            od_watch_settle(watch, false, checker->tick, NAN, "%s", what_happened);
            od_watch_say_when(watch);
        }
    }
}

static void end_tick(od_watch *watch) {
    if (is_due(watch, watch->tick) && watch->watcher->sample) {
        watch->watcher->sample(watch);
    }
    if (!watch->settled && watch->tick == watch->verdict.last_tick) {
        watch->watcher->judge(watch);
    }
}

/* Notices a rewind before any event of the tick is heard, so that no tick counts twice. */
static void on_step(OD_UNUSED const od_message *message, void *user) {
    od_checker *checker = user;
    if (od_scene_tick(checker->scene) != checker->tick) {
        fail_undecided(checker, "the scene was rewound or restored");
    }
}

static void on_post_step(OD_UNUSED const od_message *message, void *user) {
    od_checker *checker = user;
    checker->tick = od_scene_tick(checker->scene);
    bool wants_contacts = false;
    for (int i = 0; i < checker->watches.count; i++) {
        od_watch *watch = checker->watches.items[i];
        watch->tick = checker->tick;
        wants_contacts |= watch->watcher->touch && is_due(watch, watch->tick);
    }
    if (wants_contacts && od_scene_visit_contacts(checker->scene, on_touch, checker) != OD_OK) {
        fail_undecided(checker, od_last_error());
    }
    for (int i = 0; i < checker->watches.count; i++) {
        end_tick(checker->watches.items[i]);
    }
}

/* Ahead of other subscribers, which could stop a message or change the scene. */
static bool subscribe(od_checker *checker, od_topic topic, od_handler handler) {
    od_subscription_def def = od_subscription_defaults();
    def.topic = topic;
    def.handler = handler;
    def.user = checker;
    def.priority = INT_MIN;
    return od_bus_subscribe_with(od_scene_bus(checker->scene), &def) != 0;
}

static void free_watch(od_watch *watch) {
    watch->watcher->stop(watch->state);
    od_watch_blame_bodies(watch, NULL, NULL);
    od_text_free(&watch->expected);
    od_text_free(&watch->actual);
    od_text_free(&watch->message);
}

static void destroy(void *object) {
    od_checker *checker = object;
    od_bus_unsubscribe_user(od_scene_bus(checker->scene), checker);
    for (int i = 0; i < checker->watches.count; i++) {
        free_watch(checker->watches.items[i]);
    }
    od_array_free(&checker->watches);
    od_array_free(&checker->general);
    od_array_free(&checker->paired);
    od_pair_index_free(&checker->index);
    od_arena_free(&checker->arena);
    od_release(checker->scene);
}

static const od_class checker_class = {"checker", destroy, false};

od_checker *od_checker_create(od_scene *scene, double end) {
    if (!od_require_object("scene", scene) || !od_require_not_negative("end", end)) {
        return NULL;
    }
    uint64_t last_tick = od_nearest_tick(end, od_scene_time_step(scene));
    if (last_tick < od_scene_tick(scene)) {
        od_fail_field("end", "the end, %g s, has passed: the scene is at %g s", end,
                      od_scene_time(scene));
        return NULL;
    }
    od_checker *checker = od_object_create(&checker_class, sizeof *checker);
    if (!checker) {
        return NULL;
    }
    *checker = (od_checker){od_retain(scene), od_scene_tick(scene), .last_tick = last_tick};
    return subscribe(checker, OD_PHYSICS_STEP, on_step) &&
                   subscribe(checker, OD_POST_STEP, on_post_step)
               ? checker
               : NULL;
}

static const od_watcher *watcher_for(const od_expectation_def *def) {
    static const od_watcher *const watchers[] = {
        [OD_EXPECT_SIGNAL] = &od_signal_watcher,
        [OD_EXPECT_CONTACT] = &od_load_watcher,
        [OD_EXPECT_CLEARANCE] = &od_clearance_watcher,
        [OD_EXPECT_NO_CONTACT] = &od_no_contact_watcher,
        [OD_EXPECT_CONTACT_ORDER] = &od_order_watcher,
        [OD_EXPECT_ONLY_CONTACTS] = &od_only_contacts_watcher,
    };
    return def->of == OD_OF_FIRST || def->of == OD_OF_COUNT ? &od_begins_watcher
                                                            : watchers[def->kind];
}

static od_watch *create_watch(od_checker *checker, const od_expectation_def *def) {
    double step = od_scene_time_step(checker->scene);
    od_tick_span run = {checker->tick, checker->last_tick};
    od_tick_span ticks;
    if (!od_validate_expectation(def) || !od_expectation_ticks(def, run, step, &ticks)) {
        return NULL;
    }
    const od_watcher *watcher = watcher_for(def);
    od_watch *watch = od_arena_array(&checker->arena, od_watch, 1);
    void *state = od_arena_allocate(&checker->arena, watcher->state_size);
    if (!watch || !state) {
        return NULL;
    }
    *watch = (od_watch){*def,
                        watcher,
                        state,
                        .scene = checker->scene,
                        .step = step,
                        .tick = checker->tick,
                        .subjects = &checker->subjects};
    watch->verdict = (od_verdict){.def = &watch->def,
                                  .first_tick = ticks.first,
                                  .last_tick = ticks.last,
                                  .low = od_lower_bound(def),
                                  .high = od_upper_bound(def)};
    return od_keep_expectation(&checker->arena, &watch->def) ? watch : NULL;
}

/* Begins cost nothing while nobody subscribes to them. */
static bool hear_begins(od_checker *checker) {
    checker->hears_begins =
        checker->hears_begins || (subscribe(checker, OD_CONTACT_BEGIN, on_begin) &&
                                  subscribe(checker, OD_TRIGGER_ENTER, on_begin));
    return checker->hears_begins;
}

static bool enlist(od_checker *checker, od_watch *watch) {
    watch_list *hearers = watch->pair ? &checker->paired : &checker->general;
    if (!od_array_reserve(&checker->watches, checker->watches.count + 1) ||
        !od_array_reserve(hearers, hearers->count + 1) ||
        (watch->pair && !od_pair_index_add(&checker->index, watch->pair))) {
        return false;
    }
    checker->watches.items[checker->watches.count++] = watch;
    if (watch->pair || watch->watcher->begin || watch->watcher->touch) {
        hearers->items[hearers->count++] = watch;
    }
    return true;
}

static bool start_watch(od_checker *checker, od_watch *watch) {
    od_describe_expectation(&watch->expected, &watch->def);
    if (!watch->watcher->start(watch) || (watch->watcher->begin && !hear_begins(checker)) ||
        !enlist(checker, watch)) {
        free_watch(watch);
        return false;
    }
    end_tick(watch);
    return true;
}

od_status od_checker_add(od_checker *checker, const od_expectation_def *def) {
    od_expectation_def full;
    if (!od_require_object("checker", checker) ||
        od_def_read(od_expectation, &full, def) != OD_OK) {
        return OD_INVALID;
    }
    if (od_scene_tick(checker->scene) != checker->tick || checker->tick > checker->last_tick) {
        return od_fail(OD_INVALID, "the checker's run is over");
    }
    int subjects = checker->subjects;
    od_watch *watch = create_watch(checker, &full);
    if (watch && start_watch(checker, watch)) {
        return OD_OK;
    }
    checker->subjects = subjects;
    return !full.file        ? od_last_status()
           : full.line <= 0  ? od_fail_within("%s", full.file)
           : full.column > 0 ? od_fail_within("%s:%d:%d", full.file, full.line, full.column)
                             : od_fail_within("%s:%d", full.file, full.line);
}

int od_checker_count(const od_checker *checker) {
    return checker ? checker->watches.count : 0;
}

od_status od_checker_run(od_checker *checker) {
    if (!od_require_object("checker", checker)) {
        return OD_INVALID;
    }
    uint64_t now = od_scene_tick(checker->scene);
    return now < checker->last_tick ? od_scene_step(checker->scene, checker->last_tick - now)
                                    : OD_OK;
}

/* Before its last tick a watch fails, for now: by a bound that is already broken if there is one,
 * and otherwise because the run stopped. */
static void judge_early(od_checker *checker, od_watch *watch) {
    watch->tick = checker->tick;
    bool is_series =
        watch->watcher == &od_signal_watcher || watch->watcher == &od_clearance_watcher;
    if (is_series && watch->def.of == OD_OF_EACH_TICK && watch->tick >= watch->verdict.first_tick) {
        watch->watcher->judge(watch);
    }
    if (!watch->settled || watch->verdict.passed) {
        od_watch_settle(watch, false, checker->tick, NAN, "the run stopped");
        od_watch_say_when(watch);
    }
    watch->settled = false;
}

const od_verdict *od_checker_verdict(od_checker *checker, int index) {
    if (index < 0 || index >= od_checker_count(checker)) {
        od_fail(OD_NOT_FOUND, "the checker has no expectation %d", index);
        return NULL;
    }
    od_watch *watch = checker->watches.items[index];
    if (!watch->settled) {
        judge_early(checker, watch);
    }
    return od_watch_verdict(watch);
}

int od_checker_failure_count(od_checker *checker) {
    if (!od_require_object("checker", checker)) {
        return -1;
    }
    int failures = 0;
    for (int i = 0; i < od_checker_count(checker); i++) {
        const od_watch *watch = checker->watches.items[i];
        failures += !watch->settled || !watch->verdict.passed;
    }
    return failures;
}
