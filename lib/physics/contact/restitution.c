#include "physics/contact/restitution.h"

#include "base/scalar.h"
#include "geometry/vector.h"
#include "physics/contact/manifold.h"

/* A contact whose load would take this share off the speed of an impact does not wait its turn. */
static const double LOAD_SHARE_OF_IMPACT = 0.1;

/* Nor does one that waiting has already pressed in this far. */
static const double WAITING_OVERLAP = 1e-4;

/* A share of the rebound's own energy. */
static const double TOLERATED_GAIN = 1e-3;

/* The solvers start from the bodies' velocities, in which a tumbling body's spin has moved on. A
 * rebound from any other speed would gain or lose energy. */
static double settle_rebound(const od_contact_manifold *manifold, od_contact_manifold_point *point,
                             const od_solver_body *a, const od_solver_body *b) {
    double approach =
        od_dot(manifold->normal, od_sub(od_twist_at(&a->velocity, od_unpack(point->arm_a)),
                                        od_twist_at(&b->velocity, od_unpack(point->arm_b))));
    double planned = point->approach_speed;
    double squared = (double)point->restitution_speed * point->restitution_speed +
                     manifold->surface.restitution * manifold->surface.restitution *
                         (approach * fabs(approach) - planned * planned);
    point->restitution_speed = (float)sqrt(od_max(squared, 0));
    return point->restitution_speed;
}

static void note_impacts(od_tick *tick) {
    for (int i = 0; i < tick->contacts.count; i++) {
        const od_tick_contact *contact = &tick->contacts.items[i];
        od_contact_manifold *manifold = od_manifold_at(tick->world, contact->manifold);
        od_solver_body *sides[2] = {&tick->bodies.items[contact->bodies[0]],
                                    &tick->bodies.items[contact->bodies[1]]};
        double fastest = 0;
        for (int k = 0; k < manifold->count && manifold->bounces; k++) {
            if (manifold->points[k].restitution_speed > 0) {
                fastest = od_max(
                    fastest, settle_rebound(manifold, &manifold->points[k], sides[0], sides[1]));
            }
        }
        for (int side = 0; side < 2; side++) {
            if (sides[side]->inverse_mass > 0) {
                sides[side]->impact_speed = od_max(sides[side]->impact_speed, fastest);
            }
        }
    }
}

/* An impact goes down a row of elastic bodies one contact at a time. Solved all at once, the row
 * would move off as one body and throw the striker back. */
static bool waits_its_turn(const od_tick *tick, const od_tick_contact *contact) {
    const od_solver_body *a = &tick->bodies.items[contact->bodies[0]];
    const od_solver_body *b = &tick->bodies.items[contact->bodies[1]];
    double impact = od_max(a->impact_speed, b->impact_speed);
    if (impact == 0 || a->inverse_mass == 0 || b->inverse_mass == 0) {
        return false;
    }
    const od_contact_manifold *manifold = od_manifold_at(tick->world, contact->manifold);
    double slowing = od_manifold_load(manifold) * tick->world->settings.step *
                     od_max(a->inverse_mass, b->inverse_mass);
    return !manifold->bounces && manifold->surface.restitution > 0 &&
           od_manifold_gap(manifold) > -WAITING_OVERLAP &&
           slowing < LOAD_SHARE_OF_IMPACT * impact && !od_surface_is_soft(&manifold->surface);
}

static void postpone_waiting_contacts(od_tick *tick) {
    int kept = 0;
    for (int i = 0; i < tick->contacts.count; i++) {
        const od_tick_contact *contact = &tick->contacts.items[i];
        if (waits_its_turn(tick, contact)) {
            od_manifold_unload(od_manifold_at(tick->world, contact->manifold));
            tick->world->pairs.items[contact->pair].valid_travel = OD_PAIR_EXPIRED;
        } else {
            tick->contacts.items[kept++] = *contact;
        }
    }
    tick->contacts.count = kept;
}

void od_plan_restitution(od_tick *tick) {
    if (tick->has_bounce) {
        note_impacts(tick);
        postpone_waiting_contacts(tick);
    }
}

/* A contact's work is its impulse times the mean of its velocities before and after. */
void od_budget_rebound(od_rebound_budget *budget, const od_contact_manifold *manifold,
                       double restitution_speed, od_vec3 before, od_contact_state stop,
                       od_contact_state end) {
    od_vec3 normal = manifold->normal;
    if (restitution_speed > 0) { /* it came in with what it gained on the last of its way */
        before = od_add_scaled(od_reject(before, normal), normal,
                               -restitution_speed / manifold->surface.restitution);
    }
    od_vec3 impulse = od_sub(end.impulse, stop.impulse);
    od_vec3 change = od_sub(end.velocity, stop.velocity);
    od_vec3 twice_mean = od_add(before, stop.velocity);
    budget->constant += od_dot(stop.impulse, twice_mean);
    budget->linear += od_dot(impulse, twice_mean) + od_dot(stop.impulse, change);
    budget->quadratic += od_dot(impulse, change);
}

double od_affordable_rebound(const od_rebound_budget *budget) {
    double a = budget->quadratic, b = budget->linear, c = budget->constant;
    bool gains = a + b + c > TOLERATED_GAIN * fabs(a);
    return gains && c < 0 ? -2 * c / (b + sqrt(od_max(b * b - 4 * a * c, 0))) : 1;
}
