#include "physics/space/pair_order.h"

/* Pairs are moved once more are out of place than the cache would hold, and one in so many too. */
enum { FEWEST_MISPLACED = 2000, PAIRS_PER_MISPLACED = 3 };

/* A dead pair may have the geoms of a living one, but then their order does not matter. */
static inline int compare_entries(const void *left, const void *right) {
    const od_active_entry *a = left;
    const od_active_entry *b = right;
    return a->later_geom != b->later_geom ? a->later_geom - b->later_geom
                                          : a->earlier_geom - b->earlier_geom;
}

static void sort_active_pairs(od_tick *tick) {
    od_world *world = tick->world;
    od_active_entry *entries = world->active_pairs.items;
    int count = world->active_pairs.count;
    int sorted = 1;
    while (sorted < count && compare_entries(&entries[sorted - 1], &entries[sorted]) <= 0) {
        sorted++;
    }
    int added = count - sorted;
    od_active_entry *newcomers =
        added > 0 ? od_tick_scratch(tick, (size_t)added * sizeof *entries) : NULL;
    if (!newcomers) {
        return;
    }
    memcpy(newcomers, &entries[sorted], (size_t)added * sizeof *entries);
    qsort(newcomers, (size_t)added, sizeof *entries, compare_entries);
    world->misplaced_count += added;
    while (added > 0) {
        bool old_is_last =
            sorted > 0 && compare_entries(&entries[sorted - 1], &newcomers[added - 1]) > 0;
        entries[--count] = old_is_last ? entries[--sorted] : newcomers[--added];
    }
}

/* The active pairs come first, and vacant slots are left out. Returns the count. */
static int renumber(od_world *world, int *new_index) {
    int count = 0;
    for (; count < world->active_pairs.count; count++) {
        new_index[world->active_pairs.items[count].pair] = count;
        world->active_pairs.items[count].pair = count;
    }
    for (int i = 0; i < world->pairs.count; i++) {
        const od_pair *pair = &world->pairs.items[i];
        if (!pair->active) {
            new_index[i] = pair->dead ? OD_NONE : count++;
        }
    }
    return count;
}

static int renumbered_edge(const int *new_index, int edge) {
    return edge == OD_NONE ? OD_NONE : 2 * new_index[edge / 2] + edge % 2;
}

static void move_pairs(od_tick *tick) {
    od_world *world = tick->world;
    size_t slots = (size_t)world->pairs.count;
    od_pair *moved = od_tick_scratch(tick, slots * (sizeof(od_pair) + sizeof(int)));
    if (!moved) {
        return;
    }
    int *new_index = (int *)(moved + slots);
    int count = renumber(world, new_index);
    for (int i = 0; i < world->pairs.count; i++) {
        od_pair pair = world->pairs.items[i];
        for (int side = 0; side < 2 && !pair.dead; side++) {
            pair.next_edge[side] = renumbered_edge(new_index, pair.next_edge[side]);
            pair.previous_edge[side] = renumbered_edge(new_index, pair.previous_edge[side]);
            if (pair.previous_edge[side] == OD_NONE) {
                world->rigids.items[pair.rigids[side]].first_pair_edge = 2 * new_index[i] + side;
            }
        }
        if (new_index[i] != OD_NONE) {
            moved[new_index[i]] = pair;
        }
    }
    for (od_part *part = world->parts.items; part < world->parts.items + world->parts.count;
         part++) {
        if (part->pair_count > 0) {
            part->first_pair_edge = renumbered_edge(new_index, part->first_pair_edge);
        }
    }
    memcpy(world->pairs.items, moved, (size_t)count * sizeof *moved);
    world->pairs.count = count;
    world->pairs.vacant.count = 0;
}

static void move_manifolds(od_tick *tick) {
    od_world *world = tick->world;
    od_manifold_store *store = &world->manifolds;
    double *words = od_tick_scratch(tick, (size_t)store->words.count * sizeof *words);
    if (!words || store->words.count == 0) {
        return;
    }
    int count = 0;
    for (int i = 0; i < world->pairs.count; i++) {
        int *joint = &world->pairs.items[i].first_manifold;
        while (*joint != OD_NONE) {
            const od_contact_manifold *manifold = od_manifold_at(world, *joint);
            od_contact_manifold *copy =
                memcpy(&words[count], manifold, od_manifold_size(manifold->capacity));
            *joint = count;
            joint = &copy->next;
            count += od_manifold_words(manifold->capacity);
        }
    }
    od_manifold_store_refill(store, words, count);
}

void od_order_pairs(od_tick *tick) {
    od_world *world = tick->world;
    sort_active_pairs(tick);
    if (world->misplaced_count > FEWEST_MISPLACED + world->pairs.count / PAIRS_PER_MISPLACED) {
        world->misplaced_count = 0;
        move_pairs(tick);
        move_manifolds(tick);
    }
}
