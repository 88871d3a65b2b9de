// Numbers as people type them into the editor's fields.
#include "support/testing.h"

#include "edit/typed_value.h"

#define ANY_UNIT (~0U)

TEST(every_usual_way_of_writing_a_value_is_read)
{
    static const struct {
        const char *text;
        double value;
        nf_unit unit;
    } cases[] = {
        {"65.5", 65.5, NF_NO_UNIT},
        {" 1,5 ", 1.5, NF_NO_UNIT},
        {"0,250", 0.25, NF_NO_UNIT},
        {"1,234.5", 1234.5, NF_NO_UNIT},
        {".5", 0.5, NF_NO_UNIT},
        {"1/4", 0.25, NF_NO_UNIT},
        {"2 1/2", 2.5, NF_NO_UNIT},
        {"1½", 1.5, NF_NO_UNIT},
        {"− 2", -2, NF_NO_UNIT},
        {"１８０", 180, NF_NO_UNIT},
        {"١٢٠", 120, NF_NO_UNIT},
        {"\u00a0+3\u3000", 3, NF_NO_UNIT},
        {"1:05.5", 65.5, NF_UNIT_SECONDS},
        {"1:05,500", 65.5, NF_UNIT_SECONDS},
        {"1 : 05", 65, NF_UNIT_SECONDS},
        {"01:05:500", 65.5, NF_UNIT_SECONDS},
        {"01:05:500 - ", 65.5, NF_UNIT_SECONDS},
        {"01:05:500 (65500|1,65750|2) - ", 65.5, NF_UNIT_SECONDS},
        {"1:02:03.5", 3723.5, NF_UNIT_SECONDS},
        {"-0:00.010", -0.01, NF_UNIT_SECONDS},
        {"１：０５。５", 65.5, NF_UNIT_SECONDS},
        {"65.5s", 65.5, NF_UNIT_SECONDS},
        {"500 MS", 0.5, NF_UNIT_SECONDS},
        {"1m5.5s", 65.5, NF_UNIT_SECONDS},
        {"2 min", 120, NF_UNIT_SECONDS},
        {"1分5秒", 65, NF_UNIT_SECONDS},
        {"2x", 2, NF_UNIT_FACTOR},
        {"x2", 2, NF_UNIT_FACTOR},
        {"-0,5 ×", -0.5, NF_UNIT_FACTOR},
        {"150%", 1.5, NF_UNIT_FACTOR},
        {"５０％", 0.5, NF_UNIT_FACTOR},
        {"180 bpm", 180, NF_UNIT_BPM},
        {"BPM180", 180, NF_UNIT_BPM},
        {"1/2 beat", 0.5, NF_UNIT_BEATS},
        {"Bar 12", 12, NF_UNIT_BARS},
        {"7K", 7, NF_UNIT_KEYS},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_typed_value got;
        const char *cause = nf_read_typed(cases[i].text, ANY_UNIT, &got);
        if (cause || !(fabs(got.value - cases[i].value) < 1e-9) || got.unit != cases[i].unit) {
            fail_msg("\"%s\": %g, %s", cases[i].text, got.value, cause ? cause : "read");
        }
    }
    nf_typed_value nothing;
    assert_null(nf_read_typed("  ", ANY_UNIT, &nothing));
    assert_true(isnan(nothing.value));
}

TEST(what_is_ambiguous_or_wrong_is_refused_with_its_cause)
{
    static const char *const cases[][2] = {
        {"1,500", "thousands or decimals"},
        {"1:05:30", "seconds or milliseconds"},
        {"1:75", "60 seconds"},
        {"1:", "like 1:05.5"},
        {"1:2:3:4", "like 1:05.5"},
        {"1-2:30", "like 1:05.5"},
        {"1-x:30", "like 1:05.5"},
        {"1:05 - 1:30", "like 1:05.5"},
        {"1 500", "space inside"},
        {"1/0", "fraction"},
        {"fast", "not a number"},
        {"1.2.3", "not a number"},
        {"-", "not a number"},
        {"3 furlongs", "unit"},
        {"2s 3", "more after"},
        {"180 bpm", "a tempo"},
        {"2x", "a factor"},
        {"\xff", "not a number"},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        const char *cause = nf_read_typed(cases[i][0], NF_UNIT_SECONDS, &(nf_typed_value){0});
        if (!cause || !strstr(cause, cases[i][1])) {
            fail_msg("\"%s\": %s", cases[i][0], cause ? cause : "read");
        }
    }
}

TEST(a_range_has_two_ends)
{
    static const struct {
        const char *text;
        double from, to;
    } cases[] = {{"0.5 to 2", 0.5, 2},   {"1x-2x", 1, 2},    {"1..3", 1, 3},
                 {"-1 → -2", -1, -2},    {"1 to -1", 1, -1}, {"50-150%", 0.5, 1.5},
                 {"0,5 ~ 1,5", 0.5, 1.5}};
    nf_typed_value from;
    nf_typed_value to;
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        assert_null(nf_read_typed_range(cases[i].text, NF_UNIT_FACTOR, &from, &to));
        assert_near(from.value, cases[i].from, 1e-9);
        assert_near(to.value, cases[i].to, 1e-9);
    }
    assert_null(nf_read_typed_range("-2x", NF_UNIT_FACTOR, &from, &to));
    assert_true(isnan(from.value) && to.value == -2);
    assert_non_null(nf_read_typed_range("1 to", NF_UNIT_FACTOR, &from, &to));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_usual_way_of_writing_a_value_is_read),
        cmocka_unit_test(what_is_ambiguous_or_wrong_is_refused_with_its_cause),
        cmocka_unit_test(a_range_has_two_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
