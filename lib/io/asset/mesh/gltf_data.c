/* A glTF file's buffers, the views of them, and the accessors that give them a type. */
#include "io/asset/mesh/gltf.h"

typedef enum component_type {
    BYTE = 5120,
    UNSIGNED_BYTE,
    SHORT,
    UNSIGNED_SHORT,
    UNSIGNED_INT = 5125,
    FLOAT,
} component_type;

/* Elements at even steps, all of which lie within their view. */
typedef struct elements {
    const uint8_t *first;
    size_t stride;
    component_type type;
} elements;

void *od_gltf_table(od_gltf *file, const char *list, size_t item_size) {
    size_t count = json_array_size(json_object_get(file->root, list));
    return od_arena_allocate(&file->arena, (count + 1) * item_size);
}

json_t *od_gltf_follow(const od_gltf *file, const char *list, const json_t *reference, int *index) {
    const json_t *items = json_object_get(file->root, list);
    double place = json_is_number(reference) ? json_number_value(reference) : -1;
    if (!(place >= 0 && place < (double)json_array_size(items))) {
        od_import_fail("this glTF file is damaged: it refers to an item that \"%s\" lacks", list);
        return NULL;
    }
    if (index) {
        *index = (int)place;
    }
    return json_array_get(items, (size_t)place);
}

bool od_gltf_decode_uri(const char *uri, od_text *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *text = strstr(uri, ";base64,");
    if (!text) {
        return od_import_fail("a data URI is not in base64");
    }
    if (!od_text_reserve(bytes, strlen(text))) {
        return od_text_status(bytes) == OD_OK;
    }
    uint32_t bits = 0;
    int pending = 0;
    for (text += strlen(";base64,"); *text && *text != '='; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit && (unsigned char)*text > ' ') {
            return od_import_fail("a data URI holds what is not base64");
        }
        bits = digit ? bits << 6 | (uint32_t)(digit - digits) : bits;
        pending += digit ? 6 : 0;
        if (pending >= 8) {
            pending -= 8;
            od_text_append_char(bytes, (char)(bits >> pending));
        }
    }
    return true;
}

static bool read_buffer(od_gltf *file, const json_t *reference, od_bytes *bytes) {
    int index = 0;
    const json_t *buffer = od_gltf_follow(file, "buffers", reference, &index);
    const char *uri = od_json_text(buffer, "uri");
    if (!buffer || !*uri) {
        *bytes = index == 0 ? file->binary_chunk : (od_bytes){0};
        return buffer != NULL;
    }
    od_text *contents = &file->buffers[index];
    if (!contents->data && !(od_starts_with(uri, "data:")
                                 ? od_gltf_decode_uri(uri, contents)
                                 : od_import_named_file(file->import, uri, contents) == OD_OK)) {
        od_fail(od_last_status() == OD_NO_MEMORY ? OD_NO_MEMORY : OD_INVALID, "%s",
                od_last_error());
        return false;
    }
    *bytes = (od_bytes){(const uint8_t *)contents->data, contents->length};
    return true;
}

static bool narrow(od_bytes *bytes, double offset, double size) {
    if (!bytes->data || offset < 0 || size < 0 || offset + size > (double)bytes->size) {
        return od_import_fail(
            "this glTF file is damaged or cut short: data lies outside its buffer");
    }
    *bytes = (od_bytes){bytes->data + (size_t)offset, (size_t)size};
    return true;
}

bool od_gltf_read_view(od_gltf *file, const json_t *reference, od_bytes *bytes) {
    const json_t *view = od_gltf_follow(file, "bufferViews", reference, NULL);
    return view && read_buffer(file, json_object_get(view, "buffer"), bytes) &&
           narrow(bytes, od_json_number(view, "byteOffset", 0),
                  od_json_number(view, "byteLength", 0));
}

/* 0 for a type that glTF lacks. */
static size_t size_of(double type) {
    return type == BYTE || type == UNSIGNED_BYTE     ? 1
           : type == SHORT || type == UNSIGNED_SHORT ? 2
           : type == UNSIGNED_INT || type == FLOAT   ? 4
                                                     : 0;
}

/* The types are SCALAR, VEC2 to VEC4, and MAT2 to MAT4. */
static int width_of(const json_t *accessor) {
    const char *type = od_json_text(accessor, "type");
    int side = strlen(type) == 4 && strchr("234", type[3]) ? type[3] - '0' : 1;
    return type[0] == 'M' ? side * side : side;
}

/* `holder` has the view and the offset, and `typed` the component type. */
static bool find_elements(od_gltf *file, const json_t *holder, const json_t *typed, int width,
                          double count, elements *found) {
    const json_t *reference = json_object_get(holder, "bufferView");
    double type = od_json_number(typed, "componentType", 0);
    double size = (double)size_of(type) * width;
    od_bytes bytes = {0};
    if (size == 0) {
        return od_import_fail("an accessor has the unknown componentType %g", type);
    }
    if (!od_gltf_read_view(file, reference, &bytes)) {
        return false;
    }
    const json_t *view = od_gltf_follow(file, "bufferViews", reference, NULL);
    double stride =
        fmin(fmax(floor(od_json_number(view, "byteStride", 0)), size), OD_ASSET_MAX_BYTES);
    bool fits = narrow(&bytes, od_json_number(holder, "byteOffset", 0),
                       count > 0 ? (ceil(count) - 1) * stride + size : 0);
    *found = (elements){bytes.data, (size_t)stride, (component_type)type};
    return fits;
}

static double component_at(const elements *from, size_t index, int component) {
    union {
        int8_t i8;
        uint8_t u8;
        int16_t i16;
        uint16_t u16;
        uint32_t u32;
        float f32;
    } value = {.u32 = 0};
    size_t size = size_of(from->type);
    memcpy(&value, from->first + index * from->stride + (size_t)component * size, size);
    switch (from->type) {
    case BYTE:
        return value.i8;
    case UNSIGNED_BYTE:
        return value.u8;
    case SHORT:
        return value.i16;
    case UNSIGNED_SHORT:
        return value.u16;
    case UNSIGNED_INT:
        return value.u32;
    default:
        return value.f32;
    }
}

static void copy_element(const elements *from, size_t index, od_gltf_array *to, size_t place) {
    for (int i = 0; i < to->width; i++) {
        to->numbers[place * (size_t)to->width + (size_t)i] = component_at(from, index, i);
    }
}

static bool apply_sparse(od_gltf *file, const json_t *accessor, od_gltf_array *array) {
    const json_t *sparse = json_object_get(accessor, "sparse");
    const json_t *indices = json_object_get(sparse, "indices");
    double count = od_json_number(sparse, "count", 0);
    elements places = {0}, values = {0};
    if (!(count > 0)) {
        return true;
    }
    if (!od_import_count_numbers(file->import, fmax(count - array->count, 0)) ||
        !find_elements(file, indices, indices, 1, count, &places) ||
        !find_elements(file, json_object_get(sparse, "values"), accessor, width_of(accessor), count,
                       &values)) {
        return false;
    }
    for (size_t i = 0; i < (size_t)count; i++) {
        double place = component_at(&places, i, 0);
        if (!(place >= 0 && place < array->count)) {
            return od_import_fail("a sparse accessor names element %g of %d", place, array->count);
        }
        copy_element(&values, i, array, (size_t)place);
    }
    return true;
}

bool od_gltf_allocate(od_gltf *file, double count, int width, od_gltf_array *array) {
    count = fmax(count, 0);
    if (!od_import_count_numbers(file->import, count * width)) {
        return false;
    }
    *array = (od_gltf_array){calloc((size_t)count + 1, (size_t)width * sizeof(double)), (int)count,
                             width};
    return array->numbers || od_out_of_memory() == OD_OK;
}

/* Without a view, the elements start as zero. */
bool od_gltf_read_accessor(od_gltf *file, const json_t *accessor, int width, od_gltf_array *array) {
    if (width_of(accessor) < width) {
        return od_import_fail("an accessor has the type \"%.20s\" where %d numbers are needed",
                              od_json_text(accessor, "type"), width);
    }
    if (!od_gltf_allocate(file, od_json_number(accessor, "count", 0), width, array)) {
        return false;
    }
    if (json_object_get(accessor, "bufferView")) {
        elements stored = {0};
        if (!find_elements(file, accessor, accessor, width_of(accessor), array->count, &stored)) {
            return false;
        }
        for (size_t i = 0; i < (size_t)array->count; i++) {
            copy_element(&stored, i, array, i);
        }
    }
    return apply_sparse(file, accessor, array);
}

void od_gltf_normalize(const json_t *accessor, od_gltf_array *array) {
    double type = od_json_number(accessor, "componentType", FLOAT);
    double largest = ldexp(1, 8 * (int)size_of(type) - (type == BYTE || type == SHORT)) - 1;
    for (int i = 0; type != FLOAT && i < array->count * array->width; i++) {
        array->numbers[i] = fmax(array->numbers[i] / largest, -1);
    }
}
