#include "physics/space/pair.h"

#include "base/scalar.h"

static od_part *part_of_edge(const od_world *world, int edge) {
    return &world->parts.items[od_pair_part(world, od_edge_pair(world, edge), edge % 2)];
}

/* Before its part's first edge, or else at the head. */
static void link_edge(od_world *world, int edge) {
    od_pair *pair = od_edge_pair(world, edge);
    od_rigid *rigid = &world->rigids.items[pair->rigids[edge % 2]];
    od_part *part = part_of_edge(world, edge);
    int next = part->pair_count > 0 ? part->first_pair_edge : rigid->first_pair_edge;
    int previous = OD_NONE;
    if (next != OD_NONE) {
        previous = od_edge_pair(world, next)->previous_edge[next % 2];
        od_edge_pair(world, next)->previous_edge[next % 2] = edge;
    }
    if (previous == OD_NONE) {
        rigid->first_pair_edge = edge;
    } else {
        od_edge_pair(world, previous)->next_edge[previous % 2] = edge;
    }
    pair->previous_edge[edge % 2] = previous;
    pair->next_edge[edge % 2] = next;
    part->first_pair_edge = edge;
    part->pair_count++;
    rigid->pair_count++;
}

static void unlink_edge(od_world *world, int edge) {
    const od_pair *pair = od_edge_pair(world, edge);
    od_rigid *rigid = &world->rigids.items[pair->rigids[edge % 2]];
    int previous = pair->previous_edge[edge % 2];
    int next = pair->next_edge[edge % 2];
    if (previous == OD_NONE) {
        rigid->first_pair_edge = next;
    } else {
        od_edge_pair(world, previous)->next_edge[previous % 2] = next;
    }
    if (next != OD_NONE) {
        od_edge_pair(world, next)->previous_edge[next % 2] = previous;
    }
    od_part *part = part_of_edge(world, edge);
    if (part->first_pair_edge == edge) {
        part->first_pair_edge = next;
    }
    part->pair_count--;
    rigid->pair_count--;
}

void od_pair_add(od_world *world, int geom_a, int geom_b) {
    if (!od_world_check_memory(world, od_slots_reserve(&world->pairs, 1))) {
        return;
    }
    const od_part *a = &world->parts.items[world->geoms.items[geom_a].part];
    const od_part *b = &world->parts.items[world->geoms.items[geom_b].part];
    bool pushes = world->rigids.items[a->rigid].motion == OD_DYNAMIC ||
                  world->rigids.items[b->rigid].motion == OD_DYNAMIC;
    int index = od_slots_take(&world->pairs);
    od_pair *pair = &world->pairs.items[index];
    *pair = (od_pair){.first_manifold = OD_NONE,
                      .allowed = true,
                      .sensing = a->trigger || b->trigger || !pushes,
                      .valid_travel = OD_PAIR_DISTURBED};
    int side_of_a = a->id < b->id ? 0 : 1;
    pair->geoms[side_of_a] = geom_a;
    pair->geoms[1 - side_of_a] = geom_b;
    pair->rigids[side_of_a] = a->rigid;
    pair->rigids[1 - side_of_a] = b->rigid;
    link_edge(world, 2 * index);
    link_edge(world, 2 * index + 1);
    od_pair_activate(world, index);
}

void od_pair_remove(od_world *world, int index) {
    od_pair *pair = &world->pairs.items[index];
    od_pair_set_manifolds(world, pair, NULL, 0);
    unlink_edge(world, 2 * index);
    unlink_edge(world, 2 * index + 1);
    pair->dead = true;
    pair->touching = pair->was_touching = false;
    if (pair->active) {
        world->has_idle_pairs = true;
    } else {
        od_slots_vacate(&world->pairs, index);
    }
}

static bool has_awake_rigid(const od_world *world, const od_pair *pair) {
    return world->rigids.items[pair->rigids[0]].awake || world->rigids.items[pair->rigids[1]].awake;
}

void od_pair_activate(od_world *world, int index) {
    od_pair *pair = &world->pairs.items[index];
    world->has_idle_pairs |= !has_awake_rigid(world, pair);
    if (!pair->active) {
        od_active_entry entry = {od_max_int(pair->geoms[0], pair->geoms[1]),
                                 od_min_int(pair->geoms[0], pair->geoms[1]), index};
        pair->active = od_world_check_memory(world, od_array_push(&world->active_pairs, entry));
    }
}

void od_pair_invalidate(od_pair *pair) {
    pair->valid_travel = od_min(pair->valid_travel, OD_PAIR_EXPIRED);
}

void od_pairs_invalidate(od_world *world) {
    for (int i = 0; i < world->pairs.count; i++) {
        od_pair_invalidate(&world->pairs.items[i]);
    }
}

void od_pairs_retire(od_world *world) {
    if (!world->has_idle_pairs) {
        return;
    }
    world->has_idle_pairs = false;
    int kept = 0;
    for (int i = 0; i < world->active_pairs.count; i++) {
        int index = world->active_pairs.items[i].pair;
        od_pair *pair = &world->pairs.items[index];
        if (pair->dead) {
            od_slots_vacate(&world->pairs, index);
            continue;
        }
        bool awake = has_awake_rigid(world, pair);
        pair->active = awake || pair->valid_travel == OD_PAIR_DISTURBED;
        if (pair->active) {
            world->has_idle_pairs |= !awake;
            world->active_pairs.items[kept++] = world->active_pairs.items[i];
        }
    }
    world->active_pairs.count = kept;
}

bool od_pair_has_room(const od_world *world, const od_pair *pair,
                      const od_contact_manifold *manifolds, int count) {
    int i = 0;
    OD_EACH_MANIFOLD (manifold, world, pair) {
        if (i == count || manifold->capacity < manifolds[i++].count) {
            return false;
        }
    }
    return i == count;
}

static void vacate_manifolds(od_world *world, od_pair *pair) {
    while (pair->first_manifold != OD_NONE) {
        od_manifold_store_vacate(&world->manifolds, pair->first_manifold);
        pair->first_manifold = od_manifold_at(world, pair->first_manifold)->next;
    }
}

static void make_room(od_world *world, od_pair *pair, const od_contact_manifold *manifolds,
                      int count) {
    vacate_manifolds(world, pair);
    world->misplaced_count += count;
    for (int i = count - 1; i >= 0; i--) {
        int index = od_manifold_store_take(&world->manifolds, manifolds[i].count);
        if (!od_world_check_memory(world, index != OD_NONE)) {
            vacate_manifolds(world, pair);
            return;
        }
        od_manifold_at(world, index)->next = pair->first_manifold;
        pair->first_manifold = index;
    }
}

void od_pair_set_manifolds(od_world *world, od_pair *pair, const od_contact_manifold *manifolds,
                           int count) {
    if (!od_pair_has_room(world, pair, manifolds, count)) {
        make_room(world, pair, manifolds, count);
    }
    OD_EACH_MANIFOLD (manifold, world, pair) {
        int next = manifold->next;
        uint8_t capacity = manifold->capacity;
        memcpy(manifold, manifolds, od_manifold_size(manifolds->count));
        manifold->next = next;
        manifold->capacity = capacity;
        manifolds++;
    }
}
