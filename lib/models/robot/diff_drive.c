/* Differential drive. An od_diff_drive is its od_model under another name. */
#include <odeon/diff_drive.h>

#include "base/def.h"
#include "base/glob.h"
#include "base/scalar.h"
#include "base/text.h"
#include "base/unused.h"
#include "models/fields.h"
#include "models/robot/rig.h"

#include <odeon/object.h>
#include <odeon/scene.h>

OD_DEFINE_DEFAULTS(od_diff_drive, .wheel_radius = NAN, .track = NAN, .max_acceleration = INFINITY,
                   .max_turn_acceleration = INFINITY);

enum { LEFT, RIGHT, SIDES };
enum { SPEED, TURN_RATE, CHANNELS };
enum { MAX_WHEELS = 32 };

/* The least cosine between a wheel's axis and the root link's Y, which allows for camber. */
#define LEAST_ALIGNMENT 0.9

typedef struct {
    od_joint *joint;
    int side;
    double lever;     /* metres forward for each radian: negative if the axis points right */
    double top_speed; /* m/s */
} wheel;

typedef struct {
    wheel wheels[MAX_WHEELS];
    int wheel_count;
    int wheels_on[SIDES];
    double track;
    double max_change[CHANNELS]; /* per second */
} drive_data;

typedef struct {
    double wanted[CHANNELS];
    double applied[CHANNELS];
    double rolled[SIDES]; /* metres, before this tick's solve */
    od_odometry odometry;
} drive_state;

static void measure_rolled(const drive_data *drive, double rolled[SIDES]) {
    rolled[LEFT] = rolled[RIGHT] = 0;
    for (int i = 0; i < drive->wheel_count; i++) {
        const wheel *one = &drive->wheels[i];
        rolled[one->side] +=
            one->lever * od_joint_position(one->joint, 0) / drive->wheels_on[one->side];
    }
}

static double side_speed(const drive_data *drive, int side, const double motion[CHANNELS]) {
    return motion[SPEED] + (side == LEFT ? -0.5 : 0.5) * drive->track * motion[TURN_RATE];
}

static double feasible_share(const drive_data *drive, const double motion[CHANNELS]) {
    double share = 1;
    for (int i = 0; i < drive->wheel_count; i++) {
        double speed = fabs(side_speed(drive, drive->wheels[i].side, motion));
        if (speed * share > drive->wheels[i].top_speed) {
            share = drive->wheels[i].top_speed / speed;
        }
    }
    return share;
}

/* Runs after every model's `control`, so that a timeline's or a controller's command acts at once.
 */
static void command_wheels(od_model *model) {
    const drive_data *drive = od_model_data(model);
    drive_state *state = od_model_state(model);
    double step = od_scene_time_step(od_model_scene(model));
    double share = feasible_share(drive, state->wanted);
    for (int i = 0; i < CHANNELS; i++) {
        double reach = drive->max_change[i] * step;
        state->applied[i] = od_clamp(share * state->wanted[i], state->applied[i] - reach,
                                     state->applied[i] + reach);
    }
    for (int i = 0; i < drive->wheel_count; i++) {
        const wheel *one = &drive->wheels[i];
        od_joint_set_target(one->joint, 0,
                            side_speed(drive, one->side, state->applied) / one->lever);
    }
    measure_rolled(drive, state->rolled);
}

/* Each tick is an arc, whose chord points halfway through its turn. */
static void reckon(od_model *model) {
    const drive_data *drive = od_model_data(model);
    drive_state *state = od_model_state(model);
    double step = od_scene_time_step(od_model_scene(model));
    double rolled[SIDES];
    measure_rolled(drive, rolled);
    double left = rolled[LEFT] - state->rolled[LEFT], right = rolled[RIGHT] - state->rolled[RIGHT];
    double forward = (left + right) / 2, turn = (right - left) / drive->track;
    double chord = turn == 0 ? forward : forward * sin(turn / 2) / (turn / 2);

    od_odometry *odometry = &state->odometry;
    odometry->x += chord * cos(odometry->heading + turn / 2);
    odometry->y += chord * sin(odometry->heading + turn / 2);
    odometry->heading += turn;
    odometry->speed = forward / step;
    odometry->turn_rate = turn / step;
}

static void free_drive(void *data) {
    drive_data *drive = data;
    for (int i = 0; i < drive->wheel_count; i++) {
        od_release(drive->wheels[i].joint);
    }
    free(drive);
}

/* A copy that retains the joints of the same names in a scene. */
static drive_data *copy_into(const drive_data *drive, const od_scene *scene) {
    drive_data *copy = malloc(sizeof *copy);
    if (!copy) {
        od_out_of_memory();
        return NULL;
    }
    *copy = *drive;
    for (int i = 0; i < drive->wheel_count; i++) {
        const char *name = od_joint_name(drive->wheels[i].joint);
        copy->wheels[i].joint = od_retain(od_scene_find_joint(scene, name));
    }
    return copy;
}

static void *clone_drive(const od_model *model, od_model *copy) {
    return copy_into(od_model_data(model), od_model_scene(copy));
}

static const od_model_class drive_class = {
    .struct_size = sizeof(od_model_class),
    .kind = "drive",
    .before_solve = command_wheels,
    .after_solve = reckon,
    .clone = clone_drive,
    .destroy = free_drive,
};

static double read_input(const od_model *model, int channel, OD_UNUSED int component) {
    return ((const drive_state *)od_model_state(model))->wanted[channel];
}

static od_status write_input(od_model *model, int channel, OD_UNUSED int component, double value) {
    const double *wanted = ((const drive_state *)od_model_state(model))->wanted;
    return od_diff_drive_command((od_diff_drive *)model, channel == SPEED ? value : wanted[SPEED],
                                 channel == TURN_RATE ? value : wanted[TURN_RATE]);
}

static double read_odometry(const od_model *model, int axis, OD_UNUSED int component) {
    od_odometry odometry = od_diff_drive_odometry((const od_diff_drive *)model);
    return od_component(od_v3(odometry.x, odometry.y, odometry.heading), axis);
}

static od_status add_signals(od_model *model) {
    static const struct {
        od_signal_field fields[2];
        int index;
    } signals[] = {
        {{{.name = "speed", .read = read_input, .write = write_input}}, SPEED},
        {{{.name = "turn_rate", .read = read_input, .write = write_input}}, TURN_RATE},
        {{{.name = "x", .read = read_odometry}}, 0},
        {{{.name = "y", .read = read_odometry}}, 1},
        {{{.name = "heading", .read = read_odometry}}, 2},
    };
    char *owner = od_string_printf("%s/drive", od_model_name(model));
    od_status status = owner ? OD_OK : OD_NO_MEMORY;
    for (int i = 0; i < OD_COUNT_OF(signals) && status == OD_OK; i++) {
        status = od_model_add_signals(model, owner, signals[i].fields, signals[i].index);
    }
    free(owner);
    return status;
}

/* Adds the wheel's distance to the left of the root to `offset`. */
static od_status add_wheel(drive_data *drive, const od_robot_rig *rig, const od_rig_link *hub,
                           int side, double radius, double *offset) {
    const char *name = od_joint_name(hub->joint);
    od_pose root = od_body_pose(rig->links[0].body);
    double leftward = od_unrotate(root.rotation, od_joint_axis(hub->joint, 0)).y;
    if (hub->plan->joint.type != OD_LINK_REVOLUTE || fabs(leftward) < LEAST_ALIGNMENT) {
        return od_fail(OD_INVALID, "\"%s\" is no wheel: it must turn about the root link's Y",
                       name);
    }
    for (int i = 0; i < drive->wheel_count; i++) {
        if (drive->wheels[i].joint == hub->joint) {
            return od_fail(OD_INVALID, "\"%s\" matches both left and right", name);
        }
    }
    if (drive->wheel_count == MAX_WHEELS) {
        return od_fail(OD_INVALID, "a drive may have at most %d wheels", MAX_WHEELS);
    }
    od_rim measured = od_rig_measure_rim(rig, hub);
    radius = od_given_or(radius, measured.radius);
    if (radius <= 0) {
        return od_fail_field("wheel_radius", "\"%s\" turns no shape, so give wheel_radius", name);
    }
    od_motor_def motor = od_motor_defaults();
    od_joint_get_motor(hub->joint, 0, &motor);
    drive->wheels[drive->wheel_count++] =
        (wheel){hub->joint, side, copysign(radius, leftward), motor.max_speed * radius};
    drive->wheels_on[side]++;
    *offset += od_pose_unapply(root, measured.center).y;
    return OD_OK;
}

static od_status find_wheels(drive_data *drive, const od_robot_rig *rig,
                             const od_diff_drive_def *def) {
    const char *globs[SIDES] = {def->left, def->right}, *fields[SIDES] = {"left", "right"};
    double offsets[SIDES] = {0};
    for (int side = 0; side < SIDES; side++) {
        for (int slot = 0; slot < rig->joint_count; slot++) {
            const od_rig_link *hub = od_rig_slot(rig, slot);
            if (od_glob_matches(globs[side], hub->plan->joint.name) &&
                add_wheel(drive, rig, hub, side, def->wheel_radius, &offsets[side])) {
                return OD_INVALID;
            }
        }
        if (drive->wheels_on[side] == 0) {
            return od_fail_field(fields[side], "no joint matches \"%s\"", globs[side]);
        }
        offsets[side] /= drive->wheels_on[side];
    }
    if (offsets[LEFT] - offsets[RIGHT] < 1e-6) {
        return od_fail_field("left", "the left wheels must lie to the left (+Y) of the right ones");
    }
    drive->track = od_given_or(def->track, offsets[LEFT] - offsets[RIGHT]);
    return OD_OK;
}

static od_status take_over_motors(const drive_data *drive) {
    od_status status = OD_OK;
    for (int i = 0; i < drive->wheel_count && status == OD_OK; i++) {
        od_motor_def motor = od_motor_defaults();
        od_joint_get_motor(drive->wheels[i].joint, 0, &motor);
        motor.mode = OD_MOTOR_VELOCITY;
        motor.target = 0;
        status = od_joint_set_motor(drive->wheels[i].joint, 0, &motor);
    }
    return status;
}

static bool require_drive(const od_diff_drive_def *def) {
    return od_require_given("left", def->left) && od_require_given("right", def->right) &&
           od_require_positive_if_given("wheel_radius", def->wheel_radius) &&
           od_require_positive_if_given("track", def->track) &&
           od_require_positive_limit("max_acceleration", def->max_acceleration) &&
           od_require_positive_limit("max_turn_acceleration", def->max_turn_acceleration);
}

static od_model *add_drive(const od_robot *robot, const od_robot_rig *rig,
                           const drive_data *found) {
    od_scene *scene = od_robot_scene(robot);
    drive_data *drive = copy_into(found, scene);
    if (!drive) {
        return NULL;
    }
    od_model *model =
        od_model_create(scene, &drive_class, od_robot_name(robot), drive, sizeof(drive_state));
    if (!model) {
        free_drive(drive);
        return NULL;
    }
    od_status status = add_signals(model);
    for (int i = 0; i < rig->link_count && status == OD_OK; i++) {
        status = od_model_depend_on(model, rig->links[i].body);
    }
    if (status != OD_OK || take_over_motors(drive)) {
        od_model_remove(model);
        return NULL;
    }
    return model;
}

od_diff_drive *od_diff_drive_create(od_robot *robot, const od_diff_drive_def *def) {
    const od_robot_rig *rig = od_rig_of(robot);
    od_diff_drive_def full;
    if (!rig || od_def_read(od_diff_drive, &full, def)) {
        return NULL;
    }
    drive_data found = {.max_change = {full.max_acceleration, full.max_turn_acceleration}};
    od_model *model = NULL;
    if (require_drive(&full) && find_wheels(&found, rig, &full) == OD_OK) {
        model = add_drive(robot, rig, &found);
    }
    if (!model) {
        od_fail_within("the drive of robot \"%s\"", od_robot_name(robot));
    }
    return (od_diff_drive *)model;
}

od_diff_drive *od_robot_diff_drive(const od_robot *robot) {
    if (!od_rig_of(robot)) {
        return NULL;
    }
    od_model *model =
        od_scene_find_model(od_robot_scene(robot), &drive_class, od_robot_name(robot));
    if (!model) {
        od_fail(OD_NOT_FOUND, "robot \"%s\" has no drive", od_robot_name(robot));
    }
    return (od_diff_drive *)model;
}

static drive_state *state_of(const od_diff_drive *drive) {
    const od_model *model = (const od_model *)drive;
    if (model && !od_model_scene(model)) {
        od_fail(OD_INVALID, "robot \"%s\" is no longer in a scene", od_model_name(model));
        return NULL;
    }
    return od_require_object("drive", drive) ? od_model_state(model) : NULL;
}

od_status od_diff_drive_command(od_diff_drive *drive, double speed, double turn_rate) {
    drive_state *state = state_of(drive);
    if (!state || !od_require_finite("speed", speed) ||
        !od_require_finite("turn_rate", turn_rate)) {
        return OD_INVALID;
    }
    state->wanted[SPEED] = speed;
    state->wanted[TURN_RATE] = turn_rate;
    return OD_OK;
}

od_odometry od_diff_drive_odometry(const od_diff_drive *drive) {
    const drive_state *state = state_of(drive);
    return state ? state->odometry : (od_odometry){NAN, NAN, NAN, NAN, NAN};
}

od_status od_diff_drive_set_odometry(od_diff_drive *drive, double x, double y, double heading) {
    drive_state *state = state_of(drive);
    if (!state || !od_require_finite("x", x) || !od_require_finite("y", y) ||
        !od_require_finite("heading", heading)) {
        return OD_INVALID;
    }
    state->odometry.x = x;
    state->odometry.y = y;
    state->odometry.heading = heading;
    return OD_OK;
}
