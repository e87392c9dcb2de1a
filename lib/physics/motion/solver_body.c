#include "physics/motion/solver_body.h"

#include "base/scalar.h"
#include "base/unused.h"
#include "physics/motion/spin.h"
#include "physics/space/wake.h"
#include "physics/state/joint.h"

/* The square of the phase that a link's swing under tension may go through in a tick, in radians.
 * At 4 a chain blows up. */
static const double LARGEST_SWING_SQUARED = 1.5;

/* A light link under great tension swings faster than a tick can follow, and would blow up. This is
 * the inertia that slows it just enough, which is nothing for any other body. */
static double steadying_inertia(const od_world *world, const od_rigid *rigid) {
    const od_mat3 *inverse = &rigid->inverse_inertia;
    double stiffness = 0;
    double ease = 0; /* the mean inverse moment about the axes that a pull swings it about */
    OD_EACH_JOINT_EDGE (edge, world, rigid) {
        const od_joint_data *joint = od_edge_joint(world, edge);
        od_vec3 arm = od_sub(joint->anchors[edge % 2], rigid->mass.center);
        double pull = od_dot(joint->reaction.linear, od_rotate(rigid->pose.rotation, arm));
        if (pull != 0 && !joint->broken) {
            double along = od_dot(arm, od_mat3_apply(inverse, arm)) / od_length_squared(arm);
            ease = od_max(ease, (inverse->x.x + inverse->y.y + inverse->z.z - along) / 2);
            stiffness += edge % 2 == 1 ? pull : -pull;
        }
    }
    double needed = stiffness * world->settings.step * world->settings.step / LARGEST_SWING_SQUARED;
    return needed * ease > 1 ? needed - 1 / ease : 0;
}

static od_twist total_load(const od_world *world, const od_rigid *rigid, const od_mat3 *axes) {
    od_twist load = rigid->load;
    for (int i = rigid->first_part; rigid->holds_loads && i != OD_NONE;
         i = world->parts.items[i].next) {
        od_mount mount = od_part_mount(world, &world->parts.items[i]);
        od_vec3 center = i == rigid->first_part ? rigid->mass.center : mount.mass.center;
        od_vec3 arm = od_mat3_apply(axes, od_sub(center, rigid->mass.center));
        load = od_twist_add(load, od_wrench(mount.held.linear, arm));
        load.angular = od_add(load.angular, mount.held.angular);
    }
    return load;
}

/* More inertia at the same spin would be energy from nowhere, so the momentum is kept instead. */
static od_vec3 spin_with_more_inertia(const od_rigid *rigid, const od_solver_body *body,
                                      const od_mat3 *inverse_inertia, const od_mat3 *axes) {
    od_vec3 spin = od_mat3_apply_transposed(axes, rigid->velocity.angular);
    od_vec3 loss =
        od_scale(od_mat3_apply(inverse_inertia, spin), body->added_inertia - rigid->added_inertia);
    return od_mat3_apply(axes, od_sub(spin, loss));
}

static void make_dynamic(const od_world *world, od_rigid *rigid, od_solver_body *body) {
    od_mat3 axes = od_mat3_from_quat(rigid->pose.rotation);
    od_mat3 inverse_inertia = rigid->inverse_inertia;
    body->added_inertia = (float)steadying_inertia(world, rigid);
    if (body->added_inertia > 0) {
        od_mat3 inertia = od_steadied_inertia(rigid, body);
        inverse_inertia = od_mat3_inverse(&inertia);
    }
    if (body->added_inertia > rigid->added_inertia) {
        body->velocity.angular = spin_with_more_inertia(rigid, body, &inverse_inertia, &axes);
    }
    rigid->added_inertia = (float)body->added_inertia;
    bool tumbles = rigid->asymmetry > 0;
    body->inverse_mass = rigid->inverse_mass;
    body->inverse_inertia =
        tumbles ? od_mat3_rotate_tensor(&axes, &inverse_inertia) : inverse_inertia;
    if (tumbles && body->added_inertia == 0) {
        body->velocity.angular = od_gyroscopic_spin(world, rigid, &axes);
    }
    body->velocity.linear = od_scale(body->velocity.linear, rigid->linear_retention);
    body->velocity.angular = od_scale(body->velocity.angular, rigid->angular_retention);

    od_twist load = total_load(world, rigid, &axes);
    body->coasting = od_length_squared(load.linear) == 0 && rigid->linear_retention == 1;
    body->acceleration = od_body_response(body, &load);
    body->acceleration.linear = od_add(body->acceleration.linear, world->settings.gravity);
}

static void make_chunk(void *context, int begin, int end, OD_UNUSED int worker) {
    od_tick *tick = context;
    od_world *world = tick->world;
    for (int i = begin; i < end; i++) {
        od_rigid *rigid = &world->rigids.items[world->awake.items[i].rigid];
        od_solver_body *body = &tick->bodies.items[i + 1];
        rigid->body = i + 1;
        *body = (od_solver_body){.rigid = world->awake.items[i].rigid, .velocity = rigid->velocity};
        if (rigid->motion == OD_DYNAMIC) {
            make_dynamic(world, rigid, body);
        } else {
            body->displacement = od_twist_scale(rigid->velocity, world->settings.step);
        }
        rigid->load = (od_twist){0};
    }
}

void od_make_solver_bodies(od_tick *tick) {
    od_world *world = tick->world;
    od_tidy_awake(world);
    if (!od_world_check_memory(world, od_array_resize(&tick->bodies, world->awake.count + 1))) {
        return;
    }
    tick->latest_mark = 0;
    tick->bodies.items[0] = (od_solver_body){.rigid = OD_NONE, .island = OD_NONE};
    od_parallel_for(tick->threads, world->awake.count, OD_BODIES_PER_CHUNK, make_chunk, tick);
    for (int i = 0; i < world->loaded_sleepers.count; i++) {
        world->rigids.items[world->loaded_sleepers.items[i]].load = (od_twist){0};
    }
    world->loaded_sleepers.count = 0;
}
