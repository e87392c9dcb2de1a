#include "view/viewer/inspector.h"

#include "base/scalar.h"
#include "geometry/visual.h"
#include "view/viewer/style.h"

#include <odeon/joint.h>
#include <odeon/object.h>
#include <odeon/scene.h>
#include <odeon/shape.h>

#include <stdio.h>

enum { MOST_COLUMNS = 4, COLUMN_CHARACTERS = 9, LONGEST_GLOB = 512 };

static const char *field_of(const od_inspected *cell) {
    return od_signal_path(cell->signal) + cell->field_start;
}

static bool share_a_row(const od_inspected *a, const od_inspected *b) {
    return a->field_length == b->field_length &&
           strncmp(field_of(a), field_of(b), a->field_length) == 0;
}

/* A row for each of the owner's fields, with a column for each component. */
static void add_rows(od_inspector *inspector, const char *owner) {
    char glob[LONGEST_GLOB];
    snprintf(glob, sizeof glob, "%s.*", owner);
    const od_signal_list *signals = od_scene_match_signals(od_body_scene(inspector->body), glob);
    for (int i = 0; signals && i < od_signal_list_count(signals); i++) {
        od_inspected cell = {.signal = od_signal_list_at(signals, i)};
        cell.field_start = (int)strlen(glob) - 1;
        cell.field_length = (int)strcspn(field_of(&cell), ".");
        if (inspector->cells.count > 0) {
            const od_inspected *before = &od_array_last(&inspector->cells);
            bool same_row = share_a_row(before, &cell);
            cell.row = same_row ? before->row : before->row + 1;
            cell.column = same_row ? before->column + 1 : 0;
        }
        if (cell.column < MOST_COLUMNS && od_array_push(&inspector->cells, cell)) {
            od_retain(cell.signal);
        }
    }
}

static const od_joint *joint_that_carries(const od_body *body) {
    const od_scene *scene = od_body_scene(body);
    for (int i = 0; i < od_scene_joint_count(scene); i++) {
        const od_joint *joint = od_scene_joint(scene, i);
        if (od_joint_child(joint) == body || od_joint_child(joint) == od_body_host(body)) {
            return joint;
        }
    }
    return NULL;
}

void od_inspector_select(od_inspector *inspector, od_body *body) {
    od_retain(body);
    od_release(inspector->body);
    for (int i = 0; i < inspector->cells.count; i++) {
        od_release(inspector->cells.items[i].signal);
    }
    od_array_free(&inspector->cells);
    *inspector = (od_inspector){.body = body};
    if (body) {
        OD_POOL_SCOPE;
        const od_joint *joint = joint_that_carries(body);
        add_rows(inspector, od_body_name(body));
        if (joint && strcmp(od_joint_name(joint), od_body_name(body)) != 0) {
            add_rows(inspector, od_joint_name(joint));
        }
    }
}

/* The box around the body's own visuals, or without any its colliders, in its own axes. */
static od_bounds bounds_of(const od_body *body) {
    const od_node *node = od_body_node(body);
    od_bounds bounds = od_no_bounds();
    for (int i = 0; i < od_node_visual_count(node); i++) {
        const od_visual_def *visual = od_node_visual(node, i);
        bounds =
            od_join_bounds(bounds, od_visual_bounds(visual->shape, visual->mesh, visual->pose));
    }
    for (int i = 0; i < od_body_collider_count(body) && od_node_visual_count(node) == 0; i++) {
        const od_collider *collider = od_body_collider(body, i);
        bounds = od_join_bounds(bounds, od_shape_bounds(collider->shape, collider->pose));
    }
    return bounds;
}

static void outline(const od_body *body, od_sketch *sketch, double fraction) {
    od_bounds box = bounds_of(body);
    od_pose pose = od_body_interpolated_pose(body, fraction);
    pose.position = od_pose_apply(pose, od_lerp(box.min, box.max, 0.5));
    od_sketch_box(sketch, pose, od_scale(od_sub(box.max, box.min), 1.02), od_color_hex(0xffffff));
}

static void sketch_title(const od_body *body, od_sketch *sketch, od_screen_point corner) {
    od_color color = od_color_hex(OD_ACCENT);
    if (od_body_motion(body) == OD_DYNAMIC) {
        od_sketch_text(sketch, corner, color, "%s  %.5g kg", od_body_name(body),
                       od_body_mass(body).mass);
    } else {
        od_sketch_text(sketch, corner, color, "%s  %s", od_body_name(body),
                       od_body_motion(body) == OD_STATIC ? "static" : "kinematic");
    }
}

static void sketch_value(const od_inspected *cell, const od_plots *plots, od_sketch *sketch) {
    double value = od_signal_read(cell->signal);
    bool plotted = od_plots_find(plots, od_signal_path(cell->signal)) >= 0;
    od_color color = od_color_hex(plotted ? OD_ACCENT : OD_INK);
    od_screen_point corner = {cell->place.x, cell->place.y};
    if (fabs(value) >= 1e7) {
        od_sketch_text(sketch, corner, color, "%*.1e", COLUMN_CHARACTERS, value);
    } else {
        od_sketch_text(sketch, corner, color, "%*.*f", COLUMN_CHARACTERS,
                       fabs(value) < 1000 ? 3 : 0, od_without_minus_zero(value));
    }
}

void od_inspector_sketch(od_inspector *inspector, const od_plots *plots, od_sketch *sketch,
                         double fraction) {
    if (inspector->body && !od_body_scene(inspector->body)) {
        od_inspector_select(inspector, NULL);
    }
    if (inspector->cells.count == 0) {
        return;
    }
    outline(inspector->body, sketch, fraction);

    int label_characters = 0;
    for (int i = 0; i < inspector->cells.count; i++) {
        label_characters = od_max_int(label_characters, inspector->cells.items[i].field_length);
    }
    od_screen_point unit = od_character_cell(sketch);
    int rows = od_array_last(&inspector->cells).row + 1;
    od_screen_rect panel = od_sketch_panel(
        sketch, OD_TOP_RIGHT, unit.x * (label_characters + MOST_COLUMNS * COLUMN_CHARACTERS),
        unit.y * (rows + 2));
    inspector->place = panel;
    sketch_title(inspector->body, sketch, od_screen_at(panel.x, panel.y));
    od_sketch_text(sketch, od_screen_at(panel.x, panel.y + unit.y * (rows + 1)),
                   od_color_hex(OD_FAINT_INK), "Click a number to plot it.");
    for (int i = 0; i < inspector->cells.count; i++) {
        od_inspected *cell = &inspector->cells.items[i];
        cell->place = (od_screen_rect){
            panel.x + unit.x * (label_characters + cell->column * COLUMN_CHARACTERS),
            panel.y + unit.y * (cell->row + 1), unit.x * COLUMN_CHARACTERS, unit.y};
        if (cell->column == 0) {
            od_sketch_text(sketch, od_screen_at(panel.x, cell->place.y), od_color_hex(OD_FAINT_INK),
                           "%.*s", cell->field_length, field_of(cell));
        }
        sketch_value(cell, plots, sketch);
    }
}

bool od_inspector_click(const od_inspector *inspector, od_plots *plots, od_screen_point pointer) {
    for (int i = 0; i < inspector->cells.count; i++) {
        const od_inspected *cell = &inspector->cells.items[i];
        if (od_rect_contains(cell->place, pointer)) {
            const char *path = od_signal_path(cell->signal);
            int plot = od_plots_find(plots, path);
            if (plot >= 0) {
                od_plots_remove(plots, plot);
            } else {
                od_plots_add(plots, od_body_scene(inspector->body), path);
            }
        }
    }
    return od_rect_contains(inspector->place, pointer);
}
