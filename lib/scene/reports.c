#include "scene/reports.h"

#include "base/validate.h"
#include "scene/body.h"

static int compare_reports(const void *left, const void *right) {
    int by_parts = od_compare_part_pairs(left, right);
    return by_parts != 0 ? by_parts
                         : ((const od_report *)left)->order - ((const od_report *)right)->order;
}

od_status od_scene_report_contact(od_scene *scene, od_body *a, od_body *b,
                                  const od_contact_point *point) {
    if (!od_require_object("scene", scene) || !od_require_body_in(scene, "a", a) ||
        !od_require_body_in(scene, "b", b) || !od_require_given("point", point)) {
        return od_last_status();
    }
    if (scene->phase != OD_SCENE_REPORTING) {
        return od_fail(OD_BUSY, "contacts can be reported only from a model's after_solve");
    }
    if (a == b) {
        return od_fail_field("b", "body \"%s\" cannot touch itself", a->name);
    }
    od_report report = {od_part_pair_of(&scene->world, a->part, b->part), scene->reports.count,
                        *point};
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

bool od_find_reports(od_scene *scene, const od_reports *reports, uint64_t key,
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

bool od_list_reported(const od_reports *reports, int part, od_part_pairs *pairs) {
    bool listed = true;
    for (int i = 0; i < reports->count && listed; i++) {
        od_part_pair pair = reports->items[i].parts;
        listed =
            (part != OD_NONE && pair.a != part && pair.b != part) || od_array_push(pairs, pair);
    }
    return listed;
}

od_vec3 od_reported_force_on(const od_scene *scene, int part) {
    od_vec3 sum = {0};
    for (int i = 0; i < scene->reports.count; i++) {
        const od_report *report = &scene->reports.items[i];
        if (report->parts.a == part || report->parts.b == part) {
            const od_contact_point *point = &report->point;
            od_vec3 force =
                od_add_scaled(point->friction_force, point->normal, point->normal_force);
            sum = od_add_scaled(sum, force, report->parts.b == part ? 1 : -1);
        }
    }
    return sum;
}
