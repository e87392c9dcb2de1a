/* cmocka, and the assertions on real numbers that every test uses. */
#ifndef OD_TEST_TESTING_H
#define OD_TEST_TESTING_H

#include "base/unused.h"

#include <odeon/error.h>
#include <odeon/math.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(OD_UNUSED void **state)

static inline void check_near(double actual, double expected, double tolerance, const char *what,
                              const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %.12g, not %.12g +- %g\n", what, actual, expected, tolerance);
        _fail(file, line);
    }
}

static inline void check_vec3_near(od_vec3 actual, od_vec3 expected, double tolerance,
                                   const char *what, const char *file, int line) {
    if (!(od_distance(actual, expected) <= tolerance)) {
        print_error("%s is (%.9g, %.9g, %.9g), not (%.9g, %.9g, %.9g) +- %g\n", what, actual.x,
                    actual.y, actual.z, expected.x, expected.y, expected.z, tolerance);
        _fail(file, line);
    }
}

static inline void check_succeeded(bool succeeded, const char *file, int line) {
    if (!succeeded) {
        print_error("%s\n", od_last_error());
        _fail(file, line);
    }
}

static inline void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" does not contain \"%s\"\n", text, part);
        _fail(file, line);
    }
}

/* NaN fails both. */
#define assert_near(actual, expected, tolerance) \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_vec3_near(actual, expected, tolerance) \
    check_vec3_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)

/* These print the library's message when the call failed. */
#define assert_ok(status) check_succeeded((status) == OD_OK, __FILE__, __LINE__)
#define assert_made(object) check_succeeded((object) != NULL, __FILE__, __LINE__)

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
#define assert_error_contains(part) assert_contains(od_last_error(), part)

#endif
