#include "io/asset/mesh/assimp.h"

#include "base/scalar.h"

od_file_vertex *od_copy_vertices(const struct aiMesh *mesh) {
    od_file_vertex *vertices = calloc((size_t)mesh->mNumVertices + 1, sizeof *vertices);
    for (unsigned i = 0; vertices && i < mesh->mNumVertices; i++) {
        struct aiVector3D n = mesh->mNormals ? mesh->mNormals[i] : (struct aiVector3D){0};
        vertices[i] = (od_file_vertex){od_vec3_from_assimp(mesh->mVertices[i]), {n.x, n.y, n.z}};
    }
    if (!vertices) {
        od_out_of_memory();
    }
    return vertices;
}

const od_file_mesh *od_copy_faces(od_import *import, const struct aiMesh *mesh,
                                  const od_file_vertex *vertices) {
    bool added = true;
    for (unsigned i = 0; added && i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        for (unsigned k = 0; added && k < face->mNumIndices; k++) {
            added = face->mIndices[k] < mesh->mNumVertices
                        ? od_add_corner(&import->builder, vertices[face->mIndices[k]])
                        : od_import_fail("a face names a vertex that the mesh lacks");
        }
        added = added && od_end_polygon(&import->builder);
    }
    return added ? od_end_mesh(&import->builder, &import->file->arena) : NULL;
}

/* An embedded image is named "*" and its index, or by its own name. */
static int find_image(od_import *import, const struct aiScene *scene, const char *name) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                           : strcmp(name, scene->mTextures[i]->mFilename.data) == 0) {
            return (int)i;
        }
    }
    return od_import_add_image(import, (od_file_image){name});
}

static bool copy_material(od_import *import, const struct aiScene *scene, int index) {
    const struct aiMaterial *source = scene->mMaterials[index];
    od_file_material *material = &import->file->materials.items[index];
    struct aiColor4D c = {1, 1, 1, 1};
    ai_real opacity = 1;
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &c);
    aiGetMaterialFloatArray(source, AI_MATKEY_OPACITY, &opacity, NULL);
    material->color =
        (od_color){od_clamp(c.r, 0, 1), od_clamp(c.g, 0, 1), od_clamp(c.b, 0, 1), opacity};
    struct aiString name;
    if (aiGetMaterialString(source, AI_MATKEY_TEXTURE_DIFFUSE(0), &name) != aiReturn_SUCCESS) {
        return true;
    }
    material->image = find_image(import, scene, name.data);
    return material->image >= 0;
}

bool od_copy_materials(od_import *import, const struct aiScene *scene) {
    bool copied = true;
    for (unsigned i = 0; copied && i < scene->mNumTextures; i++) {
        const struct aiTexture *image = scene->mTextures[i]; /* its width counts a file's bytes */
        const void *bytes = image->mWidth ? (const void *)image->pcData : "";
        copied = od_import_add_image(import, (od_file_image){NULL, bytes, image->mWidth}) >= 0;
    }
    for (int i = 0; copied && i < (int)scene->mNumMaterials; i++) {
        copied = od_import_add_material(import) >= 0 && copy_material(import, scene, i);
    }
    return copied;
}
