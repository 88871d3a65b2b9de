// The app's state, for the files of this folder and for tests. Screens see only app.h.
#pragma once
#include "screens/app/app.h"
#include "screens/app/arrangement_saver.h"
#include "screens/app/settings_service.h"
#include "screens/app/skin_installer.h"
#include "ui/diagnostics.h"
#include "ui/toasts.h"

struct nf_app {
    nf_clock clock;
    char *home;
    nf_window *window;
    nf_ui ui;
    nf_settings_service settings;
    nf_sound_service sound;
    nf_library_service library;
    nf_score_service *scores;
    nf_online_service *online;
    nf_art_service *art;
    nf_skin_manager skin_manager;
    nf_skin_installer skin_installer;
    nf_arrangement_saver arrangement_saver;

    nf_problems problems;
    nf_toasts toasts;
    nf_diagnostics diagnostics;

    NF_ARRAY(nf_screen) screens;
    nf_screen next_screen; // With `leaving`, the switch that a screen has asked for.
    bool leaving, quitting, failed;
    bool is_combo_down; // The last key pressed was a shortcut with Ctrl or Alt, and is still down.
    nf_screen_needs needs; // From the top screen's last update.
    int64_t switched_us, last_activity_us, frame_due_us, drawn_us;
};

bool nf_app_switch_screens(nf_app *app); // Returns whether a switch had been asked for.
void nf_app_close_top_screen(nf_app *app);
void nf_app_apply_settings(nf_app *app);
void nf_app_apply_scale(nf_app *app);
void nf_app_draw_screen(nf_app *app, int64_t now_us); // With its wallpaper, and no toasts.
void nf_app_update_library(nf_app *app);
void nf_app_update_scores(nf_app *app);
void nf_app_update_skin_installer(nf_app *app);
