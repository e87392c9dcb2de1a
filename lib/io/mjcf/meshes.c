/* <mesh>: its triangles, from a file or from its attributes, and the shapes that are made of them.
 */
#include "io/mjcf/reader.h"

#include "base/path.h"
#include "base/read_file.h"
#include "geometry/indexing.h"
#include "geometry/shape.h"
#include "io/asset/mesh/mesh_file.h"

static bool make_room(od_mjcf_mesh *mesh, int vertex_count, int triangle_count, bool has_uvs) {
    const od_mjcf_item *item = &mesh->asset->item;
    if (od_assets_spend(item->reader->def.assets, OD_SHAPE_TRIANGLES, triangle_count) != OD_OK) {
        return false;
    }
    mesh->vertex_count = vertex_count;
    mesh->triangle_count = triangle_count;
    mesh->vertices = od_mjcf_allocate(item, (size_t)vertex_count, sizeof *mesh->vertices);
    mesh->indices = od_mjcf_allocate(item, 3 * (size_t)triangle_count, sizeof *mesh->indices);
    mesh->uvs =
        has_uvs ? od_mjcf_allocate(item, 2 * (size_t)vertex_count, sizeof *mesh->uvs) : NULL;
    return !item->reader->failed;
}

static bool set_corner(od_mjcf_mesh *mesh, int corner, double vertex) {
    if (!(vertex >= 0 && vertex < mesh->vertex_count && vertex == floor(vertex))) {
        od_fail(OD_INVALID, "a face has the vertex %g, but there are %d", vertex,
                mesh->vertex_count);
        return false;
    }
    mesh->indices[corner] = (uint32_t)vertex;
    return true;
}

static bool read_attributes(od_mjcf_mesh *mesh) {
    const od_mjcf_item *item = &mesh->asset->item;
    int coordinates = 0, corners = 0, uv_count = 0;
    const double *vertices = od_mjcf_list(item, "vertex", &coordinates);
    const double *faces = od_mjcf_list(item, "face", &corners);
    const double *uvs = od_mjcf_list(item, "texcoord", &uv_count);
    if (coordinates % 3 != 0 || corners % 3 != 0 || coordinates < 12) {
        od_mjcf_fail(item->reader, item->top.element,
                     "<mesh> needs a file, or four vertices or more, with three numbers for each "
                     "vertex and face");
    }
    if (item->reader->failed ||
        !make_room(mesh, coordinates / 3, corners / 3, uv_count == coordinates / 3 * 2)) {
        return false;
    }
    for (int i = 0; i < mesh->vertex_count; i++) {
        mesh->vertices[i] = od_v3(vertices[3 * i], vertices[3 * i + 1], vertices[3 * i + 2]);
    }
    for (int i = 0; mesh->uvs && i < uv_count; i++) {
        mesh->uvs[i] = (float)uvs[i];
    }
    bool is_sound = true;
    for (int i = 0; i < corners && is_sound; i++) {
        is_sound = set_corner(mesh, i, faces[i]);
    }
    return is_sound;
}

/* MuJoCo's own format: four counts, and then positions, normals, texture coordinates and faces. */
static bool decode_msh(od_mjcf_mesh *mesh, const od_text *bytes, const char *path) {
    int32_t counts[4] = {0};
    memcpy(counts, od_text_string(bytes), bytes->length < sizeof counts ? 0 : sizeof counts);
    int64_t uvs_at = 4 + 3 * ((int64_t)counts[0] + counts[1]),
            faces_at = uvs_at + 2 * (int64_t)counts[2];
    if (counts[0] < 4 || counts[1] < 0 || counts[2] < 0 || counts[3] < 0 ||
        (int64_t)bytes->length != 4 * (faces_at + 3 * (int64_t)counts[3])) {
        od_fail(OD_INVALID, "%s: the size of this MSH file does not agree with its counts", path);
        return false;
    }
    bool is_sound = make_room(mesh, counts[0], counts[3], counts[2] == counts[0]);
    for (int i = 0; i < mesh->vertex_count && is_sound; i++) {
        float position[3];
        memcpy(position, bytes->data + sizeof counts + (size_t)i * sizeof position,
               sizeof position);
        mesh->vertices[i] = od_v3(position[0], position[1], position[2]);
    }
    if (is_sound && mesh->uvs) {
        memcpy(mesh->uvs, bytes->data + 4 * uvs_at,
               2 * (size_t)mesh->vertex_count * sizeof *mesh->uvs);
    }
    for (int i = 0; i < 3 * mesh->triangle_count && is_sound; i++) {
        int32_t vertex = 0;
        memcpy(&vertex, bytes->data + 4 * (faces_at + i), sizeof vertex);
        is_sound = set_corner(mesh, i, vertex);
    }
    return is_sound;
}

static bool read_msh(od_mjcf_mesh *mesh, const char *path) {
    od_text bytes = {0};
    bool read =
        od_read_file(path, OD_ASSET_MAX_BYTES, &bytes) == OD_OK && decode_msh(mesh, &bytes, path);
    od_text_free(&bytes);
    return read;
}

static bool read_file(od_mjcf_mesh *mesh, const char *path) {
    const od_mesh_file *file = od_mesh_file_for(
        &(od_asset_request){mesh->asset->item.reader->def.assets, path, .scale = {1, 1, 1}});
    if (!file || !make_room(mesh, file->vertex_count, file->triangle_count,
                            file->pieces.items[0].mesh->has_uvs)) {
        return false;
    }
    int vertex = 0;
    uint32_t *indices = mesh->indices;
    for (const od_mesh_piece *piece = file->pieces.items;
         piece < file->pieces.items + file->pieces.count; piece++) {
        od_mesh_piece_indices(piece, (uint32_t)vertex, indices);
        indices += 3 * piece->mesh->triangle_count;
        for (int i = 0; i < piece->mesh->vertex_count; i++, vertex++) {
            mesh->vertices[vertex] = od_mesh_piece_position(piece, i);
            if (mesh->uvs) {
                memcpy(&mesh->uvs[2 * vertex], piece->mesh->vertices[i].uv, 2 * sizeof *mesh->uvs);
            }
        }
    }
    mesh->path = path;
    return true;
}

/* Into the frame that `refpos` and `refquat` give, and then to scale. */
static bool place_vertices(od_mjcf_mesh *mesh) {
    const od_mjcf_item *item = &mesh->asset->item;
    od_pose reference = {od_mjcf_vector(item, "refpos", od_v3(0, 0, 0)),
                         od_mjcf_quaternion(item, "refquat")};
    od_vec3 scale = mesh->scale = od_mjcf_vector(item, "scale", od_v3(1, 1, 1));
    if (od_length(reference.position) > 0 || fabs(reference.rotation.w) < 1) {
        mesh->path = NULL;
    }
    for (int i = 0; i < mesh->vertex_count; i++) {
        od_vec3 local = od_pose_unapply(reference, mesh->vertices[i]);
        mesh->vertices[i] = od_v3(local.x * scale.x, local.y * scale.y, local.z * scale.z);
    }
    for (int i = 0; scale.x * scale.y * scale.z < 0 && i < 3 * mesh->triangle_count; i += 3) {
        uint32_t first = mesh->indices[i];
        mesh->indices[i] = mesh->indices[i + 1];
        mesh->indices[i + 1] = first;
    }
    return od_require_points("vertex", mesh->vertices, mesh->vertex_count);
}

static int corner_limit(const od_mjcf_mesh *mesh) {
    int most = od_mjcf_integer(&mesh->asset->item, "maxhullvert", -1);
    return most == -1 || most > OD_CONVEX_MAX_VERTICES ? OD_CONVEX_DEFAULT_VERTICES : most;
}

bool od_mjcf_wrap_mesh(const od_mjcf_mesh *mesh, od_mjcf_mesh *wrapped) {
    int most = corner_limit(mesh);
    const od_shape *shape = most == OD_CONVEX_DEFAULT_VERTICES
                                ? od_exact_hull_create(mesh->vertices, mesh->vertex_count)
                                : od_convex_create(mesh->vertices, mesh->vertex_count, most);
    if (!shape) {
        return false;
    }
    const od_hull *hull = &shape->hull;
    const od_hull_face *last = &hull->faces[hull->face_count - 1];
    *wrapped = (od_mjcf_mesh){mesh->asset};
    if (!make_room(wrapped, hull->vertex_count, last->first + last->count - 2 * hull->face_count,
                   false)) {
        return false;
    }
    memcpy(wrapped->vertices, hull->vertices, (size_t)hull->vertex_count * sizeof *hull->vertices);
    uint32_t *next = wrapped->indices;
    for (const od_hull_face *face = hull->faces; face <= last; face++) {
        const int *corners = hull->corners + face->first;
        for (int i = 2; i < face->count; i++) {
            *next++ = (uint32_t)corners[0];
            *next++ = (uint32_t)corners[i - 1];
            *next++ = (uint32_t)corners[i];
        }
    }
    return true;
}

static void *load_mesh(od_mjcf_asset *asset) {
    const od_mjcf_item *item = &asset->item;
    od_mjcf_mesh *mesh = od_mjcf_allocate(item, 0, sizeof *mesh);
    const char *path = od_mjcf_text(item, "file") ? od_mjcf_file_path(item, "meshdir") : NULL;
    if (item->reader->failed) {
        return NULL;
    }
    mesh->asset = asset;
    bool read = !path                                 ? read_attributes(mesh)
                : od_path_has_extension(path, ".msh") ? read_msh(mesh, path)
                                                      : read_file(mesh, path);
    if (!read || !place_vertices(mesh)) {
        return NULL;
    }
    od_mjcf_mesh points = *mesh;
    return mesh->triangle_count > 0 || od_mjcf_wrap_mesh(&points, mesh) ? mesh : NULL;
}

od_mjcf_mesh *od_mjcf_mesh_of(od_mjcf_asset *asset) {
    return od_mjcf_load_asset(asset, load_mesh);
}

static const void *made_of(const od_mjcf_mesh *mesh, const void *object) {
    if (!object && !mesh->asset->item.reader->failed) {
        od_fail_within("mesh \"%s\"", mesh->asset->name);
    }
    return object;
}

const od_shape *od_mjcf_mesh_hull(od_mjcf_mesh *mesh) {
    if (!mesh->hull && !mesh->asset->item.reader->failed) {
        mesh->hull = od_convex_create(mesh->vertices, mesh->vertex_count, corner_limit(mesh));
    }
    return made_of(mesh, mesh->hull);
}

const od_shape *od_mjcf_mesh_surface(od_mjcf_mesh *mesh) {
    od_mesh_shape_def def = od_mesh_shape_defaults();
    def.vertices = mesh->vertices;
    def.vertex_count = mesh->vertex_count;
    def.indices = mesh->indices;
    def.triangle_count = mesh->triangle_count;
    mesh->surface = mesh->surface ? mesh->surface : od_mesh_shape_create(&def);
    return made_of(mesh, mesh->surface);
}

const od_mesh *od_mjcf_mesh_to_draw(od_mjcf_mesh *mesh) {
    float *positions = mesh->drawn
                           ? NULL
                           : od_mjcf_allocate(&mesh->asset->item, 3 * (size_t)mesh->vertex_count,
                                              sizeof *positions);
    if (positions) {
        for (int i = 0; i < 3 * mesh->vertex_count; i++) {
            positions[i] = (float)od_component(mesh->vertices[i / 3], i % 3);
        }
        od_mesh_def def = od_mesh_defaults();
        def.positions = positions;
        def.uvs = mesh->uvs;
        def.vertex_count = mesh->vertex_count;
        def.indices = mesh->indices;
        def.triangle_count = mesh->triangle_count;
        mesh->drawn = od_mesh_create(&def);
    }
    return made_of(mesh, mesh->drawn);
}
