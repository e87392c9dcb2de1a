/* A rig is an ODE world that holds one island's bodies and joints, in order of id, and nothing
 * else. It is only a cache: it is posed from our state before each step, and can be rebuilt at any
 * time without changing a result. */
#ifndef OD_PHYSICS_ODE_RIG_H
#define OD_PHYSICS_ODE_RIG_H

#include "physics/ode/runtime.h"
#include "physics/tick.h"

typedef struct od_rig_body {
    uint32_t id, revision; /* of its rigid */
    double added_inertia;
    dBodyID body;
} od_rig_body;

typedef struct od_rig_joint {
    dJointID joint;
    dBodyID stand_ins[2]; /* for a side that is not dynamic */
    dJointFeedback feedback;
} od_rig_joint;

typedef struct od_rig {
    dWorldID world;
    OD_ARRAY(od_rig_body) bodies;
    OD_ARRAY(od_rig_joint) joints;
    int first_rigid;
    bool used; /* since the last sweep */
} od_rig;

typedef struct od_rigs {
    /* All worlds share one job queue unless given their own, and it is not safe across threads. */
    dThreadingImplementationID threading;
    dWorldID memory_owner; /* the rigs share its working memory */
    dJointGroupID transients;
    OD_ARRAY(od_rig) list;
    od_int_array by_rigid;      /* the rig whose first body it is */
    OD_ARRAY(dBodyID) by_mover; /* for the island in hand; NULL unless dynamic */
    int ticks_since_sweep;
} od_rigs;

/* Leaves it empty and usable. */
void od_rigs_free(od_rigs *rigs);

/* Called on each tick; now and then it drops the rigs that are no longer used. */
void od_rigs_sweep(od_rigs *rigs);

/* The island's rig, with by_mover filled in, or NULL when memory runs out. */
od_rig *od_rigs_find(od_rigs *rigs, const od_tick *tick, const od_island *island);

/* Poses the bodies, with the velocities that the tick would leave them if nothing held them. */
void od_rig_pose(const od_rig *rig, const od_tick *tick, const od_island *island);

static inline od_vec3 od_from_ode(const dReal *v) {
    return od_v3(v[0], v[1], v[2]);
}

static inline void od_to_ode(dReal *to, od_vec3 v) {
    to[0] = v.x;
    to[1] = v.y;
    to[2] = v.z;
}

static inline od_twist od_ode_velocity(dBodyID body) {
    return (od_twist){od_from_ode(dBodyGetLinearVel(body)), od_from_ode(dBodyGetAngularVel(body))};
}

static inline void od_ode_set_velocity(dBodyID body, od_twist velocity) {
    dBodySetLinearVel(body, velocity.linear.x, velocity.linear.y, velocity.linear.z);
    dBodySetAngularVel(body, velocity.angular.x, velocity.angular.y, velocity.angular.z);
}

#endif
