/* Writes a file so that it appears whole or not at all. A failure, a full disk or the end of the
 * process leaves any earlier file as it was. A device or a pipe is written directly. */
#ifndef OD_BASE_ATOMIC_FILE_H
#define OD_BASE_ATOMIC_FILE_H

#include <odeon/error.h>

#include <stdio.h>

typedef struct od_atomic_file {
    FILE *stream; /* may be written directly; the commit reports any error */
    char *path;
    char *draft; /* the name that it has before the commit; NULL for a device or pipe */
    bool named;  /* whether the draft exists under that name */
} od_atomic_file;

od_status od_atomic_file_open(od_atomic_file *file, const char *path);
od_status od_atomic_file_write(od_atomic_file *file, const void *bytes, size_t count);

/* Both close the file and zero the struct, and do nothing to a zeroed one. */
od_status od_atomic_file_commit(od_atomic_file *file);
void od_atomic_file_discard(od_atomic_file *file);

/* All of that in one call. */
od_status od_write_file(const char *path, const void *bytes, size_t count);

/* Removes the drafts that a killed process left in a file's folder, as it does on a file system
 * without nameless files. */
void od_remove_drafts_beside(const char *path, long process);

#endif
