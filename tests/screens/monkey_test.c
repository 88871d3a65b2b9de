// Monkey test: random keys, clicks, drags, text and resizes on every screen, to find crashes and
// sanitizer errors.
//
// Events come in bursts, so that many reach a screen that has not been updated or drawn since the
// last. NOTEFALL_TEST_SEED sets the seed. A seed repeats exactly.
#include "support/game.h"
#include "support/random_edits.h"
#include "support/sound.h"

#include "base/hash.h"
#include "os/path.h"
#include "screens/config/config.h"
#include "screens/config/config_screen.h"
#include "screens/editor/editor.h"
#include "screens/select/select_screen.h"
#include "screens/shortcuts/shortcuts_screen.h"

#include <SDL.h>

enum { BURST = 16 };

typedef struct monkey {
    nf_app *app;
    nf_random random;
    nf_screen select;
    const char *last_opened; // The name of the screen that song select last opened.
    uint64_t history;        // A hash of the screen, its layout and the song time after each burst.
} monkey;

// ---- A wrapper around song select that stops it from quitting or editing the bundled charts

static void block_quit_and_bundled_edits(monkey *m)
{
    nf_screen *next = &m->app->next_screen;
    m->app->leaving = false;
    if (!next->type) {
        return;
    }
    m->last_opened = next->type->name;
    if (strcmp(next->type->name, "editor") == 0 &&
        !strstr(((nf_editor *)next->state)->document->path, keep(nf_path_resolve(".")))) {
        next->type->close(next->state);
        *next = (nf_screen){0};
    }
}

static void wrapper_event(void *state, const nf_event *event)
{
    monkey *m = state;
    m->select.type->event(m->select.state, event);
    block_quit_and_bundled_edits(m);
}

static nf_screen_needs wrapper_update(void *state, int64_t wall_us)
{
    monkey *m = state;
    const nf_screen_needs needs = m->select.type->update(m->select.state, wall_us);
    block_quit_and_bundled_edits(m);
    return needs;
}

static void wrapper_draw(const void *state, nf_ui *ui)
{
    const monkey *m = state;
    m->select.type->draw(m->select.state, ui);
}

static void wrapper_close(void *state)
{
    monkey *m = state;
    m->select.type->close(m->select.state);
}

// ---- Random input

static int random_below(monkey *m, size_t limit)
{
    return (int)nf_random_between(&m->random, 0, (int64_t)limit - 1);
}

static void post_modifiers(monkey *m)
{
    static const SDL_Keymod held[] = {KMOD_NONE,  KMOD_NONE,   KMOD_NONE, KMOD_NONE,
                                      KMOD_LCTRL, KMOD_LSHIFT, KMOD_LALT, KMOD_LCTRL | KMOD_LSHIFT};
    SDL_SetModState(held[random_below(m, NF_COUNT(held))]);
}

// Some keys are left down, and some come up that never went down.
static void post_random_key(monkey *m)
{
    static const SDL_Scancode favourites[] = {
        SDL_SCANCODE_UP,     SDL_SCANCODE_DOWN, SDL_SCANCODE_DOWN, SDL_SCANCODE_LEFT,
        SDL_SCANCODE_RIGHT,  SDL_SCANCODE_TAB,  SDL_SCANCODE_D,    SDL_SCANCODE_K,
        SDL_SCANCODE_RETURN, SDL_SCANCODE_Z};
    const SDL_Scancode place = random_below(m, 3)
                                   ? (SDL_Scancode)random_below(m, SDL_SCANCODE_KP_PERIOD + 1)
                                   : favourites[random_below(m, NF_COUNT(favourites))];
    const int how = random_below(m, 8);
    post_modifiers(m);
    if (how != 0) {
        post_key(place, SDL_GetKeyFromScancode(place), SDL_GetModState(), true);
    }
    if (how != 1) {
        post_key(place, SDL_GetKeyFromScancode(place), SDL_GetModState(), false);
    }
}

static void post_random_text(monkey *m)
{
    static const char *const texts[] = {"0",      "1",         "7",    "-",   ".",  "/",  " ",
                                        "1e308",  "1/0",       "%s",   "%n",  "e",  "夜", "ع",
                                        "\u0301", "999999999", "../x", "nan", "\"", "🎵"};
    SDL_Event event = {.type = SDL_TEXTINPUT};
    snprintf(event.text.text, sizeof event.text.text, "%s",
             texts[random_below(m, NF_COUNT(texts))]);
    SDL_PushEvent(&event);
}

// Mostly on something that can be clicked, and else anywhere in the window or a little outside it.
static SDL_Point post_random_motion(monkey *m)
{
    const nf_ui *ui = &m->app->ui;
    const nf_rect area = ui->area_count > 0 && random_below(m, 4)
                             ? ui->areas[random_below(m, (size_t)ui->area_count)].area
                             : nf_rect_inset(ui->bounds, -100, -100);
    const float scale = nf_canvas_scale(ui->canvas);
    const int x = (int)((area.x + area.w * (float)random_below(m, 101) / 100) * scale);
    const int y = (int)((area.y + area.h * (float)random_below(m, 101) / 100) * scale);
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}});
    return (SDL_Point){x, y};
}

static void post_button(int button, bool down, SDL_Point at)
{
    SDL_PushEvent(&(SDL_Event){.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                          .button = (Uint8)button,
                                          .state = down,
                                          .x = at.x,
                                          .y = at.y}});
}

// A click or a drag. Some are never released, so that keys arrive during a drag.
static void post_random_gesture(monkey *m)
{
    const int button =
        random_below(m, 4) ? SDL_BUTTON_LEFT : SDL_BUTTON_MIDDLE + random_below(m, 2);
    SDL_Point at = post_random_motion(m);
    post_button(button, true, at);
    while (random_below(m, 2)) {
        at = post_random_motion(m);
    }
    if (random_below(m, 4)) {
        post_button(button, false, at);
    }
}

static void post_random_event(monkey *m)
{
    const int percent = random_below(m, 100);
    if (percent < 60) {
        post_random_key(m);
    } else if (percent < 70) {
        post_random_text(m);
    } else if (percent < 85) {
        post_random_gesture(m);
    } else if (percent < 90) {
        post_random_motion(m);
    } else if (percent < 99) {
        SDL_PushEvent(
            &(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = random_below(m, 13) - 6}});
    } else {
        SDL_PushEvent(
            &(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    }
}

static void run_burst(monkey *m)
{
    if (random_below(m, 12) == 0) {
        const int width = 640 + random_below(m, 400);
        resize_window(NULL, width, 480 + random_below(m, 200));
    }
    for (int i = random_below(m, 2 * BURST); i >= 0; i--) {
        post_random_event(m);
    }
    assert_true(nf_app_frame(m->app));
    m->history = nf_hash_integer(nf_hash_string(m->history, screen_name(m->app)),
                                 nf_mixer_song_time(m->app->sound.mixer, nf_app_now(m->app)));
    for (int i = 0; i < m->app->ui.area_count; i++) {
        m->history = nf_hash_integer(m->history, lroundf(m->app->ui.areas[i].area.y));
    }
    m->app->settings.current.values[NF_SET_FRAME_LIMIT] = TEST_FPS;
}

// ---- Visiting each screen

typedef struct stop {
    const char *screen;
    SDL_Keycode key; // Opens the screen from song select. 0 drops an audio file instead.
    SDL_Keymod modifiers;
    int bursts;
} stop;

static void post_input_to_open(const stop *to)
{
    if (to->key) {
        post_key(SDL_GetScancodeFromKey(to->key), to->key, to->modifiers, true);
        post_key(SDL_GetScancodeFromKey(to->key), to->key, to->modifiers, false);
    } else {
        drop_file("new.wav");
    }
}

// Each visit starts with the same song, settings and filters. Scores and journals are kept.
static void open_song_select(monkey *m, const char *chart_json)
{
    static const nf_screen_type wrapper = {"select",       wrapper_event,
                                           wrapper_update, wrapper_draw,
                                           wrapper_close,  .context = NF_CONTEXT_SELECT};
    assert_int_equal(run("sh", "-c", "rm -rf home/settings.json home/library* home/songs").status,
                     0);
    write_json("Pack/Song/c.json", chart_json);
    m->app = open_game();
    m->last_opened = "";
    resize_window(NULL, 640, 480);
    m->select = nf_select_screen(m->app, (char *[]){"Pack"}, 1);
    nf_app_begin(m->app, (nf_screen){&wrapper, m});
    run_until(m->app, strstr(m->app->toasts.items[0].text, "is in the library") &&
                          m->app->needs.activity == NF_IDLE);
}

static void visit(monkey *m, const stop *to, const char *chart_json)
{
    open_song_select(m, chart_json);
    post_input_to_open(to);
    if (strcmp(to->screen, "loading") == 0) { // It is too brief to wait for.
        run_burst(m);
        assert_string_not_equal(m->last_opened, "");
    } else if (strcmp(to->screen, "shortcuts") == 0) {
        run_to_screen(m->app, "config");
        open_shortcuts(m->app);
    } else if (strcmp(to->screen, "room") == 0) {
        run_to_screen(m->app, "online");
        type_keys(m->app, "Up Down Return");
        run_to_screen(m->app, "room");
        run_until(m->app, strstr(words_on_screen(m->app), "Your room"));
        type_keys(m->app, "F1");
        type_keys(m->app, "Return");
    } else {
        run_to_screen(m->app, to->screen);
    }
    for (int i = 0; i < to->bursts; i++) {
        if (m->app->screens.count == 1) {
            post_input_to_open(to);
        } else if (strcmp(to->screen, "shortcuts") == 0 &&
                   strcmp(screen_name(m->app), "config") == 0) {
            nf_app_push(m->app, nf_shortcuts_screen(m->app));
            nf_app_switch_screens(m->app);
        }
        run_burst(m);
    }
    nf_app_close(m->app);
    // Anything that the editor saved must still load.
    assert_int_equal(notefall("inspect", "Pack/Song/c.json").status, 0);
}

static const char brief_song_json[] =
    "{'audio': 'a.wav', 'bpm': 240, 'notes': [{'beat': 0, 'step': "
    "0.25, 'rows': ['x.[.', '.{.*', '^]].']}]}";

static void write_songs(void)
{
    setenv("HOME", keep(nf_path_resolve(".")), 1); // Where it looks for other games' songs.
    write_json("Pack/Song/c.json", brief_song_json);
    write_clicks((click_track){"Pack/Song/a.wav", WAV_16, 8000, 1, 3, 0.5, 0.5});
    write_clicks((click_track){"new.wav", WAV_16, 8000, 1, 8, 0.3, 0.4});
}

TEST(every_screen_survives_a_monkey)
{
    static const stop tour[] = {
        {"results", SDLK_RETURN, KMOD_NONE, 15},  {"history", SDLK_F10, KMOD_NONE, 15},
        {"select", SDLK_F5, KMOD_NONE, 25},       {"config", SDLK_F2, KMOD_NONE, 40},
        {"calibration", SDLK_F12, KMOD_NONE, 10}, {"library", SDLK_F9, KMOD_NONE, 10},
        {"loading", SDLK_RETURN, KMOD_NONE, 5},   {"play", SDLK_RETURN, KMOD_NONE, 20},
        {"play", SDLK_F1, KMOD_NONE, 25},         {"drafting", 0, KMOD_NONE, 5},
        {"editor", SDLK_e, KMOD_LCTRL, 120},      {"shortcuts", SDLK_F2, KMOD_NONE, 30},
        {"online", SDLK_o, KMOD_LCTRL, 15},       {"room", SDLK_o, KMOD_LCTRL, 60}};
    const char *seed = getenv("NOTEFALL_TEST_SEED");
    monkey m = {.random = {seed ? strtoull(seed, NULL, 10) : 1}};
    write_songs();
    for (size_t i = 0; i < NF_COUNT(tour); i++) {
        visit(&m, &tour[i],
              strcmp(tour[i].screen, "editor") == 0 ? rich_song_json : brief_song_json);
    }
}

static uint64_t hash_of_a_visit(uint64_t seed)
{
    monkey m = {.random = {seed}};
    assert_int_equal(run("rm", "-rf", "home").status, 0);
    SDL_SetModState(KMOD_NONE);
    visit(&m, &(stop){"play", SDLK_RETURN, KMOD_NONE, 12}, brief_song_json);
    return m.history;
}

TEST(a_seed_repeats_exactly)
{
    write_songs();
    const uint64_t first = hash_of_a_visit(2);
    assert_int_equal(hash_of_a_visit(2), first);
    assert_int_not_equal(hash_of_a_visit(3), first);
}

TEST(a_slider_drag_keeps_its_setting_when_keys_select_another_row)
{
    nf_app *app = open_game();
    nf_app_begin(app, nf_config_screen(app, &(nf_chart){.keys = 4}));
    nf_app_frame(app);
    const nf_click_area *slider = app->ui.areas;
    while (slider->id != NF_CONFIG_SLIDE) {
        slider++;
    }
    const nf_rect area = slider->area;
    nf_settings wanted = app->settings.current;
    wanted.values[NF_SET_SPEED] = NF_MAX_SPEED;
    point_at(app, area.x + area.w / 2, area.y + area.h / 2);
    press_button(app, SDL_BUTTON_LEFT, true);
    type_keys(app, "Down");
    point_at(app, area.x + area.w + 10, area.y);
    assert_memory_equal(&app->settings.current, &wanted, sizeof wanted);
    assert_true(nf_app_close(app));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_slider_drag_keeps_its_setting_when_keys_select_another_row),
        sandboxed(every_screen_survives_a_monkey),
        sandboxed(a_seed_repeats_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
