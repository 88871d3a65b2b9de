#include "audio/encoder.h"

#include "audio/codecs/codec.h"
#include "audio/resampler.h"
#include "os/path.h"

#include <vorbis/vorbisenc.h>

enum { CHUNK = 4096, CHANNELS = 2, SERIAL = 1 };
#define QUALITY 0.5F // About 160 kbit/s, in the middle of what osu! allows.

bool nf_audio_is_mp3_or_vorbis(const char *path)
{
    nf_sound_file file;
    if (!nf_sound_file_open(path, &file, NULL)) {
        return false;
    }
    const nf_codec *codec = file.codec;
    nf_sound_file_close(&file);
    return (codec == &nf_mp3_codec && nf_equal_nocase(nf_path_extension(path), "mp3")) ||
           (codec == &nf_vorbis_codec && nf_equal_nocase(nf_path_extension(path), "ogg"));
}

typedef struct encoder {
    vorbis_dsp_state dsp;
    vorbis_block block;
    ogg_stream_state stream;
    nf_text *out;
} encoder;

static void write_pages(encoder *e, int (*next_page)(ogg_stream_state *, ogg_page *))
{
    for (ogg_page page; next_page(&e->stream, &page);) {
        nf_text_add_bytes(e->out, page.header, (size_t)page.header_len);
        nf_text_add_bytes(e->out, page.body, (size_t)page.body_len);
    }
}

static void write_headers(encoder *e)
{
    vorbis_comment comment;
    ogg_packet packets[3];
    vorbis_comment_init(&comment);
    vorbis_analysis_headerout(&e->dsp, &comment, &packets[0], &packets[1], &packets[2]);
    for (size_t i = 0; i < NF_COUNT(packets); i++) {
        ogg_stream_packetin(&e->stream, &packets[i]);
    }
    write_pages(e, ogg_stream_flush);
    vorbis_comment_clear(&comment);
}

// A count of 0 ends the stream.
static void write_frames(encoder *e, const nf_frame *frames, size_t count)
{
    float **channels = vorbis_analysis_buffer(&e->dsp, CHUNK);
    for (size_t i = 0; i < count; i++) {
        channels[0][i] = frames[i].left;
        channels[1][i] = frames[i].right;
    }
    vorbis_analysis_wrote(&e->dsp, (int)count);
    while (vorbis_analysis_blockout(&e->dsp, &e->block) == 1) {
        vorbis_analysis(&e->block, NULL);
        vorbis_bitrate_addblock(&e->block);
        for (ogg_packet packet; vorbis_bitrate_flushpacket(&e->dsp, &packet);) {
            ogg_stream_packetin(&e->stream, &packet);
            write_pages(e, ogg_stream_pageout);
        }
    }
}

// `resampler` may be NULL.
static bool write_music(encoder *e, nf_decoder *decoder, nf_resampler *resampler,
                        nf_progress *progress)
{
    nf_frame frames[CHUNK];
    for (bool has_more = true; has_more;) {
        if (progress->cancelled) {
            return false;
        }
        // The file's length may be unknown, so progress approaches 100% without reaching it.
        progress->done += CHUNK;
        progress->total = progress->done + (size_t)60 * NF_MIX_RATE;
        const size_t count = resampler ? CHUNK : nf_decoder_read(decoder, frames, CHUNK);
        has_more = resampler ? nf_resampler_read(resampler, frames, CHUNK) : count == CHUNK;
        if (count > 0) {
            write_frames(e, frames, count);
        }
    }
    write_frames(e, NULL, 0);
    write_pages(e, ogg_stream_flush);
    return true;
}

static bool encode(nf_decoder *decoder, vorbis_info *info, nf_text *out, nf_progress *progress)
{
    nf_resampler *resampler =
        info->rate != nf_decoder_rate(decoder) ? nf_resampler_create(decoder, 0, 1) : NULL;
    encoder e = {.out = out};
    vorbis_analysis_init(&e.dsp, info);
    vorbis_block_init(&e.dsp, &e.block);
    ogg_stream_init(&e.stream, SERIAL);
    write_headers(&e);
    const bool ok = write_music(&e, decoder, resampler, progress);
    ogg_stream_clear(&e.stream);
    vorbis_block_clear(&e.block);
    vorbis_dsp_clear(&e.dsp);
    if (resampler) {
        nf_resampler_destroy(resampler);
    }
    return ok;
}

bool nf_audio_encode_vorbis(const char *path, nf_text *out, nf_progress *progress,
                            nf_problems *problems)
{
    nf_decoder *decoder = nf_decoder_open(path, NF_MP3_GAPLESS, NULL, problems);
    if (!decoder) {
        return false;
    }
    const int rate = NF_MIN(nf_decoder_rate(decoder), NF_MIX_RATE); // Also osu!'s limit.
    nf_progress unused_progress = {0};
    progress = progress ? progress : &unused_progress;
    vorbis_info info;
    vorbis_info_init(&info);
    const bool ok = vorbis_encode_init_vbr(&info, CHANNELS, rate, QUALITY) == 0
                        ? encode(decoder, &info, out, progress)
                        : nf_fail(problems, path, "audio at %d Hz cannot be made Ogg Vorbis", rate);
    vorbis_info_clear(&info);
    nf_decoder_close(decoder);
    return ok;
}
