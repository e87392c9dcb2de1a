/* What a sketch's widgets and a view need beyond its public interface. */
#ifndef OD_SCENE_SKETCH_INTERNAL_H
#define OD_SCENE_SKETCH_INTERNAL_H

#include "base/array.h"

#include <odeon/sketch.h>

#include <stdarg.h>

struct od_sketch {
    OD_ARRAY(od_mark) marks;
    od_pen pen;
    od_screen_point screen;
    double stacked[OD_BOTTOM_RIGHT + 1]; /* points of height that each corner's panels take */
};

/* Takes over the mark's text, also when it drops the mark. */
void od_sketch_add(od_sketch *sketch, od_mark mark);

/* Adds copies of all the marks of `other`, which may be NULL. */
void od_sketch_add_sketch(od_sketch *sketch, const od_sketch *other);

/* A string to free, or NULL. */
char *od_sketch_format(const char *format, va_list arguments) OD_PRINTF(1, 0);

#endif
