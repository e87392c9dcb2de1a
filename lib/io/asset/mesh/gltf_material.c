/* What a glTF material says about base colour, its texture and alpha. */
#include "io/asset/mesh/gltf.h"

#include "base/scalar.h"
#include "io/asset/raster.h"

/* glTF's colours are linear, and ours are sRGB. */
static double to_srgb(double value) {
    value = od_clamp(value, 0, 1);
    return value <= 0.0031308 ? 12.92 * value : fmin(1, 1.055 * pow(value, 1 / 2.4) - 0.055);
}

/* An opaque material ignores its texture's alpha. A mask compares it, times the colour's. */
static int read_alpha_cutoff(const json_t *material, double alpha) {
    const char *mode = od_json_text(material, "alphaMode");
    if (strcmp(mode, "MASK") == 0) {
        double cutoff = od_json_number(material, "alphaCutoff", 0.5);
        return cutoff <= 0 ? 0 : (int)fmin(ceil(255 * cutoff / fmax(alpha, 0)), 256);
    }
    return strcmp(mode, "BLEND") == 0 ? OD_ALPHA_AS_STORED : 0;
}

static od_gltf_mapping read_mapping(const json_t *texture) {
    const json_t *transform = od_gltf_extension(texture, "KHR_texture_transform");
    double set = od_json_number(transform, "texCoord", od_json_number(texture, "texCoord", 0));
    double offset[] = {0, 0}, scale[] = {1, 1}, angle = od_json_number(transform, "rotation", 0);
    od_json_numbers(transform, "offset", offset, 2);
    od_json_numbers(transform, "scale", scale, 2);
    return (od_gltf_mapping){(int)od_clamp(set, 0, INT_MAX),
                             {{cos(angle) * scale[0], sin(angle) * scale[1], offset[0]},
                              {-sin(angle) * scale[0], cos(angle) * scale[1], offset[1]}}};
}

static int add_image(od_gltf *file, const json_t *image) {
    const char *uri = od_json_text(image, "uri");
    const json_t *view = json_object_get(image, "bufferView");
    if (!view && !od_starts_with(uri, "data:")) {
        return od_import_add_image(file->import, (od_file_image){uri});
    }
    od_text decoded = {0};
    od_bytes bytes = {0};
    bool read = view ? od_gltf_read_view(file, view, &bytes) : od_gltf_decode_uri(uri, &decoded);
    od_file_image embedded = view ? (od_file_image){NULL, bytes.data, bytes.size}
                                  : (od_file_image){NULL, decoded.data, decoded.length};
    int index = read ? od_import_add_image(file->import, embedded) : -1;
    od_text_free(&decoded);
    return index;
}

/* `images` holds the import's index of each image, plus one, once a material has used it. */
static bool read_texture(od_gltf *file, const json_t *use, int *images, int *result) {
    const json_t *reference = json_object_get(use, "index");
    const json_t *texture = reference ? od_gltf_follow(file, "textures", reference, NULL) : NULL;
    const json_t *source = json_object_get(texture, "source");
    if (!source) {
        return texture || !reference;
    }
    int index = 0;
    const json_t *image = od_gltf_follow(file, "images", source, &index);
    if (image && !images[index]) {
        images[index] = add_image(file, image) + 1;
    }
    *result = image ? images[index] - 1 : -1;
    return *result >= 0;
}

static bool read_material(od_gltf *file, const json_t *written, int *images) {
    int index = od_import_add_material(file->import);
    if (index < 0) {
        return false;
    }
    const json_t *glossy = od_gltf_extension(written, "KHR_materials_pbrSpecularGlossiness");
    const json_t *model = glossy ? glossy : json_object_get(written, "pbrMetallicRoughness");
    const json_t *texture = json_object_get(model, glossy ? "diffuseTexture" : "baseColorTexture");
    double rgba[] = {1, 1, 1, 1};
    od_json_numbers(model, glossy ? "diffuseFactor" : "baseColorFactor", rgba, 4);

    od_file_material *material = &file->import->file->materials.items[index];
    material->alpha_cutoff = read_alpha_cutoff(written, rgba[3]);
    bool blends = material->alpha_cutoff == OD_ALPHA_AS_STORED;
    material->color = material->tint =
        (od_color){to_srgb(rgba[0]), to_srgb(rgba[1]), to_srgb(rgba[2]),
                   blends ? od_visible_opacity(rgba[3]) : 1};
    file->mappings[index] = read_mapping(texture);
    return read_texture(file, texture, images, &material->image);
}

bool od_gltf_read_materials(od_gltf *file) {
    const json_t *materials = json_object_get(file->root, "materials");
    int *images = od_gltf_table(file, "images", sizeof *images);
    file->mappings = od_gltf_table(file, "materials", sizeof *file->mappings);
    bool read = images && file->mappings;
    for (size_t i = 0; read && i < json_array_size(materials); i++) {
        read = read_material(file, json_array_get(materials, i), images);
    }
    return read;
}
