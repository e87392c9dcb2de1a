/* The distance between convex pieces, by the method of Gilbert, Johnson and Keerthi. */
#include "physics/collide/gap.h"

enum { MOST_STEPS = 64 };

typedef struct simplex {
    od_difference corners[4];
    double weights[4];
    int count;
} simplex;

/* Only faces with the newest corner can be nearer than the face that it was added to. */
static od_vec3 nearest_on_tetrahedron(simplex *s) {
    od_vec3 apex = s->corners[3].point, nearest = od_vec3_all(0);
    double least = INFINITY;
    for (int k = 0; k < 4; k++) {
        s->weights[k] = 0.25;
    }
    for (int k = 0; k < 3; k++) {
        int first = (k + 1) % 3, second = (k + 2) % 3;
        od_vec3 b = s->corners[first].point, c = s->corners[second].point;
        od_vec3 normal = od_cross(od_sub(b, apex), od_sub(c, apex));
        if (od_dot(normal, apex) * od_dot(normal, od_sub(apex, s->corners[k].point)) > 0) {
            continue;
        }
        double weights[3];
        od_vec3 point = od_nearest_on_triangle(apex, b, c, weights);
        if (od_length_squared(point) < least) {
            least = od_length_squared(point);
            nearest = point;
            s->weights[k] = 0;
            s->weights[3] = weights[0];
            s->weights[first] = weights[1];
            s->weights[second] = weights[2];
        }
    }
    return nearest;
}

/* Returns the point nearest to the origin, and keeps the corners that it needs. */
static od_vec3 shrink_to_nearest(simplex *s) {
    const od_difference *c = s->corners;
    od_vec3 nearest = c[0].point;
    s->weights[0] = 1;
    if (s->count == 2) {
        nearest = od_nearest_on_segment(c[0].point, c[1].point, &s->weights[0], &s->weights[1]);
    } else if (s->count == 3) {
        nearest = od_nearest_on_triangle(c[0].point, c[1].point, c[2].point, s->weights);
    } else if (s->count == 4) {
        nearest = nearest_on_tetrahedron(s);
    }
    int kept = 0;
    for (int k = 0; k < s->count; k++) {
        if (s->weights[k] > 0) {
            s->weights[kept] = s->weights[k];
            s->corners[kept++] = s->corners[k];
        }
    }
    s->count = kept;
    return nearest;
}

/* Most contacts with a box are with one face. That face is the answer if the other piece's nearest
 * point lies over it, and no other face is nearer to that point from inside. */
static bool gap_to_box_face(const od_piece *a, const od_piece *box, od_gap *gap) {
    od_vec3 half = box->shape->half, center = od_piece_inward(box, a->position);
    int axis = od_greatest_axis(od_sub(od_vec3_abs(center), half));
    double side = copysign(1, od_component(center, axis));
    od_vec3 normal = od_scale(od_mat3_column(&box->axes, axis), -side);
    od_vec3 tip = od_piece_support(a, normal), local = od_piece_inward(box, tip);
    double height = side * od_component(local, axis) - od_component(half, axis);
    od_vec3 beyond = od_sub(od_vec3_abs(local), half);
    if (side * od_component(local, axis) < 0 ||
        od_max(od_component(beyond, (axis + 1) % 3), od_component(beyond, (axis + 2) % 3)) >
            od_min(height, 0)) {
        return false;
    }
    *gap = od_gap_of_skeletons(a, box, tip, normal, height);
    return true;
}

static bool gap_by_face(const od_piece *a, const od_piece *b, od_gap *gap) {
    if (b->kind == OD_SHAPE_BOX && gap_to_box_face(a, b, gap)) {
        return true;
    }
    if (a->kind == OD_SHAPE_BOX && gap_to_box_face(b, a, gap)) {
        *gap = od_gap_reversed(gap);
        return true;
    }
    return false;
}

bool od_convex_gap(const od_piece *a, const od_piece *b, od_vec3 guess, double limit, od_gap *gap) {
    if (gap_by_face(a, b, gap)) {
        return gap->distance <= limit;
    }
    od_vec3 normal = od_length_squared(guess) > 1e-100 ? od_normalize(guess) : od_v3(0, 0, 1);
    od_vec3 best_normal = normal;
    double at_least = -INFINITY, at_most = INFINITY, tolerance = 1e-8 * od_min(a->size, b->size);
    simplex s;
    s.count = 0;
    for (int step = 0; step < MOST_STEPS; step++) {
        od_difference farthest = od_farthest_difference(a, b, normal);
        double separation = -od_dot(farthest.point, normal);
        if (separation > at_least) {
            at_least = separation;
            best_normal = normal;
        }
        if (at_least > limit + a->rounding + b->rounding) {
            return false;
        }
        tolerance = od_max(tolerance, 1e-14 * od_vec3_greatest(od_vec3_abs(farthest.point)));
        if (at_most - at_least <= tolerance) {
            break;
        }
        s.corners[s.count++] = farthest;
        od_vec3 nearest = shrink_to_nearest(&s);
        double distance = od_length(nearest);
        if (distance <= tolerance || !(distance < at_most)) {
            break;
        }
        at_most = distance;
        normal = od_scale(nearest, -1 / distance);
    }

    if (at_least > 0) {
        od_vec3 on_a = od_vec3_all(0);
        for (int k = 0; k < s.count; k++) {
            on_a = od_add_scaled(on_a, s.corners[k].on_a, s.weights[k]);
        }
        *gap = od_gap_of_skeletons(a, b, on_a, best_normal, at_least);
    } else {
        *gap = od_least_overlap(a, b, s.corners, s.count, tolerance);
    }
    return gap->distance <= limit;
}
