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

// The JSON reader has already reported notes that touch or overlap.
static bool is_reported_by_reader(const nf_check_context *context, const nf_lint_warning *warning)
{
    return warning->amount_us <= 0 && nf_format_for(context->path)->read == nf_json_chart_read;
}

static void report_warnings(nf_check_context *context, nf_lint_warnings warnings)
{
    NF_SORT(warnings, by_source);
    NF_EACH (const nf_lint_warning, warning, warnings) {
        const char *kind = nf_lint_kind_names[warning->kind];
        const bool is_outside =
            warning->kind == NF_LINT_BEFORE_MUSIC || warning->kind == NF_LINT_PAST_MUSIC;
        if (!is_reported_by_reader(context, warning) &&
            nf_check_count_warning(context, kind,
                                   is_outside ? MAX_OUTSIDE_MUSIC : NF_MAX_PER_KIND)) {
            nf_text message = {0};
            nf_lint_describe(warning, &message);
            nf_check_list_warning(context, kind, warning->source, message.items);
        }
    }
}

_Static_assert(NF_LINT_KINDS <= 8, "check_charts keeps a bit for each in a byte");

// An incomplete chart lacks the notes that had errors.
static void check_charts(nf_check_context *context, bool is_complete)
{
    int64_t *music_us = nf_check_media(context, is_complete);
    nf_lint_warnings all = {0};
    // Charts may share a list of notes. For each place in the text, a bit for each kind seen there.
    const size_t text_size = context->source.text.count;
    uint8_t *seen = nf_alloc(text_size + 1, 1);
    NF_EACH (const nf_chart, chart, context->song) {
        nf_lint_warnings warnings = nf_lint_chart(chart, music_us[chart - context->song.items]);
        NF_EACH (const nf_lint_warning, warning, warnings) {
            uint8_t *kinds = &seen[NF_MIN(warning->source, text_size)];
            if (!(*kinds >> warning->kind & 1)) {
                *kinds |= 1U << warning->kind;
                NF_PUSH(all, *warning);
            }
        }
        free(warnings.items);
        if (is_complete && chart->notes.count == 0) {
            nf_check_warn(
                context, "no-notes", NF_NO_OFFSET,
                nf_string_printf("chart %td has no notes yet", chart - context->song.items + 1));
        }
    }
    report_warnings(context, all);
    nf_check_names(context);
    free(seen);
    free(all.items);
    free(music_us);
}

// ---- The file

static void check_bytes(nf_check_context *context, const nf_text *bytes, bool was_named)
{
    const nf_format *format = nf_format_for(context->path);
    nf_problems reported = {0};
    context->source = (format->is_legacy ? nf_source_open_legacy
                                         : nf_source_open)(context->source.name, bytes, &reported);
    nf_problems_clear(&reported); // The reader will report them again.
    const nf_read_result result =
        nf_song_parse(context->path, bytes, (nf_read_options){.assets = context->assets},
                      &context->song, &reported);
    if (result == NF_READ_UNSUPPORTED && (!was_named || nf_is_schema_file(context->path))) {
        nf_problems_clear(&reported);
        return;
    }
    context->results->files++;
    nf_check_add_problems(context, &reported);
    // The JSON reader continues after an error, so what it did read can still be checked.
    if (result == NF_READ_OK || format->read == nf_json_chart_read) {
        check_charts(context, result == NF_READ_OK);
    }
    if (result == NF_READ_OK && context->results->with_sync) {
        nf_check_sync(context);
    }
}

void nf_check_file(nf_check_results *results, const char *path, const char *name, bool was_named)
{
    results->assets = results->assets ? results->assets : nf_asset_paths_create(path);
    nf_asset_paths_set_chart(results->assets, path);
    nf_check_context context = {.results = results,
                                .first_message = results->messages.count,
                                .path = path,
                                .source.name = name,
                                .assets = results->assets};
    nf_text bytes = {0};
    nf_problems reported = {0};
    if (nf_has_media_extension(path, NF_MEDIA_AUDIO)) {
        nf_fail(&reported, path, NF_SOUND_IS_NO_CHART);
    } else if (nf_file_read(path, NF_MAX_CHART_MIB, &bytes, &reported)) {
        check_bytes(&context, &bytes, was_named);
    }
    results->files += reported.list.count > 0;
    nf_check_add_problems(&context, &reported);
    nf_check_sort_messages(&context);
    nf_song_free(&context.song);
    nf_source_close(&context.source);
    free(bytes.items);
}

void nf_check_results_add(nf_check_results *results, nf_problems *problems)
{
    nf_check_add_problems(
        &(nf_check_context){.results = results, .first_message = results->messages.count},
        problems);
}

void nf_check_results_free(nf_check_results *results)
{
    NF_EACH (nf_check_message, entry, results->messages) {
        free(entry->problem.file);
        free(entry->problem.message);
        free(entry->excerpt);
    }
    NF_EACH (nf_sync_report, report, results->syncs) {
        free(report->file);
        free(report->charts.items);
        free(report->description);
    }
    free(results->messages.items);
    free(results->syncs.items);
    nf_check_media_cache_free(&results->media);
    nf_string_map_free(&results->names);
    nf_strings_free(&results->named_charts);
    nf_string_map_free(&results->paths);
    if (results->assets) {
        nf_asset_paths_destroy(results->assets);
    }
}
