#include "scene/contact/contacts.h"

#include "base/scalar.h"
#include "base/validate.h"
#include "physics/space/pair.h"
#include "scene/body/body.h"
#include "scene/contact/reports.h"

static od_part_pair parts_of(const od_world *world, const od_pair *pair) {
    return od_part_pair_of(world, od_pair_part(world, pair, 0), od_pair_part(world, pair, 1));
}

static void sort_uniquely(od_part_pairs *pairs) {
    od_array_sort(pairs, od_compare_part_pairs);
    int kept = 0;
    for (int i = 0; i < pairs->count; i++) {
        if (kept == 0 || pairs->items[i].key != pairs->items[kept - 1].key) {
            pairs->items[kept++] = pairs->items[i];
        }
    }
    pairs->count = kept;
}

static od_contact summarise(od_body *a, od_body *b, const od_contact_point *points, int count) {
    od_contact contact = {a, b, count > 0 ? points : NULL, count,
                          .trigger = a->trigger || b->trigger};
    for (int i = 0; i < count; i++) {
        contact.normal_force += points[i].normal_force;
    }
    for (int i = 0; i < count; i++) {
        const od_contact_point *point = &points[i];
        double weight =
            contact.normal_force > 0 ? point->normal_force / contact.normal_force : 1.0 / count;
        contact.position = od_add_scaled(contact.position, point->position, weight);
        contact.normal = od_add_scaled(contact.normal, point->normal, weight);
        contact.depth = od_max(contact.depth, point->depth);
        contact.approach_speed =
            i == 0 ? point->approach_speed : od_max(contact.approach_speed, point->approach_speed);
        contact.friction_force = od_add(contact.friction_force, point->friction_force);
        contact.force = od_add_scaled(contact.force, point->normal, point->normal_force);
    }
    contact.normal = od_normalize(contact.normal);
    contact.force = od_add(contact.force, contact.friction_force);
    return contact;
}

/* The present contact of a pair, whose points go in `points`. */
static od_contact describe(od_scene *scene, od_part_pair pair, od_contact_points *points,
                           od_touch_state *state) {
    points->count = 0;
    *state = od_touch_between(&scene->world, pair.a, pair.b, points);
    bool rests = od_find_reports(scene, &scene->reports[OD_RESTING_REPORTS].list, pair.key, points);
    state->touching |=
        od_find_reports(scene, &scene->reports[OD_LATEST_REPORTS].list, pair.key, points) || rests;
    state->was_touching |= rests;
    return summarise(scene->part_bodies.items[pair.a], scene->part_bodies.items[pair.b],
                     points->items, points->count);
}

bool od_list_touching(const od_scene *scene, int part, od_part_pairs *pairs) {
    const od_world *world = &scene->world;
    bool listed = part == OD_NONE
                      ? od_list_reported(&scene->reports[OD_LATEST_REPORTS].list, pairs) &&
                            od_list_reported(&scene->reports[OD_RESTING_REPORTS].list, pairs)
                      : od_list_reported_on(scene, part, pairs);
    for (int i = 0; part == OD_NONE && i < world->pairs.count && listed; i++) {
        const od_pair *pair = &world->pairs.items[i];
        listed = !pair->touching || od_array_push(pairs, parts_of(world, pair));
    }
    if (part != OD_NONE) {
        OD_EACH_EDGE_OF_PART (edge, world, part) {
            const od_pair *pair = od_edge_pair(world, edge);
            if (listed && pair->touching) {
                listed = od_array_push(pairs, parts_of(world, pair));
            }
        }
    }
    sort_uniquely(pairs);
    return listed;
}

static bool list_candidates(od_scene *scene) {
    const od_int_array *changed = &scene->controller.tick.changed_pairs;
    od_part_pairs *pairs = &scene->candidates;
    pairs->count = 0;
    bool listed = od_list_reported(&scene->earlier_reports, pairs);
    for (int i = 0; i < changed->count && listed; i++) {
        listed = od_array_push(
            pairs, parts_of(&scene->world, &scene->world.pairs.items[changed->items[i]]));
    }
    if (od_bus_is_heard(scene->bus, OD_CONTACT_PERSIST)) {
        return listed && od_list_touching(scene, OD_NONE, pairs);
    }
    listed = listed && od_list_reported(&scene->reports[OD_LATEST_REPORTS].list, pairs);
    sort_uniquely(pairs);
    return listed;
}

static od_topic topic_of(od_touch_state state, bool trigger) {
    if (state.touching == state.was_touching) {
        return state.touching && !trigger ? OD_CONTACT_PERSIST : OD_NONE;
    }
    if (trigger) {
        return state.touching ? OD_TRIGGER_ENTER : OD_TRIGGER_EXIT;
    }
    return state.touching ? OD_CONTACT_BEGIN : OD_CONTACT_END;
}

static void publish_candidates(od_scene *scene, bool triggers) {
    for (int i = 0; i < scene->candidates.count; i++) {
        od_part_pair pair = scene->candidates.items[i];
        if ((scene->part_bodies.items[pair.a]->trigger ||
             scene->part_bodies.items[pair.b]->trigger) != triggers) {
            continue;
        }
        od_touch_state state;
        od_contact contact = describe(scene, pair, &scene->points, &state);
        state.was_touching |= od_find_reports(scene, &scene->earlier_reports, pair.key, NULL);
        od_topic topic = topic_of(state, triggers);
        if (topic != OD_NONE) {
            od_scene_publish(scene, topic, contact.a, contact.b, &contact);
        }
    }
}

void od_publish_contacts(od_scene *scene) {
    bool heard = false;
    for (od_topic topic = OD_CONTACT_BEGIN; topic <= OD_TRIGGER_EXIT && !heard; topic++) {
        heard = od_bus_is_heard(scene->bus, topic);
    }
    if (heard && od_world_check_memory(&scene->world, list_candidates(scene))) {
        publish_candidates(scene, false);
        publish_candidates(scene, true);
    }
}

void od_publish_contact_end(od_scene *scene, od_body *a, od_body *b) {
    od_contact contact = summarise(a, b, NULL, 0);
    od_scene_publish(scene, contact.trigger ? OD_TRIGGER_EXIT : OD_CONTACT_END, a, b, &contact);
}

const od_contact *od_message_contact(const od_message *message) {
    bool has_one =
        message && message->topic >= OD_CONTACT_BEGIN && message->topic <= OD_TRIGGER_EXIT;
    return has_one ? message->payload : NULL;
}

od_body *od_contact_other(const od_contact *contact, const od_body *body) {
    if (!od_require_given("contact", contact) || !od_require_object("body", body)) {
        return NULL;
    }
    if (body != contact->a && body != contact->b) {
        od_fail(OD_NOT_FOUND, "the contact is of \"%s\" and \"%s\", not of \"%s\"",
                od_body_name(contact->a), od_body_name(contact->b), od_body_name(body));
        return NULL;
    }
    return body == contact->a ? contact->b : contact->a;
}

static od_status visit_contacts(od_scene *scene, int part, od_contact_visitor visit, void *user) {
    if (!visit) {
        return od_fail_field("visit", "the visitor is missing");
    }
    /* The room is taken from the scene meanwhile, since a visitor may start another visit. */
    od_part_pairs pairs = scene->visited_pairs;
    od_contact_points points = scene->visited_points;
    scene->visited_pairs = (od_part_pairs){0};
    scene->visited_points = (od_contact_points){0};
    pairs.count = 0;
    bool listed = od_list_touching(scene, part, &pairs);
    od_scene_hold(scene);
    for (int i = 0; i < pairs.count && listed; i++) {
        od_touch_state state;
        od_contact contact = describe(scene, pairs.items[i], &points, &state);
        visit(&contact, user);
    }
    od_array_free(&scene->visited_pairs);
    od_array_free(&scene->visited_points);
    scene->visited_pairs = pairs;
    scene->visited_points = points;
    od_scene_let_go(scene);
    return listed ? OD_OK : OD_NO_MEMORY;
}

od_status od_scene_visit_contacts(od_scene *scene, od_contact_visitor visit, void *user) {
    return od_require_object("scene", scene) ? visit_contacts(scene, OD_NONE, visit, user)
                                             : OD_INVALID;
}

od_status od_body_visit_contacts(od_body *body, od_contact_visitor visit, void *user) {
    if (!od_require_object("body", body)) {
        return OD_INVALID;
    }
    return body->scene ? visit_contacts(body->scene, body->part, visit, user) : OD_OK;
}

od_vec3 od_body_contact_force(const od_body *body) {
    if (!od_body_is_present(body)) {
        return od_absent_reading(body);
    }
    return od_add(od_contact_force_on(&body->scene->world, body->part),
                  od_reported_force_on(body->scene, body->part));
}

typedef struct torque_sum {
    const od_body *body;
    od_vec3 torque;
} torque_sum;

static void add_torque(const od_contact *contact, void *user) {
    torque_sum *sum = user;
    for (int i = 0; i < contact->point_count; i++) {
        const od_contact_point *point = &contact->points[i];
        od_vec3 force = od_add_scaled(point->friction_force, point->normal, point->normal_force);
        od_vec3 arm = od_sub(point->position, od_body_center_of_mass(sum->body));
        sum->torque =
            od_add_scaled(sum->torque, od_cross(arm, force), contact->b == sum->body ? 1 : -1);
    }
}

od_vec3 od_body_contact_torque(const od_body *body) {
    if (!od_body_is_present(body)) {
        return od_absent_reading(body);
    }
    torque_sum sum = {body};
    return visit_contacts(body->scene, body->part, add_torque, &sum) == OD_OK
               ? sum.torque
               : od_absent_reading(NULL);
}
