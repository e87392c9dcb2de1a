#include "physics/constraint/servo.h"

#include "base/scalar.h"
#include "physics/state/joint.h"

/* The rest of the effort is kept for gravity and other loads. */
static const double BRAKING_SHARE = 0.5;

/* Any motor is taken to manage this deceleration, which spares a small lag the weighing. */
static const double GENTLE_BRAKING = 1;

/* A tick treats motion as straight, so a turn in one must stay modest. */
static const double LARGEST_TURN = 0.25;

/* What one side of a joint would weigh along its axis if all other joints were locked. */
typedef struct side_load {
    double inertia;
    bool anchored;
} side_load;

static double inertia_along(const od_rigid *rigid, const od_row *row, od_vec3 anchor) {
    if (!row->angular) {
        return rigid->mass.mass;
    }
    od_vec3 local_axis = od_unrotate(rigid->pose.rotation, row->direction);
    od_vec3 lever = od_cross(row->direction, od_sub(rigid->pose.position, anchor));
    return od_dot(local_axis, od_mat3_apply(&rigid->mass.inertia, local_axis)) +
           rigid->mass.mass * od_length_squared(lever);
}

static void visit(od_tick *tick, int rigid, side_load *load) {
    int index = rigid == OD_NONE ? 0 : tick->world->rigids.items[rigid].body;
    od_solver_body *body = &tick->bodies.items[index];
    if (body->inverse_mass == 0) {
        load->anchored = true;
    } else if (body->mark != tick->latest_mark) {
        body->mark = tick->latest_mark;
        od_world_check_memory(tick->world, od_array_push(&tick->frontier, rigid));
    }
}

static side_load weigh_side(od_tick *tick, const od_joint_data *joint, const od_row *row,
                            od_vec3 anchor, int side) {
    const od_world *world = tick->world;
    side_load load = {0};
    tick->latest_mark++;
    tick->frontier.count = 0;
    visit(tick, joint->rigids[side], &load);
    while (tick->frontier.count > 0) {
        const od_rigid *rigid = &world->rigids.items[tick->frontier.items[--tick->frontier.count]];
        load.inertia += inertia_along(rigid, row, anchor);
        OD_EACH_JOINT_EDGE (edge, world, rigid) {
            const od_joint_data *other = od_edge_joint(world, edge);
            if (other != joint && !other->broken) {
                visit(tick, other->rigids[1 - edge % 2], &load);
            }
        }
    }
    return load;
}

static double own_inertia(od_tick *tick, const od_joint_data *joint, int coordinate) {
    od_joint_frame frame = od_joint_frame_of(tick->world, joint);
    od_row row = od_dof_row(joint, &frame, coordinate);
    od_vec3 anchor =
        od_add(tick->world->rigids.items[joint->rigids[1]].pose.position, frame.arms[1]);
    side_load child = weigh_side(tick, joint, &row, anchor, 1);
    if (!child.anchored) {
        return child.inertia;
    }
    side_load parent = weigh_side(tick, joint, &row, anchor, 0);
    return parent.anchored ? parent.inertia + child.inertia : parent.inertia;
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
static double driven_inertia(od_tick *tick, const od_joint_data *joint, int coordinate) {
    const od_world *world = tick->world;
    double own_ratio = 0;
    const od_joint_data *head = head_of(world, joint, &own_ratio);
    double inertia = own_inertia(tick, joint, coordinate);
    for (int i = 0; i < world->joints.count && head->leads && own_ratio != 0; i++) {
        const od_joint_data *other = &world->joints.items[i];
        double ratio = 0;
        if (other != joint && head_of(world, other, &ratio) == head) {
            inertia += own_inertia(tick, other, 0) * (ratio * ratio) / (own_ratio * own_ratio);
        }
    }
    return inertia;
}

double od_servo_speed(od_tick *tick, const od_joint_data *joint, int coordinate) {
    const od_dof *dof = &joint->dofs[coordinate];
    double step = tick->world->settings.step;
    double lag = dof->previous_target - dof->position;
    double catch_up = fabs(lag) / step;
    bool needs_braking = fabs(lag) > 2 * GENTLE_BRAKING * step * step;
    if (dof->motor.max_effort < INFINITY && needs_braking) {
        double braking =
            BRAKING_SHARE * dof->motor.max_effort / driven_inertia(tick, joint, coordinate);
        catch_up = od_min(catch_up, sqrt(2 * braking * fabs(lag)));
    }
    double speed = (dof->motor.target - dof->previous_target) / step + copysign(catch_up, lag);
    double fastest = joint->type == OD_JOINT_SLIDER ? INFINITY : LARGEST_TURN / step;
    return od_clamp(speed, -fastest, fastest);
}
