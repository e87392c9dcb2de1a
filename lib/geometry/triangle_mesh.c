/* Mesh shapes: joined vertices, the triangles around each, and searches among them. */
#include "geometry/triangle_mesh.h"
#include "base/def.h"
#include "base/validate.h"
#include "geometry/indexing.h"

OD_DEFINE_DEFAULTS(od_mesh_shape, .max_hull_vertices = OD_CONVEX_DEFAULT_VERTICES);

void od_triangle_mesh_free(od_triangle_mesh *mesh) {
    free(mesh->vertices);
    free(mesh->triangles);
    free(mesh->fan_starts);
    free(mesh->fans);
    free(mesh->part_ends);
    free(mesh->cones);
    od_array_free(&mesh->bvh.nodes);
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

static bool index_triangles(od_triangle_mesh *mesh) {
    od_bvh_item *items = od_allocate_zeroed(mesh->triangle_count, sizeof *items);
    int count = 0;
    for (int i = 0; items && i < mesh->triangle_count; i++) {
        if (mesh->triangles[i].outward != 0) {
            od_triangle triangle = od_mesh_triangle_at(mesh, i);
            od_box box = od_box_around(od_bounds_of_points(triangle.corners, 3), 0);
            items[count++] = od_bvh_item_of(&box, i);
        }
    }
    bool built = items && od_bvh_build(&mesh->bvh, items, count);
    free(items);
    return built;
}

static void find_extremes(od_triangle_mesh *mesh) {
    for (int i = 0; i < OD_COUNT_OF(mesh->extremes); i++) {
        od_vec3 way = od_v3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        mesh->extremes[i] = od_farthest_point(mesh->vertices, mesh->vertex_count, way);
    }
}

static bool study_triangles(od_triangle_mesh *mesh) {
    od_edge_link *links = od_link_edges(mesh);
    bool studied = links && index_triangles(mesh);
    if (studied) {
        od_link_across_cracks(mesh, links);
        find_extremes(mesh);
        studied = od_orient_components(mesh, links) && od_mark_features(mesh, links) &&
                  od_bound_normals(mesh, links);
    }
    free(links);
    return studied;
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
        !od_require_corner_limit("max_hull_vertices", full.max_hull_vertices)) {
        return NULL;
    }
    od_triangle_mesh mesh = {.max_hull_vertices = full.max_hull_vertices};
    od_shape *shape = NULL;
    if (copy_triangles(&mesh, &full) && study_triangles(&mesh)) {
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
    od_triangle triangle = od_mesh_triangle_at(search->mesh, leaf);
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
    od_triangle triangle = od_mesh_triangle_at(search->mesh, leaf);
    return search->probe(&triangle, limit, search->context);
}

static double probe_triangles(const od_shape *shell, const od_probe *probe, double limit,
                              od_triangle_prober visit, void *context) {
    mesh_search search = {.mesh = &shell->mesh, .probe = visit, .context = context};
    return od_bvh_probe(&shell->mesh.bvh, probe, limit, probe_leaf, &search);
}

static int find_wings(const od_shape *shell, int triangle, int edge, od_vec3 tips[OD_MOST_WINGS]) {
    const od_triangle_mesh *mesh = &shell->mesh;
    int wing = mesh->triangles[triangle].wings[edge];
    if (wing != OD_SEVERAL_WINGS) {
        tips[0] = mesh->vertices[od_max_int(wing, 0)];
        return wing != OD_NO_WING;
    }
    od_edge_mate mates[OD_MOST_WINGS];
    int count = od_find_edge_mates(mesh, triangle, edge, mates);
    for (int i = 0; i < count; i++) {
        tips[i] = mesh->vertices[mates[i].tip];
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
