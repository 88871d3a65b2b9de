// One song being played: a song clock and any number of players on it. The session chooses the
// lead-in, pauses and resumes everyone together, and turns each key's wall time into song time.
// It knows nothing of windows, so tests can drive it sample by sample.
//
// Players may have different charts of the song, but the sound is that of one, the lead player's.
// Each of its keysounds plays once, for whoever first hits a note that has that sound.
#pragma once
#include "gameplay/player.h"
#include "gameplay/song_clock.h"

typedef struct nf_session_spec {
    nf_mixer *mixer;
    nf_track_spec track; // The music. The session sets its start, rate and ticks.
    nf_offsets offsets;
    double scroll_speed; // The slowest among the players.
    const nf_player_spec *players;
    int player_count; // At least 1. All must have the same rate.
    int lead;         // The player whose chart the track is of. A live one, if there is one.
} nf_session_spec;

// Read the fields freely. Apart from `clock.offsets` and `scroll_speed`, change them only through
// the functions. The session is paused whenever its clock is not running.
typedef struct nf_session {
    nf_song_clock clock;
    NF_ARRAY(nf_player) players;
    int lead;
    int64_t sounded_us[NF_MAX_KEYS]; // The latest keysound played in each of the lead's lanes.
    double scroll_speed; // `a`. The lead-in is long enough for a note to cross the screen.
    // Resuming rewinds the music a little. Judging waits at `paused_at_us` until it is back there.
    bool judging_waits;
    int64_t paused_at_us;
    bool is_aborted;
} nf_session;

// Free the session whatever the result.
bool nf_session_start(nf_session *session, const nf_session_spec *spec, nf_problems *problems);
void nf_session_free(nf_session *session); // It leaves the music playing.

// A live player's key moved at this wall time.
void nf_session_key(nf_session *session, int player, int lane, bool down, int64_t wall_us);
void nf_session_update(nf_session *session, int64_t wall_us); // After the keys up to that time.

void nf_session_pause(nf_session *session, int64_t wall_us);
bool nf_session_resume(nf_session *session, nf_problems *problems); // Stays paused on failure.
// Does nothing if any player is live.
void nf_session_seek_by(nf_session *session, int64_t by_us, nf_problems *problems);
bool nf_session_can_skip_intro(const nf_session *session);
void nf_session_skip_intro(nf_session *session, nf_problems *problems);

// For a chart that was reloaded: the first player goes on from the same song time, as if the keys
// so far had been played on `chart`. The music changes at once only if `restarts_music`.
void nf_session_change_chart(nf_session *session, const nf_chart *chart, nf_track_spec track,
                             bool restarts_music, nf_problems *problems);

// Ends the song early. Every note that is left is judged as if no key moved again.
void nf_session_abort(nf_session *session, int64_t wall_us);
bool nf_session_is_over(const nf_session *session);

// For a track: empty unless the play has the assist tick. The caller frees the items.
nf_times nf_assist_ticks(const nf_play *play, int64_t song_offset_us);

static inline bool nf_session_is_paused(const nf_session *session)
{
    return !session->clock.is_running;
}
