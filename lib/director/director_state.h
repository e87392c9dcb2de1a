/* The inside of a director, for the files that implement it. */
#ifndef OD_DIRECTOR_DIRECTOR_STATE_H
#define OD_DIRECTOR_DIRECTOR_STATE_H

#include "director/pacer.h"
#include "director/scene_stack.h"

struct od_director {
    od_view *view;
    od_bus *bus;
    od_scheduler *scheduler;
    od_node *overlay;
    od_scene_stack stack;
    od_pacer pacer;

    double time_scale;
    bool stage_is_off[OD_FRAME_STAGE_COUNT];
    bool is_paused;
    uint64_t ticks_to_step;

    bool is_configured;
    bool is_in_frame;
    bool should_end, should_restart;
    bool has_ended;

    od_frame_stats frame; /* the one under way */
    od_frame_stats stats; /* the latest whole one */
    od_status failure;    /* the frame's first, kept from the handlers that run after it */
    char *failure_text;
};

/* Stamped with the running scene's time and that of the frame under way. */
od_message od_director_message(const od_director *director, od_topic topic);
void od_director_publish(od_director *director, od_topic topic);

#endif
