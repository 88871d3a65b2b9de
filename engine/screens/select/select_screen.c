#include "screens/select/select_screen.h"

#include "screens/drafting/drafting_screen.h"
#include "screens/select/select.h"

static void follow_scores(nf_select *select)
{
    nf_app *app = select->app;
    if (select->row >= 0 && (select->plays_hash != nf_select_chart(select)->hash ||
                             select->plays_saved != app->scores_saved)) {
        select->plays_hash = nf_select_chart(select)->hash;
        select->plays_saved = app->scores_saved;
        free(select->plays.items);
        select->plays = nf_scores_list(app->scores, &select->plays_hash, &app->problems);
    }
}

// A scan would drop a song with a mistake in it from the list, so none is asked for until it is
// mended.
static void follow_file(nf_select *select, int64_t wall_us)
{
    if (!select->preview.path ||
        !nf_file_watch_poll(&select->watch, select->preview.path, wall_us)) {
        return;
    }
    nf_song song;
    nf_problems problems = {0};
    const bool ok = nf_song_read(select->preview.path, (nf_read_options){.without_cues = true},
                                 &song, &problems) == NF_READ_OK;
    select->error_banner =
        ok ? (nf_error_banner){0} : nf_error_banner_of(nf_problems_worst(&problems));
    nf_app_request_redraw(select->app);
    if (ok) {
        nf_scanner_rescan(select->app->library.scanner);
    }
    nf_problems_clear(&problems);
    nf_song_free(&song);
}

static nf_activity update(void *state, int64_t wall_us)
{
    nf_select *select = state;
    nf_app *app = select->app;
    app->volume = NF_SET_PREVIEW_VOLUME;
    app->wants_text = true;
    app->toast_margin = app->ui.bounds.w - nf_select_lay_out(&app->ui).details.x; // Clear of Play.
    if (!nf_select_follow_library(select, wall_us)) {
        return NF_WAITING;
    }
    follow_scores(select);
    follow_file(select, wall_us);
    nf_strings *music = &app->library.music;
    if (music->count > 0) {
        nf_app_push(app, nf_edit_buffering_screen(app, NF_LAST(*music)));
        free(music->items[--music->count]);
        return NF_WAITING;
    }
    nf_tween_to_row(&select->scroll, select->row, (int)select->list.rows.count, NF_SONG_ROW_HEIGHT,
                    nf_select_lay_out(&app->ui).list.h, wall_us);
    const bool gliding = nf_tween_at(&select->scroll, wall_us) != select->scroll.to;
    if (wall_us < select->quit_armed_until_us) {
        nf_app_request_redraw(app);
    }
    return nf_song_preview_update(&select->preview, app, wall_us) || gliding ? NF_WAITING : NF_IDLE;
}

static void close_screen(void *state)
{
    nf_select *select = state;
    nf_filters_save(&select->filters, select->app->library_db, &select->app->problems);
    nf_library_db_set_value(select->app->library_db, "song", select->song_key,
                            &select->app->problems);
    nf_song_preview_free(&select->preview);
    nf_browse_free(&select->list);
    nf_game_folders_free(&select->offers);
    free(select->plays.items);
    free(select->song_key);
    free(select);
}

static void offer_calibration_once(nf_app *app)
{
    char *offered = nf_library_db_get_value(app->library_db, "calibration offered");
    if (!*offered) {
        nf_app_notify(app,
                      "Welcome. F12 takes a minute to match the game to your sound and screen, "
                      "now or later.");
        nf_library_db_set_value(app->library_db, "calibration offered", "yes", &app->problems);
    }
    free(offered);
}

nf_screen nf_select_screen(nf_app *app, char *const *paths, int count)
{
    static const nf_screen_type type = {"select", nf_select_event, update, nf_select_draw,
                                        close_screen};
    nf_select *select = NF_NEW(nf_select);
    *select = (nf_select){.app = app,
                          .row = -1,
                          .song_key = nf_library_db_get_value(app->library_db, "song"),
                          .filters = nf_filters_load(app->library_db),
                          .keys = 4,
                          .offers = nf_find_game_folders()};
    offer_calibration_once(app);
    nf_app_open_library(app, paths, count);
    return (nf_screen){&type, select};
}
