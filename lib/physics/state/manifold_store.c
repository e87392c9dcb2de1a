#include "physics/state/manifold_store.h"

void od_manifold_store_free(od_manifold_store *store) {
    od_array_free(&store->words);
    for (int i = 0; i < OD_COUNT_OF(store->vacant); i++) {
        od_array_free(&store->vacant[i]);
    }
}

bool od_manifold_store_copy(od_manifold_store *to, const od_manifold_store *from) {
    bool copied = od_array_copy(&to->words, &from->words);
    for (int i = 0; i < OD_COUNT_OF(to->vacant) && copied; i++) {
        copied = od_array_copy(&to->vacant[i], &from->vacant[i]);
    }
    return copied;
}

int od_manifold_store_take(od_manifold_store *store, int capacity) {
    od_int_array *vacant = &store->vacant[capacity];
    if (vacant->count > 0) {
        return vacant->items[--vacant->count];
    }
    int index = store->words.count;
    int words = od_manifold_words(capacity);
    if (index > INT_MAX - words || !od_array_resize(&store->words, index + words)) {
        return OD_NONE;
    }
    od_stored_manifold(store, index)->capacity = (uint8_t)capacity;
    return index;
}

/* Without memory to note it, the room is merely never used again. */
void od_manifold_store_vacate(od_manifold_store *store, int index) {
    (void)od_array_push(&store->vacant[od_stored_manifold(store, index)->capacity], index);
}

void od_manifold_store_refill(od_manifold_store *store, const double *words, int count) {
    memcpy(store->words.items, words, (size_t)count * sizeof *words);
    store->words.count = count;
    for (int i = 0; i < OD_COUNT_OF(store->vacant); i++) {
        store->vacant[i].count = 0;
    }
}
