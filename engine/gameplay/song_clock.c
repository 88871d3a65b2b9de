#include "gameplay/song_clock.h"

#include "gameplay/key_sounds.h"

#include <stdlib.h>

nf_song_clock nf_song_clock_make(nf_mixer *mixer)
{
    return (nf_song_clock){.mixer = mixer, .track.rate = 1};
}

void nf_song_clock_set_track(nf_song_clock *clock, nf_track_spec track)
{
    for (nf_tick_kind kind = 0; kind < NF_TICK_KINDS; kind++) {
        free(clock->track.ticks_us[kind].items);
    }
    clock->track = track;
}

void nf_song_clock_free(nf_song_clock *clock)
{
    nf_song_clock_set_track(clock, (nf_track_spec){.rate = 1});
}

// ---- Reading the time

int64_t nf_song_clock_scale(const nf_song_clock *clock, int64_t real_us)
{
    return llround((double)real_us * clock->track.rate);
}

// How far song time is behind the mixer's position in the music.
static int64_t latency_us(const nf_song_clock *clock)
{
    return nf_song_clock_scale(clock, clock->offsets.audio_us) + clock->offsets.song_us;
}

int64_t nf_song_clock_time_at(const nf_song_clock *clock, int64_t wall_us)
{
    if (!clock->is_running) {
        return clock->now_us;
    }
    return nf_mixer_song_time(clock->mixer, wall_us) - latency_us(clock);
}

void nf_song_clock_update(nf_song_clock *clock, int64_t wall_us)
{
    if (clock->is_running) {
        clock->now_us = nf_song_clock_time_at(clock, wall_us);
        nf_draw_clock_follow(&clock->draw, clock->now_us, wall_us, clock->track.rate);
    }
}

int64_t nf_song_clock_draw_time(const nf_song_clock *clock)
{
    return clock->draw.us + nf_song_clock_scale(clock, clock->offsets.visual_us);
}

// ---- Starting and stopping

void nf_song_clock_set_time(nf_song_clock *clock, int64_t song_us)
{
    clock->now_us = song_us;
    clock->draw = nf_draw_clock_start(song_us);
}

bool nf_song_clock_start_music_at(nf_song_clock *clock, int64_t music_us, nf_problems *problems)
{
    clock->track.from_us = music_us;
    nf_music_stream *stream = nf_music_stream_create(&clock->track, problems);
    if (!stream) {
        return false;
    }
    nf_mixer_play(clock->mixer, stream);
    nf_song_clock_set_time(clock, music_us - latency_us(clock));
    clock->is_running = true;
    return true;
}

bool nf_song_clock_seek(nf_song_clock *clock, int64_t song_us, nf_problems *problems)
{
    return nf_song_clock_start_music_at(clock, song_us + latency_us(clock), problems);
}

void nf_song_clock_pause(nf_song_clock *clock, int64_t wall_us, int64_t fade_us)
{
    if (clock->is_running) {
        clock->now_us = nf_song_clock_time_at(clock, wall_us);
        clock->is_running = false;
        nf_mixer_stop(clock->mixer, fade_us);
    }
}

// ---- The sound

void nf_song_clock_play_keysounds(nf_song_clock *clock, int lane, int64_t song_us, bool exact,
                                  int64_t key_wall_us)
{
    if (!clock->is_running) {
        return;
    }
    const nf_key_sounds sounds = nf_key_sounds_at(&clock->track, lane, song_us, exact);
    for (size_t i = 0; i < sounds.count; i++) {
        nf_mixer_play_voice(clock->mixer, sounds.items[i], key_wall_us);
    }
}

void nf_song_clock_play_hit_sound(nf_song_clock *clock, int64_t key_wall_us)
{
    if (clock->is_running && !clock->track.replaces_tick) {
        nf_mixer_play_voice(clock->mixer, nf_music_stream_tick(nf_mixer_stream(clock->mixer)),
                            key_wall_us);
    }
}

bool nf_song_clock_music_has_ended(const nf_song_clock *clock)
{
    return clock->is_running && nf_music_stream_is_over(nf_mixer_stream(clock->mixer));
}

bool nf_song_clock_is_starved(const nf_song_clock *clock)
{
    return clock->is_running && nf_music_stream_starved(nf_mixer_stream(clock->mixer));
}
