#include "physics/solver/load_path.h"

#include "base/scalar.h"
#include "physics/contact/manifold.h"
#include "physics/space/pair.h"

/* The kernel's error grows with an impact's speed and its ratio of masses. So that product buys
 * this many bodies for each m/s, shared among the impacts. A pile that settles pays for none. */
static const double BODIES_PER_SPEED = 16;
enum { MOST_IMPACTS = 16, MOST_BODIES = 256 };

/* A path ends where it passes on less than this share of the impact's speed. */
static const double LEAST_SHARE = 0.05;

typedef struct driven_body {
    int body;
    od_vec3 velocity; /* that it would be given */
    double least_speed;
} driven_body;

/* A breadth-first search. */
typedef struct load_paths {
    const od_tick *tick;
    const od_island *island;
    int count, budget;
    driven_body *queue;
} load_paths;

static void drive(load_paths *paths, driven_body driven) {
    const od_solver_body *body = &paths->tick->bodies.items[driven.body];
    bool is_new = body->inverse_mass > 0 && paths->count <= MOST_BODIES &&
                  &paths->tick->islands.items[body->island] == paths->island;
    for (int i = 0; i < paths->count && is_new; i++) {
        is_new = paths->queue[i].body != driven.body;
    }
    if (is_new) {
        paths->queue[paths->count++] = driven;
    }
}

static void drive_neighbours(load_paths *paths, driven_body driven) {
    const od_world *world = paths->tick->world;
    const od_rigid *rigid = &world->rigids.items[paths->tick->bodies.items[driven.body].rigid];
    OD_EACH_PAIR_EDGE (edge, world, rigid) {
        const od_pair *pair = od_edge_pair(world, edge);
        int other = world->rigids.items[pair->rigids[1 - edge % 2]].body;
        OD_EACH_MANIFOLD (manifold, world, pair) {
            od_vec3 outward = edge % 2 == 0 ? manifold->normal : od_negate(manifold->normal);
            double speed = od_dot(driven.velocity, outward);
            if (!pair->sensing && speed > driven.least_speed &&
                speed * world->settings.step > od_manifold_gap(manifold)) {
                drive(paths, (driven_body){other, od_scale(outward, speed), driven.least_speed});
            }
        }
    }
}

/* Of the faster body to the slower, or 1 if either is not dynamic. */
static double mass_ratio(const od_tick *tick, const od_tick_contact *impact) {
    const od_solver_body *a = &tick->bodies.items[impact->bodies[0]];
    const od_solver_body *b = &tick->bodies.items[impact->bodies[1]];
    if (a->inverse_mass == 0 || b->inverse_mass == 0) {
        return 1;
    }
    bool a_strikes = od_length_squared(a->velocity.linear) > od_length_squared(b->velocity.linear);
    return a_strikes ? b->inverse_mass / a->inverse_mass : a->inverse_mass / b->inverse_mass;
}

static void start_at(load_paths *paths, const od_tick_contact *impact) {
    const od_contact_manifold *manifold = od_manifold_at(paths->tick->world, impact->manifold);
    double speed = 0;
    for (int i = 0; i < manifold->count; i++) {
        speed = od_max(speed, manifold->points[i].approach_speed);
    }
    for (int side = 0; side < 2; side++) {
        od_vec3 velocity = od_scale(manifold->normal, side == 1 ? speed : -speed);
        drive(paths, (driven_body){impact->bodies[side], velocity, LEAST_SHARE * speed});
    }
    double worth =
        BODIES_PER_SPEED * speed * mass_ratio(paths->tick, impact) / paths->island->impact_count;
    paths->budget = (int)od_clamp(worth, paths->budget, MOST_BODIES);
}

void od_set_load_paths_apart(od_tick *tick, od_island *island) {
    if (island->impact_count == 0 || island->impact_count > MOST_IMPACTS) {
        return;
    }
    driven_body queue[MOST_BODIES + 1];
    load_paths paths = {tick, island, .queue = queue};
    OD_EACH_CONTACT (contact, tick, island) {
        if (contact->impact) {
            start_at(&paths, contact);
        }
    }
    for (int i = 0; i < paths.count && paths.count <= paths.budget; i++) {
        drive_neighbours(&paths, queue[i]);
    }
    island->has_load_path = paths.count <= paths.budget;
    island->in_newton |= island->has_load_path;
    for (int i = 0; i < paths.count && island->has_load_path; i++) {
        tick->bodies.items[queue[i].body].in_multibody = true;
    }
}
