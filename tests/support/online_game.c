#include "support/online_game.h"

#include "screens/select/select_screen.h"
#include "support/sound.h"

void write_online_song(const char *folder, const char *title, int beats)
{
    nf_text json = {0};
    nf_text_printf(&json,
                   "{'title': '%s', 'artist': 'Somebody', 'audio': 'a.wav', 'bpm': 120, 'offset': "
                   "1, 'charts': [",
                   title);
    for (int chart = 1; chart <= 2; chart++) {
        nf_text_printf(&json, "{'difficulty': '%s', 'notes': [", chart == 1 ? "Easy" : "Hard");
        for (int i = 0; i < beats * chart; i++) {
            nf_text_printf(&json, "%s{'beat': %g, 'lane': %d}", i ? ", " : "", (double)i / chart,
                           i % 4);
        }
        nf_text_add(&json, chart == 1 ? "]}, " : "]}]}");
    }
    write_json(keep(nf_string_printf("%s/c.json", folder)), keep(json.items));
    write_clicks((click_track){keep(nf_string_printf("%s/a.wav", folder)), WAV_16, 8000, 1,
                               3 + beats / 2.0, 0.5, 0.5});
}

nf_loaded_chart *load_online_chart(const char *path, int number)
{
    nf_loaded_chart *loaded =
        nf_load_chart(&(nf_play_request){path, nf_format_decimal(number, 0).text,
                                         .options = nf_play_options_default()},
                      NULL);
    assert_non_null(loaded);
    return loaded;
}

nf_app *open_on_online_song(void)
{
    write_online_song("Pack/Song", LONG_NAME, 60);
    nf_app *app = open_game();
    app->settings.current.values[NF_SET_REDUCE_MOTION] = true;
    nf_app_begin(app, nf_select_screen(app, (char *[]){"Pack"}, 1));
    run_until(app, strstr(app->toasts.items[0].text, "is in the library") &&
                       app->needs.activity == NF_IDLE);
    return app;
}

nf_lobby *lobby_of(nf_app *app)
{
    return nf_online_service_lobby(app->online);
}

void join_by_address(nf_app *app, const char *name, const char *address)
{
    allow_server(keep(nf_string_copy(address)));
    type_keys(app, "ctrl+o");
    type_keys(app, "Up Up Up Up");
    type_text(app, name);
    type_keys(app, "Down Down");
    type_text(app, address);
    type_keys(app, "Return");
    run_until(app, nf_lobby_awaited(lobby_of(app)) == NF_LOBBY_IDLE);
    allow_server(NULL);
}
