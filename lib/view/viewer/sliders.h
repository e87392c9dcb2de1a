/* A panel with a slider for each joint, which sets the target of that joint's motor. */
#ifndef OD_VIEW_VIEWER_SLIDERS_H
#define OD_VIEW_VIEWER_SLIDERS_H

#include "base/array.h"

#include <odeon/input.h>
#include <odeon/sketch.h>

typedef struct od_slider {
    od_joint *joint; /* retained */
    const char *name;
    double low, high;
    double goal; /* NAN unless the motor's target is on its way there */
} od_slider;

typedef struct od_sliders {
    OD_ARRAY(od_slider) rows;
    bool shown;
    int first_row, row_count; /* that fit on the screen */
    od_screen_rect place, tracks;
    od_slider *held; /* or NULL */
} od_sliders;

/* Lists the joints of the scene's robots, or without any its hinges and sliders. A NULL scene frees
 * the memory. */
void od_sliders_bind(od_sliders *sliders, const od_scene *scene);

/* Whether the event was theirs. */
bool od_sliders_take_mouse(od_sliders *sliders, const od_mouse_event *mouse);

/* Once before each tick. */
void od_sliders_drive(od_sliders *sliders, double step);

/* After a jump in time. */
void od_sliders_stop(od_sliders *sliders);
void od_sliders_sketch(od_sliders *sliders, od_sketch *sketch);

#endif
