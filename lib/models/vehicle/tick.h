/* What the stages of a vehicle's tick pass to each other. None of it outlasts the tick.
 *
 * The vehicle solves its own springs, tyres, brakes and drivetrain together and implicitly, with
 * the chassis as a free body, and hands the scene one force and one torque. When something else
 * pushes the chassis, or the ground can give way, that picture is incomplete, so the tyres' forces
 * go to the scene's solver as rows, with the wheels' torques as the vehicle found them. */
#ifndef OD_MODELS_VEHICLE_TICK_H
#define OD_MODELS_VEHICLE_TICK_H

#include "models/vehicle/vehicle.h"

#include "base/scalar.h"

/* Friction on a steep face can raise its own load without end, or take all of it away. A tyre gives
 * way before that, at these multiples of the strut's push. */
#define OD_MOST_WEDGING 2.0
#define OD_LEAST_WEDGING 0.01

/* A torque that falls in two steps as speed rises: a brake, or an engine between its governors.
 * At `low` and `high` themselves it takes whatever value within the step holds that speed. */
typedef struct od_torque_law {
    double low, high;
    double below, between, above;
} od_torque_law;

/* The torque for which the law holds, where speed = free_speed + mobility * torque. */
static inline double od_torque_law_solve(const od_torque_law *law, double free_speed,
                                         double mobility) {
    double speed = free_speed + mobility * law->between;
    if (speed > law->high) {
        return od_max(law->above, (law->high - free_speed) / mobility);
    }
    if (speed < law->low) {
        return od_min(law->below, (law->low - free_speed) / mobility);
    }
    return law->between;
}

/* One direction of force at a contact. A mobility is the speed that one unit of force or torque
 * adds in one tick.
 *
 * A wheel on a rigid tyre has no mass, so the ground's whole force along its path is the strut's
 * own. The normal axis carries that. Friction that leans along the path changes the load instead,
 * so its direction is the tangent less `relief` times the normal, which is square to the path. */
typedef struct od_contact_axis {
    od_vec3 direction;
    double relief;       /* the load that a unit force takes away */
    double lift;         /* on a compliant tyre instead: its push along the wheel's path */
    od_vec3 moment;      /* of a unit force, about the centre of mass */
    od_vec3 turn;        /* the angular velocity that it adds */
    double mobility;     /* of the chassis at the contact */
    double ground_speed; /* of the ground's surface */
    double compliance;   /* the law here is speed = rest_speed - compliance * force */
    double rest_speed;
} od_contact_axis;

/* A wheel on a compliant tyre: what its sub-steps foretold, and how the solve may change that. An
 * impedance is the mean force for each unit of a change in speed. */
typedef struct od_hop_tick {
    od_contact_axis axis; /* along its path, at the hub */
    double theta;         /* the weight of the tick's end in its mean velocity */
    double compression, rate, touching, load;
    double strut_impedance, tyre_impedance;
    double
        gap_speed; /* the change in rate that would bring it down to the ground, if it is above */

    double start_speed; /* of the chassis along the axis */
    double inertia;     /* its mass over the step */
    double mobility;    /* of its rate, on a free chassis and with no tyre */
    double leverage;    /* the share of a change in load that acts on its rate */
    double correction;  /* to its rate */
} od_hop_tick;

typedef struct od_wheel_tick {
    od_vec3 path, hub; /* in the world; the second only on a compliant tyre */
    od_hop_tick hop;
    od_vec3 spin_axis; /* in the world, to the left */
    double spin, mobility;
    od_torque_law brake;
    double locking_slip; /* that the anti-lock brakes allow; 0 while they are idle */

    od_hit ground;               /* no body in the air */
    od_hit walls[OD_MOST_WALLS]; /* too steep to roll on; usually no bodies */
    double upright;              /* the wheel's path along the ground's normal */
    double approach_speed, wall_speeds[OD_MOST_WALLS]; /* before the solve */
    od_contact_axis axes[OD_TYRE_AXES];
    double compression;   /* that the strut pushes back on */
    double spring_force;  /* along the strut, with the anti-roll bar's */
    double least_damping; /* that keeps the spring stable */
    double rolling;       /* m: resisting torque over load */

    double grip;            /* the most force over load */
    double reference_speed; /* that slip is measured against */
    double creep[2];        /* the tread's speed over the ground for each newton */
    double drift[2];        /* its speed with no force, from camber and the curves' shifts */
    double aligning_torque; /* about the ground's normal */
    double carcass_time;    /* its damping over its stiffness */
    bool skidding;          /* the force is at the grip's limit */

    int rows[OD_TYRE_AXES], wall_rows[OD_MOST_WALLS]; /* the scene's, or -1 */
} od_wheel_tick;

/* An engine and its clutch, turning every `stride`th wheel from `first`. */
typedef struct od_drive_unit {
    int first, stride;
    double ratio; /* 0 when disengaged */
    double inertia;
    od_torque_law law;
    double min_torque, max_torque; /* of the clutch */
    double speed;                  /* at the end of the tick */
} od_drive_unit;

/* Friction that keeps `width` wheels from `first` at the mean speed of as many from `second`. */
typedef struct od_coupling {
    int first, second, width;
    double limit;   /* N m on each wheel */
    double *torque; /* in the state */
} od_coupling;

struct od_vehicle_tick {
    od_scene *scene;
    double step;
    od_pose pose;
    od_mat3 axes;
    od_vec3 gravity;
    od_vec3 center; /* of mass, in the world */
    od_mass mass;
    double mobility;
    od_mat3 angular_mobility;
    od_twist start;     /* the velocity before the tick */
    od_twist velocity;  /* after it, as the solve stands */
    od_twist load;      /* force and torque that are no part of the tyres' */
    od_twist tyre_load; /* and theirs */
    bool ground_moves;  /* of its own accord, as a belt or a kinematic body does */
    bool uses_rows;

    od_drive_unit drives[2];
    int drive_count;
    od_coupling *couplings;
    int coupling_count;
    od_wheel_tick wheels[];
};

/* For a force in some direction, at a lever from the centre of mass. */
static inline void od_set_axis(const od_vehicle_tick *tick, od_contact_axis *axis,
                               od_vec3 direction, od_vec3 lever) {
    axis->direction = direction;
    axis->moment = od_cross(lever, direction);
    axis->turn = od_mat3_apply(&tick->angular_mobility, axis->moment);
    axis->mobility =
        tick->mobility * od_length_squared(direction) + od_dot(axis->moment, axis->turn);
}

static inline void od_push(od_vehicle_tick *tick, const od_contact_axis *axis, double force) {
    od_twist *velocity = &tick->velocity;
    velocity->linear = od_add_scaled(velocity->linear, axis->direction, tick->mobility * force);
    velocity->angular = od_add_scaled(velocity->angular, axis->turn, force);
}

/* Of the chassis at the contact, over the ground's surface. */
static inline double od_axis_speed(const od_contact_axis *axis, const od_twist *velocity) {
    return od_dot(axis->direction, velocity->linear) + od_dot(axis->moment, velocity->angular) -
           axis->ground_speed;
}

/* The force along the ground's normal. */
static inline double od_ground_load(const od_wheel_tick *now, const double force[OD_TYRE_AXES]) {
    double relief = now->axes[OD_FORWARD].relief * force[OD_FORWARD] +
                    now->axes[OD_SIDEWAYS].relief * force[OD_SIDEWAYS];
    return od_clamp(force[OD_NORMAL] - relief, OD_LEAST_WEDGING * force[OD_NORMAL],
                    OD_MOST_WEDGING * force[OD_NORMAL]);
}

/* tick.c */
od_vehicle_tick *od_vehicle_tick_create(int wheel_count);
void od_vehicle_tick_free(od_vehicle_tick *tick);
void od_vehicle_before_solve(od_model *model);
void od_vehicle_after_solve(od_model *model);

/* ground.c: sets each wheel's contact axes from its latest sweep. */
void od_vehicle_meet_ground(od_vehicle *vehicle);

/* NULL if it has been removed. */
od_body *od_find_body_by_id(const od_scene *scene, uint32_t id);

/* parking.c. The first follows the sweep of a tick that the vehicle has slept through, and the
 * others stand in for the two halves of a tick. */
void od_vehicle_park(od_vehicle *vehicle);
bool od_vehicle_stays_parked(od_vehicle *vehicle);

/* hop.c: takes an axle's wheels through the tick, and gives each the ground that it will feel. */
void od_axle_hop(od_vehicle *vehicle, int left);

/* hop_solve.c. A pass returns how far it moved the forces, in standing loads. */
void od_hop_prepare(od_vehicle *vehicle, int index);
double od_hop_solve(od_vehicle *vehicle, int index, const od_twist *velocity);
od_twist od_hop_reaction(const od_vehicle *vehicle, int index);
void od_hop_finish(od_vehicle *vehicle, int index);

/* Beyond what the chassis counts for the wheel's mass. */
double od_hop_energy(const od_vehicle *vehicle, int index);

/* drivetrain.c */
void od_drivetrain_start(od_vehicle *vehicle);
void od_drivetrain_shift(od_vehicle *vehicle);
void od_drivetrain_prepare(od_vehicle *vehicle);

/* Whether the tick leaves it as it was, and so would later ones. */
bool od_drivetrain_is_steady(const od_vehicle *vehicle);

/* Engine turns for each turn of the wheels; negative in reverse. */
double od_gear_ratio(const od_vehicle *vehicle, int gear);

/* At full throttle and a speed in rad/s, after losses. */
double od_engine_torque(const od_vehicle *vehicle, double speed);

/* With the throttle closed. */
double od_engine_drag(const od_vehicle *vehicle, double speed);

/* The mean over the driven wheels. */
double od_driven_radius(const od_vehicle *vehicle);

/* wheel.c: the laws of one wheel's spring, brake and tyre for this tick, and the tyre's next state.
 * The tyre's law depends on its load, so it comes after a first pass over the springs. */
bool od_wheel_is_braked(const od_vehicle *vehicle, int index);
void od_wheel_prepare(od_vehicle *vehicle, int index);
void od_wheel_prepare_tyre(od_vehicle *vehicle, int index);
void od_wheel_slide(od_vehicle *vehicle, int index);
void od_wheel_finish(od_vehicle *vehicle, int index);

/* solve.c */
void od_vehicle_solve(od_vehicle *vehicle);

/* rows.c */
void od_vehicle_add_rows(od_vehicle *vehicle);
void od_vehicle_read_rows(od_vehicle *vehicle);

#endif
