/* Centroidal dynamics: a robot's momentum about its centre of mass. */
#include "models/robot/posture.h"

#include "base/validate.h"

typedef struct centroid {
    double mass;
    od_vec3 center; /* in the world */
} centroid;

/* False, with a message, if an argument is wrong or the robot has no mass. */
static bool find_centroid(const od_posture *posture, const char *field, const void *result,
                          centroid *whole) {
    const od_robot_rig *rig = posture->rig;
    if (!rig || !od_require_given(field, result)) {
        return false;
    }
    *whole = (centroid){0};
    for (const od_link *link = rig->tree; link < rig->tree + rig->link_count; link++) {
        whole->mass += link->mass;
        whole->center = od_add_scaled(whole->center, link->pose.position, link->mass);
    }
    if (whole->mass == 0) {
        od_fail(OD_INVALID, "link \"%s\" and all that it carries have no mass, and so no centre",
                od_body_name(rig->links[0].body));
        return false;
    }
    whole->center = od_scale(whole->center, 1 / whole->mass);
    return true;
}

static od_twist about_center(const centroid *whole, const od_link *link, od_twist wrench) {
    return od_shift_wrench(&wrench, od_sub(link->pose.position, whole->center));
}

/* Adds the momentum of a link and all beyond it to the first `rows` of a column. */
static void add_column(const od_posture *posture, const centroid *whole, int link, od_twist motion,
                       int rows, double *column) {
    const od_robot_rig *rig = posture->rig;
    double momentum[6];
    od_write_twist(momentum, about_center(whole, &rig->tree[link],
                                          od_composite_momentum(&rig->composites[link], &motion)));
    for (ptrdiff_t row = 0; row < rows; row++) {
        column[row * posture->size] += momentum[row];
    }
}

/* The first `rows` of the centroidal momentum matrix. */
static void find_rows(const od_posture *posture, const centroid *whole, int rows, double *matrix) {
    const od_robot_rig *rig = posture->rig;
    memset(matrix, 0, (size_t)rows * (size_t)posture->size * sizeof *matrix);
    od_posture_find_composites(posture);
    for (int entry = 0; entry < posture->base_dofs; entry++) {
        od_twist motion = od_base_twist(posture, entry, rig->tree[0].pose.position);
        add_column(posture, whole, 0, motion, rows, matrix + entry);
    }
    for (int i = 1; i < rig->link_count; i++) {
        int entry = od_posture_entry(posture, i);
        if (entry >= 0) {
            od_twist motion = od_rig_joint_twist(rig, i, rig->tree[i].pose.position);
            add_column(posture, whole, i, motion, rows, matrix + entry);
        }
    }
}

od_status od_robot_centroidal_matrix(const od_robot *robot, const od_pose *base,
                                     const double *positions, double *matrix) {
    od_posture posture = od_floating_posture(robot, base, positions);
    centroid whole;
    if (!find_centroid(&posture, "matrix", matrix, &whole)) {
        return OD_INVALID;
    }
    find_rows(&posture, &whole, 6, matrix);
    return OD_OK;
}

od_status od_robot_center_of_mass_jacobian(const od_robot *robot, const od_pose *base,
                                           const double *positions, double *jacobian) {
    od_posture posture = od_floating_posture(robot, base, positions);
    centroid whole;
    if (!find_centroid(&posture, "jacobian", jacobian, &whole)) {
        return OD_INVALID;
    }
    find_rows(&posture, &whole, 3, jacobian);
    for (int i = 0; i < 3 * posture.size; i++) {
        jacobian[i] /= whole.mass;
    }
    return OD_OK;
}

typedef od_twist (*link_share)(const od_link *link, const od_rig_motion *motion);

static od_status sum_links(od_posture posture, const double *velocities, link_share share,
                           const char *field, double *result) {
    centroid whole;
    if (!find_centroid(&posture, field, result, &whole) ||
        !od_require_given("velocities", velocities) ||
        !od_posture_require_array(&posture, "velocities", velocities)) {
        return OD_INVALID;
    }
    od_posture_move(&posture, velocities, NULL, od_v3(0, 0, 0));
    od_twist sum = {0};
    for (int i = 0; i < posture.rig->link_count; i++) {
        const od_link *link = &posture.rig->tree[i];
        sum = od_twist_add(sum, about_center(&whole, link, share(link, &posture.rig->motion[i])));
    }
    od_write_twist(result, sum);
    return OD_OK;
}

static od_twist momentum_of(const od_link *link, const od_rig_motion *motion) {
    return od_link_momentum(link, &motion->twist);
}

static od_twist drift_wrench_of(const od_link *link, const od_rig_motion *motion) {
    return od_drift_wrench(link, &motion->drift);
}

od_status od_robot_centroidal_momentum(const od_robot *robot, const od_pose *base,
                                       const double *positions, const double *velocities,
                                       double *momentum) {
    return sum_links(od_floating_posture(robot, base, positions), velocities, momentum_of,
                     "momentum", momentum);
}

od_status od_robot_centroidal_drift(const od_robot *robot, const od_pose *base,
                                    const double *positions, const double *velocities,
                                    double *drift) {
    return sum_links(od_floating_posture(robot, base, positions), velocities, drift_wrench_of,
                     "drift", drift);
}
