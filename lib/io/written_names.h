/* Names and paths as files spell them. */
#ifndef OD_IO_WRITTEN_NAMES_H
#define OD_IO_WRITTEN_NAMES_H

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Turns each escape such as %20 into its byte, in place. */
static inline void od_decode_percent_escapes(char *text) {
    for (const char *from = text; *from; from++) {
        if (*from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            *text++ = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        } else {
            *text++ = *from;
        }
    }
    *text = '\0';
}

/* Gives a path from Windows forward slashes. */
static inline void od_turn_backslashes(char *path) {
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
}

#endif
