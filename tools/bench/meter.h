/* Measuring this process: time, memory and calls to the allocator. */
#ifndef BENCH_METER_H
#define BENCH_METER_H

#include "match.h"

#include "base/array.h"

#include <time.h>

/* Collects lap times, less the cost of reading the clock. */
typedef struct bench_stopwatch {
    clockid_t clock;
    double overhead, started;
    OD_ARRAY(double) laps;
} bench_stopwatch;

/* With room for all its laps, so that it allocates nothing while they are measured. */
bench_stopwatch bench_stopwatch_make(bool cpu_time, int most_laps);
void bench_stopwatch_start(bench_stopwatch *watch);
double bench_stopwatch_elapsed(const bench_stopwatch *watch);

/* Records the time since the start, divided among this many items. */
void bench_stopwatch_lap(bench_stopwatch *watch, int items);

/* Sets the result's median, mean and spread, and frees the laps. */
void bench_stopwatch_finish(bench_stopwatch *watch, bench_result *result);

/* Sorts the values, and returns the one that this share of them lies below. */
double bench_quantile(double *values, int count, double share);

/* Both give bytes of resident memory without mapped files, so without the engines' code. The first
 * returns free memory to the system, starts the peak anew, and gives what is in use now. */
double bench_start_memory_peak(void);
double bench_memory_peak(void);

/* Counts calls to the allocator on every thread between the two, and adds them to the result. */
void bench_start_counting_allocations(void);
void bench_stop_counting_allocations(bench_result *result);

#endif
