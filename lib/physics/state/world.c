#include "physics/state/world.h"

#include "base/cache.h"
#include "physics/state/joint.h"

/* More rigids and geoms would push one another out of the cache again. */
enum { MOST_PREFETCHED = 256 };

void od_world_free(od_world *world) {
    od_materials_free(&world->materials);
    od_slots_free(&world->rigids);
    od_slots_free(&world->parts);
    od_slots_free(&world->geoms);
    od_slots_free(&world->pairs);
    od_slots_free(&world->mounts);
    od_manifold_store_free(&world->manifolds);
    od_slots_free(&world->joints);
    for (int layer = 0; layer < OD_LAYERS; layer++) {
        od_tree_free(&world->trees[layer]);
    }
    od_array_free(&world->articulations);
    od_array_free(&world->links);
    od_array_free(&world->drags);
    od_array_free(&world->awake);
    od_array_free(&world->active_pairs);
    od_array_free(&world->moved_geoms);
    od_array_free(&world->loaded_sleepers);
    od_array_free(&world->reshaped_rigids);
    od_array_free(&world->exclusions);
    od_array_free(&world->explicit_pairs);
}

static bool copy_slots(od_world *to, const od_world *from) {
    return od_slots_copy(&to->rigids, &from->rigids) && od_slots_copy(&to->parts, &from->parts) &&
           od_slots_copy(&to->geoms, &from->geoms) && od_slots_copy(&to->pairs, &from->pairs) &&
           od_slots_copy(&to->mounts, &from->mounts) &&
           od_manifold_store_copy(&to->manifolds, &from->manifolds) &&
           od_slots_copy(&to->joints, &from->joints);
}

static bool copy_lists(od_world *to, const od_world *from) {
    return od_array_copy(&to->articulations, &from->articulations) &&
           od_array_copy(&to->links, &from->links) && od_array_copy(&to->awake, &from->awake) &&
           od_array_copy(&to->active_pairs, &from->active_pairs) &&
           od_array_copy(&to->moved_geoms, &from->moved_geoms) &&
           od_array_copy(&to->loaded_sleepers, &from->loaded_sleepers) &&
           od_array_copy(&to->reshaped_rigids, &from->reshaped_rigids) &&
           od_array_copy(&to->drags, &from->drags) &&
           od_array_copy(&to->exclusions, &from->exclusions) &&
           od_array_copy(&to->explicit_pairs, &from->explicit_pairs);
}

bool od_world_copy(od_world *to, const od_world *from) {
    to->settings = from->settings;
    to->approaches = from->approaches;
    to->edits_of_shapes = from->edits_of_shapes;
    to->edits = from->edits;
    to->has_breakable_joints = from->has_breakable_joints;
    to->awake_disordered = from->awake_disordered;
    to->has_idle_pairs = from->has_idle_pairs;
    to->misplaced_count = from->misplaced_count;
    to->out_of_memory = from->out_of_memory;
    for (int layer = 0; layer < OD_LAYERS; layer++) {
        if (!od_tree_copy(&to->trees[layer], &from->trees[layer])) {
            return false;
        }
    }
    return od_materials_copy(&to->materials, &from->materials) && copy_slots(to, from) &&
           copy_lists(to, from);
}

#define PREFETCH_ITEMS(array) \
    od_prefetch((array).items, (size_t)(array).count * sizeof *(array).items)

void od_world_prefetch(const od_world *world) {
    if (world->geoms.count + world->rigids.count <= MOST_PREFETCHED) {
        PREFETCH_ITEMS(world->joints);
        PREFETCH_ITEMS(world->rigids);
        PREFETCH_ITEMS(world->links);
        PREFETCH_ITEMS(world->geoms);
        PREFETCH_ITEMS(world->pairs);
    }
}

od_twist od_rigid_load(const od_world *world, const od_rigid *rigid) {
    od_twist load = rigid->load;
    for (int i = rigid->first_part; rigid->holds_loads && i != OD_NONE;
         i = world->parts.items[i].next) {
        od_mount mount = od_part_mount(world, &world->parts.items[i]);
        od_vec3 center = i == rigid->first_part ? rigid->mass.center : mount.mass.center;
        od_vec3 arm = od_rotate(rigid->pose.rotation, od_sub(center, rigid->mass.center));
        load = od_twist_add(load, od_wrench(mount.held.linear, arm));
        load.angular = od_add(load.angular, mount.held.angular);
    }
    return load;
}

static double armature_energy(const od_world *world, const od_joint_data *joint) {
    od_joint_frame frame = od_joint_frame_of(world, joint);
    double energy = 0;
    for (int k = 0; k < (joint->type == OD_JOINT_BALL ? 3 : od_dof_count(joint)); k++) {
        od_row row = joint->type == OD_JOINT_BALL
                         ? (od_row){.angular = true, .direction = od_v3(k == 0, k == 1, k == 2)}
                         : od_dof_row(joint, &frame, k);
        double speed = od_joint_row_speed(world, joint, &row);
        energy += od_armature(joint, k) * speed * speed / 2;
    }
    return energy;
}

double od_world_energy(const od_world *world) {
    double energy = 0;
    for (int i = 0; i < world->joints.count; i++) {
        const od_joint_data *joint = &world->joints.items[i];
        if (joint->id != 0 && !joint->broken &&
            joint->dofs[0].armature + joint->dofs[1].armature > 0) {
            energy += armature_energy(world, joint);
        }
    }
    for (int i = 0; i < world->rigids.count; i++) {
        const od_rigid *rigid = &world->rigids.items[i];
        if (rigid->id == 0) {
            continue;
        }
        od_vec3 spin = od_unrotate(rigid->pose.rotation, rigid->velocity.angular);
        energy += od_dot(spin, od_mat3_apply(&rigid->mass.inertia, spin)) / 2;
        energy += rigid->mass.mass * (od_length_squared(rigid->velocity.linear) / 2 -
                                      od_dot(world->settings.gravity, rigid->pose.position));
    }
    return energy;
}

static uint64_t hash_number(uint64_t hash, double number) {
    number += 0.0; /* the sign of a zero is not state */
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    hash = (hash ^ bits) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29U);
}

static uint64_t hash_vector(uint64_t hash, od_vec3 v) {
    return hash_number(hash_number(hash_number(hash, v.x), v.y), v.z);
}

uint64_t od_world_hash(const od_world *world, uint64_t seed) {
    uint64_t hash = hash_number(1, (double)seed);
    for (int i = 0; i < world->rigids.count; i++) {
        const od_rigid *rigid = &world->rigids.items[i];
        if (rigid->id != 0) {
            od_quat q = rigid->pose.rotation;
            hash = hash_vector(hash_number(hash, rigid->id), rigid->pose.position);
            hash = hash_vector(hash_number(hash, q.w), od_v3(q.x, q.y, q.z));
            hash = hash_vector(hash_vector(hash, rigid->velocity.linear), rigid->velocity.angular);
        }
    }
    for (int i = 0; i < world->joints.count; i++) {
        const od_joint_data *joint = &world->joints.items[i];
        if (joint->id != 0) {
            hash = hash_number(hash, joint->dofs[0].position);
            hash = hash_number(hash, joint->dofs[1].position);
        }
    }
    return hash;
}
