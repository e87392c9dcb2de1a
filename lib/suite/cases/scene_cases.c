#include "suite/cases/scene_cases.h"

#include "base/hash.h"
#include "base/read_file.h"
#include "base/unused.h"
#include "io/scene_file/source.h"

static void hash_contents(OD_UNUSED const char *path, const od_text *contents, void *user) {
    uint64_t *hash = user;
    *hash = od_hash_bytes(*hash, od_text_string(contents), contents->length + 1);
}

static bool pin_options(od_sweep *sweep, const od_load_options *load) {
    bool sound = isnan(load->def.duration) || od_sweep_pin(sweep, "duration", strlen("duration"));
    for (int i = 0; sound && i < load->overrides.count; i++) {
        const char *override = load->overrides.items[i];
        sound = od_sweep_pin(sweep, override, strcspn(override, "="));
    }
    return sound;
}

/* An override may have given a swept value under another spelling, or within a larger one. */
static bool is_overridden(const od_yaml *node, const char *key) {
    while (node && *key) {
        int index = od_yaml_step(node, key, &key);
        node = index < 0 ? NULL : od_yaml_at(node, index);
    }
    return node && node->kind != OD_YAML_MAPPING && node->source->is_override;
}

static const char *find_overridden_key(const od_sweep_axis *axis, const od_yaml *root) {
    for (const od_settings *choice = axis->choices; choice < axis->choices + axis->count;
         choice++) {
        for (int i = 0; i < choice->count; i++) {
            if (is_overridden(root, choice->items[i].key)) {
                return choice->items[i].key;
            }
        }
    }
    return NULL;
}

static bool pin_overridden(od_sweep *sweep, const od_yaml *root) {
    bool sound = true;
    for (int i = 0; i < sweep->axis_count; i++) {
        for (const char *key; sound && (key = find_overridden_key(&sweep->axes[i], root));) {
            sound = od_sweep_pin(sweep, key, strlen(key));
        }
    }
    return sound;
}

/* In the file, or from some choice of its sweep. */
static bool has_section(const od_yaml *root, const od_sweep *sweep, const char *section) {
    bool found = od_yaml_get(root, section) != NULL;
    for (int i = 0; !found && i < sweep->axis_count; i++) {
        for (int j = 0; j < sweep->axes[i].count; j++) {
            const od_settings *choice = &sweep->axes[i].choices[j];
            for (int k = 0; k < choice->count; k++) {
                const char *key = choice->items[k].key;
                found |= od_starts_with(key, section) && strcspn(key, ".") == strlen(section);
            }
        }
    }
    return found;
}

bool od_read_scene_cases(od_scene_cases *cases, const char *file, const od_load_options *load) {
    *cases = (od_scene_cases){.file = file, .contents = OD_HASH_START};
    od_warning_handler warnings = od_set_warning_handler((od_warning_handler){0});
    od_file_observer outer =
        od_set_file_observer((od_file_observer){hash_contents, &cases->contents});
    od_scene_source source = {0};
    od_sweep sweep = {0};
    cases->readable =
        od_scene_source_read(&source, file, NULL, load->overrides.items, load->overrides.count) &&
        od_read_sweep(&source.arena, od_yaml_get(source.root, "sweep"), &sweep);
    od_set_file_observer(outer);
    od_set_warning_handler(warnings);

    if (cases->readable) {
        cases->sweep = sweep;
        cases->has_golden = has_section(source.root, &sweep, "golden");
        cases->has_sensors = has_section(source.root, &sweep, "sensors");
    }
    bool pinned = pin_overridden(&cases->sweep, source.root);
    cases->arena = source.arena;
    source.arena = (od_arena){0};
    od_scene_source_free(&source);
    return pinned && pin_options(&cases->sweep, load);
}
