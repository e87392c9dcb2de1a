#include "geometry/indexing.h"

#include "base/array.h"
#include "base/validate.h"

enum { MOST_ELEMENTS = 100000000 };

void *od_allocate_zeroed(size_t count, size_t item_size) {
    void *items = calloc(count > 0 ? count : 1, item_size);
    if (!items) {
        od_out_of_memory();
    }
    return items;
}

bool od_require_points(const char *field, const od_vec3 *points, int count) {
    if (count < 1 || count > MOST_ELEMENTS) {
        od_fail_field(field, "there must be from 1 to %d %s, not %d", MOST_ELEMENTS, field, count);
        return false;
    }
    bool valid = od_require_given(field, points);
    for (int i = 0; valid && i < count; i++) {
        valid = od_require_vector(field, points[i]);
    }
    return valid;
}

bool od_require_triangles(const uint32_t *indices, int triangle_count, int vertex_count) {
    if (triangle_count < 1 || triangle_count > MOST_ELEMENTS) {
        od_fail_field("triangles", "there must be from 1 to %d triangles, not %d", MOST_ELEMENTS,
                      triangle_count);
        return false;
    }
    if (!od_require_given("indices", indices)) {
        return false;
    }
    for (int i = 0; i < 3 * triangle_count; i++) {
        if (indices[i] >= (uint32_t)vertex_count) {
            od_fail_field("triangles", "triangle %d names vertex %u, but the vertices are 0 to %d",
                          i / 3, indices[i], vertex_count - 1);
            return false;
        }
    }
    return true;
}

static uint64_t hash_point(od_vec3 point) {
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        double value = od_component(point, axis) + 0.0; /* makes -0 into 0 */
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        hash = (hash ^ bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 29;
    }
    return hash;
}

static bool same_place(od_vec3 a, od_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

int *od_find_twins(const od_vec3 *points, int count) {
    size_t size = 2 * (size_t)count + 1;
    int *table = od_allocate_zeroed(size, sizeof *table); /* an index plus one, or 0 */
    int *twins = table ? od_allocate_zeroed(count, sizeof *twins) : NULL;
    for (int i = 0; twins && i < count; i++) {
        size_t place = hash_point(points[i]) % size;
        while (table[place] && !same_place(points[table[place] - 1], points[i])) {
            place = (place + 1) % size;
        }
        table[place] = table[place] ? table[place] : i + 1;
        twins[i] = table[place] - 1;
    }
    free(table);
    return twins;
}

bool od_group_by_key(const int *keys, int count, int key_count, int **starts, int **members) {
    int *ends = *starts = od_allocate_zeroed((size_t)key_count + 1, sizeof **starts);
    *members = od_allocate_zeroed(count, sizeof **members);
    if (!ends || !*members) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        ends[keys[i]]++;
    }
    for (int key = 0; key < key_count; key++) {
        ends[key + 1] += ends[key];
    }
    /* Filling each group from its back turns its end into its start. */
    for (int i = count - 1; i >= 0; i--) {
        (*members)[--ends[keys[i]]] = i;
    }
    return true;
}
