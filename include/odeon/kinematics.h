/* What a robot would do in a configuration: poses, Jacobians, efforts and inverse kinematics.
 *
 * None of these changes the scene. Arrays are those of odeon/robot.h, and NULL `positions` are the
 * present ones. A mimic joint's share is counted for its leader. The root link, and any ball or
 * floating joint, are taken to be held as they are now. Results are in the world's frame. */
#ifndef ODEON_KINEMATICS_H
#define ODEON_KINEMATICS_H

#include <odeon/robot.h>

OD_API od_status od_robot_link_pose(const od_robot *robot, const double *positions,
                                    const od_body *link, od_pose *pose);

/* Writes 6 rows of one number for each joint, row after row: the velocity (x, y, z) of `point`,
 * which is given in the link's frame, and then the link's angular velocity, per unit joint speed.
 */
OD_API od_status od_robot_jacobian(const od_robot *robot, const double *positions,
                                   const od_body *link, od_vec3 point, double *jacobian);

/* The efforts that hold the configuration against the scene's gravity. */
OD_API od_status od_robot_gravity_efforts(const od_robot *robot, const double *positions,
                                          double *efforts);

/* The efforts that give these accelerations, with gravity, and without damping, friction or
 * contacts. NULL velocities or accelerations are zeros. */
OD_API od_status od_robot_inverse_dynamics(const od_robot *robot, const double *positions,
                                           const double *velocities, const double *accelerations,
                                           double *efforts);

/* Writes the symmetric joint-space inertia: as many rows and columns as there are joints. */
OD_API od_status od_robot_mass_matrix(const od_robot *robot, const double *positions,
                                      double *matrix);

typedef enum od_ik_goal {
    OD_IK_POSE,     /* the tool's position and rotation */
    OD_IK_POSITION, /* its position only */
    OD_IK_POINTING, /* its position and the direction of its Z axis */
} od_ik_goal;

typedef struct od_ik_def {
    size_t struct_size;
    const od_body *link;
    od_pose tool;   /* in the link's frame */
    od_pose target; /* for the tool, in the world */
    od_ik_goal goal;
    double position_tolerance; /* 1e-6 m */
    double angle_tolerance;    /* 1e-6 rad */
    int iterations;            /* 100 from each start */
    int restarts;              /* 30: further starts, from a fixed sequence, if the first fails */
    bool accept_nearest;       /* false. True gives the nearest miss instead of a failure */
} od_ik_def;
OD_DECLARE_DEFAULTS(od_ik);

/* Seeks a configuration within the limits that puts the tool on the target. `positions` holds the
 * first guess, and gets the answer; only joints between the root and the link change. Collisions
 * are not considered. OD_NOT_FOUND, whose message says by how much it missed, if none is found. */
OD_API od_status od_robot_solve_ik(const od_robot *robot, const od_ik_def *def, double *positions);

#endif
