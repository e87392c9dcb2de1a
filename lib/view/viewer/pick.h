/* Finds the body under the pointer, by what is drawn rather than by what collides. */
#ifndef OD_VIEW_VIEWER_PICK_H
#define OD_VIEW_VIEWER_PICK_H

#include <odeon/display.h>

typedef struct od_pick {
    od_body *body; /* NULL for the sky, a plane, or a visual of no body */
    od_vec3 grip;  /* in that body's frame */
    double depth;  /* metres ahead of the eye */
} od_pick;

/* From the eye to the point under the pointer that is one metre ahead. */
od_vec3 od_sight_through(const od_view *view, od_screen_point pointer);

/* `fraction` is where between ticks the bodies are drawn. */
od_pick od_pick_body(const od_view *view, const od_scene *scene, double fraction,
                     od_screen_point pointer);

#endif
