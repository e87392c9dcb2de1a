/* Lights. A light is a node that shines along its own X; aim it with od_node_look_at. */
#ifndef ODEON_LIGHT_H
#define ODEON_LIGHT_H

#include <odeon/node.h>

typedef enum od_light_type { OD_DIRECTIONAL_LIGHT, OD_POINT_LIGHT, OD_SPOT_LIGHT } od_light_type;

typedef struct od_light_def {
    size_t struct_size;
    od_light_type type; /* directional */
    od_color color;     /* white */
    double intensity;   /* 1: as bright as the view's own sun */
    double range;       /* 10 m: where a point or spot light has faded out */
    double cone;        /* pi / 6: from a spot's axis to its edge, in radians */
    bool shadows;       /* true */
} od_light_def;
OD_DECLARE_DEFAULTS(od_light);

/* An autoreleased node with a light, or NULL. A NULL definition gives the defaults. */
OD_API od_node *od_light_create(const char *name, const od_light_def *def);

/* The node's light, which the node owns, or NULL if it has none. Setting NULL takes it away. */
OD_API const od_light_def *od_node_light(const od_node *node);
OD_API od_status od_node_set_light(od_node *node, const od_light_def *def);

#endif
