/* Hands the wheels' forces to the scene's solver, and takes its answers back. */
#include "models/vehicle/tick.h"

/* Whether the brake holds the wheel whatever the tyre does. */
static bool is_held(const od_wheel *wheel, const od_wheel_tick *now) {
    return now->locking_slip == 0 && fabs(wheel->brake_torque) < now->brake.below;
}

/* The rim's speed for each newton of forward force. */
static double rim_mobility(const od_vehicle *vehicle, int index) {
    const od_wheel_tick *now = &vehicle->tick->wheels[index];
    double radius = od_wheel_axle(vehicle, index)->def.wheel_radius;
    return is_held(&vehicle->state->wheels[index], now) ? 0 : now->mobility * radius * radius;
}

/* The same law along a direction of unit length. */
static void make_unit(od_row_def *row) {
    double length = od_length(row->direction);
    row->direction = od_scale(row->direction, 1 / length);
    row->velocity /= length;
    row->compliance /= length * length;
    row->min_force *= length;
    row->max_force *= length;
    row->expected_force *= length;
}

static int add_tyre_row(const od_vehicle *vehicle, int index, int direction) {
    const od_vehicle_tick *tick = vehicle->tick;
    const od_wheel_tick *now = &tick->wheels[index];
    const od_contact_axis *axis = &now->axes[direction];
    const double *force = vehicle->state->wheels[index].force;
    od_row_def row = od_row_defaults();
    row.a = now->ground.body;
    row.b = vehicle->chassis;
    row.point = now->ground.point;
    row.direction = axis->direction;
    row.expected_force = force[direction];
    row.compliance = axis->compliance;

    /* A row knows the speed of the ground's body, but not of a belt on it. */
    row.velocity = axis->rest_speed + axis->ground_speed -
                   od_dot(axis->direction, od_body_velocity_at(row.a, row.point));
    if (direction == OD_FORWARD) {
        double rim = rim_mobility(vehicle, index);
        row.compliance += rim;
        row.velocity +=
            now->spin * od_wheel_axle(vehicle, index)->def.wheel_radius + rim * force[OD_FORWARD];
    }
    if (direction == OD_NORMAL) {
        row.min_force = 0;
    } else {
        double limit = now->grip * od_ground_load(now, force), other = force[1 - direction];
        row.max_force = sqrt(od_max(limit * limit - other * other, 0));
        row.min_force = -row.max_force;
    }
    make_unit(&row);
    return od_scene_add_row(tick->scene, &row);
}

/* The tyre against a wall: nearly rigid, and without friction. */
static int add_wall_row(const od_vehicle *vehicle, int index, const od_hit *wall) {
    const od_vehicle_tick *tick = vehicle->tick;
    const od_wheel_rating *rating = &vehicle->state->wheels[index].rating;
    od_row_def row = od_row_defaults();
    row.a = wall->body;
    row.b = vehicle->chassis;
    row.point = wall->point;
    row.direction = wall->normal;
    row.compliance = 1 / (tick->step * rating->wall_stiffness + rating->wall_damping);
    row.velocity =
        od_min(row.compliance * rating->wall_stiffness * wall->depth, rating->recovery_speed);
    row.expected_force = row.velocity / row.compliance;
    row.velocity -= wall->distance / tick->step;
    row.min_force = 0;
    return od_scene_add_row(tick->scene, &row);
}

static double approach_speed(const od_vehicle_tick *tick, const od_hit *wall) {
    od_vec3 own = od_twist_at(&tick->start, od_sub(wall->point, tick->center));
    return od_dot(od_sub(od_body_velocity_at(wall->body, wall->point), own), wall->normal);
}

void od_vehicle_add_rows(od_vehicle *vehicle) {
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        od_wheel_tick *now = &vehicle->tick->wheels[i];
        for (int direction = 0; direction < OD_TYRE_AXES; direction++) {
            bool acts = now->ground.body && (direction == OD_NORMAL || now->grip > 0);
            now->rows[direction] = acts ? add_tyre_row(vehicle, i, direction) : -1;
        }
        for (int k = 0; k < OD_MOST_WALLS; k++) {
            const od_hit *wall = &now->walls[k];
            now->wall_rows[k] = wall->body ? add_wall_row(vehicle, i, wall) : -1;
            now->wall_speeds[k] = wall->body ? approach_speed(vehicle->tick, wall) : 0;
        }
    }
}

void od_vehicle_read_rows(od_vehicle *vehicle) {
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        od_wheel_tick *now = &vehicle->tick->wheels[i];
        double *force = vehicle->state->wheels[i].force;
        double expected = force[OD_FORWARD];
        for (int direction = 0; direction < OD_TYRE_AXES; direction++) {
            int row = now->rows[direction];
            force[direction] = row >= 0 ? od_scene_row_force(vehicle->tick->scene, row) /
                                              od_length(now->axes[direction].direction)
                                        : 0;
        }
        now->spin -= (force[OD_FORWARD] - expected) * rim_mobility(vehicle, i) /
                     od_wheel_axle(vehicle, i)->def.wheel_radius;
    }
}
