#include "geometry/bvh.h"

#include "base/unused.h"
#include "geometry/vector.h"

#include <float.h>

enum {
    BINS = 12,
    /* Below this depth runs are halved by count, which bounds the depth whatever the boxes. */
    DEEPEST_CHOICE = 24,
};

static float round_down(double value) {
    value = od_clamp(value, -OD_BOX_LIMIT, OD_BOX_LIMIT);
    return (float)(value - fabs(value) * FLT_EPSILON - 1e-20);
}

od_box od_box_around(od_bounds bounds, double margin) {
    return (od_box){{round_down(bounds.min.x - margin), round_down(bounds.min.y - margin),
                     round_down(bounds.min.z - margin)},
                    {-round_down(-bounds.max.x - margin), -round_down(-bounds.max.y - margin),
                     -round_down(-bounds.max.z - margin)}};
}

void od_bvh_clear_lane(od_bvh_node *node, int lane) {
    const od_box nothing = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    od_bvh_set_lane_box(node, lane, &nothing);
    node->children[lane] = OD_BVH_EMPTY;
}

int od_bvh_take_node(od_bvh *bvh, int parent_slot) {
    int index = bvh->first_free;
    if (index > 0) {
        bvh->first_free = bvh->nodes.items[index].parent_slot;
    } else {
        index = bvh->nodes.count++;
    }
    od_bvh_node *node = &bvh->nodes.items[index];
    *node = (od_bvh_node){.parent_slot = parent_slot};
    for (int lane = 0; lane < OD_BVH_WIDTH; lane++) {
        od_bvh_clear_lane(node, lane);
    }
    return index;
}

void od_bvh_free_node(od_bvh *bvh, int node) {
    bvh->nodes.items[node].parent_slot = bvh->first_free;
    bvh->first_free = node;
}

typedef struct extent {
    od_float4 min, max;
} extent;

static extent no_extent(void) {
    return (extent){od_float4_all(FLT_MAX), od_float4_all(-FLT_MAX)};
}

static void extend(extent *e, od_float4 min, od_float4 max) {
    e->min = od_float4_min(e->min, min);
    e->max = od_float4_max(e->max, max);
}

static float area_between(od_float4 min, od_float4 max) {
    od_float4 side = max - min;
    return side[0] * side[1] + side[1] * side[2] + side[2] * side[0];
}

/* Neighbouring items that will become one child. */
typedef struct run {
    od_bvh_item *items;
    int count;
} run;

/* Puts the items with a key under the threshold first, and returns how many they are. */
static inline int partition(run r, float (*key)(const od_bvh_item *, int), int axis,
                            float threshold) {
    int low = 0;
    for (int i = 0; i < r.count; i++) {
        od_bvh_item item = r.items[i];
        r.items[i] = r.items[low];
        r.items[low] = item;
        low += key(&item, axis) < threshold;
    }
    return low;
}

static float twice_center(const od_bvh_item *item, int axis) {
    return item->min[axis] + item->max[axis];
}

static float item_area(const od_bvh_item *item, OD_UNUSED int axis) {
    return area_between(item->min, item->max);
}

/* The plane between bins that leaves the least area times count on its two sides. */
static float cheapest_plane(run r, int axis, float low, float width) {
    extent bins[BINS];
    int counts[BINS] = {0};
    for (int bin = 0; bin < BINS; bin++) {
        bins[bin] = no_extent();
    }
    float scale = BINS / width;
    for (int i = 0; i < r.count; i++) {
        int bin = od_min_int((int)((twice_center(&r.items[i], axis) - low) * scale), BINS - 1);
        extend(&bins[bin], r.items[i].min, r.items[i].max);
        counts[bin]++;
    }

    float cost_above[BINS];
    extent side = no_extent();
    for (int bin = BINS - 1, count = 0; bin > 0; bin--) {
        extend(&side, bins[bin].min, bins[bin].max);
        count += counts[bin];
        cost_above[bin] = area_between(side.min, side.max) * (float)count;
    }
    int best = BINS / 2;
    float least = FLT_MAX;
    side = no_extent();
    for (int bin = 1, count = 0; bin < BINS; bin++) {
        extend(&side, bins[bin - 1].min, bins[bin - 1].max);
        count += counts[bin - 1];
        float cost = area_between(side.min, side.max) * (float)count + cost_above[bin];
        if (cost < least) {
            least = cost;
            best = bin;
        }
    }
    return low + (float)best / scale;
}

/* Reorders a run of two or more into two, and returns the length of the first. */
static int split(run r) {
    extent whole = no_extent(), centers = no_extent();
    float largest = 0;
    for (int i = 0; i < r.count; i++) {
        const od_bvh_item *item = &r.items[i];
        extend(&whole, item->min, item->max);
        extend(&centers, item->min + item->max, item->min + item->max);
        float area = item_area(item, 0);
        largest = area > largest ? area : largest;
    }

    /* A ground among small things would swell every node above it, so it goes its own way. */
    float giant = area_between(whole.min, whole.max) / 2;
    int first = largest > giant && r.count > BINS ? partition(r, item_area, 0, giant) : 0;
    if (first > 0) {
        return first;
    }

    od_float4 spread = centers.max - centers.min;
    int axis = spread[1] > spread[0] ? 1 : 0;
    axis = spread[2] > spread[axis] ? 2 : axis;
    if (spread[axis] > 1e-15f) {
        float plane = r.count > BINS ? cheapest_plane(r, axis, centers.min[axis], spread[axis])
                                     : centers.min[axis] + spread[axis] / 2;
        first = partition(r, twice_center, axis, plane);
    }
    return first > 0 && first < r.count ? first : r.count / 2;
}

/* Splits the longest run until the lanes are full, or every run fits in one node. */
static int deal(run whole, int depth, run runs[OD_BVH_WIDTH]) {
    if (whole.count <= OD_BVH_WIDTH) {
        for (int i = 0; i < whole.count; i++) {
            runs[i] = (run){whole.items + i, 1};
        }
        return whole.count;
    }
    runs[0] = whole;
    int count = 1;
    for (; count < OD_BVH_WIDTH; count++) {
        run *longest = &runs[0];
        for (int i = 1; i < count; i++) {
            longest = runs[i].count > longest->count ? &runs[i] : longest;
        }
        if (longest->count <= OD_BVH_WIDTH) {
            break;
        }
        int first = depth < DEEPEST_CHOICE ? split(*longest) : longest->count / 2;
        runs[count] = (run){longest->items + first, longest->count - first};
        longest->count = first;
    }
    return count;
}

void od_bvh_fill(od_bvh *bvh, int node, int depth, od_bvh_item *items, int count, int *slots) {
    run runs[OD_BVH_WIDTH];
    int run_count = deal((run){items, count}, depth, runs);
    od_bvh_node *filled = &bvh->nodes.items[node];
    for (int lane = 0; lane < OD_BVH_WIDTH; lane++) {
        int slot = node * OD_BVH_WIDTH + lane;
        if (lane >= run_count) {
            od_bvh_clear_lane(filled, lane);
        } else if (runs[lane].count == 1) {
            const od_bvh_item *item = runs[lane].items;
            od_box box = {{item->min[0], item->min[1], item->min[2]},
                          {item->max[0], item->max[1], item->max[2]}};
            od_bvh_set_lane_box(filled, lane, &box);
            filled->children[lane] = ~item->leaf;
            if (slots) {
                slots[item->leaf] = slot;
            }
        } else {
            int child = od_bvh_take_node(bvh, slot);
            od_bvh_fill(bvh, child, depth + 1, runs[lane].items, runs[lane].count, slots);
            od_box box = od_bvh_node_box(&bvh->nodes.items[child]);
            od_bvh_set_lane_box(filled, lane, &box);
            filled->children[lane] = child;
        }
    }
    od_box box = od_bvh_node_box(filled);
    filled->leaf_count = count;
    filled->wear = 0;
    filled->placed_area = count > 0 ? od_box_area(&box) : 0;
}

bool od_bvh_build(od_bvh *bvh, od_bvh_item *items, int count) {
    if (!od_array_reserve(&bvh->nodes, count + 1)) {
        return false;
    }
    od_bvh_fill(bvh, od_bvh_take_node(bvh, -1), 0, items, count, NULL);
    od_bvh_node *fitted = realloc(bvh->nodes.items, (size_t)bvh->nodes.count * sizeof *fitted);
    if (fitted) {
        bvh->nodes.items = fitted;
        bvh->nodes.capacity = bvh->nodes.count;
    }
    return true;
}

od_probe od_probe_around(od_bounds bounds) {
    od_probe probe = od_probe_along(bounds, od_vec3_all(1));
    probe.all_around = true;
    return probe;
}

od_probe od_probe_along(od_bounds bounds, od_vec3 velocity) {
    od_box box = od_box_around(bounds, 0);
    const float sides[6] = {box.min[0], box.min[1], box.min[2], box.max[0], box.max[1], box.max[2]};
    od_probe probe;
    probe.all_around = false;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        /* Finite, so that a probe that runs along a side of a box makes no NaN. */
        double speed = od_component(velocity, axis);
        int backwards = signbit(speed) != 0;
        probe.slowness[axis] = od_float4_all((float)copysign(1 / (fabs(speed) + 1e-36), speed));
        probe.near[axis] = axis + 3 * backwards;
        probe.far[axis] = axis + 3 * (1 - backwards);
        probe.front[axis] = od_float4_all(sides[probe.far[axis]]);
        probe.back[axis] = od_float4_all(sides[probe.near[axis]]);
    }
    return probe;
}

typedef struct waiting {
    int child;
    float measure;
} waiting;

/* Returns the nearest of some lanes, and stacks the others with the nearer ones on top. */
static inline int take_nearest(const od_bvh_node *node, int lanes, od_float4 measures,
                               waiting *stack, int *count) {
    int lane = __builtin_ctz(lanes), bottom = *count;
    for (lanes &= lanes - 1; lanes; lanes &= lanes - 1) {
        int other = __builtin_ctz(lanes), place = (*count)++;
        int nearer = measures[other] < measures[lane] ? other : lane;
        int farther = lane + other - nearer;
        for (; place > bottom && stack[place - 1].measure < measures[farther]; place--) {
            stack[place] = stack[place - 1];
        }
        stack[place] = (waiting){node->children[farther], measures[farther]};
        lane = nearer;
    }
    return node->children[lane];
}

/* They arrive from memory while it is worked out which of them are needed. */
static inline void fetch_children(const od_bvh *bvh, const od_bvh_node *node) {
    for (int lane = 0; lane < OD_BVH_WIDTH; lane++) {
        const od_bvh_node *child = &bvh->nodes.items[od_max_int(node->children[lane], 0)];
        __builtin_prefetch(child->sides);
        __builtin_prefetch(child->children);
    }
}

double od_bvh_probe(const od_bvh *bvh, const od_probe *probe, double limit, od_probe_visitor visit,
                    void *context) {
    waiting stack[OD_BVH_STACK];
    stack[0] = (waiting){0, 0};
    float bound = (float)od_min(limit, OD_BOX_LIMIT);
    for (int count = bvh->nodes.count > 0; count > 0;) {
        count--;
        int child = stack[count].measure <= bound ? stack[count].child : OD_BVH_EMPTY;
        while (child >= 0) {
            const od_bvh_node *node = &bvh->nodes.items[child];
            fetch_children(bvh, node);
            od_float4 measures;
            int lanes = od_probe_lanes(probe, node, bound, &measures);
            child = lanes ? take_nearest(node, lanes, measures, stack, &count) : OD_BVH_EMPTY;
        }
        if (child != OD_BVH_EMPTY) {
            limit = visit(~child, limit, context);
            bound = (float)od_min(limit, OD_BOX_LIMIT);
        }
    }
    return limit;
}
