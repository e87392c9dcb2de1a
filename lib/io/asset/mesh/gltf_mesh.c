/* A glTF primitive's triangles, after its morph targets and then its skin. */
#include "io/asset/mesh/gltf.h"

#include "io/asset/mesh/draco.h"

#include <stdio.h>

enum { TRIANGLES = 4, TRIANGLE_STRIP, TRIANGLE_FAN }; /* modes; points and lines come before */

typedef struct primitive {
    od_gltf *file;
    const json_t *json, *compression;
    const od_gltf_pose *pose;
    od_draco *decoded;
    od_gltf_array positions, normals, uvs, indices; /* all but the first may have no numbers */
    bool is_mirrored;
} primitive;

/* Of the primitive's attributes or of a morph target, which is never compressed. */
static bool read_stored(const primitive *p, const json_t *attributes, const char *name, int width,
                        od_gltf_array *array) {
    od_gltf *file = p->file;
    const json_t *accessor =
        od_gltf_follow(file, "accessors", json_object_get(attributes, name), NULL);
    double id = attributes == json_object_get(p->json, "attributes")
                    ? od_json_number(json_object_get(p->compression, "attributes"), name, -1)
                    : -1;
    bool read = accessor &&
                (id < 0 ? od_gltf_read_accessor(file, accessor, width, array)
                        : od_gltf_allocate(file, od_draco_vertex_count(p->decoded), width, array) &&
                              (od_draco_get_attribute(p->decoded, (uint32_t)fmin(id, UINT32_MAX),
                                                      width, array->numbers) ||
                               od_import_fail("the Draco data lacks %s", name)));

    /* Exporters forget to say so, where glTF allows no other meaning. */
    if (read && (json_is_true(json_object_get(accessor, "normalized")) ||
                 (od_starts_with(name, "TEXCOORD") && !file->is_quantized))) {
        od_gltf_normalize(accessor, array);
    }
    return read;
}

static bool add_morph_targets(const primitive *p, const char *name, od_gltf_array *array) {
    const json_t *targets = json_object_get(p->json, "targets");
    bool read = od_import_count_numbers(p->file->import, (double)json_array_size(targets));
    for (size_t i = 0; read && i < json_array_size(targets); i++) {
        const json_t *target = json_array_get(targets, i);
        double weight = json_number_value(json_array_get(p->pose->weights, i));
        od_gltf_array change = {0};
        read = weight == 0 || !json_object_get(target, name) ||
               read_stored(p, target, name, array->width, &change);
        int count = change.count < array->count ? change.count : array->count;
        for (int k = 0; read && k < count * array->width; k++) {
            array->numbers[k] += weight * change.numbers[k];
        }
        free(change.numbers);
    }
    return read;
}

/* The array stays empty if the primitive has no such attribute. */
static bool read_attribute(const primitive *p, const char *name, int width, od_gltf_array *array) {
    const json_t *attributes = json_object_get(p->json, "attributes");
    return !json_object_get(attributes, name) ||
           (read_stored(p, attributes, name, width, array) && add_morph_targets(p, name, array));
}

static bool read_numbered(const primitive *p, const char *semantic, int set, int width,
                          od_gltf_array *array) {
    char name[32];
    snprintf(name, sizeof name, "%s_%d", semantic, set);
    return read_attribute(p, name, width, array);
}

static bool read_uvs(primitive *p, const od_gltf_mapping *mapping) {
    if (!read_numbered(p, "TEXCOORD", mapping ? mapping->set : 0, 2, &p->uvs) ||
        (!p->uvs.numbers && !read_numbered(p, "TEXCOORD", 0, 2, &p->uvs))) {
        return false;
    }
    for (int i = 0; mapping && i < p->uvs.count; i++) {
        double *uv = p->uvs.numbers + 2 * i, u = uv[0], v = uv[1];
        for (int k = 0; k < 2; k++) {
            uv[k] = mapping->rows[k][0] * u + mapping->rows[k][1] * v + mapping->rows[k][2];
        }
    }
    return true;
}

typedef struct blend {
    od_affine sum;
    double weight;
} blend;

static void add_joint(blend *b, const od_affine *joint, double weight) {
    const od_mat3 *m = &joint->linear, *sum = &b->sum.linear;
    b->sum = (od_affine){{od_add_scaled(sum->x, m->x, weight), od_add_scaled(sum->y, m->y, weight),
                          od_add_scaled(sum->z, m->z, weight)},
                         od_add_scaled(b->sum.offset, joint->offset, weight)};
    b->weight += weight;
}

/* A set gives each vertex four joints. `*more` becomes false if there is no such set. */
static bool add_joint_set(const primitive *p, int set, blend *blends, bool *more) {
    od_gltf_array joints = {0}, weights = {0};
    bool read = read_numbered(p, "JOINTS", set, 4, &joints) &&
                read_numbered(p, "WEIGHTS", set, 4, &weights);
    *more = joints.numbers && weights.numbers;
    if (read && *more &&
        (joints.count < p->positions.count || weights.count < p->positions.count)) {
        read = od_import_fail("a skinned mesh has fewer joints or weights than vertices");
    }
    for (int i = 0; read && *more && i < 4 * p->positions.count; i++) {
        double joint = joints.numbers[i];
        if (joint >= 0 && joint < p->pose->joint_count) {
            add_joint(&blends[i / 4], &p->pose->joints[(int)joint], weights.numbers[i]);
        } else if (weights.numbers[i] != 0) {
            read = od_import_fail("a vertex names joint %g of %d", joint, p->pose->joint_count);
        }
    }
    free(joints.numbers);
    free(weights.numbers);
    return read;
}

static void store(double *to, od_vec3 v) {
    memcpy(to, (double[]){v.x, v.y, v.z}, 3 * sizeof *to);
}

/* Linear blend skinning, with weights made to sum to one. A vertex without any stays. */
static bool apply_skin(primitive *p) {
    blend *blends = calloc((size_t)p->positions.count + 1, sizeof *blends);
    if (!blends) {
        return od_out_of_memory() == OD_OK;
    }
    bool read = true, more = true;
    for (int set = 0; read && more; set++) {
        read = add_joint_set(p, set, blends, &more);
    }
    for (int i = 0; read && i < p->positions.count; i++) {
        if (blends[i].weight > 0) {
            double *position = p->positions.numbers + 3 * i;
            od_vec3 sum = od_affine_apply(&blends[i].sum, od_vec3_at(position));
            store(position, od_scale(sum, 1 / blends[i].weight));
        }
        if (blends[i].weight > 0 && i < p->normals.count) {
            double *normal = p->normals.numbers + 3 * i;
            store(normal, od_affine_normal(&blends[i].sum, od_vec3_at(normal)));
        }
    }
    p->is_mirrored = od_affine_mirrors(&blends[0].sum);
    free(blends);
    return read;
}

static bool decompress(primitive *p) {
    od_bytes bytes = {0};
    if (!od_gltf_read_view(p->file, json_object_get(p->compression, "bufferView"), &bytes)) {
        return false;
    }
    p->decoded = od_draco_decode(bytes.data, bytes.size);
    if (!p->decoded) {
        return od_import_fail("the Draco data is damaged, or too large for the memory");
    }
    double triangles = od_draco_triangle_count(p->decoded);
    if (!od_require_triangle_limit(triangles) ||
        !od_gltf_allocate(p->file, 3 * triangles, 1, &p->indices)) {
        return false;
    }
    od_draco_get_indices(p->decoded, p->indices.numbers);
    return true;
}

static bool read_indices(primitive *p) {
    const json_t *reference = json_object_get(p->json, "indices");
    const json_t *accessor =
        reference ? od_gltf_follow(p->file, "accessors", reference, NULL) : NULL;
    return !reference || (accessor && od_gltf_read_accessor(p->file, accessor, 1, &p->indices));
}

static const double *element_at(const od_gltf_array *array, double index) {
    return index >= 0 && index < array->count
               ? array->numbers + (size_t)index * (size_t)array->width
               : NULL;
}

static bool add_triangle(primitive *p, const int corners[3]) {
    od_import *import = p->file->import;
    double vertices[3];
    for (int i = 0; i < 3; i++) {
        int corner = corners[p->is_mirrored ? 2 - i : i];
        vertices[i] = p->indices.numbers ? p->indices.numbers[corner] : corner;
        if (!element_at(&p->positions, vertices[i])) {
            if (!p->file->has_warned) {
                od_warn("%s: triangles that name missing vertices are left out", import->path);
            }
            p->file->has_warned = true;
            return true;
        }
    }
    bool added = true;
    for (int i = 0; added && i < 3; i++) {
        added =
            od_add_corner(&import->builder, element_at(&p->positions, vertices[i]),
                          element_at(&p->normals, vertices[i]), element_at(&p->uvs, vertices[i]));
    }
    return added && od_end_polygon(&import->builder);
}

static bool add_triangles(primitive *p, double mode) {
    int count = p->indices.numbers ? p->indices.count : p->positions.count;
    bool added = true;
    for (int i = 0; added && i + 2 < count; i += mode == TRIANGLES ? 3 : 1) {
        int flip = mode == TRIANGLE_STRIP ? i % 2 : 0;
        added = add_triangle(p, (int[]){mode == TRIANGLE_FAN ? 0 : i, i + 1 + flip, i + 2 - flip});
    }
    return added;
}

static bool read_triangles(primitive *p, int material, double mode) {
    if (!(p->compression ? decompress(p) : read_indices(p)) ||
        !read_attribute(p, "POSITION", 3, &p->positions)) {
        return false;
    }
    if (p->positions.count > OD_ASSET_MAX_VERTICES) {
        return od_import_fail_past("vertices", OD_ASSET_MAX_VERTICES);
    }
    return read_attribute(p, "NORMAL", 3, &p->normals) &&
           read_uvs(p, material >= 0 ? &p->file->mappings[material] : NULL) &&
           (!p->pose->joints || apply_skin(p)) &&
           add_triangles(p, p->compression ? TRIANGLES : mode);
}

const od_file_mesh *od_gltf_read_primitive(od_gltf *file, const json_t *json, int material,
                                           const od_gltf_pose *pose) {
    primitive p = {file, json, od_gltf_extension(json, "KHR_draco_mesh_compression"), pose};
    double mode = od_json_number(json, "mode", TRIANGLES);
    bool is_surface = (mode == TRIANGLES || mode == TRIANGLE_STRIP || mode == TRIANGLE_FAN) &&
                      json_object_get(json_object_get(json, "attributes"), "POSITION");
    bool read = !is_surface || read_triangles(&p, material, mode);
    od_draco_free(p.decoded);
    free(p.positions.numbers);
    free(p.normals.numbers);
    free(p.uvs.numbers);
    free(p.indices.numbers);
    return read ? od_end_mesh(&file->import->builder, &file->import->file->arena) : NULL;
}
