/* A convex shape on its way along a line, and the first thing that it has met so far. */
#ifndef OD_PHYSICS_COLLIDE_CAST_H
#define OD_PHYSICS_COLLIDE_CAST_H

#include "physics/collide/piece.h"

typedef struct od_cast {
    const od_piece *moving; /* at the start */
    od_vec3 direction;
    double touch;
    bool passes_overlaps; /* what it starts on or in does not count */

    bool found, overlaps;
    bool passed; /* something that it starts on or in */
    double distance;
    od_vec3 point, normal; /* on and out of what is hit */
} od_cast;

static inline void od_record_hit(od_cast *c, double distance, od_vec3 point, od_vec3 normal) {
    c->found = true;
    c->distance = od_clamp(distance, 0, c->distance);
    c->point = point;
    c->normal = normal;
}

static inline void od_record_overlap(od_cast *c) {
    c->passed = c->passes_overlaps;
    if (!c->passes_overlaps) {
        c->found = c->overlaps = true;
        c->distance = 0;
    }
}

/* How the shape meets a plane. */
typedef struct od_landing {
    double height;   /* over the plane at the start */
    double distance; /* until it touches: 0 if it starts behind, and INFINITY for never */
    od_vec3 point;   /* of the shape, by then */
} od_landing;

static inline od_landing od_land_on_plane(const od_cast *c, od_vec3 on_plane, od_vec3 up) {
    od_vec3 tip = od_add_scaled(od_piece_tip(c->moving, od_negate(up)), up, -c->moving->rounding);
    double height = od_dot(od_sub(tip, on_plane), up), closing = -od_dot(c->direction, up);
    if (height < -c->touch || closing < 1e-12) {
        return (od_landing){height, height < -c->touch ? 0 : INFINITY, tip};
    }
    double distance = od_max(height, 0) / closing;
    return (od_landing){height, distance, od_add_scaled(tip, c->direction, distance)};
}

static inline void od_record_landing(od_cast *c, const od_landing *l, od_vec3 up) {
    if (l->height < -c->touch || (c->passes_overlaps && l->height <= c->touch)) {
        od_record_overlap(c);
    } else if (l->distance <= c->distance && l->distance < INFINITY) {
        od_record_hit(c, l->distance, l->point, up);
    }
}

/* Against any convex piece. Nothing may be hit before `travelled`; `guess` is a likely normal. */
void od_advance_cast(od_cast *c, const od_piece *target, double travelled, od_vec3 guess);

void od_cast_at_shell(od_cast *c, const od_piece *shell);

#endif
