#include "check/pair_index.h"

static uint64_t key_of(uint32_t id, int number) {
    return (uint64_t)id << 32U | (uint32_t)number;
}

static void add_members(od_pair_index *index, const od_body_set *set) {
    for (int i = 0; i < set->bodies.count; i++) {
        index->members.items[index->members.count++] =
            key_of(od_body_id(set->bodies.items[i]), index->pairs.count - 1);
    }
}

bool od_pair_index_add(od_pair_index *index, const od_set_pair *pair) {
    int members = index->members.count + pair->a.bodies.count + pair->b.bodies.count;
    if (!od_array_reserve(&index->members, members) || !od_array_push(&index->pairs, pair)) {
        return false;
    }
    add_members(index, &pair->a);
    add_members(index, &pair->b);
    if (index->pairs.count == 1 || pair->a.newest_id < index->newest_id) {
        index->newest_id = pair->a.newest_id;
    }
    index->is_sorted = false;
    return true;
}

void od_pair_index_free(od_pair_index *index) {
    od_array_free(&index->pairs);
    od_array_free(&index->members);
}

static int compare_keys(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* The lowest number from `first` on whose pair may have the body, or the count. Any pair may have a
 * newer body, which is matched by name. */
static int next_with(const od_pair_index *index, const od_body *body, int first) {
    uint32_t id = od_body_id(body);
    if (id > index->newest_id) {
        return first;
    }
    int low = 0;
    for (int high = index->members.count; low < high;) {
        int middle = (low + high) / 2;
        if (index->members.items[middle] < key_of(id, first)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool found = low < index->members.count && index->members.items[low] >> 32U == id;
    return found ? (int)(uint32_t)index->members.items[low] : index->pairs.count;
}

/* A leapfrog join of the two bodies' lists, so that the ground's long one is never walked. */
int od_pair_index_next(od_pair_index *index, const od_contact *contact, int first) {
    if (!index->is_sorted) {
        od_array_sort(&index->members, compare_keys);
        index->is_sorted = true;
    }
    while (first < index->pairs.count) {
        int next = next_with(index, contact->b, next_with(index, contact->a, first));
        if (next == first && od_set_pair_matches(index->pairs.items[first], contact)) {
            return first;
        }
        first = next == first ? first + 1 : next;
    }
    return -1;
}
