#include "io/asset/mesh/words.h"

#include <math.h>
#include <stdlib.h>

/* Clinger's fast path: with at most 15 digits, one division gives the nearest double. */
static bool read_plain_decimal(const char *word, const char *end, double *value) {
    static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const char *point = NULL;
    int64_t whole = 0;
    int digits = 0;
    for (const char *c = word + (*word == '-'); c < end; c++) {
        if (*c >= '0' && *c <= '9' && digits < 15) {
            whole = 10 * whole + (*c - '0');
            digits++;
        } else if (*c == '.' && !point) {
            point = c;
        } else {
            return false;
        }
    }
    *value = (double)(*word == '-' ? -whole : whole) / powers[point ? end - point - 1 : 0];
    return digits > 0;
}

static bool read_untidy_number(const char *word, size_t length, double *value) {
    char text[64] = {0};
    if (length >= sizeof text) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        text[i] = word[i] == ',' ? '.' : word[i] == 'D' || word[i] == 'd' ? 'e' : word[i];
    }
    char *rest = NULL;
    *value = strtod(text, &rest);
    if (rest > text && rest[-1] == '.' && rest[0] == '#' && rest[1] && strchr("IQS", rest[1])) {
        *value = NAN; /* 1.#INF, 1.#IND, 1.#QNAN */
        return true;
    }
    return rest > text && (*rest == '#' || !strpbrk(rest, "0123456789"));
}

/* Returns what follows the number, or NULL. In columns of a fixed width, only its minus sign may
 * part a number from the one before. */
static const char *read_number(const char *word, double *value) {
    const char *end = od_skip_word(word);
    if (read_plain_decimal(word, end, value)) {
        return end;
    }
    char *rest = NULL;
    *value = strtod(word, &rest);
    if (rest == end || (rest > word && *rest == '-')) {
        return rest;
    }
    return read_untidy_number(word, (size_t)(end - word), value) ? end : NULL;
}

int od_read_numbers(const char **cursor, double *values, int most) {
    int count = 0;
    for (*cursor = od_skip_space(*cursor); count < most && **cursor; count++) {
        double value = 0;
        const char *end = read_number(*cursor, &value);
        if (!end) {
            break;
        }
        values[count] = value;
        *cursor = od_skip_space(end);
    }
    return count;
}
