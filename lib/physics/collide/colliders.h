/* The colliders in the dispatch table, and what they share. Each works in its pieces' frame. */
#ifndef OD_PHYSICS_COLLIDE_COLLIDERS_H
#define OD_PHYSICS_COLLIDE_COLLIDERS_H

#include "physics/collide/collide.h"
#include "physics/collide/gap.h"

/* Returns how many manifolds it wrote. */
typedef int od_pair_collider(const od_piece *a, const od_piece *b, double margin,
                             od_manifold *manifolds);

od_pair_collider od_collide_pieces; /* any two, through the table */
od_pair_collider od_collide_spheres, od_collide_capsules, od_collide_sphere_box,
    od_collide_sphere_cylinder, od_collide_capsule_box, od_collide_boxes, od_collide_convex,
    od_collide_convex_plane, od_collide_convex_shell, od_collide_shell_any, od_collide_convex_mesh,
    od_collide_mesh_plane, od_collide_mesh_shell;

/* A mesh against a mesh or terrain, by their triangles alone. */
od_pair_collider od_collide_shells;

/* The same pair, which must not cross. False if they are more than `limit` apart. */
bool od_gap_between_shells(const od_piece *a, const od_piece *b, double limit, od_gap *gap);

/* Whether a mesh is inside a closed one that is not dynamic, which is then hollow to it. */
bool od_is_room_around(const od_piece *room, const od_piece *mesh);

/* A point at some separation from a surface, given by the spot on that surface or its skeleton. */
static inline od_manifold_point od_point_beyond(od_vec3 on_skeleton, double rounding,
                                                od_vec3 normal, double separation) {
    return (od_manifold_point){od_add_scaled(on_skeleton, normal, rounding + separation / 2),
                               separation};
}

/* The manifold around the closest points of two convex pieces. It has at least that one point. */
void od_manifold_around(const od_piece *a, const od_piece *b, const od_gap *gap, double margin,
                        od_manifold *manifold);

/* The points of a that lie over the face of b that has some normal, from a to b. False for none. */
bool od_manifold_over_face(const od_piece *a, const od_piece *b, od_vec3 normal, double margin,
                           od_manifold *manifold);

/* Gives a manifold, whose normal is set, the four or fewer points that best stand for many:
 * the deepest, and those that span the most area. Points within `tolerance` count as one. */
void od_keep_best_points(od_manifold *manifold, const od_manifold_point *points, int count,
                         double tolerance);

/* The same for points that need not lie in a plane, as under a flat side on uneven ground. They may
 * take up to `room` manifolds with the first one's normal. Returns how many. */
int od_keep_bearing_points(od_manifold *manifolds, int room, const od_manifold_point *points,
                           int count, double tolerance);

/* The least separation of the points. */
double od_manifold_separation(const od_manifold *manifold);

enum { OD_MOST_CANDIDATES = 64 };

/* The cosine of half a degree, within which candidates that bear load are joined. */
#define OD_SAME_NORMAL 0.99996

/* Joins candidates whose normals agree, deepest first, and returns how many manifolds they make. */
int od_merge_candidates(const od_manifold *candidates, int count, double tolerance,
                        od_manifold manifolds[OD_MAX_MANIFOLDS]);

/* Candidates that are made from any number of loose points. */
typedef struct od_candidates {
    double tolerance;
    int count;
    od_manifold manifolds[OD_MOST_CANDIDATES];
} od_candidates;

static inline void od_start_candidates(od_candidates *candidates, double tolerance) {
    candidates->tolerance = tolerance;
    candidates->count = 0;
}

void od_add_candidate_point(od_candidates *candidates, od_vec3 normal, od_manifold_point point);

/* Merges a full list of candidates in place, to make room. Returns how many are left. */
int od_thin_candidates(od_manifold *candidates, int count, double tolerance);

/* A way out is a detour if it is more than this many times as long as the shortest. */
#define OD_LONGEST_DETOUR 3

/* The shifts whose part along the normal is at most the offset. */
typedef struct od_half_space {
    od_vec3 normal;
    double offset;
} od_half_space;

/* The shortest shift in up to OD_MOST_CANDIDATES half-spaces, or a compromise if they share none.
 */
od_vec3 od_shortest_shift(const od_half_space *bounds, int count);

/* The deepest place of some manifolds, or the middle where a line or face is as deep. */
od_gap od_deepest_gap(const od_manifold *manifolds, int count, double tolerance);

#endif
