// A snapshot of the whole song library in memory, so that browsing never waits for a disk.
#pragma once
#include "chart/summary.h"
#include "store/library/library_db.h"
#include "store/library/preferences.h"

typedef struct nf_catalog_chart {
    const char *path;
    const char *song_key;
    const char *title, *artist, *author, *difficulty, *level, *pack;
    const char *words; // Folded, for search. Its first line is the title and its second the artist.
    int number;        // In its file, from 1.
    int keys;
    int song; // An index into the catalog's songs.
    float rating;
    int64_t modified_ns;
    uint64_t hash;
    nf_summary summary;
} nf_catalog_chart;

typedef struct nf_catalog_song {
    int first, count; // Its charts, by keys and then by rating.
    bool is_favourite;
} nf_catalog_song;

typedef struct nf_catalog {
    NF_ARRAY(nf_catalog_chart) charts;
    NF_ARRAY(nf_catalog_song) songs; // In order of key.
    NF_ARRAY(nf_problem) broken;     // The files that were skipped.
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
size_t nf_catalog_songs_before(const nf_catalog *catalog, const char *key); // Or at it.
