#include "support/random_edits.h"
#include "support/sandbox.h"

#include "os/clock.h"
#include "store/document.h"

#include <signal.h>
#include <sys/resource.h>

static nf_document *open_document(const char *path)
{
    nf_problems problems = {0};
    nf_document *document = nf_document_open("home", path, &problems);
    assert_non_null(document);
    nf_problems_clear(&problems);
    return document;
}

static void retitle(nf_document *document, const char *title, nf_problems *problems)
{
    assert_null(nf_document_edit(
        document, &(nf_edit){NF_EDIT_TEXT, .field = NF_TITLE, .text = title}, problems));
}

static const char *title_of(const nf_draft *draft)
{
    return nf_chart_text(&draft->song.items[0], NF_TITLE);
}

// Returns the name of the copy that was kept, or "".
static const char *save(nf_document *document)
{
    char *kept;
    assert_true(nf_document_save(document, &kept, NULL));
    return kept ? keep(kept) : "";
}

#define PLAIN(title) "{'title': '" title "', 'audio': 'a.wav', 'notes': []}"

TEST(what_was_typed_is_kept_before_the_first_rewrite_and_unknown_keys_stay)
{
    write_json("c.json", "{'audio': 'a.wav', 'mood': 'blue', // Why.\n 'bpm': 60, 'notes': "
                         "[{'beat': 0, 'rows': ['x...']}]}");
    const char *typed = contents("c.json");
    nf_document *document = open_document("c.json");
    assert_true(document->loses_style);
    retitle(document, "New", NULL);
    assert_string_equal(save(document), "c.json.original");
    assert_string_equal(contents("c.json.original"), typed);
    assert_contains(contents("c.json"), "\"mood\": \"blue\"");
    assert_string_equal(save(document), "");
    nf_document_close(document, false);
    assert_string_equal(run("sh", "-c", "cat home/editor/*/*").out,
                        typed); // A backup, and no journal.
}

TEST(a_change_outside_clobbers_neither_side)
{
    write_json("c.json", PLAIN("Old"));
    nf_document *document = open_document("c.json");
    retitle(document, "Mine", NULL);
    write_json("c.json", PLAIN("Their first"));
    await(nf_document_poll(document, nf_wall_us()));
    assert_string_equal(save(document), "c.json.outside");
    assert_contains(contents("c.json.outside"), "Their first");
    assert_contains(contents("c.json"), "Mine");

    char *kept;
    retitle(document, "Mine again", NULL);
    write_json("c.json", PLAIN("Their second"));
    assert_true(nf_document_reload(document, &kept, NULL));
    assert_contains(contents(keep(kept)), "Mine again");
    assert_string_equal(title_of(&document->draft), "Their second");
    nf_document_close(document, false);
}

TEST(an_import_is_saved_beside_the_original_and_over_nothing)
{
    const char *steps = "#TITLE:T;#MUSIC:a.wav;#BPMS:0=240;#NOTES:dance-single::Easy:1::1000;";
    write_json("pack/t.sm", steps);
    write_json("pack/t.json", "someone else");
    nf_document *document = open_document("pack/t.sm");
    retitle(document, "Edited", NULL);
    save(document);
    retitle(document, "Later", NULL);
    nf_document_close(document, false);
    assert_string_equal(contents("pack/t.sm"), steps);
    assert_string_equal(contents("pack/t.json"), "someone else");
    document = open_document("pack/t.sm");
    nf_document_settle_offer(document, true);
    assert_string_equal(save(document), "");
    assert_contains(notefall("inspect", "pack/t 2.json").out, "Later");
    nf_document_close(document, false);
}

TEST(work_comes_back_when_its_file_is_gone_and_is_set_aside_when_declined)
{
    nf_problems problems = {0};
    write_json("c.json", PLAIN("Old"));
    nf_document *document = open_document("c.json");
    retitle(document, "Unsaved", NULL);
    assert_null(nf_document_open("home", "c.json", &problems));
    assert_contains(keep(take_problems(&problems).items), "open in another copy");
    nf_document_close(document, false);
    remove("c.json");
    document = open_document("c.json");
    assert_string_equal(title_of(&document->draft), "Unsaved");
    nf_document_close(document, false);
    write_json("c.json", PLAIN("Old"));
    document = open_document("c.json");
    nf_document_settle_offer(document, false);
    assert_string_equal(title_of(&document->draft), "Old");
    nf_document_close(document, false);
    assert_contains(run("sh", "-c", "cat home/editor/*/journal.discarded").out, "Unsaved");
}

TEST(a_full_disk_is_reported_and_the_journal_catches_up_afterwards)
{
    nf_problems problems = {0};
    char *kept;
    write_json("c.json", PLAIN("Old"));
    nf_document *document = open_document("c.json");
    retitle(document, "One", &problems);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){document->desk.written + 9, usual.rlim_max});
    retitle(document, "Two", &problems);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){9, usual.rlim_max});
    const bool saved = nf_document_save(document, &kept, &problems);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_contains(contents("c.json"), "Old");
    assert_contains(keep(take_problems(&problems).items), "edits are not being journalled");
    retitle(document, "Three", &problems);
    nf_document_close(document, false);
    document = open_document("c.json");
    assert_int_equal(document->offer.unsaved_edits, 3);
    assert_string_equal(title_of(&document->offer.draft), "Three");
    nf_document_close(document, false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(what_was_typed_is_kept_before_the_first_rewrite_and_unknown_keys_stay),
        sandboxed(a_change_outside_clobbers_neither_side),
        sandboxed(an_import_is_saved_beside_the_original_and_over_nothing),
        sandboxed(work_comes_back_when_its_file_is_gone_and_is_set_aside_when_declined),
        sandboxed(a_full_disk_is_reported_and_the_journal_catches_up_afterwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
