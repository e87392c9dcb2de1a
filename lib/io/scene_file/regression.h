/* The sections of a scene file that only the test runner acts on. What they read lives in the
 * arena and in the tree. */
#ifndef OD_IO_SCENE_FILE_REGRESSION_H
#define OD_IO_SCENE_FILE_REGRESSION_H

#include "io/yaml/keys.h"

#include <odeon/trace.h>

enum { OD_MAX_SWEEP_CASES = 100 * 1000 };

bool od_read_golden(od_arena *arena, const od_yaml *golden, od_trace_def *def);

typedef struct od_sweep_axis {
    const char *key;     /* as for --set */
    const char **values; /* each as YAML */
    int count;
} od_sweep_axis;

typedef struct od_sweep {
    od_sweep_axis *axes;
    int axis_count;
    const char *const *record; /* globs of signals whose final values go in the table */
    int record_count;
} od_sweep;

/* A NULL node is a sweep with no axes. */
bool od_read_sweep(od_arena *arena, const od_yaml *node, od_sweep *sweep);

#endif
