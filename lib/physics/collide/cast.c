/* Convex shapes carried in a straight line. Most land on the inside of a face, where one support
 * point gives the distance. For the rest, the shape advances to the plane through the closest
 * points, which it cannot pass without touching, until the gap closes. */
#include "physics/collide/cast.h"

#include "geometry/triangle_mesh.h"
#include "physics/collide/colliders.h"
#include "physics/collide/measure.h"

enum { MOST_ADVANCES = 40, MOST_SHRINKINGS = 8 };

/* A share of the moving shape's size: within this it touches, and beyond it overlaps. */
#define TOUCH 1e-6

void od_advance_cast(od_cast *c, const od_piece *target, double travelled, od_vec3 guess) {
    for (int step = 0; step < MOST_ADVANCES && travelled <= c->distance; step++) {
        od_piece moved = *c->moving;
        od_piece_shift(&moved, od_scale(c->direction, travelled));
        od_gap gap;
        if (!od_convex_gap(&moved, target, guess, c->distance - travelled + c->touch, &gap)) {
            return;
        }
        if (travelled == 0 && gap.distance < (c->passes_overlaps ? c->touch : -c->touch)) {
            od_record_overlap(c);
            return;
        }
        double closing = od_dot(c->direction, gap.normal);
        if (closing < 1e-9 && gap.distance > -c->touch) {
            return;
        }
        if (gap.distance <= c->touch) {
            od_manifold candidate;
            od_manifold_around(&moved, target, &gap, 2 * c->touch, &candidate);
            travelled += od_max(gap.distance, 0) / od_max(closing, 0.01);
            if (travelled <= c->distance) {
                /* The middle of a line or face that lands flat, or else the closest point. */
                od_gap middle = candidate.count > 1 ? od_deepest_gap(&candidate, 1, c->touch) : gap;
                od_record_hit(c, travelled, middle.point_b, od_negate(candidate.normal));
            }
            return;
        }
        travelled += (gap.distance - c->touch / 2) / closing;
        guess = gap.normal;
    }
}

static void cast_at_box(od_cast *c, const od_piece *box) {
    od_vec3 half = box->shape->half, center = od_piece_inward(box, c->moving->position);
    int axis = od_greatest_axis(od_sub(od_vec3_abs(center), half));
    od_vec3 up =
        od_scale(od_mat3_column(&box->axes, axis), copysign(1, od_component(center, axis)));
    od_landing l =
        od_land_on_plane(c, od_add_scaled(box->position, up, od_component(half, axis)), up);
    if (l.distance > c->distance) {
        return;
    }
    od_vec3 beyond = od_sub(od_vec3_abs(od_piece_inward(box, l.point)), half);
    if (od_vec3_greatest(beyond) <= c->touch) {
        od_record_landing(c, &l, up);
    } else {
        od_advance_cast(c, box, 0, od_negate(up));
    }
}

static void cast_at_piece(od_cast *c, const od_piece *target) {
    if (target->kind == OD_SHAPE_PLANE) {
        od_landing l = od_land_on_plane(c, target->position, target->axes.z);
        od_record_landing(c, &l, target->axes.z);
    } else if (target->kind == OD_SHAPE_BOX) {
        cast_at_box(c, target);
    } else if (od_piece_is_shell(target)) {
        od_cast_at_shell(c, target);
    } else {
        od_advance_cast(c, target, 0, od_sub(od_piece_center(target), c->moving->position));
    }
}

/* A mesh is carried one triangle at a time. Those at the back of a solid can meet nothing first. */
static void cast_mesh_at_piece(od_cast *c, const od_piece *target) {
    const od_piece *whole = c->moving;
    od_piece bare = *whole;
    bare.rounding = 0;
    od_gap gap;
    if (od_piece_gap(&bare, target, whole->rounding - c->touch, &gap)) {
        od_record_overlap(c);
    }
    const od_triangle_mesh *mesh = &whole->shape->mesh;
    od_vec3 direction = od_mat3_apply_transposed(&whole->axes, c->direction);
    for (int i = 0; i < mesh->triangle_count && !c->overlaps; i++) {
        od_triangle triangle = od_mesh_triangle_at(mesh, i);
        if (!mesh->triangles[i].closed ||
            od_dot(od_outward_cross(mesh, &triangle), direction) > 0) {
            od_piece piece;
            od_place_shell_triangle(&piece, whole, &triangle);
            piece.rounding = whole->rounding;
            c->moving = &piece;
            cast_at_piece(c, target);
            c->moving = whole;
        }
    }
}

od_caster od_caster_make(const od_shape *shape, const od_pose *pose, double rounding,
                         od_vec3 direction) {
    od_caster caster = {.origin = pose->position, .direction = direction, .growth = rounding};
    od_place_shape(&caster.piece, shape, pose, pose->position);
    caster.piece.rounding += rounding;
    caster.piece.size = od_min(caster.piece.size, od_length(shape->half)) + rounding;
    return caster;
}

/* Returns the depth, and records the point and normal. */
static double measure_overlap(od_cast *c, const od_caster *caster, const od_piece *target) {
    od_piece bare = caster->piece;
    bare.rounding = bare.shape->rounding;
    od_manifold candidates[OD_MAX_MANIFOLDS];
    int count = od_collide_pieces(&bare, target, caster->growth + c->touch, candidates);
    od_gap gap = {.distance = caster->growth, .normal = c->direction};
    if (count > 0) {
        gap = od_deepest_gap(candidates, count, c->touch);
    } else {
        od_piece_gap(&bare, target, INFINITY, &gap);
    }
    od_record_hit(c, 0, gap.point_b, od_negate(gap.normal));
    return od_max(caster->growth - gap.distance, 0);
}

bool od_cast_shape(const od_caster *caster, const od_shape *shape, const od_pose *pose,
                   od_hit *hit) {
    od_piece target;
    od_place_shape(&target, shape, pose, caster->origin);
    od_cast c = {.moving = &caster->piece,
                 .direction = caster->direction,
                 .touch = TOUCH * caster->piece.size,
                 .distance = hit->distance};
    (caster->piece.kind == OD_SHAPE_MESH ? cast_mesh_at_piece : cast_at_piece)(&c, &target);
    if (c.found) {
        hit->depth = c.overlaps ? measure_overlap(&c, caster, &target) : 0;
        hit->distance = c.distance;
        hit->point = od_add(c.point, caster->origin);
        hit->normal = c.normal;
    }
    return c.found;
}

od_ball od_inscribed_sphere(const od_shape *shape) {
    return (od_ball){shape->incenter, shape->inradius};
}

bool od_cast_inscribed_sphere(double radius, od_vec3 from, od_vec3 to, const od_shape *shape,
                              const od_pose *pose, double *fraction) {
    double length = od_distance(from, to);
    od_pose start = od_pose_make(from, od_quat_identity());
    od_piece moving, target;
    od_place_shape(&target, shape, pose, from);
    for (int shrinkings = 0; shrinkings <= MOST_SHRINKINGS && length > 0; shrinkings++) {
        od_shape ball = {.type = OD_SHAPE_SPHERE,
                         .radius = radius,
                         .rounding = radius,
                         .inradius = od_max(radius, 1e-6)};
        od_place_shape(&moving, &ball, &start, from);
        od_cast c = {.moving = &moving,
                     .direction = od_scale(od_sub(to, from), 1 / length),
                     .touch = TOUCH * moving.size,
                     .passes_overlaps = true,
                     .distance = length};
        cast_at_piece(&c, &target);
        if (c.found) {
            *fraction = c.distance / length;
        }
        if (c.found || !c.passed) {
            return c.found;
        }
        radius /= 2;
    }
    return false;
}
