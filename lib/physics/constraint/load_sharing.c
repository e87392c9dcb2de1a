#include "physics/constraint/load_sharing.h"

#include "base/scalar.h"
#include "physics/articulation/projection.h"
#include "physics/constraint/loop.h"

/* A joint bears a torque as a couple across this share of its mechanism's size. */
static const double JOINT_SIZE = 0.1;

/* A force that would move the mechanism by a lever this long counts as much as a reaction. So only
 * those that move nothing are shared. */
static const double NEGLIGIBLE_LEVER = 2e-5, NEGLIGIBLE_LEVER_SHARE = 1e-4;

/* A link's columns: its joint's reaction, and then its dofs. */
enum { REACTION_COLUMNS = 6, LINK_COLUMNS = REACTION_COLUMNS + OD_MAX_LINK_DOFS };

/* The unknowns are a force along each of the loops' rows. */
typedef struct sharing {
    od_substep *substep;
    const od_tree_step *tree;
    double joint_size;
    od_gram *effects; /* of each unknown on the tree's joints */
    double *forces;   /* from the next row's on */
} sharing;

static od_twist *reaction_of(const sharing *shares, int index) {
    const od_tick *tick = shares->substep->tick;
    return &tick->joints.items[tick->world->joints.items[index].entry].reaction;
}

/* With torques as forces. */
static od_twist weigh(const sharing *shares, od_twist reaction) {
    return (od_twist){reaction.linear, od_scale(reaction.angular, 1 / shares->joint_size)};
}

static int list_rows(const sharing *shares, const od_joint_data *joint, od_row *rows) {
    int count =
        od_constraint_rows(joint, &shares->substep->tick->joints.items[joint->entry].frame, rows);
    for (int i = 0; i < count; i++) {
        rows[i].direction = od_scale(rows[i].direction, rows[i].angular ? shares->joint_size : 1);
    }
    return count;
}

/* What a tree's joint no longer has to supply. */
static od_twist relief(const od_loop_walk *walk) {
    const od_link *links = walk->loop->tree->links;
    const od_link *link = &links[walk->index];
    return od_link_reaction(link, &links[link->parent], &walk->wrench);
}

static void write_efforts(const od_loop_walk *walk, double *entries) {
    const od_link *link = &walk->loop->tree->links[walk->index];
    double size = walk->loop->tree->articulation->size;
    double lever = od_min(NEGLIGIBLE_LEVER, NEGLIGIBLE_LEVER_SHARE * size);
    for (int k = 0; k < link->dof_count; k++) {
        entries[k] = od_twist_dot(&walk->wrench, &link->subspace[k]) *
                     (link->axes[k].slides ? size : 1) / lever;
    }
}

/* Writes the rows' effects, and the norm's downward slope along each as its force. */
static void pose_loop(sharing *shares, int index) {
    const od_joint_data *joint = &shares->substep->tick->world->joints.items[index];
    od_loop loop = od_loop_of(shares->substep->tick->world, shares->tree, joint);
    od_row rows[OD_MAX_CONSTRAINT_ROWS];
    int count = list_rows(shares, joint, rows);
    for (const od_row *row = rows; row < rows + count; row++) {
        const od_twist wrenches[2] = {od_row_wrench(row, 0), od_row_wrench(row, 1)};
        od_gram_add_row(shares->effects);
        od_twist own = {0};
        od_add_reaction(&own, row, 1);
        own = weigh(shares, own);
        od_twist borne = weigh(shares, *reaction_of(shares, index));
        double slope = -od_twist_dot(&own, &borne);
        for (od_loop_walk walk = od_walk_loop(&loop, wrenches); od_next_in_loop(&walk);) {
            od_twist effect = weigh(shares, relief(&walk));
            borne = weigh(shares, *reaction_of(shares, shares->tree->links[walk.index].joint));
            slope += od_twist_dot(&effect, &borne);
            double *entries = od_gram_add_entries(shares->effects, walk.index);
            memcpy(entries, &effect, sizeof effect);
            write_efforts(&walk, entries + REACTION_COLUMNS);
        }
        *shares->forces++ = slope;
    }
}

static void apply_loop(sharing *shares, int index) {
    const od_joint_data *joint = &shares->substep->tick->world->joints.items[index];
    od_row rows[OD_MAX_CONSTRAINT_ROWS];
    int count = list_rows(shares, joint, rows);
    od_twist wrenches[2] = {0};
    for (const od_row *row = rows; row < rows + count; row++) {
        double force = *shares->forces++;
        od_add_reaction(reaction_of(shares, index), row, force);
        for (int side = 0; side < 2; side++) {
            od_twist wrench = od_row_wrench(row, side);
            od_twist_accumulate(&wrenches[side], &wrench, force);
        }
    }
    od_loop loop = od_loop_of(shares->substep->tick->world, shares->tree, joint);
    for (od_loop_walk walk = od_walk_loop(&loop, wrenches); od_next_in_loop(&walk);) {
        od_twist *reaction = reaction_of(shares, shares->tree->links[walk.index].joint);
        *reaction = od_twist_sub(*reaction, relief(&walk));
    }
}

/* The tree alone has passed an edit's impulses on. They are taken out of its joints' means, to be
 * shared like any load. */
static void take_up_edits(const od_substep *substep, const od_tree_step *tree) {
    for (int i = 1; i < tree->articulation->link_count; i++) {
        od_joint_data *joint = &substep->tick->world->joints.items[tree->links[i].joint];
        od_tick_joint *entry = &substep->tick->joints.items[joint->entry];
        entry->reaction = od_twist_add(entry->reaction, entry->edit_load);
        od_twist_accumulate(&joint->reaction, &entry->edit_load, -od_tick_share(substep));
    }
}

static bool share_in_tree(od_substep *substep, const od_tree_step *tree) {
    const od_world *world = substep->tick->world;
    const od_articulation *articulation = tree->articulation;
    int most = od_most_loop_rows(world, articulation);
    if (!od_gram_reset(&substep->gram, most, articulation->link_count, LINK_COLUMNS) ||
        !od_array_reserve(&substep->shared_forces, most)) {
        return false;
    }
    take_up_edits(substep, tree);
    sharing shares = {substep, tree, JOINT_SIZE * articulation->size, &substep->gram,
                      substep->shared_forces.items};
    for (int i = articulation->first_loop; i != OD_NONE; i = world->joints.items[i].next_loop) {
        pose_loop(&shares, i);
    }
    shares.forces = substep->shared_forces.items;
    od_gram_factor(shares.effects, 1);
    od_gram_solve(shares.effects, shares.forces);
    for (int i = articulation->first_loop; i != OD_NONE; i = world->joints.items[i].next_loop) {
        apply_loop(&shares, i);
    }
    return true;
}

/* A loop that is strained past its clearance has forces of its own, which must not be shared away.
 */
static bool is_strained(const od_tick *tick, const od_articulation *articulation) {
    const od_joint_data *joints = tick->world->joints.items;
    bool strained = false;
    for (int i = articulation->first_loop; i != OD_NONE; i = joints[i].next_loop) {
        strained |= tick->joints.items[joints[i].entry].is_strained;
    }
    return strained;
}

static bool has_edit_load(const od_tick *tick, const od_tree_step *tree) {
    bool any = false;
    for (int i = 1; i < tree->articulation->link_count && !any; i++) {
        int entry = tick->world->joints.items[tree->links[i].joint].entry;
        any = !od_twist_is_zero(&tick->joints.items[entry].edit_load);
    }
    return any;
}

/* ODE shares loads by itself, but knows nothing of an edit's. */
bool od_share_loads(od_substep *substep) {
    bool shared = true;
    for (int i = 0; i < substep->trees.count && shared; i++) {
        const od_tree_step *tree = &substep->trees.items[i];
        const od_articulation *articulation = tree->articulation;
        if (articulation->first_loop != OD_NONE && articulation->net == 0 &&
            !is_strained(substep->tick, articulation) &&
            (!substep->island->in_ode || has_edit_load(substep->tick, tree))) {
            shared = share_in_tree(substep, tree);
        }
    }
    return shared;
}
