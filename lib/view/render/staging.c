#include "view/render/staging.h"

/* The sun is high on the left of the default viewpoint, so each face of a box has its own tone. */
static const od_color default_sunlight = {0.95, 0.88, 0.76, 1};
static const od_vec3 toward_default_sun = {-0.42, -0.52, 0.80};

/* Haze half hides what is this far away. From higher up one sees farther. */
static const od_color haze = {0.78, 0.84, 0.90, 1};
static const float haze_distance = 500, haze_distance_per_height = 20;

/* Metres. The shaders cannot be relied on with infinity. */
static const float out_of_reach = 1e9F;

static bool is_finite(mat4 matrix) {
    for (int i = 0; i < 16; i++) {
        if (!isfinite(matrix[i / 4][i % 4])) {
            return false;
        }
    }
    return true;
}

static bool check_viewport(const od_render_def *def) {
    if (def->width < 1 || def->height < 1) {
        od_fail_field("width", "the viewport must not be empty, but is %d by %d", def->width,
                      def->height);
        return false;
    }
    if (!(def->scale > 0 && def->scale <= 16)) {
        od_fail_field("scale", "scale must be above 0 and at most 16, not %g", def->scale);
        return false;
    }
    if (!isfinite(od_length(def->origin))) {
        od_fail_field("origin", "origin must be finite");
        return false;
    }
    return true;
}

od_status od_render_set_viewpoint(od_render_def *def, const od_viewpoint *viewpoint) {
    if (!def) {
        return od_fail_field("def", "def must not be NULL");
    }
    if (!check_viewport(def) || od_viewpoint_check(viewpoint) != OD_OK) {
        return od_last_status();
    }
    /* OpenGL's eye has X to the right and Y up, and looks along -Z. */
    const od_quat eye_axes = {0.5, 0.5, -0.5, -0.5};
    od_quat rotation = od_quat_mul(od_quat_normalize(viewpoint->pose.rotation), eye_axes);
    od_pose_to_matrix(
        od_pose_inverse(od_pose_make(od_sub(viewpoint->pose.position, def->origin), rotation)),
        def->view);
    mat4 projection;
    glm_perspective((float)viewpoint->fov, (float)def->width / (float)def->height,
                    (float)viewpoint->near_clip, (float)viewpoint->far_clip, projection);
    memcpy(def->projection, projection, sizeof projection);
    return OD_OK;
}

bool od_stage_camera(od_picture *picture) {
    od_picture_block *block = &picture->block;
    if (!check_viewport(picture->def)) {
        return false;
    }
    mat4 world_to_eye, eye_to_world, clip_to_eye;
    memcpy(world_to_eye, picture->def->view, sizeof world_to_eye);
    memcpy(picture->projection, picture->def->projection, sizeof picture->projection);
    glm_mat4_inv(world_to_eye, eye_to_world);
    glm_mat4_inv(picture->projection, clip_to_eye);
    if (!is_finite(eye_to_world) || !is_finite(clip_to_eye)) {
        const char *field = is_finite(eye_to_world) ? "projection" : "view";
        od_fail_field(field, "the %s matrix must be finite and have an inverse", field);
        return false;
    }
    glm_mat4_mul(picture->projection, world_to_eye, block->world_to_clip);
    glm_mat4_mul(eye_to_world, clip_to_eye, block->clip_to_world);
    glm_vec4_copy(eye_to_world[3], block->eye);
    glm_vec3_scale_as(eye_to_world[2], -1, block->forward);
    return true;
}

/* A white light of intensity 1 is as bright as the default sun. */
static void store_light(vec4 to, od_color color) {
    od_store_vec3(to, od_scale(od_v3(color.red, color.green, color.blue), default_sunlight.green));
}

/* The first distant light is the sun. A scene without lights gets the default one. */
static void stage_lights(od_picture *picture) {
    od_picture_block *block = &picture->block;
    int count = od_draw_list_light_count(picture->list);
    bool has_sun = count == 0;
    od_store_vec3(block->toward_sun, od_normalize(toward_default_sun));
    if (has_sun) {
        picture->sun_casts_shadows = true;
        od_store_color(block->sun_color, default_sunlight);
    }
    for (int i = 0; i < count; i++) {
        const od_draw_light *light = od_draw_list_light(picture->list, i);
        od_vec3 direction = od_rotate(light->pose.rotation, od_v3(1, 0, 0));
        if (light->distant && !has_sun) {
            has_sun = true;
            od_store_vec3(block->toward_sun, od_negate(direction));
            store_light(block->sun_color, light->color);
            picture->sun_casts_shadows = light->shadows;
        } else if (block->lamp_count < OD_MOST_LAMPS) {
            int lamp = block->lamp_count++;
            od_store_vec3(block->lamp_position[lamp],
                          od_picture_place(picture, light->pose.position));
            od_store_vec3(block->lamp_direction[lamp], direction);
            store_light(block->lamp_color[lamp], light->color);
            block->lamp_position[lamp][3] =
                light->distant ? 0 : (float)fmin(light->range, out_of_reach);
            block->lamp_direction[lamp][3] = (float)cos(light->cone);
        }
    }
}

static const od_draw_item *find_floor(const od_picture *picture) {
    const od_draw_item *floor = NULL;
    for (int i = 0; i < od_draw_list_count(picture->list); i++) {
        const od_draw_item *item = od_draw_list_item(picture->list, i);
        double height = item->pose.position.z;
        if (od_is_ground(item) && item->color.alpha >= 1 &&
            height < picture->block.eye[2] + picture->def->origin.z &&
            od_rotate(item->pose.rotation, od_v3(0, 0, 1)).z > 1 - 1e-12 &&
            (!floor || height > floor->pose.position.z)) {
            floor = item;
        }
    }
    return floor;
}

/* The geometric mean, which a few huge things hardly move. */
static float typical_radius(const od_solid_set *solids) {
    double sum = 0;
    for (int i = 0; i < solids->all.count; i++) {
        sum += logf(fmaxf(solids->all.items[i].radius, 1e-6F));
    }
    return solids->all.count > 0 ? (float)exp(sum / solids->all.count) : 1;
}

const od_draw_item *od_stage_surroundings(od_picture *picture, const od_solid_set *solids) {
    od_picture_block *block = &picture->block;
    const od_draw_item *floor = find_floor(picture);
    float ground = floor ? (float)od_picture_place(picture, floor->pose.position).z : 0;
    stage_lights(picture);
    od_store_color(block->haze, haze);
    block->haze[3] = picture->def->background ? 1 : 0;
    block->has_floor = floor != NULL;
    block->floor_height = floor ? ground : -out_of_reach;
    block->gloss_height = typical_radius(solids);
    block->haze_distance = out_of_reach;
    if (picture->def->background && od_picture_has_perspective(picture)) {
        block->haze_distance =
            haze_distance + haze_distance_per_height * fabsf(block->eye[2] - ground);
    }
    return floor;
}
