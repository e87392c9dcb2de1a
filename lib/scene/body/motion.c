/* A body's pose, velocity and sleep, and the forces on it. */
#include "base/scalar.h"
#include "base/validate.h"
#include "physics/edit/rigid.h"
#include "physics/space/wake.h"
#include "scene/body/body.h"
#include "scene/body/jump.h"

#include <limits.h>

od_pose od_body_pose(const od_body *body) {
    return od_body_interpolated_pose(body, 1);
}

od_pose od_body_interpolated_pose(const od_body *body, double fraction) {
    if (!od_body_is_present(body)) {
        return body ? od_node_world_pose(body->node)
                    : od_pose_make(od_absent_reading(body), (od_quat){NAN, NAN, NAN, NAN});
    }
    const od_rigid *rigid = od_body_rigid(body);
    bool between = fraction < 1 && rigid->awake;
    return od_part_pose_at(&body->scene->world, body->part,
                           between ? od_pose_lerp(rigid->previous_pose, rigid->pose, fraction)
                                   : rigid->pose);
}

od_vec3 od_body_position(const od_body *body) {
    return od_body_pose(body).position;
}

od_vec3 od_body_velocity(const od_body *body) {
    return od_body_velocity_at(body, od_body_position(body));
}

od_vec3 od_body_angular_velocity(const od_body *body) {
    return od_body_is_present(body) ? od_body_rigid(body)->velocity.angular
                                    : od_absent_reading(body);
}

od_vec3 od_body_velocity_at(const od_body *body, od_vec3 world_point) {
    if (!od_body_is_present(body)) {
        return od_absent_reading(body);
    }
    const od_rigid *rigid = od_body_rigid(body);
    return od_twist_at(&rigid->velocity, od_sub(world_point, rigid->pose.position));
}

od_vec3 od_body_turn_change(const od_body *body) {
    int link = od_body_is_present(body) ? od_body_rigid(body)->link : OD_NONE;
    return link == OD_NONE ? (od_vec3){0} : body->scene->world.links.items[link].turn_change;
}

/* Of the host, if the body is to have this pose. */
static od_pose host_pose(const od_body *body, od_pose pose) {
    return body->host ? od_pose_mul(pose, od_pose_inverse(od_body_mount(body).pose)) : pose;
}

static void cancel_move(const od_body *body) {
    if (od_body_rigid(body)->ticks_to_stop > 0) {
        od_rigid_set_velocity(&body->scene->world, od_body_part(body)->rigid, (od_twist){0});
    }
}

od_status od_body_set_pose(od_body *body, od_pose pose) {
    if (!od_require_body(body)) {
        return od_last_status();
    }
    if (!od_settle_pose(&pose)) {
        return od_body_fail(body);
    }
    cancel_move(body);
    od_rigid_place(&body->scene->world, od_body_part(body)->rigid, host_pose(body, pose));
    od_note_pose_jump(body);
    return OD_OK;
}

od_status od_body_move_to(od_body *body, od_pose pose, double seconds) {
    if (!od_require_body(body)) {
        return od_last_status();
    }
    if (!od_settle_pose(&pose) || !od_require_not_negative("seconds", seconds)) {
        return od_body_fail(body);
    }
    if (body->motion != OD_KINEMATIC) {
        od_fail_field("motion", "only a kinematic body can be moved to a pose");
        return od_body_fail(body);
    }
    od_world *world = &body->scene->world;
    int ticks = (int)od_clamp(round(seconds / world->settings.step), 1, INT_MAX);
    od_rigid_move_to(world, od_body_part(body)->rigid, host_pose(body, pose), ticks);
    od_note_velocity_jump(body);
    return OD_OK;
}

/* Sets one of the two, and keeps the other. The velocity is that of the body's origin. */
static od_status set_motion(od_body *body, od_vec3 given, bool angular) {
    if (!od_require_body(body)) {
        return od_last_status();
    }
    if (!od_require_vector(angular ? "angular_velocity" : "velocity", given)) {
        return od_body_fail(body);
    }
    cancel_move(body);
    od_vec3 velocity = angular ? od_body_velocity(body) : given;
    od_vec3 spin = angular ? given : od_body_angular_velocity(body);
    if (body->motion == OD_STATIC) {
        od_fail_field("velocity", "a static body has no velocity; make it kinematic");
        return od_body_fail(body);
    }
    const od_rigid *rigid = od_body_rigid(body);
    od_vec3 arm = od_sub(rigid->pose.position, od_body_position(body));
    od_rigid_set_velocity(&body->scene->world, od_body_part(body)->rigid,
                          (od_twist){od_add(velocity, od_cross(spin, arm)), spin});
    od_note_velocity_jump(body);
    return OD_OK;
}

od_status od_body_set_velocity(od_body *body, od_vec3 velocity) {
    return set_motion(body, velocity, false);
}

od_status od_body_set_angular_velocity(od_body *body, od_vec3 angular_velocity) {
    return set_motion(body, angular_velocity, true);
}

od_status od_body_set_damping(od_body *body, double linear, double angular) {
    if (!od_require_body(body)) {
        return od_last_status();
    }
    if (!od_require_not_negative("linear_damping", linear) ||
        !od_require_not_negative("angular_damping", angular)) {
        return od_body_fail(body);
    }
    od_rigid_set_damping(&body->scene->world, od_body_part(body)->rigid, linear, angular);
    return OD_OK;
}

typedef enum push_kind { FORCE, PASSIVE_FORCE, IMPULSE } push_kind;

/* `point` is NULL for the centre of mass. */
static od_status push(od_body *body, push_kind kind, od_twist amount, const od_vec3 *point,
                      od_axes axes) {
    if (!od_require_body(body)) {
        return od_last_status();
    }
    if (!od_require_vector(kind == IMPULSE ? "impulse" : "force", amount.linear) ||
        !od_require_vector(kind == IMPULSE ? "impulse" : "torque", amount.angular) ||
        (point && !od_require_vector("point", *point)) ||
        !od_require_within("axes", axes, OD_WORLD_AXES, OD_BODY_AXES)) {
        return od_body_fail(body);
    }
    if (body->motion != OD_DYNAMIC || od_twist_dot(&amount, &amount) == 0) {
        return OD_OK;
    }
    od_vec3 center = od_body_rigid(body)->pose.position;
    od_vec3 at = point ? *point : center;
    if (axes == OD_BODY_AXES) {
        od_pose pose = od_body_pose(body);
        amount = (od_twist){od_rotate(pose.rotation, amount.linear),
                            od_rotate(pose.rotation, amount.angular)};
        at = point ? od_pose_apply(pose, at) : at;
    }
    amount.angular = od_add(amount.angular, od_cross(od_sub(at, center), amount.linear));

    od_world *world = &body->scene->world;
    int rigid = od_body_part(body)->rigid;
    if (kind != PASSIVE_FORCE) {
        od_wake(world, rigid);
    }
    if (kind == IMPULSE) {
        od_rigid_add_impulse(world, rigid, amount);
        od_note_edit(body->scene);
    } else {
        od_rigid_add_load(world, rigid, amount);
    }
    return OD_OK;
}

od_status od_body_add_force(od_body *body, od_vec3 force, od_axes axes) {
    return push(body, FORCE, (od_twist){.linear = force}, NULL, axes);
}

od_status od_body_add_force_at(od_body *body, od_vec3 force, od_vec3 point, od_axes axes) {
    return push(body, FORCE, (od_twist){.linear = force}, &point, axes);
}

od_status od_body_add_torque(od_body *body, od_vec3 torque, od_axes axes) {
    return push(body, FORCE, (od_twist){.angular = torque}, NULL, axes);
}

od_status od_body_add_impulse(od_body *body, od_vec3 impulse, od_axes axes) {
    return push(body, IMPULSE, (od_twist){.linear = impulse}, NULL, axes);
}

od_status od_body_add_impulse_at(od_body *body, od_vec3 impulse, od_vec3 point, od_axes axes) {
    return push(body, IMPULSE, (od_twist){.linear = impulse}, &point, axes);
}

od_status od_body_add_angular_impulse(od_body *body, od_vec3 impulse, od_axes axes) {
    return push(body, IMPULSE, (od_twist){.angular = impulse}, NULL, axes);
}

od_status od_body_add_passive_load(od_body *body, od_vec3 force, od_vec3 point, od_vec3 torque) {
    return push(body, PASSIVE_FORCE, (od_twist){force, torque}, &point, OD_WORLD_AXES);
}

static od_status hold(od_body *body, od_vec3 force, od_vec3 torque) {
    if (!od_require_body(body)) {
        return od_last_status();
    }
    if (!od_require_vector("force", force) || !od_require_vector("torque", torque)) {
        return od_body_fail(body);
    }
    bool held = od_part_hold(&body->scene->world, body->part, (od_twist){force, torque});
    return held ? OD_OK : OD_NO_MEMORY;
}

od_status od_body_hold_force(od_body *body, od_vec3 force) {
    return hold(body, force, od_body_held_torque(body));
}

od_status od_body_hold_torque(od_body *body, od_vec3 torque) {
    return hold(body, od_body_held_force(body), torque);
}

od_vec3 od_body_held_force(const od_body *body) {
    return od_body_is_present(body) ? od_body_mount(body).held.linear : (od_vec3){0};
}

od_vec3 od_body_held_torque(const od_body *body) {
    return od_body_is_present(body) ? od_body_mount(body).held.angular : (od_vec3){0};
}

bool od_body_is_asleep(const od_body *body) {
    return od_body_is_present(body) && od_rigid_is_asleep(od_body_rigid(body));
}

void od_body_wake(od_body *body) {
    if (od_body_is_present(body) && body->motion == OD_DYNAMIC &&
        od_require_changeable(body->scene)) {
        od_wake(&body->scene->world, od_body_part(body)->rigid);
    }
}
