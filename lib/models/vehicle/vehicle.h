/* What a vehicle is made of: its fixed parts, and the state that snapshots save. */
#ifndef OD_MODELS_VEHICLE_VEHICLE_H
#define OD_MODELS_VEHICLE_VEHICLE_H

#include "models/tyre/tyre.h"
#include "physics/state/twist.h"
#include "scene/contact/swept.h"

#include <odeon/joint.h>
#include <odeon/model.h>
#include <odeon/object.h>
#include <odeon/query.h>
#include <odeon/vehicle.h>

#define OD_RPM (OD_PI / 30) /* in rad/s */

enum { OD_VEHICLE_INPUTS = OD_ABS + 1, OD_WHEEL_INPUTS = OD_WHEEL_STEER_ANGLE + 1 };

enum { OD_MOST_WALLS = 2 }; /* for one wheel, as in a corner */

/* The directions of a tyre's force. */
enum { OD_FORWARD, OD_SIDEWAYS, OD_NORMAL, OD_TYRE_AXES };

typedef struct od_axle {
    od_axle_def def; /* without its pointers */
    od_tyre_def tyre;
    od_shape *core;  /* the disc that, rounded by `crown`, is the tyre */
    od_shape *plumb; /* a small ball, to find the ground beside a wall */
    double crown;
    double outer_radius; /* of a ball around the wheel */
    bool compliant;      /* its tyres give, and its wheels hop; otherwise they follow the ground */
    double drive_share;  /* the shares of all axles add up to 1 */
} od_axle;

/* What follows from the load that a wheel stands under. */
typedef struct od_wheel_rating {
    double load, gravity; /* what it carries, and under what */
    double inertia;
    od_tyre_rating tyre;
    double settling_time; /* of the carried mass on the carcass: 1 / its natural frequency */
    double stop_stiffness, stop_damping;
    double wall_stiffness, wall_damping; /* of the tyre, where no spring is behind it */
    double recovery_speed;               /* at which a wheel leaves what it has jumped into */

    /* In the chassis, for each metre of compression: the hub's move, and its carrier's turn. */
    od_vec3 path, carrier_turn;

    /* On a compliant tyre. */
    double mass;
    double tyre_stiffness, tyre_damping;
    double deflection; /* as it stands */
    double cam_offset; /* from the middle of the contact patch to near each end */
} od_wheel_rating;

/* What a sweep found, in a form that snapshots and clones can copy. */
typedef struct od_kept_hit {
    od_hit hit;       /* without its body */
    uint32_t body_id; /* 0 for a miss */
} od_kept_hit;

/* A wheel on a compliant tyre, at the time of the chassis's velocity. */
typedef struct od_hop {
    double compression, rate;
    double touching;   /* the compression at which it would just touch */
    double correction; /* that the solve made to the rate; the next starts from it */
    double jacking;    /* N of friction along the wheel's path */
    double sunk;       /* how much too low it was placed, which the tyre does not feel at once */
} od_hop;

typedef struct od_wheel {
    od_wheel_state shown;
    od_wheel_rating rating;
    double inputs[OD_WHEEL_INPUTS];
    double linkage_angle; /* the part of its steering that the steer input gives */
    od_quat attitude;     /* in the chassis: steered and cambered, but not rolled */
    od_vec3 spin_axis;    /* likewise; to the left */
    od_hop hop;
    double touching; /* the compression at which it just touches its ground */
    od_kept_hit ground, walls[OD_MOST_WALLS];

    /* The latest tick's answers, which the next one starts from. */
    double force[OD_TYRE_AXES];
    double brake_torque;
    double coupling_torque[2]; /* from the wheel across, and from the driven axle before */

    /* The compression that the chassis's motion accounts for. A sweep may find more, as when a step
     * skips over a kerb's edge, and a bump stop that pushed back on that would make energy. */
    double earned_compression;

    double carcass[2];  /* N that the tyre's deflection holds */
    double slip[2];     /* of the tread, which lags the wheel's */
    double slide_speed; /* m/s of the tread over the ground */
} od_wheel;

/* The most force over load on the ground that it touches, forward or sideways. */
static inline double od_wheel_grip(const od_wheel *wheel, int direction) {
    return wheel->shown.friction * wheel->rating.tyre.grip[direction];
}

/* An engine, or one side's motor under skid steer. */
typedef struct od_shaft {
    double speed;  /* rad/s */
    double torque; /* into the gearbox */
} od_shaft;

typedef struct od_vehicle_state {
    bool started;
    bool pushed; /* by joints, contacts or forces that the vehicle's own solve cannot see */
    double inputs[OD_VEHICLE_INPUTS];
    double pressed_brake; /* by anyone but the driver; the input is the harder of the two */
    double latest_brake;  /* the input in the latest tick */
    double steering;      /* the steer input, after the rate limit */
    double since_shift;   /* s */
    od_pose swept_at;     /* the chassis's, when the wheels were last swept */
    od_vec3 weighed; /* the chassis's mass, roll and pitch inertia, when the wheels got theirs */
    od_bounds wheel_space; /* in the chassis: all that the wheels' sweeps can reach */
    double detail;         /* of the ground within a tick of that; see od_neighbors_detail */
    bool parked;           /* it sleeps with nothing stirring around it, and skips its ticks */
    od_lookout lookout;
    od_shaft shafts[2];
    od_vec3 acceleration;
    od_vec3 gyroscopic_torque; /* of the wheels, in the latest tick */
    od_twist push;             /* an estimate of the acceleration that `pushed` is about */
    od_wheel wheels[];
} od_vehicle_state;

typedef struct od_vehicle_tick od_vehicle_tick;

struct od_vehicle {
    od_model *model;         /* which retains the vehicle; NULL once it is gone */
    od_vehicle_state *state; /* the model's */
    od_vehicle_def def;      /* without its pointers; `axle_count` and `gear_count` hold */
    od_engine_def engine;    /* with no torque points if there is none */
    od_torque_point *torque_curve;
    double *gears;
    od_axle *axles;
    double pivot; /* the x about which the steered wheels turn; NAN if they stay parallel */

    od_body *chassis;
    od_body **wheel_bodies;
    od_node **wheel_nodes;
    od_vehicle *tractor; /* of a trailer that was created with it */
    od_joint *hitch;
    od_body *drawbar; /* between the hitch and this trailer, or NULL */
    od_weak *trailer;

    /* Scratch, rewritten by each tick. */
    od_vehicle_tick *tick;
    od_neighbors neighbors;
};

static inline int od_wheel_count(const od_vehicle *vehicle) {
    return 2 * vehicle->def.axle_count;
}

static inline const od_axle *od_wheel_axle(const od_vehicle *vehicle, int wheel) {
    return &vehicle->axles[wheel / 2];
}

/* 1 on the left, and -1 on the right. */
static inline double od_wheel_side(int wheel) {
    return wheel % 2 ? -1 : 1;
}

static inline int od_wheel_across(int wheel) {
    return wheel ^ 1;
}

/* In the chassis, as it stands. */
static inline od_vec3 od_wheel_center(const od_vehicle *vehicle, int wheel) {
    const od_axle_def *axle = &od_wheel_axle(vehicle, wheel)->def;
    return od_v3(axle->x, od_wheel_side(wheel) * axle->track / 2, axle->z);
}

static inline od_vec3 od_wheel_hub(const od_vehicle *vehicle, int index) {
    const od_wheel *wheel = &vehicle->state->wheels[index];
    return od_add_scaled(od_wheel_center(vehicle, index), wheel->rating.path,
                         wheel->shown.compression);
}

/* Of a cylinder in the chassis. That lies along Z, so it first takes a quarter turn about X. */
static inline od_quat od_tyre_rotation(const od_wheel *wheel) {
    od_quat q = wheel->attitude;
    double root = sqrt(0.5);
    return (od_quat){root * (q.w - q.x), root * (q.w + q.x), root * (q.y + q.z),
                     root * (q.z - q.y)};
}

/* Along the strut, at a compression of this wheel and of the one across. */
static inline double od_spring_force(const od_vehicle *vehicle, int wheel, double compression,
                                     double across) {
    const od_axle_def *axle = &od_wheel_axle(vehicle, wheel)->def;
    return vehicle->state->wheels[wheel].rating.load + axle->spring * compression +
           axle->anti_roll * (compression - across);
}

/* In the world, to the left, given the chassis's axes. */
static inline od_vec3 od_spin_axis(const od_wheel *wheel, const od_mat3 *axes) {
    return od_mat3_apply(axes, wheel->spin_axis);
}

/* Whether it is still on the hitch that it was created on. */
static inline bool od_vehicle_is_towed(const od_vehicle *vehicle) {
    return vehicle->tractor && od_vehicle_scene(vehicle->tractor) &&
           od_joint_scene(vehicle->hitch) && !od_joint_is_broken(vehicle->hitch);
}

static inline od_vehicle *od_vehicle_towing(const od_vehicle *vehicle) {
    od_vehicle *trailer = od_vehicle_trailer(vehicle);
    return trailer && od_vehicle_is_towed(trailer) ? trailer : NULL;
}

/* controls.c */
bool od_require_vehicle(const od_vehicle *vehicle);

/* The driver's way to the pedals. A brake that someone else has pressed closes the throttle. */
void od_vehicle_work_pedals(od_vehicle *vehicle, double throttle, double brake);

/* definition.c: checks a definition and copies it in, but for its chassis and trailer. */
od_status od_vehicle_define(od_vehicle *vehicle, const od_vehicle_def *def, const od_scene *scene);
od_status od_vehicle_copy_definition(od_vehicle *copy, const od_vehicle *vehicle);
void od_vehicle_free_definition(od_vehicle *vehicle);

/* Puts a part, and its name unless that is NULL, before the latest failure's field. */
void od_blame_part(const char *part, const char *name);

/* placing.c: gives the wheels and the drivetrain the speeds that go with the chassis's. */
void od_vehicle_set_rolling(od_vehicle *vehicle);

/* standing.c: whether the centre of mass is among the wheels, and every wheel's rating. */
bool od_vehicle_can_stand(const od_vehicle *vehicle, od_vec3 center_of_mass);
void od_vehicle_rate_wheels(od_vehicle *vehicle);

/* unsprung.c: rates a compliant tyre, and gives all wheels their masses. A mass that leaves the
 * chassis too little inertia is refused at creation, and scaled down if the chassis changes. */
void od_rate_ride(const od_axle *axle, od_wheel_rating *rating);
void od_vehicle_weigh_wheels(od_vehicle *vehicle, const od_mass *chassis);
bool od_require_sprung_mass(const od_vehicle *vehicle);

/* linkage.c. `transfer` is the load that the wheel gains for each newton that slows the vehicle. */
void od_rate_linkage(od_vehicle *vehicle, int index, double transfer);
void od_orient_wheel(od_vehicle *vehicle, int index);

/* steering.c */
double od_steering_pivot(const od_vehicle *vehicle);
void od_vehicle_steer(od_vehicle *vehicle, double step);

/* hitch.c: joins a trailer that has been placed in line. */
bool od_vehicle_hitch(od_vehicle *tractor, od_vehicle *trailer);

/* The axle that a drawbar is hinged at, and its turn about that hinge. */
const od_axle_def *od_drawbar_axle(const od_vehicle *trailer);
double od_drawbar_angle(const od_vehicle *trailer);

/* probe.c */
od_bounds od_wheel_space(const od_vehicle *vehicle);

/* sweep.c: finds each wheel's ground and compression as the chassis stands now. `placed` says
 * that it did not get there by its motion. */
void od_vehicle_sweep(od_vehicle *vehicle, bool placed);

/* Sweeps a new vehicle, so that its wheels show their loads before the first tick. */
void od_vehicle_set_down(od_vehicle *vehicle);

/* signals.c */
od_status od_vehicle_add_signals(od_vehicle *vehicle);

/* looks.c */
od_status od_vehicle_add_trim(const od_vehicle *vehicle, const od_vehicle_def *def);
od_status od_vehicle_dress_wheel(od_vehicle *vehicle, int wheel);

/* The first poses the wheels' nodes and colliders, which is all that a restore lacks. The second
 * follows a sweep, and moves their shapes in the world too. */
void od_vehicle_show_wheels(const od_vehicle *vehicle);
void od_vehicle_pose_wheels(const od_vehicle *vehicle);
void od_vehicle_draw(const od_model *model, od_sketch *sketch);

/* In the frame of the wheel's body. */
od_pose od_wheel_local_pose(const od_wheel *wheel);

#endif
