#include "physics/contact_list.h"

#include "base/scalar.h"
#include "physics/pair.h"

/* A soft pair is as stiff as its material says, however many points press. */
static void share_softness(const od_world *world, const od_pair *pair) {
    int pressing = 0;
    OD_EACH_PATCH (patch, world, pair) {
        for (int i = 0; i < patch->count; i++) {
            const od_patch_point *point = &patch->points[i];
            pressing +=
                point->separation <= od_max(point->approach_speed, 0) * world->settings.step + 1e-7;
        }
    }
    OD_EACH_PATCH (patch, world, pair) {
        patch->share = 1.0F / (float)od_max_int(pressing, 1);
    }
}

static void note_blow(od_tick *tick, const int movers[2], const od_patch *patch) {
    tick->has_bounce = true;
    for (int side = 0; side < 2; side++) {
        od_mover *mover = &tick->movers.items[movers[side]];
        for (int i = 0; i < patch->count && mover->inverse_mass > 0; i++) {
            mover->blow_speed = od_max(mover->blow_speed, patch->points[i].rebound_speed);
        }
    }
}

static void list_pair(od_tick *tick, const od_pair *pair) {
    od_world *world = tick->world;
    od_tick_contact contact = {.movers = {world->rigids.items[pair->rigids[0]].mover,
                                          world->rigids.items[pair->rigids[1]].mover}};
    OD_EACH_PATCH (patch, world, pair) {
        if (patch->count == 0) {
            continue;
        }
        if (od_surface_is_soft(&patch->surface)) {
            share_softness(world, pair);
        }
        if (patch->bounces) {
            note_blow(tick, contact.movers, patch);
        }
        contact.pair = (int)(pair - world->pairs.items);
        contact.patch = od_patch_index(&world->patches, patch);
        contact.point_count = patch->count;
        od_world_check_memory(world, od_array_push(&tick->contacts, contact));
    }
}

void od_list_contacts(od_tick *tick) {
    od_world *world = tick->world;
    const od_rigid *rigids = world->rigids.items;
    tick->contacts.count = 0;
    tick->has_bounce = false;
    for (int i = 0; i < tick->pair_outcomes.count; i++) {
        if (tick->pair_outcomes.items[i] < OD_PAIR_HAS_PATCHES) {
            continue;
        }
        od_pair *pair = od_active_pair(world, i);
        const od_rigid *a = &rigids[pair->rigids[0]];
        const od_rigid *b = &rigids[pair->rigids[1]];
        if (!od_rigid_is_asleep(a) && !od_rigid_is_asleep(b)) {
            list_pair(tick, pair);
        } else if (a->awake || b->awake) {
            pair->valid_travel = 0; /* no solver will keep its separations up to date */
        }
    }
}
