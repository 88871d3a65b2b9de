#include "screens/profile/profile_screen.h"

#include "screens/profile/profile_state.h"

static void refresh_suggestions(nf_profile_state *screen)
{
    const unsigned scores = nf_score_service_generation(screen->scores);
    if (screen->scores_generation != scores ||
        screen->catalog_generation != screen->library->generation) {
        screen->scores_generation = scores;
        screen->catalog_generation = screen->library->generation;
        screen->suggestions = nf_suggest_charts(nf_score_service_profile(screen->scores),
                                                screen->library->catalog, nf_unix_time());
        nf_app_request_redraw(screen->app);
    }
    screen->row = NF_MAX(0, NF_MIN(screen->row, nf_profile_rows(screen) - 1));
}

// Back to song select, with that chart and its rate chosen.
static void go_to_chart(nf_profile_state *screen)
{
    const nf_catalog *catalog = screen->library->catalog;
    nf_settings *settings = nf_app_settings(screen->app);
    if (screen->tab == NF_PROFILE_TRAINING) {
        const nf_suggestion *suggestion = &screen->suggestions.items[screen->row];
        screen->library->wanted_chart = catalog->charts.items[suggestion->chart].hash;
        nf_settings_set(settings, NF_SET_RATE, suggestion->rate);
        nf_settings_set(settings, NF_SET_MIRROR, suggestion->mirror);
    } else {
        const nf_saved_play *play =
            &nf_score_service_profile(screen->scores)->top_plays.items[screen->row].play;
        if (nf_catalog_find_chart(catalog, play->chart_hash) < 0) {
            nf_app_notify(screen->app, "That chart is not in the library");
            return;
        }
        screen->library->wanted_chart = play->chart_hash;
        nf_settings_set(settings, NF_SET_RATE, play->rate);
    }
    nf_app_leave(screen->app);
}

static void on_renaming_event(nf_profile_state *screen, const nf_event *event)
{
    if (event->action == NF_ACTION_CONFIRM) {
        char *text = screen->name.text;
        nf_preferences_set_player(screen->library->preferences, nf_trim(text, text + strlen(text)));
    }
    screen->is_renaming = event->action != NF_ACTION_CONFIRM && event->action != NF_ACTION_BACK;
    nf_text_box_event(&screen->name, event, nf_app_window(screen->app));
}

static void on_event(void *state, const nf_event *event)
{
    enum { PAGE = 6 };
    nf_profile_state *screen = state;
    const bool clicked = event->type == NF_EVENT_CLICK;
    const int across = nf_event_step(event, NF_ACTION_LEFT, NF_ACTION_RIGHT) +
                       nf_event_step(event, NF_ACTION_PREVIOUS, NF_ACTION_NEXT);
    refresh_suggestions(screen);
    if (screen->is_renaming) {
        on_renaming_event(screen, event);
    } else if (event->action == NF_ACTION_BACK || event->action == NF_ACTION_SELECT_PROFILE) {
        nf_app_leave(screen->app);
    } else if (event->action == NF_ACTION_PROFILE_RENAME) {
        screen->is_renaming = true;
        nf_text_box_open(&screen->name, nf_preferences_player(screen->library->preferences));
    } else if (across || (clicked && event->area == NF_PROFILE_TAB)) {
        screen->tab = (nf_profile_tab)(clicked ? event->index : !screen->tab);
        screen->row = 0;
    } else if (nf_profile_rows(screen) > 0) {
        const int row = clicked ? event->index : screen->row + nf_event_list_step(event, PAGE);
        screen->row = NF_CLAMP(row, 0, nf_profile_rows(screen) - 1);
        if (clicked || event->action == NF_ACTION_CONFIRM) {
            go_to_chart(screen);
        }
    }
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    nf_profile_state *screen = state;
    refresh_suggestions(screen);
    nf_tween_to_row(&screen->scroll, screen->row, nf_profile_rows(screen), NF_PROFILE_ROW_HEIGHT,
                    nf_profile_list_area(nf_app_ui(screen->app)).h, wall_us);
    return (nf_screen_needs){nf_score_service_is_busy(screen->scores) ? NF_WAITING : NF_IDLE,
                             .text_input = screen->is_renaming};
}

static nf_context context_for(const void *state, const nf_event *event)
{
    (void)event;
    return ((const nf_profile_state *)state)->is_renaming ? NF_CONTEXT_TEXT_BOX
                                                          : NF_CONTEXT_PROFILE;
}

nf_screen nf_profile_screen(nf_app *app)
{
    static const nf_screen_type type = {"profile",       on_event, update,
                                        nf_profile_draw, free,     .context_for = context_for};
    nf_profile_state *screen = NF_NEW(nf_profile_state);
    screen->app = app;
    screen->library = nf_app_library(app);
    screen->scores = nf_app_scores(app);
    return (nf_screen){&type, screen};
}
