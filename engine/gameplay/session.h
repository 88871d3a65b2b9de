// A play in real time: it ties the judge to the mixer's clock, through the lead-in, pauses and
// run-ups. It knows nothing of windows, so tests can drive it sample by sample.
#pragma once
#include "audio/audio_clock.h"
#include "audio/mixer.h"
#include "chart/summary.h"
#include "judge/play.h"
#include "store/settings/settings.h"

// What to play, and how. All of it is borrowed.
typedef struct nf_session_plan {
    const nf_chart *chart;
    nf_track_spec track; // The session chooses where it starts, and who plays the keysounds.
    nf_play_options options;
    bool autoplay;
    const nf_settings *settings; // Read as they are at each moment.
    nf_mixer *mixer;
    const nf_inputs *replay; // With `autoplay`, these keys in place of flawless ones; may be NULL.
} nf_session_plan;

// Read the fields freely; change them only through the functions.
typedef struct nf_session {
    nf_session_plan plan;
    nf_summary summary;
    nf_play play;
    nf_inputs script; // Autoplay's.
    size_t scripted;
    uint32_t down; // A bit for each lane whose key is down now, whatever the judge has been told.
    bool paused;
    // After a pause the music goes back a little, and the judge waits here until it returns.
    bool catching_up;
    int64_t paused_at_us;
    int64_t heard_us; // Song time at the last update, as it reaches the player's ears.
    nf_draw_clock shown;
} nf_session;

// Free the session whatever the result.
bool nf_session_start(nf_session *session, const nf_session_plan *plan, nf_problems *problems);
void nf_session_free(nf_session *session);

void nf_session_key(nf_session *session, int lane, bool down, int64_t wall_us);
void nf_session_update(nf_session *session, int64_t wall_us); // After the keys up to that time.

void nf_session_pause(nf_session *session, int64_t wall_us);
bool nf_session_resume(nf_session *session, nf_problems *problems); // Stays paused on failure.
void nf_session_seek(nf_session *session, int64_t by_us,
                     nf_problems *problems); // Only in autoplay.
// Goes on from the same song time with another chart, as if the keys so far had been played on it.
void nf_session_change(nf_session *session, const nf_chart *chart, const nf_track_spec *track,
                       bool restarts_sound, nf_problems *problems);
void nf_session_give_up(nf_session *session);        // Ends it, as if no key moved again.
bool nf_session_can_skip(const nf_session *session); // The first note is far off.
void nf_session_skip(nf_session *session, nf_problems *problems);

int64_t nf_session_picture_time(const nf_session *session); // The `t` to draw.
bool nf_session_is_over(const nf_session *session);
