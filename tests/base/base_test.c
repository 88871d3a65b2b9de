#include "support/testing.h"

#include "base/number.h"
#include "base/string_map.h"
#include "base/utf8.h"

TEST(numbers_and_fractions_parse)
{
    static const struct {
        const char *text;
        double want;
    } good[] = {{"4", 4},
                {" -0.25 ", -0.25},
                {"+1.5e3", 1500},
                {".5", 0.5},
                {"13/3", 13.0 / 3},
                {"4 1/3", 13.0 / 3},
                {"-1 1/2", -1.5},
                {"-0 1/2", -0.5},
                {"1 / 4", 0.25},
                {"0.1", 0.1},
                {"100000000000000000000000", 1e23}};
    static const char *const bad[] = {"",    "x",   "1/0",  "1/-2",  "1 2", "1,5", "1e999",
                                      "nan", "inf", "0x10", "1/2/3", "-",   "."};
    double value;
    for (size_t i = 0; i < NF_COUNT(good); i++) {
        assert_true(nf_parse_fraction(good[i].text, &value));
        assert_near(value, good[i].want, fabs(good[i].want) > 1e20 ? 1e8 : 0);
    }
    for (size_t i = 0; i < NF_COUNT(bad); i++) {
        if (nf_parse_fraction(bad[i], &value)) {
            fail_msg("took \"%s\"", bad[i]);
        }
    }
}

TEST(names_sort_by_the_numbers_in_them)
{
    static const char *const sorted[] = {"",       "a",       "Dan 2",    "dan 2",
                                         "Dan 9b", "Dan 10",  "Dan 10 2", "Dan 10 11",
                                         "Dan 19", "Dan 100", "Dan x",    "é"};
    for (int i = 0; i < (int)NF_COUNT(sorted); i++) {
        for (int j = 0; j < (int)NF_COUNT(sorted); j++) {
            assert_int_equal(NF_COMPARE(nf_compare_natural(sorted[i], sorted[j]), 0),
                             NF_COMPARE(i, j));
        }
    }
}

TEST(numbers_print_plainly)
{
    assert_string_equal(nf_format_decimal(2, 6).text, "2.0");
    assert_string_equal(nf_format_decimal(-0.05, 6).text, "-0.05");
    assert_string_equal(nf_format_decimal(-0.0001, 3).text, "0.0");
    assert_string_equal(nf_format_decimal(9.9996, 3).text, "10.0");
    assert_string_equal(nf_format_decimal(7, 0).text, "7");
    assert_string_equal(nf_format_accuracy(99.999).text, "99.99%");
    assert_string_equal(nf_format_duration(3787 * NF_SECOND).text, "1:03:07");
}

TEST(every_microsecond_survives_being_printed)
{
    nf_random random = {1};
    for (int i = 0; i < 100000; i++) {
        int64_t us = nf_random_between(&random, -NF_MAX_TIME_US, NF_MAX_TIME_US);
        assert_int_equal(nf_us(strtod(nf_format_decimal(nf_seconds(us), 6).text, NULL)), us);
    }
}

TEST(utf8_round_trips_and_rejects_invalid_bytes)
{
    for (uint32_t code = 1; code <= 0x10FFFF; code += code == 0xD7FF ? 0x801 : 1) {
        char bytes[NF_UTF8_MAX + 1] = {0};
        const char *cursor = bytes;
        size_t length = nf_utf8_encode(code, bytes);
        assert_int_equal(nf_utf8_next(&cursor), code);
        assert_int_equal(cursor - bytes, length);
    }
    static const char *const bad[] = {"a\xC0\x80", "a\xED\xA0\x80", "a\xE3\x81", "a\x80",
                                      "a\xF4\x90\x80\x80"};
    for (size_t i = 0; i < NF_COUNT(bad); i++) {
        assert_int_equal(nf_utf8_valid_prefix(bad[i], strlen(bad[i])), 1);
    }
    assert_int_equal(nf_utf8_fit("aあい", 5), 4);
}

TEST(typos_suggest_the_nearest_word)
{
    static const char *const words[] = {"title", "time", "lane", "length", NULL};
    assert_string_equal(nf_nearest_word("titel", words), "title");
    assert_string_equal(nf_nearest_word("LENGHT", words), "length");
    assert_string_equal(nf_nearest_word("lanes", words), "lane");
    assert_null(nf_nearest_word("colour", words));
}

static int by_thousands(const void *a, const void *b)
{
    return *(const int *)a / 1000 - *(const int *)b / 1000;
}

TEST(trimming_stops_at_the_given_end)
{
    char line[] = " \ta b \r\n  \nc";
    assert_string_equal(nf_trim(line, line + 7), "a b");
    assert_string_equal(nf_trim(line + 8, line + 10), "");
    assert_string_equal(line + 11, "c");
}

TEST(sorting_is_stable)
{
    nf_random random = {2};
    NF_ARRAY(int) values = {0};
    for (int i = 0; i < 999; i++) {
        NF_PUSH(values, (int)nf_random_between(&random, 0, 20) * 1000 + i);
    }
    NF_SORT(values, by_thousands);
    for (size_t i = 1; i < values.count; i++) {
        assert_true(values.items[i - 1] < values.items[i]);
    }
    free(values.items);
}

TEST(messages_hold_no_terminal_control_codes)
{
    nf_problems problems = {0};
    nf_fail(&problems, "a\033[2J.json", "%s", "%n\a\xC2\x9B\xFF");
    nf_text text = take_problems(&problems);
    assert_string_equal(text.items, "a\uFFFD[2J.json: error: %n\uFFFD\uFFFD\uFFFD\n");
    free(text.items);
}

TEST(printable_text_cannot_turn_a_line_around)
{
    static const uint32_t unsafe[] = {0x1B,   0x9B,   0x61C,  0x200F, 0x2028,
                                      0x202A, 0x202E, 0x2066, 0x2069};
    for (size_t i = 0; i < NF_COUNT(unsafe); i++) {
        char raw[NF_UTF8_MAX + 1] = {0};
        nf_utf8_encode(unsafe[i], raw);
        nf_text text = {0};
        nf_text_add_printable(&text, raw);
        nf_text_add_printable(&text, "א\u200D"); // Letters and joiners are text.
        assert_string_equal(text.items, "\uFFFDא\u200D");
        free(text.items);
    }
}

TEST(a_string_map_keeps_the_first_value_as_it_grows)
{
    nf_string_map map = {0};
    assert_null(nf_string_map_find(&map, ""));
    for (size_t i = 0; i < 2000; i++) {
        char *key = nf_string_printf("%zu", i % 1000);
        assert_int_equal(nf_string_map_add(&map, key, i), i < 1000);
        assert_int_equal(*nf_string_map_find(&map, key), i % 1000);
        free(key);
    }
    assert_null(nf_string_map_find(&map, "1000"));
    nf_string_map_free(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_and_fractions_parse),
        cmocka_unit_test(numbers_print_plainly),
        cmocka_unit_test(every_microsecond_survives_being_printed),
        cmocka_unit_test(utf8_round_trips_and_rejects_invalid_bytes),
        cmocka_unit_test(typos_suggest_the_nearest_word),
        cmocka_unit_test(trimming_stops_at_the_given_end),
        cmocka_unit_test(sorting_is_stable),
        cmocka_unit_test(messages_hold_no_terminal_control_codes),
        cmocka_unit_test(printable_text_cannot_turn_a_line_around),
        cmocka_unit_test(a_string_map_keeps_the_first_value_as_it_grows),
        cmocka_unit_test(names_sort_by_the_numbers_in_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
