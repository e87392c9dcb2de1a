/* Bounds on each signal that a path or a glob matches. */
#include "base/array.h"
#include "base/glob.h"
#include "check/series.h"

#include <odeon/object.h>
#include <odeon/signal.h>

typedef struct signal_state {
    od_signal_list *signals;
    od_series *series; /* one for each */
} signal_state;

static bool start(od_watch *watch) {
    signal_state *state = watch->state;
    state->signals = od_retain(od_scene_match_signals(watch->scene, watch->def.signal));
    if (!state->signals || !od_watch_count_subjects(watch, od_signal_list_count(state->signals))) {
        return false;
    }
    state->series = calloc((size_t)od_signal_list_count(state->signals), sizeof *state->series);
    if (!state->series) {
        od_out_of_memory();
        return false;
    }
    watch->verdict.signal = od_signal_path(od_signal_list_at(state->signals, 0));
    return true;
}

static void sample(od_watch *watch) {
    signal_state *state = watch->state;
    for (int i = 0; i < od_signal_list_count(state->signals); i++) {
        od_series_add(&state->series[i], watch,
                      od_signal_read(od_signal_list_at(state->signals, i)));
    }
}

/* Of the signals that a glob matches, the verdict names the one that failed earliest. */
static void judge(od_watch *watch) {
    signal_state *state = watch->state;
    int count = od_signal_list_count(state->signals);
    int failures = 0;
    int chosen = 0;
    uint64_t earliest = UINT64_MAX;
    for (int i = 0; i < count; i++) {
        od_sample deciding;
        if (!od_series_passes(&state->series[i], watch, &deciding)) {
            failures++;
            chosen = deciding.tick < earliest ? i : chosen;
            earliest = deciding.tick < earliest ? deciding.tick : earliest;
        }
    }
    watch->verdict.signal = od_signal_path(od_signal_list_at(state->signals, chosen));
    od_series_settle(&state->series[chosen], watch,
                     od_is_glob(watch->def.signal) ? watch->verdict.signal : "it");
    if (count > 1) {
        od_text_printf(&watch->actual, "; %d of %d signals failed", failures, count);
    }
}

static void stop(void *memory) {
    signal_state *state = memory;
    od_release(state->signals);
    free(state->series);
}

const od_watcher od_signal_watcher = {
    .state_size = sizeof(signal_state),
    .start = start,
    .sample = sample,
    .judge = judge,
    .stop = stop,
};
