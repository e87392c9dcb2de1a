/* Runs other programs from a test. */
#ifndef OD_TEST_VIEW_PROGRAM_H
#define OD_TEST_VIEW_PROGRAM_H

#include "support/sandbox.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

enum { PROGRAM_MISSING = 127 };

/* Its output goes to the files "out" and "err", and it ends when the test does. */
static inline pid_t start_program(const char *const *arguments) {
    fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (freopen("out", "w", stdout) && freopen("err", "w", stderr)) {
            execvp(arguments[0], (char **)arguments);
        }
        _exit(PROGRAM_MISSING);
    }
    return child;
}

static inline int wait_for_program(pid_t child) {
    int outcome = 0;
    assert_int_equal(waitpid(child, &outcome, 0), child);
    return WIFEXITED(outcome) ? WEXITSTATUS(outcome) : -1;
}

/* Returns the exit status. */
#define run_program(...) wait_for_program(start_program((const char *[]){__VA_ARGS__, NULL}))
#define run_odeon(...) run_program(getenv("ODEON_COMMAND"), __VA_ARGS__)

static inline void skip_without(const char *program, const char *harmless_option) {
    if (run_program(program, harmless_option) == PROGRAM_MISSING) {
        print_message("skipped, since %s is not installed\n", program);
        skip();
    }
}

#endif
