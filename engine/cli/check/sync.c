// Turns the measurement of analysis/sync.h into advice in the terms of the chart's format.
#include "cli/check/check_context.h"

#include "audio/mp3_start.h"
#include "base/number.h"
#include "chart/beat_grid.h"
#include "edit/edit_timing.h"
#include "formats/json/read.h"
#include "formats/stepmania/read.h"

// Instruments differ by about this much in their attack times.
#define IN_SYNC_US (10 * NF_MS)

static size_t notes_on_beats(const nf_chart *chart)
{
    size_t count = 0;
    NF_EACH (const nf_note, note, chart->notes) {
        count += !isnan(note->start.beat);
    }
    return count;
}

static bool share_offset(const nf_chart *a, const nf_chart *b)
{
    return a == b || (a->offset_us == b->offset_us && a->mp3_start == b->mp3_start &&
                      strcmp(nf_chart_text(a, NF_AUDIO), nf_chart_text(b, NF_AUDIO)) == 0 &&
                      notes_on_beats(a) == a->notes.count && notes_on_beats(b) == b->notes.count);
}

bool nf_sync_report_is_good(const nf_sync_report *report)
{
    return report->sync.is_sure && llabs(report->sync.late_us) < IN_SYNC_US &&
           report->sync.out.count == 0;
}

// The tempo that a chart has in the middle of a passage, or 0 if it has none.
static double written_bpm(const nf_chart *chart, nf_sync_passages passage)
{
    const nf_moment middle = nf_moment_at((passage.from_us + passage.until_us) / 2);
    return chart->tempo.count ? nf_chart_bpm_at(chart, nf_grid_beat(chart, middle)) : 0;
}

static void add_cause(nf_text *out, nf_sync_passages passage, double written)
{
    if (passage.tempo_varies) {
        nf_text_add(out, "the music's tempo changes there, and `notefall analyze` lists how");
    } else if (passage.bpm <= 0) {
        nf_text_add(out, "a tempo change or a stop may be missing or wrong");
    } else if (written <= 0) {
        nf_text_printf(out, "the music there is at %g BPM", passage.bpm);
    } else if (fabs(passage.bpm - written) < 0.1) {
        nf_text_add(out, "the tempo there is right, so a stop or a short change of tempo before "
                         "or after it may be missing or wrong");
    } else {
        nf_text_printf(out, "the music there is at %g BPM, and the chart at %g", passage.bpm,
                       written);
    }
}

static void add_passages(nf_text *out, nf_sync_passages passages, const nf_chart *chart)
{
    nf_text_printf(out, " from %s to %s", nf_format_clock(passages.from_us).text,
                   nf_format_clock(passages.until_us).text);
    if (passages.count > 1) {
        nf_text_printf(out, ", and in %d shorter passage%s,", passages.count - 1,
                       passages.count == 2 ? "" : "s");
    }
    nf_text_add(out, " are off the music's beat; ");
    add_cause(out, passages, written_bpm(chart, passages));
}

static void add_fix(nf_text *out, const nf_sync_report *report, const nf_chart *chart,
                    bool is_stepmania)
{
    const long long ms = llabs(report->sync.late_us) / NF_MS;
    const char *direction = report->sync.late_us > 0 ? "later" : "earlier";
    if (!report->has_offset) {
        nf_text_printf(out, "move every note %lld ms %s", ms, direction);
        return;
    }
    nf_text_printf(out,
                   is_stepmania ? "write #OFFSET:%s; in place of %s"
                                : "write \"offset\": %s in place of %s",
                   nf_format_decimal(nf_seconds(report->suggested_us), 6).text,
                   nf_format_decimal(nf_seconds(report->offset_us), 6).text);
    if (!is_stepmania && notes_on_beats(chart) < chart->notes.count) {
        nf_text_printf(out, ", and move each \"time\" %lld ms %s", ms, direction);
    }
}

static char *describe_sync(const nf_sync_report *report, const nf_song *song, bool is_stepmania)
{
    const nf_chart *chart = &song->items[report->charts.items[0] - 1];
    const int64_t late_us = report->sync.late_us;
    const bool is_shifted = report->sync.is_sure && llabs(late_us) >= IN_SYNC_US;
    nf_text out = {0};
    nf_text_add(&out, "the notes");
    for (size_t i = 0; i < report->charts.count && report->charts.count < song->count; i++) {
        nf_text_printf(&out, i ? ", %d" : " of chart %d", report->charts.items[i]);
    }
    if (report->sync.out.count > 0) {
        add_passages(&out, report->sync.out, chart);
        nf_text_add(&out, is_shifted ? ". The others" : "");
    } else if (!report->sync.is_sure) {
        nf_text_add(&out, " fit the music at no clear offset; there may be too few, the tempo may "
                          "be wrong, or the offset may be out by more than 300 ms");
    } else if (nf_sync_report_is_good(report)) {
        nf_text_printf(&out, " are in sync with the music (the offset is out by %lld ms)",
                       llabs(late_us) / NF_MS);
    }
    if (is_shifted) {
        nf_text_printf(&out, " come %lld ms %s the music; ", llabs(late_us) / NF_MS,
                       late_us > 0 ? "before" : "after");
        add_fix(&out, report, chart, is_stepmania);
    }
    return out.items;
}

static void add_advice(nf_sync_report *report, const nf_song *song, const nf_format *format)
{
    const nf_chart *chart = &song->items[report->charts.items[0] - 1];
    const bool is_stepmania = format->read == nf_stepmania_read;
    const int sign = is_stepmania ? -1 : 1; // Its #OFFSET counts the other way.
    report->sync.late_us = llround((double)report->sync.late_us / NF_MS) * NF_MS;
    report->has_offset =
        is_stepmania || (format->read == nf_json_chart_read && notes_on_beats(chart) > 0);
    report->offset_us = sign * (chart->offset_us - chart->implied_offset_us);
    report->suggested_us = report->offset_us + sign * report->sync.late_us;
    // Of the music's tempo, its half and its double, the author means the nearest to the chart's.
    nf_sync_passages *passage = &report->sync.out;
    const double written = written_bpm(chart, *passage);
    if (passage->bpm > 0 && written > 0) {
        passage->bpm *= exp2(round(log2(written / passage->bpm)));
    }
    report->description = describe_sync(report, song, is_stepmania);
}

// Measures the charts of `song` that go with the one at `index`, and marks them in `done`. False if
// the music cannot be read.
static bool measure(const char *chart_path, const nf_song *song, size_t index,
                    const char *music_path, bool *done, nf_sync_report *out)
{
    const nf_chart *first = &song->items[index];
    const int64_t lead_us = nf_audio_lead_us(music_path, first->mp3_start);
    NF_ARRAY(int64_t) times = {0};
    *out = (nf_sync_report){0};
    for (size_t i = index; i < song->count; i++) {
        if (!done[i] && share_offset(first, &song->items[i])) {
            done[i] = true;
            NF_PUSH(out->charts, (int)i + 1);
            NF_EACH (const nf_note, note, song->items[i].notes) {
                if (note->type != NF_MINE && note->type != NF_LIFT) { // Those mark silences.
                    NF_PUSH(times, note->start.us - lead_us);
                }
            }
        }
    }
    const bool ok = out->charts.count > 0 &&
                    nf_sync_measure(music_path, times.items, times.count, &out->sync, NULL);
    if (ok) {
        out->sync.out.from_us += lead_us;
        out->sync.out.until_us += lead_us;
        add_advice(out, song, nf_format_for(chart_path));
    } else {
        free(out->charts.items);
    }
    free(times.items);
    return ok;
}

// A passage is shown at its first note, and an offset where it is written.
static size_t place_of(const nf_check_context *context, const nf_sync_report *report)
{
    if (report->sync.out.count > 0) {
        NF_EACH (const nf_note, note, context->song.items[report->charts.items[0] - 1].notes) {
            if (note->start.us >= report->sync.out.from_us - NF_MS) {
                return note->source;
            }
        }
    }
    const bool is_json = nf_format_for(context->path)->read == nf_json_chart_read;
    return report->has_offset ? nf_check_find_key(context, is_json ? "\"offset\"" : "#OFFSET")
                              : NF_NO_OFFSET;
}

void nf_check_sync(nf_check_context *context)
{
    bool *done = nf_alloc(context->song.count, sizeof *done);
    bool skipped = false;
    for (size_t i = 0; i < context->song.count; i++) {
        char *music = done[i] ? NULL : nf_check_find_music(context, &context->song.items[i]);
        nf_sync_report report;
        if (music && measure(context->path, &context->song, i, music, done, &report)) {
            report.file = nf_string_copy(context->source.name);
            NF_PUSH(context->results->syncs, report);
            if (!nf_sync_report_is_good(&report)) {
                nf_check_warn(context, "sync", place_of(context, &report),
                              nf_string_copy(report.description));
            }
        } else if (music || !done[i]) {
            skipped = true;
        }
        free(music);
    }
    if (skipped) {
        nf_check_warn(context, "sync", NF_NO_OFFSET,
                      nf_string_copy("the sync cannot be measured without a music file"));
    }
    free(done);
}
