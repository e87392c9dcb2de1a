/* A mecanum base and a tracked robot follow a timeline until a key takes them over. */
#include "demo.h"

#include <odeon/display.h>

#include <string.h>

#define TOP_SPEED 0.6
#define TOP_TURN_RATE 1.2

/* As in the scene file. */
#define WHEEL_RADIUS 0.1
#define WHEEL_LEVER 0.5 /* half the wheelbase plus half the track */
#define HALF_GAUGE 0.25

/* In a base's own axes. */
typedef struct command {
    double forward, left, turn;
} command;

static double key_axis(const od_view *view, od_key plus, od_key minus) {
    return od_view_key_is_down(view, plus) - od_view_key_is_down(view, minus);
}

static command read_command(const od_view *view) {
    double forward =
        key_axis(view, OD_KEY_UP, OD_KEY_DOWN) + od_view_gamepad(view, 0, OD_PAD_LEFT_Y);
    double turn =
        key_axis(view, OD_KEY_LEFT, OD_KEY_RIGHT) - od_view_gamepad(view, 0, OD_PAD_RIGHT_X);
    double left = key_axis(view, 'z', 'x') - od_view_gamepad(view, 0, OD_PAD_LEFT_X);
    return (command){TOP_SPEED * forward, TOP_SPEED * left, TOP_TURN_RATE * turn};
}

static void drive(od_scene *scene, command asked) {
    double spin = WHEEL_LEVER * asked.turn;
    od_scene_write(scene, "front_left_axle.target",
                   (asked.forward - asked.left - spin) / WHEEL_RADIUS);
    od_scene_write(scene, "front_right_axle.target",
                   (asked.forward + asked.left + spin) / WHEEL_RADIUS);
    od_scene_write(scene, "rear_left_axle.target",
                   (asked.forward + asked.left - spin) / WHEEL_RADIUS);
    od_scene_write(scene, "rear_right_axle.target",
                   (asked.forward - asked.left + spin) / WHEEL_RADIUS);

    /* A track's lower run moves backwards. */
    od_scene_write(scene, "left_track.surface_velocity.x",
                   -asked.forward + HALF_GAUGE * asked.turn);
    od_scene_write(scene, "right_track.surface_velocity.x",
                   -asked.forward - HALF_GAUGE * asked.turn);
}

/* NULL once the keys have taken over. A reset brings it back. */
static od_model *find_timeline(const od_scene *scene) {
    for (int i = 0; i < od_scene_model_count(scene); i++) {
        if (strcmp(od_model_get_class(od_scene_model(scene, i))->kind, "timeline") == 0) {
            return od_scene_model(scene, i);
        }
    }
    return NULL;
}

static void show_base(od_view *view, od_corner corner, const od_body *base) {
    if (!base) {
        return;
    }
    od_vec3 velocity = od_unrotate(od_body_pose(base).rotation, od_body_velocity(base));
    const od_gauge bars[] = {
        {"forward", velocity.x, -1, 1},
        {"left", velocity.y, -1, 1},
        {"turn", od_body_angular_velocity(base).z, -1.5, 1.5},
    };
    od_sketch_bars(od_view_sketch(view), corner, bars, 3);
    od_sketch_note(od_view_sketch(view), corner, "%s", od_body_name(base));
}

static void frame(od_scene *scene, od_view *view) {
    command asked = read_command(view);
    od_model *timeline = find_timeline(scene);
    show_base(view, OD_BOTTOM_LEFT, od_scene_find_body(scene, "mecanum"));
    show_base(view, OD_BOTTOM_RIGHT, od_scene_find_body(scene, "tracked"));
    if (!timeline || asked.forward != 0 || asked.left != 0 || asked.turn != 0) {
        od_model_remove(timeline);
        drive(scene, asked);
    } else {
        od_sketch_note(od_view_sketch(view), OD_BOTTOM_LEFT, "Press an arrow key to drive");
    }
}

const demo mobile_bases_demo = {
    .name = "mobile-bases",
    .summary = "a mecanum base goes sideways, and a tracked robot climbs a step and skid-steers",
    .keys = "Arrows   drive and turn both (left and right stick)\n"
            "Z X      move the mecanum base sideways (left stick)",
    .picture_time = 3.7,
    .scene_file = "mobile_bases.yaml",
    .frame = frame,
};
