/* Finds the part of a draw list that is worth looking at. */
#include "director/draw_item.h"
#include "geometry/visual.h"

/* Scenery up to this many times the size of what moves is framed with it. */
static const double scenery_ratio = 8;

static od_bounds bounds_of(const od_draw_item *item) {
    return od_visual_bounds(item->shape, item->mesh, item->pose);
}

/* For a plane, the point on it that is nearest to `center`. */
static od_bounds scenery_bounds(const od_draw_item *item, od_vec3 center) {
    if (!od_item_has_shape(item, OD_SHAPE_PLANE)) {
        return bounds_of(item);
    }
    od_vec3 local = od_pose_unapply(item->pose, center);
    od_vec3 foot = od_pose_apply(item->pose, od_v3(local.x, local.y, 0));
    return (od_bounds){foot, foot};
}

od_bounds od_draw_list_focus(const od_draw_list *list) {
    od_bounds moving = od_no_bounds(), all = od_no_bounds();
    for (int i = 0; i < od_draw_list_count(list); i++) {
        const od_draw_item *item = od_draw_list_item(list, i);
        if (!od_item_has_shape(item, OD_SHAPE_PLANE)) {
            od_bounds bounds = bounds_of(item);
            all = od_join_bounds(all, bounds);
            moving = od_item_is_scenery(item) ? moving : od_join_bounds(moving, bounds);
        }
    }
    if (moving.min.x > moving.max.x) {
        return all.min.x > all.max.x ? (od_bounds){{-1, -1, 0}, {1, 1, 1}} : all;
    }
    od_bounds focus = moving;
    double largest = scenery_ratio * od_distance(moving.min, moving.max);
    for (int i = 0; i < od_draw_list_count(list); i++) {
        const od_draw_item *item = od_draw_list_item(list, i);
        if (od_item_is_scenery(item)) {
            od_bounds both =
                od_join_bounds(moving, scenery_bounds(item, od_lerp(moving.min, moving.max, 0.5)));
            focus =
                od_distance(both.min, both.max) <= largest ? od_join_bounds(focus, both) : focus;
        }
    }
    return focus;
}
