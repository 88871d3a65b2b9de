#include "screens/editor/playback.h"

#include "base/hash.h"
#include "chart/beat_grid.h"
#include "chart/lint.h"

enum { MOST_BEATS = 20000 }; // Of metronome in one run.

static uint64_t hash_sound(const nf_chart *chart, double rate, bool keeps_pitch)
{
    uint64_t hash = nf_hash_string(NF_HASH_START, nf_chart_text(chart, NF_AUDIO));
    hash = nf_hash_byte(hash, (uint8_t)chart->mp3_start);
    NF_EACH (const nf_cue, cue, chart->cues) {
        hash = nf_hash_integer(hash, cue->at.us + cue->sound);
    }
    return chart->cues.count ? nf_hash_integer(hash, nf_us(rate) + keeps_pitch) : hash;
}

void nf_transport_load(nf_transport *transport, const nf_chart *chart, const char *chart_path,
                       const nf_app *app)
{
    nf_request request = {.path = chart_path,
                          .terms = nf_terms_default(),
                          .keeps_pitch = app->settings.values[NF_SET_KEEP_PITCH]};
    const uint64_t wanted = hash_sound(chart, transport->rate, request.keeps_pitch);
    if (wanted != transport->wanted) {
        nf_fetch_abandon(transport->fetch);
        request.terms.rate = transport->rate;
        transport->wanted = wanted;
        transport->fetch = nf_fetch_start(&request, nf_load_from(&request, chart, NULL), false);
    }
}

static const char *music_of(const nf_loaded *loaded)
{
    return loaded && loaded->audio_path ? loaded->audio_path : "";
}

static void collect(nf_transport *transport, nf_app *app)
{
    nf_problems problems = {0};
    nf_loaded *loaded = nf_fetch_finish(transport->fetch, &problems);
    transport->fetch = NULL;
    transport->trouble = loaded ? (nf_banner){0} : nf_banner_of(nf_problems_worst(&problems));
    nf_problems_move(&problems, &app->problems);
    if (strcmp(music_of(loaded), music_of(transport->loaded)) != 0 ||
        (loaded && transport->loaded &&
         loaded->chart->mp3_start != transport->loaded->chart->mp3_start)) {
        nf_waveform_destroy(transport->waveform);
        transport->waveform = loaded && loaded->audio_path
                                  ? nf_waveform_start(loaded->audio_path, loaded->chart->mp3_start)
                                  : NULL;
    }
    nf_loaded_free(transport->loaded);
    transport->loaded = loaded;
    if (loaded) {
        nf_leveller_follow(app->leveller, loaded, false);
    }
}

static int64_t in_song_time(const nf_transport *transport, double real_ms)
{
    return llround(real_ms * NF_MS * transport->rate);
}

int64_t nf_transport_heard(const nf_transport *transport, const nf_app *app, int64_t wall_us)
{
    return nf_mixer_song_time(app->mixer, wall_us) -
           in_song_time(transport, app->settings.values[NF_SET_AUDIO_OFFSET]);
}

bool nf_transport_update(nf_transport *transport, nf_app *app, int64_t wall_us)
{
    if (transport->is_playing) {
        const int64_t heard_us =
            nf_transport_heard(transport, app, wall_us) +
            in_song_time(transport, app->settings.values[NF_SET_VISUAL_OFFSET]);
        nf_shown_clock_follow(&transport->shown, heard_us, wall_us, transport->rate);
    }
    const bool arrived = transport->fetch && nf_fetch_is_done(transport->fetch);
    if (arrived) {
        collect(transport, app);
    }
    return arrived;
}

bool nf_transport_is_busy(const nf_transport *transport)
{
    return transport->fetch || (transport->waveform && !nf_waveform_is_done(transport->waveform));
}

int64_t nf_transport_music_us(const nf_transport *transport)
{
    const bool known = transport->waveform && !nf_transport_is_busy(transport) &&
                       !transport->loaded->bank && nf_waveform_length_us(transport->waveform) > 0;
    return known ? nf_waveform_length_us(transport->waveform) : NF_UNKNOWN_LENGTH;
}

void nf_transport_free(nf_transport *transport)
{
    nf_fetch_abandon(transport->fetch);
    nf_waveform_destroy(transport->waveform);
    nf_loaded_free(transport->loaded);
}

static void add_metronome(nf_track_plan *plan, const nf_chart *chart, int64_t until_us)
{
    nf_moment at = nf_grid_step(chart, nf_moment_at(plan->from_us), 1, -1);
    for (int i = 0; i < MOST_BEATS && at.us < until_us && chart->tempo.count > 0; i++) {
        const bool starts_bar = fabs(nf_grid_bar(chart, at.beat).first_beat - at.beat) < 1e-6;
        NF_PUSH(plan->ticks_us[starts_bar ? NF_TICK_BAR : NF_TICK_BEAT], at.us);
        at = nf_grid_step(chart, at, 1, 1);
    }
}

void nf_transport_play(nf_transport *transport, nf_app *app, const nf_chart *chart, int64_t from_us,
                       int64_t until_us)
{
    nf_track_plan plan =
        transport->loaded ? nf_loaded_track(transport->loaded) : (nf_track_plan){0};
    plan.bank = transport->fetch ? NULL : plan.bank; // It may be at another rate.
    plan.from_us = from_us;
    plan.rate = transport->rate;
    plan.keeps_pitch = app->settings.values[NF_SET_KEEP_PITCH];
    NF_EACH (const nf_note, note, chart->notes) {
        if (transport->has_ticks && note->type != NF_MINE) {
            NF_PUSH(plan.ticks_us[NF_TICK_NOTE], note->start.us);
        }
    }
    if (transport->has_metronome) {
        add_metronome(&plan, chart, until_us);
    }
    nf_take *take = nf_take_create(&plan, &app->problems);
    if (!take) { // The file is no good, but the ticks still are.
        plan.path = NULL;
        take = nf_take_create(&plan, &app->problems);
    }
    nf_mixer_play(app->mixer, take);
    transport->is_playing = true;
    transport->shown = nf_shown_clock_start(from_us);
    for (nf_tick_kind kind = 0; kind < NF_TICK_KINDS; kind++) {
        free(plan.ticks_us[kind].items);
    }
}

void nf_transport_stop(nf_transport *transport, nf_app *app)
{
    transport->is_playing = false;
    nf_mixer_stop(app->mixer, 8 * NF_MS);
}
