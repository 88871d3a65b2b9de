// What the parts of the play screen share.
#pragma once
#include "screens/app.h"
#include "screens/loading/chart_reloader.h"
#include "screens/play/lane_input.h"
#include "screens/play/pacemaker.h"
#include "ui/dialog.h"
#include "ui/stage.h"

typedef struct nf_playing {
    nf_app *app;
    nf_loaded *loaded;
    nf_session session;
    nf_field *field;
    bool field_has_effects;
    nf_keymap keymap;
    nf_dialog menu;
    nf_hands hands;
    nf_reloader reloader;
    nf_rival rival;
    double lead;            // Over the rival; NAN if there is none.
    int64_t device_lost_us; // 0 unless the pause is the device's doing.
    int64_t speed_changed_us;
    nf_rect warmed_bounds; // With the next two, what all that may be drawn has been made for.
    float warmed_scale;
    unsigned warmed_skin;
    bool reported, has_said_music_ended;
} nf_playing;

bool nf_playing_start(nf_playing *screen); // On failure, any play under way goes on.
void nf_playing_start_lap(nf_playing *screen);
void nf_playing_pause(nf_playing *screen, int64_t wall_us);
void nf_playing_resume(nf_playing *screen);
void nf_playing_follow_settings(nf_playing *screen);

void nf_playing_event(void *state, const nf_event *event);
nf_stage nf_playing_stage(const nf_playing *screen);
void nf_playing_draw(const void *state, nf_ui *ui);
