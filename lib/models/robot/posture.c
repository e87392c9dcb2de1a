#include "models/robot/posture.h"

#include "base/validate.h"
#include "physics/articulation/kinematics.h"

#include <odeon/scene.h>

static od_posture place(const od_robot *robot, int base_dofs, const od_pose *base,
                        const double *positions) {
    od_robot_rig *rig = od_rig_of(robot);
    if (!rig || !od_rig_require_array(rig, "positions", positions)) {
        return (od_posture){0};
    }
    for (int i = 0; i < rig->link_count; i++) {
        int slot = rig->links[i].plan->slot;
        bool reads_joint = slot >= 0 && (!positions || positions[slot] == OD_UNCHANGED);
        if (reads_joint && !od_rig_require_joint(rig, od_rig_slot(rig, slot))) {
            return (od_posture){0};
        }
    }
    od_rig_place_links(rig, base, positions);
    return (od_posture){rig, od_scene_gravity(od_robot_scene(robot)), base_dofs,
                        base_dofs + rig->joint_count};
}

od_posture od_fixed_posture(const od_robot *robot, const double *positions) {
    return place(robot, 0, NULL, positions);
}

od_posture od_floating_posture(const od_robot *robot, const od_pose *base,
                               const double *positions) {
    od_pose pose = base ? *base : od_pose_identity();
    if (!od_settle_pose(&pose)) {
        od_fail_within("base");
        return (od_posture){0};
    }
    return place(robot, OD_BASE_DOFS, base ? &pose : NULL, positions);
}

od_status od_posture_fail(const od_posture *posture, int entry) {
    const od_robot_rig *rig = posture->rig;
    if (entry < posture->base_dofs) {
        return od_fail_within("base \"%s\", %s %c", od_body_name(rig->links[0].body),
                              entry < 3 ? "along" : "about", "xyz"[entry % 3]);
    }
    const od_joint *joint = od_rig_slot(rig, entry - posture->base_dofs)->joint;
    return od_fail_within("joint \"%s\"", od_joint_name(joint));
}

bool od_posture_require_array(const od_posture *posture, const char *field, const double *values) {
    for (int i = 0; values && i < posture->size; i++) {
        if (!od_require_finite(field, values[i])) {
            od_posture_fail(posture, i);
            return false;
        }
    }
    return true;
}

od_twist od_base_twist(const od_posture *posture, int entry, od_vec3 point) {
    od_vec3 axis = od_v3(entry % 3 == 0, entry % 3 == 1, entry % 3 == 2);
    od_twist twist = entry < 3 ? (od_twist){.linear = axis} : (od_twist){.angular = axis};
    return od_shift_motion(&twist, od_sub(point, posture->rig->motion[0].pose.position));
}

static od_twist base_entries(const od_posture *posture, int link, const double *values) {
    if (link > 0 || posture->base_dofs == 0 || !values) {
        return (od_twist){0};
    }
    return (od_twist){{values[0], values[1], values[2]}, {values[3], values[4], values[5]}};
}

/* The base's entries are of the link's origin. Gravity enters as an upward acceleration. */
static void move_root(od_rig_motion *motion, const od_link *root, od_twist velocity,
                      od_twist acceleration, od_vec3 gravity) {
    od_link_drift origin = {velocity.angular,
                            {od_sub(acceleration.linear, gravity), acceleration.angular}};
    motion->twist = od_shift_motion(&velocity, od_negate(root->arm));
    motion->drift = od_drift_at(&origin, od_negate(root->arm));
}

static double joint_rate(const od_posture *posture, int link, const double *values) {
    int entry = od_posture_entry(posture, link);
    return values && entry >= 0 ? posture->rig->links[link].plan->multiplier * values[entry] : 0;
}

void od_posture_move(const od_posture *posture, const double *velocities,
                     const double *accelerations, od_vec3 gravity) {
    const od_robot_rig *rig = posture->rig;
    for (int i = 0; i < rig->link_count; i++) {
        const od_link *link = &rig->tree[i];
        od_rig_motion *motion = &rig->motion[i];
        if (od_rig_moves_freely(rig, i)) {
            move_root(motion, link, base_entries(posture, i, velocities),
                      base_entries(posture, i, accelerations), gravity);
        } else {
            double rates[OD_MAX_LINK_DOFS] = {joint_rate(posture, i, velocities)};
            double acceleration = joint_rate(posture, i, accelerations);
            motion->twist = od_link_motion(link, &rig->motion[link->parent].twist, rates);
            motion->drift = od_drift_of(link, &rig->motion[link->parent].drift, rates);
            od_twist_accumulate(&motion->drift.acceleration, &link->subspace[0], acceleration);
            motion->rotor_effort = od_rig_armature(rig, i) * acceleration;
        }
        motion->wrench = od_drift_wrench(link, &motion->drift);
    }
}

void od_posture_find_composites(const od_posture *posture) {
    const od_robot_rig *rig = posture->rig;
    rig->composites[rig->link_count] = (od_composite){0};
    od_find_composites(rig->tree, rig->link_count, rig->composites);
}

od_twist od_composite_momentum(const od_composite *composite, const od_twist *motion) {
    return (od_twist){od_add(od_scale(motion->linear, composite->mass),
                             od_cross(motion->angular, composite->moment)),
                      od_add(od_mat3_apply(&composite->inertia, motion->angular),
                             od_cross(composite->moment, motion->linear))};
}
