/* Solving a linkage: a direct solve, with an active set for the equations that have bounds. */
#include "physics/solver/simd/linkage.h"

#include "base/scalar.h"
#include "physics/state/joint.h"

/* Freeing every equation that wants to leave its bound is quick but can go in circles. So only the
 * first rounds do that, and later ones free one at a time. */
enum { BOLD_ROUNDS = 3, MOST_ROUNDS = 12 };

/* An equation stays at its bound unless its speed is off by this much. */
static const double SPEED_TOLERANCE = 1e-9;

/* The share of the contacts' gain that may be lost to a motor that turns out not to hold. */
static const double BEARABLE_LOSS = 0.3;

/* A share goes at least this far past a bound, so that the next solve holds the equation there. */
static const double LEAST_OVERRUN = 1e-6;

static inline double shortfall(const od_linkages *linkages, const od_equation *equation) {
    const od_term *terms = &linkages->terms.items[equation->first_term];
    double missing = equation->target - equation->compliance * equation->impulse;
    for (int i = 0; i < equation->term_count; i++) {
        missing -=
            od_twist_dot(&terms[i].wrench, &linkages->tick->bodies.items[terms[i].body].change);
    }
    return missing;
}

static inline void apply(const od_linkages *linkages, const od_equation *equation, double impulse) {
    const od_term *terms = &linkages->terms.items[equation->first_term];
    for (int i = 0; i < equation->term_count; i++) {
        od_twist_accumulate(&linkages->tick->bodies.items[terms[i].body].change, &terms[i].response,
                            impulse);
    }
}

static void set_held(od_linkages *linkages, od_linkage *linkage, int equation, bool held) {
    linkages->skyline.rows.items[equation].left_out = held;
    linkages->skyline.rows.items[equation].factored = false;
    linkage->unfactored = od_min_int(linkage->unfactored, equation);
    linkage->inverse_mass_is_stale = true;
}

/* The change of each free equation's impulse that would make them all hold. */
static void find_steps(od_linkages *linkages, od_linkage *linkage) {
    if (linkage->steps_are_found) {
        linkage->steps_are_found = false;
        return;
    }
    od_skyline_factor(&linkages->skyline, linkage->unfactored, linkage->end);
    linkage->unfactored = linkage->end;
    for (int i = linkage->begin; i < linkage->end; i++) {
        bool held = linkages->skyline.rows.items[i].left_out;
        linkages->steps.items[i] = held ? 0 : shortfall(linkages, &linkages->equations.items[i]);
    }
    od_skyline_solve(&linkages->skyline, linkage->begin, linkage->end, linkages->steps.items);
}

static bool hold_overruns(od_linkages *linkages, od_linkage *linkage) {
    bool any = false;
    for (int i = linkage->begin; i < linkage->end; i++) {
        od_equation *equation = &linkages->equations.items[i];
        double wanted = equation->impulse + linkages->steps.items[i];
        if (wanted < equation->low || wanted > equation->high) {
            double bound = od_clamp(wanted, equation->low, equation->high);
            apply(linkages, equation, bound - equation->impulse);
            equation->impulse = bound;
            set_held(linkages, linkage, i, true);
            any = true;
        }
    }
    return any;
}

static void take_steps(od_linkages *linkages, const od_linkage *linkage) {
    for (int i = linkage->begin; i < linkage->end; i++) {
        if (!linkages->skyline.rows.items[i].left_out) {
            apply(linkages, &linkages->equations.items[i], linkages->steps.items[i]);
            linkages->equations.items[i].impulse += linkages->steps.items[i];
        }
    }
}

/* Frees the held equations that want to move back inside their bounds: all, or the keenest. */
static bool free_held(od_linkages *linkages, od_linkage *linkage, bool all) {
    int keenest = OD_NONE;
    double strongest = SPEED_TOLERANCE;
    for (int i = linkage->begin; i < linkage->end; i++) {
        const od_equation *equation = &linkages->equations.items[i];
        if (!linkages->skyline.rows.items[i].left_out || equation->low == equation->high) {
            continue;
        }
        double inwards =
            shortfall(linkages, equation) * (equation->impulse <= equation->low ? 1 : -1);
        if (all && inwards > SPEED_TOLERANCE) {
            set_held(linkages, linkage, i, false);
        }
        if (inwards > strongest) {
            strongest = inwards;
            keenest = i;
        }
    }
    if (keenest != OD_NONE) {
        set_held(linkages, linkage, keenest, false);
    }
    return keenest != OD_NONE;
}

bool od_linkage_solve(od_linkages *linkages, od_linkage *linkage) {
    bool changed = false;
    for (int round = 1;; round++) {
        find_steps(linkages, linkage);
        while (hold_overruns(linkages, linkage)) {
            changed = true;
            find_steps(linkages, linkage);
        }
        take_steps(linkages, linkage);
        if (round == MOST_ROUNDS || !free_held(linkages, linkage, round <= BOLD_ROUNDS)) {
            return changed;
        }
        changed = true;
    }
}

/* Keeping a share s gains about  2 s work.  Cutting the equation's impulse back to its bound then
 * loses about  inverse effective mass (s step - room)^2 / 2.  This is the s that loses the bearable
 * part of the gain: while the gain is the greater, the rounds cannot go in circles. */
static double bearable_share(double step, double room, double work, double inverse_inverse_mass) {
    double slack = 2 * BEARABLE_LOSS * od_max(work, 0) * inverse_inverse_mass / step;
    return (room + slack + sqrt(slack * (slack + 2 * room))) / step + LEAST_OVERRUN;
}

double od_linkage_bearable_share(od_linkages *linkages, od_linkage *linkage, double work) {
    find_steps(linkages, linkage);
    linkage->steps_are_found = true;
    double share = 1;
    for (int i = linkage->begin; i < linkage->end && work < INFINITY; i++) {
        const od_equation *equation = &linkages->equations.items[i];
        double step = linkages->steps.items[i];
        double room =
            step > 0 ? equation->high - equation->impulse : equation->impulse - equation->low;
        if (step != 0 && room < fabs(step)) {
            room = od_max(room, 0);
            double inverse_inverse_mass = linkages->skyline.rows.items[i].inverse_pivot;
            share = od_min(share, bearable_share(fabs(step), room, work, inverse_inverse_mass));
        }
    }
    return share;
}

void od_linkage_warm_start(od_linkages *linkages, const od_linkage *linkage) {
    for (int i = linkage->begin; i < linkage->end; i++) {
        const od_equation *equation = &linkages->equations.items[i];
        if (equation->impulse != 0) {
            apply(linkages, equation, equation->impulse);
        }
    }
}

void od_linkage_tally(od_linkages *linkages, const od_linkage *linkage, double sign) {
    for (int i = linkage->begin; i < linkage->end; i++) {
        linkages->equations.items[i].total += sign * linkages->equations.items[i].impulse;
    }
}

void od_equation_report(od_world *world, const od_equation *equation, double force) {
    if (equation->answer) {
        *equation->answer = force;
    } else if (equation->couples) {
        od_add_coupling_reaction(world, equation->joint, force);
    } else {
        od_add_reaction(equation->joint, &equation->row, force);
    }
}

void od_linkage_store(od_linkages *linkages, const od_linkage *linkage) {
    od_world *world = linkages->tick->world;
    for (int i = linkage->begin; i < linkage->end; i++) {
        const od_equation *equation = &linkages->equations.items[i];
        const od_row *row = &equation->row;
        /* Rounded outwards: a row that stayed at a bound must report it, to start there next. */
        double force = equation->total / world->settings.step;
        force = od_clamp(force * (1 + 1e-15), row->min_force, row->max_force);
        od_equation_report(world, equation, force);
    }
}
