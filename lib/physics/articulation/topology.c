#include "physics/articulation/topology.h"

#include "physics/state/joint.h"

/* Finding the redundancy among loops is cubic in their number, and a tree restricts the order of
 * elimination. So a mechanism with more is left as free bodies with only loops. A net of ball
 * joints has no levers or axes that would suffer from that, and goes that way much sooner. */
enum { MOST_LOOPS_OF_A_TREE = 64, MOST_LOOPS_OF_BALLS = 40 };

/* In place of a link's index, for a rigid or a joint that is being sorted. */
enum { GATHERED = -2 };

static void drop_dissolved(od_world *world) {
    int kept = 0;
    int link_count = 0;
    for (int i = 0; i < world->articulations.count; i++) {
        od_articulation articulation = world->articulations.items[i];
        if (articulation.edits & OD_EDIT_JOINTS) {
            continue;
        }
        for (int k = 0; k < articulation.link_count && kept != i; k++) {
            od_link *link = &world->links.items[link_count + k];
            *link = world->links.items[articulation.first_link + k];
            link->articulation = kept;
            if (k > 0 || articulation.floats) {
                world->rigids.items[link->rigid].link = link_count + k;
            }
            if (k > 0) {
                world->joints.items[link->joint].link = link_count + k;
            }
        }
        articulation.first_link = link_count;
        link_count += articulation.link_count;
        world->articulations.items[kept++] = articulation;
    }
    world->articulations.count = kept;
    world->links.count = link_count;
}

static bool is_dynamic(const od_world *world, int rigid) {
    return rigid != OD_NONE && world->rigids.items[rigid].motion == OD_DYNAMIC;
}

/* Dynamic bodies that joints tie together. */
typedef struct mechanism {
    od_int_array *rigids;
    int joint_count;
    bool has_axes;   /* some joint is no ball */
    int anchor_edge; /* the dynamic end of its oldest joint to something that is not, or OD_NONE */
    int root;        /* for want of that: its oldest body that is no joint's child, if any is */
    uint64_t root_key;
} mechanism;

static bool gather_neighbours(od_world *world, mechanism *found, int index) {
    const od_rigid *rigid = &world->rigids.items[index];
    bool is_child = false;
    OD_EACH_JOINT_EDGE (edge, world, rigid) {
        od_joint_data *joint = od_edge_joint(world, edge);
        int other = joint->rigids[1 - edge % 2];
        if (joint->broken) {
            continue;
        }
        is_child |= edge % 2 == 1;
        found->joint_count += edge % 2 == 1 || !is_dynamic(world, other);
        found->has_axes |= joint->type != OD_JOINT_BALL && is_dynamic(world, other);
        joint->link = GATHERED;
        if (!is_dynamic(world, other)) {
            bool is_oldest = found->anchor_edge == OD_NONE ||
                             joint->id < od_edge_joint(world, found->anchor_edge)->id;
            found->anchor_edge = is_oldest ? edge : found->anchor_edge;
        } else if (world->rigids.items[other].link != GATHERED) {
            world->rigids.items[other].link = GATHERED;
            if (!od_array_push(found->rigids, other)) {
                return false;
            }
        }
    }
    uint64_t key = (uint64_t)is_child << 32U | rigid->id;
    if (key < found->root_key) {
        found->root = index;
        found->root_key = key;
    }
    return true;
}

/* Room has been reserved. */
static od_articulation *begin_articulation(od_world *world, int root, uint32_t net) {
    od_articulation *articulation = &world->articulations.items[world->articulations.count];
    *articulation = (od_articulation){.first_link = world->links.count,
                                      .link_count = 1,
                                      .first_loop = OD_NONE,
                                      .floats = is_dynamic(world, root),
                                      .net = net,
                                      .edits = OD_EDIT_POSE | OD_EDIT_VELOCITY};
    if (articulation->floats) {
        world->rigids.items[root].link = world->links.count;
    }
    world->links.items[world->links.count++] =
        (od_link){.parent = OD_NONE,
                  .rigid = root,
                  .joint = OD_NONE,
                  .articulation = world->articulations.count++,
                  .moved = true};
    return articulation;
}

/* `edge` is the new link's own end of its joint. */
static void add_link(od_world *world, od_articulation *articulation, int parent, int edge) {
    od_joint_data *joint = od_edge_joint(world, edge);
    int rigid = joint->rigids[edge % 2];
    world->rigids.items[rigid].link = joint->link = world->links.count;
    world->links.items[world->links.count++] =
        (od_link){.parent = parent,
                  .rigid = rigid,
                  .joint = edge / 2,
                  .articulation = world->articulations.count - 1,
                  .reversed = edge % 2 == 0,
                  .moved = true};
    articulation->link_count++;
}

/* Breadth first, so that the loops are short. Each body of a net has only its loops listed. */
static void grow(od_world *world, od_articulation *articulation) {
    for (int i = od_first_moving_link(articulation); i < articulation->link_count; i++) {
        int rigid = world->links.items[articulation->first_link + i].rigid;
        OD_EACH_JOINT_EDGE (edge, world, &world->rigids.items[rigid]) {
            od_joint_data *joint = od_edge_joint(world, edge);
            int other = joint->rigids[1 - edge % 2];
            if (joint->broken || joint->link != GATHERED) {
                continue;
            }
            if (articulation->net == 0 && is_dynamic(world, other) &&
                world->rigids.items[other].link == GATHERED) {
                add_link(world, articulation, i, edge + 1 - 2 * (edge % 2));
            } else {
                joint->link = OD_NONE;
                joint->rank = 0;
                joint->next_loop = articulation->first_loop;
                articulation->first_loop = edge / 2;
            }
        }
    }
}

static bool build(od_world *world, int seed, od_int_array *rigids) {
    mechanism found = {rigids, .anchor_edge = OD_NONE, .root_key = UINT64_MAX};
    rigids->count = 0;
    world->rigids.items[seed].link = GATHERED;
    bool gathered = od_array_push(rigids, seed);
    for (int i = 0; i < rigids->count && gathered; i++) {
        gathered = gather_neighbours(world, &found, rigids->items[i]);
    }
    if (!gathered || !od_array_reserve(&world->links, world->links.count + rigids->count + 1) ||
        !od_array_reserve(&world->articulations, world->articulations.count + rigids->count)) {
        return false;
    }
    int loop_count = found.joint_count - rigids->count + (found.anchor_edge == OD_NONE);
    if (loop_count > (found.has_axes ? MOST_LOOPS_OF_A_TREE : MOST_LOOPS_OF_BALLS)) {
        uint32_t net = world->rigids.items[found.root].id;
        for (int i = 0; i < rigids->count; i++) {
            grow(world, begin_articulation(world, rigids->items[i], net));
        }
    } else if (found.anchor_edge == OD_NONE) {
        grow(world, begin_articulation(world, found.root, 0));
    } else {
        int base = od_edge_joint(world, found.anchor_edge)->rigids[1 - found.anchor_edge % 2];
        od_articulation *articulation = begin_articulation(world, base, 0);
        add_link(world, articulation, 0, found.anchor_edge);
        grow(world, articulation);
    }
    return true;
}

bool od_rebuild_articulations(od_world *world, od_int_array *rigids) {
    drop_dissolved(world);
    for (int i = 0; i < world->joints.count; i++) {
        const od_joint_data *joint = &world->joints.items[i];
        if (joint->id == 0 || joint->broken) {
            continue;
        }
        int seed = joint->rigids[is_dynamic(world, joint->rigids[1]) ? 1 : 0];
        if (world->rigids.items[seed].link == OD_NONE && !build(world, seed, rigids)) {
            return false;
        }
    }
    return true;
}

static void load_axes(od_link *link, const od_joint_data *joint) {
    link->is_ball = joint->type == OD_JOINT_BALL;
    link->dof_count = link->is_ball ? 3 : od_dof_count(joint);
    link->axes[0] = (od_link_axis){joint->axes[0], joint->start, joint->type == OD_JOINT_SLIDER};
    link->axes[1] = (od_link_axis){od_rotate(joint->rest, joint->axes[1])};
    link->axes[OD_SUSPENSION_DOF] = (od_link_axis){joint->axes[0], .slides = true};
    bool is_sprung = joint->suspension_stiffness < INFINITY;
    link->dof_count += is_sprung;
    for (int i = 0; i < link->dof_count; i++) {
        /* A suspension carries the anchor, so it comes first. */
        int k = is_sprung ? (i + OD_SUSPENSION_DOF) % 3 : i;
        link->order[link->reversed ? link->dof_count - 1 - i : i] = (uint8_t)k;
        if (link->is_ball) {
            link->axes[k] = (od_link_axis){od_v3(k == 0, k == 1, k == 2)};
        } else if (link->reversed) {
            link->axes[k].direction = od_negate(od_unrotate(joint->rest, link->axes[k].direction));
        }
    }
}

static od_mass mass_of(const od_world *world, int rigid) {
    return rigid == OD_NONE ? (od_mass){0} : world->rigids.items[rigid].mass;
}

void od_load_link(const od_world *world, od_link *link, const od_link *parent) {
    od_mass mass = mass_of(world, link->rigid);
    link->mass = mass.mass;
    link->body_inertia = mass.inertia;
    if (parent) {
        const od_joint_data *joint = &world->joints.items[link->joint];
        link->anchors[0] =
            od_sub(joint->anchors[link->reversed], mass_of(world, parent->rigid).center);
        link->anchors[1] = od_sub(joint->anchors[!link->reversed], mass.center);
        link->rest = link->reversed ? od_quat_inverse(joint->rest) : joint->rest;
        load_axes(link, joint);
    }
}
