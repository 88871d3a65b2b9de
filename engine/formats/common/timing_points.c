#include "formats/common/timing_points.h"

#include "formats/common/main_tempo.h"

#define MAX_MS (NF_MAX_HOURS * 3600e3)
#define DEFAULT_BPM 120.0

// Bar lines keep to the tempos that today's osu! allows; scrolling does not. A slower tempo would
// put two points on one beat and lose the time between them, and a faster asks for endless lines.
#define MIN_BAR_BPM 1.0
#define MAX_BAR_BPM 10000.0
#define MAX_METER 1e6

// Still a teleport, and leaves a double enough digits to place the notes that come after it.
#define MAX_SPEED 1e9
#define INFINITE_TEMPO_SPEED 128.0 // Quaver's choice.

// An initial speed starts this long before the song, so that it covers any lead-in.
#define LEAD_IN_MS 60e3
// A distance, in milliseconds of plain scrolling, that is well under a pixel.
#define INVISIBLE_MS 0.05

static int point_by_time(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_timing_point *)a)->ms, ((const nf_timing_point *)b)->ms);
}

static int velocity_by_time(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_velocity *)a)->ms, ((const nf_velocity *)b)->ms);
}

void nf_timing_points_sort(nf_timing_points *points)
{
    NF_SORT(*points, point_by_time);
}

void nf_velocities_sort(nf_velocities *velocities)
{
    NF_SORT(*velocities, velocity_by_time);
}

static size_t points_reached(const nf_timing_points *points, double ms)
{
    return NF_UPPER_BOUND(*points, &(nf_timing_point){.ms = ms}, point_by_time);
}

double nf_timing_points_bpm_at(const nf_timing_points *points, double ms)
{
    size_t reached = points_reached(points, fmax(ms, points->items[0].ms));
    return points->items[reached - 1].bpm;
}

double nf_velocities_at(const nf_velocities *velocities, const nf_timing_points *points, double ms)
{
    size_t passed = NF_UPPER_BOUND(*velocities, &(nf_velocity){.ms = ms}, velocity_by_time);
    if (passed == 0) {
        return 1;
    }
    const nf_velocity *latest = &velocities->items[passed - 1];
    size_t reached = points_reached(points, ms);
    return reached > 0 && points->items[reached - 1].ms > latest->ms ? 1 : latest->multiplier;
}

static double within_limit(double ms)
{
    return NF_CLAMP(ms, -MAX_MS, MAX_MS);
}

void nf_timing_points_to_tempo(const nf_timing_points *points, nf_chart *chart)
{
    nf_timing *timing = &chart->timing;
    int64_t previous_us = 0;
    double beat = 0;
    NF_EACH (const nf_timing_point, point, *points) {
        int64_t us = nf_moment_at_ms(within_limit(point->ms)).us;
        if (point == points->items) {
            chart->offset_us = us;
        } else if (us > previous_us) {
            beat += nf_seconds(us - previous_us) * NF_LAST(timing->bpms).value / 60;
        } else { // It replaces the point before it.
            timing->bpms.count--;
            timing->meters.count--;
        }
        double bpm = NF_CLAMP(fabs(point->bpm), MIN_BAR_BPM, MAX_BAR_BPM);
        double meter = point->meter >= 1 ? fmin(point->meter, MAX_METER) : 4;
        NF_PUSH(timing->bpms, (nf_beat_value){beat, bpm});
        NF_PUSH(timing->meters, (nf_beat_value){beat, meter}); // Even the same one starts a bar.
        previous_us = us;
    }
    nf_chart_build_tempo(chart);
}

// Beat lengths that are equal to three decimals count as one.
static int by_beat_length(const void *a, const void *b)
{
    return NF_COMPARE(round(60e6 / ((const nf_tempo_span *)a)->bpm),
                      round(60e6 / ((const nf_tempo_span *)b)->bpm));
}

static double base_bpm(const nf_timing_points *points, double end_ms)
{
    nf_tempo_spans spans = {0};
    NF_EACH (const nf_timing_point, point, *points) {
        double from = point == points->items ? 0 : fmax(point->ms, 0);
        double until = point == &NF_LAST(*points) ? end_ms : fmin(point[1].ms, end_ms);
        if (point->bpm > 0 && isfinite(point->bpm)) {
            NF_PUSH(spans, (nf_tempo_span){point->bpm, fmax(until - from, 0)});
        }
    }
    return nf_main_tempo(spans, by_beat_length, DEFAULT_BPM);
}

static double end_of_notes_ms(const nf_chart *chart)
{
    int64_t end_us = 0;
    NF_EACH (const nf_note, note, chart->notes) {
        end_us = NF_MAX(end_us, note->end.us);
    }
    return (double)end_us / NF_MS;
}

static double clamp_speed(double speed)
{
    return NF_CLAMP(speed, -MAX_SPEED, MAX_SPEED);
}

void nf_velocities_follow_tempo(nf_velocities *velocities, const nf_timing_points *points,
                                const nf_chart *chart)
{
    if (points->count == 0) {
        return;
    }
    // The speed may change wherever either list has an entry.
    nf_velocities speeds = {0};
    NF_PUSH(speeds, (nf_velocity){.ms = -INFINITY});
    NF_EACH (const nf_timing_point, point, *points) {
        NF_PUSH(speeds, (nf_velocity){.ms = point->ms});
    }
    NF_EACH (const nf_velocity, velocity, *velocities) {
        NF_PUSH(speeds, *velocity);
    }
    nf_velocities_sort(&speeds);

    double base = base_bpm(points, end_of_notes_ms(chart));
    NF_EACH (nf_velocity, speed, speeds) {
        double bpm = nf_timing_points_bpm_at(points, speed->ms);
        double multiplier = nf_velocities_at(velocities, points, speed->ms);
        speed->multiplier =
            isinf(bpm) ? INFINITE_TEMPO_SPEED : clamp_speed(multiplier) * clamp_speed(bpm / base);
    }
    free(velocities->items);
    *velocities = speeds;
}

// A teleport is a huge speed for a very short time, such as 1/64 ms. Rounding that time to
// microseconds would change how far it goes, so the speed makes up the difference.
static double keep_distance(double speed, double exact_ms, int64_t rounded_us)
{
    double rounded_ms = (double)rounded_us / NF_MS;
    bool is_visible = fabs(speed * (exact_ms - rounded_ms)) > INVISIBLE_MS;
    return is_visible ? clamp_speed(speed * exact_ms / rounded_ms) : speed;
}

void nf_velocities_to_scroll(const nf_velocities *velocities, nf_scroll_group *group)
{
    int64_t until_us = -NF_FOREVER;
    double current = 1;
    NF_EACH (const nf_velocity, velocity, *velocities) {
        double until = velocity == &NF_LAST(*velocities) ? MAX_MS : within_limit(velocity[1].ms);
        double from =
            within_limit(isinf(velocity->ms) ? fmin(until, 0) - LEAD_IN_MS : velocity->ms);
        int64_t from_us = NF_MAX(nf_moment_at_ms(from).us, until_us);
        if (until <= from || from_us > NF_MAX_TIME_US) {
            continue;
        }
        until_us = NF_MAX(nf_moment_at_ms(until).us, from_us + 1);
        double speed =
            keep_distance(clamp_speed(velocity->multiplier), until - from, until_us - from_us);
        if (speed != current) {
            NF_PUSH(group->scroll, (nf_scroll_change){nf_moment_at(from_us), speed});
            current = speed;
        }
    }
}
