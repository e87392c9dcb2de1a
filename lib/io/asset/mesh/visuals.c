/* What mesh files look like: meshes, colours and textures. */
#include "base/path.h"
#include "base/text.h"
#include "geometry/visual.h"
#include "io/asset/mesh/mesh_file.h"
#include "io/asset/raster.h"
#include "io/written_names.h"

#include <odeon/object.h>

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

/* Exporters write URLs and Windows paths. A path from the author's machine is tried by its last
 * part, in the usual places. */
static const od_image *load_texture_file(const od_asset_request *request, const char *reference,
                                         int alpha_cutoff) {
    static const char *const folders[] = {"", "textures/", "../textures/",
                                          "../materials/textures/"};
    char *name = od_string_copy(reference + (strncmp(reference, "file://", 7) == 0 ? 7 : 0));
    if (!name) {
        return NULL;
    }
    od_turn_backslashes(name);
    od_decode_percent_escapes(name);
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
    const od_image *image = path ? od_load_texture(request->assets, path, alpha_cutoff) : NULL;
    free(path);
    free(name);
    return image;
}

static void *make_embedded_image(const od_asset_request *request) {
    const od_mesh_file *file = od_mesh_file_fetch(request->assets, request->path);
    const od_file_image *image = file ? &file->images.items[request->variant] : NULL;
    return image ? od_decode_texture(request->assets, image->bytes, image->size,
                                     request->alpha_cutoff)
                 : NULL;
}

static look read_look(const od_asset_request *request, const od_mesh_file *file,
                      const od_file_material *material) {
    if (material->image < 0) {
        return (look){true, material->color};
    }
    const char *name = file->images.items[material->image].name;
    od_asset_request embedded = {request->assets, request->path, "embedded image",
                                 .variant = material->image,
                                 .alpha_cutoff = material->alpha_cutoff};
    const od_image *texture = name ? load_texture_file(request, name, material->alpha_cutoff)
                                   : od_assets_fetch(&embedded, make_embedded_image);
    if (!texture) {
        od_warn("%s: a texture is left out: %s", request->path, od_last_error());
    }
    return (look){true, texture ? material->tint : material->color, texture};
}

static void store(float *to, od_vec3 v) {
    to[0] = (float)v.x;
    to[1] = (float)v.y;
    to[2] = (float)v.z;
}

static od_bounds bounds_of(const od_mesh_piece *piece) {
    od_bounds bounds = od_no_bounds();
    for (int i = 0; i < piece->mesh->vertex_count; i++) {
        od_vec3 position = od_mesh_piece_position(piece, i);
        bounds = od_join_bounds(bounds, (od_bounds){position, position});
    }
    return bounds;
}

static const od_mesh *make_mesh(const od_mesh_piece *piece, od_vec3 origin) {
    int count = piece->mesh->vertex_count;
    float *positions = malloc(8 * (size_t)count * sizeof *positions);
    uint32_t *indices = malloc(3 * (size_t)piece->mesh->triangle_count * sizeof *indices);
    const od_mesh *mesh = NULL;
    if (positions && indices) {
        float *normals = positions + 3 * count, *uvs = normals + 3 * count;
        bool has_normals = true;
        for (int i = 0; i < count; i++) {
            store(&positions[3 * i], od_sub(od_mesh_piece_position(piece, i), origin));
            memcpy(&uvs[2 * i], piece->mesh->vertices[i].uv, 2 * sizeof *uvs);
            if (has_normals) {
                od_vec3 normal = od_mesh_piece_normal(piece, i);
                store(&normals[3 * i], normal);
                has_normals = od_length_squared(normal) > 0;
            }
        }
        od_mesh_piece_indices(piece, 0, indices);

        od_mesh_def def = od_mesh_defaults();
        def.positions = positions;
        def.normals = has_normals ? normals : NULL;
        def.uvs = piece->mesh->has_uvs ? uvs : NULL;
        def.vertex_count = count;
        def.indices = indices;
        def.triangle_count = piece->mesh->triangle_count;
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
    def.pose.position = od_drawing_origin(bounds_of(piece));
    def.mesh = make_mesh(piece, def.pose.position);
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
    const od_mesh_file *file = od_mesh_file_for(request);
    if (!file) {
        return NULL;
    }
    if (od_assets_spend(request->assets, OD_VISUAL_TRIANGLES, file->triangle_count) != OD_OK) {
        return od_asset_made(NULL, request->path);
    }
    od_visuals *visuals = od_object_create(&visuals_class, sizeof *visuals);
    look *looks = visuals ? calloc((size_t)file->materials.count + 1, sizeof *looks) : NULL;
    if (!looks) {
        od_out_of_memory();
        return NULL;
    }
    bool added = true;
    for (int i = 0; i < file->pieces.count && added; i++) {
        od_mesh_piece piece = od_mesh_piece_scaled(&file->pieces.items[i], request->scale);
        int material = piece.material;
        look *paint = material >= 0 ? &looks[material] : NULL;
        if (paint && !paint->known) {
            *paint = read_look(request, file, &file->materials.items[material]);
        }
        added = add_visual(visuals, &piece, paint);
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
