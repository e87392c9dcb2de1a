/* Stands in front of the C library's allocator to count calls, and to tell ODE's from the rest. */
#define _GNU_SOURCE
#include "meter.h"

#include "give_up.h"

#include <dlfcn.h>
#include <stdatomic.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

static atomic_bool counting;
static atomic_long ode_calls, other_calls;

static void count_call(const void *caller) {
    if (!atomic_load_explicit(&counting, memory_order_relaxed)) {
        return;
    }
    Dl_info place;
    bool in_ode = dladdr(caller, &place) && place.dli_fname && strstr(place.dli_fname, "libode.");
    atomic_fetch_add(in_ode ? &ode_calls : &other_calls, 1);
}

void *malloc(size_t size) {
    count_call(__builtin_return_address(0));
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    count_call(__builtin_return_address(0));
    return __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size) {
    count_call(__builtin_return_address(0));
    return __libc_realloc(memory, size);
}

void *aligned_alloc(size_t alignment, size_t size) {
    count_call(__builtin_return_address(0));
    return __libc_memalign(alignment, size);
}

/* A library's call must be counted, or a count of zero would mean nothing. */
static void check_counting(void) {
    long before = other_calls;
    char *(*volatile copy)(const char *) = strdup;
    free(copy("probe"));
    if (atomic_exchange(&other_calls, before) == before) {
        bench_give_up("this build cannot count allocations");
    }
}

void bench_start_counting_allocations(void) {
    counting = true;
    check_counting();
}

void bench_stop_counting_allocations(bench_result *result) {
    counting = false;
    result->allocations += atomic_exchange(&other_calls, 0);
    result->ode_allocations += atomic_exchange(&ode_calls, 0);
}
