#include "chart/tempo.h"

#include <assert.h>

static int by_beat(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_beat_value *)a)->beat, ((const nf_beat_value *)b)->beat);
}

void nf_timing_sort(nf_timing *timing)
{
    NF_SORT(timing->bpms, by_beat);
    NF_SORT(timing->stops, by_beat);
    NF_SORT(timing->delays, by_beat);
    NF_SORT(timing->warps, by_beat);
    NF_SORT(timing->meters, by_beat);
}

void nf_timing_free(nf_timing *timing)
{
    free(timing->bpms.items);
    free(timing->stops.items);
    free(timing->delays.items);
    free(timing->warps.items);
    free(timing->meters.items);
    *timing = (nf_timing){0};
}

// The next unread entry of a timing list.
typedef struct cursor {
    const nf_beat_values *list;
    size_t next;
} cursor;

static double next_beat(const cursor *p)
{
    return p->next < p->list->count ? p->list->items[p->next].beat : INFINITY;
}

static bool pop_at(cursor *p, double beat, double *value)
{
    if (p->next == p->list->count || next_beat(p) > beat + NF_BEAT_EPSILON) {
        return false;
    }
    *value = p->list->items[p->next++].value;
    return true;
}

static double pop_sum_at(cursor *p, double beat)
{
    double sum = 0;
    for (double value; pop_at(p, beat, &value);) {
        sum += value;
    }
    return sum;
}

static double seconds_after(const nf_tempo_point *point, double beat)
{
    return point->seconds + point->stop +
           (point->warped ? 0 : (beat - point->beat) * 60 / point->bpm);
}

nf_tempo nf_tempo_build(const nf_timing *sorted_timing)
{
    nf_tempo tempo = {0};
    if (sorted_timing->bpms.count == 0) {
        return tempo;
    }
    cursor bpms = {&sorted_timing->bpms, 0};
    cursor stops = {&sorted_timing->stops, 0};
    cursor delays = {&sorted_timing->delays, 0};
    cursor warps = {&sorted_timing->warps, 0};
    double bpm = sorted_timing->bpms.items[0].value;
    double warp_end = -INFINITY;
    double zero = 0; // When beat 0 is reached. It always gets a point, so that this can be found.
    for (double beat = -INFINITY;;) {
        double reached = beat + NF_BEAT_EPSILON;
        beat = fmin(fmin(next_beat(&bpms), next_beat(&stops)),
                    fmin(next_beat(&delays), next_beat(&warps)));
        beat =
            fmin(beat, fmin(warp_end > reached ? warp_end : INFINITY, 0 > reached ? 0 : INFINITY));
        if (beat == INFINITY) {
            break;
        }
        while (pop_at(&bpms, beat, &bpm)) { // The last one on a beat wins.
        }
        for (double length; pop_at(&warps, beat, &length);) {
            warp_end = fmax(warp_end, beat + length);
        }
        double arrival = tempo.count ? seconds_after(&NF_LAST(tempo), beat) : 0;
        double delay = pop_sum_at(&delays, beat);
        zero = fabs(beat) <= NF_BEAT_EPSILON ? arrival : zero;
        NF_PUSH(tempo, (nf_tempo_point){beat, arrival + delay, delay, pop_sum_at(&stops, beat), bpm,
                                        warp_end > beat + NF_BEAT_EPSILON});
    }
    NF_EACH (nf_tempo_point, point, tempo) {
        point->seconds -= zero;
    }
    return tempo;
}

static int point_against_beat(const void *point, const void *beat)
{
    return NF_COMPARE(((const nf_tempo_point *)point)->beat,
                      *(const double *)beat + NF_BEAT_EPSILON);
}

static int point_against_seconds(const void *item, const void *seconds)
{
    const nf_tempo_point *point = item;
    return NF_COMPARE(point->seconds - point->delay, *(const double *)seconds);
}

double nf_tempo_seconds(const nf_tempo *tempo, double beat)
{
    assert(tempo->count > 0);
    size_t passed = NF_UPPER_BOUND(*tempo, &beat, point_against_beat);
    const nf_tempo_point *point = &tempo->items[passed ? passed - 1 : 0];
    if (passed == 0) {
        return point->seconds - point->delay + (beat - point->beat) * 60 / point->bpm;
    }
    return beat <= point->beat + NF_BEAT_EPSILON ? point->seconds : seconds_after(point, beat);
}

double nf_tempo_beat(const nf_tempo *tempo, double seconds)
{
    assert(tempo->count > 0);
    size_t passed = NF_UPPER_BOUND(*tempo, &seconds, point_against_seconds);
    const nf_tempo_point *point = &tempo->items[passed ? passed - 1 : 0];
    double moving = passed ? fmax(0, seconds - point->seconds - point->stop)
                           : seconds - (point->seconds - point->delay);
    return point->beat + moving * point->bpm / 60;
}
