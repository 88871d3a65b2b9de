#include "edit/edit_chart.h"

#include "edit/edit_effects.h"
#include "edit/edit_timing.h"

// ---- Validation

bool nf_moment_is_in_range(nf_moment moment)
{
    return moment.us >= -NF_MAX_TIME_US && moment.us <= NF_MAX_TIME_US;
}

static const char *note_error(const nf_chart *chart, const nf_note *note)
{
    if (note->lane >= chart->keys || note->type > NF_LIFT || note->group >= chart->groups.count) {
        return "a note would be outside the lanes";
    }
    if (!nf_moment_is_in_range(note->start) || !nf_moment_is_in_range(note->end)) {
        return NF_TOO_FAR;
    }
    return nf_note_is_long(note) && note->end.us <= note->start.us
               ? "a hold must end after it starts"
               : NULL;
}

static const char *notes_error(const nf_chart *chart, const nf_notes *notes, bool may_overlap)
{
    const nf_note *last[NF_MAX_KEYS] = {0};
    NF_EACH (const nf_note, note, *notes) {
        const char *error = note_error(chart, note);
        if (error) {
            return error;
        }
        const nf_note *before = last[note->lane];
        if (before && !may_overlap && note->start.us < before->end.us + !nf_note_is_long(before)) {
            return "two notes would overlap";
        }
        last[note->lane] = note;
    }
    return NULL;
}

static bool effects_in_range(const nf_scroll_group *group)
{
    bool ok = true;
    NF_EACH (const nf_scroll_change, change, group->scroll) {
        ok &= nf_moment_is_in_range(change->at);
    }
    NF_EACH (const nf_zoom_change, change, group->zoom) {
        ok &= nf_moment_is_in_range(change->from) && nf_moment_is_in_range(change->until);
    }
    return ok;
}

const char *nf_chart_validate(const nf_chart *chart)
{
    NF_EACH (const nf_cue, cue, chart->cues) {
        if (cue->lane >= chart->keys || !nf_moment_is_in_range(cue->at)) {
            return nf_moment_is_in_range(cue->at) ? "a keysound would be outside the lanes"
                                                  : NF_TOO_FAR;
        }
    }
    NF_EACH (const nf_scroll_group, group, chart->groups) {
        if (!effects_in_range(group)) {
            return NF_TOO_FAR;
        }
    }
    const char *error = notes_error(chart, &chart->notes, false);
    return error ? error : notes_error(chart, &chart->fakes, true);
}

// ---- Recomputing the times of everything that is placed by beat

static void retime(const nf_chart *chart, nf_moment *moment)
{
    if (!isnan(moment->beat)) {
        *moment =
            chart->tempo.count ? nf_chart_at_beat(chart, moment->beat) : nf_moment_at(moment->us);
    }
}

static void visit_notes(nf_notes *notes, nf_span_visitor *visit, const void *context)
{
    NF_EACH (nf_note, note, *notes) {
        visit(context, &note->start, nf_note_is_long(note) ? &note->end : &note->start);
        note->end = nf_note_is_long(note) ? note->end : note->start;
    }
}

void nf_chart_visit_spans(nf_chart *chart, nf_span_visitor *visit, const void *context)
{
    visit_notes(&chart->notes, visit, context);
    visit_notes(&chart->fakes, visit, context);
    NF_EACH (nf_cue, cue, chart->cues) {
        visit(context, &cue->at, &cue->at);
    }
    NF_EACH (nf_video_change, change, chart->video.changes) {
        visit(context, &change->at, &change->at);
    }
    NF_EACH (nf_kiai, kiai, chart->kiai) {
        visit(context, &kiai->from, &kiai->until);
    }
    NF_EACH (nf_moment, bookmark, chart->bookmarks) {
        visit(context, bookmark, bookmark);
    }
    NF_EACH (nf_scroll_group, group, chart->groups) {
        NF_EACH (nf_scroll_change, change, group->scroll) {
            visit(context, &change->at, &change->at);
        }
        NF_EACH (nf_zoom_change, change, group->zoom) {
            visit(context, &change->from, &change->until);
        }
    }
}

static void retime_span(const void *chart, nf_moment *from, nf_moment *until)
{
    retime(chart, from);
    retime(chart, until);
}

static void retime_notes(const nf_chart *chart, nf_notes *notes)
{
    visit_notes(notes, retime_span, chart);
    NF_SORT(*notes, nf_note_order);
}

void nf_chart_retime(nf_chart *chart)
{
    nf_chart_build_tempo(chart);
    nf_chart_visit_spans(chart, retime_span, chart);
    nf_chart_sort(chart);
}

// ---- Notes

const char *nf_chart_swap_notes(nf_chart *chart, nf_notes *removed, nf_notes *added)
{
    retime_notes(chart, added);
    NF_SORT(*removed, nf_note_order);
    nf_notes merged = {0};
    size_t next_removed = 0;
    size_t next_added = 0;
    NF_RESERVE(merged, chart->notes.count + added->count);
    NF_EACH (const nf_note, note, chart->notes) {
        while (next_added < added->count && nf_note_order(&added->items[next_added], note) < 0) {
            NF_PUSH(merged, added->items[next_added++]);
        }
        if (next_removed < removed->count &&
            nf_note_order(&removed->items[next_removed], note) == 0) {
            removed->items[next_removed++] = *note;
        } else {
            NF_PUSH(merged, *note);
        }
    }
    while (next_added < added->count) {
        NF_PUSH(merged, added->items[next_added++]);
    }
    const char *error = next_removed < removed->count ? "there is no such note"
                                                      : notes_error(chart, &merged, false);
    free(error ? merged.items : chart->notes.items);
    chart->notes = error ? chart->notes : merged;
    return error;
}

// ---- Headers

nf_chart nf_chart_copy_header(const nf_chart *chart)
{
    nf_chart bare = *chart;
    bare.notes = (nf_notes){0};
    return nf_chart_copy(&bare);
}

void nf_chart_swap_header(nf_chart *chart, nf_chart *header)
{
    const nf_chart old = *chart;
    *chart = *header;
    *header = old;
    chart->notes = old.notes;
    header->notes = (nf_notes){0};
    retime_notes(chart, &chart->notes);
}

#define SCROLL_RANGE "a scroll factor is from -1000 to 1000"

static const char *value_error(nf_edit_kind kind, double value)
{
    static const struct {
        double low, high;
        bool can_remove;
        const char *error;
    } ranges[] = {
        [NF_EDIT_KEYS] = {1, NF_MAX_KEYS, false, "a chart has 1 to 18 lanes"},
        [NF_EDIT_OFFSET] = {-86400, 86400, false,
                            "the offset is a number of seconds, within 24 hours"},
        [NF_EDIT_PREVIEW] = {0, 86400, true, "the preview starts within the first 24 hours"},
        [NF_EDIT_PREVIEW_LENGTH] = {1e-3, 86400, true,
                                    "a preview lasts from a millisecond to 24 hours"},
        [NF_EDIT_OD] = {0, 10, true, "OD is from 0 to 10"},
        [NF_EDIT_HP] = {0, 10, true, "HP is from 0 to 10"},
        [NF_EDIT_TEMPO] = {NF_LOWEST_BPM, NF_HIGHEST_BPM, true, "a tempo is from 1 to 100,000 BPM"},
        [NF_EDIT_STOP] = {1e-6, 3600, true, "a stop lasts from a microsecond to an hour"},
        [NF_EDIT_METER] = {0.25, 64, true, "a bar has from a quarter of a beat to 64"},
        [NF_EDIT_SCROLL] = {-1000, 1000, true, SCROLL_RANGE},
        [NF_EDIT_BOOKMARK] = {-INFINITY, INFINITY, true, NULL},
        [NF_EDIT_MOVE_BEAT] = {-86400, 86400, false, NF_TOO_FAR},
        [NF_EDIT_STRETCH_BEATS] = {-86400, 86400, false, NF_TOO_FAR},
        [NF_EDIT_SCROLL_PASSAGE] = {-1000, 1000, true, SCROLL_RANGE},
        [NF_EDIT_RAMP] = {-1000, 1000, false, SCROLL_RANGE},
        [NF_EDIT_ZOOM] = {-1000, 1000, true, "a zoom is from -1000 to 1000"},
        [NF_EDIT_KIAI] = {-INFINITY, INFINITY, true, NULL},
        [NF_EDIT_PREVIEW_PASSAGE] = {-INFINITY, INFINITY, true, NULL}};
    const bool ok = isnan(value) ? ranges[kind].can_remove
                                 : value >= ranges[kind].low && value <= ranges[kind].high;
    return ok ? NULL : ranges[kind].error;
}

static const char *edit_value(nf_chart *header, const nf_edit *edit)
{
    const bool unsets = isnan(edit->value);
    switch (edit->kind) {
    case NF_EDIT_KEYS:
        header->keys = (int)edit->value;
        header->scratch_lanes &= (1U << header->keys) - 1;
        return NULL;
    case NF_EDIT_OFFSET:
        header->offset_us = nf_us(edit->value);
        return NULL;
    case NF_EDIT_PREVIEW:
        header->preview_us = unsets ? -1 : nf_us(edit->value);
        return NULL;
    case NF_EDIT_PREVIEW_LENGTH:
        header->preview_length_us = unsets ? 0 : nf_us(edit->value);
        return NULL;
    case NF_EDIT_OD:
        header->osu_od = unsets ? -1 : edit->value;
        return NULL;
    case NF_EDIT_HP:
        header->osu_hp = unsets ? -1 : edit->value;
        return NULL;
    case NF_EDIT_TEMPO:
    case NF_EDIT_STOP:
    case NF_EDIT_METER:
    case NF_EDIT_MOVE_BEAT:
    case NF_EDIT_STRETCH_BEATS:
        return nf_chart_edit_timing(header, edit);
    default:
        return nf_chart_edit_effects(header, edit);
    }
}

const char *nf_chart_edit_header(nf_chart *header, const nf_edit *edit)
{
    if (edit->kind == NF_EDIT_TEXT) {
        nf_chart_set_text(header, edit->field, edit->text);
        const bool silent = !*nf_chart_text(header, NF_AUDIO) && header->cues.count == 0;
        return silent ? "a song needs its audio file" : NULL;
    }
    const char *error = value_error(edit->kind, edit->value);
    if (!error && edit->kind == NF_EDIT_RAMP) {
        error = value_error(edit->kind, edit->end_value);
    }
    error = error ? error : edit_value(header, edit);
    if (!error) {
        nf_chart_retime(header);
    }
    return error;
}

static bool same_changes(const nf_beat_values *a, const nf_beat_values *b)
{
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) {
        same = a->items[i].beat == b->items[i].beat && a->items[i].value == b->items[i].value;
    }
    return same;
}

static bool same_tempo(const nf_chart *a, const nf_chart *b)
{
    return a->offset_us == b->offset_us && same_changes(&a->timing.bpms, &b->timing.bpms) &&
           same_changes(&a->timing.stops, &b->timing.stops);
}

static bool same_timing(const nf_chart *a, const nf_chart *b)
{
    return same_tempo(a, b) && same_changes(&a->timing.delays, &b->timing.delays) &&
           same_changes(&a->timing.warps, &b->timing.warps);
}

static bool same_kiai(const nf_chart *a, const nf_chart *b)
{
    bool same = a->kiai.count == b->kiai.count;
    for (size_t i = 0; same && i < a->kiai.count; i++) {
        same = a->kiai.items[i].from.us == b->kiai.items[i].from.us &&
               a->kiai.items[i].until.us == b->kiai.items[i].until.us;
    }
    return same;
}

static bool same_bookmarks(const nf_chart *a, const nf_chart *b)
{
    bool same = a->bookmarks.count == b->bookmarks.count;
    for (size_t i = 0; same && i < a->bookmarks.count; i++) {
        same = a->bookmarks.items[i].us == b->bookmarks.items[i].us;
    }
    return same;
}

bool nf_charts_share(const nf_chart *a, const nf_chart *b, const nf_edit *edit)
{
    switch (edit->kind) {
    case NF_EDIT_TEXT:
        return edit->field != NF_DIFFICULTY && edit->field != NF_LEVEL &&
               strcmp(nf_chart_text(a, edit->field), nf_chart_text(b, edit->field)) == 0;
    case NF_EDIT_OFFSET:
        return a->offset_us == b->offset_us;
    case NF_EDIT_PREVIEW:
        return a->preview_us == b->preview_us;
    case NF_EDIT_TEMPO:
    case NF_EDIT_STOP:
    case NF_EDIT_METER:
        return same_tempo(a, b);
    case NF_EDIT_MOVE_BEAT:
    case NF_EDIT_STRETCH_BEATS:
    case NF_EDIT_SCALE_TEMPO:
    case NF_EDIT_TIMING:
        return same_timing(a, b);
    case NF_EDIT_PREVIEW_LENGTH:
        return a->preview_length_us == b->preview_length_us;
    case NF_EDIT_PREVIEW_PASSAGE:
        return a->preview_us == b->preview_us && a->preview_length_us == b->preview_length_us;
    case NF_EDIT_KIAI:
        return same_timing(a, b) && same_kiai(a, b);
    case NF_EDIT_BOOKMARK:
        return same_timing(a, b) && same_bookmarks(a, b);
    default:
        return false;
    }
}
