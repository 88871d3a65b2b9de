// Charts to be played in order: a course from a file, or a collection. A collection that has been
// given a pass mark is a course too.
#pragma once
#include "base/number.h"
#include "formats/stepmania/crs.h"
#include "store/library/catalog.h"

// It has its own copy of everything, so that it outlasts the catalog.
typedef struct nf_playlist_entry {
    char *title, *difficulty;
    char *path; // NULL if it is not in the library.
    int number;
    nf_short_text lanes; // "7+1K".
    float rating;
    int64_t length_us;
} nf_playlist_entry;

typedef struct nf_playlist {
    char *name;
    NF_ARRAY(nf_playlist_entry) entries;
    int missing; // A collection's missing charts have no entries.
    bool is_course;
    double pass_mark;
    uint64_t id; // It changes with the charts or the pass mark.
} nf_playlist;

uint64_t nf_crs_id(const nf_crs *crs);
uint64_t nf_collection_id(const nf_preferences *preferences, const nf_preference *collection);

nf_playlist nf_playlist_of_crs(const nf_crs *crs, const nf_catalog *catalog, uint64_t seed);
nf_playlist nf_playlist_of_collection(const nf_preferences *preferences,
                                      const nf_preference *collection, const nf_catalog *catalog);
void nf_playlist_free(nf_playlist *playlist);

double nf_collection_pass_mark(const nf_preferences *preferences, const char *name); // Or 0.
void nf_collection_set_pass_mark(nf_preferences *preferences, const char *name, double mark);

// The best accuracy with which a course was passed; NAN if it never was.
double nf_course_best(const nf_preferences *preferences, uint64_t id);
void nf_course_record_pass(nf_preferences *preferences, uint64_t id, double accuracy);
