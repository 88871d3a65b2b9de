// Retimes any chart onto StepMania's rows. Each time at which something happens is an anchor, and
// gets the row that the music's own beat suggests, so that the result still reads as rhythm.
// Wherever a row would then come too early or late, the tempo leading up to it is corrected.
#include "formats/stepmania/writer.h"

#include "chart/scroll.h"

#define DEFAULT_BPM 120.0
#define ROW_US_AT_ONE_BPM (60e6 / NF_SM_ROWS_PER_BEAT)
// A correction stops this far short of exact. Times rounded to milliseconds lie about as far to
// either side of the beat, so one or two corrections then serve for them all.
#define CORRECTION_SHORTFALL_US 500.0
// A correction below both of these is not worth a scroll change to hide.
#define INVISIBLE_FRACTION 0.02
#define INVISIBLE_US 2000.0

enum { TAIL_GAP_US = 200, SHORTEST_ROW_US = 100 };
enum { JUMP_US = 1000 }; // How long the field takes ownership of the jump that a warp made.

// ---- The beat grid: the music's beat, with no pauses, warps or gimmick tempos

typedef struct beat_segment {
    int64_t us;
    double row, bpm;
} beat_segment;

typedef NF_ARRAY(beat_segment) beat_grid;

static double row_by(const beat_segment *p, int64_t us)
{
    return p->row + (double)(us - p->us) * p->bpm / ROW_US_AT_ONE_BPM;
}

static int segment_against_time(const void *item, const void *us)
{
    return NF_COMPARE(((const beat_segment *)item)->us, *(const int64_t *)us);
}

static const beat_segment *segment_at(const beat_grid *g, int64_t us)
{
    const size_t passed = NF_UPPER_BOUND(*g, &us, segment_against_time);
    return &g->items[passed ? passed - 1 : 0];
}

static int meter_against_beat(const void *meter, const void *beat)
{
    return NF_COMPARE(((const nf_beat_value *)meter)->beat,
                      *(const double *)beat + NF_BEAT_EPSILON);
}

// The first row from about `row` on that is as far into a beat as `beat` is.
static double in_phase(const nf_chart *chart, double row, double beat)
{
    const size_t passed = NF_UPPER_BOUND(chart->timing.meters, &beat, meter_against_beat);
    const double bar = passed ? chart->timing.meters.items[passed - 1].beat : 0;
    const double phase = round(fmod(beat - bar, 1) * NF_SM_ROWS_PER_BEAT);
    return phase + ceil((row - phase - 1) / NF_SM_ROWS_PER_BEAT) * NF_SM_ROWS_PER_BEAT;
}

// A tempo that does not last two beats has no rhythm to keep.
static beat_grid beat_grid_of(const nf_chart *chart)
{
    beat_grid g = {0};
    NF_EACH (const nf_tempo_point, point, chart->tempo) {
        const bool lasts = point == &NF_LAST(chart->tempo) || point[1].beat - point->beat >= 2;
        if (lasts && !point->warped && nf_sm_is_sensible(point->bpm)) {
            const int64_t us = chart->offset_us + nf_us(point->seconds + point->stop);
            const double row =
                g.count ? row_by(&NF_LAST(g), us) : point->beat * NF_SM_ROWS_PER_BEAT;
            NF_PUSH(g, (beat_segment){us, in_phase(chart, row, point->beat), point->bpm});
        }
    }
    if (g.count == 0) {
        NF_PUSH(g, (beat_segment){chart->offset_us, 0, DEFAULT_BPM});
    }
    return g;
}

// ---- Anchors

typedef struct anchor {
    int64_t us;
    int64_t row;
} anchor;

typedef NF_ARRAY(anchor) anchors;

static int by_time(const void *a, const void *b)
{
    return NF_COMPARE(((const anchor *)a)->us, ((const anchor *)b)->us);
}

// The start of a measure that is no later than anything in the chart. Renumbers the grid from
// there.
static int64_t find_origin(beat_grid *g, int64_t first_us)
{
    const beat_segment *p = segment_at(g, first_us);
    const double row = floor(row_by(p, first_us) / NF_SM_ROWS_PER_MEASURE) * NF_SM_ROWS_PER_MEASURE;
    const int64_t us = p->us + llround((row - p->row) * ROW_US_AT_ONE_BPM / p->bpm);
    NF_EACH (beat_segment, each, *g) {
        each->row -= row;
    }
    return NF_CLAMP(us, -NF_MAX_TIME_US, first_us);
}

// In order, no two alike, and the first is the origin.
static anchors anchors_of(const nf_sm_moments *moments, beat_grid *g, const nf_scroll *scroll,
                          int64_t offset_us)
{
    anchors all = {0};
    int64_t first_us = NF_MAX(offset_us, 0);
    int64_t last_us = -NF_FOREVER;
    NF_EACH (const nf_sm_place, place, *moments) {
        NF_PUSH(all, (anchor){place->at->us, 0});
        first_us = NF_MIN(first_us, place->at->us);
        last_us = NF_MAX(last_us, place->at->us);
    }
    const int64_t origin_us = find_origin(g, first_us);
    NF_PUSH(all, (anchor){origin_us, 0});
    NF_EACH (const beat_segment, p, *g) {
        NF_PUSH(all, (anchor){p->us, 0});
    }
    NF_EACH (const nf_scroll_point, point, *scroll) {
        if (point > scroll->items && point[-1].us == point->us &&
            point[-1].position != point->position) {
            NF_PUSH(all, (anchor){point->us - JUMP_US, 0});
        }
        NF_PUSH(all, (anchor){point->us, 0});
    }
    NF_SORT(all, by_time);
    all.items[0].us = origin_us; // Whatever was there is no later.
    size_t kept = 1;
    NF_EACH (const anchor, next, all) {
        if (next->us > all.items[kept - 1].us && next->us <= last_us) {
            const int64_t row = llround(row_by(segment_at(g, next->us), next->us));
            all.items[kept] = (anchor){next->us, NF_MAX(row, all.items[kept - 1].row + 1)};
            kept++;
        }
    }
    all.count = kept;
    return all;
}

// ---- The new timing

static void set_bpm(nf_chart *chart, int64_t row, double bpm)
{
    if (chart->timing.bpms.count == 0 || NF_LAST(chart->timing.bpms).value != bpm) {
        nf_sm_set(&chart->timing.bpms, row, bpm);
    }
}

// With a `scroll_bpm` of 60, a speed is the seconds of plain scrolling in one beat.
static void set_speed(nf_scroll_group *group, int64_t row, double speed)
{
    if (group->scroll.count == 0 ||
        fabs(NF_LAST(group->scroll).speed - speed) > 1e-6 * fabs(speed)) {
        NF_PUSH(group->scroll, (nf_scroll_change){{0, nf_sm_beat(row)}, speed});
    }
}

static void join_anchors(nf_chart *chart, const anchors *all, const beat_grid *g,
                         const nf_scroll *scroll)
{
    set_bpm(chart, 0, segment_at(g, all->items[0].us)->bpm);
    double late_us = 0; // How far the last anchor's row is from its time.
    for (const anchor *from = all->items; from < &NF_LAST(*all); from++) {
        const anchor *to = from + 1;
        const double bpm = segment_at(g, from->us)->bpm;
        const double rows = (double)(to->row - from->row);
        const double gap_us = (double)(to->us - from->us);
        const double plain_us = rows * ROW_US_AT_ONE_BPM / bpm;
        const double would_be_late_us = late_us + plain_us - gap_us;
        double taken_us = plain_us;
        if (fabs(would_be_late_us) > NF_SM_TOLERANCE_US - 1) {
            const bool is_drift = fabs(would_be_late_us) < 2 * NF_SM_TOLERANCE_US;
            taken_us = gap_us - late_us +
                       (is_drift ? copysign(CORRECTION_SHORTFALL_US, would_be_late_us) : 0);
            taken_us = fmax(taken_us, fmin(gap_us, SHORTEST_ROW_US));
        }
        late_us += taken_us - gap_us;
        set_bpm(chart, from->row, taken_us == plain_us ? bpm : bpm * plain_us / taken_us);
        const double distance = nf_scroll_at(scroll, to->us) - nf_scroll_at(scroll, from->us);
        const bool is_visible =
            fabs(plain_us - gap_us) > fmin(INVISIBLE_FRACTION * gap_us, INVISIBLE_US);
        const double beats = is_visible ? rows / NF_SM_ROWS_PER_BEAT : gap_us * bpm / 60e6;
        set_speed(&chart->groups.items[0], from->row, distance / beats);
    }
}

// A tail cannot share its row with the next note in its lane.
static void separate_tails_from_heads(nf_notes *notes)
{
    nf_note *last[NF_MAX_KEYS] = {0};
    NF_EACH (nf_note, note, *notes) {
        nf_note *before = last[note->lane];
        if (before && before->end.us == note->start.us) {
            before->end.us -= NF_MIN(TAIL_GAP_US, (before->end.us - before->start.us) / 2);
        }
        last[note->lane] = note;
    }
}

// Bars and zooms keep their times.
static void restore_meters_and_zooms(nf_chart *chart, const nf_chart *old)
{
    NF_EACH (const nf_beat_value, meter, old->timing.meters) {
        if (old->tempo.count > 0) {
            const nf_moment at = nf_moment_at(nf_chart_at_beat(old, meter->beat).us);
            nf_sm_set(&chart->timing.meters, nf_sm_nearest_row(chart, at), meter->value);
        }
    }
    NF_EACH (nf_zoom_change, change, chart->groups.items[0].zoom) {
        change->from.beat = change->until.beat = NAN;
    }
}

void nf_sm_retime(nf_chart *chart)
{
    separate_tails_from_heads(&chart->notes);
    nf_scroll scroll = nf_scroll_build(chart, &chart->groups.items[0]);
    nf_sm_moments moments = nf_sm_moments_of(chart);
    beat_grid g = beat_grid_of(chart);
    anchors all = anchors_of(&moments, &g, &scroll, chart->offset_us);
    nf_chart old = {.offset_us = chart->offset_us, .timing = chart->timing, .tempo = chart->tempo};
    chart->offset_us = all.items[0].us;
    chart->timing = (nf_timing){0};
    chart->tempo = (nf_tempo){0};
    chart->groups.items[0].scroll.count = 0;
    chart->scroll_bpm = 60;
    join_anchors(chart, &all, &g, &scroll);
    nf_chart_build_tempo(chart);
    NF_EACH (const nf_sm_place, place, moments) {
        const anchor key = {place->at->us, 0};
        *place->at = nf_chart_at_beat(
            chart, nf_sm_beat(all.items[NF_UPPER_BOUND(all, &key, by_time) - 1].row));
    }
    restore_meters_and_zooms(chart, &old);
    nf_chart_free(&old);
    free(all.items);
    free(g.items);
    free(moments.items);
    free(scroll.items);
}
