/* A view's inside, shared by the files that give it pictures and input. */
#ifndef OD_DIRECTOR_VIEW_STATE_H
#define OD_DIRECTOR_VIEW_STATE_H

#include <odeon/display.h>
#include <odeon/object.h>

enum { OD_MOST_HELD_KEYS = 32, OD_MOST_GAMEPADS = 8, OD_VIEW_LAYERS = 2 };

typedef struct od_view_input {
    od_bus *bus; /* these two only during a poll */
    const od_message *stamp;
    bool blocked;
    od_key held[OD_MOST_HELD_KEYS];
    int held_count;
    double gamepads[OD_MOST_GAMEPADS][OD_PAD_RIGHT + 1];
} od_view_input;

typedef enum od_outlook_source {
    OD_UNSEEN, /* there is no viewpoint yet */
    OD_FRAMED, /* the view chose it */
    OD_GIVEN,  /* by od_view_set_viewpoint */
} od_outlook_source;

/* How one scene is being looked at. */
typedef struct od_outlook {
    od_weak *scene;
    od_outlook_source source;
    od_viewpoint viewpoint;
} od_outlook;

struct od_view {
    const od_view_class *type;
    od_view_class functions; /* the type's, with NULL for those that it predates */
    void *data;
    od_resize_event size;
    od_view_input input;
    od_overlays overlays;
    od_sketch *sketch;
    od_outlook outlooks[OD_VIEW_LAYERS]; /* the latest first */
    od_viewpoint viewpoint;
    od_draw_list *lists[OD_VIEW_LAYERS];
    od_view_layer layers[OD_VIEW_LAYERS];
    int layer_count;
};

/* Ignores a size that makes no sense, and returns false. */
bool od_view_resize(od_view *view, od_resize_event size);

#endif
