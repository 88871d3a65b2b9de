#include "formats/stepmania/write.h"

#include "base/number.h"
#include "base/utf8.h"
#include "chart/summary.h"
#include "formats/stepmania/writer.h"
#include "os/path.h"

enum { USUAL_PREVIEW_SECONDS = 12 };

static const char *const types[NF_MAX_KEYS + 1] = {
    [4] = "dance-single", [5] = "pump-single",  [6] = "dance-solo",
    [7] = "kb7-single",   [8] = "dance-double", [10] = "pump-double"};
// A type may have one chart in each of these, and any number that are "Edit".
static const char *const slots[] = {"Beginner", "Easy", "Medium", "Hard", "Challenge", NULL};

static const struct {
    const char *tag;
    nf_chart_field field;
} song_tags[] = {{"TITLE", NF_TITLE},
                 {"SUBTITLE", NF_SUBTITLE},
                 {"ARTIST", NF_ARTIST},
                 {"TITLETRANSLIT", NF_TITLE_ALT},
                 {"ARTISTTRANSLIT", NF_ARTIST_ALT},
                 {"GENRE", NF_GENRE},
                 {"BANNER", NF_BANNER},
                 {"JACKET", NF_JACKET},
                 {"BACKGROUND", NF_BACKGROUND},
                 {"PREVIEW", NF_PREVIEW_AUDIO}};

typedef struct simfile {
    nf_export *out;
    const nf_chart *first; // It supplies the song-level tags.
    nf_text timing;        // The first's.
    nf_text bgchanges;     // Likewise.
    nf_text keysounds, charts;
    size_t sounds;
    struct {
        size_t keysounds, charts;
    } kept; // How many bytes of those belong to charts that fit.
    unsigned slots_taken[NF_MAX_KEYS + 1];
} simfile;

static void add_escaped(nf_text *text, const char *value, const char *special)
{
    for (; *value; value++) {
        nf_text_add(text,
                    strchr(special, *value) || (value[0] == '/' && value[1] == '/') ? "\\" : "");
        nf_text_add_bytes(text, nf_is_space(*value) ? " " : value, 1);
    }
}

static void write_tag(nf_text *text, const char *tag, const char *value)
{
    nf_text_printf(text, "#%s:", tag);
    add_escaped(text, value, "\\:;#");
    nf_text_add(text, ";\n");
}

static bool differs(const simfile *file, const nf_chart *chart, nf_chart_field field)
{
    return strcmp(nf_chart_text(chart, field), nf_chart_text(file->first, field)) != 0;
}

static const char *take_slot(simfile *file, const nf_chart *chart)
{
    const char *name = nf_chart_text(chart, NF_DIFFICULTY);
    const char *last_word = strrchr(name, ' ') ? strrchr(name, ' ') + 1 : name; // As in "7K Hard".
    const char *word = chart->slot ? chart->slot : last_word;
    const int slot =
        nf_word_index(nf_equal_nocase(word, "Normal") ? "Medium" : nf_sm_difficulty(word), slots);
    unsigned *taken = &file->slots_taken[chart->keys];
    const char *given = slot < 0 || *taken >> slot & 1 ? "Edit" : slots[slot];
    *taken |= slot < 0 ? 0 : 1U << slot;
    nf_export_add_loss(file->out,
                       *name && !nf_equal_nocase(chart->slot ? chart->slot : name, given),
                       "difficulties take StepMania's names, with their own in #CHARTNAME");
    return given;
}

// StepMania needs a number. Notes a second is on much the same scale.
static int meter_of(const nf_chart *chart)
{
    const nf_summary summary = nf_summarize(chart);
    double level;
    if (!nf_parse_number(nf_chart_text(chart, NF_LEVEL), &level)) {
        level = nf_summary_notes_per_second(&summary);
    }
    return (int)lround(NF_CLAMP(level, 1, 9999));
}

static void count_losses(const simfile *file, const nf_chart *chart)
{
    static const char *const music[] = {"", "mp3", "ogg", "oga", "wav", NULL};
    bool has_own_details = chart->video.changes.count != file->first->video.changes.count;
    for (size_t i = 0; i < NF_COUNT(song_tags); i++) {
        has_own_details |= differs(file, chart, song_tags[i].field);
    }
    nf_export_add_common_losses(file->out, chart);
    nf_export_add_loss(file->out, has_own_details,
                       "charts take the first one's title, artist and background");
    nf_export_add_loss(file->out, !types[chart->keys],
                       "charts of 1, 2, 3 or 9 keys gain empty lanes on the right");
    nf_export_add_loss(file->out, chart->scratch_lanes != 0, "scratch lanes become plain lanes");
    nf_export_add_loss(file->out, chart->bms_judge_rank > 0 || chart->bms_total > 0,
                       "BMS's rank and total are left out");
    nf_export_add_loss(file->out, chart->osu_od >= 0, "osu!'s overall difficulty is left out");
    nf_export_add_loss(file->out, chart->osu_hp >= 0, "osu!'s HP drain rate is left out");
    nf_export_add_loss(file->out, chart->kiai.count, "kiai times are left out");
    nf_export_add_loss(file->out, chart->bookmarks.count, "bookmarks are left out");
    nf_export_add_loss(file->out, *nf_chart_text(chart, NF_TAGS) != '\0', "tags are left out");
    nf_export_add_loss(file->out, *nf_chart_text(chart, NF_SOURCE) != '\0', "sources are left out");
    nf_export_add_loss(file->out,
                       nf_word_index(nf_path_extension(nf_chart_text(chart, NF_AUDIO)), music) < 0,
                       "charts whose music is not MP3, OGG or WAV may not play in StepMania");
}

// Without this, StepMania shows the corrected tempos, and sets an M-mod's speed by the fastest.
static void write_display_bpm(nf_text *text, nf_sm_bpm_range range)
{
    if (range.max > 0) {
        const bool is_steady = round(range.min) == round(range.max);
        nf_text_printf(text, "#DISPLAYBPM:%s%s%s;\n", nf_format_decimal(range.min, 3).text,
                       is_steady ? "" : ":", is_steady ? "" : nf_format_decimal(range.max, 3).text);
    }
}

// In the beats of `chart` as it has been fitted.
static void write_bgchanges(nf_text *text, const nf_chart *chart, nf_export *out)
{
    NF_EACH (const nf_video_change, change, chart->video.changes) {
        if (change->layer != NF_LAYER_BACKGROUND) {
            break;
        }
        const char *name = nf_video_file_name(&chart->video, change);
        if (strchr(name, '=')) {
            nf_export_add_loss(out, 1,
                               "background changes with = in their file's name are left out");
            name = "";
        }
        const double beat =
            nf_tempo_beat(&chart->tempo, nf_seconds(change->at.us - chart->offset_us));
        nf_text_printf(
            text, "%s%s=", text->count ? ",\n" : "#BGCHANGES:", nf_format_decimal(beat, 6).text);
        add_escaped(text, *name ? name : "songbackground", "\\:;#");
        nf_text_printf(text, "=%s=0=0=%d", nf_format_decimal(change->rate, 3).text,
                       change->end == NF_VIDEO_LOOPS);
    }
    nf_text_add(text, text->count ? ";\n" : "");
}

static void write_timing(simfile *file, nf_chart *chart)
{
    nf_text timing = {0};
    if (!nf_sm_fit(chart)) {
        nf_export_add_loss(
            file->out, 1,
            "charts that are off StepMania's grid of 1/48 beat get new tempos, which "
            "keep each note within 1 ms, or a few where notes are less than a row apart");
        write_display_bpm(&timing, nf_sm_retime(chart));
    }
    nf_sm_write_timing(&timing, chart, file->out->pack_offset_us);
    if (file->timing.count == 0) {
        nf_text_add(&file->timing, timing.items);
        write_bgchanges(&file->bgchanges, chart, file->out);
    } else if (strcmp(timing.items, file->timing.items) != 0) {
        nf_text_add(&file->charts, timing.items);
    }
    free(timing.items);
}

// Fits `chart` to the format as it goes.
static void write_chart(simfile *file, nf_chart *chart)
{
    nf_text *text = &file->charts;
    while (!types[chart->keys]) {
        chart->keys++;
    }
    nf_text_add(text, "\n#NOTEDATA:;\n");
    write_tag(text, "CHARTNAME",
              chart->own_name ? chart->own_name : nf_chart_text(chart, NF_DIFFICULTY));
    write_tag(text, "STEPSTYPE", types[chart->keys]);
    write_tag(text, "DESCRIPTION", nf_chart_text(chart, NF_DIFFICULTY));
    write_tag(text, "DIFFICULTY", take_slot(file, chart));
    nf_text_printf(text, "#METER:%d;\n", meter_of(chart));
    write_tag(text, "CREDIT", nf_chart_text(chart, NF_AUTHOR));
    if (differs(file, chart, NF_AUDIO)) {
        write_tag(text, "MUSIC", nf_chart_text(chart, NF_AUDIO));
    }
    write_timing(file, chart);
    nf_text_add(text, "#NOTES:\n");
    nf_sm_write_rows(text, chart, file->sounds, file->out);
    nf_text_add(text, ";\n");
    NF_EACH (const nf_sound, sound, chart->sounds) {
        nf_text_add(&file->keysounds, file->sounds++ ? "," : "");
        add_escaped(&file->keysounds, sound->file, "\\:;#,");
    }
}

// StepMania wants the original spelling first, and osu! has the romanised one there.
static const char *song_text(const nf_chart *chart, nf_chart_field field)
{
    static const nf_chart_field pairs[][2] = {{NF_TITLE, NF_TITLE_ALT}, {NF_ARTIST, NF_ARTIST_ALT}};
    for (size_t i = 0; i < NF_COUNT(pairs); i++) {
        const char *first = nf_chart_text(chart, pairs[i][0]);
        const char *second = nf_chart_text(chart, pairs[i][1]);
        if ((field == pairs[i][0] || field == pairs[i][1]) &&
            nf_count_non_ascii(second) > nf_count_non_ascii(first)) {
            return field == pairs[i][0] ? second : first;
        }
    }
    return nf_chart_text(chart, field);
}

static nf_text whole_text(const simfile *file)
{
    const nf_chart *first = file->first;
    nf_text text = {0};
    write_tag(&text, "VERSION", "0.83");
    for (size_t i = 0; i < NF_COUNT(song_tags); i++) {
        write_tag(&text, song_tags[i].tag, song_text(first, song_tags[i].field));
    }
    write_tag(&text, "MUSIC", nf_chart_text(first, NF_AUDIO));
    if (first->preview_us >= 0) {
        write_tag(&text, "SAMPLESTART", nf_format_decimal(nf_seconds(first->preview_us), 6).text);
    }
    if (first->preview_us >= 0 || first->preview_length_us > 0) {
        const double length = first->preview_length_us > 0 ? nf_seconds(first->preview_length_us)
                                                           : USUAL_PREVIEW_SECONDS;
        write_tag(&text, "SAMPLELENGTH", nf_format_decimal(length, 6).text);
    }
    nf_text_add(&text, file->timing.items);
    nf_text_add(&text, file->bgchanges.items);
    if (file->kept.keysounds > 0) {
        nf_text_printf(&text, "#KEYSOUNDS:%.*s;\n", (int)file->kept.keysounds,
                       file->keysounds.items);
    }
    nf_text_add_bytes(&text, file->charts.items, file->kept.charts);
    return text;
}

// Empty measures are written in full, so one late note costs a chart megabytes.
static bool is_over_size_limit(const simfile *file)
{
    enum { HEADER_BYTES = 32 * NF_MAX_TEXT }; // More than the song's tags can come to.
    return HEADER_BYTES + file->timing.count + file->bgchanges.count + file->keysounds.count +
               file->charts.count >
           (size_t)NF_MAX_CHART_MIB << 20;
}

static void add_chart(simfile *file, const nf_chart *chart)
{
    if (!is_over_size_limit(file)) {
        file->first = file->first ? file->first : chart;
        count_losses(file, chart);
        nf_chart copy = nf_chart_copy(chart);
        write_chart(file, &copy);
        nf_chart_free(&copy);
    }
    if (is_over_size_limit(file)) {
        nf_export_add_loss(file->out, 1, "charts past the file's limit of 64 MiB are left out");
        return;
    }
    file->kept.keysounds = file->keysounds.count;
    file->kept.charts = file->charts.count;
}

void nf_stepmania_write(const nf_song *song, nf_export *out)
{
    enum { MAX_KEYS = 10 };
    simfile file = {.out = out};
    NF_EACH (const nf_chart, chart, *song) {
        if (chart->keys > MAX_KEYS) {
            nf_export_add_loss(out, 1, "charts of more than 10 keys are left out");
        } else {
            add_chart(&file, chart);
        }
    }
    if (file.kept.charts > 0) {
        NF_PUSH(out->files, (nf_export_file){nf_string_copy("song.ssc"), whole_text(&file)});
    }
    free(file.timing.items);
    free(file.bgchanges.items);
    free(file.keysounds.items);
    free(file.charts.items);
}
