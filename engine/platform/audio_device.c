#include "platform/audio_device.h"

#include "os/clock.h"
#include "os/thread.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <stdatomic.h>

enum { SILENT_FRAMES = 480 };
#define SILENT_PERIOD_US (SILENT_FRAMES * NF_SECOND / NF_MIX_RATE)
#define STALL_US (400 * NF_MS)
#define WARM_UP_US (3 * NF_SECOND) // A sleeping device can take this long to get going.
#define RETRY_US NF_SECOND

typedef enum renderer_kind { NOBODY, DEVICE, SILENCE } renderer_kind;

typedef struct device_choice {
    char name[256];
    int buffer_frames;
} device_choice;

struct nf_audio_device {
    nf_mixer *mixer;
    const nf_clock *manual_clock; // NULL unless polling renders.
    int64_t manual_due_us;

    // Which thread should render. Around a change both may try, and `busy` lets only one in.
    _Atomic renderer_kind renderer;
    atomic_flag busy;
    renderer_kind previous;
    nf_thread *silent_thread;

    device_choice wanted;
    bool changed, lost, removed;
    bool wants_suspend;
    enum { ACTIVE, SUSPENDED, RESUMING } power;
    int64_t opened_us; // Of the last attempt to open.
    char name_in_use[256];

    nf_thread *opener; // While it runs, it owns the rest.
    atomic_bool attempted;
    device_choice attempt;
    char driver[32], opened[256];
    bool is_open, is_offline;
};

static void render(nf_audio_device *device, renderer_kind who, nf_frame *out, size_t count,
                   int64_t wall_us)
{
    if (device->renderer != who || atomic_flag_test_and_set(&device->busy)) {
        return;
    }
    if (device->previous != who) {
        device->previous = who;
        nf_mixer_reset_clock(device->mixer);
        if (who == DEVICE && !device->is_offline) {
            nf_thread_set_realtime();
        }
    }
    if (who == DEVICE && device->is_offline) {
        nf_mixer_wait_for(device->mixer, count);
    }
    nf_mixer_render(device->mixer, out, count, wall_us);
    atomic_flag_clear(&device->busy);
}

static void device_callback(void *device, Uint8 *out, int bytes)
{
    render(device, DEVICE, (nf_frame *)out, (size_t)bytes / sizeof(nf_frame), nf_wall_us());
}

static void render_silently(void *context)
{
    nf_audio_device *device = context;
    nf_frame discarded[SILENT_FRAMES];
    for (int64_t due_us = nf_wall_us(); device->renderer == SILENCE; due_us += SILENT_PERIOD_US) {
        nf_sleep_until(due_us);
        if (nf_wall_us() - due_us > STALL_US) { // The machine slept; the song did not go on.
            due_us = nf_wall_us();
        }
        render(device, SILENCE, discarded, SILENT_FRAMES, due_us);
    }
}

static void set_renderer(nf_audio_device *device, renderer_kind who)
{
    if (device->renderer != who) {
        device->renderer = who;
        nf_thread_join(device->silent_thread);
        device->silent_thread = who == SILENCE ? nf_thread_start(render_silently, device) : NULL;
    }
}

// ---- The device

static void close_device(nf_audio_device *device)
{
    if (device->is_open) {
        Mix_HookMusic(NULL, NULL);
        Mix_CloseAudio();
        device->is_open = false;
    }
    if (SDL_WasInit(SDL_INIT_AUDIO)) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

static bool open_named(const char *name, int buffer_frames)
{
    return Mix_OpenAudioDevice(NF_MIX_RATE, AUDIO_F32SYS, 2, buffer_frames, name, 0) == 0;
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

// Returns whether it got the device that was asked for, rather than the default.
static bool open_device(nf_audio_device *device)
{
    const device_choice *attempt = &device->attempt;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return false;
    }
    snprintf(device->driver, sizeof device->driver, "%s", SDL_GetCurrentAudioDriver());
    if (strcmp(device->driver, "dummy") == 0) { // It is silent too, and runs 4% off true speed.
        SDL_SetError("SDL's dummy driver is selected");
        return false;
    }
    device->is_offline = strcmp(device->driver, "disk") == 0;
    bool exact = open_named(*attempt->name ? attempt->name : NULL, attempt->buffer_frames);
    device->is_open = exact || (*attempt->name && open_named(NULL, attempt->buffer_frames));
    if (device->is_open) {
        Mix_HookMusic(device_callback, device);
    }
    snprintf(device->opened, sizeof device->opened, "%s", attempt->name);
    if (!exact || !*attempt->name) {
        get_default_name(device->opened, sizeof device->opened);
    }
    return exact;
}

static void end_attempt(nf_audio_device *device)
{
    SDL_TLSCleanup(); // SDL keeps an error message for each thread, and did not start this one.
    device->attempted = true;
}

static void run_close(void *device)
{
    close_device(device);
    end_attempt(device);
}

static void run_reopen(void *device)
{
    close_device(device);
    open_device(device);
    end_attempt(device);
}

static void start_opener(nf_audio_device *device, void (*job)(void *device))
{
    device->attempt = device->wanted;
    device->attempted = device->changed = false;
    device->opener = nf_thread_start(job, device);
}

static void join_opener(nf_audio_device *device)
{
    nf_thread_join(device->opener);
    device->opener = NULL;
}

static void finish_opening(nf_audio_device *device)
{
    join_opener(device);
    device->opened_us = nf_wall_us();
    device->removed = false;
    snprintf(device->name_in_use, sizeof device->name_in_use, "%s",
             device->is_open ? device->opened : "");
    if (device->is_open) {
        // While a sound server restarts, SDL would otherwise bypass it and open the hardware.
        SDL_SetHint("SDL_AUDIODRIVER", device->driver);
    }
    set_renderer(device, device->is_open ? DEVICE : SILENCE);
}

// ---- The interface

nf_audio_device *nf_audio_device_open(nf_mixer *mixer, const char *name, int buffer_frames,
                                      nf_problems *problems)
{
    nf_audio_device *device = NF_NEW(nf_audio_device);
    device->mixer = mixer;
    atomic_flag_clear(&device->busy);
    SDL_SetHint(SDL_HINT_THREAD_FORCE_REALTIME_TIME_CRITICAL, "1");
    // Where SDL itself must resample for the hardware, only this keeps it from drifting.
    SDL_SetHint(SDL_HINT_AUDIO_RESAMPLING_MODE, "fast");
    nf_audio_device_select(device, name, buffer_frames);
    device->attempt = device->wanted;
    device->changed = false;
    bool exact = open_device(device);
    if (!device->is_open) {
        nf_warn(problems, NULL, "no sound device (%s); playing silently on the system clock",
                SDL_GetError());
    } else if (!exact) {
        nf_warn(problems, NULL, "the sound device \"%s\" is not there; using the default", name);
    }
    finish_opening(device);
    return device;
}

nf_audio_device *nf_audio_device_open_manual(nf_mixer *mixer, const nf_clock *clock)
{
    nf_audio_device *device = NF_NEW(nf_audio_device);
    device->mixer = mixer;
    device->manual_clock = clock;
    device->manual_due_us = nf_clock_now(clock);
    return device;
}

static void render_to_manual_clock(nf_audio_device *device)
{
    nf_frame discarded[SILENT_FRAMES];
    for (; device->manual_due_us <= nf_clock_now(device->manual_clock);
         device->manual_due_us += SILENT_PERIOD_US) {
        nf_mixer_wait_for(device->mixer, SILENT_FRAMES);
        nf_mixer_render(device->mixer, discarded, SILENT_FRAMES, device->manual_due_us);
    }
}

static bool wait_for_opener(nf_audio_device *device)
{
    for (int64_t until_us = nf_wall_us() + NF_SECOND; !device->attempted; nf_sleep(NF_MS)) {
        if (nf_wall_us() > until_us) {
            nf_thread_detach(device->opener);
            return false;
        }
    }
    nf_thread_join(device->opener);
    return true;
}

bool nf_audio_device_close(nf_audio_device *device)
{
    set_renderer(device, NOBODY);
    if (device->opener && !wait_for_opener(device)) {
        return false;
    }
    start_opener(device, run_close);
    if (!wait_for_opener(device)) {
        return false;
    }
    free(device);
    return true;
}

void nf_audio_device_select(nf_audio_device *device, const char *name, int buffer_frames)
{
    device_choice *wanted = &device->wanted;
    if (wanted->buffer_frames != buffer_frames || strcmp(wanted->name, name) != 0) {
        snprintf(wanted->name, sizeof wanted->name, "%s", name);
        wanted->buffer_frames = buffer_frames;
        device->changed = true;
    }
}

void nf_audio_device_on_removed(nf_audio_device *device)
{
    device->removed = true;
}

void nf_audio_device_set_suspended(nf_audio_device *device, bool suspended)
{
    device->wants_suspend = suspended;
}

static bool has_failed(const nf_audio_device *device, int64_t now_us)
{
    int64_t last_us =
        NF_MAX(nf_mixer_last_render_us(device->mixer), device->opened_us + WARM_UP_US);
    return device->renderer == DEVICE && (device->removed || now_us - last_us > STALL_US);
}

static nf_audio_device_change collect_opener(nf_audio_device *device, bool may_switch)
{
    if (device->power == SUSPENDED) {
        join_opener(device);
        set_renderer(device, NOBODY);
        return NF_AUDIO_DEVICE_UNCHANGED;
    }
    if (device->is_open && !may_switch) {
        return NF_AUDIO_DEVICE_READY;
    }
    const bool was_resuming = device->power == RESUMING;
    device->power = ACTIVE;
    device->lost = (device->lost || was_resuming) && !device->is_open;
    finish_opening(device);
    if (device->is_open) {
        return NF_AUDIO_DEVICE_BACK;
    }
    return was_resuming ? NF_AUDIO_DEVICE_LOST : NF_AUDIO_DEVICE_UNCHANGED;
}

static void start_opener_if_needed(nf_audio_device *device, bool may_switch, int64_t now_us)
{
    const bool retries = device->lost && now_us - device->opened_us >= RETRY_US;
    const bool reopens = device->power == SUSPENDED ? !device->wants_suspend
                                                    : retries || (device->changed && may_switch);
    if (device->wants_suspend && device->renderer == DEVICE) {
        device->power = SUSPENDED;
        set_renderer(device, SILENCE);
        start_opener(device, run_close);
    } else if (reopens) {
        device->power = device->power == SUSPENDED ? RESUMING : ACTIVE;
        set_renderer(device, SILENCE);
        start_opener(device, run_reopen);
    }
}

nf_audio_device_change nf_audio_device_poll(nf_audio_device *device, bool may_switch)
{
    if (device->manual_clock) {
        render_to_manual_clock(device);
        return NF_AUDIO_DEVICE_UNCHANGED;
    }
    const int64_t now_us = nf_wall_us();
    if (has_failed(device, now_us)) {
        device->lost = true;
        device->opened_us = now_us - RETRY_US;
        set_renderer(device, SILENCE);
        return NF_AUDIO_DEVICE_LOST;
    }
    if (device->opener && device->attempted) {
        return collect_opener(device, may_switch);
    }
    if (!device->opener) {
        start_opener_if_needed(device, may_switch, now_us);
    }
    return NF_AUDIO_DEVICE_UNCHANGED;
}

const char *nf_audio_device_name(const nf_audio_device *device)
{
    return device->name_in_use;
}

bool nf_audio_device_is_lost(const nf_audio_device *device)
{
    return device->lost;
}

bool nf_audio_device_is_suspended(const nf_audio_device *device)
{
    return device->power != ACTIVE;
}

void nf_audio_device_list(const nf_audio_device *device, nf_strings *out)
{
    int count = device->opener || !device->is_open ? 0 : SDL_GetNumAudioDevices(0);
    for (int i = 0; i < count; i++) {
        const char *name = SDL_GetAudioDeviceName(i, 0);
        if (name) {
            NF_PUSH(*out, nf_string_copy(name));
        }
    }
}
