/* Each worker owns a share of a loop's chunks. It takes them from the front, and when they are gone
 * it takes other workers' from the back. A worker reads the loop only while it holds a chunk of it,
 * so the caller can move on without hearing from one that arrives late. */
#include "base/thread_pool.h"

#include "base/array.h"
#include "base/cache.h"
#include "base/scalar.h"
#include "base/validate.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdalign.h>
#include <stdatomic.h>

enum {
    SPINS_PER_YIELD = 512, /* about 10 microseconds */
    SPINS_BEFORE_SLEEP = 32 * SPINS_PER_YIELD,
    NO_CHUNK = -1,
};

typedef struct worker {
    alignas(OD_CACHE_LINE) _Atomic uint64_t share; /* a range of chunks; see make_share */
    atomic_bool asleep;
    sem_t alarm;
    pthread_t thread;
    od_thread_pool *pool;
    int index;
} worker;

struct od_thread_pool {
    od_parallel_work work;
    void *context;
    int count, grain;
    atomic_int unfinished_chunks;

    alignas(OD_CACHE_LINE) int size;
    int started; /* threads, the caller included */
    atomic_bool stopping;
    worker workers[];
};

/* Both ends are in one word, so that one exchange takes a chunk from either. */
static uint64_t make_share(int first, int end) {
    return (uint64_t)end << 32 | (uint32_t)first;
}

static int share_first(uint64_t share) {
    return (int)(share & UINT32_MAX);
}

static int share_end(uint64_t share) {
    return (int)(share >> 32);
}

static int take_chunk(worker *owner, bool from_front) {
    uint64_t share = atomic_load_explicit(&owner->share, memory_order_relaxed);
    while (share_first(share) < share_end(share)) {
        int first = share_first(share), end = share_end(share);
        uint64_t rest = from_front ? make_share(first + 1, end) : make_share(first, end - 1);
        if (atomic_compare_exchange_weak(&owner->share, &share, rest)) {
            return from_front ? first : end - 1;
        }
    }
    return NO_CHUNK;
}

static void run_chunks(od_thread_pool *pool, int index) {
    int finished = 0;
    for (int offset = 0; offset < pool->size; offset++) {
        worker *owner = &pool->workers[(index + offset) % pool->size];
        for (int chunk; (chunk = take_chunk(owner, offset == 0)) != NO_CHUNK; finished++) {
            int begin = chunk * pool->grain;
            int end = begin + od_min_int(pool->grain, pool->count - begin);
            pool->work(pool->context, begin, end, index);
        }
    }
    if (finished > 0) {
        atomic_fetch_sub_explicit(&pool->unfinished_chunks, finished, memory_order_release);
    }
}

/* Yields now and then, because on a crowded machine the thread that we wait for needs our core. */
static void spin(unsigned spins) {
    if (spins % SPINS_PER_YIELD == 0) {
        sched_yield();
    }
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

static bool is_wanted(worker *self) {
    uint64_t share = atomic_load(&self->share);
    return share_first(share) < share_end(share) || atomic_load(&self->pool->stopping);
}

/* Waker and sleeper race to clear `asleep`. A waker that wins rings the alarm, and a sleeper that
 * wins does not wait for it. */
static void wake(worker *sleeper) {
    if (atomic_load(&sleeper->asleep) && atomic_exchange(&sleeper->asleep, false)) {
        sem_post(&sleeper->alarm);
    }
}

static void wait_until_wanted(worker *self) {
    for (unsigned spins = 1; spins < SPINS_BEFORE_SLEEP; spins++) {
        if (is_wanted(self)) {
            return;
        }
        spin(spins);
    }
    atomic_store(&self->asleep, true);
    if (is_wanted(self) && atomic_exchange(&self->asleep, false)) {
        return;
    }
    while (sem_wait(&self->alarm) != 0 && errno == EINTR) {
    }
}

static void *serve(void *argument) {
    worker *self = argument;
    while (!atomic_load(&self->pool->stopping)) {
        wait_until_wanted(self);
        run_chunks(self->pool, self->index);
    }
    return NULL;
}

/* Workers block all signals, so that the application's handlers run on its own threads. */
static int start_workers(od_thread_pool *pool) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = 0;
    while (error == 0 && pool->started < pool->size) {
        worker *next = &pool->workers[pool->started];
        error = pthread_create(&next->thread, NULL, serve, next);
        pool->started += error == 0;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

od_thread_pool *od_thread_pool_create(int threads) {
    if (!od_require_within("threads", threads, 1, OD_MAX_THREADS)) {
        return NULL;
    }
    size_t bytes = sizeof(od_thread_pool) + (size_t)threads * sizeof(worker);
    od_thread_pool *pool = aligned_alloc(OD_CACHE_LINE, bytes);
    if (!pool) {
        od_out_of_memory();
        return NULL;
    }
    memset(pool, 0, bytes);
    pool->size = threads;
    pool->started = 1;
    for (int i = 0; i < threads; i++) {
        pool->workers[i].pool = pool;
        pool->workers[i].index = i;
        sem_init(&pool->workers[i].alarm, 0, 0);
    }
    if (start_workers(pool) != 0) {
        od_fail(OD_NO_MEMORY, "the system allowed only %d of %d threads", pool->started, threads);
        od_thread_pool_destroy(pool);
        return NULL;
    }
    return pool;
}

void od_thread_pool_destroy(od_thread_pool *pool) {
    if (!pool) {
        return;
    }
    atomic_store(&pool->stopping, true);
    for (int i = 1; i < pool->started; i++) {
        wake(&pool->workers[i]);
        pthread_join(pool->workers[i].thread, NULL);
    }
    for (int i = 0; i < pool->size; i++) {
        sem_destroy(&pool->workers[i].alarm);
    }
    free(pool);
}

int od_thread_pool_size(const od_thread_pool *pool) {
    return pool ? pool->size : 1;
}

static void share_out(od_thread_pool *pool, int chunks) {
    int sharers = od_min_int(pool->size, chunks);
    for (int i = sharers - 1; i >= 0; i--) {
        int first = (int)((int64_t)chunks * i / sharers);
        int end = (int)((int64_t)chunks * (i + 1) / sharers);
        atomic_store(&pool->workers[i].share, make_share(first, end));
        wake(&pool->workers[i]);
    }
}

void od_parallel_for(od_thread_pool *pool, int count, int grain, od_parallel_work work,
                     void *context) {
    if (count <= 0) {
        return;
    }
    grain = od_max_int(grain, 1);
    if (od_thread_pool_size(pool) == 1 || count <= grain) {
        work(context, 0, count, 0);
        return;
    }
    int chunks = (count - 1) / grain + 1;
    pool->work = work;
    pool->context = context;
    pool->count = count;
    pool->grain = grain;
    atomic_store_explicit(&pool->unfinished_chunks, chunks, memory_order_relaxed);

    share_out(pool, chunks);
    run_chunks(pool, 0);
    for (unsigned spins = 1; atomic_load(&pool->unfinished_chunks) > 0; spins++) {
        spin(spins);
    }
}
