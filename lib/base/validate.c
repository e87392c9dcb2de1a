#include "base/validate.h"

#include <string.h>

static bool is_tame(double value) {
    return fabs(value) <= OD_LARGEST_VALUE;
}

bool od_require_given(const char *field, const void *pointer) {
    if (!pointer) {
        od_fail_field(field, "%s is missing", field);
    }
    return pointer != NULL;
}

bool od_fail_for_object(const char *field) {
    static const char lead_in[] = "; the failure before was: ";
    if (od_last_status() == OD_OK) {
        return od_require_given(field, NULL);
    }
    const char *kept = strstr(od_last_error(), lead_in);
    od_fail_field(field, "%s is missing%s%s", field, lead_in,
                  kept ? kept + strlen(lead_in) : od_last_error());
    return false;
}

bool od_require_finite(const char *field, double value) {
    if (!is_tame(value)) {
        od_fail_field(field, "%s must be a number of at most %g in size, not %g", field,
                      OD_LARGEST_VALUE, value);
    }
    return is_tame(value);
}

bool od_require_positive(const char *field, double value) {
    if (value <= 0) {
        od_fail_field(field, "%s must be more than 0, not %g", field, value);
        return false;
    }
    return od_require_finite(field, value);
}

bool od_require_not_negative(const char *field, double value) {
    return od_require_finite(field, value) && od_require_within(field, value, 0, INFINITY);
}

bool od_require_within(const char *field, double value, double low, double high) {
    if (value >= low && value <= high) {
        return true;
    }
    /* A value just past a bound must not read as the bound. */
    bool is_close = fmin(fabs(value - low), fabs(value - high)) < 1e-5 * fabs(value);
    int digits = is_close ? 17 : 6;
    if (isinf(high)) {
        od_fail_field(field, "%s must be at least %g, not %.*g", field, low, digits, value);
    } else {
        od_fail_field(field, "%s must be from %g to %g, not %.*g", field, low, high, digits, value);
    }
    return false;
}

bool od_require_vector(const char *field, od_vec3 value) {
    return od_require_finite(field, value.x) && od_require_finite(field, value.y) &&
           od_require_finite(field, value.z);
}

bool od_require_direction(const char *field, od_vec3 value) {
    if (od_length(value) < 1e-12) {
        od_fail_field(field, "%s has no direction: it is zero", field);
        return false;
    }
    return od_require_vector(field, value);
}

bool od_require_pose(od_pose pose) {
    od_quat q = pose.rotation;
    double size = sqrt(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z);
    if (!(size > 1e-12 && is_tame(size))) {
        od_fail_field("quaternion", "quaternion [%g, %g, %g, %g] is not a rotation", q.w, q.x, q.y,
                      q.z);
        return false;
    }
    return od_require_vector("position", pose.position);
}

bool od_settle_pose(od_pose *pose) {
    if (!od_require_pose(*pose)) {
        return false;
    }
    pose->rotation = od_quat_normalize(pose->rotation);
    return true;
}
