/* Convex shapes carried in a straight line. Most land on the inside of a face, where one support
 * point gives the distance. For the rest, the shape advances to the plane through the closest
 * points, which it cannot pass without touching, until the gap closes. */
#include "physics/collide/colliders.h"
#include "physics/collide/measure.h"

enum { MOST_ADVANCES = 40, MOST_WAITING = 32, MOST_SHRINKINGS = 8 };

/* A share of the moving shape's size: within this it touches, and beyond it overlaps. */
#define TOUCH 1e-6

typedef struct cast {
    const od_piece *moving; /* at the start */
    od_vec3 direction;
    double touch;
    bool passes_overlaps; /* what it starts on or in does not count */

    bool found, overlaps;
    bool passed; /* something that it starts on or in */
    double distance;
    od_vec3 point, normal; /* on and out of what is hit */
} cast;

static void record(cast *c, double distance, od_vec3 point, od_vec3 normal) {
    c->found = true;
    c->distance = od_clamp(distance, 0, c->distance);
    c->point = point;
    c->normal = normal;
}

static void record_overlap(cast *c) {
    c->passed = c->passes_overlaps;
    if (!c->passes_overlaps) {
        c->found = c->overlaps = true;
        c->distance = 0;
    }
}

/* How the shape meets a plane. */
typedef struct landing {
    double height;   /* over the plane at the start */
    double distance; /* until it touches: 0 if it starts behind, and INFINITY for never */
    od_vec3 point;   /* of the shape, by then */
} landing;

static inline landing land_on_plane(const cast *c, od_vec3 on_plane, od_vec3 up) {
    od_vec3 tip = od_add_scaled(od_piece_tip(c->moving, od_negate(up)), up, -c->moving->rounding);
    double height = od_dot(od_sub(tip, on_plane), up), closing = -od_dot(c->direction, up);
    if (height < -c->touch || closing < 1e-12) {
        return (landing){height, height < -c->touch ? 0 : INFINITY, tip};
    }
    double distance = od_max(height, 0) / closing;
    return (landing){height, distance, od_add_scaled(tip, c->direction, distance)};
}

static void record_landing(cast *c, const landing *l, od_vec3 up) {
    if (l->height < -c->touch || (c->passes_overlaps && l->height <= c->touch)) {
        record_overlap(c);
    } else if (l->distance <= c->distance && l->distance < INFINITY) {
        record(c, l->distance, l->point, up);
    }
}

/* Nothing may be hit before `travelled`. */
static void advance(cast *c, const od_piece *target, double travelled, od_vec3 guess) {
    od_piece moved = *c->moving;
    for (int step = 0; step < MOST_ADVANCES && travelled <= c->distance; step++) {
        moved.position = od_add_scaled(c->moving->position, c->direction, travelled);
        od_gap gap;
        if (!od_convex_gap(&moved, target, guess, c->distance - travelled + c->touch, &gap)) {
            return;
        }
        if (travelled == 0 && gap.distance < (c->passes_overlaps ? c->touch : -c->touch)) {
            record_overlap(c);
            return;
        }
        double closing = od_dot(c->direction, gap.normal);
        if (closing < 1e-9 && gap.distance > -c->touch) {
            return;
        }
        if (gap.distance <= c->touch) {
            od_manifold patch;
            od_manifold_around(&moved, target, &gap, 2 * c->touch, &patch);
            travelled += od_max(gap.distance, 0) / od_max(closing, 0.01);
            if (travelled <= c->distance) {
                record(c, travelled, od_deepest_gap(&patch, 1, c->touch).point_b,
                       od_negate(patch.normal));
            }
            return;
        }
        travelled += (gap.distance - c->touch / 2) / closing;
        guess = gap.normal;
    }
}

static void cast_at_box(cast *c, const od_piece *box) {
    od_vec3 half = box->shape->half, center = od_piece_inward(box, c->moving->position);
    int axis = od_greatest_axis(od_sub(od_vec3_abs(center), half));
    od_vec3 up =
        od_scale(od_mat3_column(&box->axes, axis), copysign(1, od_component(center, axis)));
    landing l = land_on_plane(c, od_add_scaled(box->position, up, od_component(half, axis)), up);
    if (l.distance > c->distance) {
        return;
    }
    od_vec3 beyond = od_sub(od_vec3_abs(od_piece_inward(box, l.point)), half);
    if (od_vec3_greatest(beyond) <= c->touch) {
        record_landing(c, &l, up);
    } else {
        advance(c, box, 0, od_negate(up));
    }
}

/* A triangle that can be hit only at its rim. These wait, since a face is often hit first. */
typedef struct rim {
    od_vec3 corners[3], up; /* in the shell's frame */
    double soonest;
} rim;

typedef struct shell_cast {
    cast *cast;
    const od_shape *shell;
    od_vec3 center, origin; /* of the shape, and of the working frame in the shell's */
    od_region path;         /* in the shell's frame; it ends behind the plane of the hit so far */
    int waiting_count;
    rim waiting[MOST_WAITING];
} shell_cast;

/* What lies behind the plane of the hit so far cannot come before it. */
static void shorten_path(shell_cast *s) {
    const cast *c = s->cast;
    if (c->found && od_dot(c->normal, c->direction) < 0) {
        s->path.normal = od_negate(c->normal);
        s->path.offset = od_dot(od_add(c->point, s->origin), s->path.normal) - c->touch;
    }
}

static void cast_at_rims(shell_cast *s) {
    cast *c = s->cast;
    for (int i = 0; i < s->waiting_count && !c->overlaps; i++) {
        const rim *r = &s->waiting[i];
        if (r->soonest <= c->distance - (c->found ? c->touch : 0) &&
            !od_region_excludes(&s->path, r->corners)) {
            od_piece triangle;
            od_place_triangle(&triangle, od_sub(r->corners[0], s->origin),
                              od_sub(r->corners[1], s->origin), od_sub(r->corners[2], s->origin));
            advance(c, &triangle, r->soonest, od_negate(r->up));
            shorten_path(s);
        }
    }
    s->waiting_count = 0;
}

static bool lies_over(const od_vec3 corners[3], od_vec3 cross, od_vec3 point) {
    for (int k = 0; k < 3; k++) {
        od_vec3 edge = od_sub(corners[k < 2 ? k + 1 : 0], corners[k]);
        if (od_dot(od_cross(edge, od_sub(point, corners[k])), cross) < 0) {
            return false;
        }
    }
    return true;
}

static void cast_at_triangle(const od_triangle *triangle, void *context) {
    shell_cast *s = context;
    cast *c = s->cast;
    const od_vec3 *corners = triangle->corners;
    od_vec3 cross = od_triangle_cross(corners), on_plane = od_sub(corners[0], s->origin);
    bool behind = od_dot(cross, od_sub(s->center, on_plane)) < 0;
    if (c->overlaps || (behind && s->shell->type == OD_HEIGHTFIELD)) {
        return;
    }
    od_vec3 up = od_scale(cross, (behind ? -1 : 1) / od_length(cross));
    landing l = land_on_plane(c, on_plane, up);
    if (l.distance > c->distance) {
        return;
    }
    if (c->passes_overlaps && l.height <= c->touch && od_dot(c->direction, up) > -0.5) {
        c->passed = true;
    } else if (l.height >= -c->touch && lies_over(corners, cross, od_add(l.point, s->origin))) {
        record_landing(c, &l, up);
        shorten_path(s);
    } else {
        s->waiting[s->waiting_count++] =
            (rim){{corners[0], corners[1], corners[2]}, up, l.distance};
        if (s->waiting_count == MOST_WAITING) {
            cast_at_rims(s);
        }
    }
}

static double probe_triangle(const od_triangle *triangle, __attribute__((unused)) double limit,
                             void *context) {
    shell_cast *s = context;
    if (!od_region_excludes(&s->path, triangle->corners)) {
        cast_at_triangle(triangle, s);
    }
    return s->cast->overlaps ? -1 : s->cast->distance;
}

static void cast_at_shell(cast *c, const od_piece *shell) {
    od_piece moving = od_piece_aligned_with(c->moving, shell);
    cast local = *c;
    local.moving = &moving;
    local.direction = od_mat3_apply_transposed(&shell->axes, c->direction);
    shell_cast s;
    s.cast = &local;
    s.shell = shell->shape;
    s.center = od_piece_center(&moving);
    s.origin = od_piece_inward(shell, c->moving->position);
    s.path = (od_region){0};
    s.waiting_count = 0;

    od_vec3 center = od_add(s.center, s.origin), travel = od_scale(local.direction, c->distance);
    bool on_terrain = shell->kind == OD_HEIGHTFIELD;
    if (on_terrain && center.z >= shell->shape->terrain.base &&
        center.z < od_heightfield_height(shell->shape, center.x, center.y)) {
        record_overlap(c);
        return;
    }
    od_bounds bounds = od_bounds_grown(od_piece_bounds(&moving), c->touch);
    bounds = od_bounds_moved(bounds, s.origin);
    if (on_terrain && fabs(travel.x) + fabs(travel.y) < 2 * shell->shape->terrain.cell_x) {
        s.path.bounds = (od_bounds){od_add(bounds.min, od_vec3_min(travel, od_vec3_all(0))),
                                    od_add(bounds.max, od_vec3_max(travel, od_vec3_all(0)))};
        od_terrain_methods.find(shell->shape, &s.path, cast_at_triangle, &s);
    } else {
        od_probe probe = od_probe_along(bounds, local.direction);
        od_shell(shell->shape)->probe(shell->shape, &probe, c->distance, probe_triangle, &s);
    }
    cast_at_rims(&s);

    c->passed = local.passed;
    if (local.overlaps) {
        record_overlap(c);
    } else if (local.found) {
        record(c, local.distance,
               od_add(c->moving->position, od_mat3_apply(&shell->axes, local.point)),
               od_mat3_apply(&shell->axes, local.normal));
    }
}

static void cast_at_piece(cast *c, const od_piece *target) {
    if (target->kind == OD_PLANE) {
        landing l = land_on_plane(c, target->position, target->axes.z);
        record_landing(c, &l, target->axes.z);
    } else if (target->kind == OD_BOX) {
        cast_at_box(c, target);
    } else if (od_piece_is_shell(target)) {
        cast_at_shell(c, target);
    } else {
        advance(c, target, 0, od_sub(od_piece_center(target), c->moving->position));
    }
}

od_caster od_caster_make(const od_shape *shape, const od_pose *pose, double rounding,
                         od_vec3 direction) {
    od_caster caster = {.origin = pose->position, .direction = direction, .growth = rounding};
    od_place_shape(&caster.piece, shape, pose, pose->position);
    caster.piece.rounding += rounding;
    caster.piece.size += rounding;
    return caster;
}

/* Returns the depth, and records the point and normal. */
static double measure_overlap(cast *c, const od_caster *caster, const od_piece *target) {
    od_piece bare = caster->piece;
    bare.rounding = bare.kind <= OD_CAPSULE ? bare.shape->radius : 0;
    od_manifold patches[OD_MAX_MANIFOLDS];
    int count = od_collide_pieces(&bare, target, caster->growth + c->touch, patches);
    od_gap gap = {.distance = caster->growth, .normal = c->direction};
    if (count > 0) {
        gap = od_deepest_gap(patches, count, c->touch);
    } else {
        od_piece_gap(&bare, target, INFINITY, &gap);
    }
    record(c, 0, gap.point_b, od_negate(gap.normal));
    return od_max(caster->growth - gap.distance, 0);
}

bool od_cast_shape(const od_caster *caster, const od_shape *shape, const od_pose *pose,
                   od_hit *hit) {
    od_piece target;
    od_place_shape(&target, shape, pose, caster->origin);
    cast c = {.moving = &caster->piece,
              .direction = caster->direction,
              .touch = TOUCH * caster->piece.size,
              .distance = hit->distance};
    cast_at_piece(&c, &target);
    if (c.found) {
        hit->depth = c.overlaps ? measure_overlap(&c, caster, &target) : 0;
        hit->distance = c.distance;
        hit->point = od_add(c.point, caster->origin);
        hit->normal = c.normal;
    }
    return c.found;
}

od_core od_shape_core(const od_shape *shape) {
    return (od_core){shape->core_center, shape->core_radius};
}

bool od_cast_core(double radius, od_vec3 from, od_vec3 to, const od_shape *shape,
                  const od_pose *pose, double *fraction) {
    double length = od_distance(from, to);
    od_pose start = od_pose_make(from, od_quat_identity());
    od_piece moving, target;
    od_place_shape(&target, shape, pose, from);
    for (int shrinkings = 0; shrinkings <= MOST_SHRINKINGS && length > 0; shrinkings++) {
        od_shape ball = {.type = OD_SPHERE, .radius = radius, .core_radius = od_max(radius, 1e-6)};
        od_place_shape(&moving, &ball, &start, from);
        cast c = {.moving = &moving,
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
