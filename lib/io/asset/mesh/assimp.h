/* Runs Assimp on bytes that we hold, and copies from its scene. These fail as in import.h. */
#ifndef OD_IO_ASSET_MESH_ASSIMP_H
#define OD_IO_ASSET_MESH_ASSIMP_H

#include "io/asset/mesh/import.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

typedef struct od_assimp_input {
    const char *name; /* whose extension gives the format */
    const od_text *contents;

    /* Gives a file that the first one names, or false with a message. May be NULL. */
    bool (*read_named)(void *user, const char *name, od_text *contents);
    void *user;
} od_assimp_input;

/* A scene for aiReleaseImport, or NULL with a message. */
const struct aiScene *od_run_assimp(od_assimp_input input);

/* Positions and normals, for the caller to free. */
od_file_vertex *od_copy_vertices(const struct aiMesh *mesh);

/* The mesh's faces over these vertices. */
const od_file_mesh *od_copy_faces(od_import *import, const struct aiMesh *mesh,
                                  const od_file_vertex *vertices);

/* Gives the import a material for each of the scene's, with the colour and opacity as they are. */
bool od_copy_materials(od_import *import, const struct aiScene *scene);

static inline od_vec3 od_vec3_from_assimp(struct aiVector3D v) {
    return od_v3(v.x, v.y, v.z);
}

static inline od_affine od_affine_from_assimp(const struct aiMatrix4x4 *m) {
    return (od_affine){{{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}},
                       {m->a4, m->b4, m->c4}};
}

#endif
