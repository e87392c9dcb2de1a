/* The processor's cache, for code that waits on memory or shares it between threads. */
#ifndef OD_BASE_CACHE_H
#define OD_BASE_CACHE_H

#include <stddef.h>

enum { OD_CACHE_LINE = 64 };

/* Always inlined: gcc drops a call to a function that only prefetches. */
static inline __attribute__((always_inline)) void od_prefetch(const void *start, size_t size) {
    for (size_t offset = 0; offset < size; offset += OD_CACHE_LINE) {
        __builtin_prefetch((const char *)start + offset);
    }
}

#endif
