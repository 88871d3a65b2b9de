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

typedef enum renderer { NOBODY, DEVICE, SILENCE } renderer;

typedef struct choice {
    char name[256];
    int buffer_frames;
} choice;

struct nf_audio_device {
    nf_mixer *mixer;
    // Who should render. Around a change both may try, so `busy` turns the second away.
    _Atomic renderer entitled;
    atomic_flag busy;
    renderer previous;
    nf_thread *silence;

    choice wanted;
    bool changed, lost, removed;
    bool rests;
    enum { AWAKE, ASLEEP, WAKING } sleep;
    int64_t since_us; // Of the last attempt to open.
    char playing[256];

    nf_thread *opener; // While it runs, the rest is its own.
    atomic_bool attempted;
    choice attempt;
    char driver[32], opened[256];
    bool is_open, is_unhurried;
};

static void render(nf_audio_device *device, renderer who, nf_frame *out, size_t count,
                   int64_t wall_us)
{
    if (device->entitled != who || atomic_flag_test_and_set(&device->busy)) {
        return;
    }
    if (device->previous != who) {
        device->previous = who;
        nf_mixer_reset_clock(device->mixer);
        if (who == DEVICE && !device->is_unhurried) {
            nf_thread_set_realtime();
        }
    }
    if (who == DEVICE && device->is_unhurried) {
        nf_mixer_wait_for(device->mixer, count);
    }
    nf_mixer_render(device->mixer, out, count, wall_us);
    atomic_flag_clear(&device->busy);
}

static void feed_device(void *device, Uint8 *out, int bytes)
{
    render(device, DEVICE, (nf_frame *)out, (size_t)bytes / sizeof(nf_frame), nf_wall_us());
}

static void feed_nothing(void *context)
{
    nf_audio_device *device = context;
    nf_frame discarded[SILENT_FRAMES];
    for (int64_t due_us = nf_wall_us(); device->entitled == SILENCE; due_us += SILENT_PERIOD_US) {
        nf_sleep_until(due_us);
        if (nf_wall_us() - due_us > STALL_US) { // The machine slept; the song did not go on.
            due_us = nf_wall_us();
        }
        render(device, SILENCE, discarded, SILENT_FRAMES, due_us);
    }
}

static void entitle(nf_audio_device *device, renderer who)
{
    if (device->entitled != who) {
        device->entitled = who;
        nf_thread_join(device->silence);
        device->silence = who == SILENCE ? nf_thread_start(feed_nothing, device) : NULL;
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

static void name_default(char *out, size_t size)
{
    char *name = NULL;
#if SDL_VERSION_ATLEAST(2, 24, 0)
    SDL_GetDefaultAudioInfo(&name, &(SDL_AudioSpec){0}, 0);
#endif
    snprintf(out, size, "%s", name ? name : "System default");
    SDL_free(name);
}

// Returns whether it got the very device that was asked for.
static bool open_device(nf_audio_device *device)
{
    const choice *attempt = &device->attempt;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return false;
    }
    snprintf(device->driver, sizeof device->driver, "%s", SDL_GetCurrentAudioDriver());
    if (strcmp(device->driver, "dummy") == 0) { // It is silent too, and runs 4% off true speed.
        SDL_SetError("SDL's dummy driver is selected");
        return false;
    }
    device->is_unhurried = strcmp(device->driver, "disk") == 0;
    bool exact = open_named(*attempt->name ? attempt->name : NULL, attempt->buffer_frames);
    device->is_open = exact || (*attempt->name && open_named(NULL, attempt->buffer_frames));
    if (device->is_open) {
        Mix_HookMusic(feed_device, device);
    }
    snprintf(device->opened, sizeof device->opened, "%s", attempt->name);
    if (!exact || !*attempt->name) {
        name_default(device->opened, sizeof device->opened);
    }
    return exact;
}

static void end_attempt(nf_audio_device *device)
{
    SDL_TLSCleanup(); // SDL keeps an error message for each thread, and did not start this one.
    device->attempted = true;
}

static void shut(void *device)
{
    close_device(device);
    end_attempt(device);
}

static void reopen(void *device)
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

static void settle(nf_audio_device *device)
{
    join_opener(device);
    device->since_us = nf_wall_us();
    device->removed = false;
    snprintf(device->playing, sizeof device->playing, "%s", device->is_open ? device->opened : "");
    if (device->is_open) {
        // While a sound server restarts, SDL would otherwise go round it to the bare hardware.
        SDL_SetHint("SDL_AUDIODRIVER", device->driver);
    }
    entitle(device, device->is_open ? DEVICE : SILENCE);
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
    settle(device);
    return device;
}

static bool await_opener(nf_audio_device *device)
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
    entitle(device, NOBODY);
    if (device->opener && !await_opener(device)) {
        return false;
    }
    start_opener(device, shut);
    if (!await_opener(device)) {
        return false;
    }
    free(device);
    return true;
}

void nf_audio_device_select(nf_audio_device *device, const char *name, int buffer_frames)
{
    choice *wanted = &device->wanted;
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

void nf_audio_device_set_suspended(nf_audio_device *device, bool rests)
{
    device->rests = rests;
}

static bool has_failed(const nf_audio_device *device, int64_t now_us)
{
    int64_t heard_us =
        NF_MAX(nf_mixer_last_render_us(device->mixer), device->since_us + WARM_UP_US);
    return device->entitled == DEVICE && (device->removed || now_us - heard_us > STALL_US);
}

static nf_audio_device_change take_up_attempt(nf_audio_device *device, bool may_switch)
{
    if (device->sleep == ASLEEP) {
        join_opener(device);
        entitle(device, NOBODY);
        return NF_AUDIO_DEVICE_UNCHANGED;
    }
    if (device->is_open && !may_switch) {
        return NF_AUDIO_DEVICE_READY;
    }
    const bool was_waking = device->sleep == WAKING;
    device->sleep = AWAKE;
    device->lost = (device->lost || was_waking) && !device->is_open;
    settle(device);
    return device->is_open ? NF_AUDIO_DEVICE_BACK
           : was_waking    ? NF_AUDIO_DEVICE_LOST
                           : NF_AUDIO_DEVICE_UNCHANGED;
}

static void follow_wishes(nf_audio_device *device, bool may_switch, int64_t now_us)
{
    const bool retries = device->lost && now_us - device->since_us >= RETRY_US;
    if (device->rests && device->entitled == DEVICE) {
        device->sleep = ASLEEP;
        entitle(device, SILENCE);
        start_opener(device, shut);
    } else if (device->sleep == ASLEEP ? !device->rests
                                       : retries || (device->changed && may_switch)) {
        device->sleep = device->sleep == ASLEEP ? WAKING : AWAKE;
        entitle(device, SILENCE);
        start_opener(device, reopen);
    }
}

nf_audio_device_change nf_audio_device_poll(nf_audio_device *device, bool may_switch)
{
    const int64_t now_us = nf_wall_us();
    if (has_failed(device, now_us)) {
        device->lost = true;
        device->since_us = now_us - RETRY_US;
        entitle(device, SILENCE);
        return NF_AUDIO_DEVICE_LOST;
    }
    if (device->opener && device->attempted) {
        return take_up_attempt(device, may_switch);
    }
    if (!device->opener) {
        follow_wishes(device, may_switch, now_us);
    }
    return NF_AUDIO_DEVICE_UNCHANGED;
}

const char *nf_audio_device_name(const nf_audio_device *device)
{
    return device->playing;
}

bool nf_audio_device_is_lost(const nf_audio_device *device)
{
    return device->lost;
}

bool nf_audio_device_is_suspended(const nf_audio_device *device)
{
    return device->sleep != AWAKE;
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
