#include "formats/bms/bms.h"

#include "chart/summary.h"
#include "formats/bms/common.h"
#include "formats/text/json_reader.h"

#include <stdio.h>

#define MAX_PULSES 1e12
enum { DEFAULT_RESOLUTION = 240, MAX_X = 255, SIDE_TWO_X = 9 };

// The names that changed between version 0.21 and 1.0.
typedef struct key_names {
    const char *init_bpm, *bpm_events, *bpm, *stop_events, *duration, *sound_channels;
    const char *bga_header, *bga_events[NF_VIDEO_LAYERS], *id;
} key_names;

static const key_names current_names = {
    "init_bpm",   "bpm_events",
    "bpm",        "stop_events",
    "duration",   "sound_channels",
    "bga_header", {[NF_LAYER_BGA] = "bga_events", "layer_events", "poor_events"},
    "id"};
static const key_names old_names = {
    "initBPM",   "bpmNotes",
    "v",         "stopNotes",
    "v",         "soundChannel",
    "bgaHeader", {[NF_LAYER_BGA] = "bgaNotes", "layerNotes", "poorNotes"},
    "ID"};

typedef enum mode { BEAT_5, BEAT_7, BEAT_10, BEAT_14, POPN_5, POPN_9 } mode;

static const char *const mode_names[] = {"beat-5k", "beat-7k", "beat-10k", "beat-14k",
                                         "popn-5k", "popn-9k", NULL};
static const nf_bms_layout layouts[] = {
    [BEAT_5] = {{8, 1, 2, 3, 4, 5}, 1},
    [BEAT_7] = {{8, 1, 2, 3, 4, 5, 6, 7}, 1},
    [BEAT_10] = {{8, 1, 2, 3, 4, 5, 9, 10, 11, 12, 13, 16}, 1 | 1 << 11},
    [BEAT_14] = {{8, 1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 13, 14, 15, 16}, 1 | 1 << 15},
    [POPN_5] = {{1, 2, 3, 4, 5}, 0},
    [POPN_9] = {{1, 2, 3, 4, 5, 6, 7, 8, 9}, 0},
};

// A note as its channel lists it.
typedef struct entry {
    nf_bms_hit hit;
    bool continues; // The sound carries on from where it had got to.
} entry;

typedef NF_ARRAY(entry) entries;

typedef struct reader {
    nf_json json;
    const key_names *names;
    double resolution; // Pulses a beat.
    bool without_cues;
    nf_bms_layout layout;
    nf_chart *chart;
    nf_bms_hits hits;
} reader;

static const cJSON *first_of(reader *in, const cJSON *object, const char *key)
{
    return nf_json_first(&in->json, nf_json_member(object, key));
}

static bool read_pulses(reader *in, const cJSON *node, double *beats)
{
    double pulses = 0;
    bool ok = nf_json_number(&in->json, node, 0, MAX_PULSES, &pulses);
    *beats = pulses / in->resolution;
    return ok;
}

static bool read_event(reader *in, const cJSON *event, const char *key, nf_beat_value *out)
{
    return read_pulses(in, nf_json_required(&in->json, event, "y"), &out->beat) &&
           nf_json_number(&in->json, nf_json_required(&in->json, event, key), -NF_BMS_MAX_BPM,
                          NF_BMS_MAX_BPM, &out->value);
}

// Adds the events whose values are above 0, each divided by `unit`.
static void read_tempo_events(reader *in, const char *list, const char *key, double unit,
                              nf_beat_values *out)
{
    for (const cJSON *node = first_of(in, in->json.root, list); node; node = node->next) {
        nf_beat_value event = {0};
        if (read_event(in, node, key, &event) && event.value >= NF_BMS_MIN_BPM) {
            NF_PUSH(*out, (nf_beat_value){event.beat, event.value / unit});
        } else if (event.value < 0) {
            nf_json_warn(&in->json, node, "a negative tempo or stop is ignored");
        }
    }
}

static int compare_doubles(const void *a, const void *b)
{
    return NF_COMPARE(*(const double *)a, *(const double *)b);
}

static void read_bar_lines(reader *in)
{
    NF_ARRAY(double) lines = {0};
    for (const cJSON *node = first_of(in, in->json.root, "lines"); node; node = node->next) {
        double beat;
        if (read_pulses(in, nf_json_member(node, "y"), &beat)) {
            NF_PUSH(lines, beat);
        }
    }
    NF_SORT(lines, compare_doubles);
    nf_beat_value bar = {0, 4};
    NF_EACH (const double, line, lines) {
        double beats = *line - bar.beat;
        if (beats > NF_BEAT_EPSILON && fabs(beats - bar.value) > NF_BEAT_EPSILON) {
            bar.value = beats;
            NF_PUSH(in->chart->timing.meters, bar);
        }
        bar.beat = *line;
    }
    free(lines.items);
}

static bool read_timing(reader *in, const cJSON *info)
{
    nf_timing *timing = &in->chart->timing;
    double bpm;
    if (!nf_json_positive(&in->json, nf_json_required(&in->json, info, in->names->init_bpm),
                          NF_BMS_MAX_BPM, &bpm)) {
        return false;
    }
    in->json.source.leniency = "; it is ignored"; // Nothing from here on is essential.
    double resolution = 0;
    nf_json_number(&in->json, nf_json_member(info, "resolution"), -MAX_PULSES, MAX_PULSES,
                   &resolution);
    in->resolution = fabs(resolution) >= 1 ? fabs(resolution) : DEFAULT_RESOLUTION;

    NF_PUSH(timing->bpms, (nf_beat_value){0, fmax(bpm, NF_BMS_MIN_BPM)});
    read_tempo_events(in, in->names->bpm_events, in->names->bpm, 1, &timing->bpms);
    read_tempo_events(in, in->names->stop_events, in->names->duration, in->resolution,
                      &timing->stops);
    read_bar_lines(in);
    nf_bms_build_tempo(in->chart);
    for (const cJSON *node = first_of(in, in->json.root, "scroll_events"); node;
         node = node->next) {
        nf_beat_value event;
        if (read_event(in, node, "rate", &event)) {
            nf_bms_add_scroll(in->chart, event.beat,
                              NF_CLAMP(event.value, -NF_BMS_MAX_FACTOR, NF_BMS_MAX_FACTOR));
        }
    }
    return true;
}

static bool uses_side_two(reader *in)
{
    for (const cJSON *channel = first_of(in, in->json.root, in->names->sound_channels); channel;
         channel = channel->next) {
        for (const cJSON *note = first_of(in, channel, "notes"); note; note = note->next) {
            if (cJSON_GetNumberValue(nf_json_member(note, "x")) >= SIDE_TWO_X) {
                return true;
            }
        }
    }
    return false;
}

static bool read_generic_layout(const char *hint, nf_bms_layout *layout)
{
    for (int keys = 1; keys <= NF_MAX_KEYS; keys++) {
        char name[32];
        snprintf(name, sizeof name, "generic-%dkeys", keys);
        layout->keys[keys - 1] = (uint8_t)keys;
        if (nf_equal_nocase(hint, name)) {
            return true;
        }
    }
    return false;
}

static bool read_layout(reader *in, const cJSON *info)
{
    const char *hint = nf_json_member_text(info, "mode_hint");
    int index = *hint ? nf_word_index(hint, mode_names) : uses_side_two(in) ? BEAT_14 : BEAT_7;
    if (index >= 0) {
        in->layout = layouts[index];
        return true;
    }
    return read_generic_layout(hint, &in->layout) ||
           nf_json_expected(&in->json, nf_json_member(info, "mode_hint"),
                            "a beat, popn or generic mode of at most 18 keys");
}

static void set_trimmed(nf_chart *chart, nf_chart_field field, const char *text)
{
    text = nf_skip_spaces(text);
    const size_t size = nf_trimmed_size(text, strlen(text));
    if (size > 0) {
        char *trimmed = nf_string_copy_bytes(text, size);
        nf_chart_set_text(chart, field, trimmed);
        free(trimmed);
    }
}

static void read_text(reader *in, const cJSON *info)
{
    static const struct {
        const char *key;
        nf_chart_field field;
    } fields[] = {
        // Of two keys for one field, the later here is preferred.
        {"title", NF_TITLE},           {"subtitle", NF_SUBTITLE},
        {"artist", NF_ARTIST},         {"chart_name", NF_DIFFICULTY},
        {"level", NF_LEVEL},           {"eyecatch_image", NF_BACKGROUND},
        {"back_image", NF_BACKGROUND}, {"preview_music", NF_PREVIEW_AUDIO},
        {"genre", NF_GENRE},           {"banner_image", NF_BANNER},
    };
    for (size_t i = 0; i < NF_COUNT(fields); i++) {
        set_trimmed(in->chart, fields[i].field, nf_json_member_text(info, fields[i].key));
    }
    if (cJSON_IsNumber(nf_json_member(info, "level"))) {
        char level[32];
        snprintf(level, sizeof level, "%.0f", nf_json_member(info, "level")->valuedouble);
        nf_chart_set_text(in->chart, NF_LEVEL, level);
    }
    const cJSON *credit;
    cJSON_ArrayForEach (credit, nf_json_member(info, "subartists")) { // Each is "role:name".
        const char *text = cJSON_IsString(credit) ? credit->valuestring : "";
        if (nf_starts_with_nocase(text, "chart:") || nf_starts_with_nocase(text, "obj:")) {
            set_trimmed(in->chart, NF_AUTHOR, strchr(text, ':') + 1);
        }
    }
}

static void read_entry(reader *in, const cJSON *node, nf_bms_kind kind, entries *out)
{
    entry note = {.hit = {.source = (uint32_t)nf_json_offset(node), .kind = kind}};
    int x = 0;
    double length;
    bool is_release_sound = false;
    if (!read_pulses(in, nf_json_required(&in->json, node, "y"), &note.hit.beat)) {
        return;
    }
    read_pulses(in, nf_json_member(node, "l"), &length);
    nf_json_integer(&in->json, nf_json_member(node, "x"), 0, MAX_X, &x);
    nf_json_bool(&in->json, nf_json_member(node, "c"), &note.continues);
    nf_json_bool(&in->json, nf_json_member(node, "up"), &is_release_sound);
    // Rounded to a pulse, so that a hold ends exactly where a note on that pulse starts.
    double end = round((note.hit.beat + length) * in->resolution) / in->resolution;
    note.hit.end = kind == NF_BMS_NOTE && length > 0 ? fmax(end, note.hit.beat) : note.hit.beat;
    note.hit.lane = is_release_sound ? NF_NO_LANE : nf_bms_lane(&in->layout, x);
    note.hit.sound = NF_BMS_SILENT;
    NF_PUSH(*out, note);
}

static int by_beat_restarts_first(const void *left, const void *right)
{
    const entry *a = left;
    const entry *b = right;
    return a->hit.beat != b->hit.beat ? NF_COMPARE(a->hit.beat, b->hit.beat)
                                      : a->continues - b->continues;
}

// Cuts the channel's file at its notes. A slice runs to the end unless the next continues it.
static void slice_sound(nf_chart *chart, const char *file, entries *notes)
{
    NF_SORT(*notes, by_beat_restarts_first);
    int whole = NF_BMS_SILENT;
    int64_t restart_us = 0;
    for (size_t first = 0, next = 0; first < notes->count; first = next) {
        const entry *note = &notes->items[first];
        while (next < notes->count && notes->items[next].hit.beat == note->hit.beat) {
            next++;
        }
        int64_t us = nf_chart_at_beat(chart, note->hit.beat).us;
        restart_us = first > 0 && note->continues ? restart_us : us;
        int64_t length_us = 0;
        if (next < notes->count && notes->items[next].continues) {
            length_us = nf_chart_at_beat(chart, notes->items[next].hit.beat).us - us;
            length_us = NF_CLAMP(length_us, 1, NF_MAX_TIME_US);
        }
        bool is_whole = us == restart_us && length_us == 0;
        int sound = is_whole ? whole : NF_BMS_SILENT;
        if (sound == NF_BMS_SILENT && us <= NF_MAX_TIME_US &&
            chart->sounds.count <= NF_MAX_SOUNDS) {
            sound = nf_bms_add_sound(chart, file, us - restart_us, length_us);
        }
        whole = is_whole ? sound : whole;
        for (size_t i = first; i < next; i++) {
            notes->items[i].hit.sound = sound;
        }
    }
}

static void read_channels(reader *in, const char *key, nf_bms_kind kind)
{
    entries notes = {0};
    for (const cJSON *channel = first_of(in, in->json.root, key); channel;
         channel = channel->next) {
        notes.count = 0;
        for (const cJSON *node = first_of(in, channel, "notes"); node; node = node->next) {
            read_entry(in, node, kind, &notes);
        }
        if (!in->without_cues && kind != NF_BMS_MINE) {
            slice_sound(in->chart, nf_json_member_text(channel, "name"), &notes);
        }
        NF_EACH (const entry, note, notes) {
            NF_PUSH(in->hits, note->hit);
        }
    }
    free(notes.items);
}

typedef struct picture {
    double id;
    const char *file;
} picture;

typedef NF_ARRAY(picture) pictures;

static int by_id(const void *a, const void *b)
{
    return NF_COMPARE(((const picture *)a)->id, ((const picture *)b)->id);
}

static double id_of(const reader *in, const cJSON *node)
{
    const cJSON *id = nf_json_member(node, in->names->id);
    const double number = cJSON_GetNumberValue(id);
    return isnan(number) ? -1 : number;
}

static const char *file_of(const pictures *header, double id)
{
    const picture key = {id, NULL};
    const size_t rank = NF_UPPER_BOUND(*header, &key, by_id);
    const picture *last = header->items && rank > 0 ? &header->items[rank - 1] : NULL;
    return last && last->id == id ? last->file : "";
}

static void read_bga(reader *in, const cJSON *bga)
{
    pictures header = {0};
    for (const cJSON *node = first_of(in, bga, in->names->bga_header); node; node = node->next) {
        NF_PUSH(header, (picture){id_of(in, node), nf_json_member_text(node, "name")});
    }
    NF_SORT(header, by_id);
    nf_string_map known = {0};
    for (nf_video_layer layer = NF_LAYER_BGA; layer < NF_VIDEO_LAYERS; layer++) {
        for (const cJSON *node = first_of(in, bga, in->names->bga_events[layer]); node;
             node = node->next) {
            double beat;
            if (read_pulses(in, nf_json_member(node, "y"), &beat)) {
                nf_bms_add_picture(in->chart, &known, layer, beat,
                                   file_of(&header, id_of(in, node)));
            }
        }
    }
    nf_string_map_free(&known);
    free(header.items);
}

// Both are in percent of the usual, but some files have a #RANK for their judge_rank.
static void read_rank_and_total(reader *in, const cJSON *info)
{
    const cJSON *rank = nf_json_member(info, in->names == &old_names ? "judgeRank" : "judge_rank");
    const cJSON *total = nf_json_member(info, "total");
    nf_chart *chart = in->chart;
    if (cJSON_IsNumber(rank) && rank->valuedouble >= 0) {
        chart->bms_judge_rank = rank->valuedouble < 5 ? nf_bms_rank_percent(rank->valuedouble)
                                                      : fmin(rank->valuedouble, NF_MAX_JUDGE_RANK);
    }
    if (cJSON_IsNumber(total) && total->valuedouble > 0) {
        const double usual = nf_default_bms_total(nf_summarize(chart).notes);
        chart->bms_total = fmin(total->valuedouble / 100 * usual, NF_MAX_TOTAL);
    }
}

static nf_read_result read_chart(reader *in)
{
    const cJSON *info = nf_json_required(&in->json, in->json.root, "info");
    if (!info) {
        return NF_READ_BROKEN;
    }
    // The version would tell, but files in the new layout leave it out too.
    bool is_old =
        !nf_json_member(info, current_names.init_bpm) && nf_json_member(info, old_names.init_bpm);
    in->names = is_old ? &old_names : &current_names;
    if (!read_layout(in, info)) {
        return NF_READ_UNSUPPORTED;
    }
    if (!read_timing(in, info)) {
        return NF_READ_BROKEN;
    }
    read_text(in, info);
    read_channels(in, in->names->sound_channels, NF_BMS_NOTE);
    read_channels(in, "mine_channels", NF_BMS_MINE);
    read_channels(in, "key_channels", NF_BMS_INVISIBLE);
    if (!in->without_cues) {
        read_bga(in, nf_json_member(in->json.root, "bga"));
    }
    in->json.source.leniency = NULL;
    const nf_read_result result =
        nf_bms_finish(&in->json.source, in->chart, &in->layout, &in->hits);
    if (result == NF_READ_OK) {
        read_rank_and_total(in, info);
    }
    return result;
}

nf_read_result nf_bmson_read(const nf_import *import, nf_song *song)
{
    NF_PUSH(*song, nf_chart_make());
    reader in = {.json = nf_json_open_imported(import->name, import->bytes, import->problems),
                 .without_cues = import->without_cues,
                 .chart = &NF_LAST(*song)};
    nf_read_result result = in.json.root ? read_chart(&in) : NF_READ_BROKEN;
    free(in.hits.items);
    nf_json_close(&in.json);
    return result;
}
