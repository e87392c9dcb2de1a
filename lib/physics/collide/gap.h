/* Where two convex pieces come closest, or overlap least. */
#ifndef OD_PHYSICS_COLLIDE_GAP_H
#define OD_PHYSICS_COLLIDE_GAP_H

#include "geometry/nearest.h"
#include "physics/collide/piece.h"

#include <odeon/query.h>

/* False if they are more than `limit` apart. `guess` is a likely normal, of any length. */
bool od_convex_gap(const od_piece *a, const od_piece *b, od_vec3 guess, double limit, od_gap *gap);

/* The same for any two pieces. Two planes are never near. */
bool od_piece_gap(const od_piece *a, const od_piece *b, double limit, od_gap *gap);

/* From the closest points of the skeletons, which are `distance` apart along the normal. */
static inline od_gap od_gap_of_skeletons(const od_piece *a, const od_piece *b, od_vec3 on_a,
                                         od_vec3 normal, double distance) {
    return (od_gap){.distance = distance - a->rounding - b->rounding,
                    .point_a = od_add_scaled(on_a, normal, a->rounding),
                    .point_b = od_add_scaled(on_a, normal, distance - b->rounding),
                    .normal = normal};
}

static inline od_gap od_gap_reversed(const od_gap *gap) {
    return (od_gap){.distance = gap->distance,
                    .point_a = gap->point_b,
                    .point_b = gap->point_a,
                    .normal = od_negate(gap->normal)};
}

/* A point of the set of all differences between a point of a and one of b. The skeletons overlap
 * when that set holds the origin, and are otherwise as far apart as it is from the origin. */
typedef struct od_difference {
    od_vec3 point;
    od_vec3 on_a;
} od_difference;

static inline od_difference od_farthest_difference(const od_piece *a, const od_piece *b,
                                                   od_vec3 direction) {
    od_vec3 on_a = od_piece_support(a, direction);
    return (od_difference){od_sub(on_a, od_piece_support(b, od_negate(direction))), on_a};
}

/* The least overlap, grown from one to four differences that reach the origin. */
od_gap od_least_overlap(const od_piece *a, const od_piece *b, const od_difference *seeds, int count,
                        double tolerance);

#endif
