#include "screens/editor/playback.h"

#include "base/hash.h"
#include "chart/beat_grid.h"
#include "chart/lint.h"

enum { MAX_BEATS = 20000 }; // Of metronome in one run.

static uint64_t hash_sound(const nf_chart *chart, double rate, bool keeps_pitch)
{
    uint64_t hash = nf_hash_string(NF_HASH_START, nf_chart_text(chart, NF_AUDIO));
    hash = nf_hash_byte(hash, (uint8_t)chart->mp3_start);
    NF_EACH (const nf_cue, cue, chart->cues) {
        hash = nf_hash_integer(hash, cue->at.us + cue->sound);
    }
    return chart->cues.count ? nf_hash_integer(hash, nf_us(rate) + keeps_pitch) : hash;
}

void nf_playback_load(nf_playback *playback, const nf_chart *chart, const char *chart_path,
                      const nf_app *app)
{
    nf_play_request request = {.path = chart_path,
                               .options = nf_play_options_default(),
                               .keeps_pitch = app->settings.values[NF_SET_KEEP_PITCH]};
    const uint64_t wanted = hash_sound(chart, playback->rate, request.keeps_pitch);
    if (wanted != playback->wanted) {
        nf_chart_loader_destroy(playback->loader);
        request.options.rate = playback->rate;
        playback->wanted = wanted;
        playback->loader =
            nf_chart_loader_start(&request, nf_load_chart_copy(&request, chart, NULL), false);
    }
}

static const char *music_of(const nf_loaded_chart *loaded)
{
    return loaded && loaded->audio_path ? loaded->audio_path : "";
}

static void collect(nf_playback *playback, nf_app *app)
{
    nf_problems problems = {0};
    nf_loaded_chart *loaded = nf_chart_loader_finish(playback->loader, &problems);
    playback->loader = NULL;
    playback->trouble =
        loaded ? (nf_error_banner){0} : nf_error_banner_of(nf_problems_worst(&problems));
    nf_problems_move(&problems, &app->problems);
    if (strcmp(music_of(loaded), music_of(playback->loaded)) != 0 ||
        (loaded && playback->loaded &&
         loaded->chart->mp3_start != playback->loaded->chart->mp3_start)) {
        nf_waveform_destroy(playback->waveform);
        playback->waveform = loaded && loaded->audio_path
                                 ? nf_waveform_start(loaded->audio_path, loaded->chart->mp3_start)
                                 : NULL;
    }
    nf_loaded_free(playback->loaded);
    playback->loaded = loaded;
    if (loaded) {
        nf_loudness_cache_select(app->loudness_cache, loaded, false);
    }
}

static int64_t in_song_time(const nf_playback *playback, double real_ms)
{
    return llround(real_ms * NF_MS * playback->rate);
}

int64_t nf_playback_heard(const nf_playback *playback, const nf_app *app, int64_t wall_us)
{
    return nf_mixer_song_time(app->mixer, wall_us) -
           in_song_time(playback, app->settings.values[NF_SET_AUDIO_OFFSET]);
}

bool nf_playback_update(nf_playback *playback, nf_app *app, int64_t wall_us)
{
    if (playback->is_playing) {
        const int64_t heard_us = nf_playback_heard(playback, app, wall_us) +
                                 in_song_time(playback, app->settings.values[NF_SET_VISUAL_OFFSET]);
        nf_draw_clock_follow(&playback->shown, heard_us, wall_us, playback->rate);
    }
    const bool arrived = playback->loader && nf_chart_loader_is_done(playback->loader);
    if (arrived) {
        collect(playback, app);
    }
    return arrived;
}

bool nf_playback_is_busy(const nf_playback *playback)
{
    return playback->loader || (playback->waveform && !nf_waveform_is_done(playback->waveform));
}

int64_t nf_playback_music_us(const nf_playback *playback)
{
    const bool known = playback->waveform && !nf_playback_is_busy(playback) &&
                       !playback->loaded->bank && nf_waveform_length_us(playback->waveform) > 0;
    return known ? nf_waveform_length_us(playback->waveform) : NF_UNKNOWN_LENGTH;
}

void nf_playback_free(nf_playback *playback)
{
    nf_chart_loader_destroy(playback->loader);
    nf_waveform_destroy(playback->waveform);
    nf_loaded_free(playback->loaded);
}

static void add_metronome(nf_track_spec *plan, const nf_chart *chart, int64_t until_us)
{
    nf_moment at = nf_grid_step(chart, nf_moment_at(plan->from_us), 1, -1);
    for (int i = 0; i < MAX_BEATS && at.us < until_us && chart->tempo.count > 0; i++) {
        const bool starts_bar = fabs(nf_grid_bar(chart, at.beat).first_beat - at.beat) < 1e-6;
        NF_PUSH(plan->ticks_us[starts_bar ? NF_TICK_BAR : NF_TICK_BEAT], at.us);
        at = nf_grid_step(chart, at, 1, 1);
    }
}

void nf_playback_play(nf_playback *playback, nf_app *app, const nf_chart *chart, int64_t from_us,
                      int64_t until_us)
{
    nf_track_spec plan = playback->loaded ? nf_loaded_track(playback->loaded) : (nf_track_spec){0};
    plan.bank = playback->loader ? NULL : plan.bank; // It may be at another rate.
    plan.from_us = from_us;
    plan.rate = playback->rate;
    plan.keeps_pitch = app->settings.values[NF_SET_KEEP_PITCH];
    NF_EACH (const nf_note, note, chart->notes) {
        if (playback->has_ticks && note->type != NF_MINE) {
            NF_PUSH(plan.ticks_us[NF_TICK_NOTE], note->start.us);
        }
    }
    if (playback->has_metronome) {
        add_metronome(&plan, chart, until_us);
    }
    nf_music_stream *stream = nf_music_stream_create(&plan, &app->problems);
    if (!stream) { // The file is no good, but the ticks still are.
        plan.path = NULL;
        stream = nf_music_stream_create(&plan, &app->problems);
    }
    nf_mixer_play(app->mixer, stream);
    playback->is_playing = true;
    playback->shown = nf_draw_clock_start(from_us);
    for (nf_tick_kind kind = 0; kind < NF_TICK_KINDS; kind++) {
        free(plan.ticks_us[kind].items);
    }
}

void nf_playback_stop(nf_playback *playback, nf_app *app)
{
    playback->is_playing = false;
    nf_mixer_stop(app->mixer, 8 * NF_MS);
}
