#include "draft/slots.h"

#include "chart/beat_grid.h"
#include "draft/attack.h"

#define LEAST_SPACING 0.055 // Seconds between slots.
#define FINE_SPACING 0.068  // The same, for more than four to a beat.
#define END_MARGIN 0.05     // Nothing starts this close to the end of the music.
#define LONGEST_BAR 8.0     // Beats. A longer bar is taken in parts.

typedef struct span {
    double first_beat, beats, beat_seconds;
    float twos, threes; // The strength of the attacks that only that division has.
} span;

typedef NF_ARRAY(span) spans;

static double seconds_at(const nf_chart *chart, double beat)
{
    return nf_seconds(nf_chart_at_beat(chart, beat).us);
}

static double beat_at(const nf_chart *chart, double seconds)
{
    return nf_grid_beat(chart, nf_moment_at(nf_us(seconds)));
}

static float attack_at(const nf_onsets *onsets, const nf_chart *chart, const span *s, double beat)
{
    return nf_attack_clarity(onsets, seconds_at(chart, beat), fmin(0.025, s->beat_seconds / 24));
}

static void weigh_divisions(const nf_onsets *onsets, const nf_chart *chart, span *s)
{
    for (int i = 0; i < s->beats; i++) {
        const double beat = s->first_beat + i;
        for (int quarter = 1; quarter < 4; quarter++) {
            s->twos += attack_at(onsets, chart, s, beat + quarter / 4.0);
        }
        for (int third = 1; third < 3; third++) {
            s->threes += attack_at(onsets, chart, s, beat + third / 3.0);
        }
    }
}

// The median of three of its parts, so that a stop does not count.
static double beat_seconds_of(const nf_chart *chart, const span *s)
{
    double parts[3];
    for (int i = 0; i < 3; i++) {
        const double from = s->first_beat + s->beats * (i + 0.1) / 3;
        parts[i] =
            (seconds_at(chart, from + s->beats / 4) - seconds_at(chart, from)) * 4 / s->beats;
    }
    return NF_CLAMP(parts[0], fmin(parts[1], parts[2]), fmax(parts[1], parts[2]));
}

// Each step goes forward in time too, so that no tempo, however absurd, makes this slow.
static spans find_bars(const nf_onsets *onsets, const nf_chart *chart)
{
    spans bars = {0};
    double beat = fmax(0, beat_at(chart, 0));
    for (double at = 0; at < nf_seconds(onsets->length_us);) {
        const nf_bar bar = nf_grid_bar(chart, beat);
        const double part = floor(fmax(0, beat - bar.first_beat) / LONGEST_BAR) * LONGEST_BAR;
        span s = {.first_beat = bar.first_beat + part,
                  .beats = fmin(bar.beats - part, LONGEST_BAR)};
        const nf_bar last = nf_grid_bar(chart, s.first_beat + s.beats - 1.0 / NF_TICKS);
        if (last.first_beat > bar.first_beat) { // A new meter cuts it short.
            s.beats = last.first_beat - s.first_beat;
        }
        s.beat_seconds = beat_seconds_of(chart, &s);
        if (s.beat_seconds >= LEAST_SPACING) {
            weigh_divisions(onsets, chart, &s);
            NF_PUSH(bars, s);
        }
        at = fmax(seconds_at(chart, s.first_beat + s.beats), at + LEAST_SPACING);
        beat = fmax(s.first_beat + s.beats, beat_at(chart, at));
    }
    return bars;
}

// A bar is divided as its neighbours are, unless it is clearly otherwise.
static bool is_in_threes(const spans *bars, size_t index)
{
    float lead = 0;
    for (size_t i = index - NF_MIN(index, 1); i <= index + 1 && i < bars->count; i++) {
        lead += (i == index ? 3.0F : 1.0F) * (bars->items[i].threes - 1.2F * bars->items[i].twos);
    }
    return lead > 0;
}

static int finest_step(double beat_seconds, bool in_threes)
{
    int step = in_threes ? NF_TICKS / 6 : NF_TICKS / 8;
    while (step < NF_TICKS &&
           beat_seconds * step / NF_TICKS < (step < NF_TICKS / 4 ? FINE_SPACING : LEAST_SPACING)) {
        step *= step == NF_TICKS / 3 ? 3 : 2;
    }
    return step;
}

static bool is_playable(const nf_onsets *onsets, const nf_chart *chart, const nf_slots *slots,
                        nf_moment at)
{
    const double seconds = nf_seconds(at.us);
    const double earliest =
        slots->all.count ? NF_LAST(slots->all).seconds + 0.9 * LEAST_SPACING : 0;
    const bool is_warped = seconds_at(chart, at.beat + 1.0 / NF_TICKS) <= seconds;
    return seconds >= earliest && seconds + END_MARGIN <= nf_seconds(onsets->length_us) &&
           !is_warped;
}

nf_slots nf_slots_find(const nf_onsets *onsets, const nf_chart *chart)
{
    nf_slots slots = {0};
    spans bars = chart->tempo.count > 0 ? find_bars(onsets, chart) : (spans){0};
    for (size_t i = 0; i < bars.count; i++) {
        const span *s = &bars.items[i];
        nf_slot_bar bar = {slots.all.count, 0, finest_step(s->beat_seconds, is_in_threes(&bars, i)),
                           s->beat_seconds};
        for (int tick = 0; tick < lround(s->beats * NF_TICKS); tick += bar.step) {
            const nf_moment at = nf_grid_moment(chart, s->first_beat + (double)tick / NF_TICKS);
            if (is_playable(onsets, chart, &slots, at)) {
                NF_PUSH(slots.all, (nf_slot){at, nf_seconds(at.us), slots.bars.count, tick});
                bar.count++;
            }
        }
        if (bar.count > 0) {
            NF_PUSH(slots.bars, bar);
        }
    }
    free(bars.items);
    return slots;
}

void nf_slots_free(nf_slots *slots)
{
    free(slots->all.items);
    free(slots->bars.items);
    *slots = (nf_slots){0};
}
