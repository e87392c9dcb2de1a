#include "physics/space/wake.h"

#include "physics/space/pair.h"
#include "physics/space/space.h"
#include "physics/state/joint.h"

static void wake_one(od_world *world, int index) {
    od_rigid *rigid = &world->rigids.items[index];
    if (world->awake.count > 0 && od_array_last(&world->awake).id > rigid->id) {
        world->awake_disordered = true;
    }
    od_world_check_memory(world, od_array_push(&world->awake, (od_awake_entry){rigid->id, index}));
    world->approaches++;
    rigid->awake = true;
    rigid->rest_time = 0;
    rigid->next_sleeper = index;
    od_space_relayer(world, index);
    OD_EACH_PAIR_EDGE (edge, world, rigid) {
        od_pair_activate(world, edge / 2);
    }
}

void od_wake(od_world *world, int index) {
    od_rigid *rigids = world->rigids.items;
    rigids[index].rest_time = 0;
    while (!rigids[index].awake && rigids[index].motion != OD_STATIC) {
        int next = rigids[index].next_sleeper;
        wake_one(world, index);
        index = next;
    }
}

void od_wake_joint(od_world *world, const od_joint_data *joint) {
    for (int side = 0; side < 2 && !joint->broken; side++) {
        int rigid = joint->rigids[side];
        if (rigid != OD_NONE && world->rigids.items[rigid].motion == OD_DYNAMIC) {
            od_wake(world, rigid);
        }
    }
}

static void wake_across(od_world *world, int edge) {
    const od_pair *pair = od_edge_pair(world, edge);
    if (!pair->sensing &&
        (pair->first_manifold != OD_NONE || pair->valid_travel == OD_PAIR_DISTURBED)) {
        od_wake(world, pair->rigids[1 - edge % 2]);
    }
}

void od_wake_around_part(od_world *world, int part) {
    od_wake(world, world->parts.items[part].rigid);
    OD_EACH_EDGE_OF_PART (edge, world, part) {
        wake_across(world, edge);
    }
}

void od_wake_with_neighbours(od_world *world, int index) {
    const od_rigid *rigid = &world->rigids.items[index];
    od_wake(world, index);
    OD_EACH_PAIR_EDGE (edge, world, rigid) {
        wake_across(world, edge);
    }
    OD_EACH_JOINT_EDGE (edge, world, rigid) {
        od_wake_joint(world, od_edge_joint(world, edge));
    }
}

void od_wake_all(od_world *world) {
    for (int i = 0; i < world->rigids.count; i++) {
        if (world->rigids.items[i].id != 0) {
            od_wake(world, i);
        }
    }
}

static int compare_ids(const void *left, const void *right) {
    uint32_t a = ((const od_awake_entry *)left)->id;
    uint32_t b = ((const od_awake_entry *)right)->id;
    return (a > b) - (a < b);
}

void od_drop_stale_entries(od_world *world) {
    int kept = 0;
    for (int i = 0; i < world->awake.count; i++) {
        od_awake_entry entry = world->awake.items[i];
        const od_rigid *rigid = &world->rigids.items[entry.rigid];
        if (rigid->id == entry.id && rigid->awake) {
            world->awake.items[kept++] = entry;
        }
    }
    world->awake.count = kept;
}

void od_tidy_awake(od_world *world) {
    if (world->awake_disordered) {
        od_drop_stale_entries(world);
        od_array_sort(&world->awake, compare_ids);
        world->awake_disordered = false;
    }
}
