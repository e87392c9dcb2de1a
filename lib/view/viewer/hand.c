#include "view/viewer/hand.h"

#include "base/scalar.h"

#include <odeon/object.h>
#include <odeon/scene.h>

/* Of the spring, in rad/s: a hanging body sags by g over its square, which is 2.5 cm. */
static const double natural_frequency = 20;
static const double spin_decay = 4; /* 1/s */

/* The point at a depth of one metre under the pointer, from the eye. */
static od_vec3 sight_through(const od_view *view, od_screen_point pointer) {
    od_viewpoint viewpoint = od_view_viewpoint(view);
    od_screen_point screen = od_sketch_screen(od_view_sketch(view));
    double per_point = 2 * tan(viewpoint.fov / 2) / screen.y;
    return od_rotate(viewpoint.pose.rotation, od_v3(1, (screen.x / 2 - pointer.x) * per_point,
                                                    (screen.y / 2 - pointer.y) * per_point));
}

static bool is_shown(const od_body *body, void *user) {
    (void)user;
    return od_node_is_shown(od_body_node(body));
}

od_hit od_hand_pick(const od_view *view, const od_scene *scene, od_screen_point pointer) {
    od_ray ray = {od_view_viewpoint(view).pose.position, sight_through(view, pointer), INFINITY};
    od_query_def query = od_query_defaults();
    query.accept = is_shown;
    od_hit hit;
    return od_scene_cast_ray(scene, ray, &query, &hit) == OD_OK ? hit : (od_hit){0};
}

void od_hand_grab(od_hand *hand, const od_view *view, od_hit hit, od_screen_point pointer) {
    od_hand_let_go(hand);
    *hand = (od_hand){
        .body = od_retain(hit.body),
        .grip = od_pose_unapply(od_body_pose(hit.body), hit.point),
        .depth = od_pose_unapply(od_view_viewpoint(view).pose, hit.point).x,
        .pointer = pointer,
        .goal = hit.point,
    };
}

void od_hand_let_go(od_hand *hand) {
    od_release(hand->body);
    hand->body = NULL;
}

void od_hand_aim(od_hand *hand, const od_view *view) {
    hand->goal = od_add_scaled(od_view_viewpoint(view).pose.position,
                               sight_through(view, hand->pointer), hand->depth);
}

/* The force that gives a free body's point a wanted acceleration. A spring made of it is as stable
 * on the end of a rod as in the middle of a cube. */
static od_vec3 force_for(od_vec3 acceleration, double mass, const od_mat3 *inertia, od_vec3 arm) {
    od_mat3 inverse_inertia = od_mat3_inverse(inertia);
    od_vec3 columns[3];
    for (int axis = 0; axis < 3; axis++) {
        od_vec3 unit = od_v3(axis == 0, axis == 1, axis == 2);
        od_vec3 spin = od_mat3_apply(&inverse_inertia, od_cross(arm, unit));
        columns[axis] = od_add_scaled(od_cross(spin, arm), unit, 1 / mass);
    }
    od_mat3 point_mass = od_mat3_inverse(&(od_mat3){columns[0], columns[1], columns[2]});
    return od_mat3_apply(&point_mass, acceleration);
}

void od_hand_pull(od_hand *hand) {
    od_body *body = hand->body;
    if (!body || !od_body_scene(body)) {
        od_hand_let_go(hand);
        return;
    }
    od_pose pose = od_body_pose(body);
    od_mass mass = od_body_mass(body);
    od_mat3 axes = od_mat3_from_quat(pose.rotation);
    od_mat3 inertia = od_mat3_rotate_tensor(&axes, &mass.inertia);
    od_vec3 point = od_pose_apply(pose, hand->grip);

    /* Critically damped, and slow enough for the step. */
    double step = od_scene_time_step(od_body_scene(body));
    double frequency = od_min(natural_frequency, 0.25 / step);
    od_vec3 acceleration = od_add_scaled(od_scale(od_sub(hand->goal, point), frequency * frequency),
                                         od_body_velocity_at(body, point), -2 * frequency);
    od_vec3 arm = od_sub(point, od_body_center_of_mass(body));
    od_vec3 momentum = od_mat3_apply(&inertia, od_body_angular_velocity(body));
    od_body_add_force_at(body, force_for(acceleration, mass.mass, &inertia, arm), point,
                         OD_WORLD_AXES);
    od_body_add_torque(body, od_scale(momentum, -od_min(spin_decay, frequency)), OD_WORLD_AXES);
}

void od_hand_sketch(const od_hand *hand, od_sketch *sketch) {
    if (!hand->body) {
        return;
    }
    od_pen pen = od_sketch_pen(sketch);
    od_sketch_set_pen(sketch, (od_pen){.width = 2, .on_top = true});
    od_vec3 point = od_pose_apply(od_body_pose(hand->body), hand->grip);
    od_sketch_line(sketch, point, hand->goal, od_color_hex(0xffffff));
    od_sketch_point(sketch, point, od_color_hex(0xffffff));
    od_sketch_point(sketch, hand->goal, od_color_hex(0xffb847));
    od_sketch_set_pen(sketch, pen);
}
