/* <visual> and <material>. What cannot be read of them is only a warning. */
#include "io/urdf/reader.h"

#include "base/path.h"
#include "base/scalar.h"
#include "io/asset/mesh/mesh_file.h"

static const od_color bare_metal = {0.72, 0.73, 0.75, 1};

typedef struct {
    od_color color;
    bool has_color;
    const od_image *texture;
} look;

typedef struct {
    od_urdf_reader *reader;
    const char *link;
    bool lacks_mesh;
    od_color stand_in_color;
} link_visuals;

static bool says_how_it_looks(const od_xml *material) {
    return od_xml_child(material, "color") || od_xml_child(material, "texture");
}

bool od_urdf_note_material(od_urdf_reader *reader, const od_xml *material) {
    const char *name = od_xml_attribute(material, "name");
    return !name || !*name || !says_how_it_looks(material) ||
           od_name_map_get(&reader->materials, name) ||
           od_name_map_put(&reader->materials, name, (void *)material);
}

/* Of the latest failure's message, without the list of places where a file was sought. */
static int error_length(void) {
    const char *list = strstr(od_last_error(), ". It was sought");
    return (int)(list ? (size_t)(list - od_last_error()) : strlen(od_last_error()));
}

static void read_color(od_urdf_reader *reader, const od_xml *element, look *result) {
    double rgba[] = {0, 0, 0, 1};
    int count = od_urdf_numbers(reader, element, "rgba", rgba, 3, 4);
    if (count < 0) {
        od_warn("%s; the colour is left out", od_last_error());
    }
    if (count <= 0) {
        return;
    }
    /* A level well above 1 is on the scale of 0 to 255. */
    double full = od_max(rgba[0], od_max(rgba[1], rgba[2])) > 2 ? 255 : 1;
    result->color = (od_color){od_clamp(rgba[0] / full, 0, 1), od_clamp(rgba[1] / full, 0, 1),
                               od_clamp(rgba[2] / full, 0, 1),
                               od_clamp(rgba[3] > 2 ? rgba[3] / 255 : rgba[3], 0, 1)};
    result->has_color = true;
}

static void read_texture(od_urdf_reader *reader, const od_xml *element, look *result) {
    const char *filename = NULL;
    if (!reader->def.visuals || !od_urdf_text(reader, element, "filename", &filename) ||
        !filename) {
        return;
    }
    const char *path = od_urdf_find_file(reader, element, filename);
    result->texture = path ? od_image_load(reader->def.assets, path) : NULL;
    if (!result->texture) {
        od_urdf_gather_warning(reader, OD_URDF_LOST_TEXTURE, element, "a texture is left out: %.*s",
                               error_length(), od_last_error());
    } else if (!result->has_color) {
        result->color = (od_color){1, 1, 1, 1};
    }
}

static look read_look(od_urdf_reader *reader, const od_xml *visual) {
    const od_xml *material = od_xml_child(visual, "material");
    material = material ? material : od_xml_child(od_xml_child(visual, "geometry"), "material");
    const char *name = od_xml_attribute(material, "name");
    if (name && !says_how_it_looks(material)) {
        material = od_name_map_get(&reader->materials, name);
    }
    look result = {.color = bare_metal};
    read_color(reader, od_xml_child(material, "color"), &result);
    read_texture(reader, od_xml_child(material, "texture"), &result);
    return result;
}

static bool add_shape(link_visuals *link, const od_urdf_geometry *geometry, look style) {
    od_visual_def visual = od_visual_defaults();
    visual.shape = geometry->shape;
    visual.pose = geometry->pose;
    visual.color = style.color;
    visual.texture = style.texture;
    return od_urdf_count_pieces(link->reader, geometry->element, 1) &&
           od_blueprint_add_visual(link->reader->blueprint, link->link, &visual) == OD_OK;
}

/* A mesh keeps its own colours, except that an OBJ's plain colour is mostly its exporter's grey. */
static bool add_meshes(link_visuals *link, const od_urdf_geometry *geometry,
                       const od_visuals *meshes, look style) {
    if (!od_urdf_count_pieces(link->reader, geometry->element, od_visuals_count(meshes))) {
        return false;
    }
    bool overrides = style.has_color && od_path_has_extension(geometry->filename, ".obj");
    for (int i = 0; i < od_visuals_count(meshes); i++) {
        od_visual_def visual = *od_visuals_at(meshes, i);
        visual.pose = od_pose_mul(geometry->pose, visual.pose);
        if (!visual.texture && (visual.color.red < 0 || overrides || style.texture)) {
            visual.color = style.color;
            visual.texture = style.texture;
        }
        if (od_blueprint_add_visual(link->reader->blueprint, link->link, &visual) != OD_OK) {
            return false;
        }
    }
    return true;
}

typedef struct {
    od_urdf_reader *reader;
    const od_xml *element;
} mesh_place;

static void gather_texture_warning(const char *text, void *user) {
    const mesh_place *place = user;
    od_urdf_gather_warning(place->reader, OD_URDF_LOST_TEXTURE, place->element, "%s", text);
}

/* Once a file has been read, only its textures give warnings. */
static const od_visuals *load_visuals(od_urdf_reader *reader, const od_urdf_geometry *geometry,
                                      const char *path) {
    mesh_place place = {reader, geometry->element};
    od_warning_handler outer =
        od_set_warning_handler((od_warning_handler){gather_texture_warning, &place});
    const od_visuals *meshes = od_visuals_load(reader->def.assets, path, geometry->scale);
    od_set_warning_handler(outer);
    return meshes;
}

static bool stand_in(link_visuals *link, look style) {
    link->lacks_mesh = true;
    link->stand_in_color = style.color;
    return true;
}

static bool add_mesh_file(link_visuals *link, const od_urdf_geometry *geometry, look style) {
    od_urdf_reader *reader = link->reader;
    const char *path = od_urdf_find_file(reader, geometry->element, geometry->filename);
    const od_mesh_file *file = path ? od_mesh_file_fetch(reader->def.assets, path) : NULL;
    if (file && file->triangle_count == 0) {
        return od_urdf_skip_empty_file(reader, geometry, path) && stand_in(link, style);
    }
    const od_visuals *meshes = file ? load_visuals(reader, geometry, path) : NULL;
    if (meshes) {
        return add_meshes(link, geometry, meshes, style);
    }
    od_urdf_gather_warning(reader, path ? OD_URDF_UNREADABLE_VISUAL : OD_URDF_MISSING_VISUAL,
                           geometry->element,
                           "its collision shapes are drawn in place of a visual mesh: %.*s",
                           error_length(), od_last_error());
    return stand_in(link, style);
}

static bool read_visual(link_visuals *link, const od_xml *visual) {
    od_urdf_geometry geometry;
    if (!od_urdf_read_geometry(link->reader, visual, &geometry)) {
        if (link->reader->beyond_repair || od_last_status() == OD_NO_MEMORY) {
            return false;
        }
        od_warn("%s; the visual is left out", od_last_error());
        return true;
    }
    look style = read_look(link->reader, visual);
    if (!geometry.filename) {
        return !geometry.shape || add_shape(link, &geometry, style);
    }
    return link->reader->def.visuals ? add_mesh_file(link, &geometry, style)
                                     : stand_in(link, style);
}

bool od_urdf_read_visuals(od_urdf_reader *reader, const od_xml *link, const char *name,
                          const od_urdf_geometries *collisions) {
    link_visuals visuals = {.reader = reader, .link = name};
    bool read = true;
    for (const od_xml *visual = od_xml_child(link, "visual"); visual && read;
         visual = od_xml_next(visual)) {
        read = read_visual(&visuals, visual);
    }
    for (int i = 0; visuals.lacks_mesh && read && i < collisions->count; i++) {
        read = add_shape(&visuals, &collisions->items[i], (look){.color = visuals.stand_in_color});
    }
    return read;
}
