/* Concave meshes for tests, and the ways in which files spoil them. */
#ifndef OD_TEST_CROCKERY_H
#define OD_TEST_CROCKERY_H

#include "base/array.h"
#include "support/dice.h"
#include "support/testing.h"

#include <odeon/shape.h>

/* Three corners for each triangle, wound outwards. */
typedef OD_ARRAY(od_vec3) soup;

static inline void add_corners(soup *s, od_vec3 a, od_vec3 b, od_vec3 c) {
    assert_true(od_array_push(s, a) && od_array_push(s, b) && od_array_push(s, c));
}

static inline void add_quad(soup *s, od_vec3 a, od_vec3 b, od_vec3 c, od_vec3 d) {
    add_corners(s, a, b, c);
    add_corners(s, a, c, d);
}

typedef struct outline_point {
    double radius, z;
} outline_point;

static inline od_vec3 turned_point(outline_point p, int side, int sides, od_pose pose) {
    double angle = 2 * OD_PI * (side % sides) / sides;
    return od_pose_apply(pose, od_v3(p.radius * cos(angle), p.radius * sin(angle), p.z));
}

/* Turns an outline about Z. It runs outwards along the bottom, and up the outside. */
static inline void add_turned(soup *s, const outline_point *outline, int count, int sides,
                              od_pose pose) {
    for (int i = 0; i + 1 < count; i++) {
        for (int side = 0; side < sides; side++) {
            add_quad(s, turned_point(outline[i], side, sides, pose),
                     turned_point(outline[i], side + 1, sides, pose),
                     turned_point(outline[i + 1], side + 1, sides, pose),
                     turned_point(outline[i + 1], side, sides, pose));
        }
    }
}

static inline void add_block(soup *s, od_vec3 low, od_vec3 high) {
    static const int faces[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    od_vec3 c[8];
    for (int i = 0; i < 8; i++) {
        c[i] = od_v3(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z);
    }
    for (int f = 0; f < 6; f++) {
        add_quad(s, c[faces[f][0]], c[faces[f][1]], c[faces[f][2]], c[faces[f][3]]);
    }
}

/* About Z. */
static inline void add_ring(soup *s, double radius, double wire_radius, int sides) {
    enum { MOST_SIDES = 128 };
    outline_point outline[MOST_SIDES + 1];
    for (int i = 0; i <= sides / 2; i++) {
        double angle = 2 * OD_PI * (i % (sides / 2)) / (sides / 2.0);
        outline[i] = (outline_point){radius + wire_radius * cos(angle), wire_radius * sin(angle)};
    }
    add_turned(s, outline, sides / 2 + 1, sides, od_pose_identity());
}

/* A tapered cup that stands on Z = 0. With no wall it is a single sheet. */
static const double CUP_FOOT = 0.025, CUP_MOUTH = 0.04, CUP_HEIGHT = 0.09;

static inline void add_cup(soup *s, double wall, int sides) {
    const outline_point outline[] = {
        {0, 0},
        {CUP_FOOT, 0},
        {CUP_MOUTH, CUP_HEIGHT},
        {CUP_MOUTH - wall, CUP_HEIGHT},
        {CUP_FOOT - wall + (CUP_MOUTH - CUP_FOOT) * wall / CUP_HEIGHT, wall},
        {0, wall},
    };
    add_turned(s, outline, wall > 0 ? 6 : 3, sides, od_pose_identity());
}

typedef enum flaw {
    FLAWLESS,
    INSIDE_OUT,
    MIXED_WINDINGS,
    DOUBLE_SIDED,
    UNWELDED,    /* each triangle has corners of its own, a micrometre off */
    T_JUNCTIONS, /* some triangles are split, and their neighbours are not */
    HOLED,       /* a triangle is missing */
    FLAW_COUNT,
} flaw;

static const char *const flaw_names[] = {
    "flawless", "inside out", "mixed windings", "double-sided", "unwelded", "T-junctions", "holed"};

static inline void add_flawed(soup *s, const od_vec3 c[3], flaw kind, dice *d) {
    bool by_chance = roll(d, 0, 1) < 0.4;
    if (kind == UNWELDED) {
        od_vec3 a = od_add(c[0], roll_vector(d, -1e-6, 1e-6));
        od_vec3 b = od_add(c[1], roll_vector(d, -1e-6, 1e-6));
        add_corners(s, a, b, od_add(c[2], roll_vector(d, -1e-6, 1e-6)));
    } else if (kind == T_JUNCTIONS && by_chance) {
        add_corners(s, c[0], c[1], od_lerp(c[1], c[2], 0.3));
        add_corners(s, c[0], od_lerp(c[1], c[2], 0.3), c[2]);
    } else if (kind == INSIDE_OUT || (kind == MIXED_WINDINGS && by_chance)) {
        add_corners(s, c[0], c[2], c[1]);
    } else {
        add_corners(s, c[0], c[1], c[2]);
    }
    if (kind == DOUBLE_SIDED) {
        add_corners(s, c[0], c[2], c[1]);
    }
}

/* Empties the soup. */
static inline const od_shape *mesh_of_soup(soup *s, flaw kind) {
    soup flawed = {0};
    dice d = {kind};
    int missing = kind == HOLED ? s->count / 9 * 3 : -1;
    for (int i = 0; i < s->count; i += 3) {
        const od_vec3 *c = &s->items[i];
        bool has_area = od_length(od_cross(od_sub(c[1], c[0]), od_sub(c[2], c[0]))) > 1e-16;
        if (has_area && i != missing) {
            add_flawed(&flawed, c, kind, &d);
        }
    }
    OD_ARRAY(uint32_t) indices = {0};
    for (int i = 0; i < flawed.count; i++) {
        assert_true(od_array_push(&indices, (uint32_t)i));
    }
    od_mesh_shape_def def = od_mesh_shape_defaults();
    def.vertices = flawed.items;
    def.vertex_count = flawed.count;
    def.indices = indices.items;
    def.triangle_count = flawed.count / 3;
    const od_shape *mesh = od_mesh_shape_create(&def);
    od_array_free(&indices);
    od_array_free(&flawed);
    od_array_free(s);
    assert_made(mesh);
    return mesh;
}

static inline const od_shape *make_cup(double wall, int sides, flaw kind) {
    soup s = {0};
    add_cup(&s, wall, sides);
    return mesh_of_soup(&s, kind);
}

static inline const od_shape *make_ring(double radius, double wire_radius, int sides, flaw kind) {
    soup s = {0};
    add_ring(&s, radius, wire_radius, sides);
    return mesh_of_soup(&s, kind);
}

#endif
