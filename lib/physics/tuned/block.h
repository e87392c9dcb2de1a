/* A patch solved on its own, in doubles: for contacts with a linkage, and for rebounds. Its rows
 * work on one twist, the motion of b past a at the patch. */
#ifndef OD_PHYSICS_TUNED_BLOCK_H
#define OD_PHYSICS_TUNED_BLOCK_H

#include "physics/tuned/linkage.h"
#include "physics/tuned/substep.h"

typedef struct od_block_row {
    od_twist wrench;
    od_twist response; /* the motion that a unit impulse gives */
    double impulse;
    double mark;  /* the impulse to fall back towards */
    double total; /* of the finished sub-steps */
} od_block_row;

typedef struct od_block_point {
    od_block_row normal, tangents[2];
    double separation;
    double spring_speed; /* of a soft point, from its latest push */
    double mass;
    double slip[3];       /* the tangents' mobility: along each, and across */
    double friction_mass; /* of the easiest direction */
    bool weighed;         /* the responses and masses are up to date */
} od_block_point;

typedef struct od_block {
    od_patch *patch;
    int movers[2];
    od_vec3 arms[2];
    od_twist start_motion;
    double duration; /* that its impulses cover */
    double give;     /* of a rigid contact's spring: its speed for a unit impulse */
    double receding; /* the speed that the patch's bend has opened it at, so far */
    bool has_struck; /* in a rebound: some point took force as the bodies stopped */
    double jam_mass; /* a point that seems heavier than this cannot move */
    od_block_row rolling[3];
    double rolling_mass; /* 0 until it is weighed */
    od_block_point points[OD_MANIFOLD_POINTS];
} od_block;

/* Over the coming sub-step. */
static inline double od_block_mean_receding(const od_block *block) {
    return block->receding + block->patch->bend * block->duration / 2;
}

/* Starts from the latest sub-step's forces, or for a rebound from the whole tick's. */
void od_block_load(od_block *block, const od_linkages *linkages, const od_tick_contact *contact,
                   double duration, bool rebound);
void od_block_warm_start(od_block *block, od_linkages *linkages);

/* After a port's mobility has changed. */
void od_block_forget_masses(od_block *block);

/* Returns the largest change of speed that it made. */
double od_block_solve(od_block *block, od_linkages *linkages, od_pass pass);

/* Notes the impulses, and later keeps only a share of what they have changed by since. */
void od_block_mark(od_block *block);
void od_block_fall_back(od_block *block, od_linkages *linkages, double share);

/* Closes or opens the gaps by one sub-step's motion. */
void od_block_move(od_block *block, const od_linkages *linkages);

/* Adds the sub-step's impulses to the totals. */
void od_block_tally(od_block *block);

/* Writes the separations and forces to the patch. */
void od_block_store(const od_block *block, double step, bool rebound);

#endif
