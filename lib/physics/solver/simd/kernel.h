/* The vector contact solver, built once for each width. */
#ifndef OD_PHYSICS_SOLVER_SIMD_KERNEL_H
#define OD_PHYSICS_SOLVER_SIMD_KERNEL_H

#include "physics/solver/simd/substep.h"

/* A twist in floats, padded for the lanes. An inertia uses it as well: xx, yy, zz and the inverse
 * mass, then xy, xz and yz. */
typedef struct od_record {
    float values[8];
} od_record;

enum { OD_RECORD_INVERSE_MASS = 3 };

/* Velocities are kept as changes since the tick began. Those are small, so floats hold them well
 * however fast the bodies move. */
typedef struct od_kernel_work {
    const od_tick *tick;
    od_record *velocities, *inertias; /* at the start of the tick; one for each body */
    od_record *changes;
    od_record *shifts; /* what the changes have added up to */

    const int *lanes;       /* each lane's contact, or OD_NONE */
    const int *first_point; /* of each batch, and one more for the end */
    void *batches, *points;
    int first_batch; /* is added to the range of a call */
    bool tallies;    /* this is a sub-step's last sweep over these batches */
    bool prefetches; /* the manifolds are too many to be in the cache */

    float mass_scale; /* of the rigid contacts that are being loaded */
    float substep;
    float elapsed; /* in this tick, up to the end of this sub-step */
} od_kernel_work;

/* Each function takes an od_kernel_work and a range of batches. Batches of one colour share no
 * dynamic body, so they may run in any order or at once. */
typedef struct od_kernel {
    int width;
    size_t batch_size, point_size;
    od_parallel_work load_and_warm_start, push, relax, relax_and_store;
} od_kernel;

extern const od_kernel od_kernel_4;
extern const od_kernel od_kernel_8;

#endif
