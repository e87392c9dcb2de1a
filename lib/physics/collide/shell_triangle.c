/* A convex piece against one triangle of a shell.
 *
 * A triangle alone would also push sideways at its edges, and trip what slides over an internal
 * edge. So an edge or corner counts only from directions in which no neighbouring triangle comes
 * first. From any other, the triangle holds up what lies over its face, and nothing else. */
#include "physics/collide/shell_pair.h"

/* Slopes: a neighbour that climbs by more than HIDING hides an edge, one that falls by less than
 * FLAT continues the face, and an edge that is within LEVEL of level meets a piece as a whole. */
#define HIDING 1e-4
#define FLAT 2e-5
#define LEVEL 1e-3

/* Shares of the piece's size: resting shapes overlap by less than SHALLOW, and on gentle ground
 * they reach less than DEEP under the planes of nearby triangles. */
#define SHALLOW 0.01
#define DEEP 0.2

/* A triangle in the working frame, seen from the side that the piece is on. */
typedef struct facing_triangle {
    const od_triangle *source;
    od_piece piece;
    od_vec3 up;
    od_vec3 tip;   /* the lowest point of the piece's skeleton */
    double height; /* of the whole piece over the plane */
} facing_triangle;

/* From the line of an edge straight across to each of its wings' tips. Returns how many. */
static int steps_to_wings(const od_shell_pair *pair, const od_triangle *triangle, int edge,
                          od_vec3 steps[OD_MOST_WINGS]) {
    od_vec3 from = triangle->corners[edge];
    od_vec3 along = od_sub(triangle->corners[edge < 2 ? edge + 1 : 0], from);
    int count = od_shell(pair->shell)->wings(pair->shell, triangle->index, edge, steps);
    for (int i = 0; i < count; i++) {
        od_vec3 step = od_sub(steps[i], from);
        steps[i] = od_add_scaled(step, along, -od_dot(step, along) / od_dot(along, along));
    }
    return count;
}

static bool is_edge_hidden(const od_shell_pair *pair, const od_triangle *triangle, int edge,
                           od_vec3 direction) {
    od_vec3 steps[OD_MOST_WINGS];
    for (int i = steps_to_wings(pair, triangle, edge, steps) - 1; i >= 0; i--) {
        if (od_step_climbs(steps[i], direction, HIDING)) {
            return true;
        }
    }
    return false;
}

/* Whether the edge or corner of a triangle that lies farthest along a direction is hidden.
 * A corner is hidden only by an edge that climbs by more than `slope`. */
static bool is_hidden(const od_shell_pair *pair, const od_triangle *triangle, od_vec3 direction,
                      double slope) {
    const od_vec3 *corners = triangle->corners;
    int top = od_farthest_point(corners, 3, direction), next = (top + 1) % 3, last = (top + 2) % 3;
    bool forwards = od_dot(od_sub(corners[next], corners[last]), direction) > 0;
    for (int attempt = 0; attempt < 2; attempt++, forwards = !forwards) {
        if (od_step_climbs(od_sub(corners[forwards ? next : last], corners[top]), direction,
                           -LEVEL)) {
            return is_edge_hidden(pair, triangle, forwards ? top : last, direction);
        }
    }
    return od_shell(pair->shell)->hides_corner(pair->shell, triangle->index, top, direction, slope);
}

/* For an edge that the piece's tip lies beyond. The piece can meet it only if it is a ridge, and
 * if the piece's lowest point as the next face sees it lies beyond the edge too. */
static bool may_meet_edge(const od_shell_pair *pair, const facing_triangle *t, int edge,
                          od_vec3 outward) {
    od_vec3 steps[OD_MOST_WINGS];
    if (steps_to_wings(pair, t->source, edge, steps) != 1) {
        return true;
    }
    od_vec3 onward = steps[0];
    if (od_step_climbs(onward, t->up, -FLAT)) {
        return false;
    }
    if (!od_step_climbs(onward, outward, 0.9)) {
        return true;
    }
    od_vec3 down =
        od_sub(od_scale(outward, od_dot(onward, t->up)), od_scale(t->up, od_dot(onward, outward)));
    od_vec3 tip = od_piece_support(&pair->convex, down);
    return od_dot(od_sub(tip, t->piece.corners[edge]), onward) <= 0;
}

/* Whether a plane that leans out over an edge has the piece beyond the margin. */
static bool is_clear_of_edge(const od_shell_pair *pair, const facing_triangle *t, int edge,
                             od_vec3 outward) {
    const double cosine = 0.96, sine = 0.28; /* of 16 degrees */
    od_vec3 leaning = od_add_scaled(od_scale(t->up, cosine), outward, sine);
    od_vec3 tip = od_piece_support(&pair->convex, od_negate(leaning));
    return od_dot(od_sub(tip, t->piece.corners[edge]), leaning) - pair->convex.rounding >
           pair->margin;
}

typedef enum prospect { OUT_OF_REACH, FACE_ONLY, ANYWHERE } prospect;

/* Most triangles can be settled without a search for the closest points. */
static prospect survey(const od_shell_pair *pair, const facing_triangle *t, double winding) {
    const od_vec3 *corners = t->piece.corners;
    od_vec3 outwards[3]; /* as long as the edges */
    double beyond[3];
    for (int k = 0; k < 3; k++) {
        outwards[k] =
            od_cross(od_sub(corners[k < 2 ? k + 1 : 0], corners[k]), od_scale(t->up, winding));
        beyond[k] = od_dot(od_sub(t->tip, corners[k]), outwards[k]);
    }
    int farthest = od_greatest_axis(od_v3(beyond[0], beyond[1], beyond[2]));
    if (beyond[farthest] > 0 &&
        is_clear_of_edge(pair, t, farthest, od_normalize(outwards[farthest]))) {
        return OUT_OF_REACH;
    }
    if (t->height < -DEEP * pair->convex.size || pair->convex.kind == OD_SHAPE_SPHERE) {
        return ANYWHERE;
    }
    /* A tip that is under the face may be nearer to a way out over an edge. */
    double inset = 4 * od_max(-t->height - pair->convex.rounding, 0);
    for (int k = 0; k < 3; k++) {
        if (beyond[k] * fabs(beyond[k]) > -inset * inset * od_length_squared(outwards[k]) &&
            may_meet_edge(pair, t, k, od_normalize(outwards[k]))) {
            return ANYWHERE;
        }
    }
    return FACE_ONLY;
}

void od_lay_sole(od_shell_pair *pair, od_vec3 up) {
    od_vec3 down = od_negate(up);
    od_feature feature;
    od_piece_feature(&pair->convex, down, &feature);
    if (feature.count > 2 && od_dot(feature.normal, down) > 0.97) {
        down = feature.normal;
    } else if (feature.count == 2 && fabs(od_dot(pair->convex.axes.z, down)) < 0.25) {
        down = od_normalize(od_reject(down, pair->convex.axes.z));
    }
    od_vec3 tip = od_add(od_piece_support(&pair->convex, down), pair->origin);
    pair->reach.normal = down;
    pair->reach.offset = od_dot(tip, down) + pair->convex.rounding + pair->margin;
}

static void note_overlap(od_shell_pair *pair, const facing_triangle *t, double depth) {
    od_overlaps *o = &pair->overlaps;
    o->deepest = od_max(o->deepest, depth);
    if (o->count < OD_COUNT_OF(o->corners)) {
        memcpy(o->corners + o->count, t->piece.corners, sizeof t->piece.corners);
    }
    o->count += 3;
}

static bool clip_to_face(const od_shell_pair *pair, const facing_triangle *t,
                         od_manifold *candidate) {
    return od_manifold_over_face(&pair->convex, &t->piece, od_negate(t->up), pair->margin,
                                 candidate);
}

static void gather_face(od_shell_pair *pair, const facing_triangle *t, const od_manifold *candidate,
                        double least_move) {
    od_gather_candidate(
        &pair->found, candidate,
        (od_barrier){-od_dot(t->up, t->piece.position), t->height, false, least_move});
}

static void touch_with_sphere(od_shell_pair *pair, const facing_triangle *t) {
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
        if (is_hidden(pair, t->source, od_negate(normal), HIDING)) {
            return;
        }
    }
    od_manifold candidate = {
        normal, 1, {od_point_beyond(od_vec3_all(0), radius, normal, distance - radius)}};
    od_gather_candidate(&pair->found, &candidate, (od_barrier){distance, distance - radius});
}

static void touch_anywhere(od_shell_pair *pair, const facing_triangle *t) {
    od_gap gap;
    if (!od_convex_gap(&pair->convex, &t->piece, od_negate(t->up), pair->margin, &gap)) {
        return;
    }
    if (gap.distance < 0) {
        note_overlap(pair, t, -gap.distance);
    }
    od_vec3 outward = od_negate(gap.normal);
    double facing = od_dot(outward, t->up);
    /* A flat side that lies on a ridge meets the corners along it too, if not quite first. The
     * steeper the faces that fall away there, the worse their normals would serve. */
    bool rests = gap.distance > -SHALLOW * pair->convex.size;
    double slope = HIDING + (rests ? 0.02 * sqrt(od_max(1 - facing * facing, 0)) : 0);
    od_manifold candidate;
    if (facing > 1 - 1e-10 || (facing > -0.9999 && !is_hidden(pair, t->source, outward, slope))) {
        od_manifold_around(&pair->convex, &t->piece, &gap, pair->margin, &candidate);
        od_gather_candidate(&pair->found, &candidate, od_barrier_at(&gap));
        return;
    }
    if (gap.distance < pair->overlaps.hidden.distance) {
        pair->overlaps.hidden = gap;
    }
    /* What is under the face without touching it has reached around the shell, and so has what is
     * far under it but all but free on the other side. */
    double separation =
        clip_to_face(pair, t, &candidate) ? od_manifold_separation(&candidate) : INFINITY;
    bool reaches_around =
        gap.distance > 0 ? separation <= 0
                         : facing < 0 && separation < 4 * gap.distance - DEEP * pair->convex.size;
    bool is_detour =
        gap.distance < 0 && separation < OD_LONGEST_DETOUR * gap.distance - pair->found.tolerance;
    if (separation < INFINITY && !reaches_around && !is_detour) {
        gather_face(pair, t, &candidate, -gap.distance);
    }
    double depth = -od_min(gap.distance, gap.distance > 0 ? 0 : separation);
    pair->overlaps.in_doubt |= depth > SHALLOW * pair->convex.size;
}

static void touch_face(od_shell_pair *pair, const facing_triangle *t) {
    od_manifold candidate;
    if (!clip_to_face(pair, t, &candidate)) {
        return;
    }
    double separation = od_manifold_separation(&candidate);
    if (separation < -SHALLOW * pair->convex.size) {
        touch_anywhere(pair, t);
        return;
    }
    gather_face(pair, t, &candidate, -separation);
    if (separation < 0) {
        note_overlap(pair, t, -separation);
    }
}

void od_touch_triangle(const od_triangle *triangle, void *context) {
    od_shell_pair *pair = context;
    const od_piece *convex = &pair->convex;
    od_vec3 cross = od_triangle_cross(triangle->corners);
    od_vec3 corner = od_sub(triangle->corners[0], pair->origin);
    double winding = copysign(1, od_dot(cross, od_sub(pair->center, corner)) + 0.0);
    if (winding < 0 && pair->shell->type == OD_SHAPE_HEIGHTFIELD) {
        return;
    }
    facing_triangle t;
    t.source = triangle;
    t.up = od_scale(cross, winding / od_length(cross));
    t.tip = od_piece_support(convex, od_scale(cross, -winding));
    t.height = od_dot(t.up, od_sub(t.tip, corner)) - convex->rounding;
    od_sole sole = t.height > pair->margin ? OD_SOLE_BY_ANY : OD_SOLE_BY_NEAR;
    if (sole > pair->sole) {
        od_lay_sole(pair, t.up);
        pair->sole = sole;
    }
    if (t.height > pair->margin) {
        return;
    }
    od_place_triangle(&t.piece, corner, od_sub(triangle->corners[1], pair->origin),
                      od_sub(triangle->corners[2], pair->origin));
    prospect found = survey(pair, &t, winding);
    if (found == OUT_OF_REACH) {
        return;
    }
    if (convex->kind == OD_SHAPE_SPHERE) {
        touch_with_sphere(pair, &t);
    } else if (found == FACE_ONLY) {
        touch_face(pair, &t);
    } else {
        touch_anywhere(pair, &t);
    }
}
