#include "physics/motion/integrate.h"

#include "base/scalar.h"
#include "base/unused.h"
#include "physics/motion/ccd.h"
#include "physics/motion/sleep.h"
#include "physics/motion/spin.h"
#include "physics/space/space.h"

#include <float.h>

static const double DIVERGED_SPEED = 1e7;
static const double DIVERGED_DISTANCE = 1e12;

/* Under gravity alone the parabola is exact. Any other force may depend on position, as a spring's
 * does, and then only the semi-implicit step is stable. */
static void coast_one(const od_rigid *rigid, od_solver_body *body, double step) {
    body->change = od_twist_scale(body->acceleration, step);
    od_twist mean = od_twist_add(body->velocity, body->change);
    if (body->coasting) {
        mean.linear = od_add_scaled(mean.linear, body->change.linear, -0.5);
    }
    body->displacement = od_twist_scale(mean, step);
    if (rigid->is_gyroscopic) {
        od_coast_spin(rigid, body, step);
    }
}

void od_coast(od_tick *tick) {
    for (int i = 0; i < tick->islands.count; i++) {
        const od_island *island = &tick->islands.items[i];
        od_solver_body *body = &tick->bodies.items[island->first_body];
        if (od_island_is_free(island) && body->inverse_mass > 0) {
            coast_one(&tick->world->rigids.items[body->rigid], body, tick->world->settings.step);
        }
    }
}

static bool has_diverged(const od_tick *tick, const od_solver_body *body) {
    od_twist velocity = od_twist_add(body->velocity, body->change);
    od_twist moved = body->displacement;
    moved.linear = od_add(moved.linear, tick->world->rigids.items[body->rigid].pose.position);
    return !(od_twist_dot(&velocity, &velocity) < DIVERGED_SPEED * DIVERGED_SPEED &&
             od_twist_dot(&moved, &moved) < DIVERGED_DISTANCE * DIVERGED_DISTANCE);
}

static int earlier_body(int a, int b) {
    return a == 0 || (b != 0 && b < a) ? b : a;
}

static void check_chunk(void *context, int begin, int end, int worker) {
    const od_tick *tick = context;
    int *diverged = &tick->workers.items[worker].diverged;
    for (int i = begin + 1; i <= end; i++) {
        if (has_diverged(tick, &tick->bodies.items[i])) {
            *diverged = earlier_body(*diverged, i);
        }
    }
}

int od_find_diverged(od_tick *tick) {
    od_parallel_for(tick->threads, tick->bodies.count - 1, OD_BODIES_PER_CHUNK, check_chunk, tick);
    int first = 0;
    for (int i = 0; i < tick->workers.count; i++) {
        first = earlier_body(first, tick->workers.items[i].diverged);
        tick->workers.items[i].diverged = 0;
    }
    return first;
}

static void integrate_chunk(void *context, int begin, int end, OD_UNUSED int worker) {
    od_tick *tick = context;
    od_world *world = tick->world;
    double step = world->settings.step;
    od_vec3 fall = od_scale(world->settings.gravity, step);
    od_vec3 per_fall = od_scale(fall, 1 / (od_length_squared(fall) + DBL_MIN));
    for (int i = begin; i < end; i++) {
        od_solver_body *body = &tick->bodies.items[i + 1];
        od_rigid *rigid = &world->rigids.items[body->rigid];
        rigid->previous_pose = rigid->pose;
        if (rigid->link != OD_NONE) {
            rigid->pose = world->links.items[rigid->link].pose;
            rigid->velocity = od_link_twist(&world->links.items[rigid->link]);
            rigid->carried_spin = (od_float3){0};
        } else if (rigid->is_gyroscopic) {
            rigid->pose = od_move_freely(rigid, rigid->pose, &body->displacement);
            rigid->velocity.linear = od_add(body->velocity.linear, body->change.linear);
            od_carry_spin(rigid, body);
            od_note_kick(rigid, body, step);
        } else {
            rigid->pose = od_displace(rigid->pose, &body->displacement);
            rigid->velocity = od_twist_add(body->velocity, body->change);
        }
        rigid->falling = (float)od_clamp(od_dot(body->change.linear, per_fall), 0, 1);
        double straight = od_length(body->displacement.linear);
        double turned = od_length(body->displacement.angular) * rigid->reach;
        double distance = straight + turned;
        rigid->turn_travel += turned;
        body->went_far =
            straight > OD_SWEPT_SHARE * rigid->inradius || od_swings(rigid, &body->displacement);
        rigid->travel += distance;
        body->escaped = od_space_follow(world, body->rigid);
        if (od_max(distance, rigid->pace) < OD_RESTING_SPEED * step && !rigid->holds_loads) {
            od_time_rest(tick, body);
        } else {
            rigid->rest_time = 0;
        }
    }
}

void od_integrate(od_tick *tick) {
    od_parallel_for(tick->threads, tick->bodies.count - 1, OD_BODIES_PER_CHUNK, integrate_chunk,
                    tick);
    for (int i = 1; i < tick->bodies.count; i++) {
        if (tick->bodies.items[i].escaped) {
            od_space_note_escapes(tick->world, tick->bodies.items[i].rigid);
        }
    }
}
