/* Collision shapes from mesh files. */
#include "io/asset/mesh/mesh_file.h"

typedef struct soup {
    OD_ARRAY(od_vec3) vertices;
    OD_ARRAY(uint32_t) indices;
    od_int_array part_triangles;
} soup;

static void free_soup(soup *all) {
    od_array_free(&all->vertices);
    od_array_free(&all->indices);
    od_array_free(&all->part_triangles);
}

static bool gather(const od_mesh_file *file, od_vec3 scale, soup *all) {
    if (!od_array_reserve(&all->vertices, file->vertex_count) ||
        !od_array_reserve(&all->indices, 3 * file->triangle_count) ||
        !od_array_resize(&all->part_triangles, file->object_count)) {
        return false;
    }
    memset(all->part_triangles.items, 0, (size_t)file->object_count * sizeof(int));
    for (int i = 0; i < file->pieces.count; i++) {
        od_mesh_piece piece = od_mesh_piece_scaled(&file->pieces.items[i], scale);
        od_mesh_piece_indices(&piece, all->vertices.count, all->indices.items + all->indices.count);
        all->indices.count += 3 * piece.mesh->triangle_count;
        all->part_triangles.items[piece.object] += piece.mesh->triangle_count;
        for (int v = 0; v < piece.mesh->vertex_count; v++) {
            all->vertices.items[all->vertices.count++] = od_mesh_piece_position(&piece, v);
        }
    }
    return true;
}

static bool is_flat(const od_vec3 *vertices, const uint32_t *indices, int triangle_count) {
    od_vec3 origin = vertices[indices[0]], widest = {0};
    for (int i = 0; i < 3 * triangle_count; i += 3) {
        od_vec3 corner = vertices[indices[i]];
        od_vec3 area = od_cross(od_sub(vertices[indices[i + 1]], corner),
                                od_sub(vertices[indices[i + 2]], corner));
        if (od_length_squared(area) > od_length_squared(widest)) {
            widest = area;
            origin = corner;
        }
    }
    od_vec3 normal = od_normalize(widest);
    double thickness = 0, width = 0;
    for (int i = 0; i < 3 * triangle_count; i++) {
        od_vec3 offset = od_sub(vertices[indices[i]], origin);
        thickness = fmax(thickness, fabs(od_dot(offset, normal)));
        width = fmax(width, od_length(offset));
    }
    return thickness <= 1e-5 * width;
}

/* CAD programs write one group for each face of a solid. Those are no parts to hull one by one. */
static bool objects_are_faces(const soup *all) {
    int flat = 0;
    const uint32_t *indices = all->indices.items;
    for (int i = 0; i < all->part_triangles.count; i++) {
        flat += is_flat(all->vertices.items, indices, all->part_triangles.items[i]);
        indices += 3 * all->part_triangles.items[i];
    }
    return 2 * flat >= all->part_triangles.count;
}

static void *make_mesh_shape(const od_asset_request *request) {
    const od_mesh_file *file = od_mesh_file_for(request);
    if (file &&
        od_assets_spend(request->assets, OD_SHAPE_TRIANGLES, file->triangle_count) != OD_OK) {
        return od_asset_made(NULL, request->path);
    }
    soup all = {0};
    od_shape *shape = NULL;
    if (file && gather(file, request->scale, &all)) {
        od_mesh_shape_def def = od_mesh_shape_defaults();
        def.vertices = all.vertices.items;
        def.vertex_count = all.vertices.count;
        def.indices = all.indices.items;
        def.triangle_count = all.indices.count / 3;
        if (all.part_triangles.count > 1 && !objects_are_faces(&all)) {
            def.part_triangles = all.part_triangles.items;
            def.part_count = all.part_triangles.count;
        }
        shape = od_asset_made(od_mesh_shape_create(&def), request->path);
    }
    free_soup(&all);
    return shape;
}

static void *make_hull(const od_asset_request *request) {
    const od_mesh_file *file = od_mesh_file_for(request);
    soup all = {0};
    od_shape *shape = NULL;
    if (file && gather(file, request->scale, &all)) {
        shape = od_convex_create(all.vertices.items, all.vertices.count, request->variant);
        od_asset_made(shape, request->path);
    }
    free_soup(&all);
    return shape;
}

od_shape *od_mesh_shape_load(od_assets *assets, const char *path, od_vec3 scale) {
    return od_assets_fetch(&(od_asset_request){assets, path, "mesh", scale, 0}, make_mesh_shape);
}

od_shape *od_convex_load(od_assets *assets, const char *path, od_vec3 scale, int max_vertices) {
    return od_assets_fetch(&(od_asset_request){assets, path, "hull", scale, max_vertices},
                           make_hull);
}
