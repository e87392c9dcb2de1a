/* PNG and JPEG bytes to pixels. */
#ifndef OD_IO_ASSET_RASTER_H
#define OD_IO_ASSET_RASTER_H

#include <odeon/asset.h>

/* Rows go from the top down. The caller frees the pixels, after a failure too. */
typedef struct od_raster {
    od_assets *load; /* that the pixels count toward, or NULL */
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

/* A PNG file's bytes, for the caller to free, or NULL with a message. */
void *od_image_encode_png(const od_image *image, size_t *size);

/* As OD_RGBA_8. */
od_status od_decode_jpeg(const void *bytes, size_t size, od_raster *raster);

/* A texture's pixel is opaque if its alpha is at least the cutoff, from 0 to 256, and else clear.
 */
enum { OD_ALPHA_AS_STORED = -1 };

/* od_image_decode and od_image_load, as part of a load. */
od_image *od_decode_texture(od_assets *load, const void *bytes, size_t size, int alpha_cutoff);
od_image *od_load_texture(od_assets *load, const char *path, int alpha_cutoff);

/* For the decoders: checks the size against the limits, and allocates the pixels. */
od_status od_raster_allocate(od_raster *raster, uint32_t width, uint32_t height,
                             od_pixel_format format);

#endif
