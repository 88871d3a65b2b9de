#include "chart/scroll.h"

// A point where the scroll factor may change. Its seconds count from beat 0 and are not yet
// rounded: at a gimmick tempo a whole screen can pass within one microsecond.
typedef struct scroll_event {
    double seconds, beat;
    enum { PAUSE, MOVE, SPEED } kind;
    double value; // The tempo for MOVE, the scroll speed for SPEED.
} scroll_event;

typedef NF_ARRAY(scroll_event) scroll_events;

static int by_seconds_then_beat(const void *left, const void *right)
{
    const scroll_event *a = left;
    const scroll_event *b = right;
    return a->seconds != b->seconds ? NF_COMPARE(a->seconds, b->seconds)
                                    : NF_COMPARE(a->beat, b->beat);
}

static bool counts_beats(const nf_chart *chart)
{
    return chart->scroll_bpm > 0 && chart->tempo.count > 0;
}

static scroll_events collect_events(const nf_chart *chart, const nf_scroll_group *group)
{
    scroll_events events = {0};
    NF_EACH (const nf_tempo_point, point, chart->tempo) {
        bool pauses = point->delay + point->stop > 0;
        if (pauses) {
            NF_PUSH(events, (scroll_event){point->seconds - point->delay, point->beat, PAUSE, 0});
        }
        if (pauses || counts_beats(chart)) {
            NF_PUSH(events,
                    (scroll_event){point->seconds + point->stop, point->beat, MOVE, point->bpm});
        }
    }
    NF_EACH (const nf_scroll_change, change, group->scroll) {
        scroll_event next = {nf_seconds(change->at.us - chart->offset_us), 0, SPEED, change->speed};
        if (!isnan(change->at.beat)) {
            next.beat = change->at.beat;
            next.seconds = nf_tempo_seconds(&chart->tempo, next.beat);
        } else if (chart->tempo.count > 0) {
            next.beat = nf_tempo_beat(&chart->tempo, next.seconds);
        }
        NF_PUSH(events, next);
    }
    NF_SORT(events, by_seconds_then_beat);
    return events;
}

typedef struct scroll_state {
    double speed, bpm;
    bool paused;
} scroll_state;

static double factor_of(const nf_chart *chart, const scroll_state *state)
{
    return state->paused
               ? 0
               : state->speed * (counts_beats(chart) ? state->bpm / chart->scroll_bpm : 1);
}

static double distance(const nf_chart *chart, const scroll_state *state, const scroll_event *from,
                       const scroll_event *to)
{
    if (counts_beats(chart)) {
        return (to->beat - from->beat) * 60 / chart->scroll_bpm * state->speed;
    }
    return (to->seconds - from->seconds) * factor_of(chart, state);
}

nf_scroll nf_scroll_build(const nf_chart *chart, const nf_scroll_group *group)
{
    nf_scroll scroll = {0};
    scroll_events events = collect_events(chart, group);
    scroll_state state = {1, chart->tempo.count ? chart->tempo.items[0].bpm : 0, false};
    double position = 0;
    NF_EACH (const scroll_event, next, events) {
        int64_t us = chart->offset_us + nf_us(next->seconds);
        if (next == events.items) { // The first point only gives the factor before any event.
            NF_PUSH(scroll, (nf_scroll_point){us, 0, factor_of(chart, &state)});
        } else {
            position += distance(chart, &state, next - 1, next);
        }
        state.speed = next->kind == SPEED ? next->value : state.speed;
        state.bpm = next->kind == MOVE ? next->value : state.bpm;
        state.paused = next->kind == SPEED ? state.paused : next->kind == PAUSE;
        NF_PUSH(scroll, (nf_scroll_point){us, position, factor_of(chart, &state)});
    }
    free(events.items);
    return scroll;
}

static int point_against_time(const void *point, const void *us)
{
    return NF_COMPARE(((const nf_scroll_point *)point)->us, *(const int64_t *)us);
}

double nf_scroll_at(const nf_scroll *scroll, int64_t us)
{
    if (scroll->count == 0) {
        return nf_seconds(us);
    }
    size_t passed = NF_UPPER_BOUND(*scroll, &us, point_against_time);
    const nf_scroll_point *point = &scroll->items[passed ? passed - 1 : 0];
    return point->position + nf_seconds(us - point->us) * point->factor;
}

static int zoom_against_time(const void *change, const void *us)
{
    return NF_COMPARE(((const nf_zoom_change *)change)->from.us, *(const int64_t *)us);
}

double nf_zoom_at(const nf_scroll_group *group, int64_t us)
{
    size_t passed = NF_UPPER_BOUND(group->zoom, &us, zoom_against_time);
    if (passed == 0) {
        return 1;
    }
    const nf_zoom_change *change = &group->zoom.items[passed - 1];
    if (us >= change->until.us) {
        return change->factor;
    }
    double before = passed > 1 ? change[-1].factor : 1;
    double progress = (double)(us - change->from.us) / (double)(change->until.us - change->from.us);
    return before + (change->factor - before) * progress;
}
