/* Mesh shapes: joined vertices, the triangles around each, and searches among them. */
#include "base/def.h"
#include "base/validate.h"
#include "geometry/indexing.h"
#include "geometry/shell.h"

OD_DEFINE_DEFAULTS(od_mesh_shape, .max_hull_vertices = OD_CONVEX_DEFAULT_VERTICES);

enum { NO_WING = -1, SEVERAL_WINGS = -2 };

/* Both ends of an edge have so many triangles only where a file repeats them. */
enum { LONGEST_WING_SEARCH = 256 };

void od_triangle_mesh_free(od_triangle_mesh *mesh) {
    free(mesh->vertices);
    free(mesh->triangles);
    free(mesh->fan_starts);
    free(mesh->fans);
    free(mesh->part_ends);
    od_array_free(&mesh->bvh.nodes);
}

static inline od_triangle triangle_at(const od_triangle_mesh *mesh, int index) {
    const int *corners = mesh->triangles[index].corners;
    return (od_triangle){
        {mesh->vertices[corners[0]], mesh->vertices[corners[1]], mesh->vertices[corners[2]]},
        index};
}

static bool require_parts(const od_mesh_shape_def *def) {
    int64_t total = 0;
    for (int part = 0; part < def->part_count; part++) {
        if (!od_require_not_negative("part_triangles", def->part_triangles[part])) {
            return false;
        }
        total += def->part_triangles[part];
    }
    if (total != def->triangle_count) {
        od_fail_field("part_triangles", "the parts have %lld triangles, but the mesh has %d",
                      (long long)total, def->triangle_count);
    }
    return total == def->triangle_count;
}

static bool has_area(const od_vec3 corners[3]) {
    double sides = od_length_squared(od_sub(corners[1], corners[0])) +
                   od_length_squared(od_sub(corners[2], corners[0]));
    return od_length(od_triangle_cross(corners)) > 1e-11 * sides;
}

/* `numbers` holds, for each given vertex that is in the mesh so far, its index there plus one. */
static void add_triangle(od_triangle_mesh *mesh, const od_vec3 *vertices, const uint32_t indices[3],
                         const int *twins, int *numbers) {
    od_vec3 corners[3] = {vertices[indices[0]], vertices[indices[1]], vertices[indices[2]]};
    if (!has_area(corners)) {
        return;
    }
    for (int k = 0; k < 3; k++) {
        int *number = &numbers[twins[indices[k]]];
        if (*number == 0) {
            mesh->vertices[mesh->vertex_count++] = corners[k];
            *number = mesh->vertex_count;
        }
        mesh->triangles[mesh->triangle_count].corners[k] = *number - 1;
    }
    mesh->triangle_count++;
}

static bool copy_triangles(od_triangle_mesh *mesh, const od_mesh_shape_def *def) {
    int *twins = od_find_twins(def->vertices, def->vertex_count);
    int *numbers = od_allocate_zeroed(def->vertex_count, sizeof *numbers);
    mesh->vertices = od_allocate_zeroed(def->vertex_count, sizeof *mesh->vertices);
    mesh->triangles = od_allocate_zeroed(def->triangle_count, sizeof *mesh->triangles);
    mesh->part_ends = od_allocate_zeroed(def->part_count, sizeof *mesh->part_ends);
    bool allocated = twins && numbers && mesh->vertices && mesh->triangles && mesh->part_ends;
    const uint32_t *indices = def->indices;
    for (int part = 0; allocated && part < def->part_count; part++) {
        for (int i = 0; i < def->part_triangles[part]; i++, indices += 3) {
            add_triangle(mesh, def->vertices, indices, twins, numbers);
        }
        mesh->part_ends[mesh->part_count++] = mesh->triangle_count;
    }
    free(twins);
    free(numbers);
    if (allocated && mesh->triangle_count == 0) {
        od_fail_field("triangles", "no triangle of the mesh has any area");
    }
    return mesh->triangle_count > 0;
}

/* A copy of the triangle, as in a mesh that has both windings, is no wing. */
static int search_wings(const od_triangle_mesh *mesh, int triangle, int edge,
                        int tips[OD_MOST_WINGS]) {
    const int *own = mesh->triangles[triangle].corners, *starts = mesh->fan_starts;
    int from = own[edge], to = own[(edge + 1) % 3], count = 0;
    int hub = starts[from + 1] - starts[from] < starts[to + 1] - starts[to] ? from : to;
    int spoke = from + to - hub;
    int end = od_min_int(starts[hub + 1], starts[hub] + LONGEST_WING_SEARCH);
    for (int i = starts[hub]; i < end && count < OD_MOST_WINGS; i++) {
        const int *other = mesh->triangles[mesh->fans[i]].corners;
        int tip = other[0] + other[1] + other[2] - from - to;
        if ((other[0] == spoke || other[1] == spoke || other[2] == spoke) &&
            tip != own[(edge + 2) % 3]) {
            tips[count++] = tip;
        }
    }
    return count;
}

static bool link_triangles(od_triangle_mesh *mesh) {
    int corner_count = 3 * mesh->triangle_count;
    int *corners = od_allocate_zeroed(corner_count, sizeof *corners);
    for (int i = 0; corners && i < corner_count; i++) {
        corners[i] = mesh->triangles[i / 3].corners[i % 3];
    }
    bool grouped = corners && od_group_by_key(corners, corner_count, mesh->vertex_count,
                                              &mesh->fan_starts, &mesh->fans);
    free(corners);
    for (int i = 0; grouped && i < corner_count; i++) {
        mesh->fans[i] /= 3;
    }
    for (int i = 0; grouped && i < corner_count; i++) {
        int tips[OD_MOST_WINGS] = {NO_WING};
        int count = search_wings(mesh, i / 3, i % 3, tips);
        mesh->triangles[i / 3].wings[i % 3] = count > 1 ? SEVERAL_WINGS : tips[0];
    }
    return grouped;
}

static bool index_triangles(od_triangle_mesh *mesh) {
    od_bvh_item *items = od_allocate_zeroed(mesh->triangle_count, sizeof *items);
    for (int i = 0; items && i < mesh->triangle_count; i++) {
        od_triangle triangle = triangle_at(mesh, i);
        od_box box = od_box_around(od_bounds_of_points(triangle.corners, 3), 0);
        items[i] = od_bvh_item_of(&box, i);
    }
    bool built = items && od_bvh_build(&mesh->bvh, items, mesh->triangle_count);
    free(items);
    return built;
}

od_shape *od_mesh_shape_create(const od_mesh_shape_def *def) {
    od_mesh_shape_def full;
    if (od_def_read(od_mesh_shape, &full, def) != OD_OK) {
        return NULL;
    }
    if (!full.part_triangles) {
        full.part_triangles = &full.triangle_count;
        full.part_count = 1;
    }
    if (!od_require_points("vertices", full.vertices, full.vertex_count) ||
        !od_require_triangles(full.indices, full.triangle_count, full.vertex_count) ||
        !require_parts(&full) ||
        !od_require_within("max_hull_vertices", full.max_hull_vertices, 4,
                           OD_CONVEX_MAX_VERTICES)) {
        return NULL;
    }
    od_triangle_mesh mesh = {.max_hull_vertices = full.max_hull_vertices};
    od_shape *shape = NULL;
    if (copy_triangles(&mesh, &full) && link_triangles(&mesh) && index_triangles(&mesh)) {
        shape =
            od_shape_allocate(OD_SHAPE_MESH, od_bounds_of_points(mesh.vertices, mesh.vertex_count));
    }
    if (shape) {
        shape->mesh = mesh;
    } else {
        od_triangle_mesh_free(&mesh);
    }
    return shape;
}

typedef struct mesh_search {
    const od_triangle_mesh *mesh;
    const od_region *region;
    od_triangle_visitor visit;
    od_triangle_prober probe;
    void *context;
} mesh_search;

static void visit_leaf(int leaf, void *context) {
    const mesh_search *search = context;
    od_triangle triangle = triangle_at(search->mesh, leaf);
    if (!od_region_excludes(search->region, triangle.corners)) {
        search->visit(&triangle, search->context);
    }
}

static void find_triangles(const od_shape *shell, const od_region *region,
                           od_triangle_visitor visit, void *context) {
    mesh_search search = {
        .mesh = &shell->mesh, .region = region, .visit = visit, .context = context};
    od_box box = od_box_around(region->bounds, 0);
    od_bvh_find(&shell->mesh.bvh, &box, visit_leaf, &search);
}

static double probe_leaf(int leaf, double limit, void *context) {
    const mesh_search *search = context;
    od_triangle triangle = triangle_at(search->mesh, leaf);
    return search->probe(&triangle, limit, search->context);
}

static double probe_triangles(const od_shape *shell, const od_probe *probe, double limit,
                              od_triangle_prober visit, void *context) {
    mesh_search search = {.mesh = &shell->mesh, .probe = visit, .context = context};
    return od_bvh_probe(&shell->mesh.bvh, probe, limit, probe_leaf, &search);
}

static int find_wings(const od_shape *shell, int triangle, int edge, od_vec3 tips[OD_MOST_WINGS]) {
    const od_triangle_mesh *mesh = &shell->mesh;
    int vertices[OD_MOST_WINGS] = {mesh->triangles[triangle].wings[edge]};
    int count = vertices[0] == SEVERAL_WINGS ? search_wings(mesh, triangle, edge, vertices)
                                             : vertices[0] != NO_WING;
    for (int i = 0; i < count; i++) {
        tips[i] = mesh->vertices[vertices[i]];
    }
    return count;
}

static bool hides_corner(const od_shape *shell, int triangle, int corner, od_vec3 direction,
                         double slope) {
    const od_triangle_mesh *mesh = &shell->mesh;
    int vertex = mesh->triangles[triangle].corners[corner];
    for (int i = mesh->fan_starts[vertex]; i < mesh->fan_starts[vertex + 1]; i++) {
        for (int k = 0; k < 3; k++) {
            od_vec3 neighbor = mesh->vertices[mesh->triangles[mesh->fans[i]].corners[k]];
            if (od_step_climbs(od_sub(neighbor, mesh->vertices[vertex]), direction, slope)) {
                return true;
            }
        }
    }
    return false;
}

const od_shell_methods od_mesh_methods = {find_triangles, probe_triangles, find_wings,
                                          hides_corner};
