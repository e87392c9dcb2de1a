/* Picks bodies with the mouse, and pulls them with a spring. */
#ifndef OD_VIEW_VIEWER_HAND_H
#define OD_VIEW_VIEWER_HAND_H

#include <odeon/display.h>
#include <odeon/query.h>

typedef struct od_hand {
    od_body *body; /* retained while it is held */
    od_vec3 grip;  /* in that body's frame */
    double depth;  /* of the spring's other end, ahead of the eye */
    od_screen_point pointer;
    od_vec3 goal;
} od_hand;

/* What is under the pointer; the body is NULL for nothing. */
od_hit od_hand_pick(const od_view *view, const od_scene *scene, od_screen_point pointer);

void od_hand_grab(od_hand *hand, const od_view *view, od_hit hit, od_screen_point pointer);
void od_hand_let_go(od_hand *hand);

/* Puts the spring's end under the pointer, as the view now looks. */
void od_hand_aim(od_hand *hand, const od_view *view);

/* Once before each tick. */
void od_hand_pull(od_hand *hand);
void od_hand_sketch(const od_hand *hand, od_sketch *sketch);

#endif
