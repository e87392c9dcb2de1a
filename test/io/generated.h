/* Texts that tests generate. They last until the test ends. */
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

/* JSON is easier to write in C with single quotes. */
static inline const char *with_double_quotes(const char *text) {
    od_text *json = pooled_text();
    for (; *text; text++) {
        od_text_append_char(json, *text == '\'' ? '"' : *text);
    }
    return od_text_string(json);
}

/* Writes ASCII text as Windows saves it in UTF-16. */
static inline const char *put_utf16(const char *path, const char *text) {
    od_text *wide = pooled_text();
    od_text_append(wide, "\xFF\xFE");
    for (const char *c = text; *c; c++) {
        od_text_append_bytes(wide, (char[]){*c, 0}, 2);
    }
    return put_bytes(path, wide->data, wide->length);
}

#endif
