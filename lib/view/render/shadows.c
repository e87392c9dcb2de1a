#include "view/render/shadows.h"

#include "view/render/gl_state.h"

/* How far each cascade reaches, over the distance to the nearer things in view. */
static const float reaches[OD_CASCADES] = {2, 6, 30};

/* So that nothing lies on the very edge of a map. */
static const float spare_room = 1.01F;

/* For glPolygonOffset, so that a surface does not shade itself. */
static const float slope_bias = 1.5F, constant_bias = 4;

/* The maps' side in texels, which grows with the picture. */
static int side_for(const od_render_def *def) {
    int longest = def->width > def->height ? def->width : def->height;
    return longest <= 400 ? 1024 : longest <= 2000 ? 2048 : 4096;
}

/* The maps only grow, since a camera sensor and a window may take turns with them. */
static void make_maps(od_shadows *shadows, int side) {
    if (!shadows->maps) {
        glGenTextures(1, &shadows->maps);
        glGenFramebuffers(1, &shadows->framebuffer);
    }
    glActiveTexture(GL_TEXTURE0 + OD_SHADOW_UNIT);
    glBindTexture(GL_TEXTURE_2D_ARRAY, shadows->maps);
    if (side > shadows->side) {
        shadows->side = side;
        glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, side, side, OD_CASCADES, 0,
                     GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
    }
    glActiveTexture(GL_TEXTURE0 + OD_IMAGE_UNIT);
}

static void grow_box(vec3 box[2], vec3 point, float radius) {
    for (int axis = 0; axis < 3; axis++) {
        box[0][axis] = fminf(box[0][axis], point[axis] - radius);
        box[1][axis] = fmaxf(box[1][axis], point[axis] + radius);
    }
}

static void box_casters(od_solid_set *solids, mat4 world_to_sun, vec3 box[2]) {
    glm_aabb_invalidate(box);
    for (int i = 0; i < solids->all.count; i++) {
        od_solid *solid = &solids->all.items[i];
        if (solid->casts_shadow) {
            vec3 center;
            glm_mat4_mulv3(world_to_sun, solid->center, 1, center);
            grow_box(box, center, solid->radius);
        }
    }
}

/* How far away the nearer things in view are, which need the finest shadows: a share of the
 * harmonic mean of all their distances. */
static float subject_distance(od_solid_set *solids, od_picture *picture) {
    const float share_of_mean = 0.3F, with_nothing_in_view = 10;
    vec4 planes[6];
    glm_frustum_planes(picture->block.world_to_clip, planes);
    float nearest = INFINITY, inverse_sum = 0, count = 0;
    for (int i = 0; i < solids->all.count; i++) {
        const od_solid *solid = &solids->all.items[i];
        if (od_solid_is_within(solid, planes)) {
            float distance = fmaxf(solid->depth, solid->radius);
            nearest = fminf(nearest, distance);
            inverse_sum += 1 / distance;
            count++;
        }
    }
    return count > 0 && inverse_sum > 0 ? fmaxf(nearest, share_of_mean * count / inverse_sum)
                                        : with_nothing_in_view;
}

/* The box, in the sun's axes, around the view as far as `reach`. */
static void box_view(od_picture *picture, float reach, mat4 world_to_sun, vec3 box[2]) {
    glm_aabb_invalidate(box);
    for (int corner = 0; corner < 4; corner++) {
        vec4 ends[2];
        for (int end = 0; end < 2; end++) {
            vec4 clip = {corner % 2 ? 1 : -1, corner / 2 ? 1 : -1, end ? 0.99F : -1, 1};
            glm_mat4_mulv(picture->block.clip_to_world, clip, ends[end]);
            glm_vec4_divs(ends[end], ends[end][3], ends[end]);
        }
        float near = od_picture_depth(picture, ends[0]), far = od_picture_depth(picture, ends[1]);
        glm_vec3_lerp(ends[0], ends[1], (reach - near) / (far - near), ends[1]);
        for (int end = 0; end < 2; end++) {
            glm_mat4_mulv3(world_to_sun, ends[end], 1, ends[end]);
            grow_box(box, ends[end], 0);
        }
    }
}

/* Sizes go in steps and centres in whole texels, so that edges do not crawl as things move. */
static void fit_square(vec4 cascade, vec3 box[2], int side) {
    float extent = spare_room * fmaxf(box[1][0] - box[0][0], box[1][1] - box[0][1]);
    float size = exp2f(ceilf(2 * log2f(fmaxf(extent, 1e-6F))) / 2), texel = size / (float)side;
    cascade[OD_CASCADE_X] = roundf((box[0][0] + box[1][0]) / 2 / texel) * texel;
    cascade[OD_CASCADE_Y] = roundf((box[0][1] + box[1][1]) / 2 / texel) * texel;
    cascade[OD_CASCADE_SIDE] = size;
    cascade[OD_CASCADE_TEXEL] = texel;
}

/* Has z go from 0 at the caster nearest the sun to 1 at the farthest. */
static void span_depth(mat4 world_to_sun, vec3 casters[2], mat4 spanned) {
    float depth = spare_room * (casters[1][2] - casters[0][2]);
    mat4 squeeze = GLM_MAT4_IDENTITY_INIT;
    squeeze[2][2] = -1 / depth;
    squeeze[3][2] = casters[1][2] / depth + 0.005F;
    glm_mat4_mul(squeeze, world_to_sun, spanned);
}

/* A cascade covers only where the view and the casters overlap, as the sun sees them. Returns how
 * many there are. */
static int fit_cascades(od_solid_set *solids, od_picture *picture, int side) {
    od_picture_block *block = &picture->block;
    mat4 world_to_sun;
    vec3 casters[2], shining;
    glm_vec3_negate_to(block->toward_sun, shining);
    glm_look_anyup(GLM_VEC3_ZERO, shining, world_to_sun);
    box_casters(solids, world_to_sun, casters);
    float distance = subject_distance(solids, picture);
    int count = 0;
    for (int i = 0; i < OD_CASCADES; i++) {
        vec3 box[2];
        box_view(picture, reaches[i] * distance, world_to_sun, box);
        bool holds_all = true;
        for (int axis = 0; axis < 2; axis++) {
            holds_all &= box[0][axis] <= casters[0][axis] && box[1][axis] >= casters[1][axis];
            box[0][axis] = fmaxf(box[0][axis], casters[0][axis]);
            box[1][axis] = fminf(box[1][axis], casters[1][axis]);
        }
        if (box[0][0] < box[1][0] && box[0][1] < box[1][1]) {
            fit_square(block->cascades[count++], box, side);
        }
        if (holds_all) {
            break;
        }
    }
    if (count > 0) {
        span_depth(world_to_sun, casters, block->world_to_sun);
    }
    return count;
}

static void look_from_sun(od_picture_block *block, const vec4 cascade) {
    float half = cascade[OD_CASCADE_SIDE] / 2;
    mat4 sun_to_clip;
    glm_ortho(cascade[OD_CASCADE_X] - half, cascade[OD_CASCADE_X] + half,
              cascade[OD_CASCADE_Y] - half, cascade[OD_CASCADE_Y] + half, 0, -1, sun_to_clip);
    glm_mat4_mul(sun_to_clip, block->world_to_sun, block->world_to_clip);
}

bool od_shadows_draw(od_shadows *shadows, od_solid_set *solids, od_picture *picture) {
    bool wanted = picture->def->shadows && picture->sun_casts_shadows;
    make_maps(shadows, wanted ? side_for(picture->def) : 1);
    if (!wanted) {
        return true;
    }
    int count = fit_cascades(solids, picture, shadows->side);

    glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glViewport(0, 0, shadows->side, shadows->side);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(slope_bias, constant_bias);
    od_picture_block from_sun = picture->block;
    bool drawn = true;
    for (int i = 0; drawn && i < count; i++) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, shadows->maps, 0, i);
        glClearBufferfv(GL_DEPTH, 0, (float[]){1});
        look_from_sun(&from_sun, from_sun.cascades[i]);
        od_picture_send(&from_sun);
        drawn = od_solid_set_draw(solids, picture, OD_SHADOW_PASS, from_sun.world_to_clip);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    return drawn;
}

void od_shadows_free(od_shadows *shadows) {
    glDeleteTextures(1, &shadows->maps);
    glDeleteFramebuffers(1, &shadows->framebuffer);
}
