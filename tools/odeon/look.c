#include "look.h"

#include "base/suggest.h"

#include <ctype.h>
#include <stdio.h>

enum { LARGEST_SIDE = 8192 };

static const struct {
    const char *name;
    od_overlays overlay;
} overlay_names[] = {
    {"colliders", OD_SHOW_COLLIDERS},
    {"contacts", OD_SHOW_CONTACTS},
    {"joints", OD_SHOW_JOINTS},
    {"centers", OD_SHOW_CENTERS},
    {"sleep", OD_SHOW_SLEEP},
    {"models", OD_SHOW_MODELS},
    {"transparent", OD_SHOW_TRANSPARENT},
    {"names", OD_SHOW_NAMES},
    {"none", 0},
};

static bool add_overlay(const char *name, od_overlays *overlays) {
    od_suggestion nearest = {.given = name};
    for (int i = 0; i < OD_COUNT_OF(overlay_names); i++) {
        if (strcmp(overlay_names[i].name, name) == 0) {
            *overlays |= overlay_names[i].overlay;
            return true;
        }
        od_suggest(&nearest, overlay_names[i].name);
    }
    od_fail(OD_INVALID, "--show: unknown overlay \"%s\"%s", name, nearest.hint);
    return false;
}

static bool parse_overlays(const char *list, od_overlays *overlays) {
    *overlays = list ? 0 : OD_SHOW_MODELS;
    while (list && *(list += strspn(list, ", "))) {
        char name[64];
        size_t length = strcspn(list, ", ");
        snprintf(name, sizeof name, "%.*s", (int)length, list);
        if (!add_overlay(name, overlays)) {
            return false;
        }
        list += length;
    }
    return true;
}

static bool parse_size(const char *text, int *width, int *height) {
    if (!text) {
        return true;
    }
    char *end = NULL;
    long across = strtol(text, &end, 10);
    long down = tolower((unsigned char)*end) == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || across < 1 || down < 1 || across > LARGEST_SIDE || down > LARGEST_SIDE) {
        od_fail(OD_INVALID, "--size must be like 1280x720, with sides from 1 to %d, not \"%s\"",
                LARGEST_SIDE, text);
        return false;
    }
    *width = (int)across;
    *height = (int)down;
    return true;
}

od_view *od_open_window(const od_look_options *look, const char *title) {
    od_window_def def = od_window_defaults();
    od_overlays overlays = 0;
    if (!parse_size(look->size, &def.width, &def.height) ||
        !parse_overlays(look->show, &overlays)) {
        return NULL;
    }
    def.title = title;
    def.samples = look->plain ? 1 : def.samples;
    def.shadows = !look->plain;
    od_view *view = od_window_create(&def);
    od_view_set_overlays(view, overlays);
    return view;
}

od_view *od_open_offscreen(const od_look_options *look, int usual_width, int usual_height) {
    od_offscreen_def def = od_offscreen_defaults();
    od_overlays overlays = 0;
    double usual_points = def.height;
    def.width = usual_width;
    def.height = usual_height;
    if (!parse_size(look->size, &def.width, &def.height) ||
        !parse_overlays(look->show, &overlays)) {
        return NULL;
    }
    /* Text and gauges keep their share of the picture, as far as they stay legible. */
    def.scale = fmax(fmin(def.width, def.height) / usual_points, 0.75);
    def.samples = look->plain ? 1 : def.samples;
    def.shadows = !look->plain;
    od_view *view = od_offscreen_create(&def);
    od_view_set_overlays(view, overlays);
    return view;
}
