/* What the mouse does in the viewer: it works the panels, the camera and the hand. */
#include "view/viewer/viewer.h"

enum { CLICK_SLACK = 4 }; /* points */
static const double depth_per_notch = 1.05;

static od_pick pick_at(const od_viewer *viewer, const od_mouse_event *mouse) {
    return od_pick_body(viewer->view, viewer->scene, od_viewer_fraction(viewer),
                        od_screen_at(mouse->x, mouse->y));
}

static void start_drag(od_viewer *viewer, const od_mouse_event *mouse) {
    bool pans = mouse->button == OD_RIGHT_BUTTON || mouse->modifiers & OD_WITH_SHIFT;
    viewer->drag = pans ? OD_PANNING : OD_TURNING;
    viewer->drag_button = mouse->button;
    viewer->dragged = 0;
    if (mouse->button != OD_LEFT_BUTTON || mouse->modifiers) {
        return;
    }
    od_pick pick = pick_at(viewer, mouse);
    if (pick.body && od_body_motion(od_body_host(pick.body)) == OD_DYNAMIC) {
        viewer->drag = OD_PULLING;
        viewer->rig.distance_limit = 0; /* a camera that moved would move the hand */
        od_hand_grab(&viewer->hand, viewer->view, pick, od_screen_at(mouse->x, mouse->y));
    }
}

static void continue_drag(od_viewer *viewer, const od_mouse_event *mouse) {
    double height = od_sketch_screen(od_view_sketch(viewer->view)).y;
    viewer->dragged += hypot(mouse->dx, mouse->dy);
    viewer->hand.pointer = od_screen_at(mouse->x, mouse->y);
    if (viewer->drag == OD_TURNING) {
        od_camera_rig_turn(&viewer->rig, mouse->dx / height, mouse->dy / height);
    } else if (viewer->drag == OD_PANNING) {
        od_camera_rig_pan(&viewer->rig, mouse->dx / height, mouse->dy / height);
    }
}

/* A body that moves may have left the pointer since the button went down. */
static od_body *clicked_body(const od_viewer *viewer, const od_mouse_event *mouse) {
    od_body *held = viewer->hand.body;
    return held && od_body_scene(held) ? held : pick_at(viewer, mouse).body;
}

static void end_drag(od_viewer *viewer, const od_mouse_event *mouse) {
    if (mouse->button == OD_LEFT_BUTTON && viewer->dragged < CLICK_SLACK) {
        od_inspector_select(&viewer->inspector, clicked_body(viewer, mouse));
    }
    od_hand_let_go(&viewer->hand);
    viewer->drag = OD_NO_DRAG;
}

static bool panels_take_mouse(od_viewer *viewer, const od_mouse_event *mouse) {
    if (viewer->drag != OD_NO_DRAG || viewer->hides_panels || viewer->shows_help) {
        return false;
    }
    return od_sliders_take_mouse(&viewer->sliders, mouse) ||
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
        viewer->hand.depth *= pow(depth_per_notch, mouse->dy);
    } else if (mouse->action == OD_MOUSE_SCROLL) {
        od_camera_rig_zoom(&viewer->rig, mouse->dy);
    } else if (mouse->action == OD_MOUSE_PRESS && !dragging) {
        start_drag(viewer, mouse);
    } else if (mouse->action == OD_MOUSE_MOVE && dragging) {
        continue_drag(viewer, mouse);
    } else if (mouse->action == OD_MOUSE_RELEASE && dragging &&
               mouse->button == viewer->drag_button) {
        end_drag(viewer, mouse);
    }
}
