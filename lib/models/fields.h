/* Checks on the fields of the models' definitions, in the manner of base/validate.h. In these, NAN
 * stands for a default that depends on other fields, and INFINITY for no limit. */
#ifndef OD_MODELS_FIELDS_H
#define OD_MODELS_FIELDS_H

#include "base/validate.h"

static inline double od_given_or(double given, double otherwise) {
    return isnan(given) ? otherwise : given;
}

static inline bool od_require_positive_if_given(const char *field, double value) {
    return isnan(value) || od_require_positive(field, value);
}

static inline bool od_require_positive_limit(const char *field, double value) {
    return value == INFINITY || od_require_positive(field, value);
}

/* The message is the field's name and then the problem. */
static inline bool od_require_that(bool holds, const char *field, const char *problem) {
    if (!holds) {
        od_fail_field(field, "%s %s", field, problem);
    }
    return holds;
}

#endif
