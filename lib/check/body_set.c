#include "check/body_set.h"

#include "base/glob.h"
#include "base/suggest.h"
#include "scene/body/body.h"
#include "scene/model/directory.h"
#include "scene/model/model.h"

static int by_id(const void *first, const void *second) {
    uint32_t a = od_body_id(*(od_body *const *)first);
    uint32_t b = od_body_id(*(od_body *const *)second);
    return (a > b) - (a < b);
}

static bool add(od_body_set *set, od_body *body) {
    return od_array_push(&set->bodies, body) && od_retain(body);
}

static void sort_and_drop_repeats(od_body_set *set) {
    od_array_sort(&set->bodies, by_id);
    int kept = 0;
    for (int i = 0; i < set->bodies.count; i++) {
        od_body *body = set->bodies.items[i];
        if (kept > 0 && set->bodies.items[kept - 1] == body) {
            od_release(body);
        } else {
            set->bodies.items[kept++] = body;
        }
    }
    set->bodies.count = kept;
}

static bool fail_no_match(const od_scene *scene, const char *pattern) {
    od_suggestion nearest = {.given = pattern};
    for (int i = 0; i < od_scene_body_count(scene); i++) {
        od_suggest(&nearest, od_body_name(od_scene_body(scene, i)));
    }
    for (int i = 0; i < od_scene_model_count(scene); i++) {
        const od_model *model = od_scene_model(scene, i);
        if (*od_model_name(model) && od_model_body_count(model) > 0) {
            od_suggest(&nearest, od_model_name(model));
        }
    }
    od_fail(OD_NOT_FOUND, "no body %s \"%s\"%s", od_is_glob(pattern) ? "matches" : "is named",
            pattern, nearest.hint);
    return false;
}

static bool add_if_matched(const od_named *named, void *user) {
    od_body_set *set = user;
    bool is_body = named->kind == OD_NAMED_BODY;
    if (!(is_body || named->kind == OD_NAMED_MODEL) ||
        !od_glob_matches(set->pattern, named->name)) {
        return true;
    }
    bool added = !is_body || add(set, named->object);
    for (int i = 0; added && !is_body && i < od_model_body_count(named->object); i++) {
        added = add(set, od_model_body(named->object, i));
    }
    return added;
}

static bool find_set(od_body_set *set, od_scene *scene, const char *pattern) {
    set->pattern = pattern;
    set->newest_id = scene->counters.latest_body_id;
    if (!od_search_names(scene, pattern, add_if_matched, set)) {
        return false;
    }
    sort_and_drop_repeats(set);
    return set->bodies.count > 0 || fail_no_match(scene, pattern);
}

static bool has(const od_body_set *set, od_body *body) {
    return bsearch((const void *)&body, (const void *)set->bodies.items, (size_t)set->bodies.count,
                   sizeof body, by_id) != NULL;
}

/* Beside its own trailer, a vehicle's name stands for the rest of it. */
static void leave_out_part(od_body_set *whole, const od_body_set *part) {
    bool contains = part->bodies.count < whole->bodies.count && !od_is_glob(whole->pattern) &&
                    !od_is_glob(part->pattern);
    for (int i = 0; contains && i < part->bodies.count; i++) {
        contains = has(whole, part->bodies.items[i]);
    }
    int kept = 0;
    for (int i = 0; i < whole->bodies.count; i++) {
        if (contains && has(part, whole->bodies.items[i])) {
            od_release(whole->bodies.items[i]);
        } else {
            whole->bodies.items[kept++] = whole->bodies.items[i];
        }
    }
    whole->bodies.count = kept;
}

bool od_set_pair_find(od_set_pair *pair, od_scene *scene, od_name_pair names) {
    if (!find_set(&pair->a, scene, names.a) || !find_set(&pair->b, scene, names.b)) {
        return false;
    }
    if (pair->a.bodies.count + pair->b.bodies.count == 2 &&
        pair->a.bodies.items[0] == pair->b.bodies.items[0]) {
        od_fail(OD_INVALID, "\"%s\" and \"%s\" are one and the same body", names.a, names.b);
        return false;
    }
    leave_out_part(&pair->a, &pair->b);
    leave_out_part(&pair->b, &pair->a);
    return true;
}

static bool copy_set(od_body_set *set, od_scene *clone, const char *pattern,
                     const od_body_set *original) {
    set->pattern = pattern;
    set->newest_id = original->newest_id;
    bool copied = true;
    for (int i = 0; copied && i < original->bodies.count; i++) {
        const od_body *body = original->bodies.items[i];
        copied = !od_body_scene(body) || add(set, od_scene_find_body(clone, od_body_name(body)));
    }
    return copied;
}

bool od_set_pair_copy(od_set_pair *pair, od_scene *clone, od_name_pair names,
                      const od_set_pair *original) {
    return copy_set(&pair->a, clone, names.a, &original->a) &&
           copy_set(&pair->b, clone, names.b, &original->b);
}

static void free_set(od_body_set *set) {
    for (int i = 0; i < set->bodies.count; i++) {
        od_release(set->bodies.items[i]);
    }
    od_array_free(&set->bodies);
}

void od_set_pair_free(od_set_pair *pair) {
    free_set(&pair->a);
    free_set(&pair->b);
}

static bool holds(const od_body_set *set, od_body *body) {
    if (od_body_id(body) > set->newest_id) {
        return od_glob_matches(set->pattern, od_body_name(body));
    }
    if (set->bodies.count <= 1) {
        return set->bodies.count == 1 && set->bodies.items[0] == body;
    }
    return has(set, body);
}

bool od_set_pair_matches(const od_set_pair *pair, const od_contact *contact) {
    return (holds(&pair->a, contact->a) && holds(&pair->b, contact->b)) ||
           (holds(&pair->a, contact->b) && holds(&pair->b, contact->a));
}

/* A body with no shape touches only when its model reports so. */
static bool is_tangible(const od_body *body) {
    bool tangible = od_body_collider_count(body) > 0;
    for (int i = 0; i < body->claims.count && !tangible; i++) {
        od_claim claim = body->claims.items[i];
        tangible = !claim.depends && claim.model->hooks.after_solve;
    }
    return tangible;
}

/* Only shapes enter a trigger. */
static bool is_unseen_by(const od_body *body, const od_body *other) {
    return od_body_is_trigger(other) && od_body_collider_count(body) == 0;
}

static bool can_push(const od_body *a, const od_body *b) {
    return !od_body_is_trigger(a) && !od_body_is_trigger(b) &&
           (od_body_motion(a) == OD_DYNAMIC || od_body_motion(b) == OD_DYNAMIC);
}

/* Passing over the static bodies of one side keeps two large static sets from being quadratic. */
static bool mover_can_touch(const od_body_set *movers, const od_body_set *others, bool with_force) {
    for (int i = 0; i < movers->bodies.count; i++) {
        const od_body *mover = movers->bodies.items[i];
        if (od_body_motion(mover) == OD_STATIC || !is_tangible(mover)) {
            continue;
        }
        for (int j = 0; j < others->bodies.count; j++) {
            const od_body *other = others->bodies.items[j];
            if (other != mover && od_body_can_touch(mover, other) && is_tangible(other) &&
                !is_unseen_by(mover, other) && !is_unseen_by(other, mover) &&
                (!with_force || can_push(mover, other))) {
                return true;
            }
        }
    }
    return false;
}

bool od_set_pair_can_touch(const od_set_pair *pair, bool with_force) {
    return mover_can_touch(&pair->a, &pair->b, with_force) ||
           mover_can_touch(&pair->b, &pair->a, with_force);
}

bool od_require_can_touch(const od_set_pair *pair, const char *consequence) {
    if (od_set_pair_can_touch(pair, false)) {
        return true;
    }
    od_fail(OD_INVALID,
            "\"%s\" and \"%s\" can never touch, so %s: they are both static, masked, joined, "
            "without shapes, or in a robot without self_collision",
            pair->a.pattern, pair->b.pattern, consequence);
    return false;
}
