// #BGCHANGES: the pictures and videos behind a song. Scripts and transitions are left out.
#include "base/number.h"
#include "formats/stepmania/reader.h"
#include "os/path.h"

enum { BEAT, FILE_NAME, RATE, CROSSFADES, REWINDS, LOOPS, EFFECT, FIELDS };

// Cuts `text` at each `=`. The fields that it lacks are empty.
static void split(char *text, const char **fields)
{
    for (int i = 0; i < FIELDS; i++) {
        char *end = text + strcspn(text, "=");
        char *next = *end ? end + 1 : end;
        fields[i] = nf_trim(text, end);
        text = next;
    }
}

static double number_or(const char *text, double otherwise)
{
    double number;
    return nf_scan_number(&text, &number) ? number : otherwise;
}

// An effect's name outranks the two older switches.
static nf_video_end end_of(const char *const *fields)
{
    const bool stops = *fields[EFFECT]
                           ? nf_equal_nocase(fields[EFFECT], "StretchNoLoop")
                           : number_or(fields[LOOPS], 1) == 0 && number_or(fields[REWINDS], 0) == 0;
    return stops ? NF_VIDEO_STAYS : NF_VIDEO_LOOPS;
}

static bool is_picture_or_video(const char *name)
{
    return nf_word_index(nf_path_extension(name), nf_picture_extensions) >= 0 ||
           nf_word_index(nf_path_extension(name), nf_video_extensions) >= 0;
}

// Whether it starts with "beat=name". The end of a colour is a number, an `=` and no name.
static bool starts_an_entry(nf_sm_reader *in, nf_sm_span item)
{
    const char *fields[FIELDS];
    char *text = nf_string_copy(nf_sm_text(item, &in->buffer));
    split(text, fields);
    const bool starts = nf_parse_number(fields[BEAT], &(double){0}) && *fields[FILE_NAME] &&
                        !nf_parse_number(fields[FILE_NAME], &(double){0});
    free(text);
    return starts;
}

// A comma also turns up in file names and colours, so only one before a beat ends an entry.
static bool next_entry(nf_sm_reader *in, nf_sm_span *list, nf_sm_span *entry)
{
    if (!nf_sm_next_item(list, entry)) {
        return false;
    }
    nf_sm_span rest = *list;
    for (nf_sm_span item; nf_sm_next_item(&rest, &item) && !starts_an_entry(in, item) &&
                          *nf_sm_text(item, &in->buffer);) {
        entry->end = item.end;
        *list = rest;
    }
    return true;
}

static void add_change(nf_sm_reader *in, const nf_chart *timed, nf_string_map *known, char *text)
{
    const char *fields[FIELDS];
    split(text, fields);
    const double beat = number_or(fields[BEAT], NAN);
    const bool is_shown = is_picture_or_video(fields[FILE_NAME]);
    // "99999=-nosongbg-" is a flag, and no change.
    if (!(fabs(beat) <= NF_SM_LARGEST_VALUE) || nf_equal_nocase(fields[FILE_NAME], "-nosongbg-") ||
        (!is_shown && in->chart->video.changes.count == 0)) {
        return;
    }
    const nf_moment at = nf_chart_at_beat(timed, beat);
    const double rate = number_or(fields[RATE], 1);
    nf_video_add(&in->chart->video, known, is_shown ? fields[FILE_NAME] : "",
                 (nf_video_change){.at = timed == in->chart ? at : nf_moment_at(at.us),
                                   .rate = NF_CLAMP(rate, NF_MIN_VIDEO_RATE, NF_MAX_VIDEO_RATE),
                                   .end = end_of(fields)});
}

// The beats are the song's, even in a chart that has timing of its own.
static const nf_chart *song_timing(nf_sm_reader *in)
{
    const nf_sm_span *own = in->tags.of;
    const nf_sm_span *song = in->song_tags->of;
    if ((own[NF_SM_BPMS].start == song[NF_SM_BPMS].start &&
         own[NF_SM_OFFSET].start == song[NF_SM_OFFSET].start) ||
        !*nf_sm_text(song[NF_SM_BPMS], &in->buffer)) {
        return in->chart;
    }
    if (in->song_timing.groups.count == 0) {
        in->song_timing = nf_chart_make();
        nf_sm_reader quiet = *in;
        quiet.source.problems = NULL;
        quiet.buffer = (nf_text){0};
        quiet.tags = *in->song_tags;
        quiet.chart = &in->song_timing;
        nf_sm_read_timing(&quiet);
        free(quiet.buffer.items);
    }
    return in->song_timing.tempo.count > 0 ? &in->song_timing : in->chart;
}

void nf_sm_read_bgchanges(nf_sm_reader *in)
{
    nf_sm_span list = in->tags.of[NF_SM_BGCHANGES];
    if (in->without_cues || !*nf_sm_text(list, &in->buffer)) {
        return;
    }
    const nf_chart *timed = song_timing(in);
    nf_string_map known = {0};
    for (nf_sm_span entry; next_entry(in, &list, &entry);) {
        char *text = nf_string_copy(nf_sm_file_name(entry, &in->buffer));
        add_change(in, timed, &known, text);
        free(text);
    }
    nf_string_map_free(&known);
}
