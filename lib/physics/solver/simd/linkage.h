/* Linkages: bodies that joints and rows tie together. Each is solved directly, so its joints hold
 * whatever the masses, at a cost that is linear in a tree's size. */
#ifndef OD_PHYSICS_SOLVER_SIMD_LINKAGE_H
#define OD_PHYSICS_SOLVER_SIMD_LINKAGE_H

#include "physics/solver/simd/skyline.h"
#include "physics/state/tick.h"

/* What an equation does to one dynamic body. */
typedef struct od_term {
    od_twist wrench;
    od_twist response;
    int body;
    int equation;
    int previous; /* on the same body */
} od_term;

/* The sum over terms of wrench . change = target - compliance * impulse, within bounds. One that is
 * held at a bound is left out of the skyline. */
typedef struct od_equation {
    int first_term, term_count;
    double target;
    double compliance;
    double low, high;
    double impulse; /* in this sub-step */
    double total;   /* of the finished ones */

    od_row row;
    double *answer;       /* where a drive's or a model's row takes its force, or NULL */
    od_joint_data *joint; /* without an answer: the joint whose reaction it adds to */
    bool couples;         /* it ties that joint to its leader */
} od_equation;

typedef struct od_linkage {
    int first_member; /* a body */
    int first_row;    /* a model's */
    int begin, end;   /* of its equations */
    int unfactored;   /* the first equation whose factor is out of date */
    int first_port, port_count;
    int first_inverse_mass, first_reach;
    bool inverse_mass_is_stale;
    bool steps_are_found; /* for the present velocities */
    bool anchored;        /* a joint holds it to something that is not dynamic */
    double mass;
    double substep;
} od_linkage;

/* What a linked body has besides od_solver_body. */
typedef struct od_member {
    int linkage;
    int next; /* in the linkage */
    int last_term;
    int first_equation;
    int port;     /* within the linkage, or OD_NONE */
    bool visited; /* while the joints are put in order */
    union {
        od_twist earlier_change;   /* as the sub-step began */
        od_twist closing_velocity; /* while joints are closed: what the corrections add up to */
    };
    od_twist second_change; /* what the second sub-step added */
} od_member;

/* A member that has contacts. */
typedef struct od_port {
    int body;
    bool has_pending;
    od_twist pending; /* impulses that the linkage has not taken in yet */
} od_port;

/* How one port's velocity changes for each of the six unit impulses at another. */
typedef struct od_inverse_mass {
    od_twist columns[6];
} od_inverse_mass;

/* What impulses at a port come to at one equation, part of the way through a solve. */
typedef struct od_reach {
    od_twist amount;
    bool reached;
} od_reach;

typedef struct od_linkages {
    od_tick *tick;
    OD_ARRAY(od_linkage) list;
    OD_ARRAY(od_member) members; /* by body */
    OD_ARRAY(od_equation) equations;
    OD_ARRAY(od_term) terms;
    OD_ARRAY(double) steps; /* by equation */
    od_skyline skyline;
    OD_ARRAY(od_port) ports;
    OD_ARRAY(od_inverse_mass) mobilities;
    OD_ARRAY(od_reach) reach;
    od_int_array next_rows;      /* by model row */
    od_int_array order, waiting; /* joints, while they are put in order */
    OD_ARRAY(bool) queued;       /* by joint */
} od_linkages;

#define OD_EACH_MEMBER(body, linkages, linkage)               \
    for (int body = (linkage)->first_member; body != OD_NONE; \
         body = (linkages)->members.items[body].next)

void od_linkages_free(od_linkages *linkages);
bool od_linkages_clear(od_linkages *linkages, od_tick *tick);

/* Appends the island's linkages. */
bool od_linkages_add(od_linkages *linkages, const od_island *island, double substep);

/* Changes the members' velocities until every equation holds. Returns whether any equation reached
 * or left a bound. */
bool od_linkage_solve(od_linkages *linkages, od_linkage *linkage);

/* The share of the impulses given to the members since the last solve that takes no equation far
 * past a bound. `work` is their energy; see od_pending_work. If the share is 1, nothing may be done
 * to the members before the next solve. */
double od_linkage_bearable_share(od_linkages *linkages, od_linkage *linkage, double work);

/* Applies the equations' first guesses. */
void od_linkage_warm_start(od_linkages *linkages, const od_linkage *linkage);

/* Adds the sub-step's impulses to the totals for a sign of 1, or takes them off for -1. */
void od_linkage_tally(od_linkages *linkages, const od_linkage *linkage, double sign);

/* Sets the force of the equation's row, or adds it to its joint's reaction. */
void od_equation_report(od_world *world, const od_equation *equation, double force);

/* Gives the totals, as forces over the tick, to the rows and joints. */
void od_linkage_store(od_linkages *linkages, const od_linkage *linkage);

#endif
