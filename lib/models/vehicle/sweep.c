/* Finds every wheel's ground. This ends a tick, so that a wheel is never seen below the ground, and
 * the next tick starts from what it found. */
#include "models/vehicle/probe.h"

#include "base/scalar.h"

#include <odeon/scene.h>

#define NOTICED_MOVE 1e-3 /* of the travel: ground that moves more wakes the vehicle */

static void keep(od_kept_hit *kept, const od_hit *hit) {
    kept->body_id = hit->body ? od_body_id(hit->body) : 0;
    if (hit->body) {
        kept->hit = *hit;
        kept->hit.body = NULL;
    }
}

/* As when a flush patch of ice comes or goes. */
static bool is_other_surface(const od_kept_hit *kept, const od_hit *hit) {
    return kept->body_id != 0 && hit->body &&
           (kept->body_id != od_body_id(hit->body) || kept->hit.collider != hit->collider);
}

static void sweep(od_vehicle *vehicle, int index, const od_mat3 *axes) {
    od_wheel *wheel = &vehicle->state->wheels[index];
    od_hit ground, walls[OD_MOST_WALLS];
    double touching = od_find_ground(vehicle, index, axes, od_v3(0, 0, 0), &ground, walls);
    double noticed = NOTICED_MOVE * od_wheel_axle(vehicle, index)->def.travel;
    if (vehicle->state->started && od_body_is_asleep(vehicle->chassis) &&
        (fabs(touching - wheel->touching) > noticed || is_other_surface(&wheel->ground, &ground))) {
        od_body_wake(vehicle->chassis);
    }
    wheel->touching = touching;
    keep(&wheel->ground, &ground);
    for (int i = 0; i < OD_MOST_WALLS; i++) {
        keep(&wheel->walls[i], &walls[i]);
    }
}

/* A wheel on a rigid tyre is on its ground, or else hangs where its spring and the anti-roll bar
 * balance. */
static void follow_ground(od_vehicle *vehicle, int index) {
    const od_axle_def *axle = &od_wheel_axle(vehicle, index)->def;
    od_wheel *wheel = &vehicle->state->wheels[index];
    const od_wheel *other = &vehicle->state->wheels[od_wheel_across(index)];
    double across = od_max(other->touching, -other->rating.load / axle->spring);
    double hanging =
        (axle->anti_roll * across - wheel->rating.load) / (axle->spring + axle->anti_roll);
    if (hanging > wheel->touching) {
        wheel->ground.body_id = 0;
    }
    wheel->shown.compression = od_max(wheel->touching, hanging);
}

/* Puts a wheel on a compliant tyre at rest between that and its spring. */
static void seat(od_vehicle *vehicle, int index) {
    const od_axle_def *axle = &od_wheel_axle(vehicle, index)->def;
    od_wheel *wheel = &vehicle->state->wheels[index];
    double stiffness = wheel->rating.tyre_stiffness;
    double share = stiffness / (stiffness + axle->spring);
    double sunk = od_max(wheel->touching - axle->travel / share, 0);
    double compression =
        od_max(share * (wheel->touching - sunk), -wheel->rating.load / axle->spring);
    wheel->hop = (od_hop){
        .compression = od_max(compression, -axle->travel), .touching = -INFINITY, .sunk = sunk};
    wheel->shown.compression = wheel->hop.compression;
}

static void show_deflection(od_wheel *wheel) {
    double pressed = wheel->touching - wheel->hop.sunk - wheel->shown.compression;
    wheel->shown.deflection = od_max(wheel->rating.deflection + pressed, 0);
}

void od_vehicle_sweep(od_vehicle *vehicle, bool placed) {
    vehicle->state->swept_at = od_body_pose(vehicle->chassis);
    od_mat3 axes = od_mat3_from_quat(vehicle->state->swept_at.rotation);
    double speed = od_length(od_body_velocity(vehicle->chassis));
    od_vehicle_look_around(vehicle, &axes, speed * od_scene_time_step(od_vehicle_scene(vehicle)));
    vehicle->state->detail = od_neighbors_detail(&vehicle->neighbors, od_vehicle_scene(vehicle));
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        sweep(vehicle, i, &axes);
    }
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        if (!od_wheel_axle(vehicle, i)->compliant) {
            follow_ground(vehicle, i);
            continue;
        }
        if (placed) {
            seat(vehicle, i);
        }
        show_deflection(&vehicle->state->wheels[i]);
    }
    od_vehicle_pose_wheels(vehicle);
}

void od_vehicle_set_down(od_vehicle *vehicle) {
    od_vehicle_sweep(vehicle, true);
    od_wheel *wheels = vehicle->state->wheels;
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        od_wheel_state *shown = &wheels[i].shown;
        double push = od_wheel_axle(vehicle, i)->compliant
                          ? wheels[i].rating.tyre_stiffness * shown->deflection
                          : od_spring_force(vehicle, i, shown->compression,
                                            wheels[od_wheel_across(i)].shown.compression);
        shown->load = shown->tyre_force.z = wheels[i].ground.body_id ? od_max(push, 0) : 0;
    }
}
