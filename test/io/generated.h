/* Long texts, which last until the test ends. */
#ifndef OD_TEST_IO_GENERATED_H
#define OD_TEST_IO_GENERATED_H

#include "support/sandbox.h"

static inline const char *repeated(const char *text, int times) {
    od_text *whole = pooled_text();
    for (int i = 0; i < times; i++) {
        od_text_append(whole, text);
    }
    return od_text_string(whole);
}

OD_PRINTF(1, 2) static inline const char *formatted(const char *format, ...) {
    od_text *text = pooled_text();
    va_list arguments;
    va_start(arguments, format);
    od_text_vprintf(text, format, arguments);
    va_end(arguments);
    return od_text_string(text);
}

#endif
