#include "base/glob.h"

#include <string.h>

bool od_is_glob(const char *pattern) {
    return strchr(pattern, '*') != NULL;
}

/* Only the latest star ever needs to take more characters, so there is no exponential case. */
bool od_glob_matches_part(const char *pattern, const char *text, size_t length) {
    const char *end = text + length;
    const char *after_star = NULL;
    const char *retry = NULL;
    while (text < end) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (*pattern == *text) {
            pattern++;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

bool od_glob_matches(const char *pattern, const char *text) {
    return od_glob_matches_part(pattern, text, strlen(text));
}

bool od_glob_allows_prefix(const char *pattern, const char *prefix) {
    for (; *prefix && *pattern != '*'; pattern++, prefix++) {
        if (*pattern != *prefix) {
            return false;
        }
    }
    return true;
}
