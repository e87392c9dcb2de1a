/* One triangle of a shell against one of another. */
#ifndef OD_PHYSICS_COLLIDE_FACET_PAIR_H
#define OD_PHYSICS_COLLIDE_FACET_PAIR_H

#include "physics/collide/facet_search.h"
#include "physics/collide/gap.h"

/* A corner with a face, an edge or a corner, and two edges; some of them from either side. */
enum { OD_MOST_FACET_GAPS = 48 };

typedef struct od_facet_rules {
    double margin;
    double touch;    /* a distance that is only rounding */
    double overhang; /* how far beside a face or an edge a point still counts as on it */
    od_vec3 way_out; /* a shift of the first shell that frees it; zero if none is known */
    bool lenient;    /* features count even where their neighbours come well before them */
} od_facet_rules;

/* Where two triangles meet, or come near. Normals run from the first to the second. */
typedef struct od_facet_contacts {
    bool cross;    /* the triangles pass through each other */
    bool in_doubt; /* and the one gap is a guess, since their neighbours bar the short ways out */
    double least_move; /* that parts triangles that cross */
    int count;
    od_gap gaps[OD_MOST_FACET_GAPS];
} od_facet_contacts;

void od_collide_facets(const od_facet *a, const od_facet *b, const od_facet_rules *rules,
                       od_facet_contacts *contacts);

/* Whether each triangle passes through the other by more than `touch`. */
bool od_facets_cross(const od_facet *a, const od_facet *b, double touch);

/* The closest points of triangles that do not cross. False if they are more than `limit` apart. The
 * gap comes in with a likely normal, or a zero one. */
bool od_facet_gap(const od_facet *a, const od_facet *b, double limit, od_gap *gap);

#endif
