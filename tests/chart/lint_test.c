#include "support/testing.h"

#include "chart/lint.h"

#define TAP(time) "{'time': " #time ", 'lane': 1},"
#define HOLD(time, end) "{'time': " #time ", 'lane': 1, 'end': " #end "},"
#define NOTE(type, time) "{'time': " #time ", 'lane': 1, 'type': '" #type "'},"

static nf_lint_warnings warnings_in(const char *notes, int64_t music_us)
{
    char *members = nf_string_printf("'notes': [%s]", notes);
    nf_chart chart = chart_from(members);
    nf_lint_warnings warnings = nf_lint_chart(&chart, music_us);
    nf_chart_free(&chart);
    free(members);
    return warnings;
}

TEST(each_kind_starts_at_its_limit)
{
    static const char *const cases[][2] = {
        {TAP(-0.05) TAP(10), ""},
        {TAP(-0.051) TAP(10.000001), "before-music@-51 past-music@10000 "},
        {HOLD(9, 11), "past-music@9000 "},
        {TAP(1) TAP(1.05) "{'time': 1.051, 'lane': 0}", ""},
        {TAP(1) TAP(1.049) HOLD(1.06, 2), "too-close@1049 too-close@1060 "},
        {HOLD(1, 1.05) HOLD(2, 2.049), "short-hold@2000 "},
        {HOLD(1, 2) HOLD(2.025, 3) TAP(3.024), "no-gap@3024 "},
        {TAP(1) NOTE(lift, 1.01) HOLD(2, 3) NOTE(lift, 3), ""},
        {NOTE(lift, 1) NOTE(lift, 1.01) TAP(1.02), "too-close@1010 too-close@1020 "},
        {NOTE(mine, 1) NOTE(mine, 1.01) TAP(1.06) NOTE(mine, 1.11), ""},
        {NOTE(mine, 1) TAP(1.04) NOTE(mine, 1.08), "mine-too-close@1040 mine-too-close@1080 "},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_lint_warnings warnings = warnings_in(cases[i][0], 10 * NF_SECOND);
        nf_text got = {0};
        nf_text_add(&got, "");
        NF_EACH (const nf_lint_warning, warning, warnings) {
            assert_int_equal(warning->lane, 1);
            nf_text_printf(&got, "%s@%d ", nf_lint_kind_names[warning->kind],
                           (int)(warning->time_us / NF_MS));
        }
        assert_string_equal(got.items, cases[i][1]);
        free(got.items);
        free(warnings.items);
    }
}

TEST(nothing_is_past_music_of_unknown_length)
{
    assert_null(warnings_in(TAP(86400), NF_UNKNOWN_LENGTH).items);
}

TEST(a_warning_says_how_much_and_what_to_do)
{
    nf_lint_warnings warnings = warnings_in(HOLD(1, 1.0499) HOLD(9, 12.5), 10 * NF_SECOND);
    nf_text text = {0};
    NF_EACH (const nf_lint_warning, warning, warnings) {
        nf_lint_describe(warning, &text);
    }
    assert_contains(text.items, "this hold is 49 ms long, too short to see; lengthen it");
    assert_contains(text.items, "this hold ends 2.5 s past the end of the music");
    free(text.items);
    free(warnings.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_starts_at_its_limit),
        cmocka_unit_test(nothing_is_past_music_of_unknown_length),
        cmocka_unit_test(a_warning_says_how_much_and_what_to_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
