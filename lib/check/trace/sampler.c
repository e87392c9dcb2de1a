#include "check/trace/sampler.h"

#include "base/glob.h"
#include "base/name_map.h"
#include "base/suggest.h"
#include "base/validate.h"

#include <odeon/contact.h>
#include <odeon/model.h>
#include <odeon/object.h>
#include <odeon/scene.h>

static double or_else(double given, double otherwise) {
    return isnan(given) ? otherwise : given;
}

bool od_require_signal_tolerance(od_signal_tolerance entry) {
    return od_require_given("signal", entry.signal) &&
           od_require_not_negative("absolute", or_else(entry.absolute, 0)) &&
           od_require_not_negative("relative", or_else(entry.relative, 0));
}

bool od_require_contact_tolerance(od_contact_tolerance entry) {
    return od_require_given("a", entry.a) && od_require_given("b", entry.b) &&
           od_require_not_negative("time", or_else(entry.time, 0));
}

/* `columns` maps each path so far to its place in the header, which has room for all of them. */
static bool add_signal(od_sampler *sampler, od_name_map *columns, od_signal *signal,
                       od_signal_tolerance entry) {
    od_signal_tolerance *column = od_name_map_get(columns, od_signal_path(signal));
    if (!column) {
        entry.signal = od_signal_path(signal);
        if (!od_trace_header_add_signal(&sampler->header, entry) ||
            !od_array_push(&sampler->signals, signal)) {
            return false;
        }
        od_retain(signal);
        column = &od_array_last(&sampler->header.signals);
    }
    entry.signal = column->signal;
    *column = od_resolve_tolerance(entry);
    return od_name_map_put(columns, column->signal, column);
}

static bool add_signals(od_sampler *sampler, const od_trace_def *def) {
    OD_ARRAY(od_signal_list *) matches = {0};
    int total = 0;
    bool sound = true;
    for (int i = 0; sound && i < def->signal_count; i++) {
        od_signal_list *list = od_require_signal_tolerance(def->signals[i])
                                   ? od_scene_match_signals(sampler->scene, def->signals[i].signal)
                                   : NULL;
        sound = list && od_array_push(&matches, list);
        total += sound ? od_signal_list_count(list) : 0;
    }
    sound = sound && od_array_reserve(&sampler->header.signals, total);

    od_name_map columns = {0};
    for (int i = 0; sound && i < matches.count; i++) {
        for (int j = 0; sound && j < od_signal_list_count(matches.items[i]); j++) {
            od_signal *signal = od_signal_list_at(matches.items[i], j);
            sound = add_signal(sampler, &columns, signal, def->signals[i]);
        }
    }
    od_name_map_free(&columns);
    od_array_free(&matches);
    return sound;
}

static bool is_named_in(od_scene *scene, const char *glob) {
    if (strcmp(glob, "*") == 0) {
        return true;
    }
    od_suggestion nearest = {.given = glob};
    for (int i = 0; i < od_scene_body_count(scene); i++) {
        const char *name = od_body_name(od_scene_body(scene, i));
        if (od_glob_names_body(glob, name)) {
            return true;
        }
        od_suggest(&nearest, name);
    }
    od_fail_field("contacts", "no body matches \"%s\"%s", glob, nearest.hint);
    return false;
}

typedef OD_ARRAY(const char *) name_list;

static bool any_names(const name_list *globs, const char *body) {
    bool named = false;
    for (int i = 0; i < globs->count && !named; i++) {
        named = od_glob_names_body(globs->items[i], body);
    }
    return named;
}

/* A trace knows bodies only by name, so a model's that have another, as a trailer has, are listed.
 */
static bool list_names(const od_scene *scene, const char *glob, name_list *names) {
    bool listed = od_array_push(names, glob);
    for (int i = 0; listed && i < od_scene_model_count(scene); i++) {
        const od_model *model = od_scene_model(scene, i);
        int count = od_glob_matches(glob, od_model_name(model)) ? od_model_body_count(model) : 0;
        for (int k = 0; listed && k < count; k++) {
            const char *name = od_body_name(od_model_body(model, k));
            listed = any_names(names, name) || od_array_push(names, name);
        }
    }
    return listed;
}

static bool add_contacts(od_sampler *sampler, od_contact_tolerance entry) {
    entry.time = or_else(entry.time, sampler->header.step);
    name_list a = {0}, b = {0};
    bool added = od_require_contact_tolerance(entry) && is_named_in(sampler->scene, entry.a) &&
                 is_named_in(sampler->scene, entry.b) && list_names(sampler->scene, entry.a, &a) &&
                 list_names(sampler->scene, entry.b, &b);
    for (int i = 0; added && i < a.count * b.count; i++) {
        entry.a = a.items[i / b.count];
        entry.b = b.items[i % b.count];
        added = od_trace_header_add_contacts(&sampler->header, entry);
    }
    od_array_free(&a);
    od_array_free(&b);
    return added;
}

static void forget_old_events(od_sampler *sampler) {
    if (sampler->taken) {
        od_trace_tick_clear_events(&sampler->latest);
        sampler->taken = false;
    }
}

static void on_event(const od_message *message, void *user) {
    od_sampler *sampler = user;
    const od_contact *contact = od_message_contact(message);
    od_trace_event event = {message->topic, od_body_name(contact->a), od_body_name(contact->b)};
    if (od_trace_header_contacts(&sampler->header, event.a, event.b)) {
        forget_old_events(sampler);
        sampler->lost_events |= !od_trace_tick_add_event(&sampler->latest, event);
    }
}

/* Before every other subscriber, so that none can hide an event by stopping it. */
static bool listen_for_events(od_sampler *sampler) {
    od_subscription_def def = od_subscription_defaults();
    def.handler = on_event;
    def.user = sampler;
    def.priority = INT_MIN;
    for (int i = 0; i < OD_EVENT_KIND_COUNT; i++) {
        def.topic = od_event_kinds[i].topic;
        if (!od_bus_subscribe_with(od_scene_bus(sampler->scene), &def)) {
            return false;
        }
    }
    return true;
}

od_status od_sampler_start(od_sampler *sampler, od_scene *scene, const od_trace_def *def) {
    if (!od_require_within("every", def->every, 1, INT_MAX) ||
        (def->signal_count > 0 && !od_require_given("signals", def->signals)) ||
        (def->contact_count > 0 && !od_require_given("contacts", def->contacts))) {
        return OD_INVALID;
    }
    sampler->scene = od_retain(scene);
    sampler->stride = sampler->stride > 0 ? sampler->stride : 1;
    sampler->header.step = od_scene_time_step(scene) * sampler->stride;
    sampler->header.start = od_sampler_now(sampler);
    sampler->header.may_add_signals = def->poses;
    sampler->header.every = def->every;

    bool sound = add_signals(sampler, def);
    for (int i = 0; sound && i < def->contact_count; i++) {
        sound = add_contacts(sampler, def->contacts[i]);
    }
    sound = sound && od_array_resize(&sampler->latest.values, sampler->signals.count) &&
            (def->contact_count <= 0 || listen_for_events(sampler));
    return sound ? OD_OK : od_last_status();
}

uint64_t od_sampler_now(const od_sampler *sampler) {
    return od_scene_tick(sampler->scene) / (uint64_t)sampler->stride;
}

od_status od_sampler_take(od_sampler *sampler) {
    forget_old_events(sampler);
    sampler->taken = true;
    sampler->latest.tick = od_sampler_now(sampler);
    if (od_trace_is_sampled(&sampler->header, sampler->latest.tick)) {
        for (int i = 0; i < sampler->signals.count; i++) {
            sampler->latest.values.items[i] = od_signal_read(sampler->signals.items[i]);
        }
    }
    return sampler->lost_events ? od_out_of_memory() : OD_OK;
}

void od_sampler_free(od_sampler *sampler) {
    if (sampler->scene) {
        od_bus_unsubscribe_user(od_scene_bus(sampler->scene), sampler);
    }
    for (int i = 0; i < sampler->signals.count; i++) {
        od_release(sampler->signals.items[i]);
    }
    od_array_free(&sampler->signals);
    od_release(sampler->scene);
    od_trace_header_free(&sampler->header);
    od_trace_tick_free(&sampler->latest);
    *sampler = (od_sampler){0};
}
