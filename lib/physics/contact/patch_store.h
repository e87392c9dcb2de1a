/* Patches, and the memory that they are kept in. Most have one point, so a stored patch has room
 * only for the points that it was made for: never copy one whole. */
#ifndef OD_PHYSICS_CONTACT_PATCH_STORE_H
#define OD_PHYSICS_CONTACT_PATCH_STORE_H

#include "physics/collide/collide.h"
#include "physics/slots.h"
#include "physics/twist.h"

#include <odeon/material.h>

/* Each vector is followed by a number, because the vector solver reads four floats at a time. */
typedef struct od_patch_point {
    od_float3 arm_a;  /* from the centre, in world axes */
    float separation; /* before the solve, and after it at the end of the tick */
    od_float3 arm_b;
    float approach_speed;
    od_float3 friction_force; /* the mean over the tick, on b */
    float normal_force;
    od_float3 last_friction_force; /* at the end of the tick: where the next solve starts from */
    float last_normal_force;
    float rebound_speed; /* 0 unless it bounces in this tick */
} od_patch_point;

/* A manifold, with its surface and the forces solved for it. */
typedef struct od_patch {
    int next; /* of the same pair */
    uint8_t count;
    uint8_t capacity;
    bool impact;  /* it closes fast in this tick */
    bool bounces; /* and rebounds */
    od_vec3 normal;
    od_surface surface;
    float share;        /* of a soft surface's stiffness and damping, for each point */
    float mobility;     /* of a soft patch: about the most speed that a unit impulse gives it */
    float fastest_push; /* the speed at which overlap is undone, at most */
    float bend;         /* m/s^2 at which turning or a curved surface opens it, with no force */
    od_float3 surface_velocity; /* of a's surface past b's */
    od_float3 rolling_torque;   /* on b */
    od_patch_point points[OD_MANIFOLD_POINTS];
} od_patch;

/* The bytes of a patch that are in use. */
static inline size_t od_patch_size(int point_count) {
    return offsetof(od_patch, points) + (size_t)point_count * sizeof(od_patch_point);
}

static inline int od_patch_words(int capacity) {
    return (int)((od_patch_size(capacity) + sizeof(double) - 1) / sizeof(double));
}

/* A zeroed store is empty. A patch's index is that of its first word. */
typedef struct od_patch_store {
    OD_ARRAY(double) words;
    od_int_array vacant[OD_MANIFOLD_POINTS + 1]; /* by capacity */
} od_patch_store;

void od_patch_store_free(od_patch_store *store);
bool od_patch_store_copy(od_patch_store *to, const od_patch_store *from);

/* A patch of which only the capacity is set, or OD_NONE when memory runs out. Others may move. */
int od_patch_store_take(od_patch_store *store, int capacity);
void od_patch_store_vacate(od_patch_store *store, int index);

/* Replaces the contents with patches that lie end to end, and take no more words than it had. */
void od_patch_store_refill(od_patch_store *store, const double *words, int count);

static inline od_patch *od_stored_patch(const od_patch_store *store, int index) {
    return (od_patch *)&store->words.items[index];
}

static inline int od_patch_index(const od_patch_store *store, const od_patch *patch) {
    return (int)((const double *)patch - store->words.items);
}

#endif
