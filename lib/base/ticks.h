/* Times that users give are taken at the nearest tick. */
#ifndef OD_BASE_TICKS_H
#define OD_BASE_TICKS_H

#include "base/scalar.h"

#include <math.h>
#include <stdint.h>

/* No run is this long, and doubles count exactly up to it. */
#define OD_LAST_TICK 1e15

static inline uint64_t od_nearest_tick(double seconds, double step) {
    return (uint64_t)od_clamp(round(seconds / step), 0, OD_LAST_TICK);
}

#endif
