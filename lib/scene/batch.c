#include <odeon/batch.h>

#include "base/array.h"
#include "base/def.h"
#include "base/scalar.h"
#include "base/text.h"
#include "base/thread_pool.h"
#include "base/unused.h"
#include "base/validate.h"

#include <odeon/object.h>
#include <odeon/scene.h>
#include <odeon/signal.h>
#include <odeon/snapshot.h>

enum { MOST_CLONES = 1000 * 1000, CHUNKS_PER_THREAD = 32 };

typedef OD_ARRAY(od_signal *) signal_row;

typedef struct member {
    od_scene *scene;
    signal_row inputs, observations;

    /* Failures and warnings belong to a thread, so a worker leaves them here for the caller. */
    od_status status;
    od_text failure;
    od_text warnings; /* each ends with a zero byte */
} member;

struct od_batch {
    od_thread_pool *pool;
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
    for (int i = 0; i < batch->count; i++) {
        member *clone = &batch->members[i];
        free_row(&clone->inputs);
        free_row(&clone->observations);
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
        od_fail_field("inputs", "\"%s\" can be read, but not set", glob);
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

static bool set_up_member(od_batch *batch, int index, od_scene *original, const od_batch_def *def) {
    OD_POOL_SCOPE;
    member *clone = &batch->members[index], *first = &batch->members[0];
    clone->scene = od_retain(od_scene_clone(original));
    if (!clone->scene || od_scene_set_threads(clone->scene, 1) != OD_OK ||
        od_scene_mark_start(clone->scene) != OD_OK) {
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

typedef struct step_job {
    od_batch *batch;
    uint64_t ticks;
    const double *inputs;
    double *observations;
} step_job;

static void step_members(void *context, int begin, int end, OD_UNUSED int worker) {
    const step_job *job = context;
    for (int i = begin; i < end; i++) {
        member *clone = &job->batch->members[i];
        od_warning_handler outer =
            od_set_warning_handler((od_warning_handler){keep_warning, &clone->warnings});
        clone->status = write_inputs(clone, i, job->inputs);
        if (clone->status == OD_OK) {
            clone->status = od_scene_step(clone->scene, job->ticks);
        }
        if (clone->status != OD_OK) {
            od_text_clear(&clone->failure);
            od_text_append(&clone->failure, od_last_error());
        }
        observe(clone, i, job->observations);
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

od_status od_batch_step(od_batch *batch, uint64_t ticks, const double *inputs,
                        double *observations) {
    if (!od_require_object("batch", batch)) {
        return OD_INVALID;
    }
    step_job job = {batch, ticks, inputs, observations};
    int grain = batch->count / (od_thread_pool_size(batch->pool) * CHUNKS_PER_THREAD);
    od_parallel_for(batch->pool, batch->count, grain, step_members, &job);

    od_status status = OD_OK;
    for (int i = 0; i < batch->count; i++) {
        member *clone = &batch->members[i];
        pass_on_warnings(clone, i);
        if (status == OD_OK && clone->status != OD_OK) {
            status = od_fail(clone->status, "clone %d: %s", i, od_text_string(&clone->failure));
        }
    }
    return status;
}

od_status od_batch_reset(od_batch *batch, int index, double *observations) {
    if (!has_clone(batch, index)) {
        return OD_INVALID;
    }
    member *clone = &batch->members[index];
    clone->status = od_scene_reset(clone->scene);
    observe(clone, index, observations);
    return clone->status == OD_OK ? OD_OK : od_fail_within("clone %d", index);
}
