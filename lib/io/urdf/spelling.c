/* URDF lets a file hold names that a reader does not know, so a misspelt one would go unseen. */
#include "io/urdf/reader.h"

#include "base/suggest.h"

enum { MOST_NAMES = 8 };

/* The children and attributes that bear on the physics. */
typedef struct vocabulary {
    const char *element;
    const char *names[MOST_NAMES];
} vocabulary;

static const vocabulary vocabularies[] = {
    {"robot", {"link", "joint"}},
    {"link", {"inertial", "collision", "visual"}},
    {"inertial", {"origin", "mass", "inertia"}},
    {"inertia", {"ixx", "ixy", "ixz", "iyy", "iyz", "izz"}},
    {"collision", {"origin", "geometry"}},
    {"visual", {"origin", "geometry"}},
    {"geometry", {"mesh"}},
    {"mesh", {"scale"}},
    {"joint", {"origin", "axis", "limit", "dynamics", "mimic"}},
    {"origin", {"xyz", "rpy"}},
    {"axis", {"xyz"}},
    {"limit", {"lower", "upper", "effort", "velocity"}},
    {"dynamics", {"damping", "friction"}},
    {"mimic", {"multiplier", "offset"}},
};

static const vocabulary *vocabulary_of(const od_xml *element) {
    for (int i = 0; i < OD_COUNT_OF(vocabularies); i++) {
        if (strcmp(vocabularies[i].element, element->name) == 0) {
            return &vocabularies[i];
        }
    }
    return NULL;
}

static bool has_name(const vocabulary *known, const char *name) {
    bool found = false;
    for (const char *const *word = known->names; *word && !found; word++) {
        found = strcmp(*word, name) == 0;
    }
    return found;
}

static void check_name(od_urdf_reader *reader, const vocabulary *known, const od_xml *place,
                       const char *name) {
    od_suggestion nearest = {.given = name};
    for (const char *const *word = known->names; *word && !has_name(known, name); word++) {
        od_suggest(&nearest, *word);
    }
    if (nearest.hint[0]) {
        od_urdf_gather_warning(reader, OD_URDF_MISSPELT_NAME, place, "\"%s\" in <%s> is ignored%s",
                               name, known->element, nearest.hint);
    }
}

void od_urdf_check_spelling(od_urdf_reader *reader, const od_xml *element) {
    const vocabulary *known = vocabulary_of(element);
    if (!known) {
        return;
    }
    for (const char **attribute = element->attributes; *attribute; attribute += 2) {
        check_name(reader, known, element, *attribute);
    }
    for (const od_xml *child = element->first_child; child; child = child->next) {
        if (has_name(known, child->name)) {
            od_urdf_check_spelling(reader, child);
        } else {
            check_name(reader, known, child, child->name);
        }
    }
}
