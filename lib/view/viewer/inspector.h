/* The selected body, and a table of its signals in which a click picks one to plot. */
#ifndef OD_VIEW_VIEWER_INSPECTOR_H
#define OD_VIEW_VIEWER_INSPECTOR_H

#include "base/array.h"
#include "view/viewer/plots.h"

typedef struct od_inspected {
    od_signal *signal;             /* retained */
    int field_start, field_length; /* the part of its path that names the row */
    int row, column;
    od_screen_rect place; /* where it was last drawn */
} od_inspected;

typedef struct od_inspector {
    od_body *body; /* retained, or NULL */
    OD_ARRAY(od_inspected) cells;
    od_screen_rect place;
} od_inspector;

/* NULL selects nothing, and frees the memory. */
void od_inspector_select(od_inspector *inspector, od_body *body);

/* `fraction` is where between ticks the bodies are drawn. */
void od_inspector_sketch(od_inspector *inspector, const od_plots *plots, od_sketch *sketch,
                         double fraction);

/* Whether the click was on the panel. */
bool od_inspector_click(const od_inspector *inspector, od_plots *plots, od_screen_point pointer);

#endif
