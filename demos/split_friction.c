/* Two saloons brake with their left wheels on ice. The one without ABS spins. */
#include "dashboard.h"

static void frame(od_scene *scene, od_view *view) {
    demo_dashboard(view, OD_BOTTOM_LEFT, od_scene_find_vehicle(scene, "with_abs"));
    demo_dashboard(view, OD_BOTTOM_RIGHT, od_scene_find_vehicle(scene, "without_abs"));
}

const demo split_friction_demo = {
    .name = "split-friction",
    .summary = "Braking on split friction, with and without ABS",
    .picture_time = 2.4,
    .scene_file = "split_friction.yaml",
    .frame = frame,
};
