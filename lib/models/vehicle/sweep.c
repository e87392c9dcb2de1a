/* Sweeps each wheel down its strut. This ends a tick, so that a wheel is never seen below the
 * ground, and the next tick starts from what it found. */
#include "models/vehicle/vehicle.h"

#include "base/scalar.h"
#include "geometry/vector.h"

#include <odeon/scene.h>

#define MIN_UPRIGHT 0.25      /* a surface steeper than 75 degrees to the strut is an obstacle */
#define MIN_FLOOR_UPRIGHT 0.5 /* of the ground beside a wall: 60 degrees */
#define MAX_WALL_UPRIGHT 0.75 /* anything flatter than 41 degrees is ground, not a wall */
#define SLIGHT_SLOPE 0.05     /* that needs no smoothing */
#define NOTICED_MOVE 1e-3     /* of the travel: ground that moves more wakes the vehicle */

/* Shares of the wheel's radius. */
#define OVERSHOOT 0.5 /* how far beyond its travel a wheel can be pushed */
#define BIG_RISE 0.05 /* in one tick */
#define FOOT 0.03     /* over which a slope builds up, as a tyre gives */

/* A wheel at the top of its sweep. */
typedef struct probe {
    const od_axle *axle;
    od_pose pose;
    od_vec3 up, spin_axis;
    double compression;
} probe;

static bool can_touch(const od_body *body, void *wheel) {
    return od_body_can_touch(wheel, body) && od_body_can_touch(od_body_host(wheel), body);
}

static probe raise_wheel(const od_vehicle *vehicle, int index, const od_mat3 *axes) {
    const od_axle *axle = od_wheel_axle(vehicle, index);
    od_pose chassis = vehicle->state->swept_at;
    const od_wheel *wheel = &vehicle->state->wheels[index];

    /* A cylinder lies along Z, so it takes a quarter turn about X before it is steered. */
    double cosine = sqrt(0.5) * wheel->half_cos, sine = sqrt(0.5) * wheel->half_sin;
    od_quat turn = {cosine, cosine, sine, sine};
    double compression = axle->def.travel + OVERSHOOT * axle->def.wheel_radius;
    od_vec3 center = od_add(od_wheel_center(vehicle, index), od_v3(0, 0, compression));
    return (probe){
        .axle = axle,
        .pose = {od_add(chassis.position, od_mat3_apply(axes, center)),
                 od_quat_mul(chassis.rotation, turn)},
        .up = axes->z,
        .spin_axis = od_spin_axis(wheel, axes),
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
        od_dot(hit.normal, wheel->up) < MIN_FLOOR_UPRIGHT) {
        return miss;
    }
    od_vec3 radial = od_normalize(od_reject(hit.normal, wheel->spin_axis));
    od_vec3 reach = od_add_scaled(od_scale(radial, crown - radius), hit.normal, -crown);
    hit.distance =
        od_max(hit.distance + od_dot(reach, hit.normal) / od_dot(hit.normal, wheel->up), 0);
    hit.point = od_add(od_add_scaled(ray.origin, wheel->up, -hit.distance), reach);
    return hit.distance <= range ? hit : miss;
}

static od_hit find_obstacle(const od_scene *scene, const probe *wheel, double drop,
                            const od_query_def *query) {
    od_pose pose = {od_add_scaled(wheel->pose.position, wheel->up, -drop), wheel->pose.rotation};
    od_hit hit;
    bool blocks = od_scene_nearest(scene, wheel->axle->core, pose, 0, query, &hit) == OD_OK &&
                  hit.body && hit.depth > 0 && od_dot(hit.normal, wheel->up) < MAX_WALL_UPRIGHT;
    return blocks ? hit : (od_hit){0};
}

/* How far the wheel would rise over a move square to its strut, if the ground were a plane. */
static double rise_over(const probe *wheel, const od_hit *ground, od_vec3 move) {
    return -od_dot(move, ground->normal) / od_dot(ground->normal, wheel->up);
}

/* Sweeps again after that move, and returns the mean slope on the way over the slope here. */
static double share_of_slope(const od_scene *scene, const probe *wheel, const od_query_def *query,
                             const od_hit *ground, od_vec3 move) {
    double foretold = rise_over(wheel, ground, move);
    od_pose moved = {od_add(wheel->pose.position, move), wheel->pose.rotation};
    od_hit next;
    bool swept = od_scene_sweep(scene, wheel->axle->core, moved, od_negate(wheel->up),
                                ground->distance + od_max(-foretold, 0), query, &next) == OD_OK;
    return swept && next.depth == 0 ? (ground->distance - next.distance) / foretold : 1;
}

static od_vec3 square_to_strut(const probe *wheel, od_vec3 vector) {
    return od_reject(vector, wheel->up);
}

/* A kerb's edge is steep only for a moment, so a fast wheel takes the mean slope of its next tick.
 * A slow one takes the mean slope just downhill, so that it can rest at the kerb's foot, where the
 * slope would otherwise jump between none and all. A slope that grows with distance acts as a
 * spring, so it is lessened while the wheel rolls back down, as by a damper. */
static void smooth_slope(const od_scene *scene, const probe *wheel, const od_query_def *query,
                         od_hit *ground) {
    od_vec3 downhill = square_to_strut(wheel, ground->normal);
    if (od_length_squared(downhill) < SLIGHT_SLOPE * SLIGHT_SLOPE) {
        return;
    }
    od_vec3 velocity =
        square_to_strut(wheel, od_sub(od_body_velocity_at(query->ignore, ground->point),
                                      od_body_velocity_at(ground->body, ground->point)));
    od_vec3 travel = od_scale(velocity, od_scene_time_step(scene));
    double radius = wheel->axle->def.wheel_radius, foot = FOOT * radius, share = 1;
    if (rise_over(wheel, ground, travel) > BIG_RISE * radius) {
        share = share_of_slope(scene, wheel, query, ground, travel);
    } else if (od_length(travel) < foot / 4) {
        od_vec3 back = od_normalize(downhill);
        share = share_of_slope(scene, wheel, query, ground, od_scale(back, foot));
        share -=
            share < 1 - SLIGHT_SLOPE ? od_dot(velocity, back) / sqrt(OD_EARTH_GRAVITY * foot) : 0;
    }
    if (share < 1) {
        ground->normal =
            od_normalize(od_add_scaled(ground->normal, downhill, od_max(share, 0) - 1));
    }
}

static void keep(od_kept_hit *kept, const od_hit *hit) {
    kept->body_id = hit->body ? od_body_id(hit->body) : 0;
    kept->hit = *hit;
    kept->hit.body = NULL;
}

/* Returns the compression, which is full droop in the air. */
static double sweep(od_vehicle *vehicle, int index, const od_mat3 *axes, od_query_def *query) {
    const od_scene *scene = od_vehicle_scene(vehicle);
    od_wheel *state = &vehicle->state->wheels[index];
    probe wheel = raise_wheel(vehicle, index, axes);
    double range = wheel.compression + wheel.axle->def.travel;
    od_hit ground;
    query->user = vehicle->wheel_bodies[index];
    query->rounding = wheel.axle->crown;
    if (od_scene_sweep(scene, wheel.axle->core, wheel.pose, od_negate(wheel.up), range, query,
                       &ground) != OD_OK) {
        ground = (od_hit){.distance = range};
    }
    state->obstacle.body_id = 0;
    double last_compression = vehicle->state->started ? state->shown.compression : 0;
    if (ground.body && !can_roll_on(&wheel, &ground, last_compression)) {
        ground = ground_below_hub(scene, &wheel, range, query);
        od_hit obstacle = find_obstacle(scene, &wheel, ground.distance, query);
        keep(&state->obstacle, &obstacle);
    } else if (ground.body) {
        smooth_slope(scene, &wheel, query, &ground);
    }
    keep(&state->ground, &ground);
    return wheel.compression - ground.distance;
}

/* Where a wheel with no load hangs: its spring and the anti-roll bar balance there. */
static double hanging_compression(const od_vehicle *vehicle, int index, double across) {
    const od_axle_def *axle = &od_wheel_axle(vehicle, index)->def;
    double preload = vehicle->state->wheels[index].rating.load;
    return (axle->anti_roll * across - preload) / (axle->spring + axle->anti_roll);
}

static void settle(od_vehicle *vehicle, int index, double swept, double swept_across) {
    const od_axle_def *axle = &od_wheel_axle(vehicle, index)->def;
    od_wheel *wheel = &vehicle->state->wheels[index];
    double slack = -vehicle->state->wheels[od_wheel_across(index)].rating.load / axle->spring;
    double hanging = hanging_compression(vehicle, index, od_max(swept_across, slack));
    double compression = od_max(swept, hanging);
    if (hanging > swept) {
        wheel->ground.body_id = 0;
    }
    if (vehicle->state->started && od_body_is_asleep(vehicle->chassis) &&
        fabs(compression - wheel->shown.compression) > NOTICED_MOVE * axle->travel) {
        od_body_wake(vehicle->chassis);
    }
    wheel->shown.compression = compression;
}

void od_vehicle_sweep(od_vehicle *vehicle) {
    vehicle->state->swept_at = od_body_pose(vehicle->chassis);
    od_mat3 axes = od_mat3_from_quat(vehicle->state->swept_at.rotation);
    od_query_def query = od_query_defaults();
    query.ignore = vehicle->chassis;
    query.accept = can_touch;
    for (int i = 0; i < od_wheel_count(vehicle); i += 2) {
        double left = sweep(vehicle, i, &axes, &query);
        double right = sweep(vehicle, i + 1, &axes, &query);
        settle(vehicle, i, left, right);
        settle(vehicle, i + 1, right, left);
    }
}

void od_vehicle_set_down(od_vehicle *vehicle) {
    od_vehicle_sweep(vehicle);
    od_wheel *wheels = vehicle->state->wheels;
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        od_wheel_state *shown = &wheels[i].shown;
        double push = od_spring_force(vehicle, i, shown->compression,
                                      wheels[od_wheel_across(i)].shown.compression);
        shown->load = shown->tyre_force.z = wheels[i].ground.body_id ? od_max(push, 0) : 0;
    }
}
