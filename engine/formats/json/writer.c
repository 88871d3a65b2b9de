#include "formats/json/writer.h"

enum { MAX_PARTS = 1920 }; // Of a beat, in a fraction that is still worth reading.

typedef struct fraction {
    double numerator, denominator;
} fraction;

// The simplest fraction that equals `value` to within rounding, by continued fractions. If there is
// none, it is the value itself, over 1.
static fraction nearest_fraction(double value)
{
    fraction before = {1, 0};
    fraction now = {floor(value), 1};
    for (double rest = value - now.numerator; now.denominator <= MAX_PARTS;) {
        if (fabs(now.numerator / now.denominator - value) <= NF_BEAT_EPSILON / 100) {
            return now;
        }
        const double term = floor(1 / rest);
        const fraction next = {term * now.numerator + before.numerator,
                               term * now.denominator + before.denominator};
        rest = 1 / rest - term;
        before = now;
        now = next;
    }
    return (fraction){value, 1};
}

static double snap_to_fraction(double beat)
{
    const fraction nearest = nearest_fraction(beat);
    return nearest.numerator / nearest.denominator;
}

void nf_write_beat(nf_json_writer *out, const char *key, double beat)
{
    const fraction f = nearest_fraction(beat);
    if (fmod(1000, f.denominator) == 0 || f.numerator / f.denominator != beat) {
        nf_write_exact(out, key, beat);
        return;
    }
    const double part = fmod(fabs(f.numerator), f.denominator);
    char *text = fabs(beat) < 1
                     ? nf_string_printf("%.0f/%.0f", f.numerator, f.denominator)
                     : nf_string_printf("%.0f %.0f/%.0f", trunc(beat), part, f.denominator);
    nf_write_text(out, key, text);
    free(text);
}

void nf_write_time(nf_json_writer *out, const char *key, int64_t us)
{
    nf_write_number(out, key, nf_seconds(us), us % NF_SECOND ? 6 : 0);
}

void nf_write_extras(nf_json_writer *out, const char *members)
{
    for (const char *end; (end = strchr(members, '\n')); members = end + 1) {
        nf_write_verbatim(out, NULL, members, (size_t)(end - members));
    }
}

static bool beat_matches(const nf_chart *chart, double beat, nf_moment moment)
{
    return chart->tempo.count > 0 && fabs(beat) <= NF_MAX_BEAT &&
           llabs(moment.us) <= NF_MAX_TIME_US && nf_chart_at_beat(chart, beat).us == moment.us;
}

// A start and length in beats, as the reader will add them. `length` is NAN if it must go in
// seconds.
typedef struct beat_range {
    double beat, length;
} beat_range;

static beat_range in_beats(const nf_chart *chart, nf_moment from, nf_moment until)
{
    const double snapped = snap_to_fraction(from.beat);
    const double beat = beat_matches(chart, snapped, from) ? snapped : from.beat;
    if (!beat_matches(chart, beat, from)) {
        return (beat_range){NAN, NAN};
    }
    const double length = until.beat - beat;
    const double tries[] = {until.us <= from.us ? 0 : snap_to_fraction(length), length,
                            nextafter(length, INFINITY), nextafter(length, 0)};
    for (size_t i = 0; i < NF_COUNT(tries); i++) {
        if (until.us <= from.us || beat_matches(chart, beat + tries[i], until)) {
            return (beat_range){beat, tries[i]};
        }
    }
    return (beat_range){NAN, NAN};
}

static int64_t within_limit(int64_t us)
{
    return NF_CLAMP(us, -NF_MAX_TIME_US, NF_MAX_TIME_US);
}

double nf_write_start(nf_json_writer *out, const nf_chart *chart, nf_moment from, nf_moment until)
{
    const beat_range beats = in_beats(chart, from, until);
    if (isnan(beats.length)) {
        nf_write_time(out, "time", within_limit(from.us));
        return nf_seconds(from.us);
    }
    nf_write_beat(out, "beat", beats.beat);
    return beats.beat;
}

void nf_write_length(nf_json_writer *out, const nf_chart *chart, nf_moment from, nf_moment until)
{
    if (until.us <= from.us) {
        return;
    }
    const beat_range beats = in_beats(chart, from, until);
    if (isnan(beats.length)) {
        nf_write_time(out, "length", within_limit(until.us) - within_limit(from.us));
    } else {
        nf_write_beat(out, "length", beats.length);
    }
}
