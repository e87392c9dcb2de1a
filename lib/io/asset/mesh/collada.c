/* COLLADA, by Assimp. As in ROS, the up axis is ignored. */
#include "geometry/visual.h"
#include "io/asset/mesh/assimp.h"

#include <float.h>

static const od_file_mesh *copy_mesh(od_import *import, const struct aiMesh *mesh) {
    const struct aiVector3D *uvs = mesh->mTextureCoords[0];
    od_file_vertex *vertices = od_copy_vertices(mesh);
    for (unsigned i = 0; vertices && uvs && i < mesh->mNumVertices; i++) {
        vertices[i].uv[0] = uvs[i].x;
        vertices[i].uv[1] = 1 - uvs[i].y;
    }
    import->builder.has_uvs = uvs != NULL;
    const od_file_mesh *copy = vertices ? od_copy_faces(import, mesh, vertices) : NULL;
    free(vertices);
    return copy;
}

/* `meshes` holds each of the scene's, once it is copied. */
static bool place_node(od_import *import, const struct aiScene *scene, const struct aiNode *node,
                       od_affine outer, const od_file_mesh **meshes) {
    od_affine transform = od_affine_mul(outer, od_affine_from_assimp(&node->mTransformation));
    import->in_object = false;
    bool placed = true;
    for (unsigned i = 0; placed && i < node->mNumMeshes; i++) {
        const struct aiMesh *source = scene->mMeshes[node->mMeshes[i]];
        const od_file_mesh **mesh = &meshes[node->mMeshes[i]];
        *mesh = *mesh ? *mesh : copy_mesh(import, source);
        placed = *mesh && od_import_place(import, *mesh, transform, (int)source->mMaterialIndex);
    }
    for (unsigned i = 0; placed && i < node->mNumChildren; i++) {
        placed = place_node(import, scene, node->mChildren[i], transform, meshes);
    }
    return placed;
}

static void warn_of_rounding(const od_import *import) {
    for (int i = 0; i < import->file->pieces.count; i++) {
        const od_mesh_piece *piece = &import->file->pieces.items[i];
        od_vec3 place = od_mesh_piece_position(piece, 0);
        double metres = od_length(od_drawing_origin((od_bounds){place, place}));
        if (metres > 0) { /* too far for floats */
            od_warn("%s: COLLADA is read in single precision, which rounds a mesh %.0f km from the "
                    "origin by up to %.2g m; export it as OBJ, or put the offset in the body's "
                    "position",
                    import->path, metres / 1000, metres * FLT_EPSILON / 2);
            return;
        }
    }
}

static bool copy_scene(od_import *import, const struct aiScene *scene) {
    od_mesh_file *file = import->file;
    const od_file_mesh **meshes =
        od_arena_array(&file->arena, const od_file_mesh *, scene->mNumMeshes + 1);
    if (!meshes || !od_copy_materials(import, scene) ||
        !place_node(import, scene, scene->mRootNode, od_affine_identity(), meshes)) {
        return false;
    }
    for (int i = 0; i < file->materials.count; i++) {
        od_color *c = &file->materials.items[i].color;
        c->alpha = file->materials.items[i].tint.alpha = od_visible_opacity(c->alpha);
        if (c->red == 0.6F && c->green == 0.6F && c->blue == 0.6F) { /* Assimp's, for no colour */
            *c = od_color_automatic();
        }
    }
    warn_of_rounding(import);
    return true;
}

bool od_read_collada(od_import *import, od_text *contents) {
    if (!od_rewrite_collada(import, contents)) {
        return false;
    }
    const struct aiScene *scene = od_run_assimp((od_assimp_input){"mesh.dae", contents});
    od_text_free(contents);
    bool read = scene && copy_scene(import, scene);
    aiReleaseImport(scene);
    return read || od_import_blame(import);
}
