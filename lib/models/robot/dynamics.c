/* M(q) v' + c(q, v) = f,  in either direction. The algorithms are those of Featherstone, Rigid Body
 * Dynamics Algorithms, chapters 5 and 6. A mimic joint's dof is its multiplier times its leader's,
 * so its row and column are added to the leader's with that factor. */
#include "models/robot/posture.h"

#include "base/validate.h"

/* A pivot below this share of its diagonal entry is rounding. */
#define SINGULAR_SHARE 1e-14

/* The share of a wrench about a link's centre that its joint's entry takes. */
static double joint_effort(const od_robot_rig *rig, int link, const od_twist *wrench) {
    return rig->links[link].plan->multiplier * od_twist_dot(&rig->tree[link].subspace[0], wrench);
}

/* A wrench about the root's centre, as the base's entries. */
static od_twist base_wrench(const od_robot_rig *rig, const od_twist *wrench) {
    return od_shift_wrench(wrench, od_negate(rig->tree[0].arm));
}

/* The recursive Newton-Euler algorithm. `forces` may be one of the inputs. */
static void find_forces(const od_posture *posture, const double *velocities,
                        const double *accelerations, double *forces) {
    const od_robot_rig *rig = posture->rig;
    od_posture_move(posture, velocities, accelerations, posture->gravity);
    memset(forces, 0, (size_t)posture->size * sizeof *forces);
    for (int i = rig->link_count - 1; i > 0; i--) {
        if (od_rig_moves_freely(rig, i)) {
            continue;
        }
        const od_rig_motion *motion = &rig->motion[i];
        int entry = od_posture_entry(posture, i);
        if (entry >= 0) {
            forces[entry] += joint_effort(rig, i, &motion->wrench) +
                             rig->links[i].plan->multiplier * motion->rotor_effort;
        }
        od_twist *parent = &rig->motion[rig->tree[i].parent].wrench;
        *parent = od_twist_add(*parent, od_shift_wrench(&motion->wrench, rig->tree[i].offset));
    }
    if (posture->base_dofs > 0) {
        od_write_twist(forces, base_wrench(rig, &rig->motion[0].wrench));
    }
}

/* Adds what a link's joint has in common with itself, with each joint above it, and with the base.
 */
static void add_joint_inertia(const od_posture *posture, int link, double *matrix) {
    const od_robot_rig *rig = posture->rig;
    ptrdiff_t size = posture->size, own = od_posture_entry(posture, link);
    double multiplier = rig->links[link].plan->multiplier;
    od_twist motion = od_twist_scale(rig->tree[link].subspace[0], multiplier);
    od_twist momentum = od_composite_momentum(&rig->composites[link], &motion);
    matrix[own * size + own] +=
        od_twist_dot(&motion, &momentum) + multiplier * multiplier * od_rig_armature(rig, link);
    while (!od_rig_moves_freely(rig, link)) {
        momentum = od_shift_wrench(&momentum, rig->tree[link].offset);
        link = rig->tree[link].parent;
        ptrdiff_t above = od_posture_entry(posture, link);
        if (above >= 0) {
            double shared = joint_effort(rig, link, &momentum);
            matrix[own * size + above] += shared;
            matrix[above * size + own] += shared;
        }
    }
    if (link == 0 && posture->base_dofs > 0) {
        od_add_to_column(matrix + own * size, 1, base_wrench(rig, &momentum));
        od_add_to_column(matrix + own, posture->size, base_wrench(rig, &momentum));
    }
}

/* The composite rigid body algorithm. */
static void find_mass_matrix(const od_posture *posture, double *matrix) {
    const od_robot_rig *rig = posture->rig;
    memset(matrix, 0, (size_t)posture->size * (size_t)posture->size * sizeof *matrix);
    od_posture_find_composites(posture);
    for (int entry = 0; entry < posture->base_dofs; entry++) {
        od_twist motion = od_base_twist(posture, entry, rig->tree[0].pose.position);
        od_twist momentum = od_composite_momentum(&rig->composites[0], &motion);
        od_add_to_column(matrix + entry, posture->size, base_wrench(rig, &momentum));
    }
    for (int i = 1; i < rig->link_count; i++) {
        if (od_posture_entry(posture, i) >= 0) {
            add_joint_inertia(posture, i, matrix);
        }
    }
}

/* M = L' D L in the lower triangle, from the last row up, which leaves the zeros between branches
 * as they are. `diagonal` is scratch. Returns an entry that moves no mass of its own, or -1. */
static int factorise(double *matrix, ptrdiff_t size, double *diagonal) {
    for (ptrdiff_t k = 0; k < size; k++) {
        diagonal[k] = matrix[k * size + k];
    }
    for (ptrdiff_t k = size - 1; k >= 0; k--) {
        double *pivot_row = matrix + k * size;
        if (!(pivot_row[k] > SINGULAR_SHARE * diagonal[k])) {
            return (int)k;
        }
        for (ptrdiff_t i = k - 1; i >= 0; i--) {
            double factor = pivot_row[i] / pivot_row[k];
            for (ptrdiff_t j = 0; factor != 0 && j <= i; j++) {
                matrix[i * size + j] -= factor * pivot_row[j];
            }
            pivot_row[i] = factor;
        }
    }
    return -1;
}

static void solve(const double *factors, ptrdiff_t size, double *values) {
    for (ptrdiff_t k = size - 1; k >= 0; k--) {
        for (ptrdiff_t i = 0; i < k; i++) {
            values[i] -= factors[k * size + i] * values[k];
        }
    }
    for (ptrdiff_t k = 0; k < size; k++) {
        values[k] /= factors[k * size + k];
        for (ptrdiff_t i = 0; i < k; i++) {
            values[k] -= factors[k * size + i] * values[i];
        }
    }
}

/* Room for a matrix and an array. It stays, so that a controller's tick allocates nothing. */
static double *reserve_factors(od_robot_rig *rig) {
    size_t size = OD_BASE_DOFS + (size_t)rig->joint_count;
    if (!rig->factors) {
        rig->factors = malloc((size + 1) * size * sizeof *rig->factors);
    }
    return rig->factors;
}

static od_status forward_dynamics(od_posture posture, const double *velocities, const char *field,
                                  const double *forces, double *accelerations) {
    if (!posture.rig || !od_require_given("accelerations", accelerations) ||
        !od_posture_require_array(&posture, "velocities", velocities) ||
        !od_posture_require_array(&posture, field, forces)) {
        return OD_INVALID;
    }
    double *matrix = reserve_factors(posture.rig);
    if (!matrix) {
        return od_out_of_memory();
    }
    double *scratch = matrix + (ptrdiff_t)posture.size * posture.size;
    find_mass_matrix(&posture, matrix);
    int singular = factorise(matrix, posture.size, scratch);
    if (singular >= 0) {
        od_fail(OD_INVALID, "it can move without moving any mass, so it has no acceleration");
        return od_posture_fail(&posture, singular);
    }
    find_forces(&posture, velocities, NULL, scratch);
    for (int i = 0; i < posture.size; i++) {
        accelerations[i] = (forces ? forces[i] : 0) - scratch[i];
    }
    solve(matrix, posture.size, accelerations);
    return OD_OK;
}

static od_status inverse_dynamics(od_posture posture, const double *velocities,
                                  const double *accelerations, const char *field, double *forces) {
    if (!posture.rig || !od_require_given(field, forces) ||
        !od_posture_require_array(&posture, "velocities", velocities) ||
        !od_posture_require_array(&posture, "accelerations", accelerations)) {
        return OD_INVALID;
    }
    find_forces(&posture, velocities, accelerations, forces);
    return OD_OK;
}

static od_status mass_matrix(od_posture posture, double *matrix) {
    if (!posture.rig || !od_require_given("matrix", matrix)) {
        return OD_INVALID;
    }
    find_mass_matrix(&posture, matrix);
    return OD_OK;
}

od_status od_robot_inverse_dynamics(const od_robot *robot, const double *positions,
                                    const double *velocities, const double *accelerations,
                                    double *efforts) {
    return inverse_dynamics(od_fixed_posture(robot, positions), velocities, accelerations,
                            "efforts", efforts);
}

od_status od_robot_gravity_efforts(const od_robot *robot, const double *positions,
                                   double *efforts) {
    return od_robot_inverse_dynamics(robot, positions, NULL, NULL, efforts);
}

od_status od_robot_forward_dynamics(const od_robot *robot, const double *positions,
                                    const double *velocities, const double *efforts,
                                    double *accelerations) {
    return forward_dynamics(od_fixed_posture(robot, positions), velocities, "efforts", efforts,
                            accelerations);
}

od_status od_robot_mass_matrix(const od_robot *robot, const double *positions, double *matrix) {
    return mass_matrix(od_fixed_posture(robot, positions), matrix);
}

od_status od_robot_floating_inverse_dynamics(const od_robot *robot, const od_pose *base,
                                             const double *positions, const double *velocities,
                                             const double *accelerations, double *forces) {
    return inverse_dynamics(od_floating_posture(robot, base, positions), velocities, accelerations,
                            "forces", forces);
}

od_status od_robot_floating_bias_forces(const od_robot *robot, const od_pose *base,
                                        const double *positions, const double *velocities,
                                        double *forces) {
    return od_robot_floating_inverse_dynamics(robot, base, positions, velocities, NULL, forces);
}

od_status od_robot_floating_forward_dynamics(const od_robot *robot, const od_pose *base,
                                             const double *positions, const double *velocities,
                                             const double *forces, double *accelerations) {
    return forward_dynamics(od_floating_posture(robot, base, positions), velocities, "forces",
                            forces, accelerations);
}

od_status od_robot_floating_mass_matrix(const od_robot *robot, const od_pose *base,
                                        const double *positions, double *matrix) {
    return mass_matrix(od_floating_posture(robot, base, positions), matrix);
}
