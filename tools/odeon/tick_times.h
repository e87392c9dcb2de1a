/* The mean and median time of a tick, in constant memory. A zeroed record is empty. */
#ifndef OD_TOOLS_TICK_TIMES_H
#define OD_TOOLS_TICK_TIMES_H

#include "base/scalar.h"

#include <math.h>
#include <stdint.h>

/* Bins from a nanosecond to 18 minutes, each 0.5% wider than the last. */
enum { BINS_PER_DOUBLING = 128, TICK_TIME_BINS = 40 * BINS_PER_DOUBLING };

typedef struct tick_times {
    uint64_t bins[TICK_TIME_BINS];
    uint64_t count;
    double seconds;
} tick_times;

static inline void add_tick_time(tick_times *times, double seconds) {
    double bin = log2(od_max(seconds * 1e9, 1)) * BINS_PER_DOUBLING;
    times->bins[(int)od_min(bin, TICK_TIME_BINS - 1)]++;
    times->count++;
    times->seconds += seconds;
}

/* Both are in seconds, and 0 when there has been no tick. */
static inline double mean_tick_time(const tick_times *times) {
    return times->count ? times->seconds / (double)times->count : 0;
}

static inline double median_tick_time(const tick_times *times) {
    uint64_t passed = 0;
    for (int bin = 0; times->count && bin < TICK_TIME_BINS; bin++) {
        passed += times->bins[bin];
        if (2 * passed >= times->count) {
            return 1e-9 * exp2((bin + 0.5) / BINS_PER_DOUBLING);
        }
    }
    return 0;
}

#endif
