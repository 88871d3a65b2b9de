// Preloaded into the game: every frame blocks for 16 ms, as under vsync, and each twentieth for
// 100.
#include <SDL_render.h>
#include <dlfcn.h>
#include <unistd.h>

void SDL_RenderPresent(SDL_Renderer *renderer)
{
    static unsigned frames;
    const union {
        void *address;
        void (*call)(SDL_Renderer *);
    } present = {dlsym(RTLD_NEXT, "SDL_RenderPresent")};
    if (present.address) {
        present.call(renderer);
    }
    usleep(++frames % 20 ? 16000 : 100000);
}
