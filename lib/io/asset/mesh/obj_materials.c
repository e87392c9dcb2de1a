/* An OBJ's material files (MTL): diffuse colour, opacity and diffuse texture. */
#include "io/asset/mesh/obj.h"

#include "base/path.h"

int od_obj_material(od_import *import, od_obj_materials *materials, const char *name) {
    int *index = od_name_map_get(&materials->indices, name);
    if (index) {
        return *index;
    }
    const char *key = od_arena_copy(&materials->arena, name);
    index = od_arena_array(&materials->arena, int, 1);
    if (!key || !index || !od_name_map_put(&materials->indices, key, index)) {
        return -1;
    }
    *index = od_import_add_material(import);
    return *index;
}

/* Each option, such as "-clamp on" or "-s 2 2 1", has a word and then only numbers. */
static const char *skip_options(const char *text) {
    while (*text == '-' && *od_next_word(od_next_word(text))) {
        text = od_next_word(od_next_word(text));
        double ignored = 0;
        for (const char *after = text; od_read_numbers(&after, &ignored, 1) && *after;) {
            text = after;
        }
    }
    return text;
}

static bool read_property(od_import *import, const char *line, od_file_material *material) {
    const char *rest = od_next_word(line);
    if (od_is_keyword(line, "map_kd") && *rest) {
        material->image = od_import_add_image(import, (od_file_image){skip_options(rest)});
        return material->image >= 0;
    }
    double values[3];
    int count = od_read_numbers(&rest, values, 3);
    for (int i = 0; i < 3 && count > 0; i++) {
        values[i] = fmin(fmax(values[i < count ? i : 0], 0), 1);
    }
    if (count > 0 && od_is_keyword(line, "kd")) {
        material->color = (od_color){values[0], values[1], values[2]};
    } else if (count > 0 && od_is_keyword(line, "d")) {
        material->tint.alpha = od_visible_opacity(values[0]);
    } else if (count > 0 && od_is_keyword(line, "tr")) {
        material->tint.alpha = od_visible_opacity(1 - values[0]);
    }
    material->color.alpha = material->color.red < 0 ? material->color.alpha : material->tint.alpha;
    return true;
}

static bool read_materials(od_import *import, od_obj_materials *materials, const char *text) {
    od_text line = {0};
    bool read = true;
    for (int index = -1; read && *text; od_text_clear(&line)) {
        od_take_line(&text, &line);
        if (od_is_keyword(od_text_string(&line), "newmtl")) {
            index = od_obj_material(import, materials, od_next_word(line.data));
            read = index >= 0;
        } else if (index >= 0) {
            read =
                read_property(import, od_text_string(&line), &import->file->materials.items[index]);
        }
    }
    read = read && od_text_status(&line) == OD_OK;
    od_text_free(&line);
    return read;
}

/* The name is the text up to `end`, and then the ending. Counts the file in `*found` if it is
 * there. */
static bool try_file(od_import *import, od_obj_materials *materials, const char *name,
                     const char *end, const char *ending, int *found) {
    char *whole = od_string_printf("%.*s%s", (int)(end - name), name, ending);
    od_text contents = {0};
    od_status status = whole ? od_import_named_file(import, whole, &contents) : OD_NO_MEMORY;
    bool read = status != OD_INVALID && status != OD_NO_MEMORY;
    if (status == OD_OK && od_tidy_mesh_text(&contents, whole)) {
        read = read_materials(import, materials, contents.data);
        ++*found;
    }
    od_text_free(&contents);
    free(whole);
    return read;
}

/* The format parts several names by spaces, but most exporters write one name, spaces and all. A
 * file that was renamed together with its OBJ is found by the OBJ's name. */
bool od_read_mtl_files(od_import *import, od_obj_materials *materials, const char *names) {
    int found = 0;
    bool read = try_file(import, materials, names, names + strlen(names), "", &found);
    for (const char *word = found ? "" : names; read && *word; word = od_next_word(word)) {
        read = try_file(import, materials, word, od_skip_word(word), "", &found);
    }
    return read && (found || try_file(import, materials, od_path_name(import->path),
                                      od_path_extension(import->path), ".mtl", &found));
}
