/* Contacts between a mesh and another mesh or a terrain.
 *
 * Surfaces that are apart, or overlap a little, are settled triangle by triangle. Deeper in, the
 * triangles that cross do not know the way out. Then a short translation is sought that frees the
 * whole mesh, and the features that it takes past each other are the contacts. */
#include "geometry/triangle_mesh.h"
#include "physics/collide/colliders.h"
#include "physics/collide/facet_pair.h"

enum { MOST_DOUBTS = 32, MOST_WAYS = 12, DOUBLINGS = 8, HALVINGS = 3 };

/* A share of the smaller shell's size, by which resting ones overlap at most. */
#define SHALLOW 2e-3

/* Another way out is worth having if it is this much of the length. */
#define SHORTENING 0.92

/* Two sheets have no inside that could tell which is over the other, so they are kept this far
 * apart: in metres, and at most as a share of their size. */
#define SKIN 2e-4
#define SKIN_SHARE 2e-3

typedef struct doubt {
    od_facet a, b;
    od_gap guess;
} doubt;

typedef struct shell_pair {
    od_piece shells[2];
    od_facet_search search;
    od_facet_rules rules;
    double size;      /* of the smaller */
    double tolerance; /* within which points are one */
    double margin, skin;

    od_candidates found;
    int doubt_count, doubts_met, stride; /* every stride-th that is met is kept */
    doubt doubts[MOST_DOUBTS];
} shell_pair;

static void add_gap(shell_pair *pair, const od_gap *gap, double skin) {
    double separation = gap->distance - skin;
    if (separation <= pair->margin) {
        od_manifold_point point = {od_lerp(gap->point_a, gap->point_b, 0.5), separation};
        od_add_candidate_point(&pair->found, gap->normal, point);
    }
}

static void add_doubt(shell_pair *pair, const od_facet *a, const od_facet *b, const od_gap *guess) {
    if (pair->doubts_met++ % pair->stride != 0) {
        return;
    }
    if (pair->doubt_count == MOST_DOUBTS) {
        pair->doubt_count /= 2;
        pair->stride *= 2;
        for (int i = 0; i < pair->doubt_count; i++) {
            pair->doubts[i] = pair->doubts[2 * i];
        }
    }
    pair->doubts[pair->doubt_count++] = (doubt){*a, *b, *guess};
}

static void touch_facets(od_facet_search *search, const od_facet *a, const od_facet *b) {
    shell_pair *pair = search->context;
    od_facet_contacts contacts;
    od_collide_facets(a, b, &pair->rules, &contacts);
    if (contacts.in_doubt) {
        add_doubt(pair, a, b, contacts.gaps);
        return;
    }
    for (int i = 0; i < contacts.count; i++) {
        add_gap(pair, &contacts.gaps[i], a->one_sided || b->one_sided ? 0 : pair->skin);
    }
}

static void gather(shell_pair *pair, od_vec3 way_out) {
    od_start_candidates(&pair->found, pair->tolerance);
    pair->rules.way_out = way_out;
    pair->search.visit = touch_facets;
    pair->search.touch = pair->rules.overhang;
    pair->search.looks_behind = od_length_squared(way_out) > 0;
    pair->search.limit = od_max(pair->rules.margin, od_length(way_out)) + pair->rules.touch;
    od_search_facets(&pair->search);
}

static void stop_at_crossing(od_facet_search *search, const od_facet *a, const od_facet *b) {
    const shell_pair *pair = search->context;
    if (od_facets_cross(a, b, pair->rules.touch)) {
        search->limit = -1;
    }
}

static bool still_cross(const shell_pair *pair, const doubt *d, od_vec3 shift) {
    od_facet moved = d->a;
    for (int k = 0; k < 3; k++) {
        moved.corners[k] = od_add(moved.corners[k], shift);
    }
    return od_facets_cross(&moved, &d->b, pair->rules.touch);
}

static bool is_freed_by(shell_pair *pair, od_vec3 shift) {
    for (int i = 0; i < pair->doubt_count; i++) {
        if (still_cross(pair, &pair->doubts[i], shift)) {
            return false;
        }
    }
    pair->search.visit = stop_at_crossing;
    pair->search.limit = pair->search.touch = 0;
    od_vec3 position = pair->shells[0].position;
    pair->shells[0].position = od_add(position, shift);
    od_search_facets(&pair->search);
    pair->shells[0].position = position;
    return pair->search.limit == 0;
}

/* The shift of the first shell that undoes a manifold's overlap, with a little to spare. */
static od_vec3 way_out_of(const shell_pair *pair, const od_manifold *manifold) {
    return od_scale(manifold->normal, 1.01 * od_manifold_separation(manifold) - pair->tolerance);
}

/* Most doubts are triangles beside a contact, and will part when it does. */
static void dismiss_doubts(shell_pair *pair) {
    for (int m = 0; m < pair->found.count && pair->doubt_count > 0; m++) {
        const od_manifold *manifold = &pair->found.manifolds[m];
        if (od_manifold_separation(manifold) > pair->tolerance) {
            continue;
        }
        od_vec3 shift = way_out_of(pair, manifold);
        for (int i = pair->doubt_count - 1; i >= 0; i--) {
            if (!still_cross(pair, &pair->doubts[i], shift)) {
                pair->doubts[i] = pair->doubts[--pair->doubt_count];
            }
        }
    }
}

static const od_manifold *deepest_of(const od_candidates *found) {
    const od_manifold *deepest = NULL;
    for (const od_manifold *m = found->manifolds; m < found->manifolds + found->count; m++) {
        if (!deepest || od_manifold_separation(m) < od_manifold_separation(deepest)) {
            deepest = m;
        }
    }
    return deepest;
}

static double depth_of(const od_candidates *found) {
    return found->count > 0 ? -od_manifold_separation(deepest_of(found)) : 0;
}

/* The shortest shift that undoes the overlap of every manifold but one, which may be NULL. */
static od_vec3 way_out_of_all(const shell_pair *pair, const od_manifold *but) {
    od_half_space bounds[OD_MOST_CANDIDATES];
    int count = 0;
    for (int i = 0; i < pair->found.count; i++) {
        const od_manifold *m = &pair->found.manifolds[i];
        bounds[count] = (od_half_space){m->normal, od_dot(way_out_of(pair, m), m->normal)};
        count += m != but;
    }
    return od_shortest_shift(bounds, count);
}

/* Unit directions in which the first shell might leave the second. */
typedef struct way_list {
    int count;
    od_vec3 ways[MOST_WAYS];
} way_list;

static void add_way(way_list *list, od_vec3 way) {
    const double same_way = 0.99; /* a cosine */
    way = od_normalize(way);
    bool is_new = list->count < MOST_WAYS && od_length_squared(way) > 0;
    for (int i = 0; is_new && i < list->count; i++) {
        is_new = od_dot(list->ways[i], way) < same_way;
    }
    if (is_new) {
        list->ways[list->count++] = way;
    }
}

/* Along the mean normal of each side's triangles in doubt, and along the normals of contacts. */
static way_list likely_ways(const shell_pair *pair) {
    way_list list = {0};
    od_vec3 means[2] = {{0}}, guessed = {0};
    bool two_sided[2] = {false, false};
    for (const doubt *d = pair->doubts; d < pair->doubts + pair->doubt_count; d++) {
        for (int side = 0; side < 2; side++) {
            const od_facet *f = side == 0 ? &d->a : &d->b;
            means[side] = od_add_scaled(means[side], f->normal, side == 0 ? -1 : 1);
            two_sided[side] |= !f->one_sided;
        }
        guessed = od_add_scaled(guessed, d->guess.normal, d->guess.distance);
    }
    for (int side = 1; side >= 0; side--) {
        add_way(&list, means[side]);
        add_way(&list, od_scale(means[side], two_sided[side] ? -1 : 0));
    }
    add_way(&list, guessed);
    add_way(&list, way_out_of_all(pair, NULL));
    for (int m = 0; m < pair->found.count; m++) {
        const od_manifold *manifold = &pair->found.manifolds[m];
        add_way(&list, od_scale(manifold->normal, od_min(od_manifold_separation(manifold), 0)));
    }
    for (int i = 0; i < pair->doubt_count; i += 1 + pair->doubt_count / 4) {
        add_way(&list, od_negate(pair->doubts[i].guess.normal));
    }
    return list;
}

/* A zero shift stands for none. */
static bool is_shorter(od_vec3 shift, od_vec3 best) {
    return od_length_squared(best) == 0 || od_length_squared(shift) < od_length_squared(best);
}

static od_vec3 shorten_way(shell_pair *pair, od_vec3 shift) {
    double stuck = 0.5, free = 1;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (stuck + free) / 2;
        *(is_freed_by(pair, od_scale(shift, middle)) ? &free : &stuck) = middle;
    }
    return od_scale(shift, free);
}

/* The shortest shift of up to some length that frees the shell along one of the ways, or `best`. */
static od_vec3 try_ways(shell_pair *pair, const way_list *list, double length, od_vec3 best) {
    for (int i = 0; i < list->count; i++) {
        od_vec3 shift = od_scale(list->ways[i], length);
        if (is_freed_by(pair, shift)) {
            shift = shorten_way(pair, shift);
            best = is_shorter(shift, best) ? shift : best;
        }
    }
    return best;
}

/* Improves on a known way out, or else tries ever longer ones. */
static od_vec3 find_way_out(shell_pair *pair, od_vec3 known) {
    way_list list = likely_ways(pair);
    if (od_length_squared(known) > 0) {
        return pair->doubt_count > 0 ? try_ways(pair, &list, SHORTENING * od_length(known), known)
                                     : known;
    }
    double length = od_max(depth_of(&pair->found), pair->tolerance);
    for (int i = 0; i < pair->doubt_count; i++) {
        length = od_max(length, -pair->doubts[i].guess.distance);
    }
    length *= 0.55;
    for (int i = 0; i <= DOUBLINGS && length < pair->size && od_length_squared(known) == 0; i++) {
        known = try_ways(pair, &list, length, known);
        length *= 2;
    }
    return known;
}

/* The shortest of the ways out that the contacts tell of, if one is shorter than `best`. A corner
 * that has gone in near a ridge is also a long way under the face beyond, so not all are needed. */
static od_vec3 follow_contacts(shell_pair *pair, od_vec3 best) {
    od_candidates *found = &pair->found;
    found->count = od_thin_candidates(found->manifolds, found->count, found->tolerance);
    for (int m = 0; m < found->count + 2 && depth_of(found) > 0; m++) {
        if (m < found->count && od_manifold_separation(&found->manifolds[m]) >= 0) {
            continue;
        }
        od_vec3 shift = m < found->count
                            ? way_out_of(pair, &found->manifolds[m])
                            : way_out_of_all(pair, m > found->count ? NULL : deepest_of(found));
        if (is_shorter(shift, best) && is_freed_by(pair, shift)) {
            best = shift;
        }
    }
    return best;
}

/* Pattern search among the directions around a way out. */
static od_vec3 turn_to_shorter_way(shell_pair *pair, od_vec3 best) {
    enum { MOST_TURNS = 8, SPOKES = 6 };
    const double tilt = 0.45;
    od_quat spin = od_quat_from_axis_angle(od_normalize(best), 2 * OD_PI / SPOKES);
    od_vec3 spoke = od_perpendicular(od_normalize(best));
    for (int turns = 0, misses = 0; turns < MOST_TURNS && misses < SPOKES;) {
        od_vec3 way = od_normalize(od_add_scaled(od_normalize(best), spoke, tilt));
        od_vec3 shift = od_scale(way, SHORTENING * od_length(best));
        bool frees = is_freed_by(pair, shift);
        best = frees ? shift : best;
        spoke = frees ? spoke : od_rotate(spin, spoke);
        misses = frees ? 0 : misses + 1;
        turns += frees;
    }
    return best;
}

/* In a deep overlap, the features that matter may be on triangles that do not cross. A wall that is
 * pierced even shows contacts from within, which would hold the other shell there. */
static bool is_deep(const shell_pair *pair) {
    double wall = od_thinner_inradius(pair->shells[0].shape, pair->shells[1].shape);
    double shallow = od_min(SHALLOW * pair->size, wall > 0 ? wall : INFINITY);
    return depth_of(&pair->found) > shallow + pair->skin;
}

/* A corner that has gone into a valley lies over neither side of it, but its edges do. */
static void touch_over_face(shell_pair *pair, const doubt *d) {
    od_piece a, b;
    od_place_triangle(&a, d->a.corners[0], d->a.corners[1], d->a.corners[2]);
    od_place_triangle(&b, d->b.corners[0], d->b.corners[1], d->b.corners[2]);
    od_manifold clipped;
    if (od_manifold_over_face(&a, &b, d->guess.normal, 0, &clipped) &&
        od_manifold_separation(&clipped) >= 2 * d->guess.distance) {
        for (int i = 0; i < clipped.count; i++) {
            od_add_candidate_point(&pair->found, clipped.normal, clipped.points[i]);
        }
    }
}

/* No translation frees a peg that is askew in a tight hole. */
static void touch_while_wedged(shell_pair *pair) {
    od_facet_rules rules = pair->rules;
    rules.way_out = od_vec3_all(0);
    rules.lenient = true;
    for (const doubt *d = pair->doubts; d < pair->doubts + pair->doubt_count; d++) {
        od_facet_contacts contacts;
        od_collide_facets(&d->a, &d->b, &rules, &contacts);
        for (int i = 0; i < contacts.count && !contacts.in_doubt; i++) {
            add_gap(pair, &contacts.gaps[i], 0);
        }
    }
    dismiss_doubts(pair);
    for (int i = 0; i < pair->doubt_count; i++) {
        touch_over_face(pair, &pair->doubts[i]);
    }
    for (int i = 0; i < pair->doubt_count && depth_of(&pair->found) <= 0; i++) {
        add_gap(pair, &pair->doubts[i].guess, 0);
    }
}

static void gather_within(shell_pair *pair, double margin) {
    pair->margin = margin;
    pair->rules.margin = margin + pair->skin;
    gather(pair, od_vec3_all(0));
}

/* In a narrow place the contacts' way out runs into what is still a little way off. */
static od_vec3 follow_near_contacts(shell_pair *pair) {
    double margin = pair->margin;
    gather_within(pair, margin + OD_LONGEST_DETOUR * depth_of(&pair->found));
    od_vec3 shift = follow_contacts(pair, od_vec3_all(0));
    gather_within(pair, margin);
    return shift;
}

static void settle_doubts(shell_pair *pair) {
    od_vec3 shift = follow_contacts(pair, od_vec3_all(0));
    if (od_length_squared(shift) == 0 && pair->doubt_count == 0) {
        shift = follow_near_contacts(pair);
    }
    shift = find_way_out(pair, shift);
    if (od_length_squared(shift) > 0) {
        shift = turn_to_shorter_way(pair, shift);
        gather(pair, shift);
        od_vec3 shorter = follow_contacts(pair, od_scale(shift, 0.99));
        if (od_length(shorter) < 0.98 * od_length(shift)) {
            gather(pair, shorter);
        }
        dismiss_doubts(pair);
    }
    touch_while_wedged(pair);
}

bool od_is_room_around(const od_piece *room, const od_piece *mesh) {
    const od_triangle_mesh *walls = &room->shape->mesh, *inner = &mesh->shape->mesh;
    if (room->kind != OD_SHAPE_MESH || walls->hull ||
        od_length_squared(room->shape->half) <= od_length_squared(mesh->shape->half) ||
        !od_mesh_encloses(walls,
                          od_piece_inward(room, od_piece_outward(mesh, mesh->shape->center)))) {
        return false;
    }
    /* The middle of a ring is inside the shaft that it is on, so its outermost corners decide. */
    double depth = 0;
    for (int i = 0; i < OD_COUNT_OF(inner->extremes); i++) {
        od_vec3 corner =
            od_piece_inward(room, od_piece_outward(mesh, inner->vertices[inner->extremes[i]]));
        double distance = od_mesh_nearest(walls, corner, INFINITY).distance;
        depth += od_mesh_encloses(walls, corner) ? distance : -distance;
    }
    return depth > 0;
}

int od_collide_shells(const od_piece *a, const od_piece *b, double margin, od_manifold *manifolds) {
    shell_pair pair;
    pair.shells[0] = *a;
    pair.shells[1] = *b;
    pair.search = (od_facet_search){
        .shells = {&pair.shells[0], &pair.shells[1]},
        .hollow = {b->kind == OD_SHAPE_MESH && od_is_room_around(a, b), od_is_room_around(b, a)},
        .context = &pair};
    pair.size = od_min(od_length(a->shape->half), od_length(b->shape->half));
    pair.tolerance = 1e-4 * pair.size;
    bool is_dynamic = od_shape_is_concave(a->shape) || od_shape_is_concave(b->shape);
    pair.skin = is_dynamic ? od_min(SKIN, SKIN_SHARE * pair.size) : 0;
    pair.rules = (od_facet_rules){.touch = 1e-7 * pair.size, .overhang = pair.tolerance};
    pair.doubt_count = pair.doubts_met = 0;
    pair.stride = 1;

    gather_within(&pair, margin);
    bool deep = is_deep(&pair);
    if (!deep) {
        dismiss_doubts(&pair);
    }
    if (deep || pair.doubt_count > 0) {
        settle_doubts(&pair);
    }
    return od_merge_candidates(pair.found.manifolds, pair.found.count, pair.tolerance, manifolds);
}

typedef struct nearest_facets {
    bool found;
    od_gap gap;
} nearest_facets;

static void measure_facets(od_facet_search *search, const od_facet *a, const od_facet *b) {
    nearest_facets *nearest = search->context;
    if (od_facet_gap(a, b, search->limit, &nearest->gap)) {
        nearest->found = true;
        search->limit = nearest->gap.distance;
    }
}

bool od_gap_between_shells(const od_piece *a, const od_piece *b, double limit, od_gap *gap) {
    nearest_facets nearest = {0};
    od_search_facets(&(od_facet_search){.shells = {a, b},
                                        .limit = limit,
                                        .touch = INFINITY,
                                        .visit = measure_facets,
                                        .context = &nearest});
    *gap = nearest.gap;
    return nearest.found;
}
