#include "video/painter.h"

#include "platform/gfx/image.h"

// A BGA was drawn on a square of this side, with any smaller picture at the middle of its top.
enum { BGA_SIDE = 256 };
// Timestamps are rounded to microseconds, which must not put a frame just after its own time.
enum { ROUNDING_US = 2 };
// A video's black is never quite 0. This is the brightest channel that still counts.
enum { VIDEO_BLACK = 12 };

struct nf_painter {
    const nf_background_media *media;
    nf_video_layer layer;
    bool may_drop;
    const atomic_bool *cancelled;
    bool *is_broken; // For each file.
    // The last video that was shown stays open.
    nf_video_decoder *decoder;
    int decoder_file;
    int64_t length_us; // 0 until its end has been reached.
};

nf_painter *nf_painter_create(const nf_background_media *media, nf_video_layer layer, bool may_drop,
                              const atomic_bool *cancelled)
{
    nf_painter *painter = NF_NEW(nf_painter);
    *painter = (nf_painter){media,
                            layer,
                            may_drop,
                            cancelled,
                            .is_broken = nf_alloc(media->video.files.count + 1, sizeof(bool)),
                            .decoder_file = NF_NO_VIDEO_FILE};
    return painter;
}

void nf_painter_destroy(nf_painter *painter)
{
    nf_video_decoder_close(painter->decoder);
    free(painter->is_broken);
    free(painter);
}

// Makes clear, with premultiplied alpha, every pixel that has no channel above `level`.
static void clear_black(uint32_t *pixels, size_t count, uint32_t level)
{
    for (uint32_t *pixel = pixels; pixel < pixels + count; pixel++) {
        const uint32_t most = NF_MAX(*pixel >> 16 & 255, NF_MAX(*pixel >> 8 & 255, *pixel & 255));
        *pixel = most <= level ? 0 : *pixel;
    }
}

// ---- Pictures

// Frees `rgba`. The result is 0xAARRGGBB, premultiplied.
static SDL_Surface *lay_out(SDL_Surface *rgba, nf_video_layer layer)
{
    const bool is_small = layer != NF_LAYER_BACKGROUND && NF_MAX(rgba->w, rgba->h) <= BGA_SIDE;
    SDL_Surface *page =
        SDL_CreateRGBSurfaceWithFormat(0, is_small ? BGA_SIDE : rgba->w,
                                       is_small ? BGA_SIDE : rgba->h, 32, SDL_PIXELFORMAT_ARGB8888);
    if (!page) {
        nf_out_of_memory();
    }
    SDL_SetSurfaceBlendMode(rgba, SDL_BLENDMODE_BLEND); // Over nothing, this premultiplies.
    SDL_BlitSurface(rgba, NULL, page, &(SDL_Rect){.x = (page->w - rgba->w) / 2});
    SDL_FreeSurface(rgba);
    if (layer == NF_LAYER_OVERLAY) {
        clear_black(page->pixels, (size_t)page->w * (size_t)page->h, 0);
    }
    return page;
}

static void paint_picture(nf_painter *painter, int file, nf_fit fit, nf_bitmap *out,
                          nf_problems *problems)
{
    nf_problems errors = {0};
    SDL_Surface *rgba = nf_image_read_rgba(painter->media->video.files.items[file], &errors);
    nf_problems_move_as_warnings(&errors, problems);
    painter->is_broken[file] = !rgba;
    if (rgba) {
        SDL_Surface *page = lay_out(rgba, painter->layer);
        nf_bitmap_paint(out, fit, page);
        SDL_FreeSurface(page);
    }
}

// ---- Videos

static bool open_video(nf_painter *painter, int file, nf_problems *problems)
{
    if (file != painter->decoder_file) {
        nf_video_decoder_close(painter->decoder);
        painter->decoder = nf_video_decoder_open(painter->media->video.files.items[file],
                                                 painter->cancelled, problems);
        painter->decoder_file = file;
        painter->length_us = 0;
        painter->is_broken[file] = !painter->decoder;
    }
    return painter->decoder != NULL;
}

// As nf_video_decoder_go_to, for the video repeated without end.
static nf_frame_times go_to_looped(nf_painter *painter, int64_t us)
{
    if (painter->length_us == 0) {
        const nf_frame_times times =
            nf_video_decoder_go_to(painter->decoder, us, painter->may_drop);
        if (us < times.until_us) {
            return times;
        }
        painter->length_us = times.until_us;
    }
    const int64_t laps_us = us - us % painter->length_us;
    const nf_frame_times times =
        nf_video_decoder_go_to(painter->decoder, us - laps_us, painter->may_drop);
    return (nf_frame_times){laps_us + times.from_us, laps_us + times.until_us};
}

static int64_t to_video_time(const nf_video_change *change, int64_t song_us)
{
    return (int64_t)floor((double)(song_us - change->at.us) * change->rate) + ROUNDING_US;
}

// The first song time at which the video has reached `video_us`.
static int64_t to_song_time(const nf_video_change *change, int64_t video_us)
{
    const double since_us = ceil((double)(video_us - ROUNDING_US) / change->rate);
    return change->at.us + (int64_t)fmin(since_us, (double)NF_MAX_TIME_US * 1000);
}

// Narrows the frame's times to those of the video's frame.
static void paint_video(nf_painter *painter, const nf_video_change *change, int64_t song_us,
                        nf_fit fit, nf_layer_frame *out)
{
    const int64_t us = to_video_time(change, song_us);
    const nf_frame_times times =
        change->end == NF_VIDEO_LOOPS
            ? go_to_looped(painter, us)
            : nf_video_decoder_go_to(painter->decoder, us, painter->may_drop);
    const bool is_over = us >= times.until_us;
    const int64_t from_us = to_song_time(change, is_over ? times.until_us : times.from_us);
    out->from_us = NF_CLAMP(from_us, out->from_us, song_us);
    if (!is_over || change->end == NF_VIDEO_LOOPS) {
        out->until_us = NF_CLAMP(to_song_time(change, times.until_us), song_us + 1, out->until_us);
    }
    if (!is_over || change->end != NF_VIDEO_HIDES) {
        nf_video_decoder_paint(painter->decoder, fit, &out->bitmap);
    }
    if (painter->layer == NF_LAYER_OVERLAY) {
        clear_black(out->bitmap.pixels.items, (size_t)out->bitmap.stride * (size_t)out->bitmap.h,
                    VIDEO_BLACK);
    }
}

// ---- A layer

void nf_painter_paint(nf_painter *painter, int64_t song_us, nf_layer_target target,
                      nf_layer_frame *out, nf_problems *problems)
{
    const nf_background_media *media = painter->media;
    const nf_video_span span = nf_video_span_at(&media->video, painter->layer, song_us);
    const char *path = span.change ? nf_video_file_name(&media->video, span.change) : "";
    nf_bitmap *picture = &out->bitmap;
    out->from_us = span.from_us;
    out->until_us = span.until_us;
    picture->w = picture->h = 0;
    if (span.change && *path && !painter->is_broken[span.change->file]) {
        if (nf_is_picture_name(path)) {
            paint_picture(painter, span.change->file, target.fit, picture, problems);
        } else if (open_video(painter, span.change->file, problems)) {
            paint_video(painter, span.change, song_us, target.fit, out);
        }
    }
    if (picture->w == 0 && painter->layer == NF_LAYER_BACKGROUND && media->still) {
        nf_bitmap_paint(picture, target.fit, media->still);
    }
    if (painter->layer == NF_LAYER_OVERLAY) {
        nf_bitmap_unpremultiply(picture);
    } else {
        nf_bitmap_dim(picture, target.ground, target.brightness);
    }
}
