#include "physics/tuned/coloring.h"

/* Contacts with what cannot move are solved last, so that it is they that hold when some must give.
 */
static const uint64_t LAST_COLORS = ~(uint64_t)0 << 48U;

enum { BUCKETS = OD_COLORS * OD_MANIFOLD_POINTS };

void od_coloring_free(od_coloring *coloring) {
    od_array_free(&coloring->taken);
    od_array_free(&coloring->buckets);
    od_array_free(&coloring->lanes);
    od_array_free(&coloring->first_point);
}

static int take_color(uint64_t *taken, const int movers[2], const bool dynamic[2]) {
    uint64_t usable = dynamic[0] && dynamic[1] ? ~LAST_COLORS : LAST_COLORS;
    usable &= ~(taken[movers[0]] | taken[movers[1]]);
    if (usable == 0) {
        return OD_CROWDED_COLOR;
    }
    int color = __builtin_ctzll(usable);
    for (int side = 0; side < 2; side++) {
        taken[movers[side]] |= (uint64_t)dynamic[side] << (unsigned)color;
    }
    return color;
}

/* Within a colour the fullest patches come first, so that few lanes of a batch are idle. */
static int choose_bucket(od_coloring *coloring, const od_tick *tick,
                         const od_tick_contact *contact) {
    const od_mover *a = &tick->movers.items[contact->movers[0]];
    const od_mover *b = &tick->movers.items[contact->movers[1]];
    if (a->linked || b->linked || tick->islands.items[contact->island].in_ode) {
        return OD_NONE;
    }
    const bool dynamic[2] = {a->inverse_mass > 0, b->inverse_mass > 0};
    int color = take_color(coloring->taken.items, contact->movers, dynamic);
    return color * OD_MANIFOLD_POINTS + OD_MANIFOLD_POINTS - contact->point_count;
}

/* Turns the buckets' sizes into their first lanes. Returns the count of batches. */
static int lay_out(od_coloring *coloring, int *buckets, int width) {
    int batch_count = 0;
    for (int color = 0; color < OD_COLORS; color++) {
        int spacing = color == OD_CROWDED_COLOR ? width : 1;
        int lane = batch_count * width;
        coloring->first_batch[color] = batch_count;
        for (int i = color * OD_MANIFOLD_POINTS; i < (color + 1) * OD_MANIFOLD_POINTS; i++) {
            int size = buckets[i];
            buckets[i] = lane;
            lane += size * spacing;
        }
        batch_count = lane > batch_count * width ? (lane + width - 1) / width : batch_count;
    }
    coloring->first_batch[OD_COLORS] = batch_count;
    return batch_count;
}

bool od_color_contacts(od_coloring *coloring, const od_tick *tick, int width) {
    const od_tick_contact *contacts = tick->contacts.items;
    if (!od_array_resize(&coloring->taken, tick->movers.count) ||
        !od_array_resize(&coloring->buckets, tick->contacts.count)) {
        return false;
    }
    memset(coloring->taken.items, 0, (size_t)tick->movers.count * sizeof(uint64_t));
    int buckets[BUCKETS] = {0};
    for (int i = 0; i < tick->contacts.count; i++) {
        int bucket = choose_bucket(coloring, tick, &contacts[i]);
        coloring->buckets.items[i] = (int16_t)bucket;
        if (bucket != OD_NONE) {
            buckets[bucket]++;
        }
    }
    int batch_count = lay_out(coloring, buckets, width);
    if (!od_array_resize(&coloring->lanes, batch_count * width) ||
        !od_array_resize(&coloring->first_point, batch_count + 1)) {
        return false;
    }
    for (int i = 0; i < coloring->lanes.count; i++) {
        coloring->lanes.items[i] = OD_NONE;
    }
    for (int i = 0; i < tick->contacts.count; i++) {
        int bucket = coloring->buckets.items[i];
        if (bucket != OD_NONE) {
            coloring->lanes.items[buckets[bucket]] = i;
            buckets[bucket] += bucket / OD_MANIFOLD_POINTS == OD_CROWDED_COLOR ? width : 1;
        }
    }
    int *first_point = coloring->first_point.items;
    first_point[0] = 0;
    for (int i = 0; i < batch_count; i++) {
        first_point[i + 1] =
            first_point[i] + contacts[coloring->lanes.items[i * width]].point_count;
    }
    return true;
}
