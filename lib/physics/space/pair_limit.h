/* The limit on overlapping pairs. Bodies at one place make pairs by the square of their number,
 * which would take all the time and memory there is. */
#ifndef OD_PHYSICS_SPACE_PAIR_LIMIT_H
#define OD_PHYSICS_SPACE_PAIR_LIMIT_H

#include "physics/state/tick.h"

enum {
    OD_PAIRS_IN_ANY_SCENE = 1000 * 1000,
    OD_PAIRS_PER_SHAPE = 32,
    OD_OVERLAPS_PER_PAIR = 16, /* an overlap that masks keep apart costs only a look */
};

/* What a search of the broad phase has met, or may still meet. */
typedef struct od_pair_tally {
    int64_t pairs;
    int64_t overlaps; /* of boxes, counted from either side */
} od_pair_tally;

od_pair_tally od_pair_limit(const od_world *world);

static inline bool od_tally_exceeds(od_pair_tally tally, od_pair_tally limit) {
    return tally.pairs > limit.pairs || tally.overlaps > limit.overlaps;
}

/* Appends the geoms whose boxes overlap this one's, apart from statics for a static one. False when
 * memory runs out. */
bool od_find_overlapping(const od_world *world, int geom, od_int_array *found);

/* Counts the world's pairs from its trees, no further than the limit, and notes a fault if they
 * pass it or if `known`. The fault names the geom with the most overlaps. No result changes. */
void od_check_pair_limit(od_tick *tick, bool known);

#endif
