#include "physics/constraint/path_step.h"

#include "base/scalar.h"
#include "physics/state/path.h"

/* Unlike its contacts, a free body's tendons and actuators turn with it within the tick. */
static od_pose pose_of(const od_substep *substep, int index) {
    const od_rigid *rigids = substep->tick->world->rigids.items;
    const od_body_step *step =
        index == OD_NONE || substep->elapsed == 0 ? NULL : od_step_of(substep, rigids[index].body);
    return step && !step->link ? od_displace(rigids[index].pose, &step->displacement)
                               : od_start_pose(substep, index);
}

static double place_row(const od_substep *substep, const od_segment *segment,
                        od_segment_step *step) {
    const od_world *world = substep->tick->world;
    const od_pose poses[2] = {pose_of(substep, segment->rigids[0]),
                              pose_of(substep, segment->rigids[1])};
    double length = od_place_segment(world, segment, poses, &step->row);
    od_segment_bodies(world, segment, step->row.bodies);
    step->has_row = true;
    return length;
}

/* A hinge's link has its axis already. */
void od_need_segment_row(const od_substep *substep, const od_segment *segment,
                         od_segment_step *step) {
    if (step->has_row) {
        return;
    }
    const od_link *link = substep->bodies.items[step->place].link;
    if (link->dof_count > 1 || link->axes->slides) {
        place_row(substep, segment, step);
        return;
    }
    od_vec3 axis = link->subspace->angular;
    step->row = (od_row){.angular = true, .direction = link->reversed ? od_negate(axis) : axis};
    od_segment_bodies(substep->tick->world, segment, step->row.bodies);
    step->has_row = true;
}

/* Of the point at `arm`, while no joint's rate changes. */
static od_vec3 drift_at(const od_body_step *body, const od_twist *twist, od_vec3 arm) {
    od_vec3 inwards = od_cross(twist->angular, od_cross(twist->angular, arm));
    if (!body || !body->link) {
        return inwards;
    }
    return od_add(inwards, od_twist_at(&body->drift.acceleration, arm));
}

/* As in SHAKE, a span is held to the length that it will have after the sub-step. */
static double span_curving(const od_substep *substep, const od_segment_step *step) {
    const od_row *row = &step->row;
    double h = substep->length;
    od_vec3 next = od_scale(row->direction, step->length);
    for (int side = 0; side < 2; side++) {
        od_twist twist = od_start_twist(substep, row->bodies[side]);
        od_vec3 drift = drift_at(od_step_of(substep, row->bodies[side]), &twist, row->arms[side]);
        od_vec3 velocity = od_add_scaled(od_twist_at(&twist, row->arms[side]), drift, h / 2);
        next = od_add_scaled(next, velocity, side == 1 ? h : -h);
    }
    return (od_length(next) - step->length) / h - step->speed;
}

/* Along a row, as if nothing held its bodies. */
static double free_inverse_inertia(const od_substep *substep, const od_row *row) {
    double inverse = 0;
    for (int side = 0; side < 2; side++) {
        const od_body_step *body = od_step_of(substep, row->bodies[side]);
        if (body) {
            od_twist wrench = od_row_wrench(row, side);
            od_mat3 per_moment = od_mat3_inverse(&body->inertia);
            inverse += od_length_squared(wrench.linear) / body->mass +
                       od_dot(wrench.angular, od_mat3_apply(&per_moment, wrench.angular));
        }
    }
    return inverse;
}

static void follow_row(const od_substep *substep, const od_segment *segment,
                       od_segment_step *step) {
    step->length = place_row(substep, segment, step);
    step->speed = 0;
    for (int side = 0; side < 2; side++) {
        od_twist wrench = od_row_wrench(&step->row, side);
        od_twist twist = od_start_twist(substep, step->row.bodies[side]);
        step->speed += od_twist_dot(&wrench, &twist);
    }
    step->inertia = 1 / free_inverse_inertia(substep, &step->row);
    step->most_inertia = step->row.angular ? substep->moment : substep->mass;
    if (step->row.bodies[0] == step->row.bodies[1]) {
        step->weight = 0;
    } else if (segment->kind == OD_SEGMENT_SPAN) {
        step->curving = span_curving(substep, step);
    }
}

static void follow_dof(const od_link *link, const od_joint_data *joint, int dof,
                       od_segment_step *step) {
    step->row.angular = !link->axes[dof].slides;
    step->length = link->position.q[dof];
    step->speed = link->velocity.v[dof];
    step->inertia = link->dof_inertia[dof] + joint->dofs[dof].armature;
    step->most_inertia = link->locked_inertia[dof] + joint->dofs[dof].armature;
}

void od_begin_segment_step(const od_substep *substep, const od_segment *segment,
                           od_segment_step *step) {
    const od_tick *tick = substep->tick;
    const od_world *world = tick->world;
    step->weight = segment->weight;
    step->curving = 0;
    step->place = OD_NONE;
    step->has_row = false;
    if (segment->kind != OD_SEGMENT_COORDINATE) {
        follow_row(substep, segment, step);
        return;
    }
    const od_joint_data *joint = &world->joints.items[segment->joint];
    if (joint->link != OD_NONE) {
        const od_link *link = &world->links.items[joint->link];
        step->place = tick->bodies.items[world->rigids.items[link->rigid].body].place;
        follow_dof(link, joint, segment->coordinate, step);
        step->weight *= step->place != OD_NONE;
        return;
    }
    follow_row(substep, segment, step);
    step->length = step->inertia < INFINITY
                       ? tick->joints.items[joint->entry].positions[segment->coordinate]
                       : joint->dofs[segment->coordinate].position;
}

static void add_motion(od_path_step *sum, const od_segment *segment, const od_segment_step *step) {
    sum->length += segment->weight * step->length;
    sum->speed += segment->weight * step->speed;
    sum->curving += segment->weight * step->curving;
}

static void take_off_leader(const od_substep *substep, const od_path *path, od_segment_step *steps,
                            od_path_step *sum) {
    od_path_step leader = {0};
    for (int i = path->count - path->leader_count; i < path->count; i++) {
        add_motion(&leader, &path->segments[i], &steps[i]);
    }
    od_polynomial_point followed = od_follow_leader(path, leader.length);
    for (int i = path->count - path->leader_count; i < path->count; i++) {
        steps[i].weight *= -followed.slope;
    }
    sum->length -= followed.value;
    sum->speed -= followed.slope * leader.speed;
    sum->curving -= followed.slope * leader.curving +
                    followed.bend * leader.speed * leader.speed * substep->length / 2;
}

od_path_step od_begin_path_step(od_substep *substep, od_transmission *transmission) {
    const od_path *path = transmission->path;
    od_segment_step *steps = &substep->segments.items[substep->segments.count];
    transmission->first_segment = substep->segments.count;
    substep->segments.count += path->count;
    od_path_step sum = {0};
    for (int i = 0; i < path->count; i++) {
        od_begin_segment_step(substep, &path->segments[i], &steps[i]);
        if (i < path->count - path->leader_count) {
            add_motion(&sum, &path->segments[i], &steps[i]);
        }
    }
    if (path->leader_count > 0) {
        take_off_leader(substep, path, steps, &sum);
    }
    for (int i = path->count - 1; i >= 0; i--) {
        double square = steps[i].weight * steps[i].weight;
        if (square > 0) {
            sum.inverse_inertia += square / steps[i].inertia;
            sum.least_inverse_inertia += square / steps[i].most_inertia;
            sum.moving_count++;
            sum.first_moving = i;
        }
    }
    return sum;
}

/* A tension T is a sideways stiffness of T / length at a point, and resists a turn by T times the
 * lever. This is their sum over the inertia, for a unit tension. */
static double swing_compliance(const od_world *world, const od_body_step *body, od_vec3 arm,
                               double length) {
    const od_link *link = body->link;
    if (link && link->joint != OD_NONE) {
        double sum = 0;
        for (int k = 0; k < link->dof_count; k++) {
            double lever = od_length(od_twist_at(&link->subspace[k], arm));
            sum += lever * (!link->axes[k].slides + lever / length) /
                   (link->dof_inertia[k] + od_armature(&world->joints.items[link->joint], k));
        }
        return sum;
    }
    double lever = od_length(arm);
    od_vec3 along = lever > 0 ? od_scale(arm, 1 / lever) : arm;
    od_mat3 inverse = od_mat3_inverse(&body->inertia);
    double across =
        inverse.x.x + inverse.y.y + inverse.z.z - od_dot(along, od_mat3_apply(&inverse, along));
    return 1 / (body->mass * length) + lever * (1 + lever / length) * across;
}

double od_span_frequency(const od_substep *substep, const od_segment_step *step, double tension) {
    double compliance = 0;
    for (int side = 0; side < 2 && tension > 0 && step->length > 0; side++) {
        const od_body_step *body = od_step_of(substep, step->row.bodies[side]);
        if (body) {
            compliance +=
                swing_compliance(substep->tick->world, body, step->row.arms[side], step->length);
        }
    }
    return sqrt(od_max(tension, 0) * compliance);
}
