/* A pool of threads for loops that are run many times in a tick. One thread uses it at a time. */
#ifndef OD_BASE_THREAD_POOL_H
#define OD_BASE_THREAD_POOL_H

enum { OD_MAX_THREADS = 256 };

typedef struct od_thread_pool od_thread_pool;

/* `threads` counts the caller. NULL, with a message, on failure. */
od_thread_pool *od_thread_pool_create(int threads);

/* Both accept NULL, which stands for the caller alone. */
void od_thread_pool_destroy(od_thread_pool *pool);
int od_thread_pool_size(const od_thread_pool *pool);

/* Does the items from `begin` up to `end`. `worker` is below the pool's size and 0 for the caller;
 * which worker gets which items varies from call to call. */
typedef void (*od_parallel_work)(void *context, int begin, int end, int worker);

/* Does `count` items in chunks of `grain`, and returns when all are done. Without other threads, or
 * with no more than one chunk, it makes one call for all the items. The work must not use the same
 * pool. Nothing is allocated. */
void od_parallel_for(od_thread_pool *pool, int count, int grain, od_parallel_work work,
                     void *context);

#endif
