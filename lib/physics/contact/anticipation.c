#include "physics/contact/anticipation.h"

#include "base/scalar.h"
#include "physics/contact/manifold.h"
#include "physics/contact/narrow_phase.h"
#include "physics/space/broad_phase.h"
#include "physics/space/pair.h"
#include "physics/space/space.h"

/* A jolt is hard if it moves a body by this many contact margins in a tick, or by this share of its
 * inradius. */
static const double HARD_MARGINS = 4;
static const double HARD_SHARE_OF_INRADIUS = 0.5;

/* What it would take along, with all that has run into it. A link may have a robot behind it. */
static double moving_mass(const od_tick *tick, const od_rigid *rigid) {
    if (rigid->jolt != 0) {
        return tick->jolts.items[rigid->jolt - 1].mass;
    }
    return rigid->motion == OD_DYNAMIC && rigid->link == OD_NONE ? rigid->mass.mass : INFINITY;
}

static void set_velocity(od_world *world, int index, od_vec3 velocity) {
    world->rigids.items[index].velocity.linear = velocity;
    od_space_follow(world, index);
    od_space_note_escapes(world, index);
}

/* The speed at which the pair is about to meet, along the normal. */
static od_vec3 impact_velocity(const od_world *world, const od_pair *pair) {
    od_vec3 velocity = {0};
    OD_EACH_MANIFOLD (manifold, world, pair) {
        for (int i = 0; i < manifold->count && manifold->impact; i++) {
            double approach = manifold->points[i].approach_speed;
            if (approach > od_length(velocity)) {
                velocity = od_scale(manifold->normal, approach);
            }
        }
    }
    return velocity;
}

/* As by an inelastic impact: a rebound begins only when the tick ends. */
static void pass_on(od_tick *tick, const od_pair *pair) {
    od_world *world = tick->world;
    od_rigid *rigids[2] = {&world->rigids.items[pair->rigids[0]],
                           &world->rigids.items[pair->rigids[1]]};
    const double masses[2] = {moving_mass(tick, rigids[0]), moving_mass(tick, rigids[1])};
    od_vec3 impact = impact_velocity(world, pair);
    for (int side = 0; side < 2; side++) {
        od_rigid *rigid = rigids[side];
        if (rigid->jolt != 0 || masses[side] == INFINITY || !rigid->awake) {
            continue;
        }
        od_vec3 change =
            od_scale(impact, (side == 1 ? 1 : -1) / (1 + masses[side] / masses[1 - side]));
        double hard = od_min(HARD_MARGINS * od_contact_margin(&world->settings),
                             HARD_SHARE_OF_INRADIUS * rigid->inradius);
        od_jolt jolt = {pair->rigids[side], masses[0] + masses[1], rigid->velocity.linear, change};
        if (od_length(change) * world->settings.step > hard &&
            od_world_check_memory(world, od_array_push(&tick->jolts, jolt))) {
            rigid->jolt = tick->jolts.count;
        }
    }
}

static void assess_pair(const od_world *world, const od_pair *pair) {
    OD_EACH_MANIFOLD (manifold, world, pair) {
        od_manifold_assess(manifold, world, pair);
    }
}

/* For the jolts after the first `known`, which may add more. */
static void look_ahead(od_tick *tick, int known) {
    od_world *world = tick->world;
    int end = tick->jolts.count;
    for (const od_jolt *jolt = &tick->jolts.items[known]; jolt < &tick->jolts.items[end]; jolt++) {
        set_velocity(world, jolt->rigid, od_add(jolt->velocity, jolt->change));
    }
    int judged = tick->pair_outcomes.count;
    od_find_new_pairs(tick);
    od_update_added_manifolds(tick);
    for (int i = 0; i < tick->pair_outcomes.count; i++) {
        const od_pair *pair = od_active_pair(world, i);
        int jolts[2] = {world->rigids.items[pair->rigids[0]].jolt,
                        world->rigids.items[pair->rigids[1]].jolt};
        if ((jolts[0] <= known || jolts[0] > end) && (jolts[1] <= known || jolts[1] > end)) {
            continue;
        }
        if (i < judged && tick->pair_outcomes.items[i] < OD_PAIR_HAS_MANIFOLDS) {
            od_update_manifolds_at(tick, i);
        } else if (!pair->dead && !pair->sensing) {
            assess_pair(world, pair);
            od_wake_if_reached(world, pair);
        }
        if (tick->pair_outcomes.items[i] >= OD_PAIR_HAS_MANIFOLDS) {
            pass_on(tick, pair);
        }
    }
    od_update_added_manifolds(tick);
}

void od_anticipate_impacts(od_tick *tick) {
    od_world *world = tick->world;
    const uint8_t *outcomes = tick->pair_outcomes.items;
    tick->jolts.count = 0;
    for (int i = 0; i < tick->pair_outcomes.count; i++) {
        if (outcomes[i] == OD_PAIR_STRIKES) {
            pass_on(tick, od_active_pair(world, i));
        }
    }
    for (int known = 0; known < tick->jolts.count && !world->out_of_memory;) {
        int count = tick->jolts.count;
        look_ahead(tick, known);
        known = count;
    }
    for (int i = 0; i < tick->jolts.count; i++) {
        od_rigid *rigid = &world->rigids.items[tick->jolts.items[i].rigid];
        rigid->velocity.linear = tick->jolts.items[i].velocity;
        rigid->jolt = 0;
    }
    for (int i = 0; i < tick->jolts.count; i++) {
        OD_EACH_PAIR_EDGE (edge, world, &world->rigids.items[tick->jolts.items[i].rigid]) {
            assess_pair(world, od_edge_pair(world, edge));
        }
    }
}
