#include "gameplay/session.h"

#include "chart/modifiers.h"
#include "judge/autoplay.h"

// Real time, all of these.
#define LEAD_IN_US NF_SECOND        // Silence before the music, at the least.
#define APPROACH_US (2 * NF_SECOND) // Before the first note to be judged, at the least.
#define WORTH_SKIPPING_US (3 * NF_SECOND)
#define OUTRO_US (900 * NF_MS)
#define GIVE_UP_FADE_US (600 * NF_MS)
#define PAUSE_FADE_US (8 * NF_MS)
// A key's stamp can be a little older than the last update, and the judge cannot go back. So
// misses are declared this much behind the clock.
#define TRAIL_US (40 * NF_MS)

static int64_t in_song_time(const nf_session *session, int64_t real_us)
{
    return llround((double)real_us * session->plan.options.rate);
}

static int64_t offset_us(const nf_session *session, nf_setting which)
{
    return in_song_time(session, llround(session->plan.settings->values[which] * NF_MS));
}

static int64_t song_offset_us(const nf_session *session)
{
    const double *values = session->plan.settings->values;
    return llround((values[NF_SET_SONG_OFFSET] + values[NF_SET_PACK_OFFSET]) * NF_MS);
}

// How far what the player hears is behind the mixer.
static int64_t lag_us(const nf_session *session)
{
    return offset_us(session, NF_SET_AUDIO_OFFSET) + song_offset_us(session);
}

static int64_t heard_at(const nf_session *session, int64_t wall_us)
{
    return nf_mixer_song_time(session->plan.mixer, wall_us) - lag_us(session);
}

// Long enough for a note to come all the way down the screen.
static int64_t approach_us(const nf_session *session)
{
    int64_t travel_us = nf_us(1 / session->plan.settings->values[NF_SET_SPEED]);
    return in_song_time(session, NF_MAX(APPROACH_US, travel_us + NF_SECOND / 2));
}

static int64_t first_due_us(const nf_session *session)
{
    return NF_MAX(session->summary.first_us, session->plan.options.start_us);
}

static bool play_from(nf_session *session, int64_t from_us, nf_problems *problems)
{
    nf_track_spec plan = session->plan.track;
    plan.from_us = from_us;
    plan.rate = session->plan.options.rate;
    plan.with_keysounds = session->plan.autoplay;
    nf_times ticks = {0};
    for (size_t i = 0;
         session->plan.options.modifiers & NF_ASSIST_TICK && i < session->plan.chart->notes.count;
         i++) {
        const nf_note *note = &session->plan.chart->notes.items[i];
        if (note->type != NF_MINE && nf_play_options_include(&session->plan.options, note)) {
            NF_PUSH(ticks, note->start.us + song_offset_us(session));
        }
    }
    plan.ticks_us[NF_TICK_NOTE] = ticks;
    nf_music_stream *stream = nf_music_stream_create(&plan, problems);
    free(ticks.items);
    if (stream) {
        nf_mixer_play(session->plan.mixer, stream);
        session->heard_us = from_us - lag_us(session);
        session->shown = nf_draw_clock_start(session->heard_us);
    }
    return stream != NULL;
}

bool nf_session_start(nf_session *session, const nf_session_plan *plan, nf_problems *problems)
{
    *session = (nf_session){.plan = *plan,
                            .summary = nf_summarize(plan->chart),
                            .paused_at_us = -NF_FOREVER,
                            .play = nf_play_start(plan->chart, &plan->options)};
    if (plan->replay) {
        NF_EACH (const nf_input, input, *plan->replay) {
            NF_PUSH(session->script, *input);
        }
    } else if (plan->autoplay) {
        session->script = nf_autoplay(plan->chart, &plan->options);
    }
    int64_t wanted_us = plan->options.start_us > -NF_FOREVER ? plan->options.start_us
                                                             : -in_song_time(session, LEAD_IN_US);
    return play_from(session, NF_MIN(wanted_us, first_due_us(session) - approach_us(session)),
                     problems);
}

void nf_session_free(nf_session *session)
{
    nf_play_free(&session->play);
    free(session->script.items);
    *session = (nf_session){0};
}

// Whether the judge is running at `heard_us`. As a run-up ends, the keys that changed since the
// pause become events at the time of the pause.
static bool catch_up(nf_session *session, int64_t heard_us)
{
    if (session->paused || (session->catching_up && heard_us < session->paused_at_us)) {
        return false;
    }
    for (int lane = 0;
         session->catching_up && !session->plan.autoplay && lane < session->plan.chart->keys;
         lane++) {
        bool down = session->down >> lane & 1;
        if (down != nf_judge_is_down(session->play.judge, lane)) {
            nf_play_key(&session->play, (nf_input){session->paused_at_us, (uint8_t)lane, down});
        }
    }
    session->catching_up = false;
    return true;
}

// A key that hits a note makes that note's sound. Any other press makes the lane's nearest.
static void strike(nf_session *session, nf_input input)
{
    enum { MAX_LAYERS = 16 };
    const nf_sample_bank *bank = session->plan.track.bank;
    const nf_outcomes *outcomes = nf_judge_outcomes(session->play.judge);
    const nf_note *hit = NULL;
    size_t seen = outcomes->count;
    nf_play_key(&session->play, input);
    for (; seen < outcomes->count; seen++) {
        hit = outcomes->items[seen].kind == NF_HIT
                  ? &session->plan.chart->notes.items[outcomes->items[seen].note]
                  : hit;
    }
    if (hit && session->plan.options.modifiers & NF_HIT_SOUNDS) {
        nf_music_stream_play_hit_sound(nf_mixer_stream(session->plan.mixer));
    }
    nf_voice voices[MAX_LAYERS];
    size_t count =
        bank && (hit || input.down)
            ? nf_sample_bank_keysounds(bank, input.lane, hit ? hit->start.us : input.time_us, hit,
                                       voices, MAX_LAYERS)
            : 0;
    for (size_t i = 0; i < count; i++) {
        nf_music_stream_play_keysound(nf_mixer_stream(session->plan.mixer), voices[i]);
    }
}

void nf_session_key(nf_session *session, int lane, bool down, int64_t wall_us)
{
    if (session->plan.autoplay || down == (session->down >> lane & 1)) {
        return;
    }
    int64_t heard_us = heard_at(session, wall_us);
    if (catch_up(session, heard_us)) {
        strike(session, (nf_input){heard_us, (uint8_t)lane, down});
    }
    session->down ^= 1U << lane;
}

static void judge_until(nf_session *session, int64_t heard_us, int64_t trail_us)
{
    if (catch_up(session, heard_us)) {
        session->scripted =
            nf_play_feed(&session->play, &session->script, session->scripted, heard_us);
        nf_play_advance(&session->play, heard_us - trail_us);
    }
}

void nf_session_update(nf_session *session, int64_t wall_us)
{
    if (session->paused) {
        return;
    }
    session->heard_us = heard_at(session, wall_us);
    nf_draw_clock_follow(&session->shown, session->heard_us, wall_us, session->plan.options.rate);
    judge_until(session, session->heard_us, in_song_time(session, TRAIL_US));
}

void nf_session_pause(nf_session *session, int64_t wall_us)
{
    if (session->paused) {
        return;
    }
    int64_t heard_us = heard_at(session, wall_us);
    judge_until(session, heard_us, 0);
    session->paused_at_us = NF_MAX(session->paused_at_us, heard_us);
    session->paused = session->catching_up = true;
    nf_mixer_stop(session->plan.mixer, PAUSE_FADE_US);
}

bool nf_session_resume(nf_session *session, nf_problems *problems)
{
    session->paused =
        session->paused &&
        !play_from(session, session->paused_at_us - in_song_time(session, APPROACH_US), problems);
    return !session->paused;
}

// The judge cannot go back, so a new one is brought up to the new time.
void nf_session_seek(nf_session *session, int64_t by_us, nf_problems *problems)
{
    const int64_t earliest_us =
        NF_MIN(first_due_us(session) - approach_us(session), session->heard_us);
    const int64_t to_us =
        NF_MAX(NF_MIN(session->heard_us + by_us, session->summary.last_us), earliest_us);
    if (session->plan.autoplay && !session->paused &&
        play_from(session, to_us + lag_us(session), problems)) {
        nf_play_free(&session->play);
        session->play = nf_play_start(session->plan.chart, &session->plan.options);
        session->scripted = 0;
        session->catching_up = false;
        session->paused_at_us = -NF_FOREVER;
    }
}

void nf_session_change(nf_session *session, const nf_chart *chart, const nf_track_spec *track,
                       bool restarts_sound, nf_problems *problems)
{
    nf_play before = session->play;
    session->plan.chart = chart;
    session->summary = nf_summarize(chart);
    session->play = nf_play_start(chart, &session->plan.options);
    if (!session->plan.autoplay) {
        nf_play_feed(&session->play, &before.inputs, 0, NF_FOREVER);
    } else if (!session->plan.replay) {
        free(session->script.items);
        session->script = nf_autoplay(chart, &session->plan.options);
    }
    const int64_t judged_us = session->catching_up
                                  ? session->paused_at_us
                                  : session->heard_us - in_song_time(session, TRAIL_US);
    session->scripted = nf_play_feed(&session->play, &session->script, 0, judged_us);
    nf_play_advance(&session->play, judged_us);
    nf_play_free(&before);
    session->plan.track = *track;
    if (restarts_sound && !session->paused) {
        play_from(session, session->heard_us + lag_us(session), problems);
    }
}

void nf_session_give_up(nf_session *session)
{
    nf_play_advance(&session->play, NF_FOREVER);
    session->heard_us = NF_FOREVER;
    nf_mixer_stop(session->plan.mixer, GIVE_UP_FADE_US);
}

bool nf_session_can_skip(const nf_session *session)
{
    int64_t gain_us = first_due_us(session) - approach_us(session) - session->heard_us;
    return !session->paused && gain_us > in_song_time(session, WORTH_SKIPPING_US);
}

void nf_session_skip(nf_session *session, nf_problems *problems)
{
    if (nf_session_can_skip(session)) {
        play_from(session, first_due_us(session) - approach_us(session), problems);
    }
}

int64_t nf_session_picture_time(const nf_session *session)
{
    return session->shown.us + offset_us(session, NF_SET_VISUAL_OFFSET);
}

bool nf_session_is_over(const nf_session *session)
{
    return nf_judge_is_finished(session->play.judge) &&
           session->heard_us > NF_MIN(session->summary.last_us, session->plan.options.end_us) +
                                   in_song_time(session, OUTRO_US);
}
