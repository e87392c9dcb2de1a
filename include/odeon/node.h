/* Nodes, the transformables: a tree of poses with things to draw. A parent retains its children. */
#ifndef ODEON_NODE_H
#define ODEON_NODE_H

#include <odeon/error.h>
#include <odeon/math.h>

/* sRGB from 0 to 1. */
typedef struct od_color {
    double red, green, blue, alpha;
} od_color;

/* Asks the view to choose from its palette. */
static inline od_color od_color_automatic(void) {
    od_color color = {-1, -1, -1, 1};
    return color;
}

typedef struct od_mesh od_mesh;
typedef struct od_image od_image;

/* One thing to draw: a shape or a mesh. The node retains what it names. */
typedef struct od_visual_def {
    size_t struct_size;
    const od_shape *shape;
    const od_mesh *mesh;
    const od_image *texture; /* multiplies the colour; may be NULL */
    od_pose pose;            /* in the node */
    od_color color;          /* automatic */
} od_visual_def;
OD_DECLARE_DEFAULTS(od_visual);

/* The name is copied, and may be NULL. */
OD_API od_node *od_node_create(const char *name);
OD_API const char *od_node_name(const od_node *node);
OD_API od_node *od_node_parent(const od_node *node);
OD_API od_status od_node_add_child(od_node *parent, od_node *child);
OD_API void od_node_remove(od_node *node);

OD_API od_pose od_node_local_pose(const od_node *node);
OD_API od_status od_node_set_local_pose(od_node *node, od_pose pose);
OD_API od_pose od_node_world_pose(const od_node *node);

OD_API od_status od_node_add_visual(od_node *node, const od_visual_def *def);

#endif
