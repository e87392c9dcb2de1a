/* Pairs of geoms, their manifolds, and each rigid's list of them. */
#ifndef OD_PHYSICS_SPACE_PAIR_H
#define OD_PHYSICS_SPACE_PAIR_H

#include "base/scalar.h"
#include "physics/state/world.h"

static inline od_pair *od_edge_pair(const od_world *world, int edge) {
    return &world->pairs.items[edge / 2];
}

static inline od_pair *od_active_pair(const od_world *world, int place) {
    return &world->pairs.items[world->active_pairs.items[place].pair];
}

static inline int od_pair_part(const od_world *world, const od_pair *pair, int side) {
    return world->geoms.items[pair->geoms[side]].part;
}

#define OD_EACH_PAIR_EDGE(edge, world, rigid)                  \
    for (int edge = (rigid)->first_pair_edge; edge != OD_NONE; \
         edge = od_edge_pair(world, edge)->next_edge[edge % 2])

#define OD_EACH_EDGE_OF_PART(edge, world, part)                    \
    for (int edge = (world)->parts.items[part].first_pair_edge,    \
             edge##s_left = (world)->parts.items[part].pair_count; \
         edge##s_left-- > 0; edge = od_edge_pair(world, edge)->next_edge[edge % 2])

#define OD_EACH_MANIFOLD(manifold, world, pair)                                                   \
    for (od_contact_manifold *manifold = od_manifold_at(world, (pair)->first_manifold); manifold; \
         manifold = od_manifold_at(world, manifold->next))

void od_pair_add(od_world *world, int geom_a, int geom_b);
void od_pair_remove(od_world *world, int pair);
void od_pair_activate(od_world *world, int pair);

/* Has a pair's manifolds, or every pair's, found anew when it is next active. */
void od_pair_invalidate(od_pair *pair);
void od_pairs_invalidate(od_world *world);

/* Takes dead pairs, and those in which nothing is awake, off the active list. */
void od_pairs_retire(od_world *world);

/* Replaces the manifolds. Threads may do this at once, for pairs that have room. */
void od_pair_set_manifolds(od_world *world, od_pair *pair, const od_contact_manifold *manifolds,
                           int count);
bool od_pair_has_room(const od_world *world, const od_pair *pair,
                      const od_contact_manifold *manifolds, int count);

/* Whether its manifolds hold through a move of the second centre past the first, with turning that
 * moves points by so much more. What travels together, as cargo does, keeps its manifolds. */
static inline bool od_pair_holds(const od_world *world, const od_pair *pair, od_vec3 move,
                                 double turning) {
    const od_rigid *a = &world->rigids.items[pair->rigids[0]];
    const od_rigid *b = &world->rigids.items[pair->rigids[1]];
    double left = pair->valid_travel - a->turn_travel - b->turn_travel - turning;
    od_vec3 strayed = od_sub(od_sub(b->pose.position, a->pose.position), pair->offset);
    return left > 0 && od_max(od_length_squared(strayed),
                              od_length_squared(od_add(strayed, move))) < left * left;
}

#endif
