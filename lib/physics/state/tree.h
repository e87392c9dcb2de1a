/* A bounding-volume tree whose leaves can move. It is plain data, so snapshots copy it.
 * The caller numbers the leaves, from 0 and without large gaps.
 * A zeroed tree is empty. Searches change nothing, so threads may search at once. */
#ifndef OD_PHYSICS_STATE_TREE_H
#define OD_PHYSICS_STATE_TREE_H

#include "geometry/bvh.h"

typedef struct od_loose_leaf {
    od_box box;
    int leaf;
} od_loose_leaf;

typedef struct od_tree {
    od_bvh bvh;
    OD_ARRAY(od_loose_leaf) loose; /* leaves outside the hierarchy: new ones, and endless ones */
    od_int_array strays;           /* leaves that have moved away from their neighbours */
    od_int_array slots;            /* of each leaf in the hierarchy, or -1 */
    od_int_array listings;         /* each leaf's place in `loose` or `strays`, or -1 */
    OD_ARRAY(od_bvh_item) scratch;
    int worn_leaf; /* plus one: a leaf under a subtree that the next tidying rebuilds */
    int leaf_count;
    bool untidy;
} od_tree;

void od_tree_free(od_tree *tree);
bool od_tree_copy(od_tree *to, const od_tree *from);

/* False when memory runs out. */
bool od_tree_insert(od_tree *tree, int leaf, od_box box);
void od_tree_remove(od_tree *tree, int leaf);

/* Searches are right at once, but may slow down until od_tree_tidy is called. */
void od_tree_move(od_tree *tree, int leaf, od_box box);

/* Call it between changes and searches: until then every search tests each new leaf.
 * On average its cost follows the leaves changed since, not the size of the tree. */
bool od_tree_tidy(od_tree *tree);

/* Appends the leaves whose boxes overlap, in no set order. False when memory runs out. */
bool od_tree_find(const od_tree *tree, const od_box *box, od_int_array *leaves);

/* Visits the leaves within a limit, roughly nearest first, and returns the last limit. */
static inline double od_tree_probe(const od_tree *tree, const od_probe *probe, double limit,
                                   od_probe_visitor visit, void *context) {
    for (int i = 0; i < tree->loose.count; i++) {
        limit = visit(tree->loose.items[i].leaf, limit, context);
    }
    return od_bvh_probe(&tree->bvh, probe, limit, visit, context);
}

#endif
