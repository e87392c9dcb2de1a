#include "io/asset/pieces.h"

#include "base/validate.h"

#include <odeon/object.h>

enum { MAX_NODE_DEPTH = 1000 };

static od_vec3 to_vec3(struct aiVector3D v) {
    return od_v3(v.x, v.y, v.z);
}

static bool is_mirrored(const od_mesh_piece *piece) {
    return od_dot(piece->linear.x, od_cross(piece->linear.y, piece->linear.z)) < 0;
}

od_vec3 od_mesh_piece_position(const od_mesh_piece *piece, unsigned vertex) {
    od_vec3 local = to_vec3(piece->mesh->mVertices[vertex]);
    return od_add(od_mat3_apply(&piece->linear, local), piece->offset);
}

od_vec3 od_mesh_piece_normal(const od_mesh_piece *piece, unsigned vertex) {
    const od_mat3 *m = &piece->linear;
    od_mat3 cofactors = {od_cross(m->y, m->z), od_cross(m->z, m->x), od_cross(m->x, m->y)};
    od_vec3 normal = od_mat3_apply(&cofactors, to_vec3(piece->mesh->mNormals[vertex]));
    if (!isfinite(od_length(normal))) {
        return od_v3(0, 0, 0);
    }
    return od_normalize(is_mirrored(piece) ? od_negate(normal) : normal);
}

static bool is_triangle(const struct aiMesh *mesh, const struct aiFace *face) {
    return face->mNumIndices == 3 && face->mIndices[0] < mesh->mNumVertices &&
           face->mIndices[1] < mesh->mNumVertices && face->mIndices[2] < mesh->mNumVertices;
}

void od_mesh_piece_indices(const od_mesh_piece *piece, uint32_t first_vertex, uint32_t *indices) {
    bool mirrored = is_mirrored(piece);
    for (unsigned i = 0; i < piece->mesh->mNumFaces; i++) {
        const struct aiFace *face = &piece->mesh->mFaces[i];
        if (is_triangle(piece->mesh, face)) {
            *indices++ = first_vertex + face->mIndices[0];
            *indices++ = first_vertex + face->mIndices[mirrored ? 2 : 1];
            *indices++ = first_vertex + face->mIndices[mirrored ? 1 : 2];
        }
    }
}

static od_status add_piece(od_mesh_pieces *pieces, od_mesh_piece piece) {
    for (unsigned i = 0; i < piece.mesh->mNumFaces; i++) {
        piece.triangle_count += is_triangle(piece.mesh, &piece.mesh->mFaces[i]);
    }
    if (piece.triangle_count == 0) {
        return OD_OK;
    }
    if ((int64_t)pieces->vertex_count + piece.mesh->mNumVertices > OD_ASSET_MAX_VERTICES ||
        (int64_t)pieces->triangle_count + piece.triangle_count > OD_ASSET_MAX_VERTICES) {
        return od_fail(OD_INVALID, "the mesh has more than the limit of %d vertices or triangles",
                       OD_ASSET_MAX_VERTICES);
    }
    for (unsigned i = 0; i < piece.mesh->mNumVertices; i++) {
        if (!(od_length(od_mesh_piece_position(&piece, i)) < OD_LARGEST_VALUE)) {
            return od_fail(OD_INVALID, "a vertex is not at a finite place");
        }
    }
    pieces->vertex_count += (int)piece.mesh->mNumVertices;
    pieces->triangle_count += piece.triangle_count;
    pieces->object_count = piece.object + 1;
    return od_array_push(&pieces->all, piece) ? OD_OK : OD_NO_MEMORY;
}

/* `outer` holds the transform of the node's parent. */
static od_status add_node(od_mesh_pieces *pieces, const struct aiNode *node,
                          const od_mesh_piece *outer, int depth) {
    if (depth > MAX_NODE_DEPTH) {
        return od_fail(OD_INVALID, "nodes are nested more than %d deep", MAX_NODE_DEPTH);
    }
    const struct aiMatrix4x4 *t = &node->mTransformation;
    od_mat3 linear = {{t->a1, t->b1, t->c1}, {t->a2, t->b2, t->c2}, {t->a3, t->b3, t->c3}};
    od_vec3 offset = od_mat3_apply(&outer->linear, od_v3(t->a4, t->b4, t->c4));
    od_mesh_piece piece = {.linear = od_mat3_mul(&outer->linear, &linear),
                           .offset = od_add(outer->offset, offset),
                           .object = pieces->object_count};
    od_status status = OD_OK;
    for (unsigned i = 0; i < node->mNumMeshes && status == OD_OK; i++) {
        if (node->mMeshes[i] < pieces->import->scene->mNumMeshes) {
            piece.mesh = pieces->import->scene->mMeshes[node->mMeshes[i]];
            status = add_piece(pieces, piece);
        }
    }
    for (unsigned i = 0; i < node->mNumChildren && status == OD_OK; i++) {
        status = add_node(pieces, node->mChildren[i], &piece, depth + 1);
    }
    return status;
}

static od_status add_scene(od_mesh_pieces *pieces, od_vec3 scale) {
    static const od_mat3 y_up_to_z_up = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
    od_mesh_piece world = {.linear = od_mat3_diagonal(scale)};
    if (pieces->import->format == OD_GLTF) {
        world.linear = od_mat3_mul(&world.linear, &y_up_to_z_up);
    }
    const struct aiNode *root = pieces->import->scene->mRootNode;
    od_status status = root ? add_node(pieces, root, &world, 0) : OD_OK;
    if (status == OD_OK && pieces->triangle_count == 0) {
        return od_fail(OD_INVALID, "the file has no triangles");
    }
    return status;
}

static void destroy_pieces(void *object) {
    od_mesh_pieces *pieces = object;
    od_release(pieces->import);
    od_array_free(&pieces->all);
}

static const od_class pieces_class = {.name = "mesh pieces", .destroy = destroy_pieces};

static void *make_import(const od_asset_request *request) {
    return od_import_mesh_file(request->path);
}

static bool require_scale(od_vec3 scale) {
    if (scale.x == 0 || scale.y == 0 || scale.z == 0) {
        od_fail_field("scale", "no factor of scale may be zero");
        return false;
    }
    return od_require_vector("scale", scale);
}

od_mesh_pieces *od_mesh_pieces_load(const od_asset_request *request) {
    if (!require_scale(request->scale)) {
        return od_asset_made(NULL, request->path);
    }
    od_asset_request file = {.assets = request->assets, .path = request->path, .kind = "file"};
    const od_import *import = od_assets_fetch(&file, make_import);
    od_mesh_pieces *pieces = import ? od_object_create(&pieces_class, sizeof *pieces) : NULL;
    if (!pieces) {
        return NULL;
    }
    pieces->import = od_retain(import);
    return od_asset_made(add_scene(pieces, request->scale) == OD_OK ? pieces : NULL, request->path);
}
