#define _GNU_SOURCE /* for O_TMPFILE */

#include "base/atomic_file.h"

#include "base/number.h"
#include "base/path.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static od_status fail_to_write(const char *path) {
    return od_fail(OD_IO_ERROR, "cannot write %s: %s", path, strerror(errno ? errno : EIO));
}

static od_status give_up(od_atomic_file *file, const char *path) {
    od_status status = fail_to_write(path);
    od_atomic_file_discard(file);
    return status;
}

/* A file with no name leaves nothing behind when the process is killed. Not every file system
 * offers one, and naming it later needs /proc. */
static int open_draft(od_atomic_file *file) {
    char *folder = od_path_folder(file->path);
    bool can_link = folder && access("/proc/self/fd", X_OK) == 0;
    int descriptor = can_link ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;
    free(folder);
    if (descriptor < 0) {
        descriptor = open(file->draft, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
        file->named = descriptor >= 0;
    }
    return descriptor;
}

static bool name_draft(od_atomic_file *file) {
    if (!file->named) {
        char link[48];
        snprintf(link, sizeof link, "/proc/self/fd/%d", fileno(file->stream));
        file->named = linkat(AT_FDCWD, link, AT_FDCWD, file->draft, AT_SYMLINK_FOLLOW) == 0;
    }
    return file->named;
}

/* The open descriptor that a path stands for, or -1. Opening such a path anew would lose the place
 * that it has reached in a redirected file. */
static int descriptor_named(const char *path) {
    int64_t number = -1;
    if (strncmp(path, "/dev/fd/", 8) == 0 && od_parse_integer(path + 8, &number)) {
        return number <= INT_MAX ? (int)number : -1;
    }
    return strcmp(path, "/dev/stdout") == 0   ? STDOUT_FILENO
           : strcmp(path, "/dev/stderr") == 0 ? STDERR_FILENO
                                              : -1;
}

static od_status attach_stream(od_atomic_file *file, const char *path, int descriptor) {
    file->stream = descriptor >= 0 && file->path ? fdopen(descriptor, "wb") : NULL;
    if (file->stream) {
        return OD_OK;
    }
    od_status status = give_up(file, path);
    if (descriptor >= 0) {
        close(descriptor);
    }
    return status;
}

od_status od_atomic_file_open(od_atomic_file *file, const char *path) {
    struct stat earlier;
    bool exists = stat(path, &earlier) == 0;
    int inherited = descriptor_named(path);
    if (inherited >= 0 || (exists && !S_ISREG(earlier.st_mode))) {
        *file = (od_atomic_file){.path = od_string_copy(path)};
        return attach_stream(file, path,
                             inherited >= 0 ? fcntl(inherited, F_DUPFD_CLOEXEC, 0)
                                            : open(path, O_WRONLY | O_CLOEXEC));
    }

    /* Through a symbolic link, it is the target that is replaced. */
    *file = (od_atomic_file){.path = exists ? realpath(path, NULL) : od_string_copy(path)};
    if (!file->path || (exists && access(path, W_OK) != 0)) {
        return give_up(file, path);
    }
    char name[64];
    snprintf(name, sizeof name, ".odeon-%ld-%p.part", (long)getpid(), (void *)file->path);
    file->draft = od_path_beside(file->path, name);
    int descriptor = file->draft ? open_draft(file) : -1;
    if (descriptor >= 0 && exists) {
        fchmod(descriptor, earlier.st_mode & 0777);
    }
    return attach_stream(file, path, descriptor);
}

od_status od_atomic_file_write(od_atomic_file *file, const void *bytes, size_t count) {
    bool written = count == 0 || fwrite(bytes, 1, count, file->stream) == count;
    return written ? OD_OK : fail_to_write(file->path);
}

od_status od_atomic_file_commit(od_atomic_file *file) {
    if (!file->stream) {
        return OD_OK;
    }
    bool whole = fflush(file->stream) == 0 && !ferror(file->stream);
    if (whole && file->draft) {
        whole = fsync(fileno(file->stream)) == 0 && name_draft(file) &&
                rename(file->draft, file->path) == 0;
    }
    if (!whole) {
        return give_up(file, file->path);
    }
    file->named = false;
    od_atomic_file_discard(file);
    return OD_OK;
}

void od_atomic_file_discard(od_atomic_file *file) {
    if (file->stream) {
        fclose(file->stream);
    }
    if (file->named) {
        unlink(file->draft);
    }
    free(file->path);
    free(file->draft);
    *file = (od_atomic_file){0};
}

od_status od_write_file(const char *path, const void *bytes, size_t count) {
    od_atomic_file file;
    od_status status = od_atomic_file_open(&file, path);
    if (status == OD_OK) {
        status = od_atomic_file_write(&file, bytes, count);
    }
    if (status == OD_OK) {
        status = od_atomic_file_commit(&file);
    }
    od_atomic_file_discard(&file);
    return status;
}

void od_remove_drafts_beside(const char *path, long process) {
    char prefix[32];
    snprintf(prefix, sizeof prefix, ".odeon-%ld-", process);
    char *folder = od_path_folder(path);
    DIR *entries = folder ? opendir(folder) : NULL;
    free(folder);
    if (!entries) {
        return;
    }
    for (const struct dirent *entry = NULL; (entry = readdir(entries));) {
        if (od_starts_with(entry->d_name, prefix) &&
            od_path_has_extension(entry->d_name, ".part")) {
            unlinkat(dirfd(entries), entry->d_name, 0);
        }
    }
    closedir(entries);
}
