#include "physics/joint/joints.h"

#include "physics/joint/drive.h"
#include "physics/joint/link.h"
#include "physics/motion/sleep.h"

void od_wake_joined(od_tick *tick) {
    od_world *world = tick->world;
    od_tidy_awake(world);
    for (int i = 0; i < world->awake.count && world->links.count > 0; i++) {
        const od_rigid *rigid = &world->rigids.items[world->awake.items[i].rigid];
        if (rigid->motion == OD_KINEMATIC && od_rigid_wakes_others(rigid)) {
            OD_EACH_JOINT_EDGE (edge, world, rigid) {
                od_link_wake(world, od_edge_link(world, edge));
            }
        }
    }
    for (int i = 0; i < tick->rows.count; i++) {
        const int *rigids = tick->rows.items[i].rigids;
        for (int side = 0; side < 2 && rigids[0] != OD_NONE && rigids[1] != OD_NONE; side++) {
            if (od_rigid_is_asleep(&world->rigids.items[rigids[side]]) &&
                od_rigid_wakes_others(&world->rigids.items[rigids[1 - side]])) {
                od_wake(world, rigids[side]);
            }
        }
    }
}

static void list_joint(od_tick *tick, int edge) {
    od_world *world = tick->world;
    od_link *link = od_edge_link(world, edge);
    od_tick_joint joint = {.link = edge / 2};
    od_link_movers(world, link, joint.movers);
    bool listed_by_child = edge % 2 == 0 && tick->movers.items[joint.movers[1]].inverse_mass > 0;
    if (listed_by_child) {
        return;
    }
    if (!link->broken) {
        link->joint = tick->joints.count;
        joint.frame = od_link_frame(world, link);
        od_add_drives(tick, &joint);
        od_world_check_memory(world, od_array_push(&tick->joints, joint));
    }
    link->reaction = (od_twist){0};
    memset(link->efforts, 0, sizeof link->efforts);
}

static void place_row(const od_world *world, od_model_row *request) {
    for (int side = 0; side < 2; side++) {
        if (request->rigids[side] != OD_NONE) {
            const od_rigid *rigid = &world->rigids.items[request->rigids[side]];
            request->row.movers[side] = rigid->mover;
            request->row.arms[side] = od_sub(request->point, rigid->pose.position);
        }
    }
}

void od_list_joints(od_tick *tick) {
    const od_world *world = tick->world;
    tick->joints.count = 0;
    tick->drives.count = 0;
    for (int i = 1; i < tick->movers.count && world->links.count > 0; i++) {
        const od_mover *mover = &tick->movers.items[i];
        if (mover->inverse_mass > 0) {
            OD_EACH_JOINT_EDGE (edge, world, &world->rigids.items[mover->rigid]) {
                list_joint(tick, edge);
            }
        }
    }
    for (int i = 0; i < tick->rows.count; i++) {
        place_row(world, &tick->rows.items[i]);
    }
}

static void read_coordinates(const od_tick *tick, const od_tick_joint *joint, od_link *link) {
    /* An angle is first moved on by the turn, which may be more than half of a whole one. */
    od_vec3 turn = od_sub(tick->movers.items[joint->movers[1]].displacement.angular,
                          tick->movers.items[joint->movers[0]].displacement.angular);
    for (int i = 0; i < od_link_coordinate_count(link) && od_length_squared(turn) > 1; i++) {
        od_row row = od_link_coordinate_row(link, &joint->frame, i);
        link->freedoms[i].position += od_dot(row.direction, turn);
    }
    od_link_measure(tick->world, link);
}

void od_finish_joints(od_tick *tick) {
    od_world *world = tick->world;
    for (int i = 0; i < tick->joints.count; i++) {
        const od_tick_joint *joint = &tick->joints.items[i];
        od_link *link = &world->links.items[joint->link];
        read_coordinates(tick, joint, link);
        for (int k = 0; k < joint->drive_count; k++) {
            const od_joint_drive *drive = &tick->drives.items[joint->first_drive + k];
            link->efforts[drive->axis][drive->kind] = drive->row.force;
            od_link_add_reaction(link, &drive->row, drive->row.force);
        }
        if (od_length_squared(link->reaction.linear) > link->break_force * link->break_force ||
            od_length_squared(link->reaction.angular) > link->break_torque * link->break_torque) {
            od_link_break(world, joint->link);
            od_world_check_memory(world, od_array_push(&tick->broken_links, joint->link));
        }
    }
}
