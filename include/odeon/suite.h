/* The test runner: all of `odeon test`, for programs that bring a controller of their own.
 * docs/regression-testing.md describes it. */
#ifndef ODEON_SUITE_H
#define ODEON_SUITE_H

#include <odeon/error.h>

typedef struct od_view od_view;

/* `path` is the scene's file. A hook that fails returns the status of od_fail. */
typedef od_status (*od_suite_hook)(od_scene *scene, const char *path, void *user);

typedef struct od_suite_def {
    size_t struct_size;
    const char *program; /* for the help and messages; NULL takes argv[0] */

    /* Called on each loaded scene before its first tick, to add controllers and whatever else the
     * expectations speak of. What it autoreleases lasts for the run. A case is set up again, on a
     * fresh scene, for each run of --sensitivity and for the report's picture. May be NULL. */
    od_suite_hook set_up;

    /* Called after the last tick. Its failure is a failed check of the case. May be NULL. */
    od_suite_hook check;
    void *user;

    /* For camera sensors and the report's pictures: one from od_offscreen_create that has not yet
     * drawn, or NULL. */
    od_view *view;
} od_suite_def;
OD_DECLARE_DEFAULTS(od_suite);

/* Runs the cases that the command line names, prints as `odeon test` does, and returns its exit
 * status. The definition may be NULL. Hooks run in forked processes, so call this before starting
 * threads, and expect no change that they make to reach the caller. While cases run it takes
 * SIGINT, SIGTERM and SIGHUP, and returns 128 plus the signal's number after one. */
OD_API int od_suite_main(int argc, char **argv, const od_suite_def *def);

/* Runs a file, or the files under a folder, in this process and without printing. `accept` is as
 * --accept. False if any case does not pass, with the reasons as the failure's message. */
OD_API bool od_suite_passes(const char *path, const od_suite_def *def, bool accept);

#endif
