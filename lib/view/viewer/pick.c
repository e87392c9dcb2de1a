#include "view/viewer/pick.h"

#include "director/draw_item.h"
#include "geometry/visual.h"

#include <odeon/body.h>
#include <odeon/object.h>

/* A depth is how many of `step` lead from `eye` to a surface, and INFINITY for a miss. */
typedef struct sight {
    od_vec3 eye, step;
} sight;

typedef struct nearest {
    const od_draw_item *item;
    double depth;
} nearest;

od_vec3 od_sight_through(const od_view *view, od_screen_point pointer) {
    od_viewpoint viewpoint = od_view_viewpoint(view);
    od_screen_point screen = od_sketch_screen(od_view_sketch(view));
    double per_point = 2 * tan(viewpoint.fov / 2) / screen.y;
    return od_rotate(viewpoint.pose.rotation, od_v3(1, (screen.x / 2 - pointer.x) * per_point,
                                                    (screen.y / 2 - pointer.y) * per_point));
}

static bool passes_near(sight line, od_bounds bounds) {
    od_vec3 offset = od_sub(od_lerp(bounds.min, bounds.max, 0.5), line.eye);
    double miss = od_length(od_cross(offset, od_normalize(line.step)));
    return miss <= od_distance(bounds.min, bounds.max) / 2;
}

static double depth_of_triangle(sight line, const od_vec3 corners[3]) {
    const double slack = 1e-9; /* so that no line slips between two neighbours */
    od_vec3 first = od_sub(corners[1], corners[0]), second = od_sub(corners[2], corners[0]);
    od_vec3 normal = od_cross(first, second), offset = od_sub(corners[0], line.eye);
    od_vec3 sweep = od_cross(offset, line.step);
    double closing = od_dot(normal, line.step);
    double along_first = od_dot(sweep, second) / closing;
    double along_second = -od_dot(sweep, first) / closing;
    double depth = od_dot(normal, offset) / closing;
    bool is_inside =
        along_first >= -slack && along_second >= -slack && along_first + along_second <= 1 + slack;
    return is_inside && depth > 0 ? depth : INFINITY;
}

static double depth_of_mesh(sight line, const od_mesh *mesh) {
    double depth = INFINITY;
    for (int i = 0; mesh && i < od_mesh_triangle_count(mesh); i++) {
        od_vec3 corners[3];
        for (int k = 0; k < 3; k++) {
            corners[k] = od_mesh_corner(mesh, i, k);
        }
        depth = fmin(depth, depth_of_triangle(line, corners));
    }
    return depth;
}

static double depth_of_item(sight line, const od_draw_item *item) {
    sight local = {od_pose_unapply(item->pose, line.eye),
                   od_unrotate(item->pose.rotation, line.step)};
    if (od_item_has_shape(item, OD_SHAPE_PLANE)) {
        return local.eye.z > 0 && local.step.z < 0 ? -local.eye.z / local.step.z : INFINITY;
    }
    if (!passes_near(local, od_visual_bounds(item->shape, item->mesh, od_pose_identity()))) {
        return INFINITY;
    }
    od_vec3 origin = {0};
    const od_mesh *mesh = item->shape ? od_shape_mesh_to_draw(item->shape, &origin) : item->mesh;
    local.eye = od_sub(local.eye, origin);
    return depth_of_mesh(local, mesh);
}

/* Such as a trigger: a click goes through it if there is a body behind. */
static bool is_glass_scenery(const od_draw_item *item) {
    return item->color.alpha < 1 && !(item->body && od_body_motion(item->body) == OD_DYNAMIC);
}

static bool is_on_a_body(nearest found) {
    return found.item && found.item->body && !od_item_has_shape(found.item, OD_SHAPE_PLANE);
}

od_pick od_pick_body(const od_view *view, const od_scene *scene, double fraction,
                     od_screen_point pointer) {
    OD_POOL_SCOPE;
    od_draw_list *list = od_draw_list_create();
    od_draw_list_add_scene(list, scene, fraction, od_view_overlays(view));
    sight line = {od_view_viewpoint(view).pose.position, od_sight_through(view, pointer)};
    nearest solid = {.depth = INFINITY}, glass = {.depth = INFINITY};
    for (int i = 0; i < od_draw_list_count(list); i++) {
        const od_draw_item *item = od_draw_list_item(list, i);
        nearest *kind = is_glass_scenery(item) ? &glass : &solid;
        double depth = depth_of_item(line, item);
        if (depth < kind->depth && !(kind == &glass && od_item_has_shape(item, OD_SHAPE_PLANE))) {
            *kind = (nearest){item, depth};
        }
    }
    nearest found = !is_on_a_body(solid) && glass.depth < solid.depth ? glass : solid;
    if (!is_on_a_body(found)) {
        return (od_pick){0};
    }
    od_body *body = (od_body *)found.item->body;
    od_vec3 point = od_add_scaled(line.eye, line.step, found.depth);
    return (od_pick){body, od_pose_unapply(od_body_interpolated_pose(body, fraction), point),
                     found.depth};
}
