/* A piece is a shape, or one triangle of a shape, placed in the frame that a pair is worked in.
 * That frame's origin is near the pair, so precision does not depend on where the pair is.
 * A convex piece is a skeleton grown by a rounding. A sphere's skeleton is a point, and a capsule's
 * is a segment. */
#ifndef OD_PHYSICS_COLLIDE_PIECE_H
#define OD_PHYSICS_COLLIDE_PIECE_H

#include "base/inline.h"
#include "geometry/shell.h"

/* A kind of piece beside the types of shape. */
enum { OD_TRIANGLE = OD_SHAPE_ELLIPSOID + 1, OD_PIECE_KINDS };

typedef struct od_piece {
    int kind;
    const od_shape *shape; /* NULL for a triangle */
    od_vec3 position;      /* of the shape's origin; a triangle's is its first corner */
    union {
        od_mat3 axes;
        od_vec3 corners[3]; /* of a triangle */
    };
    double rounding;
    double size; /* a length that tolerances are shares of */
} od_piece;

/* The position of the shape that is likely to be the smaller. */
static inline od_vec3 od_pair_origin(const od_shape *a, const od_pose *pose_a, const od_shape *b,
                                     const od_pose *pose_b) {
    const od_pose *poses[2] = {pose_a, pose_b};
    int is_smaller = b->half.x < a->half.x; /* bitwise from here on, to spare branches */
    return poses[(od_shape_is_convex(a) ^ 1) | (od_shape_is_convex(b) & is_smaller)]->position;
}

OD_HOT void od_place_shape(od_piece *piece, const od_shape *shape, const od_pose *pose,
                           od_vec3 origin) {
    piece->kind = shape->type;
    piece->shape = shape;
    piece->position = od_sub(pose->position, origin);
    od_quat turn = pose->rotation;
    bool is_square = (shape->type == OD_SHAPE_SPHERE) |
                     (turn.x * turn.x + turn.y * turn.y + turn.z * turn.z == 0);
    piece->axes = is_square ? (od_mat3){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}} : od_mat3_from_quat(turn);
    piece->rounding = shape->rounding;
    piece->size = od_shape_scale(shape);
}

static inline void od_place_triangle(od_piece *piece, od_vec3 a, od_vec3 b, od_vec3 c) {
    piece->kind = OD_TRIANGLE;
    piece->shape = NULL;
    piece->position = piece->corners[0] = a;
    piece->corners[1] = b;
    piece->corners[2] = c;
    piece->rounding = 0;
    piece->size =
        od_vec3_greatest(od_vec3_max(od_vec3_abs(od_sub(b, a)), od_vec3_abs(od_sub(c, a))));
}

static inline bool od_piece_is_shell(const od_piece *piece) {
    return piece->kind == OD_SHAPE_MESH || piece->kind == OD_SHAPE_HEIGHTFIELD;
}

/* Between the working frame and a shape's own. */
static inline od_vec3 od_piece_inward(const od_piece *piece, od_vec3 point) {
    return od_mat3_apply_transposed(&piece->axes, od_sub(point, piece->position));
}

static inline od_vec3 od_piece_outward(const od_piece *piece, od_vec3 point) {
    return od_add(piece->position, od_mat3_apply(&piece->axes, point));
}

/* A triangle of a shell, in the shell's working frame. */
void od_place_shell_triangle(od_piece *piece, const od_piece *shell, const od_triangle *triangle);

void od_piece_shift(od_piece *piece, od_vec3 offset);

/* The piece in a frame with the axes of another, and its own position as the origin. */
od_piece od_piece_aligned_with(const od_piece *piece, const od_piece *other);

od_bounds od_piece_bounds(const od_piece *piece);

/* A point well inside a convex piece. */
od_vec3 od_piece_center(const od_piece *piece);

/* A point of the skeleton that lies farthest along a direction of any length. */
static inline od_vec3 od_piece_support(const od_piece *piece, od_vec3 direction) {
    const od_shape *shape = piece->shape;
    if (piece->kind == OD_TRIANGLE) {
        return piece->corners[od_farthest_point(piece->corners, 3, direction)];
    }
    if (piece->kind <= OD_SHAPE_CAPSULE) {
        return od_add_scaled(piece->position, piece->axes.z,
                             copysign(shape->half_length, od_dot(piece->axes.z, direction)));
    }
    od_vec3 local = od_mat3_apply_transposed(&piece->axes, direction);
    if (piece->kind == OD_SHAPE_BOX) {
        local = od_v3(copysign(shape->half.x, local.x), copysign(shape->half.y, local.y),
                      copysign(shape->half.z, local.z));
    } else if (piece->kind == OD_SHAPE_CYLINDER) {
        double radial = sqrt(local.x * local.x + local.y * local.y);
        double stretch = radial > 1e-100 ? shape->radius / radial : 0;
        local = od_v3(local.x * stretch, local.y * stretch, copysign(shape->half_length, local.z));
    } else if (piece->kind == OD_SHAPE_ELLIPSOID) {
        local = od_ellipsoid_support(shape->half, local);
    } else {
        const od_hull *hull = &shape->hull;
        local = hull->vertices[od_hull_support(hull, local)];
    }
    return od_piece_outward(piece, local);
}

/* The same for a unit direction, but where a line or face lies farthest, the middle of it. */
od_vec3 od_piece_tip(const od_piece *piece, od_vec3 direction);

enum { OD_FEATURE_POINTS = 32 };

/* The point, line or face of a skeleton that looks most nearly along some direction. */
typedef struct od_feature {
    int count;
    od_vec3 normal;     /* of a face, outwards; its points run counter-clockwise about this */
    double disc_radius; /* of a cylinder's end, which has four points evenly around its rim */
    double bend_radius; /* of the surface across a line */
    od_vec3 points[OD_FEATURE_POINTS];
} od_feature;

void od_piece_feature(const od_piece *piece, od_vec3 unit_direction, od_feature *feature);

/* Cuts a face down to the edge of it that lies farthest along a direction. */
void od_feature_keep_edge(od_feature *feature, od_vec3 direction);

#endif
