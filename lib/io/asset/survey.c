#include "io/asset/survey.h"

#include "io/asset/heights.h"
#include "io/asset/mesh/import.h"
#include "io/asset/raster.h"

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

/* Terrain and images leave only a mark in the cache, to be counted once. */
static void *make_mark(void) {
    static const od_class mark_class = {.name = "counted file"};
    return od_object_create(&mark_class, sizeof(char));
}

static void *count_terrain(const od_asset_request *request) {
    od_heights heights = {0};
    od_status status = od_heights_read(request->assets, request->path, &heights);
    od_array_free(&heights.values);
    return status == OD_OK ? make_mark() : NULL;
}

od_status od_survey_terrain(od_assets *survey, const char *path, od_vec3 scale) {
    od_asset_request request = {survey, path, "counted terrain", scale, 0};
    return od_assets_fetch(&request, count_terrain) ? OD_OK : od_last_status();
}

static void *count_image(const od_asset_request *request) {
    return od_count_image(request->assets, request->path) == OD_OK ? make_mark() : NULL;
}

od_status od_survey_image(od_assets *survey, const char *path) {
    od_asset_request request = {survey, path, .kind = "counted image"};
    return od_assets_fetch(&request, count_image) ? OD_OK : od_last_status();
}
