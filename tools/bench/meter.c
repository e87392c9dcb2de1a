#include "meter.h"

#include "give_up.h"

#include <malloc.h>
#include <stdio.h>

static int compare_numbers(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double bench_quantile(double *values, int count, double share) {
    if (count == 0) {
        return 0;
    }
    qsort(values, (size_t)count, sizeof *values, compare_numbers);
    return values[lround(share * (count - 1))];
}

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bench_stopwatch bench_stopwatch_make(bool cpu_time, int most_laps) {
    bench_stopwatch watch = {.clock = cpu_time ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC};
    double empty_laps[101];
    for (int i = 0; i < OD_COUNT_OF(empty_laps); i++) {
        bench_stopwatch_start(&watch);
        empty_laps[i] = bench_stopwatch_elapsed(&watch);
    }
    watch.overhead = bench_quantile(empty_laps, OD_COUNT_OF(empty_laps), 0.5);
    watch.laps.items = bench_allocate(most_laps, sizeof *watch.laps.items);
    watch.laps.capacity = most_laps;
    return watch;
}

void bench_stopwatch_start(bench_stopwatch *watch) {
    watch->started = read_clock(watch->clock);
}

double bench_stopwatch_elapsed(const bench_stopwatch *watch) {
    return read_clock(watch->clock) - watch->started - watch->overhead;
}

void bench_stopwatch_lap(bench_stopwatch *watch, int items) {
    double seconds = bench_stopwatch_elapsed(watch) / items;
    if (!od_array_push(&watch->laps, seconds)) {
        bench_give_up("out of memory");
    }
}

void bench_stopwatch_finish(bench_stopwatch *watch, bench_result *result) {
    double *laps = watch->laps.items;
    int count = watch->laps.count;
    result->median = bench_quantile(laps, count, 0.5);
    result->spread =
        (bench_quantile(laps, count, 0.75) - bench_quantile(laps, count, 0.25)) / result->median;
    result->mean = 0;
    for (int i = 0; i < count; i++) {
        result->mean += laps[i] / count;
    }
    od_array_free(&watch->laps);
}

static double status_bytes(const char *key) {
    FILE *status = fopen("/proc/self/status", "r");
    if (!status) {
        return NAN;
    }
    double bytes = NAN;
    for (char line[256]; fgets(line, sizeof line, status);) {
        if (strncmp(line, key, strlen(key)) == 0) {
            bytes = 1024 * strtod(line + strlen(key), NULL);
        }
    }
    fclose(status);
    return bytes;
}

double bench_start_memory_peak(void) {
    malloc_trim(0);
    FILE *control = fopen("/proc/self/clear_refs", "w");
    if (control) {
        fputs("5", control); /* resets VmHWM; see proc(5) */
        fclose(control);
    }
    return status_bytes("RssAnon:");
}

double bench_memory_peak(void) {
    return status_bytes("VmHWM:") - status_bytes("RssFile:");
}
