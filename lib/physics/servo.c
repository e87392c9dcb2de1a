#include "physics/servo.h"

#include "base/scalar.h"
#include "physics/link.h"

/* The rest of the effort is kept for gravity and other loads. */
static const double BRAKING_SHARE = 0.5;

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

static void reach(od_tick *tick, int rigid, side_load *load) {
    int index = rigid == OD_NONE ? 0 : tick->world->rigids.items[rigid].mover;
    od_mover *mover = &tick->movers.items[index];
    if (mover->inverse_mass == 0) {
        load->anchored = true;
    } else if (mover->mark != tick->latest_mark) {
        mover->mark = tick->latest_mark;
        od_world_check_memory(tick->world, od_array_push(&tick->frontier, rigid));
    }
}

static side_load weigh_side(od_tick *tick, const od_tick_joint *joint, const od_row *row,
                            int side) {
    const od_world *world = tick->world;
    const od_link *link = &world->links.items[joint->link];
    od_vec3 anchor =
        od_add(world->rigids.items[link->rigids[1]].pose.position, joint->frame.arms[1]);
    side_load load = {0};
    tick->latest_mark++;
    tick->frontier.count = 0;
    reach(tick, link->rigids[side], &load);
    while (tick->frontier.count > 0) {
        const od_rigid *rigid = &world->rigids.items[tick->frontier.items[--tick->frontier.count]];
        load.inertia += inertia_along(rigid, row, anchor);
        OD_EACH_JOINT_EDGE (edge, world, rigid) {
            const od_link *other = od_edge_link(world, edge);
            if (other != link && !other->broken) {
                reach(tick, other->rigids[1 - edge % 2], &load);
            }
        }
    }
    return load;
}

static double driven_inertia(od_tick *tick, const od_tick_joint *joint, const od_row *row) {
    side_load child = weigh_side(tick, joint, row, 1);
    if (!child.anchored) {
        return child.inertia;
    }
    side_load parent = weigh_side(tick, joint, row, 0);
    return parent.anchored ? parent.inertia + child.inertia : parent.inertia;
}

double od_servo_speed(od_tick *tick, const od_tick_joint *joint, int coordinate) {
    const od_link *link = &tick->world->links.items[joint->link];
    const od_freedom *freedom = &link->freedoms[coordinate];
    double step = tick->world->settings.step;
    double lag = freedom->previous_target - freedom->position;
    double catch_up = fabs(lag) / step;
    if (freedom->motor.max_effort < INFINITY && fabs(lag) > 2 * step * step) {
        od_row row = od_link_coordinate_row(link, &joint->frame, coordinate);
        double braking =
            BRAKING_SHARE * freedom->motor.max_effort / driven_inertia(tick, joint, &row);
        catch_up = od_min(catch_up, sqrt(2 * braking * fabs(lag)));
    }
    double speed =
        (freedom->motor.target - freedom->previous_target) / step + copysign(catch_up, lag);
    double fastest = link->type == OD_SLIDER ? INFINITY : LARGEST_TURN / step;
    return od_clamp(speed, -fastest, fastest);
}
