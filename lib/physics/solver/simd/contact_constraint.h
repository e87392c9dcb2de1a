/* A manifold solved on its own, in doubles: for contacts with a linkage, and for rebounds. Its rows
 * work on one twist, the motion of b past a at the manifold. */
#ifndef OD_PHYSICS_SOLVER_SIMD_CONTACT_CONSTRAINT_H
#define OD_PHYSICS_SOLVER_SIMD_CONTACT_CONSTRAINT_H

#include "physics/solver/simd/linkage.h"
#include "physics/solver/simd/substep.h"

typedef struct od_constraint_row {
    od_twist wrench;
    od_twist response; /* the motion that a unit impulse gives */
    double impulse;
    double mark;  /* the impulse to fall back towards */
    double total; /* of the finished sub-steps */
} od_constraint_row;

typedef struct od_constraint_point {
    od_constraint_row normal, tangents[2];
    double separation;
    double spring_speed; /* of a soft point, from its latest push */
    double mass;
    double slip[3];       /* the tangents' inverse effective mass: along each, and across */
    double friction_mass; /* of the easiest direction */
    bool weighed;         /* the responses and masses are up to date */
} od_constraint_point;

typedef struct od_contact_constraint {
    od_contact_manifold *manifold;
    int bodies[2];
    od_vec3 arms[2];
    od_twist start_motion;
    double duration;   /* that its impulses cover */
    double compliance; /* of a rigid contact's spring: its speed for a unit impulse */
    double receding;   /* the speed that the manifold's bend has opened it at, so far */
    bool has_struck;   /* in a rebound: some point took force as the bodies stopped */
    double jam_mass;   /* a point that seems heavier than this cannot move */
    od_constraint_row rolling[3];
    double rolling_mass; /* 0 until it is weighed */
    od_constraint_point points[OD_MANIFOLD_POINTS];
} od_contact_constraint;

/* Over the coming sub-step. */
static inline double od_constraint_mean_receding(const od_contact_constraint *constraint) {
    return constraint->receding + constraint->manifold->bend * constraint->duration / 2;
}

/* Starts from the latest sub-step's forces, or for a rebound from the whole tick's. */
void od_constraint_load(od_contact_constraint *constraint, const od_linkages *linkages,
                        const od_tick_contact *contact, double duration, bool rebound);
void od_constraint_warm_start(od_contact_constraint *constraint, od_linkages *linkages);

/* After a port's inverse effective mass has changed. */
void od_constraint_forget_masses(od_contact_constraint *constraint);

/* Returns the largest change of speed that it made. */
double od_constraint_solve(od_contact_constraint *constraint, od_linkages *linkages, od_pass pass);

/* Notes the impulses, and later keeps only a share of what they have changed by since. */
void od_constraint_mark(od_contact_constraint *constraint);
void od_constraint_fall_back(od_contact_constraint *constraint, od_linkages *linkages,
                             double share);

/* Closes or opens the gaps by one sub-step's motion. */
void od_constraint_move(od_contact_constraint *constraint, const od_linkages *linkages);

/* Adds the sub-step's impulses to the totals. */
void od_constraint_tally(od_contact_constraint *constraint);

/* Writes the separations and forces to the manifold. */
void od_constraint_store(const od_contact_constraint *constraint, double step, bool rebound);

#endif
