/* The shader programs, each compiled when it is first used. */
#ifndef OD_VIEW_RENDER_PROGRAMS_H
#define OD_VIEW_RENDER_PROGRAMS_H

#include <epoxy/gl.h>
#include <stdbool.h>

typedef enum od_program {
    OD_SKY_PROGRAM,
    OD_GROUND_PROGRAM,
    OD_GROUND_DISTANCE_PROGRAM,
    OD_SOLID_PROGRAM,
    OD_TEXTURED_PROGRAM,
    OD_MIRRORED_PROGRAM,
    OD_MIRRORED_TEXTURED_PROGRAM,
    OD_SHADOW_PROGRAM,
    OD_DISTANCE_PROGRAM,
    OD_MARKS_PROGRAM,
    OD_LAYER_PROGRAM,
    OD_PROGRAM_COUNT,
} od_program;

typedef struct od_programs {
    bool with_lamps; /* picks the variants that have lights besides the sun, and are slower */
    GLuint names[2][OD_PROGRAM_COUNT];
} od_programs;

/* Makes the program current and returns it, or returns 0 with a message. */
GLuint od_programs_use(od_programs *programs, od_program program);
void od_programs_free(od_programs *programs);

#endif
