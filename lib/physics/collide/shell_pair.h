/* A convex piece against a mesh or terrain: what is gathered from the triangles, one at a time. */
#ifndef OD_PHYSICS_COLLIDE_SHELL_PAIR_H
#define OD_PHYSICS_COLLIDE_SHELL_PAIR_H

#include "physics/collide/colliders.h"

/* A plane that the shell is behind where it touches, and how far the whole piece is from it. */
typedef struct od_barrier {
    double offset, separation;
    bool is_exact;     /* the manifold is its triangle's own shortest way out */
    double least_move; /* that frees the piece from that triangle */
} od_barrier;

static inline od_barrier od_barrier_at(const od_gap *gap) {
    return (od_barrier){od_dot(gap->normal, gap->point_b), gap->distance, true, -gap->distance};
}

typedef struct od_gathering {
    double tolerance;
    int count;
    od_manifold candidates[OD_MOST_CANDIDATES];
    od_barrier barriers[OD_MOST_CANDIDATES];
} od_gathering;

/* The triangles that the piece overlaps. */
typedef struct od_overlaps {
    double deepest; /* with any one triangle */
    bool in_doubt;  /* one of them is deep, and its own way out is hidden */
    od_gap hidden;  /* the deepest of the ways out that are hidden */
    int count;      /* of corners, which may be more than are kept */
    od_vec3 corners[3 * 32];
} od_overlaps;

/* The sole is a plane under the piece, beyond which no triangle need be visited. It is laid to suit
 * the first triangle that is met, and once more for the first that is within the margin. */
typedef enum od_sole { OD_NO_SOLE, OD_SOLE_BY_ANY, OD_SOLE_BY_NEAR } od_sole;

/* Worked in the shell's axes, about the convex piece. */
typedef struct od_shell_pair {
    od_piece convex;
    od_vec3 center; /* of the piece */
    od_vec3 origin; /* of this frame in the shell's */
    const od_shape *shell;
    double margin;
    od_region reach; /* in the shell's frame; its plane is the sole of the piece */
    od_sole sole;
    od_gathering found;
    od_overlaps overlaps;
} od_shell_pair;

void od_gather_candidate(od_gathering *gathering, const od_manifold *candidate, od_barrier behind);

/* Ends the pair's reach at a plane under the face or line that the piece turns to a surface. */
void od_lay_sole(od_shell_pair *pair, od_vec3 up);

/* An od_triangle_visitor, whose context is the pair. */
void od_touch_triangle(const od_triangle *triangle, void *context);

/* The length of a shift near `guess` that frees the piece, or `limit` if none is found below it. */
double od_shortest_way_out(const od_shell_pair *pair, od_vec3 guess, double limit);

#endif
