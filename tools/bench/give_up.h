/* The benchmark handles no errors: each entrant has a process of its own, and ends it. */
#ifndef BENCH_GIVE_UP_H
#define BENCH_GIVE_UP_H

#include <odeon/error.h>

/* Some peers are written in C++. */
#ifdef __cplusplus
#define BENCH_API extern "C"
#else
#define BENCH_API extern
#endif

/* Prints the message and ends the process. */
BENCH_API __attribute__((noreturn)) void bench_give_up(const char *format, ...) OD_PRINTF(1, 2);

/* Zeroed memory, or gives up. */
BENCH_API void *bench_allocate(int count, size_t size);

/* These give up, with Odeon's message, unless its call succeeded. */
BENCH_API void *bench_made(void *object);
BENCH_API void bench_check(od_status status);

#endif
