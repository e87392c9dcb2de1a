/* PNG and JPEG bytes to pixels. */
#ifndef OD_IO_ASSET_RASTER_H
#define OD_IO_ASSET_RASTER_H

#include <odeon/error.h>

/* Rows go from the top down. The caller frees the pixels, after a failure too. */
typedef struct od_raster {
    int width, height;
    uint8_t *pixels;
} od_raster;

typedef enum od_pixel_format {
    OD_RGBA_8,  /* four bytes */
    OD_GREY_16, /* two bytes, the high one first, with no gamma applied */
} od_pixel_format;

bool od_is_png(const void *bytes, size_t size);
bool od_is_jpeg(const void *bytes, size_t size);

od_status od_decode_png(const void *bytes, size_t size, od_pixel_format format, od_raster *raster);

/* As OD_RGBA_8. */
od_status od_decode_jpeg(const void *bytes, size_t size, od_raster *raster);

/* For the decoders: checks the size against the format's limit, and allocates the pixels. */
od_status od_raster_allocate(od_raster *raster, uint32_t width, uint32_t height,
                             od_pixel_format format);

#endif
