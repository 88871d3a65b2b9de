#include "audio/codecs/ogg_scan.h"

#include <opusfile.h>
#include <vorbis/codec.h>

enum { READ_BYTES = 16384, OPUS_RATE = 48000, VORBIS_HEADERS = 3, OPUS_HEADERS = 2 };
enum { TAIL_BYTES = 1 << 18, ID3V1_BYTES = 128 }; // A page is under 64 KiB.
#define LOOK_AHEAD_SECONDS 10.0 // A seek looks at a page or two past where it lands.

// Follows the audio stream of the file's first link.
typedef struct scanner {
    nf_sound_file *file;
    ogg_sync_state sync;
    ogg_stream_state stream;
    vorbis_info info;
    vorbis_comment comment;
    bool is_opus;
    int packets;
    long last_block;
    bool follows_hole;
    int64_t frames; // Counted from the packets.
    bool has_base;
    int64_t base; // A file may start at any position, as a recorded broadcast does.
} scanner;

static double seconds_of(const scanner *scan, int64_t frames)
{
    return (double)frames / (double)(scan->is_opus ? OPUS_RATE : NF_MAX(scan->info.rate, 1));
}

static bool next_page(scanner *scan, ogg_page *page)
{
    for (int found; (found = ogg_sync_pageout(&scan->sync, page)) != 1;) {
        if (found == 0) {
            const size_t got =
                fread(ogg_sync_buffer(&scan->sync, READ_BYTES), 1, READ_BYTES, scan->file->stream);
            if (got == 0 || ogg_sync_wrote(&scan->sync, (long)got) != 0) {
                return false;
            }
        }
    }
    return true;
}

static bool starts_audio(const scanner *scan, const ogg_page *page)
{
    const char *magic = scan->is_opus ? "OpusHead" : "\001vorbis";
    return ogg_page_bos(page) && page->body_len >= 8 &&
           memcmp(page->body, magic, strlen(magic)) == 0;
}

static void count_packet(scanner *scan, ogg_packet *packet)
{
    if (scan->packets < (scan->is_opus ? OPUS_HEADERS : VORBIS_HEADERS)) {
        scan->packets++;
        if (!scan->is_opus) {
            vorbis_synthesis_headerin(&scan->info, &scan->comment, packet);
        }
    } else if (scan->is_opus) {
        const int frames =
            opus_packet_get_nb_samples(packet->packet, (opus_int32)packet->bytes, OPUS_RATE);
        scan->frames += NF_MAX(frames, 0);
    } else if (scan->info.codec_setup) {
        const long block = vorbis_packet_blocksize(&scan->info, packet);
        scan->frames += scan->last_block > 0 && block > 0 ? (scan->last_block + block) / 4 : 0;
        scan->last_block = block > 0 ? block : scan->last_block;
    }
}

// Returns whether the page's position agrees with the count. After a hole there is nothing to
// check it against, so the count goes on from there.
static bool check_page(scanner *scan, ogg_page *page)
{
    ogg_packet packet;
    for (int got; (got = ogg_stream_packetout(&scan->stream, &packet)) != 0;) {
        if (got < 0) {
            scan->follows_hole = true;
        } else {
            count_packet(scan, &packet);
        }
    }
    const int64_t position = ogg_page_granulepos(page);
    if (scan->frames == 0 || position < 0 || position > NF_FOREVER) {
        return true;
    }
    if (scan->follows_hole && !scan->has_base) {
        scan->file->index.lost_start_seconds = seconds_of(scan, NF_MAX(position - scan->frames, 0));
    }
    if (!scan->has_base) {
        scan->base = position - scan->frames;
    } else if (scan->follows_hole) {
        scan->frames = NF_MAX(position - scan->base, scan->frames);
    }
    scan->has_base = true;
    scan->follows_hole = false;
    return position - scan->base == scan->frames;
}

static double find_seekable_seconds(scanner *scan, double until_seconds,
                                    const nf_progress *progress)
{
    ogg_page page;
    do {
        if (!next_page(scan, &page)) {
            return 0;
        }
    } while (!starts_audio(scan, &page));
    ogg_stream_init(&scan->stream, ogg_page_serialno(&page));
    double seekable = 0;
    do {
        if (ogg_stream_pagein(&scan->stream, &page) != 0) {
            continue; // It belongs to another stream.
        }
        if (ogg_page_bos(&page) && scan->frames > 0) {
            return 0; // Two files with one serial number were joined, so positions repeat.
        }
        if (!check_page(scan, &page) && !ogg_page_eos(&page)) { // The last page trims the end.
            break;
        }
        seekable = ogg_page_eos(&page) ? INFINITY : seconds_of(scan, scan->frames);
    } while (seconds_of(scan, scan->frames) <= until_seconds && !progress->cancelled &&
             next_page(scan, &page));
    return seekable;
}

void nf_ogg_scan(nf_sound_file *file, double until_seconds, const nf_progress *progress)
{
    scanner scan = {.file = file, .is_opus = file->codec == &nf_opus_codec};
    ogg_sync_init(&scan.sync);
    vorbis_info_init(&scan.info);
    vorbis_comment_init(&scan.comment);
    nf_sound_file_seek(file, 0, SEEK_SET);
    file->index.seekable_seconds = find_seekable_seconds(&scan, until_seconds, progress);
    vorbis_comment_clear(&scan.comment);
    vorbis_info_clear(&scan.info);
    ogg_stream_clear(&scan.stream);
    ogg_sync_clear(&scan.sync);
}

double nf_ogg_seekable(nf_sound_file *file, double seconds)
{
    nf_sound_file_index(file, INFINITY);
    return fmin(seconds - file->index.lost_start_seconds,
                file->index.seekable_seconds - LOOK_AHEAD_SECONDS);
}

bool nf_ogg_has_damaged_end(nf_sound_file *file)
{
    ogg_sync_state sync;
    ogg_sync_init(&sync);
    const int64_t from = NF_MAX(file->size - TAIL_BYTES, file->start);
    const long size =
        (long)nf_sound_file_read_at(file, from, ogg_sync_buffer(&sync, TAIL_BYTES), TAIL_BYTES);
    ogg_sync_wrote(&sync, size);
    ogg_page page;
    long unfinished_at = size;
    for (long at = 0, step; (step = ogg_sync_pageseek(&sync, &page)) != 0;) {
        at += labs(step); // It is negative for bytes that are not a page.
        if (step > 0) {
            unfinished_at = ogg_page_eos(&page) ? size : at;
        }
    }
    ogg_sync_clear(&sync);
    return size - unfinished_at > ID3V1_BYTES;
}

// A part's streams all begin before any of them goes on, and should all end before the next part.
int nf_ogg_find_cut_part(nf_sound_file *file)
{
    scanner scan = {.file = file};
    ogg_sync_init(&scan.sync);
    const int64_t position = nf_sound_file_tell(file);
    nf_sound_file_seek(file, 0, SEEK_SET);
    int part = 0;
    int cut_part = 0;
    bool was_first_page = false;
    bool was_last_page = true;
    for (ogg_page page; !cut_part && next_page(&scan, &page);) {
        if (ogg_page_bos(&page) && !was_first_page) {
            cut_part = was_last_page ? 0 : part;
            part++;
        }
        was_first_page = ogg_page_bos(&page) != 0;
        was_last_page = ogg_page_eos(&page) != 0;
    }
    nf_sound_file_seek(file, position, SEEK_SET);
    ogg_sync_clear(&scan.sync);
    return cut_part;
}
