/* Actuators, by MuJoCo's general model. A transmission gives an actuator a length l and a velocity
 * v, and carries its force to a joint, a tendon or a body. For the input u,
 *
 *     force = (gain[0] + gain[1] l + gain[2] v) u + bias[0] + bias[1] l + bias[2] v.
 *
 * The input is the control or, with dynamics, the activation that follows it. Feedback is implicit,
 * and so stable at any gain.
 *
 *     motor      gain[0] = 1
 *     position   gain[0] = kp, bias[1] = -kp, bias[2] = -kd
 *     velocity   gain[0] = kd, bias[2] = -kd
 *     damper     gain[0] = 0, gain[2] = -kd, and a control of 0 or more
 *
 * An actuator has the input signal control, and the signals force, actuator_length and
 * actuator_velocity. With dynamics it also has the input activation. What it applies to a joint,
 * directly or through a fixed tendon, counts in that joint's effort. */
#ifndef ODEON_ACTUATOR_H
#define ODEON_ACTUATOR_H

#include <odeon/tendon.h>

typedef struct od_actuator od_actuator;

/* How the activation a follows the control c. */
typedef enum od_actuator_dynamics {
    OD_DYNAMICS_NONE,
    OD_DYNAMICS_INTEGRATOR,   /* a' = c */
    OD_DYNAMICS_FILTER,       /* a' = (c - a) / time_constant, by Euler's method */
    OD_DYNAMICS_EXACT_FILTER, /* the same, integrated exactly */
} od_actuator_dynamics;

typedef struct od_actuator_def {
    size_t struct_size;
    const char *name; /* unique among actuators */

    /* One of joint, tendon, site and body is given.
     *
     *     joint, tendon   l is gear[0] times the coordinate or the length
     *     ball joint      gear[0 to 2] is a torque in the child's axes, and l its product with the
     *                     rotation vector since the joint was made
     *     site, body      gear is a force at its origin and then a torque, in its axes; l is 0
     *
     * With a reference, the gear is in that site's axes, which takes the reaction, and l is the
     * gear's product with the position and rotation vector of the site as seen from there. */
    od_joint *joint;
    int coordinate;
    od_tendon *tendon;
    od_site *site, *reference;
    od_body *body;
    double gear[6]; /* 1, 0, 0, 0, 0, 0 */

    /* OD_BODY_AXES. OD_WORLD_AXES keeps that half of the gear from turning: it is in the world's
     * axes or, on a ball joint, fixed in the parent. */
    od_axes force_axes, torque_axes;

    double gain[3]; /* 1, 0, 0 */
    double bias[3];
    bool squares_input; /* u |u| takes the place of u, as for a propeller's speed */

    od_actuator_dynamics dynamics;
    double time_constant; /* 1 s */
    bool acts_early;      /* a tick's force is from the activation at its end, not at its start */

    /* Low and high; none. The control keeps what was written, and acts within its range. */
    double control_range[2], activation_range[2], force_range[2];

    double control, activation; /* to start with */
} od_actuator_def;
OD_DECLARE_DEFAULTS(od_actuator);

/* Adds an actuator. The scene retains it until it, or what it acts on, is removed. NULL on failure.
 */
OD_API od_actuator *od_actuator_create(od_scene *scene, const od_actuator_def *def);
OD_API void od_actuator_remove(od_actuator *actuator);

/* A propeller that is fixed to a body. It pushes along its axis, and its drag turns the body
 * against its spin. */
typedef struct od_rotor_def {
    size_t struct_size;
    const char *name;
    od_body *body;
    od_vec3 position;    /* in the body's frame */
    od_vec3 axis;        /* of the thrust, likewise; Z */
    bool clockwise;      /* as seen from where the axis points */
    double torque_ratio; /* metres: drag torque over thrust */

    /* NAN: the control is the thrust. Otherwise it is the rotor's speed, and the thrust is this
     * times its square. */
    double thrust_coefficient;
    double min_thrust, max_thrust; /* 0 and INFINITY; a reversible thruster has a negative least */
    double time_constant;          /* 0 s: the lag with which it follows its control */
    double control;                /* to start with, already spun up */
} od_rotor_def;
OD_DECLARE_DEFAULTS(od_rotor);

/* An actuator whose force is the thrust. NULL on failure. */
OD_API od_actuator *od_rotor_create(od_scene *scene, const od_rotor_def *def);

/* NULL, with a message, if there is none of that name. */
OD_API od_actuator *od_scene_find_actuator(const od_scene *scene, const char *name);

/* The actuator that a model is, or NULL, and the other way. */
OD_API od_actuator *od_model_actuator(const od_model *model);
OD_API od_model *od_actuator_model(const od_actuator *actuator);
OD_API const char *od_actuator_name(const od_actuator *actuator);

/* A change wakes what the actuator acts on, as the next tick begins. */
OD_API double od_actuator_control(const od_actuator *actuator);
OD_API od_status od_actuator_set_control(od_actuator *actuator, double control);
OD_API double od_actuator_activation(const od_actuator *actuator);
OD_API od_status od_actuator_set_activation(od_actuator *actuator, double activation);

/* Each array has three numbers, or is NULL to be left out. */
OD_API od_status od_actuator_get_gains(const od_actuator *actuator, double *gain, double *bias);
OD_API od_status od_actuator_set_gains(od_actuator *actuator, const double *gain,
                                       const double *bias);

/* Writes the low and the high end of the control's range. */
OD_API od_status od_actuator_get_control_range(const od_actuator *actuator, double range[2]);

/* As the bodies are now. NAN once it is removed. */
OD_API double od_actuator_length(const od_actuator *actuator);
OD_API double od_actuator_velocity(const od_actuator *actuator);

/* Before the gear, as a mean over the latest tick. After a new input or a teleport, and before the
 * first tick, it is what the law gives for the present state. */
OD_API double od_actuator_force(const od_actuator *actuator);

#endif
