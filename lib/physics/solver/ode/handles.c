#include "physics/solver/ode/handles.h"

#include "physics/solver/ode/attempt.h"

dWorldID od_ode_world(const od_ode_island *island) {
    return island ? island->attempt->mirror->world : NULL;
}

dJointGroupID od_ode_joint_group(const od_ode_island *island) {
    return island ? island->attempt->mirrors->transients : NULL;
}

dBodyID od_ode_rigid_handle(const od_ode_island *island, const od_world *world, int rigid) {
    const od_attempt *attempt = island->attempt;
    return world == attempt->tick->world
               ? od_attempt_ode_body(attempt, world->rigids.items[rigid].body)
               : NULL;
}

dJointID od_ode_joint_handle(const od_ode_island *island, const od_world *world, int joint) {
    const od_attempt *attempt = island->attempt;
    const od_mirror_joint *made = attempt->mirror->joints.items;
    OD_EACH_JOINT (entry, attempt->tick, attempt->island) {
        if (entry->joint == joint && world == attempt->tick->world) {
            return made->joint;
        }
        made++;
    }
    return NULL;
}
