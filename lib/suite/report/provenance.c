#include "suite/report/provenance.h"

#include "base/path.h"
#include "suite/cases/inputs.h"

/* An input with two hashes stays twice: it changed while the shard ran, and the merge says so. */
static bool gather(od_name_map *by_role, const od_input_list *from, od_input_list *to) {
    bool sound = true;
    for (int i = 0; sound && i < from->count; i++) {
        od_input *input = &from->items[i];
        const od_input *latest = od_name_map_get(by_role, input->role);
        sound = (latest && strcmp(latest->hash, input->hash) == 0) ||
                (od_name_map_put(by_role, input->role, input) && od_array_push(to, *input));
    }
    return sound;
}

bool od_gather_inputs(const od_suite *suite, od_input_list *inputs) {
    od_name_map by_role = {0};
    bool sound = gather(&by_role, &suite->inputs, inputs);
    for (int i = 0; sound && i < suite->outcomes.count; i++) {
        sound = gather(&by_role, &suite->outcomes.items[i].inputs, inputs);
    }
    od_name_map_free(&by_role);
    return sound;
}

/* "" for a file that cannot be read, and NULL after a failure. */
static const char *present_hash(od_provenance *known, const char *path, const char *name) {
    const char *hash = od_name_map_get(&known->present, path);
    if (hash) {
        return hash;
    }
    od_hash_text found;
    bool is_here = od_hash_input(path, &found);
    if (!is_here && known->absent++ == 0) {
        known->first_absent = name;
    }
    char *kept = od_arena_copy(&known->arena, is_here ? found.text : "");
    const char *key = kept ? od_arena_copy(&known->arena, path) : NULL;
    return key && od_name_map_put(&known->present, key, kept) ? kept : NULL;
}

/* From the working folder, or else from the shard's. */
static const char *locate(od_provenance *known, const char *path, const char *shard_folder) {
    char *joined = od_path_join(od_path_exists(path) ? "." : shard_folder, path);
    const char *kept = joined ? od_arena_copy(&known->arena, joined) : NULL;
    free(joined);
    return kept;
}

static od_status fail_as_stale(const char *shard, const char *path, const char *change) {
    return od_fail(OD_INVALID, "%s is stale: %s %s since it ran, so run it again", shard, path,
                   change);
}

static char *folder_of(od_provenance *known, const char *path) {
    return od_arena_printf(&known->arena, "%.*s", (int)(od_path_name(path) - path), path);
}

/* It notes the folder of an input that is here, as the shard spelled that. */
static od_status require_unchanged(od_provenance *known, const od_input *input, const char *folder,
                                   const char *shard, od_name_map *folders) {
    const char *path = locate(known, input->path, folder);
    const char *hash = path ? present_hash(known, path, input->path) : NULL;
    if (!hash || !*hash) {
        return hash ? OD_OK : OD_NO_MEMORY;
    }
    if (strcmp(hash, input->hash) != 0) {
        return fail_as_stale(
            shard, path, od_path_is_folder(path) ? "has gained or lost a scene" : "has changed");
    }
    char *own = folder_of(known, input->path);
    return own && od_name_map_put(folders, own, own) ? OD_OK : OD_NO_MEMORY;
}

od_status od_require_fresh_inputs(od_provenance *known, const od_input_list *inputs,
                                  const char *folder, const char *shard) {
    od_status status = OD_OK;
    od_name_map folders = {0};
    for (int i = 0; i < inputs->count && status == OD_OK; i++) {
        status = require_unchanged(known, &inputs->items[i], folder, shard, &folders);
    }
    /* A file that is absent from beside another is not just on another machine. */
    for (int i = 0; i < inputs->count && status == OD_OK && known->absent > 0; i++) {
        const char *name = inputs->items[i].path;
        const char *path = locate(known, name, folder), *own = folder_of(known, name);
        if (path && own && od_name_map_get(&folders, own) && !od_path_exists(path)) {
            status = fail_as_stale(shard, name, "has gone");
        }
    }
    od_name_map_free(&folders);
    return status;
}

typedef struct claim {
    od_input input;
    const char *shard;
} claim;

static od_status require_same(od_name_map *claims, const char *key, claim *own) {
    const claim *first = od_name_map_get(claims, key);
    if (!first) {
        return od_name_map_put(claims, key, own) ? OD_OK : OD_NO_MEMORY;
    }
    if (strcmp(first->input.hash, own->input.hash) == 0) {
        return OD_OK;
    }
    return first->shard == own->shard
               ? od_fail(OD_INVALID, "%s is stale: %s changed while it ran, so run it again",
                         own->shard, own->input.path)
               : od_fail(OD_INVALID, "%s and %s were made from different contents of %s",
                         first->shard, own->shard, own->input.path);
}

od_status od_require_same_inputs(od_provenance *known, const od_input_list *inputs,
                                 const char *shard) {
    claim *claims = od_arena_array(&known->arena, claim, inputs->count);
    od_status status = claims ? OD_OK : OD_NO_MEMORY;
    for (int i = 0; i < inputs->count && status == OD_OK; i++) {
        claims[i] = (claim){inputs->items[i], shard};
        status = require_same(&known->by_role, claims[i].input.role, &claims[i]);
        if (status == OD_OK) {
            status = require_same(&known->by_path, claims[i].input.path, &claims[i]);
        }
    }
    return status;
}

void od_warn_of_absent_inputs(const od_provenance *known) {
    if (known->absent > 0) {
        od_warn(
            "%d of the files that the shards read, such as %s, cannot be read here, so a change "
            "to them since would go unseen",
            known->absent, known->first_absent);
    }
}

void od_provenance_free(od_provenance *known) {
    od_name_map_free(&known->by_role);
    od_name_map_free(&known->by_path);
    od_name_map_free(&known->present);
    od_arena_free(&known->arena);
}
