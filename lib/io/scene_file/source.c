#include "io/scene_file/source.h"

#include "base/name_map.h"
#include "base/path.h"
#include "base/read_file.h"
#include "base/suggest.h"
#include "base/tidy_text.h"
#include "io/written_names.h"
#include "io/yaml/keys.h"

enum { FORMAT_VERSION = 1 };

typedef struct reading {
    od_scene_source *source;
    od_name_map seen;                           /* real paths */
    const char *open[OD_MAX_INCLUDE_DEPTH + 1]; /* the real paths of the files being read */
    int depth;
    size_t bytes;
} reading;

const char *od_resolve_path(od_arena *arena, const od_yaml *node) {
    char *path = od_path_beside(node->source->path, node->text);
    if (path && !od_path_exists(path)) {
        od_turn_backslashes(path);
    }
    const char *kept = path ? od_arena_copy(arena, path) : NULL;
    free(path);
    return kept;
}

static bool is_list(const od_yaml *node) {
    return node && node->kind == OD_YAML_LIST;
}

/* Like od_yaml_merge, except that a section which is a list in both is joined. */
static const od_yaml *combine(od_arena *arena, const od_yaml *under, const od_yaml *over,
                              bool by_name) {
    if (!under) {
        return over;
    }
    od_yaml *combined = od_yaml_create(arena, OD_YAML_MAPPING, under->count + over->count, over);
    for (int i = 0; combined && i < under->count; i++) {
        const od_yaml *key = od_yaml_key_at(under, i);
        if (!od_yaml_get(over, key->text)) {
            od_yaml_add_entry(combined, key, od_yaml_at(under, i));
        }
    }
    for (int i = 0; combined && i < over->count; i++) {
        const od_yaml *key = od_yaml_key_at(over, i);
        const od_yaml *earlier = od_yaml_get(under, key->text);
        const od_yaml *value = od_yaml_at(over, i);
        if (value->kind == OD_YAML_NULL) {
            continue;
        }
        value = is_list(earlier) && is_list(value) ? od_yaml_join(arena, earlier, value, by_name)
                                                   : od_yaml_merge(arena, earlier, value);
        if (!value) {
            return NULL;
        }
        od_yaml_add_entry(combined, key, value);
    }
    return combined;
}

static bool check_top_level(const od_yaml *root, bool is_included) {
    enum { MOST_SECTIONS = 64 };
    if (root->kind == OD_YAML_EMPTY) {
        return od_yaml_fail(root, "the file is empty; a scene file starts with \"odeon: 1\"");
    }
    if (root->kind != OD_YAML_MAPPING || root->count > MOST_SECTIONS) {
        return od_yaml_fail(root, "this is not a scene file, which is YAML and starts with "
                                  "\"odeon: 1\"");
    }
    const od_yaml *version = od_yaml_get(root, "odeon");
    int number = FORMAT_VERSION;
    if (!version && !is_included) {
        return od_yaml_fail(root, "the format's version is missing: start with \"odeon: 1\"");
    }
    return od_yaml_integer(version, "odeon", &number) &&
           (number == FORMAT_VERSION ||
            od_yaml_fail(version, "the format's version is %d, and this Odeon reads version %d",
                         number, FORMAT_VERSION));
}

/* `includer` is the node that names the file, or NULL. */
static const od_yaml *parse_file(reading *r, const char *path, const char *text,
                                 const od_yaml *includer) {
    od_text contents = {0};
    od_status status = OD_OK;
    if (text) {
        od_text_append_bytes(&contents, text, strnlen(text, OD_YAML_MAX_BYTES + 1));
        status = od_tidy_text(&contents, path);
    } else {
        status = od_read_text_file(path, OD_YAML_MAX_BYTES, &contents);
    }
    r->bytes += contents.length;
    if (status == OD_OK && r->bytes > OD_YAML_MAX_BYTES) {
        status = od_fail(OD_INVALID, "%s: the scene's files pass the limit of %d MB", path,
                         OD_YAML_MAX_BYTES >> 20);
    }
    const od_yaml *root = NULL;
    if (status == OD_OK) {
        root = od_yaml_parse(&r->source->arena, contents.data, (od_yaml_source){path, path, false});
    } else {
        od_yaml_blame(includer);
    }
    od_text_free(&contents);
    return root && check_top_level(root, includer != NULL) ? root : NULL;
}

static const char *real_path(od_arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    const char *kept = od_arena_copy(arena, real ? real : path);
    free(real);
    return kept;
}

static const od_yaml *read_file(reading *r, const char *path, const char *text,
                                const od_yaml *includer);

/* Adds a file to `*included`, unless the scene has it already. */
static bool include_file(reading *r, const od_yaml *includer, const od_yaml **included) {
    od_arena *arena = &r->source->arena;
    const char *path = NULL;
    if (!od_yaml_text(includer, "include", &path)) {
        return false;
    }
    path = od_resolve_path(arena, includer);
    const char *real = path ? real_path(arena, path) : NULL;
    if (!real || !od_yaml_within_memory(arena, includer)) {
        return false;
    }
    for (int i = 0; i < r->depth; i++) {
        if (strcmp(r->open[i], real) == 0) {
            return od_yaml_fail(includer, "the includes form a cycle: %s includes itself", path);
        }
    }
    if (od_name_map_get(&r->seen, real)) {
        return true;
    }
    if (r->depth > OD_MAX_INCLUDE_DEPTH) {
        return od_yaml_fail(includer, "includes nest deeper than the limit of %d",
                            OD_MAX_INCLUDE_DEPTH);
    }
    if (r->source->files.count > OD_MAX_INCLUDES) {
        return od_yaml_fail(includer, "more files are included than the limit of %d",
                            OD_MAX_INCLUDES);
    }
    const od_yaml *root = read_file(r, path, NULL, includer);
    *included = root ? combine(arena, *included, root, false) : NULL;
    return *included != NULL;
}

static const od_yaml *read_file(reading *r, const char *path, const char *text,
                                const od_yaml *includer) {
    const char *real = real_path(&r->source->arena, path);
    if (!real || !od_array_push(&r->source->files, path) ||
        !od_name_map_put(&r->seen, real, (void *)real)) {
        return NULL;
    }
    const od_yaml *root = parse_file(r, path, text, includer);
    const od_yaml *include = od_yaml_get(root, "include");
    if (!include) {
        return root;
    }
    const od_yaml *included = NULL;
    r->open[r->depth++] = real;
    for (int i = 0; i < (is_list(include) ? include->count : 1); i++) {
        if (!include_file(r, is_list(include) ? include->items[i] : include, &included)) {
            return NULL;
        }
    }
    r->depth--;
    return combine(&r->source->arena, included, root, true);
}

/* An override that misspells a name would otherwise make something new, and change nothing. */
static bool check_target(od_arena *arena, const od_yaml *root, const char *key,
                         const od_yaml *value) {
    static const char *const fixed[] = {"include", "templates", "odeon"};
    size_t length = strcspn(key, ".");
    for (int i = 0; i < OD_COUNT_OF(fixed); i++) {
        if (length == strlen(fixed[i]) && strncmp(key, fixed[i], length) == 0) {
            return od_yaml_fail(value, "\"%s\" cannot be overridden", fixed[i]);
        }
    }
    if (strncmp(key, "materials.", length + 1) != 0 || key[length] != '.') {
        return true;
    }
    const od_yaml *materials = od_yaml_get(root, "materials");
    const char *name = key + length + 1;
    const char *rest = NULL;
    if (od_yaml_step(materials, name, &rest) >= 0 || !*rest || strncmp(name, "default.", 8) == 0) {
        return true;
    }
    od_suggestion nearest = {.given = od_arena_printf(arena, "%.*s", (int)(rest - name - 1), name)};
    if (!nearest.given) {
        return false;
    }
    od_suggest(&nearest, "default");
    for (int i = 0; materials && materials->kind == OD_YAML_MAPPING && i < materials->count; i++) {
        od_suggest(&nearest, od_yaml_key_at(materials, i)->text);
    }
    return od_yaml_fail(value, "there is no material \"%s\"%s", nearest.given, nearest.hint);
}

static bool is_sound_key(const char *key) {
    int steps = 1;
    for (const char *dot = strchr(key, '.'); dot; dot = strchr(dot + 1, '.')) {
        steps++;
    }
    return *key && *key != '.' && key[strlen(key) - 1] != '.' && steps <= OD_YAML_MAX_DEPTH;
}

static bool apply_override(od_scene_source *source, const char *override) {
    od_arena *arena = &source->arena;
    const char *equals = override ? strchr(override, '=') : NULL;
    char *key = equals ? od_arena_printf(arena, "%.*s", (int)(equals - override), override) : NULL;
    if (!key || !is_sound_key(key) || !equals[1]) {
        od_fail(OD_INVALID, "--set needs KEY=VALUE, as in world.step=0.001, not \"%s\"",
                override ? override : "");
        return false;
    }
    const char *name = od_arena_printf(arena, "%s: --set %.200s", source->files.items[0], override);
    const od_yaml *value =
        name
            ? od_yaml_parse(arena, equals + 1, (od_yaml_source){name, source->files.items[0], true})
            : NULL;
    if (!value || !check_target(arena, source->root, key, value)) {
        return false;
    }
    source->root = od_yaml_set(arena, source->root, key, value);
    return source->root != NULL;
}

bool od_scene_source_read(od_scene_source *source, const char *path, const char *text,
                          const char *const *overrides, int override_count) {
    *source = (od_scene_source){0};
    reading r = {.source = source};
    const char *kept_path = od_arena_copy(&source->arena, path);
    source->root = kept_path ? read_file(&r, kept_path, text, NULL) : NULL;
    od_name_map_free(&r.seen);
    bool sound = source->root != NULL;
    for (int i = 0; sound && i < override_count; i++) {
        sound = apply_override(source, overrides[i]);
    }
    return sound;
}

void od_scene_source_free(od_scene_source *source) {
    od_arena_free(&source->arena);
    od_array_free(&source->files);
    source->root = NULL;
}
