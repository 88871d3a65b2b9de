// The state of song select.
#pragma once
#include "os/file_watch.h"
#include "screens/app/app.h"
#include "screens/select/filters.h"
#include "screens/select/modifier_panel.h"
#include "screens/select/select_screen.h"
#include "screens/select/song_preview.h"
#include "screens/select/thumbnails.h"
#include "store/library/other_games.h"
#include "ui/toasts.h"

enum { NF_SELECT_SONG, NF_SELECT_CHART, NF_SELECT_FILTER, NF_SELECT_SCROLL, NF_SELECT_MODIFIER };
#define NF_SONG_ROW_HEIGHT 66.0F
#define NF_CHART_ROW_HEIGHT 33.0F
#define NF_DETAILS_HEIGHT 290.0F // Without the rows of charts.

// The chart that the player last chose for themselves.
typedef struct nf_picked_chart {
    uint64_t hash;
    int keys;
    float rating;
    char edited[64]; // Its difficulty, if it was opened in the editor: the rest may change there.
} nf_picked_chart;

typedef struct nf_select {
    nf_app *app;
    nf_settings *settings;
    nf_problems *problems;
    nf_ui *ui;
    nf_window *window;
    nf_sound_service *sound;
    nf_library_service *library;
    nf_score_service *scores;
    nf_online_service *online;
    nf_pick_function *pick; // NULL unless it is picking a song for a room.
    void *pick_context;

    // What the list was made from: generations, and the rate.
    unsigned generation, listed_preferences;
    uint64_t listed_records;
    double listed_rate;
    nf_browse list;
    char search[128];
    nf_filters filters;
    int row;   // In the list, and never a heading; -1 when the list is empty.
    int chart; // In the catalog.
    // Identifies the selection, to find it again when the list or the catalog changes.
    char *song_key;
    nf_picked_chart picked;
    nf_modifier_panel modifiers;
    nf_saved_plays plays; // Of the chart with this hash, as of this generation of the scores.
    uint64_t plays_hash;
    unsigned plays_generation;
    nf_tween scroll, highlight; // The second is in rows.
    nf_art_service *art;
    nf_thumbnails *thumbnails;
    nf_song_preview preview;
    nf_file_watch watch; // Watches the previewed chart's file.
    nf_error_banner error_banner;
    nf_game_folders suggested_folders;
    int64_t used_us; // When the player last did anything here.
    int64_t quit_armed_until_us;
} nf_select;

// ---- selection.c

void nf_select_set_chart(nf_select *select, int chart);
// The song and the pick are kept from one launch to the next.
void nf_select_save_pick(const nf_select *select);
void nf_select_load_pick(nf_select *select);
// Selects the row of this song that is nearest to the pick, or else the first row.
void nf_select_find_row(nf_select *select, int song, int64_t wall_us);
// Skips a heading in `direction`, or downwards at the top.
void nf_select_set_row(nf_select *select, int row, int direction, int64_t wall_us);
// Restarts the selected song's preview.
void nf_select_restart_preview(nf_select *select, int64_t wall_us);
void nf_select_requery(nf_select *select, int64_t wall_us); // The search or a filter has changed.
bool nf_select_poll_library(nf_select *select, int64_t wall_us); // Whether it has a catalog yet.

// ---- Events and drawing

void nf_select_event(void *state, const nf_event *event);
typedef struct nf_select_layout {
    nf_rect header, status, filters, list, details, footer;
    nf_rect board; // The most room that the leaderboard may take, over the art.
    nf_rect art;   // It fades out at its edges, where it may overlap the rest.
} nf_select_layout;

nf_select_layout nf_select_lay_out(const nf_ui *ui);
void nf_select_draw(const void *state, nf_ui *ui);
void nf_select_draw_list(const nf_select *select, nf_ui *ui, nf_rect view);
const char *nf_select_thumbnail_path(const nf_select *select, int row);
void nf_select_draw_details(const nf_select *select, nf_ui *ui, nf_rect card);

nf_short_text nf_describe_tempo(const nf_summary *summary, double rate);

static inline const nf_catalog_chart *nf_select_chart(const nf_select *select)
{
    return &select->library->catalog->charts.items[select->chart];
}

static inline nf_catalog_song *nf_select_song(const nf_select *select)
{
    return &select->library->catalog->songs.items[nf_select_chart(select)->song];
}

static inline double nf_select_rate(const nf_select *select)
{
    return select->settings->values[NF_SET_RATE];
}

static inline float nf_select_rating(const nf_select *select, const nf_catalog_chart *chart)
{
    return nf_catalog_rating(chart, nf_select_rate(select)).overall;
}
