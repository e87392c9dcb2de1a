/* Failures and warnings that say where in the file they are. */
#include "io/urdf/reader.h"

#include <stdio.h>

typedef struct {
    char text[1024];
} place;

static place place_of(const od_urdf_reader *reader, const od_xml *element, bool with_owner) {
    const od_xml *owner = element;
    while (owner->parent && owner->parent->parent) {
        owner = owner->parent;
    }
    bool has_owner = with_owner && owner->parent && !strchr(owner->name, ':');
    const char *name = has_owner ? od_xml_attribute(owner, "name") : NULL;
    place where;
    if (name) {
        snprintf(where.text, sizeof where.text, "%s:%d: %s \"%s\"", reader->path, element->line,
                 owner->name, name);
    } else {
        snprintf(where.text, sizeof where.text, "%s:%d", reader->path, element->line);
    }
    return where;
}

bool od_urdf_fail(const od_urdf_reader *reader, const od_xml *element, const char *format, ...) {
    od_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    od_text_vprintf(&text, format, arguments);
    va_end(arguments);
    od_fail(OD_INVALID, "%s: %s", place_of(reader, element, true).text, od_text_string(&text));
    od_text_free(&text);
    return false;
}

void od_urdf_warn(const od_urdf_reader *reader, const od_xml *element, const char *format, ...) {
    od_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    od_text_vprintf(&text, format, arguments);
    va_end(arguments);
    od_warn("%s: %s", place_of(reader, element, true).text, od_text_string(&text));
    od_text_free(&text);
}

/* The blueprint's messages about a whole link or joint name it already. */
bool od_urdf_blame(const od_urdf_reader *reader, const od_xml *element) {
    bool is_inner = element->parent && element->parent->parent;
    od_fail_within("%s", place_of(reader, element, is_inner).text);
    return false;
}

bool od_urdf_fail_xacro(od_urdf_reader *reader, const od_xml *element, const char *what) {
    reader->beyond_repair = true;
    return od_urdf_fail(reader, element,
                        "%s is xacro, which must be expanded first: run `xacro %s > robot.urdf` "
                        "(ROS has it, and so does `pip install xacro`)",
                        what, reader->path);
}
