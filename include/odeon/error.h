/* Failures and warnings. A call that fails returns NULL or a status other than OD_OK, changes
 * nothing, and leaves a message for the calling thread. */
#ifndef ODEON_ERROR_H
#define ODEON_ERROR_H

#include <odeon/api.h>

typedef enum od_status {
    OD_OK = 0,
    OD_INVALID,     /* an argument or a file's content is wrong */
    OD_NOT_FOUND,   /* nothing has that name or path, or no answer exists */
    OD_IO_ERROR,    /* a file could not be read or written */
    OD_NO_MEMORY,   /* an allocation failed */
    OD_DIVERGED,    /* the simulation blew up */
    OD_UNSUPPORTED, /* this build or machine cannot do it */
    OD_BUSY,        /* not allowed at this point, such as stepping from inside a tick */
} od_status;

/* This thread's latest failure. The text is never NULL, and lasts until the next failure. */
OD_API const char *od_last_error(void);
OD_API od_status od_last_status(void);

/* The field that the latest failure blames, such as "radius", or "". */
OD_API const char *od_last_error_field(void);

/* Record a failure and return its status. Arguments may point at od_last_error(). */
OD_API od_status od_fail(od_status status, const char *format, ...) OD_PRINTF(2, 3);
OD_API od_status od_fail_field(const char *field, const char *format, ...) OD_PRINTF(2, 3);

/* Puts "context: " before the latest failure's text, and returns its status. */
OD_API od_status od_fail_within(const char *format, ...) OD_PRINTF(1, 2);

/* Warnings go to the calling thread's handler. There is none at first, so nothing is printed. */
typedef void (*od_warning_function)(const char *text, void *user);

typedef struct od_warning_handler {
    od_warning_function function;
    void *user;
} od_warning_handler;

/* Returns the handler that it replaces. */
OD_API od_warning_handler od_set_warning_handler(od_warning_handler handler);
OD_API void od_warn(const char *format, ...) OD_PRINTF(1, 2);

#endif
