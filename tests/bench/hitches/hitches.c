// Loaded with LD_PRELOAD to simulate hitches: every frame blocks for 16 ms, as under vsync, and
// every twentieth for 100 ms.
#include <SDL_render.h>
#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

void SDL_RenderPresent(SDL_Renderer *renderer)
{
    static unsigned frames;
    void *address = dlsym(RTLD_NEXT, "SDL_RenderPresent");
    void (*present)(SDL_Renderer *);
    memcpy(&present, &address, sizeof present);
    present(renderer);
    usleep(++frames % 20 ? 16000 : 100000);
}
