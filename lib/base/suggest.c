#include "base/suggest.h"

#include "base/scalar.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 128 };

/* Case, and the choice of separator, are free. */
static int fold(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c == '-' || c == ' ' ? '_' : c;
}

static bool same(char a, char b) {
    return fold(a) == fold(b);
}

/* Insertions, deletions, substitutions, and swaps of neighbours. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int rows[3][LONGEST_NAME + 1];
    for (int i = 0; i <= a_length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3];
        const int *two_above = rows[(i + 1) % 3];
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = od_min_int(od_min_int(above[j], row[j - 1]) + 1,
                                above[j - 1] + !same(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1])) {
                row[j] = od_min_int(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void od_suggest(od_suggestion *suggestion, const char *candidate) {
    const char *given = suggestion->given;
    int given_length = (int)strnlen(given, LONGEST_NAME + 1);
    int length = (int)strnlen(candidate, LONGEST_NAME + 1);
    if (given_length > LONGEST_NAME || length > LONGEST_NAME) {
        return;
    }
    int allowed = od_min_int((given_length + 2) / 3, 4);
    int distance = abs(given_length - length);
    bool abbreviates = given_length >= 3 && strncmp(candidate, given, (size_t)given_length) == 0;
    if (abbreviates) {
        distance = od_min_int(distance, allowed);
    } else if (distance <= allowed) {
        distance = edit_distance(given, given_length, candidate, length);
    }
    if (distance <= allowed && (!suggestion->hint[0] || distance < suggestion->distance)) {
        suggestion->distance = distance;
        snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean \"%s\"?", candidate);
    }
}
