#include "physics/constraint/loop.h"

#include "base/scalar.h"

/* Of its mechanism's size, for a loop whose anchors coincide. */
static const double LEAST_LENGTH_SHARE = 0.01;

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

od_loop od_loop_of(const od_world *world, const od_tree_step *tree, const od_joint_data *joint) {
    return (od_loop){
        tree, {end_of(world, tree, joint->rigids[0]), end_of(world, tree, joint->rigids[1])}};
}

od_loop od_measure_loop(const od_substep *substep, const od_tree_step *tree,
                        const od_joint_data *joint) {
    od_loop loop = od_loop_of(substep->tick->world, tree, joint);
    loop.length = LEAST_LENGTH_SHARE * tree->articulation->size;
    int moving = loop.ends[1] > 0;
    od_vec3 cut = od_add(tree->links[loop.ends[moving]].from_root,
                         substep->tick->joints.items[joint->entry].frame.arms[moving]);
    const od_twist no_wrenches[2] = {0};
    for (od_loop_walk walk = od_walk_loop(&loop, no_wrenches); od_next_in_loop(&walk);) {
        const od_link *link = &tree->links[walk.index];
        loop.length = od_max(loop.length, od_distance(od_add(link->from_root, link->arm), cut));
        loop.mass += link->mass;
    }
    return loop;
}

int od_most_loop_rows(const od_world *world, const od_articulation *articulation) {
    int count = 0;
    for (int i = articulation->first_loop; i != OD_NONE; i = world->joints.items[i].next_loop) {
        count += OD_MAX_CONSTRAINT_ROWS;
    }
    return count;
}
