#include "physics/edit/rigid.h"

#include "base/scalar.h"
#include "geometry/shape.h"
#include "physics/edit/joint.h"
#include "physics/space/pair.h"
#include "physics/space/space.h"
#include "physics/space/wake.h"

/* Stands for the size of a plane, or of anything else that is too large to matter. */
static const double FARTHEST_REACH = 1e4;

/* A smaller share than this is rounding, as in the moments of a ball or a cube. */
static const double ROUNDING = 1e-12;

enum { PARTS_PER_RESHAPING = 8 };

static double farthest_corner(od_bounds bounds, od_vec3 from) {
    od_vec3 low = od_sub(from, bounds.min);
    od_vec3 high = od_sub(bounds.max, from);
    od_vec3 corner = {od_max(low.x, high.x), od_max(low.y, high.y), od_max(low.z, high.z)};
    return od_min(od_length(corner), FARTHEST_REACH);
}

/* `center` is that of mass, in the shape's frame. */
static bool is_rocker(const od_shape *shape, od_vec3 center) {
    center.z = shape->type == OD_SHAPE_SPHERE ? center.z : 0;
    return shape->type == OD_SHAPE_ELLIPSOID ||
           (shape->radius > 0 && od_length(center) > ROUNDING * shape->radius);
}

static void measure_geom(od_rigid *rigid, od_geom *geom) {
    od_vec3 center = od_pose_unapply(geom->pose, rigid->mass.center);
    od_shape_type type = od_shape_get_type(geom->shape);
    double reach = 0;
    if (type == OD_SHAPE_SPHERE || type == OD_SHAPE_CAPSULE) {
        /* A ball that spins about its own centre goes nowhere. */
        geom->lever = od_length(center) + od_shape_length(geom->shape) / 2;
        reach = geom->lever + od_shape_radius(geom->shape);
    } else if (type == OD_SHAPE_ELLIPSOID) {
        reach = geom->lever = od_length(center) + od_vec3_greatest(geom->shape->half);
    } else {
        reach = farthest_corner(od_shape_bounds(geom->shape, od_pose_identity()), center);
        geom->lever = reach;
    }
    geom->is_rocker = rigid->motion == OD_DYNAMIC && is_rocker(geom->shape, center);
    rigid->reach = od_max(rigid->reach, reach);
    rigid->inradius = geom->swept ? rigid->inradius : od_min(rigid->inradius, geom->inradius);
}

static od_principal_axis principal_axis(od_vec3 direction, double own, double middle,
                                        double third) {
    double inverse = 1 / sqrt(middle * third), precession = (middle - own) * inverse;
    return (od_principal_axis){direction, fabs(middle - own) > ROUNDING * middle ? precession : 0,
                               inverse};
}

static void derive_inertia(od_rigid *rigid) {
    od_mat3 axes;
    od_vec3 moments = od_principal_moments(&rigid->mass.inertia, &axes);
    rigid->long_axis = principal_axis(od_mat3_column(&axes, 0), moments.x, moments.y, moments.z);
    rigid->short_axis = principal_axis(od_mat3_column(&axes, 2), moments.z, moments.y, moments.x);
    rigid->is_gyroscopic = rigid->long_axis.precession != 0 || rigid->short_axis.precession != 0;
    rigid->spin_kick = rigid->carried_spin = (od_float3){0};
    rigid->inverse_mass = 1 / rigid->mass.mass;
    rigid->inverse_inertia = od_mat3_inverse(&rigid->mass.inertia);
    rigid->reach = sqrt(moments.z / rigid->mass.mass);
}

/* The frame and its motion stay as they are while the centre shifts. */
static void take_mass(od_world *world, int index, od_mass total) {
    od_rigid *rigid = &world->rigids.items[index];
    rigid->revision++;
    if (rigid->motion == OD_DYNAMIC) {
        od_vec3 shift = od_rotate(rigid->pose.rotation, od_sub(total.center, rigid->mass.center));
        rigid->pose.position = od_add(rigid->pose.position, shift);
        rigid->previous_pose = rigid->pose;
        rigid->velocity.linear = od_twist_at(&rigid->velocity, shift);
        rigid->load.angular = od_sub(rigid->load.angular, od_cross(shift, rigid->load.linear));
        rigid->mass = total;
        derive_inertia(rigid);
        od_mark_edit(world, index, OD_EDIT_POSE);
    }
}

static bool any_part_holds_a_load(const od_world *world, const od_rigid *rigid) {
    for (int part = rigid->first_part; part != OD_NONE; part = world->parts.items[part].next) {
        od_twist held = od_part_mount(world, &world->parts.items[part]).held;
        if (od_twist_dot(&held, &held) > 0) {
            return true;
        }
    }
    return false;
}

/* Sums and measures all the parts again, from the first one's mass. */
static void recombine(od_world *world, int index, od_mass total) {
    od_rigid *rigid = &world->rigids.items[index];
    const od_part *parts = world->parts.items;
    for (int part = parts[rigid->first_part].next; part != OD_NONE; part = parts[part].next) {
        const od_mass *share = &world->mounts.items[parts[part].mount].mass;
        total = share->mass > 0 ? od_mass_combine(total, *share) : total;
    }
    rigid->reshapings = 0;
    rigid->reach = 0;
    rigid->inradius = INFINITY;
    rigid->holds_loads = rigid->holds_loads && any_part_holds_a_load(world, rigid);
    take_mass(world, index, total);
    OD_EACH_GEOM (geom, world, rigid) {
        measure_geom(rigid, &world->geoms.items[geom]);
    }
    od_space_disturb(world, index);
}

static od_mass first_mass(const od_world *world, int rigid) {
    return od_part_mount(world, &world->parts.items[world->rigids.items[rigid].first_part]).mass;
}

/* Adds a part's share to a rigid, or takes a negative one off. Recombining costs as much as the
 * rigid has parts, so it waits for a share of them to change, or for the tick; but not after a
 * subtraction that has cancelled most of the digits. */
static void reshape(od_world *world, int index, od_mass share) {
    od_rigid *rigid = &world->rigids.items[index];
    if (++rigid->reshapings * PARTS_PER_RESHAPING > rigid->part_count ||
        -share.mass > rigid->mass.mass / 2) {
        recombine(world, index, first_mass(world, index));
        return;
    }
    if (rigid->reshapings == 1) {
        od_world_check_memory(world, od_array_push(&world->reshaped_rigids, index));
    }
    if (share.mass != 0) {
        take_mass(world, index, od_mass_combine(rigid->mass, share));
    }
}

void od_finish_reshaping(od_world *world) {
    for (int i = 0; i < world->reshaped_rigids.count; i++) {
        int index = world->reshaped_rigids.items[i];
        if (world->rigids.items[index].id != 0 && world->rigids.items[index].reshapings > 0) {
            recombine(world, index, first_mass(world, index));
        }
    }
    world->reshaped_rigids.count = 0;
}

/* A slot must have been reserved. */
static od_mount *need_mount(od_world *world, od_part *part) {
    if (part->mount == OD_NONE) {
        od_mount plain = od_part_mount(world, part);
        part->mount = od_slots_take(&world->mounts);
        world->mounts.items[part->mount] = plain;
    }
    return &world->mounts.items[part->mount];
}

static int add_rigid(od_world *world, const od_body_def *def, uint32_t id) {
    int index = od_slots_take(&world->rigids);
    bool moves = def->motion == OD_KINEMATIC || (def->motion == OD_DYNAMIC && !def->asleep);
    world->rigids.items[index] = (od_rigid){
        .id = id,
        .motion = def->motion,
        .pose = def->pose,
        .previous_pose = def->pose,
        .falling = def->motion == OD_DYNAMIC && !def->asleep,
        .link = OD_NONE,
        .first_part = OD_NONE,
        .first_pair_edge = OD_NONE,
        .first_joint_edge = OD_NONE,
        .next_sleeper = index,
    };
    od_rigid_set_damping(world, index, def->linear_damping, def->angular_damping);
    if (moves) {
        world->rigids.items[index].velocity = (od_twist){def->velocity, def->angular_velocity};
        od_wake(world, index);
    }
    return index;
}

static void add_geoms(od_world *world, int part_index, const od_body_def *def) {
    od_part *part = &world->parts.items[part_index];
    int *next = &part->first_geom;
    for (int i = 0; i < def->collider_count; i++) {
        const od_collider *collider = &def->colliders[i];
        *next = od_slots_take(&world->geoms);
        od_geom *geom = &world->geoms.items[*next];
        *geom = (od_geom){
            .shape = collider->shape,
            .pose = od_pose_mul(od_part_mount(world, part).pose, collider->pose),
            .material = collider->material,
            .inradius = od_shape_scale(collider->shape),
            .rigid = part->rigid,
            .part = part_index,
            .index = i,
            .next = OD_NONE,
            .bits = {UINT32_MAX, UINT32_MAX},
        };
        next = &geom->next;
    }
}

static void link_part(od_world *world, int index) {
    od_part *parts = world->parts.items;
    od_rigid *rigid = &world->rigids.items[parts[index].rigid];
    if (rigid->part_count++ == 0) {
        rigid->first_part = index;
    } else {
        parts[index].previous = parts[rigid->first_part].previous;
        parts[parts[index].previous].next = index;
    }
    parts[rigid->first_part].previous = index;
}

static void unlink_part(od_world *world, int index) {
    od_part *parts = world->parts.items;
    od_rigid *rigid = &world->rigids.items[parts[index].rigid];
    int next = parts[index].next, previous = parts[index].previous;
    parts[next != OD_NONE ? next : rigid->first_part].previous = previous;
    *(index == rigid->first_part ? &rigid->first_part : &parts[previous].next) = next;
    rigid->part_count--;
}

int od_part_add(od_world *world, const od_body_def *def, od_mass mass, int host, uint32_t id) {
    if (!od_slots_reserve(&world->rigids, 1) || !od_slots_reserve(&world->parts, 1) ||
        !od_slots_reserve(&world->mounts, 2) ||
        !od_slots_reserve(&world->geoms, def->collider_count)) {
        return OD_NONE;
    }
    int rigid = host != OD_NONE ? host : add_rigid(world, def, id);
    int index = od_slots_take(&world->parts);
    world->parts.items[index] = (od_part){
        .id = id,
        .rigid = rigid,
        .next = OD_NONE,
        .first_geom = OD_NONE,
        .mount = OD_NONE,
        .group = def->group,
        .trigger = def->trigger,
        .category = def->category,
        .collides_with = def->collides_with,
    };
    if (host != OD_NONE) {
        const od_rigid *carrier = &world->rigids.items[host];
        od_pose pose = od_pose_mul(od_pose_inverse(od_rigid_frame(carrier)), def->pose);
        need_mount(world, &world->parts.items[carrier->first_part]);
        *need_mount(world, &world->parts.items[index]) =
            (od_mount){pose, od_mass_transform(mass, pose)};
    }
    link_part(world, index);
    add_geoms(world, index, def);
    if (host == OD_NONE) {
        recombine(world, rigid, mass);
        return index;
    }
    if (mass.mass > 0) {
        od_wake(world, rigid);
    }
    reshape(world, rigid, od_part_mount(world, &world->parts.items[index]).mass);
    if (world->rigids.items[rigid].reshapings > 0) {
        od_space_add_part(world, index);
    }
    return index;
}

void od_part_remove(od_world *world, int index) {
    od_part *part = &world->parts.items[index];
    od_rigid *rigid = &world->rigids.items[part->rigid];
    od_mass share = od_part_mount(world, part).mass;
    od_wake_around_part(world, index);
    od_space_remove_part(world, index);
    unlink_part(world, index);
    part->id = 0;
    od_slots_vacate(&world->parts, index);
    if (part->mount != OD_NONE) {
        od_slots_vacate(&world->mounts, part->mount);
    }

    if (rigid->first_part != OD_NONE) {
        reshape(world, part->rigid,
                (od_mass){-share.mass, share.center, od_mat3_scale(share.inertia, -1)});
        return;
    }
    rigid->id = 0;
    rigid->awake = false;
    world->awake_disordered = true;
    od_slots_vacate(&world->rigids, part->rigid);
}

void od_part_set_mass(od_world *world, int index, od_mass mass) {
    od_part *part = &world->parts.items[index];
    if (part->mount != OD_NONE) {
        od_mount *mount = &world->mounts.items[part->mount];
        mount->mass = od_mass_transform(mass, mount->pose);
        mass = first_mass(world, part->rigid);
    }
    od_wake(world, part->rigid);
    recombine(world, part->rigid, mass);
}

void od_part_make_swept(od_world *world, int index) {
    od_part *part = &world->parts.items[index];
    part->swept = world->geoms.items[part->first_geom].swept = true;
    reshape(world, part->rigid, (od_mass){0});
}

bool od_part_hold(od_world *world, int index, od_twist held) {
    od_part *parts = world->parts.items;
    od_twist change = od_twist_sub(held, od_part_mount(world, &parts[index]).held);
    if (od_twist_dot(&change, &change) == 0) {
        return true;
    }
    if (!od_slots_reserve(&world->mounts, 1)) {
        return false;
    }
    need_mount(world, &parts[index])->held = held;
    od_rigid *rigid = &world->rigids.items[parts[index].rigid];
    if (rigid->motion == OD_DYNAMIC) {
        rigid->holds_loads = any_part_holds_a_load(world, rigid);
        od_wake(world, parts[index].rigid);
    }
    return true;
}

bool od_part_set_surface_velocity(od_world *world, int index, od_vec3 velocity) {
    od_part *part = &world->parts.items[index];
    if (!od_slots_reserve(&world->mounts, 1)) {
        return false;
    }
    bool changes = false;
    for (int i = part->first_geom; i != OD_NONE; i = world->geoms.items[i].next) {
        od_geom *geom = &world->geoms.items[i];
        changes |= od_distance(od_geom_surface_velocity(world, geom), velocity) > 0;
        geom->has_own_velocity = true;
    }
    od_mount *mount = need_mount(world, part);
    mount->surface_velocity = velocity;
    mount->has_surface_velocity = true;
    if (changes) {
        world->edits_of_shapes++;
        od_wake_with_neighbours(world, part->rigid);
        OD_EACH_PAIR_EDGE (edge, world, &world->rigids.items[part->rigid]) {
            od_pair_invalidate(od_edge_pair(world, edge));
        }
    }
    return true;
}

od_pose od_part_pose_at(const od_world *world, int index, od_pose rigid_pose) {
    const od_part *part = &world->parts.items[index];
    const od_rigid *rigid = &world->rigids.items[part->rigid];
    od_pose frame = od_rigid_frame_at(rigid, rigid_pose);
    return rigid->first_part == index ? frame
                                      : od_pose_mul(frame, world->mounts.items[part->mount].pose);
}

void od_rigid_place(od_world *world, int index, od_pose frame) {
    od_rigid *rigid = &world->rigids.items[index];
    od_wake_with_neighbours(world, index);
    rigid->pose = od_pose_make(od_pose_apply(frame, rigid->mass.center), frame.rotation);
    rigid->previous_pose = rigid->pose;
    od_space_disturb(world, index);
    od_mark_move(world, index);
    OD_EACH_JOINT_EDGE (edge, world, rigid) {
        od_measure_joint(world, od_edge_joint(world, edge));
    }
}

static void change_velocity(od_world *world, int index, od_twist velocity, od_edit edit) {
    od_wake(world, index);
    od_mark_edit(world, index, edit);
    od_rigid *rigid = &world->rigids.items[index];
    rigid->velocity = velocity;
    rigid->spin_kick = rigid->carried_spin = (od_float3){0};
    rigid->ticks_to_stop = 0;
    od_space_follow(world, index);
    od_space_note_escapes(world, index);
}

void od_rigid_set_velocity(od_world *world, int index, od_twist velocity) {
    /* An edit restarts the integrator, which a program that only clamps speeds must not cause. */
    const od_rigid *rigid = &world->rigids.items[index];
    od_twist change = od_twist_sub(velocity, rigid->velocity);
    bool is_same =
        od_twist_dot(&change, &change) < ROUNDING * ROUNDING * od_twist_dot(&velocity, &velocity);
    if (!is_same || rigid->link == OD_NONE) {
        change_velocity(world, index, velocity, OD_EDIT_VELOCITY);
    }
}

void od_rigid_move_to(od_world *world, int index, od_pose frame, int ticks) {
    od_rigid *rigid = &world->rigids.items[index];
    od_twist move = od_displacement_between(rigid->pose, frame);
    change_velocity(world, index, od_twist_scale(move, 1 / (ticks * world->settings.step)),
                    OD_EDIT_VELOCITY);
    rigid->ticks_to_stop = ticks;
}

void od_rigid_set_damping(od_world *world, int index, double linear, double angular) {
    od_rigid *rigid = &world->rigids.items[index];
    rigid->linear_retention = exp(-linear * world->settings.step);
    rigid->angular_retention = exp(-angular * world->settings.step);
}

void od_rigid_add_impulse(od_world *world, int index, od_twist impulse) {
    const od_rigid *rigid = &world->rigids.items[index];
    od_vec3 local = od_unrotate(rigid->pose.rotation, impulse.angular);
    od_twist change = {
        od_scale(impulse.linear, rigid->inverse_mass),
        od_rotate(rigid->pose.rotation, od_mat3_apply(&rigid->inverse_inertia, local))};
    change_velocity(world, index, od_twist_add(rigid->velocity, change), OD_EDIT_IMPULSE);
}

void od_rigid_add_load(od_world *world, int index, od_twist load) {
    od_rigid *rigid = &world->rigids.items[index];
    if (!rigid->awake && od_twist_dot(&rigid->load, &rigid->load) == 0) {
        /* It counts if the rigid wakes in this tick, and must not pile up if it does not. */
        od_world_check_memory(world, od_array_push(&world->loaded_sleepers, index));
    }
    rigid->load = od_twist_add(rigid->load, load);
}
