// A snapshot of the whole song library in memory, so that browsing never waits for a disk.
#pragma once
#include "chart/summary.h"
#include "judge/lamp.h"
#include "rating/difficulty.h"
#include "rating/fingers.h"
#include "store/library/library_db.h"
#include "store/library/preferences.h"

enum { NF_DAY_SECONDS = 24 * 3600 };

// The lines of a chart's `words`. The first two are also what lists sort by.
typedef enum nf_words_line {
    NF_WORDS_TITLE,
    NF_WORDS_ARTIST,
    NF_WORDS_AUTHOR,
    NF_WORDS_DIFFICULTY,
    NF_WORDS_PACK,
    NF_WORDS_GENRE,
    NF_WORDS_SOURCE,
    NF_WORDS_TAGS,
    NF_WORDS_LINES
} nf_words_line;

// What the player has done on a chart; see records.h. Zeroed is nothing.
typedef struct nf_chart_record {
    int64_t last_played; // In Unix time.
    int plays;
    nf_lamp lamp;
    float accuracy;
    char letter[NF_LETTER_SIZE]; // Empty if no play was of the whole chart.
} nf_chart_record;

static inline bool nf_is_cleared(const nf_chart_record *record)
{
    return record->lamp >= NF_LAMP_EASY;
}

typedef struct nf_catalog_chart {
    const char *path;
    const char *song_key;
    const char *title, *artist, *author, *difficulty, *level, *pack;
    const char *words; // Folded, for search.
    int number;        // In its file, from 1.
    int keys;
    int song; // An index into the catalog's songs.
    uint32_t scratch_lanes;
    nf_rating rating;
    nf_finger_load fingers;
    int64_t added; // The Unix time at which a scan first found its file.
    int64_t modified_ns;
    uint64_t hash;
    uint64_t md5; // The start of its file's, in the formats whose games go by that; else 0.
    nf_chart_record record;
    nf_summary summary;
} nf_catalog_chart;

typedef struct nf_catalog_song {
    int first, count; // Its charts, by keys and then by rating.
    bool is_favourite;
} nf_catalog_song;

// An edited copy of a chart stands in for the original, under another key.
typedef struct nf_replaced_song {
    const char *key, *new_key;
} nf_replaced_song;

typedef struct nf_catalog {
    NF_ARRAY(nf_catalog_chart) charts;
    NF_ARRAY(nf_catalog_song) songs; // In order of key.
    NF_ARRAY(nf_replaced_song) replaced;
    NF_ARRAY(nf_problem) broken; // The files that were skipped.
    size_t unplayable; // How many of those are valid, but of a format or mode that we do not play.
    size_t archives;   // And how many are archives.
    nf_roots roots;
    nf_strings blocks; // Where its strings are.
    size_t room;       // Bytes free in the last block.
} nf_catalog;

// NULL if the index could not be read.
nf_catalog *nf_catalog_load(nf_db *index, const nf_player_db *library_db, nf_problems *problems);
void nf_catalog_free(nf_catalog *catalog); // Accepts NULL.

void nf_catalog_mark_favourites(nf_catalog *catalog, const nf_preferences *preferences);
// How many charts are in or below a root. Sets *easiest to the song with the easiest, or to -1.
int nf_catalog_count_under(const nf_catalog *catalog, const char *root, int *easiest);
int nf_catalog_find_song(const nf_catalog *catalog, const char *key); // -1 if it is not there.
int nf_catalog_find_replacement(const nf_catalog *catalog, const char *key); // Likewise.
size_t nf_catalog_songs_before(const nf_catalog *catalog, const char *key);  // Or at it.
int nf_catalog_find_chart(const nf_catalog *catalog, uint64_t hash); // -1 if it is not there.

static inline int nf_catalog_keys(const nf_catalog_chart *chart)
{
    return nf_keys_without_scratch(chart->keys, chart->scratch_lanes);
}

static inline nf_rating nf_catalog_rating(const nf_catalog_chart *chart, double rate)
{
    return rate == 1 ? chart->rating : nf_rating_at_rate(&chart->rating, rate);
}

bool nf_catalog_has_pattern(const nf_catalog_chart *chart, nf_skill skill); // As a main one.
uint64_t nf_md5_prefix(const char *hex); // Its first 16 digits; 0 if it has fewer.
