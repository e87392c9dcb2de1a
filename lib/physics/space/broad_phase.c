#include "physics/space/broad_phase.h"

#include "physics/space/filter.h"
#include "physics/space/ode_space.h"
#include "physics/space/pair.h"
#include "physics/space/pair_limit.h"

enum { GEOMS_PER_CHUNK = 64 };

static void mark_partners(const od_world *world, od_worker *worker, int geom, int mark) {
    OD_EACH_EDGE_OF_PART (edge, world, world->geoms.items[geom].part) {
        const od_pair *pair = od_edge_pair(world, edge);
        if (pair->geoms[edge % 2] == geom) {
            worker->partner_of.items[pair->geoms[1 - edge % 2]] = mark;
        }
    }
}

static bool search_around(const od_world *world, od_worker *worker, int index) {
    const od_geom *geom = &world->geoms.items[index];
    worker->found.count = 0;
    if (!od_find_overlapping(world, index, &worker->found)) {
        return false;
    }
    worker->overlaps += worker->found.count;
    bool noted = true;
    mark_partners(world, worker, index, index);
    for (int i = 0; i < worker->found.count && noted; i++) {
        int other_index = worker->found.items[i];
        if (worker->partner_of.items[other_index] == index) {
            continue;
        }
        const od_geom *other = &world->geoms.items[other_index];
        worker->approaches |= other->swept && other->layer == OD_LAYER_SLEEPING;
        bool found_by_other = other->moved && other_index < index;
        if (!found_by_other && od_space_allows(world, geom, other)) {
            noted = od_array_push(&worker->new_pairs, (od_geom_pair){{index, other_index}});
        }
    }
    mark_partners(world, worker, index, OD_NONE);
    return noted;
}

static bool is_past_limit(const od_world *world, const od_worker *worker) {
    int64_t pairs =
        (int64_t)world->pairs.count - world->pairs.vacant.count + worker->new_pairs.count;
    return od_tally_exceeds((od_pair_tally){pairs, worker->overlaps}, od_pair_limit(world));
}

/* A worker that passes the limit alone stops, since then the sum does too. */
static void search_chunk(void *context, int begin, int end, int worker_index) {
    od_tick *tick = context;
    od_worker *worker = &tick->workers.items[worker_index];
    for (int i = begin; i < end && !is_past_limit(tick->world, worker); i++) {
        worker->out_of_memory |=
            !search_around(tick->world, worker, tick->world->moved_geoms.items[i]);
    }
}

static bool prepare_worker(od_worker *worker, int geom_count) {
    worker->new_pairs.count = 0;
    worker->overlaps = 0;
    worker->approaches = false;
    worker->out_of_memory = false;
    while (worker->partner_of.count < geom_count) {
        if (!od_array_push(&worker->partner_of, OD_NONE)) {
            return false;
        }
    }
    return true;
}

/* Removed geoms leave their numbers in the list, and their slots may have been taken again. */
static void drop_stale_moves(od_world *world) {
    int kept = 0;
    for (int i = 0; i < world->moved_geoms.count; i++) {
        od_geom *geom = &world->geoms.items[world->moved_geoms.items[i]];
        if (geom->shape && geom->moved) {
            world->moved_geoms.items[kept++] = world->moved_geoms.items[i];
        }
        geom->moved = false;
    }
    world->moved_geoms.count = kept;
}

static void set_moved(od_world *world, bool moved) {
    for (int i = 0; i < world->moved_geoms.count; i++) {
        world->geoms.items[world->moved_geoms.items[i]].moved = moved;
    }
}

static int compare_geom_pairs(const void *left, const void *right) {
    const int *a = ((const od_geom_pair *)left)->geoms;
    const int *b = ((const od_geom_pair *)right)->geoms;
    return a[0] != b[0] ? a[0] - b[0] : a[1] - b[1];
}

/* ODE finds the pairs that are known too. Nothing can stop its search, so one that could be long
 * is counted beforehand. */
static void search_in_ode(od_tick *tick) {
    od_world *world = tick->world;
    od_worker *worker = &tick->workers.items[0];
    if ((int64_t)world->moved_geoms.count * world->geoms.count >
        od_pair_limit(world).overlaps / OD_OVERLAPS_PER_PAIR) {
        od_check_pair_limit(tick, false);
    }
    if (tick->fault.kind != OD_NO_PAIR_FAULT) {
        return;
    }
    worker->approaches = true; /* ODE does not tell */
    od_geom_pairs *pairs = &worker->new_pairs;
    worker->out_of_memory = !od_ode_space_find_overlaps(tick->ode_space, world, pairs);
    od_array_sort(pairs, compare_geom_pairs);
    int kept = 0;
    for (int i = 0; i < pairs->count;) {
        int searcher = pairs->items[i].geoms[0];
        mark_partners(world, worker, searcher, searcher);
        for (; i < pairs->count && pairs->items[i].geoms[0] == searcher; i++) {
            if (worker->partner_of.items[pairs->items[i].geoms[1]] != searcher) {
                pairs->items[kept++] = pairs->items[i];
            }
        }
        mark_partners(world, worker, searcher, OD_NONE);
    }
    pairs->count = kept;
}

/* Sorting makes the order independent of the trees' layout and of the threads. */
static void add_found_pairs(od_tick *tick) {
    od_worker *first = &tick->workers.items[0];
    for (int i = 1; i < tick->workers.count; i++) {
        const od_worker *worker = &tick->workers.items[i];
        first->out_of_memory |= worker->out_of_memory;
        first->overlaps += worker->overlaps;
        first->approaches |= worker->approaches;
        for (int k = 0; k < worker->new_pairs.count; k++) {
            first->out_of_memory |= !od_array_push(&first->new_pairs, worker->new_pairs.items[k]);
        }
    }
    od_world_check_memory(tick->world, !first->out_of_memory);
    tick->world->approaches += first->approaches;
    if (is_past_limit(tick->world, first)) {
        od_check_pair_limit(tick, true);
        return;
    }
    od_array_sort(&first->new_pairs, compare_geom_pairs);
    for (int i = 0; i < first->new_pairs.count; i++) {
        const int *geoms = first->new_pairs.items[i].geoms;
        od_pair_add(tick->world, geoms[0], geoms[1]);
    }
}

void od_find_new_pairs(od_tick *tick) {
    od_world *world = tick->world;
    if ((tick->ode_space && !od_ode_space_follow_tick(tick)) || world->moved_geoms.count == 0) {
        return;
    }
    for (int layer = 0; layer < OD_LAYERS; layer++) {
        od_world_check_memory(world, od_tree_tidy(&world->trees[layer]));
    }
    for (int i = 0; i < tick->workers.count; i++) {
        od_world_check_memory(world, prepare_worker(&tick->workers.items[i], world->geoms.count));
    }
    if (world->out_of_memory) {
        return;
    }
    drop_stale_moves(world);
    set_moved(world, true);
    if (tick->ode_space) {
        search_in_ode(tick);
    } else {
        od_parallel_for(tick->threads, world->moved_geoms.count, GEOMS_PER_CHUNK, search_chunk,
                        tick);
    }
    set_moved(world, false);
    world->moved_geoms.count = 0;
    add_found_pairs(tick);
}
