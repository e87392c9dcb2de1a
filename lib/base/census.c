/* Counts the live objects of each class. Objects move between threads, so the counts belong to the
 * process; they take no lock, and nothing but the report reads them. */
#include "base/array.h"
#include "base/cache.h"
#include "base/object_internal.h"
#include "base/text.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdio.h>

enum { CLASS_ENTRIES = 251, OVERFLOW_ENTRY = CLASS_ENTRIES, ENTRY_COUNT };

static struct {
    alignas(OD_CACHE_LINE) const od_class *_Atomic type;
    atomic_long live;
} entries[ENTRY_COUNT];

typedef struct tally {
    const char *name;
    long live;
} tally;

static int find_entry(const od_class *type) {
    int first = (int)((uintptr_t)type % CLASS_ENTRIES);
    for (int probe = 0; probe < CLASS_ENTRIES; probe++) {
        int entry = (first + probe) % CLASS_ENTRIES;
        const od_class *found = atomic_load_explicit(&entries[entry].type, memory_order_acquire);
        if (!found && atomic_compare_exchange_strong(&entries[entry].type, &found, type)) {
            return entry;
        }
        if (found == type) {
            return entry;
        }
    }
    return OVERFLOW_ENTRY;
}

int od_census_add(const od_class *type) {
    int entry = find_entry(type);
    atomic_fetch_add_explicit(&entries[entry].live, 1, memory_order_release);
    return entry;
}

void od_census_remove(int entry) {
    atomic_fetch_sub_explicit(&entries[entry].live, 1, memory_order_relaxed);
}

/* A class without objects may be gone, so its name is not read. */
static int take_tallies(tally tallies[ENTRY_COUNT]) {
    int count = 0;
    for (int entry = 0; entry < ENTRY_COUNT; entry++) {
        long live = atomic_load(&entries[entry].live);
        if (live > 0) {
            const od_class *type = atomic_load(&entries[entry].type);
            tallies[count++] = (tally){type ? type->name : "other classes", live};
        }
    }
    return count;
}

long od_live_object_count(const char *class_name) {
    tally tallies[ENTRY_COUNT];
    int count = take_tallies(tallies);
    long live = 0;
    for (int i = 0; i < count; i++) {
        if (!class_name || strcmp(tallies[i].name, class_name) == 0) {
            live += tallies[i].live;
        }
    }
    return live;
}

static void append_pool(const char *name, int object_count, void *report) {
    od_text_printf(report, "%9d  %s\n", object_count, name);
}

static int most_first(const void *left, const void *right) {
    const tally *a = left, *b = right;
    return a->live != b->live ? (a->live < b->live ? 1 : -1) : strcmp(a->name, b->name);
}

size_t od_memory_report(char *text, size_t size) {
    tally tallies[ENTRY_COUNT];
    int count = take_tallies(tallies);
    qsort(tallies, (size_t)count, sizeof *tallies, most_first);

    od_text report = {0};
    od_text_printf(&report, "Live objects\n");
    for (int i = 0; i < count; i++) {
        od_text_printf(&report, "%9ld  %s\n", tallies[i].live, tallies[i].name);
    }
    od_text_printf(&report, "Held by this thread's pools\n");
    od_pool_visit(append_pool, &report);

    size_t length = report.length;
    if (text) {
        snprintf(text, size, "%s", od_text_string(&report));
    }
    od_text_free(&report);
    return length;
}
