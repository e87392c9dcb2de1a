/* The benchmark's two parts. Each prints Markdown, and returns false if an entrant failed. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "engine.h"

#include "base/options.h"

typedef struct bench_options {
    od_string_array names;   /* globs of scenes and studies; none is all */
    od_string_array engines; /* likewise */
    bench_settings settings;
    bool choose_space; /* the fastest of ODE's, in place of the settings' */
    bool quick, cpu_time;
    int steps, rounds; /* replace a scene's own, unless 0 */
} bench_options;

extern const char *const bench_solver_names[3];

/* Whether the name matches one of the globs, or there are none. */
bool bench_is_chosen(const od_string_array *globs, const char *name);

/* Odeon beside its peers. */
bool bench_compare(const bench_options *options);

/* The engines of this build from index 0, and NULL after the last. */
const bench_engine *bench_engine_at(int index);

/* Odeon alone: real time, threads, growth and memory. */
bool bench_study(const bench_options *options);

/* The studies from index 0, and NULL after the last. */
const char *bench_study_name(int index);

#endif
