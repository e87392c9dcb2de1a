/* Manifolds, and the memory that they are kept in. Most have one point, so a stored manifold has
 * room only for the points that it was made for: never copy one whole. */
#ifndef OD_PHYSICS_STATE_MANIFOLD_STORE_H
#define OD_PHYSICS_STATE_MANIFOLD_STORE_H

#include "physics/collide/collide.h"
#include "physics/state/slots.h"
#include "physics/state/twist.h"

#include <odeon/material.h>

/* Each vector is followed by a number, because the vector solver reads four floats at a time. */
typedef struct od_contact_manifold_point {
    od_float3 arm_a;  /* from the centre, in world axes */
    float separation; /* before the solve, and after it at the end of the tick */
    od_float3 arm_b;
    float approach_speed;
    od_float3 friction_force; /* the mean over the tick, on b */
    float normal_force;
    od_float3 last_friction_force; /* at the end of the tick: where the next solve starts from */
    float last_normal_force;
    float restitution_speed; /* 0 unless it bounces in this tick */
    float start_separation;
} od_contact_manifold_point;

/* Contact points with one normal, their surface and the forces solved for it. */
typedef struct od_contact_manifold {
    int next; /* of the same pair */
    uint8_t count;
    uint8_t capacity;
    bool impact;  /* it closes fast in this tick */
    bool bounces; /* and rebounds */
    od_vec3 normal;
    od_surface surface;
    float spinning;          /* as the surface's `rolling`, but about the normal */
    float axial_friction;    /* along the axis; the surface's `friction` is across it */
    od_float3 friction_axis; /* unit and across the normal, or zero if friction is round */

    /* Under even pressure friction acts nearer to the centre than the points are: at this share of
     * their distance. */
    float spread;
    float spread_radius; /* their mean distance when the patch was last measured, or 0 */

    float share;        /* of a soft surface's stiffness and damping, for each point */
    float inverse_mass; /* of a soft manifold: about the most speed that a unit impulse gives it */
    float inradius;     /* of the smaller shape */

    /* With no force, turning and curved surfaces would give it these accelerations. */
    float bend;          /* apart */
    float measured_bend; /* of which a closing one counts once it has lasted two ticks */
    od_float3 slip_bend; /* of b's surface past a's */

    od_float3 surface_velocity; /* of a's surface past b's */
    od_float3 rolling_torque;   /* on b */
    od_contact_manifold_point points[OD_MANIFOLD_POINTS];
} od_contact_manifold;

/* The bytes of a manifold that are in use. */
static inline size_t od_manifold_size(int point_count) {
    return offsetof(od_contact_manifold, points) +
           (size_t)point_count * sizeof(od_contact_manifold_point);
}

static inline int od_manifold_words(int capacity) {
    return (int)((od_manifold_size(capacity) + sizeof(double) - 1) / sizeof(double));
}

/* A zeroed store is empty. A manifold's index is that of its first word. */
typedef struct od_manifold_store {
    OD_ARRAY(double) words;
    od_int_array vacant[OD_MANIFOLD_POINTS + 1]; /* by capacity */
} od_manifold_store;

void od_manifold_store_free(od_manifold_store *store);
bool od_manifold_store_copy(od_manifold_store *to, const od_manifold_store *from);

/* A manifold of which only the capacity is set, or OD_NONE when memory runs out. Others may move.
 */
int od_manifold_store_take(od_manifold_store *store, int capacity);
void od_manifold_store_vacate(od_manifold_store *store, int index);

/* Replaces the contents with manifolds that lie end to end, and take no more words than it had. */
void od_manifold_store_refill(od_manifold_store *store, const double *words, int count);

static inline od_contact_manifold *od_stored_manifold(const od_manifold_store *store, int index) {
    return (od_contact_manifold *)&store->words.items[index];
}

static inline int od_manifold_index(const od_manifold_store *store,
                                    const od_contact_manifold *manifold) {
    return (int)((const double *)manifold - store->words.items);
}

#endif
