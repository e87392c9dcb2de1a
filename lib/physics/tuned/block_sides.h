/* Between a block's one twist and its two movers. Only block.c and block_solve.c include this. */
#ifndef OD_PHYSICS_TUNED_BLOCK_SIDES_H
#define OD_PHYSICS_TUNED_BLOCK_SIDES_H

#include "physics/tuned/block.h"
#include "physics/tuned/port.h"

static inline od_twist relative_motion(const od_block *block, const od_twist *a,
                                       const od_twist *b) {
    return (od_twist){od_sub(od_twist_at(b, block->arms[1]), od_twist_at(a, block->arms[0])),
                      od_sub(b->angular, a->angular)};
}

/* A wrench on b at the patch, as one side feels it about its centre. */
static inline od_twist wrench_on(const od_block *block, int side, const od_twist *wrench) {
    od_twist on_b = od_wrench(wrench->linear, block->arms[side]);
    on_b.angular = od_add(on_b.angular, wrench->angular);
    return side == 1 ? on_b : od_twist_scale(on_b, -1);
}

static inline void apply_to_sides(const od_block *block, od_linkages *linkages,
                                  const od_twist *impulse) {
    for (int side = 0; side < 2; side++) {
        od_twist wrench = wrench_on(block, side, impulse);
        od_port_apply(linkages, block->movers[side], &wrench);
    }
}

static inline od_twist present_motion(const od_block *block, const od_linkages *linkages) {
    od_twist a = od_port_change(linkages, block->movers[0]);
    od_twist b = od_port_change(linkages, block->movers[1]);
    return od_twist_add(block->start_motion, relative_motion(block, &a, &b));
}

#endif
