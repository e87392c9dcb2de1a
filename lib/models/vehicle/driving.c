/* How a driver takes a tick, and works the pedals. */
#include "models/vehicle/driver.h"
#include "models/vehicle/tick.h"
#include "scene/body/jump.h"
#include "scene/model/dormancy.h"

#include <odeon/scene.h>

#define SPEED_GAIN 2.0 /* 1/s: acceleration for each m/s of error */
#define JOLT_TIME 0.1  /* s: the longest that a jolt is felt */
#define WHEELSPIN 0.15 /* the slip at which the driver eases off */
#define USED_GRIP 0.85 /* the most of a driven tyre's grip that the driver asks for */
#define TINY 1e-9      /* stands for a divisor of zero */

double od_vehicle_wheelbase(const od_vehicle *vehicle) {
    double front = -INFINITY, back = INFINITY;
    for (int i = 0; i < vehicle->def.axle_count; i++) {
        front = od_max(front, vehicle->axles[i].def.x);
        back = od_min(back, vehicle->axles[i].def.x);
    }
    return od_max(front - back, vehicle->axles[0].def.track);
}

static double present_ratio(const od_vehicle *vehicle) {
    return fabs(od_gear_ratio(vehicle, (int)vehicle->state->inputs[OD_GEAR]));
}

double od_skid_top_speed(const od_vehicle *vehicle) {
    return vehicle->engine.limit * OD_RPM / present_ratio(vehicle) * od_driven_radius(vehicle);
}

static void select_direction(od_driver *driver) {
    od_vehicle *vehicle = driver->vehicle;
    od_driver_state *state = driver->state;
    double gear = od_vehicle_get(vehicle, OD_GEAR);
    if (state->backing && gear != OD_REVERSE) {
        state->was_automatic = od_vehicle_get(vehicle, OD_AUTOMATIC) != 0;
        od_vehicle_set(vehicle, OD_GEAR, OD_REVERSE);
    } else if (!state->backing && gear < 1) {
        od_vehicle_set(vehicle, OD_GEAR, 1);
        od_vehicle_set(vehicle, OD_AUTOMATIC, state->was_automatic);
    }
}

static bool wheels_spin(const od_vehicle *vehicle, double sense) {
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        if (sense * vehicle->state->wheels[i].slip[OD_FORWARD] > WHEELSPIN) {
            return true;
        }
    }
    return false;
}

/* The pull that leaves the driven tyres the grip that they are cornering with. Against a kerb
 * there is no course to lose, and only wheelspin tells how hard they can pull. */
static double traction(const od_view *now) {
    const od_vehicle *vehicle = now->vehicle;
    if (fabs(now->velocity.x) < OD_STOPPED_SPEED) {
        return INFINITY;
    }
    double pull = 0;
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        const od_wheel *wheel = &vehicle->state->wheels[i];
        double grip = USED_GRIP * od_wheel_grip(wheel, OD_FORWARD) *
                      od_max(wheel->shown.load, wheel->rating.load);
        double spare = od_max(grip - fabs(wheel->shown.tyre_force.y), grip / 4);
        pull += od_wheel_axle(vehicle, i)->drive_share > 0 ? spare : 0;
    }
    return pull;
}

double od_vehicle_grip(const od_vehicle *vehicle, int direction) {
    double grip = 0;
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        const od_wheel *wheel = &vehicle->state->wheels[i];
        grip += od_wheel_grip(wheel, direction) * wheel->rating.load;
    }
    return grip;
}

/* A vehicle with all that it tows. */
typedef struct train {
    double mass;
    double inertia;  /* kg, with all that spins as it rolls */
    double braking;  /* m/s^2 at full brake, if the tyres held */
    double stopping; /* m/s^2 that the brakes and the tyres can give */
} train;

/* In a low gear it can outweigh the vehicle, unless the clutch slips. */
static double engine_mass(const od_view *now) {
    const od_vehicle *vehicle = now->vehicle;
    if (vehicle->engine.torque_count == 0) {
        return 0;
    }
    double gearing = present_ratio(vehicle) / od_driven_radius(vehicle);
    bool slips =
        vehicle->state->shafts[0].speed > (1 + WHEELSPIN) * gearing * fabs(now->velocity.x);
    return slips ? 0 : vehicle->engine.inertia * gearing * gearing;
}

static train train_of(const od_view *now) {
    train all = {.inertia = engine_mass(now)};
    for (const od_vehicle *vehicle = now->vehicle; vehicle; vehicle = od_vehicle_towing(vehicle)) {
        all.mass += od_body_mass(vehicle->chassis).mass;
        for (int i = 0; i < od_wheel_count(vehicle); i++) {
            const od_axle_def *axle = &od_wheel_axle(vehicle, i)->def;
            const od_wheel *wheel = &vehicle->state->wheels[i];
            double force = axle->brake / axle->wheel_radius;
            double grip = od_wheel_grip(wheel, OD_FORWARD) * wheel->rating.load;
            all.inertia += wheel->rating.inertia / (axle->wheel_radius * axle->wheel_radius);
            all.braking += force;
            all.stopping += grip > 0 ? od_min(force, grip) : force;
        }
    }
    all.inertia += all.mass;
    all.stopping = od_min(all.stopping / all.mass, all.braking / all.inertia);
    all.braking = od_max(all.braking / all.inertia, TINY);
    return all;
}

/* Asks for an acceleration, and learns what is lacking from the one that follows. */
static void accelerate(od_driver *driver, const od_view *now, const train *all, double wanted) {
    od_vehicle *vehicle = driver->vehicle;
    od_driver_state *state = driver->state;
    double gearing = present_ratio(vehicle) / (od_driven_radius(vehicle) * all->inertia);
    double engine_speed = vehicle->state->shafts[0].speed;
    double full = gearing * od_engine_torque(vehicle, engine_speed);
    double coasting = -gearing * od_engine_drag(vehicle, engine_speed);
    double most = od_min(full, traction(now) / all->mass), least = coasting - all->braking;
    double demand = wanted + state->resistance;
    od_vehicle_work_pedals(vehicle,
                           (od_min(demand, most) - coasting) / od_max(full - coasting, TINY),
                           (coasting - demand) / all->braking);

    double lack = wanted - now->sense * now->acceleration;
    if (demand > 0 && wheels_spin(vehicle, now->sense)) {
        lack = -driver->def.acceleration;
    }
    bool can_do_more = lack > 0 ? demand < most : demand > least;
    bool overridden = vehicle->state->pressed_brake > 0;
    if (can_do_more && !overridden && vehicle->state->since_shift >= vehicle->def.shift_time) {
        state->resistance += lack * now->step / OD_LEARNING_TIME;
    }
}

/* Under skid steer the throttle sets a speed, so it only needs trimming. */
static void command_speed(od_driver *driver, const od_view *now, double wanted) {
    od_vehicle *vehicle = driver->vehicle;
    double change = wanted * now->step / od_skid_top_speed(vehicle);
    od_vehicle_work_pedals(vehicle, od_vehicle_get(vehicle, OD_THROTTLE) + change, 0);
}

/* On ice, on a hill or with weak brakes, the driver must start to stop sooner than planned. */
static double speed_limit(const od_driver *driver, const od_view *now, const train *all,
                          double ahead) {
    const od_route *route = &driver->route;
    od_route_place place = driver->state->place;
    place.distance += ahead;
    double limit =
        od_route_speed_limit(route, place, OD_PLANNED_BRAKING * driver->def.acceleration);
    od_vec3 gravity = od_scene_gravity(od_vehicle_scene(now->vehicle));
    double downhill = od_max(now->sense * od_unrotate(now->pose.rotation, gravity).x, 0);
    double braking = OD_PLANNED_BRAKING * od_max(all->stopping - downhill, all->stopping / 10);
    if (route->loop || braking == 0 || now->vehicle->def.skid_steer) {
        return limit;
    }
    double left = od_max(route->points[route->count - 1].distance - place.distance, 0);
    return od_min(limit, sqrt(2 * braking * left));
}

static void hold_speed(od_driver *driver, const od_view *now) {
    od_driver_state *state = driver->state;
    const train all = train_of(now);
    double speed = now->sense * now->velocity.x, target = fabs(state->speed);
    double most = driver->def.acceleration, foreseen = 0;
    bool overshot = false;
    if (driver->route.points) {
        double limit = speed_limit(driver, now, &all, 0);
        overshot = limit == 0 && !driver->vehicle->def.skid_steer;
        if (limit < target) {
            foreseen = (speed_limit(driver, now, &all, speed * now->step) - limit) / now->step;
            target = limit;
        }
    }
    state->holding = target == 0 && fabs(speed) < OD_STOPPED_SPEED;
    bool wrong_way =
        speed < -OD_STOPPED_SPEED && now->sense * od_vehicle_get(driver->vehicle, OD_GEAR) <= 0;
    if (state->holding) {
        state->resistance = 0;
        od_vehicle_work_pedals(driver->vehicle, 0, 1);
    } else if (wrong_way || overshot || driver->vehicle->engine.torque_count == 0 ||
               (target == 0 && speed < 0)) {
        state->resistance = 0;
        od_vehicle_work_pedals(driver->vehicle, 0, most / all.braking);
    } else {
        select_direction(driver);
        double wanted = od_clamp(SPEED_GAIN * (target - speed) + foreseen, -most, most);
        if (driver->vehicle->def.skid_steer) {
            command_speed(driver, now, wanted);
        } else {
            accelerate(driver, now, &all, wanted);
        }
    }
}

od_view od_look_at(const od_vehicle *vehicle, double sense) {
    od_pose pose = od_body_pose(vehicle->chassis);
    return (od_view){
        .vehicle = vehicle,
        .step = od_scene_time_step(od_vehicle_scene(vehicle)),
        .pose = pose,
        .mass = od_body_mass(vehicle->chassis),
        .velocity = od_vehicle_local_velocity(vehicle),
        .yaw_rate = od_unrotate(pose.rotation, od_body_angular_velocity(vehicle->chassis)).z,
        .sense = sense,
    };
}

/* A jolt is spread over the ticks after it, so that it neither startles the driver nor is lost. */
static double feel_acceleration(od_driver *driver, const od_view *now) {
    double most = 2 * driver->def.acceleration;
    double unfelt =
        od_clamp(now->velocity.x - driver->state->felt_speed, -most * JOLT_TIME, most * JOLT_TIME);
    double felt = od_clamp(unfelt / now->step, -most, most);
    driver->state->felt_speed = now->velocity.x - unfelt + felt * now->step;
    return felt;
}

/* After a teleport, but not after a nudge, which must not lose a lap or cut a crossing. */
static void find_route_again(od_driver *driver) {
    od_vec3 position = od_body_center_of_mass(driver->vehicle->chassis);
    od_vec3 latest = od_route_ahead(&driver->route, driver->state->place, 0);
    if (hypot(position.x - latest.x, position.y - latest.y) > driver->def.min_preview) {
        driver->state->place = od_route_find(&driver->route, position);
    }
}

void od_driver_control(od_model *model) {
    od_driver *driver = od_model_data(model);
    od_driver_state *state = driver->state;
    const od_vehicle *vehicle = driver->vehicle;
    if (!od_vehicle_scene(vehicle)) {
        return;
    }
    if (driver->route.points && od_body_pose_jumped(vehicle->chassis)) {
        find_route_again(driver);
    }
    if (state->holding && vehicle->state->parked && od_body_is_asleep(vehicle->chassis)) {
        od_vehicle_work_pedals(driver->vehicle, 0, 1);
        od_model_go_dormant(model);
        return;
    }
    if (state->speed != 0) {
        state->backing =
            isnan(state->speed) ? od_vehicle_get(vehicle, OD_GEAR) < 0 : state->speed < 0;
    }
    od_view now = od_look_at(vehicle, state->backing ? -1 : 1);
    now.acceleration = feel_acceleration(driver, &now);
    if (driver->route.points) {
        od_driver_steer(driver, &now);
    }
    if (!isnan(state->speed)) {
        hold_speed(driver, &now);
    }
}
