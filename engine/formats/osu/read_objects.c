// [TimingPoints] and [HitObjects].
#include "base/number.h"
#include "formats/osu/reader.h"

// Both of osu!'s clients limit velocities. The older leaves beat lengths alone, which is how
// gimmick maps freeze and teleport the field, so we only keep the tempo finite.
#define MIN_VELOCITY 0.01
#define MAX_VELOCITY 10.0
#define MIN_BEAT_MS 1e-100

#define FIELD_WIDTH 512.0

// A timing point also sets the hit sounds of the notes this much before it, and none is quieter
// than this.
enum { HIT_SOUND_LENIENCY_MS = 5, MIN_HIT_SOUND_PERCENT = 5 };

enum { KIAI = 1 };
enum { CIRCLE = 1, SLIDER = 2, SPINNER = 8, HOLD = 128 };

static bool parse_beat_length(const char *text, double *ms)
{
    bool negative = *text == '-';
    if (nf_equal_nocase(text + negative, "Infinity") || nf_equal_nocase(text + negative, "∞")) {
        *ms = negative ? -INFINITY : INFINITY;
        return true;
    }
    if (nf_equal_nocase(text, "NaN")) {
        *ms = -100; // A velocity of 1.
        return true;
    }
    return nf_parse_number(text, ms);
}

// The low byte of a field of flags.
static int flags_of(const char *field)
{
    double value = nf_osu_number_or(field, 0);
    return value > 0 ? (int)fmod(value, 256) : 0;
}

// In these fields, 0 leaves the choice to the timing point, and there to the map.
static nf_sample_set set_or(const char *field, nf_sample_set otherwise)
{
    double number = nf_osu_number_or(field, 0);
    return number >= 1 && number <= NF_SAMPLE_SETS ? (nf_sample_set)((int)number - 1) : otherwise;
}

static uint32_t index_or(const char *field, uint32_t otherwise)
{
    double number = nf_osu_number_or(field, 0);
    return number >= 1 && number <= INT32_MAX ? (uint32_t)number : otherwise;
}

static bool read_timing_point(nf_osu_reader *in, char *line)
{
    enum { TIME, BEAT_LENGTH, METER, SAMPLE_SET, SAMPLE_INDEX, VOLUME, UNINHERITED, EFFECTS };
    nf_osu_fields fields = nf_osu_fields_split(line, ',');
    double ms;
    double beat_ms;
    if (!nf_parse_number(fields.at[TIME], &ms) ||
        !parse_beat_length(fields.at[BEAT_LENGTH], &beat_ms)) {
        return false;
    }
    ms += in->shift_ms;
    bool is_inherited = beat_ms < 0 || nf_osu_number_or(fields.at[UNINHERITED], 1) == 0;
    if (beat_ms < 0) {
        double multiplier = NF_CLAMP(-100 / beat_ms, MIN_VELOCITY, MAX_VELOCITY);
        NF_PUSH(in->velocities, (nf_velocity){ms, multiplier});
    } else if (is_inherited) {
        NF_PUSH(in->velocities, (nf_velocity){ms, 1});
    } else {
        double meter = nf_osu_number_or(fields.at[METER], 4);
        NF_PUSH(in->points, (nf_timing_point){ms, 60e3 / fmax(beat_ms, MIN_BEAT_MS), meter});
    }
    NF_PUSH(in->controls, (nf_osu_control){
                              .ms = ms,
                              .percent = nf_osu_number_or(fields.at[VOLUME], 100),
                              .set = set_or(fields.at[SAMPLE_SET], in->sample_set),
                              .index = index_or(fields.at[SAMPLE_INDEX], 0),
                              .is_inherited = is_inherited,
                              .is_kiai = flags_of(fields.at[EFFECTS]) & KIAI,
                          });
    return true;
}

// An inherited point overrides a tempo's at the same time, whichever is written first.
static int control_order(const void *left, const void *right)
{
    const nf_osu_control *a = left;
    const nf_osu_control *b = right;
    return a->ms != b->ms ? NF_COMPARE(a->ms, b->ms) : a->is_inherited - b->is_inherited;
}

void nf_osu_read_timing_points(nf_osu_reader *in)
{
    NF_EACH (char *, line, in->map.lines[NF_OSU_TIMING_POINTS]) {
        if (!read_timing_point(in, *line)) {
            nf_source_warn(&in->source, nf_osu_offset(in, *line),
                           "this timing point is left out; it must begin time,beatLength");
        }
    }
    nf_timing_points_sort(&in->points);
    nf_velocities_sort(&in->velocities);
    NF_SORT(in->controls, control_order);
}

static void add_kiai(nf_chart *chart, int64_t from_us, int64_t until_us)
{
    from_us = NF_MAX(from_us, -NF_MAX_TIME_US);
    until_us = NF_MIN(until_us, NF_MAX_TIME_US);
    if (chart->kiai.count > 0 && NF_LAST(chart->kiai).until.us == from_us) {
        NF_LAST(chart->kiai).until.us = NF_MAX(from_us, until_us);
    } else if (until_us > from_us) {
        NF_PUSH(chart->kiai, (nf_kiai){nf_moment_at(from_us), nf_moment_at(until_us)});
    }
}

// Kiai that is never switched off lasts until just after the last note.
void nf_osu_read_kiai(nf_osu_reader *in)
{
    int64_t end_us = 0;
    NF_EACH (const nf_note, note, in->chart->notes) {
        end_us = NF_MAX(end_us, note->end.us + NF_MS);
    }
    NF_EACH (const nf_osu_control, control, in->controls) {
        if (control->is_kiai) {
            add_kiai(in->chart, nf_moment_at_ms(control->ms).us,
                     control == &NF_LAST(in->controls) ? end_us
                                                       : nf_moment_at_ms(control[1].ms).us);
        }
    }
}

// The first also holds before its time.
static nf_osu_control control_at(const nf_osu_reader *in, double ms)
{
    if (in->controls.count == 0) {
        return (nf_osu_control){.percent = 100, .set = in->sample_set};
    }
    const nf_osu_control key = {.ms = fmax(ms, in->controls.items[0].ms), .is_inherited = true};
    return in->controls.items[NF_UPPER_BOUND(in->controls, &key, control_order) - 1];
}

// `sample` is normalSet:additionSet:index:volume:filename.
static void read_sounds(nf_osu_reader *in, char *sample, int kinds, const nf_note *note, double ms)
{
    enum { NORMAL_SET, ADDITION_SET, INDEX, VOLUME, FILE_NAME };
    nf_osu_fields fields = nf_osu_fields_split(sample, ':');
    const double own = nf_osu_number_or(fields.at[VOLUME], 0);
    const bool has_keysound = *fields.at[FILE_NAME] != '\0';
    if (has_keysound) {
        nf_named_cues_add(&in->samples, fields.at[FILE_NAME], note->start,
                          own > 0 ? own : control_at(in, ms).percent, note->lane);
    }
    const nf_osu_control control = control_at(in, ms + HIT_SOUND_LENIENCY_MS);
    const nf_sample_set set = set_or(fields.at[NORMAL_SET], control.set);
    const double percent = own > 0 ? own : control.percent;
    const nf_hit_sound normal = {
        .us = note->start.us,
        .index = index_or(fields.at[INDEX], control.index),
        .volume = (float)(NF_CLAMP(percent, MIN_HIT_SOUND_PERCENT, 100) / 100),
        .lane = note->lane,
        .set = (uint8_t)set,
    };
    nf_import_add_hit_sounds(in->chart, normal, kinds, set_or(fields.at[ADDITION_SET], set),
                             has_keysound);
}

// A slider covers 100 pixels a beat, times the map's multiplier and the velocity in force.
static double slider_length_ms(const nf_osu_reader *in, double ms, double pixels)
{
    double bpm = in->points.count ? nf_timing_points_bpm_at(&in->points, ms) : 60;
    double velocity = nf_velocities_at(&in->velocities, &in->points, ms);
    double beats = pixels / (100 * in->slider_multiplier * velocity);
    return bpm > 0 ? beats * 60e3 / bpm : 0;
}

// What an object's type decides: how long it lasts, and where its line keeps the sample.
typedef struct extras {
    double end_ms; // NAN if it is not a number.
    char *sample;  // NULL if the type is none that osu! knows.
} extras;

enum { X, Y, TIME, TYPE, HIT_SOUND, EXTRAS };

static extras read_extras(const nf_osu_reader *in, const nf_osu_fields *fields, double ms)
{
    enum { SLIDES = EXTRAS + 1, PIXELS, EDGE_SOUNDS, EDGE_SETS, SLIDER_SAMPLE };
    int type = flags_of(fields->at[TYPE]);
    char *first = fields->at[EXTRAS];
    if (type & CIRCLE) {
        return (extras){ms, first};
    }
    if (type & SLIDER) {
        double slides = fmax(nf_osu_number_or(fields->at[SLIDES], 1), 1);
        double pixels = slides * nf_osu_number_or(fields->at[PIXELS], 0);
        return (extras){ms + slider_length_ms(in, ms, pixels), fields->at[SLIDER_SAMPLE]};
    }
    const char *digits = first;
    double written_end;
    double end_ms = nf_scan_number(&digits, &written_end) ? written_end + in->shift_ms : NAN;
    if (type & SPINNER) {
        return (extras){end_ms, fields->at[EXTRAS + 1]};
    }
    char *colon = first + strcspn(first, ":");
    return (extras){end_ms, type & HOLD ? colon + (*colon == ':') : NULL};
}

static bool read_hit_object(nf_osu_reader *in, char *line)
{
    nf_osu_fields fields = nf_osu_fields_split(line, ',');
    double x;
    double ms;
    if (!nf_parse_number(fields.at[X], &x) || !nf_parse_number(fields.at[TIME], &ms)) {
        return false;
    }
    ms += in->shift_ms;
    extras rest = read_extras(in, &fields, ms);
    if (!rest.sample) {
        return false;
    }
    if (isnan(rest.end_ms) || rest.end_ms < ms) {
        nf_source_warn(&in->source, nf_osu_offset(in, line),
                       "this hold becomes a tap; its end must be a time after its start");
    }
    int keys = in->chart->keys;
    nf_note note = {
        .start = nf_moment_at_ms(ms),
        .end = nf_moment_at_ms(fmax(rest.end_ms, ms)),
        .source = nf_osu_offset(in, line),
        .lane = (uint8_t)NF_CLAMP(floor(x * keys / FIELD_WIDTH), 0, keys - 1),
        .type = rest.end_ms > ms ? NF_HOLD : NF_TAP,
    };
    NF_PUSH(in->chart->notes, note);
    if (!in->import->without_cues) {
        read_sounds(in, rest.sample, flags_of(fields.at[HIT_SOUND]), &note, ms);
    }
    return true;
}

void nf_osu_read_hit_objects(nf_osu_reader *in)
{
    NF_EACH (char *, line, in->map.lines[NF_OSU_HIT_OBJECTS]) {
        if (in->chart->notes.count > NF_MAX_NOTES) {
            return; // nf_import_finish refuses it.
        }
        if (!read_hit_object(in, *line)) {
            nf_source_warn(&in->source, nf_osu_offset(in, *line),
                           "this object is left out; it must begin x,y,time,type, and the type "
                           "be 1 for a tap or 128 for a hold");
        }
    }
}
