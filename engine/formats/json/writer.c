#include "formats/json/writer.h"

enum { MAX_PARTS = 1920 }; // Of a beat, in a fraction that is still worth reading.

typedef struct fraction {
    double above, below;
} fraction;

// The simplest fraction that only rounding tells from `value`, by continued fractions. If there is
// none, it is the value itself, over 1.
static fraction nearest_fraction(double value)
{
    fraction before = {1, 0};
    fraction now = {floor(value), 1};
    for (double rest = value - now.above; now.below <= MAX_PARTS;) {
        if (fabs(now.above / now.below - value) <= NF_BEAT_EPSILON / 100) {
            return now;
        }
        const double term = floor(1 / rest);
        const fraction next = {term * now.above + before.above, term * now.below + before.below};
        rest = 1 / rest - term;
        before = now;
        now = next;
    }
    return (fraction){value, 1};
}

static double tidied(double beat)
{
    const fraction nearest = nearest_fraction(beat);
    return nearest.above / nearest.below;
}

void nf_write_beat(nf_json_writer *out, const char *key, double beat)
{
    const fraction f = nearest_fraction(beat);
    if (fmod(1000, f.below) == 0 || f.above / f.below != beat) {
        nf_write_exact(out, key, beat);
        return;
    }
    const double part = fmod(fabs(f.above), f.below);
    char *text = fabs(beat) < 1 ? nf_string_printf("%.0f/%.0f", f.above, f.below)
                                : nf_string_printf("%.0f %.0f/%.0f", trunc(beat), part, f.below);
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

static bool leads_to(const nf_chart *chart, double beat, nf_moment moment)
{
    return chart->tempo.count > 0 && fabs(beat) <= NF_MAX_BEAT &&
           llabs(moment.us) <= NF_MAX_TIME_US && nf_chart_at_beat(chart, beat).us == moment.us;
}

// A stretch in beats, as the reader will add it up. `length` is NAN if it must go in seconds.
typedef struct stretch {
    double beat, length;
} stretch;

static stretch in_beats(const nf_chart *chart, nf_moment from, nf_moment until)
{
    const double tidy = tidied(from.beat);
    const double beat = leads_to(chart, tidy, from) ? tidy : from.beat;
    if (!leads_to(chart, beat, from)) {
        return (stretch){NAN, NAN};
    }
    const double length = until.beat - beat;
    const double tries[] = {until.us <= from.us ? 0 : tidied(length), length,
                            nextafter(length, INFINITY), nextafter(length, 0)};
    for (size_t i = 0; i < NF_COUNT(tries); i++) {
        if (until.us <= from.us || leads_to(chart, beat + tries[i], until)) {
            return (stretch){beat, tries[i]};
        }
    }
    return (stretch){NAN, NAN};
}

static int64_t within_limit(int64_t us)
{
    return NF_CLAMP(us, -NF_MAX_TIME_US, NF_MAX_TIME_US);
}

double nf_write_start(nf_json_writer *out, const nf_chart *chart, nf_moment from, nf_moment until)
{
    const stretch beats = in_beats(chart, from, until);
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
    const stretch beats = in_beats(chart, from, until);
    if (isnan(beats.length)) {
        nf_write_time(out, "length", within_limit(until.us) - within_limit(from.us));
    } else {
        nf_write_beat(out, "length", beats.length);
    }
}
