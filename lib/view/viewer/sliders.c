#include "view/viewer/sliders.h"

#include "base/scalar.h"
#include "view/viewer/style.h"

#include <odeon/joint.h>
#include <odeon/model.h>
#include <odeon/object.h>
#include <odeon/robot.h>
#include <odeon/scene.h>

enum { TRACK_LENGTH = 150, GAP = 12, LONGEST_NAME = 28, VALUE_CHARACTERS = 7 };
enum { ROWS_PER_NOTCH = 3, ROWS_FOR_OTHER_PANELS = 8 };

/* An ideal servo would take a click as a jump, so targets cross their range in this time. */
static const double sweep_seconds = 1.5;

/* A track spans the joint's limits, but at most a turn or two metres to each side of where it is.
 */
static void add_row(od_sliders *sliders, od_joint *joint, const char *name, od_coordinate limits) {
    double reach = od_joint_get_type(joint) == OD_JOINT_HINGE ? 2 * OD_PI : 2;
    double start = od_joint_position(joint, 0);
    od_slider row = {
        .joint = joint,
        .name = name,
        .low = od_max(limits.low, start - reach),
        .high = od_min(limits.high, start + reach),
        .goal = NAN,
    };
    if (row.high > row.low && od_array_push(&sliders->rows, row)) {
        od_retain(joint);
    }
}

static void add_robot(od_sliders *sliders, const od_robot *robot) {
    size_t prefix = strlen(od_robot_name(robot)) + 1;
    for (int i = 0; i < od_robot_joint_count(robot); i++) {
        od_joint *joint = od_robot_joint(robot, i);
        od_coordinate limits = {0};
        od_robot_get_limits(robot, i, &limits.low, &limits.high);
        add_row(sliders, joint, od_joint_name(joint) + prefix, limits);
    }
}

void od_sliders_bind(od_sliders *sliders, const od_scene *scene) {
    for (int i = 0; i < sliders->rows.count; i++) {
        od_release(sliders->rows.items[i].joint);
    }
    od_array_free(&sliders->rows);
    *sliders = (od_sliders){.shown = sliders->shown};
    for (int i = 0; scene && i < od_scene_model_count(scene); i++) {
        const od_robot *robot = od_model_robot(od_scene_model(scene, i));
        if (robot) {
            add_robot(sliders, robot);
        }
    }
    bool has_robots = sliders->rows.count > 0;
    for (int i = 0; scene && !has_robots && i < od_scene_joint_count(scene); i++) {
        od_joint *joint = od_scene_joint(scene, i);
        if (od_joint_get_type(joint) == OD_JOINT_HINGE ||
            od_joint_get_type(joint) == OD_JOINT_SLIDER) {
            add_row(sliders, joint, od_joint_name(joint), od_joint_coordinate(joint, 0));
        }
    }
}

static od_slider *row_under(od_sliders *sliders, od_screen_point pointer) {
    od_screen_rect reach = sliders->tracks;
    reach.x -= GAP;
    reach.width += 2 * GAP;
    if (!od_rect_contains(reach, pointer)) {
        return NULL;
    }
    int row = (int)((pointer.y - reach.y) / reach.height * sliders->row_count);
    return &sliders->rows.items[od_min_int(sliders->first_row + row, sliders->rows.count - 1)];
}

bool od_sliders_take_mouse(od_sliders *sliders, const od_mouse_event *mouse) {
    od_screen_point pointer = {mouse->x, mouse->y};
    bool over = sliders->shown && od_rect_contains(sliders->place, pointer);
    if (over && mouse->action == OD_MOUSE_SCROLL) {
        sliders->first_row = (int)od_clamp(round(sliders->first_row - ROWS_PER_NOTCH * mouse->dy),
                                           0, sliders->rows.count - sliders->row_count);
        return true;
    }
    if (over && mouse->action == OD_MOUSE_PRESS) {
        sliders->held = row_under(sliders, pointer);
    }
    od_slider *held = sliders->held;
    if (held) {
        double share = od_clamp((pointer.x - sliders->tracks.x) / TRACK_LENGTH, 0, 1);
        held->goal = held->low + share * (held->high - held->low);
        sliders->held = mouse->action == OD_MOUSE_RELEASE ? NULL : held;
    }
    return held || (over && mouse->action == OD_MOUSE_PRESS);
}

static void drive(od_slider *row, double step) {
    od_motor_def motor = od_motor_defaults();
    if (od_joint_get_motor(row->joint, 0, &motor) != OD_OK) {
        row->goal = NAN;
        return;
    }
    if (motor.mode != OD_MOTOR_POSITION) {
        motor.mode = OD_MOTOR_POSITION;
        motor.target = od_joint_position(row->joint, 0);
        motor.kp = motor.kd = NAN;
    }
    double stride = (row->high - row->low) * step / sweep_seconds;
    motor.target = od_clamp(row->goal, motor.target - stride, motor.target + stride);
    if (od_joint_set_motor(row->joint, 0, &motor) != OD_OK || motor.target == row->goal) {
        row->goal = NAN;
    }
}

void od_sliders_drive(od_sliders *sliders, double step) {
    for (int i = 0; i < sliders->rows.count; i++) {
        if (!isnan(sliders->rows.items[i].goal)) {
            drive(&sliders->rows.items[i], step);
        }
    }
}

void od_sliders_stop(od_sliders *sliders) {
    for (int i = 0; i < sliders->rows.count; i++) {
        sliders->rows.items[i].goal = NAN;
    }
}

static void sketch_knob(od_sketch *sketch, const od_slider *row, od_screen_point start,
                        double value, double size, uint32_t color) {
    start.x += TRACK_LENGTH * od_clamp((value - row->low) / (row->high - row->low), 0, 1);
    od_sketch_set_pen(sketch, (od_pen){.width = size});
    od_sketch_stroke(sketch, start, start, od_color_hex(color));
}

/* The knob shows where the joint is, and a dot where it is heading. */
static void sketch_row(const od_sliders *sliders, const od_slider *row, od_sketch *sketch,
                       double top) {
    od_pen pen = od_sketch_pen(sketch);
    od_screen_point start = {sliders->tracks.x, top + od_character_cell(sketch).y / 2};
    od_screen_point end = {start.x + TRACK_LENGTH, start.y};
    double position = od_joint_position(row->joint, 0);
    size_t excess = strlen(row->name) > LONGEST_NAME ? strlen(row->name) - LONGEST_NAME : 0;
    od_sketch_text(sketch, od_screen_at(sliders->place.x, top),
                   od_color_hex(row == sliders->held ? OD_INK : OD_FAINT_INK), "%s",
                   row->name + excess);
    od_sketch_text(sketch, od_screen_at(end.x + GAP / 2.0, top), od_color_hex(OD_INK), "%*.3f",
                   VALUE_CHARACTERS, od_without_minus_zero(position));
    od_sketch_set_pen(sketch, (od_pen){.width = 4});
    od_sketch_stroke(sketch, start, end, od_color_hex(OD_TRACK));
    if (!isnan(row->goal)) {
        sketch_knob(sketch, row, start, row->goal, 7, OD_INK);
    }
    sketch_knob(sketch, row, start, position, 11, OD_ACCENT);
    od_sketch_set_pen(sketch, pen);
}

void od_sliders_sketch(od_sliders *sliders, od_sketch *sketch) {
    if (!sliders->shown || sliders->rows.count == 0) {
        return;
    }
    od_screen_point unit = od_character_cell(sketch);
    int fitting = od_max_int((int)(od_sketch_screen(sketch).y / unit.y) - ROWS_FOR_OTHER_PANELS, 1);
    bool scrolls = sliders->rows.count > fitting;
    sliders->row_count = scrolls ? fitting : sliders->rows.count;
    sliders->first_row = od_min_int(sliders->first_row, sliders->rows.count - sliders->row_count);

    int name_characters = 0;
    for (int i = 0; i < sliders->rows.count; i++) {
        name_characters = od_max_int(name_characters, (int)strlen(sliders->rows.items[i].name));
    }
    double indent = od_min_int(name_characters, LONGEST_NAME) * unit.x + GAP;
    double width = indent + TRACK_LENGTH + GAP / 2.0 + VALUE_CHARACTERS * unit.x;
    double height = sliders->row_count * unit.y;
    od_screen_rect place = od_sketch_panel(sketch, OD_TOP_LEFT, width, height + scrolls * unit.y);
    sliders->place = place;
    sliders->tracks = (od_screen_rect){place.x + indent, place.y, TRACK_LENGTH, height};
    for (int i = 0; i < sliders->row_count; i++) {
        sketch_row(sliders, &sliders->rows.items[sliders->first_row + i], sketch,
                   place.y + i * unit.y);
    }
    if (scrolls) {
        od_sketch_text(sketch, od_screen_at(place.x, place.y + height), od_color_hex(OD_ACCENT),
                       "%d to %d of %d; scroll for more", sliders->first_row + 1,
                       sliders->first_row + sliders->row_count, sliders->rows.count);
    }
}
