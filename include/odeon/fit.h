/* Fitting a collision shape to what a node looks like. */
#ifndef ODEON_FIT_H
#define ODEON_FIT_H

#include <odeon/body.h>
#include <odeon/shape.h>

/* Gives a snug OD_SHAPE_SPHERE, OD_SHAPE_BOX, OD_SHAPE_CYLINDER, OD_SHAPE_CAPSULE or
 * OD_SHAPE_CONVEX that contains the visuals of the node and its descendants. Descendants that are
 * hidden, or are bodies, are left out with their own descendants. The collider's shape is
 * autoreleased, and its pose is in the node's frame. OD_INVALID if there is no visual, or one is a
 * plane. */
OD_API od_status od_node_fit_collider(const od_node *node, od_shape_type type,
                                      od_collider *collider);

#endif
