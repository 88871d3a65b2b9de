// What the play screen does differently in a room's match, for a player or for one who watches.
// A player is on their own clock, and cannot pause or restart. A watcher plays someone's keys a few
// seconds after they were pressed, and waits when they run out.
#pragma once
#include "protocol/protocol.h"
#include "screens/app/app.h"
#include "ui/hints.h"
#include "ui/stage.h"

typedef struct nf_play_state nf_play_state;

typedef struct nf_match {
    nf_match_role role; // Outside a match, the rest means nothing.
    struct nf_room_client *room;
    int64_t warned_us;              // When the player last tried to pause or to restart.
    size_t keys_taken;              // Of the watched player's.
    char label[NF_LABEL_SIZE + 16]; // For the stage, when watching.
} nf_match;

// Starts to watch the room's match, with `player` if they are still playing and else with the
// leader. It fails with a message if there is nobody whose chart is in the library.
nf_screen nf_watch_match_screen(nf_app *app, int64_t player);

nf_match nf_match_of(nf_app *app, nf_match_role role);
void nf_match_end(nf_play_state *screen, bool has_left); // It does nothing outside a match.
// The rest are only for a match.
bool nf_match_event(nf_play_state *screen, const nf_event *event); // Whether it has dealt with it.
void nf_match_update(nf_play_state *screen, int64_t wall_us);      // Before the session's.

// ---- Drawing

size_t nf_match_hints(const nf_match *match, nf_hint hints[2]); // Returns how many.
void nf_match_draw(const nf_play_state *screen, nf_ui *ui, const nf_stage *stage,
                   const nf_stage_layout *layout);
void nf_match_preload(const nf_match *match, nf_ui *ui);

#define NF_MATCH_WARNING_US (4 * NF_SECOND)
