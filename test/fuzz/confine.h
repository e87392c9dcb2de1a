/* Keeps a made-up scene or URDF from naming a file outside its own folder, which does not exist. */
#ifndef OD_TEST_FUZZ_CONFINE_H
#define OD_TEST_FUZZ_CONFINE_H

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#define MISSING_FOLDER "no such folder/"

/* A copy to free, ended by a zero, in which no path can start with a slash and nothing can be an
 * escape for one. The slashes of `car/wheel`, `</link>` and `<link/>` stay. */
static inline char *confined_copy(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    if (!text) {
        abort();
    }
    for (size_t i = 0; i < size; i++) {
        int before = i > 0 ? data[i - 1] : ' ', after = i + 1 < size ? data[i + 1] : ' ';
        bool roots = data[i] == '/' && !isalnum(before) && before != '<' && after != '>';
        bool escapes = data[i] == '\\' || (data[i] == '#' && before == '&');
        text[i] = roots || escapes ? '_' : (char)data[i];
    }
    return text;
}

#endif
