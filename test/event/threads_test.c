#include "support/pooled.h"

#include <odeon/scheduler.h>

#include <pthread.h>
#include <sched.h>

enum { THREADS = 4, ROUNDS = 2000 };

static const od_class shared_class = {.name = "shared thing", .shared = true};

static void start_threads(pthread_t threads[THREADS], void *(*work)(void *), void *argument) {
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, work, argument), 0);
    }
}

static void join_threads(pthread_t threads[THREADS]) {
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
}

static void *leave_references_in_pools(void *shared) {
    for (int i = 0; i < ROUNDS; i++) {
        od_autorelease(od_retain(shared));
        od_release(od_retain(shared));
        od_weak_create(shared);
        od_object_create(&shared_class, 8);
    }
    od_pool_push("never popped");
    od_autorelease(od_retain(shared));
    return NULL;
}

TEST(a_thread_that_ends_drains_its_pools) {
    void *shared = od_object_create(&shared_class, 8);
    pthread_t threads[THREADS];
    start_threads(threads, leave_references_in_pools, shared);
    join_threads(threads);
    assert_int_equal(od_reference_count(shared), 1);
    assert_int_equal(od_live_object_count("shared thing"), 1);
}

static void *use_until_gone(void *weak) {
    for (int i = 0; i < ROUNDS; i++) {
        int *value = od_weak_retain(weak);
        if (value && *value != 42) {
            return weak;
        }
        od_release(value);
    }
    return NULL;
}

TEST(a_weak_reference_is_safe_while_another_thread_lets_go) {
    for (int round = 0; round < 20; round++) {
        int *value = od_object_create_retained(&shared_class, sizeof *value);
        *value = 42;
        od_weak *weak = od_weak_create(value);
        pthread_t user;
        assert_int_equal(pthread_create(&user, NULL, use_until_gone, weak), 0);
        sched_yield();
        od_release(value);
        void *saw_garbage = NULL;
        assert_int_equal(pthread_join(user, &saw_garbage), 0);
        assert_null(saw_garbage);
        assert_null(od_weak_get(weak));
    }
}

static struct {
    pthread_t thread;
    int calls;
} receiver;

static void count_call(OD_UNUSED void *user) {
    receiver.calls += pthread_equal(pthread_self(), receiver.thread) != 0;
}

static void *post_calls(void *scheduler) {
    for (int i = 0; i < ROUNDS; i++) {
        od_scheduler_post(scheduler, count_call, NULL);
    }
    return NULL;
}

TEST(posted_calls_run_on_the_thread_of_the_scheduler) {
    od_scheduler *scheduler = od_scheduler_create();
    receiver.thread = pthread_self();
    pthread_t threads[THREADS];
    start_threads(threads, post_calls, scheduler);
    for (int i = 0; i < ROUNDS; i++) {
        assert_ok(od_scheduler_update(scheduler, 0.01));
    }
    join_threads(threads);
    assert_ok(od_scheduler_update(scheduler, 0.01));
    assert_int_equal(receiver.calls, THREADS * ROUNDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(a_thread_that_ends_drains_its_pools),
        POOLED_TEST(a_weak_reference_is_safe_while_another_thread_lets_go),
        POOLED_TEST(posted_calls_run_on_the_thread_of_the_scheduler),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
