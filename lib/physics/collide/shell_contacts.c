/* Convex pieces against meshes and terrain, a triangle at a time.
 *
 * A triangle alone would also push sideways at its edges, and trip what slides over a seam. So an
 * edge or corner counts only from directions in which no neighbouring triangle comes first.
 * From any other, the triangle holds up what lies over its face, and nothing else. */
#include "physics/collide/colliders.h"

/* Slopes: a neighbour that climbs by more than HIDING hides an edge, one that falls by less than
 * FLAT continues the face, and an edge that is within LEVEL of level meets a piece as a whole. */
#define HIDING 1e-4
#define FLAT 2e-5
#define LEVEL 1e-3

/* A share of the piece's size: overlaps of resting shapes are shallower than this. */
#define SHALLOW 0.01

#define CLEARLY_DEEPER 1.02

/* A plane that the shell is behind where it touches, and how far the whole piece is from it. */
typedef struct barrier {
    double offset, separation;
} barrier;

typedef struct gathering {
    double tolerance;
    int count;
    od_manifold patches[OD_MOST_PATCHES];
    barrier barriers[OD_MOST_PATCHES];
} gathering;

/* The triangles that the piece overlaps. */
typedef struct overlaps {
    bool in_doubt; /* one of them is deep, and its own way out is hidden */
    int count;     /* of corners, which may be more than are kept */
    od_vec3 corners[3 * 32];
} overlaps;

/* Worked in the shell's axes, about the convex piece. */
typedef struct shell_pair {
    od_piece convex;
    od_vec3 center; /* of the piece */
    od_vec3 origin; /* of this frame in the shell's */
    const od_shape *shell;
    double margin;
    gathering found;
    overlaps overlaps;
} shell_pair;

/* A piece that has just entered a wall is far under the plane of the wall's top. Such a point lies
 * behind the barrier of a shallower patch, which will free it. */
static bool is_shielded(const gathering *g, od_vec3 normal, const od_manifold_point *point) {
    od_vec3 on_shell = od_add_scaled(point->position, normal, point->separation / 2);
    for (int i = 0; i < g->count && point->separation < -g->tolerance; i++) {
        if (g->barriers[i].separation > point->separation / CLEARLY_DEEPER &&
            od_dot(g->patches[i].normal, on_shell) >= g->barriers[i].offset - g->tolerance) {
            return true;
        }
    }
    return false;
}

static int condense(gathering *g, od_manifold *manifolds) {
    if (g->count == 1) {
        manifolds[0] = g->patches[0];
        return 1;
    }
    for (int i = 0; i < g->count; i++) {
        od_manifold *patch = &g->patches[i];
        for (int k = patch->count - 1; k >= 0; k--) {
            if (is_shielded(g, patch->normal, &patch->points[k])) {
                patch->points[k] = patch->points[--patch->count];
            }
        }
    }
    int kept = 0;
    for (int i = 0; i < g->count; i++) {
        if (g->patches[i].count > 0) {
            g->patches[kept++] = g->patches[i];
        }
    }
    return od_merge_patches(g->patches, kept, g->tolerance, manifolds);
}

static void gather(gathering *g, const od_manifold *patch, barrier behind) {
    if (g->count == OD_MOST_PATCHES) {
        od_manifold merged[OD_MAX_MANIFOLDS];
        g->count = condense(g, merged);
        for (int i = 0; i < g->count; i++) {
            g->patches[i] = merged[i];
            g->barriers[i] = (barrier){0, -INFINITY};
        }
    }
    g->patches[g->count] = *patch;
    g->barriers[g->count++] = behind;
}

/* Whether the edge or corner of a triangle that lies farthest along a direction is hidden. */
static bool is_hidden(const shell_pair *pair, const od_triangle *triangle, od_vec3 direction) {
    const od_vec3 *corners = triangle->corners;
    int top = od_farthest_point(corners, 3, direction), next = (top + 1) % 3, last = (top + 2) % 3;
    bool forwards = od_dot(od_sub(corners[next], corners[last]), direction) > 0;
    const od_shell_methods *shell = od_shell(pair->shell);
    for (int attempt = 0; attempt < 2; attempt++, forwards = !forwards) {
        if (od_step_climbs(od_sub(corners[forwards ? next : last], corners[top]), direction,
                           -LEVEL)) {
            return shell->hides_edge(pair->shell, triangle->index, forwards ? top : last, direction,
                                     HIDING);
        }
    }
    return shell->hides_corner(pair->shell, triangle->index, top, direction, HIDING);
}

static bool has_ridge(const shell_pair *pair, const od_triangle *triangle, od_vec3 up) {
    for (int edge = 0; edge < 3; edge++) {
        if (!od_shell(pair->shell)->hides_edge(pair->shell, triangle->index, edge, up, -FLAT)) {
            return true;
        }
    }
    return false;
}

/* A triangle in the working frame, seen from the side that the piece is on. */
typedef struct facing_triangle {
    const od_triangle *source;
    od_piece piece;
    od_vec3 up;
    double height; /* of the whole piece over the plane */
} facing_triangle;

static bool clip_to_face(const shell_pair *pair, const facing_triangle *t, od_manifold *patch) {
    return od_manifold_over_face(&pair->convex, &t->piece, od_negate(t->up), pair->margin, patch);
}

static void gather_face(shell_pair *pair, const facing_triangle *t, const od_manifold *patch) {
    gather(&pair->found, patch, (barrier){-od_dot(t->up, t->piece.position), t->height});
}

/* Whether the piece's lowest point is over the face, or under it and clearly through it. */
static bool meets_face(const shell_pair *pair, const facing_triangle *t, od_vec3 cross,
                       od_vec3 tip) {
    double depth = -t->height - pair->convex.rounding;
    if (depth <= 0) {
        return od_lies_over(t->piece.corners, cross, tip, 0);
    }
    od_vec3 rise = od_sub(pair->center, tip);
    od_vec3 crossing = od_add_scaled(tip, rise, depth / od_dot(rise, t->up));
    return od_lies_over(t->piece.corners, cross, tip, 4 * depth) &&
           od_lies_over(t->piece.corners, cross, crossing, 4 * depth);
}

static void touch_with_sphere(shell_pair *pair, const facing_triangle *t) {
    const od_vec3 *corners = t->piece.corners;
    double weights[3], radius = pair->convex.rounding;
    od_vec3 nearest = od_nearest_on_triangle(corners[0], corners[1], corners[2], weights);
    double distance = od_length(nearest);
    if (distance > radius + pair->margin) {
        return;
    }
    od_vec3 normal = od_negate(t->up);
    if (weights[0] * weights[1] * weights[2] == 0 && distance > 1e-9 * radius) {
        normal = od_scale(nearest, 1 / distance);
        if (is_hidden(pair, t->source, od_negate(normal))) {
            return;
        }
    }
    od_manifold patch = {
        normal, 1, {od_point_beyond(od_vec3_all(0), radius, normal, distance - radius)}};
    gather(&pair->found, &patch, (barrier){distance, distance - radius});
}

static void note_overlap(shell_pair *pair, const facing_triangle *t) {
    overlaps *o = &pair->overlaps;
    if (o->count < OD_COUNT_OF(o->corners)) {
        memcpy(o->corners + o->count, t->piece.corners, sizeof t->piece.corners);
    }
    o->count += 3;
}

static void touch_anywhere(shell_pair *pair, const facing_triangle *t) {
    od_gap gap;
    if (!od_convex_gap(&pair->convex, &t->piece, od_negate(t->up), pair->margin, &gap)) {
        return;
    }
    if (gap.distance < 0) {
        note_overlap(pair, t);
    }
    od_vec3 outward = od_negate(gap.normal);
    double facing = od_dot(outward, t->up);
    od_manifold patch;
    if (facing > 1 - 1e-10 || (facing > -0.9999 && !is_hidden(pair, t->source, outward))) {
        od_manifold_around(&pair->convex, &t->piece, &gap, pair->margin, &patch);
        gather(&pair->found, &patch, (barrier){od_dot(gap.normal, gap.point_b), gap.distance});
        return;
    }
    /* What is under the face without touching it has reached around the shell. */
    bool over_face =
        clip_to_face(pair, t, &patch) && (gap.distance <= 0 || od_manifold_separation(&patch) > 0);
    if (over_face) {
        gather_face(pair, t, &patch);
    }
    double depth = -od_min(gap.distance, over_face ? od_manifold_separation(&patch) : 0);
    pair->overlaps.in_doubt |= depth > SHALLOW * pair->convex.size;
}

static void touch_triangle(const od_triangle *triangle, void *context) {
    shell_pair *pair = context;
    const od_piece *convex = &pair->convex;
    od_vec3 cross = od_triangle_cross(triangle->corners);
    od_vec3 corner = od_sub(triangle->corners[0], pair->origin);
    double side = od_dot(cross, od_sub(pair->center, corner));
    if (side < 0 && pair->shell->type == OD_HEIGHTFIELD) {
        return;
    }
    od_vec3 up = od_scale(cross, (side < 0 ? -1 : 1) / od_length(cross));
    od_vec3 tip = od_piece_support(convex, od_negate(up));
    double height = od_dot(up, od_sub(tip, corner)) - convex->rounding;
    if (height > pair->margin) {
        return;
    }

    facing_triangle t = {.source = triangle, .up = up, .height = height};
    od_place_triangle(&t.piece, corner, od_sub(triangle->corners[1], pair->origin),
                      od_sub(triangle->corners[2], pair->origin));
    if (convex->kind == OD_SPHERE) {
        touch_with_sphere(pair, &t);
        return;
    }
    od_manifold patch;

    if (!meets_face(pair, &t, cross, tip) &&
        (height < -SHALLOW * convex->size || has_ridge(pair, triangle, up))) {
        touch_anywhere(pair, &t);
    } else if (clip_to_face(pair, &t, &patch)) {
        gather_face(pair, &t, &patch);
        if (od_manifold_separation(&patch) < 0) {
            note_overlap(pair, &t);
        }
    }
}

static bool is_on_overlaps(const overlaps *o, od_vec3 point, double tolerance) {
    for (const od_vec3 *corners = o->corners; corners < o->corners + o->count; corners += 3) {
        double weights[3];
        od_vec3 nearest =
            od_nearest_on_triangle(od_sub(corners[0], point), od_sub(corners[1], point),
                                   od_sub(corners[2], point), weights);
        if (od_length(nearest) <= tolerance) {
            return true;
        }
    }
    return false;
}

/* At a sharp point each triangle's own way out may be hidden by the next, which leaves only the
 * faces, or nothing. The way out of the hull of those triangles serves if it is shorter, or if it
 * is a true one: across a hollow, the hull is not the shell. */
static void settle_doubt(shell_pair *pair) {
    overlaps *o = &pair->overlaps;
    if (!o->in_doubt || o->count > OD_COUNT_OF(o->corners)) {
        return;
    }
    double deepest = 0;
    for (int i = 0; i < pair->found.count; i++) {
        deepest = od_min(deepest, od_manifold_separation(&pair->found.patches[i]));
    }
    od_shape cloud = {.hull = {.vertices = o->corners, .vertex_count = o->count}};
    od_piece hull = {.kind = OD_CONVEX,
                     .shape = &cloud,
                     .axes = od_mat3_diagonal(od_vec3_all(1)),
                     .size = pair->convex.size};
    od_gap gap;
    if (od_convex_gap(&pair->convex, &hull, o->corners[0], 0, &gap) &&
        (gap.distance > deepest / CLEARLY_DEEPER ||
         (gap.distance < deepest * CLEARLY_DEEPER &&
          is_on_overlaps(o, gap.point_b, pair->found.tolerance)))) {
        od_manifold patch = {
            gap.normal, 1, {od_point_beyond(gap.point_a, 0, gap.normal, gap.distance)}};
        gather(&pair->found, &patch, (barrier){od_dot(gap.normal, gap.point_b), gap.distance});
    }
}

/* A piece whose centre is under terrain leaves by the surface over it, or by a side if that is
 * nearer. Returns -1 for any other piece. */
static int collide_under_terrain(const shell_pair *pair, od_manifold *manifolds) {
    const od_shape *terrain = pair->shell;
    od_vec3 center = od_add(pair->center, pair->origin), upward;
    od_vec3 surface = od_terrain_surface(terrain, center, &upward);
    double depth = surface.z - center.z;
    if (!(depth > 0)) {
        return -1;
    }
    od_piece ground = {.size = INFINITY};
    if (depth < od_min(terrain->half.x - fabs(center.x), terrain->half.y - fabs(center.y))) {
        ground.position = od_sub(surface, pair->origin);
        ground.axes.z = od_normalize(upward);
        return od_collide_convex_plane(&pair->convex, &ground, pair->margin, manifolds);
    }
    double half_depth = depth + terrain->half.x + terrain->half.y;
    od_shape block = {.type = OD_BOX, .half = {terrain->half.x, terrain->half.y, half_depth}};
    ground.kind = OD_BOX;
    ground.shape = &block;
    ground.position = od_sub(od_v3(0, 0, surface.z - half_depth), pair->origin);
    ground.axes = od_mat3_diagonal(od_vec3_all(1));
    return od_collide_convex(&pair->convex, &ground, pair->margin, manifolds);
}

int od_collide_convex_shell(const od_piece *a, const od_piece *b, double margin,
                            od_manifold *manifolds) {
    shell_pair pair;
    pair.convex = od_piece_aligned_with(a, b);
    pair.center = od_piece_center(&pair.convex);
    pair.origin = od_piece_inward(b, a->position);
    pair.shell = b->shape;
    pair.margin = margin;
    pair.overlaps.in_doubt = false;
    pair.overlaps.count = 0;
    pair.found.tolerance = 3e-4 * a->size;
    pair.found.count = 0;

    int count = b->kind == OD_HEIGHTFIELD ? collide_under_terrain(&pair, manifolds) : -1;
    if (count < 0) {
        od_bounds near = od_bounds_grown(od_piece_bounds(&pair.convex), margin);
        near = (od_bounds){od_add(near.min, pair.origin), od_add(near.max, pair.origin)};
        od_shell(b->shape)->find(b->shape, near, touch_triangle, &pair);
        settle_doubt(&pair);
        count = condense(&pair.found, manifolds);
    }
    for (int m = 0; m < count; m++) {
        manifolds[m].normal = od_mat3_apply(&b->axes, manifolds[m].normal);
        for (int i = 0; i < manifolds[m].count; i++) {
            od_vec3 *position = &manifolds[m].points[i].position;
            *position = od_add(a->position, od_mat3_apply(&b->axes, *position));
        }
    }
    return count;
}

typedef struct shell_as_triangles {
    const od_piece *shell, *other;
    double margin;
    gathering found;
} shell_as_triangles;

static void collide_triangle(const od_triangle *triangle, void *context) {
    shell_as_triangles *pair = context;
    od_piece piece;
    od_place_shell_triangle(&piece, pair->shell, triangle);
    od_manifold patches[OD_MAX_MANIFOLDS];
    int count = od_collide_pieces(&piece, pair->other, pair->margin, patches);
    for (int i = 0; i < count; i++) {
        gather(&pair->found, &patches[i], (barrier){0, -INFINITY});
    }
}

/* A shell against a plane or another shell. Neither can be dynamic, so this serves overlap reports,
 * and the depths are those of single triangles. */
int od_collide_shell_any(const od_piece *a, const od_piece *b, double margin,
                         od_manifold *manifolds) {
    shell_as_triangles pair;
    pair.shell = a;
    pair.other = b;
    pair.margin = margin;
    pair.found.tolerance = 1e-6 * od_length(a->shape->half);
    pair.found.count = 0;
    od_piece other = od_piece_aligned_with(b, a);
    other.position = od_piece_inward(a, b->position);
    od_bounds near = od_bounds_grown(od_piece_bounds(&other), margin);
    od_shell(a->shape)->find(a->shape, near, collide_triangle, &pair);
    return condense(&pair.found, manifolds);
}
