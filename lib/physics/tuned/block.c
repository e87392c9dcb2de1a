/* From a patch to a block and back, and the keeping of its impulses in between. */
#include "physics/tuned/block.h"

#include "physics/contact/patch.h"
#include "physics/tuned/block_sides.h"

/* A point that seems this many times heavier than all that it touches is locked by joints. */
static const double JAM_MASS_RATIO = 1000;

static od_block_row make_row(od_twist wrench, double impulse) {
    return (od_block_row){.wrench = wrench, .impulse = impulse};
}

/* The spring is sized by a steady mass, not by the point's own, which leaps a thousandfold when a
 * motor or a joint's friction takes hold. It would then break the hold and soften, for ever. */
static double spring_give(const od_linkages *linkages, const int movers[2]) {
    return (1 / OD_PUSH_FIRMNESS - 1) *
           (od_port_inverse_bulk(linkages, movers[0]) + od_port_inverse_bulk(linkages, movers[1]));
}

void od_block_load(od_block *block, const od_linkages *linkages, const od_tick_contact *contact,
                   double duration, bool rebound) {
    const od_tick *tick = linkages->tick;
    od_patch *patch = block->patch = od_patch_at(tick->world, contact->patch);
    memcpy(block->movers, contact->movers, sizeof block->movers);
    block->arms[0] = od_unpack(patch->points[0].arm_a);
    block->arms[1] = od_unpack(patch->points[0].arm_b);
    block->duration = duration;
    block->receding = 0;
    block->has_struck = false;
    block->give = spring_give(linkages, block->movers);
    block->jam_mass = JAM_MASS_RATIO * (od_port_whole_mass(linkages, block->movers[0]) +
                                        od_port_whole_mass(linkages, block->movers[1]));
    block->start_motion = relative_motion(block, &tick->movers.items[block->movers[0]].velocity,
                                          &tick->movers.items[block->movers[1]].velocity);
    od_vec3 sliding = od_patch_sticking_velocity(patch, &tick->movers.items[block->movers[0]],
                                                 &tick->movers.items[block->movers[1]],
                                                 tick->world->settings.step);
    block->start_motion.linear = od_sub(block->start_motion.linear, sliding);

    od_vec3 axes[3] = {[0] = od_perpendicular(patch->normal), [2] = patch->normal};
    axes[1] = od_cross(patch->normal, axes[0]);
    bool on_a = od_length_squared(block->arms[0]) < od_length_squared(block->arms[1]);
    for (int i = 0; i < patch->count; i++) {
        const od_patch_point *from = &patch->points[i];
        od_block_point *point = &block->points[i];
        od_vec3 offset =
            od_sub(od_unpack(on_a ? from->arm_a : from->arm_b), block->arms[on_a ? 0 : 1]);
        double force = rebound ? from->normal_force : from->last_normal_force;
        od_vec3 friction = od_unpack(rebound ? from->friction_force : from->last_friction_force);
        block->has_struck |= rebound && force > 0;
        point->separation = from->separation;
        point->normal = make_row(od_wrench(patch->normal, offset), force * duration);
        for (int k = 0; k < 2; k++) {
            point->tangents[k] =
                make_row(od_wrench(axes[k], offset), od_dot(friction, axes[k]) * duration);
        }
    }
    for (int k = 0; k < 3 && patch->surface.rolling > 0; k++) {
        double torque = od_dot(od_unpack(patch->rolling_torque), axes[k]);
        block->rolling[k] = make_row((od_twist){.angular = axes[k]}, torque * duration);
    }
    od_block_forget_masses(block);
}

/* Three for each point, and then those of rolling. */
static int row_count(const od_block *block) {
    return 3 * block->patch->count + (block->patch->surface.rolling > 0 ? 3 : 0);
}

static od_block_row *row_at(od_block *block, int index) {
    if (index >= 3 * block->patch->count) {
        return &block->rolling[index % 3];
    }
    od_block_point *point = &block->points[index / 3];
    return index % 3 == 0 ? &point->normal : &point->tangents[index % 3 - 1];
}

void od_block_warm_start(od_block *block, od_linkages *linkages) {
    od_twist sum = {0};
    for (int i = 0; i < row_count(block); i++) {
        const od_block_row *row = row_at(block, i);
        od_twist_accumulate(&sum, &row->wrench, row->impulse);
    }
    apply_to_sides(block, linkages, &sum);
}

void od_block_mark(od_block *block) {
    for (int i = 0; i < row_count(block); i++) {
        od_block_row *row = row_at(block, i);
        row->mark = row->impulse;
    }
}

void od_block_fall_back(od_block *block, od_linkages *linkages, double share) {
    od_twist sum = {0};
    for (int i = 0; i < row_count(block); i++) {
        od_block_row *row = row_at(block, i);
        double change = (share - 1) * (row->impulse - row->mark);
        row->impulse += change;
        od_twist_accumulate(&sum, &row->wrench, change);
    }
    apply_to_sides(block, linkages, &sum);
}

void od_block_forget_masses(od_block *block) {
    block->rolling_mass = 0;
    for (int i = 0; i < block->patch->count; i++) {
        block->points[i].weighed = false;
    }
}

void od_block_move(od_block *block, const od_linkages *linkages) {
    od_twist motion = present_motion(block, linkages);
    for (int i = 0; i < block->patch->count; i++) {
        od_block_point *point = &block->points[i];
        double opening =
            od_twist_dot(&point->normal.wrench, &motion) + od_block_mean_receding(block);
        point->separation += opening * block->duration;
    }
    block->receding += block->patch->bend * block->duration;
}

void od_block_tally(od_block *block) {
    for (int i = 0; i < row_count(block); i++) {
        od_block_row *row = row_at(block, i);
        row->total += row->impulse;
    }
}

static od_float3 friction_vector(const od_block_point *point, double first, double second) {
    return od_pack(od_add_scaled(od_scale(point->tangents[0].wrench.linear, first),
                                 point->tangents[1].wrench.linear, second));
}

void od_block_store(const od_block *block, double step, bool rebound) {
    od_patch *patch = block->patch;
    for (int i = 0; i < patch->count; i++) {
        const od_block_point *point = &block->points[i];
        const od_block_row *tangents = point->tangents;
        od_patch_point *to = &patch->points[i];
        to->separation = (float)point->separation;
        to->normal_force = (float)(point->normal.total / step);
        to->friction_force =
            friction_vector(point, tangents[0].total / step, tangents[1].total / step);
        if (!rebound) {
            to->last_normal_force = (float)(point->normal.impulse / block->duration);
            to->last_friction_force = friction_vector(point, tangents[0].impulse / block->duration,
                                                      tangents[1].impulse / block->duration);
        } else if (to->rebound_speed > 0) {
            to->last_normal_force = 0;
            to->last_friction_force = (od_float3){0};
        }
    }
    od_vec3 torque = {0};
    for (int k = 0; k < 3 && patch->surface.rolling > 0; k++) {
        torque = od_add_scaled(torque, block->rolling[k].wrench.angular,
                               block->rolling[k].impulse / block->duration);
    }
    patch->rolling_torque = od_pack(torque);
}
