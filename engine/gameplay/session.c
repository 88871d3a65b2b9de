#include "gameplay/session.h"

#include "chart/modifiers.h"
#include "gameplay/shared_sounds.h"

#include <assert.h>
#include <stdlib.h>

// These are all in real time.
#define MIN_LEAD_IN_US NF_SECOND        // Silence before the music.
#define MIN_APPROACH_US (2 * NF_SECOND) // Before the first note to be judged.
#define REWIND_US (2 * NF_SECOND)       // On resuming.
#define MIN_SKIP_US (3 * NF_SECOND)     // A shorter intro is not worth skipping.
#define OUTRO_US (900 * NF_MS)
#define ABORT_FADE_US (600 * NF_MS)

static int64_t in_song_time(const nf_session *session, int64_t real_us)
{
    return nf_song_clock_scale(&session->clock, real_us);
}

// The latest start that still lets the first note come all the way down the screen.
static int64_t intro_end_us(const nf_session *session)
{
    const int64_t travel_us = nf_us(1 / session->scroll_speed);
    int64_t first_us = NF_FOREVER;
    NF_EACH (const nf_player, player, session->players) {
        first_us =
            NF_MIN(first_us, NF_MAX(player->summary.first_us, player->play.options.start_us));
    }
    return first_us - in_song_time(session, NF_MAX(MIN_APPROACH_US, travel_us + NF_SECOND / 2));
}

static int64_t last_note_us(const nf_session *session)
{
    int64_t last_us = -NF_FOREVER;
    NF_EACH (const nf_player, player, session->players) {
        last_us = NF_MAX(last_us, NF_MIN(player->summary.last_us, player->play.options.end_us));
    }
    return last_us;
}

// ---- Starting

nf_times nf_assist_ticks(const nf_play *play, int64_t song_offset_us)
{
    nf_times ticks = {0};
    if (play->options.modifiers & NF_ASSIST_TICK) {
        NF_EACH (const nf_note, note, play->chart->notes) {
            if (note->type != NF_MINE && nf_play_options_include(&play->options, note)) {
                NF_PUSH(ticks, note->start.us + song_offset_us);
            }
        }
    }
    return ticks;
}

static void set_track(nf_session *session, nf_track_spec track)
{
    const nf_player *lead = &session->players.items[session->lead];
    track.rate = lead->play.options.rate;
    track.with_keysounds = lead->source != NF_INPUT_LIVE;
    track.with_hit_sounds = true;
    track.hit_sound_offset_us = session->clock.offsets.song_us;
    track.ticks_us[NF_TICK_NOTE] = nf_assist_ticks(&lead->play, session->clock.offsets.song_us);
    nf_song_clock_set_track(&session->clock, track);
}

bool nf_session_start(nf_session *session, const nf_session_spec *spec, nf_problems *problems)
{
    assert(spec->player_count > 0);
    *session = (nf_session){.clock = nf_song_clock_make(spec->mixer),
                            .lead = spec->lead,
                            .scroll_speed = spec->scroll_speed,
                            .paused_at_us = -NF_FOREVER};
    session->clock.offsets = spec->offsets;
    for (int lane = 0; lane < NF_MAX_KEYS; lane++) {
        session->sounded_us[lane] = -NF_FOREVER;
    }
    int64_t start_us = NF_FOREVER;
    for (int i = 0; i < spec->player_count; i++) {
        assert(spec->players[i].options.rate == spec->players[0].options.rate);
        NF_PUSH(session->players, nf_player_make(&spec->players[i]));
        start_us = NF_MIN(start_us, spec->players[i].options.start_us);
    }
    set_track(session, spec->track);
    if (start_us <= -NF_FOREVER) {
        start_us = -in_song_time(session, MIN_LEAD_IN_US);
    }
    // By the music's position, so that no offset can cut off its beginning.
    return nf_song_clock_start_music_at(&session->clock, NF_MIN(start_us, intro_end_us(session)),
                                        problems);
}

void nf_session_free(nf_session *session)
{
    NF_EACH (nf_player, player, session->players) {
        nf_player_free(player);
    }
    free(session->players.items);
    nf_song_clock_free(&session->clock);
    *session = (nf_session){0};
}

// ---- Judging

// Whether judging runs at `song_us`. When the music gets back to where it was paused, the keys that
// have moved since count as having moved at the pause.
static bool resume_judging(nf_session *session, int64_t song_us)
{
    if (!session->judging_waits) {
        return true;
    }
    if (nf_session_is_paused(session) || song_us < session->paused_at_us) {
        return false;
    }
    NF_EACH (nf_player, player, session->players) {
        nf_player_sync_keys(player, session->paused_at_us);
    }
    session->judging_waits = false;
    return true;
}

// Two players would each make a keysound a few milliseconds apart, so only the first does.
static void play_shared_sound(nf_session *session, const nf_chart *chart, const nf_note *hit,
                              int64_t wall_us)
{
    const nf_chart *lead = session->players.items[session->lead].play.chart;
    const nf_cue *cue = nf_shared_keysound(lead, chart, hit);
    if (cue && cue->at.us > session->sounded_us[cue->lane]) {
        session->sounded_us[cue->lane] = cue->at.us;
        nf_song_clock_play_keysounds(&session->clock, cue->lane, cue->at.us, true, wall_us);
    } else if (!cue) {
        const nf_note *note = chart == lead ? hit : nf_shared_hit_sound(lead, hit);
        if (note) {
            nf_song_clock_play_keysounds(&session->clock, note->lane, note->start.us, true,
                                         wall_us);
        }
    }
}

// A key that hits a note makes that note's sound. Any other press makes the lane's nearest.
static void play_key_sounds(nf_session *session, const nf_play *play, nf_input input,
                            const nf_note *hit, int64_t wall_us)
{
    if (hit && play->options.modifiers & NF_HIT_SOUNDS) {
        nf_song_clock_play_hit_sound(&session->clock, wall_us);
    }
    const nf_player *lead = &session->players.items[session->lead];
    if (lead->source != NF_INPUT_LIVE) {
        return;
    }
    if (hit && session->players.count > 1) {
        play_shared_sound(session, play->chart, hit, wall_us);
    } else if (play->chart == lead->play.chart && (hit || input.down)) {
        nf_song_clock_play_keysounds(&session->clock, input.lane,
                                     hit ? hit->start.us : input.time_us, hit != NULL, wall_us);
    }
}

void nf_session_key(nf_session *session, int player, int lane, bool down, int64_t wall_us)
{
    nf_player *pressing = &session->players.items[player];
    const nf_input input = {nf_song_clock_time_at(&session->clock, wall_us), (uint8_t)lane, down};
    const bool is_judged = resume_judging(session, input.time_us);
    if (nf_player_set_key(pressing, lane, down) && is_judged) {
        play_key_sounds(session, &pressing->play, input, nf_play_key(&pressing->play, input).hit,
                        wall_us);
    }
}

static void advance_players(nf_session *session, int64_t song_us, int64_t miss_delay_us)
{
    if (resume_judging(session, song_us)) {
        NF_EACH (nf_player, player, session->players) {
            nf_player_advance(player, song_us, miss_delay_us);
        }
    }
}

void nf_session_update(nf_session *session, int64_t wall_us)
{
    nf_song_clock_update(&session->clock, wall_us);
    advance_players(session, session->clock.now_us, in_song_time(session, NF_MISS_DELAY_US));
}

// ---- Pausing and seeking

void nf_session_pause(nf_session *session, int64_t wall_us)
{
    const int64_t song_us = nf_song_clock_time_at(&session->clock, wall_us);
    advance_players(session, song_us, 0);
    nf_song_clock_pause(&session->clock, wall_us, NF_QUICK_FADE_US);
    session->paused_at_us = NF_MAX(session->paused_at_us, song_us);
    session->judging_waits = true;
}

bool nf_session_resume(nf_session *session, nf_problems *problems)
{
    if (!nf_session_is_paused(session)) {
        return true;
    }
    set_track(session, session->clock.track); // The song's offset moves the assist tick.
    return nf_song_clock_seek(&session->clock,
                              session->paused_at_us - in_song_time(session, REWIND_US), problems);
}

static bool has_live_player(const nf_session *session)
{
    NF_EACH (const nf_player, player, session->players) {
        if (player->source == NF_INPUT_LIVE) {
            return true;
        }
    }
    return false;
}

void nf_session_seek_by(nf_session *session, int64_t by_us, nf_problems *problems)
{
    const int64_t now_us = session->clock.now_us;
    const int64_t earliest_us = NF_MIN(intro_end_us(session), now_us);
    const int64_t latest_us = NF_MAX(last_note_us(session), now_us);
    const int64_t to_us = NF_CLAMP(now_us + by_us, earliest_us, latest_us);
    if (has_live_player(session) || nf_session_is_paused(session) ||
        !nf_song_clock_seek(&session->clock, to_us, problems)) {
        return;
    }
    NF_EACH (nf_player, player, session->players) {
        nf_player_rewind(player); // The next update brings it up to the new time.
    }
    session->judging_waits = false;
    session->paused_at_us = -NF_FOREVER;
}

bool nf_session_can_skip_intro(const nf_session *session)
{
    return !nf_session_is_paused(session) &&
           intro_end_us(session) - session->clock.now_us > in_song_time(session, MIN_SKIP_US);
}

void nf_session_skip_intro(nf_session *session, nf_problems *problems)
{
    if (nf_session_can_skip_intro(session)) {
        nf_song_clock_seek(&session->clock, intro_end_us(session), problems);
    }
}

void nf_session_change_chart(nf_session *session, const nf_chart *chart, nf_track_spec track,
                             bool restarts_music, nf_problems *problems)
{
    const int64_t now_us = session->clock.now_us;
    const int64_t judged_us = session->judging_waits
                                  ? session->paused_at_us
                                  : now_us - in_song_time(session, NF_MISS_DELAY_US);
    nf_player_change_chart(&session->players.items[0], chart, judged_us);
    set_track(session, track);
    if (restarts_music && !nf_session_is_paused(session)) {
        nf_song_clock_seek(&session->clock, now_us, problems);
    }
}

// ---- Ending

void nf_session_abort(nf_session *session, int64_t wall_us)
{
    NF_EACH (nf_player, player, session->players) {
        nf_play_advance(&player->play, NF_FOREVER);
    }
    nf_song_clock_pause(&session->clock, wall_us, ABORT_FADE_US);
    session->is_aborted = true;
}

bool nf_session_is_over(const nf_session *session)
{
    NF_EACH (const nf_player, player, session->players) {
        if (!nf_judge_is_finished(player->play.judge)) {
            return false;
        }
    }
    return session->is_aborted ||
           session->clock.now_us > last_note_us(session) + in_song_time(session, OUTRO_US);
}
