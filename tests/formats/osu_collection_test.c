#include "formats/osu_collection/osu_collection.h"
#include "support/osu_files.h"
#include "support/testing.h"

#define ABC_MD5 "900150983cd24fb0d6963f7d28e17f72"

static nf_text two_collections(const char *first_name)
{
    nf_text file = {0};
    add_osu_number(&file, 20240820, 4);
    add_osu_number(&file, 2, 4);
    add_osu_string(&file, first_name);
    add_osu_number(&file, 0, 4);
    add_osu_string(&file, "段位\n");
    add_osu_number(&file, 3, 4);
    add_osu_string(&file, NULL);
    add_osu_string(&file, "900150983CD24FB0D6963F7D28E17F7G");
    add_osu_string(&file, "900150983CD24FB0D6963F7D28E17F72");
    return file;
}

TEST(md5_matches_its_specification)
{
    assert_string_equal(nf_md5_of(NULL, 0).hex, "d41d8cd98f00b204e9800998ecf8427e");
    assert_string_equal(nf_md5_of("abc", 3).hex, ABC_MD5);
}

TEST(names_and_charts_are_read_and_bad_entries_left_out)
{
    char long_name[201] = {0}; // Its length takes two bytes.
    memset(long_name, 'x', sizeof long_name - 1);
    nf_text file = two_collections(long_name);
    nf_problems problems = {0};
    nf_osu_collections read;
    assert_true(nf_osu_collections_read("c.db", &file, &read, &problems));
    assert_int_equal(read.count, 2);
    assert_string_equal(read.items[0].name, long_name);
    assert_int_equal(read.items[0].charts.count, 0);
    assert_string_equal(read.items[1].name, "段位\uFFFD");
    assert_int_equal(read.items[1].charts.count, 1);
    assert_string_equal(read.items[1].charts.items[0].hex, ABC_MD5);
    nf_text messages = take_problems(&problems);
    assert_contains(messages.items, "2 left out");
    free(messages.items);
    nf_osu_collections_free(&read);
    free(file.items);
}

TEST(a_file_cut_anywhere_fails_and_keeps_the_whole_collections)
{
    enum { FIRST_ENDS_AT = 13 };
    nf_text file = two_collections(NULL);
    while (file.count-- > 0) {
        nf_problems problems = {0};
        nf_osu_collections read;
        assert_false(nf_osu_collections_read("c.db", &file, &read, &problems));
        assert_int_equal(read.count, file.count >= FIRST_ENDS_AT);
        nf_text messages = take_problems(&problems);
        assert_contains(messages.items, "c.db: error: at byte ");
        free(messages.items);
        nf_osu_collections_free(&read);
    }
    free(file.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(md5_matches_its_specification),
        cmocka_unit_test(names_and_charts_are_read_and_bad_entries_left_out),
        cmocka_unit_test(a_file_cut_anywhere_fails_and_keeps_the_whole_collections),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
