// Retimes any chart onto StepMania's rows. Each time at which something happens is an anchor, and
// gets the row that the music's own beat suggests, so that the result still reads as rhythm.
// Wherever a row would then come too early or late, the tempo leading up to it is corrected, by no
// more than a factor of two. Anchors that are too close for that share a row, or are moved apart.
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

#define MAX_CORRECTION 2.0 // The most that a tempo is multiplied or divided by...
#define MAX_MOVE_US 6000.0 // ...unless a note would then be further than this from its time.

enum { SHORTEST_ROW_US = 100 };
enum { JUMP_US = 1000 }; // How long the field takes over the jump that a warp made.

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

static double shortest_row_us(const beat_grid *g, int64_t us)
{
    return ROW_US_AT_ONE_BPM / (segment_at(g, us)->bpm * MAX_CORRECTION);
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
    uint32_t lanes; // A bit for each that has a note's end here.
    int sounds;     // Background sounds, which each need a free lane.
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

static void add_note_anchors(anchors *all, const nf_notes *notes)
{
    NF_EACH (const nf_note, note, *notes) {
        NF_PUSH(*all, (anchor){.us = note->start.us, .lanes = 1U << note->lane});
        NF_PUSH(*all, (anchor){.us = note->end.us, .lanes = 1U << note->lane});
    }
}

static void absorb(anchor *into, const anchor *other)
{
    into->lanes |= other->lanes;
    into->sounds += other->sounds;
}

// A tempo change needs no row of its own where a note's is near enough.
static void add_tempo_anchors(anchors *all, const beat_grid *g, int64_t origin_us)
{
    const size_t count = all->count;
    size_t next = 0;
    NF_EACH (const beat_segment, p, *g) {
        const int64_t reach_us = (int64_t)shortest_row_us(g, p->us);
        while (next < count && all->items[next].us < p->us - reach_us) {
            next++;
        }
        if (p->us > origin_us && next < count && all->items[next].us > p->us + reach_us) {
            NF_PUSH(*all, (anchor){.us = p->us});
        }
    }
}

// In order, no two alike, and the first is the origin. Their rows are not yet chosen.
static anchors anchors_of(const nf_chart *chart, beat_grid *g)
{
    anchors all = {0};
    add_note_anchors(&all, &chart->notes);
    add_note_anchors(&all, &chart->fakes);
    NF_EACH (const nf_cue, cue, chart->cues) {
        NF_PUSH(all, (anchor){.us = cue->at.us, .sounds = cue->lane == NF_NO_LANE});
    }
    NF_SORT(all, by_time);
    const int64_t first_us = all.count ? all.items[0].us : NF_FOREVER;
    const int64_t origin_us = find_origin(g, NF_MIN(first_us, NF_MAX(chart->offset_us, 0)));
    add_tempo_anchors(&all, g, origin_us);
    NF_PUSH(all, (anchor){.us = origin_us});
    NF_SORT(all, by_time);
    size_t kept = 1;
    for (size_t i = 1; i < all.count; i++) {
        if (all.items[i].us == all.items[kept - 1].us) {
            absorb(&all.items[kept - 1], &all.items[i]);
        } else {
            all.items[kept++] = all.items[i];
        }
    }
    all.count = kept;
    return all;
}

static bool can_share_row(const anchor *a, const anchor *b, int keys)
{
    int cells = a->sounds + b->sounds;
    for (int lane = 0; lane < keys; lane++) {
        cells += (int)((a->lanes | b->lanes) >> lane & 1);
    }
    return (a->lanes & b->lanes) == 0 && (cells <= keys || (!b->lanes && !b->sounds));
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

typedef struct retimer {
    nf_chart *chart;
    beat_grid grid;
    nf_scroll scroll;
    nf_sm_bpm_range music; // The tempos of the grid that have been used.
    anchor last;           // The first anchor on the latest row, with all that shares that row.
    double late_us;        // How far that row is from that anchor's time.
    size_t scroll_point;   // The first that is after it.
} retimer;

// The rows from one anchor to the next.
typedef struct stretch {
    int64_t from_us, gap_us;
    int64_t from_row, rows;
    double bpm; // The music's.
} stretch;

static int64_t us_at_row(const stretch *s, int64_t row)
{
    return s->from_us + llround((double)s->gap_us * (double)row / (double)s->rows);
}

// Gives some of a stretch's rows the speed that moves the field as far as the chart did.
static void scroll_rows(retimer *r, const stretch *s, int64_t from, int64_t to)
{
    const double distance =
        nf_scroll_at(&r->scroll, us_at_row(s, to)) - nf_scroll_at(&r->scroll, us_at_row(s, from));
    const double gap_us = (double)s->gap_us;
    const double plain_us = (double)s->rows * ROW_US_AT_ONE_BPM / s->bpm;
    const bool is_visible =
        fabs(plain_us - gap_us) > fmin(INVISIBLE_FRACTION * gap_us, INVISIBLE_US);
    const double beats = nf_sm_beat(to - from) * (is_visible ? 1 : gap_us / plain_us);
    set_speed(&r->chart->groups.items[0], s->from_row + from, distance / beats);
}

// A scroll change moves no row. One that falls between two gets a speed for the row that holds it.
static void scroll_stretch(retimer *r, const stretch *s)
{
    int64_t done = 0;
    for (; r->scroll_point < r->scroll.count &&
           r->scroll.items[r->scroll_point].us <= s->from_us + s->gap_us;
         r->scroll_point++) {
        const nf_scroll_point *point = &r->scroll.items[r->scroll_point];
        const bool jumps = r->scroll_point > 0 && point[-1].us == point->us &&
                           point[-1].position != point->position;
        const double rows_per_us = (double)s->rows / (double)s->gap_us;
        const double row = fmax(0, (double)(point->us - s->from_us)) * rows_per_us;
        const int64_t edges[] = {llround(floor(row - (jumps ? JUMP_US * rows_per_us : 0))),
                                 llround(ceil(row))};
        for (size_t i = 0; i < NF_COUNT(edges); i++) {
            if (edges[i] > done && edges[i] < s->rows) {
                scroll_rows(r, s, done, edges[i]);
                done = edges[i];
            }
        }
    }
    scroll_rows(r, s, done, s->rows);
}

// As near to the grid's row as a tempo within the limits can get. `wanted_us` is the time to fill.
static int64_t choose_rows(const retimer *r, const anchor *to, double wanted_us, double row_us)
{
    const double on_grid =
        round(row_by(segment_at(&r->grid, to->us), to->us)) - (double)r->last.row;
    const double fewest = ceil(wanted_us / (row_us * MAX_CORRECTION));
    const double most = floor(wanted_us / (row_us / MAX_CORRECTION));
    return llround(fmax(1, fmin(fmax(on_grid, fewest), most)));
}

// How long to take over rows that last `plain_us` at the music's tempo.
static double corrected_us(double plain_us, double wanted_us, double gap_us)
{
    const double error_us = plain_us - wanted_us;
    if (fabs(error_us) <= NF_SM_TOLERANCE_US - 1) {
        return plain_us;
    }
    const bool is_drift = fabs(error_us) < 2 * NF_SM_TOLERANCE_US;
    const double exact_us =
        wanted_us + (is_drift ? copysign(CORRECTION_SHORTFALL_US, error_us) : 0);
    const double limited_us =
        NF_CLAMP(exact_us, plain_us / MAX_CORRECTION, plain_us * MAX_CORRECTION);
    return fmax(fmin(limited_us, wanted_us + MAX_MOVE_US), fmin(gap_us, SHORTEST_ROW_US));
}

static void place_anchor(retimer *r, anchor *to)
{
    stretch s = {.from_us = r->last.us, .gap_us = to->us - r->last.us, .from_row = r->last.row};
    s.bpm = segment_at(&r->grid, s.from_us + s.gap_us / 2)->bpm;
    const double row_us = ROW_US_AT_ONE_BPM / s.bpm;
    const double wanted_us = (double)s.gap_us - r->late_us;
    if (wanted_us < fmin(row_us / MAX_CORRECTION / 2, MAX_MOVE_US) &&
        can_share_row(&r->last, to, r->chart->keys)) {
        to->row = r->last.row;
        absorb(&r->last, to);
        return;
    }
    s.rows = choose_rows(r, to, wanted_us, row_us);
    const double plain_us = (double)s.rows * row_us;
    const double taken_us = corrected_us(plain_us, wanted_us, (double)s.gap_us);
    set_bpm(r->chart, s.from_row, s.bpm * (plain_us / taken_us));
    scroll_stretch(r, &s);
    r->music = (nf_sm_bpm_range){fmin(r->music.min, s.bpm), fmax(r->music.max, s.bpm)};
    r->late_us = taken_us - wanted_us;
    to->row = s.from_row + s.rows;
    r->last = *to;
}

static void place_anchors(retimer *r, anchors *all)
{
    r->last = all->items[0];
    r->music = (nf_sm_bpm_range){INFINITY, 0};
    set_bpm(r->chart, 0, segment_at(&r->grid, r->last.us)->bpm);
    for (size_t i = 1; i < all->count; i++) {
        place_anchor(r, &all->items[i]);
    }
}

// A tail cannot share its row with the next note in its lane, and is the better one to move.
static void separate_tails_from_heads(nf_notes *notes, const beat_grid *g)
{
    nf_note *last[NF_MAX_KEYS] = {0};
    NF_EACH (nf_note, note, *notes) {
        nf_note *before = last[note->lane];
        if (before && nf_note_is_long(before)) {
            const int64_t row_us =
                llround(ceil(fmin(shortest_row_us(g, note->start.us), MAX_MOVE_US)));
            const int64_t gap_us = NF_MIN(row_us, (note->start.us - before->start.us) / 2);
            before->end.us = NF_MIN(before->end.us, note->start.us - gap_us);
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

nf_sm_bpm_range nf_sm_retime(nf_chart *chart)
{
    retimer r = {.chart = chart,
                 .grid = beat_grid_of(chart),
                 .scroll = nf_scroll_build(chart, &chart->groups.items[0])};
    separate_tails_from_heads(&chart->notes, &r.grid);
    nf_sm_moments moments = nf_sm_moments_of(chart);
    anchors all = anchors_of(chart, &r.grid);
    nf_chart old = {.offset_us = chart->offset_us, .timing = chart->timing, .tempo = chart->tempo};
    chart->offset_us = all.items[0].us;
    chart->timing = (nf_timing){0};
    chart->tempo = (nf_tempo){0};
    chart->groups.items[0].scroll.count = 0;
    chart->scroll_bpm = 60;
    place_anchors(&r, &all);
    nf_chart_build_tempo(chart);
    NF_EACH (const nf_sm_place, place, moments) {
        const anchor key = {.us = place->at->us};
        *place->at = nf_chart_at_beat(
            chart, nf_sm_beat(all.items[NF_UPPER_BOUND(all, &key, by_time) - 1].row));
    }
    restore_meters_and_zooms(chart, &old);
    nf_chart_free(&old);
    free(all.items);
    free(r.grid.items);
    free(moments.items);
    free(r.scroll.items);
    return r.music;
}
