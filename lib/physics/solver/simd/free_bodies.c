#include "physics/solver/simd/free_bodies.h"
#include "base/unused.h"

enum { BATCHES_PER_CHUNK = 16, RECORDS_PER_CHUNK = 1024 };
enum { RECORD_ARRAYS = 5 }; /* see carve_memory */

/* With more than this, the manifolds are fetched into the cache ahead of their use. */
enum { MOST_CACHED_CONTACTS = 4000 };

/* A sweep passes a heavy body's load through a light one only in the ratio of their masses. So the
 * contacts of strained bodies get many more, which also lets their springs be stiffer. */
enum { STRAINED_SWEEPS = 24, STRAINED_STIFFENING = 6 };

/* Contacts that accelerate a body by more than this many times its own load are an impact. */
static const double SMOOTH_SHARE_OF_LOAD = 2;

const od_kernel *od_find_kernel(int width) {
#ifdef OD_HAS_AVX2_KERNEL
    if ((width == 0 || width == 8) && __builtin_cpu_supports("avx2")) {
        return &od_kernel_8;
    }
#endif
    return width == 0 || width == 4 ? &od_kernel_4 : NULL;
}

void od_free_bodies_free(od_free_bodies *free_bodies) {
    od_coloring_free(&free_bodies->coloring);
}

static od_record pack_twist(od_twist twist) {
    od_float3 linear = od_pack(twist.linear);
    od_float3 angular = od_pack(twist.angular);
    return (od_record){{linear.x, linear.y, linear.z, 0, angular.x, angular.y, angular.z, 0}};
}

static od_twist unpack_twist(const od_record *record) {
    const float *v = record->values;
    return (od_twist){{v[0], v[1], v[2]}, {v[4], v[5], v[6]}};
}

static od_record pack_inertia(const od_solver_body *body) {
    const od_mat3 *m = &body->inverse_inertia;
    return (od_record){{(float)m->x.x, (float)m->y.y, (float)m->z.z, (float)body->inverse_mass,
                        (float)m->x.y, (float)m->x.z, (float)m->y.z, 0}};
}

static bool carve_memory(od_free_bodies *free_bodies) {
    od_kernel_work *work = &free_bodies->work;
    size_t bodies = (size_t)free_bodies->tick->bodies.count;
    size_t batches =
        (size_t)free_bodies->coloring.first_batch[OD_COLORS] * free_bodies->kernel->batch_size;
    size_t points =
        (size_t)od_array_last(&free_bodies->coloring.first_point) * free_bodies->kernel->point_size;
    size_t size = OD_CACHE_LINE + RECORD_ARRAYS * bodies * sizeof(od_record) + batches + points;
    char *start = od_tick_scratch(free_bodies->tick, size);
    if (!start) {
        return false;
    }
    start += -(uintptr_t)start % OD_CACHE_LINE;
    work->velocities = (od_record *)start;
    work->inertias = work->velocities + bodies;
    work->changes = work->inertias + bodies;
    work->shifts = work->changes + bodies;
    free_bodies->earlier_changes = work->shifts + bodies;
    work->batches = free_bodies->earlier_changes + bodies;
    work->points = (char *)work->batches + batches;
    return true;
}

static void for_bodies(od_free_bodies *free_bodies, od_parallel_work work) {
    od_parallel_for(free_bodies->tick->threads, free_bodies->tick->bodies.count, RECORDS_PER_CHUNK,
                    work, free_bodies);
}

static void for_colors(od_free_bodies *free_bodies, int first, int end, od_parallel_work work) {
    const od_coloring *coloring = &free_bodies->coloring;
    for (int color = coloring->next_used[first]; color < end;
         color = coloring->next_used[color + 1]) {
        free_bodies->work.first_batch = coloring->first_batch[color];
        od_parallel_for(color == OD_CROWDED_COLOR ? NULL : free_bodies->tick->threads,
                        coloring->first_batch[color + 1] - coloring->first_batch[color],
                        BATCHES_PER_CHUNK, work, &free_bodies->work);
    }
}

static void load_bodies(void *context, int begin, int end, OD_UNUSED int worker) {
    od_free_bodies *free_bodies = context;
    od_kernel_work *work = &free_bodies->work;
    for (int i = begin; i < end; i++) {
        const od_solver_body *body = &free_bodies->tick->bodies.items[i];
        work->velocities[i] = pack_twist(body->velocity);
        work->inertias[i] = pack_inertia(body);
        work->changes[i] = pack_twist(od_twist_scale(body->acceleration, work->substep));
        work->shifts[i] = free_bodies->earlier_changes[i] = (od_record){{0}};
    }
}

bool od_free_bodies_begin(od_free_bodies *free_bodies, od_tick *tick, double substep) {
    free_bodies->tick = tick;
    if (!od_color_contacts(&free_bodies->coloring, tick, free_bodies->kernel->width)) {
        return false;
    }
    free_bodies->work = (od_kernel_work){.tick = tick,
                                         .lanes = free_bodies->coloring.lanes.items,
                                         .first_point = free_bodies->coloring.first_point.items,
                                         .prefetches = tick->contacts.count > MOST_CACHED_CONTACTS,
                                         .substep = (float)substep};
    if (!carve_memory(free_bodies)) {
        return false;
    }
    for_bodies(free_bodies, load_bodies);
    od_parallel_work load = free_bodies->kernel->load_and_warm_start;
    free_bodies->work.mass_scale = (float)OD_PUSH_MASS_SCALE;
    for_colors(free_bodies, 0, OD_FIRST_STRAINED_COLOR, load);
    free_bodies->work.mass_scale =
        (float)(1 / (1 + (1 / OD_PUSH_MASS_SCALE - 1) / STRAINED_STIFFENING));
    for_colors(free_bodies, OD_FIRST_STRAINED_COLOR, OD_CROWDED_COLOR, load);
    free_bodies->work.mass_scale = (float)OD_PUSH_MASS_SCALE;
    for_colors(free_bodies, OD_CROWDED_COLOR, OD_COLORS, load);
    return true;
}

/* Directions are fixed for the tick, so applying gravity and every impulse of the latest sub-step
 * again is just repeating its change of velocity: a warm start with no pass over the contacts. */
static void repeat_changes(void *context, int begin, int end, OD_UNUSED int worker) {
    od_free_bodies *free_bodies = context;
    for (int i = begin; i < end; i++) {
        od_record now = free_bodies->work.changes[i];
        od_record next = free_bodies->earlier_changes[i];
        for (int k = 0; k < OD_COUNT_OF(now.values); k++) {
            next.values[k] = now.values[k] + (now.values[k] - next.values[k]);
        }
        free_bodies->earlier_changes[i] = now;
        free_bodies->work.changes[i] = next;
    }
}

void od_free_bodies_next_substep(od_free_bodies *free_bodies) {
    for_bodies(free_bodies, repeat_changes);
}

void od_free_bodies_solve(od_free_bodies *free_bodies, od_pass pass) {
    const od_kernel *kernel = free_bodies->kernel;
    bool is_last = free_bodies->work.elapsed >
                   free_bodies->tick->world->settings.step - free_bodies->work.substep / 2;
    od_parallel_work repeatable = pass == OD_PASS_PUSH ? kernel->push : kernel->relax;
    od_parallel_work final =
        pass == OD_PASS_RELAX && is_last ? kernel->relax_and_store : repeatable;
    free_bodies->work.tallies = true;
    for_colors(free_bodies, 0, OD_FIRST_STRAINED_COLOR, final);
    free_bodies->work.tallies = false;
    bool is_strained = free_bodies->coloring.next_used[OD_FIRST_STRAINED_COLOR] < OD_CROWDED_COLOR;
    for (int sweep = 1; sweep < STRAINED_SWEEPS && is_strained; sweep++) {
        for_colors(free_bodies, OD_FIRST_STRAINED_COLOR, OD_CROWDED_COLOR, repeatable);
    }
    free_bodies->work.tallies = true;
    for_colors(free_bodies, OD_FIRST_STRAINED_COLOR, OD_COLORS, final);
}

static void shift_bodies(void *context, int begin, int end, OD_UNUSED int worker) {
    const od_kernel_work *work = &((od_free_bodies *)context)->work;
    float substep = work->substep;
    for (int i = begin; i < end; i++) {
        od_record shift = work->shifts[i], change = work->changes[i];
        for (int k = 0; k < OD_COUNT_OF(shift.values); k++) {
            shift.values[k] += change.values[k] * substep;
        }
        work->shifts[i] = shift;
    }
}

void od_free_bodies_move(od_free_bodies *free_bodies) {
    free_bodies->work.elapsed += free_bodies->work.substep;
    for_bodies(free_bodies, shift_bodies);
}

/* A force that depends on position, as on a rocking toy or from a user's spring, is stable only if
 * the body moves as if it had all of the tick's acceleration from the start. So a body that is not
 * in a pile makes up the sub-steps' lag, unless the last one was an impact. */
static void make_up_lag(const od_free_bodies *free_bodies, od_solver_body *body, int index) {
    double step = free_bodies->tick->world->settings.step;
    double substep = free_bodies->work.substep;
    od_twist last = od_twist_sub(body->change, unpack_twist(&free_bodies->earlier_changes[index]));
    double smooth = SMOOTH_SHARE_OF_LOAD * substep;
    if (od_length_squared(last.linear) <=
        smooth * smooth * od_length_squared(body->acceleration.linear)) {
        od_twist_accumulate(&body->displacement, &last, (step - substep) * step / (2 * substep));
    }
}

static void store_bodies(void *context, int begin, int end, OD_UNUSED int worker) {
    const od_free_bodies *free_bodies = context;
    const od_tick *tick = free_bodies->tick;
    for (int i = begin; i < end; i++) {
        od_solver_body *body = &tick->bodies.items[i];
        if (body->inverse_mass == 0 || body->in_multibody) {
            continue;
        }
        const od_island *island = &tick->islands.items[body->island];
        if (!island->in_ode && !od_island_is_free(island)) {
            body->change = unpack_twist(&free_bodies->work.changes[i]);
            body->displacement = unpack_twist(&free_bodies->work.shifts[i]);
            od_twist_accumulate(&body->displacement, &body->velocity, tick->world->settings.step);
            if (island->body_count == 1 && !island->is_driven) {
                make_up_lag(free_bodies, body, i);
            }
        }
    }
}

void od_free_bodies_end(od_free_bodies *free_bodies) {
    for_bodies(free_bodies, store_bodies);
}

od_twist od_free_bodies_change(const od_free_bodies *free_bodies, int body) {
    return unpack_twist(&free_bodies->work.changes[body]);
}

void od_free_bodies_push(const od_free_bodies *free_bodies, int body, od_twist change,
                         od_twist shift) {
    const od_kernel_work *work = &free_bodies->work;
    work->changes[body] = pack_twist(od_twist_add(unpack_twist(&work->changes[body]), change));
    work->shifts[body] = pack_twist(od_twist_add(unpack_twist(&work->shifts[body]), shift));
}
