/* The `joints` section, and the keys of a joint's coordinate. */
#include "io/scene_file/sections.h"

#include <stdio.h>
#include <string.h>

const char *const od_joint_type_names[] = {[OD_JOINT_HINGE] = "hinge",
                                           [OD_JOINT_SLIDER] = "slider",
                                           [OD_JOINT_BALL] = "ball",
                                           [OD_JOINT_UNIVERSAL] = "universal",
                                           [OD_JOINT_HINGE2] = "hinge2",
                                           [OD_JOINT_FIXED] = "fixed",
                                           NULL};

const char *const od_motor_mode_names[] = {[OD_MOTOR_OFF] = "off",
                                           [OD_MOTOR_POSITION] = "position",
                                           [OD_MOTOR_VELOCITY] = "velocity",
                                           [OD_MOTOR_EFFORT] = "effort",
                                           NULL};

enum {
    ONE_COORDINATE = 1 << OD_JOINT_HINGE | 1 << OD_JOINT_SLIDER,
    TWO_COORDINATES = 1 << OD_JOINT_BALL | 1 << OD_JOINT_UNIVERSAL | 1 << OD_JOINT_HINGE2,
    MOVING = ONE_COORDINATE | TWO_COORDINATES,
    DRIVEN = MOVING & ~(1 << OD_JOINT_BALL),
};

static const od_yaml_key motor_keys[] = {
    {OD_FIELD(od_motor_def, mode), "What the target is", .choices = od_motor_mode_names},
    {OD_FIELD(od_motor_def, target), "The starting position, no speed or no effort, unless given"},
    {OD_FIELD(od_motor_def, max_effort), "N m or N; a URDF's, or no limit"},
    {OD_FIELD(od_motor_def, max_speed), "rad/s or m/s; a URDF's, or no limit"},
    {OD_FIELD(od_motor_def, kp), "With kd, makes a spring and damper of an ideal servo"},
    {OD_FIELD(od_motor_def, kd), "Effort for each unit of speed"},
    {OD_FIELD(od_motor_def, feed_forward), "Effort added to the spring's"},
    {OD_FIELD(od_motor_def, target_velocity), "What kd damps towards in position mode; 0"},
    {0},
};

const od_yaml_key od_coordinate_keys[] = {
    {"limits", .type = OD_IS_OTHER, "[low, high], or none", .variants = MOVING,
     .schema = "\"anyOf\": [{\"const\": \"none\"}, {\"type\": \"array\", \"items\": {\"type\": "
               "\"number\"}, \"minItems\": 2, \"maxItems\": 2}]"},
    {OD_FIELD(od_coordinate, damping), "Effort for each unit of speed", .variants = MOVING},
    {OD_FIELD(od_coordinate, friction), "Effort needed to move", .variants = MOVING},
    {OD_FIELD(od_coordinate, stiffness), "Of a spring towards rest", .variants = MOVING},
    {OD_FIELD(od_coordinate, rest), "Where the spring is slack", .variants = DRIVEN},
    {"motor", .type = OD_IS_MAPPING, "What drives it", .keys = motor_keys, .variants = DRIVEN},
    {0},
};

static bool read_limits(const od_yaml *node, od_coordinate *coordinate) {
    double limits[2] = {-INFINITY, INFINITY};
    if (!node) {
        return true;
    }
    if (od_yaml_scalar(node) ? strcmp(node->text, "none") != 0 : node->kind != OD_YAML_LIST) {
        return od_yaml_fail_type(node, "limits", "[low, high] or none");
    }
    if (node->kind == OD_YAML_LIST && !od_yaml_numbers(node, "limits", limits, 2)) {
        return false;
    }
    coordinate->low = limits[0];
    coordinate->high = limits[1];
    return limits[0] <= limits[1] ||
           od_yaml_fail(node, "the low limit, %g, is above the high one, %g", limits[0], limits[1]);
}

bool od_read_coordinate(const od_yaml *mapping, od_coordinate *coordinate, od_motor_def *motor) {
    return od_yaml_store(mapping, od_coordinate_keys, coordinate) &&
           read_limits(od_yaml_get(mapping, "limits"), coordinate) &&
           od_yaml_read(od_yaml_get(mapping, "motor"), motor_keys, motor);
}

static const od_yaml_key second_keys[] = {
    {"axis", OD_INTO(od_joint_def, second_axis), "Fixed in the child; in the world as loaded; Y",
     .variants = DRIVEN},
    {.keys = od_coordinate_keys},
    {"armature", OD_INTO(od_joint_def, armature[1]), OD_ARMATURE_HELP, .variants = DRIVEN},
    {0},
};

typedef struct mimicry {
    const char *joint;
    double multiplier, offset;
} mimicry;

static const od_yaml_key mimic_keys[] = {
    {OD_FIELD(mimicry, joint), "An earlier hinge or slider", .required = true},
    {OD_FIELD(mimicry, multiplier), "Of its q; 1"},
    {OD_FIELD(mimicry, offset), "Added to that"},
    {0},
};

const od_yaml_key od_joint_keys[] = {
    {OD_FIELD(od_joint_def, name), "Unique among joints"},
    {OD_FIELD(od_joint_def, type), "What kind of joint", .choices = od_joint_type_names,
     .required = true},
    {"parent", .type = OD_IS_TEXT, "A body, or world", .required = true},
    {"child", .type = OD_IS_TEXT, "A body", .required = true},
    {OD_FIELD(od_joint_def, anchor), "m in the world as loaded; the child's origin"},
    {OD_FIELD(od_joint_def, axis), "In the world as loaded; Z"},
    {OD_FIELD(od_joint_def, start), "The q as loaded; 0", .variants = ONE_COORDINATE},
    {.keys = od_coordinate_keys},
    {"armature", OD_INTO(od_joint_def, armature[0]), OD_ARMATURE_HELP, .variants = MOVING},
    {"second", .type = OD_IS_MAPPING,
     "The second coordinate: a ball's twist, or about a second axis", .keys = second_keys,
     .variants = TWO_COORDINATES},
    {"mimic", .type = OD_IS_MAPPING, "Ties q to another joint's, with force both ways",
     .keys = mimic_keys, .variants = ONE_COORDINATE},
    {OD_FIELD(od_joint_def, whole_turn), "Whether a ball's limit counts its twist too; false",
     .variants = 1 << OD_JOINT_BALL},
    {OD_FIELD(od_joint_def, suspension_stiffness), "N/m along the first axis; rigid without it",
     .variants = 1 << OD_JOINT_HINGE2},
    {OD_FIELD(od_joint_def, suspension_damping), "N s/m", .variants = 1 << OD_JOINT_HINGE2},
    {OD_FIELD(od_joint_def, break_force), "N of reaction at which it lets go"},
    {OD_FIELD(od_joint_def, break_torque), "N m, likewise"},
    {OD_FIELD(od_joint_def, collide), "Whether the two bodies collide; false"},
    {0},
};

static bool start_motor(od_joint *joint, int coordinate, const od_yaml *mapping,
                        const od_motor_def *def) {
    const od_yaml *motor = od_yaml_get(mapping, "motor");
    if (motor && !od_yaml_get(motor, "mode")) {
        return od_yaml_fail(motor, "a motor needs a \"mode\": position, velocity or effort");
    }
    return !motor || od_joint_set_motor(joint, coordinate, def) == OD_OK || od_yaml_blame(motor);
}

static bool start_mimicry(od_loader *loader, const od_yaml *mapping, od_joint *joint) {
    mimicry m = {.multiplier = 1};
    if (!mapping || !od_yaml_read(mapping, mimic_keys, &m)) {
        return !mapping;
    }
    od_joint *leader = od_scene_find_joint(loader->scene, m.joint);
    return (leader && od_joint_couple(joint, leader, m.multiplier, m.offset) == OD_OK) ||
           od_yaml_blame(mapping);
}

bool od_read_joint_entry(od_loader *loader, const od_yaml *entry) {
    od_joint_def def = od_joint_defaults();
    od_motor_def motors[2] = {od_motor_defaults(), od_motor_defaults()};
    od_coordinate second_coordinate = def.coordinates[1];
    const od_yaml *second = od_yaml_get(entry, "second");
    if (!od_yaml_read(entry, od_joint_keys, &def) || !od_yaml_read(second, second_keys, &def)) {
        return false;
    }
    char what[32];
    snprintf(what, sizeof what, "a %s joint", od_joint_type_names[def.type]);
    if (!od_yaml_check_variant(entry, od_joint_keys, def.type, what) ||
        !od_yaml_check_variant(second, second_keys, def.type, what) ||
        !od_read_body_name(loader, entry, "parent", &def.parent) ||
        !od_read_body_name(loader, entry, "child", &def.child) ||
        !od_read_coordinate(entry, &def.coordinates[0], &motors[0]) ||
        !od_read_coordinate(second, &second_coordinate, &motors[1])) {
        return false;
    }
    if (!def.child) {
        return od_yaml_fail(od_yaml_get(entry, "child"), "only a joint's parent can be the world");
    }
    od_joint *joint = od_joint_create(loader->scene, &def);
    if (!joint) {
        return od_yaml_blame(entry);
    }
    if (second && od_joint_set_coordinate(joint, 1, &second_coordinate) != OD_OK) {
        return od_yaml_blame(second);
    }
    return start_motor(joint, 0, entry, &motors[0]) && start_motor(joint, 1, second, &motors[1]) &&
           start_mimicry(loader, od_yaml_get(entry, "mimic"), joint);
}
