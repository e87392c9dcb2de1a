#include "physics/contact/restitution.h"

#include "base/scalar.h"
#include "physics/contact/manifold.h"

/* A contact whose load would take this share off the speed of an impact does not wait its turn. */
static const double LOAD_SHARE_OF_IMPACT = 0.1;

/* See is_measurable. */
enum { MOST_MEASURED_BODIES = 12, WIDEST_MEASURED_RATIO = 100 };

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
    if (tick->has_bounce &&
        od_world_check_memory(tick->world, od_array_resize(&tick->stops, tick->bodies.count))) {
        note_impacts(tick);
        postpone_waiting_contacts(tick);
    }
}

void od_note_stop(od_tick *tick, const od_island *island) {
    OD_EACH_BODY (body, tick, island) {
        tick->stops.items[body - tick->bodies.items] = body->change;
    }
}

/* Motors, springs, belts and moving walls may all add energy. */
static bool has_no_source_of_energy(const od_tick *tick, const od_island *island) {
    OD_EACH_CONTACT (contact, tick, island) {
        if (od_surface_is_soft(&od_manifold_at(tick->world, contact->manifold)->surface)) {
            return false;
        }
    }
    return island->jointed_count == 0 && !island->is_driven;
}

/* The work of many resting bodies, or of a very heavy one, on their contacts would drown the
 * bounce. */
static bool is_measurable(const od_island *island) {
    return island->body_count <= MOST_MEASURED_BODIES &&
           island->most_inverse_mass < WIDEST_MEASURED_RATIO * island->least_inverse_mass;
}

static od_twist momentum_of(const od_rigid *rigid, od_twist velocity) {
    od_vec3 spin = od_unrotate(rigid->pose.rotation, velocity.angular);
    return (od_twist){od_scale(velocity.linear, rigid->mass.mass),
                      od_rotate(rigid->pose.rotation, od_mat3_apply(&rigid->mass.inertia, spin))};
}

/* Keeping a share s of the rebound gains the energy  (a s^2 + 2 b s + c) / 2. */
static double affordable_share(const od_tick *tick, const od_island *island) {
    double a = 0;
    double b = 0;
    double c = 0;
    OD_EACH_BODY (body, tick, island) {
        const od_rigid *rigid = &tick->world->rigids.items[body->rigid];
        od_twist stop = tick->stops.items[body - tick->bodies.items];
        od_twist stopped = od_twist_add(body->velocity, stop);
        od_twist rebound = od_twist_sub(body->change, stop);
        od_twist rebound_impulse = momentum_of(rigid, rebound);
        od_twist stop_impulse = momentum_of(rigid, stop);
        od_twist twice_mean = od_twist_add(body->velocity, stopped);
        od_twist load = momentum_of(rigid, body->acceleration);
        a += od_twist_dot(&rebound_impulse, &rebound);
        b += od_twist_dot(&rebound_impulse, &stopped);
        c +=
            od_twist_dot(&stop_impulse, &twice_mean) - 2 * od_twist_dot(&load, &body->displacement);
    }
    bool gains = a + 2 * b + c > TOLERATED_GAIN * a;
    return gains && c < 0 ? (sqrt(b * b - a * c) - b) / a : 1;
}

void od_limit_restitution(od_tick *tick) {
    for (int i = 0; i < tick->islands.count && tick->has_bounce; i++) {
        const od_island *island = &tick->islands.items[i];
        if (!island->has_bounce || !is_measurable(island) ||
            !has_no_source_of_energy(tick, island)) {
            continue;
        }
        double share = affordable_share(tick, island);
        OD_EACH_BODY (body, tick, island) {
            od_twist stop = tick->stops.items[body - tick->bodies.items];
            od_twist rebound = od_twist_sub(body->change, stop);
            od_twist_accumulate(&body->change, &rebound, share - 1);
        }
    }
}
