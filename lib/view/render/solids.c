#include "view/render/solids.h"

#include <odeon/body.h>

enum { FIRST_INSTANCE_ATTRIBUTE = 3, INSTANCE_ATTRIBUTES = sizeof(od_instance) / sizeof(vec4) };

/* Static things at least this wide, in metres, count as ground and get a grid. */
static const double scenery_width = 3;

static bool is_transparent(const od_solid *solid) {
    return solid->instance.color[3] < 1;
}

static od_form form_of(const od_draw_item *item) {
    if (!item->shape || item->texture) {
        return OD_MESH_FORM;
    }
    switch (od_shape_get_type(item->shape)) {
    case OD_SHAPE_BOX:
        return OD_BOX_FORM;
    case OD_SHAPE_CYLINDER:
        return OD_CYLINDER_FORM;
    case OD_SHAPE_SPHERE:
    case OD_SHAPE_CAPSULE:
        return OD_BALL_FORM;
    default:
        return OD_MESH_FORM;
    }
}

static od_marking marking_of(const od_draw_item *item, od_form form, od_vec3 size) {
    if (!item->body || !item->shape || item->texture || item->metallic > 0) {
        return OD_UNMARKED;
    }
    if (od_body_motion(item->body) == OD_STATIC) {
        return size.x >= scenery_width && size.y >= scenery_width ? OD_GRID : OD_UNMARKED;
    }
    /* A visual that is not the body's whole shape is someone's design, and stays as it is. */
    if (od_body_collider_count(item->body) != 1 ||
        od_body_collider(item->body, 0)->shape != item->shape) {
        return OD_UNMARKED;
    }
    bool is_wheel = form == OD_CYLINDER_FORM && size.z < 1.5 * size.x;
    return is_wheel || od_shape_get_type(item->shape) == OD_SHAPE_SPHERE ? OD_QUARTERS
                                                                         : OD_UNMARKED;
}

static od_unit_mesh unit_mesh_for(od_picture *picture, const od_solid *solid, od_form form) {
    if (form == OD_BOX_FORM) {
        return OD_UNIT_BOX;
    }
    int level = OD_DETAIL_LEVELS - 1;
    if (!picture->exact) {
        bool perspective = od_picture_has_perspective(picture);
        double distance = perspective ? fmax(fabsf(solid->depth) - solid->radius, 1e-6) : 1;
        double pixels_per_metre = picture->projection[1][1] * picture->def->height / 2 / distance;
        level = od_detail_level(solid->instance.scale[0] * fabs(pixels_per_metre));
    }
    return (form == OD_BALL_FORM ? OD_UNIT_BALL : OD_UNIT_CYLINDER) + level;
}

/* A primitive is its unit mesh scaled; a capsule is a ball whose halves are moved apart. */
static void scale_primitive(od_instance *instance, const od_shape *shape, od_form form) {
    od_vec3 half = od_scale(od_shape_size(shape), 0.5);
    if (form == OD_BALL_FORM) {
        instance->stretch = (float)(half.z - half.x);
        half.z = half.x;
    }
    od_store_vec3(instance->scale, half);
}

static bool make_solid(od_solid *solid, od_picture *picture, const od_draw_item *item) {
    od_form form = form_of(item);
    *solid = (od_solid){.instance = {.scale = {1, 1, 1}, .form = (float)form}};
    od_store_quat(solid->instance.rotation, item->pose.rotation);
    od_store_color(solid->instance.color, item->color);

    const od_mesh *mesh = NULL;
    od_vec3 center = item->pose.position, origin = {0}, size;
    if (form == OD_MESH_FORM) {
        mesh = item->mesh ? item->mesh : od_shape_mesh_to_draw(item->shape, &origin);
        if (!mesh) {
            return false;
        }
        od_bounds bounds = od_mesh_bounds(mesh);
        center = od_pose_apply(item->pose, od_add(origin, od_lerp(bounds.min, bounds.max, 0.5)));
        size = od_sub(bounds.max, bounds.min);
    } else {
        scale_primitive(&solid->instance, item->shape, form);
        size = od_shape_size(item->shape);
    }
    od_store_vec3(solid->instance.position,
                  od_picture_place(picture, od_pose_apply(item->pose, origin)));
    od_store_vec3(solid->center, od_picture_place(picture, center));
    solid->radius = (float)((form == OD_BALL_FORM ? size.z : od_length(size)) / 2);
    solid->depth = od_picture_depth(picture, solid->center);
    solid->instance.marking = (float)marking_of(item, form, size);
    solid->instance.metallic = (float)item->metallic;
    solid->casts_shadow = !is_transparent(solid) &&
                          !(item->shape && od_shape_get_type(item->shape) == OD_SHAPE_PLANE);

    const od_upload *upload =
        mesh ? od_upload_mesh(picture->uploads, mesh)
             : od_upload_unit_mesh(picture->uploads, unit_mesh_for(picture, solid, form));
    if (!upload) {
        return false;
    }
    solid->vertex_array = upload->vertex_array;
    solid->triangle_count = upload->triangle_count;
    if (item->texture && od_mesh_uvs(mesh)) {
        upload = od_upload_image(picture->uploads, item->texture);
        solid->texture = upload ? upload->texture : 0;
    }
    return upload != NULL;
}

static uint64_t sort_key(const od_solid *solid) {
    if (!is_transparent(solid)) {
        return (uint64_t)solid->texture << 32 | solid->vertex_array;
    }
    /* The bits of floats that are not negative sort as the floats do. */
    float depth = fmaxf(solid->depth, 0);
    uint32_t bits = 0;
    memcpy(&bits, &depth, sizeof bits);
    return UINT64_MAX - bits;
}

static int compare_order(const void *first, const void *second) {
    const od_solid_order *a = first, *b = second;
    return a->key == b->key ? a->solid - b->solid : a->key < b->key ? -1 : 1;
}

bool od_solid_set_gather(od_solid_set *solids, od_picture *picture) {
    int count = od_draw_list_count(picture->list);
    solids->all.count = solids->order.count = 0;
    if (!od_array_reserve(&solids->all, count) || !od_array_reserve(&solids->order, count) ||
        !od_array_reserve(&solids->chosen, count) || !od_array_reserve(&solids->instances, count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const od_draw_item *item = od_draw_list_item(picture->list, i);
        if (od_is_ground(item) || item->color.alpha <= 0) {
            continue;
        }
        od_solid *solid = &solids->all.items[solids->all.count];
        if (!make_solid(solid, picture, item)) {
            return false;
        }
        solids->order.items[solids->order.count++] =
            (od_solid_order){sort_key(solid), solids->all.count++};
    }
    od_array_sort(&solids->order, compare_order);
    return true;
}

bool od_solid_is_within(const od_solid *solid, vec4 planes[6]) {
    const float *center = solid->center;
    for (int i = 0; i < 6; i++) {
        const float *plane = planes[i];
        if (plane[0] * center[0] + plane[1] * center[1] + plane[2] * center[2] + plane[3] <
            -solid->radius) {
            return false;
        }
    }
    return true;
}

static bool is_in_pass(const od_solid *solid, od_solid_pass pass) {
    return pass == OD_SHADOW_PASS ? solid->casts_shadow
                                  : is_transparent(solid) == (pass == OD_TRANSPARENT_PASS);
}

static void choose(od_solid_set *solids, od_solid_pass pass, mat4 world_to_clip) {
    vec4 planes[6];
    glm_frustum_planes(world_to_clip, planes);
    solids->chosen.count = solids->instances.count = 0;
    for (int i = 0; i < solids->order.count; i++) {
        int index = solids->order.items[i].solid;
        const od_solid *solid = &solids->all.items[index];
        if (is_in_pass(solid, pass) && od_solid_is_within(solid, planes)) {
            solids->chosen.items[solids->chosen.count++] = index;
            solids->instances.items[solids->instances.count++] = solid->instance;
        }
    }
}

static od_program program_for(od_solid_pass pass, bool textured) {
    switch (pass) {
    case OD_SHADOW_PASS:
        return OD_SHADOW_PROGRAM;
    case OD_DISTANCE_PASS:
        return OD_DISTANCE_PROGRAM;
    case OD_MIRROR_PASS:
        return textured ? OD_MIRRORED_TEXTURED_PROGRAM : OD_MIRRORED_PROGRAM;
    default:
        return textured ? OD_TEXTURED_PROGRAM : OD_SOLID_PROGRAM;
    }
}

static bool draw_run(od_picture *picture, od_solid_pass pass, const od_solid *solid, int first,
                     int count) {
    if (!od_programs_use(picture->programs, program_for(pass, solid->texture != 0))) {
        return false;
    }
    /* Meshes from files are often open, or wound at random. */
    bool two_sided = solid->instance.form == OD_MESH_FORM && pass != OD_TRANSPARENT_PASS;
    (two_sided ? glDisable : glEnable)(GL_CULL_FACE);
    glBindTexture(GL_TEXTURE_2D, solid->texture);
    glBindVertexArray(solid->vertex_array);
    for (int i = 0; i < INSTANCE_ATTRIBUTES; i++) {
        od_point_attribute(FIRST_INSTANCE_ATTRIBUTE + i, 4, sizeof(od_instance),
                           first * sizeof(od_instance) + i * sizeof(vec4));
        glVertexAttribDivisor(FIRST_INSTANCE_ATTRIBUTE + i, 1);
    }
    glDrawElementsInstanced(GL_TRIANGLES, 3 * solid->triangle_count, GL_UNSIGNED_INT, NULL, count);
    od_picture_count_call(picture, (int64_t)solid->triangle_count * count);
    return true;
}

bool od_solid_set_draw(od_solid_set *solids, od_picture *picture, od_solid_pass pass,
                       mat4 world_to_clip) {
    choose(solids, pass, world_to_clip);
    int count = solids->chosen.count;
    if (pass != OD_MIRROR_PASS && pass != OD_SHADOW_PASS) {
        picture->stats->drawn += count;
    }
    if (count == 0) {
        return true;
    }
    if (!solids->instance_buffer) {
        glGenBuffers(1, &solids->instance_buffer);
    }
    glBindBuffer(GL_ARRAY_BUFFER, solids->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, count * sizeof(od_instance), solids->instances.items,
                 GL_STREAM_DRAW);
    for (int first = 0, end = 1; first < count; end++) {
        const od_solid *solid = &solids->all.items[solids->chosen.items[first]];
        const od_solid *next = end < count ? &solids->all.items[solids->chosen.items[end]] : NULL;
        if (next && next->vertex_array == solid->vertex_array && next->texture == solid->texture) {
            continue;
        }
        if (!draw_run(picture, pass, solid, first, end - first)) {
            return false;
        }
        first = end;
    }
    return true;
}

void od_solid_set_free(od_solid_set *solids) {
    glDeleteBuffers(1, &solids->instance_buffer);
    od_array_free(&solids->all);
    od_array_free(&solids->order);
    od_array_free(&solids->chosen);
    od_array_free(&solids->instances);
}
