// One player of a song: their play (judge, score and replay), the lanes that they hold down, and
// where their keys come from. A player reads no clock; the session gives it song times.
#pragma once
#include "chart/summary.h"
#include "judge/play.h"

typedef enum nf_input_source {
    NF_INPUT_LIVE, // Keys, pads or touch, through nf_session_key.
    NF_INPUT_AUTOPLAY,
    NF_INPUT_REPLAY
} nf_input_source;

typedef struct nf_player_spec {
    const nf_chart *chart; // Borrowed.
    nf_play_options options;
    nf_input_source source;
    const nf_inputs *replay; // For NF_INPUT_REPLAY. It is copied.
} nf_player_spec;

// Read the fields freely; change them only through the functions.
typedef struct nf_player {
    nf_input_source source;
    nf_play play;
    nf_summary summary; // Of the chart.
    nf_inputs script;   // The keys of autoplay or a replay...
    size_t script_next; // ...and the first that the judge has not had.
    // A bit for each lane whose key is down. After a pause it may differ from the judge's.
    uint32_t live_keys;
} nf_player;

nf_player nf_player_make(const nf_player_spec *spec);
void nf_player_free(nf_player *player);

uint32_t nf_player_keys_down(const nf_player *player); // A bit for each lane, to show.
// Records that a live key has moved, without judging it. False if it changes nothing.
bool nf_player_set_key(nf_player *player, int lane, bool down);
// Gives the judge, as of `song_us`, every live key that has moved without being judged.
void nf_player_sync_keys(nf_player *player, int64_t song_us);
// Plays the script up to `song_us`, and settles the misses up to `miss_delay_us` before that.
void nf_player_advance(nf_player *player, int64_t song_us, int64_t miss_delay_us);

// For a replay that is still being played elsewhere. The key is no earlier than the last.
void nf_player_add_to_script(nf_player *player, nf_input input);

// Starts the play again with nothing judged, since a judge cannot go back.
void nf_player_rewind(nf_player *player);
// Switches to another chart, as if the keys up to `song_us` had been played on it.
void nf_player_change_chart(nf_player *player, const nf_chart *chart, int64_t song_us);
