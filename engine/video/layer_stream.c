#include "video/layer_stream.h"

#include "os/thread.h"

enum { RING_FRAMES = 4 };
// A signal takes a lock, which a thread of low priority could hold for long. So while frames are
// being used the painter looks for room by itself, and only a seek wakes it.
#define POLL_US (5 * NF_MS)
#define MIN_STEP_US (8 * NF_MS) // Frames that are closer together than this are dropped.

typedef struct slot {
    nf_layer_frame frame;
    unsigned run;
} slot;

struct nf_layer_stream {
    nf_painter *painter;
    nf_thread *worker; // NULL if it is exact.
    nf_wakeup *wakeup;
    atomic_bool closing;
    // Each seek, and each change of target, starts a new run. The target is stored before the run,
    // so a frame that was painted from half of one belongs to a run that is over.
    atomic_uint run;
    atomic_int w, h;
    atomic_bool crops, never_enlarge;
    _Atomic nf_color ground;
    _Atomic float brightness;
    _Atomic int64_t now_us;
    slot ring[RING_FRAMES];
    atomic_size_t painted, freed; // Counts of frames.
    nf_problems warning;          // The painter's until `has_warning`.
    atomic_bool has_warning;
    // The rest is the drawing thread's.
    size_t taken;
    bool is_lost;
    int64_t shown_from_us; // NF_FOREVER until this run has given a frame.
    int64_t shown_until_us;
};

// ---- The painter's thread

static nf_layer_target target_of(const nf_layer_stream *stream)
{
    return (nf_layer_target){{stream->w, stream->h, stream->crops, stream->never_enlarge},
                             stream->ground,
                             stream->brightness};
}

static void paint(nf_layer_stream *stream, int64_t song_us, nf_layer_frame *out)
{
    nf_problems *problems = stream->has_warning ? NULL : &stream->warning;
    nf_painter_paint(stream->painter, song_us, target_of(stream), out, problems);
    if (problems && problems->list.count > 0) {
        stream->has_warning = true;
    }
}

static void paint_ahead(void *context)
{
    nf_layer_stream *stream = context;
    nf_thread_set_low_priority();
    unsigned run = 0;
    int64_t next_us = NF_FOREVER;
    while (!stream->closing) {
        if (run != stream->run) {
            run = stream->run;
            next_us = -NF_FOREVER;
        }
        if (next_us == NF_FOREVER || stream->painted - stream->freed == RING_FRAMES) {
            nf_wakeup_wait(stream->wakeup, next_us == NF_FOREVER ? NF_SECOND : POLL_US);
            continue;
        }
        const int64_t now_us = stream->now_us;
        const int64_t song_us = NF_MAX(next_us, now_us);
        slot *s = &stream->ring[stream->painted % RING_FRAMES];
        paint(stream, song_us, &s->frame);
        s->run = run;
        next_us = NF_MAX(s->frame.until_us, song_us + MIN_STEP_US);
        // The first frame is often the still picture, which a busy machine should show too. After
        // it, a key must not wait even for the rest of this thread's time slice.
        if (stream->painted++ == 0) {
            nf_thread_set_idle_priority();
        }
    }
}

// ---- The drawing thread

nf_layer_stream *nf_layer_stream_create(const nf_background_media *media, nf_video_layer layer,
                                        bool is_exact)
{
    nf_layer_stream *stream = NF_NEW(nf_layer_stream);
    stream->painter = nf_painter_create(media, layer, !is_exact, &stream->closing);
    stream->wakeup = nf_wakeup_create();
    stream->worker = is_exact ? NULL : nf_thread_start(paint_ahead, stream);
    return stream;
}

void nf_layer_stream_destroy(nf_layer_stream *stream)
{
    if (!stream) {
        return;
    }
    stream->closing = true;
    nf_wakeup_signal(stream->wakeup);
    nf_thread_join(stream->worker);
    nf_wakeup_destroy(stream->wakeup);
    nf_painter_destroy(stream->painter);
    for (int i = 0; i < RING_FRAMES; i++) {
        free(stream->ring[i].frame.bitmap.pixels.items);
    }
    nf_problems_clear(&stream->warning);
    free(stream);
}

void nf_layer_stream_restart(nf_layer_stream *stream)
{
    stream->is_lost = true;
}

static bool has_target(const nf_layer_stream *stream, nf_layer_target target)
{
    const nf_layer_target old = target_of(stream);
    return old.fit.w == target.fit.w && old.fit.h == target.fit.h &&
           old.brightness == target.brightness;
}

static void start_run(nf_layer_stream *stream, nf_layer_target target)
{
    stream->w = target.fit.w;
    stream->h = target.fit.h;
    stream->crops = target.fit.crops;
    stream->never_enlarge = target.fit.never_enlarge;
    stream->ground = target.ground;
    stream->brightness = target.brightness;
    stream->shown_from_us = NF_FOREVER;
    stream->is_lost = false;
    stream->run++;
    nf_wakeup_signal(stream->wakeup);
}

// The newest frame that is due. Its slot is kept from the painter until the next call.
static const nf_layer_frame *take_due(nf_layer_stream *stream, int64_t song_us)
{
    const nf_layer_frame *due = NULL;
    for (; stream->taken < stream->painted; stream->taken++) {
        const slot *s = &stream->ring[stream->taken % RING_FRAMES];
        if (s->run == stream->run && s->frame.from_us > song_us) {
            break;
        }
        due = s->run == stream->run ? &s->frame : NULL;
    }
    stream->freed = stream->taken - (due != NULL);
    return due;
}

static const nf_layer_frame *paint_if_due(nf_layer_stream *stream, int64_t song_us)
{
    nf_layer_frame *frame = &stream->ring[0].frame;
    if (song_us >= stream->shown_from_us && song_us < frame->until_us) {
        return NULL;
    }
    paint(stream, song_us, frame);
    return frame;
}

const nf_bitmap *nf_layer_stream_next(nf_layer_stream *stream, int64_t song_us,
                                      nf_layer_target target, nf_problems *problems)
{
    const bool went_back = song_us < stream->now_us &&
                           (song_us < stream->shown_from_us || song_us >= stream->shown_until_us);
    stream->now_us = song_us;
    if (went_back || stream->is_lost || !has_target(stream, target)) {
        start_run(stream, target);
    }
    const nf_layer_frame *frame =
        stream->worker ? take_due(stream, song_us) : paint_if_due(stream, song_us);
    if (stream->has_warning) {
        nf_problems_move(&stream->warning, problems);
    }
    if (!frame) {
        return NULL;
    }
    stream->shown_from_us = frame->from_us;
    stream->shown_until_us = frame->until_us;
    return &frame->bitmap;
}
