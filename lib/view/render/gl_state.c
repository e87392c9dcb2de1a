#include "view/render/gl_state.h"

#include "base/array.h"

static const GLenum switches[] = {
    GL_BLEND,
    GL_CULL_FACE,
    GL_DEPTH_TEST,
    GL_DEPTH_CLAMP,
    GL_SCISSOR_TEST,
    GL_STENCIL_TEST,
    GL_FRAMEBUFFER_SRGB,
    GL_COLOR_LOGIC_OP,
    GL_POLYGON_SMOOTH,
    GL_POLYGON_OFFSET_FILL,
    GL_RASTERIZER_DISCARD,
    GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_PRIMITIVE_RESTART,
    GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE1,
    GL_CLIP_DISTANCE2,
    GL_CLIP_DISTANCE3,
    GL_CLIP_DISTANCE4,
    GL_CLIP_DISTANCE5,
};
static const GLenum blend_factors[] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                                       GL_BLEND_DST_ALPHA};
static const GLenum unpacking[] = {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                                   GL_UNPACK_SKIP_PIXELS};

static void save_bindings(od_gl_state *state) {
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &state->draw_framebuffer);
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &state->read_framebuffer);
    glGetIntegerv(GL_CURRENT_PROGRAM, &state->program);
    glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
    glGetIntegerv(GL_ARRAY_BUFFER_BINDING, &state->array_buffer);
    glGetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &state->unpack_buffer);
    glGetIntegerv(GL_UNIFORM_BUFFER_BINDING, &state->uniform_buffer);
    glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, 0, &state->block_buffer);
    glGetInteger64i_v(GL_UNIFORM_BUFFER_START, 0, &state->block_start);
    glGetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, 0, &state->block_size);
    glGetIntegerv(GL_ACTIVE_TEXTURE, &state->active_texture);
    for (int unit = 0; unit < OD_TEXTURE_UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &state->units[unit].image);
        glGetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &state->units[unit].array);
        glGetIntegerv(GL_SAMPLER_BINDING, &state->units[unit].sampler);
    }
}

static void restore_bindings(const od_gl_state *state) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, state->draw_framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, state->read_framebuffer);
    glUseProgram(state->program);
    glBindVertexArray(state->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, state->array_buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, state->unpack_buffer);
    if (state->block_size > 0) {
        glBindBufferRange(GL_UNIFORM_BUFFER, 0, state->block_buffer, state->block_start,
                          state->block_size);
    } else {
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, state->block_buffer);
    }
    glBindBuffer(GL_UNIFORM_BUFFER, state->uniform_buffer);
    for (int unit = 0; unit < OD_TEXTURE_UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, state->units[unit].image);
        glBindTexture(GL_TEXTURE_2D_ARRAY, state->units[unit].array);
        glBindSampler(unit, state->units[unit].sampler);
    }
    glActiveTexture(state->active_texture);
}

static void save_settings(od_gl_state *state) {
    for (int i = 0; i < OD_COUNT_OF(switches); i++) {
        state->switches |= (uint32_t)glIsEnabled(switches[i]) << i;
    }
    for (int i = 0; i < 4; i++) {
        glGetIntegerv(blend_factors[i], &state->blend_factors[i]);
        glGetIntegerv(unpacking[i], &state->unpacking[i]);
    }
    glGetIntegerv(GL_BLEND_EQUATION_RGB, &state->blend_equations[0]);
    glGetIntegerv(GL_BLEND_EQUATION_ALPHA, &state->blend_equations[1]);
    glGetIntegerv(GL_VIEWPORT, state->viewport);
    glGetIntegerv(GL_SCISSOR_BOX, state->scissor);
    glGetIntegerv(GL_DEPTH_FUNC, &state->depth_function);
    glGetIntegerv(GL_CULL_FACE_MODE, &state->cull_face);
    glGetIntegerv(GL_FRONT_FACE, &state->front_face);
    glGetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    glGetFloatv(GL_POLYGON_OFFSET_FACTOR, &state->offset_factor);
    glGetFloatv(GL_POLYGON_OFFSET_UNITS, &state->offset_units);
    glGetFloatv(GL_DEPTH_RANGE, state->depth_range);
    glGetBooleanv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    glGetBooleanv(GL_COLOR_WRITEMASK, state->color_mask);
}

static void restore_settings(const od_gl_state *state) {
    for (int i = 0; i < OD_COUNT_OF(switches); i++) {
        (state->switches >> i & 1U ? glEnable : glDisable)(switches[i]);
    }
    for (int i = 0; i < 4; i++) {
        glPixelStorei(unpacking[i], state->unpacking[i]);
    }
    const GLint *factors = state->blend_factors;
    const GLboolean *mask = state->color_mask;
    glBlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    glBlendEquationSeparate(state->blend_equations[0], state->blend_equations[1]);
    glViewport(state->viewport[0], state->viewport[1], state->viewport[2], state->viewport[3]);
    glScissor(state->scissor[0], state->scissor[1], state->scissor[2], state->scissor[3]);
    glDepthFunc(state->depth_function);
    glCullFace(state->cull_face);
    glFrontFace(state->front_face);
    glPolygonMode(GL_FRONT_AND_BACK, state->polygon_mode[0]);
    glPolygonOffset(state->offset_factor, state->offset_units);
    glDepthRange(state->depth_range[0], state->depth_range[1]);
    glDepthMask(state->depth_mask);
    glColorMask(mask[0], mask[1], mask[2], mask[3]);
}

void od_gl_state_take(od_gl_state *saved) {
    static const od_gl_state initial = {
        .active_texture = GL_TEXTURE0,
        .blend_factors = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
        .blend_equations = {GL_FUNC_ADD, GL_FUNC_ADD},
        .unpacking = {4},
        .depth_function = GL_LESS,
        .cull_face = GL_BACK,
        .front_face = GL_CCW,
        .polygon_mode = {GL_FILL},
        .depth_range = {0, 1},
        .depth_mask = GL_TRUE,
        .color_mask = {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE},
    };
    *saved = (od_gl_state){0};
    save_bindings(saved);
    save_settings(saved);
    od_gl_state_restore(&initial);
}

void od_gl_state_restore(const od_gl_state *saved) {
    restore_bindings(saved);
    restore_settings(saved);
}
