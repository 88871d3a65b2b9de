#include "cli/command.h"

#include "cli/check/check_file.h"
#include "files/archive.h"
#include "files/find_charts.h"
#include "files/ruleset_file.h"
#include "files/skin_detect.h"
#include "files/song_file.h"
#include "formats/text/json_writer.h"
#include "os/path.h"
#include "os/scratch_folder.h"
#include "skin/skin.h"

#include <limits.h>

typedef struct checker {
    nf_check_results found;
    bool as_json;
    size_t printed; // How many of the messages have been printed.
} checker;

// ---- Printing

// File by file, so that a large folder shows its progress.
static void print_new_messages(checker *c)
{
    for (; !c->as_json && c->printed < c->found.messages.count; c->printed++) {
        const nf_check_message *entry = &c->found.messages.items[c->printed];
        nf_problem_print(&entry->problem);
        fputs(entry->excerpt ? entry->excerpt : "", stderr);
        if (entry->more > 0) {
            fprintf(stderr, "      = and %zu more like this\n", entry->more);
        }
    }
}

static void add_count(nf_text *out, size_t count, const char *noun, const char *after)
{
    nf_text_printf(out, "%zu %s%s%s", count, noun, count == 1 ? "" : "s", after);
}

static nf_text as_text(const nf_check_results *found)
{
    const size_t total = found->counts[NF_ERROR] + found->counts[NF_WARNING];
    nf_text out = {0};
    NF_EACH (const nf_sync_report, report, found->syncs) {
        if (nf_sync_report_is_good(report)) { // The others were warnings.
            nf_text_add_printable(&out, report->file);
            nf_text_printf(&out, ": %s\n", report->description);
        }
    }
    add_count(&out, found->files, "file", " checked: ");
    if (total == 0) {
        nf_text_add(&out, "no problems");
    } else {
        add_count(&out, found->counts[NF_ERROR], "error", ", ");
        add_count(&out, found->counts[NF_WARNING], "warning", "");
    }
    if (total > found->messages.count) {
        nf_text_printf(&out, " (%zu not listed)", total - found->messages.count);
    }
    nf_text_add(&out, "\n");
    return out;
}

static void write_position(nf_json_writer *out, const char *key, int place)
{
    if (place > 0) {
        nf_write_integer(out, key, place);
    } else {
        nf_write_null(out, key);
    }
}

static void write_message(nf_json_writer *out, const nf_check_message *entry)
{
    const nf_problem *problem = &entry->problem;
    nf_write_object(out, NULL, NF_ONE_LINE);
    nf_write_text(out, "file", problem->file);
    write_position(out, "line", problem->line);
    write_position(out, "column", problem->column);
    nf_write_text(out, "severity", problem->severity == NF_ERROR ? "error" : "warning");
    nf_write_text(out, "kind", entry->kind);
    nf_write_text(out, "message", problem->message);
    nf_write_integer(out, "more", (int64_t)entry->more);
    nf_write_close(out);
}

static void write_sync(nf_json_writer *out, const nf_sync_report *report)
{
    nf_write_object(out, NULL, NF_ONE_LINE);
    nf_write_text(out, "file", report->file);
    nf_write_list(out, "charts", NF_ONE_LINE);
    NF_EACH (const int, number, report->charts) {
        nf_write_integer(out, NULL, *number);
    }
    nf_write_close(out);
    if (report->sync.is_sure) {
        nf_write_integer(out, "shift_ms", report->sync.late_us / NF_MS);
    } else {
        nf_write_null(out, "shift_ms");
    }
    if (report->sync.is_sure && report->has_offset) {
        nf_write_seconds(out, "suggested_offset", report->suggested_us);
    } else {
        nf_write_null(out, "suggested_offset");
    }
    if (report->sync.out.count > 0) {
        nf_write_object(out, "passage", NF_ONE_LINE);
        nf_write_seconds(out, "from", report->sync.out.from_us);
        nf_write_seconds(out, "to", report->sync.out.until_us);
        if (report->sync.out.bpm > 0) {
            nf_write_number(out, "bpm", report->sync.out.bpm, 3);
        }
        nf_write_close(out);
    }
    nf_write_close(out);
}

static nf_text as_json(const nf_check_results *found)
{
    nf_json_writer out = {0};
    nf_write_object(&out, NULL, NF_LINE_EACH);
    nf_write_integer(&out, "files", (int64_t)found->files);
    nf_write_integer(&out, "errors", (int64_t)found->counts[NF_ERROR]);
    nf_write_integer(&out, "warnings", (int64_t)found->counts[NF_WARNING]);
    nf_write_list(&out, "problems", NF_LINE_EACH);
    NF_EACH (const nf_check_message, entry, found->messages) {
        write_message(&out, entry);
    }
    nf_write_close(&out);
    nf_write_list(&out, "sync", NF_LINE_EACH);
    NF_EACH (const nf_sync_report, report, found->syncs) {
        write_sync(&out, report);
    }
    nf_write_close(&out);
    nf_write_close(&out);
    return out.text;
}

// ---- Finding the files

// `name` is what the user called the folder, or the archive that it came from.
static void check_folder(checker *c, const char *folder, const char *name, nf_problems *problems)
{
    const size_t files_before = c->found.files;
    const atomic_bool never = false;
    char *root = nf_path_resolve(folder);
    nf_found_files files = {0};
    nf_find_chart_files(root, 0, &never, &files);
    nf_found_files_sort_unique(&files);
    NF_EACH (const nf_found_file, found, files) {
        const char *inner =
            nf_path_is_within(found->path, root) ? found->path + strlen(root) : NULL;
        char *shown =
            inner ? nf_path_join(name, inner + (*inner == '/')) : nf_string_copy(found->path);
        nf_check_file(&c->found, found->path, shown, false);
        print_new_messages(c);
        free(shown);
    }
    if (c->found.files == files_before) {
        nf_fail(problems, name, NF_NOTHING_TO_PLAY);
    }
    nf_found_files_free(&files);
    free(root);
}

static void check_archive(checker *c, const char *path, nf_problems *problems)
{
    nf_scratch_folder *scratch = nf_scratch_folder_create(problems);
    if (!scratch) {
        return;
    }
    char *folder = nf_archive_unpack(path, scratch->path, NULL, problems);
    if (folder) {
        check_folder(c, folder, path, problems);
    }
    nf_scratch_folder_delete(scratch);
    free(folder);
}

static void check_skin(checker *c, const char *path, nf_problems *problems)
{
    char *name = nf_skin_name_for(path);
    nf_skin_destroy(nf_skin_load(name, NULL, problems));
    c->found.files++;
    free(name);
}

static void check_operand(checker *c, const char *path)
{
    nf_problems problems = {0};
    if (nf_is_skin(path)) {
        check_skin(c, path, &problems);
    } else if (nf_file_stat(path).kind == NF_FILE_FOLDER) {
        check_folder(c, path, path, &problems);
    } else if (nf_is_ruleset_file(path)) {
        nf_ruleset_load(path, -1, &(nf_ruleset){0}, &problems);
        c->found.files++;
    } else if (nf_is_archive(path)) {
        check_archive(c, path, &problems);
    } else {
        nf_check_file(&c->found, path, path, true);
    }
    nf_check_results_add(&c->found, &problems);
    print_new_messages(c);
}

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    checker c = {.found.with_sync = arguments->text[NF_OPT_SYNC] != NULL,
                 .as_json = arguments->text[NF_OPT_JSON] != NULL};
    for (int i = 0; i < arguments->operand_count; i++) {
        check_operand(&c, arguments->operands[i]);
    }
    bool ok = nf_print(c.as_json ? as_json(&c.found) : as_text(&c.found), problems) &&
              c.found.counts[NF_ERROR] == 0;
    nf_check_results_free(&c.found);
    return ok;
}

const nf_command nf_check_command = {
    .name = "check",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .optional = NF_OPT(SYNC) | NF_OPT(JSON),
    .summary = "Lists every error and warning in charts, or in folders or archives of them.",
    .run = run,
};
