#include "store/library/browse.h"

#include <stdio.h>

typedef struct nf_sorted_chart {
    int chart, song, group;
} sorted_chart;

// ---- Groups

static const struct {
    int days;
    const char *label;
} ages[] = {{1, "In the last day"},    {7, "In the last week"},   {30, "In the last month"},
            {365, "In the last year"}, {INT32_MAX, "Longer ago"}, {0, "Never"}};

static int age_of(int64_t unix_time, const nf_query *query)
{
    const int never = NF_COUNT(ages) - 1;
    int age = unix_time ? 0 : never;
    while (age < never - 1 &&
           (query->context.unix_time - unix_time) / NF_DAY_SECONDS >= ages[age].days) {
        age++;
    }
    return age;
}

// Letters differ between rulesets, so grades are grouped by accuracy.
static const int accuracies[] = {100, 99, 98, 95, 90, 80, 70};

static int grade_band_of(const nf_chart_record *record)
{
    int band = *record->letter ? 0 : NF_COUNT(accuracies) + 1;
    while (band < (int)NF_COUNT(accuracies) && record->accuracy < (float)accuracies[band]) {
        band++;
    }
    return band;
}

// Groups are listed in the order of this number. Packs all have 0.
static int group_rank(const nf_catalog_chart *chart, const nf_query *query)
{
    nf_skill main[2];
    switch (query->grouping) {
    case NF_GROUP_RATING:
        return (int)fminf(nf_catalog_rating(chart, query->context.rate).overall + 0.05F, 1000);
    case NF_GROUP_PATTERN:
        return nf_main_skills(&chart->rating, main) > 0 ? (int)main[0] : NF_SKILLS;
    case NF_GROUP_GRADE:
        return grade_band_of(&chart->record);
    case NF_GROUP_LAMP:
        return -(int)chart->record.lamp;
    case NF_GROUP_PLAYED:
        return age_of(chart->record.last_played, query);
    case NF_GROUP_ADDED:
        return age_of(chart->added, query);
    default:
        return 0;
    }
}

static nf_short_text group_label(nf_grouping grouping, int rank)
{
    const int bands = NF_COUNT(accuracies);
    nf_short_text out = {"Unplayed"};
    if (grouping == NF_GROUP_RATING) {
        snprintf(out.text, sizeof out.text, "Rating %d", rank);
    } else if (grouping == NF_GROUP_PATTERN) {
        out = nf_capitalized(rank < NF_SKILLS ? nf_skill_names[rank] : "no pattern");
    } else if (grouping == NF_GROUP_GRADE && rank <= bands) {
        snprintf(out.text, sizeof out.text, rank < bands ? "From %d%%" : "Under %d%%",
                 accuracies[NF_MIN(rank, bands - 1)]);
    } else if (grouping == NF_GROUP_LAMP && rank != NF_LAMP_NONE) {
        out = nf_capitalized(nf_lamp_names[-rank]);
    } else if (grouping == NF_GROUP_PLAYED || grouping == NF_GROUP_ADDED) {
        out = nf_capitalized(ages[rank].label);
    }
    return out;
}

// ---- Sorting

typedef struct sort_key {
    const char *pack; // NULL unless grouping by it.
    int rank;
    double number;
    const char *text;
    int chart;
} sort_key;

static double number_of(const nf_catalog_chart *chart, nf_order order)
{
    switch (order) {
    case NF_BY_TITLE:
    case NF_BY_ARTIST:
        return 0;
    case NF_BY_RATING:
        return chart->rating.overall;
    case NF_BY_LENGTH:
        return (double)chart->summary.last_us;
    case NF_BY_BPM:
        return chart->summary.max_bpm;
    case NF_BY_ADDED: // Those of one scan go by the dates of their files.
        return -(double)chart->added - (double)chart->modified_ns / 1e19;
    case NF_BY_PLAYED:
        return -(double)chart->record.last_played;
    case NF_BY_GRADE:
        return *chart->record.letter ? -chart->record.accuracy : INFINITY;
    default:
        return chart->rating.skills[order - NF_BY_SKILL];
    }
}

static sort_key key_of(const nf_catalog_chart *chart, int index, const nf_query *query)
{
    const char *text =
        chart->words + (query->order == NF_BY_ARTIST ? strcspn(chart->words, "\n") : 0);
    return (sort_key){query->grouping == NF_GROUP_PACK ? chart->pack : NULL,
                      group_rank(chart, query), number_of(chart, query->order), text, index};
}

static int by_group(const sort_key *a, const sort_key *b)
{
    return a->pack == b->pack ? NF_COMPARE(a->rank, b->rank) : nf_compare_nocase(a->pack, b->pack);
}

// Only the first two lines count, so that a song's charts stay in the catalog's order.
static int by_name(const char *a, const char *b)
{
    for (int lines = 0; *a == *b && *a; a++, b++) {
        if (*a == '\n' && ++lines == 2) {
            return 0;
        }
    }
    return NF_COMPARE((unsigned char)*a, (unsigned char)*b);
}

static int by_key(const void *left, const void *right)
{
    const sort_key *a = left;
    const sort_key *b = right;
    const int groups = by_group(a, b);
    if (groups != 0) {
        return groups;
    }
    return a->number != b->number ? NF_COMPARE(a->number, b->number) : by_name(a->text, b->text);
}

static void sort(nf_browse *browse, const nf_catalog *catalog, const nf_query *query)
{
    const size_t count = catalog->charts.count;
    sort_key *keys = nf_alloc(count, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        keys[i] = key_of(&catalog->charts.items[i], (int)i, query);
    }
    nf_sort(keys, count, sizeof *keys, by_key);
    int group = 0;
    for (size_t i = 0; i < count; i++) {
        const int chart = keys[i].chart;
        group += i == 0 || by_group(&keys[i - 1], &keys[i]) != 0;
        browse->sorted[i] = (sorted_chart){chart, catalog->charts.items[chart].song, group};
        browse->groups[chart] = group;
    }
    browse->is_sorted = true;
    browse->sorted_by = *query;
    browse->sorted_by.text = NULL;
    free(keys);
}

static bool needs_sorting(const nf_query *old, const nf_query *query)
{
    return old->order != query->order || old->grouping != query->grouping ||
           (query->grouping == NF_GROUP_RATING && old->context.rate != query->context.rate);
}

// ---- Matching

static bool is_limited(nf_range range)
{
    return range.low != 0 || range.high != 0;
}

static bool in_range(nf_range range, double value)
{
    return (range.low == 0 || value >= range.low) && (range.high == 0 || value < range.high);
}

static bool in_subset(const nf_catalog *catalog, const nf_catalog_chart *chart, nf_subset subset)
{
    switch (subset) {
    case NF_FAVOURITES:
        return catalog->songs.items[chart->song].is_favourite;
    case NF_UNPLAYED:
        return chart->record.plays == 0;
    case NF_NOT_CLEARED:
        return !nf_is_cleared(&chart->record);
    case NF_PLAYED:
        return chart->record.plays > 0;
    default:
        return true;
    }
}

static bool passes_filters(const nf_catalog *catalog, const nf_catalog_chart *chart,
                           const nf_query *query)
{
    const double rate = query->context.rate;
    return (!query->keys || nf_catalog_keys(chart) == query->keys) &&
           in_subset(catalog, chart, query->subset) &&
           (!is_limited(query->rating) ||
            in_range(query->rating, nf_catalog_rating(chart, rate).overall)) &&
           (!is_limited(query->seconds) ||
            in_range(query->seconds, nf_seconds(chart->summary.last_us) / rate));
}

static void list_rows(nf_browse *browse, const nf_catalog *catalog, const nf_query *query)
{
    int group = 0;
    size_t heading = 0;
    memset(browse->listed_in, 0, catalog->songs.count * sizeof *browse->listed_in);
    browse->rows.count = 0;
    browse->song_count = browse->chart_count = 0;
    for (const sorted_chart *each = browse->sorted; each < browse->sorted + catalog->charts.count;
         each++) {
        if (!browse->matches[each->chart]) {
            continue;
        }
        if (query->grouping && each->group != group) {
            heading = browse->rows.count;
            NF_PUSH(browse->rows, (nf_browse_row){each->chart, .is_heading = true});
        }
        if (query->grouping) {
            browse->rows.items[heading].charts++;
            browse->rows.items[heading].cleared +=
                nf_is_cleared(&catalog->charts.items[each->chart].record);
        }
        group = each->group;
        if (query->row_per_chart || browse->listed_in[each->song] != group) {
            NF_PUSH(browse->rows, (nf_browse_row){.chart = each->chart});
        }
        browse->chart_count++;
        browse->song_count += browse->listed_in[each->song] == 0;
        browse->listed_in[each->song] = group;
    }
}

void nf_browse_run(nf_browse *browse, const nf_catalog *catalog, const nf_query *given)
{
    nf_query query = *given;
    query.context.rate = query.context.rate > 0 ? query.context.rate : 1;
    if (!browse->sorted) {
        browse->sorted = nf_alloc(catalog->charts.count, sizeof *browse->sorted);
        browse->matches = nf_alloc(catalog->charts.count, sizeof *browse->matches);
        browse->groups = nf_alloc(catalog->charts.count, sizeof *browse->groups);
        browse->listed_in = nf_alloc(catalog->songs.count, sizeof *browse->listed_in);
    }
    if (!browse->is_sorted || needs_sorting(&browse->sorted_by, &query)) {
        sort(browse, catalog, &query);
    }
    browse->sorted_by.row_per_chart = query.row_per_chart;
    const bool has_filters =
        query.keys || query.subset || is_limited(query.rating) || is_limited(query.seconds);
    memset(browse->matches, true, catalog->charts.count);
    for (size_t i = 0; has_filters && i < catalog->charts.count; i++) {
        browse->matches[i] = passes_filters(catalog, &catalog->charts.items[i], &query);
    }
    nf_search(catalog, query.text ? query.text : "", &query.context, browse->matches);
    list_rows(browse, catalog, &query);
}

void nf_browse_records_changed(nf_browse *browse)
{
    const nf_query *by = &browse->sorted_by;
    const bool goes_by_records = by->order == NF_BY_PLAYED || by->order == NF_BY_GRADE ||
                                 by->grouping == NF_GROUP_GRADE || by->grouping == NF_GROUP_LAMP ||
                                 by->grouping == NF_GROUP_PLAYED;
    browse->is_sorted = browse->is_sorted && !goes_by_records;
}

void nf_browse_free(nf_browse *browse)
{
    free(browse->rows.items);
    free(browse->matches);
    free(browse->sorted);
    free(browse->groups);
    free(browse->listed_in);
    *browse = (nf_browse){0};
}

// ---- Rows

bool nf_browse_row_has(const nf_browse *browse, int row, int chart)
{
    const int own = browse->rows.items[row].chart;
    return browse->sorted_by.row_per_chart
               ? chart == own
               : browse->matches[chart] && browse->groups[chart] == browse->groups[own];
}

nf_group nf_browse_group(const nf_browse *browse, const nf_catalog *catalog, int heading_row)
{
    const nf_query *query = &browse->sorted_by;
    const nf_browse_row *row = &browse->rows.items[heading_row];
    const nf_catalog_chart *first = &catalog->charts.items[row->chart];
    return (nf_group){query->grouping == NF_GROUP_PACK ? first->pack : NULL,
                      group_label(query->grouping, group_rank(first, query)), row->charts,
                      row->cleared};
}
