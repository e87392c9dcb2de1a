#include "physics/mover.h"

#include "base/scalar.h"
#include "physics/link.h"
#include "physics/sleep.h"
#include "physics/space.h"
#include "physics/tunnelling.h"

enum { MOVERS_PER_CHUNK = 256, MOST_TUMBLE_PIECES = 64, MOST_TUMBLE_ITERATIONS = 12 };

static const double RESTING_SPEED = 0.004;
static const double DIVERGED_SPEED = 1e7;
static const double DIVERGED_DISTANCE = 1e12;

static od_vec3 euler_acceleration(const od_rigid *rigid, od_vec3 spin) {
    od_vec3 momentum = od_mat3_apply(&rigid->mass.inertia, spin);
    return od_mat3_apply(&rigid->inverse_inertia, od_cross(momentum, spin));
}

/* Euler's equations in the body's axes by the implicit midpoint rule, which keeps both the energy
 * and the size of the angular momentum. */
static od_vec3 tumble(const od_rigid *rigid, od_vec3 spin, double step) {
    double speed_squared = od_length_squared(spin);
    double rate = sqrt(speed_squared) * rigid->asymmetry * step;
    if (rate > MOST_TUMBLE_PIECES / 2.0) {
        return spin; /* many turns in a tick: no step could follow the wobble */
    }
    int pieces = 1 + (int)(2 * rate);
    double half = step / (2 * pieces);
    for (int piece = 0; piece < pieces; piece++) {
        od_vec3 middle = spin;
        for (int i = 0; i < MOST_TUMBLE_ITERATIONS; i++) {
            od_vec3 before = middle;
            middle = od_add_scaled(spin, euler_acceleration(rigid, middle), half);
            double correction = od_length_squared(od_sub(middle, before));
            if (correction * rate * rate <= 1e-20 * speed_squared) {
                break;
            }
        }
        spin = od_sub(od_scale(middle, 2), spin);
    }
    return spin;
}

static bool turns_about_fixed_axis(const od_world *world, const od_rigid *rigid) {
    OD_EACH_JOINT_EDGE (edge, world, rigid) {
        const od_link *link = od_edge_link(world, edge);
        int other = link->rigids[1 - edge % 2];
        if (link->type == OD_HINGE && !link->broken &&
            (other == OD_NONE || world->rigids.items[other].motion != OD_DYNAMIC)) {
            return true;
        }
    }
    return false;
}

/* Half of the tick's kick comes before the tumble and half after, or a fast top would sink. The
 * solvers have yet to find it, so the latest tick's stands in; they then add the whole. */
static od_vec3 gyroscopic_spin(const od_world *world, const od_rigid *rigid, const od_mat3 *axes) {
    od_vec3 spin = od_mat3_apply_transposed(axes, rigid->velocity.angular);
    double step = world->settings.step;
    if (turns_about_fixed_axis(world, rigid)) {
        /* The spin cannot wander, so its midpoint is where it starts. */
        return od_mat3_apply(axes, od_add_scaled(spin, euler_acceleration(rigid, spin), step));
    }
    od_vec3 half_kick = od_scale(od_mat3_apply_transposed(axes, od_unpack(rigid->spin_kick)), 0.5);
    return od_mat3_apply(axes, od_sub(tumble(rigid, od_add(spin, half_kick), step), half_kick));
}

/* A light link under great tension swings faster than a tick can follow, and would blow up. This is
 * the inertia that slows it just enough, which is nothing for any other body. */
static double steadying_inertia(const od_world *world, const od_rigid *rigid) {
    double stiffness = 0;
    OD_EACH_JOINT_EDGE (edge, world, rigid) {
        const od_link *link = od_edge_link(world, edge);
        od_vec3 arm = od_sub(link->anchors[edge % 2], rigid->mass.center);
        double pull = od_dot(link->reaction.linear, od_rotate(rigid->pose.rotation, arm));
        stiffness += link->broken ? 0 : edge % 2 == 1 ? pull : -pull;
    }
    return od_max(stiffness * world->settings.step * world->settings.step - rigid->least_moment, 0);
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

static void make_dynamic(const od_world *world, const od_rigid *rigid, od_mover *mover) {
    od_mat3 axes = od_mat3_from_quat(rigid->pose.rotation);
    od_mat3 inverse_inertia = rigid->inverse_inertia;
    mover->added_inertia = steadying_inertia(world, rigid);
    if (mover->added_inertia > 0) {
        od_mat3 inertia = od_steadied_inertia(rigid, mover);
        inverse_inertia = od_mat3_inverse(&inertia);
    }
    bool tumbles = rigid->asymmetry > 0;
    mover->inverse_mass = rigid->inverse_mass;
    mover->inverse_inertia =
        tumbles ? od_mat3_rotate_tensor(&axes, &inverse_inertia) : inverse_inertia;
    if (tumbles && mover->added_inertia == 0) {
        mover->velocity.angular = gyroscopic_spin(world, rigid, &axes);
    }
    mover->velocity.linear = od_scale(mover->velocity.linear, rigid->linear_retention);
    mover->velocity.angular = od_scale(mover->velocity.angular, rigid->angular_retention);

    od_twist load = total_load(world, rigid, &axes);
    mover->coasting = od_length_squared(load.linear) == 0 && rigid->linear_retention == 1;
    mover->acceleration = od_mover_response(mover, &load);
    mover->acceleration.linear = od_add(mover->acceleration.linear, world->settings.gravity);
}

static void make_chunk(void *context, int begin, int end, int worker) {
    (void)worker;
    od_tick *tick = context;
    od_world *world = tick->world;
    for (int i = begin; i < end; i++) {
        od_rigid *rigid = &world->rigids.items[world->awake.items[i].rigid];
        od_mover *mover = &tick->movers.items[i + 1];
        rigid->mover = i + 1;
        *mover = (od_mover){.rigid = world->awake.items[i].rigid, .velocity = rigid->velocity};
        if (rigid->motion == OD_DYNAMIC) {
            make_dynamic(world, rigid, mover);
        } else {
            mover->displacement = od_twist_scale(rigid->velocity, world->settings.step);
        }
        rigid->load = (od_twist){0};
    }
}

void od_make_movers(od_tick *tick) {
    od_world *world = tick->world;
    od_tidy_awake(world);
    if (!od_world_check_memory(world, od_array_resize(&tick->movers, world->awake.count + 1))) {
        return;
    }
    tick->latest_mark = 0;
    tick->movers.items[0] = (od_mover){.rigid = OD_NONE, .island = OD_NONE};
    od_parallel_for(tick->threads, world->awake.count, MOVERS_PER_CHUNK, make_chunk, tick);
    for (int i = 0; i < world->loaded_sleepers.count; i++) {
        world->rigids.items[world->loaded_sleepers.items[i]].load = (od_twist){0};
    }
    world->loaded_sleepers.count = 0;
}

/* The body takes its torque, turns at the midpoint's spin, and carries the final spin round. */
static void coast_tumbling(const od_rigid *rigid, od_mover *mover, double step) {
    od_vec3 start =
        od_add(od_scale(rigid->velocity.angular, rigid->angular_retention), mover->change.angular);
    od_vec3 end = mover->velocity.angular;
    if (od_length_squared(mover->change.angular) + od_length_squared(od_unpack(rigid->spin_kick)) >
        0) {
        end = od_rotate(rigid->pose.rotation,
                        tumble(rigid, od_unrotate(rigid->pose.rotation, start), step));
    }
    od_vec3 turn = od_scale(od_add(start, end), step / 2);
    mover->displacement.angular = turn;
    mover->velocity.angular = od_rotate(od_quat_from_rotation_vector(turn), end);
    mover->change.angular = (od_vec3){0};
}

/* Under gravity alone the parabola is exact. Any other force may depend on position, as a spring's
 * does, and then only the semi-implicit step is stable. */
static void coast_one(const od_rigid *rigid, od_mover *mover, double step) {
    mover->change = od_twist_scale(mover->acceleration, step);
    od_twist mean = od_twist_add(mover->velocity, mover->change);
    if (mover->coasting) {
        mean.linear = od_add_scaled(mean.linear, mover->change.linear, -0.5);
    }
    mover->displacement = od_twist_scale(mean, step);
    if (rigid->asymmetry > 0) {
        coast_tumbling(rigid, mover, step);
    }
}

void od_coast(od_tick *tick) {
    for (int i = 0; i < tick->islands.count; i++) {
        const od_island *island = &tick->islands.items[i];
        od_mover *mover = &tick->movers.items[island->first_mover];
        if (od_island_is_free(island) && mover->inverse_mass > 0) {
            coast_one(&tick->world->rigids.items[mover->rigid], mover, tick->world->settings.step);
        }
    }
}

static bool has_diverged(const od_tick *tick, const od_mover *mover) {
    od_twist velocity = od_twist_add(mover->velocity, mover->change);
    od_twist moved = mover->displacement;
    moved.linear = od_add(moved.linear, tick->world->rigids.items[mover->rigid].pose.position);
    return !(od_twist_dot(&velocity, &velocity) < DIVERGED_SPEED * DIVERGED_SPEED &&
             od_twist_dot(&moved, &moved) < DIVERGED_DISTANCE * DIVERGED_DISTANCE);
}

static int earlier_mover(int a, int b) {
    return a == 0 || (b != 0 && b < a) ? b : a;
}

static void check_chunk(void *context, int begin, int end, int worker) {
    const od_tick *tick = context;
    int *diverged = &tick->workers.items[worker].diverged;
    for (int i = begin + 1; i <= end; i++) {
        if (has_diverged(tick, &tick->movers.items[i])) {
            *diverged = earlier_mover(*diverged, i);
        }
    }
}

int od_find_diverged(od_tick *tick) {
    od_parallel_for(tick->threads, tick->movers.count - 1, MOVERS_PER_CHUNK, check_chunk, tick);
    int first = 0;
    for (int i = 0; i < tick->workers.count; i++) {
        first = earlier_mover(first, tick->workers.items[i].diverged);
        tick->workers.items[i].diverged = 0;
    }
    return first;
}

/* A blow is no guide to the next tick, and the guess would feed on itself in a very fast spin. */
static od_float3 steady_kick(const od_rigid *rigid, const od_mover *mover, double step) {
    double spin_squared = od_length_squared(rigid->velocity.angular);
    double rate = rigid->asymmetry * step;
    bool is_steady = od_length_squared(mover->change.angular) < 0.01 * spin_squared &&
                     rate * rate * spin_squared < 1;
    return is_steady ? od_pack(mover->change.angular) : (od_float3){0};
}

static void integrate_chunk(void *context, int begin, int end, int worker) {
    (void)worker;
    od_tick *tick = context;
    od_world *world = tick->world;
    double step = world->settings.step;
    for (int i = begin; i < end; i++) {
        od_mover *mover = &tick->movers.items[i + 1];
        od_rigid *rigid = &world->rigids.items[mover->rigid];
        rigid->previous_pose = rigid->pose;
        rigid->pose = od_displace(rigid->pose, &mover->displacement);
        rigid->velocity = od_twist_add(mover->velocity, mover->change);
        if (mover->blow_speed > 0 && rigid->asymmetry > 0 && !mover->linked) {
            /* It turned one way and rebounds another, so its spin is carried round to keep its
             * energy. */
            od_quat turn = od_quat_from_rotation_vector(mover->displacement.angular);
            rigid->velocity.angular = od_rotate(turn, rigid->velocity.angular);
        }
        rigid->spin_kick = steady_kick(rigid, mover, step);
        mover->escaped = od_space_follow(world, mover->rigid);

        double straight = od_length(mover->displacement.linear);
        double distance = straight + od_length(mover->displacement.angular) * rigid->reach;
        mover->went_far = straight > OD_SWEPT_SHARE * rigid->core_radius;
        bool rests = od_max(distance, rigid->pace) < RESTING_SPEED * step && !rigid->holds_loads;
        rigid->travel += distance;
        rigid->rest_time = rests ? rigid->rest_time + step : 0;
    }
}

void od_integrate(od_tick *tick) {
    od_parallel_for(tick->threads, tick->movers.count - 1, MOVERS_PER_CHUNK, integrate_chunk, tick);
    for (int i = 1; i < tick->movers.count; i++) {
        if (tick->movers.items[i].escaped) {
            od_space_note_escapes(tick->world, tick->movers.items[i].rigid);
        }
    }
}
