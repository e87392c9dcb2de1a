/* From many candidate manifolds, each with its own normal, to a few. */
#include "physics/collide/colliders.h"

/* Candidates that are still some way off are joined within four degrees. */
#define SAME_DISTANT_NORMAL 0.9975

/* Those within this many tolerances of the deepest bear load. */
#define BEARING 5

/* A list of candidates that is full is thinned to this many. */
enum { THINNED = 24 };

enum { MOST_OF_ONE_NORMAL = 4 };

static void sort_by_depth(const od_manifold *candidates, int count, int *order,
                          double *separations) {
    for (int i = 0; i < count; i++) {
        int place = i;
        separations[i] = od_manifold_separation(&candidates[i]);
        for (; place > 0 && separations[order[place - 1]] > separations[i]; place--) {
            order[place] = order[place - 1];
        }
        order[place] = i;
    }
}

/* Candidates on their way into manifolds. Each manifold takes the normal of its founder. */
typedef struct sorting {
    const od_manifold *candidates;
    int count;
    double tolerance;
    int order[OD_MOST_CANDIDATES]; /* deepest first */
    double separations[OD_MOST_CANDIDATES];
    int homes[OD_MOST_CANDIDATES]; /* a manifold, or -1 */
    int made, founders[OD_MOST_CANDIDATES];
} sorting;

static int find_home(const sorting *s, od_vec3 normal) {
    double bearing = od_max(s->separations[s->order[0]], 0) + BEARING * s->tolerance, best = 0;
    int home = -1;
    for (int m = 0; m < s->made; m++) {
        double least =
            s->separations[s->founders[m]] <= bearing ? OD_SAME_NORMAL : SAME_DISTANT_NORMAL;
        double agreement = od_dot(s->candidates[s->founders[m]].normal, normal);
        if (agreement > od_max(least, best)) {
            best = agreement;
            home = m;
        }
    }
    return home;
}

static void find_homes(sorting *s) {
    sort_by_depth(s->candidates, s->count, s->order, s->separations);
    s->made = 0;
    for (int i = 0; i < s->count; i++) {
        int candidate = s->order[i];
        s->homes[candidate] = find_home(s, s->candidates[candidate].normal);
        if (s->homes[candidate] < 0) {
            s->homes[candidate] = s->made;
            s->founders[s->made++] = candidate;
        }
    }
}

/* A manifold that is yet to be kept or left out. */
typedef struct contender {
    int founder, number;
    od_bounds bounds; /* of its points */
    double height;    /* over those that bear load */
    double need;
} contender;

/* Returns the distance across all their points. */
static double list_contenders(const sorting *s, contender *contenders) {
    double bearing = s->separations[s->order[0]] + BEARING * s->tolerance;
    od_bounds all = {od_vec3_all(INFINITY), od_vec3_all(-INFINITY)};
    for (int m = 0; m < s->made; m++) {
        double height = od_max(s->separations[s->founders[m]] - bearing, 0);
        contenders[m] = (contender){s->founders[m], -1, all, height, INFINITY};
    }
    for (int i = 0; i < s->count; i++) {
        od_bounds *own = &contenders[s->homes[i]].bounds;
        for (int k = 0; k < s->candidates[i].count; k++) {
            od_vec3 point = s->candidates[i].points[k].position;
            *own = (od_bounds){od_vec3_min(own->min, point), od_vec3_max(own->max, point)};
            all = (od_bounds){od_vec3_min(all.min, point), od_vec3_max(all.max, point)};
        }
    }
    return od_distance(all.min, all.max) + s->tolerance;
}

/* Farthest-point sampling. The manifolds of a peg in a hole are all as deep, and those that are
 * kept must hold it from all sides. One is needed the more, the more its normal and place differ
 * from those of every kept one, and the less it lies above them. The same must be kept on every
 * tick, so noise in depth does not count, and ties lean in an odd direction. */
static void keep_most_needed(sorting *s, int most) {
    contender contenders[OD_MOST_CANDIDATES], *end = contenders + s->made;
    double extent = list_contenders(s, contenders);
    /* What was sought so far away may be reached. */
    double move = od_max(end[-1].height, s->separations[end[-1].founder]) + s->tolerance;
    for (int kept = 0; kept < most; kept++) {
        contender *next = NULL;
        double best = -INFINITY;
        for (contender *c = contenders; c < end; c++) {
            double lean = 1 + 0.05 * od_dot(s->candidates[c->founder].normal, OD_ODD_DIRECTION);
            double merit = kept == 0 ? lean - (c->height > 0) : move * c->need * lean - c->height;
            if (c->number < 0 && (!next || merit > best)) {
                best = merit;
                next = c;
            }
        }
        next->number = kept;
        s->founders[kept] = next->founder;
        for (contender *c = contenders; c < end; c++) {
            double turn =
                od_distance(s->candidates[c->founder].normal, s->candidates[next->founder].normal);
            double apart = od_distance(od_add(c->bounds.min, c->bounds.max),
                                       od_add(next->bounds.min, next->bounds.max)) /
                           2;
            c->need = od_min(c->need, turn + apart / extent);
        }
    }
    for (int i = 0; i < s->count; i++) {
        s->homes[i] = contenders[s->homes[i]].number;
    }
    s->made = most;
}

static int merge(const od_manifold *candidates, int count, double tolerance, int most,
                 od_manifold *manifolds) {
    sorting s;
    s.candidates = candidates;
    s.count = count;
    s.tolerance = tolerance;
    find_homes(&s);
    if (s.made > most) {
        keep_most_needed(&s, most);
    }
    int total = 0;
    for (int m = 0; m < s.made; m++) {
        od_manifold_point points[OD_MOST_CANDIDATES * OD_MANIFOLD_POINTS];
        int point_count = 0;
        for (int i = 0; i < count; i++) {
            for (int k = 0; s.homes[i] == m && k < candidates[i].count; k++) {
                points[point_count++] = candidates[i].points[k];
            }
        }
        int room = od_min_int(most - total - (s.made - 1 - m), MOST_OF_ONE_NORMAL);
        manifolds[total].normal = candidates[s.founders[m]].normal;
        total += od_keep_bearing_points(&manifolds[total], room, points, point_count, tolerance);
    }
    return total;
}

int od_merge_candidates(const od_manifold *candidates, int count, double tolerance,
                        od_manifold manifolds[OD_MAX_MANIFOLDS]) {
    return merge(candidates, count, tolerance, OD_MAX_MANIFOLDS, manifolds);
}

int od_thin_candidates(od_manifold *candidates, int count, double tolerance) {
    od_manifold merged[THINNED];
    count = merge(candidates, count, tolerance, THINNED, merged);
    memcpy(candidates, merged, (size_t)count * sizeof *merged);
    return count;
}

void od_add_candidate_point(od_candidates *c, od_vec3 normal, od_manifold_point point) {
    od_manifold *last = &c->manifolds[od_max_int(c->count - 1, 0)];
    if (c->count > 0 && last->count < OD_MANIFOLD_POINTS &&
        od_dot(last->normal, normal) > 1 - 1e-12) {
        last->points[last->count++] = point;
        return;
    }
    if (c->count == OD_MOST_CANDIDATES) {
        c->count = od_thin_candidates(c->manifolds, c->count, c->tolerance);
    }
    c->manifolds[c->count++] = (od_manifold){normal, 1, {point}};
}

int od_gather_manifolds(const od_manifold_point *points, const od_vec3 *normals, int count,
                        od_manifold manifolds[OD_MAX_MANIFOLDS]) {
    const double same_place = 1e-7;
    od_candidates candidates;
    od_start_candidates(&candidates, same_place);
    for (int i = 0; i < count; i++) {
        od_add_candidate_point(&candidates, normals[i], points[i]);
    }
    return od_merge_candidates(candidates.manifolds, candidates.count, same_place, manifolds);
}
