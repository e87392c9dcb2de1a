/* Questions about one item of a draw list. */
#ifndef OD_DIRECTOR_DRAW_ITEM_H
#define OD_DIRECTOR_DRAW_ITEM_H

#include <odeon/body.h>
#include <odeon/draw.h>
#include <odeon/shape.h>

static inline bool od_item_has_shape(const od_draw_item *item, od_shape_type type) {
    return item->shape && od_shape_get_type(item->shape) == type;
}

static inline bool od_item_is_scenery(const od_draw_item *item) {
    return item->body && od_body_motion(item->body) == OD_STATIC;
}

/* The colour to draw it in: never automatic, and as the overlays change it. */
od_color od_item_color(const od_draw_item *item, od_overlays overlays);

#endif
