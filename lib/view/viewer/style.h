/* What the viewer's panels have in common. */
#ifndef OD_VIEW_VIEWER_STYLE_H
#define OD_VIEW_VIEWER_STYLE_H

#include <odeon/sketch.h>

enum { OD_INK = 0xf0f2f7, OD_FAINT_INK = 0xa3b0c2, OD_ACCENT = 0xffb847, OD_TRACK = 0x4d5766 };
enum { OD_ALARM = 0xff7b72 };

/* One character's width and height. */
static inline od_screen_point od_character_cell(const od_sketch *sketch) {
    return od_text_extent(" ", od_sketch_pen(sketch).text_size);
}

/* For a value that is written with three decimals. */
static inline double od_without_minus_zero(double value) {
    return fabs(value) < 5e-4 ? 0 : value;
}

static inline bool od_rect_contains(od_screen_rect rect, od_screen_point point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

#endif
