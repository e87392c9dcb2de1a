#include "io/asset/mesh/file_bytes.h"

#include "base/array.h"
#include "base/path.h"
#include "base/read_file.h"
#include "base/tidy_text.h"
#include "io/asset/limits.h"
#include "io/asset/mesh/obj_text.h"
#include "io/xml_text.h"

#include <strings.h>

enum { STL_HEADER = 84, STL_TRIANGLE = 50 };

bool od_find_mesh_format(const char *path, od_mesh_format *format) {
    static const struct {
        const char *extension;
        od_mesh_format format;
    } known[] = {{".stl", OD_STL},
                 {".obj", OD_OBJ},
                 {".dae", OD_COLLADA},
                 {".gltf", OD_GLTF},
                 {".glb", OD_GLTF}};
    for (int i = 0; i < OD_COUNT_OF(known); i++) {
        if (od_path_has_extension(path, known[i].extension)) {
            *format = known[i].format;
            return true;
        }
    }
    od_fail(OD_INVALID, "%s: a mesh file must end in .stl, .obj, .dae, .gltf or .glb", path);
    return false;
}

static bool starts_like_text_stl(const od_text *contents) {
    const char *text = od_text_string(contents);
    text += strspn(text, " \t\n");
    return strncasecmp(text, "solid", 5) == 0 && (strstr(text, "facet") || strstr(text, "FACET"));
}

static void lower_case(od_text *text) {
    for (char *c = text->data; *c; c++) {
        *c = *c >= 'A' && *c <= 'Z' ? (char)(*c - 'A' + 'a') : *c;
    }
}

/* A binary header may start with "solid" too, so the size decides. Text read as a triangle count
 * asks for gigabytes, or for 35 MB and more in UTF-16. Some exporters pad the end. */
size_t od_binary_stl_triangles(const od_text *contents) {
    size_t triangles = 0;
    for (int i = 1; i <= 4 && contents->length >= STL_HEADER; i++) {
        triangles = triangles << 8 | (unsigned char)contents->data[STL_HEADER - i];
    }
    return STL_HEADER + STL_TRIANGLE * triangles <= contents->length ? triangles : 0;
}

static od_status tidy_stl(od_text *contents, const char *path) {
    size_t triangles = od_binary_stl_triangles(contents);
    if (triangles > 0) {
        od_text_truncate(contents, STL_HEADER + STL_TRIANGLE * triangles);
        return OD_OK;
    }
    if (od_tidy_text(contents, path) != OD_OK || !starts_like_text_stl(contents)) {
        return od_fail(OD_INVALID, "%s: this STL file is empty, damaged or cut short", path);
    }
    lower_case(contents);
    return strstr(contents->data, "endsolid")
               ? OD_OK
               : od_fail(OD_INVALID, "%s: this STL file is cut short: it has no endsolid", path);
}

/* Names and comments in an old encoding do no harm, so the warning about them is left out. */
static od_status tidy(od_text *contents, const char *path) {
    od_warning_handler outer = od_set_warning_handler((od_warning_handler){0});
    od_status status = OD_OK;
    if (od_path_has_extension(path, ".stl")) {
        status = tidy_stl(contents, path);
    } else if (od_path_has_extension(path, ".obj") || od_path_has_extension(path, ".mtl") ||
               od_path_has_extension(path, ".gltf") || od_path_has_extension(path, ".dae")) {
        od_xml_drop_padding(contents);
        status = od_tidy_text(contents, path);
        od_text_append_char(contents, '\n');
    }
    od_set_warning_handler(outer);
    return status == OD_OK && od_path_has_extension(path, ".obj") ? od_mend_obj(contents, path)
                                                                  : status;
}

od_status od_read_mesh_bytes(const char *path, od_text *contents) {
    static const char pointer[] = "version https://git-lfs";
    od_status status = od_read_file(path, OD_ASSET_MAX_BYTES, contents);
    if (status == OD_OK && strncmp(od_text_string(contents), pointer, sizeof pointer - 1) == 0) {
        return od_fail(OD_INVALID, "%s: this is a Git LFS pointer; run \"git lfs pull\"", path);
    }
    return status == OD_OK ? tidy(contents, path) : status;
}
