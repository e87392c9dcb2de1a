#include "physics/contact/touch.h"

#include "base/scalar.h"
#include "base/unused.h"
#include "physics/contact/manifold.h"
#include "physics/contact/overlap.h"
#include "physics/space/pair.h"

enum { PAIRS_PER_CHUNK = 1024 };

/* A touch that carries no force for a moment lasts until the gap is this wide. */
static const double PARTING_GAP = 2e-5;

static bool point_touches(const od_pair *pair, const od_contact_manifold_point *point) {
    double limit = pair->was_touching && !pair->sensing ? PARTING_GAP : -OD_LEAST_OVERLAP;
    return point->normal_force > 0 || point->separation < limit;
}

static bool pair_touches(const od_world *world, const od_pair *pair) {
    OD_EACH_MANIFOLD (manifold, world, pair) {
        for (int i = 0; i < manifold->count; i++) {
            if (point_touches(pair, &manifold->points[i])) {
                return true;
            }
        }
    }
    return false;
}

static bool has_parted(const od_world *world, const od_pair *pair) {
    const od_geom *geoms = world->geoms.items;
    return pair->first_manifold == OD_NONE && !pair->was_touching &&
           !(pair->allowed &&
             od_box_overlaps(&geoms[pair->geoms[0]].box, &geoms[pair->geoms[1]].box));
}

/* Most pairs touch as they did before, and need nothing more from the thread that keeps lists. */
static void judge_chunk(void *context, int begin, int end, OD_UNUSED int worker) {
    const od_tick *tick = context;
    uint8_t *outcomes = tick->pair_outcomes.items;
    for (int i = begin; i < end; i++) {
        if (outcomes[i] >= OD_PAIR_HAS_MANIFOLDS) {
            od_pair *pair = od_active_pair(tick->world, i);
            pair->touching = pair_touches(tick->world, pair);
            outcomes[i] = pair->touching == pair->was_touching ? OD_PAIR_QUIET : OD_PAIR_WATCHED;
        }
    }
}

/* Returns whether the pair is still there. */
static bool watch_pair(od_tick *tick, int index) {
    od_world *world = tick->world;
    od_pair *pair = &world->pairs.items[index];
    if (pair->sensing) {
        od_sense_overlap(tick, pair);
    }
    pair->touching = pair_touches(world, pair);
    if (pair->touching != pair->was_touching) {
        od_world_check_memory(world, od_array_push(&tick->changed_pairs, index));
    } else if (pair->valid_travel <= OD_PAIR_EXPIRED && has_parted(world, pair)) {
        pair->active = false;
        od_pair_remove(world, index);
    }
    return pair->active;
}

void od_find_touches(od_tick *tick) {
    od_active_list *active = &tick->world->active_pairs;
    int judged = tick->pair_outcomes.count; /* later pairs were found after the move */
    od_parallel_for(tick->threads, judged, PAIRS_PER_CHUNK, judge_chunk, tick);
    int kept = 0;
    for (int i = 0; i < active->count; i++) {
        bool quiet = i < judged && tick->pair_outcomes.items[i] == OD_PAIR_QUIET;
        if (quiet || watch_pair(tick, active->items[i].pair)) {
            active->items[kept++] = active->items[i];
        }
    }
    active->count = kept;
}

void od_settle_touches(od_tick *tick) {
    for (int i = 0; i < tick->changed_pairs.count; i++) {
        od_pair *pair = &tick->world->pairs.items[tick->changed_pairs.items[i]];
        pair->was_touching = pair->touching;
    }
    tick->changed_pairs.count = 0;
}

static void append_points(od_world *world, const od_pair *pair, od_contact_points *points) {
    OD_EACH_MANIFOLD (manifold, world, pair) {
        for (int i = 0; i < manifold->count; i++) {
            const od_contact_manifold_point *point = &manifold->points[i];
            if (point->normal_force <= 0 && point->separation >= PARTING_GAP) {
                continue;
            }
            od_contact_point touch = {
                .position = od_point_position(world, pair, point),
                .normal = manifold->normal,
                .depth = od_max(-point->separation, 0),
                .approach_speed = point->approach_speed,
                .normal_force = point->normal_force,
                .friction_force = od_unpack(point->friction_force),
                .collider_a = world->geoms.items[pair->geoms[0]].index,
                .collider_b = world->geoms.items[pair->geoms[1]].index,
            };
            od_world_check_memory(world, od_array_push(points, touch));
        }
    }
}

od_touch_state od_touch_between(od_world *world, int part_a, int part_b,
                                od_contact_points *points) {
    const od_part *parts = world->parts.items;
    int quieter = parts[part_a].pair_count < parts[part_b].pair_count ? part_a : part_b;
    od_touch_state state = {false, false};
    OD_EACH_EDGE_OF_PART (edge, world, quieter) {
        const od_pair *pair = od_edge_pair(world, edge);
        if ((pair->touching || pair->was_touching) && od_pair_part(world, pair, 0) == part_a &&
            od_pair_part(world, pair, 1) == part_b) {
            state.was_touching |= pair->was_touching;
            state.touching |= pair->touching;
            if (points && pair->touching) {
                append_points(world, pair, points);
            }
        }
    }
    return state;
}

od_vec3 od_contact_force_on(const od_world *world, int part) {
    od_vec3 sum = {0};
    OD_EACH_EDGE_OF_PART (edge, world, part) {
        const od_pair *pair = od_edge_pair(world, edge);
        if (!pair->touching) {
            continue;
        }
        OD_EACH_MANIFOLD (manifold, world, pair) {
            for (int i = 0; i < manifold->count; i++) {
                const od_contact_manifold_point *point = &manifold->points[i];
                od_vec3 force = od_add_scaled(od_unpack(point->friction_force), manifold->normal,
                                              point->normal_force);
                sum = od_add_scaled(sum, force, edge % 2 == 1 ? 1 : -1);
            }
        }
    }
    return sum;
}
