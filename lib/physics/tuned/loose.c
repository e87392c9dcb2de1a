#include "physics/tuned/loose.h"
#include "base/unused.h"

enum { BATCHES_PER_CHUNK = 16, RECORDS_PER_CHUNK = 1024 };
enum { RECORD_ARRAYS = 5 }; /* see carve_memory */

/* With more than this, the patches are fetched into the cache ahead of their use. */
enum { MOST_CACHED_CONTACTS = 4000 };

/* A sweep passes a heavy body's load through a light one only in the ratio of their masses. So the
 * contacts of strained movers get many more, which also lets their springs be stiffer. */
enum { STRAINED_SWEEPS = 24, STRAINED_STIFFENING = 6 };

/* Contacts that accelerate a body by more than this many times its own load are a blow. */
static const double SMOOTH_SHARE_OF_LOAD = 2;

const od_kernel *od_find_kernel(int width) {
#ifdef OD_HAS_AVX2_KERNEL
    if ((width == 0 || width == 8) && __builtin_cpu_supports("avx2")) {
        return &od_kernel_8;
    }
#endif
    return width == 0 || width == 4 ? &od_kernel_4 : NULL;
}

void od_loose_free(od_loose *loose) {
    od_coloring_free(&loose->coloring);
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

static od_record pack_inertia(const od_mover *mover) {
    const od_mat3 *m = &mover->inverse_inertia;
    return (od_record){{(float)m->x.x, (float)m->y.y, (float)m->z.z, (float)mover->inverse_mass,
                        (float)m->x.y, (float)m->x.z, (float)m->y.z, 0}};
}

static bool carve_memory(od_loose *loose) {
    od_kernel_work *work = &loose->work;
    size_t movers = (size_t)loose->tick->movers.count;
    size_t batches = (size_t)loose->coloring.first_batch[OD_COLORS] * loose->kernel->batch_size;
    size_t points = (size_t)od_array_last(&loose->coloring.first_point) * loose->kernel->point_size;
    size_t size = OD_CACHE_LINE + RECORD_ARRAYS * movers * sizeof(od_record) + batches + points;
    char *start = od_tick_scratch(loose->tick, size);
    if (!start) {
        return false;
    }
    start += -(uintptr_t)start % OD_CACHE_LINE;
    work->velocities = (od_record *)start;
    work->inertias = work->velocities + movers;
    work->changes = work->inertias + movers;
    work->shifts = work->changes + movers;
    loose->earlier_changes = work->shifts + movers;
    work->batches = loose->earlier_changes + movers;
    work->points = (char *)work->batches + batches;
    return true;
}

static void for_movers(od_loose *loose, od_parallel_work work) {
    od_parallel_for(loose->tick->threads, loose->tick->movers.count, RECORDS_PER_CHUNK, work,
                    loose);
}

static void for_colors(od_loose *loose, int first, int end, od_parallel_work work) {
    const int *first_batch = loose->coloring.first_batch;
    for (int color = first; color < end && first_batch[color] < first_batch[end]; color++) {
        int count = first_batch[color + 1] - first_batch[color];
        if (count > 0) {
            loose->work.first_batch = first_batch[color];
            od_parallel_for(color == OD_CROWDED_COLOR ? NULL : loose->tick->threads, count,
                            BATCHES_PER_CHUNK, work, &loose->work);
        }
    }
}

static void load_movers(void *context, int begin, int end, OD_UNUSED int worker) {
    od_loose *loose = context;
    od_kernel_work *work = &loose->work;
    for (int i = begin; i < end; i++) {
        const od_mover *mover = &loose->tick->movers.items[i];
        work->velocities[i] = pack_twist(mover->velocity);
        work->inertias[i] = pack_inertia(mover);
        work->changes[i] = pack_twist(od_twist_scale(mover->acceleration, work->substep));
        work->shifts[i] = loose->earlier_changes[i] = (od_record){{0}};
    }
}

bool od_loose_begin(od_loose *loose, od_tick *tick, double substep) {
    loose->tick = tick;
    if (!od_color_contacts(&loose->coloring, tick, loose->kernel->width)) {
        return false;
    }
    loose->work = (od_kernel_work){.tick = tick,
                                   .lanes = loose->coloring.lanes.items,
                                   .first_point = loose->coloring.first_point.items,
                                   .prefetches = tick->contacts.count > MOST_CACHED_CONTACTS,
                                   .substep = (float)substep};
    if (!carve_memory(loose)) {
        return false;
    }
    for_movers(loose, load_movers);
    od_parallel_work load = loose->kernel->load_and_warm_start;
    loose->work.firmness = (float)OD_PUSH_FIRMNESS;
    for_colors(loose, 0, OD_FIRST_STRAINED_COLOR, load);
    loose->work.firmness = (float)(1 / (1 + (1 / OD_PUSH_FIRMNESS - 1) / STRAINED_STIFFENING));
    for_colors(loose, OD_FIRST_STRAINED_COLOR, OD_CROWDED_COLOR, load);
    loose->work.firmness = (float)OD_PUSH_FIRMNESS;
    for_colors(loose, OD_CROWDED_COLOR, OD_COLORS, load);
    return true;
}

/* Directions are fixed for the tick, so applying gravity and every impulse of the latest sub-step
 * again is just repeating its change of velocity: a warm start with no pass over the contacts. */
static void repeat_changes(void *context, int begin, int end, OD_UNUSED int worker) {
    od_loose *loose = context;
    for (int i = begin; i < end; i++) {
        od_record now = loose->work.changes[i];
        od_record next = loose->earlier_changes[i];
        for (int k = 0; k < OD_COUNT_OF(now.values); k++) {
            next.values[k] = now.values[k] + (now.values[k] - next.values[k]);
        }
        loose->earlier_changes[i] = now;
        loose->work.changes[i] = next;
    }
}

void od_loose_next_substep(od_loose *loose) {
    for_movers(loose, repeat_changes);
}

void od_loose_solve(od_loose *loose, od_pass pass) {
    const od_kernel *kernel = loose->kernel;
    bool is_last =
        loose->work.elapsed > loose->tick->world->settings.step - loose->work.substep / 2;
    od_parallel_work repeatable = pass == OD_PASS_PUSH ? kernel->push : kernel->relax;
    od_parallel_work final =
        pass == OD_PASS_RELAX && is_last ? kernel->relax_and_store : repeatable;
    loose->work.tallies = true;
    for_colors(loose, 0, OD_FIRST_STRAINED_COLOR, final);
    loose->work.tallies = false;
    for (int sweep = 1; sweep < STRAINED_SWEEPS; sweep++) {
        for_colors(loose, OD_FIRST_STRAINED_COLOR, OD_CROWDED_COLOR, repeatable);
    }
    loose->work.tallies = true;
    for_colors(loose, OD_FIRST_STRAINED_COLOR, OD_COLORS, final);
}

static void shift_movers(void *context, int begin, int end, OD_UNUSED int worker) {
    const od_kernel_work *work = &((od_loose *)context)->work;
    float substep = work->substep;
    for (int i = begin; i < end; i++) {
        od_record shift = work->shifts[i];
        for (int k = 0; k < OD_COUNT_OF(shift.values); k++) {
            shift.values[k] += work->changes[i].values[k] * substep;
        }
        work->shifts[i] = shift;
    }
}

void od_loose_move(od_loose *loose) {
    loose->work.elapsed += loose->work.substep;
    for_movers(loose, shift_movers);
}

/* A force that depends on position, as on a rocking toy or from a user's spring, is stable only if
 * the body moves as if it had all of the tick's acceleration from the start. So a body that is on
 * its own makes up the sub-steps' lag, unless the last one was a blow. */
static void make_up_lag(const od_loose *loose, od_mover *mover, int index) {
    double step = loose->tick->world->settings.step;
    double substep = loose->work.substep;
    od_twist last = od_twist_sub(mover->change, unpack_twist(&loose->earlier_changes[index]));
    double smooth = SMOOTH_SHARE_OF_LOAD * substep;
    if (od_length_squared(last.linear) <=
        smooth * smooth * od_length_squared(mover->acceleration.linear)) {
        od_twist_accumulate(&mover->displacement, &last, (step - substep) * step / (2 * substep));
    }
}

static void store_movers(void *context, int begin, int end, OD_UNUSED int worker) {
    const od_loose *loose = context;
    const od_tick *tick = loose->tick;
    for (int i = begin; i < end; i++) {
        od_mover *mover = &tick->movers.items[i];
        if (mover->inverse_mass == 0 || mover->linked) {
            continue;
        }
        const od_island *island = &tick->islands.items[mover->island];
        if (!island->in_ode && !od_island_is_free(island)) {
            mover->change = unpack_twist(&loose->work.changes[i]);
            mover->displacement = unpack_twist(&loose->work.shifts[i]);
            od_twist_accumulate(&mover->displacement, &mover->velocity, tick->world->settings.step);
            if (island->mover_count == 1 && !island->is_driven) {
                make_up_lag(loose, mover, i);
            }
        }
    }
}

void od_loose_end(od_loose *loose) {
    for_movers(loose, store_movers);
}

void od_loose_lend(const od_loose *loose, int mover) {
    loose->tick->movers.items[mover].change = unpack_twist(&loose->work.changes[mover]);
}

void od_loose_take_back(const od_loose *loose, int mover) {
    loose->work.changes[mover] = pack_twist(loose->tick->movers.items[mover].change);
}
