#include "io/asset/mesh/mesh_file.h"

#include "base/number.h"
#include "base/path.h"
#include "base/read_file.h"
#include "base/validate.h"
#include "io/asset/mesh/import.h"

#include <odeon/object.h>

od_mesh_piece od_mesh_piece_scaled(const od_mesh_piece *piece, od_vec3 scale) {
    od_mesh_piece scaled = *piece;
    scaled.transform = od_affine_mul(od_affine_scaling(scale), piece->transform);
    return scaled;
}

od_vec3 od_mesh_piece_position(const od_mesh_piece *piece, int vertex) {
    return od_affine_apply(&piece->transform, piece->mesh->vertices[vertex].position);
}

od_vec3 od_mesh_piece_normal(const od_mesh_piece *piece, int vertex) {
    const float *normal = piece->mesh->vertices[vertex].normal;
    return od_affine_normal(&piece->transform, od_v3(normal[0], normal[1], normal[2]));
}

void od_mesh_piece_indices(const od_mesh_piece *piece, uint32_t first_vertex, uint32_t *indices) {
    bool mirrored = od_affine_mirrors(&piece->transform);
    for (int i = 0; i < piece->mesh->triangle_count; i++) {
        const uint32_t *corners = &piece->mesh->indices[3 * i];
        *indices++ = first_vertex + corners[0];
        *indices++ = first_vertex + corners[mirrored ? 2 : 1];
        *indices++ = first_vertex + corners[mirrored ? 1 : 2];
    }
}

static od_mesh_reader *find_reader(const char *path) {
    static const struct {
        const char *extension;
        od_mesh_reader *read;
    } formats[] = {{".stl", od_read_stl},
                   {".obj", od_read_obj},
                   {".dae", od_read_collada},
                   {".gltf", od_read_gltf},
                   {".glb", od_read_gltf}};
    for (int i = 0; i < OD_COUNT_OF(formats); i++) {
        if (od_path_has_extension(path, formats[i].extension)) {
            return formats[i].read;
        }
    }
    od_fail(OD_INVALID, "%s: a mesh file must end in .stl, .obj, .dae, .gltf or .glb", path);
    return NULL;
}

static bool read_bytes(const char *path, od_text *contents) {
    if (od_read_file(path, OD_ASSET_MAX_BYTES, contents) != OD_OK) {
        return false;
    }
    if (od_starts_with(od_text_string(contents), "version https://git-lfs")) {
        od_fail(OD_INVALID, "%s: this is a Git LFS pointer; run \"git lfs pull\"", path);
        return false;
    }
    return true;
}

static bool require_triangles(const od_mesh_file *file, const char *path) {
    if (file->triangle_count == 0) {
        od_fail(OD_INVALID, "%s: the file has no triangles", path);
    }
    return file->triangle_count > 0;
}

static void destroy_file(void *object) {
    od_mesh_file *file = object;
    od_array_free(&file->pieces);
    od_array_free(&file->materials);
    od_array_free(&file->images);
    od_arena_free(&file->arena);
}

static const od_class file_class = {.name = "mesh file", .destroy = destroy_file};

od_mesh_file *od_mesh_file_decode(od_text *contents, const char *path) {
    od_mesh_reader *read = find_reader(path);
    od_import import = {path,
                        .file = read ? od_object_create(&file_class, sizeof *import.file) : NULL};
    locale_t outer = od_enter_c_locale();
    bool is_read = import.file && read(&import, contents);
    od_leave_c_locale(outer);
    od_mesh_builder_free(&import.builder);

    /* In the other formats, no triangles is a sign of lines, curves or something else entirely. */
    return is_read && (read == od_read_stl || require_triangles(import.file, path)) ? import.file
                                                                                    : NULL;
}

static void *make_file(const od_asset_request *request) {
    od_text contents = {0};
    od_mesh_file *file = find_reader(request->path) && read_bytes(request->path, &contents)
                             ? od_mesh_file_decode(&contents, request->path)
                             : NULL;
    od_text_free(&contents);
    if (file &&
        od_assets_spend(request->assets, OD_FILE_TRIANGLES, file->triangle_count) != OD_OK) {
        return od_asset_made(NULL, request->path);
    }
    return file;
}

const od_mesh_file *od_mesh_file_fetch(od_assets *load, const char *path) {
    return od_assets_fetch(&(od_asset_request){load, path, .kind = "file"}, make_file);
}

static bool require_scale(od_vec3 scale) {
    if (scale.x == 0 || scale.y == 0 || scale.z == 0) {
        od_fail_field("scale", "no factor of scale may be zero");
        return false;
    }
    return od_require_vector("scale", scale);
}

const od_mesh_file *od_mesh_file_for(const od_asset_request *request) {
    if (!require_scale(request->scale)) {
        return od_asset_made(NULL, request->path);
    }
    const od_mesh_file *file = od_mesh_file_fetch(request->assets, request->path);
    if (!file || !require_triangles(file, request->path)) {
        return NULL;
    }
    for (int i = 0; i < file->pieces.count; i++) {
        od_mesh_piece piece = od_mesh_piece_scaled(&file->pieces.items[i], request->scale);
        for (int v = 0; v < piece.mesh->vertex_count; v++) {
            if (!(od_length(od_mesh_piece_position(&piece, v)) < OD_LARGEST_VALUE)) {
                od_fail(OD_INVALID, "%s: a vertex is not at a finite place", request->path);
                return NULL;
            }
        }
    }
    return file;
}
