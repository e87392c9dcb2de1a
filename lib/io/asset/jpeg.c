#include "io/asset/raster.h"

#include "base/unused.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

typedef struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
} decoder;

static void on_error(j_common_ptr jpeg) {
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    od_fail(OD_INVALID, "the JPEG image cannot be read: %s", message);
    longjmp(((decoder *)jpeg)->escape, 1);
}

static void print_nothing(OD_UNUSED j_common_ptr jpeg) {
}

static od_status read_pixels(struct jpeg_decompress_struct *jpeg, od_raster *raster) {
    jpeg_read_header(jpeg, TRUE);
    od_status status = od_raster_allocate(raster, jpeg->image_width, jpeg->image_height, OD_RGBA_8);
    if (status != OD_OK) {
        return status;
    }
    jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    for (int y = 0; y < raster->height; y++) {
        JSAMPROW row = raster->pixels + 4 * (size_t)y * (size_t)raster->width;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    return OD_OK;
}

static od_status read_or_return(decoder *state, const void *bytes, size_t size, od_raster *raster) {
    if (setjmp(state->escape)) {
        return OD_INVALID;
    }
    jpeg_create_decompress(&state->jpeg);
    jpeg_mem_src(&state->jpeg, bytes, size);
    return read_pixels(&state->jpeg, raster);
}

bool od_is_jpeg(const void *bytes, size_t size) {
    return size >= 3 && memcmp(bytes, "\xFF\xD8\xFF", 3) == 0;
}

od_status od_decode_jpeg(const void *bytes, size_t size, od_raster *raster) {
    decoder state = {0};
    state.jpeg.err = jpeg_std_error(&state.errors);
    state.errors.error_exit = on_error;
    state.errors.output_message = print_nothing;
    od_status status = read_or_return(&state, bytes, size, raster);
    jpeg_destroy_decompress(&state.jpeg);
    return status;
}
