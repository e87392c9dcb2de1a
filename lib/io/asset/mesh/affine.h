/* The transforms of a mesh file's nodes, which may scale, shear and mirror. */
#ifndef OD_IO_ASSET_MESH_AFFINE_H
#define OD_IO_ASSET_MESH_AFFINE_H

#include <odeon/math.h>

typedef struct od_affine {
    od_mat3 linear;
    od_vec3 offset;
} od_affine;

static inline od_affine od_affine_scaling(od_vec3 factors) {
    return (od_affine){.linear = od_mat3_diagonal(factors)};
}

static inline od_affine od_affine_identity(void) {
    return od_affine_scaling(od_v3(1, 1, 1));
}

static inline od_vec3 od_vec3_at(const double *values) {
    return od_v3(values[0], values[1], values[2]);
}

static inline od_vec3 od_affine_apply(const od_affine *a, od_vec3 point) {
    return od_add(od_mat3_apply(&a->linear, point), a->offset);
}

static inline od_affine od_affine_mul(od_affine outer, od_affine inner) {
    return (od_affine){od_mat3_mul(&outer.linear, &inner.linear),
                       od_affine_apply(&outer, inner.offset)};
}

static inline bool od_affine_mirrors(const od_affine *a) {
    return od_dot(a->linear.x, od_cross(a->linear.y, a->linear.z)) < 0;
}

/* By the cofactor matrix. Unit, or zero where the normal is of no use. */
static inline od_vec3 od_affine_normal(const od_affine *a, od_vec3 normal) {
    const od_mat3 *m = &a->linear;
    od_mat3 cofactors = {od_cross(m->y, m->z), od_cross(m->z, m->x), od_cross(m->x, m->y)};
    normal = od_mat3_apply(&cofactors, normal);
    if (!isfinite(od_length(normal))) {
        return od_v3(0, 0, 0);
    }
    return od_normalize(od_affine_mirrors(a) ? od_negate(normal) : normal);
}

#endif
