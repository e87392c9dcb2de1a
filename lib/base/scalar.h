/* Comparisons that compile to one instruction, which fmin and fmax do not. */
#ifndef OD_BASE_SCALAR_H
#define OD_BASE_SCALAR_H

#define OD_EARTH_GRAVITY 9.81

static inline double od_min(double a, double b) {
    return a < b ? a : b;
}

static inline double od_max(double a, double b) {
    return a > b ? a : b;
}

static inline double od_clamp(double value, double low, double high) {
    return od_min(od_max(value, low), high);
}

static inline int od_min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int od_max_int(int a, int b) {
    return a > b ? a : b;
}

#endif
