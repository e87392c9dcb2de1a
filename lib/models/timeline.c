#include <odeon/timeline.h>

#include "base/array.h"
#include "base/name_map.h"
#include "base/ticks.h"
#include "base/validate.h"

#include <odeon/model.h>
#include <odeon/object.h>
#include <odeon/scene.h>
#include <odeon/snapshot.h>

#include <stdio.h>

typedef struct event {
    uint64_t start; /* tick */
    uint64_t ticks; /* that the ramp takes; 0 for a jump */
    double value;
    int input;
    int cue; /* its index as given */
} event;

typedef struct timeline {
    OD_ARRAY(event) events; /* in order of time */
    OD_ARRAY(od_signal *) inputs;
} timeline;

typedef struct input_state {
    bool ramping;
    bool warned;
    int event;
    double from;
} input_state;

typedef struct timeline_state {
    int next_event;
    input_state inputs[];
} timeline_state;

static void write_input(od_signal *input, input_state *state, double value) {
    if (od_signal_write(input, value) != OD_OK && !state->warned) {
        state->warned = true;
        od_warn("timeline: %s", od_last_error());
    }
}

static void start_event(const timeline *line, timeline_state *state, int index) {
    const event *e = &line->events.items[index];
    od_signal *input = line->inputs.items[e->input];
    input_state *progress = &state->inputs[e->input];
    progress->ramping = e->ticks > 0;
    progress->event = index;
    progress->from = od_signal_read(input);
    if (!progress->ramping) {
        write_input(input, progress, e->value);
    }
}

/* A tick gets the value that the ramp has at its end, so that a log of the input is the ramp. */
static void continue_ramp(const timeline *line, input_state *state, uint64_t tick) {
    const event *e = &line->events.items[state->event];
    uint64_t done = tick + 1 - e->start;
    double fraction = (double)done / (double)e->ticks;
    state->ramping = done < e->ticks;
    write_input(line->inputs.items[e->input], state,
                state->ramping ? state->from + (e->value - state->from) * fraction : e->value);
}

static void control(od_model *model) {
    const timeline *line = od_model_data(model);
    timeline_state *state = od_model_state(model);
    uint64_t tick = od_scene_tick(od_model_scene(model));
    while (state->next_event < line->events.count &&
           line->events.items[state->next_event].start <= tick) {
        start_event(line, state, state->next_event++);
    }
    for (int i = 0; i < line->inputs.count; i++) {
        if (state->inputs[i].ramping) {
            continue_ramp(line, &state->inputs[i], tick);
        }
    }
}

static void destroy(void *data) {
    timeline *line = data;
    for (int i = 0; i < line->inputs.count; i++) {
        od_release(line->inputs.items[i]);
    }
    od_array_free(&line->inputs);
    od_array_free(&line->events);
    free(line);
}

static timeline *allocate(void) {
    timeline *line = calloc(1, sizeof *line);
    if (!line) {
        od_out_of_memory();
    }
    return line;
}

static void *clone_timeline(const od_model *model, od_model *copy) {
    const timeline *line = od_model_data(model);
    timeline *twin = allocate();
    if (!twin) {
        return NULL;
    }
    if (!od_array_copy(&twin->events, &line->events) ||
        !od_array_resize(&twin->inputs, line->inputs.count)) {
        destroy(twin);
        return NULL;
    }
    /* An input whose owner has been removed becomes NULL, which refuses writes too. */
    for (int i = 0; i < line->inputs.count; i++) {
        const char *path = od_signal_path(line->inputs.items[i]);
        twin->inputs.items[i] = od_retain(od_scene_signal(od_model_scene(copy), path));
    }
    return twin;
}

static const od_model_class timeline_class = {
    .struct_size = sizeof timeline_class,
    .kind = "timeline",
    .control = control,
    .clone = clone_timeline,
    .destroy = destroy,
};

static bool blame_cue(int index, const char *member) {
    char field[32];
    snprintf(field, sizeof field, "%d.%s", index, member);
    if (od_last_status() != OD_NO_MEMORY) {
        od_fail_field(field, "%s", od_last_error());
    }
    return false;
}

/* `first_uses` maps each path to the first event that has it. */
static bool add_event(timeline *line, od_scene *scene, const od_cue *cue, od_name_map *first_uses) {
    int index = line->events.count;
    if (!od_require_not_negative("at", cue->at) || !od_require_not_negative("over", cue->over) ||
        !od_require_given("signal", cue->signal)) {
        return blame_cue(index, od_last_error_field());
    }
    if (!od_require_finite("value", cue->value)) {
        return blame_cue(index, "value");
    }
    double step = od_scene_time_step(scene);
    uint64_t start = od_nearest_tick(cue->at, step);
    const event *first = od_name_map_get(first_uses, cue->signal);
    event *e = &line->events.items[line->events.count++];
    *e = (event){start, od_nearest_tick(cue->at + cue->over, step) - start, cue->value,
                 first ? first->input : line->inputs.count, index};
    if (first) {
        return true;
    }
    od_signal *input = od_scene_signal(scene, cue->signal);
    /* Writing to a signal that is no input fails, with the message that is wanted here. */
    if (!input || (!od_signal_is_input(input) && od_signal_write(input, 0) != OD_OK)) {
        return blame_cue(index, "signal");
    }
    return od_array_push(&line->inputs, input) && od_retain(input) &&
           od_name_map_put(first_uses, cue->signal, e);
}

/* Only its owner knows which values an input takes, so each is tried, and the scene put back. */
static bool rehearse(const timeline *line, od_scene *scene) {
    OD_POOL_SCOPE;
    od_snapshot *before = od_snapshot_create(scene);
    if (!before) {
        return od_last_status() == OD_BUSY;
    }
    bool taken = true;
    for (int i = 0; taken && i < line->events.count; i++) {
        const event *e = &line->events.items[i];
        taken = od_signal_write(line->inputs.items[e->input], e->value) == OD_OK ||
                blame_cue(e->cue, "value");
    }
    return od_scene_restore(scene, before) == OD_OK && taken;
}

static int by_time(const void *first, const void *second) {
    const event *a = first;
    const event *b = second;
    return a->start != b->start ? (a->start < b->start ? -1 : 1) : a->cue - b->cue;
}

static bool fill(timeline *line, od_scene *scene, const od_cue *cues, int count) {
    od_name_map first_uses = {0};
    bool sound = od_array_reserve(&line->events, count);
    for (int i = 0; sound && i < count; i++) {
        sound = add_event(line, scene, &cues[i], &first_uses);
    }
    od_name_map_free(&first_uses);
    od_array_sort(&line->events, by_time);
    return sound && rehearse(line, scene);
}

od_model *od_timeline_create(od_scene *scene, const od_cue *cues, int count) {
    if (!od_require_object("scene", scene) || !od_require_not_negative("count", count) ||
        (count > 0 && !od_require_given("cues", cues))) {
        return NULL;
    }
    timeline *line = allocate();
    if (!line) {
        return NULL;
    }
    od_model *model = NULL;
    if (fill(line, scene, cues, count)) {
        size_t size = sizeof(timeline_state) + (size_t)line->inputs.count * sizeof(input_state);
        model = od_model_create(scene, &timeline_class, NULL, line, size);
    }
    if (!model) {
        destroy(line);
    }
    return model;
}
