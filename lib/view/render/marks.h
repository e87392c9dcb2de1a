/* Draws a sketch: its marks become flat triangles, in one call for each layer and image. */
#ifndef OD_VIEW_RENDER_MARKS_H
#define OD_VIEW_RENDER_MARKS_H

#include "view/render/font.h"
#include "view/render/picture.h"

/* The inputs of shaders/marks.glsl. */
typedef struct od_mark_vertex {
    float position[3];
    float offset[2];
    float box[3];
    float color[4];
} od_mark_vertex;

typedef struct od_marks {
    OD_ARRAY(od_mark_vertex) vertices;
    GLuint vertex_array, buffer;
    GLuint texture; /* of the image that is being drawn */
    od_font *font;  /* opened for the first text */
} od_marks;

/* False on failure. */
bool od_marks_draw(od_marks *marks, od_picture *picture);
void od_marks_free(od_marks *marks);

#endif
