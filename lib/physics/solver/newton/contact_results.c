/* From the contacts' solved laws to their rebounds, and back into their manifolds. */
#include "physics/solver/newton/problem.h"

#include "base/scalar.h"
#include "physics/contact/restitution.h"

static bool aim_rebounds(od_problem *problem, od_contact_constraint *contact) {
    od_contact_manifold *manifold = contact->manifold;
    od_scalar_law *normals = &problem->laws.scalars.items[contact->first_normal];
    bool has_struck = false, rebounds = false;
    for (int i = 0; i < manifold->count; i++) {
        has_struck |= normals[i].impulse > 0;
    }
    for (int i = 0; i < manifold->count && has_struck; i++) {
        od_contact_manifold_point *point = &manifold->points[i];
        if (point->restitution_speed > 0 &&
            (normals[i].impulse > 0 ||
             od_strikes_along(point, point->separation, problem->substep->length))) {
            normals[i].error += contact->targets[i] - point->restitution_speed;
            contact->rebounds[i] = point->restitution_speed;
            rebounds = true;
            point->restitution_speed = 0;
        }
    }
    return rebounds;
}

bool od_finish_contact_moves(od_problem *problem) {
    const od_substep *substep = problem->substep;
    bool rebounds = false;
    for (int c = 0; c < problem->contacts.count; c++) {
        od_contact_constraint *contact = &problem->contacts.items[c];
        od_contact_manifold *manifold = contact->manifold;
        od_twist moves[2];
        for (int side = 0; side < 2; side++) {
            const od_body_step *step = od_step_of(substep, contact->bodies[side]);
            moves[side] = step ? step->move.twist : od_start_twist(substep, contact->bodies[side]);
        }
        od_twist move = od_relative_twist(contact, &moves[0], &moves[1]);
        for (int i = 0; i < manifold->count; i++) {
            double opening = od_dot(manifold->normal, od_twist_at(&move, contact->arms[i])) -
                             contact->resting_speeds[i];
            manifold->points[i].separation =
                (float)(manifold->points[i].separation + opening * substep->length);
            contact->rebounds[i] = 0;
        }
        rebounds |= manifold->bounces && aim_rebounds(problem, contact);
    }
    return rebounds;
}

static od_contact_state state_of(const od_laws *laws, const od_contact_constraint *contact,
                                 int index) {
    const od_scalar_law *pressing = &laws->scalars.items[contact->first_normal + index];
    const od_friction_law *friction = &laws->frictions.items[contact->first_friction + index];
    od_vec3 normal = contact->manifold->normal;
    double target =
        contact->rebounds[index] > 0 ? contact->rebounds[index] : contact->targets[index];
    return (od_contact_state){od_add_scaled(friction->impulse, normal, pressing->impulse),
                              od_add_scaled(friction->error, normal, pressing->error + target)};
}

double od_weigh_rebound(const od_problem *problem, const od_laws *stopped) {
    od_rebound_budget budget = {0};
    for (int c = 0; c < problem->contacts.count; c++) {
        const od_contact_constraint *contact = &problem->contacts.items[c];
        for (int i = 0; i < contact->manifold->count; i++) {
            od_budget_rebound(&budget, contact->manifold, contact->rebounds[i],
                              contact->start_velocities[i], state_of(stopped, contact, i),
                              state_of(&problem->laws, contact, i));
        }
    }
    return od_affordable_rebound(&budget);
}

/* What an impact has added to a force is no guide to the next tick, and would stay in a wedge as a
 * preload. On a load path no sub-step may keep it, or the kernel would start from it. A trace of it
 * tells that the point bore load. */
static double lasting_share(const od_substep *substep, const od_contact_manifold_point *point,
                            double force) {
    const double trace = 1e-3;
    bool is_handed_on = substep->is_last || substep->island->has_load_path;
    if (substep->island->impact_count == 0 || !is_handed_on || force <= point->last_normal_force) {
        return 1;
    }
    return od_max(point->last_normal_force / force, trace);
}

void od_store_contacts(const od_problem *problem, bool converged) {
    const od_substep *substep = problem->substep;
    for (int c = 0; c < problem->contacts.count; c++) {
        const od_contact_constraint *contact = &problem->contacts.items[c];
        od_contact_manifold *manifold = contact->manifold;
        const od_scalar_law *normals = &problem->laws.scalars.items[contact->first_normal];
        const od_friction_law *frictions = &problem->laws.frictions.items[contact->first_friction];
        double per_step = 1 / substep->length;
        for (int i = 0; i < manifold->count; i++) {
            double force = od_max(normals[i].impulse, 0) * per_step;
            od_vec3 friction = od_scale(frictions[i].impulse, per_step);
            od_add_point_forces(substep, &manifold->points[i], force, friction);
            double limit = frictions[i].limit.coefficient * force;
            double gauge = od_friction_gauge(&frictions[i].limit, friction);
            if (frictions[i].regime == OD_AT_HIGH && od_limit_is_round(&frictions[i].limit) &&
                gauge > 0 &&
                od_length_squared(frictions[i].error) >
                    frictions[i].tolerance * frictions[i].tolerance) {
                friction = od_scale(friction, limit / gauge); /* so that it starts as sliding */
            }
            od_contact_manifold_point *point = &manifold->points[i];
            double kept =
                converged && contact->rebounds[i] == 0 ? lasting_share(substep, point, force) : 0;
            point->last_normal_force = (float)(kept * force);
            point->last_friction_force = od_pack(od_scale(friction, kept));
        }
        if (contact->resists_turning) {
            manifold->rolling_torque =
                od_pack(od_scale(frictions[manifold->count].impulse, per_step));
        }
    }
}
