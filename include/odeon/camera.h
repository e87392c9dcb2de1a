/* Cameras. A camera is a node that looks along its own X, with its Z up and its Y to the left. */
#ifndef ODEON_CAMERA_H
#define ODEON_CAMERA_H

#include <odeon/node.h>

typedef struct od_camera_def {
    size_t struct_size;
    double fov;            /* pi / 4: the vertical field of view, in radians */
    double near_clip;      /* 0.05 m */
    double far_clip;       /* 2000 m */
    double focus_distance; /* 5 m: to the point that it looks at, which a viewer orbits */
} od_camera_def;
OD_DECLARE_DEFAULTS(od_camera);

/* An autoreleased node with a camera, or NULL. A NULL definition gives the defaults. */
OD_API od_node *od_camera_create(const char *name, const od_camera_def *def);

/* The node's camera, which the node owns, or NULL if it has none. Setting NULL takes it away. */
OD_API const od_camera_def *od_node_camera(const od_node *node);
OD_API od_status od_node_set_camera(od_node *node, const od_camera_def *def);

/* Puts any node at `eye` with its X towards `target` and its Y level, all in the world. A camera
 * also takes the distance as its focus. */
OD_API od_status od_node_look_at(od_node *node, od_vec3 eye, od_vec3 target);

/* The node that a viewer keeps this camera on, or NULL. The camera does not retain it. */
OD_API od_node *od_camera_followed(const od_node *camera);
OD_API od_status od_camera_follow(od_node *camera, const od_node *followed);

/* The camera that a scene is first seen through, or NULL, which leaves it to the view. One that
 * has no parent is added to the scene's root. Removing it from the scene unsets it. */
OD_API od_node *od_scene_camera(const od_scene *scene);
OD_API od_status od_scene_set_camera(od_scene *scene, od_node *camera);

#endif
