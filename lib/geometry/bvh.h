/* Bounding-volume hierarchies with four children to a node, all tested at once. Meshes, terrain
 * and the broad phase share the nodes, the builder and the searches. */
#ifndef OD_GEOMETRY_BVH_H
#define OD_GEOMETRY_BVH_H

#include "base/array.h"
#include "geometry/float4.h"

#include <odeon/math.h>

typedef struct od_box {
    float min[3], max[3];
} od_box;

/* Stands for infinity in a box, and leaves room to square it. */
#define OD_BOX_LIMIT 1e18f

/* The bounds grown by a margin, rounded outwards. Infinite sides become very large ones. */
od_box od_box_around(od_bounds bounds, double margin);

static inline bool od_box_overlaps(const od_box *a, const od_box *b) {
    return a->min[0] <= b->max[0] && b->min[0] <= a->max[0] && a->min[1] <= b->max[1] &&
           b->min[1] <= a->max[1] && a->min[2] <= b->max[2] && b->min[2] <= a->max[2];
}

static inline bool od_box_contains(const od_box *outer, const od_box *inner) {
    return outer->min[0] <= inner->min[0] && inner->max[0] <= outer->max[0] &&
           outer->min[1] <= inner->min[1] && inner->max[1] <= outer->max[1] &&
           outer->min[2] <= inner->min[2] && inner->max[2] <= outer->max[2];
}

/* Half the surface, which is in proportion to the chance that a search meets the box. */
static inline float od_box_area(const od_box *box) {
    float x = box->max[0] - box->min[0], y = box->max[1] - box->min[1];
    float z = box->max[2] - box->min[2];
    return x * y + y * z + z * x;
}

enum {
    OD_BVH_WIDTH = 4,
    OD_BVH_MAX_DEPTH = 48,
    OD_BVH_STACK = (OD_BVH_WIDTH - 1) * OD_BVH_MAX_DEPTH + OD_BVH_WIDTH,
    OD_BVH_EMPTY = INT_MIN,
};

/* A child is a node's index, ~leaf, or OD_BVH_EMPTY with a box that nothing meets.
 * A slot names one child of one node, as node * OD_BVH_WIDTH + lane. */
typedef struct od_bvh_node {
    union {
        struct {
            od_float4 min[3], max[3];
        };
        od_float4 sides[6];
    };
    int children[OD_BVH_WIDTH];
    int parent_slot; /* -1 at the root; in a free node, the next free one */
    int leaf_count;
    int wear;          /* for trees that change: how much has happened below since the build */
    float placed_area; /* likewise: the area when a child was last placed here */
} od_bvh_node;

/* The root is node 0. A zeroed hierarchy is empty. */
typedef struct od_bvh {
    OD_ARRAY(od_bvh_node) nodes;
    int first_free; /* 0 for none, since the root is never free */
} od_bvh;

typedef struct od_bvh_item {
    od_float4 min, max;
    int leaf;
} od_bvh_item;

static inline od_bvh_item od_bvh_item_of(const od_box *box, int leaf) {
    return (od_bvh_item){{box->min[0], box->min[1], box->min[2], 0},
                         {box->max[0], box->max[1], box->max[2], 0},
                         leaf};
}

static inline od_box od_bvh_lane_box(const od_bvh_node *node, int lane) {
    return (od_box){{node->min[0][lane], node->min[1][lane], node->min[2][lane]},
                    {node->max[0][lane], node->max[1][lane], node->max[2][lane]}};
}

static inline void od_bvh_set_lane_box(od_bvh_node *node, int lane, const od_box *box) {
    for (int axis = 0; axis < 3; axis++) {
        node->min[axis][lane] = box->min[axis];
        node->max[axis][lane] = box->max[axis];
    }
}

static inline od_box od_bvh_node_box(const od_bvh_node *node) {
    od_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = od_float4_least(node->min[axis]);
        box.max[axis] = od_float4_greatest(node->max[axis]);
    }
    return box;
}

void od_bvh_clear_lane(od_bvh_node *node, int lane);

/* An empty node. There must be a free one, or room in the array. */
int od_bvh_take_node(od_bvh *bvh, int parent_slot);
void od_bvh_free_node(od_bvh *bvh, int node);

/* Fills a node at some depth with a subtree over the items, which it reorders. There must be room
 * for `count` more nodes. `slots`, unless NULL, gets each leaf's slot. */
void od_bvh_fill(od_bvh *bvh, int node, int depth, od_bvh_item *items, int count, int *slots);

/* Builds a hierarchy that will not change. False when memory runs out. */
bool od_bvh_build(od_bvh *bvh, od_bvh_item *items, int count);

/* One bit for each lane whose box overlaps. */
static inline int od_bvh_overlapping_lanes(const od_bvh_node *node, const od_box *box) {
    return od_int4_bits((node->min[0] <= box->max[0]) & (node->max[0] >= box->min[0]) &
                        (node->min[1] <= box->max[1]) & (node->max[1] >= box->min[1]) &
                        (node->min[2] <= box->max[2]) & (node->max[2] >= box->min[2]));
}

/* Visits the leaves whose boxes overlap one. Inline, so that the visitor is too. */
static inline void od_bvh_find(const od_bvh *bvh, const od_box *box,
                               void (*visit)(int leaf, void *context), void *context) {
    int stack[OD_BVH_STACK];
    stack[0] = 0;
    for (int count = bvh->nodes.count > 0; count > 0;) {
        const od_bvh_node *node = &bvh->nodes.items[stack[--count]];
        for (int lanes = od_bvh_overlapping_lanes(node, box); lanes; lanes &= lanes - 1) {
            int child = node->children[__builtin_ctz(lanes)];
            if (child >= 0) {
                __builtin_prefetch(bvh->nodes.items[child].sides);
                __builtin_prefetch(bvh->nodes.items[child].children);
                stack[count++] = child;
            } else {
                visit(~child, context);
            }
        }
    }
}

/* A box that looks for what is nearest, either along a line or all around. Each of its numbers is
 * the same in every lane. */
typedef struct od_probe {
    od_float4 front[3], back[3]; /* its sides; all around, the front is the upper one */
    od_float4 slowness[3];       /* one over the velocity */
    int near[3], far[3];         /* the sides of a node that the front and the back meet */
    bool all_around;
} od_probe;

/* Measures by the multiple of `velocity` that carries the bounds to a thing. */
od_probe od_probe_along(od_bounds bounds, od_vec3 velocity);

/* Measures by the distance from the bounds. */
od_probe od_probe_around(od_bounds bounds);

/* One bit for each lane that is within a finite limit, and at most how far each one is. */
static inline int od_probe_lanes(const od_probe *probe, const od_bvh_node *node, float limit,
                                 od_float4 *measures) {
    const float rounding = 1 - 1e-6f;
    od_float4 enter = {0}, leave = od_float4_all(limit);
    if (probe->all_around) {
        for (int axis = 0; axis < 3; axis++) {
            od_float4 gap = od_float4_max(node->min[axis] - probe->front[axis],
                                          probe->back[axis] - node->max[axis]);
            gap = od_float4_max(gap, od_float4_all(0));
            enter += gap * gap;
        }
        enter = od_float4_sqrt(enter);
    } else {
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            od_float4 to_near = node->sides[probe->near[axis]] - probe->front[axis];
            od_float4 to_far = node->sides[probe->far[axis]] - probe->back[axis];
            enter = od_float4_max(enter, to_near * probe->slowness[axis]);
            leave = od_float4_min(leave, to_far * probe->slowness[axis]);
        }
    }
    *measures = enter * rounding;
    return od_int4_bits(*measures <= leave);
}

/* Looks at a leaf, and returns the limit for the rest of the search. */
typedef double (*od_probe_visitor)(int leaf, double limit, void *context);

/* Visits the leaves within a limit, roughly nearest first, and returns the last limit. */
double od_bvh_probe(const od_bvh *bvh, const od_probe *probe, double limit, od_probe_visitor visit,
                    void *context);

#endif
