#include "io/asset/mesh/weld.h"

#include "base/hash.h"

/* Its position, normal and texture coordinates, as bits. */
typedef struct vertex {
    uint32_t words[8];
} vertex;

typedef struct welder {
    const struct aiMesh *source;
    OD_ARRAY(unsigned) kept; /* for each vertex of the result, one of the source */
    uint32_t *table;         /* an index into `kept` plus one, or 0 */
    size_t table_size;
} welder;

static vertex vertex_at(const struct aiMesh *source, unsigned index) {
    struct aiVector3D none = {0}, position = source->mVertices[index];
    struct aiVector3D normal = source->mNormals ? source->mNormals[index] : none;
    struct aiVector3D uv = source->mTextureCoords[0] ? source->mTextureCoords[0][index] : none;
    float values[] = {position.x, position.y, position.z, normal.x, normal.y, normal.z, uv.x, uv.y};
    for (int i = 0; i < OD_COUNT_OF(values); i++) {
        values[i] += 0.0F; /* makes -0 into 0 */
    }
    vertex bits;
    memcpy(bits.words, values, sizeof bits.words);
    return bits;
}

static uint32_t find_or_keep(welder *w, unsigned index) {
    vertex wanted = vertex_at(w->source, index);
    size_t place = od_hash_bytes(OD_HASH_START, &wanted, sizeof wanted) % w->table_size;
    for (; w->table[place]; place = (place + 1) % w->table_size) {
        vertex other = vertex_at(w->source, w->kept.items[w->table[place] - 1]);
        if (memcmp(&other, &wanted, sizeof wanted) == 0) {
            return w->table[place] - 1;
        }
    }
    w->kept.items[w->kept.count++] = index;
    w->table[place] = (uint32_t)w->kept.count;
    return w->table[place] - 1;
}

static bool is_triangle(const struct aiMesh *source, const struct aiFace *face) {
    return face->mNumIndices == 3 && face->mIndices[0] < source->mNumVertices &&
           face->mIndices[1] < source->mNumVertices && face->mIndices[2] < source->mNumVertices;
}

static float *copy_vectors(const welder *w, const struct aiVector3D *vectors, od_arena *arena) {
    float *copy = od_arena_array(arena, float, 3 * w->kept.count);
    for (int i = 0; copy && i < w->kept.count; i++) {
        struct aiVector3D v = vectors[w->kept.items[i]];
        memcpy(&copy[3 * i], (float[]){v.x, v.y, v.z}, 3 * sizeof *copy);
    }
    return copy;
}

/* Assimp's V counts up from the bottom of a picture, and ours down from its top. */
static bool copy_uvs(const welder *w, od_arena *arena, od_file_mesh *mesh) {
    float *uvs = od_arena_array(arena, float, 2 * w->kept.count);
    bool finite = true;
    for (int i = 0; uvs && i < w->kept.count; i++) {
        struct aiVector3D uv = w->source->mTextureCoords[0][w->kept.items[i]];
        uvs[2 * i] = uv.x;
        uvs[2 * i + 1] = 1 - uv.y;
        finite &= isfinite(uv.x) && isfinite(uv.y);
    }
    mesh->uvs = finite ? uvs : NULL;
    return uvs != NULL;
}

static bool copy_triangles(welder *w, od_arena *arena, od_file_mesh *mesh) {
    const struct aiMesh *source = w->source;
    uint32_t *next = od_arena_array(arena, uint32_t, 3 * (size_t)source->mNumFaces);
    if (!next) {
        return false;
    }
    mesh->indices = next;
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        if (is_triangle(source, &source->mFaces[i])) {
            for (int k = 0; k < 3; k++) {
                *next++ = find_or_keep(w, source->mFaces[i].mIndices[k]);
            }
            mesh->triangle_count++;
        }
    }
    mesh->vertex_count = w->kept.count;
    mesh->positions = copy_vectors(w, source->mVertices, arena);
    mesh->normals = source->mNormals ? copy_vectors(w, source->mNormals, arena) : NULL;
    return mesh->positions && (mesh->normals || !source->mNormals) &&
           (!source->mTextureCoords[0] || copy_uvs(w, arena, mesh));
}

bool od_weld_mesh(const struct aiMesh *source, od_arena *arena, od_file_mesh *mesh) {
    if (!source->mVertices || source->mNumVertices == 0) {
        return true;
    }
    welder w = {.source = source, .table_size = 2 * (size_t)source->mNumVertices + 1};
    w.table = calloc(w.table_size, sizeof *w.table);
    if (!w.table) {
        od_out_of_memory();
        return false;
    }
    bool copied =
        od_array_reserve(&w.kept, (int)source->mNumVertices) && copy_triangles(&w, arena, mesh);
    od_array_free(&w.kept);
    free(w.table);
    return copied;
}
