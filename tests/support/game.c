#include "support/game.h"

#include "os/job.h"
#include "screens/config/config.h"
#include "screens/play_flow.h"

#include <SDL.h>

static bool *jobs_finish_at_once(void)
{
    static bool at_once;
    return &at_once;
}

// Wraps nf_job_start (--wrap). On a manual clock it waits for the job, so tests are deterministic.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
nf_job *__real_nf_job_start(nf_job_function *function, void *context, nf_job_priority priority);
nf_job *__wrap_nf_job_start(nf_job_function *function, void *context, nf_job_priority priority);
nf_job *__wrap_nf_job_start(nf_job_function *function, void *context, nf_job_priority priority)
{
    nf_job *job = __real_nf_job_start(function, context, priority);
    if (*jobs_finish_at_once()) {
        nf_job_wait(job);
    }
    return job;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static nf_app *open_with(nf_app_options options)
{
    nf_problems problems = {0};
    *jobs_finish_at_once() = options.clock.is_manual;
    const char *without_x11 = getenv("WAYLAND_DISPLAY") ? "wayland" : "dummy";
    setenv("SDL_VIDEODRIVER", getenv("DISPLAY") ? "x11" : without_x11, 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    nf_app *app = nf_app_open(options, &problems);
    assert_non_null(app);
    nf_problems_clear(&app->problems); // Discards the warning that there is no sound device.
    resize_window(NULL, 1280, 720);
    return app;
}

nf_app *open_game(void)
{
    return open_with((nf_app_options){.fps = TEST_FPS,
                                      .clock = {.is_manual = true, .manual_us = 1000 * NF_SECOND}});
}

nf_app *open_game_in_real_time(void)
{
    return open_with((nf_app_options){.fps = 1000});
}

nf_app *start_play(nf_app *app, nf_play_request request)
{
    nf_app_begin(app, nf_loading_screen(app, &request, NULL));
    run_to_screen(app, "play");
    return app;
}

nf_app *open_on_a_play(nf_play_request request)
{
    return start_play(open_game(), request);
}

const char *screen_name(const nf_app *app)
{
    return app->screens.count ? NF_LAST(app->screens).type->name : "";
}

void *screen_state(const nf_app *app)
{
    return NF_LAST(app->screens).state;
}

void frame_or_give_up(nf_app *app, int64_t began_us, const char *condition)
{
    if (app->quitting || nf_wall_us() - began_us > 60 * NF_SECOND) {
        fail_msg("gave up, on the screen \"%s\", waiting for %s", screen_name(app), condition);
    }
    nf_app_frame(app);
}

void post_key(SDL_Scancode place, SDL_Keycode key, int modifiers, bool down)
{
    SDL_PushEvent(&(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                       .keysym = {place, key, .mod = (Uint16)modifiers}}});
}

static void type_key(const char *name)
{
    const char *plus = strrchr(name, '+');
    const SDL_Keycode key = SDL_GetKeyFromName(plus ? plus + 1 : name);
    const int modifiers = (strstr(name, "ctrl+") ? KMOD_LCTRL : 0) |
                          (strstr(name, "shift+") ? KMOD_LSHIFT : 0) |
                          (strstr(name, "alt+") ? KMOD_LALT : 0);
    assert_int_not_equal(key, SDLK_UNKNOWN);
    post_key(SDL_GetScancodeFromKey(key), key, modifiers, true);
    post_key(SDL_GetScancodeFromKey(key), key, modifiers, false);
}

void type_keys(nf_app *app, const char *keys)
{
    while (*keys) {
        const size_t length = strcspn(keys, " ");
        char *name = nf_string_copy_bytes(keys, length);
        type_key(name);
        free(name);
        keys += length + (keys[length] == ' ');
    }
    nf_app_frame(app);
}

void type_text(nf_app *app, const char *text)
{
    SDL_Event event = {.type = SDL_TEXTINPUT};
    snprintf(event.text.text, sizeof event.text.text, "%s", text);
    SDL_PushEvent(&event);
    nf_app_frame(app);
}

static int in_pixels(const nf_app *app, float units)
{
    return (int)lroundf(units * nf_canvas_scale(app->ui.canvas));
}

void type_number(nf_app *app, const char *number)
{
    for (; *number; number++) {
        type_text(app, (char[]){*number, '\0'});
    }
    type_keys(app, "Return");
}

void point_at(nf_app *app, float x, float y)
{
    SDL_PushEvent(&(SDL_Event){
        .motion = {.type = SDL_MOUSEMOTION, .x = in_pixels(app, x), .y = in_pixels(app, y)}});
    nf_app_frame(app);
}

void press_button(nf_app *app, int button, bool down)
{
    SDL_PushEvent(&(SDL_Event){.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                          .button = (Uint8)button,
                                          .state = down,
                                          .x = in_pixels(app, app->ui.pointer_x),
                                          .y = in_pixels(app, app->ui.pointer_y)}});
    nf_app_frame(app);
}

void click_at(nf_app *app, float x, float y)
{
    point_at(app, x, y);
    press_button(app, SDL_BUTTON_LEFT, true);
    press_button(app, SDL_BUTTON_LEFT, false);
}

// Finds the only window by trying each SDL window ID.
static SDL_Window *the_window(void)
{
    SDL_Window *window = NULL;
    for (Uint32 id = 1; !window; id++) {
        window = SDL_GetWindowFromID(id);
    }
    return window;
}

SDL_Surface *the_picture(void)
{
    return SDL_GetWindowSurface(the_window());
}

bool picture_has(const nf_app *app, nf_color color, nf_rect within)
{
    const SDL_Surface *picture = the_picture();
    const uint32_t wanted = (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
    for (int y = in_pixels(app, within.y); y < in_pixels(app, within.y + within.h); y++) {
        for (int x = in_pixels(app, within.x); x < in_pixels(app, within.x + within.w); x++) {
            if ((((const uint32_t *)picture->pixels)[y * picture->pitch / 4 + x] & 0xFFFFFF) ==
                wanted) {
                return true;
            }
        }
    }
    return false;
}

static void append_line(void *words, const char *text, nf_rect ink, bool is_shortened)
{
    (void)ink;
    (void)is_shortened;
    nf_text_printf(words, "%s\n", text ? text : "");
}

const char *words_on_screen(nf_app *app)
{
    nf_text words = {0};
    nf_text_add(&words, "\n");
    nf_canvas_observe_text(app->ui.canvas, append_line, &words);
    nf_app_draw_screen(app, nf_app_now(app) + 3 * NF_SECOND);
    nf_canvas_observe_text(app->ui.canvas, NULL, NULL);
    nf_canvas_present(app->ui.canvas);
    return keep(words.items);
}

void choose_setting(nf_app *app, const char *label)
{
    const nf_config *config = screen_state(app);
    nf_setting wanted = 0;
    while (strcmp(nf_setting_describe(wanted)->label, label) != 0) {
        assert_true(++wanted < NF_SETTINGS);
    }
    const int tab = nf_config_tab_of(wanted);
    for (int at = nf_config_tab_of(config->selected); at != tab;
         at = (at + 1) % nf_config_tab_count()) {
        type_key("Tab");
    }
    type_key("Home");
    for (nf_setting row = nf_config_tab_start(tab); row < wanted; row++) {
        if (nf_setting_is_shown(row)) {
            type_key("Down");
        }
    }
    nf_app_frame(app);
    assert_string_equal(nf_config_selected(config)->label, label);
}

void open_shortcuts(nf_app *app)
{
    choose_setting(app, "Shortcuts");
    type_keys(app, "Return");
    assert_string_equal(screen_name(app), "shortcuts");
}

void drop_file(const char *path)
{
    SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}});
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the event's receiver frees the path.
}

void resize_window(nf_app *app, int w, int h)
{
    SDL_SetWindowSize(the_window(), w, h);
    if (app) {
        nf_app_frame(app);
    }
}
