/* Globs for names: `*` matches any characters, and every other character matches itself. */
#ifndef OD_BASE_GLOB_H
#define OD_BASE_GLOB_H

#include <stdbool.h>

bool od_is_glob(const char *pattern);
bool od_glob_matches(const char *pattern, const char *text);

/* Whether some text that starts with `prefix` matches. */
bool od_glob_allows_prefix(const char *pattern, const char *prefix);

#endif
