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

/* Worked in the shell's axes, about the convex piece. */
typedef struct shell_pair {
    od_piece convex;
    od_vec3 center; /* of the piece */
    od_vec3 origin; /* of this frame in the shell's */
    const od_shape *shell;
    double margin;
    gathering found;
} shell_pair;

/* A piece that has just entered a wall is far under the plane of the wall's top. Such a point lies
 * behind the barrier of a much shallower patch, which will free it. */
static bool is_shielded(const gathering *g, od_vec3 normal, const od_manifold_point *point) {
    od_vec3 on_shell = od_add_scaled(point->position, normal, point->separation / 2);
    for (int i = 0; i < g->count && point->separation < -g->tolerance; i++) {
        if (g->barriers[i].separation > point->separation / 1.5 &&
            od_dot(g->patches[i].normal, normal) < 0.95 &&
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

/* `up` is the normal of the side that the piece is on. */
static void touch_face(shell_pair *pair, const od_piece *face, od_vec3 up, double height) {
    od_manifold patch;
    od_vec3 normal = od_negate(up);
    if (!od_manifold_over_face(&pair->convex, face, normal, pair->margin, &patch)) {
        return;
    }
    /* What is far under a face may have reached around the shell rather than through it. */
    od_gap gap;
    if (od_manifold_separation(&patch) > -0.1 * pair->convex.size ||
        od_convex_gap(&pair->convex, face, normal, 0, &gap)) {
        gather(&pair->found, &patch, (barrier){od_dot(normal, face->position), height});
    }
}

static void touch_with_sphere(shell_pair *pair, const od_triangle *triangle, const od_piece *face,
                              od_vec3 up) {
    double weights[3], radius = pair->convex.rounding;
    od_vec3 nearest =
        od_nearest_on_triangle(face->corners[0], face->corners[1], face->corners[2], weights);
    double distance = od_length(nearest);
    if (distance > radius + pair->margin) {
        return;
    }
    od_vec3 normal = od_negate(up);
    if (weights[0] * weights[1] * weights[2] == 0 && distance > 1e-9 * radius) {
        normal = od_scale(nearest, 1 / distance);
        if (is_hidden(pair, triangle, od_negate(normal))) {
            return;
        }
    }
    od_manifold patch = {
        normal, 1, {od_point_beyond(od_vec3_all(0), radius, normal, distance - radius)}};
    gather(&pair->found, &patch, (barrier){distance, distance - radius});
}

/* Returns whether that settles the triangle: false if only its face can touch. */
static bool touch_rim(shell_pair *pair, const od_triangle *triangle, const od_piece *face,
                      od_vec3 up) {
    od_gap gap;
    if (!od_convex_gap(&pair->convex, face, od_negate(up), pair->margin, &gap)) {
        return true;
    }
    od_vec3 outward = od_negate(gap.normal);
    double facing = od_dot(outward, up);
    double lowest = pair->shell->type == OD_HEIGHTFIELD ? -0.9 : -0.9999;
    if (facing < lowest || (facing < 1 - 1e-10 && is_hidden(pair, triangle, outward))) {
        return false;
    }
    od_manifold patch;
    od_manifold_around(&pair->convex, face, &gap, pair->margin, &patch);
    gather(&pair->found, &patch, (barrier){od_dot(gap.normal, gap.point_b), gap.distance});
    return true;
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

    od_piece face;
    od_place_triangle(&face, corner, od_sub(triangle->corners[1], pair->origin),
                      od_sub(triangle->corners[2], pair->origin));
    if (convex->kind == OD_SPHERE) {
        touch_with_sphere(pair, triangle, &face, up);
    } else if (od_lies_over(face.corners, cross, tip) || !has_ridge(pair, triangle, up) ||
               !touch_rim(pair, triangle, &face, up)) {
        touch_face(pair, &face, up, height);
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
    pair.found.tolerance = 3e-4 * a->size;
    pair.found.count = 0;

    int count = b->kind == OD_HEIGHTFIELD ? collide_under_terrain(&pair, manifolds) : -1;
    if (count < 0) {
        od_bounds near = od_bounds_grown(od_piece_bounds(&pair.convex), margin);
        near = (od_bounds){od_add(near.min, pair.origin), od_add(near.max, pair.origin)};
        od_shell(b->shape)->find(b->shape, near, touch_triangle, &pair);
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
