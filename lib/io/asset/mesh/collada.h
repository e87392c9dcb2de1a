/* What the parts of the COLLADA reader share. They fail as those of import.h do. */
#ifndef OD_IO_ASSET_MESH_COLLADA_H
#define OD_IO_ASSET_MESH_COLLADA_H

#include "base/name_map.h"
#include "io/asset/mesh/import.h"
#include "io/xml.h"

/* Exporters give one id to elements of several kinds, so each kind has its own index. */
typedef enum od_collada_kind {
    OD_COLLADA_NODE, /* or a visual scene */
    OD_COLLADA_GEOMETRY,
    OD_COLLADA_CONTROLLER,
    OD_COLLADA_SOURCE,
    OD_COLLADA_ARRAY,
    OD_COLLADA_MATERIAL,
    OD_COLLADA_EFFECT,
    OD_COLLADA_IMAGE,
    OD_COLLADA_NODE_NAME, /* which some exporters use in place of an id */
    OD_COLLADA_KIND_COUNT,
} od_collada_kind;

typedef struct od_collada_entry {
    const od_xml *element;
    void *made; /* what has been read from it, or NULL */
} od_collada_entry;

typedef struct od_collada {
    od_import *import;
    od_arena arena; /* holds the XML tree, the entries and what is made of them */
    od_name_map ids[OD_COLLADA_KIND_COUNT];
    od_name_map bindings; /* of the instance that is being placed: <instance_material> by symbol */
    const char *first_binding, *first_material;
    bool has_warned;
} od_collada;

static inline bool od_xml_is(const od_xml *element, const char *name) {
    return strcmp(element->name, name) == 0;
}

static inline bool od_xml_says(const od_xml *element, const char *attribute, const char *value) {
    const char *found = od_xml_attribute(element, attribute);
    return found && value && strcmp(found, value) == 0;
}

/* collada.c */

/* Makes an element the one that an id means. A NULL id does nothing. */
bool od_collada_name(od_collada *file, od_collada_kind kind, const char *id, const od_xml *element);

/* NULL, without a message, if the URL is NULL or there is no such element. */
od_collada_entry *od_collada_find(const od_collada *file, od_collada_kind kind, const char *url);

/* collada_material.c */

typedef struct od_collada_look {
    int material;       /* or -1 */
    const char *uv_set; /* the `set` of the texture's coordinates, or NULL for the first */
} od_collada_look;

/* Takes the bindings of an <instance_geometry> or <instance_controller>. */
bool od_collada_bind(od_collada *file, const od_xml *instance);

/* How they make a primitive such as <triangles> look. */
bool od_collada_read_look(od_collada *file, const od_xml *primitive, od_collada_look *look);

/* collada_geometry.c: places the primitives of a <geometry>, which is read on its first use. */
bool od_collada_place(od_collada *file, od_collada_entry *geometry, od_affine transform);

#endif
