#include "view/render/marks.h"

#include "base/scalar.h"
#include "base/utf8.h"
#include "view/render/labels.h"

#include <odeon/image.h>

enum { LARGEST_TEXT = 240 }; /* pixels */

/* Below, a place is in pixels from the top left corner, with OpenGL's depth as its z. */
typedef struct painter {
    od_marks *marks;
    od_picture *picture;
    od_color color;
    od_placed_labels labels;
    bool failed;
} painter;

/* A box is two half sides and a corner radius; see shaders/marks.glsl. The first covers any pixel,
 * and the others only tell the shader to draw a glyph or an image. */
static const od_vec3 everywhere = {1e6, 1e6, 0};
static const od_vec3 glyph_box = {0, 0, -1}, image_box = {0, 0, -2};

static void add_vertex(painter *paint, od_vec3 place, double u, double v, od_vec3 box) {
    const od_render_def *def = paint->picture->def;
    od_mark_vertex vertex = {.offset = {(float)u, (float)v}};
    od_store_vec3(vertex.position,
                  od_v3(2 * place.x / def->width - 1, 1 - 2 * place.y / def->height, place.z));
    od_store_vec3(vertex.box, box);
    od_store_color(vertex.color, paint->color);
    paint->failed |= !od_array_push(&paint->marks->vertices, vertex);
}

static const int quad_corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};

/* A box around the line between two places, with a pixel to spare for its soft edge. */
static void add_box(painter *paint, od_vec3 from, od_vec3 to, double overhang, double half_width,
                    double radius) {
    double length = hypot(to.x - from.x, to.y - from.y);
    od_vec3 along =
        length > 0 ? od_v3((to.x - from.x) / length, (to.y - from.y) / length, 0) : od_v3(1, 0, 0);
    od_vec3 across = od_v3(-along.y, along.x, 0);
    od_vec3 box = od_v3(length / 2 + overhang, half_width, radius);
    for (int i = 0; i < 6; i++) {
        double end = quad_corners[i][0] ? 1 : -1, side = quad_corners[i][1] ? 1 : -1;
        od_vec3 place = od_add_scaled(end > 0 ? to : from, along, end * (overhang + 1));
        place = od_add_scaled(place, across, side * (half_width + 1));
        add_vertex(paint, place, end * (box.x + 1), side * (half_width + 1), box);
    }
}

static void add_line(painter *paint, od_vec3 from, od_vec3 to, double width) {
    add_box(paint, from, to, width / 2, width / 2, width / 2);
}

static void add_triangle(painter *paint, const od_vec3 corners[3]) {
    for (int i = 0; i < 3; i++) {
        add_vertex(paint, corners[i], 0, 0, everywhere);
    }
}

static void add_arrow(painter *paint, od_vec3 from, od_vec3 to, double width) {
    double length = hypot(to.x - from.x, to.y - from.y);
    const double longest_head = 0.6, barb_over_head = 0.4;
    double head = od_min(3 * width + 4, longest_head * length);
    od_vec3 neck = length > 0 ? od_lerp(to, from, head / length) : to;
    od_vec3 barb = od_scale(od_v3(neck.y - to.y, to.x - neck.x, 0), barb_over_head);
    add_line(paint, from, neck, width);
    add_triangle(paint, (od_vec3[]){to, od_add(neck, barb), od_sub(neck, barb)});
}

static void add_glyph(painter *paint, od_glyph glyph, double x, double y) {
    for (int i = 0; i < 6; i++) {
        int right = quad_corners[i][0] * glyph.width, down = quad_corners[i][1] * glyph.height;
        add_vertex(paint, od_v3(x + glyph.left + right, y + glyph.top + down, 0), glyph.x + right,
                   glyph.y + down, glyph_box);
    }
}

static void add_characters(painter *paint, od_vec3 corner, const char *text, double size) {
    int column = 0, line = 0;
    while (*text) {
        int32_t character = od_utf8_next(&text);
        character = character == OD_BAD_UTF8 ? '?' : character;
        if (character == '\n') {
            column = 0;
            line++;
            continue;
        }
        double x = corner.x + column++ * OD_TEXT_ADVANCE * size;
        double baseline = round(corner.y + (line * OD_TEXT_LINE_HEIGHT + 1) * size);
        if (character > ' ') {
            int shift = (int)((x - floor(x)) * OD_GLYPH_SHIFTS) % OD_GLYPH_SHIFTS;
            int pixels = (int)od_clamp(round(size), 1, LARGEST_TEXT);
            add_glyph(paint, od_font_glyph(paint->marks->font, character, pixels, shift), floor(x),
                      baseline);
        }
    }
}

/* Turns the place that a label is about into the label's corner. A line leads to one that had to
 * make way. False if it has no room. */
static bool place_label(painter *paint, const od_mark *mark, od_vec3 *place) {
    const od_render_def *def = paint->picture->def;
    od_screen_point size = od_text_extent(mark->text, mark->size * def->scale);
    od_screen_rect label = {place->x - size.x / 2, place->y - size.y - 2 * def->scale, size.x,
                            size.y};
    double wanted = label.y;
    if (!od_place_label(&paint->labels, (od_screen_rect){0, 0, def->width, def->height}, &label)) {
        return false;
    }
    if (label.y != wanted) {
        paint->color.alpha /= 2;
        od_vec3 edge = {place->x, label.y < wanted ? label.y + size.y : label.y, place->z};
        add_line(paint, *place, edge, def->scale);
    }
    *place = od_v3(label.x, label.y, place->z);
    return true;
}

/* A label may be in front of anything. */
static void add_backing(painter *paint, const od_mark *mark, od_vec3 corner) {
    double scale = paint->picture->def->scale;
    od_screen_point size = od_text_extent(mark->text, mark->size * scale);
    od_vec3 left = od_add(corner, od_v3(0, size.y / 2, 0));
    add_box(paint, left, od_add(left, od_v3(size.x, 0, 0)), 2 * scale, size.y / 2, 2 * scale);
}

/* Light text gets a shadow or a backing, to be read against the sky. */
static void add_text(painter *paint, const od_mark *mark, od_vec3 corner) {
    od_marks *marks = paint->marks;
    if (!marks->font) {
        marks->font = od_font_open();
        if (!marks->font) {
            paint->failed = true;
            return;
        }
        od_font_begin(marks->font);
    }
    double scale = paint->picture->def->scale;
    if (mark->layer != OD_ON_SCREEN && !place_label(paint, mark, &corner)) {
        return;
    }
    bool is_light = mark->color.red + mark->color.green + mark->color.blue > 1.2;
    if (is_light) {
        paint->color = (od_color){0, 0, 0, 0.55 * mark->color.alpha};
        if (mark->layer == OD_ON_SCREEN) {
            add_characters(paint, od_add(corner, od_v3(scale, scale, 0)), mark->text,
                           mark->size * scale);
        } else {
            add_backing(paint, mark, corner);
        }
    }
    paint->color = mark->color;
    add_characters(paint, corner, mark->text, mark->size * scale);
}

/* Marks move a little toward the eye, so that those which lie on a surface show. */
static void to_clip(od_picture *picture, od_vec3 point, vec4 clip) {
    const float share_of_the_way = 0.004F;
    vec4 world = {0, 0, 0, 1};
    od_store_vec3(world, od_picture_place(picture, point));
    if (od_picture_has_perspective(picture)) {
        glm_vec3_lerp(world, picture->block.eye, share_of_the_way, world);
    }
    glm_mat4_mulv(picture->block.world_to_clip, world, clip);
}

/* Cuts a line down to what is near the view. False if nothing is left. */
static bool clip_line(vec4 ends[2]) {
    /* The near plane, and four sides that are twice as wide as the picture. */
    static const float planes[5][4] = {
        {0, 0, 1, 1}, {1, 0, 0, 2}, {-1, 0, 0, 2}, {0, 1, 0, 2}, {0, -1, 0, 2}};
    for (int i = 0; i < OD_COUNT_OF(planes); i++) {
        vec4 plane = {planes[i][0], planes[i][1], planes[i][2], planes[i][3]};
        float first = glm_vec4_dot(plane, ends[0]), second = glm_vec4_dot(plane, ends[1]);
        if (first < 0 && second < 0) {
            return false;
        }
        if (first < 0 || second < 0) {
            glm_vec4_lerp(ends[0], ends[1], first / (first - second), ends[first < 0 ? 0 : 1]);
        }
    }
    return true;
}

static bool find_places(od_picture *picture, const od_mark *mark, od_vec3 places[3]) {
    const od_render_def *def = picture->def;
    bool is_line = mark->kind == OD_MARK_LINE || mark->kind == OD_MARK_ARROW;
    int count = mark->kind == OD_MARK_TRIANGLE ? 3 : is_line ? 2 : 1;
    if (mark->layer == OD_ON_SCREEN) {
        for (int i = 0; i < 3; i++) {
            places[i] = od_scale(mark->points[i], def->scale);
        }
        return true;
    }
    vec4 clip[3];
    for (int i = 0; i < count; i++) {
        to_clip(picture, mark->points[i], clip[i]);
    }
    if (is_line && !clip_line(clip)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        double w = clip[i][3];
        if (!(w > 0)) {
            return false;
        }
        places[i] = od_v3((1 + clip[i][0] / w) * def->width / 2,
                          (1 - clip[i][1] / w) * def->height / 2, clip[i][2] / w);
    }
    return true;
}

/* Draws the triangles so far. */
static void flush(painter *paint) {
    od_marks *marks = paint->marks;
    if (marks->vertices.count > 0 && !paint->failed) {
        glBufferData(GL_ARRAY_BUFFER, marks->vertices.count * sizeof(od_mark_vertex),
                     marks->vertices.items, GL_STREAM_DRAW);
        glDrawArrays(GL_TRIANGLES, 0, marks->vertices.count);
        od_picture_count_call(paint->picture, marks->vertices.count / 3);
    }
    marks->vertices.count = 0;
}

/* It is sent anew each time, since an image on the screen is seldom the same for long. */
static void draw_image(painter *paint, const od_image *image, od_vec3 from, od_vec3 to) {
    flush(paint);
    GLint glyphs = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &glyphs);
    glBindTexture(GL_TEXTURE_2D, paint->marks->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, od_image_width(image), od_image_height(image), 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, od_image_pixels(image));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    for (int i = 0; i < 6; i++) {
        int right = quad_corners[i][0], down = quad_corners[i][1];
        add_vertex(paint, od_v3(right ? to.x : from.x, down ? to.y : from.y, 0), right, down,
                   image_box);
    }
    flush(paint);
    glBindTexture(GL_TEXTURE_2D, glyphs);
}

static void add_mark(painter *paint, const od_mark *mark) {
    od_vec3 places[3] = {{0}};
    if (!find_places(paint->picture, mark, places)) {
        return;
    }
    double size = mark->size * paint->picture->def->scale;
    paint->color = mark->color;
    switch (mark->kind) {
    case OD_MARK_POINT:
        add_line(paint, places[0], places[0], size);
        break;
    case OD_MARK_LINE:
        add_line(paint, places[0], places[1], size);
        break;
    case OD_MARK_ARROW:
        add_arrow(paint, places[0], places[1], size);
        break;
    case OD_MARK_TRIANGLE:
        add_triangle(paint, places);
        break;
    case OD_MARK_PANEL: {
        double middle = (places[0].y + places[1].y) / 2;
        add_box(paint, od_v3(places[0].x, middle, 0), od_v3(places[1].x, middle, 0), 0,
                fabs(places[1].y - middle), size);
        break;
    }
    case OD_MARK_TEXT:
        add_text(paint, mark, places[0]);
        break;
    case OD_MARK_IMAGE:
        draw_image(paint, mark->image, places[0], places[1]);
        break;
    }
}

static void bind_buffer(od_marks *marks) {
    if (!marks->vertex_array) {
        glGenVertexArrays(1, &marks->vertex_array);
        glGenBuffers(1, &marks->buffer);
        glGenTextures(1, &marks->texture);
    }
    glBindVertexArray(marks->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, marks->buffer);
    od_point_attribute(0, 3, sizeof(od_mark_vertex), offsetof(od_mark_vertex, position));
    od_point_attribute(1, 2, sizeof(od_mark_vertex), offsetof(od_mark_vertex, offset));
    od_point_attribute(2, 3, sizeof(od_mark_vertex), offsetof(od_mark_vertex, box));
    od_point_attribute(3, 4, sizeof(od_mark_vertex), offsetof(od_mark_vertex, color));
}

bool od_marks_draw(od_marks *marks, od_picture *picture) {
    const od_sketch *sketch = picture->def->sketch;
    int count = od_sketch_mark_count(sketch);
    if (count == 0) {
        return true;
    }
    if (!od_programs_use(picture->programs, OD_MARKS_PROGRAM)) {
        return false;
    }
    bind_buffer(marks);
    if (marks->font) {
        od_font_begin(marks->font);
    }
    glDisable(GL_CULL_FACE);
    glEnable(GL_DEPTH_CLAMP);
    painter paint = {.marks = marks, .picture = picture};
    for (od_mark_layer layer = OD_IN_WORLD; layer <= OD_ON_SCREEN; layer++) {
        (layer == OD_IN_WORLD ? glEnable : glDisable)(GL_DEPTH_TEST);
        for (int i = 0; i < count; i++) {
            const od_mark *mark = od_sketch_mark(sketch, i);
            if (mark->layer == layer) {
                add_mark(&paint, mark);
            }
        }
        flush(&paint);
    }
    od_array_free(&paint.labels);
    return !paint.failed;
}

void od_marks_free(od_marks *marks) {
    glDeleteVertexArrays(1, &marks->vertex_array);
    glDeleteBuffers(1, &marks->buffer);
    glDeleteTextures(1, &marks->texture);
    od_font_free(marks->font);
    od_array_free(&marks->vertices);
}
