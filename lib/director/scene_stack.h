/* The director's scenes: the stack as it has been asked for, and what is on stage. */
#ifndef OD_DIRECTOR_SCENE_STACK_H
#define OD_DIRECTOR_SCENE_STACK_H

#include "base/array.h"

#include <odeon/director.h>

typedef struct od_scene_stack {
    od_bus *bus; /* the director's, which the running scene feeds and leads */
    od_scheduler *scheduler;

    OD_ARRAY(od_scene *) scenes; /* the root first */
    OD_ARRAY(od_scene *) held;   /* retained: those, and all that still await their cleanup */
    od_transition next_transition;
    bool was_emptied;

    od_scene *running;
    od_scene *leaving; /* in a transition; NULL if it leads to the first scene */
    od_transition transition;
    double transition_age;
} od_scene_stack;

/* The first makes the scene the top one, at `position`, and the second keeps `count` scenes. Both
 * change only the stack: what runs follows at od_scene_stack_update. */
od_status od_scene_stack_put(od_scene_stack *stack, int position, od_scene *scene,
                             const od_transition *transition);
od_status od_scene_stack_pop_to(od_scene_stack *stack, int count, const od_transition *transition);

/* Moves a transition on, and lets the top scene take over. */
void od_scene_stack_update(od_scene_stack *stack, double real_elapsed);

/* What to draw, but for the overlay. */
od_frame od_scene_stack_frame(const od_scene_stack *stack);

/* Both take every scene off the stage at once. The second keeps the root scene, and resets it. */
void od_scene_stack_clear(od_scene_stack *stack);
od_status od_scene_stack_rewind(od_scene_stack *stack);

void od_scene_stack_free(od_scene_stack *stack);

#endif
