#include "physics/motion/sleep.h"

#include "physics/space/space.h"
#include "physics/space/wake.h"

static const double REST_BEFORE_SLEEP = 0.5;

/* In that time it may turn by this angle, or shift by this share of its reach. */
static const double RESTING_DRIFT = 1e-4;

/* Speed alone would take slow or small mechanisms for resting. Jitter adds up to nothing, but their
 * motion does not. A pile creeps by its solver's error, so there speed must do. */
void od_time_rest(const od_tick *tick, const od_solver_body *body) {
    od_rigid *rigid = &tick->world->rigids.items[body->rigid];
    od_twist drift = body->displacement;
    if (rigid->rest_time > 0) {
        drift = od_twist_add(drift,
                             (od_twist){od_unpack(rigid->rest_shift), od_unpack(rigid->rest_turn)});
    }
    rigid->rest_shift = od_pack(drift.linear);
    rigid->rest_turn = od_pack(drift.angular);
    bool stays = od_length(drift.linear) <= RESTING_DRIFT * rigid->reach &&
                 od_length(drift.angular) <= RESTING_DRIFT;
    bool rests = stays || tick->islands.items[body->island].has_pile;
    rigid->rest_time = rests ? rigid->rest_time + tick->world->settings.step : 0;
}

static void put_to_rest(od_world *world, int index, int next_sleeper) {
    od_rigid *rigid = &world->rigids.items[index];
    rigid->awake = false;
    rigid->body = 0;
    rigid->pace = rigid->stride = rigid->turn = 0;
    rigid->velocity = (od_twist){0};
    rigid->spin_kick = rigid->carried_spin = (od_float3){0};
    if (rigid->link != OD_NONE) {
        od_link *link = &world->links.items[rigid->link];
        link->velocity = link->lead = (od_link_velocity){0};
        link->turned_velocity = link->turn_change = (od_vec3){0};
        memset(link->trend, 0, sizeof link->trend);
        od_articulation *articulation = od_articulation_of(world, rigid);
        articulation->spin_trend = (od_vec3){0};
        articulation->energy = articulation->defect = 0;
        articulation->centroid.momentum = link->last_twist = (od_twist){0};
    }
    rigid->previous_pose = rigid->pose;
    rigid->next_sleeper = next_sleeper;
    od_space_relayer(world, index);
}

static bool has_rested(const od_tick *tick, const od_island *island) {
    const od_world *world = tick->world;
    const od_rigid *first = &world->rigids.items[tick->bodies.items[island->first_body].rigid];
    if (first->motion == OD_KINEMATIC) {
        return !od_rigid_wakes_others(first);
    }
    /* However weak gravity is, what nothing holds keeps falling. */
    if (!world->settings.sleep ||
        (od_island_is_free(island) && tick->bodies.items[island->first_body].coasting &&
         od_length_squared(world->settings.gravity) > 0)) {
        return false;
    }
    OD_EACH_BODY (body, tick, island) {
        if (world->rigids.items[body->rigid].rest_time < REST_BEFORE_SLEEP) {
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
        OD_EACH_BODY (body, tick, island) {
            int next = body->next != OD_NONE ? body->next : island->first_body;
            put_to_rest(world, body->rigid, tick->bodies.items[next].rigid);
        }
    }
    if (any) {
        od_drop_stale_entries(world);
        world->has_idle_pairs = true;
    }
}
