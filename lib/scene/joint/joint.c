/* Making a joint, and reading it. Its settings and motors are in joint_control.c. */
#include "scene/joint/joint.h"

#include "base/def.h"
#include "base/validate.h"
#include "physics/edit/joint.h"
#include "scene/body/body.h"

/* How far from square a universal's axes may be, and how near to parallel a hinge2's. */
static const double SQUARE_TOLERANCE = 1e-3;
static const double LEAST_SINE = 0.05;

#define FREE_COORDINATE \
    { .low = -INFINITY, .high = INFINITY }

OD_DEFINE_DEFAULTS(od_joint, .anchor = {NAN, NAN, NAN}, .axis = {0, 0, 1}, .second_axis = {0, 1, 0},
                   .coordinates = {FREE_COORDINATE, FREE_COORDINATE},
                   .suspension_stiffness = INFINITY, .break_force = INFINITY,
                   .break_torque = INFINITY);

static void destroy_joint(void *object) {
    od_joint *joint = object;
    od_release(joint->parent);
    od_release(joint->child);
}

const od_class od_joint_class = {.name = "joint", .destroy = destroy_joint};

od_joint *od_joint_allocate(const char *name, od_joint_type type, od_body *parent, od_body *child) {
    size_t name_size = strlen(name) + 1;
    od_joint *joint = od_object_create_retained(&od_joint_class, sizeof *joint + name_size);
    if (joint) {
        joint->type = type;
        joint->parent = od_retain(parent);
        joint->child = od_retain(child);
        memcpy(joint->name, name, name_size);
    }
    return joint;
}

bool od_scene_reserve_joint(od_scene *scene, int count, int slot_count) {
    return od_roster_reserve(&scene->joints, count) &&
           od_array_reserve(&scene->joint_handles, slot_count);
}

void od_joint_enter(od_joint *joint, od_scene *scene) {
    joint->scene = scene;
    od_roster_add(&scene->joints, od_retain(joint), od_joint_data_of(joint)->id);
    od_directory_forget(&scene->directory);
    scene->joint_handles.count = scene->world.joints.count;
    scene->joint_handles.items[joint->index] = joint;
    od_world_check_memory(&scene->world, od_name_map_put(&scene->joint_names, joint->name, joint));
}

od_joint *od_next_joint_of(const od_body *body, const od_joint *previous) {
    const od_joint_data *data = od_joint_data_of(previous);
    int edge = data ? data->next_edge[data->rigids[1] == od_body_part(body)->rigid]
                    : od_body_rigid(body)->first_joint_edge;
    return edge == OD_NONE ? NULL : body->scene->joint_handles.items[edge / 2];
}

static bool require_bodies(const od_scene *scene, const od_joint_def *def) {
    if (!od_require_body_in(scene, "child", def->child) ||
        (def->parent && !od_require_body_in(scene, "parent", def->parent))) {
        return false;
    }
    if (od_body_host(def->parent) == od_body_host(def->child)) {
        od_fail_field("child", "the parent and the child are one rigid body");
        return false;
    }
    if (def->child->motion != OD_DYNAMIC && od_body_motion(def->parent) != OD_DYNAMIC) {
        od_fail_field("child", "neither side is dynamic, so the joint could move nothing");
        return false;
    }
    return true;
}

static bool settle_axes(od_joint_def *def) {
    if (!od_require_direction("axis", def->axis)) {
        return false;
    }
    def->axis = od_normalize(def->axis);
    if (def->type != OD_JOINT_UNIVERSAL && def->type != OD_JOINT_HINGE2) {
        return true;
    }
    if (!od_require_direction("second_axis", def->second_axis)) {
        return false;
    }
    def->second_axis = od_normalize(def->second_axis);
    double cosine = od_dot(def->axis, def->second_axis);
    if (def->type == OD_JOINT_UNIVERSAL ? fabs(cosine) > SQUARE_TOLERANCE
                                        : 1 - cosine * cosine < LEAST_SINE * LEAST_SINE) {
        od_fail_field("second_axis", def->type == OD_JOINT_UNIVERSAL
                                         ? "a universal's two axes must be at right angles"
                                         : "a hinge2's two axes must not be parallel");
        return false;
    }
    if (def->type == OD_JOINT_UNIVERSAL) {
        def->second_axis = od_normalize(od_add_scaled(def->second_axis, def->axis, -cosine));
    }
    return true;
}

static bool require_suspension(const od_joint_def *def) {
    if (def->suspension_stiffness == INFINITY && def->suspension_damping == 0) {
        return true;
    }
    if (def->type != OD_JOINT_HINGE2) {
        od_fail_field("suspension_stiffness", "only a hinge2 has a suspension");
        return false;
    }
    return od_require_positive("suspension_stiffness", def->suspension_stiffness) &&
           od_require_not_negative("suspension_damping", def->suspension_damping);
}

static bool settle_def(const od_scene *scene, od_joint_def *def) {
    if (def->name[0] == '\0' || od_name_map_get(&scene->joint_names, def->name)) {
        od_fail_field("name", def->name[0] ? "another joint has this name" : "the name is empty");
        return false;
    }
    if (!od_require_within("type", def->type, OD_JOINT_HINGE, OD_JOINT_FIXED) ||
        !require_bodies(scene, def)) {
        return false;
    }
    if (isnan(def->anchor.x) && isnan(def->anchor.y) && isnan(def->anchor.z)) {
        def->anchor = od_body_position(def->child);
    }
    if (def->start != 0 && def->type != OD_JOINT_HINGE && def->type != OD_JOINT_SLIDER) {
        od_fail_field("start", "only a hinge or a slider has a start");
        return false;
    }
    return od_require_vector("anchor", def->anchor) && settle_axes(def) &&
           od_require_finite("start", def->start) &&
           od_require_coordinate_settings(def->type, 0, &def->coordinates[0]) &&
           od_require_coordinate_settings(def->type, 1, &def->coordinates[1]) &&
           od_require_armature(def->type, 0, def->armature[0]) &&
           od_require_armature(def->type, 1, def->armature[1]) && require_suspension(def) &&
           od_require_within("break_force", def->break_force, 0, INFINITY) &&
           od_require_within("break_torque", def->break_torque, 0, INFINITY);
}

static bool add_to_world(od_scene *scene, od_joint *joint, const od_joint_def *def) {
    if (!od_scene_reserve_joint(scene, scene->joints.count + 1, scene->world.joints.count + 1)) {
        return false;
    }
    joint->index = od_world_add_joint(
        &scene->world, def, def->parent ? od_body_part(def->parent)->rigid : OD_NONE,
        od_body_part(def->child)->rigid, scene->counters.latest_joint_id + 1);
    if (joint->index == OD_NONE) {
        return false;
    }
    scene->counters.latest_joint_id++;
    od_joint_enter(joint, scene);
    od_joint_data *data = od_joint_data_of(joint);
    data->whole_turn = def->whole_turn;
    for (int i = 0; i < 2; i++) {
        data->dofs[i].motor = od_motor_defaults();
        data->dofs[i].armature = def->armature[i];
    }
    return true;
}

od_joint *od_joint_create(od_scene *scene, const od_joint_def *given) {
    od_joint_def def;
    if (!od_require_changeable(scene) || od_def_read(od_joint, &def, given) != OD_OK) {
        return NULL;
    }
    char made_up_name[OD_MADE_UP_NAME_SIZE];
    def.name = def.name ? def.name
                        : od_make_up_name(&scene->joint_names, "joint",
                                          scene->counters.latest_joint_id + 1, made_up_name);
    od_joint *joint = settle_def(scene, &def)
                          ? od_joint_allocate(def.name, def.type, def.parent, def.child)
                          : NULL;
    if (!joint || !add_to_world(scene, joint, &def)) {
        od_release(joint);
        od_fail_within("joint \"%s\"", def.name);
        return NULL;
    }
    return od_autorelease(joint);
}

od_scene *od_joint_scene(const od_joint *joint) {
    return joint ? joint->scene : NULL;
}

const char *od_joint_name(const od_joint *joint) {
    return joint ? joint->name : "";
}

od_joint_type od_joint_get_type(const od_joint *joint) {
    return joint ? joint->type : OD_JOINT_FIXED;
}

od_body *od_joint_parent(const od_joint *joint) {
    return joint ? joint->parent : NULL;
}

od_body *od_joint_child(const od_joint *joint) {
    return joint ? joint->child : NULL;
}

int od_joint_coordinate_count(const od_joint *joint) {
    return od_coordinate_count(od_joint_get_type(joint));
}

static od_joint_frame frame_of(const od_joint *joint) {
    return od_joint_frame_of(&joint->scene->world, od_joint_data_of(joint));
}

od_vec3 od_joint_anchor(const od_joint *joint) {
    return od_joint_data_of(joint)
               ? od_add(od_body_center_of_mass(joint->child), frame_of(joint).arms[1])
               : od_absent_reading(joint);
}

od_vec3 od_joint_axis(const od_joint *joint, int coordinate) {
    return od_joint_dof(joint, coordinate) ? frame_of(joint).axes[coordinate]
                                           : od_absent_reading(joint);
}

double od_joint_gap(const od_joint *joint) {
    if (!od_joint_data_of(joint)) {
        return NAN;
    }
    od_joint_frame frame = frame_of(joint);
    return od_anchor_gap(od_joint_data_of(joint), &frame);
}

double od_joint_position(const od_joint *joint, int coordinate) {
    const od_dof *dof = od_joint_dof(joint, coordinate);
    return dof ? dof->position : NAN;
}

double od_joint_velocity(const od_joint *joint, int coordinate) {
    if (!od_joint_dof(joint, coordinate)) {
        return NAN;
    }
    od_joint_frame frame = frame_of(joint);
    od_row row = od_dof_row(od_joint_data_of(joint), &frame, coordinate);
    return od_joint_row_speed(&joint->scene->world, od_joint_data_of(joint), &row);
}

double od_joint_effort(const od_joint *joint, int coordinate) {
    if (!od_joint_dof(joint, coordinate)) {
        return NAN;
    }
    return od_joint_dof(joint, coordinate)->effort;
}

od_vec3 od_joint_reaction_force(const od_joint *joint) {
    return od_joint_data_of(joint) ? od_joint_data_of(joint)->reaction.linear
                                   : od_absent_reading(joint);
}

od_vec3 od_joint_reaction_torque(const od_joint *joint) {
    return od_joint_data_of(joint) ? od_joint_data_of(joint)->reaction.angular
                                   : od_absent_reading(joint);
}

bool od_joint_is_broken(const od_joint *joint) {
    return od_joint_data_of(joint) && od_joint_data_of(joint)->broken;
}
