#include "suite/report/report.h"

#include "base/atomic_file.h"
#include "base/path.h"
#include "suite/shards.h"

#include <signal.h>

/* Shards that share a command line must not share a file. */
static char *own_path(const od_suite *suite, const char *path) {
    if (!suite->shard.launched || suite->shard.count == 1 || strncmp(path, "/dev/", 5) == 0) {
        return od_string_copy(path);
    }
    const char *extension = od_path_extension(path);
    return od_string_printf("%.*s.%d-of-%d%s", (int)(strlen(path) - strlen(extension)), path,
                            suite->shard.number, suite->shard.count, extension);
}

static bool write_report(const od_suite *suite, const char *given,
                         void (*append)(od_text *, const od_suite *)) {
    od_text text = {0};
    append(&text, suite);
    char *path = own_path(suite, given);
    char *folder = path ? od_path_folder(path) : NULL;
    bool written = folder && od_text_status(&text) == OD_OK && od_make_folders(folder) == OD_OK &&
                   od_write_file(path, text.data, text.length) == OD_OK;
    free(folder);
    free(path);
    od_text_free(&text);
    return written;
}

static bool write_page(const od_suite *suite) {
    char *path = od_path_join(suite->report, "index.html");
    bool written = path && write_report(suite, path, od_append_html);
    free(path);
    return written;
}

/* An interruption waits until the files are whole, and one that fails does not stop the others. */
od_status od_write_reports(const od_suite *suite) {
    sigset_t held, outer;
    sigemptyset(&held);
    sigaddset(&held, SIGINT);
    sigaddset(&held, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &held, &outer);
    bool written = !suite->results || od_write_shard(suite, suite->results) == OD_OK;
    written &= !suite->junit || write_report(suite, suite->junit, od_append_junit);
    written &= !suite->table || write_report(suite, suite->table, od_append_table);
    written &= !suite->report || write_page(suite);
    pthread_sigmask(SIG_SETMASK, &outer, NULL);
    return written ? OD_OK : OD_IO_ERROR;
}
