/* Coulomb's law, for every solver. Friction is the projection of  force - rate * slip  on a convex
 * limit, which is the force there that dissipates most. The limit is round, or an ellipsoid of
 * revolution: about a material's axis against sliding, and about the normal against turning. */
#ifndef OD_PHYSICS_CONTACT_FRICTION_H
#define OD_PHYSICS_CONTACT_FRICTION_H

#include "physics/state/manifold_store.h"

/* No radius is less than this share of the other, so that a limit always has an inside. */
#define OD_THINNEST_LIMIT 1e-4

/* Before a face bears load, the points within this of its lowest are taken to share it evenly. */
#define OD_LEVEL_GAP 1e-5

/* Newton steps of a projection. */
enum { OD_PROJECTION_STEPS = 5 };

typedef struct od_friction_limit {
    double coefficient;   /* its larger radius, for a unit of normal force */
    double across, along; /* its radii, as shares of that */
    od_vec3 axis;
} od_friction_limit;

static inline bool od_limit_is_round(const od_friction_limit *limit) {
    return limit->across == limit->along;
}

od_friction_limit od_oval_limit(double across, double along, od_vec3 axis);

/* The axis is stored in single precision, which is too coarse for a thin limit. */
static inline od_friction_limit od_sliding_limit(const od_contact_manifold *manifold) {
    if (manifold->axial_friction == (float)manifold->surface.friction) {
        return (od_friction_limit){manifold->surface.friction, 1, 1};
    }
    return od_oval_limit(manifold->surface.friction, manifold->axial_friction,
                         od_normalize(od_unpack(manifold->friction_axis)));
}

static inline bool od_resists_turning(const od_contact_manifold *manifold) {
    return manifold->surface.rolling > 0 || manifold->spinning > 0;
}

static inline od_friction_limit od_turning_limit(const od_contact_manifold *manifold) {
    return od_oval_limit((float)manifold->surface.rolling, manifold->spinning, manifold->normal);
}

/* Scales a vector by one factor across the axis, and by another along it. */
static inline od_vec3 od_stretch(od_vec3 v, od_vec3 axis, double across, double along) {
    return od_add_scaled(od_scale(v, across), axis, (along - across) * od_dot(v, axis));
}

/* The larger radius of the limit on whose surface the force lies. */
static inline double od_friction_gauge_squared(const od_friction_limit *limit, od_vec3 force) {
    return od_length_squared(
        od_limit_is_round(limit)
            ? force
            : od_stretch(force, limit->axis, 1 / limit->across, 1 / limit->along));
}

static inline double od_friction_gauge(const od_friction_limit *limit, od_vec3 force) {
    return sqrt(od_friction_gauge_squared(limit, force));
}

/* A projection keeps these shares of a force's two parts. */
typedef struct od_projection {
    od_vec3 force;
    double across, along;
} od_projection;

od_projection od_project_on_oval(const od_friction_limit *limit, double radius, od_vec3 force);

/* `radius` is the larger one, and `gauge` the force's. */
static inline od_projection od_project_friction(const od_friction_limit *limit, double radius,
                                                od_vec3 force, double gauge) {
    if (gauge > radius && radius > 0 && !od_limit_is_round(limit)) {
        return od_project_on_oval(limit, radius, force);
    }
    double share = gauge > radius ? radius / gauge : 1;
    return (od_projection){od_scale(force, share), share, share};
}

/* From each point to where its friction acts. Points that bear load are drawn in towards the centre
 * of pressure, so that a face resists spin as it would under even pressure. */
void od_friction_offsets(const od_contact_manifold *manifold, od_vec3 offsets[OD_MANIFOLD_POINTS]);

#endif
