#include "io/asset/mesh/mesh_file.h"

#include "base/validate.h"
#include "io/asset/mesh/materials.h"
#include "io/asset/mesh/tally.h"
#include "io/asset/mesh/weld.h"

#include <odeon/object.h>

#include <assimp/cimport.h>

static od_vec3 vector_at(const float *values, int index) {
    return od_v3(values[3 * index], values[3 * index + 1], values[3 * index + 2]);
}

static bool is_mirrored(const od_mesh_piece *piece) {
    return od_dot(piece->linear.x, od_cross(piece->linear.y, piece->linear.z)) < 0;
}

od_mesh_piece od_mesh_piece_scaled(const od_mesh_piece *piece, od_vec3 scale) {
    od_mat3 scaling = od_mat3_diagonal(scale);
    return (od_mesh_piece){piece->mesh, od_mat3_mul(&scaling, &piece->linear),
                           od_mat3_apply(&scaling, piece->offset), piece->object};
}

od_vec3 od_mesh_piece_position(const od_mesh_piece *piece, int vertex) {
    od_vec3 local = vector_at(piece->mesh->positions, vertex);
    return od_add(od_mat3_apply(&piece->linear, local), piece->offset);
}

od_vec3 od_mesh_piece_normal(const od_mesh_piece *piece, int vertex) {
    const od_mat3 *m = &piece->linear;
    od_mat3 cofactors = {od_cross(m->y, m->z), od_cross(m->z, m->x), od_cross(m->x, m->y)};
    od_vec3 normal = od_mat3_apply(&cofactors, vector_at(piece->mesh->normals, vertex));
    if (!isfinite(od_length(normal))) {
        return od_v3(0, 0, 0);
    }
    return od_normalize(is_mirrored(piece) ? od_negate(normal) : normal);
}

void od_mesh_piece_indices(const od_mesh_piece *piece, uint32_t first_vertex, uint32_t *indices) {
    bool mirrored = is_mirrored(piece);
    for (int i = 0; i < piece->mesh->triangle_count; i++) {
        const uint32_t *corners = &piece->mesh->indices[3 * i];
        *indices++ = first_vertex + corners[0];
        *indices++ = first_vertex + corners[mirrored ? 2 : 1];
        *indices++ = first_vertex + corners[mirrored ? 1 : 2];
    }
}

typedef struct copier {
    const struct aiScene *scene;
    od_file_mesh *meshes; /* one for each of the scene's */
    od_mesh_file *file;
} copier;

/* The limits are checked again, since a compressed mesh may hold more than it declares. */
static od_status add_piece(od_mesh_file *file, od_mesh_piece piece) {
    od_tally tally = {.size = {(double)file->triangle_count + piece.mesh->triangle_count,
                               (double)file->vertex_count + piece.mesh->vertex_count,
                               file->pieces.count}};
    if (od_check_tally(&tally) != OD_OK) {
        return OD_INVALID;
    }
    file->vertex_count += piece.mesh->vertex_count;
    file->triangle_count += piece.mesh->triangle_count;
    file->object_count = piece.object + 1;
    return od_array_push(&file->pieces, piece) ? OD_OK : OD_NO_MEMORY;
}

/* `outer` holds the transform of the node's parent. */
static od_status add_node(const copier *c, const struct aiNode *node, const od_mesh_piece *outer) {
    const struct aiMatrix4x4 *t = &node->mTransformation;
    od_mat3 linear = {{t->a1, t->b1, t->c1}, {t->a2, t->b2, t->c2}, {t->a3, t->b3, t->c3}};
    od_vec3 offset = od_mat3_apply(&outer->linear, od_v3(t->a4, t->b4, t->c4));
    od_mesh_piece piece = {.linear = od_mat3_mul(&outer->linear, &linear),
                           .offset = od_add(outer->offset, offset),
                           .object = c->file->object_count};
    od_status status = OD_OK;
    for (unsigned i = 0; i < node->mNumMeshes && status == OD_OK; i++) {
        unsigned mesh = node->mMeshes[i];
        if (mesh < c->scene->mNumMeshes && c->meshes[mesh].triangle_count > 0) {
            piece.mesh = &c->meshes[mesh];
            status = add_piece(c->file, piece);
        }
    }
    for (unsigned i = 0; i < node->mNumChildren && status == OD_OK; i++) {
        status = add_node(c, node->mChildren[i], &piece);
    }
    return status;
}

static od_status copy_scene(const struct aiScene *scene, od_mesh_format format,
                            od_mesh_file *file) {
    static const od_mat3 y_up_to_z_up = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
    copier c = {scene, od_arena_array(&file->arena, od_file_mesh, scene->mNumMeshes), file};
    if (!c.meshes || !od_copy_materials(scene, format, file)) {
        return OD_NO_MEMORY;
    }
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        unsigned material = scene->mMeshes[i]->mMaterialIndex;
        c.meshes[i].material = material < scene->mNumMaterials ? (int)material : -1;
        if (!od_weld_mesh(scene->mMeshes[i], &file->arena, &c.meshes[i])) {
            return OD_NO_MEMORY;
        }
    }
    od_mesh_piece world = {.linear =
                               format == OD_GLTF ? y_up_to_z_up : od_mat3_diagonal(od_v3(1, 1, 1))};
    od_status status = scene->mRootNode ? add_node(&c, scene->mRootNode, &world) : OD_OK;
    if (status == OD_OK && file->triangle_count == 0) {
        return od_fail(OD_INVALID, "the file has no triangles");
    }
    return status;
}

static void destroy_file(void *object) {
    od_mesh_file *file = object;
    od_array_free(&file->pieces);
    od_arena_free(&file->arena);
}

static const od_class file_class = {.name = "mesh file", .destroy = destroy_file};

static void *make_file(const od_asset_request *request) {
    od_mesh_format format;
    const struct aiScene *scene = od_find_mesh_format(request->path, &format)
                                      ? od_import_mesh(request->assets, request->path, format)
                                      : NULL;
    if (!scene) {
        return NULL;
    }
    od_mesh_file *file = od_object_create(&file_class, sizeof *file);
    bool copied = file && copy_scene(scene, format, file) == OD_OK;
    aiReleaseImport(scene);
    return od_asset_made(copied ? file : NULL, request->path);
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
    for (int i = 0; file && i < file->pieces.count; i++) {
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
