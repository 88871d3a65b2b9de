#include "formats/json/write.h"

#include "formats/json/read.h"
#include "formats/json/writer.h"

#define SCHEMA_MEMBER "\"$schema\": "

static void write_keys(nf_json_writer *out, const nf_chart *chart)
{
    nf_write_integer(out, NULL, chart->keys);
}

static void write_scratch_lanes(nf_json_writer *out, const nf_chart *chart)
{
    if (chart->scratch_lanes % (1U << chart->keys) == 0) {
        return;
    }
    nf_write_list(out, NULL, NF_ONE_LINE);
    for (int lane = 0; lane < chart->keys; lane++) {
        if (chart->scratch_lanes >> lane & 1) {
            nf_write_integer(out, NULL, lane);
        }
    }
    nf_write_close(out);
}

static void write_osu_od(nf_json_writer *out, const nf_chart *chart)
{
    if (chart->osu_od >= 0) {
        nf_write_exact(out, NULL, chart->osu_od);
    }
}

static void write_osu_hp(nf_json_writer *out, const nf_chart *chart)
{
    if (chart->osu_hp >= 0) {
        nf_write_exact(out, NULL, chart->osu_hp);
    }
}

static void write_bms_judge_rank(nf_json_writer *out, const nf_chart *chart)
{
    if (chart->bms_judge_rank > 0) {
        nf_write_exact(out, NULL, chart->bms_judge_rank);
    }
}

static void write_bms_total(nf_json_writer *out, const nf_chart *chart)
{
    if (chart->bms_total > 0) {
        nf_write_exact(out, NULL, chart->bms_total);
    }
}

static void write_mp3_start(nf_json_writer *out, const nf_chart *chart)
{
    if (chart->mp3_start == NF_MP3_STEPMANIA) {
        nf_write_text(out, NULL, "stepmania");
    }
}

static void write_preview(nf_json_writer *out, const nf_chart *chart)
{
    if (chart->preview_us >= 0) {
        nf_write_time(out, NULL, NF_MIN(chart->preview_us, NF_MAX_TIME_US));
    }
}

static void write_preview_length(nf_json_writer *out, const nf_chart *chart)
{
    if (chart->preview_length_us > 0) {
        nf_write_time(out, NULL, NF_MIN(chart->preview_length_us, NF_MAX_TIME_US));
    }
}

static void write_offset(nf_json_writer *out, const nf_chart *chart)
{
    if (chart->offset_us != 0 || chart->tempo.count > 0) {
        nf_write_time(out, NULL, chart->offset_us);
    }
}

static void write_scroll_bpm(nf_json_writer *out, const nf_chart *chart)
{
    if (chart->scroll_bpm > 0) {
        nf_write_exact(out, NULL,
                       NF_CLAMP(chart->scroll_bpm, NF_MIN_SCROLL_BPM, NF_MAX_SCROLL_BPM));
    }
}

typedef struct member {
    const char *key;
    nf_member_writer *write; // NULL for a string.
    nf_chart_field field;
    bool stays_in_chart; // Even if all the charts agree.
} member;

// In the order written: short before long, so that the metadata is at the top of the file.
static const member members[] = {
    {"title", .field = NF_TITLE},
    {"title_alt", .field = NF_TITLE_ALT},
    {"subtitle", .field = NF_SUBTITLE},
    {"artist", .field = NF_ARTIST},
    {"artist_alt", .field = NF_ARTIST_ALT},
    {"genre", .field = NF_GENRE},
    {"source", .field = NF_SOURCE},
    {"tags", .field = NF_TAGS},
    {"author", .field = NF_AUTHOR},
    {"difficulty", .field = NF_DIFFICULTY, .stays_in_chart = true},
    {"level", .field = NF_LEVEL},
    {"$replaces", .field = NF_REPLACES},
    {"audio", .field = NF_AUDIO},
    {"mp3_start", .write = write_mp3_start},
    {"background", .field = NF_BACKGROUND},
    {"banner", .field = NF_BANNER},
    {"jacket", .field = NF_JACKET},
    {"preview_audio", .field = NF_PREVIEW_AUDIO},
    {"preview", .write = write_preview},
    {"preview_length", .write = write_preview_length},
    {"keys", .write = write_keys},
    {"scratch_lanes", .write = write_scratch_lanes},
    {"osu_od", .write = write_osu_od},
    {"osu_hp", .write = write_osu_hp},
    {"bms_judge_rank", .write = write_bms_judge_rank},
    {"bms_total", .write = write_bms_total},
    {"offset", .write = write_offset},
    {"bpm", .write = nf_write_bpms},
    {"meter", .write = nf_write_meters},
    {"stops", .write = nf_write_stops},
    {"delays", .write = nf_write_delays},
    {"warps", .write = nf_write_warps},
    {"scroll_bpm", .write = write_scroll_bpm},
    {"scroll", .write = nf_write_scroll},
    {"zoom", .write = nf_write_zoom},
    {"groups", .write = nf_write_groups},
    {"kiai", .write = nf_write_kiai},
    {"bookmarks", .write = nf_write_bookmarks},
    {"video", .write = nf_write_video},
    {"sounds", .write = nf_write_sounds},
    {"cues", .write = nf_write_cues},
    {"notes", .write = nf_write_notes, .stays_in_chart = true},
    {"fakes", .write = nf_write_fakes, .stays_in_chart = true},
};

// Empty if the member is to be left out.
static nf_text value_of(const member *m, const nf_chart *chart)
{
    nf_json_writer out = {0};
    nf_text_add(&out.text, "");
    if (m->write) {
        m->write(&out, chart);
    } else if (*nf_chart_text(chart, m->field)) {
        nf_write_text(&out, NULL, chart->text[m->field]);
    }
    return out.text;
}

static bool is_shared(const member *m, const nf_song *song)
{
    if (m->stays_in_chart || song->count == 1) {
        return !m->stays_in_chart;
    }
    nf_text first = value_of(m, &song->items[0]);
    bool same = true;
    for (size_t i = 1; i < song->count && same; i++) {
        nf_text other = value_of(m, &song->items[i]);
        same = strcmp(first.items, other.items) == 0;
        free(other.items);
    }
    free(first.items);
    return same;
}

static void write_member(nf_json_writer *out, const member *m, const nf_chart *chart)
{
    nf_text value = value_of(m, chart);
    if (value.count > 0) {
        nf_write_verbatim(out, m->key, value.items, value.count - (NF_LAST(value) == '\n'));
    }
    free(value.items);
}

// Every chart that came from the file has them, and one added since has none.
static const char *extras_of_file(const nf_song *song)
{
    const char *extras = "";
    for (size_t i = 0; i < song->count && !*extras; i++) {
        extras = nf_chart_extra(&song->items[i], (nf_owner){.kind = NF_OF_FILE});
    }
    return extras;
}

// `line` is one of an object's extras. A known key is among those if its value was of another type.
static bool is_line_of(const char *line, const char *key)
{
    const size_t length = strlen(key);
    return nf_starts_with_nocase(line + 1, key) && line[1 + length] == '"';
}

static bool has_key(const char *extras, const char *key)
{
    bool found = false;
    for (const char *line = extras; *line && !found; line = strchr(line, '\n') + 1) {
        found = is_line_of(line, key);
    }
    return found;
}

// Whether an edit has since given the line's key a value that we understand.
static bool is_superseded(const char *line, const nf_chart *chart)
{
    for (size_t i = 0; i < NF_COUNT(members); i++) {
        if (is_line_of(line, members[i].key)) {
            nf_text value = value_of(&members[i], chart);
            free(value.items);
            return value.count > 0;
        }
    }
    return false;
}

// A key cannot be in an object twice.
static void write_chart_extras(nf_json_writer *out, const nf_chart *chart)
{
    const char *line = nf_chart_extra(chart, (nf_owner){.kind = NF_OF_CHART});
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        if (!is_superseded(line, chart)) {
            nf_write_verbatim(out, NULL, line, (size_t)(end - line));
        }
    }
}

// The extras come first, because "$schema" is among them and belongs on the first line.
static void write_header(nf_json_writer *out, const nf_song *song)
{
    const char *extras = extras_of_file(song);
    if (strncmp(extras, SCHEMA_MEMBER, strlen(SCHEMA_MEMBER)) != 0 &&
        !strstr(extras, "\n" SCHEMA_MEMBER)) {
        nf_write_text(out, "$schema", "notefall.schema.json");
    }
    nf_write_extras(out, extras);
    nf_write_integer(out, "format", NF_CHART_FORMAT);
}

nf_text nf_json_chart_write(const nf_song *song)
{
    nf_json_writer out = {0};
    bool shared[NF_COUNT(members)];
    nf_write_object(&out, NULL, NF_LINE_EACH);
    write_header(&out, song);
    for (size_t i = 0; i < NF_COUNT(members); i++) {
        shared[i] = is_shared(&members[i], song) && !has_key(extras_of_file(song), members[i].key);
        if (shared[i]) {
            write_member(&out, &members[i], &song->items[0]);
        }
    }
    nf_write_list(&out, "charts", NF_LINE_EACH);
    NF_EACH (const nf_chart, chart, *song) {
        nf_write_object(&out, NULL, NF_LINE_EACH);
        write_chart_extras(&out, chart);
        for (size_t i = 0; i < NF_COUNT(members); i++) {
            if (!shared[i]) {
                write_member(&out, &members[i], chart);
            }
        }
        nf_write_close(&out);
    }
    nf_write_close(&out);
    nf_write_close(&out);
    return out.text;
}
