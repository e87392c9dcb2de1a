/* STL, binary or text. Its normals are not read: there is one to a facet, and often zero or NaN. */
#include "io/asset/mesh/import.h"
#include "io/asset/mesh/words.h"

enum { TITLE = 80, HEADER = 84, FACET = 50, NORMAL = 12 }; /* bytes */

/* A binary title may start with "solid" too, so the size decides. Text read as a triangle count
 * asks for gigabytes, or for 35 MB and more in UTF-16. Some exporters pad the end. */
static size_t count_binary_facets(const od_text *contents) {
    size_t facets = 0;
    for (int i = 1; i <= 4 && contents->length >= HEADER; i++) {
        facets = facets << 8 | (unsigned char)contents->data[HEADER - i];
    }
    return HEADER + FACET * facets <= contents->length ? facets : 0;
}

/* For a part without a body, SolidWorks writes the title, with no count or a count of zero. */
static bool is_only_a_title(const od_text *contents) {
    for (size_t i = TITLE; i < contents->length; i++) {
        if (contents->data[i] != 0 && (i < HEADER || od_is_word_byte(contents->data[i]))) {
            return false;
        }
    }
    return contents->length == 0 ||
           (contents->length >= TITLE && !strstr(contents->data, "facet normal"));
}

static bool read_binary(od_import *import, const char *facet, size_t count) {
    bool read = od_require_triangle_limit((double)count);
    for (; read && count > 0; count--, facet += FACET) {
        float corners[3][3];
        memcpy(corners, facet + NORMAL, sizeof corners);
        for (int i = 0; read && i < 3; i++) {
            od_file_vertex corner = {{corners[i][0], corners[i][1], corners[i][2]}};
            read = od_add_corner(&import->builder, corner);
        }
        read = read && od_end_polygon(&import->builder);
    }
    return read && od_import_end_mesh(import, -1);
}

static bool read_vertex(od_import *import, const char *numbers) {
    double position[3];
    return od_read_numbers(&numbers, position, 3) == 3
               ? od_add_corner(&import->builder, (od_file_vertex){od_vec3_at(position)})
               : od_import_fail("a vertex needs three numbers");
}

/* A solid's name may be any words, so a vertex counts only in a facet. Each solid is an object. */
static bool read_text(od_import *import, const char *text) {
    bool read = true, in_facet = false, ended = false;
    const char *word = od_skip_space(text);
    while (read && *word) {
        if (in_facet && od_is_keyword(word, "vertex")) {
            read = read_vertex(import, od_skip_word(word));
            ended = false;
        } else if (od_is_keyword(word, "facet") || od_is_keyword(word, "endfacet")) {
            in_facet = od_is_keyword(word, "facet");
            read = od_end_polygon(&import->builder);
        } else if ((*word | ' ') == 'e' && strncasecmp(word, "endsolid", 8) == 0) {
            read = od_end_polygon(&import->builder) && od_import_end_mesh(import, -1);
            import->in_object = in_facet = false;
            ended = true;
        }
        word = read ? od_next_word(word) : word;
    }
    for (import->line = !read; !read && text < word; text++) {
        import->line += *text == '\n';
    }
    return read && (ended || od_import_fail("this STL file is cut short: it has no endsolid"));
}

bool od_read_stl(od_import *import, od_text *contents) {
    size_t facets = count_binary_facets(contents);
    if (facets > 0) {
        return read_binary(import, contents->data + HEADER, facets) || od_import_blame(import);
    }
    if (is_only_a_title(contents)) {
        return true;
    }
    if (!od_tidy_mesh_text(contents, import->path) ||
        strncasecmp(od_skip_space(contents->data), "solid", 5) != 0) {
        od_import_fail("this STL file is damaged or cut short");
        return od_import_blame(import);
    }
    return read_text(import, contents->data) || od_import_blame(import);
}
