/* Counts a scene's present contacts, by the names that expectations use. */
#include "base/validate.h"
#include "check/body_set.h"

typedef struct tally {
    od_set_pair pair;
    int count;
} tally;

static void count_if_between(const od_contact *contact, void *user) {
    tally *so_far = user;
    so_far->count += od_set_pair_matches(&so_far->pair, contact);
}

int od_scene_count_contacts(od_scene *scene, const char *a, const char *b) {
    tally found = {0};
    bool counted = od_require_object("scene", scene) && od_require_given("a", a) &&
                   od_require_given("b", b) &&
                   od_set_pair_find(&found.pair, scene, (od_name_pair){a, b}) &&
                   od_scene_visit_contacts(scene, count_if_between, &found) == OD_OK;
    od_set_pair_free(&found.pair);
    return counted ? found.count : -1;
}
