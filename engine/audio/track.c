#include "audio/track.h"

#include "audio/hit_voices.h"

#define DECLICK_US (3 * NF_MS)
#define PREVIEW_FADE_US (250 * NF_MS)

enum { TICK_FRAMES = 720 };

typedef struct tick_list {
    int16_t samples[2 * TICK_FRAMES];
    nf_times frames;
    size_t next; // Those before it are over.
} tick_list;

struct nf_track {
    tick_list ticks[NF_TICK_KINDS];
    nf_hit_voices hit_voices;
    size_t next_hit_sound; // The first that has not yet played by itself.
    nf_track_spec spec; // Its path, index and ticks were borrowed, and are not valid after opening.
    double first_us;    // The start, moved onto one of the file's frames.
    nf_decoder *decoder;
    nf_time_stretch *stretcher;
    int64_t position; // Frames read.
};

static int64_t first_file_frame(const nf_track *track)
{
    return llround(nf_seconds(track->spec.from_us) * nf_decoder_rate(track->decoder));
}

static int64_t frame_at(const nf_track *track, int64_t song_us)
{
    return llround(((double)song_us - track->first_us) / track->spec.rate / 1e6 * NF_MIX_RATE);
}

// A short click with an instant attack, so that its timing is easy to hear.
static void prepare_ticks(nf_track *track, nf_tick_kind kind)
{
    static const double pitches_hz[NF_TICK_KINDS] = {2000, 880, 1320};
    tick_list *list = &track->ticks[kind];
    for (int i = 0; i < TICK_FRAMES; i++) {
        double seconds = (double)i / NF_MIX_RATE;
        list->samples[2 * i] = list->samples[2 * i + 1] =
            (int16_t)(9000 * cos(2 * M_PI * pitches_hz[kind] * seconds) *
                      exp(-seconds / (kind ? 0.003 : 0.002)));
    }
    NF_EACH (const int64_t, us, track->spec.ticks_us[kind]) {
        int64_t frame = frame_at(track, *us);
        if (frame >= 0 && (list->frames.count == 0 || frame > NF_LAST(list->frames))) {
            NF_PUSH(list->frames, frame);
        }
    }
}

static nf_voice voice_of(const tick_list *list)
{
    return (nf_voice){.samples = list->samples,
                      .frames = TICK_FRAMES,
                      .volume = 1,
                      .sound = UINT32_MAX,
                      .cuts = true};
}

nf_voice nf_track_tick(const nf_track *track)
{
    return voice_of(&track->ticks[NF_TICK_NOTE]);
}

static void mix_ticks(tick_list *list, int64_t position, nf_frame *out, size_t count)
{
    for (size_t i = list->next; i < list->frames.count; i++) {
        const int64_t wait = list->frames.items[i] - position;
        if (wait >= (int64_t)count) {
            break;
        }
        list->next += wait + TICK_FRAMES <= (int64_t)count;
        nf_voice_mix_at(voice_of(list), wait, out, count);
    }
}

void nf_track_start_hit_sound(nf_track *track, nf_voice voice, int64_t position)
{
    nf_hit_voices_start(&track->hit_voices, voice, position);
}

// Moves on to frame `until`, starting the hit sounds on the way that are not before the track.
static void advance_hit_sounds(nf_track *track, int64_t until)
{
    int64_t us;
    nf_voice voice;
    for (; track->spec.hit_sounds && track->spec.with_keysounds &&
           nf_sample_bank_cue(track->spec.hit_sounds, track->next_hit_sound, &us, &voice);
         track->next_hit_sound++) {
        const int64_t frame = frame_at(track, us + track->spec.hit_sound_offset_us);
        if (frame >= until) {
            return;
        }
        if (frame >= 0) {
            nf_track_start_hit_sound(track, voice, frame);
        }
    }
}

void nf_track_mix_ticks(nf_track *track, int64_t position, nf_frame *out, size_t count)
{
    for (nf_tick_kind kind = 0; kind < NF_TICK_KINDS; kind++) {
        mix_ticks(&track->ticks[kind], position, out, count);
    }
    advance_hit_sounds(track, position + (int64_t)count);
    nf_hit_voices_mix(&track->hit_voices, position, out, count);
}

nf_track *nf_track_open(const nf_track_spec *spec, nf_problems *problems)
{
    nf_decoder *decoder =
        spec->path ? nf_decoder_open(spec->path, spec->mp3_start, spec->index, problems) : NULL;
    if (spec->path && !decoder) {
        return NULL;
    }
    nf_track *track = NF_NEW(nf_track);
    track->spec = *spec;
    track->spec.path = NULL;
    track->decoder = decoder;
    track->first_us = decoder ? (double)first_file_frame(track) * 1e6 / nf_decoder_rate(decoder)
                              : (double)spec->from_us;
    for (nf_tick_kind kind = 0; kind < NF_TICK_KINDS; kind++) {
        prepare_ticks(track, kind);
    }
    nf_sample_bank_retain(spec->bank);
    track->spec.hit_sounds = spec->with_hit_sounds ? nf_sample_bank_retain(spec->hit_sounds) : NULL;
    advance_hit_sounds(track, 0);
    return track;
}

void nf_track_close(nf_track *track)
{
    if (track->stretcher) {
        nf_time_stretch_destroy(track->stretcher);
    }
    nf_decoder_close(track->decoder);
    nf_sample_bank_release(track->spec.bank);
    nf_sample_bank_release(track->spec.hit_sounds);
    for (nf_tick_kind kind = 0; kind < NF_TICK_KINDS; kind++) {
        free(track->ticks[kind].frames.items);
    }
    free(track);
}

int64_t nf_track_song_time(const nf_track *track, int64_t played_us)
{
    return llround(track->first_us + (double)played_us * track->spec.rate);
}

// Seeking can be slow, so it is left to the first read, on the decoding thread.
static bool read_music(nf_track *track, nf_frame *out, size_t count)
{
    if (!track->decoder) {
        memset(out, 0, count * sizeof *out);
        return false;
    }
    if (!track->stretcher) {
        int64_t first = first_file_frame(track);
        if (first > 0) {
            nf_decoder_seek(track->decoder, first);
        }
        track->stretcher = nf_time_stretch_create(track->decoder, NF_MAX(-first, 0),
                                                  track->spec.rate, track->spec.keeps_pitch, true);
    }
    return nf_time_stretch_read(track->stretcher, out, count);
}

static void fade_in(const nf_track *track, nf_frame *out, size_t count)
{
    const int64_t length =
        (track->spec.is_preview ? PREVIEW_FADE_US : DECLICK_US) * NF_MIX_RATE / NF_SECOND;
    for (int64_t i = 0; i < (int64_t)count && track->position + i < length; i++) {
        float gain = (float)(track->position + i) / (float)length;
        out[i].left *= gain;
        out[i].right *= gain;
    }
}

bool nf_track_read(nf_track *track, nf_frame *out, size_t count)
{
    const nf_sample_bank *bank = track->spec.bank;
    bool more = read_music(track, out, count);
    if (bank) {
        int64_t frame = nf_sample_bank_frame(bank, nf_track_song_time(track, 0)) + track->position;
        nf_sample_bank_mix(bank, track->spec.with_keysounds, frame, out, count);
        more = more || frame + (int64_t)count < nf_sample_bank_end(bank);
    }

    if (track->spec.from_us > 0) {
        fade_in(track, out, count);
    }
    track->position += (int64_t)count;
    return more;
}
