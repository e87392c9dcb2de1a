/* Sorts contacts into colours, within which no two share a dynamic body, and those into batches. */
#ifndef OD_PHYSICS_SOLVER_SIMD_COLORING_H
#define OD_PHYSICS_SOLVER_SIMD_COLORING_H

#include "physics/state/tick.h"

/* The crowded colour takes what fits no other, one contact to a batch, to be solved in order. */
enum { OD_CROWDED_COLOR = 64, OD_COLORS };

/* From this colour to the crowded one are the contacts of strained bodies. */
enum { OD_FIRST_STRAINED_COLOR = 42 };

typedef struct od_coloring {
    OD_ARRAY(uint64_t) taken;  /* each body's colours */
    OD_ARRAY(int16_t) buckets; /* each contact's colour, region and point count, or OD_NONE */
    od_int_array bucket_lanes; /* each bucket's size, and then its next lane */
    int buckets_per_color;
    od_int_array lanes; /* see od_kernel_work */
    od_int_array first_point;
    int first_batch[OD_COLORS + 1];
    uint8_t
        next_used[OD_COLORS + 1]; /* the first colour from each on that has a batch, or OD_COLORS */
} od_coloring;

/* Takes the contacts between free bodies in the kernel's islands. A contact's colour depends
 * only on its own island, and not on the width. */
bool od_color_contacts(od_coloring *coloring, const od_tick *tick, int width);
void od_coloring_free(od_coloring *coloring);

#endif
