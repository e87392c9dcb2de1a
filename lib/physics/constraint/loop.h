/* The geometry of a closed loop: the path through a tree between the two sides of its cut joint. */
#ifndef OD_PHYSICS_CONSTRAINT_LOOP_H
#define OD_PHYSICS_CONSTRAINT_LOOP_H

#include "physics/constraint/substep.h"

/* A direction in which a loop's joints move its cut by less than this share is redundant. */
#define OD_REDUNDANT_SHARE 0.01

typedef struct od_loop {
    const od_tree_step *tree;
    int ends[2];   /* the links on the joint's two sides; the root stands for what is not dynamic */
    double length; /* that makes its turns and slides alike */
    double mass;   /* of its links */
    double per_share; /* 1 / (the redundant share times the root of its number of dofs) */
} od_loop;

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

/* The row's dimensionless Jacobian for that joint's dofs, over the redundant share. */
void od_write_loop_jacobian(const od_loop_walk *walk, double scale, double *entries);

/* The most rows that the tree's loops can have. */
int od_most_loop_rows(const od_world *world, const od_articulation *articulation);

#endif
