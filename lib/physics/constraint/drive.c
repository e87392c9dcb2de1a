#include "physics/constraint/drive.h"

#include "base/scalar.h"
#include "physics/constraint/driven_axis.h"

/* The spring, the damper, the armature's  armature (v- - v+) / h  and a known effort are all linear
 * in the speed, and so share one row. On a link's dof the Newton solver needs none. `slip` is the
 * speed at which the joint already turns across this axis. */
OD_HOT void add_passive_drives(const od_driven_axis *axis, double effort, double slip) {
    const od_coordinate *settings = &axis->dof->settings;
    od_linear_law law = {effort, axis->dof->armature / axis->step};
    law.effort += law.resistance * axis->speed;
    if (settings->stiffness > 0 || settings->damping > 0) {
        od_linear_law spring = od_newmark_law(axis, settings->stiffness, settings->damping,
                                              axis->position - settings->rest);
        law = (od_linear_law){law.effort + spring.effort, law.resistance + spring.resistance};
    }
    if (axis->place != OD_NONE && !axis->substep->island->in_ode) {
        axis->substep->bodies.items[axis->place].passive[axis->index] = law;
    } else if (law.resistance > 0) {
        od_add_drive(axis, OD_DRIVE_SPRING, od_row_law_of(law), 0);
    } else if (law.effort != 0) {
        od_add_drive(axis, OD_DRIVE_SPRING, (od_row_law){0, 0, law.effort, law.effort}, 0);
    }
    if (settings->friction > 0) {
        od_row_law friction = {0, slip / settings->friction, -settings->friction,
                               settings->friction};
        od_add_drive(axis, OD_DRIVE_FRICTION, friction, 0);
    }
}

/* For an axis that is not a link's dof: its speed, and the inertia of its lighter side. */
static void follow_row(od_driven_axis *axis, od_row row) {
    axis->row = row;
    axis->speed = 0;
    axis->inertia = INFINITY;
    axis->most_inertia = row.angular ? axis->substep->moment : axis->substep->mass;
    for (int side = 0; side < 2; side++) {
        int body = axis->row.bodies[side] = axis->entry->bodies[side];
        od_twist wrench = od_row_wrench(&row, side);
        od_twist twist = od_start_twist(axis->substep, body);
        axis->speed += od_twist_dot(&wrench, &twist);
        const od_body_step *step = od_step_of(axis->substep, body);
        if (step) {
            od_vec3 turned = od_mat3_apply(&step->inertia, row.direction);
            axis->inertia =
                od_min(axis->inertia, row.angular ? od_dot(row.direction, turned) : step->mass);
        }
    }
}

OD_HOT void choose_axis(od_driven_axis *axis, int index) {
    const od_joint_data *joint = axis->joint;
    bool is_suspension = index == OD_SUSPENSION_DOF;
    axis->index = index;
    if (axis->place == OD_NONE || axis->substep->island->in_ode) {
        const od_joint_frame *frame = &axis->entry->frame;
        follow_row(axis, is_suspension ? od_suspension_row(joint, frame)
                                       : od_dof_row(joint, frame, index));
        axis->position =
            is_suspension ? od_dot(frame->offset, frame->axes[0]) : axis->entry->positions[index];
    }
    if (axis->place != OD_NONE) {
        const od_link *link = axis->substep->bodies.items[axis->place].link;
        axis->row.angular = !link->axes[index].slides;
        axis->position = link->position.q[index];
        axis->speed = link->velocity.v[index];
        axis->inertia = link->dof_inertia[index];
        axis->most_inertia = link->locked_inertia[index] + od_armature(joint, index);
    }
    axis->inertia += od_armature(joint, index);
}

/* A ball's friction is round. So its first row lies along the turn, or along the load while the
 * joint sticks, and the two rows across that only steer the turn. */
static void add_ball_drives(od_driven_axis *axis) {
    axis->dof = &axis->joint->dofs[0];
    const od_coordinate *settings = &axis->dof->settings;
    if (settings->stiffness + settings->damping + settings->friction + axis->dof->armature == 0) {
        return;
    }
    od_vec3 turn =
        settings->stiffness > 0 ? od_ball_turn(axis->joint, &axis->entry->frame) : (od_vec3){0};
    od_vec3 spin = od_sub(od_start_twist(axis->substep, axis->entry->bodies[1]).angular,
                          od_start_twist(axis->substep, axis->entry->bodies[0]).angular);
    od_vec3 aim =
        od_length(spin) > OD_HOLDING_SPEED ? spin : od_negate(axis->entry->reaction.angular);
    od_vec3 directions[3] = {od_length_squared(aim) > 1e-30 ? od_normalize(aim)
                                                            : axis->entry->frame.axes[0]};
    directions[1] = od_perpendicular(directions[0]);
    directions[2] = od_cross(directions[0], directions[1]);
    for (axis->index = 0; axis->index < 3; axis->index++) {
        od_row row = axis->row;
        row.direction = directions[axis->index];
        follow_row(axis, row);
        axis->inertia += axis->dof->armature;
        axis->position = od_dot(turn, row.direction);
        add_passive_drives(axis, 0, axis->index == 0 ? 0 : od_length(spin));
    }
}

static void add_drives(od_driven_axis *axis) {
    const od_joint_data *joint = axis->joint;
    for (int k = 0; k < od_dof_count(joint); k++) {
        axis->dof = &joint->dofs[k];
        choose_axis(axis, k);
        double motor_speed = axis->dof->motor.mode != OD_MOTOR_OFF ? od_add_motor(axis) : 0;
        if (joint->type != OD_JOINT_BALL) {
            add_passive_drives(axis, axis->entry->actuation[k], 0);
        }
        od_add_limits(axis, motor_speed);
    }
    if (joint->type == OD_JOINT_BALL) {
        add_ball_drives(axis);
    } else if (joint->suspension_stiffness < INFINITY) {
        choose_axis(axis, OD_SUSPENSION_DOF);
        od_linear_law law = od_newmark_law(axis, joint->suspension_stiffness,
                                           joint->suspension_damping, axis->position);
        od_add_drive(axis, OD_DRIVE_SPRING, od_row_law_of(law), 0);
    }
}

static void locate(const od_substep *substep, od_tick_joint *entry, const od_joint_data *joint) {
    const od_world *world = substep->tick->world;
    if (!od_has_link_coordinates(joint) || substep->island->in_ode) {
        const od_pose poses[2] = {od_start_pose(substep, joint->rigids[0]),
                                  od_start_pose(substep, joint->rigids[1])};
        entry->frame = od_joint_frame_at(world, joint, poses);
    }
    if (od_has_link_coordinates(joint)) {
        memcpy(entry->positions, world->links.items[joint->link].position.q,
               sizeof entry->positions);
    } else if (substep->elapsed > 0) {
        od_measure_coordinates(joint, &entry->frame, entry->positions);
    }
}

void od_list_drives(od_substep *substep) {
    od_tick *tick = substep->tick;
    substep->drives.count = substep->composites.count = 0;
    od_driven_axis axis = {substep, .step = substep->length};
    OD_EACH_JOINT (entry, tick, substep->island) {
        const od_joint_data *joint = &tick->world->joints.items[entry->joint];
        axis.entry = entry;
        axis.joint = joint;
        axis.place = OD_NONE;
        if (od_has_link_coordinates(joint)) {
            const od_solver_body *bodies = tick->bodies.items;
            /* A tree's children come after their parents. */
            axis.place = od_max_int(bodies[entry->bodies[0]].place, bodies[entry->bodies[1]].place);
        }
        locate(substep, entry, joint);
        entry->first_drive = substep->drives.count;
        entry->drive_count = entry->actuators = 0;
        entry->asked_effort = entry->excess_effort = 0;
        add_drives(&axis);
    }
}

void od_record_drives(const od_substep *substep, bool converged) {
    od_tick *tick = substep->tick;
    double share = od_tick_share(substep);
    OD_EACH_JOINT (entry, tick, substep->island) {
        od_joint_data *joint = &tick->world->joints.items[entry->joint];
        for (int k = 0; k < (od_dof_count(joint) == 1 ? 1 : OD_MAX_LINK_DOFS); k++) {
            memset(joint->efforts[k], 0, sizeof joint->efforts[k]);
        }
        for (int i = 0; i < entry->drive_count; i++) {
            const od_joint_drive *drive = &substep->drives.items[entry->first_drive + i];
            joint->efforts[drive->axis][drive->kind] = converged ? drive->row.law.force : 0;
            if (drive->kind == OD_DRIVE_MOTOR || drive->kind == OD_DRIVE_GOVERNOR) {
                joint->dofs[drive->axis].effort += share * drive->row.law.force;
            }
        }
        joint->dofs[0].effort -= share * entry->excess_effort;
        joint->coupling_force *= converged;
        od_twist_accumulate(&joint->reaction, &entry->reaction, share);
        if (od_is_breakable(joint)) {
            entry->borne_force += share * od_length(entry->reaction.linear);
            entry->borne_torque += share * od_length(entry->reaction.angular);
        }
    }
    OD_EACH_ROW (request, tick, substep->island) {
        request->mean_force += share * request->row.law.force;
    }
}
