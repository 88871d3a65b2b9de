#include "store/library/course_charts.h"

#include "base/number.h"
#include "base/random.h"
#include "formats/stepmania/grid.h"
#include "os/path.h"

#define MOST_PLAYED "BEST"

typedef struct candidate {
    int chart;
    double merit; // The higher comes first.
} candidate;

typedef NF_ARRAY(candidate) candidates;

static const char *medium_if_normal(const char *name)
{
    const bool is_medium = nf_equal_nocase(name, "Normal") || nf_equal_nocase(name, "Regular");
    return is_medium ? "Medium" : name;
}

// Takes "5..8" and "5".
static bool read_levels(const char *text, double *low, double *high)
{
    const char *dots = strstr(text, "..");
    char *first = nf_string_copy_bytes(text, dots ? (size_t)(dots - text) : strlen(text));
    const bool ok = nf_parse_number(first, low) && nf_parse_number(dots ? dots + 2 : text, high);
    free(first);
    return ok;
}

static bool has_difficulty(const nf_catalog_chart *chart, const char *wanted)
{
    double low, high, level;
    if (nf_is_digit(*wanted) && read_levels(wanted, &low, &high)) {
        return nf_parse_number(chart->level, &level) && level >= low && level <= high;
    }
    // StepMania's aliases are for the course's side only: a BMS chart's "Another" is no "Medium".
    return !*wanted || nf_equal_nocase(wanted, chart->difficulty) ||
           nf_equal_nocase(nf_sm_difficulty(medium_if_normal(wanted)),
                           medium_if_normal(chart->difficulty));
}

// Courses are made for four lanes, so those come first. -1 if the song has no such chart.
static int chart_of_song(const nf_catalog *catalog, const nf_catalog_song *song,
                         const char *difficulty)
{
    int found = -1;
    for (int i = song->first + song->count - 1; i >= song->first; i--) {
        const nf_catalog_chart *chart = &catalog->charts.items[i];
        if ((found < 0 || chart->keys >= 4) && has_difficulty(chart, difficulty)) {
            found = i;
        }
    }
    return found;
}

static bool is_in_folder(const char *path, const char *folder_name)
{
    const size_t length = strlen(folder_name) + 1;
    const char *name = nf_path_name(path);
    return (size_t)(name - path) > length && name[-(ptrdiff_t)length - 1] == '/' &&
           nf_starts_with_nocase(name - length, folder_name);
}

static int count_plays(const nf_catalog *catalog, const nf_catalog_song *song)
{
    int plays = 0;
    for (int i = song->first; i < song->first + song->count; i++) {
        plays += catalog->charts.items[i].record.plays;
    }
    return plays;
}

static bool is_random(const nf_crs_entry *entry)
{
    return strcmp(entry->song, "*") == 0;
}

// 2 for "BEST2", and 0 for any other kind of entry.
static int most_played_rank(const nf_crs_entry *entry)
{
    double rank = 0;
    const bool is_rank = nf_starts_with_nocase(entry->song, MOST_PLAYED) &&
                         nf_is_digit(entry->song[strlen(MOST_PLAYED)]) &&
                         nf_parse_number(entry->song + strlen(MOST_PLAYED), &rank);
    return is_rank ? (int)fmin(rank, INT32_MAX) : 0;
}

// Negative if the entry does not mean this song.
static double merit_of(const nf_crs_entry *entry, const nf_catalog *catalog,
                       const nf_catalog_song *song, nf_random *random)
{
    const nf_catalog_chart *chart = &catalog->charts.items[song->first];
    const bool is_in_pack = !*entry->pack || nf_equal_nocase(entry->pack, chart->pack);
    if (is_random(entry)) {
        return is_in_pack ? (double)(nf_random_next(random) >> 12) / 0x1p52 : -1;
    }
    if (most_played_rank(entry) > 0) {
        return count_plays(catalog, song);
    }
    // People rename packs, so a song in another will do.
    const bool is_named =
        is_in_folder(chart->path, entry->song) || nf_equal_nocase(entry->song, chart->title);
    return is_named ? is_in_pack : -1;
}

static int by_merit(const void *left, const void *right)
{
    const candidate *a = left;
    const candidate *b = right;
    return a->merit != b->merit ? NF_COMPARE(b->merit, a->merit) : NF_COMPARE(a->chart, b->chart);
}

static candidates find_candidates(const nf_crs_entry *entry, const nf_catalog *catalog,
                                  nf_random *random)
{
    candidates found = {0};
    NF_EACH (const nf_catalog_song, song, catalog->songs) {
        const double merit = merit_of(entry, catalog, song, random);
        const int chart = merit < 0 ? -1 : chart_of_song(catalog, song, entry->difficulty);
        if (chart >= 0) {
            // Random merits are below 1, so a random course keeps to four lanes while it can.
            const bool is_preferred = is_random(entry) && catalog->charts.items[chart].keys == 4;
            NF_PUSH(found, (candidate){chart, merit + is_preferred});
        }
    }
    NF_SORT(found, by_merit);
    return found;
}

static size_t first_unused(const candidates *found, const nf_chart_list *used)
{
    for (size_t i = 0; i < found->count; i++) {
        bool is_used = false;
        NF_EACH (const int, chart, *used) {
            is_used = is_used || *chart == found->items[i].chart;
        }
        if (!is_used) {
            return i;
        }
    }
    return 0;
}

nf_chart_list nf_course_charts(const nf_crs *crs, const nf_catalog *catalog, uint64_t seed)
{
    nf_random random = {seed};
    nf_chart_list charts = {0};
    NF_EACH (const nf_crs_entry, entry, crs->entries) {
        candidates found = find_candidates(entry, catalog, &random);
        const size_t place = is_random(entry) ? first_unused(&found, &charts)
                                              : (size_t)NF_MAX(most_played_rank(entry) - 1, 0);
        NF_PUSH(charts, place < found.count ? found.items[place].chart : -1);
        free(found.items);
    }
    return charts;
}
