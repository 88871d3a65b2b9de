#include "store/library/collections.h"

#include "base/fold.h"
#include "base/string_map.h"

#include <inttypes.h>
#include <stdio.h>

// An entry is a letter, 16 hexadecimal digits and a space.
enum { BY_HASH = 'h', BY_MD5 = 'm', ENTRY_LENGTH = 18 };

typedef struct entry {
    char kind;
    uint64_t value;
    size_t place;
} entry;

static nf_short_text format_entry(char kind, uint64_t value)
{
    nf_short_text out;
    snprintf(out.text, sizeof out.text, "%c%016" PRIx64 " ", kind, value);
    return out;
}

static entry entry_at(const char *text, size_t place)
{
    const char *at = text + place * ENTRY_LENGTH;
    return (entry){*at, strtoull(at + 1, NULL, 16), place};
}

static bool names_chart(entry e, const nf_catalog_chart *chart)
{
    return e.value == (e.kind == BY_MD5 ? chart->md5 : chart->hash);
}

size_t nf_collection_size(const nf_preference *collection)
{
    return strlen(collection->text) / ENTRY_LENGTH;
}

bool nf_collection_has(const nf_preference *collection, const nf_catalog_chart *chart)
{
    return strstr(collection->text, format_entry(BY_HASH, chart->hash).text) ||
           (chart->md5 && strstr(collection->text, format_entry(BY_MD5, chart->md5).text));
}

// ---- Finding its charts

static const nf_preference *find_collection(const nf_preferences *preferences, const char *name)
{
    const nf_preference *found = nf_preferences_find(preferences, NF_PREF_COLLECTION, name);
    char *wanted = nf_fold_text(name);
    NF_EACH (const nf_preference, each, *nf_preferences_all(preferences, NF_PREF_COLLECTION)) {
        char *folded = found ? NULL : nf_fold_text(each->key);
        found = folded && strcmp(folded, wanted) == 0 ? each : found;
        free(folded);
    }
    free(wanted);
    return found;
}

static int by_value(const void *left, const void *right)
{
    return NF_COMPARE(((const entry *)left)->value, ((const entry *)right)->value);
}

typedef NF_ARRAY(entry) entry_list;

enum { NOT_FOUND = -1, LISTED_ALREADY = -2 };

// A chart may have two entries, one by its hash and one by its MD5.
static void place_chart(const entry_list *sorted, const nf_catalog *catalog, int index, int *places)
{
    const nf_catalog_chart *chart = &catalog->charts.items[index];
    const uint64_t values[] = {chart->hash, chart->md5};
    for (size_t v = 0; v < NF_COUNT(values); v++) {
        const size_t rank = NF_UPPER_BOUND(*sorted, &(entry){.value = values[v]}, by_value);
        if (rank > 0 && values[v] && sorted->items[rank - 1].value == values[v]) {
            places[sorted->items[rank - 1].place] = index;
            index = LISTED_ALREADY;
        }
    }
}

nf_chart_list nf_collection_charts(const nf_preferences *preferences, const char *name,
                                   const nf_catalog *catalog, int *missing)
{
    const nf_preference *collection = find_collection(preferences, name);
    const size_t count = collection ? nf_collection_size(collection) : 0;
    entry_list sorted = {0};
    nf_chart_list charts = {0};
    for (size_t i = 0; i < count; i++) {
        NF_PUSH(sorted, entry_at(collection->text, i));
        NF_PUSH(charts, NOT_FOUND);
    }
    NF_SORT(sorted, by_value);
    for (int i = 0; count > 0 && i < (int)catalog->charts.count; i++) {
        place_chart(&sorted, catalog, i, charts.items);
    }
    charts.count = 0;
    *missing = 0;
    for (size_t i = 0; i < count; i++) {
        *missing += charts.items[i] == NOT_FOUND;
        if (charts.items[i] >= 0) {
            charts.items[charts.count++] = charts.items[i];
        }
    }
    free(sorted.items);
    return charts;
}

// ---- Changing

void nf_collection_set_chart(nf_preferences *preferences, const char *name,
                             const nf_catalog_chart *chart, bool is_in)
{
    const nf_preference *old = nf_preferences_find(preferences, NF_PREF_COLLECTION, name);
    const size_t count = old ? nf_collection_size(old) : 0;
    nf_text text = {0};
    nf_text_add(&text, "");
    for (size_t i = 0; i < count; i++) {
        if (!names_chart(entry_at(old->text, i), chart)) {
            nf_text_add_bytes(&text, old->text + i * ENTRY_LENGTH, ENTRY_LENGTH);
        }
    }
    nf_text_add(&text, is_in ? format_entry(BY_HASH, chart->hash).text : "");
    nf_preferences_set(preferences, NF_PREF_COLLECTION, name, text.items, 0);
    free(text.items);
}

void nf_collection_add_md5(nf_text *entries, const char *hex)
{
    const uint64_t md5 = nf_md5_prefix(hex);
    nf_text_add(entries, md5 ? format_entry(BY_MD5, md5).text : "");
}

void nf_collection_merge(nf_preferences *preferences, const char *name, const char *entries)
{
    const nf_preference *old = nf_preferences_find(preferences, NF_PREF_COLLECTION, name);
    char *both = nf_string_printf("%s%s", old ? old->text : "", entries);
    const size_t count = strlen(both) / ENTRY_LENGTH;
    nf_string_map seen = {0};
    nf_text text = {0};
    nf_text_add(&text, "");
    for (size_t i = 0; i < count; i++) {
        const entry e = entry_at(both, i);
        const nf_short_text formatted = format_entry(e.kind, e.value);
        nf_text_add(&text, nf_string_map_add(&seen, formatted.text, 0) ? formatted.text : "");
    }
    nf_preferences_set(preferences, NF_PREF_COLLECTION, name, text.items, 0);
    nf_string_map_free(&seen);
    free(text.items);
    free(both);
}
