/* Entrants for what only Odeon is asked to do. Each takes the struct before it as its task. */
#ifndef BENCH_WORKLOADS_H
#define BENCH_WORKLOADS_H

#include "match.h"
#include "report.h"

/* Runs a scene file whose first model is a robot. */
typedef struct bench_file_task {
    const char *path;
    const bench_options *options;
    double start_x; /* of the robot */
} bench_file_task;
void bench_run_file(const void *task, bench_turn *turn, bench_result *result);

/* Loads each published robot, and lets it stand on a plane for two seconds. `load_seconds` and
 * `mean` are the sums of those times. */
typedef struct bench_fleet_task {
    const char *hulls; /* as in od_robot_def */
    bool quick;
} bench_fleet_task;
void bench_run_fleet(const void *task, bench_turn *turn, bench_result *result);

/* Steps clones of the quadruped, with its targets as inputs and its joints as observations. */
typedef struct bench_batch_task {
    int clones, threads, steps;
} bench_batch_task;
void bench_run_batch(const void *task, bench_turn *turn, bench_result *result);

/* Writes small scene files, and times `odeon test` on them as one lap. */
typedef struct bench_suite_task {
    int scenes, processes;
} bench_suite_task;
void bench_run_suite(const void *task, bench_turn *turn, bench_result *result);

#endif
