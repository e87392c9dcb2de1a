/* A vehicle's part in a tick, before the scene's solve and after it. */
#include "models/vehicle/tick.h"

#include "base/array.h"
#include "geometry/vector.h"
#include "scene/body/body.h"

#include <odeon/scene.h>

#define STILL_SPEED 0.002 /* m/s of a rim or a hub */
#define NOTICED_PUSH 2e-3 /* m/s^2 */
#define STEADY_PUSH 10.0  /* m/s^2: more than this in one tick is a blow, which will not last */
#define PUSH_GAIN 0.2     /* the share of its error that the estimate of a push takes each tick */

od_vehicle_tick *od_vehicle_tick_create(int wheel_count) {
    od_vehicle_tick *tick = calloc(1, sizeof *tick + (size_t)wheel_count * sizeof *tick->wheels);
    od_coupling *couplings = calloc((size_t)wheel_count, sizeof *couplings);
    if (!tick || !couplings) {
        free(tick);
        free(couplings);
        od_out_of_memory();
        return NULL;
    }
    tick->couplings = couplings;
    return tick;
}

void od_vehicle_tick_free(od_vehicle_tick *tick) {
    if (tick) {
        free(tick->couplings);
        free(tick);
    }
}

static od_twist twist_add_scaled(od_twist a, od_twist b, double factor) {
    return (od_twist){od_add_scaled(a.linear, b.linear, factor),
                      od_add_scaled(a.angular, b.angular, factor)};
}

static void read_chassis(od_vehicle *vehicle) {
    od_vehicle_tick *tick = vehicle->tick;
    tick->scene = od_model_scene(vehicle->model);
    tick->step = od_scene_time_step(tick->scene);
    tick->gravity = od_scene_gravity(tick->scene);
    tick->pose = od_body_pose(vehicle->chassis);
    tick->axes = od_mat3_from_quat(tick->pose.rotation);
    const od_rigid *rigid = od_body_rigid(vehicle->chassis);
    tick->mass = rigid->mass;
    tick->center = rigid->pose.position;
    tick->start = rigid->velocity;

    od_mat3 inverse = od_mat3_scale(rigid->inverse_inertia, tick->step);
    tick->angular_mobility = od_mat3_rotate_tensor(&tick->axes, &inverse);
    tick->mobility = tick->step / tick->mass.mass;

    od_vec3 weighed = od_v3(tick->mass.mass, tick->mass.inertia.x.x, tick->mass.inertia.y.y);
    if (od_length_squared(od_sub(weighed, vehicle->state->weighed)) > 0) {
        od_vehicle_weigh_wheels(vehicle, &tick->mass);
    }
    tick->ground_moves = false;
    tick->uses_rows = vehicle->state->pushed;
}

static od_twist air_load(const od_vehicle *vehicle) {
    const od_vehicle_tick *tick = vehicle->tick;
    od_vec3 velocity = tick->start.linear;
    double density = vehicle->def.air_density;
    od_twist load = {
        .linear = od_scale(velocity, -density * vehicle->def.drag_area * od_length(velocity) / 2),
    };
    double forward_speed = od_dot(velocity, tick->axes.x);
    for (int i = 0; i < vehicle->def.axle_count; i++) {
        const od_axle_def *axle = &vehicle->axles[i].def;
        double downforce = density * axle->downforce_area * forward_speed * forward_speed / 2;
        load.linear = od_add_scaled(load.linear, tick->axes.z, -downforce);
        load.angular =
            od_add_scaled(load.angular, tick->axes.y, downforce * (axle->x - tick->mass.center.x));
    }
    return load;
}

/* Of the spinning wheels as the chassis turns them, by the implicit midpoint rule. The solve has
 * had the latest tick's torque, and tells what the others add to the chassis's turning. */
static od_vec3 gyroscopic_torque(const od_vehicle *vehicle) {
    const od_vehicle_tick *tick = vehicle->tick;
    od_vec3 momentum = {0, 0, 0};
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        const od_wheel *wheel = &vehicle->state->wheels[i];
        momentum = od_add_scaled(momentum, tick->wheels[i].spin_axis,
                                 wheel->rating.inertia * wheel->shown.spin);
    }
    const od_mat3 *mobility = &tick->angular_mobility;
    od_mat3 system = {
        od_add_scaled(od_v3(1, 0, 0), od_cross(momentum, mobility->x), -0.5),
        od_add_scaled(od_v3(0, 1, 0), od_cross(momentum, mobility->y), -0.5),
        od_add_scaled(od_v3(0, 0, 1), od_cross(momentum, mobility->z), -0.5),
    };
    system = od_mat3_inverse(&system);
    od_vec3 unspun =
        od_sub(tick->velocity.angular, od_mat3_apply(mobility, vehicle->state->gyroscopic_torque));
    od_vec3 midway = od_scale(od_add(tick->start.angular, unspun), 0.5);
    return od_mat3_apply(&system, od_cross(momentum, midway));
}

/* The chassis's velocity after a tick of gravity and a load. */
static od_twist velocity_under(const od_vehicle_tick *tick, od_twist load) {
    od_vec3 fallen = od_add_scaled(tick->start.linear, tick->gravity, tick->step);
    return (od_twist){
        od_add_scaled(fallen, load.linear, tick->mobility),
        od_add(tick->start.angular, od_mat3_apply(&tick->angular_mobility, load.angular)),
    };
}

static od_twist sum_tyres(const od_vehicle *vehicle) {
    od_twist load = {0};
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        const od_wheel_tick *now = &vehicle->tick->wheels[i];
        for (int axis = 0; now->ground.body && axis < OD_TYRE_AXES; axis++) {
            od_twist unit = {now->axes[axis].direction, now->axes[axis].moment};
            load = twist_add_scaled(load, unit, vehicle->state->wheels[i].force[axis]);
        }
    }
    return load;
}

/* A tyre's force reaches the chassis less what went into spinning and lifting the wheel. */
static od_twist wheel_reactions(const od_vehicle *vehicle) {
    od_twist load = {0};
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        const od_wheel_tick *now = &vehicle->tick->wheels[i];
        double gained = now->spin - vehicle->state->wheels[i].shown.spin;
        load.angular = od_add_scaled(load.angular, now->spin_axis, -gained / now->mobility);
        if (od_wheel_axle(vehicle, i)->compliant) {
            load = od_twist_add(load, od_hop_reaction(vehicle, i));
        }
    }
    return load;
}

static void apply_aligning_torques(od_vehicle *vehicle) {
    od_vehicle_tick *tick = vehicle->tick;
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        const od_wheel_tick *now = &tick->wheels[i];
        if (now->aligning_torque == 0) {
            continue;
        }
        od_vec3 torque = od_scale(now->ground.normal, now->aligning_torque);
        tick->load.angular = od_add(tick->load.angular, torque);
        if (od_body_motion(now->ground.body) == OD_DYNAMIC) {
            od_body_add_passive_load(now->ground.body, od_v3(0, 0, 0), now->ground.point,
                                     od_scale(torque, -1));
        }
    }
}

/* Whether anything would change even though the chassis stood still. */
static bool is_busy(const od_vehicle *vehicle) {
    const od_vehicle_state *state = vehicle->state;
    const od_vehicle_tick *tick = vehicle->tick;
    bool busy = tick->ground_moves || state->steering != state->inputs[OD_STEER] ||
                (state->started && state->latest_brake != state->inputs[OD_BRAKE]) ||
                (vehicle->def.skid_steer && state->steering != 0) ||
                (state->inputs[OD_THROTTLE] > 0 && tick->drive_count > 0);
    for (int i = 0; !busy && i < od_wheel_count(vehicle); i++) {
        const od_wheel *wheel = &state->wheels[i];
        busy = wheel->inputs[OD_WHEEL_DRIVE_TORQUE] != 0 || fabs(wheel->hop.rate) > STILL_SPEED ||
               fabs(wheel->shown.spin) * od_wheel_axle(vehicle, i)->def.wheel_radius > STILL_SPEED;
    }
    return busy;
}

void od_vehicle_before_solve(od_model *model) {
    od_vehicle *vehicle = od_model_data(model);
    od_vehicle_state *state = vehicle->state;
    od_vehicle_tick *tick = vehicle->tick;
    if (od_vehicle_stays_parked(vehicle)) {
        return;
    }
    read_chassis(vehicle);
    if (!state->started) {
        /* By now a trailer has its joint, and the first inputs are in. */
        od_vehicle_rate_wheels(vehicle);
        od_drivetrain_start(vehicle);
    }
    od_vehicle_steer(vehicle, tick->step);
    od_drivetrain_shift(vehicle);
    od_drivetrain_prepare(vehicle);
    od_vehicle_meet_ground(vehicle);
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        od_wheel_prepare(vehicle, i);
    }

    od_twist air = air_load(vehicle);
    od_twist foreseen = {air.linear, od_add(air.angular, state->gyroscopic_torque)};
    tick->velocity = twist_add_scaled(velocity_under(tick, foreseen), state->push, tick->step);
    od_vehicle_solve(vehicle);
    state->gyroscopic_torque = gyroscopic_torque(vehicle);
    tick->load = od_twist_add(air, wheel_reactions(vehicle));
    tick->load.angular = od_add(tick->load.angular, state->gyroscopic_torque);
    apply_aligning_torques(vehicle);
    if (is_busy(vehicle)) {
        od_body_wake(vehicle->chassis);
    }
    state->latest_brake = state->inputs[OD_BRAKE];
    if (tick->uses_rows) {
        od_vehicle_add_rows(vehicle);
    }
    tick->tyre_load = tick->uses_rows ? (od_twist){0} : sum_tyres(vehicle);
    od_twist load = od_twist_add(tick->load, tick->tyre_load);
    od_body_add_passive_load(vehicle->chassis, load.linear, tick->center, load.angular);
}

static double twist_size(od_twist twist, double lever) {
    return sqrt(od_length_squared(twist.linear) + lever * lever * od_length_squared(twist.angular));
}

/* Whatever the vehicle's own forces do not explain of the chassis's motion is a push. */
static void watch_for_push(od_vehicle *vehicle, od_twist velocity) {
    od_vehicle_state *state = vehicle->state;
    const od_vehicle_tick *tick = vehicle->tick;
    od_twist explained = velocity_under(tick, od_twist_add(tick->load, tick->tyre_load));
    od_twist error =
        twist_add_scaled((od_twist){0}, twist_add_scaled(velocity, explained, -1), 1 / tick->step);
    error = twist_add_scaled(error, state->push, -1);

    double lever = vehicle->axles[0].def.track / 2;
    double size = twist_size(error, lever);

    /* `explained` leaves out the chassis's gyroscopic torque, which is at most about this. */
    double gyroscopic = 2 * lever * od_length_squared(velocity.angular);
    state->pushed = size + twist_size(state->push, lever) > NOTICED_PUSH + gyroscopic;
    double gain = PUSH_GAIN * STEADY_PUSH / od_max(size, STEADY_PUSH);
    state->push = state->pushed ? twist_add_scaled(state->push, error, gain) : (od_twist){0};
}

static void report_wall(const od_vehicle *vehicle, int index, int which) {
    const od_vehicle_tick *tick = vehicle->tick;
    const od_wheel_tick *now = &tick->wheels[index];
    const od_hit *wall = &now->walls[which];
    od_contact_point point = {
        .position = wall->point,
        .normal = wall->normal,
        .depth = wall->depth,
        .approach_speed = now->wall_speeds[which],
        .normal_force = od_scene_row_force(tick->scene, now->wall_rows[which]),
        .collider_a = wall->collider,
    };
    if (point.normal_force > 0 || wall->depth > 0) {
        od_scene_report_contact(tick->scene, wall->body, vehicle->wheel_bodies[index], &point);
    }
}

static void report_contacts(const od_vehicle *vehicle, int index) {
    const od_vehicle_tick *tick = vehicle->tick;
    const od_wheel_tick *now = &tick->wheels[index];
    const od_wheel *wheel = &vehicle->state->wheels[index];
    const double *force = wheel->force;

    if (now->ground.body && force[OD_NORMAL] > 0) {
        od_vec3 friction =
            od_add_scaled(od_scale(now->axes[OD_FORWARD].direction, force[OD_FORWARD]),
                          now->axes[OD_SIDEWAYS].direction, force[OD_SIDEWAYS]);
        od_vec3 normal = now->ground.normal;
        od_contact_point point = {
            .position = now->ground.point,
            .normal = normal,
            .depth = od_max(wheel->touching - wheel->shown.compression, 0) * now->upright,
            .approach_speed = now->approach_speed,
            .normal_force = od_ground_load(now, force),
            .friction_force = od_reject(friction, normal),
            .collider_a = now->ground.collider,
            .collider_b = 0,
        };
        od_scene_report_contact(tick->scene, now->ground.body, vehicle->wheel_bodies[index],
                                &point);
    }
    for (int i = 0; i < OD_MOST_WALLS && now->walls[i].body && now->wall_rows[i] >= 0; i++) {
        report_wall(vehicle, index, i);
    }
}

void od_vehicle_after_solve(od_model *model) {
    od_vehicle *vehicle = od_model_data(model);
    od_vehicle_state *state = vehicle->state;
    od_vehicle_tick *tick = vehicle->tick;
    if (!tick->scene) {
        return; /* created since this tick's solve began */
    }
    bool slept = od_body_is_asleep(vehicle->chassis);
    for (int i = 0; !slept && i < od_wheel_count(vehicle); i++) {
        od_wheel_slide(vehicle, i);
    }
    if (tick->uses_rows) {
        od_vehicle_read_rows(vehicle);
        tick->tyre_load = sum_tyres(vehicle);
    }
    tick->velocity = od_body_rigid(vehicle->chassis)->velocity;
    state->acceleration = od_v3(0, 0, 0);
    if (!slept) {
        od_vec3 gained = od_sub(tick->velocity.linear, tick->start.linear);
        state->acceleration =
            od_mat3_apply_transposed(&tick->axes, od_scale(gained, 1 / tick->step));
        watch_for_push(vehicle, tick->velocity);
    }
    bool parks = slept && od_drivetrain_is_steady(vehicle);
    for (int i = 0; i < tick->drive_count; i++) {
        state->shafts[i].speed = tick->drives[i].speed;
    }
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        od_wheel *wheel = &state->wheels[i];
        if (slept) {
            wheel->shown.spin = wheel->shown.slip_ratio = wheel->shown.slip_angle = 0;
        } else {
            od_wheel_finish(vehicle, i);
        }
        wheel->shown.load = od_ground_load(&tick->wheels[i], wheel->force);
        wheel->shown.tyre_force =
            od_v3(wheel->force[OD_FORWARD], wheel->force[OD_SIDEWAYS], wheel->shown.load);
    }
    state->started = true;
    od_vehicle_sweep(vehicle, false);
    for (int i = 0; i < od_wheel_count(vehicle); i++) {
        report_contacts(vehicle, i);
    }
    if (parks && od_body_is_asleep(vehicle->chassis)) {
        od_vehicle_park(vehicle);
    }
    tick->scene = NULL;
}
