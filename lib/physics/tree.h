/* A bounding-volume tree whose leaves can move. It is plain data, so snapshots copy it.
 * A zeroed tree is empty. Searches change nothing, so threads may search at once. */
#ifndef OD_PHYSICS_TREE_H
#define OD_PHYSICS_TREE_H

#include "base/array.h"

#include <odeon/math.h>

typedef struct od_box {
    float min[3], max[3];
} od_box;

typedef struct od_tree_node od_tree_node;

typedef struct od_tree {
    od_tree_node *nodes;
    int node_count, node_capacity;
    int root, first_free, leaf_count;
} od_tree;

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

void od_tree_free(od_tree *tree);
bool od_tree_copy(od_tree *to, const od_tree *from);

/* Returns the leaf, which keeps its number until it is removed, or -1 when memory runs out. */
int od_tree_insert(od_tree *tree, od_box box, int item);
void od_tree_remove(od_tree *tree, int leaf);

/* Searches are right at once, but may slow down until od_tree_tidy is called. */
void od_tree_move(od_tree *tree, int leaf, od_box box);

/* Called once a tick. Its cost follows the leaves changed since, not the size of the tree. */
bool od_tree_tidy(od_tree *tree);

/* Appends the items whose boxes overlap, in no set order. False when memory runs out. */
bool od_tree_find(const od_tree *tree, const od_box *box, od_int_array *items);

#endif
