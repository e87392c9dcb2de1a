#include "view/viewer/file_watch.h"

#include <sys/stat.h>

static const double period = 0.15; /* seconds */

static bool restamp(od_watched_file *file) {
    struct stat facts;
    if (stat(file->path, &facts) != 0) {
        facts = (struct stat){0};
    }
    int64_t stamp[] = {facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec, facts.st_size,
                       (int64_t)facts.st_ino};
    bool changed = memcmp(stamp, file->stamp, sizeof stamp) != 0;
    memcpy(file->stamp, stamp, sizeof stamp);
    return changed;
}

od_status od_file_watch_add(od_file_watch *watch, const char *path) {
    for (int i = 0; i < watch->files.count; i++) {
        if (strcmp(watch->files.items[i].path, path) == 0) {
            return OD_OK;
        }
    }
    od_watched_file file = {.path = strdup(path)};
    if (!file.path || !od_array_push(&watch->files, file)) {
        free(file.path);
        return od_out_of_memory();
    }
    restamp(&od_array_last(&watch->files));
    return OD_OK;
}

bool od_file_watch_update(od_file_watch *watch, double seconds) {
    watch->waited += seconds;
    if (watch->waited < period) {
        return false;
    }
    bool was_changing = watch->changing;
    watch->waited = 0;
    watch->changing = false;
    for (int i = 0; i < watch->files.count; i++) {
        watch->changing |= restamp(&watch->files.items[i]);
    }
    return was_changing && !watch->changing;
}

void od_file_watch_free(od_file_watch *watch) {
    for (int i = 0; i < watch->files.count; i++) {
        free(watch->files.items[i].path);
    }
    od_array_free(&watch->files);
}
