#include "physics/constraint/loop.h"

#include "base/scalar.h"

static int end_of(const od_world *world, const od_tree_step *tree, int rigid) {
    int link = rigid == OD_NONE ? OD_NONE : world->rigids.items[rigid].link;
    return link == OD_NONE ? 0 : link - tree->articulation->first_link;
}

/* The end that is farther from the root climbs. */
bool od_next_in_loop(od_loop_walk *walk) {
    if (walk->ends[0] == walk->ends[1]) {
        return false;
    }
    const od_link *links = walk->loop->tree->links;
    int side = walk->ends[1] > walk->ends[0];
    walk->index = walk->ends[side];
    walk->ends[side] = links[walk->index].parent;
    od_vec3 to_end = od_sub(links[walk->loop->ends[side]].from_root, links[walk->index].from_root);
    walk->wrench = od_shift_wrench(&walk->wrenches[side], to_end);
    return true;
}

od_loop od_measure_loop(const od_substep *substep, const od_tree_step *tree,
                        const od_joint_data *joint) {
    const od_world *world = substep->tick->world;
    od_loop loop = {tree,
                    {end_of(world, tree, joint->rigids[0]), end_of(world, tree, joint->rigids[1])},
                    OD_REDUNDANT_SHARE * tree->articulation->size};
    int moving = loop.ends[1] > 0;
    od_vec3 cut = od_add(tree->links[loop.ends[moving]].from_root,
                         substep->tick->joints.items[joint->entry].frame.arms[moving]);
    int dof_count = 0;
    const od_twist no_wrenches[2] = {0};
    for (od_loop_walk walk = od_walk_loop(&loop, no_wrenches); od_next_in_loop(&walk);) {
        const od_link *link = &tree->links[walk.index];
        loop.length = od_max(loop.length, od_distance(od_add(link->from_root, link->arm), cut));
        loop.mass += link->mass;
        dof_count += link->dof_count;
    }
    loop.per_share = 1 / (OD_REDUNDANT_SHARE * sqrt(od_max_int(dof_count, 1)));
    return loop;
}

void od_write_loop_jacobian(const od_loop_walk *walk, double scale, double *entries) {
    const od_loop *loop = walk->loop;
    const od_link *link = &loop->tree->links[walk->index];
    for (int k = 0; k < link->dof_count; k++) {
        entries[k] = od_twist_dot(&walk->wrench, &link->subspace[k]) * scale * loop->per_share /
                     (link->axes[k].slides ? 1 : loop->length);
    }
}

int od_most_loop_rows(const od_world *world, const od_articulation *articulation) {
    int count = 0;
    for (int i = articulation->first_loop; i != OD_NONE; i = world->joints.items[i].next_loop) {
        count += OD_MAX_CONSTRAINT_ROWS;
    }
    return count;
}
