/* The linear system  H x = r  for the velocity changes of bodies, where H is their mass matrix plus
 * whatever constraints add.
 *
 * It is solved by eliminating one body at a time. A link goes before its parent, with only its
 * joint's rates unknown: on a tree that is Featherstone's articulated-body algorithm, in linear
 * time. A term between two bodies is an off-diagonal block, which elimination hands on to their
 * other neighbours: among free bodies that is a sparse block Cholesky factorisation. */
#ifndef OD_PHYSICS_ARTICULATION_SYSTEM_H
#define OD_PHYSICS_ARTICULATION_SYSTEM_H

#include "physics/articulation/inertia.h"
#include "physics/state/link.h"
#include "physics/state/slots.h"

enum { OD_FREE_DOFS = 6 };

/* Rows 0 to 2 give a force, and rows 3 to 5 a torque. */
typedef struct od_matrix6 {
    od_twist rows[6];
} od_matrix6;

/* One body's unknown twist. */
typedef struct od_variable {
    const od_link *link; /* if it has a joint to a parent */
    int parent;          /* OD_NONE unless there is one that can move */
    int first_child, next_sibling;
    int dof_count;

    /* What H has each time. */
    double mass;
    const od_mat3 *moments;
    double armature[OD_MAX_LINK_DOFS];

    /* The rest of H, which factoring uses up, and r, which solving does. */
    od_inertia inertia; /* with the mass, once it is touched */
    double joint_inertia[OD_MAX_LINK_DOFS];
    od_twist impulse;
    double joint_impulse[OD_FREE_DOFS];

    od_link_velocity change; /* x */

    int rank; /* in the order of elimination */
    int first_block, block_count, parent_block;
    double rounding[2]; /* what cancellation may have left in the linear and angular inertia */

    /* A link with one dof, and no block but its joint's, is the commonest and quickest. It is
     * factored again only if something has been added to it or beyond it, now or the time before.
     */
    bool is_plain;
    bool is_touched, has_block, is_stale;
    double factored_joint_inertia;
    od_inertia handed; /* to its parent */
    double handed_rounding[2];
    od_twist response; /* of a plain link: its articulated inertia times its axis, over the pivot */
    double inverse_pivots[OD_FREE_DOFS];
    double factor[OD_FREE_DOFS][OD_FREE_DOFS]; /* L of L D L', for its own dofs */
} od_variable;

/* Of H, between a variable and a later one. Factoring leaves one row for each dof of the first. */
typedef struct od_block {
    od_matrix6 matrix;
    int other;
    bool is_zero;
} od_block;

typedef struct od_graph_link {
    int vertex, next;
} od_graph_link;

typedef struct od_vertex {
    int first_neighbour;
    int degree;
    int children; /* that are not yet eliminated */
    int mark;
    int first_of_degree; /* of the candidates whose degree is this vertex's index */
} od_vertex;

/* A zeroed system is empty. */
typedef struct od_system {
    OD_ARRAY(od_variable) variables;
    OD_ARRAY(od_block) blocks;
    od_int_array order;
    od_int_array ordered_graph; /* that the order and the blocks are for, and are kept for */

    /* While the order is found. */
    od_int_array connections; /* in pairs */
    OD_ARRAY(od_vertex) vertices;
    OD_ARRAY(od_graph_link) lists;
    od_int_array neighbours;
} od_system;

void od_system_free(od_system *system);

/* The structure: reset, set each variable, connect, and order. False is for lack of memory. */
bool od_system_reset(od_system *system, int variable_count);
void od_system_set_free_body(od_system *system, int variable, double mass, const od_mat3 *moments);
void od_system_set_tree(od_system *system, int first, const od_link *links, int count, bool floats);
bool od_system_connect(od_system *system, int a, int b);
bool od_system_order(od_system *system);

/* The values: clear the blocks, add to H, and factor. */
void od_system_clear_blocks(od_system *system);

static inline void od_touch_variable(od_variable *variable) {
    if (!variable->is_touched) {
        double mass = variable->mass;
        variable->inertia.linear = (od_symmetric3){{mass, mass, mass}};
        variable->inertia.angular = od_symmetric_of(variable->moments);
        variable->inertia.coupling = (od_mat3){0};
        variable->is_touched = true;
    }
}

/* A variable's inertia, ready to be added to. */
static inline od_inertia *od_system_inertia(const od_system *system, int variable) {
    od_touch_variable(&system->variables.items[variable]);
    return &system->variables.items[variable].inertia;
}

static inline bool od_is_earlier(const od_system *system, int a, int b) {
    return system->variables.items[a].rank < system->variables.items[b].rank;
}

/* The block between two connected variables, ready to be added to. */
od_matrix6 *od_system_block(od_system *system, int earlier, int later);

/* Adds an inertia against the motion of one variable past another. It is about the first one's
 * centre, which is at `offset` from the other's. */
void od_system_add_between(od_system *system, int near, int far, const od_inertia *inertia,
                           od_vec3 offset);

void od_system_factor(od_system *system);

/* Turns the impulses into the changes, and leaves the impulses at zero. */
void od_system_solve(od_system *system);

/* *matrix += factor * left right' */
static inline void od_add_outer(od_matrix6 *matrix, const od_twist *left, const od_twist *right,
                                double factor) {
    const od_twist row = od_twist_scale(*right, factor);
    const od_twist column = *left;
    od_twist_accumulate(&matrix->rows[0], &row, column.linear.x);
    od_twist_accumulate(&matrix->rows[1], &row, column.linear.y);
    od_twist_accumulate(&matrix->rows[2], &row, column.linear.z);
    od_twist_accumulate(&matrix->rows[3], &row, column.angular.x);
    od_twist_accumulate(&matrix->rows[4], &row, column.angular.y);
    od_twist_accumulate(&matrix->rows[5], &row, column.angular.z);
}

#endif
