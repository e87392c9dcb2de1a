/* Everything in a draw list but its planes, sorted so that each run of one mesh is one call. */
#ifndef OD_VIEW_RENDER_SOLIDS_H
#define OD_VIEW_RENDER_SOLIDS_H

#include "view/render/picture.h"

/* Both are known to shaders/solid.glsl. */
typedef enum od_form { OD_MESH_FORM, OD_BOX_FORM, OD_CYLINDER_FORM, OD_BALL_FORM } od_form;
typedef enum od_marking { OD_UNMARKED, OD_QUARTERS, OD_GRID } od_marking;

typedef struct od_instance {
    float position[3], stretch;
    float rotation[4];
    float scale[3], form;
    float color[4];
    float marking, metallic, padding[2];
} od_instance;

typedef struct od_solid {
    od_instance instance;
    GLuint vertex_array, texture;
    int triangle_count;
    float center[3], radius; /* of a sphere around it */
    float depth;             /* of that centre, ahead of the eye */
    bool casts_shadow;
} od_solid;

typedef struct od_solid_order {
    uint64_t key;
    int solid;
} od_solid_order;

typedef struct od_solid_set {
    OD_ARRAY(od_solid) all;
    OD_ARRAY(od_solid_order) order; /* opaque ones by mesh, then the rest from back to front */
    od_int_array chosen;
    OD_ARRAY(od_instance) instances;
    GLuint instance_buffer;
} od_solid_set;

typedef enum od_solid_pass {
    OD_OPAQUE_PASS,
    OD_TRANSPARENT_PASS,
    OD_MIRROR_PASS,
    OD_SHADOW_PASS,
    OD_DISTANCE_PASS,
} od_solid_pass;

/* Those that the ground shader draws instead. */
static inline bool od_is_ground(const od_draw_item *item) {
    return item->shape && !item->texture && od_shape_get_type(item->shape) == OD_SHAPE_PLANE;
}

/* These return false on failure. */
bool od_solid_set_gather(od_solid_set *solids, od_picture *picture);

/* Draws those that reach into the volume that `world_to_clip` keeps. */
bool od_solid_set_draw(od_solid_set *solids, od_picture *picture, od_solid_pass pass,
                       mat4 world_to_clip);

bool od_solid_is_within(const od_solid *solid, vec4 planes[6]);
void od_solid_set_free(od_solid_set *solids);

#endif
