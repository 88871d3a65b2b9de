// The selected song and chart, which stay selected as the list, the library and the scores change.
#include "screens/select/select.h"

#include <inttypes.h>

void nf_select_set_chart(nf_select *select, int chart)
{
    select->chart = chart;
    select->picked = (nf_picked_chart){nf_select_chart(select)->hash, nf_select_chart(select)->keys,
                                       nf_select_chart(select)->rating.overall, ""};
}

void nf_select_save_pick(const nf_select *select)
{
    const nf_picked_chart *picked = &select->picked;
    char *text = nf_string_printf("%" PRIx64 " %d %s", picked->hash, picked->keys,
                                  nf_format_decimal(picked->rating, 2).text);
    nf_preferences_set_value(select->library->preferences, "song", select->song_key);
    nf_preferences_set_value(select->library->preferences, "chart", text);
    free(text);
}

void nf_select_load_pick(nf_select *select)
{
    const nf_preferences *preferences = select->library->preferences;
    char *rest;
    double rating = 0;
    const uint64_t hash = strtoull(nf_preferences_value(preferences, "chart"), &rest, 16);
    const long keys = strtol(rest, &rest, 10);
    nf_parse_number(rest, &rating);
    select->song_key = nf_string_copy(nf_preferences_value(preferences, "song"));
    select->picked = (nf_picked_chart){hash, keys ? (int)keys : 4, (float)rating, ""};
}

// How unlike the last pick a chart is. Each song opens on its nearest, so a player keeps their
// level.
static float distance_from_pick(const nf_select *select, const nf_catalog_chart *chart)
{
    const nf_picked_chart *picked = &select->picked;
    if (chart->hash == picked->hash ||
        (*picked->edited && strcmp(chart->difficulty, picked->edited) == 0)) {
        return -1;
    }
    return fabsf(chart->rating.overall - picked->rating) + (chart->keys == picked->keys ? 0 : 1e6F);
}

// Returns the row's chart that is nearest to the last pick, and sets *distance.
static int nearest_in_row(const nf_select *select, int row, float *distance)
{
    const nf_catalog *catalog = select->library->catalog;
    int nearest = select->list.rows.items[row].chart;
    const nf_catalog_song *song = &catalog->songs.items[catalog->charts.items[nearest].song];
    *distance = INFINITY;
    for (int i = song->first; i < song->first + song->count; i++) {
        const float apart = distance_from_pick(select, &catalog->charts.items[i]);
        if (nf_browse_row_has(&select->list, row, i) && apart < *distance) {
            nearest = i;
            *distance = apart;
        }
    }
    return nearest;
}

void nf_select_restart_preview(nf_select *select, int64_t wall_us)
{
    const nf_catalog_chart *chart = nf_select_chart(select);
    nf_song_preview_select(&select->preview, chart->path, chart->number, wall_us);
    select->watch = nf_file_watch_start(chart->path);
    select->error_banner = (nf_error_banner){0};
}

void nf_select_set_row(nf_select *select, int row, int direction, int64_t wall_us)
{
    const nf_browse_row *rows = select->list.rows.items;
    select->row = NF_MIN(NF_MAX(row, 0), (int)select->list.rows.count - 1);
    if (select->row < 0) {
        nf_song_preview_select(&select->preview, NULL, 0, wall_us);
        return;
    }
    if (rows[select->row].is_heading) {
        select->row += direction < 0 && select->row > 0 ? -1 : 1;
    }
    select->chart = nearest_in_row(select, select->row, &(float){0});
    if (select->filters.choices[NF_FILTER_ROWS]) {
        nf_select_set_chart(select, select->chart);
    }
    const nf_catalog_chart *chart = nf_select_chart(select);
    if (!select->preview.path || strcmp(select->song_key, chart->song_key) != 0) {
        free(select->song_key);
        select->song_key = nf_string_copy(chart->song_key);
        nf_select_restart_preview(select, wall_us);
    }
}

// A song may have several rows: one for each group that it is in, or for each chart.
void nf_select_find_row(nf_select *select, int song, int64_t wall_us)
{
    const nf_catalog *catalog = select->library->catalog;
    const nf_catalog_song none = {0};
    const nf_catalog_song *wanted = song >= 0 ? &catalog->songs.items[song] : &none;
    int found = 0;
    float least = INFINITY;
    for (int i = 0; i < (int)select->list.rows.count; i++) {
        const nf_browse_row row = select->list.rows.items[i];
        float distance = INFINITY;
        if (!row.is_heading && row.chart >= wanted->first &&
            row.chart < wanted->first + wanted->count) {
            nearest_in_row(select, i, &distance);
        }
        found = distance < least ? i : found;
        least = fminf(least, distance);
    }
    nf_select_set_row(select, found, 1, wall_us);
}

static void rebuild_list(nf_select *select, int song, int64_t wall_us)
{
    nf_query query = nf_filters_query(&select->filters, select->search);
    query.context =
        (nf_search_context){select->library->preferences, nf_select_rate(select), nf_unix_time()};
    select->listed_rate = query.context.rate;
    select->listed_preferences = nf_preferences_generation(select->library->preferences);
    nf_browse_run(&select->list, select->library->catalog, &query);
    nf_select_find_row(select, song, wall_us);
    nf_app_request_redraw(select->app);
}

void nf_select_requery(nf_select *select, int64_t wall_us)
{
    rebuild_list(select, nf_catalog_find_song(select->library->catalog, select->song_key), wall_us);
}

static void clear_query(nf_select *select)
{
    select->search[0] = '\0';
    nf_filters_clear(&select->filters);
}

// What was just imported, unless the player has done something else since; or else the same song.
static int song_to_select(nf_select *select)
{
    nf_library_service *library = select->library;
    int song = -1;
    if (library->new_root && select->used_us <= library->imported_us &&
        nf_catalog_count_under(library->catalog, library->new_root, &song) > 0) {
        clear_query(select);
    }
    free(library->new_root);
    library->new_root = NULL;
    song = song >= 0 ? song : nf_catalog_find_song(library->catalog, select->song_key);
    song = song >= 0 ? song : nf_catalog_find_replacement(library->catalog, select->song_key);
    if (song < 0) {
        nf_catalog_count_under(library->catalog, library->catalog->roots.items[0].path, &song);
    }
    return song;
}

// Another screen has asked for a search or a chart.
static void take_request(nf_select *select, int64_t wall_us)
{
    nf_library_service *library = select->library;
    const int chart = nf_catalog_find_chart(library->catalog, library->wanted_chart);
    clear_query(select);
    snprintf(select->search, sizeof select->search, "%s", library->wanted_search);
    library->wanted_chart = 0;
    library->wanted_search[0] = '\0';
    if (chart >= 0) {
        nf_select_set_chart(select, chart);
        rebuild_list(select, nf_select_chart(select)->song, wall_us);
    } else {
        nf_select_requery(select, wall_us);
    }
}

bool nf_select_poll_library(nf_select *select, int64_t wall_us)
{
    nf_library_service *library = select->library;
    if (!library->catalog) {
        return false;
    }
    if (select->generation != library->generation) {
        select->generation = library->generation;
        select->listed_records = library->records;
        nf_browse_free(&select->list);
        nf_thumbnails_forget(select->thumbnails);
        rebuild_list(select, song_to_select(select), wall_us);
    } else if (select->listed_records != library->records) {
        select->listed_records = library->records;
        nf_browse_records_changed(&select->list);
        nf_select_requery(select, wall_us);
    }
    if (library->wanted_chart || *library->wanted_search) {
        take_request(select, wall_us);
    } else if (select->listed_rate != nf_select_rate(select) ||
               select->listed_preferences != nf_preferences_generation(library->preferences)) {
        nf_select_requery(select, wall_us);
    }
    return true;
}
