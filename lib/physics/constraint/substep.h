/* One sub-step of a multibody island: its articulations, the free bodies that are solved with them,
 * and the rows of their joints. Either solver takes it from `start` to `end` and `move`. */
#ifndef OD_PHYSICS_CONSTRAINT_SUBSTEP_H
#define OD_PHYSICS_CONSTRAINT_SUBSTEP_H

#include "physics/articulation/integration.h"
#include "physics/constraint/gram.h"
#include "physics/state/joint.h"

/* A motor, spring, armature, friction or limit on one of a joint's axes, or along a path. */
typedef struct od_joint_drive {
    od_row row;  /* its geometry is set unless it has a dof and Newton solves it */
    double push; /* the speed that brings it back within its limit, and is then taken away */
    int joint;   /* among the tick's; OD_NONE for a transmission's */
    int place;   /* of the link whose dof `axis` is, or OD_NONE */
    int axis;
    od_drive_kind kind;
    int first_term, term_count; /* that a compound row has in place of a geometry */

    /* Of a transmission's. */
    od_transmission *transmission; /* NULL if its force is known */
    od_path_row path_row;
    double scale; /* the path's speed for a unit speed of the row */
} od_joint_drive;

/* A segment of a path, as a sub-step begins. */
typedef struct od_segment_step {
    double weight; /* in the path's speed; 0 if nothing moves it */
    double length, speed, curving;
    double inertia, most_inertia; /* INFINITY unless it has a dynamic body */
    int place;                    /* of the link whose dof it is, or OD_NONE */
    bool has_row;                 /* otherwise only `angular` is set */
    od_row row;
} od_segment_step;

enum { OD_MOST_ROW_BODIES = 4 };

/* A row that closes a loop, or couples two joints. Its speed is the sum of wrench . twist. */
typedef struct od_equality {
    int count;
    int bodies[OD_MOST_ROW_BODIES];
    od_twist wrenches[OD_MOST_ROW_BODIES];
    double recovery,
        curving; /* it asks for their sum: to make up for its error, and for curved paths */
    double compliance;
    double push;
    double force; /* a first guess, and then the answer */
    int joint;    /* among the tick's */
    bool couples;

    /* Of a loop. See equality.c and redundancy.c. */
    double leverage, mass, clearance;
    bool is_at_dead_point;
    double error, rest; /* as the sub-step begins, and what of that is to stay */
} od_equality;

/* A zeroed one is empty. An island of free bodies needs only the first three members. */
typedef struct od_substep {
    od_tick *tick;
    od_island *island;
    double length;
    double elapsed; /* in the tick, before it */
    bool is_last;   /* set once it is solved */

    OD_ARRAY(od_tree_step) trees;
    OD_ARRAY(od_body_step) bodies; /* the trees' first */
    int first_free_body;
    double mass, moment; /* about the most that a row can feel, along an axis and about one */

    od_int_array contacts; /* the tick's that touch those bodies, but for any between a pile's */
    OD_ARRAY(od_joint_drive) drives;
    OD_ARRAY(od_equality) equalities;

    /* Of the transmissions. */
    int first_transmitted; /* among the drives */
    OD_ARRAY(od_segment_step) segments;
    od_int_array term_bodies;
    OD_ARRAY(od_twist) term_wrenches;

    /* Scratch space, by body or by row. */
    OD_ARRAY(od_composite) composites; /* empty until they are needed */
    OD_ARRAY(od_pose) next_poses;
    od_gram gram;
    od_int_array pivots;
    OD_ARRAY(double) shared_forces;
} od_substep;

/* NULL unless the solver body is dynamic. */
static inline od_body_step *od_step_of(const od_substep *substep, int body) {
    int place = substep->tick->bodies.items[body].place;
    return place == OD_NONE ? NULL : &substep->bodies.items[place];
}

static inline od_twist od_start_twist(const od_substep *substep, int body) {
    const od_body_step *step = od_step_of(substep, body);
    return step ? step->start.twist : substep->tick->bodies.items[body].velocity;
}

/* As the sub-step begins. A free body does not turn until the tick ends, like its contacts. */
static inline od_pose od_start_pose(const od_substep *substep, int index) {
    if (index == OD_NONE) {
        return od_pose_identity();
    }
    const od_rigid *rigid = &substep->tick->world->rigids.items[index];
    if (rigid->link != OD_NONE) {
        return substep->tick->world->links.items[rigid->link].pose;
    }
    if (substep->elapsed == 0) {
        return rigid->pose;
    }
    const od_body_step *step = od_step_of(substep, rigid->body);
    od_twist moved = step ? (od_twist){.linear = step->displacement.linear}
                          : od_twist_scale(rigid->velocity, substep->elapsed);
    return od_displace(rigid->pose, &moved);
}

/* The sub-step's weight in a mean over the tick. */
static inline double od_tick_share(const od_substep *substep) {
    return substep->length / substep->tick->world->settings.step;
}

/* Adds the sub-step's forces to a point's means. */
static inline void od_add_point_forces(const od_substep *substep, od_contact_manifold_point *point,
                                       double normal, od_vec3 friction) {
    double share = od_tick_share(substep);
    normal *= share;
    friction = od_scale(friction, share);
    if (substep->elapsed > 0) {
        normal += point->normal_force;
        friction = od_add(friction, od_unpack(point->friction_force));
    }
    point->normal_force = (float)normal;
    point->friction_force = od_pack(friction);
}

#endif
