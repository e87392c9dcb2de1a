#include "io/asset/survey.h"

#include "io/asset/heights.h"
#include "io/asset/raster.h"

#include <odeon/object.h>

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
