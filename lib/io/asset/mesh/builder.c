#include "io/asset/mesh/builder.h"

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

bool od_add_corner(od_mesh_builder *builder, od_file_vertex corner) {
    if (!isfinite(corner.position.x + corner.position.y + corner.position.z)) {
        od_fail(OD_INVALID, "a vertex is not at a finite place");
        return false;
    }
    if (builder->corners.count == OD_MESH_MAX_CORNERS) {
        od_fail(OD_INVALID, "the file has more corners in one polygon than the limit of %d",
                OD_MESH_MAX_CORNERS);
        return false;
    }
    if (!isfinite(corner.normal[0] + corner.normal[1] + corner.normal[2])) {
        memset(corner.normal, 0, sizeof corner.normal);
    }
    if (!isfinite(corner.uv[0] + corner.uv[1])) {
        memset(corner.uv, 0, sizeof corner.uv);
    }
    return od_array_push(&builder->corners, corner);
}

/* A corner in the plane of its polygon. */
typedef struct od_ring_node {
    double x, y;
    int previous, next;
    int next_reflex; /* in a list of the corners that were not convex at the start, or -1 */
} node;

/* Positive for a turn to the left. */
static double turn(const node *a, const node *b, const node *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool coincide(const node *a, const node *b) {
    return a->x == b->x && a->y == b->y;
}

/* Drops the normal's largest axis, which is exact, so that corners in a line stay in one. Returns
 * the first reflex corner. */
static int make_ring(const od_file_vertex *corners, int count, node *ring) {
    od_vec3 normal = {0};
    for (int i = 2; i < count; i++) {
        normal = od_add(normal, od_cross(od_sub(corners[i - 1].position, corners[0].position),
                                         od_sub(corners[i].position, corners[0].position)));
    }
    int axis = fabs(normal.x) > fabs(normal.y) ? 0 : 1, reflex = -1;
    axis = fabs(normal.z) >= fabs(od_component(normal, axis)) ? 2 : axis;
    double side = od_component(normal, axis) < 0 ? -1 : 1;
    for (int i = 0; i < count; i++) {
        ring[i] = (node){side * od_component(corners[i].position, (axis + 1) % 3),
                         od_component(corners[i].position, (axis + 2) % 3), (i + count - 1) % count,
                         (i + 1) % count};
    }
    for (int i = 0; i < count; i++) {
        ring[i].next_reflex = reflex;
        reflex = turn(&ring[ring[i].previous], &ring[i], &ring[ring[i].next]) > 0 ? reflex : i;
    }
    return reflex;
}

/* If any corner lies in a convex corner's triangle, a reflex one does. */
static bool is_ear(const node *ring, const node *b, int reflex) {
    const node *a = &ring[b->previous], *c = &ring[b->next];
    if (turn(a, b, c) <= 0) {
        return coincide(a, b) || coincide(a, c);
    }
    for (; reflex >= 0; reflex = ring[reflex].next_reflex) {
        const node *p = &ring[reflex];
        if (p->next >= 0 && turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
            !coincide(p, a) && !coincide(p, b) && !coincide(p, c)) {
            return false;
        }
    }
    return true;
}

/* Ear clipping; Assimp's spills over outlines that have corners in a line. A convex quad is cut
 * from its first corner. Where a whole lap finds no ear, the rest crosses itself, and becomes a
 * fan. */
bool od_end_polygon(od_mesh_builder *builder) {
    const od_file_vertex *corners = builder->corners.items;
    int left = builder->corners.count;
    builder->corners.count = 0;
    builder->triangle_count += left > 2 ? left - 2 : 0;
    bool added = od_require_triangle_limit(builder->triangle_count) &&
                 od_array_reserve(&builder->ring, left);
    node *ring = builder->ring.items;
    int reflex = added ? make_ring(corners, left, ring) : -1;
    for (int i = left <= 4, misses = 0; added && left >= 3;) {
        int previous = ring[i].previous, next = ring[i].next;
        if (misses >= left || left == 3 || is_ear(ring, &ring[i], reflex)) {
            added = add_welded(builder, &corners[previous]) && add_welded(builder, &corners[i]) &&
                    add_welded(builder, &corners[next]);
            ring[previous].next = next;
            ring[next].previous = previous;
            ring[i].next = -1;
            misses = misses >= left-- ? misses : 0;
        } else {
            misses++;
        }
        i = next;
    }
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
    od_array_free(&builder->corners);
    od_array_free(&builder->ring);
}
