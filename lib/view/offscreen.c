/* A view without a display, through EGL. */
#include "view/canvas.h"

#include "base/array.h"
#include "base/def.h"

#include <SDL.h>
#include <epoxy/egl.h>

enum { MOST_DEVICES = 8 };

/* A thread has one context at a time, so whichever it had is put aside while this one draws. */
typedef struct outer_context {
    SDL_Window *window;
    SDL_GLContext of_window;
    EGLenum api;
    EGLDisplay display;
    EGLContext context;
    EGLSurface draw_surface, read_surface;
} outer_context;

typedef struct offscreen {
    od_canvas canvas;
    EGLDisplay display; /* shared by the whole process, so never terminated */
    EGLContext context;
    outer_context outer;
} offscreen;

OD_DEFINE_DEFAULTS(od_offscreen, .width = 1280, .height = 720, .scale = 1, .samples = 4,
                   .shadows = true);

static bool try_display(offscreen *self, EGLDisplay display) {
    /* clang-format off */
    static const EGLint config_wishes[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
        EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
        EGL_NONE};
    static const EGLint context_wishes[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE};
    /* clang-format on */
    EGLConfig config = NULL;
    EGLint count = 0;
    if (display != EGL_NO_DISPLAY && eglInitialize(display, NULL, NULL) &&
        eglChooseConfig(display, config_wishes, &config, 1, &count) && count > 0) {
        self->display = display;
        self->context = eglCreateContext(display, config, EGL_NO_CONTEXT, context_wishes);
    }
    return self->context != EGL_NO_CONTEXT;
}

/* Devices come with the GPUs first and Mesa's software renderer last. */
static bool try_devices(offscreen *self) {
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device") ||
        !eglQueryDevicesEXT(MOST_DEVICES, devices, &count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        if (try_display(self,
                        eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL))) {
            return true;
        }
    }
    return false;
}

static bool try_surfaceless(offscreen *self) {
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless") &&
           try_display(self, eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL));
}

static void put_outer_aside(outer_context *outer) {
    *outer = (outer_context){0};
    if (SDL_WasInit(SDL_INIT_VIDEO) && SDL_GL_GetCurrentContext()) {
        outer->window = SDL_GL_GetCurrentWindow();
        outer->of_window = SDL_GL_GetCurrentContext();
        SDL_GL_MakeCurrent(outer->window, NULL);
    }
    outer->api = eglQueryAPI();
    outer->display = eglGetCurrentDisplay();
    outer->context = eglGetCurrentContext();
    outer->draw_surface = eglGetCurrentSurface(EGL_DRAW);
    outer->read_surface = eglGetCurrentSurface(EGL_READ);
    eglBindAPI(EGL_OPENGL_API);
}

static void leave(od_canvas *canvas) {
    const offscreen *self = (offscreen *)canvas;
    const outer_context *outer = &self->outer;
    if (self->context) {
        eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    eglBindAPI(outer->api);
    if (outer->context) {
        eglMakeCurrent(outer->display, outer->draw_surface, outer->read_surface, outer->context);
    }
    if (outer->of_window) {
        SDL_GL_MakeCurrent(outer->window, outer->of_window);
    }
}

static od_status fail_without_driver(void) {
    return od_fail(OD_UNSUPPORTED, "drawing without a display needs an EGL driver with OpenGL 3.3; "
                                   "on Debian, install libegl1, libegl-mesa0 and libgl1-mesa-dri");
}

static od_status enter(od_canvas *canvas) {
    offscreen *self = (offscreen *)canvas;
    if (!epoxy_has_egl()) {
        return fail_without_driver();
    }
    put_outer_aside(&self->outer);
    od_status status = OD_OK;
    if (!self->context && !try_surfaceless(self) && !try_devices(self)) {
        status = fail_without_driver();
    } else if (!eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->context)) {
        status = od_fail(OD_UNSUPPORTED,
                         "the offscreen view cannot take over from this thread's "
                         "OpenGL context (EGL error 0x%x)",
                         eglGetError());
    } else if (!canvas->renderer) {
        status = od_canvas_open(canvas);
    }
    if (status != OD_OK) {
        leave(canvas);
    }
    return status;
}

static void destroy(void *data) {
    offscreen *self = data;
    if (self->canvas.renderer && enter(&self->canvas) == OD_OK) {
        od_canvas_close(&self->canvas);
        leave(&self->canvas);
    }
    if (self->context) {
        eglDestroyContext(self->display, self->context);
    }
    free(self);
}

static const od_view_class offscreen_class = {
    .struct_size = sizeof(od_view_class),
    .draw = od_canvas_draw,
    .read = od_canvas_read,
    .capture = od_canvas_capture,
    .destroy = destroy,
};

od_view *od_offscreen_create(const od_offscreen_def *def) {
    od_offscreen_def full = od_offscreen_defaults();
    if ((def && od_def_read(od_offscreen, &full, def) != OD_OK) ||
        od_canvas_check_samples(full.samples) != OD_OK) {
        return NULL;
    }
    offscreen *self = calloc(1, sizeof *self);
    if (!self) {
        od_out_of_memory();
        return NULL;
    }
    self->canvas = (od_canvas){
        .enter = enter, .leave = leave, .samples = full.samples, .shadows = full.shadows};
    od_resize_event size = {full.width, full.height, full.scale};
    od_view *view = od_view_create(&offscreen_class, self, size);
    if (!view) {
        free(self);
    }
    return view;
}
