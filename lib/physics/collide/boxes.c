/* Box against box: the best of the fifteen axes that can separate them, then clipping. */
#include "physics/collide/colliders.h"

/* Shares of the smaller box's size. A face keeps the contact until another axis is better by
 * FACE_BIAS, and boxes that share less than GRAZE across the normal pass each other by. */
#define FACE_BIAS 5e-4
#define GRAZE 2e-3

/* A cosine. Edges that are this near to parallel, or a face this near to level, make a manifold. */
#define NEARLY_FLAT 0.98

/* One box seen from the other, in which all is along the axes. */
typedef struct view {
    const od_piece *own;
    double half[3], other_half[3];
    double offset[3];      /* to the other's centre */
    double cosines[3][3];  /* between an own axis and one of the other's */
    double separations[3]; /* along the own axes */
    int face;              /* the greatest of those */
} view;

static void spread_out(od_vec3 v, double values[3]) {
    values[0] = v.x;
    values[1] = v.y;
    values[2] = v.z;
}

/* The cosines must be set. */
static inline void look_from(view *v, const od_piece *own, const od_piece *other) {
    v->own = own;
    spread_out(own->shape->half, v->half);
    spread_out(other->shape->half, v->other_half);
    spread_out(od_piece_inward(own, other->position), v->offset);
    for (int i = 0; i < 3; i++) {
        const double *c = v->cosines[i], *h = v->other_half;
        v->separations[i] = fabs(v->offset[i]) - v->half[i] -
                            (fabs(c[0]) * h[0] + fabs(c[1]) * h[1] + fabs(c[2]) * h[2]);
    }
    v->face = od_greatest_axis(od_v3(v->separations[0], v->separations[1], v->separations[2]));
}

typedef struct edge_pair {
    double separation;
    int own, other; /* the axes that the edges lie along; -1 for no pair */
} edge_pair;

/* The pair of edges that separates the most, if any beats `to_beat`. */
static edge_pair best_edges(const view *v, double to_beat) {
    edge_pair best = {to_beat, -1, -1};
    const double(*c)[3] = v->cosines;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        int i1 = (i + 1) % 3, i2 = (i + 2) % 3;
#pragma GCC unroll 3
        for (int j = 0; j < 3; j++) {
            int j1 = (j + 1) % 3, j2 = (j + 2) % 3;
            double sine_squared = c[i1][j] * c[i1][j] + c[i2][j] * c[i2][j];
            double scaled = fabs(v->offset[i2] * c[i1][j] - v->offset[i1] * c[i2][j]) -
                            v->half[i1] * fabs(c[i2][j]) - v->half[i2] * fabs(c[i1][j]) -
                            v->other_half[j1] * fabs(c[i][j2]) - v->other_half[j2] * fabs(c[i][j1]);
            if (scaled * fabs(scaled) > best.separation * fabs(best.separation) * sine_squared &&
                sine_squared > 1e-10) {
                best = (edge_pair){scaled / sqrt(sine_squared), i, j};
            }
        }
    }
    return best;
}

enum { MOST_CORNERS = 20 };

/* Keeps the part of a polygon whose coordinate along an axis, times `side`, is at most `limit`. */
OD_HOT int cut(const od_vec3 *points, int count, int axis, double side, double limit,
               double overhang, od_vec3 *kept) {
    int kept_count = 0;
    double before = count > 0 ? side * od_component(points[count - 1], axis) - limit : 0;
    for (int i = 0, previous = count - 1; i < count; previous = i++) {
        double excess = side * od_component(points[i], axis) - limit;
        if (od_min(before, excess) < -overhang && od_max(before, excess) > overhang) {
            kept[kept_count++] = od_lerp(points[previous], points[i], before / (before - excess));
        }
        if (excess <= overhang) {
            kept[kept_count++] = points[i];
        }
        before = excess;
    }
    return kept_count;
}

/* A polygon, with room for what a cut leaves of it. */
typedef struct polygon {
    od_vec3 *corners, *spare;
    int count;
} polygon;

/* Cuts it to a band about 0 along an axis, on the sides where the uncut face reaches past that. */
OD_HOT void cut_to_band(polygon *face, int axis, double middle, double reach, double half_width,
                        double overhang) {
    for (int side = 1; side >= -1; side -= 2) {
        if (side * middle + reach > half_width + overhang) {
            int count =
                cut(face->corners, face->count, axis, side, half_width, overhang, face->spare);
            *face = (polygon){face->spare, face->corners, count};
        }
    }
}

/* Clips the other box's nearest face to the own face, in axes with Z out of that face. */
static void clip_to_face(const view *v, double margin, double overhang, od_manifold *manifold) {
    int z = v->face, x = (z + 1) % 3, y = (z + 2) % 3;
    double side = copysign(1, v->offset[z]);
    od_vec3 spans[3];
    for (int j = 0; j < 3; j++) {
        spans[j] = od_scale(od_v3(v->cosines[x][j], v->cosines[y][j], side * v->cosines[z][j]),
                            v->other_half[j]);
    }
    const double *tilts = v->cosines[z];
    int facing = od_greatest_axis(od_vec3_abs(od_v3(tilts[0], tilts[1], tilts[2])));
    od_vec3 middle =
        od_add_scaled(od_v3(v->offset[x], v->offset[y], fabs(v->offset[z]) - v->half[z]),
                      spans[facing], copysign(1, -spans[facing].z));
    od_vec3 first = od_add(spans[(facing + 1) % 3], spans[(facing + 2) % 3]);
    od_vec3 second = od_sub(spans[(facing + 1) % 3], spans[(facing + 2) % 3]);
    od_vec3 room[2][MOST_CORNERS];
    room[0][0] = od_add(middle, first);
    room[0][1] = od_add(middle, second);
    room[0][2] = od_sub(middle, first);
    room[0][3] = od_sub(middle, second);
    polygon face = {room[0], room[1], 4};
    od_vec3 reach = od_vec3_max(od_vec3_abs(first), od_vec3_abs(second));
    cut_to_band(&face, 0, middle.x, reach.x, v->half[x], overhang);
    cut_to_band(&face, 1, middle.y, reach.y, v->half[y], overhang);

    const od_mat3 *axes = &v->own->axes;
    od_mat3 frame = {od_mat3_column(axes, x), od_mat3_column(axes, y),
                     od_scale(od_mat3_column(axes, z), side)};
    od_manifold_point many[MOST_CORNERS];
    od_manifold_point *points = face.count > OD_MANIFOLD_POINTS ? many : manifold->points;
    int near = 0;
    for (const od_vec3 *corner = face.corners; corner < face.corners + face.count; corner++) {
        if (corner->z <= margin) {
            od_vec3 midway = od_v3(corner->x, corner->y, v->half[z] + corner->z / 2);
            points[near++] = (od_manifold_point){
                od_add(v->own->position, od_mat3_apply(&frame, midway)), corner->z};
        }
    }
    manifold->normal = frame.z;
    manifold->count = near;
    if (near > OD_MANIFOLD_POINTS) {
        od_keep_best_points(manifold, points, near, 2 * overhang);
    } else if (points == many) {
        memcpy(manifold->points, many, sizeof manifold->points);
    }
}

/* The middle of the edge along an axis that lies farthest in a direction. */
static od_vec3 farthest_edge(const od_piece *box, int axis, od_vec3 direction) {
    od_vec3 corner = od_piece_support(box, direction), along = od_mat3_column(&box->axes, axis);
    return od_add_scaled(corner, along, od_dot(od_sub(box->position, corner), along));
}

/* False if the lines of the edges come closest beyond an end. */
static bool gap_between_edges(const od_piece *a, const od_piece *b, edge_pair edges, od_gap *gap) {
    od_vec3 along_a = od_mat3_column(&a->axes, edges.own);
    od_vec3 along_b = od_mat3_column(&b->axes, edges.other);
    od_vec3 cross = od_cross(along_a, along_b), normal = od_normalize(cross);
    normal = od_scale(normal, copysign(1, od_dot(normal, od_sub(b->position, a->position))));
    od_vec3 middle_a = farthest_edge(a, edges.own, normal);
    od_vec3 offset = od_sub(farthest_edge(b, edges.other, od_negate(normal)), middle_a);
    double on_a = od_dot(od_cross(offset, along_b), cross) / od_length_squared(cross);
    double on_b = od_dot(od_cross(offset, along_a), cross) / od_length_squared(cross);
    *gap =
        od_gap_of_skeletons(a, b, od_add_scaled(middle_a, along_a, on_a), normal, edges.separation);
    return fabs(on_a) <= od_component(a->shape->half, edges.own) &&
           fabs(on_b) <= od_component(b->shape->half, edges.other);
}

static double best_facing(const od_piece *box, od_vec3 normal) {
    return od_vec3_greatest(od_vec3_abs(od_mat3_apply_transposed(&box->axes, normal)));
}

/* Edges that cross meet in one point, unless a face is about to come down on the other box. */
static void touch_edges(const od_piece *a, const od_piece *b, edge_pair edges, const od_gap *gap,
                        double margin, od_manifold *manifold) {
    double parallel =
        fabs(od_dot(od_mat3_column(&a->axes, edges.own), od_mat3_column(&b->axes, edges.other)));
    if (od_max(parallel, od_max(best_facing(a, gap->normal), best_facing(b, gap->normal))) >
        NEARLY_FLAT) {
        od_manifold_around(a, b, gap, margin, manifold);
        return;
    }
    manifold->normal = gap->normal;
    manifold->count = 1;
    manifold->points[0] = od_point_beyond(gap->point_a, 0, gap->normal, gap->distance);
}

/* Whether boxes that lie square to each other meet only edge to edge, as one that slides over a
 * floor of others meets the next. Pushing on it there would trip it. */
static bool only_graze(const view *v, double graze) {
    for (int step = 1; step <= 2; step++) {
        int axis = (v->face + step) % 3;
        const double *c = v->cosines[axis];
        if (v->separations[axis] > -graze &&
            od_vec3_greatest(od_vec3_abs(od_v3(c[0], c[1], c[2]))) > 1 - 1e-5) {
            return true;
        }
    }
    return false;
}

int od_collide_boxes(const od_piece *a, const od_piece *b, double margin, od_manifold *manifolds) {
    view from_a, from_b;
    for (int i = 0; i < 3; i++) {
        spread_out(od_mat3_apply_transposed(&b->axes, od_mat3_column(&a->axes, i)),
                   from_a.cosines[i]);
        for (int j = 0; j < 3; j++) {
            from_b.cosines[j][i] = from_a.cosines[i][j];
        }
    }
    look_from(&from_a, a, b);
    look_from(&from_b, b, a);
    double size = od_min(a->size, b->size);
    double over_a = from_a.separations[from_a.face], over_b = from_b.separations[from_b.face];
    double over_faces = od_max(over_a, over_b);
    if (over_faces > margin) {
        return 0;
    }
    /* Across a gap, a bias that large would turn the normal by degrees. */
    double bias = over_faces > 0 ? 1e-7 * size + 2e-5 * over_faces : FACE_BIAS * size;
    edge_pair edges = best_edges(&from_a, over_faces + bias);
    if (edges.own >= 0 && edges.separation > margin) {
        return 0;
    }

    /* The larger box is the likelier to be lain on, so its face is the one preferred. */
    bool b_is_larger = od_length_squared(b->shape->half) > od_length_squared(a->shape->half);
    const view *face = over_b + (b_is_larger ? bias : -bias) > over_a ? &from_b : &from_a;
    if (over_faces > -GRAZE * size &&
        (only_graze(&from_a, GRAZE * size) || only_graze(&from_b, GRAZE * size))) {
        return 0;
    }
    if (edges.own >= 0) {
        od_gap gap;
        if (gap_between_edges(a, b, edges, &gap)) {
            touch_edges(a, b, edges, &gap, margin, manifolds);
            return 1;
        }
    } else {
        clip_to_face(face, margin, 1e-4 * size, manifolds);
        if (manifolds->count > 0 && od_manifold_separation(manifolds) <= over_faces + 2 * bias) {
            manifolds->normal = face == &from_a ? manifolds->normal : od_negate(manifolds->normal);
            return 1;
        }
    }
    /* What comes closest is a corner beside a face or an edge, which no axis above measures. */
    return od_collide_convex(a, b, margin, manifolds);
}
