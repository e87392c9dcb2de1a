/* How a vehicle's weight divides among its wheels, and what follows from each wheel's share. */
#include "models/vehicle/tyre.h"
#include "models/vehicle/vehicle.h"

#include "base/scalar.h"

#include <odeon/scene.h>

#define EARTH_GRAVITY 9.81
#define STOP_DAMPING_RATIO 0.7

/* Shares of the wheel's radius. */
#define STOP_DEFLECTION 0.006  /* under the standing load */
#define WALL_DEFLECTION 0.0004 /* likewise */
#define RECOVERY_HOP 0.03      /* how high the recovery speed could throw the vehicle */

/* A rigid chassis on springs loads each wheel by spring * (heave + pitch * x + roll * y). */
typedef struct sag {
    double heave, pitch, roll;
} sag;

typedef struct spring_sums {
    double k, kx, kxx, kyy;
} spring_sums;

static spring_sums sum_springs(const od_vehicle *vehicle) {
    spring_sums sums = {0};
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        double spring = od_wheel_axle(vehicle, i)->def.spring;
        od_vec3 at = od_wheel_center(vehicle, i);
        sums.k += spring;
        sums.kx += spring * at.x;
        sums.kxx += spring * at.x * at.x;
        sums.kyy += spring * at.y * at.y;
    }
    return sums;
}

static double share_of_weight(const od_vehicle *vehicle, int wheel, sag by) {
    od_vec3 at = od_wheel_center(vehicle, wheel);
    double spring = od_wheel_axle(vehicle, wheel)->def.spring;
    return spring * (by.heave + by.pitch * at.x + by.roll * at.y);
}

static bool loads_every_wheel(const od_vehicle *vehicle, sag by) {
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        if (!(share_of_weight(vehicle, i, by) > 1e-6)) {
            return false;
        }
    }
    return true;
}

/* On the wheels alone: the lever rule. */
static bool stand(const od_vehicle *vehicle, od_vec3 center, sag *by) {
    spring_sums sums = sum_springs(vehicle);
    double middle = sums.kx / sums.k;
    double spread = sums.kxx - sums.kx * middle;
    if (spread <= 1e-9 * sums.kyy) {
        return false;
    }
    by->pitch = (center.x - middle) / spread;
    by->heave = 1 / sums.k - by->pitch * middle;
    by->roll = center.y / sums.kyy;
    return loads_every_wheel(vehicle, *by);
}

bool od_vehicle_can_stand(const od_vehicle *vehicle, od_vec3 center_of_mass) {
    sag by;
    return stand(vehicle, center_of_mass, &by);
}

/* On the wheels and the first joint that would hold up one end. */
static bool lean_on_joint(const od_vehicle *vehicle, od_vec3 center, sag *by) {
    const od_scene *scene = od_vehicle_scene(vehicle);
    spring_sums sums = sum_springs(vehicle);
    for (int i = 0; i < od_scene_joint_count(scene); i++) {
        const od_joint *joint = od_scene_joint(scene, i);
        const od_body *parent = od_joint_parent(joint);
        if (od_body_host(od_joint_child(joint)) != vehicle->chassis &&
            (!parent || od_body_host(parent) != vehicle->chassis)) {
            continue;
        }
        double hitch = od_pose_unapply(od_body_pose(vehicle->chassis), od_joint_anchor(joint)).x;
        double lever = hitch - sums.kx / sums.k;
        if (fabs(lever) > fabs(center.x - sums.kx / sums.k)) {
            *by = (sag){(hitch - center.x) / (lever * sums.k), 0, center.y / sums.kyy};
            if (loads_every_wheel(vehicle, *by)) {
                return true;
            }
        }
    }
    return false;
}

static od_wheel_rating rate(const od_axle *axle, double load, double gravity) {
    const od_axle_def *def = &axle->def;
    double mass = load / gravity;
    double weight_per_radius = mass * EARTH_GRAVITY / def->wheel_radius;
    od_wheel_rating rating = {
        .load = load,
        .inertia = od_given_or(def->wheel_inertia, 0.05 * mass * pow(def->wheel_radius, 2) / 2),
        .stop_stiffness = od_given_or(def->bump_stop, weight_per_radius / STOP_DEFLECTION),
        .wall_stiffness = weight_per_radius / WALL_DEFLECTION,
        .recovery_speed = sqrt(2 * gravity * RECOVERY_HOP * def->wheel_radius),
    };
    od_tyre_stiffness(&axle->tyre, load, rating.slip_stiffness);
    rating.settling_time =
        sqrt(mass * axle->tyre.relaxation_length / rating.slip_stiffness[OD_SIDEWAYS]);
    rating.stop_damping = 2 * STOP_DAMPING_RATIO * sqrt(rating.stop_stiffness * mass);
    rating.wall_damping = 2 * sqrt(rating.wall_stiffness * mass);
    return rating;
}

/* With the part of its trailer that the hitch carries. */
static od_mass carried_mass(od_vehicle *vehicle, double gravity) {
    od_mass mass = od_body_mass(vehicle->chassis);
    od_vehicle *trailer = od_vehicle_trailer(vehicle);
    if (!trailer) {
        return mass;
    }
    od_vehicle_rate_wheels(trailer);
    od_mass tongue = {.mass = od_body_mass(trailer->chassis).mass, .center = vehicle->def.hitch};
    for (int i = 0; i < od_wheel_count(trailer); i++) {
        tongue.mass -= trailer->state->wheels[i].rating.load / gravity;
    }
    return tongue.mass > 0 ? od_mass_combine(mass, tongue) : mass;
}

void od_vehicle_rate_wheels(od_vehicle *vehicle) {
    double gravity = od_length(od_scene_gravity(od_vehicle_scene(vehicle)));
    gravity = gravity > 1e-3 ? gravity : EARTH_GRAVITY;
    od_mass mass = carried_mass(vehicle, gravity);
    sag by;
    if (!stand(vehicle, mass.center, &by) && !lean_on_joint(vehicle, mass.center, &by)) {
        by = (sag){1 / sum_springs(vehicle).k, 0, 0};
    }
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        const od_axle *axle = od_wheel_axle(vehicle, i);
        double load = mass.mass * gravity * share_of_weight(vehicle, i, by);
        od_wheel *wheel = &vehicle->state->wheels[i];
        wheel->rating = rate(axle, od_given_or(axle->def.load, load), gravity);
        wheel->force[OD_NORMAL] = wheel->rating.load;
    }
}
