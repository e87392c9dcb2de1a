#include "base/array.h"
#include "base/atomic_file.h"
#include "base/read_file.h"
#include "base/validate.h"
#include "io/asset/assets.h"
#include "io/asset/raster.h"

od_status od_raster_allocate(od_raster *raster, uint32_t width, uint32_t height,
                             od_pixel_format format) {
    int limit = format == OD_RGBA_8 ? OD_ASSET_MAX_PIXELS : OD_ASSET_MAX_HEIGHTS;
    if ((uint64_t)width * height > (uint64_t)limit) {
        return od_fail(OD_INVALID, "the image is %u by %u, more than the limit of %d pixels", width,
                       height, limit);
    }
    if (od_assets_spend(raster->load, OD_IMAGE_PIXELS, (int64_t)width * height) != OD_OK) {
        return OD_INVALID;
    }
    raster->width = (int)width;
    raster->height = (int)height;
    raster->pixels = calloc((size_t)width * height, format == OD_RGBA_8 ? 4 : 2);
    return raster->pixels ? OD_OK : od_out_of_memory();
}

static od_status decode(const void *bytes, size_t size, od_raster *raster) {
    return od_is_png(bytes, size)    ? od_decode_png(bytes, size, OD_RGBA_8, raster)
           : od_is_jpeg(bytes, size) ? od_decode_jpeg(bytes, size, raster)
                                     : od_fail(OD_INVALID, "not a PNG or JPEG image");
}

od_image *od_decode_texture(od_assets *load, const void *bytes, size_t size, int alpha_cutoff) {
    od_raster raster = {.load = load};
    od_status status = decode(bytes, size, &raster);
    if (status == OD_OK && alpha_cutoff != OD_ALPHA_AS_STORED) {
        for (size_t i = 3; i < 4 * (size_t)raster.width * (size_t)raster.height; i += 4) {
            raster.pixels[i] = raster.pixels[i] >= alpha_cutoff ? 255 : 0;
        }
    }
    od_image *image =
        status == OD_OK ? od_image_create(raster.width, raster.height, raster.pixels) : NULL;
    free(raster.pixels);
    return image;
}

od_image *od_image_decode(const void *bytes, size_t size) {
    return od_require_given("bytes", bytes)
               ? od_decode_texture(NULL, bytes, size, OD_ALPHA_AS_STORED)
               : NULL;
}

static void *make_image(const od_asset_request *request) {
    od_text bytes = {0};
    od_image *image = NULL;
    if (od_read_file(request->path, OD_ASSET_MAX_BYTES, &bytes) == OD_OK) {
        image = od_decode_texture(request->assets, od_text_string(&bytes), bytes.length,
                                  request->alpha_cutoff);
        od_asset_made(image, request->path);
    }
    od_text_free(&bytes);
    return image;
}

od_image *od_load_texture(od_assets *load, const char *path, int alpha_cutoff) {
    od_asset_request request = {load, path, "image", .alpha_cutoff = alpha_cutoff};
    return od_assets_fetch(&request, make_image);
}

od_image *od_image_load(od_assets *assets, const char *path) {
    return od_load_texture(assets, path, OD_ALPHA_AS_STORED);
}

od_status od_image_save_png(const od_image *image, const char *path) {
    size_t size = 0;
    void *bytes = od_require_given("path", path) ? od_image_encode_png(image, &size) : NULL;
    od_status status = bytes ? od_write_file(path, bytes, size) : od_last_status();
    free(bytes);
    return status;
}
