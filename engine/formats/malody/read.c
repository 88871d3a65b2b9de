#include "formats/malody/read.h"

#include "formats/common/main_tempo.h"
#include "formats/malody/reader.h"

#include <limits.h>

enum { KEY_MODE = 0, SOUND_TYPE = 1 };

static nf_read_result check_mode(nf_malody_reader *in, const cJSON *meta)
{
    static const char *const names[] = {"Key", "Step",  "DJ",   "Catch",
                                        "Pad", "Taiko", "Ring", "Slide"};
    const cJSON *node = nf_json_member(meta, "mode");
    int mode = KEY_MODE;
    if (node && !nf_json_integer(&in->json, node, 0, INT_MAX, &mode)) {
        return NF_READ_BROKEN;
    }
    if (mode != KEY_MODE) {
        nf_json_error(
            &in->json, node,
            "this chart is for Malody's mode %d (%s); only Key charts (mode 0) can be played", mode,
            mode < (int)NF_COUNT(names) ? names[mode] : "unknown");
        return NF_READ_UNSUPPORTED;
    }
    return NF_READ_OK;
}

static bool read_lanes(nf_malody_reader *in, const cJSON *meta)
{
    const cJSON *options = nf_json_required(&in->json, meta, "mode_ext");
    return options && nf_json_integer(&in->json, nf_json_required(&in->json, options, "column"), 1,
                                      NF_MAX_KEYS, &in->chart->keys);
}

// Sounds that play by themselves are listed among the notes.
static bool is_sound(const cJSON *entry)
{
    return cJSON_GetNumberValue(nf_json_member(entry, "type")) == SOUND_TYPE ||
           (nf_json_member(entry, "sound") && !nf_json_member(entry, "column"));
}

// Nothing marks the music among several sounds, but it is the one that needs an offset.
static const cJSON *find_music(const nf_malody_reader *in)
{
    const cJSON *first = NULL;
    const cJSON *entry;
    cJSON_ArrayForEach (entry, nf_json_member(in->json.root, "note")) {
        if (is_sound(entry) && nf_json_member(entry, "offset")) {
            return entry;
        }
        first = !first && is_sound(entry) ? entry : first;
    }
    return first;
}

static void read_metadata(nf_malody_reader *in, const cJSON *meta)
{
    nf_chart *chart = in->chart;
    const cJSON *song = nf_json_member(meta, "song");
    nf_import_set_spellings(chart, NF_TITLE, nf_json_member_text(song, "title"), NF_TITLE_ALT,
                            nf_json_member_text(song, "titleorg"));
    nf_import_set_spellings(chart, NF_ARTIST, nf_json_member_text(song, "artist"), NF_ARTIST_ALT,
                            nf_json_member_text(song, "artistorg"));
    nf_chart_set_text(chart, NF_AUTHOR, nf_json_member_text(meta, "creator"));
    nf_chart_set_text(chart, NF_DIFFICULTY, nf_json_member_text(meta, "version"));
    nf_chart_set_text(chart, NF_BACKGROUND, nf_json_member_text(meta, "background"));
    const char *music = nf_json_member_text(in->music, "sound");
    nf_chart_set_text(chart, NF_AUDIO, *music ? music : nf_json_member_text(song, "file"));
    const double preview_ms = cJSON_GetNumberValue(nf_json_member(meta, "preview"));
    chart->preview_us =
        preview_ms > 0 && preview_ms <= NF_MALODY_MAX_MS ? nf_us(preview_ms / 1000) : -1;
}

static void read_cue(nf_malody_reader *in, const cJSON *entry, nf_moment at, int lane)
{
    const char *file = nf_json_member_text(entry, "sound");
    double percent = 100;
    nf_json_number(&in->json, nf_json_member(entry, "vol"), -INT_MAX, INT_MAX, &percent);
    if (*file) {
        nf_named_cues_add(&in->cues, file, at, percent, lane);
    }
}

static void read_background_sound(nf_malody_reader *in, const cJSON *entry, nf_moment at)
{
    double ms = 0;
    nf_json_number(&in->json, nf_json_member(entry, "offset"), -NF_MALODY_MAX_MS, NF_MALODY_MAX_MS,
                   &ms);
    read_cue(in, entry, ms == 0 ? at : nf_moment_at(at.us + nf_us(ms / 1000)), NF_NO_LANE);
}

static void read_note(nf_malody_reader *in, const cJSON *entry, nf_moment at)
{
    int lane;
    if (!nf_json_integer(&in->json, nf_json_required(&in->json, entry, "column"), 0,
                         in->chart->keys - 1, &lane)) {
        return;
    }
    const cJSON *end_node = nf_json_member(entry, "endbeat");
    double end = at.beat;
    if (nf_malody_beat(in, end_node, &end) && end < at.beat) {
        nf_json_error(&in->json, end_node, "\"endbeat\" must not come before \"beat\"");
    }
    NF_PUSH(in->chart->notes, (nf_note){.start = at,
                                        .end = nf_chart_at_beat(in->chart, fmax(end, at.beat)),
                                        .source = (uint32_t)nf_json_offset(entry),
                                        .lane = (uint8_t)lane,
                                        .type = end > at.beat ? NF_HOLD : NF_TAP});
    read_cue(in, entry, at, lane);
}

static void read_notes(nf_malody_reader *in)
{
    NF_EACH_MALODY_ENTRY (in, entry, "note") {
        double beat;
        if (entry != in->music &&
            nf_malody_beat(in, nf_json_required(&in->json, entry, "beat"), &beat)) {
            (is_sound(entry) ? read_background_sound
                             : read_note)(in, entry, nf_chart_at_beat(in->chart, beat));
        }
    }
    nf_import_drop_far_notes(&in->json.source, &in->chart->notes);
}

// Any one entry of the lists may be bad, so long as a tempo and a note remain.
static bool read_lists(nf_malody_reader *in)
{
    nf_source *source = &in->json.source;
    source->leniency = "; it is ignored";
    const bool has_tempo = nf_malody_read_tempo(in);
    if (has_tempo) {
        nf_malody_read_effects(in);
        read_notes(in);
    }
    source->leniency = NULL;
    return in->chart->notes.count > 0 ||
           nf_source_error(source, 0, "this Malody chart has no %s",
                           has_tempo ? "notes under \"note\"" : "tempo under \"time\"");
}

static nf_read_result read_chart(nf_malody_reader *in, bool without_cues)
{
    const cJSON *meta = nf_json_required(&in->json, in->json.root, "meta");
    const nf_read_result result = meta ? check_mode(in, meta) : NF_READ_BROKEN;
    if (result != NF_READ_OK) {
        return result;
    }
    in->music = find_music(in);
    read_metadata(in, meta);
    if (!read_lanes(in, meta) || !read_lists(in)) {
        return NF_READ_BROKEN;
    }
    if (!without_cues) {
        nf_named_cues_to_chart(&in->cues, in->chart);
    }
    in->chart->scroll_bpm = nf_main_tempo_of_beats(in->chart);
    return nf_import_finish(&in->json.source, in->chart, 0) ? NF_READ_OK : NF_READ_BROKEN;
}

nf_read_result nf_malody_read(const nf_import *import, nf_song *song)
{
    NF_PUSH(*song, nf_chart_make());
    nf_malody_reader in = {.json =
                               nf_json_open_imported(import->name, import->bytes, import->problems),
                           .chart = &NF_LAST(*song)};
    const nf_read_result result =
        in.json.root ? read_chart(&in, import->without_cues) : NF_READ_BROKEN;
    free(in.cues.items);
    nf_json_close(&in.json);
    return result;
}
