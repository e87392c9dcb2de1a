/* What the passes that draw one picture share: the camera, the lights and the shaders' inputs. */
#ifndef OD_VIEW_RENDER_PICTURE_H
#define OD_VIEW_RENDER_PICTURE_H

#include "view/render/programs.h"
#include "view/render/uploads.h"

#include <odeon/view.h>

#include <cglm/cglm.h>

enum { OD_CASCADES = 3, OD_MOST_LAMPS = 8 };

/* The four floats of a shadow cascade, in metres across the sunlight. */
enum { OD_CASCADE_X, OD_CASCADE_Y, OD_CASCADE_SIDE, OD_CASCADE_TEXEL };

/* The uniform block of shaders/common.glsl, which explains it. */
typedef struct od_picture_block {
    mat4 world_to_clip;
    mat4 clip_to_world;
    mat4 world_to_sun;
    vec4 cascades[OD_CASCADES];
    vec4 haze, eye, forward;
    vec4 toward_sun, sun_color;
    vec4 lamp_position[OD_MOST_LAMPS];
    vec4 lamp_direction[OD_MOST_LAMPS];
    vec4 lamp_color[OD_MOST_LAMPS];
    int32_t lamp_count, has_floor;
    float floor_height, gloss_height, haze_distance;
} od_picture_block;

/* It lives on the stack, which gives cglm's types their alignment. */
typedef struct od_picture {
    od_picture_block block;
    mat4 projection;
    const od_render_def *def;
    const od_draw_list *list;
    bool exact; /* round shapes get their finest mesh at any distance */
    bool sun_casts_shadows;
    od_programs *programs;
    od_uploads *uploads;
    od_render_stats *stats;
} od_picture;

static inline void od_store_vec3(float to[3], od_vec3 v) {
    to[0] = (float)v.x;
    to[1] = (float)v.y;
    to[2] = (float)v.z;
}

static inline void od_store_quat(float to[4], od_quat q) {
    od_store_vec3(to, od_v3(q.x, q.y, q.z));
    to[3] = (float)q.w;
}

static inline void od_store_color(float to[4], od_color color) {
    od_store_vec3(to, od_v3(color.red, color.green, color.blue));
    to[3] = (float)color.alpha;
}

/* The shaders' world has the definition's origin as its own. */
static inline od_vec3 od_picture_place(const od_picture *picture, od_vec3 in_world) {
    return od_sub(in_world, picture->def->origin);
}

static inline bool od_picture_has_perspective(const od_picture *picture) {
    return picture->projection[2][3] != 0;
}

/* Metres ahead of the eye. */
static inline float od_picture_depth(od_picture *picture, vec3 point) {
    vec3 offset;
    glm_vec3_sub(point, picture->block.eye, offset);
    return glm_vec3_dot(offset, picture->block.forward);
}

/* Into the bound uniform buffer. */
static inline void od_picture_send(const od_picture_block *block) {
    glBufferData(GL_UNIFORM_BUFFER, sizeof *block, block, GL_STREAM_DRAW);
}

static inline void od_picture_count_call(od_picture *picture, int64_t triangles) {
    picture->stats->draw_calls++;
    picture->stats->triangles += triangles;
}

#endif
