/* What mesh files look like: meshes, colours and textures. */
#include "base/path.h"
#include "base/scalar.h"
#include "base/text.h"
#include "io/asset/pieces.h"

#include <odeon/object.h>

#include <assimp/material.h>
#include <ctype.h>

struct od_visuals {
    OD_ARRAY(od_visual_def) all; /* retains their meshes and textures */
};

typedef struct look {
    bool known;
    od_color color;
    const od_image *texture;
} look;

static void destroy_visuals(void *object) {
    od_visuals *visuals = object;
    for (int i = 0; i < visuals->all.count; i++) {
        od_release(visuals->all.items[i].mesh);
        od_release(visuals->all.items[i].texture);
    }
    od_array_free(&visuals->all);
}

static const od_class visuals_class = {
    .name = "visuals", .destroy = destroy_visuals, .shared = true};

/* Exporters write URLs and Windows paths. */
static void decode_reference(char *name) {
    const char *from = strncmp(name, "file://", 7) == 0 ? name + 7 : name;
    for (; *from; from++) {
        if (*from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            *name++ = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        } else {
            *name++ = *from == '\\' ? '/' : *from;
        }
    }
    *name = '\0';
}

/* A path from the author's machine is tried by its last part, in the usual places. */
static const od_image *load_texture_file(const od_asset_request *request, char *name) {
    static const char *const folders[] = {"", "textures/", "../textures/",
                                          "../materials/textures/"};
    decode_reference(name);
    char *path = od_path_beside(request->path, name);
    for (int i = 0; i < OD_COUNT_OF(folders) && path && !od_path_exists(path); i++) {
        char *guess = od_string_printf("%s%s", folders[i], od_path_name(name));
        char *beside = guess ? od_path_beside(request->path, guess) : NULL;
        if (beside && od_path_exists(beside)) {
            free(path);
            path = beside;
        } else {
            free(beside);
        }
        free(guess);
    }
    const od_image *image = path ? od_image_load(request->assets, path) : NULL;
    free(path);
    return image;
}

static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                           : strcmp(name, scene->mTextures[i]->mFilename.data) == 0) {
            return scene->mTextures[i];
        }
    }
    return NULL;
}

static const od_image *read_texture(const od_asset_request *request, const struct aiScene *scene,
                                    const struct aiMaterial *material) {
    struct aiString name;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &name) != aiReturn_SUCCESS) {
        return NULL;
    }
    /* A height of zero marks a texture that is still a file's bytes, and the width counts them. */
    const struct aiTexture *embedded = find_embedded(scene, name.data);
    const od_image *image = embedded && embedded->mHeight == 0
                                ? od_image_decode(embedded->pcData, embedded->mWidth)
                                : load_texture_file(request, name.data);
    if (!image) {
        od_warn("%s: a texture is left out: %s", request->path, od_last_error());
    }
    return image;
}

static bool has_string(const struct aiMaterial *material, const char *key, const char *value) {
    struct aiString found;
    return aiGetMaterialString(material, key, 0, 0, &found) == aiReturn_SUCCESS &&
           strcmp(found.data, value) == 0;
}

/* Assimp makes up a material where the file has none: by name, in its own grey, or as the last. */
static bool is_made_up(const od_import *import, unsigned index, struct aiColor4D color) {
    if (import->format == OD_GLTF) {
        return index + 1 == import->scene->mNumMaterials;
    }
    return import->format == OD_STL || (color.r == 0.6F && color.g == 0.6F && color.b == 0.6F) ||
           has_string(import->scene->mMaterials[index], "?mat.name", AI_DEFAULT_MATERIAL_NAME);
}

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

static look read_look(const od_asset_request *request, const od_import *import, unsigned index) {
    const struct aiMaterial *material = import->scene->mMaterials[index];
    look found = {true, od_color_automatic(), read_texture(request, import->scene, material)};
    double alpha = read_opacity(material, import->format);
    struct aiColor4D diffuse;
    if (found.texture && import->format != OD_GLTF) {
        found.color = (od_color){1, 1, 1, alpha};
    } else if (aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &diffuse) ==
                   aiReturn_SUCCESS &&
               !is_made_up(import, index, diffuse)) {
        found.color =
            (od_color){channel(diffuse.r, import->format), channel(diffuse.g, import->format),
                       channel(diffuse.b, import->format), alpha};
    }
    return found;
}

static void store(float *to, od_vec3 v) {
    to[0] = (float)v.x;
    to[1] = (float)v.y;
    to[2] = (float)v.z;
}

static const od_mesh *make_mesh(const od_mesh_piece *piece) {
    size_t count = piece->mesh->mNumVertices;
    float *positions = malloc(8 * count * sizeof *positions);
    uint32_t *indices = malloc(3 * (size_t)piece->triangle_count * sizeof *indices);
    const od_mesh *mesh = NULL;
    if (positions && indices) {
        float *normals = positions + 3 * count, *uvs = normals + 3 * count;
        const struct aiVector3D *mapping = piece->mesh->mTextureCoords[0];
        bool has_normals = piece->mesh->mNormals != NULL, has_uvs = mapping != NULL;
        for (unsigned i = 0; i < count; i++) {
            store(&positions[3 * i], od_mesh_piece_position(piece, i));
            if (has_normals) {
                od_vec3 normal = od_mesh_piece_normal(piece, i);
                store(&normals[3 * i], normal);
                has_normals = od_length_squared(normal) > 0;
            }
            if (has_uvs) {
                uvs[2 * i] = mapping[i].x;
                uvs[2 * i + 1] = 1 - mapping[i].y;
                has_uvs = isfinite(mapping[i].x) && isfinite(mapping[i].y);
            }
        }
        od_mesh_piece_indices(piece, 0, indices);

        od_mesh_def def = od_mesh_defaults();
        def.positions = positions;
        def.normals = has_normals ? normals : NULL;
        def.uvs = has_uvs ? uvs : NULL;
        def.vertex_count = (int)count;
        def.indices = indices;
        def.triangle_count = piece->triangle_count;
        mesh = od_mesh_create(&def);
    } else {
        od_out_of_memory();
    }
    free(positions);
    free(indices);
    return mesh;
}

static bool add_visual(od_visuals *visuals, const od_mesh_piece *piece, const look *paint) {
    od_visual_def def = od_visual_defaults();
    def.mesh = make_mesh(piece);
    if (def.mesh && paint) {
        def.color = paint->color;
        def.texture = od_mesh_uvs(def.mesh) ? paint->texture : NULL;
    }
    if (!def.mesh || !od_array_push(&visuals->all, def)) {
        return false;
    }
    od_retain(def.mesh);
    od_retain(def.texture);
    return true;
}

static void *make_visuals(const od_asset_request *request) {
    const od_mesh_pieces *pieces = od_mesh_pieces_load(request);
    od_visuals *visuals = pieces ? od_object_create(&visuals_class, sizeof *visuals) : NULL;
    if (!visuals) {
        return NULL;
    }
    unsigned material_count = pieces->import->scene->mNumMaterials;
    look *looks = calloc((size_t)material_count + 1, sizeof *looks);
    if (!looks) {
        od_out_of_memory();
        return NULL;
    }
    bool added = true;
    for (int i = 0; i < pieces->all.count && added; i++) {
        unsigned material = pieces->all.items[i].mesh->mMaterialIndex;
        look *paint = material < material_count ? &looks[material] : NULL;
        if (paint && !paint->known) {
            *paint = read_look(request, pieces->import, material);
        }
        added = add_visual(visuals, &pieces->all.items[i], paint);
    }
    free(looks);
    return od_asset_made(added ? visuals : NULL, request->path);
}

od_visuals *od_visuals_load(od_assets *assets, const char *path, od_vec3 scale) {
    return od_assets_fetch(&(od_asset_request){assets, path, "visuals", scale, 0}, make_visuals);
}

int od_visuals_count(const od_visuals *visuals) {
    return visuals ? visuals->all.count : 0;
}

const od_visual_def *od_visuals_at(const od_visuals *visuals, int index) {
    if (index < 0 || index >= od_visuals_count(visuals)) {
        od_fail(OD_NOT_FOUND, "there is no visual %d of %d", index, od_visuals_count(visuals));
        return NULL;
    }
    return &visuals->all.items[index];
}
