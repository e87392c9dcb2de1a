/* What became of one case. It passes from the case's process to the runner, and from a shard to
 * the merge, as one line of JSON. */
#ifndef OD_SUITE_RESULT_H
#define OD_SUITE_RESULT_H

#include "base/arena.h"
#include "base/options.h"
#include "base/text.h"

typedef enum od_outcome {
    OD_CASE_PASSED,
    OD_CASE_FAILED,
    OD_CASE_INVALID, /* bad input */
    OD_CASE_DIVERGED,
    OD_CASE_CRASHED,
    OD_CASE_TIMED_OUT,
    OD_OUTCOME_COUNT,
} od_outcome;

/* "passed", "failed" and so on. */
extern const char *const od_outcome_names[OD_OUTCOME_COUNT + 1];

typedef OD_ARRAY(double) od_numbers;

/* The lists hold their rows one after the other. */
typedef struct od_plot {
    const char *title;
    double failed_at;            /* s */
    od_numbers actual, expected; /* rows of time and value */
    od_numbers band;             /* rows of time, low and high; an open side is not finite */
} od_plot;

/* When two bodies touched, as rows of from and until. */
typedef struct od_lane {
    const char *title;
    double failed_at; /* s, or NAN */
    bool has_expected;
    od_numbers actual, expected;
} od_lane;

typedef struct od_cell {
    const char *column, *value;
} od_cell;

/* A zeroed one has passed and says nothing. Its strings are in its arena, or outlive it. */
typedef struct od_result {
    od_arena arena;
    bool incomplete; /* memory ran out while it was made */

    int index; /* among the cases of all shards */
    const char *name, *file;
    od_outcome outcome;
    double seconds;
    int checks;
    bool accepted; /* its golden was written */
    od_string_array failures, notes;
    const char *output; /* what the case printed, or NULL */
    OD_ARRAY(od_cell) cells;

    /* For the report of a failure. */
    double duration;
    OD_ARRAY(od_plot) plots;
    OD_ARRAY(od_lane) lanes;
    const char *picture; /* a PNG in base 64, or NULL */
    const char *caption; /* of the picture, or why there is none */
} od_result;

/* The first outcome other than OD_CASE_PASSED stands, unless bad input comes to light. */
void od_result_fail(od_result *result, od_outcome outcome, const char *format, ...) OD_PRINTF(3, 4);
void od_result_note(od_result *result, const char *format, ...) OD_PRINTF(2, 3);
void od_result_add_cell(od_result *result, const char *column, const char *value);
void od_result_free(od_result *result);

/* One line, with its line end. */
void od_result_append_json(od_text *json, const od_result *result);

/* Into a zeroed result, which is freed after a failure too. `source` is for messages. */
bool od_result_parse(od_result *result, const char *json, const char *source);

#endif
