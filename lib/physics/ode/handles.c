#include "physics/ode/handles.h"

#include "physics/ode/attempt.h"

dWorldID od_ode_world(const od_ode_island *island) {
    return island ? island->attempt->rig->world : NULL;
}

dJointGroupID od_ode_joint_group(const od_ode_island *island) {
    return island ? island->attempt->rigs->transients : NULL;
}

dBodyID od_ode_rigid_handle(const od_ode_island *island, const od_world *world, int rigid) {
    const od_attempt *attempt = island->attempt;
    return world == attempt->tick->world
               ? od_attempt_body(attempt, world->rigids.items[rigid].mover)
               : NULL;
}

dJointID od_ode_link_handle(const od_ode_island *island, const od_world *world, int link) {
    const od_attempt *attempt = island->attempt;
    const od_rig_joint *made = attempt->rig->joints.items;
    OD_EACH_JOINT (joint, attempt->tick, attempt->island) {
        if (joint->link == link && world == attempt->tick->world) {
            return made->joint;
        }
        made++;
    }
    return NULL;
}
