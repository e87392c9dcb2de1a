#include "view/viewer/plots.h"

#include "base/array.h"

#include <odeon/object.h>
#include <odeon/scene.h>

static const double span = 5; /* simulated seconds */

static uint64_t sample_number(const od_scene *scene) {
    double ticks = fmax(round(span / OD_PLOT_SAMPLES / od_scene_time_step(scene)), 1);
    return od_scene_tick(scene) / (uint64_t)ticks;
}

int od_plots_find(const od_plots *plots, const char *path) {
    for (int i = 0; i < plots->count; i++) {
        if (strcmp(plots->shown[i].path, path) == 0) {
            return i;
        }
    }
    return -1;
}

void od_plots_remove(od_plots *plots, int index) {
    od_live_plot *plot = &plots->shown[index];
    free(plot->path);
    od_release(plot->signal);
    plots->count--;
    memmove(plot, plot + 1, (size_t)(plots->count - index) * sizeof *plot);
}

static od_status append(od_plots *plots, const char *path, od_signal *signal) {
    if (od_plots_find(plots, path) >= 0) {
        return OD_OK;
    }
    char *copy = strdup(path);
    if (!copy) {
        return od_out_of_memory();
    }
    if (plots->count == OD_MOST_PLOTS) {
        od_plots_remove(plots, 0);
    }
    od_live_plot *plot = &plots->shown[plots->count++];
    plot->path = copy;
    plot->signal = od_retain(signal);
    for (int i = 0; i < OD_PLOT_SAMPLES; i++) {
        plot->values[i] = signal && i == OD_PLOT_SAMPLES - 1 ? od_signal_read(signal) : NAN;
    }
    return OD_OK;
}

od_status od_plots_add(od_plots *plots, od_scene *scene, const char *glob) {
    if (!scene) {
        return append(plots, glob, NULL);
    }
    OD_POOL_SCOPE;
    const od_signal_list *matches = od_scene_match_signals(scene, glob);
    od_status status = matches ? OD_OK : od_last_status();
    for (int i = 0; status == OD_OK && i < od_signal_list_count(matches) && i < OD_MOST_PLOTS;
         i++) {
        od_signal *signal = od_signal_list_at(matches, i);
        status = append(plots, od_signal_path(signal), signal);
    }
    return status;
}

void od_plots_bind(od_plots *plots, od_scene *scene) {
    char *paths[OD_MOST_PLOTS];
    int count = plots->count;
    for (int i = 0; i < count; i++) {
        paths[i] = plots->shown[i].path;
        od_release(plots->shown[i].signal);
    }
    plots->count = 0;
    plots->last_sample = scene ? sample_number(scene) : 0;
    for (int i = 0; i < count; i++) {
        if (od_plots_add(plots, scene, paths[i]) != OD_OK) {
            append(plots, paths[i], NULL);
        }
        free(paths[i]);
    }
}

/* Moves the values toward the past, or with a negative count back again, leaving gaps. */
static void scroll(double *values, int64_t count) {
    int gap = (int)(llabs(count) < OD_PLOT_SAMPLES ? llabs(count) : OD_PLOT_SAMPLES);
    int kept = OD_PLOT_SAMPLES - gap;
    memmove(values + (count < 0 ? gap : 0), values + (count < 0 ? 0 : gap), kept * sizeof *values);
    for (int i = 0; i < gap; i++) {
        values[count < 0 ? i : kept + i] = NAN;
    }
}

void od_plots_sample(od_plots *plots, const od_scene *scene) {
    uint64_t sample = sample_number(scene);
    for (od_live_plot *plot = plots->shown; plot < plots->shown + plots->count; plot++) {
        if (plot->signal) {
            scroll(plot->values, (int64_t)(sample - plots->last_sample));
            plot->values[OD_PLOT_SAMPLES - 1] = od_signal_read(plot->signal);
        }
    }
    plots->last_sample = sample;
}

void od_plots_sketch(const od_plots *plots, od_sketch *sketch) {
    for (int i = plots->count - 1; i >= 0; i--) {
        const od_live_plot *plot = &plots->shown[i];
        if (plot->signal) {
            od_sketch_plot(sketch, OD_BOTTOM_LEFT, plot->path, plot->values, OD_PLOT_SAMPLES);
        }
    }
}

void od_plots_free(od_plots *plots) {
    while (plots->count > 0) {
        od_plots_remove(plots, plots->count - 1);
    }
}
