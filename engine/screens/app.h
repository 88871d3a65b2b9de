// The running game: a window, a mixer, the settings, and a stack of screens.
//
// A screen changes `settings` as it pleases, and the app applies and saves the change. It adds to
// `problems`, and the app shows them. It asks to leave, and the app switches between events, so
// no screen is freed while its own code is running.
#pragma once
#include "audio/mixer.h"
#include "platform/output.h"
#include "platform/window.h"
#include "store/settings_file.h"
#include "ui/toasts.h"

// How much of the machine a screen needs just now.
typedef enum nf_pace {
    NF_STILL,   // Nothing moves unless the player does something.
    NF_MOVING,  // Draw at the frame limit.
    NF_PLAYING, // Likewise, and nothing may disturb the clock.
} nf_pace;

typedef struct nf_screen_type {
    void (*event)(void *state, const nf_event *event); // In order of time.
    nf_pace (*update)(void *state, int64_t wall_us);
    void (*draw)(const void *state, nf_ui *ui);
    void (*close)(void *state);
} nf_screen_type;

typedef struct nf_screen {
    const nf_screen_type *type; // NULL for one that failed to open.
    void *state;
} nf_screen;

// Flags that hold for this run only; 0 leaves the setting alone.
typedef struct nf_overrides {
    double speed;
    int fps;
} nf_overrides;

typedef struct nf_app {
    nf_window *window;
    nf_mixer *mixer;
    nf_output *output;
    nf_settings settings;
    nf_setting volume; // Which of the volumes the music is at.
    nf_problems problems;
    bool failed; // The exit status is to say so.

    // The rest is the app's own.
    nf_settings_file *settings_file;
    nf_settings applied, stored; // `stored` is without the overrides.
    nf_ui ui;
    nf_toasts toasts;
    NF_ARRAY(nf_screen) screens;
    nf_screen arriving;
    bool leaving, quitting;
    int64_t switched_us, stirred_us;
} nf_app;

nf_app *nf_app_open(nf_overrides overrides, nf_problems *problems); // NULL on failure.
// Runs until the last screen has left, then frees the app. Returns whether all went well.
bool nf_app_run(nf_app *app, nf_screen first);

// Given a screen that failed to open, these do nothing.
void nf_app_push(nf_app *app, nf_screen screen);
void nf_app_replace(nf_app *app, nf_screen screen);
void nf_app_leave(nf_app *app);

// F3 and F4, wherever they work. Returns whether the event changed the speed.
bool nf_app_speed_keys(nf_app *app, const nf_event *event);
