#include "physics/solver/ode/mirror.h"

#include "base/scalar.h"

enum { TICKS_BETWEEN_SWEEPS = 64 };

/* The share of a loop's error that a sub-step takes back. */
static const double LOOP_RECOVERY = 0.8;

/* Its bodies being free, ODE loses a link in rounding that has less than these shares of what
 * it carries. */
static const double LEAST_MASS_SHARE = 1e-7;
static const double LEAST_MOMENT_SHARE = 1e-8;

/* A suspension is one of our rows, so ODE's own is left slack. */
static const double SLACK = 1e10;

static void free_mirror(od_mirror *mirror) {
    if (mirror->world) {
        dWorldDestroy(mirror->world);
    }
    od_array_free(&mirror->ode_bodies);
    od_array_free(&mirror->joints);
    mirror->world = NULL;
}

void od_mirrors_free(od_mirrors *mirrors) {
    for (int i = 0; i < mirrors->list.count; i++) {
        free_mirror(&mirrors->list.items[i]);
    }
    if (mirrors->threading) {
        dJointGroupDestroy(mirrors->transients);
        dWorldDestroy(mirrors->memory_owner);
        dThreadingFreeImplementation(mirrors->threading);
    }
    od_array_free(&mirrors->list);
    od_array_free(&mirrors->by_rigid);
    od_array_free(&mirrors->by_body);
    *mirrors = (od_mirrors){0};
}

void od_mirrors_sweep(od_mirrors *mirrors) {
    if (++mirrors->ticks_since_sweep < TICKS_BETWEEN_SWEEPS) {
        return;
    }
    mirrors->ticks_since_sweep = 0;
    int kept = 0;
    for (int i = 0; i < mirrors->list.count; i++) {
        od_mirror mirror = mirrors->list.items[i];
        mirrors->by_rigid.items[mirror.first_rigid] = mirror.used ? kept : OD_NONE;
        if (mirror.used) {
            mirror.used = false;
            mirrors->list.items[kept++] = mirror;
        } else {
            free_mirror(&mirror);
        }
    }
    mirrors->list.count = kept;
}

static dWorldID create_world(const od_mirrors *mirrors) {
    dWorldID world = dWorldCreate();
    od_ode_use_threading(world, mirrors->threading);
    dWorldSetERP(world, LOOP_RECOVERY);
    return world;
}

static bool start(od_mirrors *mirrors) {
    if (!mirrors->threading) {
        mirrors->threading = dThreadingAllocateSelfThreadedImplementation();
        mirrors->memory_owner = mirrors->threading ? create_world(mirrors) : NULL;
        mirrors->transients = mirrors->threading ? dJointGroupCreate(0) : NULL;
    }
    return mirrors->threading != NULL;
}

static void set_pose(dBodyID ode_body, od_pose pose) {
    od_quat q = pose.rotation;
    dBodySetPosition(ode_body, pose.position.x, pose.position.y, pose.position.z);
    dBodySetQuaternion(ode_body, (dQuaternion){q.w, q.x, q.y, q.z});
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

static double mean_moment(const od_mat3 *inertia) {
    return (inertia->x.x + inertia->y.y + inertia->z.z) / 3;
}

static void set_mass(od_mirror_body *made, const od_world *world, const od_rigid *rigid) {
    od_mass own = rigid->mass;
    if (rigid->link != OD_NONE) {
        const od_link *link = &world->links.items[rigid->link];
        double lacking =
            od_max(LEAST_MOMENT_SHARE * link->carried_moment - mean_moment(&own.inertia), 0);
        own.mass = od_max(own.mass, LEAST_MASS_SHARE * link->carried_mass);
        own.inertia.x.x += lacking;
        own.inertia.y.y += lacking;
        own.inertia.z.z += lacking;
    }
    od_mat3 inertia = factorable(own.inertia);
    dMass mass;
    dMassSetParameters(&mass, own.mass, 0, 0, 0, inertia.x.x, inertia.y.y, inertia.z.z, inertia.x.y,
                       inertia.x.z, inertia.y.z);
    dBodySetMass(made->ode_body, &mass);
    made->inverse_mass = 1 / own.mass;
    made->inverse_inertia = od_mat3_inverse(&inertia);
}

/* ODE takes a joint's zero from where its bodies stand, so they are stood where ours has it: the
 * parent's frame at the origin, and the child at rest against it. */
static void stand_at_rest(const od_world *world, const od_joint_data *joint,
                          dBodyID ode_bodies[2]) {
    od_vec3 origin = od_sub(joint->anchors[0], od_rotate(joint->rest, joint->anchors[1]));
    const od_pose frames[2] = {od_pose_identity(), od_pose_make(origin, joint->rest)};
    for (int side = joint->rigids[0] == OD_NONE ? 1 : 0; side < 2; side++) {
        od_vec3 center =
            od_pose_apply(frames[side], world->rigids.items[joint->rigids[side]].mass.center);
        set_pose(ode_bodies[side], od_pose_make(center, frames[side].rotation));
    }
}

static dJointID create_two_axis_joint(dWorldID ode, const od_joint_data *joint,
                                      dBodyID ode_bodies[2]) {
    od_vec3 anchor = joint->anchors[0];
    od_vec3 first = joint->axes[0];
    od_vec3 second = od_rotate(joint->rest, joint->axes[1]);
    dJointID ode_joint = joint->type == OD_JOINT_UNIVERSAL ? dJointCreateUniversal(ode, 0)
                                                           : dJointCreateHinge2(ode, 0);
    dJointAttach(ode_joint, ode_bodies[0], ode_bodies[1]);
    if (joint->type == OD_JOINT_UNIVERSAL) {
        dJointSetUniversalAnchor(ode_joint, anchor.x, anchor.y, anchor.z);
        dJointSetUniversalAxis1(ode_joint, first.x, first.y, first.z);
        dJointSetUniversalAxis2(ode_joint, second.x, second.y, second.z);
        return ode_joint;
    }
    dJointSetHinge2Axes(ode_joint, (dVector3){first.x, first.y, first.z},
                        (dVector3){second.x, second.y, second.z});
    dJointSetHinge2Anchor(ode_joint, anchor.x, anchor.y, anchor.z);
    if (joint->suspension_stiffness < INFINITY) {
        dJointSetHinge2Param(ode_joint, dParamSuspensionERP, 0);
        dJointSetHinge2Param(ode_joint, dParamSuspensionCFM, SLACK);
    }
    return ode_joint;
}

/* The child goes first: ODE flips a motor against its readout when the first body is the world. */
static dJointID create_joint(dWorldID ode, const od_joint_data *joint, dBodyID ode_bodies[2]) {
    od_vec3 anchor = joint->anchors[0];
    od_vec3 axis = joint->axes[0];
    dJointID ode_joint = joint->type == OD_JOINT_HINGE    ? dJointCreateHinge(ode, 0)
                         : joint->type == OD_JOINT_SLIDER ? dJointCreateSlider(ode, 0)
                         : joint->type == OD_JOINT_BALL   ? dJointCreateBall(ode, 0)
                                                          : dJointCreateFixed(ode, 0);
    dJointAttach(ode_joint, ode_bodies[1], ode_bodies[0]);
    if (joint->type == OD_JOINT_HINGE) {
        dJointSetHingeAnchor(ode_joint, anchor.x, anchor.y, anchor.z);
        dJointSetHingeAxis(ode_joint, axis.x, axis.y, axis.z);
    } else if (joint->type == OD_JOINT_SLIDER) {
        dJointSetSliderAxis(ode_joint, axis.x, axis.y, axis.z);
    } else if (joint->type == OD_JOINT_BALL) {
        dJointSetBallAnchor(ode_joint, anchor.x, anchor.y, anchor.z);
    } else {
        dJointSetFixed(ode_joint);
    }
    return ode_joint;
}

static void add_joint(const od_mirrors *mirrors, od_mirror *mirror, const od_world *world,
                      const od_tick_joint *entry) {
    const od_joint_data *joint = &world->joints.items[entry->joint];
    od_mirror_joint *made = &mirror->joints.items[mirror->joints.count++];
    *made = (od_mirror_joint){0};
    dBodyID ode_bodies[2];
    for (int side = 0; side < 2; side++) {
        ode_bodies[side] = mirrors->by_body.items[entry->bodies[side]];
        if (!ode_bodies[side] && (joint->rigids[side] != OD_NONE || od_has_two_axes(joint))) {
            ode_bodies[side] = made->stand_ins[side] = dBodyCreate(mirror->world);
            dBodySetKinematic(ode_bodies[side]);
        }
    }
    stand_at_rest(world, joint, ode_bodies);
    made->joint = od_has_two_axes(joint) ? create_two_axis_joint(mirror->world, joint, ode_bodies)
                                         : create_joint(mirror->world, joint, ode_bodies);
    dJointSetFeedback(made->joint, &made->feedback);
}

static bool build(od_mirrors *mirrors, od_mirror *mirror, const od_tick *tick,
                  const od_island *island) {
    int joint_count = 0;
    OD_EACH_JOINT (entry, tick, island) {
        joint_count++;
    }
    free_mirror(mirror);
    if (!od_array_reserve(&mirror->ode_bodies, island->body_count) ||
        !od_array_reserve(&mirror->joints, joint_count)) {
        return false;
    }
    mirror->world = create_world(mirrors);
    dWorldUseSharedWorkingMemory(mirror->world, mirrors->memory_owner);

    OD_EACH_BODY (body, tick, island) {
        const od_rigid *rigid = &tick->world->rigids.items[body->rigid];
        od_mirror_body *ode_body = &mirror->ode_bodies.items[mirror->ode_bodies.count++];
        *ode_body =
            (od_mirror_body){rigid->id, rigid->revision, .ode_body = dBodyCreate(mirror->world)};
        dBodySetGyroscopicMode(ode_body->ode_body, false); /* the body has it already */
        set_mass(ode_body, tick->world, rigid);
        mirrors->by_body.items[rigid->body] = ode_body->ode_body;
    }
    OD_EACH_JOINT (entry, tick, island) {
        add_joint(mirrors, mirror, tick->world, entry);
    }
    return true;
}

static bool reuse(od_mirrors *mirrors, od_mirror *mirror, const od_tick *tick,
                  const od_island *island) {
    if (mirror->ode_bodies.count != island->body_count) {
        return false;
    }
    od_mirror_body *ode_body = mirror->ode_bodies.items;
    OD_EACH_BODY (body, tick, island) {
        const od_rigid *rigid = &tick->world->rigids.items[body->rigid];
        if (ode_body->id != rigid->id || ode_body->revision != rigid->revision) {
            return false;
        }
        mirrors->by_body.items[rigid->body] = ode_body->ode_body;
        ode_body++;
    }
    return true;
}

od_mirror *od_mirrors_find(od_mirrors *mirrors, const od_substep *substep) {
    const od_tick *tick = substep->tick;
    const od_island *island = substep->island;
    int first_rigid = tick->bodies.items[island->first_body].rigid;
    bool ready = start(mirrors);
    while (ready && mirrors->by_rigid.count <= first_rigid) {
        ready = od_array_push(&mirrors->by_rigid, OD_NONE);
    }
    while (ready && mirrors->by_body.count < tick->bodies.count) {
        ready = od_array_push(&mirrors->by_body, NULL);
    }
    if (ready && mirrors->by_rigid.items[first_rigid] == OD_NONE) {
        ready = od_array_push(&mirrors->list, (od_mirror){.first_rigid = first_rigid});
        mirrors->by_rigid.items[first_rigid] = ready ? mirrors->list.count - 1 : OD_NONE;
    }
    if (!ready) {
        return NULL;
    }
    od_mirror *mirror = &mirrors->list.items[mirrors->by_rigid.items[first_rigid]];
    mirror->used = true;
    return reuse(mirrors, mirror, tick, island) || build(mirrors, mirror, tick, island) ? mirror
                                                                                        : NULL;
}

static od_twist free_velocity(const od_substep *substep, od_solver_body *body,
                              const od_mirror_body *made) {
    const od_body_step *step = od_step_of(substep, (int)(body - substep->tick->bodies.items));
    od_twist velocity = step ? step->start.twist : body->velocity;
    if (!step || !step->link) {
        od_twist_accumulate(&velocity, &body->acceleration, substep->length);
        return velocity;
    }
    od_mat3 axes = od_mat3_from_quat(step->link->pose.rotation);
    body->inverse_mass = made->inverse_mass;
    body->inverse_inertia = od_mat3_rotate_tensor(&axes, &made->inverse_inertia);
    od_twist impulse = step->inertial;
    od_twist_accumulate(&impulse, &step->load, substep->length);
    return od_twist_add(velocity, od_body_response(body, &impulse));
}

void od_mirror_pose(const od_mirror *mirror, const od_substep *substep) {
    const od_tick *tick = substep->tick;
    const od_island *island = substep->island;
    const od_world *world = tick->world;
    const od_mirror_body *ode_body = mirror->ode_bodies.items;
    OD_EACH_BODY (body, tick, island) {
        set_pose(ode_body->ode_body, od_start_pose(substep, body->rigid));
        od_ode_set_velocity(ode_body->ode_body, free_velocity(substep, body, ode_body));
        ode_body++;
    }
    const od_mirror_joint *made = mirror->joints.items;
    OD_EACH_JOINT (entry, tick, island) {
        for (int side = 0; side < 2; side++) {
            int rigid = world->joints.items[entry->joint].rigids[side];
            if (made->stand_ins[side] && rigid != OD_NONE) {
                set_pose(made->stand_ins[side], od_start_pose(substep, rigid));
                od_ode_set_velocity(made->stand_ins[side], world->rigids.items[rigid].velocity);
            }
        }
        made++;
    }
}
