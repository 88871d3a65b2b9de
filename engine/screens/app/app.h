// The running game: a window, a stack of screens, and the services that screens share.
//
// A screen takes the services that it uses when it opens, and keeps them in its own state. It asks
// to leave, and the app switches between events, so no screen is freed while its code is running.
#pragma once
#include "os/clock.h"
#include "platform/window.h"
#include "screens/app/art_service.h"
#include "screens/app/library_service.h"
#include "screens/app/online_service.h"
#include "screens/app/score_service.h"
#include "screens/app/screen.h"
#include "screens/app/sound_service.h"
#include "skin/skin_manager.h"
#include "store/settings/settings.h"

typedef struct nf_app nf_app;

// Zeroed is the usual game.
typedef struct nf_app_options {
    // These override the settings for this run only, unless they are 0.
    double speed;
    int fps;
    bool loads_library; // While the window opens, for a game that starts on song select.
    // If it is manual, each frame advances it and renders the sound, and no audio device is opened.
    nf_clock clock;
} nf_app_options;

nf_app *nf_app_open(nf_app_options options, nf_problems *problems); // NULL on failure.
// Runs until the last screen has left, then frees the app. Returns whether all went well.
bool nf_app_run(nf_app *app, nf_screen first);
// The same in three steps. A frame returns whether there is to be another.
void nf_app_begin(nf_app *app, nf_screen first);
bool nf_app_frame(nf_app *app);
bool nf_app_close(nf_app *app);

// ---- Services. Each lasts as long as the app.

nf_settings *nf_app_settings(nf_app *app); // The app applies and saves any change, each frame.
nf_problems *nf_app_problems(nf_app *app); // The app shows whatever is added.
nf_sound_service *nf_app_sound(nf_app *app);
nf_library_service *nf_app_library(nf_app *app);
nf_score_service *nf_app_scores(nf_app *app);
nf_online_service *nf_app_online(nf_app *app);
nf_art_service *nf_app_art(nf_app *app);
nf_window *nf_app_window(nf_app *app);
nf_ui *nf_app_ui(nf_app *app);                   // For the window's size and the mouse's position.
const char *nf_app_home(const nf_app *app);      // The player's folder.
int64_t nf_app_now(const nf_app *app);           // Screens read no other wall clock.
bool nf_app_has_manual_clock(const nf_app *app); // Then nothing may depend on a thread's speed.

// ---- The stack of screens

// A screen that failed to open is not pushed; one that it was to replace leaves all the same.
void nf_app_push(nf_app *app, nf_screen screen);
void nf_app_replace(nf_app *app, nf_screen screen);
void nf_app_leave(nf_app *app);
bool nf_app_has_screens(const nf_app *app);
// An idle screen is drawn only after input, so call this when it has changed by itself.
void nf_app_request_redraw(nf_app *app);
void nf_app_set_failed(nf_app *app); // The exit status will be 1.

// ---- Requests that involve several services

void nf_app_notify(nf_app *app, const char *format, ...) NF_PRINTF(2, 3); // Shows a toast.
nf_short_text nf_app_key_name(const nf_app *app, nf_action action); // For a message: "Ctrl+Z".
// Starts the library's scanner, and imports `paths`.
void nf_app_start_library(nf_app *app, char *const *paths, int count);
// Imports what the player has dropped or named: songs, an audio file, a skin or replays.
void nf_app_import(nf_app *app, const char *path);
// Puts this song's offset and its pack's in the settings. NULL is for no song.
void nf_app_select_song(nf_app *app, const char *chart_path, const char *title);
// Loads or reloads the player's skin into the UI. Only screens that show notes call it, which keeps
// it off the launch path.
const nf_skin_manager *nf_app_load_skin(nf_app *app);
// Shows the loaded skin in this arrangement at once, and if asked, saves that in the background.
void nf_app_arrange(nf_app *app, const nf_arrangement *arrangement, bool saves);
// Changes the scroll speed if the event asks for that, and returns whether it did.
bool nf_app_speed_keys(nf_app *app, const nf_event *event);
