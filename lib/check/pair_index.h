/* Finds, among many pairs of body sets, those that a contact is between. */
#ifndef OD_CHECK_PAIR_INDEX_H
#define OD_CHECK_PAIR_INDEX_H

#include "check/body_set.h"

/* A zeroed one is empty. */
typedef struct od_pair_index {
    OD_ARRAY(const od_set_pair *) pairs; /* borrowed */
    OD_ARRAY(uint64_t) members;          /* a body's id above the number of a pair that has it */
    bool is_sorted;
    uint32_t newest_id; /* of the bodies that were there when the first pair was found */
} od_pair_index;

/* The pair gets the next number. False when memory runs out, and then nothing has changed. */
bool od_pair_index_add(od_pair_index *index, const od_set_pair *pair);
void od_pair_index_free(od_pair_index *index);

/* The lowest number from `first` on whose pair matches the contact, or -1. */
int od_pair_index_next(od_pair_index *index, const od_contact *contact, int first);

#endif
