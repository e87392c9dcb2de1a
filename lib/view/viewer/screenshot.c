/* Saves what the viewer shows as a PNG in the current folder. */
#include "view/viewer/viewer.h"

#include <odeon/asset.h>

#include <stdio.h>
#include <unistd.h>

static od_status save_frame(od_view *view, const char *path) {
    od_resize_event size = od_view_size(view);
    uint8_t *pixels = malloc((size_t)size.width * size.height * 4);
    od_status status = pixels ? od_view_read(view, pixels) : od_out_of_memory();
    if (status == OD_OK) {
        const od_image *image = od_image_create(size.width, size.height, pixels);
        status = image ? od_image_save_png(image, path) : od_last_status();
    }
    free(pixels);
    return status;
}

void od_viewer_save_screenshot(od_viewer *viewer) {
    char path[32];
    int number = 0;
    do {
        snprintf(path, sizeof path, "odeon-%03d.png", ++number);
    } while (access(path, F_OK) == 0);
    if (save_frame(viewer->view, path) == OD_OK) {
        od_viewer_notify(viewer, "Saved %s", path);
    } else {
        od_viewer_notify(viewer, "%s", od_last_error());
    }
}
