#include "physics/constraint/drive.h"

#include "base/scalar.h"
#include "physics/constraint/driven_axis.h"
#include "physics/state/joint.h"

void od_add_drive(const od_driven_axis *axis, od_drive_kind kind, od_row row) {
    row.force = od_clamp(axis->joint->efforts[axis->index][kind], row.min_force, row.max_force);
    od_joint_drive drive = {row, axis->index, kind};
    if (od_world_check_memory(axis->tick->world, od_array_push(&axis->tick->drives, drive))) {
        axis->entry->drive_count++;
    }
}

/* A body that is hinged to something fixed can only turn about the anchor. */
od_spring od_axis_spring(const od_driven_axis *axis, double stiffness, double damping) {
    const od_solver_body *bodies = axis->tick->bodies.items;
    const int *sides = axis->row.bodies;
    od_spring spring = {stiffness, damping, od_row_inverse_mass(&axis->row, bodies)};
    if (axis->joint->type == OD_JOINT_HINGE &&
        bodies[sides[0]].inverse_mass * bodies[sides[1]].inverse_mass == 0) {
        int side = bodies[sides[0]].inverse_mass > 0 ? 0 : 1;
        od_vec3 lever = od_cross(axis->row.direction, axis->entry->frame.arms[side]);
        spring.inverse_mass = 1 / (1 / spring.inverse_mass +
                                   od_length_squared(lever) / bodies[sides[side]].inverse_mass);
    }
    return spring;
}

/* The spring, damper and friction. `slip` is the speed at which the joint already turns across this
 * axis. */
static void add_resistance(const od_driven_axis *axis, double slip) {
    const od_coordinate *settings = &axis->dof->settings;
    if (settings->stiffness > 0 || settings->damping > 0) {
        od_row row = axis->row;
        od_row_set_spring(&row, od_axis_spring(axis, settings->stiffness, settings->damping),
                          axis->dof->position - settings->rest, axis->step);
        od_add_drive(axis, OD_DRIVE_SPRING, row);
    }
    if (axis->dof->armature > 0) {
        od_row row = axis->row;
        row.velocity = od_joint_row_speed(axis->tick->world, axis->joint, &row);
        row.compliance = axis->step / axis->dof->armature;
        od_add_drive(axis, OD_DRIVE_ARMATURE, row);
    }
    if (settings->friction > 0) {
        od_row row = axis->row;
        row.compliance = slip / settings->friction;
        row.min_force = -settings->friction;
        row.max_force = settings->friction;
        od_add_drive(axis, OD_DRIVE_FRICTION, row);
    }
}

/* A ball's friction is round. So its first row lies along the turn, or along the load while the
 * joint sticks, and the two rows across that only steer the turn. */
static void add_ball_resistance(od_driven_axis axis) {
    const od_solver_body *bodies = axis.tick->bodies.items;
    od_vec3 spin = od_sub(bodies[axis.row.bodies[1]].velocity.angular,
                          bodies[axis.row.bodies[0]].velocity.angular);
    od_vec3 aim =
        od_length(spin) > OD_HOLDING_SPEED ? spin : od_negate(axis.joint->reaction.angular);
    od_vec3 directions[3] = {od_length_squared(aim) > 1e-30 ? od_normalize(aim)
                                                            : axis.entry->frame.axes[0]};
    directions[1] = od_perpendicular(directions[0]);
    directions[2] = od_cross(directions[0], directions[1]);
    axis.dof = &axis.joint->dofs[0];
    for (axis.index = 0; axis.index < 3; axis.index++) {
        axis.row.direction = directions[axis.index];
        add_resistance(&axis, axis.index == 0 ? 0 : od_length(spin));
    }
}

void od_add_drives(od_tick *tick, od_tick_joint *entry) {
    od_joint_data *joint = &tick->world->joints.items[entry->joint];
    od_driven_axis axis = {tick, entry, joint, .step = tick->world->settings.step};
    entry->first_drive = tick->drives.count;
    for (; axis.index < od_dof_count(joint); axis.index++) {
        axis.dof = &joint->dofs[axis.index];
        axis.row = od_dof_row(joint, &entry->frame, axis.index);
        memcpy(axis.row.bodies, entry->bodies, sizeof entry->bodies);
        axis.speed = od_joint_row_speed(tick->world, joint, &axis.row);
        double motor_speed = axis.dof->motor.mode != OD_MOTOR_OFF ? od_add_motor(&axis) : 0;
        if (joint->type != OD_JOINT_BALL) {
            add_resistance(&axis, 0);
        }
        od_add_limits(&axis, motor_speed);
    }
    if (joint->type == OD_JOINT_BALL) {
        add_ball_resistance(axis);
    }
}
