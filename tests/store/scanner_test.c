#include "support/sandbox.h"

#include "store/library/scanner.h"

static void write_songs(const char *folder, int count)
{
    for (int i = 0; i < count; i++) {
        write_json(keep(nf_string_printf("%s/%d.json", folder, i)),
                   "{'audio': 'a', 'notes': [{'time': 1, 'lane': 0}]}");
    }
}

// What a scanner has handed over so far.
typedef struct observer {
    nf_scanner *scanner;
    nf_catalog *catalog;
    int charts_in_added_root;
    nf_problems problems;
} observer;

static int charts_under(const observer *seen, const char *folder)
{
    int easiest;
    return nf_catalog_count_under(seen->catalog, keep(realpath(folder, NULL)), &easiest);
}

// Returns whether the scanner is busy.
static bool poll_scanner(observer *seen)
{
    const nf_scan_status status = nf_scanner_poll(seen->scanner, &seen->problems);
    if (status.catalog) {
        nf_catalog_free(seen->catalog);
        seen->catalog = status.catalog;
    }
    if (status.imported_root) {
        assert_non_null(status.catalog);
        seen->charts_in_added_root = charts_under(seen, keep(status.imported_root));
    }
    return status.is_busy;
}

// Returns the problems that were reported.
static const char *stop(observer *seen)
{
    nf_scanner_stop(seen->scanner);
    nf_catalog_free(seen->catalog);
    return keep(take_problems(&seen->problems).items);
}

TEST(requests_made_while_a_job_runs_are_carried_out_in_order)
{
    write_songs("a", 2);
    write_songs("b", 3);
    observer seen = {.scanner = nf_scanner_start("home")};
    nf_scanner_add(seen.scanner, "a");
    nf_scanner_add(seen.scanner, "b");
    nf_scanner_remove(seen.scanner, "b");
    await(!poll_scanner(&seen));
    assert_int_equal(seen.charts_in_added_root, 2);
    assert_int_equal(charts_under(&seen, "b"), 0);
    nf_scanner_rescan(seen.scanner);
    nf_scanner_add(seen.scanner, "b");
    await(!poll_scanner(&seen));
    assert_int_equal(seen.charts_in_added_root, 3);
    assert_string_equal(stop(&seen), "");
}

TEST(a_scan_that_is_paused_resumes_and_loses_nothing)
{
    write_songs("a", 300);
    observer seen = {.scanner = nf_scanner_start("home")};
    nf_scanner_add(seen.scanner, "a");
    nf_scanner_add(seen.scanner, "nowhere");
    await((poll_scanner(&seen), seen.catalog)); // The index is loaded, and the scan has begun.
    nf_scanner_set_paused(seen.scanner, true);
    await((poll_scanner(&seen), seen.problems.list.count > 0)); // The job has ended.
    nf_scanner_set_paused(seen.scanner, false);
    await(!poll_scanner(&seen));
    assert_int_equal(seen.charts_in_added_root, 300);
    assert_contains(stop(&seen), "no such file or folder");
}

TEST(a_paused_scanner_starts_no_scan)
{
    write_songs("a", 1);
    observer seen = {.scanner = nf_scanner_start("home")};
    nf_scanner_add(seen.scanner, "a");
    nf_scanner_set_paused(seen.scanner, true);
    await((poll_scanner(&seen), seen.catalog));
    assert_true(poll_scanner(&seen));
    assert_string_equal(stop(&seen), "");
    assert_null(strstr(notefall("library", "list").out, keep(realpath("a", NULL))));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(requests_made_while_a_job_runs_are_carried_out_in_order),
        sandboxed(a_scan_that_is_paused_resumes_and_loses_nothing),
        sandboxed(a_paused_scanner_starts_no_scan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
