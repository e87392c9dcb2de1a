/* Finds the triangles of two shells that are near each other. */
#ifndef OD_PHYSICS_COLLIDE_FACET_SEARCH_H
#define OD_PHYSICS_COLLIDE_FACET_SEARCH_H

#include "physics/collide/piece.h"

/* A triangle of a shell in the working frame, with what the shell knows of it. */
typedef struct od_facet {
    const od_piece *shell;
    int index;
    od_vec3 corners[3];
    od_vec3 normal; /* unit, and outwards if it is one-sided */
    bool one_sided; /* there is solid behind it */
    unsigned sharp; /* the features that can be the first to meet a flat face */
    unsigned owned; /* those of them that no other triangle stands for */
} od_facet;

typedef struct od_facet_search od_facet_search;

/* The visitor may lower the limit. A negative one ends the search. */
struct od_facet_search {
    const od_piece *shells[2]; /* a mesh, and a mesh or terrain */
    bool hollow[2];            /* its closed components are walls around the other, not solids */
    double limit;
    double
        touch; /* the limit for triangles that can only cross, as their normals are not opposed */
    bool looks_behind; /* also for features that have passed each other */
    void (*visit)(od_facet_search *search, const od_facet *a, const od_facet *b);
    void *context;
};

/* Visits at least the pairs that are within the limit, the nearer ones sooner. */
void od_search_facets(od_facet_search *search);

#endif
