/* Contacts between two triangles, as pairs of features: a corner with a face, an edge or a corner,
 * and two edges. A pair counts only at a local minimum of the distance between the two surfaces
 * (LMD): where no neighbouring triangle comes first. So nothing catches on an internal edge.
 *
 * Features that have passed each other overlap only if their triangles cross, or if a known way out
 * takes them back. Otherwise they are the far sides of two thin walls. */
#include "physics/collide/facet_pair.h"

/* The slopes by which neighbours may come first. A face that lands nearly flat needs all of its
 * corners, and one that is not yet the lowest is a true constraint all the same. */
#define SLACK_ON_FACE 0.15
#define SLACK_OF_EDGES 0.05
#define SLACK_OF_POINTS 0.005
#define LENIENT_SLACK 0.7

/* A way out that is this many times as long as the shortest one is a detour. */
#define LONGEST_DETOUR 2

typedef struct facet_pair {
    const od_facet *facets[2];
    od_vec3 heights[2]; /* of each one's corners over the other's plane */
    const od_facet_rules *rules;
    od_facet_contacts *found;
} facet_pair;

static od_vec3 edge_of(const od_facet *f, int edge) {
    return od_sub(f->corners[edge < 2 ? edge + 1 : 0], f->corners[edge]);
}

static bool has_edge(unsigned features, int edge) {
    return features >> (OD_FIRST_EDGE_BIT + edge) & 1;
}

static od_vec3 heights_over(const od_facet *f, const od_facet *plane) {
    return od_v3(od_dot(od_sub(f->corners[0], plane->corners[0]), plane->normal),
                 od_dot(od_sub(f->corners[1], plane->corners[0]), plane->normal),
                 od_dot(od_sub(f->corners[2], plane->corners[0]), plane->normal));
}

/* How far a triangle stays off a plane; negative if it has corners on both sides. */
static double clearance(od_vec3 heights) {
    return od_max(od_vec3_least(heights), -od_vec3_greatest(heights));
}

static bool lies_over(const od_facet *f, od_vec3 point, double overhang) {
    double winding = od_dot(od_triangle_cross(f->corners), f->normal) > 0 ? 1 : -1;
    for (int k = 0; k < 3; k++) {
        od_vec3 edge = edge_of(f, k);
        double beyond = winding * od_dot(od_sub(point, f->corners[k]), od_cross(edge, f->normal));
        if (beyond > 0 && beyond * beyond > overhang * overhang * od_length_squared(edge)) {
            return false;
        }
    }
    return true;
}

/* The stretch of a line, within a plane, that a triangle which reaches the plane cuts from it. */
typedef struct chord {
    double low, high;
    od_vec3 point; /* some point of it */
} chord;

static chord chord_of(const od_facet *f, od_vec3 heights, od_vec3 line, double touch) {
    chord c = {INFINITY, -INFINITY};
    for (int k = 0; k < 3; k++) {
        int next = k < 2 ? k + 1 : 0;
        double from = od_component(heights, k), to = od_component(heights, next);
        if (fabs(from) <= touch || (from * to < 0 && fabs(to) > touch)) {
            double share = fabs(from) <= touch ? 0 : from / (from - to);
            od_vec3 point = od_lerp(f->corners[k], f->corners[next], share);
            c = (chord){od_min(c.low, od_dot(point, line)), od_max(c.high, od_dot(point, line)),
                        point};
        }
    }
    return c;
}

/* The length that the two chords share, on the line where the planes meet (Moller's test). */
static double shared_chord(const od_facet *a, const od_facet *b, const od_vec3 heights[2],
                           double touch) {
    od_vec3 line = od_normalize(od_cross(a->normal, b->normal));
    chord first = chord_of(a, heights[0], line, touch),
          second = chord_of(b, heights[1], line, touch);
    return od_min(first.high, second.high) - od_max(first.low, second.low);
}

bool od_facets_cross(const od_facet *a, const od_facet *b, double touch) {
    od_vec3 heights[2] = {heights_over(a, b), heights_over(b, a)};
    return od_max(clearance(heights[0]), clearance(heights[1])) < -touch &&
           shared_chord(a, b, heights, touch) > touch;
}

static bool is_edge_hidden(const od_facet *f, int edge, od_vec3 direction, double slope) {
    od_vec3 along = edge_of(f, edge), steps[1 + OD_MOST_WINGS];
    steps[0] = f->corners[(edge + 2) % 3];
    for (int i = 0, count = 1; i < count; i++) {
        od_vec3 step =
            od_sub(i == 0 ? steps[0] : od_piece_outward(f->shell, steps[i]), f->corners[edge]);
        step = od_add_scaled(step, along, -od_dot(step, along) / od_dot(along, along));
        if (od_step_climbs(step, direction, slope)) {
            return true;
        }
        if (i == 0) {
            count += od_shell(f->shell->shape)->wings(f->shell->shape, f->index, edge, steps + 1);
        }
    }
    return false;
}

static bool is_hidden(const od_facet *f, int feature, od_vec3 direction, double slope) {
    if (feature >= OD_FIRST_EDGE_BIT) {
        return is_edge_hidden(f, feature - OD_FIRST_EDGE_BIT, direction, slope);
    }
    const od_shape *shell = f->shell->shape;
    return od_step_climbs(edge_of(f, feature), direction, slope) ||
           od_shell(shell)->hides_corner(shell, f->index, feature,
                                         od_mat3_apply_transposed(&f->shell->axes, direction),
                                         slope);
}

/* Whether a corner or an edge is the first of its surface that a thing from some direction meets.
 * Where a solid is all but flat, that would also hold from within. */
static bool is_exposed(const facet_pair *p, const od_facet *f, int feature, od_vec3 direction,
                       double slope) {
    slope = p->rules->lenient ? LENIENT_SLACK : slope;
    if (!(f->sharp >> feature & 1) || is_hidden(f, feature, direction, slope)) {
        return false;
    }
    bool from_within = f->one_sided && od_dot(f->normal, direction) < -0.9;
    return !from_within || (f->shell->kind == OD_SHAPE_MESH &&
                            is_hidden(f, feature, od_negate(direction), 2 * SLACK_ON_FACE));
}

/* How far the second triangle must move along a normal to clear the first. */
static double overlap_along(const od_facet *const facets[2], od_vec3 normal) {
    const od_vec3 *a = facets[0]->corners, *b = facets[1]->corners;
    return od_dot(
        od_sub(a[od_farthest_point(a, 3, normal)], b[od_farthest_point(b, 3, od_negate(normal))]),
        normal);
}

/* From a point of one triangle, along a direction, to the other. */
static od_gap gap_from(int side, od_vec3 point, od_vec3 direction, double separation) {
    od_gap gap = {.distance = separation,
                  .point_a = point,
                  .point_b = od_add_scaled(point, direction, separation),
                  .normal = direction};
    return side == 0 ? gap : od_gap_reversed(&gap);
}

static bool is_in_range(const facet_pair *p, const od_gap *gap) {
    return gap->distance <= p->rules->margin &&
           (p->found->cross ||
            gap->distance - od_dot(p->rules->way_out, gap->normal) >= -p->rules->touch);
}

/* Notes how far crossing triangles must move along a normal, unless that goes into a solid. */
static void note_way_out(const facet_pair *p, od_vec3 normal) {
    const od_facet *a = p->facets[0], *b = p->facets[1];
    if (p->found->cross && !(a->one_sided && od_dot(a->normal, normal) < -SLACK_OF_EDGES) &&
        !(b->one_sided && od_dot(b->normal, normal) > SLACK_OF_EDGES)) {
        p->found->least_move = od_min(p->found->least_move, overlap_along(p->facets, normal));
    }
}

/* The share of a step after which it comes over a face, and the edge by which it does; or -1. */
static int find_entry(const od_facet *face, od_vec3 from, od_vec3 step, double *share) {
    od_vec3 up = od_triangle_cross(face->corners);
    double leave = 1;
    int entry = -1;
    *share = 0;
    for (int k = 0; k < 3; k++) {
        od_vec3 outward = od_cross(edge_of(face, k), up);
        double beyond = od_dot(od_sub(from, face->corners[k]), outward),
               rate = od_dot(step, outward);
        if (rate >= 0) {
            leave = beyond > 0 ? -1 : rate > 0 ? od_min(leave, -beyond / rate) : leave;
        } else if (-beyond / rate > *share) {
            *share = -beyond / rate;
            entry = k;
        }
    }
    return *share <= leave ? entry : -1;
}

/* A corner that has gone into the bottom of a valley lies over neither side, but its edges do. */
static void try_corner_in_valley(const facet_pair *p, int side, int corner, od_vec3 down) {
    const od_facet *own = p->facets[side], *face = p->facets[1 - side];
    od_vec3 from = own->corners[corner];
    for (int k = 1; k < 3; k++) {
        od_vec3 step = od_sub(own->corners[(corner + k) % 3], from);
        double share;
        int edge = find_entry(face, from, step, &share);
        od_vec3 point = od_add_scaled(from, step, share);
        double separation = od_dot(od_sub(face->corners[0], point), down);
        double depth = od_dot(od_sub(from, face->corners[0]), down);
        if (edge >= 0 && separation < 0 && share * od_length(step) < LONGEST_DETOUR * depth &&
            is_edge_hidden(face, edge, od_negate(down), SLACK_OF_POINTS) &&
            is_exposed(p, own, corner, down, SLACK_ON_FACE)) {
            p->found->gaps[p->found->count++] = gap_from(side, point, down, separation);
            return;
        }
    }
}

/* An edge that lies in a face bears at both ends, even where it ends in the corner of a recess. */
static bool ends_level_edge(const facet_pair *p, const od_facet *f, int corner, od_vec3 down) {
    for (int edge = corner; edge <= corner + 2; edge += 2) {
        od_vec3 along = edge_of(f, edge % 3);
        if (!od_step_climbs(along, down, SLACK_OF_EDGES) &&
            !od_step_climbs(od_negate(along), down, SLACK_OF_EDGES) &&
            is_exposed(p, f, OD_FIRST_EDGE_BIT + edge % 3, down, SLACK_OF_EDGES)) {
            return true;
        }
    }
    return false;
}

static void try_corner_on_face(const facet_pair *p, int side, int corner, bool is_owned) {
    const od_facet *own = p->facets[side], *face = p->facets[1 - side];
    for (int sense = 1; sense >= (face->one_sided ? 1 : -1); sense -= 2) {
        double separation = sense * od_component(p->heights[side], corner);
        od_vec3 down = od_scale(face->normal, -sense);
        od_gap gap = gap_from(side, own->corners[corner], down, separation);
        bool has_passed = separation < 0;
        if (!is_in_range(p, &gap) || !(is_owned || has_passed)) {
            continue;
        }
        if (!lies_over(face, own->corners[corner], p->rules->overhang)) {
            if (has_passed) {
                try_corner_in_valley(p, side, corner, down);
            }
        } else if (is_exposed(p, own, corner, down, SLACK_ON_FACE)
                       ? is_owned
                       : has_passed && ends_level_edge(p, own, corner, down)) {
            p->found->gaps[p->found->count++] = gap;
        }
    }
}

/* Where two edges pass each other: the point on the first, and their common normal. */
static bool edges_pass(const od_facet *a, int i, const od_facet *b, int j, double overhang,
                       od_gap *gap) {
    od_vec3 first = edge_of(a, i), second = edge_of(b, j), cross = od_cross(first, second);
    double squares[2] = {od_length_squared(first), od_length_squared(second)};
    double area = od_length_squared(cross);
    if (area < 1e-10 * squares[0] * squares[1]) {
        return false;
    }
    od_vec3 offset = od_sub(b->corners[j], a->corners[i]), moment = od_cross(cross, offset);
    double shares[2] = {od_dot(moment, second) / area, od_dot(moment, first) / area};
    for (int side = 0; side < 2; side++) {
        double beyond = od_max(-shares[side], shares[side] - 1);
        if (beyond > 0 && beyond * beyond * squares[side] > overhang * overhang) {
            return false;
        }
    }
    od_vec3 normal = od_scale(cross, 1 / sqrt(area));
    *gap =
        gap_from(0, od_add_scaled(a->corners[i], first, shares[0]), normal, od_dot(offset, normal));
    return true;
}

static od_gap turned_around(od_gap gap) {
    gap.distance = -gap.distance;
    gap.normal = od_negate(gap.normal);
    return gap;
}

static void try_edges(const facet_pair *p, int i, int j) {
    const od_facet *a = p->facets[0], *b = p->facets[1];
    od_gap gap;
    if (!edges_pass(a, i, b, j, p->rules->overhang, &gap)) {
        return;
    }
    for (int sense = 0; sense < 2; sense++, gap = turned_around(gap)) {
        note_way_out(p, gap.normal);
        if (is_in_range(p, &gap) &&
            is_exposed(p, a, OD_FIRST_EDGE_BIT + i, gap.normal, SLACK_OF_EDGES) &&
            is_exposed(p, b, OD_FIRST_EDGE_BIT + j, od_negate(gap.normal), SLACK_OF_EDGES)) {
            p->found->gaps[p->found->count++] = gap;
        }
    }
}

/* `offset` leads from the corner to a feature of the other triangle. */
static void try_corner_across(const facet_pair *p, int side, int corner, int feature,
                              od_vec3 offset) {
    double squared = od_length_squared(offset), touch = p->rules->touch;
    if (squared > p->rules->margin * p->rules->margin || squared <= touch * touch) {
        return;
    }
    const od_facet *own = p->facets[side];
    od_vec3 direction = od_scale(offset, 1 / sqrt(squared));
    if (is_exposed(p, own, corner, direction, SLACK_OF_POINTS) &&
        is_exposed(p, p->facets[1 - side], feature, od_negate(direction), SLACK_OF_POINTS)) {
        p->found->gaps[p->found->count++] =
            gap_from(side, own->corners[corner], direction, sqrt(squared));
    }
}

static void try_corner_on_rim(const facet_pair *p, int side, int corner) {
    const od_facet *other = p->facets[1 - side];
    od_vec3 point = p->facets[side]->corners[corner];
    for (int k = 0; k < 3; k++) {
        od_vec3 offset = od_sub(other->corners[k], point), edge = edge_of(other, k);
        if (side == 0 && other->owned >> k & 1) {
            try_corner_across(p, side, corner, k, offset);
        }
        double share = has_edge(other->owned, k) ? -od_dot(offset, edge) / od_dot(edge, edge) : 0;
        if (share > 0 && share < 1) {
            try_corner_across(p, side, corner, OD_FIRST_EDGE_BIT + k,
                              od_add_scaled(offset, edge, share));
        }
    }
}

static void try_features(const facet_pair *p, const unsigned features[2]) {
    bool knows_way_out = od_length_squared(p->rules->way_out) > 0;
    for (int k = 0; k < 3; k++) {
        for (int side = 0; side < 2; side++) {
            bool is_owned = features[side] >> k & 1;
            if (p->facets[side]->sharp >> k & 1 && (is_owned || knows_way_out)) {
                try_corner_on_face(p, side, k, is_owned);
            }
            if (is_owned && !p->found->cross) {
                try_corner_on_rim(p, side, k);
            }
        }
        for (int j = 0; j < 3 && has_edge(features[0], k); j++) {
            if (has_edge(features[1], j)) {
                try_edges(p, k, j);
            }
        }
    }
}

static double least_altitude(const od_facet *f) {
    double longest = 0;
    for (int k = 0; k < 3; k++) {
        longest = od_max(longest, od_length_squared(edge_of(f, k)));
    }
    return sqrt(od_length_squared(od_triangle_cross(f->corners)) / longest);
}

/* Out of the face of the broader triangle, which is likely to be of the flatter surface. */
static od_gap guess_way_out(const facet_pair *p) {
    int side = least_altitude(p->facets[0]) > least_altitude(p->facets[1]);
    const od_facet *own = p->facets[side], *face = p->facets[1 - side];
    od_vec3 heights = p->heights[side];
    bool from_front = face->one_sided || od_vec3_greatest(heights) > -od_vec3_least(heights);
    od_vec3 down = od_scale(face->normal, from_front ? -1 : 1);
    od_vec3 line = od_normalize(od_cross(own->normal, face->normal));
    chord first = chord_of(own, heights, line, p->rules->touch);
    chord second = chord_of(face, p->heights[1 - side], line, p->rules->touch);
    double middle = (od_max(first.low, second.low) + od_min(first.high, second.high)) / 2;
    od_vec3 on_both = od_add_scaled(first.point, line, middle - od_dot(first.point, line));
    return gap_from(side, od_add_scaled(on_both, down, p->found->least_move), down,
                    -p->found->least_move);
}

/* Keeps the gaps along the shortest way out that the neighbours allow. */
static void choose_way_out(const facet_pair *p) {
    const double same_way = 0.98; /* a cosine */
    od_facet_contacts *found = p->found;
    double shortest = INFINITY;
    od_vec3 way = {0};
    for (int i = 0; i < found->count; i++) {
        double overlap = overlap_along(p->facets, found->gaps[i].normal);
        if (overlap < shortest && found->gaps[i].distance <= p->rules->touch) {
            shortest = overlap;
            way = found->gaps[i].normal;
        }
    }
    found->in_doubt = !(shortest <= LONGEST_DETOUR * found->least_move + p->rules->overhang);
    int kept = 0;
    for (int i = 0; i < found->count; i++) {
        if (od_dot(found->gaps[i].normal, way) > same_way) {
            found->gaps[kept++] = found->gaps[i];
        }
    }
    found->count = found->in_doubt ? 1 : kept;
    if (found->in_doubt) {
        found->gaps[0] = guess_way_out(p);
    }
}

static void part_crossing_facets(const facet_pair *p) {
    p->found->least_move = INFINITY;
    for (int side = 0; side < 2; side++) {
        od_vec3 heights = p->heights[side];
        double height =
            p->facets[1 - side]->one_sided ? od_vec3_least(heights) : clearance(heights);
        p->found->least_move = od_min(p->found->least_move, od_max(-height, 0));
    }
    try_features(p, (unsigned[]){OD_ALL_FEATURES, OD_ALL_FEATURES});
    choose_way_out(p);
}

void od_collide_facets(const od_facet *a, const od_facet *b, const od_facet_rules *rules,
                       od_facet_contacts *contacts) {
    facet_pair p = {{a, b}, {heights_over(a, b), heights_over(b, a)}, rules, contacts};
    double clearances[2] = {clearance(p.heights[0]), clearance(p.heights[1])};
    contacts->count = 0;
    contacts->in_doubt = false;
    /* Grazing counts: the sides of two like boxes, one sunk in the other, do no more than that. */
    contacts->cross = od_max(clearances[0], clearances[1]) <= rules->touch &&
                      od_min(clearances[0], clearances[1]) < -rules->touch &&
                      od_length_squared(rules->way_out) == 0 &&
                      shared_chord(a, b, p.heights, rules->touch) >= -rules->touch;
    if (contacts->cross) {
        part_crossing_facets(&p);
    } else {
        try_features(&p, (unsigned[]){a->owned, b->owned});
    }
}

bool od_facet_gap(const od_facet *a, const od_facet *b, double limit, od_gap *gap) {
    const od_facet *facets[2] = {a, b};
    od_vec3 across = od_sub(od_triangle_middle(b->corners), od_triangle_middle(a->corners));
    if (-overlap_along(facets, gap->normal) > limit ||
        -overlap_along(facets, od_normalize(across)) > limit) {
        return false;
    }
    od_gap nearest = {.distance = INFINITY};
    for (int k = 0; k < 3; k++) {
        for (int side = 0; side < 2; side++) {
            od_vec3 corner = facets[side]->corners[k];
            od_vec3 offset = od_offset_to_triangle(corner, facets[1 - side]->corners);
            double distance = od_length(offset);
            if (distance < nearest.distance) {
                od_vec3 way = distance > 0 ? od_scale(offset, 1 / distance)
                                           : od_negate(facets[1 - side]->normal);
                nearest = gap_from(side, corner, way, distance);
            }
        }
        for (int j = 0; j < 3; j++) {
            od_gap between;
            if (edges_pass(a, k, b, j, 0, &between) && fabs(between.distance) < nearest.distance) {
                nearest = between.distance < 0 ? turned_around(between) : between;
            }
        }
    }
    if (nearest.distance <= limit) {
        *gap = nearest;
    }
    return nearest.distance <= limit;
}
