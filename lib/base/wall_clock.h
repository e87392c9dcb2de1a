#ifndef OD_BASE_WALL_CLOCK_H
#define OD_BASE_WALL_CLOCK_H

#include <time.h>

/* Seconds of real time from some fixed moment. */
static inline double od_wall_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
