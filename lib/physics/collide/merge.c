/* From many candidate manifolds, each with its own normal, to a few. */
#include "physics/collide/colliders.h"

/* Cosines between normals. Candidates that bear load are joined within half a degree, and those
 * that are still some way off within four. Once the manifolds are full, a candidate joins the
 * nearest within 18 degrees, or is left out. */
#define SAME_NORMAL 0.99996
#define SAME_DISTANT_NORMAL 0.9975
#define LAST_RESORT 0.95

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

/* Gives each candidate its manifold or -1, and each manifold its deepest candidate's normal. */
static int find_homes(const od_manifold *candidates, int count, double tolerance, int *homes,
                      od_manifold *manifolds) {
    int order[OD_MOST_CANDIDATES], made = 0, bearing = 0;
    double separations[OD_MOST_CANDIDATES];
    sort_by_depth(candidates, count, order, separations);
    for (int i = 0; i < count; i++) {
        od_vec3 normal = candidates[order[i]].normal;
        int home = -1;
        double best = 0;
        for (int m = 0; m < made; m++) {
            double least = made == OD_MAX_MANIFOLDS ? LAST_RESORT
                           : m < bearing            ? SAME_NORMAL
                                                    : SAME_DISTANT_NORMAL;
            double agreement = od_dot(manifolds[m].normal, normal);
            if (agreement > od_max(least, best)) {
                best = agreement;
                home = m;
            }
        }
        if (home < 0 && made < OD_MAX_MANIFOLDS) {
            home = made++;
            manifolds[home].normal = normal;
            bearing += separations[order[i]] <= od_max(separations[order[0]], 0) + 5 * tolerance;
        }
        homes[order[i]] = home;
    }
    return made;
}

/* How the separation changes along the manifold, going by its first two or three points. */
static od_vec3 slope_of(const od_manifold *manifold) {
    const od_manifold_point *p = manifold->points;
    od_vec3 first = od_reject(od_sub(p[1].position, p[0].position), manifold->normal);
    od_vec3 slope = od_scale(first, (p[1].separation - p[0].separation) / od_length_squared(first));
    if (manifold->count > 2) {
        od_vec3 second = od_sub(p[2].position, p[0].position);
        od_vec3 across = od_cross(manifold->normal, first);
        double rest = p[2].separation - p[0].separation - od_dot(slope, second);
        slope = od_add_scaled(slope, across, rest / od_dot(across, second));
    }
    return slope;
}

/* The separation that a flat manifold through the first two or three points has at a position. */
static double level_at(const od_manifold *manifold, od_vec3 position) {
    const od_manifold_point *first = manifold->points;
    return first->separation + od_dot(slope_of(manifold), od_sub(position, first->position));
}

static od_manifold without_point(const od_manifold *manifold, int point) {
    od_manifold rest = *manifold;
    rest.points[point] = rest.points[--rest.count];
    return rest;
}

/* Four points need not lie in a plane. A sheet stretched under them folds along a diagonal. */
static double underside_at(const od_manifold *manifold, od_vec3 position) {
    if (manifold->count < OD_MANIFOLD_POINTS) {
        return level_at(manifold, position);
    }
    double level = -INFINITY;
    for (int i = 0; i < manifold->count; i++) {
        od_manifold facet = without_point(manifold, i);
        if (level_at(&facet, manifold->points[i].position) <= manifold->points[i].separation) {
            level = od_max(level, level_at(&facet, position));
        }
    }
    return level;
}

static int highest_point(const od_manifold *manifold) {
    int highest = 0;
    for (int i = 1; i < manifold->count; i++) {
        highest =
            manifold->points[i].separation > manifold->points[highest].separation ? i : highest;
    }
    return highest;
}

/* The deepest point that lies under the manifold, and lower than any that it would replace. */
static const od_manifold_point *find_sagging(const od_manifold *manifold,
                                             const od_manifold_point *points, int count,
                                             double tolerance) {
    double ceiling = manifold->count == OD_MANIFOLD_POINTS
                         ? manifold->points[highest_point(manifold)].separation - tolerance
                         : INFINITY;
    const od_manifold_point *sagging = NULL;
    for (const od_manifold_point *p = points; p < points + count; p++) {
        if (p->separation < ceiling &&
            p->separation < underside_at(manifold, p->position) - tolerance) {
            sagging = p;
            ceiling = p->separation;
        }
    }
    return sagging;
}

/* Joined candidates are not quite flat, so points between the outer ones may be what bears the
 * load. Each gets a free place, or else that of the highest. */
static void admit_sagging_points(od_manifold *manifold, const od_manifold_point *points, int count,
                                 double tolerance) {
    const od_manifold_point *sagging;
    while ((sagging = find_sagging(manifold, points, count, tolerance))) {
        if (manifold->count == OD_MANIFOLD_POINTS) {
            *manifold = without_point(manifold, highest_point(manifold));
        }
        manifold->points[manifold->count++] = *sagging;
    }
}

int od_merge_candidates(const od_manifold *candidates, int count, double tolerance,
                        od_manifold manifolds[OD_MAX_MANIFOLDS]) {
    int homes[OD_MOST_CANDIDATES];
    int made = find_homes(candidates, count, tolerance, homes, manifolds);
    for (int m = 0; m < made; m++) {
        od_manifold_point points[OD_MOST_CANDIDATES * OD_MANIFOLD_POINTS];
        int point_count = 0;
        for (int i = 0; i < count; i++) {
            for (int k = 0; homes[i] == m && k < candidates[i].count; k++) {
                points[point_count++] = candidates[i].points[k];
            }
        }
        od_keep_best_points(&manifolds[m], points, point_count, tolerance);
        if (manifolds[m].count > 1 && manifolds[m].count < point_count) {
            admit_sagging_points(&manifolds[m], points, point_count, tolerance);
        }
    }
    return made;
}

int od_gather_manifolds(const od_manifold_point *points, const od_vec3 *normals, int count,
                        od_manifold manifolds[OD_MAX_MANIFOLDS]) {
    const double same_place = 1e-7;
    int made = 0;
    for (int next = 0; next < count;) {
        od_manifold candidates[OD_MOST_CANDIDATES];
        memcpy(candidates, manifolds, (size_t)made * sizeof *candidates);
        for (; made < OD_MOST_CANDIDATES && next < count; next++) {
            candidates[made++] = (od_manifold){normals[next], 1, {points[next]}};
        }
        made = od_merge_candidates(candidates, made, same_place, manifolds);
    }
    return made;
}
