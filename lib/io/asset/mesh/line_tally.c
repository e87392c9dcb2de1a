/* Tallies of the formats that are lines of words: STL, OBJ and its material files. */
#include "io/asset/mesh/tally.h"

#include "base/arena.h"
#include "base/name_map.h"
#include "io/asset/mesh/file_bytes.h"

#include <math.h>

void od_tally_stl(const od_text *contents, od_tally *tally) {
    tally->size.triangles = (double)od_binary_stl_triangles(contents);
    if (tally->size.triangles > 0) {
        return;
    }
    int corners = 0;
    for (const char *word = od_text_string(contents); *word; word += strspn(word, " \t\n")) {
        corners += *word == 'v' && od_starts_with(word, "vertex");
        tally->size.objects += *word == 's' && od_starts_with(word, "solid") ? 2 : 0;
        word += strcspn(word, " \t\n");
    }
    tally->size.triangles = floor(corners / 3.0);
}

/* Moves to the end of the line. */
static int count_words(const char **cursor) {
    int words = 0;
    for (; **cursor && **cursor != '\n'; words++) {
        *cursor += strcspn(*cursor, " \t\n");
        *cursor += strspn(*cursor, " \t");
    }
    return words;
}

typedef struct material_names {
    od_name_map seen;
    od_arena arena;
} material_names;

/* Assimp makes a material for each name, whether or not a material file defines it. */
static bool note_material(material_names *names, const char *line) {
    char name[256] = {0};
    size_t length = strcspn(line, "\n");
    memcpy(name, line, length < sizeof name ? length : sizeof name - 1);
    if (names->seen.count > OD_MESH_MAX_MATERIALS || od_name_map_get(&names->seen, name)) {
        return true;
    }
    char *kept = od_arena_copy(&names->arena, name);
    return kept && od_name_map_put(&names->seen, kept, kept);
}

/* Like Assimp, this goes by the first letter. */
static void tally_obj_line(const char *line, int arguments, od_tally *tally) {
    if (line[0] == 'v') {
        tally->size.vertices += line[1] == ' ' || line[1] == '\t';
        tally->numbers += fmax(arguments, 3);
    } else if (line[0] == 'f') {
        tally->size.triangles += fmax(arguments - 2, 1);
        tally->corners = fmax(tally->corners, arguments);
    } else if (line[0] == 'l' || line[0] == 'p') {
        tally->size.triangles += arguments;
    } else if (line[0] == 'o' || line[0] == 'g') {
        tally->size.objects += 2;
    } else if (line[0] == 'u' || line[0] == 'm') {
        tally->size.objects += 1;
    }
}

od_status od_tally_obj(const char *text, od_tally *tally) {
    material_names names = {0};
    bool noted = true;
    for (const char *line = text + strspn(text, " \t\n"); *line && noted;) {
        const char *end = line;
        tally_obj_line(line, count_words(&end) - 1, tally);
        noted = !od_starts_with(line, "usemtl") || note_material(&names, line);
        line = end + strspn(end, " \t\n");
    }
    tally->materials = (double)names.seen.count;
    od_name_map_free(&names.seen);
    od_arena_free(&names.arena);
    return noted ? OD_OK : OD_NO_MEMORY;
}

void od_tally_mtl(const char *text, od_tally *tally) {
    int defined = 0;
    for (const char *line = text; *line; line += strcspn(line, "\n")) {
        line += strspn(line, " \t\n");
        defined += od_starts_with(line, "newmtl");
    }
    tally->materials = fmax(tally->materials, defined);
}
