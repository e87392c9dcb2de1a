/* Runs one case in this process. */
#ifndef OD_SUITE_RUN_CASE_H
#define OD_SUITE_RUN_CASE_H

#include "suite/suite.h"

/* The moment of a case's first failure, and the bodies that it is about. */
typedef struct od_failure_site {
    bool known;
    uint64_t tick;
    const char *subjects[2]; /* a body's name or a signal's path; each may be NULL */
} od_failure_site;

/* Fills a zeroed result. With `illustrate`, a failure gets plots and lanes, and `where` is set. */
void od_run_case(const od_suite *suite, const od_case *tested, bool illustrate, od_result *result,
                 od_failure_site *where);

/* Runs the case again as far as the failure, and adds a picture or the reason for having none. */
void od_take_picture(const od_suite *suite, const od_case *tested, const od_failure_site *where,
                     od_result *result);

enum { OD_NUDGED_RUNS = 4 };

/* Runs the case again with tiny changes to its start, and notes how each check takes them. */
void od_study_sensitivity(const od_suite *suite, const od_case *tested, od_result *result);

/* Gives a result its case's name and swept values. */
void od_result_introduce(od_result *result, const od_case *tested);

#endif
