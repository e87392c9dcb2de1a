/* Jobs whose cost should be in proportion to their size. */
#ifndef BENCH_GROWTH_H
#define BENCH_GROWTH_H

#include "match.h"

#include "base/text.h"

#include <odeon/document.h>

typedef struct bench_job {
    const char *what; /* follows a count */
    int size;         /* the smaller of the two that are raced */
    void (*write)(od_text *scene, int size);

    /* The part that is timed, after the scene has loaded. NULL times the load and its checked run.
     */
    void (*work)(od_scene *scene);
    double settling; /* seconds that the scene runs before that */
} bench_job;

/* From index 0, and NULL after the last. */
const bench_job *bench_job_at(int index);

typedef struct bench_job_task {
    const bench_job *job;
    int size, rounds;
    bool cpu_time;
} bench_job_task;
void bench_run_job(const void *task, bench_turn *turn, bench_result *result);

#endif
