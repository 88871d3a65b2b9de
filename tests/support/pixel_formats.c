// For ThreadSanitizer builds. SDL shares one record of each pixel format among all surfaces, under
// a spin lock that the sanitizer cannot see, so freeing it looks like a race. This keeps them all.
#include <SDL.h>

__attribute__((constructor)) static void keep_pixel_formats(void)
{
    static const Uint32 formats[] = {SDL_PIXELFORMAT_RGB24, SDL_PIXELFORMAT_BGR24,
                                     SDL_PIXELFORMAT_RGBA32, SDL_PIXELFORMAT_RGB888,
                                     SDL_PIXELFORMAT_ARGB8888};
    for (size_t i = 0; i < SDL_arraysize(formats); i++) {
        SDL_AllocFormat(formats[i]);
    }
}
