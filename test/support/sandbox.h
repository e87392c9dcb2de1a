/* A new, empty working folder for each test, and a pool: cmocka_unit_test_in_sandbox(name). */
#ifndef OD_TEST_SANDBOX_H
#define OD_TEST_SANDBOX_H

#include "base/path.h"
#include "base/read_file.h"
#include "support/testing.h"

#include <odeon/object.h>

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct sandbox {
    char *folder;
    od_pool *pool;
    od_text warnings; /* one a line */
} sandbox;

static inline sandbox *current_sandbox(void) {
    static sandbox current;
    return &current;
}

static inline void note_sandbox_warning(const char *text, void *warnings) {
    od_text_printf(warnings, "%s\n", text);
}

static inline const char *sandbox_warnings(void) {
    return od_text_string(&current_sandbox()->warnings);
}

static inline int enter_sandbox(OD_UNUSED void **state) {
    sandbox *box = current_sandbox();
    box->folder = od_path_join(getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp", "odeon test XXXXXX");
    box->pool = od_pool_push("test");
    od_set_warning_handler((od_warning_handler){note_sandbox_warning, &box->warnings});
    return mkdtemp(box->folder) ? chdir(box->folder) : -1;
}

static inline int remove_sandbox_entry(const char *path, OD_UNUSED const struct stat *facts,
                                       OD_UNUSED int kind, OD_UNUSED struct FTW *walk) {
    return remove(path);
}

static inline int leave_sandbox(OD_UNUSED void **state) {
    sandbox *box = current_sandbox();
    od_pool_pop(box->pool);
    od_set_warning_handler((od_warning_handler){0});
    int result = chdir("/") || nftw(box->folder, remove_sandbox_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(box->folder);
    od_text_free(&box->warnings);
    return result;
}

#define cmocka_unit_test_in_sandbox(test) \
    cmocka_unit_test_setup_teardown(test, enter_sandbox, leave_sandbox)

/* Both make the folders on the way, and return the path. */
static inline const char *put_bytes(const char *path, const void *bytes, size_t count) {
    char *folder = od_path_folder(path);
    assert_ok(od_make_folders(folder));
    free(folder);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, count, file), count);
    assert_int_equal(fclose(file), 0);
    return path;
}

static inline const char *put_text(const char *path, const char *text) {
    return put_bytes(path, text, strlen(text));
}

static inline void free_pooled_text(void *text) {
    od_text_free(text);
}

/* An empty text that lasts until the test ends. */
static inline od_text *pooled_text(void) {
    static const od_class type = {.name = "test text", .destroy = free_pooled_text};
    return od_object_create(&type, sizeof(od_text));
}

static inline const char *text_of(const char *path) {
    od_text *contents = pooled_text();
    assert_ok(od_read_file(path, OD_MEGABYTES(64), contents));
    return od_text_string(contents);
}

#endif
