#include "physics/pair.h"

#include "base/scalar.h"

static void link_edge(od_world *world, int edge) {
    od_pair *pair = od_edge_pair(world, edge);
    od_rigid *rigid = &world->rigids.items[pair->rigids[edge % 2]];
    int head = rigid->first_pair_edge;
    pair->previous_edge[edge % 2] = OD_NONE;
    pair->next_edge[edge % 2] = head;
    if (head != OD_NONE) {
        od_edge_pair(world, head)->previous_edge[head % 2] = edge;
    }
    rigid->first_pair_edge = edge;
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
    *pair = (od_pair){.first_patch = OD_NONE,
                      .allowed = true,
                      .sensing = a->trigger || b->trigger || !pushes,
                      .valid_travel = -1};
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
    od_pair_set_patches(world, pair, NULL, 0);
    unlink_edge(world, 2 * index);
    unlink_edge(world, 2 * index + 1);
    pair->dead = true;
    pair->touching = pair->was_touching = false;
    if (!pair->active) {
        od_slots_vacate(&world->pairs, index);
    }
}

void od_pair_activate(od_world *world, int index) {
    od_pair *pair = &world->pairs.items[index];
    if (!pair->active) {
        pair->active = od_world_check_memory(world, od_array_push(&world->active_pairs, index));
    }
}

void od_pairs_invalidate(od_world *world) {
    for (int i = 0; i < world->pairs.count; i++) {
        world->pairs.items[i].valid_travel = od_min(world->pairs.items[i].valid_travel, 0);
    }
}

/* The order is kept, so that what happens in one island never reorders another's contacts. */
void od_pairs_retire(od_world *world) {
    const od_rigid *rigids = world->rigids.items;
    int kept = 0;
    for (int i = 0; i < world->active_pairs.count; i++) {
        int index = world->active_pairs.items[i];
        od_pair *pair = &world->pairs.items[index];
        if (pair->dead) {
            od_slots_vacate(&world->pairs, index);
            continue;
        }
        pair->active = rigids[pair->rigids[0]].awake || rigids[pair->rigids[1]].awake ||
                       pair->valid_travel < 0;
        if (pair->active) {
            world->active_pairs.items[kept++] = index;
        }
    }
    world->active_pairs.count = kept;
}

int od_pair_patch_count(const od_world *world, const od_pair *pair) {
    int count = 0;
    OD_EACH_PATCH (patch, world, pair) {
        count++;
    }
    return count;
}

static void resize_patches(od_world *world, od_pair *pair, int from, int to) {
    for (int count = from; count > to; count--) {
        int index = pair->first_patch;
        pair->first_patch = world->patches.items[index].next;
        od_slots_vacate(&world->patches, index);
    }
    for (int count = from; count < to; count++) {
        if (!od_world_check_memory(world, od_slots_reserve(&world->patches, 1))) {
            return;
        }
        int index = od_slots_take(&world->patches);
        world->patches.items[index].next = pair->first_patch;
        pair->first_patch = index;
    }
}

void od_pair_set_patches(od_world *world, od_pair *pair, const od_patch *patches, int count) {
    resize_patches(world, pair, od_pair_patch_count(world, pair), count);
    od_patch *patch = od_patch_at(world, pair->first_patch);
    for (int i = 0; i < count && patch; i++) {
        int next = patch->next;
        memcpy(patch, &patches[i], od_patch_size(patches[i].count));
        patch->next = next;
        patch = od_patch_at(world, next);
    }
}
