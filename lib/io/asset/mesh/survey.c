#include "io/asset/mesh/survey.h"

#include "io/asset/mesh/import.h"

#include <odeon/object.h>

/* An asset like any other, so that a file is counted once however it is named. */
typedef struct mesh_count {
    int64_t triangles;
} mesh_count;

static const od_class count_class = {.name = "mesh count"};

static void *count_file(const od_asset_request *request) {
    od_mesh_format format;
    mesh_count *count = od_object_create(&count_class, sizeof *count);
    bool counted = count && od_find_mesh_format(request->path, &format) &&
                   od_count_mesh(request->assets, request->path, format, &count->triangles);
    return counted ? count : NULL;
}

static void *count_use(const od_asset_request *request) {
    mesh_count *count = od_assets_fetch(
        &(od_asset_request){request->assets, request->path, .kind = "count"}, count_file);
    if (!count || request->variant == OD_MESH_AS_HULL) {
        return count;
    }
    od_allowance allowance =
        request->variant == OD_MESH_AS_SHAPE ? OD_SHAPE_TRIANGLES : OD_VISUAL_TRIANGLES;
    bool fits = od_assets_spend(request->assets, allowance, count->triangles) == OD_OK;
    return od_asset_made(fits ? count : NULL, request->path);
}

od_status od_survey_mesh(od_assets *survey, const char *path, od_vec3 scale, od_mesh_use use) {
    od_asset_request request = {survey, path, "counted use", scale, (int)use};
    return od_assets_fetch(&request, count_use) ? OD_OK : od_last_status();
}
