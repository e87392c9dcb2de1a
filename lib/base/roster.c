/* The tree numbers the slots from 1. Node n counts the holes in the span(n) slots that end with it.
 */
#include "base/roster.h"

static int span(int node) {
    return node & -node;
}

bool od_roster_reserve(od_roster *roster, int count) {
    return od_array_reserve(&roster->slots, roster->slots.count - roster->count + count);
}

void od_roster_add(od_roster *roster, void *object, uint32_t id) {
    od_roster_slot *slots = roster->slots.items;
    int node = ++roster->slots.count;
    slots[node - 1] = (od_roster_slot){object, id, 0};
    for (int back = 1; back < span(node); back *= 2) {
        slots[node - 1].holes += slots[node - 1 - back].holes;
    }
    roster->count++;
}

static int compare_with_slot(const void *id, const void *slot) {
    uint32_t a = *(const uint32_t *)id;
    uint32_t b = ((const od_roster_slot *)slot)->id;
    return (a > b) - (a < b);
}

void od_roster_remove(od_roster *roster, uint32_t id) {
    od_roster_slot *slots = roster->slots.items;
    od_roster_slot *slot =
        bsearch(&id, slots, (size_t)roster->slots.count, sizeof *slots, compare_with_slot);
    slot->object = NULL;
    for (int node = (int)(slot - slots) + 1; node <= roster->slots.count; node += span(node)) {
        slots[node - 1].holes++;
    }
    if (--roster->count < roster->slots.count / 2) {
        od_roster_compact(roster);
    }
}

void od_roster_compact(od_roster *roster) {
    if (roster->count == roster->slots.count) {
        return;
    }
    od_roster_slot *slots = roster->slots.items;
    int kept = 0;
    for (int i = 0; i < roster->slots.count; i++) {
        if (slots[i].object) {
            slots[kept++] = (od_roster_slot){slots[i].object, slots[i].id, 0};
        }
    }
    roster->slots.count = kept;
}

int od_roster_find_slot(const od_roster *roster, int index) {
    int passed = 0;
    for (int step = 1 << (31 - __builtin_clz((unsigned)roster->slots.count)); step > 0; step /= 2) {
        int node = passed + step;
        if (node <= roster->slots.count && step - roster->slots.items[node - 1].holes <= index) {
            index -= step - roster->slots.items[node - 1].holes;
            passed = node;
        }
    }
    return passed;
}

void od_roster_clear(od_roster *roster) {
    roster->count = roster->slots.count = 0;
}

void od_roster_free(od_roster *roster) {
    od_array_free(&roster->slots);
    roster->count = 0;
}
