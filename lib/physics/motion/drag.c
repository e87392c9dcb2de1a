/* Along or about each axis of a box, at the speed s through the fluid,
 *
 *     drag = -(viscous + quadratic |s|) s.
 *
 * That is a load while it is mild. Where it would change the speed by much within a tick it is
 * linearised into a row, and so is implicit, with the inertia of all that the body is tied to. */
#include "physics/motion/drag.h"

#include "base/scalar.h"
#include "geometry/vector.h"
#include "physics/space/wake.h"

/* The share of a speed that a load may take in a tick. Half of this is its error. */
static const double MILD_SHARE = 0.02;

/* A body sinks, however slowly, while the drag of its own motion bears this share of its weight. */
static const double SINKING_SHARE = 0.01;

/* The solid box with the same mass and moments. A diagonal inertia keeps the body's own axes, which
 * equal moments would leave open. */
static od_drag_box inertia_box(od_mass mass, od_quat body_axes) {
    od_drag_box box = {od_pose_make(mass.center, body_axes)};
    if (!(mass.mass > 0)) {
        return box;
    }
    od_mat3 back = od_mat3_from_quat(od_quat_inverse(body_axes));
    od_mat3 inertia = od_mat3_rotate_tensor(&back, &mass.inertia);
    od_vec3 moments = od_v3(inertia.x.x, inertia.y.y, inertia.z.z);
    if (od_length(od_v3(inertia.x.y, inertia.x.z, inertia.y.z)) > 1e-12 * od_length(moments)) {
        od_mat3 axes;
        moments = od_principal_moments(&inertia, &axes);
        box.pose.rotation = od_quat_mul(body_axes, od_quat_from_mat3(axes));
    }
    double sum = moments.x + moments.y + moments.z, scale = 6 / mass.mass;
    box.size = od_v3(sqrt(od_max(sum - 2 * moments.x, 0) * scale),
                     sqrt(od_max(sum - 2 * moments.y, 0) * scale),
                     sqrt(od_max(sum - 2 * moments.z, 0) * scale));
    return box;
}

/* NULL if the part has none yet. */
static const od_part_drag *stored_drag(const od_world *world, int part) {
    bool is_stored = part < world->drags.count &&
                     world->drags.items[part].part_id == world->parts.items[part].id;
    return is_stored ? &world->drags.items[part] : NULL;
}

od_drag_box od_part_drag_box(const od_world *world, int part) {
    const od_part_drag *drag = stored_drag(world, part);
    if (drag && drag->is_given) {
        return drag->box;
    }
    od_mount mount = od_part_mount(world, &world->parts.items[part]);
    return inertia_box(mount.mass, mount.pose.rotation);
}

/* All that the rigid's motion and the fluid leave as it is. */
static od_part_drag measure_box(const od_rigid *rigid, od_drag_box box) {
    const double sides[3] = {box.size.x, box.size.y, box.size.z};
    double diameter = (sides[0] + sides[1] + sides[2]) / 3;
    od_mat3 axes = od_mat3_from_quat(box.pose.rotation);
    od_vec3 arm = od_sub(box.pose.position, rigid->mass.center);
    od_part_drag drag = {.revision = rigid->revision, .box = box};
    for (int i = 0; i < 3; i++) {
        double a = sides[(i + 1) % 3], b = sides[(i + 2) % 3];
        od_vec3 axis = od_mat3_column(&axes, i), lever = od_cross(arm, axis);
        drag.axes[i] = (od_drag_axis){
            3 * OD_PI * diameter, a * b / 2,
            rigid->inverse_mass + od_dot(lever, od_mat3_apply(&rigid->inverse_inertia, lever))};
        drag.axes[3 + i] = (od_drag_axis){
            OD_PI * diameter * diameter * diameter, sides[i] * (a * a * a * a + b * b * b * b) / 64,
            od_dot(axis, od_mat3_apply(&rigid->inverse_inertia, axis))};
    }
    return drag;
}

static bool store_box(od_world *world, int index, od_drag_box box, bool is_given) {
    while (world->drags.count <= index) {
        if (!od_array_push(&world->drags, (od_part_drag){0})) {
            return false;
        }
    }
    const od_part *part = &world->parts.items[index];
    od_part_drag *drag = &world->drags.items[index];
    *drag = measure_box(&world->rigids.items[part->rigid], box);
    drag->part_id = part->id;
    drag->is_given = is_given;
    return true;
}

bool od_part_set_drag_box(od_world *world, int part, od_drag_box box) {
    od_wake(world, world->parts.items[part].rigid);
    return store_box(world, part, box, true);
}

/* NULL without memory. */
static const od_part_drag *current_drag(od_world *world, int part, const od_rigid *rigid) {
    const od_part_drag *drag = stored_drag(world, part);
    if (drag && drag->revision == rigid->revision) {
        return drag;
    }
    bool stored = store_box(world, part, od_part_drag_box(world, part), drag && drag->is_given);
    return od_world_check_memory(world, stored) ? &world->drags.items[part] : NULL;
}

/* The row's law leans towards the end of the step as a joint's damper does; see od_newmark_law. */
static od_row_law implicit_drag(double force, double slope, double share, double speed) {
    double compliance = (2 + share) / (slope * (1 + share));
    return (od_row_law){speed + force * compliance, compliance, -INFINITY, INFINITY, force};
}

/* Returns how much of the drag is due to the rigid's own motion. */
static double drag_box(od_tick *tick, int index, const od_part_drag *drag) {
    od_world *world = tick->world;
    const od_fluid *fluid = &world->settings.fluid;
    od_rigid *rigid = &world->rigids.items[index];
    od_mat3 axes = od_mat3_from_quat(od_quat_mul(rigid->pose.rotation, drag->box.pose.rotation));
    od_vec3 arm =
        od_rotate(rigid->pose.rotation, od_sub(drag->box.pose.position, rigid->mass.center));
    od_vec3 v = od_mat3_apply_transposed(&axes, od_twist_at(&rigid->velocity, arm));
    od_vec3 w = od_mat3_apply_transposed(&axes, rigid->velocity.angular);
    od_vec3 wind = od_mat3_apply_transposed(&axes, fluid->wind);
    const double speeds[6] = {v.x, v.y, v.z, w.x, w.y, w.z}, winds[6] = {wind.x, wind.y, wind.z};
    double loads[6], own = 0;
    for (int i = 0; i < 6; i++) {
        double speed = speeds[i] - winds[i];
        double viscous = fluid->viscosity * drag->axes[i].viscous;
        double quadratic = fluid->density * drag->axes[i].quadratic * fabs(speed);
        double slope = viscous + 2 * quadratic;
        double share = slope * drag->axes[i].inverse_mass * world->settings.step;
        loads[i] = -(viscous + quadratic) * speed;
        own += i < 3 ? slope * fabs(speeds[i]) : 0;
        if (share > MILD_SHARE) {
            od_model_row request = {
                .row = {.angular = i >= 3,
                        .direction = od_mat3_column(&axes, i % 3),
                        .law = implicit_drag(loads[i], slope, share, speeds[i])},
                .rigids = {OD_NONE, index},
                .point = od_add(rigid->pose.position, arm)};
            od_world_check_memory(world, od_array_push(&tick->rows, request));
            loads[i] = 0;
        }
    }
    od_twist load = {od_mat3_apply(&axes, od_v3(loads[0], loads[1], loads[2])),
                     od_mat3_apply(&axes, od_v3(loads[3], loads[4], loads[5]))};
    rigid->load = od_twist_add(rigid->load, od_shift_wrench(&load, arm));
    return own;
}

static void drag_rigid(od_tick *tick, int index) {
    od_world *world = tick->world;
    od_rigid *rigid = &world->rigids.items[index];
    double own = 0;
    for (int part = rigid->first_part; part != OD_NONE; part = world->parts.items[part].next) {
        const od_part_drag *drag = current_drag(world, part, rigid);
        own += drag && drag->axes->viscous > 0 ? drag_box(tick, index, drag) : 0;
    }
    double weight = rigid->mass.mass * world->settings.gravity_strength;
    if (weight > 0 ? own > SINKING_SHARE * weight
                   : od_length_squared(world->settings.fluid.wind) > 0) {
        rigid->rest_time = 0;
    }
}

void od_apply_drag(od_tick *tick) {
    od_world *world = tick->world;
    if (world->settings.fluid.density + world->settings.fluid.viscosity == 0) {
        return;
    }
    od_tidy_awake(world);
    for (int i = 0; i < world->awake.count; i++) {
        if (world->rigids.items[world->awake.items[i].rigid].motion == OD_DYNAMIC) {
            drag_rigid(tick, world->awake.items[i].rigid);
        }
    }
}
