#include "physics/motion/solver_body.h"

#include "base/unused.h"
#include "physics/motion/spin.h"
#include "physics/space/wake.h"

/* Member by member, which is quicker than the string instruction that a compiler takes for all. */
static inline void clear(od_solver_body *body) {
    body->velocity = body->acceleration = body->change = body->displacement = (od_twist){0};
    body->inverse_inertia = (od_mat3){0};
    size_t rest = offsetof(od_solver_body, inverse_mass);
    memset((char *)body + rest, 0, sizeof *body - rest);
    body->rigid = body->island = body->place = OD_NONE;
}

static void make_free_body(const od_world *world, od_rigid *rigid, od_solver_body *body) {
    body->inverse_inertia = rigid->inverse_inertia;
    if (rigid->is_gyroscopic) {
        od_mat3 axes = od_mat3_from_quat(rigid->pose.rotation);
        body->inverse_inertia = od_mat3_rotate_tensor(&axes, &rigid->inverse_inertia);
        body->velocity.angular = od_gyroscopic_spin(world, rigid, &axes);
    }
    body->velocity.linear = od_scale(body->velocity.linear, rigid->linear_retention);
    body->velocity.angular = od_scale(body->velocity.angular, rigid->angular_retention);

    od_twist load = rigid->holds_loads ? od_rigid_load(world, rigid) : rigid->load;
    body->coasting = od_length_squared(load.linear) == 0 && rigid->linear_retention == 1;
    body->acceleration.linear = world->settings.gravity;
    if (!od_twist_is_zero(&load)) {
        body->acceleration = od_twist_add(body->acceleration, od_body_response(body, &load));
    }
}

static void make_chunk(void *context, int begin, int end, OD_UNUSED int worker) {
    od_tick *tick = context;
    od_world *world = tick->world;
    for (int i = begin; i < end; i++) {
        od_rigid *rigid = &world->rigids.items[world->awake.items[i].rigid];
        od_solver_body *body = &tick->bodies.items[i + 1];
        rigid->body = i + 1;
        clear(body);
        body->rigid = world->awake.items[i].rigid;
        body->velocity = rigid->velocity;
        body->inverse_mass = rigid->inverse_mass;
        body->reach = (float)rigid->reach;
        body->needs_newton = rigid->newton_ticks > 0;
        rigid->newton_ticks -= body->needs_newton;
        if (rigid->link != OD_NONE) {
            continue; /* its articulation takes its load */
        }
        if (rigid->motion == OD_DYNAMIC) {
            make_free_body(world, rigid, body);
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
    clear(tick->bodies.items);
    od_parallel_for(tick->threads, world->awake.count, OD_BODIES_PER_CHUNK, make_chunk, tick);
    for (int i = 0; i < world->loaded_sleepers.count; i++) {
        world->rigids.items[world->loaded_sleepers.items[i]].load = (od_twist){0};
    }
    world->loaded_sleepers.count = 0;
}
