/* A match runs several entrants in turns, so that all of them meet the same state of the machine.
 * Each has a process of its own, which keeps its memory, and any crash, apart from the others. */
#ifndef BENCH_MATCH_H
#define BENCH_MATCH_H

#include <odeon/scene.h>

enum { BENCH_MAX_ENTRANTS = 8, BENCH_REMARK_SIZE = 128 };

typedef struct bench_result {
    bool finished;
    double median, mean; /* seconds for a step, or for a ray */
    double spread;       /* the interquartile range over the median */
    double step;         /* simulated seconds */
    double load_seconds;
    double peak_bytes;
    int body_count;
    char quality[BENCH_REMARK_SIZE];

    /* Odeon's alone. */
    uint64_t hash;
    double stage_seconds[OD_TICK_STAGE_COUNT]; /* means */
    long allocations, ode_allocations;
} bench_result;

typedef struct bench_turn bench_turn;

typedef struct bench_entrant {
    void (*run)(const void *task, bench_turn *turn, bench_result *result);
    const void *task;
} bench_entrant;

/* Fills one result for each entrant. One that gave up or crashed is not `finished`. */
void bench_hold_match(const bench_entrant *entrants, int count, bench_result *results);

/* From an entrant: returns when each of the others has had a turn. */
void bench_pass_turn(bench_turn *turn);

#endif
