#include "base/text.h"

#include "base/array.h"
#include "base/number.h"

#include <odeon/object.h>

#include <stdio.h>

bool od_text_reserve(od_text *text, size_t extra) {
    if (text->failed || extra > SIZE_MAX / 4 - text->length) {
        text->failed = true;
        return false;
    }
    size_t wanted = text->length + extra + 1;
    if (wanted <= text->capacity) {
        return true;
    }
    size_t ample = text->capacity + text->capacity / 2 + 64;
    size_t capacity = wanted > ample ? wanted : ample;
    char *data = realloc(text->data, capacity);
    if (!data) {
        text->failed = true;
        return false;
    }
    data[text->length] = '\0';
    text->data = data;
    text->capacity = capacity;
    return true;
}

void od_text_append_bytes(od_text *text, const void *bytes, size_t count) {
    if (count > 0 && od_text_reserve(text, count)) {
        memcpy(text->data + text->length, bytes, count);
        text->length += count;
        text->data[text->length] = '\0';
    }
}

void od_text_append(od_text *text, const char *string) {
    od_text_append_bytes(text, string, strlen(string));
}

void od_text_append_char(od_text *text, char character) {
    od_text_append_bytes(text, &character, 1);
}

void od_text_vprintf(od_text *text, const char *format, va_list arguments) {
    if (!od_text_reserve(text, 0)) {
        return;
    }
    va_list again;
    va_copy(again, arguments);
    locale_t outer = od_enter_c_locale();
    size_t room = text->capacity - text->length;
    int length = vsnprintf(text->data + text->length, room, format, arguments);
    if (length >= 0 && (size_t)length >= room && od_text_reserve(text, (size_t)length)) {
        vsnprintf(text->data + text->length, (size_t)length + 1, format, again);
    }
    od_leave_c_locale(outer);
    va_end(again);

    text->failed |= length < 0;
    text->length += text->failed ? 0 : (size_t)length;
    text->data[text->length] = '\0';
}

void od_text_printf(od_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    od_text_vprintf(text, format, arguments);
    va_end(arguments);
}

void od_text_append_number(od_text *text, double value) {
    od_text_append(text, od_format_number(value).text);
}

const char *od_text_string(const od_text *text) {
    return text->data ? text->data : "";
}

od_status od_text_status(const od_text *text) {
    return text->failed ? od_out_of_memory() : OD_OK;
}

void od_text_truncate(od_text *text, size_t length) {
    if (length < text->length) {
        text->length = length;
        text->data[length] = '\0';
    }
}

void od_text_clear(od_text *text) {
    od_text_truncate(text, 0);
    text->failed = false;
}

char *od_text_take(od_text *text) {
    if (!od_text_reserve(text, 0)) {
        od_text_free(text);
        od_out_of_memory();
        return NULL;
    }
    char *string = text->data;
    *text = (od_text){0};
    return string;
}

const char *od_text_autorelease(od_text *text) {
    static const od_class text_class = {.name = "text"};
    size_t size = text->length + 1;
    char *string = od_text_status(text) == OD_OK ? od_object_create(&text_class, size) : NULL;
    if (string) {
        memcpy(string, od_text_string(text), size);
    }
    od_text_free(text);
    return string;
}

void od_text_free(od_text *text) {
    free(text->data);
    *text = (od_text){0};
}

char *od_string_copy(const char *string) {
    char *copy = strdup(string);
    if (!copy) {
        od_out_of_memory();
    }
    return copy;
}

char *od_string_printf(const char *format, ...) {
    od_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    od_text_vprintf(&text, format, arguments);
    va_end(arguments);
    return od_text_take(&text);
}
