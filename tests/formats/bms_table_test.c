#include "support/testing.h"

#include "formats/bms/table.h"

#define MD5 "0123456789abcdef0123456789abcdef"
#define ENTRY(level, title) "{'md5': '" MD5 "', 'level': " level ", 'title': '" title "'},"

// Compares the table, as "name symbol: level title, ...", and its problems.
static void assert_table(const char *header, const char *data, const char *want,
                         const char *want_problems)
{
    nf_text header_bytes = json_text(header);
    nf_text data_bytes = json_text(data);
    nf_problems problems = {0};
    nf_bms_table table;
    nf_text got = {0};
    nf_text_add(&got, "");
    if (nf_bms_table_read("h.json", &header_bytes, "d.json", &data_bytes, &table, &problems)) {
        nf_text_printf(&got, "%s %s:", table.name, table.symbol);
    }
    NF_EACH (const nf_bms_table_entry, entry, table.entries) {
        nf_text_printf(&got, " %s %s,", entry->level, entry->title);
    }
    assert_string_equal(got.items, want);
    assert_int_equal(problems.list.count > 0, *want_problems != 0);
    nf_text said = take_problems(&problems);
    if (*want_problems) {
        assert_contains(said.items, want_problems);
    }
    free(said.items);
    free(got.items);
    free(data_bytes.items);
    free(header_bytes.items);
    nf_bms_table_free(&table);
}

TEST(entries_follow_the_level_order)
{
    assert_table("{'name': 'Insane', 'symbol': '★', 'level_order': ['?', 2, '1']}",
                 "[" ENTRY("1", "a") ENTRY("'2'", "b") ENTRY("'0'", "c") ENTRY("'?'", "d")
                     ENTRY("' 1'", "e") "]",
                 "Insane ★: ? d, 2 b, 1 a, 1 e, 0 c,", "");
}

TEST(levels_with_no_order_go_by_their_numbers)
{
    assert_table("{'name': 'T', 'level_order': null}",
                 "[" ENTRY("'x10'", "a") ENTRY("'10'", "b") ENTRY("9.5", "c") ENTRY("'x9'", "d")
                     ENTRY("-1", "e") "]",
                 "T : -1 e, 9.5 c, 10 b, x9 d, x10 a,", "");
}

TEST(either_hash_will_do_in_any_case)
{
    nf_text header = json_text("{'name': 'T'}");
    nf_text data = json_text("[{'level': 1, 'md5': '0123456789ABCDEF0123456789ABCDEF '},"
                             " {'level': 1, 'md5': '', 'sha256': '" MD5 MD5 "'}]");
    nf_bms_table table;
    assert_true(nf_bms_table_read("h", &header, "d", &data, &table, NULL));
    assert_int_equal(table.entries.count, 2);
    assert_string_equal(table.entries.items[0].md5, MD5);
    assert_string_equal(table.entries.items[0].sha256, "");
    assert_string_equal(table.entries.items[1].md5, "");
    assert_string_equal(table.entries.items[1].sha256, MD5 MD5);
    nf_bms_table_free(&table);
    free(data.items);
    free(header.items);
}

TEST(a_bad_entry_is_named_and_the_rest_are_kept)
{
    assert_table("{'name': 'T'}", "[" ENTRY("1", "a") "\n{'level': 1, 'md5': '" MD5 "0'}]",
                 "T : 1 a,", "d.json:2:1: warning: this entry is left out: it has no \"md5\"");
    assert_table("{'name': 'T'}", "[null, " ENTRY("1", "a") "]", "T : 1 a,", "no \"level\"");
}

TEST(a_bad_file_is_named)
{
    assert_table("[]", "[]", "", "h.json:1:1: error: this must be a table's header");
    assert_table("{}", "[" ENTRY("1", "a") "]", "", "h.json:1:1: error: the table has no \"name\"");
    assert_table("{'name': 'T'}", "{}", "", "d.json:1:1: error: this must be a list");
    assert_table("{'name': 'T'}", "<html>", "", "d.json:1:1: error");
}

TEST(the_data_file_is_in_the_headers_folder)
{
    static const char *const cases[][2] = {
        {"'score.json'", "score.json"},
        {"'data/my%20score.json?v=2'", "data/my score.json"},
        {"'https://example.org/a/body.json#top'", "body.json"},
        {"'../../body.json'", "body.json"},
        {"'%2e%2e%5cbody.json'", "body.json"},
        {"'/a/100%'", "100%"},
        {"'https://example.org/'", NULL},
        {"'..'", NULL},
        {"null", NULL},
        {"7", NULL},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        char *members = nf_string_printf("{'data_url': %s}", cases[i][0]);
        nf_text header = json_text(members);
        nf_problems problems = {0};
        char *name = nf_bms_table_data_name("h.json", &header, &problems);
        assert_string_equal(name ? name : "none", cases[i][1] ? cases[i][1] : "none");
        assert_int_equal(problems.counts[NF_ERROR], name == NULL);
        nf_problems_clear(&problems);
        free(name);
        free(header.items);
        free(members);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entries_follow_the_level_order),
        cmocka_unit_test(levels_with_no_order_go_by_their_numbers),
        cmocka_unit_test(either_hash_will_do_in_any_case),
        cmocka_unit_test(a_bad_entry_is_named_and_the_rest_are_kept),
        cmocka_unit_test(a_bad_file_is_named),
        cmocka_unit_test(the_data_file_is_in_the_headers_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
