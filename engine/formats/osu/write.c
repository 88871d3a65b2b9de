#include "formats/osu/write.h"

#include "base/fold.h"
#include "base/number.h"
#include "base/utf8.h"
#include "formats/osu/sections.h"
#include "os/path.h"

#include <inttypes.h>

enum { FIELD_WIDTH = 512, DEFAULT_OD = 8, DEFAULT_HP = 5, TAP = 1, HOLD = 128 };

static int64_t whole_ms(int64_t us)
{
    return llround((double)us / NF_MS);
}

static void write_value(nf_text *text, const char *key, const char *value)
{
    nf_text_printf(text, "%s:", key);
    for (; *value; value++) {
        nf_text_add_bytes(text, nf_is_space(*value) ? " " : value, 1);
    }
    nf_text_add(text, "\r\n");
}

static void write_spellings(nf_text *text, const char *key, const char *unicode_key,
                            nf_spellings spellings)
{
    write_value(text, key, spellings.romanised);
    write_value(text, unicode_key, spellings.original);
}

// osu! has no field for a subtitle or a genre, but finds a map by its tags.
static void write_tags(nf_text *text, const nf_chart *chart)
{
    static const nf_chart_field fields[] = {NF_TAGS, NF_SUBTITLE, NF_GENRE};
    nf_text tags = {0};
    for (size_t i = 0; i < NF_COUNT(fields); i++) {
        const char *words = nf_chart_text(chart, fields[i]);
        nf_text_printf(&tags, "%s%s", *words && tags.count ? " " : "", words);
    }
    write_value(text, "Tags", tags.items);
    free(tags.items);
}

static void write_general(nf_text *text, const nf_chart *chart)
{
    const char *audio = nf_chart_text(chart, NF_AUDIO);
    nf_text_printf(
        text,
        "\r\n[General]\r\nAudioFilename: %s\r\nAudioLeadIn: 0\r\nPreviewTime: %" PRId64 "\r\n"
        "Countdown: 0\r\nSampleSet: Normal\r\nStackLeniency: 0.7\r\nMode: 3\r\n"
        "LetterboxInBreaks: 0\r\nSpecialStyle: %d\r\nWidescreenStoryboard: 0\r\n",
        *audio ? audio : "virtual", chart->preview_us < 0 ? -1 : whole_ms(chart->preview_us),
        chart->scratch_lanes == 1);
}

static void write_editor(nf_text *text, const nf_chart *chart, size_t index)
{
    nf_text_add(text, "\r\n[Editor]\r\n");
    NF_EACH (const nf_moment, bookmark, chart->bookmarks) {
        nf_text_printf(
            text, "%s%" PRId64 "%s", bookmark == chart->bookmarks.items ? "Bookmarks: " : ",",
            whole_ms(bookmark->us), bookmark == &NF_LAST(chart->bookmarks) ? "\r\n" : "");
    }
    nf_text_printf(text, "BeatDivisor: 4\r\n" NF_OSU_ORDER_KEY ": %zu\r\n", index + 1);
}

static void write_metadata(nf_text *text, const nf_chart *chart, const char *version)
{
    nf_text_add(text, "\r\n[Metadata]\r\n");
    write_spellings(text, "Title", "TitleUnicode", nf_title_spellings(chart));
    write_spellings(text, "Artist", "ArtistUnicode", nf_artist_spellings(chart));
    write_value(text, "Creator", nf_chart_text(chart, NF_AUTHOR));
    write_value(text, "Version", version);
    write_value(text, "Source", nf_chart_text(chart, NF_SOURCE));
    write_tags(text, chart);
    nf_text_add(text, "BeatmapID:0\r\nBeatmapSetID:-1\r\n"); // Not yet submitted.
}

static void write_difficulty(nf_text *text, const nf_chart *chart)
{
    nf_text_printf(text,
                   "\r\n[Difficulty]\r\nHPDrainRate:%s\r\nCircleSize:%d\r\nOverallDifficulty:%s\r\n"
                   "ApproachRate:5\r\nSliderMultiplier:1.4\r\nSliderTickRate:1\r\n",
                   nf_format_exact(chart->osu_hp < 0 ? DEFAULT_HP : chart->osu_hp).text,
                   chart->keys,
                   nf_format_exact(chart->osu_od < 0 ? DEFAULT_OD : chart->osu_od).text);
}

static int percent(const nf_cue *cue, nf_export *out)
{
    nf_export_add_loss(out, cue->volume > 1, "sounds louder than recorded play as recorded");
    return (int)NF_CLAMP(lroundf(cue->volume * 100), 1, 100); // 0 would mean the default.
}

static void write_video(nf_text *text, const nf_video *video, nf_export *out)
{
    bool has_one = false;
    NF_EACH (const nf_video_change, change, video->changes) {
        const char *name = nf_video_file_name(video, change);
        if (change->layer != NF_LAYER_BACKGROUND) {
            break;
        }
        if (has_one || !*name || nf_is_picture_name(name)) {
            nf_export_add_loss(out, 1, "background changes are left out, but for the first video");
            continue;
        }
        nf_text_printf(text, "Video,%" PRId64 ",\"%s\"\r\n", whole_ms(change->at.us), name);
        nf_export_add_loss(out, change->rate != 1 || change->end == NF_VIDEO_LOOPS,
                           "videos play once, at their own speed");
        has_one = true;
    }
}

static void write_events(nf_text *text, const nf_chart *chart, nf_export *out)
{
    nf_text_add(text, "\r\n[Events]\r\n");
    if (*nf_chart_text(chart, NF_BACKGROUND)) {
        nf_text_printf(text, "0,0,\"%s\",0,0\r\n", chart->text[NF_BACKGROUND]);
    }
    write_video(text, &chart->video, out);
    NF_EACH (const nf_cue, cue, chart->cues) {
        if (cue->lane == NF_NO_LANE && nf_cue_is_whole_file(chart, cue)) {
            nf_text_printf(text, "Sample,%" PRId64 ",0,\"%s\",%d\r\n", whole_ms(cue->at.us),
                           chart->sounds.items[cue->sound].file, percent(cue, out));
        }
    }
}

static bool is_keysound(const nf_chart *chart, const nf_cue *cue)
{
    return cue->lane != NF_NO_LANE && nf_cue_is_whole_file(chart, cue);
}

// `passed` is how many cues are earlier than the last note asked about.
static const nf_cue *keysound_of(const nf_chart *chart, const nf_note *note, size_t *passed)
{
    const nf_cue *cues = chart->cues.items;
    while (*passed < chart->cues.count && cues[*passed].at.us < note->start.us) {
        ++*passed;
    }
    for (size_t i = *passed; i < chart->cues.count && cues[i].at.us == note->start.us; i++) {
        if (cues[i].lane == note->lane && is_keysound(chart, &cues[i])) {
            return &cues[i];
        }
    }
    return NULL;
}

static void write_object(nf_text *text, const nf_chart *chart, const nf_note *note,
                         const nf_cue *keysound, nf_export *out)
{
    const bool is_hold = whole_ms(note->end.us) > whole_ms(note->start.us);
    nf_export_add_loss(out, is_hold && note->type == NF_ROLL, "rolls become holds");
    nf_export_add_loss(out, note->type == NF_LIFT, "lifts become taps");
    nf_export_add_loss(out, !is_hold && nf_note_is_long(note), "holds of under 1 ms become taps");
    nf_text_printf(text, "%d,192,%" PRId64 ",%d,0,",
                   (2 * note->lane + 1) * FIELD_WIDTH / (2 * chart->keys), whole_ms(note->start.us),
                   is_hold ? HOLD : TAP);
    if (is_hold) {
        nf_text_printf(text, "%" PRId64 ":", whole_ms(note->end.us));
    }
    nf_text_printf(text, "0:0:0:%d:%s\r\n", keysound ? percent(keysound, out) : 0,
                   keysound ? chart->sounds.items[keysound->sound].file : "");
}

// Returns how many it wrote.
static size_t write_objects(nf_text *text, const nf_chart *chart, nf_export *out)
{
    size_t unplaced = 0;
    NF_EACH (const nf_cue, cue, chart->cues) {
        unplaced += is_keysound(chart, cue);
    }
    const nf_note *last[NF_MAX_KEYS] = {0};
    size_t passed = 0;
    size_t written = 0;
    NF_EACH (const nf_note, note, chart->notes) {
        if (note->type == NF_MINE) {
            nf_export_add_loss(out, 1, "mines are left out");
        } else if (last[note->lane] &&
                   whole_ms(last[note->lane]->start.us) == whole_ms(note->start.us)) {
            nf_export_add_loss(
                out, 1, "notes on the same millisecond as another in their lane are left out");
        } else {
            const nf_cue *keysound = keysound_of(chart, note, &passed);
            write_object(text, chart, note, keysound, out);
            unplaced -= keysound != NULL;
            last[note->lane] = note;
            written++;
        }
    }
    nf_export_add_loss(out, unplaced, "keysounds that have no note to themselves are left out");
    return written;
}

static void count_losses(const nf_chart *chart, nf_export *out)
{
    static const char *const music[] = {"", "mp3", "ogg", NULL};
    nf_export_add_common_losses(out, chart);
    nf_export_add_loss(out, chart->fakes.count, "fakes are left out");
    nf_export_add_loss(out, chart->groups.items[0].zoom.count, "zooms are left out");
    nf_export_add_loss(out, chart->scroll_bpm > 0 ? chart->timing.warps.count : 0,
                       "warps no longer make the field jump");
    nf_export_add_loss(out, chart->bms_judge_rank > 0 || chart->bms_total > 0,
                       "BMS's rank and total are left out");
    nf_export_add_loss(out, chart->scratch_lanes > 1, "scratch lanes become plain lanes");
    nf_export_add_loss(out, *nf_chart_text(chart, NF_SUBTITLE) != '\0',
                       "subtitles become search tags");
    nf_export_add_loss(out, *nf_chart_text(chart, NF_GENRE) != '\0', "genres become search tags");
    nf_export_add_loss(out, *nf_chart_text(chart, NF_BANNER) != '\0', "banners are left out");
    nf_export_add_loss(out, *nf_chart_text(chart, NF_JACKET) != '\0', "jackets are left out");
    nf_export_add_loss(out, *nf_chart_text(chart, NF_PREVIEW_AUDIO) != '\0',
                       "preview files are left out");
    nf_export_add_loss(out, chart->preview_length_us > 0, "preview lengths are left out");
    nf_export_add_loss(out, *nf_chart_text(chart, NF_LEVEL) != '\0', "levels are left out");
    nf_export_add_loss(out, chart->keys > 10 && chart->keys % 2,
                       "charts with an odd number of keys above 10 may not play in osu!");
    nf_export_add_loss(out,
                       nf_word_index(nf_path_extension(nf_chart_text(chart, NF_AUDIO)), music) < 0,
                       "charts whose music is neither MP3 nor OGG may not play in osu!");
}

// osu! tells a song's maps apart by this name. The caller frees it.
static char *version_of(const nf_song *song, size_t index)
{
    const char *name = nf_chart_text(&song->items[index], NF_DIFFICULTY);
    bool is_taken = false;
    for (size_t i = 0; i < index && !is_taken; i++) {
        is_taken = nf_equal_nocase(name, nf_chart_text(&song->items[i], NF_DIFFICULTY));
    }
    if (*name && !is_taken) {
        return nf_string_copy(name);
    }
    return nf_string_printf("%s%s%dK #%zu", name, *name ? " " : "", song->items[index].keys,
                            index + 1);
}

static bool has_file(const nf_export *out, const char *name)
{
    char *wanted = nf_fold_name(name);
    bool found = false;
    NF_EACH (const nf_export_file, file, out->files) {
        char *folded = nf_fold_name(file->name);
        found |= strcmp(folded, wanted) == 0;
        free(folded);
    }
    free(wanted);
    return found;
}

// "Artist - Title (Creator) [Version].osu", which osu! makes by leaving out what Windows forbids.
static char *file_name(const nf_chart *chart, const char *version, const nf_export *out)
{
    enum { PART = 58 }; // So that four of them fit in a name's 255 bytes.
    const char *const parts[] = {nf_artist_spellings(chart).romanised,
                                 nf_title_spellings(chart).romanised,
                                 nf_chart_text(chart, NF_AUTHOR), version};
    static const char *const after[] = {" - ", " (", ") [", "]"};
    nf_text stem = {0};
    for (size_t i = 0; i < NF_COUNT(parts); i++) {
        const size_t size = nf_utf8_fit(parts[i], PART * (i + 1) + 3 * i - stem.count);
        for (const char *at = parts[i]; at < parts[i] + size; at++) {
            const bool is_forbidden = strchr("\\/:*?\"<>|", *at) || (unsigned char)*at < ' ' ||
                                      (stem.count == 0 && *at == '.');
            nf_text_add_bytes(&stem, at, !is_forbidden);
        }
        nf_text_add(&stem, stem.count > 0 || i > 0 ? after[i] : ""); // There may be no artist.
    }
    char *name = nf_string_printf("%s.osu", stem.items);
    if (has_file(out, name)) {
        free(name);
        name = nf_string_printf("%s %zu.osu", stem.items, out->files.count + 1);
    }
    free(stem.items);
    return name;
}

void nf_osu_write(const nf_song *song, nf_export *out)
{
    for (size_t i = 0; i < song->count; i++) {
        const nf_chart *chart = &song->items[i];
        char *version = version_of(song, i);
        nf_text text = {0};
        nf_text_add(&text, "osu file format v14\r\n");
        write_general(&text, chart);
        write_editor(&text, chart, i);
        write_metadata(&text, chart, version);
        write_difficulty(&text, chart);
        write_events(&text, chart, out);
        nf_text_add(&text, "\r\n[TimingPoints]\r\n");
        nf_osu_write_timing(&text, chart, out);
        nf_text_add(&text, "\r\n[HitObjects]\r\n");
        if (write_objects(&text, chart, out) > 0) {
            count_losses(chart, out);
            NF_PUSH(out->files, (nf_export_file){file_name(chart, version, out), text});
        } else {
            nf_export_add_loss(out, 1, "charts with nothing to hit are left out");
            free(text.items);
        }
        free(version);
    }
}
