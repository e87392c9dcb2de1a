#include <odeon/error.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_SIZE = 4096, FIELD_SIZE = 64 };

static _Thread_local struct {
    od_status status;
    char text[MESSAGE_SIZE];
    char field[FIELD_SIZE];
} last;

static _Thread_local od_warning_handler warning_handler;

const char *od_last_error(void) {
    return last.text;
}

od_status od_last_status(void) {
    return last.status;
}

const char *od_last_error_field(void) {
    return last.field;
}

/* Formats into copies first, because the arguments may point into the old failure. */
OD_PRINTF(3, 0)
static void record(od_status status, const char *field, const char *format, va_list arguments) {
    char text[MESSAGE_SIZE];
    char blamed[FIELD_SIZE];
    vsnprintf(text, sizeof text, format, arguments);
    snprintf(blamed, sizeof blamed, "%s", field ? field : "");
    memcpy(last.text, text, strlen(text) + 1);
    memcpy(last.field, blamed, strlen(blamed) + 1);
    last.status = status;
}

od_status od_fail(od_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(status, NULL, format, arguments);
    va_end(arguments);
    return status;
}

od_status od_fail_field(const char *field, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(OD_INVALID, field, format, arguments);
    va_end(arguments);
    return OD_INVALID;
}

od_status od_fail_within(const char *format, ...) {
    char context[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);

    od_status status = last.status == OD_OK ? OD_INVALID : last.status;
    od_fail_field(last.field, "%s: %s", context, last.text);
    last.status = status;
    return status;
}

od_warning_handler od_set_warning_handler(od_warning_handler handler) {
    od_warning_handler replaced = warning_handler;
    warning_handler = handler;
    return replaced;
}

void od_warn(const char *format, ...) {
    if (!warning_handler.function) {
        return;
    }
    char text[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    warning_handler.function(text, warning_handler.user);
}
