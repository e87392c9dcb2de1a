/* Closed forms for spheres and capsules. */
#include "physics/collide/colliders.h"

/* Capsules within 10 degrees of each other may touch along a line. */
#define PARALLEL_SINE_SQUARED 0.03

/* Cosines. So may a capsule that meets a box nearly by a face, or lies nearly along an edge. */
#define NEARLY_BY_FACE 0.95
#define NEARLY_ALONG_EDGE 0.98

static int single_point(const od_piece *a, od_vec3 on_a, od_vec3 normal, double separation,
                        od_manifold *manifold) {
    manifold->normal = normal;
    manifold->count = 1;
    manifold->points[0] = od_point_beyond(on_a, a->rounding, normal, separation);
    return 1;
}

/* For skeletons whose closest points are known. If they meet, any way off both will do. */
static int between_points(const od_piece *a, const od_piece *b, od_vec3 on_a, od_vec3 on_b,
                          double margin, od_manifold *manifold) {
    od_vec3 across = od_sub(on_b, on_a);
    double roundings = a->rounding + b->rounding, squared = od_length_squared(across);
    if (squared > (roundings + margin) * (roundings + margin)) {
        return 0;
    }
    double distance = sqrt(squared);
    if (distance > 1e-9 * roundings) {
        return single_point(a, on_a, od_scale(across, 1 / distance), distance - roundings,
                            manifold);
    }
    od_vec3 cross = od_cross(a->axes.z, b->axes.z);
    od_vec3 normal = b->kind == OD_SHAPE_SPHERE         ? od_v3(0, 0, 1)
                     : od_length_squared(cross) > 1e-12 ? od_normalize(cross)
                                                        : b->axes.x;
    return single_point(a, on_a, normal, -roundings, manifold);
}

/* A sphere against a sphere or a capsule. */
int od_collide_spheres(const od_piece *a, const od_piece *b, double margin,
                       od_manifold *manifolds) {
    double half_length = b->shape->half_length;
    double along = od_dot(od_sub(a->position, b->position), b->axes.z);
    od_vec3 on_b =
        od_add_scaled(b->position, b->axes.z, od_clamp(along, -half_length, half_length));
    return between_points(a, b, a->position, on_b, margin, manifolds);
}

/* Adds the rest of the manifold to a closest point. */
static int widen_manifold(const od_piece *a, const od_piece *b, double margin,
                          od_manifold *manifold) {
    od_gap gap = od_deepest_gap(manifold, 1, 0);
    od_manifold_around(a, b, &gap, margin, manifold);
    return 1;
}

int od_collide_capsules(const od_piece *a, const od_piece *b, double margin,
                        od_manifold *manifolds) {
    od_vec3 offset = od_sub(b->position, a->position);
    double half_a = a->shape->half_length, half_b = b->shape->half_length;
    double cosine = od_dot(a->axes.z, b->axes.z), sine_squared = 1 - cosine * cosine;
    double offset_a = od_dot(offset, a->axes.z), offset_b = od_dot(offset, b->axes.z);
    double along_a = sine_squared > 1e-14 ? (offset_a - cosine * offset_b) / sine_squared : 0;
    along_a = od_clamp(along_a, -half_a, half_a);
    double along_b = od_clamp(along_a * cosine - offset_b, -half_b, half_b);
    along_a = od_clamp(along_b * cosine + offset_a, -half_a, half_a);
    if (!between_points(a, b, od_add_scaled(a->position, a->axes.z, along_a),
                        od_add_scaled(b->position, b->axes.z, along_b), margin, manifolds)) {
        return 0;
    }
    return sine_squared < PARALLEL_SINE_SQUARED ? widen_manifold(a, b, margin, manifolds) : 1;
}

static od_vec3 clamp_to_box(od_vec3 point, od_vec3 half) {
    return od_vec3_min(od_vec3_max(point, od_negate(half)), half);
}

int od_collide_sphere_box(const od_piece *a, const od_piece *b, double margin,
                          od_manifold *manifolds) {
    od_vec3 half = b->shape->half, center = od_piece_inward(b, a->position);
    od_vec3 inward = od_sub(clamp_to_box(center, half), center);
    double reach = a->rounding + margin, squared = od_length_squared(inward);
    if (squared > reach * reach) {
        return 0;
    }
    od_vec3 heights = od_sub(od_vec3_abs(center), half);
    int axis = od_greatest_axis(heights);
    double distance = od_component(heights, axis);
    if (distance > 0 && squared > distance * distance) { /* beside an edge or a corner */
        distance = sqrt(squared);
        inward = od_scale(inward, 1 / distance);
    } else {
        inward = od_along_axis(axis, copysign(1, -od_component(center, axis)));
    }
    return single_point(a, a->position, od_mat3_apply(&b->axes, inward), distance - a->rounding,
                        manifolds);
}

int od_collide_sphere_cylinder(const od_piece *a, const od_piece *b, double margin,
                               od_manifold *manifolds) {
    od_vec3 center = od_piece_inward(b, a->position);
    double radial = sqrt(center.x * center.x + center.y * center.y);
    double over_side = radial - b->shape->radius, over_end = fabs(center.z) - b->shape->half_length;
    od_vec3 side = radial > 0 ? od_v3(center.x / radial, center.y / radial, 0) : od_v3(1, 0, 0);
    od_vec3 end = od_v3(0, 0, copysign(1, center.z));
    od_vec3 outward = over_side > over_end ? side : end;
    double distance = od_max(over_side, over_end);
    if (over_side > 0 && over_end > 0) {
        outward = od_add_scaled(od_scale(side, over_side), end, over_end);
        distance = od_length(outward);
        outward = od_scale(outward, 1 / distance);
    }
    if (distance > a->rounding + margin) {
        return 0;
    }
    return single_point(a, a->position, od_mat3_apply(&b->axes, od_negate(outward)),
                        distance - a->rounding, manifolds);
}

/* A capsule's axis in the frame of a box. */
typedef struct axis_in_box {
    od_vec3 middle, direction, half;
    double half_length;
} axis_in_box;

/* Half the rate at which the squared distance to the box grows along the axis. */
static double recession(const axis_in_box *axis, double along) {
    od_vec3 point = od_add_scaled(axis->middle, axis->direction, along);
    return od_dot(od_sub(point, clamp_to_box(point, axis->half)), axis->direction);
}

/* The recession rises in straight stretches, which end where the axis crosses a face's plane. */
static double nearest_along(const axis_in_box *axis) {
    double low = -axis->half_length, high = axis->half_length;
    double at_low = recession(axis, low), at_high = recession(axis, high);
    if (at_low >= 0 || at_high <= 0) {
        return at_low >= 0 ? low : high;
    }
    for (int plane = 0; plane < 6; plane++) {
        double level = od_component(axis->half, plane / 2) * (plane % 2 ? 1 : -1);
        double rate = od_component(axis->direction, plane / 2);
        double along = rate != 0 ? (level - od_component(axis->middle, plane / 2)) / rate : high;
        if (along > low && along < high) {
            double value = recession(axis, along);
            *(value < 0 ? &low : &high) = along;
            *(value < 0 ? &at_low : &at_high) = value;
        }
    }
    return low + (high - low) * at_low / (at_low - at_high);
}

/* The ends of the stretch of the axis that lies over a face. The nearest point is one of them. */
static int capsule_over_face(const od_piece *a, const od_piece *b, const axis_in_box *axis,
                             int face, double side, double margin, od_manifold *manifold) {
    double ends[2] = {-axis->half_length, axis->half_length};
    for (int other = 0; other < 3; other++) {
        double rate = od_component(axis->direction, other);
        if (other != face && fabs(rate) > 1e-9) {
            double middle = -od_component(axis->middle, other) / rate;
            double reach = od_component(axis->half, other) / fabs(rate);
            ends[0] = od_max(ends[0], middle - reach);
            ends[1] = od_min(ends[1], middle + reach);
        }
    }
    if (ends[1] - ends[0] < 1e-4 * a->rounding) {
        return 1;
    }
    int count = 0;
    manifold->normal = od_scale(od_mat3_column(&b->axes, face), -side);
    for (int i = 0; i < 2; i++) {
        od_vec3 point = od_add_scaled(axis->middle, axis->direction, ends[i]);
        double separation =
            side * od_component(point, face) - od_component(axis->half, face) - a->rounding;
        if (separation <= margin) {
            manifold->points[count++] =
                od_point_beyond(od_add_scaled(a->position, a->axes.z, ends[i]), a->rounding,
                                manifold->normal, separation);
        }
    }
    manifold->count = od_max_int(count, 1);
    return 1;
}

int od_collide_capsule_box(const od_piece *a, const od_piece *b, double margin,
                           od_manifold *manifolds) {
    axis_in_box axis = {od_piece_inward(b, a->position),
                        od_mat3_apply_transposed(&b->axes, a->axes.z), b->shape->half,
                        a->shape->half_length};
    od_vec3 extent = od_add_scaled(axis.half, od_vec3_abs(axis.direction), axis.half_length);
    double reach = a->rounding + margin;
    if (od_vec3_greatest(od_sub(od_vec3_abs(axis.middle), extent)) > reach) {
        return 0;
    }
    double along = nearest_along(&axis);
    od_vec3 nearest = od_add_scaled(axis.middle, axis.direction, along);
    od_vec3 outward = od_sub(nearest, clamp_to_box(nearest, axis.half));
    double distance = od_length(outward);
    if (distance > reach) {
        return 0;
    }
    if (distance < 1e-6 * a->rounding) {
        return od_collide_convex(a, b, margin, manifolds);
    }

    outward = od_scale(outward, 1 / distance);
    single_point(a, od_add_scaled(a->position, a->axes.z, along),
                 od_mat3_apply(&b->axes, od_negate(outward)), distance - a->rounding, manifolds);
    int face = od_greatest_axis(od_vec3_abs(outward));
    double facing = od_component(outward, face);
    if (fabs(facing) > 1 - 1e-12) {
        return capsule_over_face(a, b, &axis, face, copysign(1, facing), margin, manifolds);
    }
    bool may_lie_flat = fabs(facing) > NEARLY_BY_FACE ||
                        od_vec3_greatest(od_vec3_abs(axis.direction)) > NEARLY_ALONG_EDGE;
    return may_lie_flat ? widen_manifold(a, b, margin, manifolds) : 1;
}
