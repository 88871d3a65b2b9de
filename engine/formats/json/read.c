// The JSON chart loader: the top level of a file, and each chart's simple members.
#include "formats/json/read.h"

#include "formats/json/reader.h"

#include <stdio.h>

enum { MAX_CHARTS = 10000 };
enum { ENTRY_BYTES = 64 }; // Shared text counts as at least one list entry for each so many bytes.

// The strings come first, in the order of nf_chart_field.
enum {
    KEYS = NF_CHART_FIELDS,
    OFFSET,
    PREVIEW,
    MP3_START,
    BPM,
    METER,
    STOPS,
    DELAYS,
    WARPS,
    SCROLL,
    SCROLL_BPM,
    ZOOM,
    GROUPS,
    SOUNDS,
    CUES,
    SCRATCH_LANES,
    OSU_OD,
    OSU_HP,
    BMS_JUDGE_RANK,
    BMS_TOTAL,
    PREVIEW_LENGTH,
    KIAI,
    BOOKMARKS,
    VIDEO,
    FAKES,
    NOTES,
    FORMAT,
    CHARTS,
    MEMBERS
};
static const char *const keys[MEMBERS + 1] = {"title",      "artist",         "author",
                                              "difficulty", "subtitle",       "title_alt",
                                              "artist_alt", "level",          "audio",
                                              "background", "preview_audio",  "banner",
                                              "genre",      "tags",           "source",
                                              "jacket",     "$replaces",      "keys",
                                              "offset",     "preview",        "mp3_start",
                                              "bpm",        "meter",          "stops",
                                              "delays",     "warps",          "scroll",
                                              "scroll_bpm", "zoom",           "groups",
                                              "sounds",     "cues",           "scratch_lanes",
                                              "osu_od",     "osu_hp",         "bms_judge_rank",
                                              "bms_total",  "preview_length", "kiai",
                                              "bookmarks",  "video",          "fakes",
                                              "notes",      "format",         "charts",
                                              NULL};

// Whether every entry of a list is an object with a beat or a time.
static bool is_list_of_places(const cJSON *list)
{
    bool ok = cJSON_IsArray(list);
    for (const cJSON *entry = list->child; ok && entry; entry = entry->next) {
        ok = !isnan(nf_json_number_in(cJSON_GetObjectItem(entry, "beat"))) ||
             !isnan(nf_json_number_in(cJSON_GetObjectItem(entry, "time")));
    }
    return ok;
}

static bool is_within(const cJSON *member, double low, double high)
{
    return nf_json_number_in(member) >= low && nf_json_number_in(member) <= high;
}

// Release 1.0.0 did not know these keys, so a file may use them in a way of its own.
static bool has_other_meaning(const cJSON *member)
{
    switch (nf_word_index(member->string, keys)) {
    case NF_BANNER:
    case NF_JACKET:
    case NF_REPLACES:
        return !cJSON_IsString(member);
    case NF_GENRE:
    case NF_TAGS:
    case NF_SOURCE:
        return !cJSON_IsString(member) && !cJSON_IsNumber(member);
    case OSU_HP:
        return !is_within(member, 0, 10);
    case BMS_JUDGE_RANK:
        return !is_within(member, 1, NF_MAX_JUDGE_RANK);
    case BMS_TOTAL:
        return !is_within(member, 0, NF_MAX_TOTAL);
    case PREVIEW_LENGTH:
        return !is_within(member, 0, NF_MAX_SECONDS);
    case KIAI:
    case BOOKMARKS:
        return !is_list_of_places(member);
    case VIDEO:
        return !nf_is_video_member(member);
    default:
        return false;
    }
}

static const char *type_wanted(int key)
{
    static const char places[] =
        "a list of objects that each have a number for \"beat\" or \"time\"";
    static const char *const wanted[MEMBERS] = {
        [OSU_HP] = "a number from 0 to 10",
        [BMS_JUDGE_RANK] = "a number from 1 to 500",
        [BMS_TOTAL] = "a number from 0 to 1000000",
        [PREVIEW_LENGTH] = "a number of seconds, from 0 to 86400",
        [KIAI] = places,
        [BOOKMARKS] = places,
        [VIDEO] = "a file's name, or a list of objects that each have a \"file\""};
    return wanted[key] ? wanted[key] : "text in quotes";
}

// Finds the members of the file or of a chart, and adds those that we cannot use to `extras`.
// `is_unusable` marks the known keys among those.
static bool read_members(nf_chart_parser *in, const cJSON *object, const cJSON **members,
                         bool *is_unusable, nf_text *extras)
{
    if (!nf_json_members(&in->json, object, keys, members)) {
        return false;
    }
    *extras = nf_chart_parser_extras(in, object, keys);
    for (int key = 0; key < MEMBERS; key++) {
        is_unusable[key] = members[key] && has_other_meaning(members[key]);
        if (is_unusable[key]) {
            nf_json_warn(&in->json, members[key], "\"%s\" is ignored; it must be %s", keys[key],
                         type_wanted(key));
            nf_json_print(&in->json, members[key], extras);
            nf_text_add(extras, "\n");
            members[key] = NULL;
        }
    }
    return true;
}

static void read_strings(nf_chart_parser *in, const cJSON **members)
{
    for (nf_chart_field field = 0; field < NF_CHART_FIELDS; field++) {
        const cJSON *node = members[field];
        const char *text;
        char number[32];
        if (cJSON_IsNumber(node) && !nf_chart_field_is_file(field)) {
            // A song may well be called 1999.
            snprintf(number, sizeof number, "%.15g", node->valuedouble);
            nf_chart_set_text(in->chart, field, number);
        } else if (nf_json_text(&in->json, node, &text)) {
            nf_chart_set_text(in->chart, field, text);
            if (text[strlen(in->chart->text[field])]) {
                nf_json_warn(&in->json, node, "\"%s\" is cut to %d bytes", keys[field],
                             NF_MAX_TEXT);
            }
        }
    }
}

static void read_seconds(nf_chart_parser *in, const cJSON *node, double earliest, int64_t *out_us)
{
    double seconds;
    if (nf_json_number(&in->json, node, earliest, NF_MAX_SECONDS, &seconds)) {
        *out_us = nf_us(seconds);
    }
}

static void read_timing(nf_chart_parser *in, const cJSON **members)
{
    static const char *const mp3_starts[] = {"gapless", "stepmania", NULL};
    nf_chart *chart = in->chart;
    int mp3_start = NF_MP3_GAPLESS;
    nf_json_word(&in->json, members[MP3_START], mp3_starts, &mp3_start);
    chart->mp3_start = (nf_mp3_start)mp3_start;
    read_seconds(in, members[OFFSET], -NF_MAX_SECONDS, &chart->offset_us);
    read_seconds(in, members[PREVIEW], 0, &chart->preview_us);
    read_seconds(in, members[PREVIEW_LENGTH], 0, &chart->preview_length_us);
    nf_read_bpms(in, members[BPM]);
    nf_read_meters(in, members[METER]);
    nf_read_pauses(in, members[STOPS], members[DELAYS]);
    nf_read_warps(in, members[WARPS]);
    nf_chart_build_tempo(chart);
    nf_json_number(&in->json, members[SCROLL_BPM], NF_MIN_SCROLL_BPM, NF_MAX_SCROLL_BPM,
                   &chart->scroll_bpm);
    nf_read_group(in, members[SCROLL], members[ZOOM]);
    nf_read_groups(in, members[GROUPS]);
    nf_read_kiai(in, members[KIAI]);
    nf_read_bookmarks(in, members[BOOKMARKS]);
}

static void require_sound(nf_chart_parser *in, const cJSON **members)
{
    if (members[SOUNDS]) {
        return;
    }
    if (!members[NF_AUDIO]) {
        nf_json_error(&in->json, in->json.root, "\"audio\" is missing; name the song's sound file");
    } else if (cJSON_IsString(members[NF_AUDIO]) && !*nf_chart_text(in->chart, NF_AUDIO)) {
        nf_json_error(&in->json, members[NF_AUDIO],
                      "\"audio\" is empty; name the song's sound file");
    }
}

static void read_lanes(nf_chart_parser *in, const cJSON **members)
{
    NF_EACH_ENTRY (in, entry, members[SCRATCH_LANES]) {
        int lane;
        if (nf_json_integer(&in->json, entry, 0, in->chart->keys - 1, &lane)) {
            in->chart->scratch_lanes |= 1U << lane;
        }
    }
    nf_read_sounds(in, members[SOUNDS], members[CUES]);
    nf_read_notes(in, members[NOTES], members[FAKES]);
}

static void read_chart(nf_chart_parser *in, const cJSON *object, const cJSON **members,
                       const nf_text *extras, nf_song *song)
{
    NF_PUSH(*song, nf_chart_make());
    in->chart = &NF_LAST(*song);
    in->chart->file_had.comments = in->json.has_comments;
    nf_chart_parser_keep(in, in->json.root, &in->file_extras, (nf_owner){.kind = NF_OF_FILE});
    nf_chart_parser_keep(in, object, extras, (nf_owner){.kind = NF_OF_CHART});
    read_strings(in, members);
    require_sound(in, members);
    nf_json_number(&in->json, members[OSU_OD], 0, 10, &in->chart->osu_od);
    nf_json_number(&in->json, members[OSU_HP], 0, 10, &in->chart->osu_hp);
    nf_json_number(&in->json, members[BMS_JUDGE_RANK], 1, NF_MAX_JUDGE_RANK,
                   &in->chart->bms_judge_rank);
    nf_json_number(&in->json, members[BMS_TOTAL], 0, NF_MAX_TOTAL, &in->chart->bms_total);
    bool lanes_known = !members[KEYS] ||
                       nf_json_integer(&in->json, members[KEYS], 1, NF_MAX_KEYS, &in->chart->keys);
    read_timing(in, members);
    nf_read_video(in, in->without_video ? NULL : members[VIDEO]);
    if (nf_json_require(&in->json, object, members[NOTES], "notes") && lanes_known) {
        read_lanes(in, members);
    }
}

static size_t size_of_top_member(const nf_chart_parser *in, const cJSON *member)
{
    const size_t end = member->next ? nf_json_offset(member->next) : in->json.source.text.count;
    return end - nf_json_offset(member);
}

// Whatever a chart leaves out, it takes from the top of the file.
static void read_listed_chart(nf_chart_parser *in, const cJSON *object, const cJSON **top,
                              nf_song *song)
{
    const cJSON *members[MEMBERS];
    bool is_unusable[MEMBERS];
    nf_text extras;
    if (!read_members(in, object, members, is_unusable, &extras)) {
        return;
    }
    size_t shared_bytes = 0;
    for (int key = 0; key < MEMBERS; key++) {
        if (members[key] && key >= FORMAT) {
            nf_json_error(&in->json, members[key], "\"%s\" belongs at the top of the file",
                          keys[key]);
        }
        if (!members[key] && !is_unusable[key] && top[key] && key < FORMAT) {
            members[key] = top[key];
            shared_bytes += size_of_top_member(in, top[key]);
        }
    }
    const size_t min_work = in->work + shared_bytes / ENTRY_BYTES;
    read_chart(in, object, members, &extras, song);
    free(extras.items);
    nf_chart_parser_count_work(in, object, NF_MAX(in->work, min_work) - in->work);
}

static void read_song(nf_chart_parser *in, nf_song *song)
{
    const cJSON *root = in->json.root;
    const cJSON *top[MEMBERS];
    if (!nf_json_version(&in->json, root, NF_CHART_FORMAT) ||
        !read_members(in, root, top, (bool[MEMBERS]){0}, &in->file_extras)) {
        return;
    }
    if (!top[CHARTS]) {
        read_chart(in, root, top, &(nf_text){0}, song);
    } else if (cJSON_IsArray(top[CHARTS]) && !top[CHARTS]->child) {
        nf_json_error(&in->json, top[CHARTS], "\"charts\" is empty; add a chart with \"notes\"");
    }
    nf_source_repeats repeats = {0};
    in->json.source.repeats = &repeats;
    NF_EACH_ENTRY (in, object, top[CHARTS]) {
        if (song->count == MAX_CHARTS) {
            nf_json_error(&in->json, object, "the file has more charts than the limit of 10,000");
            break;
        }
        repeats.pass++;
        read_listed_chart(in, object, top, song);
    }
    in->json.source.repeats = NULL;
    nf_string_map_free(&repeats.places);
}

static bool contains_key(const nf_source *source, const char *key)
{
    for (const char *quote = source->text.items; (quote = strchr(quote, '"')); quote++) {
        if (nf_starts_with_nocase(quote, key)) {
            return true;
        }
    }
    return false;
}

// This searches the text, because a chart with a missing comma has no tree to look at.
// Replays and our JSON Schema use some of the same words.
static bool resembles_chart(const nf_source *source)
{
    return (contains_key(source, "\"notes\"") || contains_key(source, "\"charts\"")) &&
           !contains_key(source, "\"inputs\"") && !contains_key(source, "\"patternProperties\"") &&
           (contains_key(source, "\"audio\"") || contains_key(source, "\"lane\"") ||
            contains_key(source, "\"rows\""));
}

nf_read_result nf_json_chart_read(const nf_import *import, nf_song *song)
{
    nf_chart_parser in = {.json =
                              nf_json_open_lenient(import->name, import->bytes, import->problems),
                          .without_video = import->without_cues};
    if (in.json.root) {
        read_song(&in, song);
    }
    NF_EACH (nf_chart, chart, *song) {
        chart->file_had.rows = in.saw_rows;
    }
    free(in.file_extras.items);
    nf_read_result failure = in.json.source.errors && resembles_chart(&in.json.source)
                                 ? NF_READ_BROKEN
                                 : NF_READ_UNSUPPORTED;
    return nf_json_close(&in.json) ? NF_READ_OK : failure;
}
