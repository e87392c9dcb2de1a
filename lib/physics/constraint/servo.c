/* The ideal servo, and the composite inertia that it must be able to brake. */
#include "base/scalar.h"
#include "physics/constraint/driven_axis.h"

/* The rest of the effort is kept for gravity and other loads. */
static const double BRAKING_SHARE = 0.5;

/* Any motor is taken to manage this deceleration, which spares a small lag the weighing. */
static const double GENTLE_BRAKING = 1;

/* Contacts are found once a tick, so a turn in one must stay modest. */
static const double LARGEST_TURN = 0.25;

static const od_composite *composites_of(od_substep *substep) {
    if (substep->composites.count == 0) {
        substep->composites.count = substep->bodies.count;
        for (int i = 0; i < substep->trees.count; i++) {
            const od_tree_step *tree = &substep->trees.items[i];
            od_find_composites(tree->links, tree->articulation->link_count,
                               &substep->composites.items[tree->bodies - substep->bodies.items]);
        }
    }
    return substep->composites.items;
}

/* Where there are loops, a joint may move any link, so all of its articulation counts. */
static double locked_inertia(od_substep *substep, const od_joint_data *joint, int index,
                             const od_row *row) {
    const od_world *world = substep->tick->world;
    int side = joint->link != OD_NONE ? !world->links.items[joint->link].reversed
                                      : world->rigids.items[joint->rigids[1]].link != OD_NONE;
    const od_rigid *rigid = &world->rigids.items[joint->rigids[side]];
    const od_link *link = &world->links.items[rigid->link];
    const od_articulation *articulation = od_articulation_of(world, rigid);
    int place = substep->tick->bodies.items[rigid->body].place;
    od_twist motion = {.linear = row->direction};
    if (od_has_link_coordinates(joint)) {
        motion = link->subspace[index];
    } else if (row->angular) {
        od_vec3 arm =
            od_rotate(link->pose.rotation, od_sub(joint->anchors[side], rigid->mass.center));
        motion = (od_twist){od_cross(arm, row->direction), row->direction};
    }
    if (articulation->first_loop != OD_NONE) {
        place -= rigid->link - articulation->first_link;
        motion = od_shift_motion(&motion, od_negate(link->from_root));
    }
    return od_composite_along(&composites_of(substep)[place], &motion) + od_armature(joint, index);
}

/* The joint at the head of a chain of couplings, and how fast this one moves for its unit speed. */
static const od_joint_data *head_of(const od_world *world, const od_joint_data *joint,
                                    double *ratio) {
    for (*ratio = 1; joint->leader != OD_NONE; joint = &world->joints.items[joint->leader]) {
        *ratio *= joint->multiplier;
    }
    return joint;
}

/* With everything that is coupled to the joint. */
static double coupled_inertia(const od_driven_axis *axis) {
    const od_tick *tick = axis->substep->tick;
    double own_ratio = 0;
    const od_joint_data *head = head_of(tick->world, axis->joint, &own_ratio);
    double inertia = locked_inertia(axis->substep, axis->joint, axis->index, &axis->row);
    if (!head->leads || own_ratio == 0) {
        return inertia;
    }
    OD_EACH_JOINT (entry, tick, axis->substep->island) {
        const od_joint_data *other = &tick->world->joints.items[entry->joint];
        double ratio = 0;
        if (other != axis->joint && head_of(tick->world, other, &ratio) == head) {
            od_joint_frame frame = od_joint_frame_of(tick->world, other);
            od_row row = od_dof_row(other, &frame, 0);
            inertia += locked_inertia(axis->substep, other, 0, &row) * (ratio * ratio) /
                       (own_ratio * own_ratio);
        }
    }
    return inertia;
}

double od_servo_speed(const od_driven_axis *axis) {
    double *speed = &axis->entry->servo_speeds[axis->index];
    if (axis->substep->elapsed > 0) {
        return *speed;
    }
    const od_dof *dof = axis->dof;
    double step = axis->substep->tick->world->settings.step;
    double lag = dof->previous_target - axis->position;
    double catch_up = fabs(lag) / step;
    bool needs_braking = fabs(lag) > 2 * GENTLE_BRAKING * step * step;
    if (dof->motor.max_effort < INFINITY && needs_braking) {
        double braking = BRAKING_SHARE * dof->motor.max_effort / coupled_inertia(axis);
        catch_up = od_min(catch_up, sqrt(2 * braking * fabs(lag)));
    }
    double fastest = axis->row.angular ? LARGEST_TURN / step : INFINITY;
    *speed = od_clamp((dof->motor.target - dof->previous_target) / step + copysign(catch_up, lag),
                      -fastest, fastest);
    return *speed;
}
