#include "platform/gfx/image.h"

#include "os/file.h"
#include "os/thread.h"
#include "platform/gfx/resample.h"

#include <SDL_image.h>

enum { MAX_FILE_MIB = 64, MAX_MEGAPIXELS = 64, MAX_STORED_SIDE = 2560 };
#define NOT_A_PICTURE "this is not a PNG, JPEG or BMP picture of up to %d megapixels"

static double big_endian(const unsigned char *at, int bytes)
{
    return bytes == 0 ? 0 : big_endian(at, bytes - 1) * 256 + at[bytes - 1];
}

static double jpeg_pixels(const unsigned char *bytes, size_t size)
{
    for (size_t at = 2; at + 9 < size;) {
        int marker = bytes[at] == 0xFF ? bytes[at + 1] : 0xFF;
        if (marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 &&
            marker != 0xCC) {
            return big_endian(bytes + at + 5, 2) * big_endian(bytes + at + 7, 2);
        }
        const bool has_length = marker != 0xFF && marker > 1 && (marker < 0xD0 || marker > 0xD8);
        at += has_length ? 2 + (size_t)big_endian(bytes + at + 2, 2) : 1;
    }
    return NAN;
}

// From the header, because a tiny file can ask the decoder for gigabytes. NAN for other formats.
static double pixel_count(const nf_text *file)
{
    const unsigned char *bytes = (const unsigned char *)file->items;
    if (file->count < 32) {
        return NAN;
    }
    if (memcmp(bytes, "\x89PNG", 4) == 0) {
        return big_endian(bytes + 16, 4) * big_endian(bytes + 20, 4);
    }
    if (memcmp(bytes, "BM", 2) == 0) {
        int32_t sides[2];
        memcpy(sides, bytes + 18, sizeof sides);
        return fabs((double)(int32_t)SDL_SwapLE32(sides[0]) * (int32_t)SDL_SwapLE32(sides[1]));
    }
    return memcmp(bytes, "\xFF\xD8", 2) == 0 ? jpeg_pixels(bytes, file->count) : NAN;
}

double nf_image_count_pixels(const char *path)
{
    nf_text file = {0};
    const double count = nf_file_read(path, MAX_FILE_MIB, &file, NULL) ? pixel_count(&file) : NAN;
    free(file.items);
    return count <= MAX_MEGAPIXELS * 1e6 ? count : 0;
}

// SDL_image would do this on first use, and does not guard against two threads at once.
static void start_codecs(void)
{
    static nf_mutex mutex = NF_MUTEX_INIT;
    nf_mutex_lock(&mutex);
    nf_thread_set_exit_hook(SDL_TLSCleanup);
    IMG_Init(IMG_INIT_JPG | IMG_INIT_PNG);
    nf_mutex_unlock(&mutex);
}

// In whatever format the file has. NULL on failure.
static SDL_Surface *decode(const nf_text *file)
{
    if (!(pixel_count(file) <= MAX_MEGAPIXELS * 1e6)) {
        return NULL;
    }
    start_codecs();
    return IMG_Load_RW(SDL_RWFromConstMem(file->items, (int)file->count), 1);
}

SDL_Surface *nf_image_decode(const nf_text *file, Uint32 format)
{
    SDL_Surface *any = decode(file);
    SDL_Surface *pixels = any ? SDL_ConvertSurfaceFormat(any, format, 0) : NULL;
    SDL_FreeSurface(any);
    return pixels;
}

nf_text nf_image_encode_jpeg(SDL_Surface *pixels, int quality)
{
    nf_text file = {0};
    const int room = pixels->h * pixels->pitch + 4096;
    NF_RESERVE(file, (size_t)room);
    SDL_RWops *stream = SDL_RWFromMem(file.items, room);
    if (stream) {
        start_codecs();
        file.count =
            IMG_SaveJPG_RW(pixels, stream, 0, quality) == 0 ? (size_t)SDL_RWtell(stream) : 0;
        SDL_RWclose(stream);
    }
    return file;
}

SDL_Surface *nf_image_read_rgba(const char *path, nf_problems *problems)
{
    nf_text file = {0};
    SDL_Surface *pixels = NULL;
    if (nf_file_read(path, MAX_FILE_MIB, &file, problems)) {
        pixels = nf_image_decode(&file, SDL_PIXELFORMAT_RGBA32);
        if (!pixels) {
            nf_fail(problems, path, NOT_A_PICTURE, MAX_MEGAPIXELS);
        }
    }
    free(file.items);
    return pixels;
}

// Each of these two frees the surface that it is given.
static SDL_Surface *put_on_black(SDL_Surface *any)
{
    SDL_Surface *flat =
        SDL_CreateRGBSurfaceWithFormat(0, any->w, any->h, 32, SDL_PIXELFORMAT_RGB888);
    if (!flat) {
        nf_out_of_memory();
    }
    SDL_BlitSurface(any, NULL, flat, NULL);
    SDL_FreeSurface(any);
    return flat;
}

static SDL_Surface *shrink_if_large(SDL_Surface *whole)
{
    const double scale = (double)MAX_STORED_SIDE / NF_MAX(whole->w, whole->h);
    if (scale >= 1) {
        return whole;
    }
    SDL_Surface *shrunk = nf_resample_surface(whole, (SDL_Rect){0, 0, whole->w, whole->h},
                                              (int)fmax(1, round(whole->w * scale)),
                                              (int)fmax(1, round(whole->h * scale)));
    SDL_FreeSurface(whole);
    return shrunk;
}

SDL_Surface *nf_image_read_background(const char *path, nf_problems *problems)
{
    nf_text file = {0};
    SDL_Surface *any = path && nf_file_read(path, MAX_FILE_MIB, &file, NULL) ? decode(&file) : NULL;
    free(file.items);
    if (!any) {
        nf_warn(problems, path, NOT_A_PICTURE, MAX_MEGAPIXELS);
    }
    return any ? shrink_if_large(put_on_black(any)) : NULL;
}
