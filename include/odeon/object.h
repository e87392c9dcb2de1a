/* Counted references and autorelease pools. A `create` function returns an autoreleased object,
 * which lives until the current pool drains unless something retains it. */
#ifndef ODEON_OBJECT_H
#define ODEON_OBJECT_H

#include <odeon/api.h>

typedef struct od_class {
    const char *name;
    void (*destroy)(void *object); /* releases what the object holds; may be NULL */
    bool shared;                   /* immutable and counted atomically, so threads may share it */
} od_class;

/* A zeroed, autoreleased object of `size` bytes, or NULL. The class must outlive it. */
OD_API void *od_object_create(const od_class *type, size_t size);
OD_API const od_class *od_object_class(const void *object);

/* All three accept NULL. Retain and autorelease return their argument. */
OD_API void *od_retain(const void *object);
OD_API void od_release(const void *object);
OD_API void *od_autorelease(const void *object);

/* Pools nest, one stack per thread. Popping a pool pops those above it too. */
typedef struct od_pool od_pool;
OD_API od_pool *od_pool_push(const char *name);
OD_API void od_pool_pop(od_pool *pool);

static inline void od_pool_leave_scope(od_pool **pool) {
    od_pool_pop(*pool);
}

/* A pool that drains when the enclosing block ends. */
#define OD_POOL_SCOPE                                                              \
    __attribute__((cleanup(od_pool_leave_scope), unused)) od_pool *od_scope_pool = \
        od_pool_push(__func__)

#endif
