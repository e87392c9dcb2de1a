/* The text, name and file utilities. */
#include "support/sandbox.h"

#include "base/atomic_file.h"
#include "base/escape.h"
#include "base/glob.h"
#include "base/name_map.h"
#include "base/number.h"
#include "base/suggest.h"

#include <dirent.h>
#include <fnmatch.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

static uint64_t next_random(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return *seed ^ *seed >> 29;
}

static const char *escaped(void (*append)(od_text *, const char *), const char *string) {
    od_text *text = pooled_text();
    append(text, string);
    return od_text_string(text);
}

TEST(text_grows_across_every_boundary) {
    od_text *text = pooled_text();
    for (int i = 0; i < 1000; i++) {
        od_text_printf(text, "%03d,", i);
    }
    assert_ok(od_text_status(text));
    assert_int_equal(strlen(text->data), 4000);
    assert_memory_equal(text->data + 4 * 617, "617,618,", 8);

    assert_false(od_text_reserve(text, SIZE_MAX));
    assert_int_equal(od_text_status(text), OD_NO_MEMORY);
    assert_null(od_text_take(text));
}

TEST(names_stay_text) {
    assert_string_equal(escaped(od_text_append_json_string, "a\"\\\n\x01</b>é\xFF"),
                        "\"a\\\"\\\\\\n\\u0001\\u003c/b>é\uFFFD\"");
    assert_string_equal(escaped(od_text_append_xml, "<a b='\"'>&\x02"),
                        "&lt;a b=&#39;&quot;&#39;&gt;&amp;\uFFFD");
    assert_string_equal(escaped(od_text_append_csv_field, "球.speed"), "球.speed");
    assert_string_equal(escaped(od_text_append_csv_field, "a,\"b\""), "\"a,\"\"b\"\"\"");
    assert_string_equal(escaped(od_text_append_csv_field, "=1+1"), "\"'=1+1\"");
    assert_string_equal(escaped(od_text_append_csv_field, "\t@x"), "\"'\t@x\"");
    assert_string_equal(escaped(od_text_append_printable, "\033[2J"), "\\x1b[2J");
    assert_string_equal(escaped(od_text_append_printable, "\xC0\x80\xED\xA0\x80"),
                        "\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD");
}

TEST(numbers_round_trip) {
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        uint64_t bits = next_random(&seed);
        double value = 0;
        double back = 0;
        memcpy(&value, &bits, sizeof value);
        assert_int_equal(od_parse_number(od_format_number(value).text, &back),
                         isfinite(value) != 0);
        assert_true(!isfinite(value) || back == value);
    }
    assert_string_equal(od_format_number(0.1).text, "0.1");
    assert_string_equal(od_format_number(-NAN).text, "nan");
}

TEST(only_decimal_numbers_parse) {
    double value = 0;
    assert_true(od_parse_number(" +.5E1 ", &value));
    assert_near(value, 5, 0);
    const char *refused[] = {"",    ".",    "-",   "1e999", "0x10", "nan",
                             "inf", "9,81", "1 m", "1e",    "--1"};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        assert_false(od_parse_number(refused[i], &value));
    }
    od_fail_not_a_number("mass", "9,81");
    assert_error_contains("decimal point");
    od_fail_not_a_number("mass", "2 kg");
    assert_error_contains("leave out the unit");
}

TEST(name_map_agrees_with_an_array) {
    enum { NAMES = 300 };
    static char names[NAMES][8];
    bool present[NAMES] = {false};
    od_name_map map = {0};
    uint64_t seed = 2;
    for (int i = 0; i < NAMES; i++) {
        snprintf(names[i], sizeof names[i], "n%d", i);
    }
    for (int step = 0; step < 30000; step++) {
        int i = (int)(next_random(&seed) % NAMES);
        assert_ptr_equal(od_name_map_get(&map, names[i]), present[i] ? &present[i] : NULL);
        present[i] = next_random(&seed) >> 63;
        if (present[i]) {
            assert_true(od_name_map_put(&map, names[i], &present[i]));
        } else {
            od_name_map_remove(&map, names[i]);
        }
    }
    od_name_map_clear(&map);
    assert_null(od_name_map_get(&map, names[0]));
    od_name_map_free(&map);
}

TEST(glob_agrees_with_fnmatch) {
    uint64_t seed = 3;
    for (int i = 0; i < 20000; i++) {
        char pattern[8] = {0};
        char text[8] = {0};
        for (int j = (int)(next_random(&seed) % 7) - 1; j >= 0; j--) {
            pattern[j] = "a/**"[next_random(&seed) % 4];
        }
        for (int j = (int)(next_random(&seed) % 7) - 1; j >= 0; j--) {
            text[j] = "a/"[next_random(&seed) % 2];
        }
        bool matches = fnmatch(pattern, text, 0) == 0;
        assert_int_equal(od_glob_matches(pattern, text), matches);
        text[2] = '\0';
        assert_true(!matches || od_glob_allows_prefix(pattern, text));
    }
}

TEST(suggests_only_what_is_near) {
    const char *cases[][2] = {{"raduis", "\"radius\""},
                              {"RADIUS", "\"radius\""},
                              {"pos", "\"position\""},
                              {"colour", "\"color\""},
                              {"weight", NULL}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        od_suggestion nearest = {.given = cases[i][0]};
        od_suggest(&nearest, "position");
        od_suggest(&nearest, "radius");
        od_suggest(&nearest, "color");
        assert_true(cases[i][1] ? strstr(nearest.hint, cases[i][1]) != NULL : !nearest.hint[0]);
    }
}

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
        cmocka_unit_test_in_sandbox(text_grows_across_every_boundary),
        cmocka_unit_test_in_sandbox(names_stay_text),
        cmocka_unit_test(numbers_round_trip),
        cmocka_unit_test(only_decimal_numbers_parse),
        cmocka_unit_test(name_map_agrees_with_an_array),
        cmocka_unit_test(glob_agrees_with_fnmatch),
        cmocka_unit_test(suggests_only_what_is_near),
        cmocka_unit_test(joins_paths),
        cmocka_unit_test_in_sandbox(reads_text_as_people_save_it),
        cmocka_unit_test_in_sandbox(a_full_disk_leaves_the_earlier_file_whole),
        cmocka_unit_test_in_sandbox(replacing_a_file_keeps_its_links_and_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
