#include "audio/codecs/frame_scan.h"

#include "audio/codecs/frame_header.h"

enum {
    WINDOW_BYTES = 1 << 17,
    FRAMES_PER_RUN = 16,
    MAX_FRAMES_CUT_OUT = 400, // About ten seconds. With more missing, the file was shortened.
};

// Bytes that are not frames, between two runs.
typedef struct gap {
    size_t next_run;
    int64_t span;        // From the start of the last frame before it to the start of the next.
    int64_t junk;        // The part of that after the last frame.
    bool has_cut_frame;  // The last frame overlaps the next, so it is lost.
    bool is_overwritten; // It is blank, or begins like a frame header.
    int64_t lost;        // Frames.
} gap;

typedef struct scanner {
    nf_sound_file *file;
    nf_seek_index *index;
    const nf_progress *progress;
    uint8_t window[WINDOW_BYTES];
    int64_t window_offset, window_end;

    double seconds;
    int frames_in_run;
    int64_t frame_bytes;
    int smallest, largest; // Of the frames that the next header confirmed.
    NF_ARRAY(gap) gaps;
} scanner;

// ---- Finding frames

// At least NF_SYNC_BYTES, or all that are left.
static const uint8_t *peek(scanner *scan, int64_t offset, size_t *available)
{
    if (offset < scan->window_offset ||
        NF_MIN(offset + NF_SYNC_BYTES, scan->file->size) > scan->window_end) {
        scan->window_offset = offset;
        scan->window_end =
            offset + (int64_t)nf_sound_file_read_at(scan->file, offset, scan->window, WINDOW_BYTES);
    }
    *available = (size_t)NF_MAX(scan->window_end - offset, 0);
    return *available ? scan->window + (offset - scan->window_offset) : scan->window;
}

static nf_frame_header header_at(scanner *scan, int64_t offset)
{
    size_t available;
    const uint8_t *bytes = peek(scan, offset, &available);
    nf_frame_header header = nf_frame_header_parse(bytes, available);
    if (header.is_free_format) { // The last frame has no header after it to measure by.
        const int size = scan->index->free_format_bytes;
        header.size = size ? size + header.padding : 0;
    }
    return header;
}

static bool is_sync(scanner *scan, int64_t offset)
{
    size_t available;
    const uint8_t *bytes = peek(scan, offset, &available);
    return nf_frame_header_is_sync(bytes, available) &&
           (scan->index->frames == 0 || header_at(scan, offset).size > 0);
}

// The file's size if there is none.
static int64_t find_sync(scanner *scan, int64_t offset)
{
    while (offset < scan->file->size && !scan->progress->cancelled && !is_sync(scan, offset)) {
        offset++;
    }
    return offset;
}

static void add_frame(scanner *scan, int64_t offset, nf_frame_header header)
{
    if (scan->frames_in_run++ % FRAMES_PER_RUN == 0) {
        NF_PUSH(scan->index->runs, (nf_frame_run){.offset = offset, .seconds = scan->seconds});
    }
    NF_LAST(scan->index->runs).size += header.size;
    scan->index->frames++;
    scan->frame_bytes += header.size;
    scan->seconds += (double)header.samples / header.rate;
}

static bool looks_overwritten(scanner *scan, int64_t offset, int64_t size, unsigned format)
{
    size_t available;
    const uint8_t *bytes = peek(scan, offset, &available);
    const size_t count = NF_MIN(available, (size_t)size);
    size_t blanks = 0;
    for (size_t i = 0; i < count; i++) {
        blanks += bytes[i] == 0;
    }
    const bool has_half_a_header =
        count > 1 && (bytes[0] == 0xFF || (bytes[1] & 0xFE) == (format >> 16 & 0xFE));
    return has_half_a_header || blanks > count / 2;
}

// Called for a frame that no header follows. Returns where the frames go on.
static int64_t resync(scanner *scan, int64_t offset, nf_frame_header header)
{
    const int64_t end = offset + header.size;
    const int64_t after_tags = nf_sound_file_skip_id3(scan->file, end);
    // The header's own size may be what is damaged, so the search starts inside the frame.
    const int64_t next = find_sync(scan, after_tags > end ? after_tags : offset + 1);
    if (next >= end) {
        add_frame(scan, offset, header);
    }
    scan->frames_in_run = 0;
    if (next < scan->file->size && next != end && after_tags == end) {
        NF_PUSH(scan->gaps,
                (gap){.next_run = scan->index->runs.count,
                      .span = next - offset,
                      .junk = NF_MAX(next - end, 0),
                      .has_cut_frame = next<end, .is_overwritten = next> end &&
                                       looks_overwritten(scan, end, next - end, header.format)});
    }
    return next;
}

// Returns where the audio frames start.
static int64_t read_first_frame(scanner *scan, int64_t offset)
{
    size_t available;
    const uint8_t *bytes = peek(scan, offset, &available);
    const nf_frame_header header = nf_frame_header_parse(bytes, available);
    scan->index->rate = header.rate;
    scan->index->samples_per_frame = header.samples;
    scan->index->free_format_bytes =
        header.is_free_format ? NF_MAX(header.size - header.padding, 0) : 0;
    scan->index->xing = nf_xing_header_parse(bytes, NF_MIN(available, (size_t)header.size));
    return scan->index->xing.is_present ? offset + header.size : offset;
}

// ---- Working out how many frames each gap stands for

static bool is_constant_rate(const scanner *scan)
{
    return scan->largest - scan->smallest <= 1;
}

static int64_t estimate_lost(const scanner *scan, const gap *g)
{
    const double mean_size = (double)scan->frame_bytes / (double)scan->index->frames;
    if (g->has_cut_frame) {
        return 1;
    }
    if (is_constant_rate(scan)) { // Overwriting leaves the later frames where they were.
        const int64_t frames = llround((double)g->span / mean_size);
        return fabs((double)g->span - (double)frames * mean_size) < 1.5 ? NF_MAX(frames - 1, 0) : 0;
    }
    const bool can_hold_a_frame = g->is_overwritten && g->junk >= scan->smallest;
    return can_hold_a_frame ? NF_MAX(llround((double)g->junk / mean_size), 1) : 0;
}

// How many frames are missing by the Xing header's count, or -1 if that cannot be relied on.
static int64_t frames_missing(const scanner *scan, int64_t stream_bytes, bool is_cut_short)
{
    const nf_xing_header *xing = &scan->index->xing;
    const int64_t missing = xing->frames - scan->index->frames;
    const bool has_all_bytes = xing->bytes > 0 && stream_bytes >= xing->bytes;
    const bool is_plausible = has_all_bytes || (!is_cut_short && missing <= MAX_FRAMES_CUT_OUT);
    return xing->frames > 0 && missing >= 0 && is_plausible ? missing : -1;
}

// Bytes after the last frame are tags or junk, unless the Xing header counts them as frames.
static void add_last_gap(scanner *scan, int64_t first)
{
    nf_seek_index *index = scan->index;
    const int64_t stated_end = first + index->xing.bytes;
    const int64_t junk = stated_end - NF_LAST(index->runs).offset - NF_LAST(index->runs).size;
    index->has_damaged_end = index->xing.frames > index->frames && stated_end <= scan->file->size &&
                             junk >= scan->smallest;
    if (index->has_damaged_end) {
        const int64_t lost =
            llround((double)junk * (double)index->frames / (double)scan->frame_bytes);
        NF_PUSH(scan->gaps, (gap){.next_run = index->runs.count, .span = junk, .lost = lost});
    }
}

// Shares out a known total: as estimated if any loss was, and otherwise by size.
static void share_out(scanner *scan, int64_t missing)
{
    size_t lossy_gaps = 0;
    double estimated = 0;
    double spans = 0;
    NF_EACH (const gap, g, scan->gaps) {
        estimated += (double)g->lost;
        spans += (double)g->span;
        lossy_gaps += g->lost > 0;
    }
    scan->index->is_estimated = missing > 0 && lossy_gaps > 1 && !is_constant_rate(scan);
    double fraction = 0;
    int64_t given = 0;
    NF_EACH (gap, g, scan->gaps) {
        fraction += estimated > 0 ? (double)g->lost / estimated : (double)g->span / spans;
        g->lost = llround(fraction * (double)missing) - given;
        given += g->lost;
    }
}

// With no count of frames and no constant size, junk may hide lost frames. The frame before it is
// probably corrupt, and is left out, which also has the place reported.
static void mark_estimates(scanner *scan)
{
    NF_EACH (const gap, g, scan->gaps) {
        const bool may_hide_frames = !is_constant_rate(scan) && g->junk >= scan->smallest;
        scan->index->is_estimated |= may_hide_frames || g->has_cut_frame;
        if (may_hide_frames && g->next_run > 0 && g->next_run < scan->index->runs.count) {
            scan->index->runs.items[g->next_run - 1].size -= (int)(g->span - g->junk);
            scan->index->runs.items[g->next_run].follows_damage = true;
        }
    }
}

static void add_lost_time(scanner *scan)
{
    nf_seek_index *index = scan->index;
    int64_t lost = 0;
    size_t next_gap = 0;
    for (size_t i = 0; i < index->runs.count; i++) {
        for (; next_gap < scan->gaps.count && scan->gaps.items[next_gap].next_run == i;
             next_gap++) {
            lost += scan->gaps.items[next_gap].lost;
            index->runs.items[i].follows_damage |= scan->gaps.items[next_gap].lost > 0;
        }
        index->runs.items[i].seconds += (double)lost * index->samples_per_frame / index->rate;
    }
    index->frames += lost;
}

// ---- The scan

// Returns whether the file ends inside a frame.
static bool walk_frames(scanner *scan, int64_t offset, double until_seconds)
{
    while (offset < scan->file->size && scan->seconds <= until_seconds &&
           !scan->progress->cancelled) {
        const nf_frame_header header = header_at(scan, offset);
        if (header.size == 0 || offset + header.size > scan->file->size) {
            return true;
        }
        const nf_frame_header next = header_at(scan, offset + header.size);
        if (next.size == 0 || next.format != header.format) {
            offset = resync(scan, offset, header);
            continue;
        }
        add_frame(scan, offset, header);
        scan->smallest = NF_MIN(scan->smallest, header.size);
        scan->largest = NF_MAX(scan->largest, header.size);
        offset += header.size;
    }
    return false;
}

// The damage may be just after the first frame, so no frames need follow it directly: it is enough
// that it is a Xing header, or is like those that come later.
static int64_t find_first_frame(scanner *scan)
{
    const int64_t start = scan->file->start;
    if (read_first_frame(scan, start) > start) {
        return start;
    }
    const int64_t sync = find_sync(scan, start);
    const nf_frame_header header = header_at(scan, start);
    const bool is_alike = header.size > 0 && header.format == header_at(scan, sync).format;
    return is_alike && !header.is_free_format ? start : sync;
}

void nf_frame_scan(nf_sound_file *file, double until_seconds, const nf_progress *progress)
{
    scanner *scan = NF_NEW(scanner);
    scan->file = file;
    scan->index = &file->index;
    scan->progress = progress;
    scan->smallest = NF_MAX_FRAME_BYTES;
    file->index.runs.count = 0;
    file->index.frames = 0;

    const int64_t first = find_first_frame(scan);
    const int64_t expected = read_first_frame(scan, first);
    const int64_t audio = expected > first ? find_sync(scan, expected) : first;
    if (audio > expected) {
        NF_PUSH(scan->gaps, (gap){.span = audio - first, .junk = audio - expected});
    }
    const bool is_cut_short = walk_frames(scan, audio, until_seconds);
    if (file->index.frames > 0) {
        NF_EACH (gap, g, scan->gaps) {
            g->lost = estimate_lost(scan, g);
        }
        add_last_gap(scan, first);
        const int64_t missing = frames_missing(scan, file->size - first, is_cut_short);
        if (missing >= 0) {
            share_out(scan, missing);
        } else {
            mark_estimates(scan);
        }
        add_lost_time(scan);
    }
    free(scan->gaps.items);
    free(scan);
}

// ---- Using the index

static int run_after(const void *run, const void *seconds)
{
    return NF_COMPARE(((const nf_frame_run *)run)->seconds, *(const double *)seconds);
}

size_t nf_frame_run_for_seek(const nf_seek_index *index, double seconds)
{
    const size_t runs_before = NF_UPPER_BOUND(index->runs, &seconds, run_after);
    return runs_before < 2 ? 0 : runs_before - 2;
}

bool nf_frame_run_read(nf_sound_file *file, size_t run, nf_text *out)
{
    if (run >= file->index.runs.count) {
        return false;
    }
    const nf_frame_run *r = &file->index.runs.items[run];
    NF_RESERVE(*out, (size_t)r->size + 1);
    out->count = nf_sound_file_read_at(file, r->offset, out->items, (size_t)r->size);
    return out->count > 0 || r->size == 0;
}
