#include "physics/contact/friction.h"

#include "base/scalar.h"
#include "geometry/vector.h"
#include "physics/contact/manifold.h"

od_friction_limit od_oval_limit(double across, double along, od_vec3 axis) {
    double larger = od_max(across, along);
    if (across == along) {
        return (od_friction_limit){larger, 1, 1};
    }
    return (od_friction_limit){larger, od_max(across / larger, OD_THINNEST_LIMIT),
                               od_max(along / larger, OD_THINNEST_LIMIT), axis};
}

/* Each part keeps  r^2 / (r^2 + y)  of itself, for its radius r. The multiplier y is found from
 * below by Newton's method on the inverse of the gauge, as More and Sorensen do. */
od_projection od_project_on_oval(const od_friction_limit *limit, double radius, od_vec3 force) {
    double along = od_dot(force, limit->axis);
    const double squares[2] = {limit->across * limit->across, limit->along * limit->along};
    const double moments[2] = {limit->across * od_length(od_reject(force, limit->axis)) / radius,
                               limit->along * fabs(along) / radius};
    double multiplier = od_max(od_max(moments[0] - squares[0], moments[1] - squares[1]), 0);
    for (int step = 0; step < OD_PROJECTION_STEPS; step++) {
        double gauge_squared = 0, slope = 0;
        for (int i = 0; i < 2; i++) {
            double part = moments[i] / (squares[i] + multiplier);
            gauge_squared += part * part;
            slope += part * part / (squares[i] + multiplier);
        }
        multiplier += gauge_squared * (sqrt(gauge_squared) - 1) / slope;
    }
    od_projection kept = {.across = squares[0] / (squares[0] + multiplier),
                          .along = squares[1] / (squares[1] + multiplier)};
    kept.force = od_stretch(force, limit->axis, kept.across, kept.along);
    return kept;
}

void od_friction_offsets(const od_contact_manifold *manifold, od_vec3 offsets[OD_MANIFOLD_POINTS]) {
    const od_contact_manifold_point *points = manifold->points;
    bool on_a = od_length_squared(od_unpack(points->arm_a)) <
                od_length_squared(od_unpack(points->arm_b)); /* the more precise */
    bool is_loaded = od_manifold_load(manifold) > 0;
    double level = is_loaded ? 0 : od_manifold_gap(manifold) + OD_LEVEL_GAP;
    double weights[OD_MANIFOLD_POINTS];
    od_vec3 moment = {0};
    double total = 0;
    for (int i = 0; i < manifold->count; i++) {
        weights[i] = is_loaded ? points[i].last_normal_force : points[i].separation <= level;
        offsets[i] = od_unpack(on_a ? points[i].arm_a : points[i].arm_b);
        moment = od_add_scaled(moment, offsets[i], weights[i]);
        total += weights[i];
    }
    od_vec3 center = od_scale(moment, total > 0 ? 1 / total : 0);
    for (int i = 0; i < manifold->count; i++) {
        double share = weights[i] > 0 ? 1 - manifold->spread : 0;
        offsets[i] = od_scale(od_reject(od_sub(center, offsets[i]), manifold->normal), share);
    }
}
