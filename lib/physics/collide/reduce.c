/* From many contact points to the four of a manifold. The same points are chosen on every tick
 * while the shapes rest, since the solver carries their forces over by position. */
#include "physics/collide/colliders.h"

/* Points that slope by less than this are equally deep. */
#define LEVEL 5e-4

/* The tilts that are tried on uneven ground, in radians: from the least up to 0.02. */
#define LEAST_TILT 2e-5
#define TILT_GROWTH 1.25
#define GOLDEN_ANGLE 2.399963229728653
enum { TILTS = 32 };

/* Regular shapes are full of ties, which rounding would break anew on every tick. So each choice
 * leans a little in a direction that no one would build along. */
static const od_vec3 odd_direction = {0.84, 0.47, 0.27};

/* The deepest, unless the points are nearly level: then an outer one. */
static int first_choice(const od_manifold_point *points, int count) {
    int best = 0;
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        double height = points[i].separation + LEVEL * od_dot(odd_direction, points[i].position);
        if (height < least) {
            least = height;
            best = i;
        }
    }
    return best;
}

static int farthest_from(const od_manifold_point *points, int count, od_vec3 from, od_vec3 normal,
                         double tolerance) {
    int best = -1;
    double most = tolerance * tolerance;
    for (int i = 0; i < count; i++) {
        od_vec3 offset = od_reject(od_sub(points[i].position, from), normal);
        double lean = od_dot(offset, odd_direction);
        double spread = od_length_squared(offset) + 0.05 * lean * lean;
        if (spread > most) {
            most = spread;
            best = i;
        }
    }
    return best;
}

/* The point that makes the largest triangle on the right of a chord, if any beats `*merit`. */
static int outermost(const od_manifold_point *points, int count, od_vec3 from, od_vec3 to,
                     od_vec3 normal, double least_area, double *merit) {
    od_vec3 outward = od_cross(od_sub(to, from), normal);
    od_vec3 lean = od_scale(odd_direction, 0.01 * od_length(outward));
    int best = -1;
    for (int i = 0; i < count; i++) {
        od_vec3 offset = od_sub(points[i].position, from);
        double area = od_dot(outward, offset);
        if (area > least_area && area + od_dot(lean, offset) > *merit) {
            *merit = area + od_dot(lean, offset);
            best = i;
        }
    }
    return best;
}

/* Adds the point that adds the most area to the chosen ones, which run counter-clockwise. */
static bool widen(od_manifold *manifold, const od_manifold_point *points, int count,
                  double least_area) {
    int best = -1, place = 0;
    double merit = -INFINITY;
    for (int edge = 0; edge < manifold->count; edge++) {
        od_vec3 to = manifold->points[edge + 1 < manifold->count ? edge + 1 : 0].position;
        int found = outermost(points, count, manifold->points[edge].position, to, manifold->normal,
                              least_area, &merit);
        best = found >= 0 ? found : best;
        place = found >= 0 ? edge + 1 : place;
    }
    if (best < 0) {
        return false;
    }
    for (int i = manifold->count++; i > place; i--) {
        manifold->points[i] = manifold->points[i - 1];
    }
    manifold->points[place] = points[best];
    return true;
}

/* Lets each of four points move to where the area is greatest, but the first not to a higher place.
 * What overhangs an edge is then held out to that edge. */
static void spread_out(od_manifold *manifold, const od_manifold_point *points, int count) {
    od_manifold_point *chosen = manifold->points;
    for (int i = 0; i < OD_MANIFOLD_POINTS; i++) {
        double merit = -INFINITY;
        int best = outermost(points, count, chosen[(i + 3) % 4].position,
                             chosen[(i + 1) % 4].position, manifold->normal, 0, &merit);
        if (best >= 0 &&
            (i > 0 || points[best].separation <=
                          chosen[0].separation +
                              LEVEL * od_distance(points[best].position, chosen[0].position))) {
            chosen[i] = points[best];
        }
    }
}

void od_keep_best_points(od_manifold *manifold, const od_manifold_point *points, int count,
                         double tolerance) {
    manifold->count = count > 0;
    if (count == 0) {
        return;
    }
    manifold->points[0] = points[count > 1 ? first_choice(points, count) : 0];
    od_vec3 first = manifold->points[0].position;
    int second = farthest_from(points, count, first, manifold->normal, tolerance);
    if (second < 0) {
        return;
    }
    manifold->points[manifold->count++] = points[second];
    if (count > 2) {
        double least_area = tolerance * od_distance(first, points[second].position);
        while (manifold->count < OD_MANIFOLD_POINTS && widen(manifold, points, count, least_area)) {
        }
    }

    if (manifold->count == OD_MANIFOLD_POINTS && count > OD_MANIFOLD_POINTS) {
        spread_out(manifold, points, count);
    }

    /* The deepest point may lie between the others, as where two rods cross. */
    int inner = 0;
    for (int i = 1; i < count; i++) {
        inner = points[i].separation < points[inner].separation ? i : inner;
    }
    if (manifold->count < OD_MANIFOLD_POINTS &&
        points[inner].separation < od_manifold_separation(manifold) - tolerance) {
        manifold->points[manifold->count++] = points[inner];
    }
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

static bool lie_in_plane_of(const od_manifold *manifold, const od_manifold_point *points, int count,
                            double tolerance) {
    const od_manifold_point *first = manifold->points;
    od_vec3 slope = slope_of(manifold);
    for (const od_manifold_point *p = points; p < points + count; p++) {
        double level = first->separation + od_dot(slope, od_sub(p->position, first->position));
        if (fabs(p->separation - level) > tolerance) {
            return false;
        }
    }
    return true;
}

static const od_manifold_point *lowest_when_tilted(const od_manifold_point *points, int count,
                                                   od_vec3 tilt) {
    const od_manifold_point *lowest = points;
    double least = INFINITY;
    for (const od_manifold_point *p = points; p < points + count; p++) {
        double height = p->separation + od_dot(tilt, p->position);
        lowest = height < least ? p : lowest;
        least = od_min(least, height);
    }
    return lowest;
}

/* Manifolds of one normal, which are filled in turn. */
typedef struct filling {
    od_manifold *first, *last, *end;
    double tolerance;
} filling;

static void add_if_new(filling *f, const od_manifold_point *point) {
    for (const od_manifold *m = f->first; m <= f->last; m++) {
        for (const od_manifold_point *p = m->points; p < m->points + m->count; p++) {
            if (od_length_squared(od_sub(p->position, point->position)) <=
                f->tolerance * f->tolerance) {
                return;
            }
        }
    }
    if (f->last->count == OD_MANIFOLD_POINTS && f->last + 1 < f->end) {
        *++f->last = (od_manifold){f->first->normal};
    }
    if (f->last->count < OD_MANIFOLD_POINTS) {
        f->last->points[f->last->count++] = *point;
    }
}

/* Samples the points' lower convex hull, nearest to level first: a flat side is tilted ever
 * farther, along a spiral, and each tilt brings a point down. The outermost come last. */
int od_keep_bearing_points(od_manifold *manifolds, int room, const od_manifold_point *points,
                           int count, double tolerance) {
    od_keep_best_points(manifolds, points, count, tolerance);
    const od_manifold outer = *manifolds;
    if (outer.count == 1 || outer.count == count ||
        lie_in_plane_of(&outer, points, count, tolerance)) {
        return 1;
    }
    filling kept = {manifolds, manifolds, manifolds + room, tolerance};
    manifolds->count = 0;
    od_quat turn = od_quat_from_axis_angle(outer.normal, GOLDEN_ANGLE);
    od_vec3 tilt = od_scale(od_perpendicular(outer.normal), LEAST_TILT);
    for (int i = 0; i < TILTS; i++) {
        add_if_new(&kept, lowest_when_tilted(points, count, tilt));
        tilt = od_scale(od_rotate(turn, tilt), TILT_GROWTH);
    }
    for (int i = 0; i < outer.count; i++) {
        add_if_new(&kept, &outer.points[i]);
    }
    return (int)(kept.last - manifolds) + 1;
}

double od_manifold_separation(const od_manifold *manifold) {
    double least = manifold->points[0].separation;
    for (int i = 1; i < manifold->count; i++) {
        least = od_min(least, manifold->points[i].separation);
    }
    return least;
}

od_gap od_deepest_gap(const od_manifold *manifolds, int count, double tolerance) {
    const od_manifold *deepest = manifolds;
    for (int m = 1; m < count; m++) {
        if (od_manifold_separation(&manifolds[m]) < od_manifold_separation(deepest)) {
            deepest = &manifolds[m];
        }
    }
    double separation = od_manifold_separation(deepest);
    od_vec3 sum = od_vec3_all(0);
    int level_points = 0;
    for (int i = 0; i < deepest->count; i++) {
        if (deepest->points[i].separation <= separation + tolerance) {
            sum = od_add(sum, deepest->points[i].position);
            level_points++;
        }
    }
    od_vec3 middle = od_scale(sum, 1.0 / level_points);
    return (od_gap){.distance = separation,
                    .point_a = od_add_scaled(middle, deepest->normal, -separation / 2),
                    .point_b = od_add_scaled(middle, deepest->normal, separation / 2),
                    .normal = deepest->normal};
}

/* Hildreth's method. */
od_vec3 od_shortest_shift(const od_half_space *bounds, int count) {
    enum { SWEEPS = 32 };
    double pushes[OD_MOST_CANDIDATES] = {0};
    od_vec3 shift = {0};
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (int i = 0; i < count; i++) {
            double change = od_max(od_dot(shift, bounds[i].normal) - bounds[i].offset, -pushes[i]);
            pushes[i] += change;
            shift = od_add_scaled(shift, bounds[i].normal, -change);
        }
    }
    return shift;
}
