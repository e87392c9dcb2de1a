/* Building text, escaping it, and numbers as text. */
#include "support/dice.h"
#include "support/sandbox.h"

#include "base/escape.h"
#include "base/number.h"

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
    dice d = {1};
    for (int i = 0; i < 5000; i++) {
        uint64_t bits = roll_bits(&d);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(text_grows_across_every_boundary),
        cmocka_unit_test_in_sandbox(names_stay_text),
        cmocka_unit_test_in_sandbox(numbers_round_trip),
        cmocka_unit_test_in_sandbox(only_decimal_numbers_parse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
