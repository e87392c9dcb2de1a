/* Meshes to draw. */
#include "base/array.h"
#include "base/def.h"
#include "base/validate.h"
#include "geometry/indexing.h"
#include "geometry/vector.h"

#include <odeon/mesh.h>
#include <odeon/object.h>

OD_DEFINE_DEFAULTS(od_mesh, .crease_angle = 0.6);

typedef struct float3 {
    float x, y, z;
} float3;

typedef struct float2 {
    float u, v;
} float2;

struct od_mesh {
    OD_ARRAY(float3) positions, normals;
    OD_ARRAY(float2) uvs;
    uint32_t *indices;
    int triangle_count;
    od_bounds bounds;
};

static void destroy_mesh(void *object) {
    od_mesh *mesh = object;
    od_array_free(&mesh->positions);
    od_array_free(&mesh->normals);
    od_array_free(&mesh->uvs);
    free(mesh->indices);
}

static const od_class mesh_class = {.name = "mesh", .destroy = destroy_mesh, .shared = true};

static od_vec3 read_vector(const float *values, int index) {
    return od_v3(values[3 * index], values[3 * index + 1], values[3 * index + 2]);
}

static float3 narrow(od_vec3 v) {
    return (float3){(float)v.x, (float)v.y, (float)v.z};
}

/* Appends a copy of a given vertex, with a normal. */
static bool add_vertex(od_mesh *mesh, const od_mesh_def *def, int given, od_vec3 normal) {
    return od_array_push(&mesh->positions, narrow(read_vector(def->positions, given))) &&
           od_array_push(&mesh->normals, narrow(normal)) &&
           (!def->uvs ||
            od_array_push(&mesh->uvs, (float2){def->uvs[2 * given], def->uvs[2 * given + 1]}));
}

static od_vec3 unit_or_up(od_vec3 v) {
    return od_length_squared(v) > 0 ? od_normalize(v) : od_v3(0, 0, 1);
}

static bool copy_vertices(od_mesh *mesh, const od_mesh_def *def) {
    for (int i = 0; i < def->vertex_count; i++) {
        od_vec3 normal = read_vector(def->normals, i);
        if (!od_require_vector("normals", normal) ||
            !add_vertex(mesh, def, i, unit_or_up(normal))) {
            return false;
        }
    }
    memcpy(mesh->indices, def->indices, 3 * (size_t)def->triangle_count * sizeof *mesh->indices);
    return true;
}

/* The triangles around one place, by the index of their corner there. */
typedef struct fan {
    const int *corners;
    int count;
    const od_vec3 *face_normals;
    const double *corner_angles;
} fan;

/* The mean of the fan's triangles that bend little from one of them, weighted by angle. */
static od_vec3 smooth_normal(const fan *around, od_vec3 own, double least_cosine) {
    od_vec3 sum = od_vec3_all(0);
    for (int i = 0; i < around->count; i++) {
        od_vec3 other = around->face_normals[around->corners[i] / 3];
        if (od_dot(own, other) >= least_cosine) {
            sum = od_add_scaled(sum, other, around->corner_angles[around->corners[i]]);
        }
    }
    return unit_or_up(od_length_squared(sum) > 0 ? sum : own);
}

/* Corners share a vertex where they had the same given one and get the same normal. */
static bool shade_fan(od_mesh *mesh, const od_mesh_def *def, const fan *around) {
    enum { LARGEST_SMOOTH_FAN = 256 }; /* the work grows with the square */
    bool smooth = around->count <= LARGEST_SMOOTH_FAN;
    double least_cosine = cos(def->crease_angle) - 1e-9;
    for (int i = 0; i < around->count; i++) {
        int corner = around->corners[i];
        od_vec3 own = around->face_normals[corner / 3];
        od_vec3 normal = smooth ? smooth_normal(around, own, least_cosine) : unit_or_up(own);
        uint32_t vertex = (uint32_t)mesh->positions.count;
        for (int earlier = 0; smooth && earlier < i; earlier++) {
            int twin = around->corners[earlier];
            float3 other = mesh->normals.items[mesh->indices[twin]];
            if (def->indices[twin] == def->indices[corner] &&
                od_length_squared(od_sub(normal, od_v3(other.x, other.y, other.z))) < 1e-10) {
                vertex = mesh->indices[twin];
            }
        }
        mesh->indices[corner] = vertex;
        if (vertex == (uint32_t)mesh->positions.count &&
            !add_vertex(mesh, def, (int)def->indices[corner], normal)) {
            return false;
        }
    }
    return true;
}

static void measure_triangles(const od_mesh_def *def, const od_vec3 *points, od_vec3 *face_normals,
                              double *corner_angles) {
    for (int t = 0; t < def->triangle_count; t++) {
        const uint32_t *indices = def->indices + 3 * t;
        od_vec3 corners[3] = {points[indices[0]], points[indices[1]], points[indices[2]]};
        od_vec3 cross = od_triangle_cross(corners);
        face_normals[t] = od_normalize(cross);
        for (int k = 0; k < 3; k++) {
            corner_angles[3 * t + k] =
                atan2(od_length(cross), od_dot(od_sub(corners[(k + 1) % 3], corners[k]),
                                               od_sub(corners[(k + 2) % 3], corners[k])));
        }
    }
}

static bool shade_vertices(od_mesh *mesh, const od_mesh_def *def, const od_vec3 *points) {
    int corner_count = 3 * def->triangle_count, *starts = NULL, *members = NULL;
    int *twins = od_find_twins(points, def->vertex_count);
    int *places = od_allocate_zeroed(corner_count, sizeof *places);
    od_vec3 *face_normals = od_allocate_zeroed(def->triangle_count, sizeof *face_normals);
    double *corner_angles = od_allocate_zeroed(corner_count, sizeof *corner_angles);
    bool sound = twins && places && face_normals && corner_angles;
    if (sound) {
        measure_triangles(def, points, face_normals, corner_angles);
        for (int i = 0; i < corner_count; i++) {
            places[i] = twins[def->indices[i]];
        }
        sound = od_group_by_key(places, corner_count, def->vertex_count, &starts, &members);
    }
    for (int v = 0; sound && v < def->vertex_count; v++) {
        fan around = {members + starts[v], starts[v + 1] - starts[v], face_normals, corner_angles};
        sound = shade_fan(mesh, def, &around);
    }
    free(twins);
    free(places);
    free(face_normals);
    free(corner_angles);
    free(starts);
    free(members);
    return sound;
}

static bool require_uvs(const od_mesh_def *def) {
    bool valid = true;
    for (int i = 0; valid && def->uvs && i < 2 * def->vertex_count; i++) {
        valid = od_require_finite("uvs", def->uvs[i]);
    }
    return valid;
}

od_mesh *od_mesh_create(const od_mesh_def *def) {
    od_mesh_def full;
    if (od_def_read(od_mesh, &full, def) != OD_OK ||
        !od_require_given("positions", full.positions) ||
        !od_require_within("vertex_count", full.vertex_count, 1, INT_MAX / 3) ||
        !od_require_triangles(full.indices, full.triangle_count, full.vertex_count) ||
        !od_require_within("crease_angle", full.crease_angle, 0, OD_PI) || !require_uvs(&full)) {
        return NULL;
    }
    od_mesh *mesh = od_object_create(&mesh_class, sizeof *mesh);
    od_vec3 *points = mesh ? od_allocate_zeroed(full.vertex_count, sizeof *points) : NULL;
    if (!points) {
        return NULL;
    }
    for (int i = 0; i < full.vertex_count; i++) {
        points[i] = read_vector(full.positions, i);
    }
    mesh->bounds = od_bounds_of_points(points, full.vertex_count);
    mesh->triangle_count = full.triangle_count;
    mesh->indices = od_allocate_zeroed(full.triangle_count, 3 * sizeof *mesh->indices);
    bool made = mesh->indices && od_require_points("positions", points, full.vertex_count) &&
                (full.normals ? copy_vertices(mesh, &full) : shade_vertices(mesh, &full, points));
    free(points);
    return made ? mesh : NULL;
}

int od_mesh_vertex_count(const od_mesh *mesh) {
    return mesh ? mesh->positions.count : 0;
}

int od_mesh_triangle_count(const od_mesh *mesh) {
    return mesh ? mesh->triangle_count : 0;
}

const float *od_mesh_positions(const od_mesh *mesh) {
    return mesh ? (const float *)mesh->positions.items : NULL;
}

const float *od_mesh_normals(const od_mesh *mesh) {
    return mesh ? (const float *)mesh->normals.items : NULL;
}

const float *od_mesh_uvs(const od_mesh *mesh) {
    return mesh ? (const float *)mesh->uvs.items : NULL;
}

const uint32_t *od_mesh_indices(const od_mesh *mesh) {
    return mesh ? mesh->indices : NULL;
}

od_bounds od_mesh_bounds(const od_mesh *mesh) {
    return mesh ? mesh->bounds : (od_bounds){0};
}
