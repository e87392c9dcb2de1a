#include "view/canvas.h"

#include "base/scalar.h"
#include "view/render/renderer.h"

#include <odeon/object.h>

enum { MOST_SAMPLES = 64 };

od_status od_canvas_check_samples(int samples) {
    if (samples < 1 || samples > MOST_SAMPLES) {
        return od_fail_field("samples", "samples must be from 1 to %d, not %d", MOST_SAMPLES,
                             samples);
    }
    return OD_OK;
}

od_status od_canvas_open(od_canvas *canvas) {
    /* The renderer must not outlive the context in someone's pool. */
    OD_POOL_SCOPE;
    canvas->renderer = od_retain(od_renderer_create());
    if (!canvas->renderer) {
        return od_last_status();
    }
    GLint most = 1;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    canvas->samples = od_min_int(canvas->samples, most);
    return OD_OK;
}

static void free_target(od_target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->color);
    glDeleteTextures(1, &target->depth);
    *target = (od_target){0};
}

void od_canvas_close(od_canvas *canvas) {
    if (canvas->renderer) {
        free_target(&canvas->drawing);
        free_target(&canvas->resolved);
        free_target(&canvas->frame);
        free_target(&canvas->distances);
        od_release(canvas->renderer);
        canvas->renderer = NULL;
    }
}

static GLuint attach_texture(const od_target *target, GLenum format, int samples) {
    bool is_depth = format == GL_DEPTH_COMPONENT24;
    GLenum kind = samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(kind, texture);
    if (samples > 1) {
        glTexImage2DMultisample(kind, samples, format, target->width, target->height, GL_TRUE);
    } else {
        glTexImage2D(kind, 0, (GLint)format, target->width, target->height, 0,
                     is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, NULL);
        glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    }
    glBindTexture(kind, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                         texture, 0);
    return texture;
}

/* With no samples, it has no depth buffer. */
static bool fit_target(od_target *target, od_resize_event size, GLenum format, int samples) {
    if (size.width <= target->width && size.height <= target->height) {
        return true;
    }
    od_target grown = {.width = od_max_int(size.width, target->width),
                       .height = od_max_int(size.height, target->height)};
    free_target(target);
    glGenFramebuffers(1, &grown.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, grown.framebuffer);
    grown.color = attach_texture(&grown, format, samples);
    grown.depth = samples > 0 ? attach_texture(&grown, GL_DEPTH_COMPONENT24, samples) : 0;
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        free_target(&grown);
        od_fail(OD_UNSUPPORTED, "the OpenGL driver cannot draw a picture of %d by %d pixels",
                size.width, size.height);
        return false;
    }
    *target = grown;
    return true;
}

static void copy_pixels(GLuint from, GLuint to, od_resize_event size) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

/* Four bytes a pixel. OpenGL's rows go from the bottom up. */
static void read_pixels(const od_target *target, od_resize_event size, GLenum format, GLenum type,
                        uint8_t *pixels) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glReadPixels(0, 0, size.width, size.height, format, type, pixels);
    size_t row_size = (size_t)size.width * 4;
    for (int row = 0; row < size.height / 2; row++) {
        uint8_t *upper = pixels + row * row_size;
        uint8_t *lower = pixels + (size.height - 1 - row) * row_size;
        for (size_t i = 0; i < row_size; i++) {
            uint8_t kept = upper[i];
            upper[i] = lower[i];
            lower[i] = kept;
        }
    }
}

static od_render_def render_into(const od_target *target, od_resize_event size) {
    od_render_def def = od_render_defaults();
    def.framebuffer = target->framebuffer;
    def.width = size.width;
    def.height = size.height;
    def.scale = size.scale;
    return def;
}

static bool look_from(od_render_def *def, const od_viewpoint *viewpoint) {
    def->origin = od_near_grid_corner(viewpoint->pose.position);
    return od_render_set_viewpoint(def, viewpoint) == OD_OK;
}

static bool draw_layer(od_canvas *canvas, const od_view_layer *layer, od_resize_event size,
                       od_target *target) {
    if (!fit_target(&canvas->drawing, size, GL_RGBA8, canvas->samples) ||
        !fit_target(target, size, GL_RGBA8, 0)) {
        return false;
    }
    od_render_def def = render_into(&canvas->drawing, size);
    def.shadows = canvas->shadows;
    def.sketch = layer->sketch;
    if (!look_from(&def, &layer->viewpoint) ||
        od_renderer_draw(canvas->renderer, layer->list, &def) != OD_OK) {
        return false;
    }
    copy_pixels(canvas->drawing.framebuffer, target->framebuffer, size);
    return true;
}

static bool draw_frame(od_canvas *canvas, const od_view_layer *layers, int count,
                       od_resize_event size) {
    if (!fit_target(&canvas->frame, size, GL_RGBA8, 0)) {
        return false;
    }
    if (count == 0 || layers[0].opacity < 1) {
        glBindFramebuffer(GL_FRAMEBUFFER, canvas->frame.framebuffer);
        glClearBufferfv(GL_COLOR, 0, (float[]){0, 0, 0, 1});
    }
    od_render_def over_frame = render_into(&canvas->frame, size);
    for (const od_view_layer *layer = layers; layer < layers + count; layer++) {
        bool opaque = layer->opacity >= 1;
        if (!draw_layer(canvas, layer, size, opaque ? &canvas->frame : &canvas->resolved) ||
            (!opaque && od_renderer_lay_over(canvas->renderer, canvas->resolved.color,
                                             layer->opacity, &over_frame) != OD_OK)) {
            return false;
        }
    }
    return true;
}

od_status od_canvas_draw(od_view *view, const od_view_layer *layers, int count) {
    od_canvas *canvas = od_view_data(view);
    if (canvas->enter(canvas) != OD_OK) {
        return od_last_status();
    }
    bool drawn = draw_frame(canvas, layers, count, od_view_size(view));
    canvas->frame_size = drawn ? od_view_size(view) : (od_resize_event){0};
    canvas->leave(canvas);
    return drawn ? OD_OK : od_last_status();
}

void od_canvas_copy_to_screen(const od_canvas *canvas) {
    if (canvas->frame_size.width > 0) {
        copy_pixels(canvas->frame.framebuffer, 0, canvas->frame_size);
    }
}

od_status od_canvas_read(od_view *view, uint8_t *color) {
    od_canvas *canvas = od_view_data(view);
    od_resize_event size = od_view_size(view);
    if (size.width != canvas->frame_size.width || size.height != canvas->frame_size.height) {
        return od_fail(OD_INVALID, "the view has drawn no frame at its present size");
    }
    if (canvas->enter(canvas) != OD_OK) {
        return od_last_status();
    }
    read_pixels(&canvas->frame, size, GL_RGBA, GL_UNSIGNED_BYTE, color);
    canvas->leave(canvas);
    return OD_OK;
}

static bool capture_color(od_canvas *canvas, const od_view_layer *layer, od_resize_event size,
                          uint8_t *color) {
    if (!draw_layer(canvas, layer, size, &canvas->resolved)) {
        return false;
    }
    read_pixels(&canvas->resolved, size, GL_RGBA, GL_UNSIGNED_BYTE, color);
    return true;
}

/* A pass of its own: a multisampled depth buffer has no value for a pixel's centre. */
static bool capture_depth(od_canvas *canvas, const od_view_layer *layer, od_resize_event size,
                          float *depth) {
    if (!fit_target(&canvas->distances, size, GL_R32F, 1)) {
        return false;
    }
    od_render_def def = render_into(&canvas->distances, size);
    if (!look_from(&def, &layer->viewpoint) ||
        od_renderer_draw_distances(canvas->renderer, layer->list, &def) != OD_OK) {
        return false;
    }
    read_pixels(&canvas->distances, size, GL_RED, GL_FLOAT, (uint8_t *)depth);
    /* Planes are drawn past both ends of the lens's range. */
    for (size_t i = 0; i < (size_t)size.width * size.height; i++) {
        bool in_range =
            depth[i] >= layer->viewpoint.near_clip && depth[i] <= layer->viewpoint.far_clip;
        depth[i] = in_range ? depth[i] : INFINITY;
    }
    return true;
}

od_status od_canvas_capture(od_view *view, const od_view_layer *layer, const od_capture_def *def) {
    od_canvas *canvas = od_view_data(view);
    if (canvas->enter(canvas) != OD_OK) {
        return od_last_status();
    }
    od_resize_event size = {def->width, def->height, 1};
    bool taken = (!def->color || capture_color(canvas, layer, size, def->color)) &&
                 (!def->depth || capture_depth(canvas, layer, size, def->depth));
    canvas->leave(canvas);
    return taken ? OD_OK : od_last_status();
}

od_renderer *od_view_renderer(const od_view *view) {
    const od_view_class *type = od_view_get_class(view);
    const od_canvas *canvas = type && type->draw == od_canvas_draw ? od_view_data(view) : NULL;
    return canvas ? canvas->renderer : NULL;
}
