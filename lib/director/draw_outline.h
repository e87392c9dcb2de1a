/* A shape as a few lines. */
#ifndef OD_DIRECTOR_DRAW_OUTLINE_H
#define OD_DIRECTOR_DRAW_OUTLINE_H

#include <odeon/sketch.h>

/* Planes, and shapes of very many triangles, have none. */
void od_sketch_outline(od_sketch *sketch, const od_shape *shape, od_pose pose, od_color color);

#endif
