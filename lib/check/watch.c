#include "check/watch.h"

#include "base/number.h"
#include "check/expectation.h"

#include <odeon/object.h>

#include <inttypes.h>

enum { MAX_SUBJECTS = 2 * 1000 * 1000 };

bool od_watch_count_subjects(od_watch *watch, int count) {
    if (count > MAX_SUBJECTS - *watch->subjects) {
        od_fail(OD_INVALID, "the expectations match more signals and bodies than the limit of %d",
                MAX_SUBJECTS);
        return false;
    }
    *watch->subjects += count;
    return true;
}

bool od_watch_find_pair(od_watch *watch, od_set_pair *pair, od_name_pair names) {
    return od_set_pair_find(pair, watch->scene, names) &&
           od_watch_count_subjects(watch, pair->a.bodies.count + pair->b.bodies.count);
}

void od_watch_settle(od_watch *watch, bool passed, uint64_t tick, double value, const char *format,
                     ...) {
    watch->settled = true;
    watch->verdict.passed = passed;
    watch->verdict.tick = tick;
    watch->verdict.time = (double)tick * watch->step;
    watch->verdict.value = value;

    od_text_clear(&watch->actual);
    va_list arguments;
    va_start(arguments, format);
    od_text_vprintf(&watch->actual, format, arguments);
    va_end(arguments);
}

void od_watch_say_when(od_watch *watch) {
    od_text_printf(&watch->actual, " at %.9g s (tick %" PRIu64 ")", watch->verdict.time,
                   watch->verdict.tick);
}

void od_watch_blame_bodies(od_watch *watch, od_body *a, od_body *b) {
    od_body *blamed[2] = {od_retain(a), od_retain(b)};
    for (int i = 0; i < 2; i++) {
        od_release(watch->bodies[i]);
        watch->bodies[i] = blamed[i];
    }
}

void od_watch_say_value(od_watch *watch, double value) {
    od_text *text = &watch->actual;
    size_t start = text->length;
    bool within = od_is_within_bounds(&watch->def, value);
    for (int digits = 6; digits <= 17; digits++) {
        od_text_truncate(text, start);
        od_text_printf(text, "%.*g", digits, isnan(value) ? NAN : value);
        double shown = value;
        if (text->failed || !od_parse_number(text->data + start, &shown) ||
            od_is_within_bounds(&watch->def, shown) == within) {
            return;
        }
    }
}

void od_watch_fail_on_contact(od_watch *watch, const od_contact *contact) {
    od_watch_settle(watch, false, watch->tick, NAN, "%s %s %s", od_body_name(contact->a),
                    contact->trigger ? "overlapped" : "touched", od_body_name(contact->b));
    od_watch_say_when(watch);
    od_watch_blame_bodies(watch, contact->a, contact->b);
}

const od_verdict *od_watch_verdict(od_watch *watch) {
    od_verdict *verdict = &watch->verdict;
    od_text *message = &watch->message;
    verdict->expected = od_text_string(&watch->expected);
    verdict->actual = od_text_string(&watch->actual);
    if (watch->bodies[0]) {
        verdict->bodies =
            (od_name_pair){od_body_name(watch->bodies[0]), od_body_name(watch->bodies[1])};
    }

    od_text_clear(message);
    if (watch->def.file) {
        od_text_printf(message, watch->def.line > 0 ? "%s:%d: " : "%s: ", watch->def.file,
                       watch->def.line);
    }
    od_text_printf(message, "expected %s, %s %s", verdict->expected,
                   verdict->passed ? "and" : "but", verdict->actual);
    verdict->message = od_text_string(message);
    message->failed |= watch->expected.failed || watch->actual.failed;
    return od_text_status(message) == OD_OK ? verdict : NULL;
}
