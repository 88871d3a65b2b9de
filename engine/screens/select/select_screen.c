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
    if (!select->sampler.path || !nf_watch_poll(&select->watch, select->sampler.path, wall_us)) {
        return;
    }
    nf_song song;
    nf_problems problems = {0};
    const bool ok = nf_song_read(select->sampler.path, (nf_reading){.without_cues = true}, &song,
                                 &problems) == NF_READ;
    select->mistake = ok ? (nf_banner){0} : nf_banner_of(nf_problems_worst(&problems));
    nf_app_stir(select->app);
    if (ok) {
        nf_librarian_rescan(select->app->library.librarian);
    }
    nf_problems_clear(&problems);
    nf_song_free(&song);
}

static nf_pace update(void *state, int64_t wall_us)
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
        nf_app_push(app, nf_drafting_screen(app, NF_LAST(*music)));
        free(music->items[--music->count]);
        return NF_WAITING;
    }
    nf_glide_to_row(&select->scroll, select->row, (int)select->list.rows.count, NF_SONG_ROW_HEIGHT,
                    nf_select_lay_out(&app->ui).list.h, wall_us);
    const bool gliding = nf_glide_at(&select->scroll, wall_us) != select->scroll.to;
    if (wall_us < select->quit_armed_until_us) {
        nf_app_stir(app);
    }
    return nf_sampler_update(&select->sampler, app, wall_us) || gliding ? NF_WAITING : NF_STILL;
}

static void close_screen(void *state)
{
    nf_select *select = state;
    nf_filters_note(&select->filters, select->app->shelf, &select->app->problems);
    nf_shelf_note(select->app->shelf, "song", select->song_key, &select->app->problems);
    nf_sampler_free(&select->sampler);
    nf_browse_free(&select->list);
    nf_game_folders_free(&select->offers);
    free(select->plays.items);
    free(select->song_key);
    free(select);
}

static void offer_calibration_once(nf_app *app)
{
    char *offered = nf_shelf_recall(app->shelf, "calibration offered");
    if (!*offered) {
        nf_app_tell(app, "Welcome. F12 takes a minute to match the game to your sound and screen, "
                         "now or later.");
        nf_shelf_note(app->shelf, "calibration offered", "yes", &app->problems);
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
                          .song_key = nf_shelf_recall(app->shelf, "song"),
                          .filters = nf_filters_recall(app->shelf),
                          .keys = 4,
                          .offers = nf_find_game_folders()};
    offer_calibration_once(app);
    nf_app_open_library(app, paths, count);
    return (nf_screen){&type, select};
}
