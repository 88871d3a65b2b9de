#include "store/library/browse.h"

#include "base/fold.h"

// ---- Sorting

typedef struct sort_key {
    const char *pack; // NULL unless grouping.
    double number;
    const char *text;
    int chart;
} sort_key;

static sort_key key_of(const nf_catalog_chart *chart, int index, const nf_query *query)
{
    const double numbers[NF_ORDERS] = {[NF_BY_RATING] = chart->rating,
                                       [NF_BY_LENGTH] = (double)chart->summary.last_us,
                                       [NF_BY_BPM] = chart->summary.max_bpm,
                                       [NF_BY_NEWEST] = -(double)chart->modified_ns};
    const char *text =
        chart->words + (query->order == NF_BY_ARTIST ? strcspn(chart->words, "\n") : 0);
    return (sort_key){query->by_pack ? chart->pack : NULL, numbers[query->order], text, index};
}

static int by_key(const void *left, const void *right)
{
    const sort_key *a = left;
    const sort_key *b = right;
    int packs = a->pack == b->pack ? 0 : nf_compare_nocase(a->pack, b->pack);
    if (packs != 0) {
        return packs;
    }
    return a->number != b->number ? NF_COMPARE(a->number, b->number) : strcmp(a->text, b->text);
}

static void sort(nf_browse *browse, const nf_catalog *catalog, const nf_query *query)
{
    const size_t count = catalog->charts.count;
    sort_key *keys = nf_alloc(count, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        keys[i] = key_of(&catalog->charts.items[i], (int)i, query);
    }
    nf_sort(keys, count, sizeof *keys, by_key);
    for (size_t i = 0; i < count; i++) {
        browse->sorted[i] = keys[i].chart;
    }
    browse->order = query->order;
    browse->by_pack = query->by_pack;
    free(keys);
}

// ---- Matching

static bool in_range(nf_range range, double value)
{
    return (range.low == 0 || value >= range.low) && (range.high == 0 || value < range.high);
}

static bool matches(const nf_catalog *catalog, const nf_catalog_chart *chart, const nf_query *query,
                    const nf_strings *words)
{
    if ((query->keys && chart->keys != query->keys) || !in_range(query->rating, chart->rating) ||
        !in_range(query->seconds, nf_seconds(chart->summary.last_us)) ||
        (query->favourites_only && !catalog->songs.items[chart->song].is_favourite)) {
        return false;
    }
    NF_EACH (char *, word, *words) {
        if (!strstr(chart->words, *word)) {
            return false;
        }
    }
    return true;
}

static nf_strings split_words(const char *text)
{
    nf_strings words = {0};
    char *folded = nf_fold_text(text ? text : "");
    for (const char *at = folded; *(at += strspn(at, " \t\n"));) {
        size_t length = strcspn(at, " \t\n");
        NF_PUSH(words, nf_string_copy_bytes(at, length));
        at += length;
    }
    free(folded);
    return words;
}

static void list_songs(nf_browse *browse, const nf_catalog *catalog)
{
    const char *pack = NULL;
    memset(browse->listed, 0, catalog->songs.count * sizeof *browse->listed);
    browse->rows.count = 0;
    browse->song_count = 0;
    for (size_t i = 0; i < catalog->charts.count; i++) {
        const int index = browse->sorted[i];
        const nf_catalog_chart *chart = &catalog->charts.items[index];
        if (!browse->matches[index] || browse->listed[chart->song]) {
            continue;
        }
        if (browse->by_pack && (!pack || !nf_equal_nocase(pack, chart->pack))) {
            pack = chart->pack;
            NF_PUSH(browse->rows, (nf_browse_row){index, true});
        }
        NF_PUSH(browse->rows, (nf_browse_row){index, false});
        browse->listed[chart->song] = true;
        browse->song_count++;
    }
}

void nf_browse_run(nf_browse *browse, const nf_catalog *catalog, const nf_query *query)
{
    const bool is_new = !browse->sorted;
    if (is_new) {
        browse->sorted = nf_alloc(catalog->charts.count, sizeof *browse->sorted);
        browse->matches = nf_alloc(catalog->charts.count, sizeof *browse->matches);
        browse->listed = nf_alloc(catalog->songs.count, sizeof *browse->listed);
    }
    if (is_new || browse->order != query->order || browse->by_pack != query->by_pack) {
        sort(browse, catalog, query);
    }
    nf_strings words = split_words(query->text);
    browse->chart_count = 0;
    for (size_t i = 0; i < catalog->charts.count; i++) {
        browse->matches[i] = matches(catalog, &catalog->charts.items[i], query, &words);
        browse->chart_count += browse->matches[i];
    }
    nf_strings_free(&words);
    list_songs(browse, catalog);
}

void nf_browse_free(nf_browse *browse)
{
    free(browse->rows.items);
    free(browse->matches);
    free(browse->sorted);
    free(browse->listed);
    *browse = (nf_browse){0};
}
