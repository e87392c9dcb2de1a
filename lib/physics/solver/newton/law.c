#include "physics/solver/newton/law.h"

#include "base/scalar.h"
#include "geometry/vector.h"

/* Friction may be off by these shares of its bound. */
static const double STICKING_TOLERANCE = 1e-4;

static const double CAPPED_TOLERANCE = 0.1;

/* Unlike a penalty's error, one in an impulse is not made up for later. So it may only be this
 * share of the tolerance. */
static const double IMPULSE_SHARE = 0.02;

/* Sliding that has changed no more than this keeps its slopes, which saves factoring again. */
static const double SAME_DIRECTION_COSINE = 0.98;
static const double SAME_SLOPE_SHARE = 0.3;

/* Manifolds keep their forces in single precision. */
static const double STORED_ROUNDING = 1e-5;

/* Of an impulse. Beside a link of next to no mass, nothing else would allow for it. */
static const double ROUNDING = 1e-12;

/* Of a penalty that leaves too large an error. */
static const double PENALTY_GROWTH = 10;

/* While positions are corrected, what merely holds is this much softer than what must. */
static const double HOLDING_SHARE = 0.01;

/* Of Anderson's blend. Outside these the iteration neither converges nor alternates. */
static const double LEAST_BLEND = -10, MOST_BLEND = 1;

enum { MOST_SEARCH_STEPS = 40 };

void od_laws_free(od_laws *laws) {
    od_array_free(&laws->scalars);
    od_array_free(&laws->frictions);
}

bool od_laws_copy(od_laws *to, const od_laws *from) {
    to->sliding_tolerance = from->sliding_tolerance;
    return od_array_copy(&to->scalars, &from->scalars) &&
           od_array_copy(&to->frictions, &from->frictions);
}

static inline double scalar_trial(const od_scalar_law *law, double error) {
    return law->stiffness * (law->multiplier * law->inverse_penalty - error);
}

static inline od_vec3 friction_trial(const od_friction_law *law, od_vec3 error) {
    return od_add_scaled(law->multiplier, error, -law->stiffness);
}

static inline od_regime regime_at(const od_scalar_law *law, double trial) {
    return trial <= law->low ? OD_AT_LOW : trial >= law->high ? OD_AT_HIGH : OD_HOLDING;
}

static inline void set_scalar_regime(od_scalar_law *law, od_regime regime, double trial) {
    law->regime = regime;
    law->wanted = regime == OD_HOLDING ? trial : regime == OD_AT_LOW ? law->low : law->high;
    law->slope = regime == OD_HOLDING ? law->stiffness : 0;
}

/* While it slides, the law has no slope along the slip, and Newton's method would step right over
 * the point where it sticks. So it keeps a slope as far as the impulse that has been given falls
 * short of the bound, as in the primal-dual method of Chan, Golub and Mulet. */
static inline void set_sliding(od_friction_law *law, od_vec3 trial, double size, od_vec3 given,
                               double given_bound) {
    const od_friction_limit *limit = &law->limit;
    od_projection kept = od_project_friction(limit, law->bound, trial, size);
    law->wanted = kept.force;
    law->slope = law->stiffness * kept.across;
    law->axial_slope = law->stiffness * (kept.along - kept.across);
    od_vec3 outward = kept.force, direction = kept.force;
    if (!od_limit_is_round(limit)) {
        outward = od_stretch(outward, limit->axis, 1 / (limit->across * limit->across),
                             1 / (limit->along * limit->along));
        direction = od_stretch(outward, limit->axis, 1, kept.along / kept.across);
    }
    double gauge = od_friction_gauge(limit, given);
    double reached =
        od_dot(given, outward) / (law->bound * od_max(gauge, od_min(law->bound, given_bound)));
    law->direction = od_scale(direction, sqrt(od_max(reached, 0) / od_dot(direction, outward)));
}

static inline void set_friction_regime(od_friction_law *law, od_regime regime, od_vec3 trial,
                                       double size, od_vec3 given, double given_bound) {
    law->regime = regime;
    if (regime == OD_AT_HIGH) {
        set_sliding(law, trial, size, given, given_bound);
        return;
    }
    law->direction = (od_vec3){0};
    law->wanted = regime == OD_HOLDING ? trial : (od_vec3){0};
    law->slope = regime == OD_HOLDING ? law->stiffness : 0;
    law->axial_slope = 0;
}

static inline od_regime friction_regime_at(const od_friction_law *law, double size) {
    return law->bound <= 0 ? OD_AT_LOW : size <= law->bound ? OD_HOLDING : OD_AT_HIGH;
}

/* The bound that the normals' impulses set. Those of position laws have no normals. */
static inline double coulomb_bound(const od_laws *laws, const od_friction_law *law) {
    const od_scalar_law *normals = &laws->scalars.items[law->first_normal];
    double load = 0;
    for (int k = 0; k < law->normal_count; k++) {
        load += normals[k].regime == OD_HOLDING ? od_max(normals[k].impulse, 0) : 0;
    }
    return law->normal_count > 0 ? law->limit.coefficient * load : law->bound;
}

/* Its slopes times `delta`. */
static inline od_vec3 friction_response(const od_friction_law *law) {
    od_vec3 response = od_scale(od_reject(law->delta, law->direction), law->slope);
    if (law->axial_slope != 0) {
        response = od_add_scaled(response, law->limit.axis,
                                 law->axial_slope * od_dot(law->limit.axis, law->delta));
    }
    return response;
}

void od_linearise_as_before(od_laws *laws) {
    for (int i = 0; i < laws->scalars.count; i++) {
        od_scalar_law *law = &laws->scalars.items[i];
        double trial = scalar_trial(law, law->error);
        bool held = regime_at(law, law->multiplier) == OD_HOLDING;
        double expected = scalar_trial(law, law->error + law->delta);
        set_scalar_regime(law, held ? OD_HOLDING : regime_at(law, expected), trial);
    }
    for (int i = 0; i < laws->frictions.count; i++) {
        od_friction_law *law = &laws->frictions.items[i];
        od_vec3 trial = friction_trial(law, law->error);
        od_vec3 expected = friction_trial(law, od_add(law->error, law->delta));
        double size = od_friction_gauge(&law->limit, expected);
        bool stuck =
            od_friction_gauge(&law->limit, law->multiplier) < (1 - STORED_ROUNDING) * law->bound;
        od_regime regime = stuck ? OD_HOLDING : friction_regime_at(law, size);
        set_friction_regime(law, regime, regime == OD_AT_HIGH ? expected : trial, size, expected,
                            law->bound);
        if (regime == OD_AT_HIGH) {
            law->wanted = od_add(law->wanted, friction_response(law));
        }
    }
    laws->has_new_slopes = true;
    laws->caps_friction = laws->has_secant = false;
}

/* The impulse that would change the lightest body's speed negligibly, and no less than what
 * rounding does to the law. */
static inline double least_impulse(double mass, double stiffness, double tolerance) {
    return (IMPULSE_SHARE * mass + 1e-9 * stiffness) * tolerance;
}

/* Whether a law that would leap from one bound to the other may come to hold instead. It cannot if
 * that would take more than its range even on the least mass. */
static inline bool may_stop_between(const od_scalar_law *law, od_regime regime, double trial) {
    if (law->regime == OD_HOLDING || law->low == law->high) {
        return false;
    }
    double mass = od_min(law->mass, law->stiffness);
    double least = law->impulse + (trial - law->impulse) * mass / (mass + law->stiffness);
    return regime_at(law, least) != regime;
}

static inline bool linearise_scalar(od_laws *laws, od_scalar_law *law, bool for_full_step) {
    double trial = scalar_trial(law, law->error);
    od_regime regime = regime_at(law, trial);
    if (for_full_step && regime == law->regime &&
        (regime == OD_HOLDING || law->impulse == law->wanted)) {
        law->wanted = law->impulse;
        return true; /* the step before was a full one too, and the law is linear here */
    }
    double mismatch = fabs(od_clamp(trial, law->low, law->high) - law->impulse);
    bool obeys = mismatch <= least_impulse(law->mass, law->stiffness, law->tolerance) +
                                 ROUNDING * fabs(law->impulse) ||
                 (law->regime != OD_HOLDING &&
                  fabs(trial - law->impulse) <= law->stiffness * law->tolerance);
    if (regime != law->regime) {
        regime = for_full_step && may_stop_between(law, regime, trial) ? OD_HOLDING : regime;
        laws->has_new_slopes |= (regime == OD_HOLDING) != (law->regime == OD_HOLDING);
    }
    set_scalar_regime(law, regime, trial);
    return obeys;
}

static inline bool obeys_coulomb(const od_laws *laws, const od_friction_law *law, od_vec3 trial,
                                 double size, double bound) {
    double share = law->regime == OD_HOLDING ? STICKING_TOLERANCE : laws->sliding_tolerance;
    double allowed = share * bound + least_impulse(law->mass, law->stiffness, law->tolerance);
    if (od_length_squared(law->error) <= law->tolerance * law->tolerance) {
        trial = law->impulse;
        size = od_friction_gauge(&law->limit, trial);
    }
    od_vec3 lawful = od_project_friction(&law->limit, bound, trial, size).force;
    return od_length_squared(od_sub(lawful, law->impulse)) <= allowed * allowed;
}

/* Friction's bounds are a fixed point, which plain iteration nears only linearly. Anderson's method
 * blends in the bounds that were set before, by the share that leaves the least shortfall. NAN if
 * there is no telling. */
static double anderson_share(const od_laws *laws) {
    double along = 0, squared = 0;
    for (int i = 0; i < laws->frictions.count; i++) {
        const od_friction_law *law = &laws->frictions.items[i];
        if (law->regime == OD_AT_HIGH && law->normal_count > 0) {
            double shortfall = coulomb_bound(laws, law) - law->bound;
            along += shortfall * (shortfall - law->shortfall);
            squared += (shortfall - law->shortfall) * (shortfall - law->shortfall);
        }
    }
    double share = along / squared;
    return share > LEAST_BLEND && share < MOST_BLEND ? share : NAN;
}

static inline bool linearise_friction(od_laws *laws, od_friction_law *law, double relaxation,
                                      double blend) {
    double bound = od_min(coulomb_bound(laws, law), laws->caps_friction ? law->bound : INFINITY);
    double earlier = law->set_bound;
    law->set_bound = bound;
    law->shortfall = bound - law->bound;
    if (bound == 0 && od_friction_is_idle(law)) {
        return true;
    }
    od_regime before = law->regime;
    double old_slope = law->slope;
    od_vec3 old_direction = law->direction;
    od_vec3 trial = friction_trial(law, law->error);
    double size = od_friction_gauge(&law->limit, trial);
    bool obeys = obeys_coulomb(laws, law, trial, size, bound);
    double old_bound = law->bound > 0 ? law->bound : INFINITY;
    law->bound = relaxation < 1 && bound < INFINITY && !laws->caps_friction
                     ? law->bound + relaxation * (bound - law->bound)
                     : bound;
    if (!isnan(blend) && before == OD_AT_HIGH && bound < INFINITY && bound > 0) {
        law->bound = od_max(bound + blend * (earlier - bound), bound / 2);
    }
    set_friction_regime(law, friction_regime_at(law, size), trial, size, law->impulse, old_bound);
    if (law->regime == OD_AT_HIGH && before == OD_AT_HIGH && od_limit_is_round(&law->limit) &&
        od_dot(law->direction, old_direction) > SAME_DIRECTION_COSINE &&
        fabs(law->slope - old_slope) < SAME_SLOPE_SHARE * (old_slope + law->mass)) {
        law->slope = old_slope;
        law->direction = old_direction;
    } else {
        laws->has_new_slopes |= law->regime != before || law->regime == OD_AT_HIGH;
    }
    return obeys;
}

bool od_linearise(od_laws *laws, double relaxation, bool accelerates) {
    bool obeys = true;
    for (int i = 0; i < laws->scalars.count; i++) {
        obeys &= linearise_scalar(laws, &laws->scalars.items[i], relaxation == 1);
    }
    double blend =
        accelerates && laws->has_secant && !laws->has_new_slopes ? anderson_share(laws) : NAN;
    laws->has_secant = !laws->has_new_slopes;
    for (int i = 0; i < laws->frictions.count; i++) {
        obeys &= linearise_friction(laws, &laws->frictions.items[i], relaxation, blend);
    }
    return obeys;
}

void od_linearise_for_new_targets(od_laws *laws) {
    od_linearise(laws, 1, false);
    for (int i = 0; i < laws->scalars.count; i++) {
        od_scalar_law *law = &laws->scalars.items[i];
        set_scalar_regime(law, law->regime, scalar_trial(law, law->error));
    }
}

/* What a full step adds to the impulse. */
static inline double scalar_step(const od_scalar_law *law) {
    return law->wanted - law->slope * law->delta - law->impulse;
}

static inline od_vec3 friction_step(const od_friction_law *law) {
    return od_sub(od_sub(law->wanted, friction_response(law)), law->impulse);
}

/* The cost's slope along the step, and its curvature. The bodies' part of it is what the given
 * impulses account for, so only the laws are needed. */
static double slope_at(const od_laws *laws, double share, double *curvature) {
    double slope = 0;
    *curvature = 0;
    for (int i = 0; i < laws->scalars.count; i++) {
        const od_scalar_law *law = &laws->scalars.items[i];
        double trial = scalar_trial(law, law->error + share * law->delta);
        double step = scalar_step(law);
        slope += law->delta * (law->impulse + share * step - od_clamp(trial, law->low, law->high));
        bool holds = regime_at(law, trial) == OD_HOLDING;
        *curvature += law->delta * (step + (holds ? law->stiffness * law->delta : 0));
    }
    for (int i = 0; i < laws->frictions.count; i++) {
        const od_friction_law *law = &laws->frictions.items[i];
        od_vec3 trial = friction_trial(law, od_add_scaled(law->error, law->delta, share));
        double size = od_friction_gauge(&law->limit, trial);
        od_projection kept = od_project_friction(&law->limit, law->bound, trial, size);
        double along = size > law->bound ? od_dot(od_normalize(trial), law->delta) : 0;
        od_vec3 step = friction_step(law);
        slope += od_dot(law->delta, od_sub(od_add_scaled(law->impulse, step, share), kept.force));
        *curvature +=
            od_dot(law->delta, step) +
            kept.across * law->stiffness * (od_length_squared(law->delta) - along * along);
    }
    return slope;
}

/* Newton's method on the slope, kept within a bracket. */
double od_search_line(const od_laws *laws) {
    double curvature = 0;
    double tolerance = 1e-6 * fabs(slope_at(laws, 0, &curvature));
    double low = 0, high = 1, share = 1;
    for (int i = 0; i < MOST_SEARCH_STEPS; i++) {
        double slope = slope_at(laws, share, &curvature);
        if (fabs(slope) <= tolerance || (slope < 0 && share == 1)) {
            break;
        }
        *(slope < 0 ? &low : &high) = share;
        share -= slope / curvature;
        share = share > low && share < high ? share : (low + high) / 2;
    }
    return share;
}

void od_take_step(od_laws *laws, double share) {
    for (int i = 0; i < laws->scalars.count; i++) {
        od_scalar_law *law = &laws->scalars.items[i];
        bool reaches_bound = share == 1 && law->regime != OD_HOLDING; /* exactly */
        law->impulse = reaches_bound ? law->wanted : law->impulse + share * scalar_step(law);
        law->error += share * law->delta;
    }
    for (int i = 0; i < laws->frictions.count; i++) {
        od_friction_law *law = &laws->frictions.items[i];
        if (!od_friction_is_idle(law)) {
            law->impulse = od_add_scaled(law->impulse, friction_step(law), share);
        }
        law->error = od_add_scaled(law->error, law->delta, share);
    }
}

/* At a bound a law is exact, whatever its multiplier. */
static inline double scalar_lag(const od_scalar_law *law) {
    double lag = law->regime == OD_HOLDING ? fabs(law->impulse - law->multiplier) : 0;
    return lag * law->inverse_penalty / law->tolerance;
}

static inline double friction_lag(const od_friction_law *law) {
    if (law->regime == OD_AT_HIGH && !od_limit_is_round(&law->limit)) { /* it may stick one way */
        return od_distance(law->impulse, law->multiplier) / (law->stiffness * law->tolerance);
    }
    return law->regime == OD_HOLDING ? od_length(law->error) / law->tolerance : 0;
}

bool od_friction_is_whole(const od_laws *laws) {
    double allowed = 0, lacking = 0;
    for (int i = 0; i < laws->frictions.count && laws->caps_friction; i++) {
        const od_friction_law *law = &laws->frictions.items[i];
        double bound = coulomb_bound(laws, law);
        allowed += bound;
        lacking += law->regime == OD_HOLDING ? 0 : bound - law->bound;
    }
    return lacking <= CAPPED_TOLERANCE * allowed;
}

double od_penalty_error(const od_laws *laws) {
    double error = 0;
    for (int i = 0; i < laws->scalars.count; i++) {
        error = od_max(error, scalar_lag(&laws->scalars.items[i]));
    }
    for (int i = 0; i < laws->frictions.count; i++) {
        error = od_max(error, friction_lag(&laws->frictions.items[i]));
    }
    return error;
}

void od_update_multipliers(od_laws *laws, bool raises_penalties) {
    for (int i = 0; i < laws->scalars.count; i++) {
        od_scalar_law *law = &laws->scalars.items[i];
        if (raises_penalties && law->penalty < law->most_penalty && scalar_lag(law) > 1) {
            double compliance = 1 / law->stiffness - law->inverse_penalty;
            law->penalty *= PENALTY_GROWTH;
            law->inverse_penalty = 1 / law->penalty;
            law->stiffness = 1 / (compliance + law->inverse_penalty);
            laws->has_new_slopes = true;
        }
        law->multiplier = od_clamp(law->impulse, law->low, law->high);
        set_scalar_regime(law, law->regime, scalar_trial(law, law->error));
    }
    for (int i = 0; i < laws->frictions.count; i++) {
        od_friction_law *law = &laws->frictions.items[i];
        if (raises_penalties && law->stiffness < law->most_stiffness && friction_lag(law) > 1) {
            law->stiffness *= PENALTY_GROWTH;
            laws->has_new_slopes = true;
        }
        law->multiplier = law->impulse;
        od_vec3 trial = friction_trial(law, law->error);
        double size = od_friction_gauge(&law->limit, trial);
        if (law->regime == OD_HOLDING) {
            set_friction_regime(law, OD_HOLDING, trial, size, law->impulse, law->bound);
        } else if (law->regime == OD_AT_HIGH && !od_limit_is_round(&law->limit)) {
            set_friction_regime(law, friction_regime_at(law, size), trial, size, law->impulse,
                                law->bound);
            laws->has_new_slopes = true;
        }
    }
}

static void pose_scalar(od_scalar_law *law) {
    bool is_rigid = law->inverse_penalty > 0;
    bool is_limit = is_rigid && isinf(law->high - law->low);
    if (law->regime == OD_HOLDING) {
        bool must_hold = is_limit || law->push != 0;
        law->stiffness = must_hold
                             ? law->stiffness
                             : od_max(HOLDING_SHARE * law->penalty, is_rigid ? 0 : law->stiffness);
        law->error = 0;
        law->low = -INFINITY;
        law->high = INFINITY;
    } else {
        law->low = is_limit && isinf(law->low) ? -INFINITY : 0;
        law->high = is_limit && isinf(law->high) ? INFINITY : 0;
    }
    law->error -= law->push;
    law->impulse = law->multiplier = law->inverse_penalty = law->delta = 0;
}

bool od_pose_position_laws(od_laws *positions, const od_laws *solved) {
    if (!od_laws_copy(positions, solved)) {
        return false;
    }
    for (int i = 0; i < positions->scalars.count; i++) {
        pose_scalar(&positions->scalars.items[i]);
    }
    for (int i = 0; i < positions->frictions.count; i++) {
        od_friction_law *law = &positions->frictions.items[i];
        *law = (od_friction_law){.tolerance = law->tolerance,
                                 .limit = {.across = 1, .along = 1},
                                 .mass = law->mass,
                                 .stiffness = HOLDING_SHARE * law->stiffness,
                                 .bound = law->regime == OD_HOLDING ? INFINITY : 0};
    }
    return true;
}
