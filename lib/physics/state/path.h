/* The geometry of a transmission's path. */
#ifndef OD_PHYSICS_STATE_PATH_H
#define OD_PHYSICS_STATE_PATH_H

#include "physics/state/joint.h"

/* The bodies of the two sides in this tick. */
static inline void od_segment_bodies(const od_world *world, const od_segment *segment,
                                     int bodies[2]) {
    bodies[0] = od_body_of(world, segment->rigids[0]);
    bodies[1] = od_body_of(world, segment->rigids[1]);
}

/* For these poses of its rigids' centres: a row without bodies, whose speed is the rate of the
 * segment's length. Returns that length, but for a coordinate, which its joint knows. */
double od_place_segment(const od_world *world, const od_segment *segment, const od_pose poses[2],
                        od_row *row);

/* A polynomial's value, slope and second derivative. */
typedef struct od_polynomial_point {
    double value, slope, bend;
} od_polynomial_point;

od_polynomial_point od_follow_leader(const od_path *path, double leader_length);

typedef struct od_path_motion {
    double length, speed;
} od_path_motion;

/* As the rigids are now. */
od_path_motion od_measure_path(const od_world *world, const od_path *path);

/* What a unit force along a path without a leader puts on a rigid, about its centre. */
od_twist od_path_wrench(const od_world *world, const od_path *path, int rigid);

/* Of a frame on a rigid, in the world. */
od_pose od_segment_frame(const od_world *world, const od_segment *segment, int side,
                         od_pose center);

/* Then it ties no bodies that are not tied already. */
static inline bool od_path_is_one_joint(const od_path *path) {
    return path->count == 1 && path->segments->joint != OD_NONE;
}

/* Whether its joints are all still there, and unbroken. */
static inline bool od_path_is_whole(const od_world *world, const od_path *path) {
    bool whole = true;
    for (const od_segment *segment = path->segments; segment < path->segments + path->count;
         segment++) {
        whole &= segment->joint == OD_NONE ||
                 (world->joints.items[segment->joint].id == segment->joint_id &&
                  !world->joints.items[segment->joint].broken);
    }
    return whole;
}

#endif
