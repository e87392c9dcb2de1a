#include "base/thread_pool.h"

#include "base/unused.h"
#include "support/testing.h"

#include <stdatomic.h>
#include <time.h>

enum { MOST_ITEMS = 200 };

typedef struct tally {
    int visits[MOST_ITEMS];
    int workers[MOST_ITEMS];
    atomic_int calls;
} tally;

static void count_visits(void *context, int begin, int end, int worker) {
    tally *counts = context;
    for (int i = begin; i < end; i++) {
        counts->visits[i]++;
        counts->workers[i] = worker;
    }
    counts->calls++;
}

static void sleep_milliseconds(int milliseconds) {
    nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000L}, NULL);
}

TEST(every_item_is_done_once) {
    for (int threads = 2; threads <= 5; threads += 3) {
        od_thread_pool *pool = od_thread_pool_create(threads);
        assert_made(pool);
        assert_int_equal(od_thread_pool_size(pool), threads);
        for (int round = 0; round < 2000; round++) {
            int count = round % MOST_ITEMS, grain = 1 + round % 7;
            tally counts = {0};
            od_parallel_for(pool, count, grain, count_visits, &counts);
            assert_int_equal(counts.calls, (count + grain - 1) / grain);
            for (int i = 0; i < MOST_ITEMS; i++) {
                assert_int_equal(counts.visits[i], i < count);
                assert_in_range(counts.workers[i], 0, threads - 1);
            }
        }
        od_thread_pool_destroy(pool);
    }
}

TEST(without_a_pool_the_caller_does_it_all_at_once) {
    tally counts = {0};
    od_parallel_for(NULL, MOST_ITEMS, 3, count_visits, &counts);
    assert_int_equal(od_thread_pool_size(NULL), 1);
    assert_int_equal(counts.calls, 1);
    assert_int_equal(counts.visits[MOST_ITEMS - 1], 1);
}

typedef struct meeting {
    atomic_int arrived, met;
} meeting;

static void wait_for_two_others(void *context, OD_UNUSED int begin, OD_UNUSED int end,
                                OD_UNUSED int worker) {
    meeting *place = context;
    place->arrived++;
    for (int waited = 0; place->arrived < 3 && waited < 10000; waited++) {
        sleep_milliseconds(1);
    }
    place->met += place->arrived == 3;
}

TEST(sleeping_workers_wake_and_run_side_by_side) {
    od_thread_pool *pool = od_thread_pool_create(3);
    for (int round = 0; round < 3; round++) {
        sleep_milliseconds(20);
        meeting place = {0};
        od_parallel_for(pool, 3, 1, wait_for_two_others, &place);
        assert_int_equal(place.met, 3);
    }
    od_thread_pool_destroy(pool);
}

TEST(a_bad_thread_count_is_refused) {
    assert_null(od_thread_pool_create(0));
    assert_error_contains("threads");
    assert_null(od_thread_pool_create(OD_MAX_THREADS + 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item_is_done_once),
        cmocka_unit_test(without_a_pool_the_caller_does_it_all_at_once),
        cmocka_unit_test(sleeping_workers_wake_and_run_side_by_side),
        cmocka_unit_test(a_bad_thread_count_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
