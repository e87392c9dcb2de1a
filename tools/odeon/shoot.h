/* Draws a scene to a picture, a numbered sequence or a video, without a display. */
#ifndef OD_TOOLS_SHOOT_H
#define OD_TOOLS_SHOOT_H

#include "look.h"

typedef struct od_render_options {
    od_look_options look;
    const char *output;
    double at;       /* the time of a picture, or a video's start; NAN for the end, or the start */
    double duration; /* the time of the end */
    double frames_per_second; /* NAN suits the format */
    double speed;

    /* Called for each frame before it is drawn, to sketch; may be NULL. */
    void (*frame)(od_scene *scene, od_view *view);
} od_render_options;

static inline od_render_options od_render_options_defaults(void) {
    return (od_render_options){.at = NAN, .frames_per_second = NAN, .speed = 1};
}

/* Rows for a table of od_option. */
/* clang-format off */
#define OD_RENDER_OPTIONS(render)                                                              \
    {"output", "OUT", "a .png, a sequence such as frame%04d.png, an .mp4 or a .gif", 'o',      \
     .text = &(render)->output},                                                               \
    {"at", "SECONDS", "when to take a picture, or to start a video", .number = &(render)->at}, \
    {"fps", "N", "frames a second: 30, or 25 for a GIF",                                       \
     .number = &(render)->frames_per_second},                                                  \
    {"speed", "FACTOR", "simulated seconds for each second shown", .number = &(render)->speed}, \
    OD_LOOK_OPTIONS(&(render)->look)
/* clang-format on */

/* Whether an output of this name is neither a sequence nor a video. */
bool od_is_one_picture(const char *path);

/* Runs the scene from its start, with a progress bar on standard error. */
od_status od_render_scene(od_scene *scene, const od_render_options *options);

#endif
