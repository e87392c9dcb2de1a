/* Reads whole files. `contents` starts empty, and the caller frees it, after a failure too. */
#ifndef OD_BASE_READ_FILE_H
#define OD_BASE_READ_FILE_H

#include "base/text.h"

#define OD_MEGABYTES(count) ((size_t)(count) << 20)

/* The bytes as they are. A file of more than `limit` bytes is refused. */
od_status od_read_file(const char *path, size_t limit, od_text *contents);

/* The same, then od_tidy_text. */
od_status od_read_text_file(const char *path, size_t limit, od_text *contents);

/* Records why a file or folder could not be read, from errno: OD_NOT_FOUND if it is absent. */
od_status od_fail_to_read(const char *path);

#endif
