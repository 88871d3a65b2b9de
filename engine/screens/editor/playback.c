#include "screens/editor/playback.h"

#include "base/hash.h"
#include "chart/beat_grid.h"
#include "chart/lint.h"

enum { MAX_BEATS = 20000 }; // The most metronome that one playback generates.

nf_playback nf_playback_make(nf_sound_service *sound, const nf_settings *settings,
                             nf_problems *problems)
{
    return (nf_playback){sound,     settings,          problems,
                         .rate = 1, .has_ticks = true, .clock = nf_song_clock_make(sound->mixer)};
}

static uint64_t hash_audio(const nf_chart *chart, double rate, bool keeps_pitch)
{
    uint64_t hash = nf_hash_string(NF_HASH_START, nf_chart_text(chart, NF_AUDIO));
    hash = nf_hash_byte(hash, (uint8_t)chart->mp3_start);
    NF_EACH (const nf_cue, cue, chart->cues) {
        hash = nf_hash_integer(hash, cue->at.us + cue->sound);
    }
    return chart->cues.count ? nf_hash_integer(hash, nf_us(rate) + keeps_pitch) : hash;
}

void nf_playback_load(nf_playback *playback, const nf_chart *chart, const char *chart_path)
{
    nf_play_request request = {.path = chart_path,
                               .options = nf_play_options_default(),
                               .keeps_pitch = playback->settings->values[NF_SET_KEEP_PITCH]};
    const uint64_t hash = hash_audio(chart, playback->rate, request.keeps_pitch);
    if (hash != playback->audio_hash) {
        nf_chart_loader_destroy(playback->loader);
        request.options.rate = playback->rate;
        playback->audio_hash = hash;
        playback->loader =
            nf_chart_loader_start(&request, nf_load_chart_copy(&request, chart, NULL), false);
    }
}

static const char *music_of(const nf_loaded_chart *loaded)
{
    return loaded && loaded->audio.music_path ? loaded->audio.music_path : "";
}

static void finish_loading(nf_playback *playback)
{
    nf_problems problems = {0};
    nf_loaded_chart *loaded = nf_chart_loader_finish(playback->loader, &problems);
    playback->loader = NULL;
    playback->error =
        loaded ? (nf_error_banner){0} : nf_error_banner_of(nf_problems_worst(&problems));
    nf_problems_move(&problems, playback->problems);
    if (strcmp(music_of(loaded), music_of(playback->loaded)) != 0 ||
        (loaded && playback->loaded &&
         loaded->chart->mp3_start != playback->loaded->chart->mp3_start)) {
        nf_waveform_destroy(playback->waveform);
        playback->waveform = NULL;
        if (loaded && loaded->audio.music_path) {
            playback->waveform = nf_waveform_start(music_of(loaded), loaded->chart->mp3_start);
        }
    }
    nf_loaded_free(playback->loaded);
    playback->loaded = loaded;
    if (loaded) {
        nf_loudness_cache_select(playback->sound->loudness, loaded, false);
    }
}

// The editor shows the chart's own timing, so the song's and the pack's offsets do not apply.
static void apply_offsets(nf_playback *playback)
{
    playback->clock.offsets = nf_offsets_from_settings(playback->settings);
    playback->clock.offsets.song_us = 0;
}

bool nf_playback_update(nf_playback *playback, int64_t wall_us)
{
    apply_offsets(playback);
    nf_song_clock_update(&playback->clock, wall_us);
    const bool has_loaded = playback->loader && nf_chart_loader_is_done(playback->loader);
    if (has_loaded) {
        finish_loading(playback);
    }
    return has_loaded;
}

bool nf_playback_is_busy(const nf_playback *playback)
{
    return playback->loader || (playback->waveform && !nf_waveform_is_done(playback->waveform));
}

const char *nf_playback_music_path(const nf_playback *playback)
{
    return playback->loaded ? playback->loaded->audio.music_path : NULL;
}

int64_t nf_playback_music_us(const nf_playback *playback)
{
    const bool known = playback->waveform && !nf_playback_is_busy(playback) &&
                       !playback->loaded->audio.bank &&
                       nf_waveform_length_us(playback->waveform) > 0;
    return known ? nf_waveform_length_us(playback->waveform) : NF_UNKNOWN_LENGTH;
}

void nf_playback_free(nf_playback *playback)
{
    nf_song_clock_free(&playback->clock);
    nf_chart_loader_destroy(playback->loader);
    nf_waveform_destroy(playback->waveform);
    nf_loaded_free(playback->loaded);
}

static void add_metronome(nf_track_spec *track, const nf_chart *chart, int64_t until_us)
{
    nf_moment at = nf_grid_step(chart, nf_moment_at(track->from_us), 1, -1);
    for (int i = 0; i < MAX_BEATS && at.us < until_us && chart->tempo.count > 0; i++) {
        const bool starts_bar = fabs(nf_grid_bar(chart, at.beat).first_beat - at.beat) < 1e-6;
        NF_PUSH(track->ticks_us[starts_bar ? NF_TICK_BAR : NF_TICK_BEAT], at.us);
        at = nf_grid_step(chart, at, 1, 1);
    }
}

static nf_track_spec make_track(const nf_playback *playback, const nf_chart *chart, int64_t from_us,
                                int64_t until_us)
{
    nf_track_spec track = playback->loaded ? nf_loaded_track(playback->loaded) : (nf_track_spec){0};
    track.bank = playback->loader ? NULL : track.bank; // It may be at another rate.
    track.from_us = from_us;
    track.rate = playback->rate;
    track.keeps_pitch = playback->settings->values[NF_SET_KEEP_PITCH];
    NF_EACH (const nf_note, note, chart->notes) {
        if (playback->has_ticks && note->type != NF_MINE) {
            NF_PUSH(track.ticks_us[NF_TICK_NOTE], note->start.us);
        }
    }
    if (playback->has_metronome) {
        add_metronome(&track, chart, until_us);
    }
    return track;
}

void nf_playback_play(nf_playback *playback, const nf_chart *chart, int64_t from_us,
                      int64_t until_us)
{
    apply_offsets(playback);
    nf_song_clock_set_track(&playback->clock, make_track(playback, chart, from_us, until_us));
    if (!nf_song_clock_start_music_at(&playback->clock, from_us, playback->problems)) {
        nf_track_spec ticks_only = make_track(playback, chart, from_us, until_us);
        ticks_only.path = NULL;
        nf_song_clock_set_track(&playback->clock, ticks_only);
        nf_song_clock_start_music_at(&playback->clock, from_us, playback->problems);
    }
}

int64_t nf_playback_draw_time(const nf_playback *playback)
{
    return NF_MAX(nf_song_clock_draw_time(&playback->clock), playback->clock.track.from_us);
}
