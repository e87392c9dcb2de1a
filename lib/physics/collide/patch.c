/* The faces that the two shapes turn to each other are clipped in the contact plane. On a mesh or
 * terrain, the result is clipped again to each triangle that lies in that plane. */
#include "physics/collide/patch.h"

#include "physics/collide/measure.h"

enum { DISC_SIDES = 24, MOST_CORNERS = 2 * OD_FEATURE_POINTS + 8 };

/* A manifold's points span its patch, which lies within this many of their mean radii. */
static const double PATCH_REACH = 4;

/* A cosine. A face that is tilted farther touches by an edge. */
static const double FACING = 0.99;

typedef struct point {
    double x, y;
} point;

/* Convex, and counter-clockwise about the normal. */
typedef struct polygon {
    int count;
    point corners[MOST_CORNERS];
} polygon;

/* The contact plane. */
typedef struct plane {
    od_vec3 origin, x, y;
} plane;

/* Integrals over an area, about some centre: of 1, of the offset, and of the distance. */
typedef struct moments {
    double area;
    point offset;
    double distance;
} moments;

static point minus(point a, point b) {
    return (point){a.x - b.x, a.y - b.y};
}

static point plus_scaled(point a, point b, double factor) {
    return (point){a.x + factor * b.x, a.y + factor * b.y};
}

static double cross(point a, point b) {
    return a.x * b.y - a.y * b.x;
}

static double length(point a) {
    return sqrt(a.x * a.x + a.y * a.y);
}

static point flatten(const plane *on, od_vec3 position) {
    od_vec3 offset = od_sub(position, on->origin);
    return (point){od_dot(offset, on->x), od_dot(offset, on->y)};
}

static od_vec3 lift(const plane *on, point p) {
    return od_add_scaled(od_add_scaled(on->origin, on->x, p.x), on->y, p.y);
}

static point next_corner(const polygon *shape, int index) {
    return shape->corners[index + 1 < shape->count ? index + 1 : 0];
}

static void copy_polygon(polygon *to, const polygon *from) {
    to->count = from->count;
    memcpy(to->corners, from->corners, (size_t)from->count * sizeof *from->corners);
}

/* Keeps what is left of the line from one point to another (Sutherland and Hodgman). */
static void cut(polygon *shape, point from, point to) {
    point step = minus(to, from);
    polygon kept;
    kept.count = 0;
    for (int i = 0; i < shape->count && kept.count + 2 <= MOST_CORNERS; i++) {
        point here = shape->corners[i], next = next_corner(shape, i);
        double inset = cross(step, minus(here, from)), next_inset = cross(step, minus(next, from));
        if (inset >= 0) {
            kept.corners[kept.count++] = here;
        }
        if (inset * next_inset < 0) {
            kept.corners[kept.count++] =
                plus_scaled(here, minus(next, here), inset / (inset - next_inset));
        }
    }
    copy_polygon(shape, &kept);
}

static void clip(polygon *shape, const polygon *window) {
    for (int i = 0; i < window->count; i++) {
        cut(shape, window->corners[i], next_corner(window, i));
    }
}

/* The mean distance from the origin to the points of a segment. */
static double mean_distance(point from, point to) {
    double a = length(from), b = length(to), side = length(minus(to, from));
    double sum = a + b, slack = sum - side;
    if (!(side > 0)) {
        return a;
    }
    double lean = (b - a) * (b - a) / (side * side);
    double arc = slack > 0 ? slack * (sum + side) / (2 * side) * log((sum + side) / slack) : 0;
    return (sum * (1 + lean) + arc * (1 - lean)) / 4;
}

/* Sums a fan of signed triangles about the centre. The mean distance within each is two thirds of
 * that along its outer side. */
static void add_moments(moments *sum, const polygon *shape, const point *center) {
    for (int i = 0; i < shape->count; i++) {
        point from = shape->corners[i], to = next_corner(shape, i);
        if (center) {
            from = minus(from, *center);
            to = minus(to, *center);
            sum->distance += cross(from, to) / 3 * mean_distance(from, to);
        }
        sum->area += cross(from, to) / 2;
        sum->offset = plus_scaled(sum->offset, plus_scaled(from, to, 1), cross(from, to) / 6);
    }
}

/* The regular polygon that has a disc's area. */
static void outline_disc(point center, double radius, polygon *outline) {
    double cosine = cos(2 * OD_PI / DISC_SIDES), sine = sin(2 * OD_PI / DISC_SIDES);
    point spoke = {radius * sqrt(2 * OD_PI / (DISC_SIDES * sine)), 0};
    outline->count = DISC_SIDES;
    for (int i = 0; i < DISC_SIDES; i++) {
        outline->corners[i] = plus_scaled(center, spoke, 1);
        spoke = (point){cosine * spoke.x - sine * spoke.y, sine * spoke.x + cosine * spoke.y};
    }
}

/* Two shapes, about the middle of their manifold. */
typedef struct meeting {
    const od_manifold *manifold;
    const od_shape *const *shapes;
    const od_pose *poses;
    plane plane;
    double radius; /* of the points */
    int shell;     /* the side that is a mesh or terrain: the smaller of two, or -1 for none */
} meeting;

static od_vec3 outward(const meeting *p, int side) {
    return od_scale(p->manifold->normal, side == 0 ? 1 : -1);
}

/* False if the side turns no face to the contact. */
static bool outline_face(const meeting *p, int side, polygon *outline) {
    od_piece piece;
    od_feature face;
    od_place_shape(&piece, p->shapes[side], &p->poses[side], od_vec3_all(0));
    od_piece_feature(&piece, outward(p, side), &face);
    if (face.count < 3 || od_dot(face.normal, outward(p, side)) < FACING) {
        return false;
    }
    if (face.disc_radius > 0) {
        point center = flatten(&p->plane, od_lerp(face.points[0], face.points[2], 0.5));
        outline_disc(center, face.disc_radius, outline);
        return true;
    }
    outline->count = face.count;
    for (int i = 0; i < face.count; i++) {
        outline->corners[side == 0 ? i : face.count - 1 - i] = flatten(&p->plane, face.points[i]);
    }
    return true;
}

/* What the convex sides share. False if one of them meets the other by a line. */
static bool outline_patch(const meeting *p, polygon *outline) {
    double reach = PATCH_REACH * p->radius;
    outline->count = 4;
    for (int i = 0; i < 4; i++) {
        outline->corners[i] = (point){i == 0 || i == 3 ? reach : -reach, i < 2 ? reach : -reach};
    }
    for (int side = 0; side < 2; side++) {
        polygon face;
        if (!od_shape_is_convex(p->shapes[side])) {
            continue;
        }
        if (!outline_face(p, side, &face)) {
            return false;
        }
        clip(&face, outline);
        copy_polygon(outline, &face);
    }
    return true;
}

/* The middle of the manifold's points on the shell's own surface. */
static od_vec3 middle_on_shell(const meeting *p) {
    double separation = 0;
    for (int i = 0; i < p->manifold->count; i++) {
        separation += p->manifold->points[i].separation / p->manifold->count;
    }
    return od_add_scaled(p->plane.origin, outward(p, p->shell), -separation / 2);
}

/* In the shell's frame. */
typedef struct shell_search {
    plane plane;
    od_vec3 normal;
    double tolerance;
    const polygon *outline;
    const point *center;
    moments sum;
} shell_search;

static void add_triangle(const od_triangle *triangle, void *context) {
    shell_search *search = context;
    od_vec3 facing = od_triangle_cross(triangle->corners);
    double rise = od_dot(facing, search->normal);
    point slope = {od_dot(facing, search->plane.x), od_dot(facing, search->plane.y)};
    if (!(length(slope) < OD_PATCH_LEVEL * fabs(rise))) {
        return;
    }
    polygon window, piece;
    window.count = 3;
    for (int i = 0; i < 3; i++) {
        window.corners[rise > 0 ? i : 2 - i] = flatten(&search->plane, triangle->corners[i]);
    }
    copy_polygon(&piece, search->outline);
    clip(&piece, &window);
    double offset = od_dot(facing, od_sub(triangle->corners[0], search->plane.origin));
    for (int i = 0; i < piece.count; i++) {
        double height =
            (offset - slope.x * piece.corners[i].x - slope.y * piece.corners[i].y) / rise;
        if (fabs(height) > search->tolerance) {
            return;
        }
    }
    add_moments(&search->sum, &piece, search->center);
}

static moments shell_moments(const meeting *p, const polygon *outline, const point *center) {
    od_pose pose = p->poses[p->shell];
    plane local = {od_pose_unapply(pose, middle_on_shell(p)),
                   od_unrotate(pose.rotation, p->plane.x), od_unrotate(pose.rotation, p->plane.y)};
    shell_search search = {local, od_cross(local.x, local.y), OD_PATCH_LEVEL * p->radius, outline,
                           center};
    od_bounds bounds = {local.origin, local.origin};
    for (const point *c = outline->corners; c < outline->corners + outline->count; c++) {
        od_vec3 corner = lift(&local, *c);
        bounds = (od_bounds){od_vec3_min(bounds.min, corner), od_vec3_max(bounds.max, corner)};
    }
    od_region region = {.bounds = od_bounds_grown(bounds, search.tolerance)};
    const od_shape *shell = p->shapes[p->shell];
    od_shell(shell)->find(shell, &region, add_triangle, &search);
    return search.sum;
}

/* The distance is left out if `center` is NULL. */
static moments patch_moments(const meeting *p, const polygon *outline, const point *center) {
    if (p->shell >= 0) {
        return shell_moments(p, outline, center);
    }
    moments sum = {0};
    add_moments(&sum, outline, center);
    return sum;
}

/* A line on a shell is taken to touch all along if it does in the middle. */
static od_patch line_patch(const meeting *p) {
    if (p->shell >= 0) {
        double tolerance = OD_PATCH_LEVEL * p->radius;
        od_vec3 up = outward(p, p->shell);
        od_hit hit = {.distance = 2 * tolerance};
        if (!od_cast_ray(od_add_scaled(middle_on_shell(p), up, tolerance), od_negate(up),
                         p->shapes[p->shell], &p->poses[p->shell], &hit)) {
            return (od_patch){p->plane.origin};
        }
    }
    const od_manifold_point *points = p->manifold->points;
    od_patch longest = {p->plane.origin};
    for (int i = 1; i < p->manifold->count; i++) {
        for (int k = 0; k < i; k++) {
            double radius = od_distance(points[i].position, points[k].position) / 4;
            if (radius > longest.radius) {
                longest = (od_patch){od_lerp(points[i].position, points[k].position, 0.5), radius};
            }
        }
    }
    return longest;
}

static int smaller_shell(const od_shape *const shapes[2]) {
    int side = od_length_squared(shapes[1]->half) < od_length_squared(shapes[0]->half);
    return od_shape_is_shell(shapes[side])       ? side
           : od_shape_is_shell(shapes[1 - side]) ? 1 - side
                                                 : -1;
}

od_patch od_measure_patch(const od_manifold *manifold, const od_shape *const shapes[2],
                          const od_pose poses[2]) {
    od_vec3 middle = od_manifold_middle(manifold), x = od_perpendicular(manifold->normal);
    const meeting p = {
        .manifold = manifold,
        .shapes = shapes,
        .poses = poses,
        .plane = {middle, x, od_cross(manifold->normal, x)},
        .radius = od_manifold_radius(manifold, middle),
        .shell = smaller_shell(shapes),
    };
    polygon outline;
    if (manifold->count < 3 || !outline_patch(&p, &outline)) {
        return line_patch(&p);
    }
    moments whole = patch_moments(&p, &outline, NULL);
    if (!(whole.area > 0)) {
        return (od_patch){middle};
    }
    point centroid = {whole.offset.x / whole.area, whole.offset.y / whole.area};
    return (od_patch){lift(&p.plane, centroid),
                      patch_moments(&p, &outline, &centroid).distance / whole.area};
}
