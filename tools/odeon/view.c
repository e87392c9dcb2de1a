/* odeon view: a scene file or a bare URDF in the viewer. */
#include "commands.h"

#include "bare_urdf.h"
#include "base/path.h"
#include "io/scene_file/load_options.h"
#include "io/urdf/file_name.h"
#include "look.h"

#include <odeon/director.h>
#include <odeon/object.h>
#include <odeon/scene.h>
#include <odeon/sensor.h>
#include <odeon/signal.h>
#include <odeon/urdf.h>

typedef struct viewing {
    const char *path;
    od_load_options load;
    od_look_options look;
    od_string_array plots;
    double speed;
    bool paused;
    od_director *director;
    od_viewer *viewer;
} viewing;

/* Watches the document's files, and returns its scene ready to be shown, or NULL. */
static od_scene *prepare_scene(const viewing *self, const od_document *document) {
    od_scene *scene = od_document_scene(document);
    for (int i = 0; i < od_document_file_count(document); i++) {
        if (od_viewer_watch(self->viewer, od_document_file(document, i)) != OD_OK) {
            return NULL;
        }
    }
    bool is_ready = od_add_floor_if_bare(scene, self->path) == OD_OK &&
                    od_scene_use_view(scene, od_director_view(self->director)) == OD_OK;
    return is_ready ? scene : NULL;
}

static od_scene *reload(void *user) {
    const viewing *self = user;
    const od_document *document = od_load_with_options(self->path, &self->load);
    return document ? prepare_scene(self, document) : NULL;
}

/* The file's own duration is for runs without a window, so only --duration closes it. */
static void end_on_time(const od_message *message, void *user) {
    const viewing *self = user;
    if (message->time >= self->load.def.duration) {
        od_director_end(self->director);
    }
}

static bool open_viewer(viewing *self) {
    od_view *window = od_open_window(&self->look, od_path_name(self->path));
    if (!window) {
        if (od_last_status() == OD_UNSUPPORTED) {
            od_fail(OD_UNSUPPORTED, "%s\n\"odeon render %s -o picture.png\" draws without one.",
                    od_last_error(), self->path);
        }
        return false;
    }
    od_viewer_def def = od_viewer_defaults();
    def.reload = reload;
    def.user = self;
    def.joint_sliders = od_is_urdf_path(self->path);
    self->director = od_director_create(window);
    self->viewer = self->director ? od_viewer_create(self->director, &def) : NULL;
    if (self->paused) {
        od_director_pause(self->director);
    }
    return self->viewer && od_director_set_time_scale(self->director, self->speed) == OD_OK &&
           od_bus_subscribe(od_director_bus(self->director), OD_FRAME_SYNC, end_on_time, self);
}

static bool view_file(viewing *self) {
    const od_document *document = od_load_with_options(self->path, &self->load);
    if (!document) {
        return false;
    }
    for (int i = 0; i < self->plots.count; i++) {
        if (!od_scene_match_signals(od_document_scene(document), self->plots.items[i])) {
            od_fail_within("--plot");
            return false;
        }
    }
    od_scene *scene = open_viewer(self) ? prepare_scene(self, document) : NULL;
    for (int i = 0; scene && i < self->plots.count; i++) {
        if (od_viewer_plot(self->viewer, self->plots.items[i]) != OD_OK) {
            return false;
        }
    }
    return scene && od_director_run(self->director, scene) == OD_OK;
}

int od_command_view(int argc, char **argv) {
    viewing self = {.load.def = od_document_defaults(), .speed = 1};
    const od_option options[] = {
        {"plot", "GLOB", "plot the signals that match (repeatable)", .list = &self.plots},
        {"paused", NULL, "start paused", .flag = &self.paused},
        {"speed", "FACTOR", "simulated seconds for each real one", .number = &self.speed},
        OD_LOOK_OPTIONS(&self.look),
        OD_LOAD_OPTIONS(&self.load),
        {0},
    };
    const od_usage usage = {
        .command = "odeon view",
        .operands = "FILE",
        .summary = "Opens a scene or a URDF in a window, and reloads it when it changes. H lists "
                   "the keys.",
        .min_operands = 1,
        .max_operands = 1,
        .options = options,
    };
    od_string_array operands = {0};
    int exit_status = OD_EXIT_OK;
    if (od_parse_command_line(&usage, argc, argv, &operands, &exit_status)) {
        OD_POOL_SCOPE;
        self.path = operands.items[0];
        exit_status = view_file(&self) ? OD_EXIT_OK : od_report_failure();
    }
    od_array_free(&operands);
    od_array_free(&self.plots);
    od_array_free(&self.load.overrides);
    return exit_status;
}
