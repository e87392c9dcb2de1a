#include "physics/joint/link.h"

#include "physics/motion/sleep.h"
#include "physics/space/space.h"

static od_pose frame_of(const od_world *world, int rigid) {
    return rigid == OD_NONE ? od_pose_identity() : od_rigid_frame(&world->rigids.items[rigid]);
}

/* The joint has begun or ceased to hold. */
static void note_change_of_hold(od_world *world, const od_link *link) {
    od_link_wake(world, link);
    for (int side = link->rigids[0] == OD_NONE ? 1 : 0; side < 2; side++) {
        world->rigids.items[link->rigids[side]].revision++;
    }
    if (link->rigids[0] != OD_NONE && !link->collide) {
        bool child_is_static = world->rigids.items[link->rigids[1]].motion == OD_STATIC;
        od_space_disturb(world, link->rigids[child_is_static ? 0 : 1]);
    }
}

int od_link_add(od_world *world, const od_joint_def *def, int parent, int child, uint32_t id) {
    if (!od_slots_reserve(&world->links, 1)) {
        return OD_NONE;
    }
    int index = od_slots_take(&world->links);
    od_link *link = &world->links.items[index];
    const od_pose frames[2] = {frame_of(world, parent), frame_of(world, child)};
    *link = (od_link){
        .id = id,
        .type = def->type,
        .rigids = {parent, child},
        .collide = def->collide,
        .rest = od_quat_mul(od_quat_inverse(frames[0].rotation), frames[1].rotation),
        .start = def->start,
        .suspension_stiffness = def->suspension_stiffness,
        .suspension_damping = def->suspension_damping,
        .break_force = def->break_force,
        .break_torque = def->break_torque,
        .leader = OD_NONE,
    };
    const od_vec3 axes[2] = {def->axis, od_link_has_two_axes(link) ? def->second_axis : def->axis};
    for (int side = 0; side < 2; side++) {
        link->anchors[side] = od_pose_unapply(frames[side], def->anchor);
        link->axes[side] = od_unrotate(frames[side].rotation, axes[side]);
        link->freedoms[side].settings = def->coordinates[side];
        if (link->rigids[side] != OD_NONE) {
            od_rigid *rigid = &world->rigids.items[link->rigids[side]];
            link->next_edge[side] = rigid->first_joint_edge;
            rigid->first_joint_edge = 2 * index + side;
        }
    }
    link->freedoms[0].position = def->start;
    note_change_of_hold(world, link);
    return index;
}

static void release_followers(od_world *world, int leader) {
    for (int i = 0; i < world->links.count && world->links.items[leader].leads; i++) {
        if (world->links.items[i].leader == leader) {
            world->links.items[i].leader = OD_NONE;
        }
    }
}

void od_link_break(od_world *world, int index) {
    od_link *link = &world->links.items[index];
    od_link_wake(world, link);
    link->broken = true;
    link->leader = OD_NONE;
    release_followers(world, index);
    note_change_of_hold(world, link);
}

void od_link_remove(od_world *world, int index) {
    od_link_break(world, index);
    od_link *link = &world->links.items[index];
    for (int side = 0; side < 2; side++) {
        if (link->rigids[side] == OD_NONE) {
            continue;
        }
        int *edge = &world->rigids.items[link->rigids[side]].first_joint_edge;
        while (*edge != 2 * index + side) {
            edge = &od_edge_link(world, *edge)->next_edge[*edge % 2];
        }
        *edge = link->next_edge[side];
    }
    link->id = 0;
    od_slots_vacate(&world->links, index);
}

void od_link_wake(od_world *world, const od_link *link) {
    for (int side = 0; side < 2 && !link->broken; side++) {
        int rigid = link->rigids[side];
        if (rigid != OD_NONE && world->rigids.items[rigid].motion == OD_DYNAMIC) {
            od_wake(world, rigid);
        }
    }
}

void od_link_movers(const od_world *world, const od_link *link, int movers[2]) {
    for (int side = 0; side < 2; side++) {
        int rigid = link->rigids[side];
        movers[side] = rigid == OD_NONE ? 0 : world->rigids.items[rigid].mover;
    }
}
