/* The part of OpenGL's state that the renderer touches or depends on. */
#ifndef OD_VIEW_RENDER_GL_STATE_H
#define OD_VIEW_RENDER_GL_STATE_H

#include <epoxy/gl.h>

enum { OD_IMAGE_UNIT, OD_SHADOW_UNIT, OD_TEXTURE_UNITS };

typedef struct od_gl_state {
    uint32_t switches;
    GLint draw_framebuffer, read_framebuffer, viewport[4], scissor[4];
    GLint program, vertex_array, array_buffer, unpack_buffer, uniform_buffer, block_buffer;
    GLint64 block_start, block_size;
    GLint active_texture;
    struct {
        GLint image, array, sampler;
    } units[OD_TEXTURE_UNITS];
    GLint blend_factors[4], blend_equations[2], unpacking[4];
    GLint depth_function, cull_face, front_face, polygon_mode[2];
    GLfloat offset_factor, offset_units, depth_range[2];
    GLboolean depth_mask, color_mask[4];
} od_gl_state;

/* Saves the state, and leaves OpenGL's initial one in its place. */
void od_gl_state_take(od_gl_state *saved);
void od_gl_state_restore(const od_gl_state *saved);

#endif
