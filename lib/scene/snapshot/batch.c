#include <odeon/batch.h>

#include "base/array.h"
#include "base/def.h"
#include "base/random.h"
#include "base/scalar.h"
#include "base/text.h"
#include "base/thread_pool.h"
#include "base/validate.h"
#include "scene/signal/path.h"
#include "scene/state/scene.h"

#include <odeon/object.h>
#include <odeon/scene.h>
#include <odeon/signal.h>
#include <odeon/snapshot.h>

enum { MOST_CLONES = 1000 * 1000, CHUNKS_PER_THREAD = 32 };

typedef OD_ARRAY(od_signal *) signal_row;

typedef struct parameter {
    od_signal *signal;
    double value;
} parameter;

typedef struct member {
    od_scene *scene;
    signal_row inputs, observations;
    od_signal_list *states;
    OD_ARRAY(parameter) parameters;
    uint64_t next_episode;

    /* Failures and warnings belong to a thread, so a worker leaves them here for the caller. */
    od_status status;
    od_text failure;
    od_text warnings; /* each ends with a zero byte */
} member;

struct od_batch {
    od_thread_pool *pool;
    od_multibodies scratch[OD_MAX_THREADS]; /* by worker */
    int count;
    member members[];
};

OD_DEFINE_DEFAULTS(od_batch, .count = 1, .threads = 1);

static void free_row(signal_row *row) {
    for (int i = 0; i < row->count; i++) {
        od_release(row->items[i]);
    }
    od_array_free(row);
}

static void destroy_batch(void *object) {
    od_batch *batch = object;
    od_thread_pool_destroy(batch->pool);
    for (int i = 0; i < OD_MAX_THREADS; i++) {
        od_multibodies_free(&batch->scratch[i]);
    }
    for (int i = 0; i < batch->count; i++) {
        member *clone = &batch->members[i];
        free_row(&clone->inputs);
        free_row(&clone->observations);
        for (int k = 0; k < clone->parameters.count; k++) {
            od_release(clone->parameters.items[k].signal);
        }
        od_array_free(&clone->parameters);
        od_release(clone->states);
        od_release(clone->scene);
        od_text_free(&clone->failure);
        od_text_free(&clone->warnings);
    }
}

static const od_class batch_class = {.name = "batch", .destroy = destroy_batch};

static bool add_signal(signal_row *row, od_signal *signal) {
    return signal && od_array_push(row, signal) && od_retain(signal);
}

static bool add_matches(signal_row *row, od_scene *scene, const char *glob, bool inputs_only) {
    const od_signal_list *matches = od_scene_match_signals(scene, glob);
    if (!matches) {
        return false;
    }
    int before = row->count;
    for (int i = 0; i < od_signal_list_count(matches); i++) {
        od_signal *signal = od_signal_list_at(matches, i);
        if ((!inputs_only || od_signal_is_input(signal)) && !add_signal(row, signal)) {
            return false;
        }
    }
    if (row->count == before) {
        od_fail_field("inputs", "\"%s\" can be read, but not set: %s", glob,
                      od_signal_refusal(od_signal_address_of(od_signal_list_at(matches, 0))));
    }
    return row->count > before;
}

static bool match_row(signal_row *row, od_scene *scene, const char *field, const char *const *globs,
                      int count, bool inputs_only) {
    if (!od_require_not_negative(field, count) || (count > 0 && !od_require_given(field, globs))) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        if (!od_require_given(field, globs[i]) || !add_matches(row, scene, globs[i], inputs_only)) {
            return false;
        }
    }
    return true;
}

static bool copy_row(signal_row *row, od_scene *scene, const signal_row *original) {
    for (int i = 0; i < original->count; i++) {
        if (!add_signal(row, od_scene_signal(scene, od_signal_path(original->items[i])))) {
            return false;
        }
    }
    return true;
}

static bool match_states(member *clone, const od_batch_def *def) {
    clone->states =
        od_retain(od_scene_match_all_signals(clone->scene, def->states, def->state_count));
    for (int i = 0; i < od_signal_list_count(clone->states); i++) {
        const od_signal *signal = od_signal_list_at(clone->states, i);
        if (!od_require_state(clone->scene, signal)) {
            od_fail_within("%s", od_signal_path(signal));
            return false;
        }
    }
    return clone->states != NULL;
}

/* Branch 0 is the scene's own stream, which goes on where it was. */
static void branch_seed(od_scene *scene, uint64_t branch) {
    if (branch > 0) {
        od_scene_set_seed(scene, od_random_branch(od_scene_seed(scene), branch));
    }
}

static bool set_up_member(od_batch *batch, int index, od_scene *original, const od_batch_def *def) {
    OD_POOL_SCOPE;
    member *clone = &batch->members[index], *first = &batch->members[0];
    clone->scene = od_retain(od_scene_clone(original));
    if (!clone->scene || od_scene_set_threads(clone->scene, 1) != OD_OK) {
        return false;
    }
    /* Counted down, so that no clone's branch is that of another's episode. */
    branch_seed(clone->scene, -(uint64_t)index);
    clone->next_episode = 1;
    if (od_scene_mark_start(clone->scene) != OD_OK || !match_states(clone, def)) {
        return false;
    }
    if (clone == first) {
        return match_row(&clone->inputs, clone->scene, "inputs", def->inputs, def->input_count,
                         true) &&
               match_row(&clone->observations, clone->scene, "observations", def->observations,
                         def->observation_count, false);
    }
    return copy_row(&clone->inputs, clone->scene, &first->inputs) &&
           copy_row(&clone->observations, clone->scene, &first->observations);
}

static bool set_up(od_batch *batch, od_scene *scene, const od_batch_def *def) {
    batch->count = def->count;
    batch->pool = od_thread_pool_create(od_min_int(def->threads, def->count));
    bool made = batch->pool != NULL;
    for (int i = 0; made && i < def->count; i++) {
        made = set_up_member(batch, i, scene, def);
    }
    return made;
}

od_batch *od_batch_create(od_scene *scene, const od_batch_def *given) {
    od_batch_def def;
    if (!od_require_object("scene", scene) || od_def_read(od_batch, &def, given) != OD_OK ||
        !od_require_within("count", def.count, 1, MOST_CLONES) ||
        !od_require_within("threads", def.threads, 1, OD_MAX_THREADS)) {
        od_fail_within("batch");
        return NULL;
    }
    size_t size = sizeof(od_batch) + (size_t)def.count * sizeof(member);
    od_batch *batch = od_object_create_retained(&batch_class, size);
    if (!batch || !set_up(batch, scene, &def)) {
        od_release(batch);
        od_fail_within("batch");
        return NULL;
    }
    return od_autorelease(batch);
}

static bool has_clone(const od_batch *batch, int clone) {
    return od_require_object("batch", batch) &&
           od_require_within("clone", clone, 0, batch->count - 1);
}

int od_batch_count(const od_batch *batch) {
    return batch ? batch->count : 0;
}

od_scene *od_batch_scene(const od_batch *batch, int clone) {
    return has_clone(batch, clone) ? batch->members[clone].scene : NULL;
}

od_status od_batch_status(const od_batch *batch, int clone) {
    return has_clone(batch, clone) ? batch->members[clone].status : OD_INVALID;
}

int od_batch_input_count(const od_batch *batch) {
    return batch ? batch->members[0].inputs.count : 0;
}

int od_batch_observation_count(const od_batch *batch) {
    return batch ? batch->members[0].observations.count : 0;
}

const char *od_batch_input_path(const od_batch *batch, int column) {
    return od_require_within("column", column, 0, od_batch_input_count(batch) - 1)
               ? od_signal_path(batch->members[0].inputs.items[column])
               : NULL;
}

const char *od_batch_observation_path(const od_batch *batch, int column) {
    return od_require_within("column", column, 0, od_batch_observation_count(batch) - 1)
               ? od_signal_path(batch->members[0].observations.items[column])
               : NULL;
}

int od_batch_state_count(const od_batch *batch) {
    return batch ? od_signal_list_count(batch->members[0].states) : 0;
}

const char *od_batch_state_path(const od_batch *batch, int column) {
    return od_require_within("column", column, 0, od_batch_state_count(batch) - 1)
               ? od_signal_path(od_signal_list_at(batch->members[0].states, column))
               : NULL;
}

static od_status write_inputs(const member *clone, int index, const double *inputs) {
    const signal_row *row = &clone->inputs;
    od_status status = OD_OK;
    for (int i = 0; inputs && status == OD_OK && i < row->count; i++) {
        status = od_signal_write(row->items[i], inputs[(ptrdiff_t)index * row->count + i]);
    }
    return status;
}

static void observe(const member *clone, int index, double *observations) {
    const signal_row *row = &clone->observations;
    for (int i = 0; observations && i < row->count; i++) {
        observations[(ptrdiff_t)index * row->count + i] =
            clone->status == OD_OK ? od_signal_read(row->items[i]) : NAN;
    }
}

static void keep_warning(const char *text, void *warnings) {
    od_text_append_bytes(warnings, text, strlen(text) + 1);
}

typedef struct job job;

/* Something to do to each of some clones, with its row of `given`. */
struct job {
    od_status (*work)(const job *self, member *clone, int index);
    od_batch *batch;
    const bool *mask;
    const double *given;
    double *observations;
    uint64_t ticks;
};

/* A worker lends each clone the same scratch space, which so stays in its cache. */
static void swap_scratch(od_batch *batch, const member *clone, int worker) {
    od_multibodies *own = &clone->scene->controller.solvers.by_worker,
                   lent = batch->scratch[worker];
    batch->scratch[worker] = *own;
    *own = lent;
}

static void work_on_members(void *context, int begin, int end, int worker) {
    const job *self = context;
    for (int i = begin; i < end; i++) {
        if (self->mask && !self->mask[i]) {
            continue;
        }
        member *clone = &self->batch->members[i];
        od_warning_handler outer =
            od_set_warning_handler((od_warning_handler){keep_warning, &clone->warnings});
        swap_scratch(self->batch, clone, worker);
        clone->status = self->work(self, clone, i);
        swap_scratch(self->batch, clone, worker);
        if (clone->status != OD_OK) {
            od_text_clear(&clone->failure);
            od_text_append(&clone->failure, od_last_error());
        }
        observe(clone, i, self->observations);
        od_set_warning_handler(outer);
    }
}

static void pass_on_warnings(member *clone, int index) {
    const od_text *warnings = &clone->warnings;
    for (size_t at = 0; at < warnings->length; at += strlen(warnings->data + at) + 1) {
        od_warn("clone %d: %s", index, warnings->data + at);
    }
    od_text_clear(&clone->warnings);
}

static od_status run(job self) {
    od_batch *batch = self.batch;
    if (!od_require_object("batch", batch)) {
        return OD_INVALID;
    }
    int grain = batch->count / (od_thread_pool_size(batch->pool) * CHUNKS_PER_THREAD);
    od_parallel_for(batch->pool, batch->count, grain, work_on_members, &self);

    od_status status = OD_OK;
    for (int i = 0; i < batch->count; i++) {
        member *clone = &batch->members[i];
        pass_on_warnings(clone, i);
        if (status == OD_OK && clone->status != OD_OK && (!self.mask || self.mask[i])) {
            status = od_fail(clone->status, "clone %d: %s", i, od_text_string(&clone->failure));
        }
    }
    return status;
}

/* The other clones have pushed it out of the cache since its latest step. */
static void prefetch_member(const member *clone) {
    od_world_prefetch(&clone->scene->world);
    for (int i = 0; i < clone->observations.count; i++) {
        __builtin_prefetch(clone->observations.items[i]);
    }
}

static od_status step_member(const job *self, member *clone, int index) {
    prefetch_member(clone);
    od_status status = write_inputs(clone, index, self->given);
    return status ? status : od_scene_step(clone->scene, self->ticks);
}

od_status od_batch_step(od_batch *batch, uint64_t ticks, const double *inputs,
                        double *observations) {
    return run((job){step_member, batch, NULL, inputs, observations, ticks});
}

/* The message comes last, so that its subscribers draw from the new seed. */
static od_status begin_episode(member *clone, const double *states) {
    OD_POOL_SCOPE;
    od_status status = od_scene_return_to_start(clone->scene);
    for (int i = 0; i < clone->parameters.count && status == OD_OK; i++) {
        status =
            od_signal_write(clone->parameters.items[i].signal, clone->parameters.items[i].value);
    }
    if (status == OD_OK) {
        branch_seed(clone->scene, clone->next_episode++);
        status = states ? od_scene_set_state(clone->scene, clone->states, states) : OD_OK;
    }
    if (status == OD_OK) {
        od_scene_publish(clone->scene, OD_RESET, NULL, NULL, NULL);
    }
    return status;
}

od_status od_batch_reset(od_batch *batch, int index, double *observations) {
    if (!has_clone(batch, index)) {
        return OD_INVALID;
    }
    member *clone = &batch->members[index];
    clone->status = begin_episode(clone, NULL);
    observe(clone, index, observations);
    return clone->status == OD_OK ? OD_OK : od_fail_within("clone %d", index);
}

static od_status reset_member(const job *self, member *clone, int index) {
    ptrdiff_t row = (ptrdiff_t)index * od_signal_list_count(clone->states);
    return begin_episode(clone, self->given ? self->given + row : NULL);
}

od_status od_batch_reset_where(od_batch *batch, const bool *mask, const double *states,
                               double *observations) {
    return run((job){reset_member, batch, mask, states, observations});
}

od_status od_batch_set_next_episode(od_batch *batch, uint64_t episode) {
    for (int i = 0; i < od_batch_count(batch); i++) {
        batch->members[i].next_episode = episode;
    }
    return od_require_object("batch", batch) ? OD_OK : OD_INVALID;
}

static od_status set_parameter(member *clone, const char *path, double value) {
    int index = 0;
    while (index < clone->parameters.count &&
           strcmp(od_signal_path(clone->parameters.items[index].signal), path) != 0) {
        index++;
    }
    bool is_new = index == clone->parameters.count;
    od_signal *signal =
        is_new ? od_scene_signal(clone->scene, path) : clone->parameters.items[index].signal;
    if (!signal || !od_array_reserve(&clone->parameters, index + 1) ||
        od_signal_write(signal, value) != OD_OK) {
        return od_last_status();
    }
    clone->parameters.items[index] = (parameter){is_new ? od_retain(signal) : signal, value};
    clone->parameters.count += is_new;
    return OD_OK;
}

/* From the last clone to the first, so that the first failure's message is the one that stays. */
od_status od_batch_set_parameter(od_batch *batch, const char *path, const bool *mask,
                                 const double *values) {
    if (!od_require_object("batch", batch) || !od_require_given("path", path) ||
        !od_require_given("values", values)) {
        return OD_INVALID;
    }
    OD_POOL_SCOPE;
    od_status status = OD_OK;
    for (int i = batch->count - 1; i >= 0; i--) {
        if ((!mask || mask[i]) && set_parameter(&batch->members[i], path, values[i]) != OD_OK) {
            status = od_fail_within("clone %d", i);
        }
    }
    return status;
}
