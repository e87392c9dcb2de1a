/* The measures of one pair's contacts, and their presence and absence. */
#include "check/expectation.h"
#include "check/watch.h"

typedef struct contact_tally {
    bool touched;
    bool is_idle;   /* as the run began, the bodies could only measure 0, and that is not what is
                       asked */
    double force;   /* of this tick */
    double total;   /* begins, or the forces of all ticks; or the largest force, depth or speed */
    uint64_t tick;  /* of that largest, of the first begin, or of the first begin too many */
    uint64_t ticks; /* whose forces are in the total */
} contact_tally;

/* The first pair that touches goes into the verdict. */
static void note_contact(od_watch *watch, const od_contact *contact) {
    contact_tally *tally = watch->tally;
    if (!tally->touched) {
        tally->touched = true;
        od_watch_blame_bodies(watch, contact->a, contact->b);
    }
}

static void count_begin(od_watch *watch, const od_contact *contact) {
    contact_tally *tally = watch->tally;
    note_contact(watch, contact);
    tally->total++;
    bool too_many = od_is_above_bounds(&watch->def, tally->total);
    if (!tally->tick && (watch->def.of == OD_OF_FIRST || too_many)) {
        tally->tick = watch->tick;
        od_watch_blame_bodies(watch, contact->a, contact->b);
    }
}

static bool keep_largest(od_watch *watch, double value) {
    contact_tally *tally = watch->tally;
    if (value <= tally->total || isnan(tally->total)) {
        return false;
    }
    tally->total = value;
    tally->tick = watch->tick;
    return true;
}

static void note_approach(od_watch *watch, const od_contact *contact) {
    note_contact(watch, contact);
    if (keep_largest(watch, contact->approach_speed)) {
        od_watch_blame_bodies(watch, contact->a, contact->b);
    }
}

static void note_load(od_watch *watch, const od_contact *contact) {
    contact_tally *tally = watch->tally;
    note_contact(watch, contact);
    tally->force += contact->normal_force;
    if (watch->def.of == OD_OF_DEPTH && keep_largest(watch, contact->depth)) {
        od_watch_blame_bodies(watch, contact->a, contact->b);
    }
}

static void sample_load(od_watch *watch) {
    contact_tally *tally = watch->tally;
    if (watch->def.of == OD_OF_FORCE) {
        tally->total += tally->force;
        tally->ticks++;
    } else if (watch->def.of == OD_OF_PEAK_FORCE) {
        keep_largest(watch, tally->force);
    }
    tally->force = 0;
}

static double measure(const od_watch *watch) {
    const contact_tally *tally = watch->tally;
    if (watch->def.of == OD_OF_FIRST) {
        return tally->touched ? (double)tally->tick * watch->step : NAN;
    }
    return watch->def.of == OD_OF_FORCE ? tally->total / (double)tally->ticks : tally->total;
}

static bool is_vacuous(const od_watch *watch) {
    return ((const contact_tally *)watch->tally)->is_idle && measure(watch) == 0;
}

static bool holds(const od_watch *watch) {
    return od_is_within_bounds(&watch->def, measure(watch)) && !is_vacuous(watch);
}

/* All but the mean force can only grow, and so can the time of a first begin that is yet to come.
 */
static bool is_lost(const od_watch *watch) {
    const contact_tally *tally = watch->tally;
    if (watch->def.of == OD_OF_FIRST) {
        return tally->touched
                   ? !holds(watch)
                   : od_is_above_bounds(&watch->def, (double)(watch->tick + 1) * watch->step);
    }
    return watch->def.of != OD_OF_FORCE && od_is_above_bounds(&watch->def, measure(watch));
}

static const char *unit_of(od_measure of) {
    return of == OD_OF_COUNT            ? ""
           : of == OD_OF_DEPTH          ? " m"
           : of == OD_OF_APPROACH_SPEED ? " m/s"
                                        : " N";
}

static void judge(od_watch *watch) {
    const contact_tally *tally = watch->tally;
    od_measure of = watch->def.of;
    uint64_t tick = tally->tick ? tally->tick : watch->tick;
    double value = measure(watch);
    bool passed = holds(watch);
    if (is_vacuous(watch)) {
        od_watch_settle(watch, false, tick, value,
                        "they can never %s, which \"near: 0\" would check. It was 0",
                        of == OD_OF_COUNT ? "touch" : "press on each other");
    } else if (!tally->touched) {
        od_watch_settle(watch, passed, tick, value, "%s",
                        watch->watcher->begin ? "no contact had begun"
                                              : "they were not in contact");
    } else if (of == OD_OF_FIRST) {
        od_watch_settle(watch, passed, tick, value, "%s first touched %s",
                        od_body_name(watch->bodies[0]), od_body_name(watch->bodies[1]));
    } else {
        od_watch_settle(watch, passed, tick, value, "it was ");
        od_watch_say_value(watch, value);
        od_text_append(&watch->actual, unit_of(of));
    }
    if (of == OD_OF_COUNT && tally->tick) {
        od_text_printf(&watch->actual, "; %s with %s was one too many",
                       od_body_name(watch->bodies[0]), od_body_name(watch->bodies[1]));
    } else if (of == OD_OF_FORCE && watch->verdict.first_tick < watch->verdict.last_tick) {
        od_text_append(&watch->actual, " over the time that ends");
    }
    od_watch_say_when(watch);
}

/* A first begin in time is final. */
static void settle_first(od_watch *watch) {
    if (watch->def.of == OD_OF_FIRST && holds(watch)) {
        judge(watch);
    }
}

static bool require_fallible(od_watch *watch) {
    return od_require_can_touch(watch->subject.pairs, "this cannot fail");
}

/* To ask for no force or no begin is how a mask is tested. Any other bound on bodies that cannot
 * meet would pass by accident. */
static bool note_idleness(od_watch *watch) {
    const od_expectation_def *def = &watch->def;
    bool asks_for_none = def->of == OD_OF_COUNT ? !od_is_within_bounds(def, 1) : def->near == 0;
    ((contact_tally *)watch->tally)->is_idle =
        !asks_for_none && !od_set_pair_can_touch(watch->subject.pairs, def->of != OD_OF_COUNT);
    return true;
}

static bool validate_begins(od_watch *watch) {
    return watch->def.of != OD_OF_COUNT || note_idleness(watch);
}

static bool validate_load(od_watch *watch) {
    return watch->def.of == OD_OF_DEPTH ? require_fallible(watch) : note_idleness(watch);
}

const od_watcher od_begins_watcher = {
    .tally_size = sizeof(contact_tally),
    .validate = validate_begins,
    .begin = count_begin,
    .sample = settle_first,
    .holds = holds,
    .is_lost = is_lost,
    .judge = judge,
};

const od_watcher od_approach_watcher = {
    .tally_size = sizeof(contact_tally),
    .validate = require_fallible,
    .begin = note_approach,
    .holds = holds,
    .is_lost = is_lost,
    .judge = judge,
};

const od_watcher od_load_watcher = {
    .tally_size = sizeof(contact_tally),
    .validate = validate_load,
    .touch = note_load,
    .sample = sample_load,
    .holds = holds,
    .is_lost = is_lost,
    .judge = judge,
};

static bool has_touched(const od_watch *watch) {
    return ((const contact_tally *)watch->tally)->touched;
}

const od_watcher od_presence_watcher = {
    .tally_size = sizeof(contact_tally),
    .begin = note_contact,
    .touch = note_contact,
    .holds = has_touched,
};

static void judge_absence(od_watch *watch) {
    od_watch_settle(watch, true, watch->tick, NAN, "they did not touch");
}

const od_watcher od_no_contact_watcher = {
    .validate = require_fallible,
    .begin = od_watch_fail_on_contact,
    .touch = od_watch_fail_on_contact,
    .holds = od_watch_is_unbroken,
    .judge = judge_absence,
};
