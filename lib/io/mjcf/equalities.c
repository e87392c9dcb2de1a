/* <equality>. Connects and welds close loops, and those of joints and tendons are couplings. */
#include "io/mjcf/reader.h"

#include "base/scalar.h"

static bool is_active(const od_mjcf_item *item) {
    return od_mjcf_bool(item, "active", true) && od_mjcf_is_enabled(item->reader, "constraint") &&
           od_mjcf_is_enabled(item->reader, "equality");
}

/* A connect's anchor is in the first body, and a weld's in the second. On the other body it is
 * where the file has it, unless `relpose` says where the weld is in the first. */
static void read_bodies(const od_mjcf_item *item, bool is_weld, od_loop_plan *plan) {
    const od_mjcf_body *first = od_mjcf_require(item, "body1", OD_MJCF_BODY);
    const od_mjcf_body *second = od_mjcf_find(item, "body2", OD_MJCF_BODY);
    second = second ? second : od_mjcf_world(item->reader);
    if (!first || (!is_weld && !od_mjcf_required_text(item, "anchor"))) {
        return;
    }
    od_pose anchor =
        od_pose_make(od_mjcf_vector(item, "anchor", od_v3(0, 0, 0)), od_quat_identity());
    od_pose in_world = od_pose_mul((is_weld ? second : first)->world_pose, anchor);
    plan->sides[0] =
        (od_link_frame){first->link, od_pose_mul(od_pose_inverse(first->world_pose), in_world)};
    plan->sides[1] =
        (od_link_frame){second->link, od_pose_mul(od_pose_inverse(second->world_pose), in_world)};
    double p[7] = {0};
    od_mjcf_numbers(item, "relpose", p, 7, 7);
    if (hypot(hypot(p[3], p[4]), hypot(p[5], p[6])) > 1e-14) {
        plan->sides[0].pose = od_pose_make(od_v3(p[0], p[1], p[2]),
                                           od_quat_normalize((od_quat){p[3], p[4], p[5], p[6]}));
    }
}

/* A negative `solref` gives a stiffness in place of the time. */
static void read_softness(const od_mjcf_item *item, od_loop_plan *plan) {
    double reference[2] = {0.02, 1}, impedance[5] = {0.9, 0.95};
    od_mjcf_numbers(item, "solref", reference, 1, 2);
    od_mjcf_numbers(item, "solimp", impedance, 1, 5);
    plan->time_constant = reference[0] < 0 ? 1 / sqrt(-reference[0]) : reference[0];
    plan->impedance = od_clamp(impedance[1], 1e-4, 1 - 1e-4);
}

static void add_loop(const od_mjcf_object *equality, bool is_weld) {
    const od_mjcf_item *item = &equality->item;
    od_mjcf_reader *reader = item->reader;
    od_loop_plan plan = {equality->name,
                         .welds = is_weld && od_mjcf_number(item, "torquescale", 1) != 0};
    if (od_mjcf_text(item, "site1") || od_mjcf_text(item, "site2")) {
        const od_mjcf_object *first = od_mjcf_require(item, "site1", OD_MJCF_SITE);
        const od_mjcf_object *second = od_mjcf_require(item, "site2", OD_MJCF_SITE);
        if (od_mjcf_text(item, "body1") || od_mjcf_text(item, "body2") ||
            od_mjcf_text(item, "anchor") || od_mjcf_text(item, "relpose")) {
            od_mjcf_fail(reader, item->top.element,
                         "<%s> takes either two sites, or bodies with an anchor",
                         item->top.element->name);
        } else if (first && second) {
            plan.sides[0] = od_mjcf_frame(first);
            plan.sides[1] = od_mjcf_frame(second);
        }
    } else {
        read_bodies(item, is_weld, &plan);
    }
    read_softness(item, &plan);
    /* It becomes a joint, so it needs a name that no joint has. */
    if (od_name_map_get(&reader->blueprint->joints_by_name, plan.name)) {
        plan.name =
            od_arena_printf(&reader->equipment->arena, "%s:%s", plan.name, item->top.element->name);
    }
    if (is_active(item)) {
        od_mjcf_check(item, plan.name && od_array_push(&reader->equipment->loops, plan));
    } else if (!od_mjcf_bool(item, "active", true)) {
        od_mjcf_warn(
            reader, OD_MJCF_INACTIVE_LOOP, item->top.element,
            "the %s \"%s\" is not active, and is left out: create a %s joint when it is needed",
            item->top.element->name, equality->name, is_weld ? "fixed" : "ball");
    }
}

static void add_coupling(const od_mjcf_object *equality, bool of_joints) {
    const od_mjcf_item *item = &equality->item;
    od_coupling_plan plan = {od_coupling_defaults(), .tendons = {OD_NO_PLAN, OD_NO_PLAN}};
    od_mjcf_kind kind = of_joints ? OD_MJCF_JOINT : OD_MJCF_TENDON;
    const od_mjcf_object *sides[2];
    sides[0] = od_mjcf_require(item, of_joints ? "joint1" : "tendon1", kind);
    sides[1] = od_mjcf_find(item, of_joints ? "joint2" : "tendon2", kind);
    for (int i = 0; i < 2 && sides[i]; i++) {
        const od_mjcf_joint *joint = of_joints ? (const od_mjcf_joint *)sides[i] : NULL;
        if (joint && joint->type < OD_MJCF_SLIDE) {
            od_mjcf_fail(item->reader, item->top.element,
                         "an equality takes hinges and slide joints, which \"%s\" is not",
                         sides[i]->name);
        }
        plan.joints[i] = joint ? joint->link : NULL;
        plan.tendons[i] = joint ? OD_NO_PLAN : sides[i]->index;
    }
    if (sides[0] && sides[0] == sides[1]) {
        od_mjcf_fail(item->reader, item->top.element, "the equality ties \"%s\" to itself",
                     sides[0]->name);
    }
    od_mjcf_numbers(item, "polycoef", plan.def.polynomial, 1, OD_COUPLING_COEFFICIENTS);
    plan.def.name = equality->name;
    plan.def.active = is_active(item);
    od_mjcf_check(item, od_array_push(&item->reader->equipment->couplings, plan));
}

static void note_equality(const od_mjcf_item *item) {
    od_mjcf_add(item, OD_MJCF_EQUALITY, sizeof(od_mjcf_object));
}

void od_mjcf_add_equalities(od_mjcf_reader *reader) {
    od_mjcf_read_section(reader, "equality", OD_MJCF_EQUALITY, note_equality);
    od_mjcf_name_the_rest(reader, OD_MJCF_EQUALITY);
    OD_MJCF_EACH (od_mjcf_object, equality, reader, OD_MJCF_EQUALITY) {
        const char *kind = equality->item.top.element->name;
        if (strcmp(kind, "connect") == 0 || strcmp(kind, "weld") == 0) {
            add_loop(equality, strcmp(kind, "weld") == 0);
        } else {
            add_coupling(equality, strcmp(kind, "joint") == 0);
        }
    }
}
