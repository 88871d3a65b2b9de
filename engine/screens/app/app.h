// The running game: a window, a mixer, the settings, and a stack of screens.
//
// A screen changes `settings` as it pleases, and the app applies and saves the change. It adds to
// `problems`, and the app shows them. It asks to leave, and the app switches between events, so
// no screen is freed while its own code is running.
#pragma once
#include "audio/mixer.h"
#include "platform/audio_device.h"
#include "platform/window.h"
#include "screens/loading/loudness_cache.h"
#include "skin/skin_manager.h"
#include "store/library/scanner.h"
#include "store/scores/scores.h"
#include "store/settings/settings_file.h"
#include "ui/diagnostics.h"
#include "ui/toasts.h"

// How much of the machine a screen needs just now.
typedef enum nf_activity {
    NF_IDLE,      // Nothing moves unless the player does something.
    NF_WAITING,   // For another thread: look again at each refresh.
    NF_ANIMATING, // Draw at the frame limit.
    NF_PLAYING,   // Likewise, and nothing may disturb the clock.
} nf_activity;

typedef struct nf_screen_type {
    const char *name;
    void (*event)(void *state, const nf_event *event); // In order of time.
    nf_activity (*update)(void *state, int64_t wall_us);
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

// The library as the screens see it. Whatever points into a catalog goes stale with its edition.
typedef struct nf_app_library {
    nf_scanner *scanner; // NULL when the game was started for one play.
    nf_catalog *catalog; // NULL until the first has loaded.
    unsigned generation;
    nf_scan_status news;
    int64_t asked_us; // When something was last handed to it to add.
    char *arrival;    // What was last added, until song select has gone there.
    nf_strings music; // Sound files handed to it, which wait for song select to make songs of them.
} nf_app_library;

typedef struct nf_app {
    nf_window *window;
    nf_mixer *mixer;
    nf_audio_device *device;
    nf_settings settings;
    nf_setting volume;  // Which of the volumes the music is at.
    bool wants_text;    // Set by each update that wants text events.
    bool wants_quiet;   // Likewise, for no menu sounds.
    float toast_margin; // Likewise, to keep toasts this far from the right.
    nf_app_library library;
    nf_library_db *library_db;
    nf_scores *scores;
    unsigned scores_saved; // A list of scores is stale once this changes.
    nf_problems problems;
    bool failed; // The exit status is to say so.

    // The rest is the app's own.
    char *home;
    char *offset_keys[2]; // Of the song and the pack whose offsets are in `settings`.
    char *offset_device;  // Likewise, of the sound device.
    nf_loudness_cache *loudness_cache;
    nf_settings_file *settings_file;
    nf_settings applied, stored; // `stored` is without the overrides.
    nf_ui ui;
    nf_toasts toasts;
    nf_skin_manager skin_manager;
    nf_diagnostics diagnostics;
    NF_ARRAY(nf_screen) screens;
    nf_screen arriving;
    bool leaving, quitting;
    nf_activity pace;
    int64_t switched_us, stirred_us, frame_due_us, drawn_us;
} nf_app;

nf_app *nf_app_open(nf_overrides overrides, nf_problems *problems); // NULL on failure.
// Runs until the last screen has left, then frees the app. Returns whether all went well.
bool nf_app_run(nf_app *app, nf_screen first);
// The same in three steps. A frame returns whether there is to be another.
void nf_app_begin(nf_app *app, nf_screen first);
bool nf_app_frame(nf_app *app);
bool nf_app_close(nf_app *app);

// A screen that failed to open does not arrive; one that it was to replace leaves all the same.
void nf_app_push(nf_app *app, nf_screen screen);
void nf_app_replace(nf_app *app, nf_screen screen);
void nf_app_leave(nf_app *app);
// A still screen is not drawn again until there is input, so say when it has changed by itself.
void nf_app_request_redraw(nf_app *app);

void nf_app_open_library(nf_app *app, char *const *paths, int count);
// Whatever the player has dropped or named: songs, a piece of music or a skin.
void nf_app_add_to_library(nf_app *app, const char *path);
// Has the library read a chart that was just written.
void nf_app_index_file(nf_app *app, const char *chart_path);
void nf_app_notify(nf_app *app, const char *format, ...)
    NF_PRINTF(2, 3); // News that is no problem.
// Puts this song's and its pack's offsets in the settings. NULL is for no song.
void nf_app_select_song(nf_app *app, const char *chart_path, const char *title);

// Puts the player's skin in `ui`. It is left until a screen has notes to show, for a quicker
// launch.
void nf_app_load_skin(nf_app *app);

// F3 and F4, wherever they work. Returns whether the event changed the speed.
bool nf_app_speed_keys(nf_app *app, const nf_event *event);

// ---- For the frame loop

void nf_app_apply_settings(nf_app *app);
float nf_app_gain(const nf_app *app, nf_setting volume);
void nf_app_follow_device(nf_app *app);
void nf_app_store_offsets(nf_app *app);
void nf_app_follow_library(nf_app *app, nf_activity pace);
void nf_app_close_library(nf_app *app);
