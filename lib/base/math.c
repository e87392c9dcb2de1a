#include <odeon/math.h>

od_quat od_quat_from_axis_angle(od_vec3 axis, double angle) {
    return od_quat_from_rotation_vector(od_scale(od_normalize(axis), angle));
}

od_quat od_quat_from_rotation_vector(od_vec3 rotation) {
    double half_squared = od_length_squared(rotation) / 4;
    double cosine = 0;
    double sinc = 0;
    if (half_squared < 0.04) {
        /* A tick's rotation is small. The series is exact to rounding here, and avoids libm. Its
         * terms are paired (Estrin's scheme), so that few wait for one another. */
        double s = half_squared, s2 = s * s;
        cosine = (1 - s / 2) +
                 s2 * ((1.0 / 24 - s * (1.0 / 720)) + s2 * (1.0 / 40320 - s * (1.0 / 3628800)));
        sinc = (1 - s * (1.0 / 6)) +
               s2 * ((1.0 / 120 - s * (1.0 / 5040)) + s2 * (1.0 / 362880 - s * (1.0 / 39916800)));
    } else {
        double half = sqrt(half_squared);
        cosine = cos(half);
        sinc = sin(half) / half;
    }
    od_vec3 part = od_scale(rotation, sinc / 2);
    return (od_quat){cosine, part.x, part.y, part.z};
}

od_vec3 od_quat_to_rotation_vector(od_quat q) {
    od_vec3 part = od_scale(od_v3(q.x, q.y, q.z), q.w < 0 ? -1 : 1);
    double sine = od_length(part);
    return od_scale(part, sine > 1e-12 ? 2 * atan2(sine, fabs(q.w)) / sine : 2);
}

od_quat od_quat_from_rpy(od_vec3 rpy) {
    od_quat roll = {cos(rpy.x / 2), sin(rpy.x / 2), 0, 0};
    od_quat pitch = {cos(rpy.y / 2), 0, sin(rpy.y / 2), 0};
    od_quat yaw = {cos(rpy.z / 2), 0, 0, sin(rpy.z / 2)};
    return od_quat_mul(yaw, od_quat_mul(pitch, roll));
}

od_vec3 od_quat_to_rpy(od_quat q) {
    od_mat3 m = od_mat3_from_quat(q);
    double level = hypot(m.x.x, m.x.y);
    double pitch = atan2(-m.x.z, level);
    if (level < 1e-9) {
        /* Pointing straight up or down, roll and yaw are the same motion: call it yaw. */
        return od_v3(0, pitch, atan2(-m.y.x, m.y.y));
    }
    return od_v3(atan2(m.y.z, m.z.z), pitch, atan2(m.x.y, m.x.x));
}

od_quat od_quat_between(od_vec3 from, od_vec3 to) {
    from = od_normalize(from);
    od_vec3 halfway = od_add(from, od_normalize(to));
    if (od_length_squared(halfway) < 1e-20) {
        od_vec3 axis = od_perpendicular(from);
        return (od_quat){0, axis.x, axis.y, axis.z};
    }
    od_vec3 axis = od_cross(from, halfway);
    return od_quat_normalize((od_quat){od_length_squared(halfway) / 2, axis.x, axis.y, axis.z});
}

od_quat od_quat_slerp(od_quat from, od_quat to, double fraction) {
    od_vec3 turn = od_quat_to_rotation_vector(od_quat_mul(to, od_quat_inverse(from)));
    return od_quat_mul(od_quat_from_rotation_vector(od_scale(turn, fraction)), from);
}

od_quat od_quat_from_mat3(od_mat3 m) {
    /* Each row is the quaternion times one of its components; the largest loses no precision. */
    const od_quat scaled[4] = {
        {1 + m.x.x + m.y.y + m.z.z, m.y.z - m.z.y, m.z.x - m.x.z, m.x.y - m.y.x},
        {m.y.z - m.z.y, 1 + m.x.x - m.y.y - m.z.z, m.x.y + m.y.x, m.z.x + m.x.z},
        {m.z.x - m.x.z, m.x.y + m.y.x, 1 - m.x.x + m.y.y - m.z.z, m.y.z + m.z.y},
        {m.x.y - m.y.x, m.z.x + m.x.z, m.y.z + m.z.y, 1 - m.x.x - m.y.y + m.z.z},
    };
    const double size[4] = {scaled[0].w, scaled[1].x, scaled[2].y, scaled[3].z};
    int best = 0;
    for (int i = 1; i < 4; i++) {
        best = size[i] > size[best] ? i : best;
    }
    return od_quat_normalize(scaled[best]);
}

od_mat3 od_mat3_inverse(const od_mat3 *m) {
    double determinant = od_dot(m->x, od_cross(m->y, m->z));
    double factor = determinant != 0 ? 1 / determinant : 0;
    od_mat3 rows = {od_scale(od_cross(m->y, m->z), factor), od_scale(od_cross(m->z, m->x), factor),
                    od_scale(od_cross(m->x, m->y), factor)};
    return od_mat3_transpose(&rows);
}

od_pose od_pose_lerp(od_pose from, od_pose to, double fraction) {
    return od_pose_make(od_lerp(from.position, to.position, fraction),
                        od_quat_slerp(from.rotation, to.rotation, fraction));
}

void od_pose_to_matrix(od_pose pose, float matrix[16]) {
    od_mat3 rotation = od_mat3_from_quat(pose.rotation);
    const od_vec3 columns[4] = {rotation.x, rotation.y, rotation.z, pose.position};
    for (size_t i = 0; i < 4; i++) {
        matrix[4 * i] = (float)columns[i].x;
        matrix[4 * i + 1] = (float)columns[i].y;
        matrix[4 * i + 2] = (float)columns[i].z;
        matrix[4 * i + 3] = i == 3 ? 1.0F : 0.0F;
    }
}
