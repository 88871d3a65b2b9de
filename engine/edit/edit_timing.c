#include "edit/edit_timing.h"

#include "chart/beat_grid.h"
#include "edit/edit_chart.h"
#include "edit/move_extras.h"

#define NO_TEMPO "give the song a tempo first"
#define NEAR_A_LINE_US (30 * NF_MS) // A note this near to its line of a new grid was meant for it.
#define UNHEARD_US (2 * NF_MS)

static int change_against_beat(const void *change, const void *beat)
{
    return NF_COMPARE(((const nf_beat_value *)change)->beat, *(const double *)beat);
}

// The last change at or before the beat, or else the first.
static const nf_beat_value *tempo_at(const nf_beat_values *bpms, double beat)
{
    beat += NF_BEAT_EPSILON;
    const size_t passed = NF_UPPER_BOUND(*bpms, &beat, change_against_beat);
    return &bpms->items[passed ? passed - 1 : 0];
}

static const nf_beat_value *tempo_before(const nf_beat_values *bpms, double beat)
{
    return tempo_at(bpms, beat - 3 * NF_BEAT_EPSILON);
}

double nf_chart_bpm_at(const nf_chart *chart, double beat)
{
    return chart->timing.bpms.count ? tempo_at(&chart->timing.bpms, beat)->value : NAN;
}

// Removes the changes from one beat up to another.
static void remove_changes(nf_beat_values *list, double from, double until)
{
    size_t kept = 0;
    NF_EACH (const nf_beat_value, change, *list) {
        if (change->beat < from - NF_BEAT_EPSILON || change->beat > until + NF_BEAT_EPSILON) {
            list->items[kept++] = *change;
        }
    }
    list->count = kept;
}

static void set_change(nf_beat_values *list, double beat, double value)
{
    remove_changes(list, beat, beat);
    if (!isnan(value)) {
        NF_PUSH(*list, (nf_beat_value){beat, value});
    }
}

// If that tempo is in force just before the beat, no change is needed there and none is left.
static void set_tempo(nf_chart *header, double beat, double bpm)
{
    const nf_beat_value before = *tempo_before(&header->timing.bpms, beat);
    const bool goes_on = before.beat < beat - NF_BEAT_EPSILON && before.value == bpm;
    set_change(&header->timing.bpms, beat, goes_on ? NAN : bpm);
    nf_chart_build_tempo(header);
}

// With no more decimals than it takes to be right to a microsecond.
static double tempo_for(double beats, double seconds)
{
    const double exact = beats * 60 / seconds;
    for (int decimals = 0; decimals < 9; decimals++) {
        const double bpm = round(exact * pow(10, decimals)) / pow(10, decimals);
        if (bpm > 0 && fabs(beats * 60 / bpm - seconds) < 1e-6) {
            return bpm;
        }
    }
    return exact;
}

static const char *move_beat(nf_chart *header, double beat, int64_t to_us, bool stretches)
{
    const int64_t by_us = to_us - nf_chart_at_beat(header, beat).us;
    if (beat <= NF_BEAT_EPSILON) {
        header->offset_us += by_us;
        return NULL;
    }
    const nf_beat_value before = *tempo_before(&header->timing.bpms, beat);
    const double after = nf_chart_bpm_at(header, beat);
    const double fixed = fmax(before.beat < beat - NF_BEAT_EPSILON ? fmax(before.beat, 0) : 0,
                              stretches ? 0 : ceil(beat - NF_BEAT_EPSILON) - 1);
    const double seconds = (beat - fixed) * 60 / before.value + nf_seconds(by_us);
    const double bpm = seconds > 0 ? tempo_for(beat - fixed, seconds) : INFINITY;
    if (bpm > NF_HIGHEST_BPM) {
        return "a beat must stay after the one before it";
    }
    if (bpm < NF_LOWEST_BPM) {
        return "a beat cannot last longer than a minute";
    }
    set_tempo(header, fixed, bpm);
    if (!stretches) {
        set_tempo(header, beat, after);
    }
    const bool has_arrived = llabs(nf_chart_at_beat(header, beat).us - to_us) < NF_MS / 10;
    return has_arrived ? NULL : "this beat cannot be moved, for a warp lies before it";
}

static nf_beat_values *timing_list_for(nf_timing *timing, nf_edit_kind kind)
{
    if (kind == NF_EDIT_TEMPO) {
        return &timing->bpms;
    }
    return kind == NF_EDIT_STOP ? &timing->stops : &timing->meters;
}

const char *nf_chart_edit_timing(nf_chart *header, const nf_edit *edit)
{
    nf_timing *timing = &header->timing;
    const bool had_tempo = timing->bpms.count > 0;
    const double beat = had_tempo ? nf_grid_beat(header, edit->at) : 0;
    if (!had_tempo && edit->kind != NF_EDIT_TEMPO) {
        return NO_TEMPO;
    }
    if (had_tempo && !nf_moment_is_in_range(nf_chart_at_beat(header, beat))) {
        return NF_TOO_FAR;
    }
    if (edit->kind == NF_EDIT_MOVE_BEAT || edit->kind == NF_EDIT_STRETCH_BEATS) {
        return move_beat(header, beat, nf_us(edit->value), edit->kind == NF_EDIT_STRETCH_BEATS);
    }
    set_change(timing_list_for(timing, edit->kind), beat, edit->value);
    return had_tempo && timing->bpms.count == 0 ? "a song with beats must keep one tempo" : NULL;
}

// ---- Bar lines after a passage whose number of beats changes

static nf_bar first_bar_from(const nf_chart *chart, double beat)
{
    const nf_bar bar = nf_grid_bar(chart, beat);
    return bar.first_beat > beat - 1e-6 ? bar : nf_grid_bar(chart, bar.first_beat + bar.beats);
}

// The bar before it is cut short if need be.
static void keep_bar_line(nf_chart *chart, nf_bar bar, double shift)
{
    const double beat = bar.first_beat + shift;
    if (fabs(nf_grid_bar(chart, beat).first_beat - beat) > 1e-6) {
        set_change(&chart->timing.meters, beat, bar.beats);
        nf_timing_sort(&chart->timing);
    }
}

// ---- A steady beat in place of what was there

void nf_chart_replace_tempo(nf_chart *header, nf_steady_beat steady)
{
    nf_timing *timing = &header->timing;
    const double bar = nf_grid_bar(header, 0).beats;
    const int64_t bar_us = NF_MAX(nf_us(bar * 60 / steady.bpm), 1);
    const int64_t bars = (steady.beat_us + NEAR_A_LINE_US) / bar_us;
    timing->bpms.count = timing->stops.count = timing->delays.count = timing->warps.count = 0;
    remove_changes(&timing->meters, 1e-6, INFINITY);
    NF_PUSH(timing->bpms, (nf_beat_value){0, steady.bpm});
    header->offset_us = steady.beat_us - nf_us((double)bars * bar * 60 / steady.bpm);
    nf_chart_build_tempo(header);
}

// Removes the changes from `first` to just before `last`, and moves the later ones along.
static void splice_list(nf_beat_values *list, double first, double last, double shift)
{
    remove_changes(list, first, last - 3 * NF_BEAT_EPSILON);
    NF_EACH (nf_beat_value, change, *list) {
        change->beat += change->beat > first ? shift : 0;
    }
}

const char *nf_chart_splice_tempo(nf_chart *header, nf_steady_beat steady, int64_t until_us)
{
    nf_timing *timing = &header->timing;
    if (timing->bpms.count == 0) {
        nf_chart_replace_tempo(header, steady);
        return NULL;
    }
    const bool ends = until_us != NF_FOREVER;
    const double first = fmax(round(nf_grid_beat(header, nf_moment_at(steady.beat_us))), 0);
    const double last = ends ? round(nf_grid_beat(header, nf_moment_at(until_us))) : INFINITY;
    const int64_t last_us = ends ? nf_chart_at_beat(header, last).us : 0;
    const double beats = round(nf_seconds(last_us - steady.beat_us) * steady.bpm / 60);
    if (ends && (beats < 1 || last <= first)) {
        return "the passage is shorter than a beat";
    }
    const double shift = ends ? first + beats - last : 0;
    const double before = tempo_before(&timing->bpms, first)->value;
    const double after = nf_chart_bpm_at(header, last);
    splice_list(&timing->bpms, first, last, shift);
    splice_list(&timing->stops, first, last, shift);
    splice_list(&timing->delays, first, last, shift);
    splice_list(&timing->warps, first, last, shift);
    if (ends) {
        const nf_bar next_bar = first_bar_from(header, last);
        splice_list(&timing->meters, first + 1, last, shift);
        keep_bar_line(header, next_bar, shift);
        set_change(&timing->bpms, first + beats, after);
    }
    nf_timing_sort(timing);
    if (timing->bpms.count == 0 || timing->bpms.items[0].beat > first) {
        set_change(&timing->bpms, 0, before);
        nf_timing_sort(timing);
    }
    set_tempo(header, first, steady.bpm);
    const char *error = NULL;
    if (llabs(nf_chart_at_beat(header, first).us - steady.beat_us) > UNHEARD_US) {
        error = move_beat(header, first, steady.beat_us, false);
    }
    return error || !ends ? error : move_beat(header, first + beats, last_us, false);
}

// ---- Scaling the tempo

typedef struct scaling {
    double first, last, factor; // Without ends, the beats are infinite.
} scaling;

static double scaled(const scaling *s, double beat)
{
    return isinf(s->first) || isnan(beat)
               ? beat * s->factor
               : beat + (NF_CLAMP(beat, s->first, s->last) - s->first) * (s->factor - 1);
}

static void scale_span(const void *context, nf_moment *from, nf_moment *until)
{
    const double end = scaled(context, until->beat);
    from->beat = scaled(context, from->beat);
    until->beat = end;
}

static void scale_beats(const scaling *s, nf_beat_values *list)
{
    NF_EACH (nf_beat_value, change, *list) {
        change->beat = scaled(s, change->beat);
    }
}

// The stops, delays, warps and meters, and the unknown keys of those and of the tempos.
static void scale_other_timing(nf_chart *chart, const scaling *s)
{
    NF_EACH (nf_beat_value, warp, chart->timing.warps) {
        warp->value = scaled(s, warp->beat + warp->value) - scaled(s, warp->beat);
    }
    scale_beats(s, &chart->timing.warps);
    scale_beats(s, &chart->timing.stops);
    scale_beats(s, &chart->timing.delays);
    scale_beats(s, &chart->timing.meters);
    NF_EACH (nf_extra, extra, chart->extras) {
        if (extra->owner.kind >= NF_OF_BPM && extra->owner.kind <= NF_OF_WARP) {
            extra->owner.place = scaled(s, extra->owner.place);
        }
    }
}

static const char *scale_bpms(nf_chart *chart, const scaling *s)
{
    nf_beat_values *bpms = &chart->timing.bpms;
    if (!isinf(s->first)) {
        const double at_first = nf_chart_bpm_at(chart, s->first);
        const double at_last = nf_chart_bpm_at(chart, s->last);
        if (bpms->items[0].beat >= s->first && s->first != 0) {
            set_change(bpms, fmin(s->first - 1, 0), at_first);
        }
        set_change(bpms, s->first, at_first);
        set_change(bpms, s->last, at_last);
    }
    NF_EACH (nf_beat_value, change, *bpms) {
        const double value = change->value * s->factor;
        if (change->beat < s->first || change->beat >= s->last) {
            continue;
        }
        if (s->factor > 1 ? value > NF_HIGHEST_BPM : value < NF_LOWEST_BPM) {
            return "a tempo is from 1 to 100,000 BPM";
        }
        change->value = value;
    }
    scale_beats(s, bpms);
    nf_timing_sort(&chart->timing);
    return NULL;
}

static const char *scale_tempo(const nf_chart *old, const nf_edit *edit, nf_chart *chart)
{
    const bool is_whole = edit->at.us == edit->until.us;
    const scaling s = {is_whole ? -INFINITY : nf_grid_beat(chart, edit->at),
                       is_whole ? INFINITY : nf_grid_beat(chart, edit->until), edit->value};
    if (chart->tempo.count == 0) {
        return NO_TEMPO;
    }
    if (!(s.factor >= 1.0 / 16 && s.factor <= 16 && s.last > s.first) ||
        (!is_whole && s.first < 0)) {
        return "the tempo is scaled by 1/16 to 16, in a passage after beat 0";
    }
    const nf_bar next_bar = first_bar_from(chart, is_whole ? 0 : s.last);
    const char *error = scale_bpms(chart, &s);
    if (error) {
        return error;
    }
    scale_other_timing(chart, &s);
    if (is_whole) {
        chart->scroll_bpm *= s.factor;
    } else {
        keep_bar_line(chart, next_bar, scaled(&s, s.last) - s.last);
        set_tempo(chart, s.first, nf_chart_bpm_at(chart, s.first));
        set_tempo(chart, scaled(&s, s.last), nf_chart_bpm_at(chart, scaled(&s, s.last)));
    }
    nf_chart_visit_spans(chart, scale_span, &s);
    nf_chart_move_extras(old, chart);
    nf_chart_retime(chart);
    return nf_chart_validate(chart);
}

// ---- A new tempo map under the same notes

typedef struct regridding {
    const nf_chart *old, *fresh;
    int64_t reach_us;
} regridding;

// On a line of its own snap if one is near, or else on a finer line that is just there, or else in
// seconds.
static nf_moment regridded(const regridding *r, nf_moment moment)
{
    enum { FINEST_LIKELY = 16 };
    if (isnan(moment.beat) || nf_chart_at_beat(r->fresh, moment.beat).us == moment.us) {
        return moment;
    }
    const nf_moment in_seconds = nf_moment_at(moment.us);
    const int own = nf_grid_snap_of(r->old, moment);
    for (int i = own; i < NF_SNAPS && (i == own || nf_snaps[i] <= FINEST_LIKELY); i++) {
        const nf_moment line = nf_grid_nearest(r->fresh, in_seconds, nf_snaps[i]);
        const int64_t step_us = nf_us(60 / nf_chart_bpm_at(r->fresh, line.beat) / nf_snaps[i]);
        const int64_t reach_us = NF_MIN(i == own ? step_us / 4 : UNHEARD_US, r->reach_us);
        if (llabs(line.us - moment.us) <= reach_us) {
            return line;
        }
    }
    return in_seconds;
}

static void regrid_span(const void *context, nf_moment *from, nf_moment *until)
{
    const nf_moment start = regridded(context, *from);
    const nf_moment end = regridded(context, *until);
    const bool is_on_grid = !isnan(start.beat) && !isnan(end.beat);
    *from = is_on_grid ? start : nf_moment_at(start.us);
    *until = is_on_grid ? end : nf_moment_at(end.us);
}

static bool are_valid(const nf_beat_values *list)
{
    bool ok = true;
    NF_EACH (const nf_beat_value, change, *list) {
        ok &= fabs(change->beat) < 1e12 && change->value > 0 && change->value < 1e12;
    }
    return ok;
}

static const char *set_timing(const nf_chart *old, const nf_edit *edit, int64_t reach_us,
                              nf_chart *chart)
{
    const nf_timing *timing = &edit->timing;
    if (timing->bpms.count == 0 || !are_valid(&timing->bpms) || !are_valid(&timing->stops) ||
        !are_valid(&timing->delays) || !are_valid(&timing->warps) || !are_valid(&timing->meters) ||
        !(fabs(edit->value) <= nf_seconds(NF_MAX_TIME_US))) {
        return "that is not a tempo map";
    }
    nf_timing_free(&chart->timing);
    chart->timing = *timing;
    NF_CLONE_ITEMS(chart->timing.bpms);
    NF_CLONE_ITEMS(chart->timing.stops);
    NF_CLONE_ITEMS(chart->timing.delays);
    NF_CLONE_ITEMS(chart->timing.warps);
    NF_CLONE_ITEMS(chart->timing.meters);
    chart->offset_us = nf_us(edit->value);
    nf_chart_build_tempo(chart);
    nf_chart_visit_spans(chart, regrid_span, &(regridding){old, chart, reach_us});
    nf_chart_move_extras(old, chart);
    nf_chart_sort(chart);
    return nf_chart_validate(chart);
}

const char *nf_chart_with_new_beats(const nf_chart *chart, const nf_edit *edit, nf_chart *out)
{
    *out = nf_chart_copy(chart);
    if (edit->kind == NF_EDIT_SCALE_TEMPO) {
        return scale_tempo(chart, edit, out);
    }
    if (!set_timing(chart, edit, NEAR_A_LINE_US, out)) {
        return NULL;
    }
    nf_chart_free(out); // Two notes may have met on one line, so none may move.
    *out = nf_chart_copy(chart);
    return set_timing(chart, edit, 0, out);
}
