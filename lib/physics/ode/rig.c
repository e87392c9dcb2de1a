#include "physics/ode/rig.h"

#include "physics/joint/link.h"
#include "physics/motion/mover.h"
#include "physics/spring.h"

enum { TICKS_BETWEEN_SWEEPS = 64 };

static void free_rig(od_rig *rig) {
    if (rig->world) {
        dWorldDestroy(rig->world);
    }
    od_array_free(&rig->bodies);
    od_array_free(&rig->joints);
    rig->world = NULL;
}

void od_rigs_free(od_rigs *rigs) {
    for (int i = 0; i < rigs->list.count; i++) {
        free_rig(&rigs->list.items[i]);
    }
    if (rigs->threading) {
        dJointGroupDestroy(rigs->transients);
        dWorldDestroy(rigs->memory_owner);
        dThreadingFreeImplementation(rigs->threading);
    }
    od_array_free(&rigs->list);
    od_array_free(&rigs->by_rigid);
    od_array_free(&rigs->by_mover);
    *rigs = (od_rigs){0};
}

void od_rigs_sweep(od_rigs *rigs) {
    if (++rigs->ticks_since_sweep < TICKS_BETWEEN_SWEEPS) {
        return;
    }
    rigs->ticks_since_sweep = 0;
    int kept = 0;
    for (int i = 0; i < rigs->list.count; i++) {
        od_rig rig = rigs->list.items[i];
        rigs->by_rigid.items[rig.first_rigid] = rig.used ? kept : OD_NONE;
        if (rig.used) {
            rig.used = false;
            rigs->list.items[kept++] = rig;
        } else {
            free_rig(&rig);
        }
    }
    rigs->list.count = kept;
}

static dWorldID create_world(const od_rigs *rigs) {
    dWorldID world = dWorldCreate();
    od_ode_use_threading(world, rigs->threading);
    dWorldSetERP(world, OD_JOINT_RECOVERY);
    return world;
}

static bool start(od_rigs *rigs) {
    if (!rigs->threading) {
        rigs->threading = dThreadingAllocateSelfThreadedImplementation();
        rigs->memory_owner = rigs->threading ? create_world(rigs) : NULL;
        rigs->transients = rigs->threading ? dJointGroupCreate(0) : NULL;
    }
    return rigs->threading != NULL;
}

static void set_pose(dBodyID body, od_pose pose) {
    od_quat q = pose.rotation;
    dBodySetPosition(body, pose.position.x, pose.position.y, pose.position.z);
    dBodySetQuaternion(body, (dQuaternion){q.w, q.x, q.y, q.z});
}

/* ODE aborts on a tensor that it cannot factor, and rounding makes one where a far part or a huge
 * load swamps the other moments. */
static od_mat3 factorable(od_mat3 m) {
    double trace = m.x.x + m.y.y + m.z.z;
    if (!(trace > 0 && trace < 1e100)) {
        return od_mat3_diagonal(od_v3(1e100, 1e100, 1e100));
    }
    double least = od_principal_moments(&m, NULL).x;
    if (!(least > 1e-14 * trace)) {
        double lift = 1e-9 * trace + fabs(least);
        m.x.x += lift;
        m.y.y += lift;
        m.z.z += lift;
    }
    return m;
}

static void set_mass(od_rig_body *body, const od_rigid *rigid, const od_mover *mover) {
    od_mat3 inertia = factorable(od_steadied_inertia(rigid, mover));
    dMass mass;
    dMassSetParameters(&mass, rigid->mass.mass, 0, 0, 0, inertia.x.x, inertia.y.y, inertia.z.z,
                       inertia.x.y, inertia.x.z, inertia.y.z);
    dBodySetMass(body->body, &mass);
    body->added_inertia = mover->added_inertia;
}

/* ODE takes a joint's zero from where its bodies stand, so they are stood where ours has it: the
 * parent's frame at the origin, and the child at rest against it. */
static void stand_at_rest(const od_world *world, const od_link *link, dBodyID bodies[2]) {
    od_vec3 origin = od_sub(link->anchors[0], od_rotate(link->rest, link->anchors[1]));
    const od_pose frames[2] = {od_pose_identity(), od_pose_make(origin, link->rest)};
    for (int side = link->rigids[0] == OD_NONE ? 1 : 0; side < 2; side++) {
        od_vec3 center =
            od_pose_apply(frames[side], world->rigids.items[link->rigids[side]].mass.center);
        set_pose(bodies[side], od_pose_make(center, frames[side].rotation));
    }
}

static dJointID create_two_axis_joint(dWorldID ode, const od_link *link, dBodyID bodies[2],
                                      const od_world *world) {
    double step = world->settings.step;
    od_vec3 anchor = link->anchors[0];
    od_vec3 first = link->axes[0];
    od_vec3 second = od_rotate(link->rest, link->axes[1]);
    dJointID joint = link->type == OD_JOINT_UNIVERSAL ? dJointCreateUniversal(ode, 0)
                                                      : dJointCreateHinge2(ode, 0);
    dJointAttach(joint, bodies[0], bodies[1]);
    if (link->type == OD_JOINT_UNIVERSAL) {
        dJointSetUniversalAnchor(joint, anchor.x, anchor.y, anchor.z);
        dJointSetUniversalAxis1(joint, first.x, first.y, first.z);
        dJointSetUniversalAxis2(joint, second.x, second.y, second.z);
        return joint;
    }
    dJointSetHinge2Axes(joint, (dVector3){first.x, first.y, first.z},
                        (dVector3){second.x, second.y, second.z});
    dJointSetHinge2Anchor(joint, anchor.x, anchor.y, anchor.z);
    if (link->suspension_stiffness < INFINITY) {
        double resistance = od_spring_resistance(od_suspension_spring(world, link), step);
        dJointSetHinge2Param(joint, dParamSuspensionERP,
                             step * link->suspension_stiffness / resistance);
        dJointSetHinge2Param(joint, dParamSuspensionCFM, 1 / resistance);
    }
    return joint;
}

/* The child goes first: ODE flips a motor against its readout when the first body is the world. */
static dJointID create_joint(dWorldID ode, const od_link *link, dBodyID bodies[2]) {
    od_vec3 anchor = link->anchors[0];
    od_vec3 axis = link->axes[0];
    dJointID joint = link->type == OD_JOINT_HINGE    ? dJointCreateHinge(ode, 0)
                     : link->type == OD_JOINT_SLIDER ? dJointCreateSlider(ode, 0)
                     : link->type == OD_JOINT_BALL   ? dJointCreateBall(ode, 0)
                                                     : dJointCreateFixed(ode, 0);
    dJointAttach(joint, bodies[1], bodies[0]);
    if (link->type == OD_JOINT_HINGE) {
        dJointSetHingeAnchor(joint, anchor.x, anchor.y, anchor.z);
        dJointSetHingeAxis(joint, axis.x, axis.y, axis.z);
    } else if (link->type == OD_JOINT_SLIDER) {
        dJointSetSliderAxis(joint, axis.x, axis.y, axis.z);
    } else if (link->type == OD_JOINT_BALL) {
        dJointSetBallAnchor(joint, anchor.x, anchor.y, anchor.z);
    } else {
        dJointSetFixed(joint);
    }
    return joint;
}

static void add_joint(const od_rigs *rigs, od_rig *rig, const od_world *world,
                      const od_tick_joint *joint) {
    const od_link *link = &world->links.items[joint->link];
    od_rig_joint *made = &rig->joints.items[rig->joints.count++];
    *made = (od_rig_joint){0};
    dBodyID bodies[2];
    for (int side = 0; side < 2; side++) {
        bodies[side] = rigs->by_mover.items[joint->movers[side]];
        if (!bodies[side] && (link->rigids[side] != OD_NONE || od_link_has_two_axes(link))) {
            bodies[side] = made->stand_ins[side] = dBodyCreate(rig->world);
            dBodySetKinematic(bodies[side]);
        }
    }
    stand_at_rest(world, link, bodies);
    made->joint = od_link_has_two_axes(link)
                      ? create_two_axis_joint(rig->world, link, bodies, world)
                      : create_joint(rig->world, link, bodies);
    dJointSetFeedback(made->joint, &made->feedback);
}

static bool build(od_rigs *rigs, od_rig *rig, const od_tick *tick, const od_island *island) {
    int joint_count = 0;
    OD_EACH_JOINT (joint, tick, island) {
        joint_count++;
    }
    free_rig(rig);
    if (!od_array_reserve(&rig->bodies, island->mover_count) ||
        !od_array_reserve(&rig->joints, joint_count)) {
        return false;
    }
    rig->world = create_world(rigs);
    dWorldUseSharedWorkingMemory(rig->world, rigs->memory_owner);
    OD_EACH_MOVER (mover, tick, island) {
        const od_rigid *rigid = &tick->world->rigids.items[mover->rigid];
        od_rig_body *body = &rig->bodies.items[rig->bodies.count++];
        *body = (od_rig_body){rigid->id, rigid->revision, .body = dBodyCreate(rig->world)};
        dBodySetGyroscopicMode(body->body, false); /* the mover has it already */
        set_mass(body, rigid, mover);
        rigs->by_mover.items[rigid->mover] = body->body;
    }
    OD_EACH_JOINT (joint, tick, island) {
        add_joint(rigs, rig, tick->world, joint);
    }
    return true;
}

static bool reuse(od_rigs *rigs, od_rig *rig, const od_tick *tick, const od_island *island) {
    if (rig->bodies.count != island->mover_count) {
        return false;
    }
    od_rig_body *body = rig->bodies.items;
    OD_EACH_MOVER (mover, tick, island) {
        const od_rigid *rigid = &tick->world->rigids.items[mover->rigid];
        if (body->id != rigid->id || body->revision != rigid->revision) {
            return false;
        }
        if (body->added_inertia != mover->added_inertia) {
            set_mass(body, rigid, mover);
        }
        rigs->by_mover.items[rigid->mover] = body->body;
        body++;
    }
    return true;
}

od_rig *od_rigs_find(od_rigs *rigs, const od_tick *tick, const od_island *island) {
    int first_rigid = tick->movers.items[island->first_mover].rigid;
    bool ready = start(rigs);
    while (ready && rigs->by_rigid.count <= first_rigid) {
        ready = od_array_push(&rigs->by_rigid, OD_NONE);
    }
    while (ready && rigs->by_mover.count < tick->movers.count) {
        ready = od_array_push(&rigs->by_mover, NULL);
    }
    if (ready && rigs->by_rigid.items[first_rigid] == OD_NONE) {
        ready = od_array_push(&rigs->list, (od_rig){.first_rigid = first_rigid});
        rigs->by_rigid.items[first_rigid] = ready ? rigs->list.count - 1 : OD_NONE;
    }
    if (!ready) {
        return NULL;
    }
    od_rig *rig = &rigs->list.items[rigs->by_rigid.items[first_rigid]];
    rig->used = true;
    return reuse(rigs, rig, tick, island) || build(rigs, rig, tick, island) ? rig : NULL;
}

void od_rig_pose(const od_rig *rig, const od_tick *tick, const od_island *island) {
    const od_world *world = tick->world;
    const od_rig_body *body = rig->bodies.items;
    OD_EACH_MOVER (mover, tick, island) {
        od_twist velocity = mover->velocity;
        od_twist_accumulate(&velocity, &mover->acceleration, world->settings.step);
        set_pose(body->body, world->rigids.items[mover->rigid].pose);
        od_ode_set_velocity(body->body, velocity);
        body++;
    }
    const od_rig_joint *made = rig->joints.items;
    OD_EACH_JOINT (joint, tick, island) {
        for (int side = 0; side < 2; side++) {
            int rigid = world->links.items[joint->link].rigids[side];
            if (made->stand_ins[side] && rigid != OD_NONE) {
                set_pose(made->stand_ins[side], world->rigids.items[rigid].pose);
                od_ode_set_velocity(made->stand_ins[side], world->rigids.items[rigid].velocity);
            }
        }
        made++;
    }
}
