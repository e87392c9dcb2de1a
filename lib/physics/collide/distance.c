/* The gap between any two shapes. */
#include "physics/collide/colliders.h"
#include "physics/collide/measure.h"

typedef struct nearest_search {
    const od_piece *shell, *other;
    bool found;
    od_gap gap; /* from the shell to the other */
} nearest_search;

static double measure_triangle(const od_triangle *triangle, double limit, void *context) {
    nearest_search *search = context;
    od_piece piece;
    od_place_shell_triangle(&piece, search->shell, triangle);
    od_gap gap;
    if (!od_piece_gap(&piece, search->other, limit, &gap)) {
        return limit;
    }
    search->found = true;
    search->gap = gap;
    return gap.distance;
}

static bool gap_from_shell(const od_piece *shell, const od_piece *other, double limit,
                           od_gap *gap) {
    /* How deep an overlap is depends on the neighbouring triangles, as contacts know. */
    od_manifold manifolds[OD_MAX_MANIFOLDS];
    int count = od_collide_pieces(shell, other, 0, manifolds);
    if (count > 0) {
        *gap = od_deepest_gap(manifolds, count, 0);
        return gap->distance <= limit;
    }
    if (limit <= 0) {
        return false;
    }
    if (shell->kind == OD_SHAPE_MESH && od_piece_is_shell(other)) {
        return od_gap_between_shells(shell, other, limit, gap);
    }
    od_piece local = od_piece_aligned_with(other, shell);
    od_piece_shift(&local, od_piece_inward(shell, other->position));
    od_probe probe = od_probe_around(od_piece_bounds(&local));
    nearest_search search = {.shell = shell, .other = other};
    od_shell(shell->shape)->probe(shell->shape, &probe, limit, measure_triangle, &search);
    *gap = search.gap;
    return search.found;
}

static bool gap_to_plane(const od_piece *a, const od_piece *plane, double limit, od_gap *gap) {
    od_vec3 normal = od_negate(plane->axes.z), tip;
    if (od_piece_is_shell(a)) {
        od_vec3 local = od_mat3_apply_transposed(&a->axes, normal);
        const od_shape *outline = od_shape_is_concave(a->shape) ? a->shape->mesh.hull : a->shape;
        tip = od_piece_outward(a, od_shape_support(outline, local));
    } else {
        tip = od_piece_tip(a, normal);
    }
    *gap = od_gap_of_skeletons(a, plane, tip, normal, od_dot(od_sub(plane->position, tip), normal));
    return gap->distance <= limit;
}

bool od_piece_gap(const od_piece *a, const od_piece *b, double limit, od_gap *gap) {
    if (b->kind == OD_SHAPE_PLANE) {
        return a->kind != OD_SHAPE_PLANE && gap_to_plane(a, b, limit, gap);
    }
    if (od_piece_is_shell(a) && (a->kind == OD_SHAPE_MESH || b->kind != OD_SHAPE_MESH)) {
        return gap_from_shell(a, b, limit, gap);
    }
    if (a->kind != OD_SHAPE_PLANE && !od_piece_is_shell(b)) {
        return od_convex_gap(a, b, od_sub(od_piece_center(b), od_piece_center(a)), limit, gap);
    }
    od_gap reversed;
    if (!od_piece_gap(b, a, limit, &reversed)) {
        return false;
    }
    *gap = od_gap_reversed(&reversed);
    return true;
}

bool od_measure_gap(const od_shape *a, const od_pose *pose_a, const od_shape *b,
                    const od_pose *pose_b, double limit, od_gap *gap) {
    od_vec3 origin = od_pair_origin(a, pose_a, b, pose_b);
    od_piece piece_a, piece_b;
    od_place_shape(&piece_a, a, pose_a, origin);
    od_place_shape(&piece_b, b, pose_b, origin);
    if (!od_piece_gap(&piece_a, &piece_b, limit, gap)) {
        return false;
    }
    gap->point_a = od_add(gap->point_a, origin);
    gap->point_b = od_add(gap->point_b, origin);
    return true;
}
