/* Symmetric 6x6 inertias, such as an articulated body's. They take a twist to a wrench. */
#ifndef OD_PHYSICS_ARTICULATION_INERTIA_H
#define OD_PHYSICS_ARTICULATION_INERTIA_H

#include "base/inline.h"
#include "physics/state/twist.h"

typedef struct od_symmetric3 {
    od_vec3 diagonal;
    od_vec3 across; /* yz, zx and xy */
} od_symmetric3;

/* force = linear v + coupling w,  torque = coupling' v + angular w */
typedef struct od_inertia {
    od_symmetric3 linear, angular;
    od_mat3 coupling;
} od_inertia;

static inline od_mat3 od_symmetric_rows(const od_symmetric3 *m) {
    return (od_mat3){{m->diagonal.x, m->across.z, m->across.y},
                     {m->across.z, m->diagonal.y, m->across.x},
                     {m->across.y, m->across.x, m->diagonal.z}};
}

/* The matrix must be symmetric. */
static inline od_symmetric3 od_symmetric_of(const od_mat3 *m) {
    return (od_symmetric3){{m->x.x, m->y.y, m->z.z}, {m->y.z, m->x.z, m->x.y}};
}

static inline od_vec3 od_symmetric_apply(const od_symmetric3 *m, od_vec3 v) {
    return od_v3(m->diagonal.x * v.x + m->across.z * v.y + m->across.y * v.z,
                 m->across.z * v.x + m->diagonal.y * v.y + m->across.x * v.z,
                 m->across.y * v.x + m->across.x * v.y + m->diagonal.z * v.z);
}

static inline void od_symmetric_add(od_symmetric3 *sum, od_symmetric3 term) {
    sum->diagonal = od_add(sum->diagonal, term.diagonal);
    sum->across = od_add(sum->across, term.across);
}

/* a b', for parallel vectors. */
static inline od_symmetric3 od_symmetric_outer(od_vec3 a, od_vec3 b) {
    return (od_symmetric3){{a.x * b.x, a.y * b.y, a.z * b.z}, {a.y * b.z, a.z * b.x, a.x * b.y}};
}

OD_HOT od_twist od_inertia_apply(const od_inertia *inertia, const od_twist *twist) {
    const od_mat3 *coupling = &inertia->coupling;
    od_vec3 torque = od_symmetric_apply(&inertia->angular, twist->angular);
    torque = od_add_scaled(torque, coupling->x, twist->linear.x);
    torque = od_add_scaled(torque, coupling->y, twist->linear.y);
    torque = od_add_scaled(torque, coupling->z, twist->linear.z);
    od_vec3 force = od_v3(od_dot(coupling->x, twist->angular), od_dot(coupling->y, twist->angular),
                          od_dot(coupling->z, twist->angular));
    return (od_twist){od_add(force, od_symmetric_apply(&inertia->linear, twist->linear)), torque};
}

/* *inertia += factor * wrench wrench' */
OD_HOT void od_inertia_add_outer(od_inertia *inertia, const od_twist *wrench, double factor) {
    od_twist scaled = od_twist_scale(*wrench, factor);
    od_vec3 force = wrench->linear;
    od_symmetric_add(&inertia->linear, od_symmetric_outer(force, scaled.linear));
    od_symmetric_add(&inertia->angular, od_symmetric_outer(wrench->angular, scaled.angular));
    inertia->coupling.x = od_add_scaled(inertia->coupling.x, scaled.angular, force.x);
    inertia->coupling.y = od_add_scaled(inertia->coupling.y, scaled.angular, force.y);
    inertia->coupling.z = od_add_scaled(inertia->coupling.z, scaled.angular, force.z);
}

static inline void od_inertia_add(od_inertia *sum, const od_inertia *term) {
    od_symmetric_add(&sum->linear, term->linear);
    od_symmetric_add(&sum->angular, term->angular);
    sum->coupling = (od_mat3){od_add(sum->coupling.x, term->coupling.x),
                              od_add(sum->coupling.y, term->coupling.y),
                              od_add(sum->coupling.z, term->coupling.z)};
}

/* An inertia about the point at `d`, taken about the origin:  X' I X,  by the parallel-axis
 * theorem. */
OD_HOT od_inertia od_inertia_shifted(const od_inertia *inertia, od_vec3 d) {
    od_mat3 linear = od_symmetric_rows(&inertia->linear);
    od_mat3 old = inertia->coupling;
    od_mat3 b = {od_add(old.x, od_cross(d, linear.x)), od_add(old.y, od_cross(d, linear.y)),
                 od_add(old.z, od_cross(d, linear.z))};
    od_symmetric3 moments = {{d.y * (b.z.x + old.z.x) - d.z * (b.y.x + old.y.x),
                              d.z * (b.x.y + old.x.y) - d.x * (b.z.y + old.z.y),
                              d.x * (b.y.z + old.y.z) - d.y * (b.x.z + old.x.z)},
                             {d.z * b.x.z - d.x * b.z.z + d.x * old.y.y - d.y * old.x.y,
                              d.x * b.y.x - d.y * b.x.x + d.y * old.z.z - d.z * old.y.z,
                              d.y * b.z.y - d.z * b.y.y + d.z * old.x.x - d.x * old.z.x}};
    od_symmetric_add(&moments, inertia->angular);
    return (od_inertia){inertia->linear, moments, b};
}

/* Adds what is a mass in each direction, at `d`. */
OD_HOT void od_inertia_add_point(od_inertia *sum, od_symmetric3 masses, od_vec3 d) {
    od_mat3 rows = od_symmetric_rows(&masses);
    od_mat3 b = {od_cross(d, rows.x), od_cross(d, rows.y), od_cross(d, rows.z)};
    od_symmetric3 moments = {
        {d.y * b.z.x - d.z * b.y.x, d.z * b.x.y - d.x * b.z.y, d.x * b.y.z - d.y * b.x.z},
        {d.z * b.x.z - d.x * b.z.z, d.x * b.y.x - d.y * b.x.x, d.y * b.z.y - d.z * b.y.y}};
    od_inertia_add(sum, &(od_inertia){masses, moments, b});
}

#endif
