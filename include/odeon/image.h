/* Pictures in memory. They are immutable, so scenes and threads may share them. */
#ifndef ODEON_IMAGE_H
#define ODEON_IMAGE_H

#include <odeon/api.h>

typedef struct od_image od_image;

enum { OD_IMAGE_MAX_SIDE = 32768 };

/* Copies sRGB pixels into an autoreleased image: four bytes each (red, green, blue, alpha), in
 * rows from the top down, with no padding. NULL on failure. */
OD_API od_image *od_image_create(int width, int height, const uint8_t *pixels);

OD_API int od_image_width(const od_image *image);
OD_API int od_image_height(const od_image *image);

/* The image owns them. */
OD_API const uint8_t *od_image_pixels(const od_image *image);

#endif
