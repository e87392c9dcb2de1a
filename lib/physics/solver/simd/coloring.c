#include "physics/solver/simd/coloring.h"

#include "base/scalar.h"

/* A contact is grounded if one side cannot move. Those are solved after the others, so that it is
 * they that hold when some must give. */
enum { FIRST_GROUNDED_COLOR = 30, FIRST_STRAINED_GROUNDED_COLOR = 60 };

#define COLORS(first, end) ((((uint64_t)1 << ((end) - (first))) - 1) << (first))

/* By whether a contact is strained, and whether it is grounded. */
static const uint64_t USABLE_COLORS[2][2] = {
    {COLORS(0, FIRST_GROUNDED_COLOR), COLORS(FIRST_GROUNDED_COLOR, OD_FIRST_STRAINED_COLOR)},
    {COLORS(OD_FIRST_STRAINED_COLOR, FIRST_STRAINED_GROUNDED_COLOR),
     COLORS(FIRST_STRAINED_GROUNDED_COLOR, OD_CROWDED_COLOR)},
};

enum { MOST_REGIONS = 32 };

void od_coloring_free(od_coloring *coloring) {
    od_array_free(&coloring->taken);
    od_array_free(&coloring->buckets);
    od_array_free(&coloring->bucket_lanes);
    od_array_free(&coloring->lanes);
    od_array_free(&coloring->first_point);
}

static int take_color(uint64_t *taken, const int bodies[2], const bool dynamic[2], bool strained) {
    uint64_t usable = USABLE_COLORS[strained][!dynamic[0] || !dynamic[1]];
    usable &= ~(taken[bodies[0]] | taken[bodies[1]]);
    if (usable == 0) {
        return OD_CROWDED_COLOR;
    }
    int color = __builtin_ctzll(usable);
    for (int side = 0; side < 2; side++) {
        if (dynamic[side]) {
            taken[bodies[side]] |= (uint64_t)1 << (unsigned)color;
        }
    }
    return color;
}

/* A colour is laid out in one region of the scene for each thread, so that each keeps to its own
 * bodies. Within a region the fullest manifolds come first, so that few lanes of a batch are idle.
 */
static int choose_bucket(od_coloring *coloring, const od_tick *tick, int index) {
    const od_tick_contact *contact = &tick->contacts.items[index];
    const od_solver_body *a = &tick->bodies.items[contact->bodies[0]];
    const od_solver_body *b = &tick->bodies.items[contact->bodies[1]];
    if (a->in_multibody || b->in_multibody || tick->islands.items[contact->island].in_ode) {
        return OD_NONE;
    }
    const bool dynamic[2] = {a->inverse_mass > 0, b->inverse_mass > 0};
    int color =
        take_color(coloring->taken.items, contact->bodies, dynamic, a->strained || b->strained);
    int regions = coloring->buckets_per_color / OD_MANIFOLD_POINTS;
    int region = regions == 1 || color == OD_CROWDED_COLOR
                     ? 0
                     : (int)((int64_t)index * regions / tick->contacts.count);
    return color * coloring->buckets_per_color + (region + 1) * OD_MANIFOLD_POINTS -
           contact->point_count;
}

/* Turns the buckets' sizes into their first lanes. Returns the count of batches. */
static int lay_out(od_coloring *coloring, int width) {
    int *bucket = coloring->bucket_lanes.items;
    int batch_count = 0;
    for (int color = 0; color < OD_COLORS; color++) {
        int spacing = color == OD_CROWDED_COLOR ? width : 1;
        int lane = batch_count * width;
        coloring->first_batch[color] = batch_count;
        for (int i = 0; i < coloring->buckets_per_color; i++, bucket++) {
            int size = *bucket;
            *bucket = lane;
            lane += size * spacing;
        }
        batch_count = lane > batch_count * width ? (lane + width - 1) / width : batch_count;
    }
    coloring->first_batch[OD_COLORS] = batch_count;
    coloring->next_used[OD_COLORS] = OD_COLORS;
    for (int color = OD_COLORS - 1; color >= 0; color--) {
        bool is_used = coloring->first_batch[color] < coloring->first_batch[color + 1];
        coloring->next_used[color] = is_used ? (uint8_t)color : coloring->next_used[color + 1];
    }
    return batch_count;
}

static bool fill_buckets(od_coloring *coloring, const od_tick *tick) {
    coloring->buckets_per_color =
        OD_MANIFOLD_POINTS * od_min_int(od_thread_pool_size(tick->threads), MOST_REGIONS);
    if (!od_array_resize(&coloring->taken, tick->bodies.count) ||
        !od_array_resize(&coloring->buckets, tick->contacts.count) ||
        !od_array_resize(&coloring->bucket_lanes, OD_COLORS * coloring->buckets_per_color)) {
        return false;
    }
    memset(coloring->taken.items, 0, (size_t)tick->bodies.count * sizeof(uint64_t));
    memset(coloring->bucket_lanes.items, 0, (size_t)coloring->bucket_lanes.count * sizeof(int));
    for (int i = 0; i < tick->contacts.count; i++) {
        int bucket = choose_bucket(coloring, tick, i);
        coloring->buckets.items[i] = (int16_t)bucket;
        if (bucket != OD_NONE) {
            coloring->bucket_lanes.items[bucket]++;
        }
    }
    return true;
}

static void fill_lanes(od_coloring *coloring, const od_tick *tick, int width) {
    int *point_counts = coloring->first_point.items + 1;
    memset(coloring->first_point.items, 0, (size_t)coloring->first_point.count * sizeof(int));
    for (int i = 0; i < coloring->lanes.count; i++) {
        coloring->lanes.items[i] = OD_NONE;
    }
    int first_crowded = OD_CROWDED_COLOR * coloring->buckets_per_color;
    unsigned width_bits = (unsigned)__builtin_ctz((unsigned)width);
    for (int i = 0; i < tick->contacts.count; i++) {
        int bucket = coloring->buckets.items[i];
        if (bucket != OD_NONE) {
            int *lane = &coloring->bucket_lanes.items[bucket];
            int *point_count = &point_counts[(unsigned)*lane >> width_bits];
            *point_count = od_max_int(*point_count, tick->contacts.items[i].point_count);
            coloring->lanes.items[*lane] = i;
            *lane += bucket >= first_crowded ? width : 1;
        }
    }
    for (int i = 1; i < coloring->first_point.count; i++) {
        coloring->first_point.items[i] += coloring->first_point.items[i - 1];
    }
}

bool od_color_contacts(od_coloring *coloring, const od_tick *tick, int width) {
    if (!fill_buckets(coloring, tick)) {
        return false;
    }
    int batch_count = lay_out(coloring, width);
    if (!od_array_resize(&coloring->lanes, batch_count * width) ||
        !od_array_resize(&coloring->first_point, batch_count + 1)) {
        return false;
    }
    fill_lanes(coloring, tick, width);
    return true;
}
