/* The spatial vector: a velocity, a displacement, a wrench or one row of a Jacobian. */
#ifndef OD_PHYSICS_STATE_TWIST_H
#define OD_PHYSICS_STATE_TWIST_H

#include <odeon/math.h>

typedef struct od_twist {
    od_vec3 linear, angular;
} od_twist;

static inline od_twist od_twist_add(od_twist a, od_twist b) {
    return (od_twist){od_add(a.linear, b.linear), od_add(a.angular, b.angular)};
}

static inline od_twist od_twist_sub(od_twist a, od_twist b) {
    return (od_twist){od_sub(a.linear, b.linear), od_sub(a.angular, b.angular)};
}

static inline od_twist od_twist_scale(od_twist twist, double factor) {
    return (od_twist){od_scale(twist.linear, factor), od_scale(twist.angular, factor)};
}

/* *sum += term * factor */
static inline void od_twist_accumulate(od_twist *sum, const od_twist *term, double factor) {
    *sum = od_twist_add(*sum, od_twist_scale(*term, factor));
}

static inline double od_twist_dot(const od_twist *a, const od_twist *b) {
    return od_dot(a->linear, b->linear) + od_dot(a->angular, b->angular);
}

static inline bool od_twist_is_zero(const od_twist *twist) {
    return od_twist_dot(twist, twist) == 0;
}

/* The motion of the point at `arm` from the centre. */
static inline od_vec3 od_twist_at(const od_twist *motion, od_vec3 arm) {
    return od_add(motion->linear, od_cross(motion->angular, arm));
}

/* A force at `arm`, as a wrench about the centre. */
static inline od_twist od_wrench(od_vec3 force, od_vec3 arm) {
    return (od_twist){force, od_cross(arm, force)};
}

/* The same motion, about the point at `offset`. */
static inline od_twist od_shift_motion(const od_twist *motion, od_vec3 offset) {
    return (od_twist){od_twist_at(motion, offset), motion->angular};
}

/* A wrench or a momentum about the point at `offset`, taken about the origin instead. */
static inline od_twist od_shift_wrench(const od_twist *wrench, od_vec3 offset) {
    return (od_twist){wrench->linear, od_add(wrench->angular, od_cross(offset, wrench->linear))};
}

/* The product, for a second rotation that is mostly none. */
static inline od_quat od_quat_then(od_quat first, od_quat second) {
    return second.x == 0 && second.y == 0 && second.z == 0 ? first : od_quat_mul(first, second);
}

/* Where a displacement takes a pose of the centre of mass. */
static inline od_pose od_displace(od_pose pose, const od_twist *displacement) {
    od_quat q = od_quat_mul(od_quat_from_rotation_vector(displacement->angular), pose.rotation);
    /* It is unit but for rounding, so one Newton step normalises it, without a root. */
    double factor = 1.5 - 0.5 * (q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z);
    return od_pose_make(od_add(pose.position, displacement->linear),
                        (od_quat){q.w * factor, q.x * factor, q.y * factor, q.z * factor});
}

static inline od_twist od_displacement_between(od_pose from, od_pose to) {
    od_quat turn = od_quat_mul(to.rotation, od_quat_inverse(from.rotation));
    return (od_twist){od_sub(to.position, from.position), od_quat_to_rotation_vector(turn)};
}

/* Single precision, for what is stored once for each contact point. */
typedef struct od_float3 {
    float x, y, z;
} od_float3;

static inline od_float3 od_pack(od_vec3 v) {
    return (od_float3){(float)v.x, (float)v.y, (float)v.z};
}

static inline od_vec3 od_unpack(od_float3 v) {
    return od_v3(v.x, v.y, v.z);
}

#endif
