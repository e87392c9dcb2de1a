/* Failures and warnings that say where in the file they are. */
#include "io/urdf/reader.h"

#include <stdio.h>

typedef struct {
    char text[1024];
} place;

/* The link, joint or material that holds an element. */
static const od_xml *owner_of(const od_xml *element) {
    while (element->parent && element->parent->parent) {
        element = element->parent;
    }
    return element;
}

static place place_of(const od_urdf_reader *reader, const od_xml *element, bool with_owner) {
    const od_xml *owner = owner_of(element);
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

static void list_owner(od_urdf_gathered *gathered, const od_xml *owner) {
    enum { LONGEST_LIST = 200 };
    const char *name = od_xml_attribute(owner, "name");
    if (name && owner != gathered->latest && gathered->owners.length <= LONGEST_LIST) {
        od_text_printf(&gathered->owners, "%s\"%s\"", gathered->latest ? ", " : ", in ", name);
        od_text_append(&gathered->owners, gathered->owners.length > LONGEST_LIST ? "..." : "");
        gathered->latest = owner;
    }
}

void od_urdf_gather_warning(od_urdf_reader *reader, od_urdf_fault fault, const od_xml *element,
                            const char *format, ...) {
    od_urdf_gathered *gathered = &reader->faults[fault];
    if (gathered->count++ > 0) {
        list_owner(gathered, owner_of(element));
        return;
    }
    od_text_printf(&gathered->first, "%s: ", place_of(reader, element, true).text);
    va_list arguments;
    va_start(arguments, format);
    od_text_vprintf(&gathered->first, format, arguments);
    va_end(arguments);
}

void od_urdf_give_gathered_warnings(od_urdf_reader *reader) {
    for (int i = 0; i < OD_URDF_FAULT_COUNT; i++) {
        od_urdf_gathered *gathered = &reader->faults[i];
        if (gathered->count > 1) {
            od_text_printf(&gathered->first, " (and %d more like it%s)", gathered->count - 1,
                           od_text_string(&gathered->owners));
        }
        if (gathered->count > 0) {
            od_warn("%s", od_text_string(&gathered->first));
        }
        od_text_free(&gathered->first);
        od_text_free(&gathered->owners);
    }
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
