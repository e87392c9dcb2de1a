/* A growing string. A zeroed one is empty. When memory runs out, later appends do nothing and
 * od_text_status says so: write everything, then check once. */
#ifndef OD_BASE_TEXT_H
#define OD_BASE_TEXT_H

#include <odeon/error.h>

#include <stdarg.h>
#include <string.h>

typedef struct od_text {
    char *data; /* ends with a zero byte, or is NULL */
    size_t length;
    size_t capacity;
    bool failed;
} od_text;

/* Makes room for `extra` more bytes and the final zero. */
bool od_text_reserve(od_text *text, size_t extra);

void od_text_append(od_text *text, const char *string);
void od_text_append_bytes(od_text *text, const void *bytes, size_t count);
void od_text_append_char(od_text *text, char character);

/* These write a decimal point in every locale. */
void od_text_printf(od_text *text, const char *format, ...) OD_PRINTF(2, 3);
void od_text_vprintf(od_text *text, const char *format, va_list arguments) OD_PRINTF(2, 0);

/* With digits enough to read back to the same bits. */
void od_text_append_number(od_text *text, double value);

/* Never NULL; valid until the next change. */
const char *od_text_string(const od_text *text);

/* OD_NO_MEMORY, with a message, if anything was lost. */
od_status od_text_status(const od_text *text);

/* These keep the memory. */
void od_text_truncate(od_text *text, size_t length);
void od_text_clear(od_text *text);

/* Empties the text, and returns its string for the caller to free; NULL if anything was lost. */
char *od_text_take(od_text *text);

/* The same, as an autoreleased object: how the public interface returns text. */
const char *od_text_autorelease(od_text *text);
void od_text_free(od_text *text);

/* New strings for the caller to free, or NULL with a message. */
char *od_string_copy(const char *string);
char *od_string_printf(const char *format, ...) OD_PRINTF(1, 2);

static inline bool od_starts_with(const char *string, const char *start) {
    return strncmp(string, start, strlen(start)) == 0;
}

#endif
