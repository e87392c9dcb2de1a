/* The library's side of definition structs; see OD_DECLARE_DEFAULTS. */
#ifndef OD_BASE_DEF_H
#define OD_BASE_DEF_H

#include <odeon/error.h>

#include <string.h>

/* Defines NAME_def_init from designated initialisers. */
#define OD_DEFINE_DEFAULTS(name, ...)                                         \
    void name##_def_init(name##_def *def, size_t struct_size) {               \
        size_t known = struct_size < sizeof *def ? struct_size : sizeof *def; \
        const name##_def defaults = {.struct_size = known, __VA_ARGS__};      \
        memcpy(def, &defaults, known);                                        \
    }                                                                         \
    struct name##_def

static inline od_status od_def_overlay(void *defaults, size_t full_size, const void *given,
                                       const char *name) {
    size_t given_size = 0;
    if (given) {
        memcpy(&given_size, given, sizeof given_size);
    }
    if (given_size <= sizeof given_size || given_size > full_size) {
        od_fail(OD_INVALID, "the %s_def must come from %s_defaults()", name, name);
        return OD_INVALID;
    }
    memcpy(defaults, given, given_size);
    memcpy(defaults, &full_size, sizeof full_size);
    return OD_OK;
}

/* Fills `*full` from a caller's definition, with defaults for the fields that it predates. */
#define od_def_read(name, full, given) \
    (name##_def_init(full, sizeof *(full)), od_def_overlay(full, sizeof *(full), given, #name))

#endif
