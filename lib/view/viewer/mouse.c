/* What the mouse does in the viewer: it works the panels, the camera and the hand. */
#include "view/viewer/viewer.h"

enum { CLICK_SLACK = 4 }; /* points */

static void start_drag(od_viewer *viewer, const od_mouse_event *mouse) {
    od_screen_point pointer = {mouse->x, mouse->y};
    bool pans = mouse->button == OD_RIGHT_BUTTON || mouse->modifiers & OD_WITH_SHIFT;
    viewer->drag = pans ? OD_PANNING : OD_TURNING;
    viewer->drag_button = mouse->button;
    viewer->dragged = 0;
    if (mouse->button != OD_LEFT_BUTTON || mouse->modifiers) {
        return;
    }
    od_hit hit = od_hand_pick(viewer->view, viewer->scene, pointer);
    if (hit.body && od_body_motion(hit.body) == OD_DYNAMIC) {
        viewer->drag = OD_PULLING;
        od_hand_grab(&viewer->hand, viewer->view, hit, pointer);
    }
}

static void continue_drag(od_viewer *viewer, const od_mouse_event *mouse) {
    double height = od_sketch_screen(od_view_sketch(viewer->view)).y;
    viewer->dragged += hypot(mouse->dx, mouse->dy);
    viewer->hand.pointer = od_screen_at(mouse->x, mouse->y);
    if (viewer->drag == OD_TURNING) {
        od_rig_turn(&viewer->rig, mouse->dx / height, mouse->dy / height);
    } else if (viewer->drag == OD_PANNING) {
        od_rig_pan(&viewer->rig, mouse->dx / height, mouse->dy / height);
    }
}

/* A click on the endless ground is a click on nothing. */
static od_body *clicked_body(const od_viewer *viewer, const od_mouse_event *mouse) {
    if (viewer->hand.body && od_body_scene(viewer->hand.body)) {
        return viewer->hand.body;
    }
    od_hit hit = od_hand_pick(viewer->view, viewer->scene, od_screen_at(mouse->x, mouse->y));
    bool is_ground =
        hit.body && od_shape_get_type(od_body_collider(hit.body, hit.collider)->shape) == OD_PLANE;
    return is_ground ? NULL : hit.body;
}

static void end_drag(od_viewer *viewer, const od_mouse_event *mouse) {
    if (mouse->button == OD_LEFT_BUTTON && viewer->dragged < CLICK_SLACK) {
        od_inspector_select(&viewer->inspector, clicked_body(viewer, mouse));
    }
    od_hand_let_go(&viewer->hand);
    viewer->drag = OD_NO_DRAG;
}

static bool panels_take_mouse(od_viewer *viewer, const od_mouse_event *mouse) {
    if (viewer->drag != OD_NO_DRAG || viewer->hides_panels) {
        return false;
    }
    return (!viewer->shows_help && od_sliders_take_mouse(&viewer->sliders, mouse)) ||
           (mouse->action == OD_MOUSE_PRESS &&
            od_inspector_click(&viewer->inspector, &viewer->plots,
                               od_screen_at(mouse->x, mouse->y)));
}

void od_viewer_use_mouse(od_viewer *viewer, const od_mouse_event *mouse) {
    if (panels_take_mouse(viewer, mouse)) {
        return;
    }
    bool dragging = viewer->drag != OD_NO_DRAG;
    if (mouse->action == OD_MOUSE_SCROLL && viewer->drag == OD_PULLING) {
        viewer->hand.depth *= pow(1.05, mouse->dy);
    } else if (mouse->action == OD_MOUSE_SCROLL) {
        od_rig_zoom(&viewer->rig, mouse->dy);
    } else if (mouse->action == OD_MOUSE_PRESS && !dragging) {
        start_drag(viewer, mouse);
    } else if (mouse->action == OD_MOUSE_MOVE && dragging) {
        continue_drag(viewer, mouse);
    } else if (mouse->action == OD_MOUSE_RELEASE && dragging &&
               mouse->button == viewer->drag_button) {
        end_drag(viewer, mouse);
    }
}
