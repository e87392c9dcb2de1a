/* Live plots of chosen signals over the last few simulated seconds. */
#ifndef OD_VIEW_VIEWER_PLOTS_H
#define OD_VIEW_VIEWER_PLOTS_H

#include <odeon/signal.h>
#include <odeon/sketch.h>

enum { OD_MOST_PLOTS = 6, OD_PLOT_SAMPLES = 500 };

typedef struct od_live_plot {
    char *path;        /* a glob, until a scene has matched it */
    od_signal *signal; /* retained; NULL while the scene has none of that name */
    double values[OD_PLOT_SAMPLES];
} od_live_plot;

typedef struct od_plots {
    od_live_plot shown[OD_MOST_PLOTS];
    int count;
    uint64_t last_sample; /* the number of the newest, counted from the start of the scene */
} od_plots;

/* The scene may be NULL. The oldest plot makes way when there is no room. */
od_status od_plots_add(od_plots *plots, od_scene *scene, const char *glob);

/* -1 if the signal is not plotted. */
int od_plots_find(const od_plots *plots, const char *path);
void od_plots_remove(od_plots *plots, int index);

/* Starts them anew in another scene, which may be NULL. */
void od_plots_bind(od_plots *plots, od_scene *scene);

/* After each tick, and after a jump in time. */
void od_plots_sample(od_plots *plots, const od_scene *scene);
void od_plots_sketch(const od_plots *plots, od_sketch *sketch);
void od_plots_free(od_plots *plots);

#endif
