#include "publish/osu_criteria.h"

#include "audio/inspect.h"
#include "base/fold.h"
#include "base/utf8.h"
#include "chart/summary.h"
#include "formats/common/export.h"
#include "os/file.h"
#include "os/path.h"
#include "platform/gfx/image.h"

enum { MAX_NAME = 81, MAX_TAGS = 1000, MIN_SECONDS = 30 };
enum { MIN_KBPS = 128, MAX_MP3_KBPS = 192, MAX_OGG_KBPS = 208 };
enum {
    MIN_WIDTH = 160,
    MIN_HEIGHT = 120,
    MAX_WIDTH = 2560,
    MAX_HEIGHT = 1440,
    MAX_PICTURE_BYTES = 2500000
};
#define RANKING "to be ranked in osu!, "

static bool is_same_text(const nf_chart *a, const nf_chart *b, nf_chart_field field)
{
    return strcmp(nf_chart_text(a, field), nf_chart_text(b, field)) == 0;
}

// ---- Changes

static void romanise(nf_chart *chart, nf_spellings spellings, nf_chart_field field,
                     nf_chart_field other)
{
    char *ascii =
        nf_count_non_ascii(spellings.romanised) ? nf_fold_to_ascii(spellings.romanised) : NULL;
    if (ascii) {
        nf_chart_set_text(chart, other, spellings.original);
        nf_chart_set_text(chart, field, ascii);
    }
    free(ascii);
}

static void add_tag(nf_chart *chart, const char *tag)
{
    const char *tags = nf_chart_text(chart, NF_TAGS);
    char *padded = nf_string_printf(" %s ", tags);
    char *word = nf_string_printf(" %s ", tag);
    if (*tag && !strstr(padded, word)) {
        char *joined = nf_string_printf("%s%s%s", tags, *tags ? " " : "", tag);
        nf_chart_set_text(chart, NF_TAGS, joined);
        free(joined);
    }
    free(word);
    free(padded);
}

// osu! parts tags by spaces alone, and people type commas.
static void tidy_tags(nf_chart *chart)
{
    char *typed = nf_string_copy(nf_chart_text(chart, NF_TAGS));
    nf_chart_set_text(chart, NF_TAGS, "");
    for (const char *at = typed; *(at += strspn(at, ", ")); at += strcspn(at, ", ")) {
        char *tag = nf_string_copy_bytes(at, strcspn(at, ", "));
        add_tag(chart, tag);
        free(tag);
    }
    free(typed);
}

// A set has one creator. Guests are named in the tags and in their difficulties' names.
static void credit_guest(nf_chart *host, nf_chart *chart)
{
    const char *guest = nf_chart_text(chart, NF_AUTHOR);
    const char *difficulty = nf_chart_text(chart, NF_DIFFICULTY);
    if (!*guest || strcmp(guest, nf_chart_text(host, NF_AUTHOR)) == 0) {
        return;
    }
    add_tag(host, guest);
    if (!strstr(difficulty, guest)) {
        char *named = nf_string_printf("%s's %s", guest, difficulty);
        nf_chart_set_text(chart, NF_DIFFICULTY, named);
        free(named);
    }
}

// Returns whether anything changed.
static bool share_details(const nf_chart *first, nf_chart *chart)
{
    static const nf_chart_field fields[] = {NF_TITLE,  NF_TITLE_ALT,  NF_SUBTITLE,
                                            NF_ARTIST, NF_ARTIST_ALT, NF_SOURCE,
                                            NF_GENRE,  NF_TAGS,       NF_AUTHOR};
    bool differs = chart->preview_us != first->preview_us;
    chart->preview_us = first->preview_us;
    for (size_t i = 0; i < NF_COUNT(fields); i++) {
        differs |= !is_same_text(chart, first, fields[i]);
        nf_chart_set_text(chart, fields[i], nf_chart_text(first, fields[i]));
    }
    return differs;
}

void nf_osu_criteria_apply(nf_song *song, const char *name, nf_problems *problems)
{
    nf_chart *first = &song->items[0];
    NF_EACH (nf_chart, chart, *song) {
        if (!*nf_chart_text(first, NF_AUTHOR)) {
            nf_chart_set_text(first, NF_AUTHOR, nf_chart_text(chart, NF_AUTHOR));
        }
        tidy_tags(chart);
        credit_guest(first, chart);
        romanise(chart, nf_title_spellings(chart), NF_TITLE, NF_TITLE_ALT);
        romanise(chart, nf_artist_spellings(chart), NF_ARTIST, NF_ARTIST_ALT);
        chart->osu_od = round(chart->osu_od * 10) / 10; // As fine as osu!'s editor goes.
        chart->osu_hp = round(chart->osu_hp * 10) / 10;
    }
    size_t changed = 0;
    NF_EACH (nf_chart, chart, *song) {
        changed += share_details(first, chart);
    }
    if (changed > 0) {
        nf_warn(problems, name,
                "difficulties take the first one's names, tags, creator and preview, as osu! asks "
                "(%zu in all)",
                changed);
    }
}

// ---- Checks

static size_t count_characters(const char *text)
{
    size_t count = 0;
    for (; *text; text++) {
        count += !nf_utf8_continues(*text);
    }
    return count;
}

static void check_name(nf_spellings spellings, const char *what, const char *name,
                       nf_problems *problems)
{
    if (!*spellings.original) {
        nf_warn(problems, name, RANKING "the song needs its %s", what);
    } else if (nf_count_non_ascii(spellings.romanised) > 0) {
        nf_warn(problems, name,
                RANKING "the %s needs a spelling in plain Latin letters, in \"%s_alt\"", what,
                what);
    } else if (NF_MAX(strlen(spellings.romanised), count_characters(spellings.original)) >
               MAX_NAME) {
        nf_warn(problems, name, RANKING "the %s may have at most %d characters", what, MAX_NAME);
    }
}

static void check_details(const nf_chart *chart, const char *name, nf_problems *problems)
{
    check_name(nf_title_spellings(chart), "title", name, problems);
    check_name(nf_artist_spellings(chart), "artist", name, problems);
    if (!*nf_chart_text(chart, NF_AUTHOR)) {
        nf_warn(problems, name, RANKING "the author must be your osu! name");
    }
    const size_t tags = count_characters(nf_chart_text(chart, NF_TAGS));
    if (tags == 0 || tags > MAX_TAGS) {
        nf_warn(problems, name,
                RANKING "the tags must name the genre and the language, in at most %d characters",
                MAX_TAGS);
    }
}

static void check_music(const char *path, const char *name, nf_problems *problems)
{
    nf_audio_info info;
    if (!nf_audio_inspect(path, NF_MP3_GAPLESS, &info, NULL) || info.duration_us <= 0) {
        return;
    }
    // From the file's size, so a margin allows for its headers and tags.
    const double kbps = (double)nf_file_stat(path).size * 8 / 1000 / nf_seconds(info.duration_us);
    const int most = nf_equal_nocase(nf_path_extension(path), "mp3") ? MAX_MP3_KBPS : MAX_OGG_KBPS;
    if (kbps > most * 1.03 || kbps < MIN_KBPS * 0.97) {
        nf_warn(problems, name,
                RANKING "the music should have from %d to %d kbit/s, and has about %.0f", MIN_KBPS,
                most, kbps);
    }
}

static void check_background(const char *path, const char *name, nf_problems *problems)
{
    SDL_Surface *picture = *path ? nf_image_read_rgba(path, NULL) : NULL;
    if (!picture) {
        nf_warn(problems, name, RANKING "every difficulty needs a background picture");
    } else if (picture->w < MIN_WIDTH || picture->h < MIN_HEIGHT || picture->w > MAX_WIDTH ||
               picture->h > MAX_HEIGHT) {
        nf_warn(problems, name,
                RANKING "the background must be from %dx%d to %dx%d pixels, and is %dx%d",
                MIN_WIDTH, MIN_HEIGHT, MAX_WIDTH, MAX_HEIGHT, picture->w, picture->h);
    } else if (nf_file_stat(path).size > MAX_PICTURE_BYTES) {
        nf_warn(problems, name, RANKING "the background's file may have at most 2.5 MB");
    }
    SDL_FreeSurface(picture);
}

static bool is_same_timing(const nf_chart *a, const nf_chart *b)
{
    bool same = a->offset_us == b->offset_us && a->tempo.count == b->tempo.count;
    for (size_t i = 0; same && i < a->tempo.count; i++) {
        same = a->tempo.items[i].bpm == b->tempo.items[i].bpm &&
               a->tempo.items[i].seconds == b->tempo.items[i].seconds;
    }
    return same;
}

void nf_osu_criteria_check(const nf_song *song, const char *name, nf_problems *problems)
{
    const nf_chart *first = &song->items[0];
    check_details(first, name, problems);
    check_music(nf_chart_text(first, NF_AUDIO), name, problems);
    bool are_alike = true;
    bool are_long_enough = true;
    NF_EACH (const nf_chart, chart, *song) {
        const nf_summary summary = nf_summarize(chart);
        if (chart == first || !is_same_text(chart, chart - 1, NF_BACKGROUND)) {
            check_background(nf_chart_text(chart, NF_BACKGROUND), name, problems);
        }
        are_alike &= is_same_text(chart, first, NF_AUDIO) && is_same_timing(chart, first);
        are_long_enough &= summary.last_us - summary.first_us >= MIN_SECONDS * NF_SECOND;
    }
    if (!are_alike) {
        nf_warn(problems, name, RANKING "every difficulty must have the same music and timing");
    }
    if (!are_long_enough) {
        nf_warn(problems, name, RANKING "every difficulty must last %d seconds", MIN_SECONDS);
    }
}
