/* Sketches what the physics knows and the picture does not show. */
#include "director/draw_outline.h"

#include <odeon/draw.h>
#include <odeon/joint.h>
#include <odeon/model.h>
#include <odeon/scene.h>

#include <string.h>

enum {
    POINT_TONE = 0xff4d4d,
    FORCE_TONE = 0xffd23f,
    JOINT_TONE = 0x35e0e8,
    BROKEN_TONE = 0xff4d4d,
    CENTER_TONE = 0xff5ce1,
    NAME_TONE = 0xffffff,
    OUTLINE_TONE = 0x7dffa8,
};
enum { MOST_NAMES = 500, MOST_OUTLINE_MARKS = 100000 };

typedef struct overlay {
    od_sketch *sketch;
    double fraction;
    double length, force; /* of a typical moving body, which the marks are scaled to */
} overlay;

/* The length is the bodies' radius of gyration, and the force their mean weight on Earth. */
static overlay fit_to_scene(od_sketch *sketch, const od_scene *scene, double fraction) {
    double mass = 0, spread = 0;
    int count = 0;
    for (int i = 0; i < od_scene_body_count(scene); i++) {
        const od_body *body = od_scene_body(scene, i);
        od_mass own = od_body_mass(body);
        if (od_body_host(body) == body && own.mass > 0) {
            mass += own.mass;
            spread += (own.inertia.x.x + own.inertia.y.y + own.inertia.z.z) / 2;
            count++;
        }
    }
    if (count == 0) {
        return (overlay){sketch, fraction, .length = 0.2, .force = 10};
    }
    return (overlay){sketch, fraction, sqrt(spread / mass), 9.81 * mass / count};
}

/* From where a body is to where it is drawn, between ticks. */
static od_vec3 as_drawn(const overlay *fit, const od_body *body, od_vec3 point) {
    return od_pose_apply(od_body_interpolated_pose(body, fit->fraction),
                         od_pose_unapply(od_body_pose(body), point));
}

/* Arrows grow with the logarithm of the force, so that a blow and a rest fit in one picture. */
static void sketch_contact(const od_contact *contact, void *user) {
    const overlay *fit = user;
    bool on_b = od_body_motion(contact->b) == OD_DYNAMIC;
    for (int i = 0; i < contact->point_count; i++) {
        const od_contact_point *point = &contact->points[i];
        od_vec3 force = od_add_scaled(point->friction_force, point->normal, point->normal_force);
        double length = fit->length * log2(1 + 4 * od_length(force) / fit->force) / 2;
        od_vec3 place = as_drawn(fit, on_b ? contact->b : contact->a, point->position);
        if (length > 0) {
            od_vec3 tip = od_add_scaled(place, od_normalize(force), on_b ? length : -length);
            od_sketch_arrow(fit->sketch, place, tip, od_color_hex(FORCE_TONE));
        }
        od_sketch_point(fit->sketch, place, od_color_hex(POINT_TONE));
    }
}

static void sketch_joint(const overlay *fit, const od_joint *joint) {
    od_color color = od_color_hex(od_joint_is_broken(joint) ? BROKEN_TONE : JOINT_TONE);
    od_color faint = {color.red, color.green, color.blue, 0.45};
    od_vec3 anchor = as_drawn(fit, od_joint_child(joint), od_joint_anchor(joint));
    const od_body *ends[] = {od_joint_parent(joint), od_joint_child(joint)};
    for (int i = 0; i < 2; i++) {
        if (ends[i] && od_body_motion(ends[i]) == OD_DYNAMIC) {
            od_sketch_line(fit->sketch, anchor,
                           as_drawn(fit, ends[i], od_body_center_of_mass(ends[i])), faint);
        }
    }
    od_sketch_point(fit->sketch, anchor, color);
    od_joint_type type = od_joint_get_type(joint);
    for (int i = 0; type != OD_JOINT_BALL && i < od_joint_coordinate_count(joint); i++) {
        od_vec3 axis = od_joint_axis(joint, i);
        od_sketch_arrow(fit->sketch, anchor, od_add_scaled(anchor, axis, fit->length), color);
        if (type != OD_JOINT_SLIDER) {
            od_sketch_circle(fit->sketch, anchor, axis, fit->length / 3, color);
        }
    }
}

/* The length of "robot/", if all bodies are links of that one. */
static size_t shared_prefix(const od_scene *scene) {
    const char *first = od_scene_body_count(scene) > 0 ? od_body_name(od_scene_body(scene, 0)) : "";
    size_t length = strchr(first, '/') ? strcspn(first, "/") + 1 : 0;
    for (int i = 1; i < od_scene_body_count(scene) && length > 0; i++) {
        length = strncmp(od_body_name(od_scene_body(scene, i)), first, length) == 0 ? length : 0;
    }
    return length;
}

static void sketch_body(const overlay *fit, const od_body *body, bool center, const char *name) {
    od_pose frame = od_body_interpolated_pose(body, fit->fraction);
    if (center && od_body_motion(body) == OD_DYNAMIC && od_body_host(body) == body) {
        od_pose pose = {as_drawn(fit, body, od_body_center_of_mass(body)), frame.rotation};
        od_sketch_axes(fit->sketch, pose, fit->length / 2);
        od_sketch_point(fit->sketch, pose.position, od_color_hex(CENTER_TONE));
    }
    if (name) {
        od_sketch_label(fit->sketch, frame.position, od_color_hex(NAME_TONE), "%s", name);
    }
}

static void sketch_colliders(od_sketch *sketch, const od_scene *scene, double fraction) {
    for (int i = 0; i < od_scene_body_count(scene); i++) {
        const od_body *body = od_scene_body(scene, i);
        if (!od_node_is_shown(od_body_node(body))) {
            continue;
        }
        od_pose frame = od_body_interpolated_pose(body, fraction);
        for (int k = 0;
             k < od_body_collider_count(body) && od_sketch_mark_count(sketch) < MOST_OUTLINE_MARKS;
             k++) {
            const od_collider *collider = od_body_collider(body, k);
            od_sketch_outline(sketch, collider->shape, od_pose_mul(frame, collider->pose),
                              od_color_hex(OUTLINE_TONE));
        }
    }
}

static void sketch_physics(od_sketch *sketch, od_scene *scene, double fraction,
                           od_overlays overlays) {
    overlay fit = fit_to_scene(sketch, scene, fraction);
    if (overlays & OD_SHOW_CONTACTS) {
        od_scene_visit_contacts(scene, sketch_contact, &fit);
    }
    for (int i = 0; overlays & OD_SHOW_JOINTS && i < od_scene_joint_count(scene); i++) {
        sketch_joint(&fit, od_scene_joint(scene, i));
    }
    size_t prefix = shared_prefix(scene);
    for (int i = 0; i < od_scene_body_count(scene); i++) {
        const od_body *body = od_scene_body(scene, i);
        sketch_body(&fit, body, overlays & OD_SHOW_CENTERS,
                    overlays & OD_SHOW_NAMES && i < MOST_NAMES ? od_body_name(body) + prefix
                                                               : NULL);
    }
}

void od_sketch_overlays(od_sketch *sketch, od_scene *scene, double fraction, od_overlays overlays) {
    if (!sketch || !scene) {
        return;
    }
    od_pen pen = od_sketch_pen(sketch);
    if (overlays & OD_SHOW_COLLIDERS) {
        od_sketch_set_pen(sketch, (od_pen){.width = 1});
        sketch_colliders(sketch, scene, fraction);
    }
    if (overlays & (OD_SHOW_CONTACTS | OD_SHOW_JOINTS | OD_SHOW_CENTERS | OD_SHOW_NAMES)) {
        od_sketch_set_pen(sketch, (od_pen){.width = 1.3, .text_size = 12, .on_top = true});
        sketch_physics(sketch, scene, fraction, overlays);
    }
    for (int i = 0; overlays & OD_SHOW_MODELS && i < od_scene_model_count(scene); i++) {
        const od_model *model = od_scene_model(scene, i);
        const od_model_class *type = od_model_get_class(model);
        if (type->draw) {
            od_sketch_set_pen(sketch, pen);
            type->draw(model, sketch);
        }
    }
    od_sketch_set_pen(sketch, pen);
}
