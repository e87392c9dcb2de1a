/* Finding things by name: maps, globs and suggestions. */
#include "support/dice.h"
#include "support/testing.h"

#include "base/glob.h"
#include "base/name_map.h"
#include "base/suggest.h"

#include <fnmatch.h>
#include <stdio.h>

TEST(name_map_agrees_with_an_array) {
    enum { NAMES = 300 };
    static char names[NAMES][8];
    bool present[NAMES] = {false};
    od_name_map map = {0};
    dice d = {2};
    for (int i = 0; i < NAMES; i++) {
        snprintf(names[i], sizeof names[i], "n%d", i);
    }
    for (int step = 0; step < 30000; step++) {
        int i = (int)(roll_bits(&d) % NAMES);
        assert_ptr_equal(od_name_map_get(&map, names[i]), present[i] ? &present[i] : NULL);
        present[i] = roll_bits(&d) >> 63;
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
    dice d = {3};
    for (int i = 0; i < 20000; i++) {
        char pattern[8] = {0};
        char text[8] = {0};
        for (int j = (int)(roll_bits(&d) % 7) - 1; j >= 0; j--) {
            pattern[j] = "a/**"[roll_bits(&d) % 4];
        }
        for (int j = (int)(roll_bits(&d) % 7) - 1; j >= 0; j--) {
            text[j] = "a/"[roll_bits(&d) % 2];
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(name_map_agrees_with_an_array),
        cmocka_unit_test(glob_agrees_with_fnmatch),
        cmocka_unit_test(suggests_only_what_is_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
