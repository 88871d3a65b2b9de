#include "screens/select/select_screen.h"

#include "screens/config/config_screen.h"
#include "screens/play/play_screen.h"
#include "screens/select/select.h"

#define PREVIEW_DELAY_US (120 * NF_MS) // So that running down the list opens no files.
#define PREVIEW_FADE_US (250 * NF_MS)

static const nf_catalog_song *selected_song(const nf_select *select)
{
    return &select->catalog->items[select->song];
}

// The next song opens on the chart most like this one, so that a player keeps their level.
static int most_alike(const nf_catalog_song *song, const nf_catalog_chart *wanted)
{
    int best = 0;
    double least = INFINITY;
    for (int i = 0; i < (int)song->charts.count; i++) {
        const nf_catalog_chart *chart = &song->charts.items[i];
        double apart = fabs(nf_summary_notes_per_second(&chart->summary) -
                            nf_summary_notes_per_second(&wanted->summary)) +
                       (chart->keys == wanted->keys ? 0 : 1000);
        best = apart < least ? i : best;
        least = fmin(apart, least);
    }
    return best;
}

static void choose_song(nf_select *select, int song, int64_t wall_us)
{
    song = NF_CLAMP(song, 0, (int)select->catalog->count - 1);
    if (song != select->song) {
        select->chart = most_alike(&select->catalog->items[song],
                                   &selected_song(select)->charts.items[select->chart]);
        select->song = song;
        select->previewing = -1;
        select->moved_us = wall_us;
        nf_mixer_stop(select->app->mixer, PREVIEW_FADE_US);
    }
}

static void play(nf_select *select, bool autoplay)
{
    nf_app *app = select->app;
    char number[16];
    snprintf(number, sizeof number, "%d", select->chart + 1);
    nf_request request = {selected_song(select)->path, number, nf_terms_default(), autoplay, NULL};
    nf_screen screen = nf_play_screen(app, nf_load(&request, &app->problems));
    select->previewing = screen.type ? -1 : select->previewing;
    nf_app_push(app, screen);
}

static int song_step(const nf_event *event)
{
    enum { PAGE = 6, ALL = 1 << 28 };
    return event->type == NF_EVENT_WHEEL
               ? event->steps
               : nf_event_step(event, SDLK_UP, SDLK_DOWN) +
                     PAGE * nf_event_step(event, SDLK_PAGEUP, SDLK_PAGEDOWN) +
                     ALL * nf_event_step(event, SDLK_HOME, SDLK_END);
}

static void on_song_event(nf_select *select, const nf_event *event)
{
    const bool clicked = event->type == NF_EVENT_CLICK;
    const int charts = (int)selected_song(select)->charts.count;
    // A click on what is already chosen plays it, so a double click does too.
    if (nf_event_is_press(event, SDLK_RETURN) ||
        (clicked &&
         event->index == (event->action == NF_SELECT_SONG ? select->song : select->chart))) {
        play(select, false);
    } else if (nf_event_is_press(event, SDLK_F6)) {
        play(select, true);
    } else if (clicked && event->action == NF_SELECT_CHART) {
        select->chart = event->index;
    } else {
        select->chart =
            (select->chart + charts + nf_event_step(event, SDLK_LEFT, SDLK_RIGHT)) % charts;
        choose_song(select, clicked ? event->index : select->song + song_step(event),
                    event->wall_us);
    }
}

static void on_event(void *state, const nf_event *event)
{
    nf_select *select = state;
    const bool any = select->catalog->count > 0;
    if (nf_event_is_press(event, SDLK_ESCAPE)) {
        nf_app_leave(select->app);
    } else if (nf_event_is_press(event, SDLK_F2)) {
        nf_app_push(
            select->app,
            nf_config_screen(select->app,
                             any ? selected_song(select)->charts.items[select->chart].keys : 4));
    } else if (!nf_app_speed_keys(select->app, event) && any) {
        on_song_event(select, event);
    }
}

static void keep_previewing(nf_select *select, int64_t wall_us)
{
    nf_app *app = select->app;
    const nf_take *take = nf_mixer_take(app->mixer);
    bool due = select->previewing != select->song || (take && nf_take_is_over(take));
    if (!due || wall_us - select->moved_us < PREVIEW_DELAY_US) {
        return;
    }
    const nf_catalog_song *song = selected_song(select);
    nf_take_plan plan = {song->audio_path, song->preview_us, 1, true};
    nf_take *fresh = nf_take_create(&plan, &app->problems);
    nf_mixer_stop(app->mixer, PREVIEW_FADE_US);
    if (fresh) {
        nf_mixer_play(app->mixer, fresh);
    }
    select->previewing = select->song;
}

static nf_pace update(void *state, int64_t wall_us)
{
    nf_select *select = state;
    if (select->catalog->count == 0) {
        return NF_STILL;
    }
    select->app->volume = NF_SET_PREVIEW_VOLUME;
    keep_previewing(select, wall_us);
    float view = nf_select_list_area(&select->app->ui).h;
    float top = NF_SONG_ROW_HEIGHT * (float)select->song;
    float scroll = NF_CLAMP(select->scroll.to, top + 1.5F * NF_SONG_ROW_HEIGHT - view,
                            top - NF_SONG_ROW_HEIGHT / 2);
    nf_glide_to(&select->scroll,
                fmaxf(0, fminf(scroll, NF_SONG_ROW_HEIGHT * (float)select->catalog->count - view)),
                wall_us);
    return NF_STILL;
}

nf_screen nf_select_screen(nf_app *app, const nf_catalog *catalog, size_t first)
{
    static const nf_screen_type type = {on_event, update, nf_select_draw, free};
    nf_select *select = NF_NEW(nf_select);
    *select = (nf_select){.app = app, .catalog = catalog, .song = (int)first, .previewing = -1};
    return (nf_screen){&type, select};
}
