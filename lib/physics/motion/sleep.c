#include "physics/motion/sleep.h"

#include "physics/joint/link.h"
#include "physics/space/pair.h"
#include "physics/space/space.h"

static const double REST_BEFORE_SLEEP = 0.5;

static void wake_one(od_world *world, int index) {
    od_rigid *rigid = &world->rigids.items[index];
    if (world->awake.count > 0 && od_array_last(&world->awake).id > rigid->id) {
        world->awake_disordered = true;
    }
    od_world_check_memory(world, od_array_push(&world->awake, (od_awake_entry){rigid->id, index}));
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

void od_wake_with_neighbours(od_world *world, int index) {
    const od_rigid *rigid = &world->rigids.items[index];
    od_wake(world, index);
    OD_EACH_PAIR_EDGE (edge, world, rigid) {
        const od_pair *pair = od_edge_pair(world, edge);
        if (!pair->sensing &&
            (pair->first_patch != OD_NONE || pair->valid_travel == OD_PAIR_DISTURBED)) {
            od_wake(world, pair->rigids[1 - edge % 2]);
        }
    }
    OD_EACH_JOINT_EDGE (edge, world, rigid) {
        od_link_wake(world, od_edge_link(world, edge));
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

static void drop_stale_entries(od_world *world) {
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
        drop_stale_entries(world);
        od_array_sort(&world->awake, compare_ids);
        world->awake_disordered = false;
    }
}

static void put_to_rest(od_world *world, int index, int next_sleeper) {
    od_rigid *rigid = &world->rigids.items[index];
    rigid->awake = false;
    rigid->mover = 0;
    rigid->pace = 0;
    rigid->velocity = (od_twist){0};
    rigid->spin_kick = (od_float3){0};
    rigid->previous_pose = rigid->pose;
    rigid->next_sleeper = next_sleeper;
    od_space_relayer(world, index);
}

static bool has_rested(const od_tick *tick, const od_island *island) {
    const od_world *world = tick->world;
    const od_rigid *first = &world->rigids.items[tick->movers.items[island->first_mover].rigid];
    if (first->motion == OD_KINEMATIC) {
        return !od_rigid_wakes_others(first);
    }
    /* However weak gravity is, what nothing holds keeps falling. */
    if (!world->settings.sleep ||
        (od_island_is_free(island) && tick->movers.items[island->first_mover].coasting &&
         od_length_squared(world->settings.gravity) > 0)) {
        return false;
    }
    OD_EACH_MOVER (mover, tick, island) {
        if (world->rigids.items[mover->rigid].rest_time < REST_BEFORE_SLEEP) {
            return false;
        }
    }
    return true;
}

void od_fall_asleep(od_tick *tick) {
    od_world *world = tick->world;
    bool any = false;
    for (int i = 0; i < tick->islands.count; i++) {
        const od_island *island = &tick->islands.items[i];
        if (!has_rested(tick, island)) {
            continue;
        }
        any = true;
        OD_EACH_MOVER (mover, tick, island) {
            int next = mover->next != OD_NONE ? mover->next : island->first_mover;
            put_to_rest(world, mover->rigid, tick->movers.items[next].rigid);
        }
    }
    if (any) {
        drop_stale_entries(world);
        world->has_idle_pairs = true;
    }
}
