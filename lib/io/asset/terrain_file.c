#include "base/read_file.h"
#include "base/tidy_text.h"
#include "base/validate.h"
#include "io/asset/assets.h"
#include "io/asset/heights.h"
#include "io/asset/raster.h"

static od_status read_png(const od_text *contents, od_heights *heights) {
    od_raster raster = {0};
    od_status status = od_decode_png(contents->data, contents->length, OD_GREY_16, &raster);
    if (status == OD_OK && !od_array_resize(&heights->values, raster.width * raster.height)) {
        status = OD_NO_MEMORY;
    }
    heights->columns = raster.width;
    heights->rows = raster.height;
    for (int row = 0; row < raster.height && status == OD_OK; row++) {
        const uint8_t *pixel = raster.pixels + 2 * (raster.height - 1 - row) * raster.width;
        for (int column = 0; column < raster.width; column++, pixel += 2) {
            heights->values.items[row * raster.width + column] =
                (pixel[0] << 8 | pixel[1]) / 65535.0;
        }
    }
    free(raster.pixels);
    return status;
}

od_status od_heights_decode(od_text *contents, const char *name, od_heights *heights) {
    od_status status = OD_OK;
    if (od_is_png(contents->data, contents->length)) {
        status = read_png(contents, heights) == OD_OK ? OD_OK : od_fail_within("%s", name);
    } else if (od_is_jpeg(contents->data, contents->length)) {
        status = od_fail(OD_INVALID, "%s: JPEG makes terrain bumpy; save it as a PNG", name);
    } else if (od_tidy_text(contents, name) != OD_OK) {
        status = od_fail(od_last_status(), "%s; terrain comes from PNG or CSV", od_last_error());
    } else {
        status = od_heights_from_table(contents->data, name, heights);
    }
    if (status == OD_OK && (heights->columns < 2 || heights->rows < 2)) {
        return od_fail(OD_INVALID, "%s: terrain needs at least 2 rows of 2 heights, not %d of %d",
                       name, heights->rows, heights->columns);
    }
    return status;
}

static od_status read_heights(od_assets *load, const char *path, od_heights *heights) {
    od_text contents = {0};
    od_status status = od_read_file(path, OD_ASSET_MAX_BYTES, &contents);
    if (status == OD_OK) {
        status = od_heights_decode(&contents, path, heights);
    }
    od_text_free(&contents);
    if (status == OD_OK &&
        od_assets_spend(load, OD_TERRAIN_HEIGHTS, heights->values.count) != OD_OK) {
        status = od_fail_within("%s", path);
    }
    return status;
}

/* The request's scale holds the two sizes and the scale of the heights. */
static void *make_terrain(const od_asset_request *request) {
    od_heights heights = {0};
    od_shape *shape = NULL;
    if (read_heights(request->assets, request->path, &heights) == OD_OK) {
        for (int i = 0; i < heights.values.count; i++) {
            heights.values.items[i] *= request->scale.z;
        }
        shape = od_heightfield_create(request->scale.x, request->scale.y, heights.values.items,
                                      heights.columns, heights.rows);
        od_asset_made(shape, request->path);
    }
    od_array_free(&heights.values);
    return shape;
}

od_shape *od_heightfield_load(od_assets *assets, const char *path, double size_x, double size_y,
                              double height_scale) {
    if (!od_require_finite("height_scale", height_scale)) {
        return NULL;
    }
    od_asset_request request = {assets, path, "terrain", {size_x, size_y, height_scale}, 0};
    return od_assets_fetch(&request, make_terrain);
}
