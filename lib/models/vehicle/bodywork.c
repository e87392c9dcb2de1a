/* The ready vehicles' shapes, and the windows and lamps that are only drawn. */
#include "models/vehicle/kit.h"

#include <odeon/object.h>
#include <odeon/shape.h>

#define GLASS 0x1d2a36
#define DARK 0x2b2d31
#define HEADLAMP 0xfff4d6
#define TAIL_LAMP 0x7d0f12
#define PROUD 0.006 /* m that trim stands out from a panel */

/* A slice across the bodywork, seen from the side. */
typedef struct level {
    double z, back, front, width;
} level;

typedef struct block {
    level lower, upper;
} block;

static od_shape *create_hull(od_kit *made, block form) {
    od_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        level at = i < 4 ? form.lower : form.upper;
        corners[i] = od_v3(i % 2 ? at.front : at.back, (i & 2 ? 0.5 : -0.5) * at.width, at.z);
    }
    od_shape *hull = od_retain(od_convex_create(corners, 8, 8));
    made->failed = made->failed || !hull;
    return hull;
}

static void add_part(od_kit *made, block form) {
    made->parts[made->chassis.collider_count++] =
        (od_collider){create_hull(made, form), od_pose_identity(), OD_NO_MATERIAL};
}

static void add_trim(od_kit *made, block form, double y, uint32_t color) {
    int index = made->def.trim_count++;
    od_visual_def *trim = made->trim_list[index] = &made->trim[index];
    *trim = od_visual_defaults();
    trim->shape = create_hull(made, form);
    trim->pose.position.y = y;
    trim->color = od_color_hex(color);
}

static level slice(block form, double z) {
    level from = form.lower, to = form.upper;
    double share = (z - from.z) / (to.z - from.z);
    return (level){z, from.back + share * (to.back - from.back),
                   from.front + share * (to.front - from.front),
                   from.width + share * (to.width - from.width)};
}

/* A band of a block, moved in by these lengths at its back, its front and each side. */
static block inset(block form, double bottom, double top, double back, double front, double side) {
    block band = {slice(form, bottom), slice(form, top)};
    for (int i = 0; i < 2; i++) {
        level *at = i ? &band.upper : &band.lower;
        *at = (level){at->z, at->back + back, at->front - front, at->width - 2 * side};
    }
    return band;
}

static void add_windows(od_kit *made, block cabin, double bottom, double top) {
    add_trim(made, inset(cabin, bottom, top, -PROUD, -PROUD, 0.09), 0, GLASS);
    add_trim(made, inset(cabin, bottom, top, 0.22, 0.14, -PROUD), 0, GLASS);
}

/* A pair on the front of a block, or on its back. */
static void add_lamps(od_kit *made, block form, double bottom, double top, bool in_front) {
    const double width = 0.34;
    block lamp = inset(form, bottom, top, in_front ? 0.3 : -PROUD, in_front ? -PROUD : 0.3, 0);
    double y = lamp.upper.width / 2 - 0.7 * width;
    lamp.lower.width = lamp.upper.width = width;
    add_trim(made, lamp, y, in_front ? HEADLAMP : TAIL_LAMP);
    add_trim(made, lamp, -y, in_front ? HEADLAMP : TAIL_LAMP);
}

static void add_skirt(od_kit *made, block form, double top) {
    add_trim(made, inset(form, form.lower.z - PROUD, top, -PROUD, -PROUD, -PROUD), 0, DARK);
}

void od_kit_shape_saloon(od_kit *made) {
    const block sill = {{0.26, -2.3, 2.0, 1.56}, {0.55, -2.45, 2.1, 1.66}};
    const block waist = {sill.upper, {0.92, -2.38, 1.9, 1.6}};
    const block cabin = {{0.92, -1.85, 0.95, 1.56}, {1.42, -1.15, 0.15, 1.24}};
    add_part(made, sill);
    add_part(made, waist);
    add_part(made, cabin);
    add_skirt(made, sill, 0.4);
    add_lamps(made, waist, 0.66, 0.8, true);
    add_lamps(made, waist, 0.7, 0.84, false);
    add_windows(made, cabin, 0.97, 1.36);
}

void od_kit_shape_offroader(od_kit *made) {
    const block sill = {{0.46, -1.85, 1.85, 1.5}, {0.7, -2.15, 2.05, 1.66}};
    const block waist = {sill.upper, {1.2, -2.15, 1.95, 1.66}};
    const block cabin = {{1.2, -2.1, 0.75, 1.62}, {1.85, -2.0, 0.35, 1.44}};
    add_part(made, sill);
    add_part(made, waist);
    add_part(made, cabin);
    add_skirt(made, sill, 0.7);
    add_lamps(made, waist, 0.92, 1.1, true);
    add_lamps(made, waist, 0.94, 1.1, false);
    add_windows(made, cabin, 1.28, 1.75);
}

void od_kit_shape_truck(od_kit *made) {
    const block frame = {{0.55, -3.3, 2.4, 1.1}, {1.08, -3.3, 2.4, 1.1}};
    const block cab = {{1.08, 0.2, 2.5, 2.4}, {2.1, 0.2, 2.5, 2.4}};
    const block roof = {cab.upper, {3.4, 0.2, 2.1, 2.25}};
    add_part(made, frame);
    add_part(made, cab);
    add_part(made, roof);
    add_skirt(made, frame, 1.08 + PROUD);
    add_lamps(made, cab, 1.2, 1.42, true);
    add_trim(made, inset(cab, 1.2, 1.95, 1, -PROUD, 0.55), 0, DARK);
    add_trim(made, inset(roof, 2.15, 2.95, 1, -PROUD, 0.1), 0, GLASS);
    add_trim(made, inset(roof, 2.15, 2.95, 1, 0.14, -PROUD), 0, GLASS);
}

void od_kit_shape_semi_trailer(od_kit *made) {
    const block van = {{1.36, -5.4, 5.4, 2.5}, {3.8, -5.4, 5.4, 2.5}};
    const block frame = {{0.7, -4.9, -1.2, 1.1}, {1.36, -5.2, 0.4, 1.1}};
    add_part(made, van);
    add_part(made, frame);
    add_skirt(made, van, 1.5);
    add_skirt(made, frame, 1.36);
    add_lamps(made, van, 1.55, 1.75, false);
}

void od_kit_shape_rover(od_kit *made) {
    const block belly = {{0.12, -0.33, 0.33, 0.44}, {0.24, -0.46, 0.46, 0.44}};
    const block deck = {belly.upper, {0.38, -0.42, 0.38, 0.44}};
    add_part(made, belly);
    add_part(made, deck);
    add_skirt(made, belly, 0.24);
    add_trim(made, inset(deck, 0.3, 0.38 + PROUD, 0.06, 0.12, 0.05), 0, DARK);
    add_trim(made, inset(deck, 0.29, 0.34, 0.3, -PROUD, 0.08), 0, GLASS);
}
