#include "platform/screen_saver.h"

#include "os/shared_library.h"

#include <SDL_syswm.h>

static const nf_idle_inhibitor *const inhibitors[] = {NF_IDLE_INHIBITORS NULL}; // From CMake.

nf_screen_saver nf_screen_saver_open(SDL_Window *window)
{
    nf_screen_saver saver = {.window = window};
    for (size_t i = 0; inhibitors[i] && !saver.state; i++) {
        saver.inhibitor = inhibitors[i];
        saver.state = inhibitors[i]->open(window);
    }
    return saver;
}

void nf_screen_saver_close(nf_screen_saver *saver)
{
    if (saver->state) {
        saver->inhibitor->close(saver->state);
    }
}

// The server ignores this if SDL has not suspended it, or has resumed it already.
static void resume_on_x11(SDL_Window *window)
{
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11) {
        return;
    }
    void *display; // It is `info.info.x11.display`, which not every SDL's headers have.
    memcpy(&display, &info.info, sizeof display);
    nf_shared_library *library = nf_shared_library_load("Xss", 1);
    nf_any_function *query = nf_shared_library_function(library, "XScreenSaverQueryExtension");
    nf_any_function *suspend = nf_shared_library_function(library, "XScreenSaverSuspend");
    if (query && suspend && ((int (*)(void *, int *, int *))query)(display, &(int){0}, &(int){0})) {
        ((void (*)(void *, int))suspend)(display, false);
    }
}

void nf_screen_saver_set_held(nf_screen_saver *saver, bool held)
{
    if (held == saver->is_held) {
        return;
    }
    saver->is_held = held;
    if (saver->state) {
        saver->inhibitor->set_held(saver->state, held);
    } else if (held) {
        SDL_DisableScreenSaver();
    } else {
        SDL_EnableScreenSaver();
        resume_on_x11(saver->window);
    }
}
