#include <odeon/image.h>

#include "base/validate.h"

#include <odeon/object.h>

#include <string.h>

struct od_image {
    int width, height;
    uint8_t pixels[];
};

static const od_class image_class = {.name = "image", .shared = true};

od_image *od_image_create(int width, int height, const uint8_t *pixels) {
    if (!od_require_within("width", width, 1, OD_IMAGE_MAX_SIDE) ||
        !od_require_within("height", height, 1, OD_IMAGE_MAX_SIDE) ||
        !od_require_given("pixels", pixels)) {
        return NULL;
    }
    size_t size = 4 * (size_t)width * (size_t)height;
    od_image *image = od_object_create(&image_class, sizeof *image + size);
    if (image) {
        image->width = width;
        image->height = height;
        memcpy(image->pixels, pixels, size);
    }
    return image;
}

int od_image_width(const od_image *image) {
    return image ? image->width : 0;
}

int od_image_height(const od_image *image) {
    return image ? image->height : 0;
}

const uint8_t *od_image_pixels(const od_image *image) {
    return image ? image->pixels : NULL;
}
