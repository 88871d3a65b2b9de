// The whole game inside the test's own process, a frame at a time. It is on SDL's dummy drivers,
// unless the test has started a desktop or named a sound driver.
#pragma once
#include "os/clock.h"
#include "screens/app/app_internal.h"
#include "screens/loading/play_request.h"
#include "support/sandbox.h"

enum { TEST_FPS = 20 };

// Call these inside a sandbox, and then nf_app_begin or start_play.
// On a manual clock: a frame takes 1/TEST_FPS of a second, and a job ends as soon as it starts.
nf_app *open_game(void);
nf_app *open_game_in_real_time(void); // For tests of devices and threads.
nf_app *start_play(nf_app *app, nf_play_request request);
nf_app *open_on_a_play(nf_play_request request);
const char *screen_name(const nf_app *app);
void *screen_state(const nf_app *app);

// Runs frames until `condition` holds, and fails the test if that takes a minute.
#define run_until(app, condition)                                                                  \
    for (const int64_t began_us = nf_wall_us(); !(condition);) {                                   \
        frame_or_give_up(app, began_us, #condition);                                               \
    }
#define run_to_screen(app, name) run_until(app, strcmp(screen_name(app), name) == 0)
void frame_or_give_up(nf_app *app, int64_t began_us, const char *condition);

SDL_Surface *the_picture(void); // The last frame, 32 bits a pixel. The window owns it.
bool picture_has(const nf_app *app, nf_color color, nf_rect within);
// Draws the screen with its animations finished, and returns its text, one string per line.
const char *words_on_screen(nf_app *app);

// These post to SDL's queue. Those that take the app then run a frame.
void post_key(SDL_Scancode place, SDL_Keycode key, int modifiers, bool down);
void type_keys(nf_app *app, const char *keys); // By SDL's names: "Down ctrl+z shift+Tab".
void type_text(nf_app *app, const char *text);
void type_number(nf_app *app, const char *number);   // A character at a time, and then Enter.
void choose_setting(nf_app *app, const char *label); // Goes to that row of the config screen.
void open_shortcuts(nf_app *app);                    // From the config screen.
// Positions are in canvas units. `button` is SDL's.
void point_at(nf_app *app, float x, float y);
void press_button(nf_app *app, int button, bool down);
void click_at(nf_app *app, float x, float y);
void drop_file(const char *path);
void resize_window(nf_app *app, int w, int h);
