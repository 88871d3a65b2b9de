#include "store/library/playlist.h"

#include "base/hash.h"
#include "base/number.h"
#include "store/library/course_charts.h"

#include <inttypes.h>

// ---- What is kept of them, as named values among the preferences

// Frees `key`.
static double read_number(const nf_preferences *preferences, char *key, double otherwise)
{
    double number;
    const bool is_there = nf_parse_number(nf_preferences_value(preferences, key), &number);
    free(key);
    return is_there ? number : otherwise;
}

// Frees `key`.
static void write_number(nf_preferences *preferences, char *key, double number)
{
    nf_preferences_set_value(preferences, key, nf_format_exact(number).text);
    free(key);
}

static char *pass_mark_key(const char *name)
{
    return nf_string_printf("pass mark:%s", name);
}

static char *best_key(uint64_t id)
{
    return nf_string_printf("course:%016" PRIx64, id);
}

double nf_collection_pass_mark(const nf_preferences *preferences, const char *name)
{
    return read_number(preferences, pass_mark_key(name), 0);
}

void nf_collection_set_pass_mark(nf_preferences *preferences, const char *name, double mark)
{
    write_number(preferences, pass_mark_key(name), mark);
}

double nf_course_best(const nf_preferences *preferences, uint64_t id)
{
    return read_number(preferences, best_key(id), NAN);
}

void nf_course_record_pass(nf_preferences *preferences, uint64_t id, double accuracy)
{
    write_number(preferences, best_key(id), fmax(accuracy, nf_course_best(preferences, id)));
}

uint64_t nf_crs_id(const nf_crs *crs)
{
    uint64_t id = nf_hash_string(NF_HASH_START, nf_format_exact(crs->pass_mark).text);
    NF_EACH (const nf_crs_entry, entry, crs->entries) {
        id = nf_hash_string(nf_hash_string(id, entry->pack), entry->song);
        id = nf_hash_string(id, entry->difficulty);
    }
    return id;
}

uint64_t nf_collection_id(const nf_preferences *preferences, const nf_preference *collection)
{
    const double mark = nf_collection_pass_mark(preferences, collection->key);
    return nf_hash_string(nf_hash_string(NF_HASH_START, nf_format_exact(mark).text),
                          collection->text);
}

// ---- Making one

static void add_chart(nf_playlist *playlist, const nf_catalog_chart *chart)
{
    NF_PUSH(playlist->entries,
            (nf_playlist_entry){.title = nf_string_copy(chart->title),
                                .difficulty = nf_string_copy(chart->difficulty),
                                .path = nf_string_copy(chart->path),
                                .number = chart->number,
                                .lanes = nf_lanes_label(chart->keys, chart->scratch_lanes),
                                .rating = chart->rating.overall,
                                .length_us = chart->summary.last_us});
}

static void add_missing(nf_playlist *playlist, const nf_crs_entry *entry)
{
    const char *song = strcmp(entry->song, "*") == 0 ? "Any song" : entry->song;
    NF_PUSH(playlist->entries,
            (nf_playlist_entry){.title = nf_string_copy(song),
                                .difficulty = nf_string_copy(entry->difficulty)});
    playlist->missing++;
}

nf_playlist nf_playlist_of_crs(const nf_crs *crs, const nf_catalog *catalog, uint64_t seed)
{
    nf_playlist playlist = {.name = nf_string_copy(crs->name),
                            .is_course = true,
                            .pass_mark = crs->pass_mark,
                            .id = nf_crs_id(crs)};
    nf_chart_list charts = nf_course_charts(crs, catalog, seed);
    for (size_t i = 0; i < charts.count; i++) {
        if (charts.items[i] >= 0) {
            add_chart(&playlist, &catalog->charts.items[charts.items[i]]);
        } else {
            add_missing(&playlist, &crs->entries.items[i]);
        }
    }
    free(charts.items);
    return playlist;
}

nf_playlist nf_playlist_of_collection(const nf_preferences *preferences,
                                      const nf_preference *collection, const nf_catalog *catalog)
{
    const double mark = nf_collection_pass_mark(preferences, collection->key);
    int missing;
    nf_chart_list charts = nf_collection_charts(preferences, collection->key, catalog, &missing);
    nf_playlist playlist = {.name = nf_string_copy(collection->key),
                            .missing = missing,
                            .is_course = mark > 0,
                            .pass_mark = mark,
                            .id = nf_collection_id(preferences, collection)};
    NF_EACH (const int, chart, charts) {
        add_chart(&playlist, &catalog->charts.items[*chart]);
    }
    free(charts.items);
    return playlist;
}

void nf_playlist_free(nf_playlist *playlist)
{
    NF_EACH (nf_playlist_entry, entry, playlist->entries) {
        free(entry->title);
        free(entry->difficulty);
        free(entry->path);
    }
    free(playlist->entries.items);
    free(playlist->name);
    *playlist = (nf_playlist){0};
}
