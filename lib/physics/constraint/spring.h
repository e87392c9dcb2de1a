/* Soft contacts as rows. */
#ifndef OD_PHYSICS_CONSTRAINT_SPRING_H
#define OD_PHYSICS_CONSTRAINT_SPRING_H

#include "base/scalar.h"
#include "physics/state/tick.h"

/* One of stiffness and damping must be above 0. `inverse_mass` is at least the inverse of
 * the mass or inertia that the spring moves. */
typedef struct od_spring {
    double stiffness, damping;
    double inverse_mass;
} od_spring;

/* The damping that a step solves for. A spring that is taken at the step's start loses no energy,
 * and one taken at its end is stable at any stiffness, which amounts to damping of stiffness times
 * step. So that is added only as far as the mass is too light to keep up. */
static inline double od_spring_resistance(od_spring spring, double step) {
    double implicit = spring.stiffness * step;
    double borne_by_mass = 0.5 / (spring.inverse_mass * step);
    double least = 1e-3 * implicit; /* it is divided by */
    return spring.damping + od_max(implicit - borne_by_mass, least);
}

/* Of one point of a soft manifold. */
static inline od_spring od_manifold_spring(const od_contact_manifold *manifold) {
    return (od_spring){manifold->surface.stiffness * manifold->share,
                       manifold->surface.damping * manifold->share,
                       manifold->inverse_mass / manifold->share};
}

static inline od_row_law od_soft_contact_law(const od_contact_manifold *manifold, double separation,
                                             double step) {
    od_spring spring = od_manifold_spring(manifold);
    double compliance = 1 / od_spring_resistance(spring, step);
    return (od_row_law){-spring.stiffness * separation * compliance, compliance, 0, INFINITY};
}

#endif
