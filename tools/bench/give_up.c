#include "give_up.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void bench_give_up(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("odeon-bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _exit(1);
}

void *bench_allocate(int count, size_t size) {
    void *memory = calloc(count > 0 ? (size_t)count : 1, size);
    if (!memory) {
        bench_give_up("out of memory");
    }
    return memory;
}

void *bench_made(void *object) {
    if (!object) {
        bench_give_up("%s", od_last_error());
    }
    return object;
}

void bench_check(od_status status) {
    if (status != OD_OK) {
        bench_give_up("%s", od_last_error());
    }
}
