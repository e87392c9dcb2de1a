/* Globs for names: `*` matches any characters, and every other character matches itself. */
#ifndef OD_BASE_GLOB_H
#define OD_BASE_GLOB_H

#include <stdbool.h>
#include <stddef.h>

bool od_is_glob(const char *pattern);
bool od_glob_matches(const char *pattern, const char *text);

/* The same for the text's first `length` bytes. */
bool od_glob_matches_part(const char *pattern, const char *text, size_t length);

/* Whether some text that starts with `prefix` matches. */
bool od_glob_allows_prefix(const char *pattern, const char *prefix);

#endif
