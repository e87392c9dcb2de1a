/* COLLADA's common profile: diffuse colour, transparency and diffuse texture. */
#include "io/asset/mesh/collada.h"

#include "io/asset/mesh/words.h"

#include <ctype.h>

typedef struct effect {
    int material;
    const char *uv_name; /* which an instance binds to a set of texture coordinates */
} effect;

/* Depth first. */
static const od_xml *find_below(const od_xml *element, const char *name, const char *sid) {
    const od_xml *found = NULL;
    for (const od_xml *child = element ? element->first_child : NULL; child && !found;
         child = child->next) {
        bool fits = od_xml_is(child, name) && (!sid || od_xml_says(child, "sid", sid));
        found = fits ? child : find_below(child, name, sid);
    }
    return found;
}

/* Each from 0 to 1. They are left alone if the element has none. */
static int read_fractions(const od_xml *element, double *values, int most) {
    const char *cursor = element ? element->text : "";
    int count = od_read_numbers(&cursor, values, most);
    for (int i = 0; i < count; i++) {
        values[i] = fmin(fmax(values[i], 0), 1);
    }
    return count;
}

static double read_opacity(const od_xml *profile) {
    const od_xml *transparent = find_below(profile, "transparent", NULL);
    double color[] = {0, 0, 0, 1}, amount = 1;
    read_fractions(od_xml_child(transparent, "color"), color, 4);
    read_fractions(od_xml_child(find_below(profile, "transparency", NULL), "float"), &amount, 1);
    const char *mode = od_xml_attribute(transparent, "opaque");
    double luminance = 0.212671 * color[0] + 0.715160 * color[1] + 0.072169 * color[2];
    amount *= mode && od_starts_with(mode, "RGB") ? luminance : color[3];
    return od_visible_opacity(mode && strstr(mode, "ZERO") ? 1 - amount : amount);
}

/* A texture names a sampler, which names a surface (in 1.4), which names the image. Exporters leave
 * out either step. */
static const char *find_image_id(const od_xml *effect_element, const char *name) {
    for (int step = 0; name && step < 2; step++) {
        const od_xml *parameter = find_below(effect_element, "newparam", name);
        const od_xml *sampler = od_xml_child(parameter, "sampler2D");
        const char *next = od_xml_attribute(od_xml_child(sampler, "instance_image"), "url");
        next = next ? next : od_xml_text(od_xml_child(sampler, "source"));
        next = next ? next : od_xml_text(find_below(parameter, "init_from", NULL));
        name = next ? next : name;
    }
    return name;
}

static int add_hexadecimal_image(od_import *import, const char *digits) {
    od_text bytes = {0};
    for (; isxdigit((unsigned char)digits[0]) && digits[1]; digits = od_skip_space(digits + 2)) {
        od_text_append_char(&bytes, (char)strtol((char[]){digits[0], digits[1], 0}, NULL, 16));
    }
    od_file_image image = {NULL, od_text_string(&bytes), bytes.length};
    int index = od_text_status(&bytes) == OD_OK ? od_import_add_image(import, image) : -1;
    od_text_free(&bytes);
    return index;
}

static int add_image(od_import *import, const od_xml *image) {
    const od_xml *from = od_xml_child(image, "init_from"), *hex = od_xml_child(from, "hex");
    const od_xml *data = hex ? hex : od_xml_child(image, "data");
    const char *name = od_xml_text(from && from->first_child ? od_xml_child(from, "ref") : from);
    return data ? add_hexadecimal_image(import, data->text)
                : od_import_add_image(import, (od_file_image){name ? name : ""});
}

/* An id that no image has is tried as a file's name. */
static int read_image(od_collada *file, const char *id) {
    od_collada_entry *entry = od_collada_find(file, OD_COLLADA_IMAGE, id);
    if (!entry) {
        return od_import_add_image(file->import, (od_file_image){id});
    }
    int *index = entry->made;
    if (!index) {
        entry->made = index = od_arena_array(&file->arena, int, 1);
        if (!index) {
            return -1;
        }
        *index = add_image(file->import, entry->element);
    }
    return *index;
}

static bool read_effect(od_collada *file, const od_xml *element, effect *made) {
    made->material = od_import_add_material(file->import);
    if (made->material < 0) {
        return false;
    }
    od_file_material *material = &file->import->file->materials.items[made->material];
    const od_xml *profile = od_xml_child(element, "profile_COMMON");
    const od_xml *diffuse = find_below(profile, "diffuse", NULL);
    const od_xml *texture = od_xml_child(diffuse, "texture");
    double color[] = {1, 1, 1};
    material->tint.alpha = read_opacity(profile);
    if (read_fractions(od_xml_child(diffuse, "color"), color, 3) == 3 || texture) {
        material->color = (od_color){color[0], color[1], color[2], material->tint.alpha};
    }
    const char *image = find_image_id(element, od_xml_attribute(texture, "texture"));
    made->uv_name = od_xml_attribute(texture, "texcoord");
    material->image = image ? read_image(file, image) : -1;
    return !image || material->image >= 0;
}

bool od_collada_bind(od_collada *file, const od_xml *instance) {
    const od_xml *list = od_xml_child(od_xml_child(instance, "bind_material"), "technique_common");
    od_name_map_free(&file->bindings);
    file->first_binding = NULL;
    bool bound = true;
    for (const od_xml *binding = od_xml_child(list, "instance_material"); bound && binding;
         binding = od_xml_next(binding)) {
        const char *symbol = od_xml_attribute(binding, "symbol");
        file->first_binding = file->first_binding ? file->first_binding : symbol;
        bound = od_import_count_numbers(file->import, 1) &&
                (!symbol || od_name_map_put(&file->bindings, symbol, (void *)binding));
    }
    return bound;
}

/* A primitive whose symbol is not bound takes the first binding; with no binding, the material
 * that has the symbol as its id, or the file's first. */
bool od_collada_read_look(od_collada *file, const od_xml *primitive, od_collada_look *look) {
    const char *symbol = od_xml_attribute(primitive, "material");
    const od_xml *binding = symbol ? od_name_map_get(&file->bindings, symbol) : NULL;
    if (!binding && file->first_binding) {
        binding = od_name_map_get(&file->bindings, file->first_binding);
    }
    const od_collada_entry *material = od_collada_find(
        file, OD_COLLADA_MATERIAL, binding ? od_xml_attribute(binding, "target") : symbol);
    material =
        material ? material : od_collada_find(file, OD_COLLADA_MATERIAL, file->first_material);
    const od_xml *instance = material ? od_xml_child(material->element, "instance_effect") : NULL;
    od_collada_entry *entry =
        od_collada_find(file, OD_COLLADA_EFFECT, od_xml_attribute(instance, "url"));
    *look = (od_collada_look){.material = -1};
    if (!entry) {
        return true;
    }
    if (!entry->made) {
        entry->made = od_arena_array(&file->arena, effect, 1);
        if (!entry->made || !read_effect(file, entry->element, entry->made)) {
            return false;
        }
    }
    const effect *known = entry->made;
    look->material = known->material;
    for (const od_xml *input = od_xml_child(binding, "bind_vertex_input"); input && !look->uv_set;
         input = od_xml_next(input)) {
        if (od_xml_says(input, "semantic", known->uv_name)) {
            look->uv_set = od_xml_attribute(input, "input_set");
        }
    }
    return true;
}
