#include "base/text.h"
#include "base/unused.h"
#include "base/validate.h"
#include "io/asset/raster.h"

#include <png.h>
#include <string.h>

typedef struct source {
    const uint8_t *next;
    size_t left;
} source;

static void on_error(png_structp png, png_const_charp message) {
    od_fail(OD_INVALID, "the PNG image is damaged: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(OD_UNUSED png_structp png, OD_UNUSED png_const_charp message) {
}

static void read_bytes(png_structp png, png_bytep to, size_t count) {
    source *from = png_get_io_ptr(png);
    if (count > from->left) {
        png_error(png, "it is cut short");
    }
    memcpy(to, from->next, count);
    from->next += count;
    from->left -= count;
}

static void ask_for(png_structp png, png_infop info, od_pixel_format format) {
    png_set_expand(png);
    if (format == OD_RGBA_8) {
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
        return;
    }
    png_set_expand_16(png);
    png_set_strip_alpha(png);
    if (png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR) {
        png_set_gamma_fixed(png, PNG_FP_1, PNG_FP_1);
        png_set_rgb_to_gray_fixed(png, PNG_ERROR_ACTION_NONE, -1, -1);
    }
}

static od_status read_pixels(png_structp png, png_infop info, od_pixel_format format,
                             od_raster *raster) {
    png_read_info(png, info);
    od_status status = od_raster_allocate(raster, png_get_image_width(png, info),
                                          png_get_image_height(png, info), format);
    if (status != OD_OK) {
        return status;
    }
    ask_for(png, info, format);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t row_size = (size_t)raster->width * (format == OD_RGBA_8 ? 4 : 2);
    if (png_get_rowbytes(png, info) != row_size) {
        png_error(png, "its kind of pixel is unknown");
    }
    for (int pass = 0; pass < passes; pass++) {
        for (int row = 0; row < raster->height; row++) {
            png_read_row(png, raster->pixels + (size_t)row * row_size, NULL);
        }
    }
    if (png_get_rgb_to_gray_status(png)) {
        return od_fail(OD_INVALID, "the image has colours, so its heights are unclear: save it in "
                                   "greys, from black for the lowest to white for the highest");
    }
    return OD_OK;
}

static od_status read_or_return(png_structp png, png_infop info, od_pixel_format format,
                                od_raster *raster) {
    if (setjmp(png_jmpbuf(png))) {
        return OD_INVALID;
    }
    return read_pixels(png, info, format, raster);
}

bool od_is_png(const void *bytes, size_t size) {
    return size >= 8 && png_sig_cmp(bytes, 0, 8) == 0;
}

od_status od_decode_png(const void *bytes, size_t size, od_pixel_format format, od_raster *raster) {
    source from = {bytes, size};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &from, read_bytes);
    od_status status =
        info ? read_or_return(png, info, format, raster) : od_fail(OD_NO_MEMORY, "out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}

static void write_bytes(png_structp png, png_bytep bytes, size_t count) {
    od_text_append_bytes(png_get_io_ptr(png), bytes, count);
}

static void flush_nothing(OD_UNUSED png_structp png) {
}

static bool is_opaque(const od_image *image) {
    const uint8_t *pixels = od_image_pixels(image);
    size_t size = 4 * (size_t)od_image_width(image) * (size_t)od_image_height(image);
    for (size_t alpha = 3; alpha < size; alpha += 4) {
        if (pixels[alpha] != 0xFF) {
            return false;
        }
    }
    return true;
}

static void write_pixels(png_structp png, png_infop info, const od_image *image) {
    bool opaque = is_opaque(image);
    int width = od_image_width(image), height = od_image_height(image);
    png_set_IHDR(png, info, width, height, 8, opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    if (opaque) {
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    }
    for (int row = 0; row < height; row++) {
        png_write_row(png, od_image_pixels(image) + 4 * (size_t)row * (size_t)width);
    }
    png_write_end(png, info);
}

static bool write_or_return(png_structp png, png_infop info, const od_image *image) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    write_pixels(png, info, image);
    return true;
}

void *od_image_encode_png(const od_image *image, size_t *size) {
    if (!od_require_object("image", image)) {
        return NULL;
    }
    od_text bytes = {0};
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &bytes, write_bytes, flush_nothing);
    bool written = info && write_or_return(png, info, image);
    png_destroy_write_struct(&png, &info);
    if (!written) {
        od_text_free(&bytes);
        od_fail(OD_NO_MEMORY, "out of memory");
        return NULL;
    }
    *size = bytes.length;
    return od_text_take(&bytes);
}
