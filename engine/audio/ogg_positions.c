#include "audio/ogg_positions.h"

#include "os/file.h"

#include <opus.h>
#include <vorbis/codec.h>

enum { READ_BYTES = 65536, OPUS_RATE = 48000, VORBIS_HEADERS = 3, OPUS_HEADERS = 2 };
#define BEYOND_SECONDS 10.0 // A seek looks at a page or two past where it lands.

typedef struct census {
    ogg_sync_state sync;
    ogg_stream_state stream;
    vorbis_info info;
    vorbis_comment comment;
    bool is_opus;
    long last_block;
    int64_t frames; // Counted from the packets.
    bool has_lead;
    int64_t lead; // A file may start at any position; what counts is that the lead never changes.
} census;

static bool next_page(census *c, FILE *file, ogg_page *page)
{
    int found;
    while ((found = ogg_sync_pageout(&c->sync, page)) == 0) {
        size_t got = fread(ogg_sync_buffer(&c->sync, READ_BYTES), 1, READ_BYTES, file);
        if (got == 0 || ogg_sync_wrote(&c->sync, (long)got) != 0) {
            break;
        }
    }
    return found == 1;
}

static void count_packet(census *c, ogg_packet *packet)
{
    if (packet->packetno == 0) {
        c->is_opus = packet->bytes >= 8 && memcmp(packet->packet, "OpusHead", 8) == 0;
    }
    if (c->is_opus) {
        int frames =
            opus_packet_get_nb_samples(packet->packet, (opus_int32)packet->bytes, OPUS_RATE);
        c->frames += packet->packetno < OPUS_HEADERS ? 0 : NF_MAX(frames, 0);
    } else if (packet->packetno < VORBIS_HEADERS) {
        vorbis_synthesis_headerin(&c->info, &c->comment, packet);
    } else if (c->info.codec_setup) {
        long block = vorbis_packet_blocksize(&c->info, packet);
        c->frames += c->last_block > 0 && block > 0 ? (c->last_block + block) / 4 : 0;
        c->last_block = block > 0 ? block : c->last_block;
    }
}

// The last page is excused: it may claim less, to trim the end.
static bool page_holds(census *c, ogg_page *page)
{
    if (ogg_stream_pagein(&c->stream, page) != 0) {
        return true; // It belongs to another stream.
    }
    for (ogg_packet packet; ogg_stream_packetout(&c->stream, &packet) == 1;) {
        count_packet(c, &packet);
    }
    if (c->frames == 0 || ogg_page_granulepos(page) < 0 || ogg_page_eos(page)) {
        return true;
    }
    int64_t lead = ogg_page_granulepos(page) - c->frames;
    c->lead = c->has_lead ? c->lead : lead;
    c->has_lead = true;
    return lead == c->lead;
}

static bool pages_hold(census *c, FILE *file, double until_seconds)
{
    ogg_page page;
    if (!next_page(c, file, &page)) {
        return true;
    }
    ogg_stream_init(&c->stream, ogg_page_serialno(&page));
    do {
        if (!page_holds(c, &page)) {
            return false;
        }
    } while ((double)c->frames <= (until_seconds + BEYOND_SECONDS) *
                                      (double)(c->is_opus ? OPUS_RATE : c->info.rate) &&
             next_page(c, file, &page));
    return true;
}

bool nf_ogg_positions_are_valid(const char *path, double until_seconds)
{
    FILE *file = nf_file_open(path, NULL);
    if (!file) {
        return true;
    }
    census c = {0};
    ogg_sync_init(&c.sync);
    vorbis_info_init(&c.info);
    vorbis_comment_init(&c.comment);
    bool hold = pages_hold(&c, file, until_seconds);
    vorbis_comment_clear(&c.comment);
    vorbis_info_clear(&c.info);
    ogg_stream_clear(&c.stream);
    ogg_sync_clear(&c.sync);
    fclose(file);
    return hold;
}
