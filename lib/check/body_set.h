/* The bodies that a name in an expectation stands for. */
#ifndef OD_CHECK_BODY_SET_H
#define OD_CHECK_BODY_SET_H

#include "base/array.h"

#include <odeon/contact.h>
#include <odeon/expect.h>

typedef struct od_body_set {
    const char *pattern;        /* borrowed */
    OD_ARRAY(od_body *) bodies; /* at the start, in order of id; retained */
    uint32_t newest_id;         /* at the start; later bodies are matched by name */
} od_body_set;

typedef struct od_set_pair {
    od_body_set a, b;
} od_set_pair;

/* Fails if a name matches nothing, or both match just one and the same body. Free the pair after a
 * failure too. */
bool od_set_pair_find(od_set_pair *pair, od_scene *scene, od_name_pair names);

/* The same bodies in a clone of the original's scene, less those that have been removed. */
bool od_set_pair_copy(od_set_pair *pair, od_scene *clone, od_name_pair names,
                      const od_set_pair *original);
void od_set_pair_free(od_set_pair *pair);

bool od_set_pair_matches(const od_set_pair *pair, const od_contact *contact);

/* Whether the scene could report a contact between a body of each set. */
bool od_set_pair_can_touch(const od_set_pair *pair, bool with_force);

/* Fails unless it could. `consequence` ends the clause "..., so". */
bool od_require_can_touch(const od_set_pair *pair, const char *consequence);

#endif
