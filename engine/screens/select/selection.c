// The selected song and chart, which stay selected as the list and the library change.
#include "screens/select/select.h"

void nf_select_set_chart(nf_select *select, int chart)
{
    select->chart = chart;
    select->keys = nf_select_chart(select)->keys;
    select->rating = nf_select_chart(select)->rating;
}

// Each song opens on its chart most like the one last picked, so that a player keeps their level.
static int closest_chart(const nf_select *select)
{
    const nf_catalog_song *song = nf_select_song(select);
    int best = select->chart;
    float min = INFINITY;
    for (int i = song->first; i < song->first + song->count; i++) {
        const nf_catalog_chart *chart = &select->library->catalog->charts.items[i];
        float apart =
            fabsf(chart->rating - select->rating) + (chart->keys == select->keys ? 0 : 1e6F);
        if (select->list.matches[i] && apart < min) {
            best = i;
            min = apart;
        }
    }
    return best;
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
    select->row += !rows[select->row].is_heading ? 0 : direction < 0 && select->row > 0 ? -1 : 1;
    select->chart = rows[select->row].chart;
    select->chart = closest_chart(select);
    const nf_catalog_chart *chart = nf_select_chart(select);
    if (!select->preview.path || strcmp(select->song_key, chart->song_key) != 0) {
        free(select->song_key);
        select->song_key = nf_string_copy(chart->song_key);
        nf_select_restart_preview(select, wall_us);
    }
}

// Rebuilds the list, keeping `song` selected if it is still there.
static void rebuild_list(nf_select *select, int song, int64_t wall_us)
{
    const nf_catalog *catalog = select->library->catalog;
    const nf_query query = nf_filters_query(&select->filters, select->search);
    nf_browse_run(&select->list, catalog, &query);
    int found = 0;
    NF_EACH (const nf_browse_row, row, select->list.rows) {
        if (!row->is_heading && catalog->charts.items[row->chart].song == song) {
            found = (int)(row - select->list.rows.items);
        }
    }
    nf_select_set_row(select, found, 1, wall_us);
}

void nf_select_requery(nf_select *select, int64_t wall_us)
{
    rebuild_list(select, nf_catalog_find_song(select->library->catalog, select->song_key), wall_us);
}

bool nf_select_poll_library(nf_select *select, int64_t wall_us)
{
    nf_library_service *library = select->library;
    if (select->generation == library->generation) {
        return library->catalog != NULL;
    }
    select->generation = library->generation;
    nf_browse_free(&select->list);
    int song = -1;
    // Selects what was just imported, unless the player has done something else since.
    if (library->new_root && select->used_us <= library->imported_us &&
        nf_catalog_count_under(library->catalog, library->new_root, &song) > 0) {
        select->search[0] = '\0';
        nf_filters_clear(&select->filters);
    }
    free(library->new_root);
    library->new_root = NULL;
    song = song >= 0 ? song : nf_catalog_find_song(library->catalog, select->song_key);
    if (song < 0) {
        nf_catalog_count_under(library->catalog, library->catalog->roots.items[0].path, &song);
    }
    rebuild_list(select, song, wall_us);
    return true;
}
