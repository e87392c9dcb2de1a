#include "io/urdf/survey.h"

#include "base/read_file.h"
#include "io/asset/mesh/survey.h"
#include "io/urdf/reader.h"

static bool survey_geometry(od_urdf_reader *surveyor, const od_xml *owner, od_mesh_use use) {
    od_urdf_geometry geometry;
    if (!od_xml_child(od_xml_child(owner, "geometry"), "mesh") ||
        !od_urdf_read_geometry(surveyor, owner, &geometry) || !geometry.filename) {
        return true;
    }
    const char *path = od_urdf_find_file(surveyor, geometry.element, geometry.filename);
    if (!path || od_survey_mesh(surveyor->def.assets, path, geometry.scale, use) == OD_OK ||
        use == OD_MESH_AS_VISUAL) { /* a robot loads without a visual */
        return true;
    }
    od_fail_within("collision mesh");
    return od_urdf_blame(surveyor, geometry.element);
}

static bool survey_each(od_urdf_reader *surveyor, const od_xml *link, const char *name,
                        od_mesh_use use) {
    for (const od_xml *owner = od_xml_child(link, name); owner; owner = od_xml_next(owner)) {
        if (!survey_geometry(surveyor, owner, use)) {
            return false;
        }
    }
    return true;
}

bool od_urdf_survey_links(const od_xml *robot, const char *path, od_urdf_def def) {
    od_warning_handler outer = od_set_warning_handler((od_warning_handler){0});
    od_urdf_reader surveyor = {.path = path, .def = def};
    bool fits = true;
    for (const od_xml *link = od_xml_child(robot, "link"); link && fits; link = od_xml_next(link)) {
        fits = survey_each(&surveyor, link, "collision", OD_MESH_AS_SHAPE) &&
               (!def.visuals || survey_each(&surveyor, link, "visual", OD_MESH_AS_VISUAL));
    }
    od_urdf_reader_free(&surveyor);
    od_set_warning_handler(outer);
    return fits;
}

bool od_urdf_survey(const char *path, const od_urdf_def *def, int *links) {
    od_text text = {0};
    od_arena arena = {0};
    const od_xml *robot = od_read_file(path, OD_XML_MAX_BYTES, &text) == OD_OK
                              ? od_xml_parse(&arena, &text, path)
                              : NULL;
    bool fits = !robot || od_urdf_survey_links(robot, path, *def);
    for (const od_xml *link = od_xml_child(robot, "link"); link; link = od_xml_next(link)) {
        ++*links;
    }
    od_arena_free(&arena);
    od_text_free(&text);
    return fits;
}
