/* A body's mass. */
#include "base/validate.h"
#include "geometry/vector.h"
#include "physics/edit/rigid.h"
#include "scene/body.h"

static const double LEAST_MASS = 1e-15;
static const double LEAST_MOMENT = 1e-24;
static const double LEAST_MOMENT_SHARE = 1e-12;

static bool require_inertia(od_mat3 *inertia, bool may_be_singular) {
    if (!od_require_vector("inertia", inertia->x) || !od_require_vector("inertia", inertia->y) ||
        !od_require_vector("inertia", inertia->z)) {
        return false;
    }
    od_vec3 skew = {inertia->y.z - inertia->z.y, inertia->z.x - inertia->x.z,
                    inertia->x.y - inertia->y.x};
    if (od_length(skew) > 1e-6 * fabs(inertia->x.x + inertia->y.y + inertia->z.z)) {
        od_fail_field("inertia", "inertia must be symmetric");
        return false;
    }
    inertia->y.x = inertia->x.y;
    inertia->z.x = inertia->x.z;
    inertia->z.y = inertia->y.z;
    od_vec3 moments = od_principal_moments(inertia, NULL);
    double rounding = LEAST_MOMENT_SHARE * fabs(moments.z);
    if (may_be_singular ? moments.x < -rounding : moments.x <= rounding + LEAST_MOMENT) {
        od_fail_field("inertia",
                      "inertia must be positive about every axis, but its principal moments are "
                      "%g, %g and %g",
                      moments.x, moments.y, moments.z);
        return false;
    }
    return true;
}

static bool require_mass(od_mass *mass, bool is_part) {
    return (is_part ? od_require_not_negative("mass", mass->mass)
                    : od_require_positive("mass", mass->mass) &&
                          od_require_within("mass", mass->mass, LEAST_MASS, INFINITY)) &&
           od_require_vector("center_of_mass", mass->center) &&
           require_inertia(&mass->inertia, is_part);
}

static od_mass mass_of_shapes(const od_body_def *def) {
    od_mass total = {0};
    for (int i = 0; i < def->collider_count; i++) {
        od_mass piece = od_mass_transform(od_shape_mass(def->colliders[i].shape, def->density),
                                          def->colliders[i].pose);
        total = i == 0 ? piece : od_mass_combine(total, piece);
    }
    return total;
}

static bool is_unset(od_vec3 v) {
    return isnan(v.x) && isnan(v.y) && isnan(v.z);
}

bool od_body_def_mass(const od_body_def *def, od_mass *mass) {
    *mass = (od_mass){0};
    if (!od_require_positive("density", def->density) ||
        (!isnan(def->mass) && !od_require_not_negative("mass", def->mass))) {
        return false;
    }
    if (def->motion != OD_DYNAMIC || (def->host && def->trigger && isnan(def->mass))) {
        return true;
    }
    *mass = mass_of_shapes(def);
    bool has_inertia =
        !is_unset(def->inertia.x) || !is_unset(def->inertia.y) || !is_unset(def->inertia.z);
    if (mass->mass == 0 && !def->host && (isnan(def->mass) || !has_inertia)) {
        od_fail_field("shape", "a dynamic body needs a shape, or both a mass and an inertia");
        return false;
    }
    if (!isnan(def->mass)) {
        mass->inertia = od_mat3_scale(mass->inertia, mass->mass > 0 ? def->mass / mass->mass : 0);
        mass->mass = def->mass;
    }
    mass->center = is_unset(def->center_of_mass) ? mass->center : def->center_of_mass;
    mass->inertia = has_inertia ? def->inertia : mass->inertia;
    return require_mass(mass, def->host != NULL);
}

od_mass od_body_mass(const od_body *body) {
    if (!od_body_is_present(body)) {
        return (od_mass){0};
    }
    od_mass mass = od_body_rigid(body)->mass;
    return body->host ? od_mass_transform(mass, od_pose_inverse(od_body_mount(body).pose)) : mass;
}

od_status od_body_set_mass(od_body *body, od_mass mass) {
    if (!od_require_body(body)) {
        return od_last_status();
    }
    if (body->motion != OD_DYNAMIC) {
        od_fail_field("mass", "only a dynamic body has a mass");
        return od_body_fail(body);
    }
    if (!require_mass(&mass, body->host != NULL)) {
        return od_body_fail(body);
    }
    od_part_set_mass(&body->scene->world, body->part, mass);
    return OD_OK;
}

od_vec3 od_body_center_of_mass(const od_body *body) {
    return od_body_is_present(body) ? od_body_rigid(body)->pose.position : od_body_position(body);
}
