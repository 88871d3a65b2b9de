#include "support/screenshot.h"

#include "support/sandbox.h"

#include <SDL_image.h>

// Comparing block averages tolerates another version of a font, but not a moved or missing element.
enum { BLOCK = 8, MAX_CHANNEL_DIFFERENCE = 24, MAX_DIFFERENT_BLOCKS = 6 };

static uint8_t *channels_at(const SDL_Surface *rgb, int x, int y)
{
    return (uint8_t *)rgb->pixels + (ptrdiff_t)y * rgb->pitch + (ptrdiff_t)x * 3;
}

static SDL_Surface *shrink(SDL_Surface *picture)
{
    SDL_Surface *rgb = SDL_ConvertSurfaceFormat(picture, SDL_PIXELFORMAT_RGB24, 0);
    SDL_Surface *small = SDL_CreateRGBSurfaceWithFormat(0, picture->w / BLOCK, picture->h / BLOCK,
                                                        24, SDL_PIXELFORMAT_RGB24);
    for (int i = 0; i < small->w * small->h * 3; i++) {
        const int x = i / 3 % small->w;
        const int y = i / 3 / small->w;
        int sum = 0;
        for (int within = 0; within < BLOCK * BLOCK; within++) {
            sum += channels_at(rgb, x * BLOCK + within % BLOCK, y * BLOCK + within / BLOCK)[i % 3];
        }
        channels_at(small, x, y)[i % 3] = (uint8_t)(sum / (BLOCK * BLOCK));
    }
    SDL_FreeSurface(rgb);
    return small;
}

void keep_picture(const char *name, SDL_Surface *picture)
{
    if (getenv("NOTEFALL_PICTURES")) {
        char *path = nf_string_printf("%s/%s.png", getenv("NOTEFALL_PICTURES"), name);
        assert_int_equal(IMG_SavePNG(picture, path), 0);
        free(path);
    }
}

static int count_different_blocks(const SDL_Surface *got, const SDL_Surface *want, nf_rect ignored)
{
    int different = 0;
    for (int i = 0; i < got->w * got->h; i++) {
        const int x = i % got->w;
        const int y = i / got->w;
        int difference = 0;
        for (int channel = 0; channel < 3; channel++) {
            difference = NF_MAX(difference, abs(channels_at(got, x, y)[channel] -
                                                channels_at(want, x, y)[channel]));
        }
        different += difference > MAX_CHANNEL_DIFFERENCE &&
                     !nf_rect_contains(ignored, (float)(x * BLOCK), (float)(y * BLOCK));
    }
    return different;
}

void assert_looks_like(const char *name, SDL_Surface *picture, nf_rect ignored)
{
    SDL_Surface *got = shrink(picture);
    char *path = nf_string_printf(NF_PROJECT "/tests/references/%s.png", name);
    SDL_Surface *stored = IMG_Load(path);
    SDL_Surface *want = stored ? SDL_ConvertSurfaceFormat(stored, SDL_PIXELFORMAT_RGB24, 0) : NULL;
    const int different = want && want->w == got->w && want->h == got->h
                              ? count_different_blocks(got, want, ignored)
                              : INT32_MAX;
    keep_picture(name, got);
    SDL_FreeSurface(want);
    SDL_FreeSurface(stored);
    SDL_FreeSurface(got);
    free(path);
    if (different > MAX_DIFFERENT_BLOCKS) {
        print_error("%s differs from its reference in %d blocks\n", name, different);
        fail_when_leaving_sandbox();
    }
}
