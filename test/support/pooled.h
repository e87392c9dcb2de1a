/* Runs a test inside a pool, and fails it if it leaves an object alive. */
#ifndef OD_TEST_POOLED_H
#define OD_TEST_POOLED_H

#include "support/testing.h"

#include <odeon/object.h>

static long objects_before_test;

static inline int push_test_pool(void **state) {
    objects_before_test = od_live_object_count(NULL);
    *state = od_pool_push("test");
    return *state ? 0 : -1;
}

static inline int pop_test_pool(void **state) {
    od_pool_pop(*state);
    if (od_live_object_count(NULL) == objects_before_test) {
        return 0;
    }
    char report[2048];
    od_memory_report(report, sizeof report);
    print_error("%s", report);
    return -1;
}

#define POOLED_TEST(name) cmocka_unit_test_setup_teardown(name, push_test_pool, pop_test_pool)

#endif
