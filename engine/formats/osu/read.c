#include "formats/osu/read.h"

#include "base/number.h"
#include "formats/osu/reader.h"

#define SIGNATURE "osu file format v"

// Maps older than version 5 were timed this much early.
enum { FIRST_UNSHIFTED_VERSION = 5, OLD_SHIFT_MS = 24 };
// What osu! takes when a line is missing.
enum { DEFAULT_KEYS = 5, DEFAULT_OD = 5, DEFAULT_HP = 5 };
#define DEFAULT_SLIDER_MULTIPLIER 1.4

static double number_or(const nf_osu_reader *in, nf_osu_section section, const char *key,
                        double otherwise)
{
    return nf_osu_number_or(nf_osu_value(&in->map, section, key), otherwise);
}

static const char *text_of(const nf_osu_reader *in, nf_osu_section section, const char *key)
{
    const char *value = nf_osu_value(&in->map, section, key);
    return value ? value : "";
}

static bool read_version(nf_osu_reader *in)
{
    NF_EACH (char *, line, in->map.lines[NF_OSU_PREAMBLE]) {
        const char *signature = strstr(*line, SIGNATURE); // Some maps have a second BOM before it.
        if (signature) {
            double version = nf_osu_number_or(signature + strlen(SIGNATURE), INFINITY);
            in->shift_ms = version < FIRST_UNSHIFTED_VERSION ? OLD_SHIFT_MS : 0;
            in->chart->osu_shift_us = llround(in->shift_ms * NF_MS);
            return true;
        }
    }
    if (in->map.lines[NF_OSU_GENERAL].count > 0 || in->map.lines[NF_OSU_HIT_OBJECTS].count > 0) {
        nf_source_warn(&in->source, 0,
                       "the line \"" SIGNATURE
                       "14\" is missing; the map is read as the latest version");
        return true;
    }
    return nf_source_error(&in->source, 0,
                           "this is not an osu! map: it does not begin \"" SIGNATURE
                           "14\" or the like");
}

static bool check_mode(nf_osu_reader *in)
{
    const char *written = nf_osu_value(&in->map, NF_OSU_GENERAL, "Mode");
    double mode = written ? nf_osu_number_or(written, -1) : 0;
    static const char *const names[] = {"osu!standard", "osu!taiko", "osu!catch"};
    const char *name = mode == 0 || mode == 1 || mode == 2 ? names[(int)mode] : "an unknown mode";
    return mode == 3 ||
           nf_source_error(&in->source, written ? nf_osu_offset(in, written) : 0,
                           "this map is for %s; only osu!mania maps (Mode: 3) can be played", name);
}

static bool read_lanes(nf_osu_reader *in)
{
    const char *written = nf_osu_value(&in->map, NF_OSU_DIFFICULTY, "CircleSize");
    double keys = written ? nearbyint(nf_osu_number_or(written, 0)) : DEFAULT_KEYS;
    if (keys < 1 || keys > NF_MAX_KEYS) {
        return nf_source_error(&in->source, nf_osu_offset(in, written),
                               "CircleSize is the number of lanes, and must be from 1 to %d",
                               NF_MAX_KEYS);
    }
    in->chart->keys = (int)keys;
    in->chart->scratch_lanes = number_or(in, NF_OSU_GENERAL, "SpecialStyle", 0) == 1 ? 1U << 0 : 0;
    return true;
}

static void read_metadata(nf_osu_reader *in)
{
    nf_import_set_spellings(in->chart, NF_TITLE, text_of(in, NF_OSU_METADATA, "Title"),
                            NF_TITLE_ALT, text_of(in, NF_OSU_METADATA, "TitleUnicode"));
    nf_import_set_spellings(in->chart, NF_ARTIST, text_of(in, NF_OSU_METADATA, "Artist"),
                            NF_ARTIST_ALT, text_of(in, NF_OSU_METADATA, "ArtistUnicode"));
    nf_chart_set_text(in->chart, NF_AUTHOR, text_of(in, NF_OSU_METADATA, "Creator"));
    nf_chart_set_text(in->chart, NF_DIFFICULTY, text_of(in, NF_OSU_METADATA, "Version"));
    nf_chart_set_text(in->chart, NF_SOURCE, text_of(in, NF_OSU_METADATA, "Source"));
    nf_chart_set_text(in->chart, NF_TAGS, text_of(in, NF_OSU_METADATA, "Tags"));
}

static void read_audio(nf_osu_reader *in)
{
    const char *file = text_of(in, NF_OSU_GENERAL, "AudioFilename");
    nf_chart_set_text(in->chart, NF_AUDIO, nf_equal_nocase(file, "virtual") ? "" : file);
    static const char *const sets[] = {"Normal", "Soft", "Drum", NULL};
    const int set = nf_word_index(text_of(in, NF_OSU_GENERAL, "SampleSet"), sets);
    in->sample_set = set < 0 ? NF_SAMPLES_NORMAL : (nf_sample_set)set;
    double preview_ms = number_or(in, NF_OSU_GENERAL, "PreviewTime", -1);
    int64_t preview_us = nf_moment_at_ms(preview_ms + in->shift_ms).us;
    in->chart->preview_us = preview_ms >= 0 && preview_us <= NF_MAX_TIME_US ? preview_us : -1;
}

static void read_editor(nf_osu_reader *in)
{
    const char *text = text_of(in, NF_OSU_EDITOR, "Bookmarks");
    for (double ms; nf_scan_number(&text, &ms); text += strspn(text, ", ")) {
        const nf_moment at = nf_moment_at_ms(ms + in->shift_ms);
        if (nf_is_within_time_limit(at)) {
            NF_PUSH(in->chart->bookmarks, at);
        }
    }
    const double order = number_or(in, NF_OSU_EDITOR, NF_OSU_ORDER_KEY, 0);
    in->chart->osu_order = (int)NF_CLAMP(order, 0, NF_MAX_NOTES);
}

static void read_difficulty(nf_osu_reader *in)
{
    double od = number_or(in, NF_OSU_DIFFICULTY, "OverallDifficulty", DEFAULT_OD);
    in->chart->osu_od = NF_CLAMP(od, 0, 10);
    double hp = number_or(in, NF_OSU_DIFFICULTY, "HPDrainRate", DEFAULT_HP);
    in->chart->osu_hp = NF_CLAMP(hp, 0, 10);
    double multiplier = number_or(in, NF_OSU_DIFFICULTY, "SliderMultiplier", 0);
    in->slider_multiplier = multiplier > 0 ? multiplier : DEFAULT_SLIDER_MULTIPLIER;
}

static nf_read_result read_map(nf_osu_reader *in)
{
    if (!read_version(in)) {
        return NF_READ_BROKEN;
    }
    if (!check_mode(in)) {
        return NF_READ_UNSUPPORTED;
    }
    if (!read_lanes(in)) {
        return NF_READ_BROKEN;
    }
    read_metadata(in);
    read_audio(in);
    read_editor(in);
    read_difficulty(in);
    nf_osu_read_timing_points(in);
    nf_osu_read_hit_objects(in);
    nf_import_drop_far_notes(&in->source, &in->chart->notes);
    if (in->chart->notes.count == 0) {
        nf_source_error(&in->source, 0, "this map has no notes under [HitObjects]");
        return NF_READ_BROKEN;
    }
    nf_osu_read_kiai(in);
    nf_osu_read_events(in);
    nf_timing_points_to_tempo(&in->points, in->chart);
    nf_velocities_follow_tempo(&in->velocities, &in->points, in->chart);
    nf_velocities_to_scroll(&in->velocities, &in->chart->groups.items[0]);
    return nf_import_finish(&in->source, in->chart, 0) ? NF_READ_OK : NF_READ_BROKEN;
}

nf_read_result nf_osu_read(const nf_import *import, nf_song *song)
{
    NF_PUSH(*song, nf_chart_make());
    nf_osu_reader in = {
        .import = import,
        .source = nf_source_open_legacy(import->name, import->bytes, import->problems),
        .chart = &NF_LAST(*song),
    };
    in.map = nf_osu_sections_split(&in.source);
    nf_read_result result = read_map(&in);
    free(in.points.items);
    free(in.velocities.items);
    free(in.controls.items);
    free(in.samples.items);
    nf_osu_sections_free(&in.storyboard);
    nf_osu_sections_free(&in.map);
    nf_source_close(&in.source);
    return result;
}
