#include "audio/decoder.h"

#include "audio/codecs/codec.h"

enum { MIN_RATE = 1000, MAX_RATE = 768000 };
// Lossy codecs overshoot full scale a little. A sample far beyond it is corrupt, and is muted.
#define MAX_SAMPLE 4.0F
// A forged position could otherwise make a small file into years of silence.
#define MAX_SILENCE_SECONDS 1200.0

struct nf_decoder {
    nf_sound_file file;
    void *stream;
    int rate;
    int64_t position; // Of the next frame to return.

    nf_block block;
    int64_t block_start, block_end; // In frames at `rate`.
    double silence_seconds;
    bool has_ended;
    nf_audio_damage damage;
};

// ---- Opening

static void use_index(nf_sound_file *file, const nf_seek_index *index, const char *path)
{
    const nf_file_info info = nf_file_stat(path);
    if (index && index->file.size == info.size && index->file.modified_ns == info.modified_ns) {
        file->index = *index;
        NF_CLONE_ITEMS(file->index.runs);
        file->is_indexed = true;
    }
}

static bool open_stream(nf_decoder *decoder, const char *path, nf_problems *problems)
{
    const nf_codec *codec = decoder->file.codec;
    const char *missing = codec->load_library ? codec->load_library() : NULL;
    if (missing) {
        return nf_fail(problems, path, "%s", missing);
    }
    decoder->stream = codec->open(&decoder->file, &decoder->rate);
    if (!decoder->stream) {
        return nf_fail(problems, path,
                       "this is damaged, or is not OGG, MP3, AAC, FLAC, Opus or WAV audio");
    }
    return (decoder->rate >= MIN_RATE && decoder->rate <= MAX_RATE) ||
           nf_fail(problems, path, "audio at %d Hz cannot be played", decoder->rate);
}

nf_decoder *nf_decoder_open(const char *path, nf_mp3_start mp3_start, const nf_seek_index *index,
                            nf_problems *problems)
{
    nf_decoder *decoder = NF_NEW(nf_decoder);
    if (!nf_sound_file_open(path, &decoder->file, problems)) {
        free(decoder);
        return NULL;
    }
    decoder->file.mp3_start = mp3_start;
    use_index(&decoder->file, index, path);
    if (!open_stream(decoder, path, problems)) {
        nf_decoder_close(decoder);
        return NULL;
    }
    return decoder;
}

void nf_decoder_close(nf_decoder *decoder)
{
    if (!decoder) {
        return;
    }
    if (decoder->stream) {
        decoder->file.codec->close(decoder->stream);
    }
    nf_sound_file_close(&decoder->file);
    free(decoder);
}

int nf_decoder_rate(const nf_decoder *decoder)
{
    return decoder->rate;
}

nf_audio_damage nf_decoder_damage(nf_decoder *decoder)
{
    const nf_codec *codec = decoder->file.codec;
    nf_audio_damage damage = decoder->damage;
    damage.ends_early =
        decoder->has_ended && codec->has_damaged_end && codec->has_damaged_end(decoder->stream);
    damage.cut_part =
        decoder->has_ended && codec->find_cut_part ? codec->find_cut_part(&decoder->file) : 0;
    damage.is_estimated = decoder->file.index.is_estimated;
    return damage;
}

void nf_decoder_seek(nf_decoder *decoder, int64_t frame)
{
    decoder->file.codec->seek(decoder->stream, (double)frame / decoder->rate);
    decoder->position = frame;
}

// ---- Reading

static void record_damage(nf_audio_damage *damage, double from_seconds, double until_seconds)
{
    if (damage->count++ == 0) {
        damage->first_us = nf_us(from_seconds);
        damage->first_end_us = nf_us(until_seconds);
    }
    damage->total_us += nf_us(until_seconds - from_seconds);
}

static bool next_block(nf_decoder *decoder)
{
    nf_block *block = &decoder->block;
    if (!decoder->file.codec->read(decoder->stream, block) || block->rate < MIN_RATE) {
        return false;
    }
    const double now = (double)decoder->position / decoder->rate;
    const double gap = block->seconds - now;
    if (block->follows_damage && gap * decoder->rate >= 1) {
        record_damage(&decoder->damage, now, block->seconds);
    }
    decoder->silence_seconds += fmax(gap, 0);
    if (decoder->silence_seconds > MAX_SILENCE_SECONDS || block->seconds < -MAX_SILENCE_SECONDS) {
        return false;
    }
    decoder->block_start = llround(block->seconds * decoder->rate);
    decoder->block_end =
        llround((block->seconds + (double)block->frames / block->rate) * decoder->rate);
    return true;
}

static float sanitize(float sample)
{
    return fabsf(sample) <= MAX_SAMPLE ? sample : 0;
}

// Surround formats disagree on the order of their channels, so those go to both sides alike.
static nf_frame stereo_frame(const nf_block *block, size_t index)
{
    const float *samples = block->samples + NF_MIN(index, block->frames - 1) * block->channels;
    if (block->channels == 2) {
        return (nf_frame){sanitize(samples[0]), sanitize(samples[1])};
    }
    float sum = 0;
    for (int i = 0; i < block->channels; i++) {
        sum += sanitize(samples[i]);
    }
    const float mono = sum / (float)block->channels;
    return (nf_frame){mono, mono};
}

// For a file that was joined from parts at different rates, which is too rare to need a good
// filter.
static nf_frame interpolate(const nf_block *block, double seconds)
{
    const double index = fmax(seconds - block->seconds, 0) * block->rate;
    const nf_frame a = stereo_frame(block, (size_t)index);
    const nf_frame b = stereo_frame(block, (size_t)index + 1);
    const float along = (float)(index - floor(index));
    return (nf_frame){a.left + (b.left - a.left) * along, a.right + (b.right - a.right) * along};
}

static void copy_from_block(const nf_decoder *decoder, nf_frame *out, size_t count)
{
    const nf_block *block = &decoder->block;
    const size_t first = (size_t)(decoder->position - decoder->block_start);
    if (block->rate == decoder->rate && block->channels == 2 && first + count <= block->frames) {
        const float *samples = block->samples + 2 * first; // The usual case, kept quick.
        for (size_t i = 0; i < count; i++) {
            out[i] = (nf_frame){sanitize(samples[2 * i]), sanitize(samples[2 * i + 1])};
        }
        return;
    }
    for (size_t i = 0; i < count; i++) {
        out[i] = block->rate == decoder->rate
                     ? stereo_frame(block, first + i)
                     : interpolate(block, (double)(decoder->position + (int64_t)i) / decoder->rate);
    }
}

// Any gap before a block is silence, and any of it that is before the position is dropped.
size_t nf_decoder_read(nf_decoder *decoder, nf_frame *out, size_t count)
{
    size_t done = 0;
    while (done < count && !decoder->has_ended) {
        if (decoder->position >= decoder->block_end) {
            decoder->has_ended = !next_block(decoder);
            continue;
        }
        const bool is_gap = decoder->position < decoder->block_start;
        const int64_t until = is_gap ? decoder->block_start : decoder->block_end;
        const size_t step = NF_MIN(count - done, (size_t)(until - decoder->position));
        if (is_gap) {
            memset(out + done, 0, step * sizeof *out);
        } else {
            copy_from_block(decoder, out + done, step);
        }
        done += step;
        decoder->position += (int64_t)step;
    }
    return done;
}
