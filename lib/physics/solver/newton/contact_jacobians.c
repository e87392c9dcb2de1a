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

/* To a body, slopes against a point's velocity are as a mass there. */
static inline void add_point_slopes(od_inertia *sum, const od_contact_constraint *contact,
                                    int index, const od_scalar_law *pressing,
                                    const od_friction_law *friction) {
    od_vec3 normal = contact->manifold->normal, arm = contact->arms[index];
    od_vec3 offset = contact->offsets[index];
    bool act_together = friction->slope > 0 && od_length_squared(offset) == 0;
    if (!act_together) {
        od_twist wrench = od_wrench(normal, arm);
        od_inertia_add_outer(sum, &wrench, pressing->slope);
    }
    if (friction->slope > 0) {
        od_symmetric3 slopes = friction_slopes(friction);
        double along = (act_together ? pressing->slope : 0) - friction->slope;
        od_symmetric_add(&slopes, od_symmetric_outer(normal, od_scale(normal, along)));
        od_inertia_add_point(sum, slopes, od_add(arm, offset));
    }
}

static void add_manifold_slopes(od_inertia *sum, const od_contact_constraint *contact,
                                const od_laws *laws) {
    const od_scalar_law *normals = &laws->scalars.items[contact->first_normal];
    const od_friction_law *frictions = &laws->frictions.items[contact->first_friction];
    int count = contact->manifold->count;
    for (int i = 0; i < count; i++) {
        if (normals[i].slope + frictions[i].slope > 0) {
            add_point_slopes(sum, contact, i, &normals[i], &frictions[i]);
        }
    }
    if (contact->resists_turning && frictions[count].slope > 0) {
        od_symmetric_add(&sum->angular, friction_slopes(&frictions[count]));
    }
}

static bool has_slopes(const od_contact_constraint *contact, const od_laws *laws) {
    int count = contact->manifold->count;
    double sum =
        contact->resists_turning ? laws->frictions.items[contact->first_friction + count].slope : 0;
    for (int i = 0; i < count; i++) {
        sum += laws->scalars.items[contact->first_normal + i].slope +
               laws->frictions.items[contact->first_friction + i].slope;
    }
    return sum > 0;
}

void od_add_contact_slopes(od_problem *problem, const od_laws *laws) {
    od_system *system = &problem->system;
    for (int c = 0; c < problem->contacts.count; c++) {
        const od_contact_constraint *contact = &problem->contacts.items[c];
        int near = contact->variables[contact->near], far = contact->variables[1 - contact->near];
        if (!has_slopes(contact, laws)) {
            continue;
        }
        if (far == OD_NONE) {
            add_manifold_slopes(od_system_inertia(system, near), contact, laws);
        } else {
            od_inertia sum = {0};
            add_manifold_slopes(&sum, contact, laws);
            od_system_add_between(system, near, far, &sum, contact->to_near);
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
        od_twist sum = {0};
        for (int i = 0; i < count; i++) {
            double pressing = od_scalar_impulse(&normals[i], which);
            if (pressing == 0 && od_friction_is_idle(&frictions[i])) {
                continue;
            }
            od_vec3 friction = friction_impulse(&frictions[i], which);
            od_vec3 impulse = od_add_scaled(friction, contact->manifold->normal, pressing);
            sum = od_twist_add(sum, od_wrench(impulse, contact->arms[i]));
            sum.angular = od_add(sum.angular, od_cross(contact->offsets[i], friction));
        }
        if (contact->resists_turning) {
            sum.angular = od_add(sum.angular, friction_impulse(&frictions[count], which));
        }
        int near = contact->variables[contact->near], far = contact->variables[1 - contact->near];
        sum = od_twist_scale(sum, contact->near == 1 ? 1 : -1);
        variables[near].impulse = od_twist_add(variables[near].impulse, sum);
        if (far != OD_NONE) {
            variables[far].impulse =
                od_twist_sub(variables[far].impulse, od_shift_wrench(&sum, contact->to_near));
        }
    }
}

void od_measure_contacts(const od_problem *problem, od_laws *laws) {
    const od_variable *variables = problem->system.variables.items;
    for (int c = 0; c < problem->contacts.count; c++) {
        const od_contact_constraint *contact = &problem->contacts.items[c];
        od_scalar_law *normals = &laws->scalars.items[contact->first_normal];
        od_friction_law *frictions = &laws->frictions.items[contact->first_friction];
        int near = contact->variables[contact->near], far = contact->variables[1 - contact->near];
        od_twist change = variables[near].change.twist;
        if (far != OD_NONE) {
            change = od_twist_sub(change,
                                  od_shift_motion(&variables[far].change.twist, contact->to_near));
        }
        change = od_twist_scale(change, contact->near == 1 ? 1 : -1);
        int count = contact->manifold->count;
        od_vec3 normal = contact->manifold->normal;
        for (int i = 0; i < count; i++) {
            od_vec3 delta = od_twist_at(&change, contact->arms[i]);
            normals[i].delta = od_dot(delta, normal);
            frictions[i].delta =
                od_reject(od_add(delta, od_cross(change.angular, contact->offsets[i])), normal);
        }
        if (contact->resists_turning) {
            frictions[count].delta = change.angular;
        }
    }
}
