/* Counted objects and weak references. */
#include "base/array.h"
#include "base/object_internal.h"
#include "base/validate.h"

#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>

/* One word holds all references in its low half and the pools' share of them in its high half, so
 * that a thread reads both at once. */
#define ONE_REFERENCE UINT64_C(1)
#define ONE_POOLED (UINT64_C(1) << 32)

/* The count while `destroy` runs, so that it may retain and release the object. */
#define DYING (UINT64_C(1) << 30)

enum { LARGEST_KEPT_SIZE = 64 * 1024, DEAD_BYTE = 0xDD };

typedef struct header {
    alignas(max_align_t) const od_class *type;
    _Atomic uint64_t counts;
    od_weak *_Atomic weak;
    int census_entry;
    int kept_size; /* the object's, if it is small enough to keep for a while once destroyed */
} header;

/* An object has at most one, which all of its weak references share. */
struct od_weak {
    void *_Atomic object;
    atomic_flag busy;
};

static const od_class weak_class = {.name = "weak reference", .shared = true};

static header *header_of(const void *object) {
    return (header *)object - 1;
}

static uint32_t references(uint64_t counts) {
    return (uint32_t)counts;
}

static uint32_t pooled(uint64_t counts) {
    return (uint32_t)(counts >> 32);
}

static uint64_t read_counts(const header *head) {
    return atomic_load_explicit(&head->counts, memory_order_relaxed);
}

/* False, with `seen` brought up to date, if another thread changed the counts first. */
static bool replace_counts(header *head, uint64_t *seen, uint64_t wanted) {
    if (head->type->shared) {
        return atomic_compare_exchange_weak_explicit(&head->counts, seen, wanted,
                                                     memory_order_acq_rel, memory_order_relaxed);
    }
    atomic_store_explicit(&head->counts, wanted, memory_order_relaxed);
    return true;
}

static void report_misuse(const header *head, const char *action, uint64_t counts) {
    od_fail(OD_INVALID, "over-release: %s %p was %s %s", head->type->name, (const void *)(head + 1),
            action,
            references(counts) == 0 ? "after it was destroyed" : "while only a pool held it");
    od_warn("%s", od_last_error());
}

void *od_object_create_retained(const od_class *type, size_t size) {
    if (!od_require_given("class", type) || !od_require_given("the class's name", type->name)) {
        return NULL;
    }
    header *head = size <= SIZE_MAX / 2 ? calloc(1, sizeof *head + size) : NULL;
    if (!head) {
        od_out_of_memory();
        return NULL;
    }
    head->type = type;
    atomic_init(&head->counts, ONE_REFERENCE);
    atomic_init(&head->weak, NULL);
    head->census_entry = od_census_add(type);
    head->kept_size = size <= LARGEST_KEPT_SIZE ? (int)size : -1;
    return head + 1;
}

void *od_object_create(const od_class *type, size_t size) {
    void *object = od_object_create_retained(type, size);
    if (!object) {
        return NULL;
    }
    header *head = header_of(object);
    if (!od_pool_add(object)) {
        od_census_remove(head->census_entry);
        free(head);
        return NULL;
    }
    atomic_store_explicit(&head->counts, ONE_REFERENCE + ONE_POOLED, memory_order_relaxed);
    return object;
}

const od_class *od_object_class(const void *object) {
    return object ? header_of(object)->type : NULL;
}

int od_reference_count(const void *object) {
    return object ? (int)(references(read_counts(header_of(object))) % DYING) : 0;
}

static void lock_weak(od_weak *weak) {
    while (atomic_flag_test_and_set_explicit(&weak->busy, memory_order_acquire)) {
        sched_yield();
    }
}

static void unlock_weak(od_weak *weak) {
    atomic_flag_clear_explicit(&weak->busy, memory_order_release);
}

static void clear_weak_references(header *head) {
    od_weak *weak = atomic_load_explicit(&head->weak, memory_order_acquire);
    if (weak) {
        atomic_store_explicit(&head->weak, NULL, memory_order_relaxed);
        lock_weak(weak);
        atomic_store_explicit(&weak->object, NULL, memory_order_relaxed);
        unlock_weak(weak);
        od_release(weak);
    }
}

/* A debug build keeps the header for a while, with no references, to recognise an over-release. */
static void free_object(header *head) {
#ifdef OD_KEEP_DEAD_OBJECTS
    if (head->kept_size >= 0) {
        atomic_store_explicit(&head->counts, 0, memory_order_relaxed);
        memset(head + 1, DEAD_BYTE, (size_t)head->kept_size);
        od_pool_free_later(head);
        return;
    }
#endif
    free(head);
}

static void destroy(header *head) {
    clear_weak_references(head);
    atomic_store_explicit(&head->counts, DYING, memory_order_relaxed);
    if (head->type->destroy) {
        head->type->destroy(head + 1);
        clear_weak_references(head);
    }
    od_census_remove(head->census_entry);
    free_object(head);
}

static bool retain_if_alive(header *head) {
    uint64_t counts = read_counts(head);
    do {
        if (references(counts) == 0) {
            return false;
        }
    } while (!replace_counts(head, &counts, counts + ONE_REFERENCE));
    return true;
}

void *od_retain(const void *object) {
    if (object && !retain_if_alive(header_of(object))) {
        report_misuse(header_of(object), "retained", 0);
    }
    return (void *)object;
}

/* Changes a reference that the caller holds, and returns false if the caller cannot hold one. */
static bool give_up(header *head, uint64_t change, const char *action, uint64_t *counts) {
    *counts = read_counts(head);
    do {
        if (references(*counts) <= pooled(*counts)) {
            report_misuse(head, action, *counts);
            return false;
        }
    } while (!replace_counts(head, counts, *counts + change));
    *counts += change;
    return true;
}

void od_release(const void *object) {
    uint64_t left = 0;
    if (object && give_up(header_of(object), -ONE_REFERENCE, "released", &left) && left == 0) {
        destroy(header_of(object));
    }
}

void *od_autorelease(const void *object) {
    if (!object || references(read_counts(header_of(object))) >= DYING) {
        return (void *)object;
    }
    uint64_t counts = 0;
    if (give_up(header_of(object), ONE_POOLED, "autoreleased", &counts)) {
        /* Should the pool have no room, the object leaks, which is safer than dying early. */
        od_pool_add(object);
    }
    return (void *)object;
}

void od_release_pooled(const void *object) {
    header *head = header_of(object);
    uint64_t counts = read_counts(head);
    while (!replace_counts(head, &counts, counts - ONE_REFERENCE - ONE_POOLED)) {
    }
    if (references(counts) == 1) {
        destroy(head);
    }
}

od_weak *od_weak_create(const void *object) {
    if (!od_require_object("object", object)) {
        return NULL;
    }
    header *head = header_of(object);
    od_weak *weak = atomic_load_explicit(&head->weak, memory_order_acquire);
    if (!weak) {
        od_weak *made = od_object_create_retained(&weak_class, sizeof *made);
        if (!made) {
            return NULL;
        }
        atomic_init(&made->object, (void *)object);
        atomic_flag_clear(&made->busy);
        if (atomic_compare_exchange_strong(&head->weak, &weak, made)) {
            weak = made;
        } else {
            od_release(made);
        }
    }
    return od_autorelease(od_retain(weak));
}

void *od_weak_get(const od_weak *weak) {
    return weak ? atomic_load_explicit(&weak->object, memory_order_relaxed) : NULL;
}

void *od_weak_retain(const od_weak *weak) {
    if (!weak) {
        return NULL;
    }
    lock_weak((od_weak *)weak);
    void *object = od_weak_get(weak);
    if (object && !retain_if_alive(header_of(object))) {
        object = NULL;
    }
    unlock_weak((od_weak *)weak);
    return object;
}
