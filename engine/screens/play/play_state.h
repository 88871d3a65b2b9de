// The state of the play screen.
#pragma once
#include "screens/app/app.h"
#include "screens/loading/chart_reloader.h"
#include "screens/play/lane_input.h"
#include "screens/play/match.h"
#include "screens/play/pacemaker.h"
#include "ui/dialog.h"
#include "ui/stage.h"

typedef struct nf_play_state {
    nf_app *app;
    nf_settings *settings;
    nf_problems *problems;
    nf_ui *ui;
    nf_sound_service *sound;
    nf_score_service *scores;

    nf_loaded_chart *loaded;
    nf_session session;
    nf_background *background;
    nf_note_field *field;
    bool field_has_effects;
    nf_keymap keymap;
    nf_dialog menu;
    nf_lane_input lane_input;
    nf_chart_reloader reloader;
    nf_pacemaker pacemaker;
    nf_match match;
    double lead;            // Over the pacemaker; NAN if there is none.
    int64_t device_lost_us; // 0 unless play was paused because the audio device was lost.
    int dropouts_before;    // The mixer's count when the song started.
    int64_t speed_changed_us;
    // The bounds, scale and skin for which sprites and glyphs were preloaded.
    nf_rect preloaded_bounds;
    float preloaded_scale;
    unsigned preloaded_skin;
    bool reported, warned_music_ended;
} nf_play_state;

// The play screen has one player.
static inline const nf_player *nf_play_state_player(const nf_play_state *state)
{
    return &state->session.players.items[0];
}

bool nf_play_state_start(nf_play_state *screen); // On failure, any play under way goes on.
void nf_play_state_start_lap(nf_play_state *screen);
void nf_play_state_pause(nf_play_state *screen, int64_t wall_us);
void nf_play_state_resume(nf_play_state *screen);
void nf_play_state_apply_settings(nf_play_state *screen);

nf_context nf_play_state_context(const void *state, const nf_event *event);
void nf_play_state_event(void *state, const nf_event *event);
nf_stage nf_play_state_stage(const nf_play_state *screen);
void nf_play_state_draw(const void *state, nf_ui *ui);
