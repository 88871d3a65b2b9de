// osu! has no beats, only a tempo from a time on, and its scrolling follows that tempo. So the
// velocities are whatever turns that speed into the chart's own.
#include "formats/osu/write.h"

#include "base/number.h"
#include "chart/scroll.h"
#include "formats/common/timing_points.h"

// What osu! allows.
#define MIN_VELOCITY 0.01
#define MAX_VELOCITY 10.0
#define MIN_BPM 1.0
#define MAX_BPM 10000.0

static double ms_of(int64_t us)
{
    return (double)us / NF_MS;
}

static void add_point(nf_timing_points *points, nf_timing_point point)
{
    point.bpm = NF_CLAMP(point.bpm, MIN_BPM, MAX_BPM);
    points->count -= points->count > 0 && NF_LAST(*points).ms >= point.ms;
    NF_PUSH(*points, point);
}

// A timing point goes wherever the tempo changes, a pause ends or the meter changes.
static nf_timing_points timing_points(const nf_chart *chart)
{
    nf_timing_points points = {0};
    const nf_beat_values *meters = &chart->timing.meters;
    size_t next_meter = 0;
    double meter = 4;
    NF_EACH (const nf_tempo_point, point, chart->tempo) {
        const double until = point == &NF_LAST(chart->tempo) ? INFINITY : point[1].beat;
        const int64_t moves_us = chart->offset_us + nf_us(point->seconds + point->stop);
        add_point(&points, (nf_timing_point){ms_of(moves_us), point->bpm, meter});
        for (;
             next_meter < meters->count && meters->items[next_meter].beat < until - NF_BEAT_EPSILON;
             next_meter++) {
            const int64_t us = nf_chart_at_beat(chart, meters->items[next_meter].beat).us;
            meter = NF_CLAMP(round(meters->items[next_meter].value), 1, 1000);
            add_point(&points, (nf_timing_point){ms_of(NF_MAX(us, moves_us)), point->bpm, meter});
        }
    }
    if (points.count == 0) {
        NF_PUSH(points, (nf_timing_point){0, 120, 4});
    }
    return points;
}

// 1 from where kiai starts and 0 from where it ends, with those that overlap joined.
static nf_velocities kiai_switches(const nf_chart *chart)
{
    nf_velocities switches = {0};
    NF_PUSH(switches, (nf_velocity){-INFINITY, 0});
    NF_EACH (const nf_kiai, kiai, chart->kiai) {
        if (ms_of(kiai->from.us) <= NF_LAST(switches).ms) {
            NF_LAST(switches).ms = fmax(NF_LAST(switches).ms, ms_of(kiai->until.us));
        } else if (kiai->until.us > kiai->from.us) {
            NF_PUSH(switches, (nf_velocity){ms_of(kiai->from.us), 1});
            NF_PUSH(switches, (nf_velocity){ms_of(kiai->until.us), 0});
        }
    }
    return switches;
}

// The chart's speed from each time on at which it, the tempo or kiai changes.
static nf_velocities wanted_speeds(const nf_chart *chart, const nf_timing_points *points,
                                   const nf_velocities *kiai)
{
    nf_scroll scroll = nf_scroll_build(chart, &chart->groups.items[0]);
    nf_velocities changes = {0};
    NF_EACH (const nf_scroll_point, point, scroll) {
        NF_PUSH(changes,
                (nf_velocity){point == scroll.items ? -INFINITY : ms_of(point->us), point->factor});
    }
    nf_velocities speeds = {0};
    const nf_timing_points no_resets = {0};
    NF_EACH (const nf_timing_point, point, *points) {
        NF_PUSH(speeds,
                (nf_velocity){point->ms, nf_velocities_at(&changes, &no_resets, point->ms)});
    }
    for (size_t i = 1; i < kiai->count; i++) {
        const double ms = kiai->items[i].ms;
        NF_PUSH(speeds, (nf_velocity){ms, nf_velocities_at(&changes, &no_resets, ms)});
    }
    for (size_t i = 1; i < changes.count; i++) {
        NF_PUSH(speeds, changes.items[i]);
    }
    nf_velocities_sort(&speeds);
    free(changes.items);
    free(scroll.items);
    return speeds;
}

static void write_line(nf_text *text, double ms, double beat_length, double meter, bool is_tempo,
                       bool is_kiai)
{
    nf_text_printf(text, "%s,%s,%d,1,0,100,%d,%d\r\n", nf_format_exact(ms).text,
                   nf_format_exact(beat_length).text, (int)meter, is_tempo, is_kiai);
}

// osu! ignores a velocity that comes before the first tempo, so that moves back by whole bars.
static void start_before(nf_timing_point *first, double ms)
{
    const double bar_ms = first->meter * 60e3 / first->bpm;
    first->ms -= bar_ms * ceil(fmax(first->ms - ms, 0) / bar_ms);
}

void nf_osu_write_timing(nf_text *text, const nf_chart *chart, nf_export *out)
{
    nf_timing_points points = timing_points(chart);
    nf_velocities kiai = kiai_switches(chart);
    nf_velocities speeds = wanted_speeds(chart, &points, &kiai);
    if (speeds.items[0].ms < points.items[0].ms) {
        start_before(&points.items[0], speeds.items[0].ms);
        free(speeds.items);
        speeds = wanted_speeds(chart, &points, &kiai);
    }
    nf_velocities by_tempo = {0};
    nf_velocities_follow_tempo(&by_tempo, &points, chart);
    const nf_timing_points no_resets = {0};
    size_t next_point = 0;
    double current = 1;
    bool was_kiai = false;
    NF_EACH (const nf_velocity, speed, speeds) {
        if (speed != &NF_LAST(speeds) && speed[1].ms == speed->ms) {
            continue;
        }
        const bool is_kiai = nf_velocities_at(&kiai, &no_resets, speed->ms) > 0;
        for (; next_point < points.count && points.items[next_point].ms <= speed->ms;
             next_point++) {
            const nf_timing_point *point = &points.items[next_point];
            was_kiai = is_kiai && next_point > 0; // The ranking criteria forbid it on the first.
            write_line(text, point->ms, 60e3 / point->bpm, point->meter, true, was_kiai);
            current = 1;
        }
        const double wanted =
            speed->multiplier / nf_velocities_at(&by_tempo, &no_resets, speed->ms);
        const double allowed = NF_CLAMP(wanted, MIN_VELOCITY, MAX_VELOCITY);
        nf_export_add_loss(
            out, fabs(allowed / wanted - 1) > 1e-6,
            "stops, reversals and extreme scroll speeds are kept to 0.01 to 10 times the usual");
        if (fabs(allowed / current - 1) > 1e-9 || is_kiai != was_kiai) {
            write_line(text, speed->ms, -100 / allowed, 4, false, is_kiai);
            was_kiai = is_kiai;
            current = allowed;
        }
    }
    free(by_tempo.items);
    free(kiai.items);
    free(speeds.items);
    free(points.items);
}
