#include "protocol/packed.h"

#include "base/number.h"

#include <inttypes.h>
#include <locale.h>

static const char types[] = "thrml"; // In the order of nf_note_type.

// Play can start before a chart's first note, and end after its last.
#define MAX_US (2 * NF_MAX_TIME_US)

char *nf_pack_notes(const nf_notes *notes, int64_t zero_us)
{
    nf_text text = {0};
    nf_text_add(&text, "");
    NF_EACH (const nf_note, note, *notes) {
        nf_text_printf(&text, "%s%" PRId64 "%c%d", text.count ? " " : "", note->start.us - zero_us,
                       types[note->type], note->lane);
        if (nf_note_is_long(note)) {
            nf_text_printf(&text, "+%" PRId64, note->end.us - note->start.us);
        }
        zero_us = note->start.us;
    }
    return text.items;
}

char *nf_pack_inputs(const nf_input *inputs, size_t count, int64_t zero_us)
{
    nf_text text = {0};
    nf_text_add(&text, "");
    for (size_t i = 0; i < count; i++) {
        nf_text_printf(&text, "%s%" PRId64 "%c%d", i ? " " : "", inputs[i].time_us - zero_us,
                       inputs[i].down ? '+' : '-', inputs[i].lane);
        zero_us = inputs[i].time_us;
    }
    return text.items;
}

char *nf_pack_tempo(const nf_tempo *tempo)
{
    nf_text text = {0};
    nf_text_add(&text, "");
    NF_EACH (const nf_tempo_point, point, *tempo) {
        const double values[] = {point->beat, point->seconds, point->delay, point->stop,
                                 point->bpm};
        for (size_t i = 0; i < NF_COUNT(values); i++) {
            nf_text_printf(&text, "%s%s", text.count ? " " : "", nf_format_exact(values[i]).text);
        }
    }
    return text.items;
}

// ---- Unpacking

// A key costs the judge a look at each note near it in its lane, so neither may be without bound.
#define BURST_US (2 * NF_SECOND)
enum { MAX_BURST_NOTES = 1000, MAX_BURST_KEYS = 2 * MAX_BURST_NOTES };

typedef struct burst {
    int64_t start_us;
    int count;
} burst;

// Returns how many the burst now has.
static int add_to_burst(burst *lane, int64_t us)
{
    if (lane->count == 0 || us - lane->start_us >= BURST_US) {
        *lane = (burst){us, 0};
    }
    return ++lane->count;
}

static bool scan_integer(const char **at, int64_t low, int64_t high, int64_t *out)
{
    char *end;
    *out = strtoll(*at, &end, 10);
    const bool ok = end > *at && *out >= low && *out <= high;
    *at = end;
    return ok;
}

// Only the first time may step back.
static bool scan_time(const char **at, bool is_first, int64_t *us)
{
    int64_t step;
    if (!scan_integer(at, is_first ? -2 * MAX_US : 0, 2 * MAX_US, &step)) {
        return false;
    }
    *us += step;
    return llabs(*us) <= MAX_US;
}

// One of `symbols`, and then a lane.
static bool scan_lane(const char **at, const char *symbols, int keys, uint8_t *symbol,
                      uint8_t *lane)
{
    const char *found = **at ? strchr(symbols, *(*at)++) : NULL;
    int64_t number;
    if (!found || !nf_is_digit(**at) || !scan_integer(at, 0, keys - 1, &number)) {
        return false;
    }
    *symbol = (uint8_t)(found - symbols);
    *lane = (uint8_t)number;
    return true;
}

static bool scan_note(const char **at, int keys, int64_t *us, nf_note *note)
{
    int64_t length = 0;
    if (!scan_time(at, false, us) || !scan_lane(at, types, keys, &note->type, &note->lane) ||
        (nf_note_is_long(note) && !scan_integer(at, 1, MAX_US - *us, &length))) {
        return false;
    }
    note->start = nf_moment_at(*us);
    note->end = nf_moment_at(*us + length);
    return **at == ' ' || !**at;
}

const char *nf_unpack_notes(const char *text, int keys, int64_t zero_us, nf_notes *out)
{
    burst bursts[NF_MAX_KEYS] = {0};
    int64_t free_from_us[NF_MAX_KEYS];
    for (int lane = 0; lane < NF_MAX_KEYS; lane++) {
        free_from_us[lane] = -NF_FOREVER;
    }
    while (text && *text) {
        nf_note note = {0};
        if (out->count == NF_MAX_ONLINE_NOTES) {
            return "the chart has more notes than the limit of 100,000";
        }
        if (!scan_note(&text, keys, &zero_us, &note)) {
            return "a note is malformed, or is outside the chart's lanes or times";
        }
        if (note.start.us < free_from_us[note.lane] ||
            (out->count > 0 && nf_note_order(&NF_LAST(*out), &note) >= 0)) {
            return "the notes overlap, or are out of order";
        }
        if (add_to_burst(&bursts[note.lane], note.start.us) > MAX_BURST_NOTES) {
            return "a lane has more notes in 2 seconds than the limit of 1,000";
        }
        free_from_us[note.lane] = note.end.us;
        NF_PUSH(*out, note);
    }
    return NULL;
}

const char *nf_unpack_inputs(const char *text, int keys, int64_t zero_us, nf_inputs *out)
{
    burst bursts[NF_MAX_KEYS] = {0};
    for (bool is_first = true; text && *text; is_first = false) {
        uint8_t down;
        uint8_t lane;
        if (out->count == NF_MAX_ONLINE_KEYS) {
            return "the play has more key events than the limit of 400,000";
        }
        if (!scan_time(&text, is_first, &zero_us) || !scan_lane(&text, "-+", keys, &down, &lane) ||
            (*text && *text != ' ')) {
            return "a key event is malformed, out of order, or outside the chart's lanes or times";
        }
        if (add_to_burst(&bursts[lane], zero_us) > MAX_BURST_KEYS) {
            return "a lane has more key events in 2 seconds than the limit of 2,000";
        }
        NF_PUSH(*out, (nf_input){zero_us, lane, down});
    }
    return NULL;
}

// nf_scan_number alone can be off in the last bit, which would give the chart another name.
static bool scan_exact(const char **at, double *out)
{
    const char *start = *at;
    if (!nf_scan_number(at, out)) {
        return false;
    }
    char *number = nf_string_copy_bytes(start, (size_t)(*at - start));
    char *point = strchr(number, '.');
    if (point) {
        *point = *localeconv()->decimal_point;
    }
    *out = strtod(number, NULL);
    free(number);
    return true;
}

const char *nf_unpack_tempo(const char *text, nf_tempo *out)
{
    while (text && *text) {
        nf_tempo_point point = {0};
        double *const values[] = {&point.beat, &point.seconds, &point.delay, &point.stop,
                                  &point.bpm};
        for (size_t i = 0; i < NF_COUNT(values); i++) {
            text = nf_skip_spaces(text);
            if (!scan_exact(&text, values[i]) || fabs(*values[i]) > 1e15) {
                return "the tempo map is malformed";
            }
        }
        if (out->count == NF_MAX_ONLINE_TEMPOS) {
            return "the tempo map has more points than the limit of 50,000";
        }
        NF_PUSH(*out, point);
    }
    return NULL;
}
