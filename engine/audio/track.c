#include "audio/track.h"

#define DECLICK_US (3 * NF_MS)
#define PREVIEW_FADE_US (250 * NF_MS)

enum { TICK_FRAMES = 720 };

typedef struct ticker {
    int16_t samples[2 * TICK_FRAMES];
    nf_times frames;
    size_t next; // Those before it are over.
} ticker;

struct nf_track {
    ticker tickers[NF_TICK_KINDS];
    nf_track_spec plan; // Its path and its ticks are not to be used.
    double first_us;    // The start, moved onto one of the file's frames.
    nf_decoder *decoder;
    nf_time_stretch *stretcher;
    int64_t position; // Frames read.
};

static int64_t first_file_frame(const nf_track *track)
{
    return llround(nf_seconds(track->plan.from_us) * nf_decoder_rate(track->decoder));
}

// A short, bright knock that starts at full strength, so that the ear places it exactly.
static void prepare_ticks(nf_track *track, nf_tick_kind kind)
{
    static const double pitches_hz[NF_TICK_KINDS] = {2000, 880, 1320};
    ticker *own = &track->tickers[kind];
    for (int i = 0; i < TICK_FRAMES; i++) {
        double seconds = (double)i / NF_MIX_RATE;
        own->samples[2 * i] = own->samples[2 * i + 1] =
            (int16_t)(9000 * cos(2 * M_PI * pitches_hz[kind] * seconds) *
                      exp(-seconds / (kind ? 0.003 : 0.002)));
    }
    NF_EACH (const int64_t, us, track->plan.ticks_us[kind]) {
        int64_t frame =
            llround(((double)*us - track->first_us) / track->plan.rate / 1e6 * NF_MIX_RATE);
        if (frame >= 0 && (own->frames.count == 0 || frame > NF_LAST(own->frames))) {
            NF_PUSH(own->frames, frame);
        }
    }
}

static nf_voice voice_of(const ticker *own)
{
    return (nf_voice){.samples = own->samples,
                      .frames = TICK_FRAMES,
                      .volume = 1,
                      .sound = UINT32_MAX,
                      .cuts = true};
}

nf_voice nf_track_tick(const nf_track *track)
{
    return voice_of(&track->tickers[NF_TICK_NOTE]);
}

static void mix_ticks(ticker *own, int64_t position, nf_frame *out, size_t count)
{
    for (size_t i = own->next; i < own->frames.count; i++) {
        const int64_t wait = own->frames.items[i] - position;
        if (wait >= (int64_t)count) {
            break;
        }
        own->next += wait + TICK_FRAMES <= (int64_t)count;
        nf_voice_mix_at(voice_of(own), wait, out, count);
    }
}

void nf_track_mix_ticks(nf_track *track, int64_t position, nf_frame *out, size_t count)
{
    for (nf_tick_kind kind = 0; kind < NF_TICK_KINDS; kind++) {
        mix_ticks(&track->tickers[kind], position, out, count);
    }
}

nf_track *nf_track_open(const nf_track_spec *plan, nf_problems *problems)
{
    nf_decoder *decoder =
        plan->path ? nf_decoder_open(plan->path, plan->mp3_start, problems) : NULL;
    if (plan->path && !decoder) {
        return NULL;
    }
    nf_track *track = NF_NEW(nf_track);
    track->plan = *plan;
    track->plan.path = NULL;
    track->decoder = decoder;
    track->first_us = decoder ? (double)first_file_frame(track) * 1e6 / nf_decoder_rate(decoder)
                              : (double)plan->from_us;
    for (nf_tick_kind kind = 0; kind < NF_TICK_KINDS; kind++) {
        prepare_ticks(track, kind);
    }
    nf_sample_bank_retain(plan->bank);
    return track;
}

void nf_track_close(nf_track *track)
{
    if (track->stretcher) {
        nf_time_stretch_destroy(track->stretcher);
    }
    nf_decoder_close(track->decoder);
    nf_sample_bank_release(track->plan.bank);
    for (nf_tick_kind kind = 0; kind < NF_TICK_KINDS; kind++) {
        free(track->tickers[kind].frames.items);
    }
    free(track);
}

int64_t nf_track_song_time(const nf_track *track, int64_t played_us)
{
    return llround(track->first_us + (double)played_us * track->plan.rate);
}

// The seek waits for the first read, so that whoever opens the track does not.
static bool read_music(nf_track *track, nf_frame *out, size_t count)
{
    if (!track->decoder) {
        memset(out, 0, count * sizeof *out);
        return false;
    }
    if (!track->stretcher) {
        int64_t first = first_file_frame(track);
        if (first > 0) {
            nf_decoder_seek(track->decoder, first, !track->plan.is_preview);
        }
        track->stretcher = nf_time_stretch_create(track->decoder, NF_MAX(-first, 0),
                                                  track->plan.rate, track->plan.keeps_pitch, true);
    }
    return nf_time_stretch_read(track->stretcher, out, count);
}

static void fade_in(const nf_track *track, nf_frame *out, size_t count)
{
    const int64_t length =
        (track->plan.is_preview ? PREVIEW_FADE_US : DECLICK_US) * NF_MIX_RATE / NF_SECOND;
    for (int64_t i = 0; i < (int64_t)count && track->position + i < length; i++) {
        float gain = (float)(track->position + i) / (float)length;
        out[i].left *= gain;
        out[i].right *= gain;
    }
}

bool nf_track_read(nf_track *track, nf_frame *out, size_t count)
{
    const nf_sample_bank *bank = track->plan.bank;
    bool more = read_music(track, out, count);
    if (bank) {
        int64_t frame = nf_sample_bank_frame(bank, nf_track_song_time(track, 0)) + track->position;
        nf_sample_bank_mix(bank, track->plan.with_keysounds, frame, out, count);
        more = more || frame + (int64_t)count < nf_sample_bank_end(bank);
    }

    if (track->plan.from_us > 0) {
        fade_in(track, out, count);
    }
    track->position += (int64_t)count;
    return more;
}
