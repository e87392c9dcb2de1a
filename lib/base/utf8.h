/* Steps through UTF-8. */
#ifndef OD_BASE_UTF8_H
#define OD_BASE_UTF8_H

#include <stdint.h>

enum { OD_BAD_UTF8 = -1 };

/* Returns the code point at `*cursor`, in a string that ends with a zero byte, and moves past it.
 * A byte that starts no valid sequence gives OD_BAD_UTF8, and is passed alone. */
static inline int32_t od_utf8_next(const char **cursor) {
    static const int32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*cursor)++;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) {
        return OD_BAD_UTF8;
    }
    int following = bytes[0] < 0xE0 ? 1 : bytes[0] < 0xF0 ? 2 : 3;
    int32_t point = bytes[0] & (0x3F >> following);
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return OD_BAD_UTF8;
        }
        point = point << 6 | (bytes[i] & 0x3F);
    }
    if (point < smallest[following] || point > 0x10FFFF || (point >= 0xD800 && point < 0xE000)) {
        return OD_BAD_UTF8;
    }
    *cursor += following;
    return point;
}

#endif
