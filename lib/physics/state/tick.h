/* What a tick works out on its way from one state of the world to the next. None of it outlives
 * the tick; the arrays stay allocated so that a steady tick allocates nothing. */
#ifndef OD_PHYSICS_STATE_TICK_H
#define OD_PHYSICS_STATE_TICK_H

#include "base/cache.h"
#include "base/thread_pool.h"
#include "physics/state/transmission.h"
#include "physics/state/world.h"

#include <odeon/ode.h>

enum { OD_BODIES_PER_CHUNK = 256 }; /* for threads */

/* An awake rigid as the solvers see it. Body 0 stands for everything that is still. */
typedef struct od_solver_body {
    od_twist velocity;     /* before the solve */
    od_twist acceleration; /* by gravity and loads */
    od_twist change;       /* of velocity: the solver's result */
    od_twist displacement; /* over the tick, with a rotation vector: also the solver's result */
    od_mat3 inverse_inertia;

    /* What the single-threaded passes read, together in the cache. */
    double inverse_mass; /* 0 unless dynamic */
    double impact_speed; /* the fastest rebound among its contacts */
    float reach;
    int rigid;
    int island;
    int next;          /* in the island */
    int place;         /* among the bodies of a multibody island, or OD_NONE */
    int set_back;      /* 0, or how lately it was set back from what it had run into */
    bool coasting;     /* gravity is the only load */
    bool jointed;      /* it has a joint or a row */
    bool needs_newton; /* the kernel has lately fallen short on it */
    bool is_hub; /* it parts its island into heaps: it is jointed, or far larger than the rest */
    bool in_multibody; /* the kernel does not move it */
    bool strained;     /* its contacts need extra sweeps; see solver/choice.c */
    bool escaped;      /* od_space_follow changed a box */

    bool is_whipped; /* see solver/late_contacts.h */
    bool went_far;   /* far enough to have passed through something */
} od_solver_body;

static inline od_twist od_body_response(const od_solver_body *body, const od_twist *wrench) {
    return (od_twist){od_scale(wrench->linear, body->inverse_mass),
                      od_mat3_apply(&body->inverse_inertia, wrench->angular)};
}

/* A manifold that goes to a solver. */
typedef struct od_tick_contact {
    int pair, manifold;
    int bodies[2];
    int next; /* in the island */
    int island;
    uint8_t point_count;
    bool impact;
    bool conveys; /* a surface moves by itself */
} od_tick_contact;

typedef OD_ARRAY(od_tick_contact) od_tick_contacts;

/* speed = velocity - compliance * force, within the bounds; see od_row_def. */
typedef struct od_row_law {
    double velocity;
    double compliance;
    double min_force, max_force;
    double force; /* a first guess, and then the answer */
} od_row_law;

/* One constraint between two bodies. */
typedef struct od_row {
    int bodies[2];
    bool angular;
    od_vec3 direction; /* need not be unit */
    od_vec3 arms[2];   /* from each centre to where a linear row acts */
    od_row_law law;
} od_row;

/* What a unit force of the row does to one side. */
static inline od_twist od_row_wrench(const od_row *row, int side) {
    od_vec3 direction = side == 1 ? row->direction : od_negate(row->direction);
    return row->angular ? (od_twist){.angular = direction} : od_wrench(direction, row->arms[side]);
}

/* The row's speed for a unit impulse, if nothing else held its two bodies. */
static inline double od_row_inverse_mass(const od_row *row, const od_solver_body *bodies) {
    double inverse_mass = 0;
    for (int side = 0; side < 2; side++) {
        od_twist wrench = od_row_wrench(row, side);
        od_twist response = od_body_response(&bodies[row->bodies[side]], &wrench);
        inverse_mass += od_twist_dot(&wrench, &response);
    }
    return inverse_mass;
}

/* A row that a model asked for. */
typedef struct od_model_row {
    od_row row;
    int rigids[2]; /* OD_NONE is the world */
    od_vec3 point;
    double mean_force;
    int next; /* in the island */
} od_model_row;

/* Where a joint stands, in world axes. */
typedef struct od_joint_frame {
    od_quat rotations[2];
    od_vec3 arms[2]; /* from each centre to its anchor */
    od_vec3 axes[2];
    od_vec3 offset; /* from the parent's anchor to the child's */
} od_joint_frame;

typedef struct od_tick_joint {
    int joint;
    int bodies[2];
    int next;            /* in the island */
    double actuation[2]; /* the efforts of actuators without feedback */

    /* From one sub-step to the next. */
    int first_drive, drive_count;
    double positions[2];
    double servo_speeds[2];
    od_joint_frame frame; /* unless the joint's coordinates are its link's, and Newton solves it */
    od_twist reaction;
    od_twist edit_load;               /* what an edit adds to the tick's mean reaction */
    double borne_force, borne_torque; /* means of its size, which turning does not cancel */
    bool is_strained;                 /* it closes a redundant loop, and is past its clearance */

    /* In a sub-step, if it bounds its actuators: how many share the bound, their sum, and what that
     * is over it by. */
    int actuators;
    double asked_effort, excess_effort;
} od_tick_joint;

/* Solver bodies that constraints tie together. Each list is in a fixed order, the bodies' by id. */
typedef struct od_island {
    int first_body, first_contact, first_joint, first_row, first_transmission;
    int body_count, jointed_count;

    int contact_count, point_count;
    int unconverged_solves;

    int impact_count;    /* where something strikes, the latest tick's forces are no guide */
    bool is_driven;      /* it touches a belt, or a kinematic body that moves */
    bool is_strained;    /* some body is */
    bool needs_newton;   /* likewise */
    bool lacks_contacts; /* see solver/late_contacts.h */
    bool has_coupling;
    bool has_compound_row; /* as found under ODE, which has none */
    bool has_bounce;
    bool in_ode;
    bool in_newton;     /* or would be, but for ODE; all of it that is not in a pile */
    bool has_pile;      /* free bodies that are too many for the Newton solver */
    bool has_load_path; /* see solver/load_path.h */
} od_island;

static inline bool od_island_is_free(const od_island *island) {
    return island->point_count == 0 && island->jointed_count == 0;
}

/* How the scene's users take part in collision. Any of the functions may be NULL. */
typedef struct od_collision_hooks {
    bool (*allow_pair)(void *context, const od_pair *pair);
    int (*collide)(void *context, const od_pair *pair, double margin, od_manifold *manifolds);
    bool (*allow_manifold)(void *context, const od_pair *pair, od_contact_manifold *manifold);
    void *context;
} od_collision_hooks;

typedef struct od_geom_pair {
    int geoms[2];
} od_geom_pair;

typedef OD_ARRAY(od_geom_pair) od_geom_pairs;

typedef enum od_pair_fault_kind {
    OD_NO_PAIR_FAULT,
    OD_TOO_MANY_PAIRS,
    OD_TOO_MANY_OVERLAPS, /* with those that are kept apart */
    OD_NO_ODE_COLLIDER,
    OD_ODE_COLLIDER_FAILED,
    OD_ODE_GEOM_FAILED, /* the first slot alone, which may be vacant */
} od_pair_fault_kind;

/* Why collision detection has stopped the tick. */
typedef struct od_pair_fault {
    od_pair_fault_kind kind;
    int geoms[2];
    int overlaps; /* that the first geom has */
} od_pair_fault;

typedef struct od_ode_space od_ode_space;

/* What a stage found out about an active pair, so that later ones need not look at most pairs. */
typedef enum od_pair_outcome {
    OD_PAIR_QUIET,   /* nothing more can happen to it in this tick */
    OD_PAIR_WATCHED, /* it has no manifolds, but may begin or cease to touch, or may part */
    OD_PAIR_HAS_MANIFOLDS,
    OD_PAIR_REACHES_SLEEPER, /* it has manifolds, and one side is asleep */
    OD_PAIR_STRIKES,         /* one of them has an impact, and a side may be asleep */
} od_pair_outcome;

/* What an impact is expected to do to a free body. */
typedef struct od_jolt {
    int rigid;
    double mass; /* with all that has run into it */
    od_vec3 velocity, change;
} od_jolt;

/* One thread's own room. */
typedef struct od_worker {
    od_int_array found;
    od_int_array partner_of; /* for each geom, the latest searching geom that it is paired with */
    od_geom_pairs new_pairs;
    int64_t overlaps; /* that its searches have met */
    OD_ARRAY(od_contact_manifold)
    set_aside; /* manifolds that their pair lacks room for; `next` is the pair */
    od_tick_contacts contacts;
    bool approaches; /* see od_world */
    bool has_bounce;
    int diverged; /* the first such body that it met, or 0 */
    bool out_of_memory;
    char apart[OD_CACHE_LINE]; /* keeps workers off each other's cache lines */
} od_worker;

typedef struct od_tick {
    od_world *world;
    od_thread_pool *threads; /* NULL while the scene is too small to share out */
    od_collision_hooks hooks;
    od_ode_space *ode_space; /* NULL unless ODE collides */
    od_pair_fault fault;
    od_ode_hook ode_hook;
    void *ode_hook_user;
    OD_ARRAY(od_worker) workers;

    OD_ARRAY(double) scratch;
    OD_ARRAY(uint8_t) pair_outcomes;
    OD_ARRAY(od_jolt) jolts;
    OD_ARRAY(od_solver_body) bodies;
    od_tick_contacts contacts;
    OD_ARRAY(od_tick_joint) joints;
    OD_ARRAY(od_model_row) rows;
    OD_ARRAY(od_transmission) transmissions;
    OD_ARRAY(od_island) islands;
    od_int_array roots; /* of the bodies, while islands are found */
    bool has_bounce;

    od_int_array changed_pairs; /* those that began or ceased to touch */
    od_int_array broken_joints;
} od_tick;

static inline bool od_touches_multibody(const od_tick *tick, const od_tick_contact *contact) {
    return tick->bodies.items[contact->bodies[0]].in_multibody ||
           tick->bodies.items[contact->bodies[1]].in_multibody;
}

/* Memory that one stage at a time may use. NULL, and noted in the world, when it runs out. */
static inline void *od_tick_scratch(od_tick *tick, size_t size) {
    size_t words = size / sizeof(double) + 1;
    bool ready = words < INT_MAX && od_array_reserve(&tick->scratch, (int)words);
    return od_world_check_memory(tick->world, ready) ? tick->scratch.items : NULL;
}

#define OD_EACH_IN_ISLAND(type, item, array, first)                            \
    for (type *item = (first) == OD_NONE ? NULL : &(array).items[first]; item; \
         item = item->next == OD_NONE ? NULL : &(array).items[item->next])

#define OD_EACH_BODY(body, tick, island) \
    OD_EACH_IN_ISLAND(od_solver_body, body, (tick)->bodies, (island)->first_body)
#define OD_EACH_CONTACT(contact, tick, island) \
    OD_EACH_IN_ISLAND(od_tick_contact, contact, (tick)->contacts, (island)->first_contact)
#define OD_EACH_JOINT(joint, tick, island) \
    OD_EACH_IN_ISLAND(od_tick_joint, joint, (tick)->joints, (island)->first_joint)
#define OD_EACH_ROW(row, tick, island) \
    OD_EACH_IN_ISLAND(od_model_row, row, (tick)->rows, (island)->first_row)
#define OD_EACH_TRANSMISSION(item, tick, island) \
    OD_EACH_IN_ISLAND(od_transmission, item, (tick)->transmissions, (island)->first_transmission)

#endif
