#include "support/testing.h"

#include "formats/stepmania/crs.h"

// The course as one line, or else its problems. The caller frees it.
static nf_text read_course(const char *text)
{
    nf_text bytes = json_text(text);
    nf_problems problems = {0};
    nf_crs crs;
    nf_text out = {0};
    if (nf_crs_read("c.crs", &bytes, &crs, &problems)) {
        nf_text_printf(&out, "%s %g%s", crs.name, crs.pass_mark, crs.has_unused_rules ? " !" : "");
    }
    NF_EACH (const nf_crs_entry, entry, crs.entries) {
        nf_text_printf(&out, " <%s|%s|%s>", entry->pack, entry->song, entry->difficulty);
    }
    nf_crs_free(&crs);
    free(bytes.items);
    if (out.count == 0) {
        return take_problems(&problems);
    }
    nf_problems_clear(&problems);
    return out;
}

TEST(courses_are_read_as_people_write_them)
{
    static const char *const cases[][2] = {
        {"#COURSE:One;#SONG:Pack/Song:Hard:;", "One 0 <Pack|Song|Hard>"},
        {"\xEF\xBB\xBF#course: One \r\n#PassMark: 92.5 %;\r\n#song:A Pack\\Song:5..8;\r\n#SONG:*",
         "One 92.5 <A Pack|Song|5..8> <|*|>"},
        {"#COURSE:Caf\xE9;\n// #SONG:No;\n#MODS:;\n#SONG:Songs/P/S/:Easy;", "Café 0 <P|S|Easy>"},
        {"#COURSE:M;#MODS:\nTIME=1:END=2:MODS=wave:\n\n#SONG:S:Easy;", "M 0 ! <|S|Easy>"},
        {"#COURSE:L;#LIVES:4;#SONG:BEST2:Medium;", "L 0 ! <|BEST2|Medium>"},
        {"#COURSE:X;#SONG:S:Easy:2x;", "X 0 ! <|S|Easy>"},
        {"", "c.crs: error: a course needs at least one #SONG\n"},
        {"\n#SONG::Hard;", "c.crs:2:2: error: this #SONG names no song\n"},
        {"#PASSMARK:9o;#SONG:S;",
         "c.crs:1:2: error: #PASSMARK must be an accuracy from 0 to 100, such as 92.5\n"},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_text got = read_course(cases[i][0]);
        assert_string_equal(got.items, cases[i][1]);
        free(got.items);
    }
}

TEST(too_many_songs_are_refused)
{
    nf_text text = {0};
    for (int i = 0; i <= NF_MAX_CRS_ENTRIES; i++) {
        nf_text_add(&text, "#SONG:*;\n");
    }
    nf_text got = read_course(text.items);
    assert_contains(got.items, "c.crs:1001:2: error: a course may have at most 1000 songs");
    free(got.items);
    free(text.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(courses_are_read_as_people_write_them),
        cmocka_unit_test(too_many_songs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
