#include "physics/constraint/joints.h"

#include "base/scalar.h"
#include "physics/space/wake.h"
#include "physics/state/joint.h"
#include "physics/state/path.h"

void od_wake_path(od_world *world, const od_path *path) {
    for (int i = 0; i < 2 * path->count; i++) {
        int rigid = path->segments[i / 2].rigids[i % 2];
        if (rigid == OD_NONE || world->rigids.items[rigid].motion != OD_DYNAMIC) {
            continue;
        }
        world->rigids.items[rigid].rest_time = 0;
        if (!world->rigids.items[rigid].awake) {
            od_wake(world, rigid);
        }
    }
}

/* A known force on joints alone is an effort of each, and ties nothing together, unless one of them
 * bounds the sum of its actuators. */
static bool is_joint_effort(const od_world *world, const od_transmission *transmission) {
    const od_feedback *feedback = &transmission->feedback;
    if (feedback->stiffness != 0 || feedback->damping != 0 || transmission->restraint) {
        return false;
    }
    for (int i = 0; i < transmission->path->count; i++) {
        const od_segment *segment = &transmission->path->segments[i];
        if (segment->kind != OD_SEGMENT_COORDINATE ||
            world->joints.items[segment->joint].limits_actuators) {
            return false;
        }
    }
    return transmission->path->count > 0;
}

static void wake_along(od_world *world, const od_path *path) {
    bool any_asleep = false, any_moving = false;
    for (int i = 0; i < 2 * path->count; i++) {
        int rigid = path->segments[i / 2].rigids[i % 2];
        any_asleep |= rigid != OD_NONE && od_rigid_is_asleep(&world->rigids.items[rigid]);
        any_moving |= rigid != OD_NONE && od_rigid_wakes_others(&world->rigids.items[rigid]);
    }
    if (any_asleep && any_moving) {
        od_wake_path(world, path);
    }
}

void od_wake_joined(od_tick *tick) {
    od_world *world = tick->world;
    od_tidy_awake(world);
    for (int i = 0; i < world->awake.count && world->joints.count > 0; i++) {
        const od_rigid *rigid = &world->rigids.items[world->awake.items[i].rigid];
        if (rigid->motion == OD_KINEMATIC && od_rigid_wakes_others(rigid)) {
            OD_EACH_JOINT_EDGE (edge, world, rigid) {
                od_wake_joint(world, od_edge_joint(world, edge));
            }
        }
    }
    for (int i = 0; i < tick->rows.count; i++) {
        const int *rigids = tick->rows.items[i].rigids;
        for (int side = 0; side < 2 && rigids[0] != OD_NONE && rigids[1] != OD_NONE; side++) {
            if (od_rigid_is_asleep(&world->rigids.items[rigids[side]]) &&
                od_rigid_wakes_others(&world->rigids.items[rigids[1 - side]])) {
                od_wake(world, rigids[side]);
            }
        }
    }
    for (int i = 0; i < tick->transmissions.count; i++) {
        const od_transmission *transmission = &tick->transmissions.items[i];
        if (!od_path_is_one_joint(transmission->path) && !is_joint_effort(world, transmission)) {
            wake_along(world, transmission->path);
        }
    }
}

static void list_joint(od_tick *tick, int index, double per_step) {
    od_world *world = tick->world;
    od_joint_data *joint = &world->joints.items[index];
    if (!joint->broken) {
        joint->entry = tick->joints.count++;
        od_tick_joint *entry = &tick->joints.items[joint->entry];
        entry->joint = index;
        od_joint_bodies(world, joint, entry->bodies);
        entry->positions[0] = joint->dofs[0].position;
        entry->positions[1] = joint->dofs[1].position;
        entry->reaction = joint->reaction;
        entry->edit_load = od_twist_scale(joint->edit_impulse, per_step);
        entry->borne_force = entry->borne_torque = 0;
        entry->is_strained = false;
        entry->actuation[0] = entry->actuation[1] = 0;
    }
    joint->reaction = od_twist_scale(joint->edit_impulse, per_step);
    joint->edit_impulse = (od_twist){0};
    joint->dofs[0].effort = joint->dofs[1].effort = 0;
}

/* Each is listed by its child, or by its parent if only that is dynamic. */
static void list_joints_of(od_tick *tick, int rigid, double per_step) {
    const od_world *world = tick->world;
    OD_EACH_JOINT_EDGE (edge, world, &world->rigids.items[rigid]) {
        int child = od_edge_joint(world, edge)->rigids[1];
        if (edge % 2 == 1 || tick->bodies.items[od_body_of(world, child)].inverse_mass == 0) {
            list_joint(tick, edge / 2, per_step);
        }
    }
}

static void place_row(const od_world *world, od_model_row *request) {
    for (int side = 0; side < 2; side++) {
        if (request->rigids[side] != OD_NONE) {
            const od_rigid *rigid = &world->rigids.items[request->rigids[side]];
            request->row.bodies[side] = rigid->body;
            request->row.arms[side] = od_sub(request->point, rigid->pose.position);
        }
    }
}

static void add_joint_efforts(const od_tick *tick, const od_transmission *transmission) {
    const od_feedback *feedback = &transmission->feedback;
    double force = od_clamp(feedback->force, feedback->min_force, feedback->max_force);
    transmission->forces->mean = force;
    for (int i = 0; i < transmission->path->count; i++) {
        const od_segment *segment = &transmission->path->segments[i];
        od_joint_data *joint = &tick->world->joints.items[segment->joint];
        int entry = joint->entry;
        if (entry < tick->joints.count && tick->joints.items[entry].joint == segment->joint) {
            tick->joints.items[entry].actuation[segment->coordinate] += force * segment->weight;
            joint->dofs[segment->coordinate].effort += force * segment->weight;
        }
    }
}

static void place_transmission(const od_tick *tick, od_transmission *transmission) {
    const od_path *path = transmission->path;
    transmission->body = 0;
    if (is_joint_effort(tick->world, transmission)) {
        add_joint_efforts(tick, transmission);
        return;
    }
    for (int i = 2 * path->count - 1; i >= 0 && transmission->body == 0; i--) {
        int body = od_body_of(tick->world, path->segments[i / 2].rigids[i % 2]);
        transmission->body = tick->bodies.items[body].inverse_mass > 0 ? body : 0;
    }
    if (transmission->body != 0) {
        transmission->forces->mean = transmission->forces->limit_mean = 0;
    }
}

void od_list_joints(od_tick *tick) {
    od_world *world = tick->world;
    double per_step = 1 / world->settings.step;
    tick->joints.count = 0;
    if (!od_world_check_memory(world, od_array_reserve(&tick->joints, world->joints.count))) {
        return;
    }
    for (int i = 1; i < tick->bodies.count && world->joints.count > 0; i++) {
        if (tick->bodies.items[i].inverse_mass > 0) {
            list_joints_of(tick, tick->bodies.items[i].rigid, per_step);
        }
    }
    for (int i = 0; i < tick->rows.count; i++) {
        place_row(world, &tick->rows.items[i]);
    }
    for (int i = 0; i < tick->transmissions.count; i++) {
        place_transmission(tick, &tick->transmissions.items[i]);
    }
}

void od_finish_joints(od_tick *tick) {
    od_world *world = tick->world;
    for (int i = 0; i < tick->joints.count; i++) {
        const od_tick_joint *entry = &tick->joints.items[i];
        od_joint_data *joint = &world->joints.items[entry->joint];
        const double *positions = od_has_link_coordinates(joint)
                                      ? world->links.items[joint->link].position.q
                                      : entry->positions;
        for (int k = 0; k < od_dof_count(joint); k++) {
            joint->dofs[k].position = positions[k];
            joint->dofs[k].previous_target = joint->dofs[k].motor.target;
        }
        if (!od_has_link_coordinates(joint)) {
            od_measure_joint(world, joint);
        }
    }
}
