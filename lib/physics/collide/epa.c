/* The least overlap of convex pieces: a polytope expands inside the set of differences until its
 * face nearest to the origin lies on that set's surface. Every direction tried is measured against
 * the pieces themselves and the best is kept, so stopping early still gives a true way out. */
#include "physics/collide/gap.h"

enum { MOST_CORNERS = 96, MOST_FACES = 2 * MOST_CORNERS };

typedef struct face {
    od_vec3 normal;
    double offset;
    uint8_t corners[3];
} face;

typedef struct polytope {
    const od_piece *a, *b;
    double tolerance;
    od_vec3 best_normal;
    double best_depth;
    int corner_count, face_count;
    od_difference corners[MOST_CORNERS];
    face faces[MOST_FACES];
} polytope;

static od_difference try_direction(polytope *p, od_vec3 unit) {
    od_difference farthest = od_farthest_difference(p->a, p->b, unit);
    double depth = od_dot(farthest.point, unit);
    if (depth < p->best_depth) {
        p->best_depth = depth;
        p->best_normal = unit;
    }
    return farthest;
}

/* A unit vector at right angles to the point, line or triangle that the corners make. */
static od_vec3 way_off_seeds(const polytope *p) {
    if (p->corner_count == 1) {
        return od_v3(0, 0, 1);
    }
    od_vec3 edge = od_normalize(od_sub(p->corners[1].point, p->corners[0].point));
    if (p->corner_count == 2) {
        return od_perpendicular(edge);
    }
    return od_normalize(od_cross(edge, od_sub(p->corners[2].point, p->corners[0].point)));
}

/* False if the differences have no thickness, so that the pieces only touch. */
static bool fill_out_tetrahedron(polytope *p) {
    while (p->corner_count < 4) {
        od_vec3 way = way_off_seeds(p), base = p->corners[0].point;
        od_difference ahead = try_direction(p, way), behind = try_direction(p, od_negate(way));
        double rise = od_dot(od_sub(ahead.point, base), way);
        double fall = od_dot(od_sub(base, behind.point), way);
        if (!(od_max(rise, fall) > p->tolerance)) {
            return false;
        }
        p->corners[p->corner_count++] = rise > fall ? ahead : behind;
    }
    return true;
}

static bool add_face(polytope *p, int first, int second, int third) {
    od_vec3 corners[3] = {p->corners[first].point, p->corners[second].point,
                          p->corners[third].point};
    od_vec3 cross = od_triangle_cross(corners);
    double length = od_length(cross);
    if (!(length > 0) || p->face_count == MOST_FACES) {
        return false;
    }
    od_vec3 normal = od_scale(cross, 1 / length);
    p->faces[p->face_count++] = (face){
        normal, od_dot(normal, corners[0]), {(uint8_t)first, (uint8_t)second, (uint8_t)third}};
    return true;
}

static bool add_first_faces(polytope *p) {
    od_vec3 base[3] = {p->corners[0].point, p->corners[1].point, p->corners[2].point};
    bool apex_above = od_dot(od_triangle_cross(base), od_sub(p->corners[3].point, base[0])) > 0;
    int left = apex_above ? 2 : 1, right = apex_above ? 1 : 2;
    return add_face(p, 0, left, right) && add_face(p, 3, left, 0) && add_face(p, 3, right, left) &&
           add_face(p, 3, 0, right);
}

typedef struct horizon {
    struct {
        uint8_t from, to;
    } edges[3 * MOST_FACES];
    int count;
} horizon;

/* An edge between two removed faces comes once each way, and is no part of the horizon. */
static void toggle_edge(horizon *h, uint8_t from, uint8_t to) {
    for (int i = 0; i < h->count; i++) {
        if (h->edges[i].from == to && h->edges[i].to == from) {
            h->edges[i] = h->edges[--h->count];
            return;
        }
    }
    h->edges[h->count].from = from;
    h->edges[h->count++].to = to;
}

/* Replaces the faces that a new corner sees, or nearly sees, by a cone to it. */
static bool add_corner(polytope *p, od_difference corner) {
    horizon h;
    h.count = 0;
    for (int i = p->face_count - 1; i >= 0; i--) {
        const face *f = &p->faces[i];
        if (od_dot(f->normal, corner.point) - f->offset > -1e-4 * p->tolerance) {
            for (int k = 0; k < 3; k++) {
                toggle_edge(&h, f->corners[k], f->corners[(k + 1) % 3]);
            }
            p->faces[i] = p->faces[--p->face_count];
        }
    }
    p->corners[p->corner_count++] = corner;
    for (int i = 0; i < h.count; i++) {
        if (!add_face(p, h.edges[i].from, h.edges[i].to, p->corner_count - 1)) {
            return false;
        }
    }
    return h.count > 0;
}

static const face *nearest_face(const polytope *p) {
    const face *nearest = &p->faces[0];
    for (int i = 1; i < p->face_count; i++) {
        nearest = p->faces[i].offset < nearest->offset ? &p->faces[i] : nearest;
    }
    return nearest;
}

static void expand(polytope *p) {
    for (;;) {
        const face *nearest = nearest_face(p);
        od_difference farthest = try_direction(p, nearest->normal);
        if (od_dot(farthest.point, nearest->normal) - nearest->offset <= p->tolerance ||
            p->corner_count == MOST_CORNERS || !add_corner(p, farthest)) {
            return;
        }
    }
}

static od_vec3 blend_on_a(const od_difference *a, const od_difference *b, const od_difference *c,
                          const double weights[3]) {
    od_vec3 sum = od_add_scaled(od_scale(a->on_a, weights[0]), b->on_a, weights[1]);
    return od_add_scaled(sum, c->on_a, weights[2]);
}

/* The point of a that goes with the polytope's point nearest to the way out. The first pass tries
 * only the faces that look that way. */
static od_vec3 find_witness(const polytope *p) {
    od_vec3 exit = od_scale(p->best_normal, p->best_depth), witness = p->corners[0].on_a;
    double least = INFINITY;
    for (int pass = 0; pass < 2 && least == INFINITY; pass++) {
        for (int i = 0; i < p->face_count; i++) {
            const face *f = &p->faces[i];
            if (pass == 0 && od_dot(f->normal, p->best_normal) < 0.99) {
                continue;
            }
            const od_difference *a = &p->corners[f->corners[0]], *b = &p->corners[f->corners[1]];
            const od_difference *c = &p->corners[f->corners[2]];
            double weights[3];
            double miss = od_length_squared(od_nearest_on_triangle(
                od_sub(a->point, exit), od_sub(b->point, exit), od_sub(c->point, exit), weights));
            if (miss < least) {
                least = miss;
                witness = blend_on_a(a, b, c, weights);
            }
        }
    }
    return witness;
}

/* The same for seeds that enclose nothing, and so have no faces. */
static od_vec3 find_flat_witness(const od_difference *seeds, int count) {
    const od_difference *a = &seeds[0], *b = &seeds[count > 1], *c = &seeds[count - 1];
    double weights[3];
    od_nearest_on_triangle(a->point, b->point, c->point, weights);
    return blend_on_a(a, b, c, weights);
}

od_gap od_least_overlap(const od_piece *a, const od_piece *b, const od_difference *seeds, int count,
                        double tolerance) {
    polytope p;
    p.a = a;
    p.b = b;
    p.tolerance = tolerance;
    p.best_normal = od_v3(0, 0, 1);
    p.best_depth = INFINITY;
    p.corner_count = count;
    p.face_count = 0;
    memcpy(p.corners, seeds, (size_t)count * sizeof *seeds);

    bool has_volume = fill_out_tetrahedron(&p) && add_first_faces(&p);
    if (has_volume) {
        expand(&p);
    } else if (p.best_depth == INFINITY) {
        try_direction(&p, p.best_normal);
    }
    od_vec3 on_a = has_volume ? find_witness(&p) : find_flat_witness(seeds, count);
    return od_gap_of_skeletons(a, b, on_a, p.best_normal, -p.best_depth);
}
