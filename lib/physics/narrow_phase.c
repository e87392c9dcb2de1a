#include "physics/narrow_phase.h"

#include "base/scalar.h"
#include "physics/look_ahead.h"
#include "physics/pair.h"
#include "physics/patch.h"
#include "physics/sleep.h"
#include "physics/space.h"

enum { PAIRS_PER_CHUNK = 128 };

/* Patches are kept while their bodies move less than this share of the smaller core. */
static const double REUSE_SHARE_OF_CORE = 0.004;

/* Slow pairs look this much farther, to learn how long they can be left alone. */
static const double SCOUT_SHARE_OF_CORE = 0.05;
static const double LARGEST_CORE = 0.25;

static const double WAKING_GAP = 1e-4;

typedef enum pair_outcome {
    NO_PATCHES,
    HAS_PATCHES,
    REACHES_SLEEPER,
    NEEDS_ROOM, /* its count of patches changes, which only one thread may arrange */
} pair_outcome;

bool od_pair_is_live(const od_tick *tick, const od_pair *pair) {
    const od_geom *geoms = tick->world->geoms.items;
    return pair->allowed &&
           od_box_overlaps(&geoms[pair->geoms[0]].box, &geoms[pair->geoms[1]].box) &&
           (!tick->hooks.allow_pair || tick->hooks.allow_pair(tick->hooks.context, pair));
}

int od_find_patches(const od_tick *tick, const od_pair *pair, double margin,
                    od_patch patches[OD_MAX_MANIFOLDS]) {
    const od_world *world = tick->world;
    const od_geom *a = &world->geoms.items[pair->geoms[0]];
    const od_geom *b = &world->geoms.items[pair->geoms[1]];
    od_manifold manifolds[OD_MAX_MANIFOLDS];
    int count =
        tick->hooks.collide
            ? tick->hooks.collide(tick->hooks.context, pair, margin, manifolds)
            : od_collide(a->shape, &a->world_pose, b->shape, &b->world_pose, margin, manifolds);
    const od_vec3 centers[2] = {world->rigids.items[a->rigid].pose.position,
                                world->rigids.items[b->rigid].pose.position};
    for (int i = 0; i < count; i++) {
        od_patch_from_manifold(&patches[i], &manifolds[i], centers);
        od_patch_dress(&patches[i], world, pair);
        od_patch_assess(&patches[i], world, pair);
    }
    return count;
}

/* How far the two surfaces can close in the tick. */
static double closing_distance(const od_world *world, const od_pair *pair) {
    const od_twist *a = &world->rigids.items[pair->rigids[0]].velocity;
    const od_twist *b = &world->rigids.items[pair->rigids[1]].velocity;
    double speed = od_distance(a->linear, b->linear) +
                   od_length(a->angular) * world->geoms.items[pair->geoms[0]].lever +
                   od_length(b->angular) * world->geoms.items[pair->geoms[1]].lever;
    return speed * world->settings.step;
}

/* Finds the patches that may carry force in this tick, and how far they can be trusted. */
static int find_near_patches(const od_tick *tick, const od_pair *pair, od_patch *patches,
                             double *valid_distance) {
    const od_world *world = tick->world;
    const od_geom *geoms = world->geoms.items;
    double core = od_min(
        od_min(geoms[pair->geoms[0]].core_radius, geoms[pair->geoms[1]].core_radius), LARGEST_CORE);
    double margin = od_contact_margin(&world->settings);
    double reach = od_max(closing_distance(world, pair), SCOUT_SHARE_OF_CORE * core);
    int found = od_find_patches(tick, pair, margin + reach, patches);

    int count = 0;
    *valid_distance = reach;
    for (int i = 0; i < found; i++) {
        if (od_patch_separation_after(&patches[i], world->settings.step) >= margin) {
            *valid_distance =
                od_min(*valid_distance, od_patch_separation(&patches[i]) - margin / 2);
        } else if (i != count++) {
            patches[count - 1] = patches[i];
        }
    }
    if (count == 0) {
        return 0;
    }
    *valid_distance = od_min(REUSE_SHARE_OF_CORE * core, margin / 2);
    od_patches_inherit(patches, count, world, pair);
    return tick->hooks.collide ? count : od_look_ahead(world, pair, patches, count);
}

static pair_outcome update_pair(const od_tick *tick, od_pair *pair, bool may_make_room) {
    if (pair->dead || pair->sensing) {
        return NO_PATCHES;
    }
    od_world *world = tick->world;
    const od_rigid *a = &world->rigids.items[pair->rigids[0]];
    const od_rigid *b = &world->rigids.items[pair->rigids[1]];
    double travel = a->travel + b->travel;
    bool holds = travel + a->pace + b->pace < pair->valid_travel && !tick->hooks.collide;
    bool live = (holds && !tick->hooks.allow_pair) || od_pair_is_live(tick, pair);
    if (holds && live) {
        OD_EACH_PATCH (patch, world, pair) {
            od_patch_assess(patch, world, pair);
        }
    } else {
        od_patch patches[OD_MAX_MANIFOLDS];
        double valid_distance = 0;
        int count = live ? find_near_patches(tick, pair, patches, &valid_distance) : 0;
        if (!may_make_room && count != od_pair_patch_count(world, pair)) {
            return NEEDS_ROOM;
        }
        od_pair_set_patches(world, pair, patches, count);
        pair->valid_travel = live ? travel + valid_distance : 0;
    }
    if (pair->first_patch == OD_NONE) {
        return NO_PATCHES;
    }
    return od_rigid_is_asleep(a) || od_rigid_is_asleep(b) ? REACHES_SLEEPER : HAS_PATCHES;
}

void od_filter_patches(const od_tick *tick, od_pair *pair) {
    OD_EACH_PATCH (patch, tick->world, pair) {
        od_patch_dress(patch, tick->world, pair);
        if (tick->hooks.allow_patch(tick->hooks.context, pair, patch)) {
            od_patch_assess(patch, tick->world, pair);
        } else {
            patch->count = 0;
            pair->valid_travel = 0;
        }
    }
}

static void wake_if_reached(od_world *world, const od_pair *pair) {
    OD_EACH_PATCH (patch, world, pair) {
        if (od_patch_separation_after(patch, world->settings.step) >= WAKING_GAP) {
            continue;
        }
        for (int side = 0; side < 2; side++) {
            if (od_rigid_wakes_others(&world->rigids.items[pair->rigids[side]])) {
                od_wake(world, pair->rigids[1 - side]);
                return;
            }
        }
    }
}

typedef struct pair_range {
    od_tick *tick;
    int first;
} pair_range;

static od_pair *active_pair(const od_world *world, int index) {
    return &world->pairs.items[world->active_pairs.items[index]];
}

static void update_chunk(void *context, int begin, int end, int worker) {
    (void)worker;
    const pair_range *range = context;
    od_tick *tick = range->tick;
    for (int i = range->first + begin; i < range->first + end; i++) {
        tick->pair_outcomes.items[i] = update_pair(tick, active_pair(tick->world, i), false);
    }
}

static void update_range(od_tick *tick, int first, int end) {
    od_world *world = tick->world;
    uint8_t *outcomes = tick->pair_outcomes.items;
    bool calls_users = tick->hooks.allow_pair || tick->hooks.collide;
    bool shared = tick->threads && !calls_users && end - first > PAIRS_PER_CHUNK;
    if (shared) {
        od_parallel_for(tick->threads, end - first, PAIRS_PER_CHUNK, update_chunk,
                        &(pair_range){tick, first});
    }
    for (int i = first; i < end; i++) {
        if (!shared || outcomes[i] == NEEDS_ROOM) {
            outcomes[i] = update_pair(tick, active_pair(world, i), true);
        }
    }
    /* Only now may anything wake: a pair's result must not depend on when a thread reached it. */
    for (int i = first; i < end; i++) {
        if (outcomes[i] != NO_PATCHES && tick->hooks.allow_patch) {
            od_filter_patches(tick, active_pair(world, i));
        }
        if (outcomes[i] == REACHES_SLEEPER) {
            wake_if_reached(world, active_pair(world, i));
        }
    }
}

void od_update_patches(od_tick *tick) {
    od_world *world = tick->world;
    tick->pair_outcomes.count = 0;
    /* What wakes brings its own pairs to the end of the list. */
    while (tick->pair_outcomes.count < world->active_pairs.count) {
        int first = tick->pair_outcomes.count;
        if (!od_world_check_memory(
                world, od_array_resize(&tick->pair_outcomes, world->active_pairs.count))) {
            return;
        }
        update_range(tick, first, tick->pair_outcomes.count);
    }
}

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
        contact.patch = (int)(patch - world->patches.items);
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
        if (tick->pair_outcomes.items[i] == NO_PATCHES) {
            continue;
        }
        od_pair *pair = active_pair(world, i);
        const od_rigid *a = &rigids[pair->rigids[0]];
        const od_rigid *b = &rigids[pair->rigids[1]];
        if (!od_rigid_is_asleep(a) && !od_rigid_is_asleep(b)) {
            list_pair(tick, pair);
        } else if (a->awake || b->awake) {
            pair->valid_travel = 0; /* no solver will keep its separations up to date */
        }
    }
}
