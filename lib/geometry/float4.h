/* Four floats at a time, for testing boxes. Only searches use them, never results. */
#ifndef OD_GEOMETRY_FLOAT4_H
#define OD_GEOMETRY_FLOAT4_H

#include <math.h>

typedef float od_float4 __attribute__((vector_size(16)));
typedef int od_int4 __attribute__((vector_size(16)));

static inline od_float4 od_float4_all(float value) {
    return (od_float4){value, value, value, value};
}

#ifdef __SSE2__
#include <xmmintrin.h>

static inline od_float4 od_float4_min(od_float4 a, od_float4 b) {
    return _mm_min_ps(a, b);
}

static inline od_float4 od_float4_max(od_float4 a, od_float4 b) {
    return _mm_max_ps(a, b);
}

static inline od_float4 od_float4_sqrt(od_float4 a) {
    return _mm_sqrt_ps(a);
}

/* One bit for each lane in which a comparison held. */
static inline int od_int4_bits(od_int4 mask) {
    return _mm_movemask_ps((od_float4)mask);
}
#else
static inline od_float4 od_float4_min(od_float4 a, od_float4 b) {
    return (od_float4)(((a < b) & (od_int4)a) | (~(a < b) & (od_int4)b));
}

static inline od_float4 od_float4_max(od_float4 a, od_float4 b) {
    return (od_float4)(((a > b) & (od_int4)a) | (~(a > b) & (od_int4)b));
}

static inline od_float4 od_float4_sqrt(od_float4 a) {
    return (od_float4){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

static inline int od_int4_bits(od_int4 mask) {
    return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8);
}
#endif

static inline float od_float4_least(od_float4 a) {
    od_float4 pairs = od_float4_min(a, (od_float4){a[2], a[3], a[0], a[1]});
    return pairs[0] < pairs[1] ? pairs[0] : pairs[1];
}

static inline float od_float4_greatest(od_float4 a) {
    od_float4 pairs = od_float4_max(a, (od_float4){a[2], a[3], a[0], a[1]});
    return pairs[0] > pairs[1] ? pairs[0] : pairs[1];
}

#endif
