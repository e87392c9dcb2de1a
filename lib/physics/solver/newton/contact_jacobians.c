/* Between the contacts' laws and the bodies:  J' K J,  J' impulse  and  J x. */
#include "physics/solver/newton/problem.h"

#include "geometry/vector.h"

static inline od_symmetric3 friction_slopes(const od_friction_law *law) {
    od_symmetric3 slopes =
        od_symmetric_outer(law->direction, od_scale(law->direction, -law->slope));
    slopes.diagonal = od_add(slopes.diagonal, od_vec3_all(law->slope));
    if (law->axial_slope != 0) {
        od_symmetric_add(&slopes, od_symmetric_outer(law->limit.axis,
                                                     od_scale(law->limit.axis, law->axial_slope)));
    }
    return slopes;
}

/* The block between two dynamic sides, if there are two, with the side that its rows are for. */
static inline od_matrix6 *block_between(od_system *system, const int variables[2], int *first) {
    if (variables[0] == OD_NONE || variables[1] == OD_NONE) {
        return NULL;
    }
    *first = od_is_earlier(system, variables[1], variables[0]);
    return od_system_block(system, variables[*first], variables[1 - *first]);
}

/* To each side, slopes against a point's velocity are as a mass there. */
static inline void add_point_slopes(od_system *system, const int variables[2], od_symmetric3 slopes,
                                    const od_vec3 arms[2]) {
    for (int side = 0; side < 2; side++) {
        if (variables[side] != OD_NONE) {
            od_inertia_add_point(od_system_inertia(system, variables[side]), slopes, arms[side]);
        }
    }
    int first = 0;
    od_matrix6 *between = block_between(system, variables, &first);
    if (between) {
        od_mat3 rows = od_mat3_scale(od_symmetric_rows(&slopes), -1);
        const od_twist forces[3] = {od_wrench(rows.x, arms[1 - first]),
                                    od_wrench(rows.y, arms[1 - first]),
                                    od_wrench(rows.z, arms[1 - first])};
        for (int i = 0; i < 3; i++) {
            between->rows[i] = od_twist_add(between->rows[i], forces[i]);
        }
        od_add_moments(between, forces, arms[first]);
    }
}

static void add_spin_slopes(od_system *system, const int variables[2], od_symmetric3 slopes) {
    for (int side = 0; side < 2; side++) {
        if (variables[side] != OD_NONE) {
            od_symmetric_add(&od_system_inertia(system, variables[side])->angular, slopes);
        }
    }
    int first = 0;
    od_matrix6 *between = block_between(system, variables, &first);
    if (between) {
        od_mat3 rows = od_symmetric_rows(&slopes);
        between->rows[3].angular = od_sub(between->rows[3].angular, rows.x);
        between->rows[4].angular = od_sub(between->rows[4].angular, rows.y);
        between->rows[5].angular = od_sub(between->rows[5].angular, rows.z);
    }
}

/* A slope along one line, through a point. */
static inline void add_line_slope(od_system *system, const int variables[2], od_vec3 direction,
                                  const od_vec3 arms[2], double slope) {
    const od_twist wrenches[2] = {od_wrench(direction, arms[0]), od_wrench(direction, arms[1])};
    for (int side = 0; side < 2; side++) {
        if (variables[side] != OD_NONE) {
            od_inertia_add_outer(od_system_inertia(system, variables[side]), &wrenches[side],
                                 slope);
        }
    }
    int first = 0;
    od_matrix6 *between = block_between(system, variables, &first);
    if (between) {
        od_add_outer(between, &wrenches[first], &wrenches[1 - first], -slope);
    }
}

static inline void add_normal_and_friction(od_system *system, const od_contact_constraint *contact,
                                           int index, const od_scalar_law *pressing,
                                           const od_friction_law *friction) {
    od_vec3 normal = contact->manifold->normal;
    od_vec3 offset = contact->offsets[index];
    bool act_together = friction->slope > 0 && od_length_squared(offset) == 0;
    if (!act_together) {
        add_line_slope(system, contact->variables, normal, contact->arms[index], pressing->slope);
    }
    if (friction->slope > 0) {
        od_symmetric3 slopes = friction_slopes(friction);
        double along = (act_together ? pressing->slope : 0) - friction->slope;
        od_symmetric_add(&slopes, od_symmetric_outer(normal, od_scale(normal, along)));
        const od_vec3 arms[2] = {od_add(contact->arms[index][0], offset),
                                 od_add(contact->arms[index][1], offset)};
        add_point_slopes(system, contact->variables, slopes, arms);
    }
}

void od_add_contact_slopes(od_problem *problem, const od_laws *laws) {
    for (int c = 0; c < problem->contacts.count; c++) {
        const od_contact_constraint *contact = &problem->contacts.items[c];
        const od_scalar_law *normals = &laws->scalars.items[contact->first_normal];
        const od_friction_law *frictions = &laws->frictions.items[contact->first_friction];
        int count = contact->manifold->count;
        for (int i = 0; i < count; i++) {
            if (normals[i].slope + frictions[i].slope > 0) {
                add_normal_and_friction(&problem->system, contact, i, &normals[i], &frictions[i]);
            }
        }
        if (contact->resists_turning && frictions[count].slope > 0) {
            add_spin_slopes(&problem->system, contact->variables,
                            friction_slopes(&frictions[count]));
        }
    }
}

static inline od_vec3 friction_impulse(const od_friction_law *law, od_impulses which) {
    return which == OD_GIVEN_IMPULSES ? law->impulse : od_sub(law->wanted, law->impulse);
}

void od_apply_contacts(od_problem *problem, const od_laws *laws, od_impulses which) {
    od_variable *variables = problem->system.variables.items;
    for (int c = 0; c < problem->contacts.count; c++) {
        const od_contact_constraint *contact = &problem->contacts.items[c];
        const od_scalar_law *normals = &laws->scalars.items[contact->first_normal];
        const od_friction_law *frictions = &laws->frictions.items[contact->first_friction];
        int count = contact->manifold->count;
        od_vec3 couple = {0};
        od_twist sums[2] = {0};
        for (int i = 0; i < count; i++) {
            double pressing = od_scalar_impulse(&normals[i], which);
            if (pressing == 0 && od_friction_is_idle(&frictions[i])) {
                continue;
            }
            od_vec3 friction = friction_impulse(&frictions[i], which);
            od_vec3 impulse = od_add_scaled(friction, contact->manifold->normal, pressing);
            for (int side = contact->first_side; side <= contact->last_side; side++) {
                sums[side] = od_twist_add(sums[side], od_wrench(impulse, contact->arms[i][side]));
            }
            if (count > 1) {
                couple = od_add(couple, od_cross(contact->offsets[i], friction));
            }
        }
        if (contact->resists_turning) {
            couple = od_add(couple, friction_impulse(&frictions[count], which));
        }
        for (int side = contact->first_side; side <= contact->last_side; side++) {
            sums[side].angular = od_add(sums[side].angular, couple);
            od_twist_accumulate(&variables[contact->variables[side]].impulse, &sums[side],
                                side == 1 ? 1 : -1);
        }
    }
}

void od_measure_contacts(const od_problem *problem, od_laws *laws) {
    const od_variable *variables = problem->system.variables.items;
    for (int c = 0; c < problem->contacts.count; c++) {
        const od_contact_constraint *contact = &problem->contacts.items[c];
        od_scalar_law *normals = &laws->scalars.items[contact->first_normal];
        od_friction_law *frictions = &laws->frictions.items[contact->first_friction];
        int side = contact->last_side, count = contact->manifold->count;
        od_twist own =
            od_twist_scale(variables[contact->variables[side]].change.twist, side == 1 ? 1 : -1);
        const od_twist *other =
            contact->first_side != side ? &variables[contact->variables[0]].change.twist : NULL;
        od_vec3 normal = contact->manifold->normal;
        od_vec3 spin = other ? od_sub(own.angular, other->angular) : own.angular;
        for (int i = 0; i < count; i++) {
            od_vec3 delta = od_twist_at(&own, contact->arms[i][side]);
            if (other) {
                delta = od_sub(delta, od_twist_at(other, contact->arms[i][0]));
            }
            double along = normals[i].delta = od_dot(delta, normal);
            if (count > 1) {
                delta = od_add(delta, od_cross(spin, contact->offsets[i]));
                along = od_dot(delta, normal);
            }
            frictions[i].delta = od_add_scaled(delta, normal, -along);
        }
        if (contact->resists_turning) {
            frictions[count].delta = spin;
        }
    }
}
