/* Contacts with meshes and terrain: their triangles' manifolds are gathered, sifted and merged. */
#include "physics/collide/shell_pair.h"

/* A ratio of two depths. */
#define CLEARLY_DEEPER 1.02

/* A floor does not free a tip that has slid into the foot of a wall. */
static bool may_free(const od_gathering *g, int shield, int candidate) {
    double move = od_max(-od_manifold_separation(&g->candidates[shield]), g->tolerance);
    return g->barriers[candidate].least_move < OD_LONGEST_DETOUR * move;
}

/* A piece that has just entered a wall is far under the plane of the wall's top. Such a point lies
 * behind the barrier of a shallower manifold, which will free it. On the barrier itself, an exact
 * manifold stays: at a sharp edge, the shallower one may be the back of the face beyond. */
static bool is_shielded(const od_gathering *g, int candidate, const od_manifold_point *point) {
    od_vec3 on_shell =
        od_add_scaled(point->position, g->candidates[candidate].normal, point->separation / 2);
    double least_behind = g->barriers[candidate].is_exact ? g->tolerance : -g->tolerance;
    for (int i = 0; i < g->count && point->separation < -g->tolerance; i++) {
        if (g->barriers[i].separation > point->separation / CLEARLY_DEEPER &&
            may_free(g, i, candidate) &&
            od_dot(g->candidates[i].normal, on_shell) >= g->barriers[i].offset + least_behind) {
            return true;
        }
    }
    return false;
}

static void drop_empty(od_gathering *g) {
    int kept = 0;
    for (int i = 0; i < g->count; i++) {
        if (g->candidates[i].count > 0) {
            g->barriers[kept] = g->barriers[i];
            g->candidates[kept++] = g->candidates[i];
        }
    }
    g->count = kept;
}

/* A face's normal only stands in for the way out. Where they will be merged, the exact one rules.
 */
static void prefer_exact_normals(od_gathering *g) {
    for (int exact = 0; exact < g->count; exact++) {
        bool overlaps =
            g->barriers[exact].is_exact && g->barriers[exact].separation < -g->tolerance;
        for (int i = 0; overlaps && i < g->count; i++) {
            od_vec3 normal = g->candidates[exact].normal;
            if (!g->barriers[i].is_exact &&
                od_dot(g->candidates[i].normal, normal) > OD_SAME_NORMAL) {
                g->candidates[i].normal = normal;
            }
        }
    }
}

static void drop_shielded(od_gathering *g) {
    for (int i = 0; i < g->count; i++) {
        od_manifold *candidate = &g->candidates[i];
        for (int k = candidate->count - 1; k >= 0; k--) {
            if (is_shielded(g, i, &candidate->points[k])) {
                candidate->points[k] = candidate->points[--candidate->count];
            }
        }
    }
    drop_empty(g);
}

static int condense(od_gathering *g, od_manifold *manifolds) {
    if (g->count == 1) {
        manifolds[0] = g->candidates[0];
        return 1;
    }
    drop_shielded(g);
    prefer_exact_normals(g);
    return od_merge_candidates(g->candidates, g->count, g->tolerance, manifolds);
}

void od_gather_candidate(od_gathering *g, const od_manifold *candidate, od_barrier behind) {
    if (g->count == OD_MOST_CANDIDATES) {
        drop_shielded(g);
        g->count = od_thin_candidates(g->candidates, g->count, g->tolerance);
        for (int i = 0; i < g->count; i++) {
            g->barriers[i] = (od_barrier){0, -INFINITY};
        }
    }
    g->candidates[g->count] = *candidate;
    g->barriers[g->count++] = behind;
}

static bool is_on_overlaps(const od_overlaps *o, od_vec3 point, double tolerance) {
    for (const od_vec3 *corners = o->corners; corners < o->corners + o->count; corners += 3) {
        if (od_length(od_offset_to_triangle(point, corners)) <= tolerance) {
            return true;
        }
    }
    return false;
}

static double least_separation(const od_gathering *g) {
    double least = 0;
    for (int i = 0; i < g->count; i++) {
        least = od_min(least, od_manifold_separation(&g->candidates[i]));
    }
    return least;
}

static void gather_gap(od_gathering *g, const od_gap *gap) {
    od_manifold candidate = {
        gap->normal, 1, {od_point_beyond(gap->point_a, 0, gap->normal, gap->distance)}};
    od_gather_candidate(g, &candidate, od_barrier_at(gap));
}

static void drop_points_below(od_gathering *g, double separation) {
    for (od_manifold *candidate = g->candidates; candidate < g->candidates + g->count;
         candidate++) {
        for (int k = candidate->count - 1; k >= 0; k--) {
            if (candidate->points[k].separation < separation) {
                candidate->points[k] = candidate->points[--candidate->count];
            }
        }
    }
    drop_empty(g);
}

/* Whatever is deeper than a shift that frees the piece is a detour. Returns whether any was. */
static bool drop_detours(od_shell_pair *pair, const od_gap *guess) {
    double deepest = least_separation(&pair->found);
    double way_out = od_shortest_way_out(pair, od_scale(guess->normal, guess->distance), -deepest);
    drop_points_below(&pair->found, -CLEARLY_DEEPER * way_out);
    return deepest < -CLEARLY_DEEPER * way_out;
}

/* At a sharp point each triangle's own way out may be hidden by the next, which leaves only the
 * faces, or nothing. The way out of the hull of those triangles frees the piece, unless it leads
 * into others. Across a hollow the hull is not the shell, though: a piece that barely touches both
 * sides is deep in it, and leaves by a long way past a corner, or on through the bottom. */
static void try_hull_of_overlaps(od_shell_pair *pair) {
    od_overlaps *o = &pair->overlaps;
    od_shape cloud = {.hull = {.vertices = o->corners, .vertex_count = o->count}};
    od_piece hull = {.kind = OD_SHAPE_CONVEX,
                     .shape = &cloud,
                     .axes = od_mat3_diagonal(od_vec3_all(1)),
                     .size = pair->convex.size};
    od_gap gap;
    if (!od_convex_gap(&pair->convex, &hull, o->corners[0], 0, &gap)) {
        return;
    }
    bool is_shorter = gap.distance > least_separation(&pair->found) / CLEARLY_DEEPER;
    if (is_shorter && !drop_detours(pair, &gap)) {
        return;
    }
    if (is_on_overlaps(o, gap.point_b, pair->found.tolerance)
            ? is_shorter || -gap.distance < OD_LONGEST_DETOUR * o->deepest
            : is_shorter && least_separation(&pair->found) == 0) {
        gather_gap(&pair->found, &gap);
    }
}

/* Whether some triangle overlaps the piece far more than any manifold tells. */
static bool misses_overlap(const od_shell_pair *pair) {
    double hidden = pair->overlaps.hidden.distance + pair->found.tolerance;
    return hidden < 0 && hidden < 2 * least_separation(&pair->found);
}

static void settle_doubt(od_shell_pair *pair) {
    od_overlaps *o = &pair->overlaps;
    if ((o->in_doubt || misses_overlap(pair)) && o->count <= OD_COUNT_OF(o->corners)) {
        try_hull_of_overlaps(pair);
        drop_detours(pair, &o->hidden);
    }
    if (misses_overlap(pair)) {
        gather_gap(&pair->found, &o->hidden);
    }
}

/* A piece whose centre is under terrain leaves by the surface over it, or by a side if that is
 * nearer. */
static int collide_under_terrain(const od_shell_pair *pair, od_vec3 surface, od_vec3 upward,
                                 od_manifold *manifolds) {
    const od_shape *terrain = pair->shell;
    od_vec3 center = od_add(pair->center, pair->origin);
    double depth = surface.z - center.z;
    if (center.z < terrain->terrain.base) {
        return 0;
    }
    od_piece ground = {.size = INFINITY};
    if (depth < od_min(terrain->half.x - fabs(center.x), terrain->half.y - fabs(center.y))) {
        ground.position = od_sub(surface, pair->origin);
        ground.axes.z = od_normalize(upward);
        return od_collide_convex_plane(&pair->convex, &ground, pair->margin, manifolds);
    }
    double half_depth = depth + terrain->half.x + terrain->half.y;
    od_shape block = {.type = OD_SHAPE_BOX, .half = {terrain->half.x, terrain->half.y, half_depth}};
    ground.kind = OD_SHAPE_BOX;
    ground.shape = &block;
    ground.position = od_sub(od_v3(0, 0, surface.z - half_depth), pair->origin);
    ground.axes = od_mat3_diagonal(od_vec3_all(1));
    return od_collide_convex(&pair->convex, &ground, pair->margin, manifolds);
}

static int touch_shell(od_shell_pair *pair, od_manifold *manifolds) {
    od_bounds near = od_bounds_grown(od_piece_bounds(&pair->convex), pair->margin);
    pair->reach = (od_region){.bounds = od_bounds_moved(near, pair->origin)};
    pair->sole = OD_NO_SOLE;
    if (pair->shell->type == OD_SHAPE_HEIGHTFIELD) {
        od_vec3 center = od_add(pair->center, pair->origin), upward;
        od_vec3 surface = od_terrain_surface(pair->shell, center, &upward);
        if (center.z < surface.z) {
            return collide_under_terrain(pair, surface, upward, manifolds);
        }
        od_lay_sole(pair, od_normalize(upward));
        pair->sole = OD_SOLE_BY_NEAR;
    }
    od_shell(pair->shell)->find(pair->shell, &pair->reach, od_touch_triangle, pair);
    settle_doubt(pair);
    return condense(&pair->found, manifolds);
}

int od_collide_convex_shell(const od_piece *a, const od_piece *b, double margin,
                            od_manifold *manifolds) {
    od_shell_pair pair;
    pair.convex = od_piece_aligned_with(a, b);
    pair.center = od_piece_center(&pair.convex);
    pair.origin = od_piece_inward(b, a->position);
    pair.shell = b->shape;
    pair.margin = margin;
    pair.overlaps.in_doubt = false;
    pair.overlaps.hidden = (od_gap){0};
    pair.overlaps.deepest = 0;
    pair.overlaps.count = 0;
    pair.found.tolerance = 3e-4 * a->size;
    pair.found.count = 0;

    int count = touch_shell(&pair, manifolds);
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
    od_gathering found;
} shell_as_triangles;

static void collide_triangle(const od_triangle *triangle, void *context) {
    shell_as_triangles *pair = context;
    od_piece piece;
    od_place_shell_triangle(&piece, pair->shell, triangle);
    od_manifold candidates[OD_MAX_MANIFOLDS];
    int count = od_collide_pieces(&piece, pair->other, pair->margin, candidates);
    for (int i = 0; i < count; i++) {
        od_gather_candidate(&pair->found, &candidates[i], (od_barrier){0, -INFINITY});
    }
}

/* A shell against a plane, or two terrains. Neither is dynamic, so this serves overlap reports,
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
    od_region near = {.bounds = od_bounds_grown(od_piece_bounds(&other), margin)};
    od_shell(a->shape)->find(a->shape, &near, collide_triangle, &pair);
    return condense(&pair.found, manifolds);
}
