/* Checks on arguments. Each returns false after recording an OD_INVALID that names the field, so
 * they chain with &&. Callers add the object's name with od_fail_within. */
#ifndef OD_BASE_VALIDATE_H
#define OD_BASE_VALIDATE_H

#include <odeon/error.h>
#include <odeon/math.h>

/* No quantity in a simulation comes near this, and products of a few stay finite. */
#define OD_LARGEST_VALUE 1e18

bool od_require_given(const char *field, const void *pointer);
bool od_fail_for_object(const char *field);

/* The same for a counted object. A NULL one mostly comes from a call that failed, so the message
 * keeps that failure's. */
static inline bool od_require_object(const char *field, const void *object) {
    return object || (od_fail_for_object(field), false);
}

bool od_require_finite(const char *field, double value);
bool od_require_positive(const char *field, double value);
bool od_require_not_negative(const char *field, double value);

/* Inclusive; a bound may be infinite, and then the value may be too. */
bool od_require_within(const char *field, double value, double low, double high);
bool od_require_vector(const char *field, od_vec3 value);

/* A vector that can be normalised. */
bool od_require_direction(const char *field, od_vec3 value);

/* A finite position, and a quaternion that can be normalised. */
bool od_require_pose(od_pose pose);

/* The same, and then normalises it. */
bool od_settle_pose(od_pose *pose);

#endif
