#include "edit/edit_chart.h"

#include "chart/beat_grid.h"

#define TOO_FAR "a chart cannot reach past 24 hours"

// ---- Validation

static bool in_range(nf_moment moment)
{
    return moment.us >= -NF_MAX_TIME_US && moment.us <= NF_MAX_TIME_US;
}

static const char *note_error(const nf_chart *chart, const nf_note *note)
{
    if (note->lane >= chart->keys || note->type > NF_LIFT || note->group >= chart->groups.count) {
        return "a note would be outside the lanes";
    }
    if (!in_range(note->start) || !in_range(note->end)) {
        return TOO_FAR;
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
        ok &= in_range(change->at);
    }
    NF_EACH (const nf_zoom_change, change, group->zoom) {
        ok &= in_range(change->from) && in_range(change->until);
    }
    return ok;
}

const char *nf_chart_validate(const nf_chart *chart)
{
    NF_EACH (const nf_cue, cue, chart->cues) {
        if (cue->lane >= chart->keys || !in_range(cue->at)) {
            return in_range(cue->at) ? "a keysound would be outside the lanes" : TOO_FAR;
        }
    }
    NF_EACH (const nf_scroll_group, group, chart->groups) {
        if (!effects_in_range(group)) {
            return TOO_FAR;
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

static void retime_notes(const nf_chart *chart, nf_notes *notes)
{
    NF_EACH (nf_note, note, *notes) {
        retime(chart, &note->start);
        retime(chart, &note->end);
        note->end = nf_note_is_long(note) ? note->end : note->start;
    }
    NF_SORT(*notes, nf_note_order);
}

static void retime_header(nf_chart *header)
{
    nf_chart_build_tempo(header);
    retime_notes(header, &header->fakes);
    NF_EACH (nf_cue, cue, header->cues) {
        retime(header, &cue->at);
    }
    NF_EACH (nf_video_change, change, header->video.changes) {
        retime(header, &change->at);
    }
    NF_EACH (nf_kiai, kiai, header->kiai) {
        retime(header, &kiai->from);
        retime(header, &kiai->until);
    }
    NF_EACH (nf_moment, bookmark, header->bookmarks) {
        retime(header, bookmark);
    }
    NF_EACH (nf_scroll_group, group, header->groups) {
        NF_EACH (nf_scroll_change, change, group->scroll) {
            retime(header, &change->at);
        }
        NF_EACH (nf_zoom_change, change, group->zoom) {
            retime(header, &change->from);
            retime(header, &change->until);
        }
    }
    nf_chart_sort(header);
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

static void set_change(nf_beat_values *list, double beat, double value)
{
    size_t kept = 0;
    NF_EACH (const nf_beat_value, change, *list) {
        if (fabs(change->beat - beat) > NF_BEAT_EPSILON) {
            list->items[kept++] = *change;
        }
    }
    list->count = kept;
    if (!isnan(value)) {
        NF_PUSH(*list, (nf_beat_value){beat, value});
    }
}

static void set_scroll(nf_scroll_group *group, nf_moment at, double speed)
{
    size_t kept = 0;
    NF_EACH (const nf_scroll_change, change, group->scroll) {
        if (change->at.us != at.us) {
            group->scroll.items[kept++] = *change;
        }
    }
    group->scroll.count = kept;
    if (!isnan(speed)) {
        NF_PUSH(group->scroll, (nf_scroll_change){at, speed});
    }
}

static const char *value_error(const nf_edit *edit)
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
        [NF_EDIT_TEMPO] = {1, 100000, true, "a tempo is from 1 to 100,000 BPM"},
        [NF_EDIT_STOP] = {1e-6, 3600, true, "a stop lasts from a microsecond to an hour"},
        [NF_EDIT_METER] = {0.25, 64, true, "a bar has from a quarter of a beat to 64"},
        [NF_EDIT_SCROLL] = {-1000, 1000, true, "a scroll factor is from -1000 to 1000"}};
    const bool ok = isnan(edit->value) ? ranges[edit->kind].can_remove
                                       : edit->value >= ranges[edit->kind].low &&
                                             edit->value <= ranges[edit->kind].high;
    return ok ? NULL : ranges[edit->kind].error;
}

static nf_beat_values *timing_list_for(nf_timing *timing, nf_edit_kind kind)
{
    if (kind == NF_EDIT_TEMPO) {
        return &timing->bpms;
    }
    return kind == NF_EDIT_STOP ? &timing->stops : &timing->meters;
}

static const char *edit_timing(nf_chart *header, const nf_edit *edit)
{
    nf_timing *timing = &header->timing;
    const bool had_tempo = timing->bpms.count > 0;
    const double beat = had_tempo ? nf_grid_beat(header, edit->at) : 0;
    if (!had_tempo && edit->kind != NF_EDIT_TEMPO) {
        return "give the song a tempo first";
    }
    if (had_tempo && !in_range(nf_chart_at_beat(header, beat))) {
        return TOO_FAR;
    }
    set_change(timing_list_for(timing, edit->kind), beat, edit->value);
    return had_tempo && timing->bpms.count == 0 ? "a song with beats must keep one tempo" : NULL;
}

const char *nf_chart_edit_header(nf_chart *header, const nf_edit *edit)
{
    if (edit->kind == NF_EDIT_TEXT) {
        nf_chart_set_text(header, edit->field, edit->text);
        const bool silent = !*nf_chart_text(header, NF_AUDIO) && header->cues.count == 0;
        return silent ? "a song needs its audio file" : NULL;
    }
    const char *error = value_error(edit);
    if (error) {
        return error;
    }
    if (edit->kind == NF_EDIT_KEYS) {
        header->keys = (int)edit->value;
        header->scratch_lanes &= (1U << header->keys) - 1;
    } else if (edit->kind == NF_EDIT_OFFSET) {
        header->offset_us = nf_us(edit->value);
    } else if (edit->kind == NF_EDIT_PREVIEW) {
        header->preview_us = isnan(edit->value) ? -1 : nf_us(edit->value);
    } else if (edit->kind == NF_EDIT_SCROLL) {
        set_scroll(&header->groups.items[0], edit->at, edit->value);
    } else {
        error = edit_timing(header, edit);
    }
    if (!error) {
        retime_header(header);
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
        return a->offset_us == b->offset_us && same_changes(&a->timing.bpms, &b->timing.bpms) &&
               same_changes(&a->timing.stops, &b->timing.stops);
    default:
        return false;
    }
}
