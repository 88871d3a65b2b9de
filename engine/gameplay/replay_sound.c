#include "gameplay/replay_sound.h"

#include "chart/modifiers.h"
#include "gameplay/key_sounds.h"
#include "gameplay/session.h"

enum { BLOCK_FRAMES = 256 };
// It is mixed from this much earlier, so that sounds which began before the start are still heard.
#define RUN_UP_US NF_SECOND
#define KEYSOUND_RUN_UP_US (30 * NF_SECOND)

struct nf_replay_sound {
    nf_replay_sound_spec spec;
    nf_mixer *mixer;
    nf_play play;
    size_t next_input;
    int64_t first_us; // The song time of the stream's first frame.
    int64_t position; // Frames mixed.
};

static int64_t frame_at(const nf_replay_sound *sound, int64_t song_us)
{
    return llround(nf_seconds(song_us - sound->first_us) / sound->play.options.rate * NF_MIX_RATE);
}

// As in a session: a key that hits a note makes that note's sound, and any other press the nearest.
static void press(nf_replay_sound *sound, nf_input input)
{
    if (input.lane >= sound->spec.chart->keys) {
        return;
    }
    nf_music_stream *stream = nf_mixer_stream(sound->mixer);
    const nf_note *hit = nf_play_key(&sound->play, input).hit;
    const int64_t frame = frame_at(sound, input.time_us);
    if (!stream || frame < 0 || !(hit || input.down)) {
        return;
    }
    if (hit && sound->play.options.modifiers & NF_HIT_SOUNDS && !sound->spec.track.replaces_tick) {
        nf_music_stream_play_voice(stream, nf_music_stream_tick(stream), frame);
    }
    const nf_key_sounds sounds = nf_key_sounds_at(&sound->spec.track, input.lane,
                                                  hit ? hit->start.us : input.time_us, hit != NULL);
    for (size_t i = 0; i < sounds.count; i++) {
        nf_music_stream_play_voice(stream, sounds.items[i], frame);
    }
}

static void mix_block(nf_replay_sound *sound, nf_frame *out, size_t count)
{
    const nf_inputs *inputs = sound->spec.inputs;
    sound->position += (int64_t)count;
    while (sound->next_input < inputs->count &&
           frame_at(sound, inputs->items[sound->next_input].time_us) < sound->position) {
        press(sound, inputs->items[sound->next_input++]);
    }
    nf_mixer_wait_for(sound->mixer, count);
    nf_mixer_render(sound->mixer, out, count, sound->position * NF_SECOND / NF_MIX_RATE);
}

void nf_replay_sound_read(nf_replay_sound *sound, nf_frame *out, size_t count)
{
    for (size_t done = 0; done < count; done += BLOCK_FRAMES) {
        mix_block(sound, out + done, NF_MIN(count - done, BLOCK_FRAMES));
    }
}

static nf_music_stream *open_stream(const nf_replay_sound *sound, nf_problems *problems)
{
    const nf_replay_sound_spec *spec = &sound->spec;
    nf_track_spec track = spec->track;
    track.from_us =
        spec->from_us + spec->song_offset_us - (track.bank ? KEYSOUND_RUN_UP_US : RUN_UP_US);
    track.rate = spec->options->rate;
    track.with_keysounds = false;
    track.ticks_us[NF_TICK_NOTE] = nf_assist_ticks(&sound->play, spec->song_offset_us);
    nf_music_stream *stream = nf_music_stream_create(&track, problems);
    free(track.ticks_us[NF_TICK_NOTE].items);
    return stream;
}

nf_replay_sound *nf_replay_sound_open(const nf_replay_sound_spec *spec, nf_problems *problems)
{
    nf_replay_sound *sound = NF_NEW(nf_replay_sound);
    *sound = (nf_replay_sound){*spec, nf_mixer_create(),
                               .play = nf_play_start(spec->chart, spec->options)};
    sound->spec.track.with_hit_sounds = true;
    nf_music_stream *stream = open_stream(sound, problems);
    if (!stream) {
        nf_replay_sound_close(sound);
        return NULL;
    }
    sound->first_us = nf_music_stream_song_time(stream, 0) - spec->song_offset_us;
    nf_mixer_set_tick_gain(sound->mixer, spec->tick_gain);
    nf_mixer_play(sound->mixer, stream);
    nf_frame unheard[BLOCK_FRAMES];
    for (const int64_t start = frame_at(sound, spec->from_us); sound->position < start;) {
        mix_block(sound, unheard, (size_t)NF_MIN(start - sound->position, BLOCK_FRAMES));
    }
    return sound;
}

void nf_replay_sound_close(nf_replay_sound *sound)
{
    if (sound) {
        nf_mixer_destroy(sound->mixer);
        nf_play_free(&sound->play);
        free(sound);
    }
}

void nf_replay_sound_fade_out(nf_replay_sound *sound, int64_t real_us)
{
    nf_mixer_stop(sound->mixer, real_us);
}
