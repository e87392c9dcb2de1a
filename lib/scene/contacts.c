#include "scene/contacts.h"

#include "base/scalar.h"
#include "base/validate.h"
#include "physics/space/pair.h"
#include "scene/body.h"

static od_part_pair pair_of(const od_world *world, int a, int b) {
    uint32_t id_a = world->parts.items[a].id;
    uint32_t id_b = world->parts.items[b].id;
    return (od_part_pair){od_id_pair(id_a, id_b), id_a < id_b ? a : b, id_a < id_b ? b : a};
}

static od_part_pair parts_of(const od_world *world, const od_pair *pair) {
    return pair_of(world, od_pair_part(world, pair, 0), od_pair_part(world, pair, 1));
}

static int compare_part_pairs(const void *left, const void *right) {
    uint64_t a = ((const od_part_pair *)left)->key;
    uint64_t b = ((const od_part_pair *)right)->key;
    return (a > b) - (a < b);
}

static int compare_reports(const void *left, const void *right) {
    int by_parts = compare_part_pairs(left, right);
    return by_parts != 0 ? by_parts
                         : ((const od_report *)left)->order - ((const od_report *)right)->order;
}

static void sort_uniquely(od_part_pairs *pairs) {
    od_array_sort(pairs, compare_part_pairs);
    int kept = 0;
    for (int i = 0; i < pairs->count; i++) {
        if (kept == 0 || pairs->items[i].key != pairs->items[kept - 1].key) {
            pairs->items[kept++] = pairs->items[i];
        }
    }
    pairs->count = kept;
}

od_status od_scene_report_contact(od_scene *scene, od_body *a, od_body *b,
                                  const od_contact_point *point) {
    if (!od_require_given("scene", scene) || !od_require_body_in(scene, "a", a) ||
        !od_require_body_in(scene, "b", b) || !od_require_given("point", point)) {
        return od_last_status();
    }
    if (scene->phase != OD_SCENE_REPORTING) {
        return od_fail(OD_BUSY, "contacts can be reported only from a model's after_solve");
    }
    if (a == b) {
        return od_fail_field("b", "body \"%s\" cannot touch itself", a->name);
    }
    od_report report = {pair_of(&scene->world, a->part, b->part), scene->reports.count, *point};
    if (a->id > b->id) {
        report.point.normal = od_negate(point->normal);
        report.point.friction_force = od_negate(point->friction_force);
        report.point.collider_a = point->collider_b;
        report.point.collider_b = point->collider_a;
    }
    return od_array_push(&scene->reports, report) ? OD_OK : OD_NO_MEMORY;
}

void od_open_reports(od_scene *scene) {
    od_reports room = scene->earlier_reports;
    scene->earlier_reports = scene->reports;
    scene->reports = room;
    scene->reports.count = 0;
}

void od_close_reports(od_scene *scene) {
    for (int i = 1; i < scene->reports.count; i++) {
        if (compare_reports(&scene->reports.items[i - 1], &scene->reports.items[i]) > 0) {
            od_array_sort(&scene->reports, compare_reports);
            return;
        }
    }
}

void od_forget_reports(od_scene *scene, int part) {
    int kept = 0;
    for (int i = 0; i < scene->reports.count; i++) {
        const od_report *report = &scene->reports.items[i];
        if (report->parts.a != part && report->parts.b != part) {
            scene->reports.items[kept++] = *report;
        }
    }
    scene->reports.count = kept;
}

/* Whether there are reports on a pair. Appends their points, unless NULL. */
static bool find_reports(od_scene *scene, const od_reports *reports, uint64_t key,
                         od_contact_points *points) {
    int first = 0;
    for (int end = reports->count; first < end;) {
        int middle = (first + end) / 2;
        if (reports->items[middle].parts.key < key) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    for (int i = first; points && i < reports->count && reports->items[i].parts.key == key; i++) {
        od_world_check_memory(&scene->world, od_array_push(points, reports->items[i].point));
    }
    return first < reports->count && reports->items[first].parts.key == key;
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
    state->touching |= find_reports(scene, &scene->reports, pair.key, points);
    return summarise(scene->part_bodies.items[pair.a], scene->part_bodies.items[pair.b],
                     points->items, points->count);
}

static bool list_reported(const od_reports *reports, int part, od_part_pairs *pairs) {
    bool listed = true;
    for (int i = 0; i < reports->count && listed; i++) {
        od_part_pair pair = reports->items[i].parts;
        listed =
            (part != OD_NONE && pair.a != part && pair.b != part) || od_array_push(pairs, pair);
    }
    return listed;
}

bool od_list_touching(const od_scene *scene, int part, od_part_pairs *pairs) {
    const od_world *world = &scene->world;
    bool listed = list_reported(&scene->reports, part, pairs);
    for (int i = 0; part == OD_NONE && i < world->pairs.count && listed; i++) {
        const od_pair *pair = &world->pairs.items[i];
        listed = !pair->touching || od_array_push(pairs, parts_of(world, pair));
    }
    if (part != OD_NONE) {
        OD_EACH_PAIR_EDGE (edge, world, &world->rigids.items[world->parts.items[part].rigid]) {
            const od_pair *pair = od_edge_pair(world, edge);
            if (listed && pair->touching && od_pair_part(world, pair, edge % 2) == part) {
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
    bool listed = list_reported(&scene->earlier_reports, OD_NONE, pairs);
    for (int i = 0; i < changed->count && listed; i++) {
        listed = od_array_push(
            pairs, parts_of(&scene->world, &scene->world.pairs.items[changed->items[i]]));
    }
    if (od_bus_is_heard(scene->bus, OD_CONTACT_PERSIST)) {
        return listed && od_list_touching(scene, OD_NONE, pairs);
    }
    listed = listed && list_reported(&scene->reports, OD_NONE, pairs);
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
        state.was_touching |= find_reports(scene, &scene->earlier_reports, pair.key, NULL);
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

static od_status visit_contacts(od_scene *scene, int part, od_contact_visitor visit, void *user) {
    if (!visit) {
        return od_fail_field("visit", "the visitor is missing");
    }
    od_part_pairs pairs = {0};
    od_contact_points points = {0};
    bool listed = od_list_touching(scene, part, &pairs);
    od_scene_hold(scene);
    for (int i = 0; i < pairs.count && listed; i++) {
        od_touch_state state;
        od_contact contact = describe(scene, pairs.items[i], &points, &state);
        visit(&contact, user);
    }
    od_scene_let_go(scene);
    od_array_free(&pairs);
    od_array_free(&points);
    return listed ? OD_OK : OD_NO_MEMORY;
}

od_status od_scene_visit_contacts(od_scene *scene, od_contact_visitor visit, void *user) {
    return od_require_given("scene", scene) ? visit_contacts(scene, OD_NONE, visit, user)
                                            : OD_INVALID;
}

od_status od_body_visit_contacts(od_body *body, od_contact_visitor visit, void *user) {
    if (!od_require_given("body", body)) {
        return OD_INVALID;
    }
    return body->scene ? visit_contacts(body->scene, body->part, visit, user) : OD_OK;
}

od_vec3 od_body_contact_force(const od_body *body) {
    if (!od_body_is_present(body)) {
        return (od_vec3){0};
    }
    od_vec3 sum = od_contact_force_on(&body->scene->world, body->part);
    for (int i = 0; i < body->scene->reports.count; i++) {
        const od_report *report = &body->scene->reports.items[i];
        if (report->parts.a == body->part || report->parts.b == body->part) {
            const od_contact_point *point = &report->point;
            od_vec3 force =
                od_add_scaled(point->friction_force, point->normal, point->normal_force);
            sum = od_add_scaled(sum, force, report->parts.b == body->part ? 1 : -1);
        }
    }
    return sum;
}
