/* Swept parts, such as a vehicle's wheels. Queries and triggers see them as any other shape, but
 * they take no contacts from the solver: their model moves them, and finds what they touch. */
#ifndef OD_SCENE_CONTACT_SWEPT_H
#define OD_SCENE_CONTACT_SWEPT_H

#include "base/array.h"

#include <odeon/contact.h>
#include <odeon/query.h>

/* For a new part with one shape, about its origin. */
void od_body_make_swept(od_body *part);

/* Moves that shape to where the part's collider has been put. The part's frame must have its host's
 * axes, and `host` is the host's present pose. */
void od_body_follow_collider(od_body *part, const od_pose *host);

/* The solid shapes in some bounds that a host may touch. It holds until the scene changes. */
typedef struct od_neighbors {
    od_bounds bounds;
    od_int_array geoms;
} od_neighbors;

void od_find_neighbors(od_neighbors *near, const od_body *host, od_bounds bounds);

/* The shortest length over which their surfaces can bend within those bounds: infinite for a plane
 * or one face of a box, a terrain's cell, and 0 if anything else is there. */
double od_neighbors_detail(const od_neighbors *near, const od_scene *scene);

/* Watches those bounds, so that a sleeping host's model need not sweep. It is plain data. */
typedef struct od_lookout {
    od_bounds bounds;
    uint64_t hash, edits; /* of the neighbors, and the world's count when that was taken */
    uint64_t stirrings;   /* the world's, when it last looked */
} od_lookout;

/* For the bounds that `near` was last found in, and one of the host's swept parts. */
od_lookout od_post_lookout(const od_neighbors *near, const od_body *part);

/* Whether a neighbor is awake, or any has come, gone or changed. `near` is scratch. */
bool od_lookout_sees_change(od_lookout *lookout, od_neighbors *near, const od_body *host);

typedef struct od_part_sweep {
    od_body *part; /* whose filters apply */
    const od_shape *shape;
    double rounding;
    double radius; /* of a ball around both */
    od_pose pose;
    od_vec3 direction; /* unit */
    double range;
} od_part_sweep;

/* As od_scene_sweep, but of two flush surfaces it finds the smaller. */
od_hit od_sweep_neighbors(const od_neighbors *near, const od_part_sweep *sweep);

/* Visits each place where the shape, at its pose, is within `range` of a neighbor or overlaps it.
 * A hit's distance is the gap. */
void od_visit_touches(const od_neighbors *near, const od_part_sweep *sweep,
                      void (*visit)(const od_hit *hit, void *context), void *context);

/* filters.c: whether the masks and the pair filter let them touch. */
bool od_part_may_touch(od_body *part, const od_body *other);

/* filters.c: asks the contact filters of the part and of what it has hit. They may change the
 * surface, and the velocity of the other's surface past the part's. False is a veto. */
bool od_filter_hit(od_body *part, const od_hit *hit, od_surface *surface, od_vec3 *velocity);

/* The same, for the veto alone. */
bool od_hit_is_vetoed(od_body *part, const od_hit *hit);

#endif
