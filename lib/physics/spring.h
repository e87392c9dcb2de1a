/* Springs as rows, for joints and for soft contacts. */
#ifndef OD_PHYSICS_SPRING_H
#define OD_PHYSICS_SPRING_H

#include "base/scalar.h"
#include "physics/tick.h"

/* One of stiffness and damping must be above 0. `mobility` is at least the inverse of the mass or
 * inertia that the spring moves. */
typedef struct od_spring {
    double stiffness, damping;
    double mobility;
} od_spring;

/* The damping that a step solves for. A spring that is taken at the step's start loses no energy,
 * and one taken at its end is stable at any stiffness, which amounts to damping of stiffness times
 * step. So that is added only as far as the mass is too light to keep up. */
static inline double od_spring_resistance(od_spring spring, double step) {
    double implicit = spring.stiffness * step;
    double borne_by_mass = 0.5 / (spring.mobility * step);
    double least = 1e-3 * implicit; /* it is divided by */
    return spring.damping + od_max(implicit - borne_by_mass, least);
}

static inline void od_row_set_spring(od_row *row, od_spring spring, double stretch, double step) {
    row->compliance = 1 / od_spring_resistance(spring, step);
    row->velocity = -spring.stiffness * stretch * row->compliance;
}

/* Of one point of a soft patch. */
static inline od_spring od_patch_spring(const od_patch *patch) {
    return (od_spring){patch->surface.stiffness * patch->share,
                       patch->surface.damping * patch->share, patch->mobility / patch->share};
}

static inline od_spring od_suspension_spring(const od_world *world, const od_link *link) {
    od_spring spring = {link->suspension_stiffness, link->suspension_damping};
    for (int side = link->rigids[0] == OD_NONE ? 1 : 0; side < 2; side++) {
        spring.mobility += world->rigids.items[link->rigids[side]].inverse_mass;
    }
    return spring;
}

#endif
