#include "physics/contact/contact_list.h"

#include "base/scalar.h"
#include "physics/space/pair.h"

enum { PAIRS_PER_CHUNK = 1024 };

/* A point that will be this near by the end of the tick presses. */
static const double PRESSING_GAP = 1e-7;

/* A push at a corner moves that corner about this many times as fast as one at the centre. */
static const double CORNER_INVERSE_MASS = 4;

/* Where the contacts of one chunk of pairs have gone. */
typedef struct listed_chunk {
    const od_worker *worker;
    int first, end;
} listed_chunk;

/* A soft pair is as stiff as its material says, however many points press. */
static void share_softness(const od_world *world, const od_pair *pair) {
    int pressing = 0;
    OD_EACH_MANIFOLD (manifold, world, pair) {
        for (int i = 0; i < manifold->count; i++) {
            const od_contact_manifold_point *point = &manifold->points[i];
            double closing = od_max(point->approach_speed, 0) * world->settings.step;
            pressing += point->separation <= closing + PRESSING_GAP;
        }
    }
    double inverse_mass = world->rigids.items[pair->rigids[0]].inverse_mass +
                          world->rigids.items[pair->rigids[1]].inverse_mass;
    OD_EACH_MANIFOLD (manifold, world, pair) {
        manifold->inverse_mass = (float)(CORNER_INVERSE_MASS * inverse_mass);
        manifold->share = 1.0F / (float)od_max_int(pressing, 1);
    }
}

OD_HOT void list_pair(const od_world *world, const od_pair *pair, od_worker *worker,
                      od_tick_contacts *contacts) {
    OD_EACH_MANIFOLD (manifold, world, pair) {
        if (manifold->count == 0) {
            continue;
        }
        if (od_surface_is_soft(&manifold->surface)) {
            share_softness(world, pair);
        }
        if (!od_array_reserve(contacts, contacts->count + 1)) {
            worker->out_of_memory = true;
            return;
        }
        od_float3 belt = manifold->surface_velocity;
        contacts->items[contacts->count++] =
            (od_tick_contact){.pair = (int)(pair - world->pairs.items),
                              .manifold = od_manifold_index(&world->manifolds, manifold),
                              .bodies = {world->rigids.items[pair->rigids[0]].body,
                                         world->rigids.items[pair->rigids[1]].body},
                              .point_count = manifold->count,
                              .impact = manifold->impact,
                              .conveys = belt.x * belt.x + belt.y * belt.y + belt.z * belt.z > 0};
        worker->has_bounce |= manifold->bounces;
    }
}

static void list_range(const od_tick *tick, int begin, int end, od_worker *worker,
                       od_tick_contacts *contacts) {
    const od_world *world = tick->world;
    for (int i = begin; i < end; i++) {
        if (tick->pair_outcomes.items[i] < OD_PAIR_HAS_MANIFOLDS) {
            continue;
        }
        od_pair *pair = od_active_pair(world, i);
        const od_rigid *a = &world->rigids.items[pair->rigids[0]];
        const od_rigid *b = &world->rigids.items[pair->rigids[1]];
        if (!od_rigid_is_asleep(a) && !od_rigid_is_asleep(b)) {
            list_pair(world, pair, worker, contacts);
        } else if (a->awake || b->awake) {
            pair->valid_travel =
                OD_PAIR_EXPIRED; /* no solver will keep its separations up to date */
        }
    }
}

static void list_chunks(void *context, int begin, int end, int worker_index) {
    const od_tick *tick = context;
    od_worker *worker = &tick->workers.items[worker_index];
    listed_chunk *chunks = (listed_chunk *)tick->scratch.items;
    for (int i = begin; i < end; i++) {
        int first = worker->contacts.count;
        list_range(tick, i * PAIRS_PER_CHUNK,
                   od_min_int((i + 1) * PAIRS_PER_CHUNK, tick->pair_outcomes.count), worker,
                   &worker->contacts);
        chunks[i] = (listed_chunk){worker, first, worker->contacts.count};
    }
}

static void list_on_threads(od_tick *tick) {
    int chunk_count = (tick->pair_outcomes.count + PAIRS_PER_CHUNK - 1) / PAIRS_PER_CHUNK;
    const listed_chunk *chunks = od_tick_scratch(tick, (size_t)chunk_count * sizeof *chunks);
    if (!chunks) {
        return;
    }
    od_parallel_for(tick->threads, chunk_count, 1, list_chunks, tick);
    for (const listed_chunk *chunk = chunks; chunk < chunks + chunk_count; chunk++) {
        int start = tick->contacts.count;
        int count = chunk->end - chunk->first;
        if (count > 0 &&
            od_world_check_memory(tick->world, od_array_resize(&tick->contacts, start + count))) {
            memcpy(&tick->contacts.items[start], &chunk->worker->contacts.items[chunk->first],
                   (size_t)count * sizeof(od_tick_contact));
        }
    }
}

void od_list_contacts(od_tick *tick) {
    tick->contacts.count = 0;
    if (tick->threads) {
        list_on_threads(tick);
    } else {
        list_range(tick, 0, tick->pair_outcomes.count, tick->workers.items, &tick->contacts);
    }
    tick->has_bounce = false;
    for (int i = 0; i < tick->workers.count; i++) {
        od_worker *worker = &tick->workers.items[i];
        od_world_check_memory(tick->world, !worker->out_of_memory);
        tick->has_bounce |= worker->has_bounce;
        worker->has_bounce = false;
        worker->contacts.count = 0;
    }
}

void od_list_late_pair(od_tick *tick, const od_pair *pair) {
    od_worker worker = {0};
    list_pair(tick->world, pair, &worker, &tick->contacts);
    od_world_check_memory(tick->world, !worker.out_of_memory);
}
