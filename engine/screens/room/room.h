// The state of the room screen.
#pragma once
#include "screens/app/app.h"
#include "screens/online/lobby.h"
#include "screens/select/modifier_panel.h"
#include "screens/select/song_preview.h"
#include "ui/dialog.h"
#include "ui/text_box.h"

enum { NF_ROOM_PLAYER, NF_ROOM_CHART, NF_ROOM_MODIFIER }; // The ids of click areas.

// How the player stands with the difficulty that they have chosen.
typedef enum nf_readiness {
    NF_NO_SONG,
    NF_SONG_MISSING,
    NF_SONG_AWAITED, // The host has yet to send it.
    NF_SONG_COMING,
    NF_SONG_IMPORTING,
    NF_NOT_READY,
    NF_GETTING_READY,
    NF_READY
} nf_readiness;

typedef struct nf_room_view {
    nf_app *app;
    nf_settings *settings;
    nf_problems *problems;
    nf_library_service *library;
    nf_art_service *art;
    nf_lobby *lobby;
    nf_room_client *client;

    // The song, as of its number and the library's generation.
    int64_t song;
    unsigned generation;
    int own_charts[NF_MAX_ROOM_CHARTS]; // Each one's index in the catalog, or -1.
    nf_room_chart last_chosen;          // A new song opens on the chart that is most like it.
    bool is_importing;
    nf_song_preview preview;
    nf_chart_loader *loader;
    bool is_loader_wanted;
    nf_loaded_chart *loaded; // For the next match.

    int64_t match, host; // As last seen.
    bool shows_standings;
    int64_t selected; // A player, or 0.
    nf_text_box chat;
    int chat_scroll; // How many of the latest lines are out of view.
    nf_modifier_panel modifiers;
    bool has_new_rules; // Or a new rate, since that panel opened.
    nf_dialog dialog;
} nf_room_view;

// ---- room_song.c

void nf_room_follow_song(nf_room_view *room, int64_t wall_us); // Before each event and frame.
nf_readiness nf_room_readiness(const nf_room_view *room);
const nf_catalog_chart *nf_room_own_chart(const nf_room_view *room, int64_t index); // Or NULL.
void nf_room_choose_chart(nf_room_view *room, int64_t index);
// Asks for the song, or gets ready; or takes that back.
void nf_room_toggle_ready(nf_room_view *room, int64_t wall_us);
void nf_room_unready(nf_room_view *room);
void nf_room_pick(void *state, const nf_catalog_chart *chart); // An nf_pick_function.
void nf_room_restart_preview(nf_room_view *room, int64_t wall_us);

// ---- Events and drawing

void nf_room_event(void *state, const nf_event *event);

typedef struct nf_room_layout {
    nf_rect header, players, chat, song, footer;
    nf_rect art;
} nf_room_layout;

nf_room_layout nf_room_lay_out(const nf_ui *ui);
void nf_room_draw(const void *state, nf_ui *ui);
void nf_room_draw_players(const nf_room_view *room, nf_ui *ui, nf_rect area);
void nf_room_draw_song(const nf_room_view *room, nf_ui *ui, nf_rect area);
