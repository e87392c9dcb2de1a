/* Between a constraint's one twist and its two bodies. Only constraint.c and block_solve.c include
 * this. */
#ifndef OD_PHYSICS_SOLVER_SIMD_CONTACT_SIDES_H
#define OD_PHYSICS_SOLVER_SIMD_CONTACT_SIDES_H

#include "physics/solver/simd/contact_constraint.h"
#include "physics/solver/simd/port.h"

static inline od_twist relative_motion(const od_contact_constraint *constraint, const od_twist *a,
                                       const od_twist *b) {
    return (od_twist){
        od_sub(od_twist_at(b, constraint->arms[1]), od_twist_at(a, constraint->arms[0])),
        od_sub(b->angular, a->angular)};
}

/* A wrench on b at the manifold, as one side feels it about its centre. */
static inline od_twist wrench_on(const od_contact_constraint *constraint, int side,
                                 const od_twist *wrench) {
    od_twist on_b = od_wrench(wrench->linear, constraint->arms[side]);
    on_b.angular = od_add(on_b.angular, wrench->angular);
    return side == 1 ? on_b : od_twist_scale(on_b, -1);
}

static inline void apply_to_sides(const od_contact_constraint *constraint, od_linkages *linkages,
                                  const od_twist *impulse) {
    for (int side = 0; side < 2; side++) {
        od_twist wrench = wrench_on(constraint, side, impulse);
        od_port_apply(linkages, constraint->bodies[side], &wrench);
    }
}

static inline od_twist present_motion(const od_contact_constraint *constraint,
                                      const od_linkages *linkages) {
    od_twist a = od_port_change(linkages, constraint->bodies[0]);
    od_twist b = od_port_change(linkages, constraint->bodies[1]);
    return od_twist_add(constraint->start_motion, relative_motion(constraint, &a, &b));
}

#endif
