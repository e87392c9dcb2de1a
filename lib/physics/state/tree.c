/* A moving leaf only refits the boxes above it. Two things keep the tree good all the same: a leaf
 * that strays from its neighbours is placed anew, and every change wears the nodes above it, until
 * a subtree has seen enough for its size to be worth building again. */
#include "physics/state/tree.h"

#include "base/scalar.h"

#include <float.h>

enum {
    MOVE_WEAR = 1,
    PLACING_WEAR = 24,
    WEAR_PER_LEAF = 16,
    WEAR_PER_NODE = 256,
    MOST_WEAR = INT_MAX - PLACING_WEAR,
};

/* A leaf has strayed when it swells its node by this factor in area. */
#define STRAY_GROWTH 2.5f

void od_tree_free(od_tree *tree) {
    od_array_free(&tree->bvh.nodes);
    od_array_free(&tree->listings);
    od_array_free(&tree->slots);
    od_array_free(&tree->loose);
    od_array_free(&tree->strays);
    od_array_free(&tree->scratch);
    *tree = (od_tree){0};
}

/* Any leaf may stray, in a call that cannot fail, so there is always room for all in that list. */
bool od_tree_copy(od_tree *to, const od_tree *from) {
    to->bvh.first_free = from->bvh.first_free;
    to->leaf_count = from->leaf_count;
    to->worn_leaf = from->worn_leaf;
    to->untidy = from->untidy;
    return od_array_reserve(&to->strays, from->leaf_count) &&
           od_array_copy(&to->bvh.nodes, &from->bvh.nodes) &&
           od_array_copy(&to->slots, &from->slots) &&
           od_array_copy(&to->listings, &from->listings) &&
           od_array_copy(&to->loose, &from->loose) && od_array_copy(&to->strays, &from->strays);
}

static od_bvh_node *node_of(const od_tree *tree, int slot) {
    return &tree->bvh.nodes.items[slot / OD_BVH_WIDTH];
}

/* A plane's box would swell every node above it, so such leaves stay loose. */
static bool is_endless(const od_box *box) {
    float longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        float side = box->max[axis] - box->min[axis];
        longest = side < longest ? longest : side;
    }
    return !(longest < OD_BOX_LIMIT / 1000);
}

static od_box box_in_slot(const od_tree *tree, int slot) {
    return od_bvh_lane_box(node_of(tree, slot), slot % OD_BVH_WIDTH);
}

/* There must be room. */
static void set_loose(od_tree *tree, int leaf, od_box box) {
    tree->slots.items[leaf] = -1;
    tree->listings.items[leaf] = tree->loose.count;
    tree->loose.items[tree->loose.count++] = (od_loose_leaf){box, leaf};
}

static void unlist_leaf(od_tree *tree, int leaf) {
    int place = tree->listings.items[leaf];
    if (place >= 0 && tree->slots.items[leaf] < 0) {
        tree->loose.items[place] = tree->loose.items[--tree->loose.count];
        tree->listings.items[tree->loose.items[place].leaf] = place;
    } else if (place >= 0) {
        tree->strays.items[place] = tree->strays.items[--tree->strays.count];
        tree->listings.items[tree->strays.items[place]] = place;
    }
    tree->listings.items[leaf] = -1;
}

static bool is_worn_out(const od_bvh_node *node) {
    return (node->wear - WEAR_PER_NODE) / WEAR_PER_LEAF > node->leaf_count;
}

/* Carries a change in a node up to the root, and tells whether a node on the way is worn out. */
static bool refit(od_tree *tree, od_bvh_node *node, int added_leaves, int wear) {
    bool resized = true, worn_out = false;
    for (;;) {
        node->leaf_count += added_leaves;
        node->wear = od_min_int(node->wear + wear, MOST_WEAR);
        worn_out |= is_worn_out(node);
        if (node->parent_slot < 0) {
            return worn_out;
        }
        od_bvh_node *parent = node_of(tree, node->parent_slot);
        if (resized) {
            int lane = node->parent_slot % OD_BVH_WIDTH;
            od_box box = od_bvh_node_box(node), old = od_bvh_lane_box(parent, lane);
            resized = !od_box_contains(&old, &box) || !od_box_contains(&box, &old);
            od_bvh_set_lane_box(parent, lane, &box);
        }
        node = parent;
    }
}

static void put_child(od_tree *tree, int slot, int child, const od_box *box) {
    od_bvh_node *node = node_of(tree, slot);
    node->children[slot % OD_BVH_WIDTH] = child;
    od_bvh_set_lane_box(node, slot % OD_BVH_WIDTH, box);
    if (child < 0) {
        tree->slots.items[~child] = slot;
    } else {
        tree->bvh.nodes.items[child].parent_slot = slot;
    }
    od_box whole = od_bvh_node_box(node);
    node->placed_area = od_box_area(&whole);
}

/* Takes a leaf out of the hierarchy. A node left with one child gives way to that child. */
static void detach(od_tree *tree, int leaf) {
    int slot = tree->slots.items[leaf];
    od_bvh_node *node = node_of(tree, slot);
    od_bvh_clear_lane(node, slot % OD_BVH_WIDTH);
    tree->slots.items[leaf] = -1;

    int children = 0, last = 0;
    for (int lane = 0; lane < OD_BVH_WIDTH; lane++) {
        if (node->children[lane] != OD_BVH_EMPTY) {
            children++;
            last = lane;
        }
    }
    if (children == 1 && node->parent_slot >= 0) {
        od_box box = od_bvh_lane_box(node, last);
        put_child(tree, node->parent_slot, node->children[last], &box);
        node = node_of(tree, node->parent_slot);
        od_bvh_free_node(&tree->bvh, slot / OD_BVH_WIDTH);
    }
    refit(tree, node, -1, PLACING_WEAR / 4);
}

bool od_tree_insert(od_tree *tree, int leaf, od_box box) {
    if (!od_array_reserve(&tree->slots, leaf + 1) || !od_array_reserve(&tree->listings, leaf + 1) ||
        !od_array_reserve(&tree->strays, tree->leaf_count + 1) ||
        !od_array_reserve(&tree->loose, tree->loose.count + 1)) {
        return false;
    }
    while (tree->slots.count <= leaf) {
        tree->slots.items[tree->slots.count++] = tree->listings.items[tree->listings.count++] = -1;
    }
    set_loose(tree, leaf, box);
    tree->leaf_count++;
    tree->untidy = true;
    return true;
}

void od_tree_remove(od_tree *tree, int leaf) {
    unlist_leaf(tree, leaf);
    if (tree->slots.items[leaf] >= 0) {
        detach(tree, leaf);
    }
    tree->leaf_count--;
    tree->untidy = true;
}

void od_tree_move(od_tree *tree, int leaf, od_box box) {
    tree->untidy = true;
    int slot = tree->slots.items[leaf];
    if (slot < 0) {
        tree->loose.items[tree->listings.items[leaf]].box = box;
        return;
    }
    od_bvh_node *node = node_of(tree, slot);
    od_bvh_set_lane_box(node, slot % OD_BVH_WIDTH, &box);
    if (refit(tree, node, 0, MOVE_WEAR)) {
        tree->worn_leaf = leaf + 1;
    }
    od_box whole = od_bvh_node_box(node);
    if (!(od_box_area(&whole) <= STRAY_GROWTH * node->placed_area) &&
        tree->listings.items[leaf] < 0) {
        tree->listings.items[leaf] = tree->strays.count;
        tree->strays.items[tree->strays.count++] = leaf;
    }
}

/* The lane that is cheapest to put a box in: by joining what is there, or alone if it is empty. */
static int cheapest_lane(const od_bvh_node *node, const od_box *box) {
    od_float4 old[3], joined[3];
    for (int axis = 0; axis < 3; axis++) {
        old[axis] = node->max[axis] - node->min[axis];
        joined[axis] = od_float4_max(node->max[axis], od_float4_all(box->max[axis])) -
                       od_float4_min(node->min[axis], od_float4_all(box->min[axis]));
    }
    od_float4 old_area = old[0] * old[1] + old[1] * old[2] + old[2] * old[0];
    od_float4 area = joined[0] * joined[1] + joined[1] * joined[2] + joined[2] * joined[0];
    int best = 0;
    float least = FLT_MAX;
    for (int lane = 0; lane < OD_BVH_WIDTH; lane++) {
        float cost = area[lane] - (node->children[lane] >= 0 ? 0.99f * old_area[lane] : 0);
        if (cost < least) {
            least = cost;
            best = lane;
        }
    }
    return best;
}

/* Puts a leaf into the hierarchy, unless that would make it too deep. */
static bool attach(od_tree *tree, od_loose_leaf loose) {
    int slot = 0, child = 0;
    for (int depth = 0; child >= 0; depth++) {
        if (depth + 2 >= OD_BVH_MAX_DEPTH) {
            return false;
        }
        slot = child * OD_BVH_WIDTH + cheapest_lane(&tree->bvh.nodes.items[child], &loose.box);
        child = node_of(tree, slot)->children[slot % OD_BVH_WIDTH];
    }
    if (child != OD_BVH_EMPTY) {
        od_box neighbor = box_in_slot(tree, slot);
        int pair = od_bvh_take_node(&tree->bvh, slot);
        node_of(tree, slot)->children[slot % OD_BVH_WIDTH] = pair;
        tree->bvh.nodes.items[pair].leaf_count = 1;
        put_child(tree, pair * OD_BVH_WIDTH, child, &neighbor);
        slot = pair * OD_BVH_WIDTH + 1;
    }
    unlist_leaf(tree, loose.leaf);
    put_child(tree, slot, ~loose.leaf, &loose.box);
    if (refit(tree, node_of(tree, slot), 1, PLACING_WEAR)) {
        tree->worn_leaf = loose.leaf + 1;
    }
    return true;
}

static void collect_leaf(od_tree *tree, int leaf, od_box box) {
    tree->scratch.items[tree->scratch.count++] = od_bvh_item_of(&box, leaf);
}

/* Moves the leaves below a node into the scratch array, and frees the nodes between. */
static void dismantle(od_tree *tree, int node) {
    for (int lane = 0; lane < OD_BVH_WIDTH; lane++) {
        int child = tree->bvh.nodes.items[node].children[lane];
        if (child >= 0) {
            dismantle(tree, child);
            od_bvh_free_node(&tree->bvh, child);
        } else if (child != OD_BVH_EMPTY) {
            collect_leaf(tree, ~child, box_in_slot(tree, node * OD_BVH_WIDTH + lane));
        }
    }
}

static void rebuild_all(od_tree *tree) {
    tree->scratch.count = 0;
    dismantle(tree, 0);
    for (int i = tree->loose.count - 1; i >= 0; i--) {
        od_loose_leaf loose = tree->loose.items[i];
        if (!is_endless(&loose.box)) {
            unlist_leaf(tree, loose.leaf);
            collect_leaf(tree, loose.leaf, loose.box);
        }
    }
    /* Starting over puts each subtree's nodes next to each other. */
    tree->bvh.nodes.count = 1;
    tree->bvh.first_free = 0;
    od_bvh_fill(&tree->bvh, 0, 0, tree->scratch.items, tree->scratch.count, tree->slots.items);
}

/* Rebuilds the largest worn-out subtree over a leaf, if there is one. */
static void rebuild_worn(od_tree *tree, int leaf) {
    int worn = -1, depth = 0;
    for (int slot = tree->slots.items[leaf]; slot >= 0; slot = node_of(tree, slot)->parent_slot) {
        depth++;
        if (is_worn_out(node_of(tree, slot))) {
            worn = slot / OD_BVH_WIDTH;
            depth = 0;
        }
    }
    if (worn >= 0) {
        tree->scratch.count = 0;
        dismantle(tree, worn);
        od_bvh_fill(&tree->bvh, worn, depth, tree->scratch.items, tree->scratch.count,
                    tree->slots.items);
    }
}

bool od_tree_tidy(od_tree *tree) {
    if (!tree->untidy) {
        return true;
    }
    /* Every node but the root has two children or more, so there are fewer nodes than leaves. */
    if (!od_array_reserve(&tree->bvh.nodes, tree->leaf_count + 1) ||
        !od_array_reserve(&tree->scratch, tree->leaf_count + 1) ||
        !od_array_reserve(&tree->loose, tree->loose.count + tree->strays.count)) {
        return false;
    }
    if (tree->bvh.nodes.count == 0) {
        od_bvh_take_node(&tree->bvh, -1);
    }
    while (tree->strays.count > 0) {
        int leaf = od_array_last(&tree->strays);
        od_box box = box_in_slot(tree, tree->slots.items[leaf]);
        unlist_leaf(tree, leaf);
        detach(tree, leaf);
        set_loose(tree, leaf, box);
    }

    const od_bvh_node *root = &tree->bvh.nodes.items[0];
    bool afresh = is_worn_out(root) || tree->loose.count > 8 + root->leaf_count / 2;
    for (int i = tree->loose.count - 1; i >= 0 && !afresh; i--) {
        afresh = !is_endless(&tree->loose.items[i].box) && !attach(tree, tree->loose.items[i]);
    }
    if (afresh) {
        rebuild_all(tree);
    } else if (tree->worn_leaf > 0) {
        rebuild_worn(tree, tree->worn_leaf - 1);
    }
    tree->worn_leaf = 0;
    tree->untidy = false;
    return true;
}

typedef struct tree_search {
    od_int_array *leaves;
    bool complete;
} tree_search;

static inline void append_leaf(int leaf, void *context) {
    tree_search *search = context;
    search->complete &= od_array_push(search->leaves, leaf);
}

bool od_tree_find(const od_tree *tree, const od_box *box, od_int_array *leaves) {
    tree_search search = {leaves, true};
    od_bvh_find(&tree->bvh, box, append_leaf, &search);
    for (int i = 0; i < tree->loose.count; i++) {
        if (od_box_overlaps(&tree->loose.items[i].box, box)) {
            append_leaf(tree->loose.items[i].leaf, &search);
        }
    }
    return search.complete;
}
