/* Two saloons brake with their left wheels on ice. The one without ABS spins. */
#include "demo.h"

/* Two whole dashboards would hide the cars in a small window. */
static void show_car(od_view *view, od_corner corner, const od_vehicle *car) {
    if (!car) {
        return;
    }
    const od_gauge bars[] = {
        {"km/h", od_length(od_vehicle_local_velocity(car)) * 3.6, 0, 100},
        {"brake", od_vehicle_get(car, OD_BRAKE), 0, 1},
        {"steer", -od_vehicle_get(car, OD_STEER), -1, 1},
    };
    od_sketch_bars(od_view_sketch(view), corner, bars, 3);
    od_sketch_note(od_view_sketch(view), corner, "ABS %s",
                   od_vehicle_get(car, OD_ABS) != 0 ? "on" : "off");
}

static void frame(od_scene *scene, od_view *view) {
    show_car(view, OD_BOTTOM_LEFT, od_scene_find_vehicle(scene, "with_abs"));
    show_car(view, OD_BOTTOM_RIGHT, od_scene_find_vehicle(scene, "without_abs"));
}

const demo split_friction_demo = {
    .name = "split-friction",
    .summary = "braking on split friction, with and without ABS",
    .picture_time = 2.4,
    .scene_file = "split_friction.yaml",
    .frame = frame,
};
