/* The whole of this demo, with its checks, is a scene file. */
#include "demo.h"

const demo friction_and_bounce_demo = {
    .name = "friction-and-bounce",
    .summary = "five frictions and five restitutions, side by side",
    .picture_time = 1.1,
    .scene_file = "friction_and_bounce.yaml",
};
