/* A small vector type: OD_LANES floats that go through the same arithmetic. Every operation here
 * rounds as its scalar form does, so each width gives the same bits. */
#ifndef OD_PHYSICS_SOLVER_SIMD_LANES_H
#define OD_PHYSICS_SOLVER_SIMD_LANES_H

#include <stdint.h>
#include <string.h>

#if defined(__SSE2__)
#include <immintrin.h>
#endif

#ifndef OD_LANES
#define OD_LANES 4
#endif

#define LANE_FUNCTION static inline __attribute__((always_inline))

typedef float wide __attribute__((vector_size(4 * OD_LANES)));
typedef int32_t wide_mask __attribute__((vector_size(4 * OD_LANES)));

typedef struct wide3 {
    wide x, y, z;
} wide3;

/* A symmetric matrix. */
typedef struct wide33 {
    wide xx, yy, zz, xy, xz, yz;
} wide33;

LANE_FUNCTION wide splat(float value) {
    return value - (wide){0};
}

LANE_FUNCTION wide choose(wide_mask mask, wide if_set, wide if_clear) {
    return (wide)((mask & (wide_mask)if_set) | (~mask & (wide_mask)if_clear));
}

#if OD_LANES == 8
#define lesser _mm256_min_ps
#define greater _mm256_max_ps
#define root _mm256_sqrt_ps
#elif defined(__SSE2__)
#define lesser _mm_min_ps
#define greater _mm_max_ps
#define root _mm_sqrt_ps
#else
LANE_FUNCTION wide lesser(wide a, wide b) {
    return choose(a < b, a, b);
}

LANE_FUNCTION wide greater(wide a, wide b) {
    return choose(a > b, a, b);
}

LANE_FUNCTION wide root(wide a) {
    return (wide){__builtin_sqrtf(a[0]), __builtin_sqrtf(a[1]), __builtin_sqrtf(a[2]),
                  __builtin_sqrtf(a[3])};
}
#endif

LANE_FUNCTION wide magnitude(wide a) {
    return greater(a, -a);
}

LANE_FUNCTION wide3 choose3(wide_mask mask, wide3 if_set, wide3 if_clear) {
    return (wide3){choose(mask, if_set.x, if_clear.x), choose(mask, if_set.y, if_clear.y),
                   choose(mask, if_set.z, if_clear.z)};
}

LANE_FUNCTION wide3 add(wide3 a, wide3 b) {
    return (wide3){a.x + b.x, a.y + b.y, a.z + b.z};
}

LANE_FUNCTION wide3 sub(wide3 a, wide3 b) {
    return (wide3){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANE_FUNCTION wide3 scale(wide3 a, wide factor) {
    return (wide3){a.x * factor, a.y * factor, a.z * factor};
}

LANE_FUNCTION wide dot(wide3 a, wide3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANE_FUNCTION wide3 cross(wide3 a, wide3 b) {
    return (wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

LANE_FUNCTION wide3 apply(const wide33 *m, wide3 v) {
    return (wide3){m->xx * v.x + m->xy * v.y + m->xz * v.z, m->xy * v.x + m->yy * v.y + m->yz * v.z,
                   m->xz * v.x + m->yz * v.y + m->zz * v.z};
}

/* Records are moved in and out of lanes four floats at a time, as 4 by 4 constraints: one
 * constraint for each four lanes. */
#if OD_LANES == 8
#define SHUFFLE(a, b, i, j, k, l)                                                            \
    __builtin_shufflevector(a, b, (i) + (i) / 4 * 4, (j) + (j) / 4 * 4, (k) + (k) / 4 * 4,   \
                            (l) + (l) / 4 * 4, (i) + (i) / 4 * 4 + 4, (j) + (j) / 4 * 4 + 4, \
                            (k) + (k) / 4 * 4 + 4, (l) + (l) / 4 * 4 + 4)

LANE_FUNCTION wide load_row(float *const *records, int row, int offset) {
    return _mm256_loadu2_m128(records[row + 4] + offset, records[row] + offset);
}

LANE_FUNCTION void store_row(float *const *records, int row, int offset, wide value) {
    _mm256_storeu2_m128(records[row + 4] + offset, records[row] + offset, value);
}
#else
#define SHUFFLE __builtin_shufflevector

LANE_FUNCTION wide load_row(float *const *records, int row, int offset) {
    wide value;
    memcpy(&value, records[row] + offset, sizeof value);
    return value;
}

LANE_FUNCTION void store_row(float *const *records, int row, int offset, wide value) {
    memcpy(records[row] + offset, &value, sizeof value);
}
#endif

typedef struct wide4 {
    wide3 v;
    wide w;
} wide4;

LANE_FUNCTION wide4 transpose(wide a, wide b, wide c, wide d) {
    wide ab_low = SHUFFLE(a, b, 0, 4, 1, 5);
    wide ab_high = SHUFFLE(a, b, 2, 6, 3, 7);
    wide cd_low = SHUFFLE(c, d, 0, 4, 1, 5);
    wide cd_high = SHUFFLE(c, d, 2, 6, 3, 7);
    return (wide4){{SHUFFLE(ab_low, cd_low, 0, 1, 4, 5), SHUFFLE(ab_low, cd_low, 2, 3, 6, 7),
                    SHUFFLE(ab_high, cd_high, 0, 1, 4, 5)},
                   SHUFFLE(ab_high, cd_high, 2, 3, 6, 7)};
}

/* Four floats from `offset` in each lane's record. */
LANE_FUNCTION wide4 gather(float *const records[OD_LANES], int offset) {
    return transpose(load_row(records, 0, offset), load_row(records, 1, offset),
                     load_row(records, 2, offset), load_row(records, 3, offset));
}

LANE_FUNCTION void scatter(float *const records[OD_LANES], int offset, wide3 v, wide w) {
    wide4 rows = transpose(v.x, v.y, v.z, w);
    store_row(records, 0, offset, rows.v.x);
    store_row(records, 1, offset, rows.v.y);
    store_row(records, 2, offset, rows.v.z);
    store_row(records, 3, offset, rows.w);
}

#endif
