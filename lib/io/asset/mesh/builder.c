#include "io/asset/mesh/builder.h"

#include <float.h>

bool od_require_triangle_limit(double count) {
    if (count > OD_ASSET_MAX_TRIANGLES) {
        od_fail(OD_INVALID, "the file has more triangles than the limit of %d; simplify the mesh",
                OD_ASSET_MAX_TRIANGLES);
    }
    return count <= OD_ASSET_MAX_TRIANGLES;
}

/* Multiplicative hashing of whole numbers, since a hash of bytes would be most of the work. */
static uint64_t mix(uint64_t hash, double value) {
    uint64_t bits = 0;
    value += 0.0; /* makes -0 into 0 */
    memcpy(&bits, &value, sizeof bits);
    hash = (hash ^ bits ^ bits >> 32) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

static uint64_t hash_vertex(const od_file_vertex *v) {
    uint64_t hash = mix(mix(mix(0, v->position.x), v->position.y), v->position.z);
    return mix(mix(mix(mix(mix(hash, v->normal[0]), v->normal[1]), v->normal[2]), v->uv[0]),
               v->uv[1]);
}

static bool are_equal(const od_file_vertex *a, const od_file_vertex *b) {
    return a->position.x == b->position.x && a->position.y == b->position.y &&
           a->position.z == b->position.z && a->normal[0] == b->normal[0] &&
           a->normal[1] == b->normal[1] && a->normal[2] == b->normal[2] && a->uv[0] == b->uv[0] &&
           a->uv[1] == b->uv[1];
}

/* By linear probing: the slot that has the vertex, or the empty one where it belongs. */
static int *find_slot(const od_mesh_builder *builder, const od_file_vertex *vertex) {
    size_t mask = (size_t)builder->table.count - 1, place = hash_vertex(vertex) & mask;
    int *slots = builder->table.items;
    while (slots[place] && !are_equal(&builder->vertices.items[slots[place] - 1], vertex)) {
        place = (place + 1) & mask;
    }
    return &slots[place];
}

static bool grow_table(od_mesh_builder *builder) {
    int size = builder->table.count ? 4 * builder->table.count : 64;
    if (!od_array_resize(&builder->table, size)) {
        return false;
    }
    memset(builder->table.items, 0, (size_t)size * sizeof *builder->table.items);
    for (int i = 0; i < builder->vertices.count; i++) {
        *find_slot(builder, &builder->vertices.items[i]) = i + 1;
    }
    return true;
}

static bool add_welded(od_mesh_builder *builder, const od_file_vertex *vertex) {
    if (2 * builder->vertices.count >= builder->table.count && !grow_table(builder)) {
        return false;
    }
    int *slot = find_slot(builder, vertex);
    if (!*slot && od_array_push(&builder->vertices, *vertex)) {
        *slot = builder->vertices.count;
    }
    return *slot && od_array_push(&builder->indices, (uint32_t)(*slot - 1));
}

/* They stay zero unless all are finite. */
static void store_floats(float *to, const double *from, int count) {
    bool finite = from != NULL;
    for (int i = 0; finite && i < count; i++) {
        finite = fabs(from[i]) <= FLT_MAX;
    }
    for (int i = 0; finite && i < count; i++) {
        to[i] = (float)from[i];
    }
}

bool od_add_corner(od_mesh_builder *builder, const double *position, const double *normal,
                   const double *uv) {
    if (!isfinite(position[0] + position[1] + position[2])) {
        od_fail(OD_INVALID, "a vertex is not at a finite place");
        return false;
    }
    if (builder->polygon.corners.count == OD_MESH_MAX_CORNERS) {
        od_fail(OD_INVALID, "the file has more corners in one polygon than the limit of %d",
                OD_MESH_MAX_CORNERS);
        return false;
    }
    od_file_vertex corner = {.position = od_vec3_at(position)};
    store_floats(corner.normal, normal, 3);
    store_floats(corner.uv, uv, 2);
    builder->has_uvs |= uv != NULL;
    return od_array_push(&builder->polygon.corners, corner);
}

bool od_start_hole(od_mesh_builder *builder) {
    return od_array_push(&builder->polygon.holes, builder->polygon.corners.count);
}

bool od_end_polygon(od_mesh_builder *builder) {
    od_polygon *polygon = &builder->polygon;
    bool added = od_triangulate(polygon);
    builder->triangle_count += polygon->triangles.count / 3;
    added = added && od_require_triangle_limit(builder->triangle_count);
    for (int i = 0; added && i < polygon->triangles.count; i++) {
        added = add_welded(builder, &polygon->corners.items[polygon->triangles.items[i]]);
    }
    polygon->corners.count = polygon->holes.count = 0;
    return added;
}

static const void *copy_bytes(od_arena *arena, const void *bytes, size_t size) {
    void *copy = od_arena_allocate(arena, size);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

const od_file_mesh *od_end_mesh(od_mesh_builder *builder, od_arena *arena) {
    static const od_file_mesh empty = {0};
    if (builder->indices.count == 0) {
        builder->has_uvs = false;
        return &empty;
    }
    od_file_mesh mesh = {copy_bytes(arena, builder->vertices.items,
                                    (size_t)builder->vertices.count * sizeof *mesh.vertices),
                         copy_bytes(arena, builder->indices.items,
                                    (size_t)builder->indices.count * sizeof *mesh.indices),
                         builder->vertices.count, builder->indices.count / 3, builder->has_uvs};
    builder->vertices.count = builder->indices.count = builder->table.count = 0;
    builder->has_uvs = false;
    return mesh.vertices && mesh.indices ? copy_bytes(arena, &mesh, sizeof mesh) : NULL;
}

void od_mesh_builder_free(od_mesh_builder *builder) {
    od_array_free(&builder->vertices);
    od_array_free(&builder->indices);
    od_array_free(&builder->table);
    od_polygon_free(&builder->polygon);
}
