// One player's part in a match: their chart, and a judge that is fed their keys as they arrive.
#pragma once
#include "protocol/room_messages.h"

// Read the fields freely; change them only through the functions.
typedef struct nf_match_play {
    nf_standing standing;
    // Once it is finished, all that is left of these two is the play's inputs, for those who watch.
    nf_received_play received;
    nf_play play;     // It borrows the chart in `received`, so this is never moved.
    int64_t first_us; // When its first note is due.
    int64_t last_us;  // When its last note ends.
    int64_t until_us; // How far it has been judged, from its first note.
} nf_match_play;

// NULL, with an error, unless the message is of chart number `chart` of the song, as the host set
// it.
nf_match_play *nf_match_play_create(const nf_player_info *player, const nf_play_message *message,
                                    const nf_room_song *song, int64_t chart, nf_problems *problems);
void nf_match_play_destroy(nf_match_play *play); // Accepts NULL.

// Judges those of the keys that are new. They are ignored if some before them have not come.
bool nf_match_play_add_keys(nf_match_play *play, const nf_key_stream *keys, nf_problems *problems);
void nf_match_play_abandon(nf_match_play *play); // Unless it is finished.

// Its memory, in notes. A point of its tempo map counts as one, and so do a note's worth of keys.
size_t nf_match_play_size(const nf_match_play *play);

static inline bool nf_match_play_is_finished(const nf_match_play *play)
{
    return play->standing.status >= NF_STANDING_FINISHED;
}

// The keys after the first `from`, or a great many of them. The caller frees `inputs`.
nf_key_stream nf_match_play_keys(const nf_match_play *play, int64_t from);
