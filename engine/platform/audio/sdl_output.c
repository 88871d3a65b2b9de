#include "platform/audio/sdl_output.h"

#include "os/shared_library.h"

#include <SDL.h>
#include <SDL_mixer.h>

enum { WASAPI_PERIOD_LIMIT = 512 }; // Frames. The usual period is 480.

static void ignore_alsa_error(const char *file, int line, const char *function, int error,
                              const char *format, ...)
{
    (void)file, (void)line, (void)function, (void)error, (void)format;
}

// With no sound card, ALSA prints a screenful about its configuration.
static void silence_alsa(void)
{
    typedef int set_handler(void (*)(const char *, int, const char *, int, const char *, ...));
    nf_any_function *found = nf_shared_library_function(nf_shared_library_load("asound", 2),
                                                        "snd_lib_error_set_handler");
    if (found) {
        ((set_handler *)found)(ignore_alsa_error);
    }
}

static void set_hints(void)
{
    SDL_SetHint(SDL_HINT_THREAD_FORCE_REALTIME_TIME_CRITICAL, "1");
    // Where SDL itself must resample for the hardware, only this keeps it from drifting.
    SDL_SetHint(SDL_HINT_AUDIO_RESAMPLING_MODE, "fast");
    SDL_SetHint(SDL_HINT_AUDIO_DEVICE_STREAM_NAME, "Music");
    SDL_SetHint(SDL_HINT_AUDIO_DEVICE_STREAM_ROLE, "game");
}

static void fill(void *context, Uint8 *out, int bytes)
{
    const nf_output *output = context;
    output->callback(output->context, (nf_frame *)out, (size_t)bytes / sizeof(nf_frame), 0);
}

// WASAPI asks for sound at its own period whatever the buffer, so another size only adds jitter.
static bool open_named(const nf_output *output, const char *name, int buffer_frames)
{
    const bool takes_period =
        strcmp(output->driver, "wasapi") == 0 && buffer_frames <= WASAPI_PERIOD_LIMIT;
    return Mix_OpenAudioDevice(NF_MIX_RATE, AUDIO_F32SYS, 2, buffer_frames, name,
                               takes_period ? SDL_AUDIO_ALLOW_SAMPLES_CHANGE : 0) == 0;
}

static void get_default_name(char *out, size_t size)
{
    char *name = NULL;
#if SDL_VERSION_ATLEAST(2, 24, 0)
    SDL_GetDefaultAudioInfo(&name, &(SDL_AudioSpec){0}, 0);
#endif
    snprintf(out, size, "%s", name ? name : "System default");
    SDL_free(name);
}

static bool open_device(nf_output *output, const nf_output_request *request)
{
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return false;
    }
    snprintf(output->driver, sizeof output->driver, "%s", SDL_GetCurrentAudioDriver());
    if (strcmp(output->driver, "dummy") == 0) { // It is silent too, and runs 4% off true speed.
        SDL_SetError("SDL's dummy driver is selected");
        return false;
    }
    output->is_offline = strcmp(output->driver, "disk") == 0;
    const bool is_named =
        *request->name && open_named(output, request->name, request->buffer_frames);
    if (!is_named && !open_named(output, NULL, request->buffer_frames)) {
        return false;
    }
    output->is_fallback = *request->name && !is_named;
    if (is_named) {
        snprintf(output->name, sizeof output->name, "%s", request->name);
    } else {
        get_default_name(output->name, sizeof output->name);
    }
    Mix_HookMusic(fill, output);
    return true;
}

void nf_sdl_output_open(nf_output *output, const nf_output_request *request)
{
    silence_alsa();
    set_hints();
    output->is_open = open_device(output, request);
    snprintf(output->error, sizeof output->error, "%s", output->is_open ? "" : SDL_GetError());
}

void nf_sdl_output_close(nf_output *output)
{
    if (output->is_open) {
        Mix_HookMusic(NULL, NULL);
        Mix_CloseAudio();
        output->is_open = false;
    }
    if (SDL_WasInit(SDL_INIT_AUDIO)) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

void nf_sdl_output_pin_driver(const nf_output *output)
{
    SDL_SetHint("SDL_AUDIODRIVER", output->driver);
}

double nf_sdl_output_buffers_held(const char *driver)
{
    // The first two were measured at a null sink (docs/performance.md). The rest are by SDL's
    // source: ALSA is given two periods, and WASAPI's delay does not depend on the buffer.
    // PipeWire 0.3.65 gave 11.1, 21.8, 43.1 and 85.7 ms for 256 to 2048 frames, at the monitor.
    static const struct {
        const char *driver;
        double buffers;
    } known[] = {{"pulseaudio", 0.7}, {"pipewire", 2}, {"alsa", 2}, {"wasapi", 0}, {"disk", 1}};
    for (size_t i = 0; i < NF_COUNT(known); i++) {
        if (strcmp(driver, known[i].driver) == 0) {
            return known[i].buffers;
        }
    }
    return *driver ? 1 : 0;
}
