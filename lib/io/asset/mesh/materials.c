/* What a mesh file's materials say about colour and texture. */
#include "io/asset/mesh/materials.h"

#include "base/scalar.h"

#include <assimp/material.h>

static bool has_string(const struct aiMaterial *material, const char *key, const char *value) {
    struct aiString found;
    return aiGetMaterialString(material, key, 0, 0, &found) == aiReturn_SUCCESS &&
           strcmp(found.data, value) == 0;
}

/* Assimp makes up a material where the file has none: by name, in its own grey, or as the last. */
static bool is_made_up(const struct aiScene *scene, od_mesh_format format, unsigned index,
                       struct aiColor4D color) {
    if (format == OD_GLTF) {
        return index + 1 == scene->mNumMaterials;
    }
    return format == OD_STL || (color.r == 0.6F && color.g == 0.6F && color.b == 0.6F) ||
           has_string(scene->mMaterials[index], "?mat.name", AI_DEFAULT_MATERIAL_NAME);
}

/* glTF's colours are linear, and ours are sRGB. */
static double channel(double value, od_mesh_format format) {
    value = od_clamp(value, 0, 1);
    if (format != OD_GLTF) {
        return value;
    }
    return value <= 0.0031308 ? 12.92 * value : fmin(1, 1.055 * pow(value, 1 / 2.4) - 0.055);
}

/* COLLADA exporters disagree on which way transparency counts, and nobody means "invisible". */
static double read_opacity(const struct aiMaterial *material, od_mesh_format format) {
    ai_real opacity = 1;
    aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &opacity, NULL);
    bool blends = format != OD_GLTF || has_string(material, "$mat.gltf.alphaMode", "BLEND");
    return blends && opacity > 0.01F && opacity < 1 ? opacity : 1;
}

static void read_colors(const struct aiScene *scene, od_mesh_format format, unsigned index,
                        od_file_material *material) {
    double alpha = read_opacity(scene->mMaterials[index], format);
    struct aiColor4D diffuse;
    material->color = od_color_automatic();
    if (aiGetMaterialColor(scene->mMaterials[index], AI_MATKEY_COLOR_DIFFUSE, &diffuse) ==
            aiReturn_SUCCESS &&
        !is_made_up(scene, format, index, diffuse)) {
        material->color = (od_color){channel(diffuse.r, format), channel(diffuse.g, format),
                                     channel(diffuse.b, format), alpha};
    }
    material->tint = format == OD_GLTF ? material->color : (od_color){1, 1, 1, alpha};
}

/* A height of zero marks a texture that is still a file's bytes, and the width counts them. */
static int find_embedded(const struct aiScene *scene, const char *name) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                           : strcmp(name, scene->mTextures[i]->mFilename.data) == 0) {
            return scene->mTextures[i]->mHeight == 0 ? (int)i : -1;
        }
    }
    return -1;
}

static bool read_texture(const struct aiScene *scene, unsigned index, od_mesh_file *file) {
    od_file_material *material = &file->materials[index];
    struct aiString name;
    material->image = -1;
    if (aiGetMaterialString(scene->mMaterials[index], AI_MATKEY_TEXTURE_DIFFUSE(0), &name) !=
        aiReturn_SUCCESS) {
        return true;
    }
    material->image = find_embedded(scene, name.data);
    if (material->image < 0) {
        material->texture_name = od_arena_copy(&file->arena, name.data);
        return material->texture_name != NULL;
    }
    const struct aiTexture *embedded = scene->mTextures[material->image];
    od_file_image *image = &file->images[material->image];
    if (!image->bytes) {
        void *copy = od_arena_allocate(&file->arena, embedded->mWidth);
        *image = (od_file_image){copy ? memcpy(copy, embedded->pcData, embedded->mWidth) : NULL,
                                 embedded->mWidth};
    }
    return image->bytes != NULL;
}

bool od_copy_materials(const struct aiScene *scene, od_mesh_format format, od_mesh_file *file) {
    file->materials = od_arena_array(&file->arena, od_file_material, scene->mNumMaterials);
    file->images = od_arena_array(&file->arena, od_file_image, scene->mNumTextures);
    bool copied = file->materials && file->images;
    for (unsigned i = 0; copied && i < scene->mNumMaterials; i++) {
        read_colors(scene, format, i, &file->materials[i]);
        copied = read_texture(scene, i, file);
    }
    file->material_count = (int)scene->mNumMaterials;
    return copied;
}
