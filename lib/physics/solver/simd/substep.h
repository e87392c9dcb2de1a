/* The sub-steps and contact springs of the soft-step kernel. */
#ifndef OD_PHYSICS_SOLVER_SIMD_SUBSTEP_H
#define OD_PHYSICS_SOLVER_SIMD_SUBSTEP_H

#include "physics/constraint/spring.h"

static inline int od_substep_count(double step) {
    const double longest = 0.0021; /* 2 ms, with room for 1/60 s to take eight */
    const double fewest = 3;
    const double most = 8;
    return (int)od_clamp(ceil(step / longest), fewest, most);
}

/* A rigid contact is a stiff, damped spring while it pushes bodies apart. It is stated for one
 * sub-step, so a shorter step is a stiffer contact. Forces lag in a tall stack, since a sweep takes
 * them only so far; with two sweeps a sub-step, a phase near the root of 2 makes it shake. */
#define OD_CONTACT_PHASE 1.1 /* radians of the spring's own oscillation */
#define OD_CONTACT_DAMPING_RATIO 1.5

/* The share of an overlap that a sub-step undoes, and of an error in speed that it corrects. */
#define OD_PUSH_RATE (OD_CONTACT_PHASE / (2 * OD_CONTACT_DAMPING_RATIO + OD_CONTACT_PHASE))
#define OD_PUSH_MASS_SCALE \
    (1 - 1 / (1 + OD_CONTACT_PHASE * (2 * OD_CONTACT_DAMPING_RATIO + OD_CONTACT_PHASE)))

/* A point that is farther off than this when a sub-step ends has not arrived. */
#define OD_ARRIVAL_GAP 1e-5

/* A sub-step pushes, moves, and relaxes. Relaxing takes away the velocity that the push added. */
typedef enum od_pass { OD_PASS_PUSH, OD_PASS_RELAX } od_pass;

/* A soft point, as speed = -rate * separation / substep - compliance * impulse. */
typedef struct od_softness {
    double rate;
    double compliance;
} od_softness;

static inline od_softness od_manifold_softness(const od_contact_manifold *manifold,
                                               double substep) {
    od_spring spring = od_manifold_spring(manifold);
    double resistance = od_spring_resistance(spring, substep);
    return (od_softness){spring.stiffness * substep / resistance, 1 / (substep * resistance)};
}

#endif
