#include "cli/check/check_context.h"

#include "chart/lint.h"
#include "files/schema_file.h"
#include "files/song_file.h"
#include "formats/json/read.h"
#include "os/file.h"

enum { MAX_OUTSIDE_MUSIC = 5 }; // Fewer are listed, as they have one cause between them.

// ---- The notes

static int by_source(const void *left, const void *right)
{
    const nf_lint_warning *a = left;
    const nf_lint_warning *b = right;
    return a->source != b->source ? NF_COMPARE(a->source, b->source) : NF_COMPARE(a->kind, b->kind);
}

// Our own reader has spoken already of notes that touch or overlap.
static bool is_readers_business(const nf_check_context *p, const nf_lint_warning *warning)
{
    return warning->amount_us <= 0 && nf_format_for(p->path)->read == nf_json_chart_read;
}

static void report_warnings(nf_check_context *p, nf_lint_warnings warnings)
{
    NF_SORT(warnings, by_source); // Charts may share a list of notes.
    NF_EACH (const nf_lint_warning, warning, warnings) {
        const char *kind = nf_lint_kind_names[warning->kind];
        const bool is_outside =
            warning->kind == NF_LINT_BEFORE_MUSIC || warning->kind == NF_LINT_PAST_MUSIC;
        if ((warning == warnings.items || by_source(warning - 1, warning) != 0) &&
            !is_readers_business(p, warning) &&
            nf_check_count_warning(p, kind, is_outside ? MAX_OUTSIDE_MUSIC : NF_MAX_ALIKE)) {
            nf_text message = {0};
            nf_lint_describe(warning, &message);
            nf_check_list_warning(p, kind, warning->source, message.items);
        }
    }
}

// A chart that is not whole has lost the notes that were wrong.
static void check_charts(nf_check_context *p, bool is_whole)
{
    int64_t *music_us = nf_check_media(p, is_whole);
    nf_lint_warnings all = {0};
    NF_EACH (const nf_chart, chart, p->song) {
        nf_lint_warnings warnings = nf_lint_chart(chart, music_us[chart - p->song.items]);
        NF_EACH (const nf_lint_warning, warning, warnings) {
            NF_PUSH(all, *warning);
        }
        free(warnings.items);
        if (is_whole && chart->notes.count == 0) {
            nf_check_warn(
                p, "no-notes", NF_NOWHERE,
                nf_string_printf("chart %td has no notes yet", chart - p->song.items + 1));
        }
    }
    report_warnings(p, all);
    free(all.items);
    free(music_us);
}

// ---- The file

static void examine(nf_check_context *p, const nf_text *bytes, bool was_named)
{
    const nf_format *format = nf_format_for(p->path);
    nf_problems said = {0};
    p->source =
        (format->is_legacy ? nf_source_open_legacy : nf_source_open)(p->source.name, bytes, &said);
    nf_problems_clear(&said); // The reader will say it again.
    const nf_read_result verdict =
        nf_song_parse(p->path, bytes, (nf_read_options){0}, &p->song, &said);
    if (verdict == NF_READ_UNSUPPORTED && (!was_named || nf_is_schema_file(p->path))) {
        nf_problems_clear(&said);
        return;
    }
    p->check->files++;
    nf_check_add_problems(p, &said);
    // Our own reader goes on past an error, and what it leaves is worth a look.
    if (verdict == NF_READ_OK || format->read == nf_json_chart_read) {
        check_charts(p, verdict == NF_READ_OK);
    }
    if (verdict == NF_READ_OK && p->check->with_sync) {
        nf_check_sync(p);
    }
}

void nf_check_file(nf_check_results *check, const char *path, const char *name, bool was_named)
{
    nf_check_context p = {.check = check,
                          .first_remark = check->remarks.count,
                          .path = path,
                          .source.name = name,
                          .assets = nf_asset_paths_create(path)};
    nf_text bytes = {0};
    nf_problems said = {0};
    if (nf_has_media_extension(path, NF_MEDIA_AUDIO)) {
        nf_fail(&said, path, NF_SOUND_IS_NO_CHART);
    } else if (nf_file_read(path, NF_MAX_CHART_MIB, &bytes, &said)) {
        examine(&p, &bytes, was_named);
    }
    check->files += said.list.count > 0;
    nf_check_add_problems(&p, &said);
    nf_check_sort_messages(&p);
    nf_asset_paths_destroy(p.assets);
    nf_song_free(&p.song);
    nf_source_close(&p.source);
    free(bytes.items);
}

void nf_check_results_add(nf_check_results *check, nf_problems *problems)
{
    nf_check_add_problems(&(nf_check_context){.check = check, .first_remark = check->remarks.count},
                          problems);
}

void nf_check_results_free(nf_check_results *check)
{
    NF_EACH (nf_check_message, remark, check->remarks) {
        free(remark->problem.file);
        free(remark->problem.message);
        free(remark->excerpt);
    }
    NF_EACH (nf_sync_report, report, check->syncs) {
        free(report->file);
        free(report->charts.items);
        free(report->verdict);
    }
    free(check->remarks.items);
    free(check->syncs.items);
    free(check->last_music.path);
}
