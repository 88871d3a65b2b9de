#include "cli/check/check_context.h"

#include "chart/lint.h"
#include "files/schema_file.h"
#include "files/song_file.h"
#include "formats/json/read.h"
#include "os/file.h"

enum { MOST_OUTSIDE_MUSIC = 5 }; // Fewer are listed, as they have one cause between them.

// ---- The notes

static int by_source(const void *left, const void *right)
{
    const nf_finding *a = left;
    const nf_finding *b = right;
    return a->source != b->source ? NF_COMPARE(a->source, b->source) : NF_COMPARE(a->kind, b->kind);
}

// Our own reader has spoken already of notes that touch or overlap.
static bool is_readers_business(const nf_patient *p, const nf_finding *finding)
{
    return finding->amount_us <= 0 && nf_format_for(p->path)->read == nf_native_read;
}

static void report_findings(nf_patient *p, nf_findings findings)
{
    NF_SORT(findings, by_source); // Charts may share a list of notes.
    NF_EACH (const nf_finding, finding, findings) {
        const char *kind = nf_finding_kind_names[finding->kind];
        const bool is_outside =
            finding->kind == NF_FINDING_BEFORE_MUSIC || finding->kind == NF_FINDING_PAST_MUSIC;
        if ((finding == findings.items || by_source(finding - 1, finding) != 0) &&
            !is_readers_business(p, finding) &&
            nf_remark_admit(p, kind, is_outside ? MOST_OUTSIDE_MUSIC : NF_MOST_ALIKE)) {
            nf_text message = {0};
            nf_finding_describe(finding, &message);
            nf_remark_list(p, kind, finding->source, message.items);
        }
    }
}

// A chart that is not whole has lost the notes that were wrong.
static void check_charts(nf_patient *p, bool is_whole)
{
    int64_t *music_us = nf_checkup_media(p, is_whole);
    nf_findings all = {0};
    NF_EACH (const nf_chart, chart, p->song) {
        nf_findings findings = nf_findings_of(chart, music_us[chart - p->song.items]);
        NF_EACH (const nf_finding, finding, findings) {
            NF_PUSH(all, *finding);
        }
        free(findings.items);
        if (is_whole && chart->notes.count == 0) {
            nf_remark_warn(
                p, "no-notes", NF_NOWHERE,
                nf_string_printf("chart %td has no notes yet", chart - p->song.items + 1));
        }
    }
    report_findings(p, all);
    free(all.items);
    free(music_us);
}

// ---- The file

static void examine(nf_patient *p, const nf_text *bytes, bool was_named)
{
    const nf_format *format = nf_format_for(p->path);
    nf_problems said = {0};
    p->source =
        (format->is_legacy ? nf_source_open_legacy : nf_source_open)(p->source.name, bytes, &said);
    nf_problems_clear(&said); // The reader will say it again.
    const nf_verdict verdict = nf_song_parse(p->path, bytes, (nf_reading){0}, &p->song, &said);
    if (verdict == NF_FOREIGN && (!was_named || nf_is_schema_file(p->path))) {
        nf_problems_clear(&said);
        return;
    }
    p->checkup->files++;
    nf_remarks_take(p, &said);
    // Our own reader goes on past an error, and what it leaves is worth a look.
    if (verdict == NF_READ || format->read == nf_native_read) {
        check_charts(p, verdict == NF_READ);
    }
    if (verdict == NF_READ && p->checkup->with_sync) {
        nf_checkup_sync(p);
    }
}

void nf_checkup_file(nf_checkup *checkup, const char *path, const char *name, bool was_named)
{
    nf_patient p = {.checkup = checkup,
                    .first_remark = checkup->remarks.count,
                    .path = path,
                    .source.name = name,
                    .finder = nf_finder_create(path)};
    nf_text bytes = {0};
    nf_problems said = {0};
    if (nf_is_named_like(path, NF_MEDIA_AUDIO)) {
        nf_fail(&said, path, NF_SOUND_IS_NO_CHART);
    } else if (nf_file_read(path, NF_MAX_CHART_MIB, &bytes, &said)) {
        examine(&p, &bytes, was_named);
    }
    checkup->files += said.list.count > 0;
    nf_remarks_take(&p, &said);
    nf_remarks_sort(&p);
    nf_finder_destroy(p.finder);
    nf_song_free(&p.song);
    nf_source_close(&p.source);
    free(bytes.items);
}

void nf_checkup_take(nf_checkup *checkup, nf_problems *problems)
{
    nf_remarks_take(&(nf_patient){.checkup = checkup, .first_remark = checkup->remarks.count},
                    problems);
}

void nf_checkup_free(nf_checkup *checkup)
{
    NF_EACH (nf_remark, remark, checkup->remarks) {
        free(remark->problem.file);
        free(remark->problem.message);
        free(remark->excerpt);
    }
    NF_EACH (nf_sync_report, report, checkup->syncs) {
        free(report->file);
        free(report->charts.items);
        free(report->verdict);
    }
    free(checkup->remarks.items);
    free(checkup->syncs.items);
    free(checkup->last_music.path);
}
