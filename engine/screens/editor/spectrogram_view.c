#include "screens/editor/spectrogram_view.h"

#include "base/hash.h"

enum { LEVELS = 256 };

static void follow_view(nf_spectrogram_view *view, const nf_playback *playback, int64_t from_us,
                        int64_t until_us)
{
    const bool covers =
        view->from_us <= NF_MAX(from_us, 0) && until_us <= view->from_us + NF_SPECTROGRAM_LENGTH_US;
    if (view->spectrogram && view->audio_hash == playback->audio_hash && covers) {
        return;
    }
    nf_spectrogram_destroy(view->spectrogram);
    const bool is_early = until_us <= NF_SPECTROGRAM_LENGTH_US;
    view->from_us = is_early ? 0 : NF_MAX(from_us / NF_SECOND - 60, 0) * NF_SECOND;
    view->audio_hash = playback->audio_hash;
    view->spectrogram = nf_spectrogram_start(nf_playback_music_path(playback),
                                             playback->loaded->chart->mp3_start, view->from_us);
}

// It gets lighter all the way, so that it reads without its hues.
static void make_palette(uint32_t palette[LEVELS])
{
    const nf_color stops[] = {NF_INSET,         NF_RGB(0x15123A), NF_RGB(0x45197A),
                              NF_RGB(0x942C80), NF_RGB(0xE2555F), NF_RGB(0xFDA66E),
                              NF_RGB(0xFCF6C0)};
    const size_t gaps = NF_COUNT(stops) - 1;
    for (int level = 0; level < LEVELS; level++) {
        const float along = (float)level / LEVELS * (float)gaps;
        const nf_color color =
            nf_color_mix(stops[(int)along], stops[(int)along + 1], fmodf(along, 1));
        palette[level] = 0xFF000000 | (uint32_t)(color.r << 16 | color.g << 8 | color.b);
    }
}

static void paint_row(uint32_t *row, int width, const uint8_t *levels, const uint32_t *palette)
{
    const int step = ((NF_SPECTROGRAM_BANDS - 1) << 16) / width;
    for (int x = 0, at = 0; x < width; x++, at += step) {
        const uint8_t *pair = &levels[at >> 16];
        row[x] = palette[(pair[0] * (0x10000 - (at & 0xFFFF)) + pair[1] * (at & 0xFFFF)) >> 16];
    }
}

// Rows are aligned to song time and not to the screen, or they would shimmer as they scroll.
static void paint(nf_spectrogram_view *view, SDL_Point size, int64_t top_us, int64_t bottom_us)
{
    const double row_us = (double)(bottom_us - top_us) / size.y;
    const double first = round((double)top_us / row_us);
    uint32_t palette[LEVELS];
    make_palette(palette);
    NF_RESERVE(view->pixels, (size_t)size.x * (size_t)size.y);
    for (int y = 0; y < size.y; y++) {
        const int64_t a_us = llround((first + y) * row_us);
        const int64_t b_us = llround((first + y + 1) * row_us);
        uint8_t levels[NF_SPECTROGRAM_BANDS];
        nf_spectrogram_between(view->spectrogram, NF_MIN(a_us, b_us), NF_MAX(a_us, b_us), levels);
        paint_row(view->pixels.items + (size_t)y * (size_t)size.x, size.x, levels, palette);
    }
}

bool nf_spectrogram_view_update(nf_spectrogram_view *view, const nf_playback *playback,
                                nf_canvas *canvas, nf_rect area, int64_t top_us, int64_t bottom_us)
{
    const SDL_Point size = nf_canvas_size_in_pixels(canvas, area);
    const int64_t until_us = NF_MAX(top_us, bottom_us);
    if (!nf_playback_music_path(playback)) {
        nf_spectrogram_view_free(view);
    }
    if (!nf_playback_music_path(playback) || playback->loader || size.x < 1 || size.y < 1) {
        return false;
    }
    follow_view(view, playback, NF_MIN(top_us, bottom_us), until_us);
    const bool is_done = nf_spectrogram_is_done(view->spectrogram);
    const int64_t inputs[] = {top_us, bottom_us, size.x, size.y,
                              NF_MIN(nf_spectrogram_until_us(view->spectrogram), until_us)};
    uint64_t hash = view->audio_hash;
    for (size_t i = 0; i < NF_COUNT(inputs); i++) {
        hash = nf_hash_integer(hash, inputs[i]);
    }
    if (nf_live_texture_free_if_lost(&view->texture, canvas) || hash != view->shown) {
        view->shown = hash;
        paint(view, size, top_us, bottom_us);
        nf_live_texture_set(&view->texture, canvas, view->pixels.items, size.x, size.y, size.x,
                            false);
    }
    return !is_done;
}

void nf_spectrogram_view_free(nf_spectrogram_view *view)
{
    nf_spectrogram_destroy(view->spectrogram);
    nf_live_texture_free(&view->texture);
    free(view->pixels.items);
    *view = (nf_spectrogram_view){0};
}
