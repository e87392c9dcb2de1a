/* The scene and its checks are in a scene file. This adds a label to each body. */
#include "demo.h"

static void label_bodies(od_scene *scene, od_view *view) {
    od_material slope = od_scene_find_material(scene, "slope");
    od_pen pen = od_sketch_pen(od_view_sketch(view));
    od_sketch_set_pen(od_view_sketch(view), (od_pen){.width = pen.width, .text_size = 14});
    for (int i = 0; i < od_scene_body_count(scene); i++) {
        const od_body *body = od_scene_body(scene, i);
        od_material material = od_scene_find_material(scene, od_body_name(body));
        if (od_body_motion(body) == OD_DYNAMIC) {
            od_surface surface = od_scene_surface(scene, material, slope);
            bool bounces = surface.restitution > 0;
            od_sketch_label(od_view_sketch(view), od_add(od_body_position(body), od_v3(0, 0, 0.22)),
                            od_color_hex(0xffffff), "%s %g", bounces ? "e" : "µ",
                            bounces ? surface.restitution : surface.friction);
        }
    }
    od_sketch_set_pen(od_view_sketch(view), pen);
}

const demo friction_and_bounce_demo = {
    .name = "friction-and-bounce",
    .summary = "five frictions and five restitutions, side by side",
    .picture_time = 1.1,
    .scene_file = "friction_and_bounce.yaml",
    .frame = label_bodies,
};
