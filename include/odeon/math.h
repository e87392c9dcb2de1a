/* Vectors, rotations and poses. Axes are right-handed with Z up; angles are radians. */
#ifndef ODEON_MATH_H
#define ODEON_MATH_H

#include <odeon/api.h>

#include <math.h>

#define OD_PI 3.14159265358979323846

typedef struct od_vec3 {
    double x, y, z;
} od_vec3;

typedef struct od_quat {
    double w, x, y, z;
} od_quat;

/* The columns: for a rotation, the turned axes. */
typedef struct od_mat3 {
    od_vec3 x, y, z;
} od_mat3;

typedef struct od_pose {
    od_vec3 position;
    od_quat rotation;
} od_pose;

/* An axis-aligned box. */
typedef struct od_bounds {
    od_vec3 min, max;
} od_bounds;

static inline od_vec3 od_v3(double x, double y, double z) {
    od_vec3 v = {x, y, z};
    return v;
}

static inline od_vec3 od_add(od_vec3 a, od_vec3 b) {
    return od_v3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline od_vec3 od_sub(od_vec3 a, od_vec3 b) {
    return od_v3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline od_vec3 od_negate(od_vec3 v) {
    return od_v3(-v.x, -v.y, -v.z);
}

static inline od_vec3 od_scale(od_vec3 v, double factor) {
    return od_v3(v.x * factor, v.y * factor, v.z * factor);
}

/* a + b * factor */
static inline od_vec3 od_add_scaled(od_vec3 a, od_vec3 b, double factor) {
    return od_add(a, od_scale(b, factor));
}

static inline od_vec3 od_lerp(od_vec3 from, od_vec3 to, double fraction) {
    return od_add_scaled(from, od_sub(to, from), fraction);
}

static inline double od_dot(od_vec3 a, od_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline od_vec3 od_cross(od_vec3 a, od_vec3 b) {
    return od_v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double od_length_squared(od_vec3 v) {
    return od_dot(v, v);
}

static inline double od_length(od_vec3 v) {
    return sqrt(od_dot(v, v));
}

static inline double od_distance(od_vec3 a, od_vec3 b) {
    return od_length(od_sub(a, b));
}

/* The zero vector stays zero. */
static inline od_vec3 od_normalize(od_vec3 v) {
    double length = od_length(v);
    return length > 0 ? od_scale(v, 1 / length) : v;
}

/* Some unit vector at right angles to a unit vector. */
static inline od_vec3 od_perpendicular(od_vec3 unit) {
    return od_normalize(fabs(unit.x) > 0.6 ? od_v3(-unit.y, unit.x, 0) : od_v3(0, -unit.z, unit.y));
}

/* Component 0, 1 or 2. */
static inline double od_component(od_vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline od_quat od_quat_identity(void) {
    od_quat q = {1, 0, 0, 0};
    return q;
}

/* The rotation b, then a. */
static inline od_quat od_quat_mul(od_quat a, od_quat b) {
    od_quat q = {a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
                 a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                 a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                 a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
    return q;
}

static inline od_quat od_quat_inverse(od_quat unit) {
    od_quat q = {unit.w, -unit.x, -unit.y, -unit.z};
    return q;
}

static inline od_quat od_quat_normalize(od_quat q) {
    double factor = 1 / sqrt(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z);
    od_quat unit = {q.w * factor, q.x * factor, q.y * factor, q.z * factor};
    return unit;
}

static inline od_vec3 od_rotate(od_quat q, od_vec3 v) {
    od_vec3 axis = od_v3(q.x, q.y, q.z);
    od_vec3 twice = od_scale(od_cross(axis, v), 2);
    return od_add(od_add_scaled(v, twice, q.w), od_cross(axis, twice));
}

static inline od_vec3 od_unrotate(od_quat q, od_vec3 v) {
    return od_rotate(od_quat_inverse(q), v);
}

/* The axis need not have unit length. */
OD_API od_quat od_quat_from_axis_angle(od_vec3 axis, double angle);

/* A rotation vector points along the axis, and its length is the angle. */
OD_API od_quat od_quat_from_rotation_vector(od_vec3 rotation);
OD_API od_vec3 od_quat_to_rotation_vector(od_quat q);

/* Roll about X, then pitch about Y, then yaw about Z, all about fixed axes, as in URDF. */
OD_API od_quat od_quat_from_rpy(od_vec3 rpy);
OD_API od_vec3 od_quat_to_rpy(od_quat q);

/* The shortest rotation that turns one direction into another. */
OD_API od_quat od_quat_between(od_vec3 from, od_vec3 to);
OD_API od_quat od_quat_slerp(od_quat from, od_quat to, double fraction);
OD_API od_quat od_quat_from_mat3(od_mat3 rotation);

static inline od_mat3 od_mat3_from_quat(od_quat q) {
    double xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z;
    double xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
    double wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
    od_mat3 m = {{1 - 2 * (yy + zz), 2 * (xy + wz), 2 * (xz - wy)},
                 {2 * (xy - wz), 1 - 2 * (xx + zz), 2 * (yz + wx)},
                 {2 * (xz + wy), 2 * (yz - wx), 1 - 2 * (xx + yy)}};
    return m;
}

static inline od_mat3 od_mat3_diagonal(od_vec3 diagonal) {
    od_mat3 m = {{diagonal.x, 0, 0}, {0, diagonal.y, 0}, {0, 0, diagonal.z}};
    return m;
}

static inline od_vec3 od_mat3_apply(const od_mat3 *m, od_vec3 v) {
    return od_add_scaled(od_add_scaled(od_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

static inline od_vec3 od_mat3_apply_transposed(const od_mat3 *m, od_vec3 v) {
    return od_v3(od_dot(m->x, v), od_dot(m->y, v), od_dot(m->z, v));
}

static inline od_mat3 od_mat3_mul(const od_mat3 *a, const od_mat3 *b) {
    od_mat3 m = {od_mat3_apply(a, b->x), od_mat3_apply(a, b->y), od_mat3_apply(a, b->z)};
    return m;
}

static inline od_mat3 od_mat3_transpose(const od_mat3 *m) {
    od_mat3 t = {{m->x.x, m->y.x, m->z.x}, {m->x.y, m->y.y, m->z.y}, {m->x.z, m->y.z, m->z.z}};
    return t;
}

/* R T R': a tensor given in the turned axes, written in the outer ones. */
static inline od_mat3 od_mat3_rotate_tensor(const od_mat3 *rotation, const od_mat3 *tensor) {
    od_mat3 turned = od_mat3_mul(rotation, tensor);
    od_mat3 back = od_mat3_transpose(rotation);
    return od_mat3_mul(&turned, &back);
}

/* A singular matrix gives zeros. */
OD_API od_mat3 od_mat3_inverse(const od_mat3 *m);

static inline od_pose od_pose_make(od_vec3 position, od_quat rotation) {
    od_pose pose = {position, rotation};
    return pose;
}

static inline od_pose od_pose_at(double x, double y, double z) {
    return od_pose_make(od_v3(x, y, z), od_quat_identity());
}

static inline od_pose od_pose_identity(void) {
    return od_pose_at(0, 0, 0);
}

/* From the pose's frame to the outer one. */
static inline od_vec3 od_pose_apply(od_pose pose, od_vec3 point) {
    return od_add(pose.position, od_rotate(pose.rotation, point));
}

static inline od_vec3 od_pose_unapply(od_pose pose, od_vec3 point) {
    return od_unrotate(pose.rotation, od_sub(point, pose.position));
}

/* Where `inner`, given in `outer`'s frame, is in the frame around both. */
static inline od_pose od_pose_mul(od_pose outer, od_pose inner) {
    return od_pose_make(od_pose_apply(outer, inner.position),
                        od_quat_mul(outer.rotation, inner.rotation));
}

static inline od_pose od_pose_inverse(od_pose pose) {
    od_quat back = od_quat_inverse(pose.rotation);
    return od_pose_make(od_negate(od_rotate(back, pose.position)), back);
}

OD_API od_pose od_pose_lerp(od_pose from, od_pose to, double fraction);

/* Column-major, as OpenGL wants it. */
OD_API void od_pose_to_matrix(od_pose pose, float matrix[16]);

#endif
