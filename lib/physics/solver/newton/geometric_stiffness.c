/* Contacts that pull a free body both ways, as in a chain of rings, turn it back into line like a
 * spring, whose stiffness is the sum of each force times its arm. On a light body under a heavy
 * load that spring is too stiff for the step. Unlike a link's, such a body's contacts do not follow
 * it through shorter sub-steps. So what the step cannot resolve of the spring goes into the
 * Hessian, where it acts as inertia. */
#include "physics/solver/newton/problem.h"

/* A zigzag of neighbours is stiffer than one body's swing. At 1.5, such a mode still grows. */
static const double ZIGZAG_FACTOR = 2.5;

static void add_pulls(const od_problem *problem, const od_contact_constraint *contact, int side,
                      od_pull *pull) {
    const od_contact_manifold *manifold = contact->manifold;
    const od_scalar_law *normals = &problem->laws.scalars.items[contact->first_normal];
    double sum = 0;
    for (int i = 0; i < manifold->count; i++) {
        const od_contact_manifold_point *point = &manifold->points[i];
        od_vec3 outward = side == 1 ? od_unpack(point->arm_b) : od_negate(od_unpack(point->arm_a));
        sum += normals[i].impulse * od_dot(manifold->normal, outward);
    }
    pull->net += sum;
    if (sum > 0) {
        od_symmetric_add(&pull->lines,
                         od_symmetric_outer(manifold->normal, od_scale(manifold->normal, sum)));
    }
}

/* Nothing resists a turn about the line of pull, so the spring acts across that. Returns whether
 * the inertia there was too little. */
static bool stiffen(od_mat3 *inertia, const od_pull *pull, double step) {
    od_mat3 lines = od_symmetric_rows(&pull->lines);
    double weight = -1 / (lines.x.x + lines.y.y + lines.z.z);
    od_mat3 across = {od_add_scaled(od_v3(1, 0, 0), lines.x, weight),
                      od_add_scaled(od_v3(0, 1, 0), lines.y, weight),
                      od_add_scaled(od_v3(0, 0, 1), lines.z, weight)};
    od_mat3 inverse = od_mat3_inverse(inertia);
    /* At most the least moment across the line. */
    double own = 1 / (od_dot(inverse.x, across.x) + od_dot(inverse.y, across.y) +
                      od_dot(inverse.z, across.z));
    double lacking = ZIGZAG_FACTOR * pull->net * step - own;
    if (lacking > 0) {
        *inertia = (od_mat3){od_add_scaled(inertia->x, across.x, lacking),
                             od_add_scaled(inertia->y, across.y, lacking),
                             od_add_scaled(inertia->z, across.z, lacking)};
    }
    return lacking > 0;
}

bool od_add_geometric_stiffness(const od_problem *problem, od_pull *pulls) {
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
        any |= pulls[i].net > 0 &&
               stiffen(&substep->bodies.items[i].inertia, &pulls[i], substep->length);
    }
    return any;
}
