/* A driver takes a saloon through a double lane change, and must touch no cone. */
#include "dashboard.h"

static void frame(od_scene *scene, od_view *view) {
    demo_dashboard(view, OD_BOTTOM_RIGHT, od_scene_find_vehicle(scene, "car"));
}

const demo lane_change_demo = {
    .name = "lane-change",
    .summary = "a double lane change at 80 km/h between cones",
    .picture_time = 2.9,
    .scene_file = "lane_change.yaml",
    .frame = frame,
};
