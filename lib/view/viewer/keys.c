/* What the viewer's keys do, and the help that lists them. */
#include "view/viewer/viewer.h"

#include "base/scalar.h"
#include "view/viewer/style.h"

#include <odeon/scene.h>

enum { KEY_CHARACTERS = 13, MEANING_CHARACTERS = 33, ROWS_FOR_OTHER_PANELS = 12 };

static const double slowest = 1.0 / 256, fastest = 16;

static void toggle_pause(od_viewer *viewer) {
    if (od_director_is_paused(viewer->director)) {
        od_director_resume(viewer->director);
    } else {
        od_director_pause(viewer->director);
    }
}

static void step(od_viewer *viewer) {
    od_director_step(viewer->director, od_view_key_is_down(viewer->view, OD_KEY_SHIFT) ? 10 : 1);
}

static void rewind_scene(od_viewer *viewer) {
    od_director_pause(viewer->director);
    if (od_history_rewind(&viewer->history, viewer->scene) == OD_OK) {
        od_viewer_note_jump(viewer);
    } else {
        od_viewer_notify(viewer, "%s", od_last_error());
    }
}

static void scale_time(od_viewer *viewer, double factor) {
    double scale = od_director_time_scale(viewer->director) * factor;
    od_director_set_time_scale(viewer->director, od_clamp(scale, slowest, fastest));
}

static void slow_down(od_viewer *viewer) {
    scale_time(viewer, 0.5);
}

static void speed_up(od_viewer *viewer) {
    scale_time(viewer, 2);
}

static void reset(od_viewer *viewer) {
    if (od_scene_reset(viewer->scene) != OD_OK) {
        od_viewer_notify(viewer, "%s", od_last_error());
    }
}

/* Orbit, follow, chase and fly in turn. The middle two need something to follow. */
static void next_camera(od_viewer *viewer) {
    od_camera_rig *rig = &viewer->rig;
    od_body *selected = viewer->inspector.body;
    if (rig->mode == OD_FLY) {
        od_camera_rig_set_mode(rig, OD_ORBIT, NULL);
    } else if (rig->mode == OD_FOLLOW) {
        od_camera_rig_set_mode(rig, OD_CHASE, rig->followed);
    } else if (rig->mode != OD_CHASE && selected) {
        od_camera_rig_set_mode(rig, OD_FOLLOW, od_body_node(selected));
    } else {
        od_camera_rig_set_mode(rig, OD_FLY, NULL);
        od_viewer_notify(viewer, "W, A, S, D, Q and E fly; Shift is faster");
    }
}

static void frame(od_viewer *viewer) {
    od_camera_rig_frame(&viewer->rig, viewer->scene, viewer->inspector.body,
                        od_viewer_aspect(viewer));
}

static void go_home(od_viewer *viewer) {
    od_camera_rig_start(&viewer->rig, viewer->scene, od_viewer_aspect(viewer));
}

static void toggle_sliders(od_viewer *viewer) {
    viewer->sliders.shown = !viewer->sliders.shown;
    od_sliders_bind(&viewer->sliders, viewer->scene);
    if (viewer->sliders.rows.count == 0) {
        od_viewer_notify(viewer, "This scene has no hinge or slider joints");
    }
}

static void clear_plots(od_viewer *viewer) {
    od_plots_free(&viewer->plots);
}

static void toggle_stats(od_viewer *viewer) {
    viewer->shows_stats = !viewer->shows_stats;
    od_scene_time_stages(viewer->scene, viewer->shows_stats);
}

static void toggle_help(od_viewer *viewer) {
    viewer->shows_help = !viewer->shows_help;
}

static void toggle_panels(od_viewer *viewer) {
    viewer->hides_panels = !viewer->hides_panels;
}

static void take_screenshot(od_viewer *viewer) {
    viewer->wants_screenshot = true;
}

static void back_out(od_viewer *viewer) {
    if (viewer->shows_help) {
        viewer->shows_help = false;
    } else if (viewer->inspector.body) {
        od_inspector_select(&viewer->inspector, NULL);
    } else {
        od_director_end(viewer->director);
    }
}

/* A row with neither an action nor an overlay only explains the mouse. */
typedef struct binding {
    const char *label, *meaning;
    od_key keys[2];
    void (*action)(od_viewer *viewer);
    bool repeats;
    od_overlays overlay;
} binding;

static const binding bindings[] = {
    {"Space", "pause and resume", {' '}, .action = toggle_pause},
    {".", "step a tick; with Shift, ten", {'.'}, .action = step, .repeats = true},
    {",", "rewind", {','}, .action = rewind_scene, .repeats = true},
    {"-", "slower", {'-'}, .action = slow_down},
    {"+", "faster", {'=', '+'}, .action = speed_up},
    {"R", "reset", {'r', OD_KEY_BACKSPACE}, .action = reset},
    {"F5", "reload the file", {OD_KEY_F1 + 4}, .action = od_viewer_reload},
    {"Click", "select a body", .action = NULL},
    {"Drag", "pull a body, or turn the view", .action = NULL},
    {"Ctrl+drag", "turn the view", .action = NULL},
    {"Right drag", "pan; the wheel zooms", .action = NULL},
    {"C", "camera: orbit, follow, chase, fly", {'c'}, .action = next_camera},
    {"F", "frame the selection, or all", {'f'}, .action = frame},
    {"Home", "the first view", {OD_KEY_HOME}, .action = go_home},
    {"1", "collision shapes", {'1'}, .overlay = OD_SHOW_COLLIDERS},
    {"2", "contacts and forces", {'2'}, .overlay = OD_SHOW_CONTACTS},
    {"3", "joints", {'3'}, .overlay = OD_SHOW_JOINTS},
    {"4", "centres of mass", {'4'}, .overlay = OD_SHOW_CENTERS},
    {"5", "sleeping bodies", {'5'}, .overlay = OD_SHOW_SLEEP},
    {"6", "sensors and vehicles", {'6'}, .overlay = OD_SHOW_MODELS},
    {"7", "see through bodies", {'7'}, .overlay = OD_SHOW_TRANSPARENT},
    {"8", "names", {'8'}, .overlay = OD_SHOW_NAMES},
    {"J", "joint sliders", {'j'}, .action = toggle_sliders},
    {"P", "clear the plots", {'p'}, .action = clear_plots},
    {"I", "statistics", {'i'}, .action = toggle_stats},
    {"Tab", "hide the panels", {OD_KEY_TAB}, .action = toggle_panels},
    {"F12", "screenshot", {OD_KEY_F12}, .action = take_screenshot},
    {"H", "this help", {'h', OD_KEY_F1}, .action = toggle_help},
    {"Esc", "close this, deselect, or quit", {OD_KEY_ESCAPE}, .action = back_out},
};

static void toggle_overlay(od_viewer *viewer, const binding *row) {
    od_overlays overlays = od_view_overlays(viewer->view) ^ row->overlay;
    od_view_set_overlays(viewer->view, overlays);
    od_viewer_notify(viewer, "%s: %s", row->meaning, overlays & row->overlay ? "on" : "off");
}

void od_viewer_press(od_viewer *viewer, const od_key_event *key) {
    if (key->key == 0 || key->modifiers & (OD_WITH_CONTROL | OD_WITH_ALT)) {
        return;
    }
    for (const binding *row = bindings; row < bindings + OD_COUNT_OF(bindings); row++) {
        if ((row->keys[0] != key->key && row->keys[1] != key->key) ||
            (key->repeat && !row->repeats)) {
            continue;
        }
        if (row->action) {
            row->action(viewer);
        } else {
            toggle_overlay(viewer, row);
        }
    }
}

/* In two columns, if the window is too low for one. */
void od_viewer_sketch_help(const od_viewer *viewer, od_sketch *sketch) {
    od_screen_point unit = od_character_cell(sketch);
    int count = OD_COUNT_OF(bindings);
    int rows = od_sketch_screen(sketch).y >= (count + ROWS_FOR_OTHER_PANELS) * unit.y
                   ? count
                   : (count + 1) / 2;
    double width = (KEY_CHARACTERS + MEANING_CHARACTERS) * unit.x;
    od_screen_rect panel = od_sketch_panel(
        sketch, OD_TOP_LEFT, rows == count ? width : 2 * width + unit.y, rows * unit.y);
    for (int i = 0; i < count; i++) {
        const binding *row = &bindings[i];
        od_screen_point place = {i < rows ? panel.x : panel.x + width + unit.y,
                                 panel.y + (i % rows) * unit.y};
        bool off = row->overlay && !(od_view_overlays(viewer->view) & row->overlay);
        od_sketch_text(sketch, place, od_color_hex(OD_ACCENT), "%s", row->label);
        place.x += KEY_CHARACTERS * unit.x;
        od_sketch_text(sketch, place, od_color_hex(off ? OD_FAINT_INK : OD_INK), "%s",
                       row->meaning);
    }
}
