/* The geometry of a closed loop: the path through a tree between the two sides of its cut joint. */
#ifndef OD_PHYSICS_CONSTRAINT_LOOP_H
#define OD_PHYSICS_CONSTRAINT_LOOP_H

#include "physics/constraint/substep.h"

typedef struct od_loop {
    const od_tree_step *tree;
    int ends[2]; /* the links on the joint's two sides; the root stands for what is not dynamic */

    /* Once it is measured. */
    double length; /* that makes its turns and slides alike */
    double mass;   /* of its links */
} od_loop;

od_loop od_loop_of(const od_world *world, const od_tree_step *tree, const od_joint_data *joint);
od_loop od_measure_loop(const od_substep *substep, const od_tree_step *tree,
                        const od_joint_data *joint);

/* One of the tree's joints on a loop, and the wrench that a row at the cut puts on all beyond it.
 */
typedef struct od_loop_walk {
    const od_loop *loop;
    const od_twist *wrenches; /* on the two ends, about their centres */
    int ends[2];
    int index;       /* of the link */
    od_twist wrench; /* about its centre */
} od_loop_walk;

static inline od_loop_walk od_walk_loop(const od_loop *loop, const od_twist wrenches[2]) {
    return (od_loop_walk){loop, wrenches, {loop->ends[0], loop->ends[1]}};
}

/* Goes to the next joint, if there is one. */
bool od_next_in_loop(od_loop_walk *walk);

/* The most rows that the tree's loops can have. */
int od_most_loop_rows(const od_world *world, const od_articulation *articulation);

#endif
