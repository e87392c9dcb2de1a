/* Paths, and reading and writing whole files. */
#include "support/sandbox.h"

#include "base/atomic_file.h"

#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

static void assert_path(char *path, const char *expected) {
    assert_string_equal(path, expected);
    free(path);
}

TEST(joins_paths) {
    assert_path(od_path_beside("a b/c.yaml", "../d.stl"), "a b/../d.stl");
    assert_path(od_path_beside("a/c.yaml", "/d.stl"), "/d.stl");
    assert_path(od_path_join("/", "a"), "/a");
    assert_path(od_path_folder("/a"), "/");
    assert_path(od_path_folder("a"), ".");
    assert_true(od_path_has_extension("a.b/ARM.URDF", ".urdf"));
    assert_false(od_path_has_extension("a.urdf/arm", ".urdf"));
}

static void assert_reads_as_clean(const char *bytes, size_t count) {
    od_text *text = pooled_text();
    assert_ok(od_read_text_file(put_bytes("file", bytes, count), 100, text));
    assert_string_equal(od_text_string(text), "a\né\n");
}

#define BYTES(literal) literal, sizeof(literal) - 1

TEST(reads_text_as_people_save_it) {
    assert_reads_as_clean(BYTES("\xEF\xBB\xBF\x61\r\né\r"));
    assert_reads_as_clean(BYTES("\xFF\xFE\x61\0\r\0\n\0\xE9\0\n\0"));
    assert_reads_as_clean(BYTES("\0a\0\n\0\xE9\0\n"));
    assert_string_equal(sandbox_warnings(), "");
    assert_reads_as_clean(BYTES("a\n\xE9\n"));
    assert_contains(sandbox_warnings(), "file:2: this is not UTF-8");

    /* Shift-JIS for two punctuation marks, whose first bytes Windows-1252 lacks. */
    od_text *text = pooled_text();
    assert_ok(od_read_text_file(put_text("file", "\x81\x42\x90\x42\xE9"), 9, text));
    assert_string_equal(text->data, "\uE081B\uE090Bé");

    assert_int_equal(od_read_text_file(put_bytes("file", BYTES("ab\0c")), 9, pooled_text()),
                     OD_INVALID);
    assert_error_contains("not a text file");
    assert_int_equal(od_read_file("file", 3, pooled_text()), OD_INVALID);
    assert_error_contains("larger than the limit");
    assert_int_equal(od_read_file(".", 3, pooled_text()), OD_IO_ERROR);
}

static int count_files(void) {
    int count = 0;
    DIR *folder = opendir(".");
    while (readdir(folder)) {
        count++;
    }
    closedir(folder);
    return count - 2;
}

TEST(a_full_disk_leaves_the_earlier_file_whole) {
    static const char large[100000];
    struct rlimit before;
    put_text("log", "earlier");
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, before.rlim_max});
    od_status at_write = od_write_file("log", large, sizeof large);
    od_status at_flush = od_write_file("log", large, 2000);
    setrlimit(RLIMIT_FSIZE, &before);

    assert_int_equal(at_write, OD_IO_ERROR);
    assert_int_equal(at_flush, OD_IO_ERROR);
    assert_string_equal(text_of("log"), "earlier");
    assert_int_equal(count_files(), 1);
    assert_int_equal(od_write_file("missing/log", "x", 1), OD_IO_ERROR);
    assert_error_contains("cannot write missing/log");
}

TEST(replacing_a_file_keeps_its_links_and_mode) {
    struct stat facts;
    assert_int_equal(chmod(put_text("target", "earlier"), 0640), 0);
    assert_int_equal(symlink("target", "link"), 0);
    assert_ok(od_write_file("link", "later", 5));
    assert_string_equal(text_of("target"), "later");
    assert_int_equal(stat("target", &facts), 0);
    assert_int_equal(facts.st_mode & 0777, 0640);
    assert_int_equal(count_files(), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(joins_paths),
        cmocka_unit_test_in_sandbox(reads_text_as_people_save_it),
        cmocka_unit_test_in_sandbox(a_full_disk_leaves_the_earlier_file_whole),
        cmocka_unit_test_in_sandbox(replacing_a_file_keeps_its_links_and_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
