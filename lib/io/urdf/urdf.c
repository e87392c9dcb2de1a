/* A URDF file as a whole. Only the direct children of <robot> are links and joints: those inside
 * <transmission>, <gazebo> and the like are other tools' business. */
#include "io/urdf/reader.h"

#include "base/def.h"
#include "base/path.h"
#include "base/read_file.h"
#include "base/scalar.h"
#include "base/validate.h"
#include "io/asset/assets.h"
#include "io/file_format.h"

#include <odeon/object.h>
#include <odeon/robot.h>
#include <odeon/scene.h>

#include <stdio.h>

OD_DEFINE_DEFAULTS(od_urdf, .visuals = true);

static bool is_read(const od_xml *element) {
    return strcmp(element->name, "link") == 0 || strcmp(element->name, "joint") == 0 ||
           strcmp(element->name, "material") == 0;
}

static bool refuse_xacro(od_urdf_reader *reader, const od_xml *parent) {
    for (const od_xml *element = parent->first_child; element; element = element->next) {
        if (od_starts_with(element->name, "xacro:")) {
            char tag[128];
            snprintf(tag, sizeof tag, "<%.100s>", element->name);
            return od_urdf_fail_xacro(reader, element, tag);
        }
        if ((parent->parent || is_read(element)) && !refuse_xacro(reader, element)) {
            return false;
        }
    }
    return true;
}

static bool read_each(od_urdf_reader *reader, const od_xml *parent, const char *name,
                      bool (*read)(od_urdf_reader *, const od_xml *)) {
    for (const od_xml *child = od_xml_child(parent, name); child; child = od_xml_next(child)) {
        if (!read(reader, child)) {
            return false;
        }
    }
    return true;
}

static bool note_visual(od_urdf_reader *reader, const od_xml *visual) {
    return read_each(reader, visual, "material", od_urdf_note_material);
}

static bool note_link(od_urdf_reader *reader, const od_xml *link) {
    return read_each(reader, link, "visual", note_visual);
}

static bool note_joint(od_urdf_reader *reader, const od_xml *joint) {
    const char *name = od_xml_attribute(joint, "name");
    return !name || od_name_map_put(&reader->joints, name, (void *)joint);
}

static bool start_blueprint(od_urdf_reader *reader, const od_xml *robot) {
    const char *name = "robot";
    if (!od_require_root(robot, OD_FILE_URDF) || !refuse_xacro(reader, robot) ||
        !od_urdf_text(reader, robot, "name", &name)) {
        return false;
    }
    reader->blueprint = od_blueprint_create(name);
    return reader->blueprint != NULL;
}

static bool read_robot(od_urdf_reader *reader, const od_xml *robot) {
    od_urdf_check_spelling(reader, robot);
    if (!start_blueprint(reader, robot) ||
        !read_each(reader, robot, "material", od_urdf_note_material) ||
        !read_each(reader, robot, "link", note_link) ||
        !read_each(reader, robot, "joint", note_joint) ||
        !read_each(reader, robot, "link", od_urdf_read_link) ||
        !read_each(reader, robot, "joint", od_urdf_read_joint) ||
        !od_urdf_read_gazebo_friction(reader, robot)) {
        return false;
    }
    return od_blueprint_finish(reader->blueprint) == OD_OK || od_urdf_blame(robot);
}

static bool read_def(od_urdf_def *full, const od_urdf_def *def) {
    *full = od_urdf_defaults();
    if (def && od_def_read(od_urdf, full, def)) {
        return false;
    }
    for (int i = 0; i < full->package_count; i++) {
        if (!od_require_given("packages", full->packages) ||
            !od_require_given("a package's name", full->packages[i].name) ||
            !od_require_given("a package's folder", full->packages[i].folder)) {
            return false;
        }
    }
    for (int i = 0; i < full->xacro_arg_count; i++) {
        if (!od_require_given("xacro_args", full->xacro_args) ||
            !od_require_given("a xacro argument's name", full->xacro_args[i].name) ||
            !od_require_given("a xacro argument's value", full->xacro_args[i].value)) {
            return false;
        }
        if (full->xacro_args[i].name[0] == '-') {
            od_fail_field("xacro_args", "the name \"%s\" would be an option of xacro",
                          full->xacro_args[i].name);
            return false;
        }
    }
    full->xacro_arg_count = od_max_int(full->xacro_arg_count, 0);
    full->assets = od_assets_for_load(full->assets);
    return full->assets != NULL;
}

/* Retained. `has_xacro` tells whether that is why it failed. */
static od_blueprint *read_text(od_text *text, const char *path, const od_urdf_def *def,
                               bool *has_xacro) {
    od_urdf_reader reader = {.path = path, .def = *def};
    const od_xml *robot = od_parse_robot_file(&reader.arena, text, path, OD_XML_MAX_DEPTH);
    bool read = robot && read_robot(&reader, robot);
    *has_xacro = reader.has_xacro;
    for (int i = 0; i < OD_URDF_FAULT_COUNT; i++) {
        od_xml_give_gathered(&reader.faults[i]);
    }
    od_urdf_reader_free(&reader);
    return read ? od_retain(reader.blueprint) : NULL;
}

/* A file that is named as xacro goes to the program at once, and any other once it has shown some.
 */
static od_blueprint *read_file(const char *path, const od_urdf_def *given) {
    OD_POOL_SCOPE;
    od_urdf_def def;
    od_text text = {0};
    od_blueprint *blueprint = NULL;
    bool has_xacro = false;
    if (read_def(&def, given) && od_read_file(path, OD_XML_MAX_BYTES, &text) == OD_OK) {
        has_xacro = def.xacro && od_path_has_extension(path, ".xacro");
        blueprint = has_xacro ? NULL : read_text(&text, path, &def, &has_xacro);
    }
    od_text_clear(&text);
    if (has_xacro && def.xacro && od_urdf_run_xacro(path, &def, &text) == OD_OK) {
        blueprint = read_text(&text, path, &def, &has_xacro);
        if (!blueprint) {
            od_fail(od_last_status(), "%s (the line is that of xacro's output)", od_last_error());
        }
    }
    od_text_free(&text);
    return blueprint;
}

od_blueprint *od_urdf_load(const char *path, const od_urdf_def *def) {
    return od_require_given("path", path) ? od_autorelease(read_file(path, def)) : NULL;
}

static od_blueprint *read_copy(const char *text, size_t length, const char *path,
                               const od_urdf_def *given) {
    OD_POOL_SCOPE;
    od_urdf_def def;
    od_text copy = {0};
    od_text_append_bytes(&copy, text, length);
    od_blueprint *blueprint = od_text_status(&copy) || !read_def(&def, given)
                                  ? NULL
                                  : read_text(&copy, path, &def, &(bool){false});
    od_text_free(&copy);
    return blueprint;
}

od_blueprint *od_urdf_parse(const char *text, size_t length, const char *path,
                            const od_urdf_def *def) {
    if (!od_require_given("text", text) || !od_require_given("path", path)) {
        return NULL;
    }
    return od_autorelease(read_copy(text, length, path, def));
}

od_scene *od_urdf_load_scene(const char *path, const od_urdf_def *def) {
    od_robot_def robot = od_robot_defaults();
    robot.blueprint = od_urdf_load(path, def);
    robot.base = OD_BASE_FIXED;
    od_scene *scene = robot.blueprint ? od_scene_create(NULL) : NULL;
    if (!scene) {
        return NULL;
    }
    od_robot *made = od_robot_create(scene, &robot);
    if (!made || od_robot_hold(made) != OD_OK) {
        od_fail_within("%s", path);
        return NULL;
    }
    return scene;
}
