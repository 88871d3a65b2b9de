#include "audio/ogg_positions.h"

#include "os/file.h"

#include <opus.h>
#include <vorbis/codec.h>

enum { READ_BYTES = 65536, OPUS_RATE = 48000, VORBIS_HEADERS = 3, OPUS_HEADERS = 2 };
#define BEYOND_SECONDS 10.0 // A seek looks at a page or two past where it lands.

typedef struct ogg_scan {
    ogg_sync_state sync;
    ogg_stream_state stream;
    vorbis_info info;
    vorbis_comment comment;
    bool is_opus;
    long last_block;
    int64_t frames; // Counted from the packets.
    bool has_lead;
    int64_t lead; // A file may start at any position; what counts is that the lead never changes.
} ogg_scan;

static bool next_page(ogg_scan *scan, FILE *file, ogg_page *page)
{
    int found;
    while ((found = ogg_sync_pageout(&scan->sync, page)) == 0) {
        size_t got = fread(ogg_sync_buffer(&scan->sync, READ_BYTES), 1, READ_BYTES, file);
        if (got == 0 || ogg_sync_wrote(&scan->sync, (long)got) != 0) {
            break;
        }
    }
    return found == 1;
}

static void count_packet(ogg_scan *scan, ogg_packet *packet)
{
    if (packet->packetno == 0) {
        scan->is_opus = packet->bytes >= 8 && memcmp(packet->packet, "OpusHead", 8) == 0;
    }
    if (scan->is_opus) {
        int frames =
            opus_packet_get_nb_samples(packet->packet, (opus_int32)packet->bytes, OPUS_RATE);
        scan->frames += packet->packetno < OPUS_HEADERS ? 0 : NF_MAX(frames, 0);
    } else if (packet->packetno < VORBIS_HEADERS) {
        vorbis_synthesis_headerin(&scan->info, &scan->comment, packet);
    } else if (scan->info.codec_setup) {
        long block = vorbis_packet_blocksize(&scan->info, packet);
        scan->frames += scan->last_block > 0 && block > 0 ? (scan->last_block + block) / 4 : 0;
        scan->last_block = block > 0 ? block : scan->last_block;
    }
}

// The last page is not checked: it may claim less, to trim the end.
static bool page_is_valid(ogg_scan *scan, ogg_page *page)
{
    if (ogg_stream_pagein(&scan->stream, page) != 0) {
        return true; // It belongs to another stream.
    }
    for (ogg_packet packet; ogg_stream_packetout(&scan->stream, &packet) == 1;) {
        count_packet(scan, &packet);
    }
    if (scan->frames == 0 || ogg_page_granulepos(page) < 0 || ogg_page_eos(page)) {
        return true;
    }
    int64_t lead = ogg_page_granulepos(page) - scan->frames;
    scan->lead = scan->has_lead ? scan->lead : lead;
    scan->has_lead = true;
    return lead == scan->lead;
}

static bool pages_are_valid(ogg_scan *scan, FILE *file, double until_seconds)
{
    ogg_page page;
    if (!next_page(scan, file, &page)) {
        return true;
    }
    ogg_stream_init(&scan->stream, ogg_page_serialno(&page));
    do {
        if (!page_is_valid(scan, &page)) {
            return false;
        }
    } while ((double)scan->frames <= (until_seconds + BEYOND_SECONDS) *
                                         (double)(scan->is_opus ? OPUS_RATE : scan->info.rate) &&
             next_page(scan, file, &page));
    return true;
}

bool nf_ogg_positions_are_valid(const char *path, double until_seconds)
{
    FILE *file = nf_file_open(path, NULL);
    if (!file) {
        return true;
    }
    ogg_scan scan = {0};
    ogg_sync_init(&scan.sync);
    vorbis_info_init(&scan.info);
    vorbis_comment_init(&scan.comment);
    bool valid = pages_are_valid(&scan, file, until_seconds);
    vorbis_comment_clear(&scan.comment);
    vorbis_info_clear(&scan.info);
    ogg_stream_clear(&scan.stream);
    ogg_sync_clear(&scan.sync);
    fclose(file);
    return valid;
}
