/* Draws the tree and its search box, and takes their input. */
#include "view/viewer/viewer.h"

#include "base/unused.h"

#include <strings.h>

enum { INDENT = 12, SEARCH_HEIGHT = 22 };

static void use_row(od_viewer *viewer, const od_tree_row *row) {
    if (row->level == OD_GROUP_ROW) {
        od_tree_view_toggle(&viewer->tree, row);
    } else if (row->level == OD_OWNER_ROW) {
        od_viewer_select(viewer, row->group, row->name);
    } else {
        od_plots_toggle(&viewer->plots, viewer->scene, row->name);
    }
}

static void click_row(od_viewer *viewer, const od_hot_spot *spot, const od_mouse_event *mouse) {
    if (spot->index >= viewer->tree.rows.count) {
        return;
    }
    const od_tree_row *row = &viewer->tree.rows.items[spot->index];
    if (row->level == OD_OWNER_ROW && mouse->x < spot->rect.x + INDENT + OD_ROW) {
        od_tree_view_toggle(&viewer->tree, row);
    } else {
        use_row(viewer, row);
    }
}

static bool is_selected(const od_selection *selection, const od_tree_row *row) {
    return selection->name && row->level == OD_OWNER_ROW && row->group == selection->group &&
           strcmp(row->name, selection->name) == 0;
}

static void sketch_signal(od_viewer *viewer, od_screen_rect rect, const od_tree_row *row) {
    od_ui *ui = &viewer->ui;
    uint32_t tone = od_plot_tone(&viewer->plots, row->name, OD_FAINT_INK);
    od_ui_text(ui, od_cut_right(&rect, od_ui_text_width(ui, " rad/s")), OD_LEFT, OD_FAINT_INK,
               " %s", row->unit);
    od_numeral value = od_ui_number(od_read_if_there(viewer->scene, row->name));
    od_ui_text(ui, od_cut_right(&rect, od_ui_text_width(ui, value.text) + OD_GAP), OD_RIGHT, OD_INK,
               "%s", value.text);
    od_ui_text(ui, rect, OD_NAME, tone, "%s", row->name + row->field_start);
}

static void sketch_row(od_viewer *viewer, od_screen_rect rect, int index) {
    od_ui *ui = &viewer->ui;
    const od_tree_row *row = &viewer->tree.rows.items[index];
    bool is_hovered = od_ui_add_spot(ui, (od_hot_spot){rect, click_row, .index = index});
    if (is_hovered || is_selected(&viewer->selection, row)) {
        od_ui_fill(ui, rect, is_selected(&viewer->selection, row) ? OD_TRACK : OD_HOVER);
    }
    od_cut_left(&rect, (double)row->level * INDENT);
    if (row->level == OD_SIGNAL_ROW) {
        if (is_hovered) {
            od_ui_hint(ui, "Click to plot %s", row->name);
        }
        sketch_signal(viewer, rect, row);
        return;
    }
    od_screen_rect arrow = od_cut_left(&rect, OD_ROW);
    od_ui_triangle(ui, od_screen_at(arrow.x + OD_ROW / 2.0, arrow.y + OD_ROW / 2.0),
                   row->is_open ? od_screen_at(0, 2.5) : od_screen_at(2.5, 0), OD_FAINT_INK);
    if (row->level == OD_GROUP_ROW) {
        od_ui_text(ui, rect, OD_LEFT, OD_ACCENT, "%s (%d)", row->name, row->count);
    } else {
        od_ui_text(ui, rect, OD_NAME, OD_INK, "%s", row->name);
    }
}

static void focus_search(od_viewer *viewer, OD_UNUSED const od_hot_spot *spot,
                         OD_UNUSED const od_mouse_event *mouse) {
    viewer->tree.has_focus = true;
}

static void sketch_search(od_viewer *viewer, od_screen_rect rect) {
    const od_tree_view *tree = &viewer->tree;
    od_ui_button(&viewer->ui, (od_hot_spot){rect, focus_search}, tree->has_focus,
                 "Type parts of a name or of a signal");
    rect = od_rect_inset(rect, OD_GAP, 0);
    if (tree->has_focus || *tree->query) {
        od_ui_text(&viewer->ui, rect, OD_NAME, OD_INK, "%s%s", tree->query,
                   tree->has_focus ? "|" : "");
    } else {
        od_ui_text(&viewer->ui, rect, OD_LEFT, OD_FAINT_INK, "Search (Ctrl+F)");
    }
}

static void scroll_to_selection(od_viewer *viewer, int fitting) {
    od_tree_view *tree = &viewer->tree;
    tree->scroll.count = tree->rows.count;
    for (int i = 0; i < tree->rows.count; i++) {
        bool is_in_sight = i >= tree->scroll.first && i < floor(tree->scroll.first) + fitting;
        if (!is_in_sight && is_selected(&viewer->selection, &tree->rows.items[i])) {
            tree->scroll.first = i - floor(fitting / 2.0);
        }
    }
    tree->seeks_selection = false;
}

void od_viewer_sketch_tree(od_viewer *viewer, od_screen_rect rect) {
    od_tree_view *tree = &viewer->tree;
    od_tree_view_update(tree, viewer->scene, od_director_stats(viewer->director)->real_elapsed);
    sketch_search(viewer, od_cut_top(&rect, SEARCH_HEIGHT));
    if (tree->seeks_selection) {
        scroll_to_selection(viewer, (int)(rect.height / OD_ROW));
    }
    od_ui_list list = od_list_begin(&viewer->ui, rect, &tree->scroll);
    for (int i = 0; i < tree->rows.count; i++) {
        if (od_list_row(&list, &rect)) {
            sketch_row(viewer, rect, i);
        }
    }
    od_list_paragraph(&list, 0, OD_FAINT_INK,
                      tree->is_cut_short
                          ? "To search the other signals, start with their owner's name."
                      : tree->rows.count == 0 ? "Nothing matches."
                                              : "");
    od_list_end(&list);
}

static void note_new_query(od_tree_view *tree) {
    memset(tree->is_closed, 0, sizeof tree->is_closed);
    tree->is_current = false;
    tree->scroll.first = 0;
}

void od_viewer_type_query(od_viewer *viewer, const char *text) {
    od_tree_view *tree = &viewer->tree;
    size_t length = strlen(tree->query);
    if (length + strlen(text) < sizeof tree->query) {
        memcpy(tree->query + length, text, strlen(text) + 1);
        note_new_query(tree);
    }
}

static bool ends_with_last_word(const char *name, const char *query) {
    const char *space = strrchr(query, ' '), *word = space ? space + 1 : query;
    return strlen(name) >= strlen(word) &&
           strcasecmp(name + strlen(name) - strlen(word), word) == 0;
}

/* The first signal or owner that matches, with a whole ending before a part: ".q" is a joint's
 * position before it is a body's quaternion. */
static void use_best_match(od_viewer *viewer) {
    od_tree_view *tree = &viewer->tree;
    od_tree_view_update(tree, viewer->scene, 0);
    const od_tree_row *best = NULL;
    for (int i = 0; *tree->query && i < tree->rows.count; i++) {
        const od_tree_row *row = &tree->rows.items[i];
        if (row->level == OD_GROUP_ROW || row->is_open) {
            continue;
        }
        if (ends_with_last_word(row->name, tree->query)) {
            best = row;
            break;
        }
        best = best ? best : row;
    }
    if (best) {
        use_row(viewer, best);
    }
}

void od_viewer_edit_query(od_viewer *viewer, od_key key) {
    od_tree_view *tree = &viewer->tree;
    size_t length = strlen(tree->query);
    if (key == OD_KEY_BACKSPACE) {
        while (length > 0 && (tree->query[--length] & 0xC0) == 0x80) {
        }
        tree->query[length] = '\0';
        note_new_query(tree);
    } else if (key == OD_KEY_ESCAPE) {
        tree->query[0] = '\0';
        note_new_query(tree);
    } else if (key == OD_KEY_ENTER) {
        use_best_match(viewer);
    }
    tree->has_focus = key != OD_KEY_ESCAPE && key != OD_KEY_ENTER;
}
