#include "view/viewer/camera_rig.h"

#include "base/scalar.h"
#include "geometry/visual.h"

#include <odeon/camera.h>
#include <odeon/model.h>
#include <odeon/object.h>
#include <odeon/scene.h>

static const double steepest_pitch = 1.55; /* radians: just short of straight down */
static const double chase_pitch = 0.22;
static const double swing_seconds = 0.4;
static const double turn_per_height = 3.5; /* radians */
static const double farthest_retreat = 3;  /* times the first distance */
static const double seconds_between_checks = 0.1;
static const double retreat_margin = 1.1, selection_margin = 1.8;
static const double zoom_per_notch = 0.88, least_distance = 1e-3, greatest_distance = 1e5;
static const double flying_speed = 0.75, hurried_speed = 3; /* distances to the target a second */

static od_quat rotation_of(const od_camera_rig *rig) {
    return od_quat_from_rpy(od_v3(0, rig->pitch, rig->yaw));
}

static od_vec3 eye_of(const od_camera_rig *rig) {
    return od_add(rig->target, od_rotate(rotation_of(rig), od_v3(-rig->distance, 0, 0)));
}

static double heading_of(od_quat rotation) {
    od_vec3 forward = od_rotate(rotation, od_v3(1, 0, 0));
    return atan2(forward.y, forward.x);
}

static void stand_at(od_camera_rig *rig, od_pose pose, double distance, double fov) {
    od_vec3 forward = od_rotate(pose.rotation, od_v3(1, 0, 0));
    rig->yaw = heading_of(pose.rotation);
    rig->pitch = od_clamp(asin(od_clamp(-forward.z, -1, 1)), -steepest_pitch, steepest_pitch);
    rig->distance = distance;
    rig->target = od_add_scaled(pose.position, forward, distance);
    rig->fov = fov;
}

static void stand_at_camera(od_camera_rig *rig, const od_node *camera) {
    const od_camera_def *lens = od_node_camera(camera);
    stand_at(rig, od_node_world_pose(camera), lens->focus_distance, lens->fov);
}

static od_bounds focus_of(const od_scene *scene, const od_body *body) {
    OD_POOL_SCOPE;
    od_draw_list *list = od_draw_list_create();
    if (!body) {
        od_draw_list_add_scene(list, scene, 1, 0);
    }
    for (int i = 0; body && i < od_scene_body_count(scene); i++) {
        const od_body *part = od_scene_body(scene, i);
        if (od_body_host(part) == od_body_host(body)) {
            od_draw_list_add_node(list, od_body_node(part));
        }
    }
    return od_draw_list_focus(list);
}

/* A loose body may tumble, and so has no heading worth chasing. */
static bool has_heading(const od_scene *scene, const od_body *body) {
    for (int i = 0; body && i < od_scene_model_count(scene); i++) {
        const od_model *model = od_scene_model(scene, i);
        if (od_model_body_count(model) > 0 && od_model_body(model, 0) == body) {
            return true;
        }
    }
    return false;
}

void od_camera_rig_start(od_camera_rig *rig, const od_scene *scene, double aspect) {
    const od_node *camera = od_scene_camera(scene);
    if (!od_node_camera(camera)) {
        od_bounds focus = focus_of(scene, NULL);
        od_viewpoint whole = od_viewpoint_frame(focus, aspect);
        od_vec3 center = od_lerp(focus.min, focus.max, 0.5);
        stand_at(rig, whole.pose, od_distance(whole.pose.position, center), whole.fov);
        od_camera_rig_set_mode(rig, OD_ORBIT, NULL);
        rig->distance_goal = rig->distance;
        rig->distance_limit = farthest_retreat * rig->distance;
        return;
    }
    stand_at_camera(rig, camera);
    od_node *followed = od_camera_followed(camera);
    od_camera_rig_mode following =
        has_heading(scene, od_node_body(followed)) ? OD_CHASE : OD_FOLLOW;
    od_camera_rig_set_mode(rig, followed ? following : OD_SCENE_CAMERA, followed);
}

static void hand_to_user(od_camera_rig *rig) {
    rig->distance_limit = 0;
    if (rig->mode == OD_SCENE_CAMERA) {
        rig->mode = OD_ORBIT;
    }
}

void od_camera_rig_frame(od_camera_rig *rig, const od_scene *scene, const od_body *body,
                         double aspect) {
    od_bounds focus = focus_of(scene, body);
    double half_angle = atan(tan(rig->fov / 2) * od_min(aspect, 1));
    double radius = od_max(od_distance(focus.min, focus.max) / 2, least_distance);
    rig->target = od_lerp(focus.min, focus.max, 0.5);
    rig->distance = (body ? selection_margin : 1) * radius / sin(half_angle);
    od_camera_rig_set_mode(rig, OD_ORBIT, NULL);
}

void od_camera_rig_set_mode(od_camera_rig *rig, od_camera_rig_mode mode, od_node *followed) {
    od_retain(followed);
    od_release(rig->followed);
    rig->followed = followed;
    rig->mode = mode;
    rig->distance_limit = 0;
    rig->offset = od_v3(0, 0, 0);
    rig->heading = heading_of(od_node_world_pose(followed).rotation);
}

void od_camera_rig_chase_from_behind(od_camera_rig *rig, const od_scene *scene, od_body *body) {
    od_bounds bounds = focus_of(scene, body);
    double size = od_distance(bounds.min, bounds.max);
    od_camera_rig_set_mode(rig, OD_CHASE, od_body_node(body));
    rig->yaw = rig->heading;
    rig->pitch = chase_pitch;
    rig->distance = 2 * size;
    rig->offset.z = size / 4;
}

void od_camera_rig_turn(od_camera_rig *rig, double right, double down) {
    hand_to_user(rig);
    od_vec3 eye = eye_of(rig);
    double rate = rig->mode == OD_FLY ? 2 * rig->fov : turn_per_height;
    rig->yaw -= rate * right;
    rig->pitch = od_clamp(rig->pitch + rate * down, -steepest_pitch, steepest_pitch);
    if (rig->mode == OD_FLY) {
        rig->target = od_add(rig->target, od_sub(eye, eye_of(rig)));
    }
}

static void shift(od_camera_rig *rig, od_vec3 by) {
    rig->target = od_add(rig->target, by);
    rig->offset = od_add(rig->offset, by);
}

void od_camera_rig_pan(od_camera_rig *rig, double right, double down) {
    hand_to_user(rig);
    double height = 2 * rig->distance * tan(rig->fov / 2);
    shift(rig, od_rotate(rotation_of(rig), od_v3(0, right * height, down * height)));
}

void od_camera_rig_zoom(od_camera_rig *rig, double notches) {
    hand_to_user(rig);
    rig->distance =
        od_clamp(rig->distance * pow(zoom_per_notch, notches), least_distance, greatest_distance);
}

static void follow(od_camera_rig *rig, double fraction, double seconds) {
    od_pose pose = od_node_interpolated_pose(rig->followed, fraction);
    if (rig->mode == OD_CHASE) {
        double lag = remainder(heading_of(pose.rotation) - rig->heading, 2 * OD_PI);
        double swing = lag * (1 - exp(-seconds / swing_seconds));
        rig->heading += swing;
        rig->yaw += swing;
        rig->offset = od_rotate(od_quat_from_rpy(od_v3(0, 0, swing)), rig->offset);
    }
    rig->target = od_add(pose.position, rig->offset);
}

static double key_axis(const od_view *view, od_key more, od_key less) {
    return (double)od_view_key_is_down(view, more) - od_view_key_is_down(view, less);
}

static void fly(od_camera_rig *rig, const od_view *view, double seconds) {
    od_vec3 way = od_v3(key_axis(view, 'w', 's'), key_axis(view, 'a', 'd'), 0);
    way = od_rotate(rotation_of(rig), way);
    way.z += key_axis(view, 'e', 'q');
    double speed =
        rig->distance * (od_view_key_is_down(view, OD_KEY_SHIFT) ? hurried_speed : flying_speed);
    shift(rig, od_scale(way, speed * seconds));
}

/* The least distance from the target at which all of a box is in the picture. */
static double distance_to_see(const od_camera_rig *rig, od_bounds box, double aspect) {
    double slope = tan(rig->fov / 2), distance = 0;
    for (int i = 0; i < 8; i++) {
        od_vec3 seen = od_unrotate(rotation_of(rig), od_sub(od_bounds_corner(box, i), rig->target));
        distance = od_max(distance, od_max(fabs(seen.y) / aspect, fabs(seen.z)) / slope - seen.x);
    }
    return distance;
}

/* Backs away from what moves, but not past the limit: something may be falling for ever. */
static void keep_in_sight(od_camera_rig *rig, const od_view *view, const od_scene *scene,
                          double seconds) {
    rig->unchecked_seconds += seconds;
    if (rig->unchecked_seconds >= seconds_between_checks) {
        od_resize_event size = od_view_size(view);
        double needed =
            distance_to_see(rig, focus_of(scene, NULL), (double)size.width / size.height);
        if (needed > rig->distance_goal && needed < rig->distance_limit) {
            rig->distance_goal = retreat_margin * needed;
        }
        rig->unchecked_seconds = 0;
    }
    rig->distance += (rig->distance_goal - rig->distance) * (1 - exp(-seconds / swing_seconds));
}

void od_camera_rig_update(od_camera_rig *rig, od_view *view, const od_scene *scene, double fraction,
                          double seconds) {
    const od_node *camera = od_scene_camera(scene);
    if (rig->mode == OD_SCENE_CAMERA && od_node_camera(camera)) {
        stand_at_camera(rig, camera);
        od_view_set_viewpoint(view, scene, NULL);
        return;
    }
    if (rig->mode == OD_SCENE_CAMERA) {
        hand_to_user(rig);
    } else if (rig->distance_limit > 0) {
        keep_in_sight(rig, view, scene, seconds);
    } else if (rig->followed) {
        follow(rig, fraction, seconds);
    } else if (rig->mode == OD_FLY) {
        fly(rig, view, seconds);
    }
    od_viewpoint viewpoint = od_viewpoint_look_at(eye_of(rig), rig->target);
    viewpoint.fov = rig->fov;
    od_view_set_viewpoint(view, scene, &viewpoint);
}

const char *od_camera_rig_mode_name(const od_camera_rig *rig) {
    static const char *const names[] = {"scene camera", "orbit", "follow", "chase", "fly"};
    return names[rig->mode];
}

void od_camera_rig_free(od_camera_rig *rig) {
    od_camera_rig_set_mode(rig, OD_ORBIT, NULL);
}
