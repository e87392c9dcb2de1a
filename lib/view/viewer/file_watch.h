/* Notices changes to files, by looking at them a few times a second. */
#ifndef OD_VIEW_VIEWER_FILE_WATCH_H
#define OD_VIEW_VIEWER_FILE_WATCH_H

#include "base/array.h"

typedef struct od_watched_file {
    char *path;
    int64_t stamp[4]; /* differs after a change; zero while the file is missing */
} od_watched_file;

typedef struct od_file_watch {
    OD_ARRAY(od_watched_file) files;
    double waited;
    bool changing;
} od_file_watch;

/* A file that is already watched stays as it is. */
od_status od_file_watch_add(od_file_watch *watch, const char *path);

/* True once files have changed and then held still, so that a half-written one is not read. */
bool od_file_watch_update(od_file_watch *watch, double seconds);
void od_file_watch_free(od_file_watch *watch);

#endif
