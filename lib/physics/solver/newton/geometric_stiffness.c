/* Contacts that pull a free body both ways, as in a chain of rings, turn it back into line like a
 * spring, whose stiffness is the sum of each force times its arm. On a light body under a heavy
 * load that spring is too stiff for the step. Unlike a link's, such a body's contacts do not follow
 * it through shorter sub-steps. So what the step cannot resolve of the spring goes into the
 * Hessian, where it acts as inertia. */
#include "physics/solver/newton/problem.h"

#include "base/scalar.h"

/* A zigzag of neighbours is stiffer than one body's swing. At 0.7, such a mode still grows. */
static const double ZIGZAG_FACTOR = 1.5;

static void add_pulls(const od_problem *problem, const od_contact_constraint *contact, int side,
                      double *pull) {
    const od_contact_manifold *manifold = contact->manifold;
    const od_scalar_law *normals = &problem->laws.scalars.items[contact->first_normal];
    for (int i = 0; i < manifold->count; i++) {
        const od_contact_manifold_point *point = &manifold->points[i];
        od_vec3 outward = side == 1 ? od_unpack(point->arm_b) : od_negate(od_unpack(point->arm_a));
        *pull += normals[i].impulse * od_dot(manifold->normal, outward);
    }
}

bool od_add_geometric_stiffness(const od_problem *problem, double *pulls) {
    od_substep *substep = problem->substep;
    if (substep->first_free_body == substep->bodies.count) {
        return false;
    }
    memset(pulls, 0, (size_t)substep->bodies.count * sizeof *pulls);
    for (int c = 0; c < problem->contacts.count; c++) {
        const od_contact_constraint *contact = &problem->contacts.items[c];
        for (int side = 0; side < 2; side++) {
            if (contact->variables[side] >= substep->first_free_body) {
                add_pulls(problem, contact, side, &pulls[contact->variables[side]]);
            }
        }
    }
    bool any = false;
    for (int i = substep->first_free_body; i < substep->bodies.count; i++) {
        od_mat3 *inertia = &substep->bodies.items[i].inertia;
        double least = od_min(inertia->x.x, od_min(inertia->y.y, inertia->z.z));
        double lacking = ZIGZAG_FACTOR * pulls[i] * substep->length - least;
        if (lacking > 0) {
            inertia->x.x += lacking;
            inertia->y.y += lacking;
            inertia->z.z += lacking;
            any = true;
        }
    }
    return any;
}
