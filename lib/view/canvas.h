/* What the window and the offscreen view share: framebuffers that layers are drawn into, blended
 * in and read from. A view's data starts with its canvas. */
#ifndef OD_VIEW_CANVAS_H
#define OD_VIEW_CANVAS_H

#include <odeon/view.h>

#include <epoxy/gl.h>

/* It only grows; a smaller picture takes its bottom left corner. */
typedef struct od_target {
    GLuint framebuffer, color, depth;
    int width, height;
} od_target;

typedef struct od_canvas od_canvas;

struct od_canvas {
    /* Make the view's OpenGL context current, and the one before it current again. */
    od_status (*enter)(od_canvas *canvas);
    void (*leave)(od_canvas *canvas);
    int samples;
    bool shadows;

    od_renderer *renderer;
    od_target drawing;  /* multisampled */
    od_target resolved; /* one layer, or a capture */
    od_target frame;
    od_target distances;
    od_resize_event frame_size; /* zero before the first frame */
};

/* For od_view_class. */
od_status od_canvas_draw(od_view *view, const od_view_layer *layers, int count);
od_status od_canvas_read(od_view *view, uint8_t *color);
od_status od_canvas_capture(od_view *view, const od_view_layer *layer, const od_capture_def *def);

od_status od_canvas_check_samples(int samples);

/* These need the context to be current. */
od_status od_canvas_open(od_canvas *canvas);
void od_canvas_copy_to_screen(const od_canvas *canvas);
void od_canvas_close(od_canvas *canvas);

#endif
