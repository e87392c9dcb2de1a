/* Chooses the colours that nodes leave open. */
#include "director/draw_item.h"

#include "base/array.h"

#include <odeon/model.h>

/* A prime count, so that rows and grids of bodies seldom line up in stripes. */
static const uint32_t palette[] = {0xe8833a, 0x2fa89a, 0xf2c14e, 0xd9534f, 0x5b9bd5, 0x8fbf5a,
                                   0xe9e2d0, 0xb07cc6, 0xf29e8e, 0x3f74b8, 0xc9a06a};
static const uint32_t machine_tones[] = {0xdfe1e5, 0xa9afb9};
enum { GROUND_TONE = 0x4d627a, TERRAIN_TONE = 0x7f9a62, SCENERY_TONE = 0xb4b2ad };
enum { TRIGGER_TONE = 0x62e08a, SLEEP_TONE = 0x7d8794 };

static const double trigger_alpha = 0.3, see_through_alpha = 0.4;

static uint32_t automatic_tone(const od_draw_item *item) {
    uint32_t number = item->body ? od_body_id(od_body_host(item->body)) : 0;
    if (item->texture) {
        return 0xffffff;
    }
    if (item->body && od_body_is_trigger(item->body)) {
        return TRIGGER_TONE;
    }
    if (od_item_has_shape(item, OD_SHAPE_PLANE) || od_item_has_shape(item, OD_SHAPE_HEIGHTFIELD)) {
        return od_item_has_shape(item, OD_SHAPE_PLANE) ? GROUND_TONE : TERRAIN_TONE;
    }
    if (od_item_is_scenery(item)) {
        return SCENERY_TONE;
    }
    if (item->mesh) {
        return machine_tones[number % OD_COUNT_OF(machine_tones)];
    }
    /* The ground is usually the first body, so the second starts the palette. */
    return palette[(number + OD_COUNT_OF(palette) - 2) % OD_COUNT_OF(palette)];
}

od_color od_item_color(const od_draw_item *item, od_overlays overlays) {
    od_color color = item->color;
    if (color.red < 0) {
        color = od_color_hex(automatic_tone(item));
        color.alpha = item->color.alpha;
        color.alpha *= item->body && od_body_is_trigger(item->body) ? trigger_alpha : 1;
    }
    if (!item->body || od_item_is_scenery(item)) {
        return color;
    }
    if (overlays & OD_SHOW_SLEEP && od_body_is_asleep(item->body)) {
        double alpha = color.alpha;
        color = od_color_hex(SLEEP_TONE);
        color.alpha = alpha;
    }
    color.alpha *= overlays & OD_SHOW_TRANSPARENT ? see_through_alpha : 1;
    return color;
}
