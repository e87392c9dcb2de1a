/* Where each wheel meets the ground. */
#include "models/vehicle/tick.h"

#define MIN_UPRIGHT 0.25 /* a surface steeper than 75 degrees to the strut is an obstacle */
#define OVERSHOOT 0.5    /* of the radius: how far beyond its travel a wheel can be pushed */

/* A wheel at the top of its sweep. */
typedef struct probe {
    const od_axle *axle;
    od_pose pose;
    od_vec3 up, spin_axis;
    double compression;
} probe;

static bool can_touch(const od_body *body, void *chassis) {
    return od_body_can_touch(chassis, body);
}

static probe raise_wheel(const od_vehicle *vehicle, int index) {
    const od_vehicle_tick *tick = vehicle->tick;
    const od_axle *axle = od_wheel_axle(vehicle, index);
    double steering = vehicle->state->wheels[index].shown.steering;
    double cosine = steering == 0 ? 1 : cos(steering / 2);
    double sine = steering == 0 ? 0 : sin(steering / 2);

    /* A cylinder lies along Z, so it takes a quarter turn about X before it is steered. */
    const double half = sqrt(0.5);
    od_quat turn = {half * cosine, half * cosine, half * sine, half * sine};
    od_vec3 spin_axis = od_v3(-2 * sine * cosine, 1 - 2 * sine * sine, 0);
    double compression = axle->def.travel + OVERSHOOT * axle->def.wheel_radius;
    od_vec3 center = od_add(od_wheel_center(vehicle, index), od_v3(0, 0, compression));
    return (probe){
        .axle = axle,
        .pose = {od_add(tick->pose.position, od_mat3_apply(&tick->axes, center)),
                 od_quat_mul(tick->pose.rotation, turn)},
        .up = tick->axes.z,
        .spin_axis = od_mat3_apply(&tick->axes, spin_axis),
        .compression = compression,
    };
}

/* Whether the wheel could have rolled onto this from where it was. */
static bool can_roll_on(const probe *wheel, const od_hit *hit, double last_compression) {
    double below_hub = od_dot(od_sub(wheel->pose.position, hit->point), wheel->up) -
                       (wheel->compression - last_compression);
    return hit->distance > 0 && od_dot(hit->normal, wheel->up) >= MIN_UPRIGHT &&
           below_hub >= MIN_UPRIGHT * wheel->axle->def.wheel_radius;
}

/* The sweep that a wall has cut short, finished with a ray from the hub. */
static od_hit ground_below_hub(const od_scene *scene, const probe *wheel, double range,
                               const od_query_def *query) {
    const od_hit miss = {.distance = range};
    double radius = wheel->axle->def.wheel_radius, crown = wheel->axle->crown;
    od_ray ray = {wheel->pose.position, od_negate(wheel->up), range + 2 * radius};
    od_hit hit;
    if (od_scene_cast_ray(scene, ray, query, &hit) != OD_OK || !hit.body ||
        od_dot(hit.normal, wheel->up) < MIN_UPRIGHT) {
        return miss;
    }
    double lean = od_dot(hit.normal, wheel->spin_axis);
    od_vec3 radial = od_normalize(od_add_scaled(hit.normal, wheel->spin_axis, -lean));
    od_vec3 reach = od_add_scaled(od_scale(radial, crown - radius), hit.normal, -crown);
    hit.distance += od_dot(reach, hit.normal) / od_dot(hit.normal, wheel->up);
    hit.point = od_add(od_add_scaled(ray.origin, wheel->up, -hit.distance), reach);
    return hit.distance <= range ? hit : miss;
}

static od_hit find_obstacle(const od_scene *scene, const probe *wheel, double drop,
                            const od_query_def *query) {
    od_pose pose = {od_add_scaled(wheel->pose.position, wheel->up, -drop), wheel->pose.rotation};
    od_hit hit;
    bool blocks = od_scene_nearest(scene, wheel->axle->core, pose, 0, query, &hit) == OD_OK &&
                  hit.body && hit.depth > 0 && od_dot(hit.normal, wheel->up) < 3 * MIN_UPRIGHT;
    return blocks ? hit : (od_hit){0};
}

/* Returns the compression, which is full droop in the air. */
static double sweep(od_vehicle *vehicle, int index, od_query_def *query) {
    const od_scene *scene = vehicle->tick->scene;
    od_wheel_tick *found = &vehicle->tick->wheels[index];
    probe wheel = raise_wheel(vehicle, index);
    double range = wheel.compression + wheel.axle->def.travel;
    found->spin_axis = wheel.spin_axis;
    found->obstacle.body = NULL;
    query->rounding = wheel.axle->crown;
    if (od_scene_sweep(scene, wheel.axle->core, wheel.pose, od_negate(wheel.up), range, query,
                       &found->ground) != OD_OK) {
        found->ground = (od_hit){.distance = range};
    }
    double last_compression = vehicle->state->wheels[index].shown.compression;
    if (found->ground.body && !can_roll_on(&wheel, &found->ground, last_compression)) {
        found->ground = ground_below_hub(scene, &wheel, range, query);
        found->obstacle = find_obstacle(scene, &wheel, found->ground.distance, query);
    }
    return wheel.compression - found->ground.distance;
}

static void set_axis(const od_vehicle_tick *tick, od_contact_axis *axis, od_vec3 direction,
                     od_vec3 lever, od_vec3 ground_velocity) {
    axis->direction = direction;
    axis->moment = od_cross(lever, direction);
    axis->turn = od_mat3_apply(&tick->angular_mobility, axis->moment);
    axis->mobility = tick->mobility + od_dot(axis->moment, axis->turn);
    axis->ground_speed = od_dot(direction, ground_velocity);
}

static od_vec3 surface_velocity(const od_scene *scene, const od_hit *hit) {
    od_vec3 belt = od_scene_material_velocity(scene, hit->material);
    if (od_length_squared(belt) == 0) {
        return belt;
    }
    belt = od_rotate(od_body_pose(hit->body).rotation, belt);
    return od_add_scaled(belt, hit->normal, -od_dot(belt, hit->normal));
}

static void touch(od_vehicle *vehicle, int index) {
    od_vehicle_tick *tick = vehicle->tick;
    od_wheel_tick *wheel = &tick->wheels[index];
    const od_axle *axle = od_wheel_axle(vehicle, index);
    const od_hit *hit = &wheel->ground;

    od_motion motion = od_body_motion(hit->body);
    od_vec3 velocity = surface_velocity(tick->scene, hit);
    if (motion != OD_STATIC) {
        velocity = od_add(velocity, od_body_velocity_at(hit->body, hit->point));
    }
    /* Dynamic ground shares the chassis's island, and sleeps and wakes with it. */
    tick->uses_rows |= motion == OD_DYNAMIC;
    tick->disturbed |= motion != OD_DYNAMIC && od_length_squared(velocity) > 0;

    od_vec3 lever = od_sub(hit->point, tick->center);
    od_vec3 forward = od_normalize(od_cross(wheel->spin_axis, hit->normal));
    set_axis(tick, &wheel->axes[OD_FORWARD], forward, lever, velocity);
    set_axis(tick, &wheel->axes[OD_SIDEWAYS], od_cross(hit->normal, forward), lever, velocity);
    set_axis(tick, &wheel->axes[OD_NORMAL], hit->normal, lever, velocity);
    wheel->upright = od_dot(hit->normal, tick->axes.z);
    wheel->approach_speed = -od_axis_speed(&wheel->axes[OD_NORMAL], &tick->start);

    od_surface surface = od_scene_surface(tick->scene, axle->tyre.material, hit->material);
    vehicle->state->wheels[index].shown.friction = surface.friction;
    wheel->rolling = axle->tyre.rolling * axle->def.wheel_radius + surface.rolling;
}

/* Where a wheel with no load hangs: its spring and the anti-roll bar balance there. */
static double hanging_compression(const od_vehicle *vehicle, int index, double across) {
    const od_axle_def *axle = &od_wheel_axle(vehicle, index)->def;
    double preload = vehicle->state->wheels[index].rating.load;
    return (axle->anti_roll * across - preload) / (axle->spring + axle->anti_roll);
}

static void settle_axle(od_vehicle *vehicle, int left, const double swept[2]) {
    od_vehicle_tick *tick = vehicle->tick;
    const od_axle_def *axle = &od_wheel_axle(vehicle, left)->def;
    for (int side = 0; side < 2; side++) {
        int index = left + side;
        od_wheel *wheel = &vehicle->state->wheels[index];
        double slack = -vehicle->state->wheels[od_wheel_across(index)].rating.load / axle->spring;
        double hanging = hanging_compression(vehicle, index, od_max(swept[1 - side], slack));
        double compression = od_max(swept[side], hanging);
        if (hanging > swept[side]) {
            tick->wheels[index].ground.body = NULL;
        }
        tick->disturbed |= tick->resting && vehicle->state->started &&
                           fabs(compression - wheel->shown.compression) > 1e-3 * axle->travel;
        wheel->shown.compression = compression;
        wheel->shown.friction = 0;
        if (tick->wheels[index].ground.body) {
            touch(vehicle, index);
        }
    }
}

void od_vehicle_find_ground(od_vehicle *vehicle) {
    od_query_def query = od_query_defaults();
    query.ignore = vehicle->chassis;
    query.accept = can_touch;
    query.user = vehicle->chassis;
    for (int left = 0; left < od_wheel_count(vehicle); left += 2) {
        double swept[2];
        swept[0] = sweep(vehicle, left, &query);
        swept[1] = sweep(vehicle, left + 1, &query);
        settle_axle(vehicle, left, swept);
    }
}
