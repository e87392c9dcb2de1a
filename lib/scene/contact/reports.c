#include "scene/contact/reports.h"

#include "base/validate.h"
#include "scene/body/body.h"

static int compare_reports(const void *left, const void *right) {
    int by_parts = od_compare_part_pairs(left, right);
    return by_parts != 0 ? by_parts
                         : ((const od_report *)left)->order - ((const od_report *)right)->order;
}

/* Each part has a list of its reports in a set, the last one first. */
#define EACH_REPORT_ON(report, scene, part)                                                    \
    for (const od_report_set *set = (scene)->reports; set < (scene)->reports + OD_REPORT_SETS; \
         set++)                                                                                \
        for (od_report *report = report_at(set, first_report(set, part)); report;              \
             report = report_at(set, report->next[report->parts.b == (part)]))

static int first_report(const od_report_set *set, int part) {
    return part < set->first.count ? set->first.items[part] : OD_NONE;
}

static od_report *report_at(const od_report_set *set, int index) {
    return index == OD_NONE ? NULL : &set->list.items[index];
}

static void link_report(od_report_set *set, int index) {
    od_report *report = &set->list.items[index];
    for (int side = 0; side < 2 && !report->forgotten; side++) {
        int *first = &set->first.items[side == 0 ? report->parts.a : report->parts.b];
        report->next[side] = *first;
        *first = index;
    }
}

static void link_all(od_report_set *set) {
    for (int i = 0; i < set->list.count; i++) {
        link_report(set, i);
    }
}

static void unlink_all(od_report_set *set) {
    for (int i = 0; i < set->list.count; i++) {
        od_part_pair parts = set->list.items[i].parts;
        set->first.items[parts.a] = set->first.items[parts.b] = OD_NONE;
    }
}

bool od_reserve_reports(od_report_set *set, int count, int part_count) {
    while (count > 0 && set->first.count < part_count) {
        if (!od_array_push(&set->first, OD_NONE)) {
            return false;
        }
    }
    return od_array_reserve(&set->list, count);
}

void od_replace_reports(od_scene *scene, int set, const od_reports *reports) {
    unlink_all(&scene->reports[set]);
    (void)od_array_copy(&scene->reports[set].list, reports);
    link_all(&scene->reports[set]);
    scene->reports_are_mixed = true;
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
    od_report_set *latest = &scene->reports[OD_LATEST_REPORTS];
    od_report report = {od_part_pair_of(&scene->world, a->part, b->part), latest->list.count,
                        .point = *point};
    if (a->id > b->id) {
        report.point.normal = od_negate(point->normal);
        report.point.friction_force = od_negate(point->friction_force);
        report.point.collider_a = point->collider_b;
        report.point.collider_b = point->collider_a;
    }
    if (!od_reserve_reports(latest, latest->list.count + 1, scene->world.parts.count)) {
        return OD_NO_MEMORY;
    }
    latest->list.items[latest->list.count++] = report;
    link_report(latest, report.order);
    return OD_OK;
}

void od_rest_reports(od_scene *scene, int part, bool rests) {
    EACH_REPORT_ON (report, scene, part) {
        report->rests = rests;
        scene->reports_are_mixed = true;
    }
}

/* The reports that no longer rest join the earlier ones, and any of those that do take their place.
 */
static bool exchange_resting(od_scene *scene) {
    od_report_set *resting = &scene->reports[OD_RESTING_REPORTS];
    od_reports *earlier = &scene->earlier_reports;
    int kept = 0, latest = earlier->count, most = latest + resting->list.count;
    if (!od_reserve_reports(resting, most, scene->world.parts.count) ||
        !od_array_reserve(earlier, most)) {
        return false;
    }
    unlink_all(resting);
    for (int i = 0; i < resting->list.count; i++) {
        od_report report = resting->list.items[i];
        if (!report.forgotten) {
            *(report.rests ? &resting->list.items[kept++] : &earlier->items[earlier->count++]) =
                report;
        }
    }
    for (int i = 0; i < latest; i++) {
        if (earlier->items[i].rests && !earlier->items[i].forgotten) {
            resting->list.items[kept++] = earlier->items[i];
        }
    }
    resting->list.count = kept;
    od_array_sort(&resting->list, compare_reports);
    od_array_sort(earlier, compare_reports);
    link_all(resting);
    return true;
}

void od_open_reports(od_scene *scene) {
    od_report_set *latest = &scene->reports[OD_LATEST_REPORTS];
    unlink_all(latest);
    od_reports room = scene->earlier_reports;
    scene->earlier_reports = latest->list;
    latest->list = room;
    latest->list.count = 0;
    if (scene->reports_are_mixed) {
        scene->reports_are_mixed = !od_world_check_memory(&scene->world, exchange_resting(scene));
    }
}

void od_close_reports(od_scene *scene) {
    od_report_set *latest = &scene->reports[OD_LATEST_REPORTS];
    for (int i = 1; i < latest->list.count; i++) {
        if (compare_reports(&latest->list.items[i - 1], &latest->list.items[i]) > 0) {
            unlink_all(latest);
            od_array_sort(&latest->list, compare_reports);
            link_all(latest);
            return;
        }
    }
}

void od_forget_reports(od_scene *scene, int part) {
    EACH_REPORT_ON (report, scene, part) {
        report->forgotten = true;
    }
    for (od_report_set *set = scene->reports; set < scene->reports + OD_REPORT_SETS; set++) {
        if (part < set->first.count) {
            set->first.items[part] = OD_NONE;
        }
    }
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

bool od_list_reported(const od_reports *reports, od_part_pairs *pairs) {
    bool listed = true;
    for (int i = 0; i < reports->count && listed; i++) {
        listed = reports->items[i].forgotten || od_array_push(pairs, reports->items[i].parts);
    }
    return listed;
}

bool od_list_reported_on(const od_scene *scene, int part, od_part_pairs *pairs) {
    bool listed = true;
    EACH_REPORT_ON (report, scene, part) {
        listed = listed && (report->forgotten || od_array_push(pairs, report->parts));
    }
    return listed;
}

od_vec3 od_reported_force_on(const od_scene *scene, int part) {
    od_vec3 sum = {0};
    EACH_REPORT_ON (report, scene, part) {
        const od_contact_point *point = &report->point;
        od_vec3 force = od_add_scaled(point->friction_force, point->normal, point->normal_force);
        if (!report->forgotten) {
            sum = od_add_scaled(sum, force, report->parts.b == part ? 1 : -1);
        }
    }
    return sum;
}
