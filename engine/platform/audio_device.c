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
    char device[256];
    int buffer_frames;
} choice;

struct nf_output {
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

static void render(nf_output *output, renderer who, nf_frame *out, size_t count, int64_t wall_us)
{
    if (output->entitled != who || atomic_flag_test_and_set(&output->busy)) {
        return;
    }
    if (output->previous != who) {
        output->previous = who;
        nf_mixer_forget_device(output->mixer);
        if (who == DEVICE && !output->is_unhurried) {
            nf_thread_make_urgent();
        }
    }
    if (who == DEVICE && output->is_unhurried) {
        nf_mixer_wait_for(output->mixer, count);
    }
    nf_mixer_render(output->mixer, out, count, wall_us);
    atomic_flag_clear(&output->busy);
}

static void feed_device(void *output, Uint8 *out, int bytes)
{
    render(output, DEVICE, (nf_frame *)out, (size_t)bytes / sizeof(nf_frame), nf_wall_us());
}

static void feed_nothing(void *context)
{
    nf_output *output = context;
    nf_frame discarded[SILENT_FRAMES];
    for (int64_t due_us = nf_wall_us(); output->entitled == SILENCE; due_us += SILENT_PERIOD_US) {
        nf_sleep_until(due_us);
        if (nf_wall_us() - due_us > STALL_US) { // The machine slept; the song did not go on.
            due_us = nf_wall_us();
        }
        render(output, SILENCE, discarded, SILENT_FRAMES, due_us);
    }
}

static void entitle(nf_output *output, renderer who)
{
    if (output->entitled != who) {
        output->entitled = who;
        nf_thread_join(output->silence);
        output->silence = who == SILENCE ? nf_thread_start(feed_nothing, output) : NULL;
    }
}

// ---- The device

static void close_device(nf_output *output)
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

static bool open_named(const char *device, int buffer_frames)
{
    return Mix_OpenAudioDevice(NF_MIX_RATE, AUDIO_F32SYS, 2, buffer_frames, device, 0) == 0;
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
static bool open_device(nf_output *output)
{
    const choice *attempt = &output->attempt;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return false;
    }
    snprintf(output->driver, sizeof output->driver, "%s", SDL_GetCurrentAudioDriver());
    if (strcmp(output->driver, "dummy") == 0) { // It is silent too, and runs 4% off true speed.
        SDL_SetError("SDL's dummy driver is selected");
        return false;
    }
    output->is_unhurried = strcmp(output->driver, "disk") == 0;
    bool exact = open_named(*attempt->device ? attempt->device : NULL, attempt->buffer_frames);
    output->is_open = exact || (*attempt->device && open_named(NULL, attempt->buffer_frames));
    if (output->is_open) {
        Mix_HookMusic(feed_device, output);
    }
    snprintf(output->opened, sizeof output->opened, "%s", attempt->device);
    if (!exact || !*attempt->device) {
        name_default(output->opened, sizeof output->opened);
    }
    return exact;
}

static void end_attempt(nf_output *output)
{
    SDL_TLSCleanup(); // SDL keeps an error message for each thread, and did not start this one.
    output->attempted = true;
}

static void shut(void *output)
{
    close_device(output);
    end_attempt(output);
}

static void reopen(void *output)
{
    close_device(output);
    open_device(output);
    end_attempt(output);
}

static void start_opener(nf_output *output, void (*job)(void *output))
{
    output->attempt = output->wanted;
    output->attempted = output->changed = false;
    output->opener = nf_thread_start(job, output);
}

static void join_opener(nf_output *output)
{
    nf_thread_join(output->opener);
    output->opener = NULL;
}

static void settle(nf_output *output)
{
    join_opener(output);
    output->since_us = nf_wall_us();
    output->removed = false;
    snprintf(output->playing, sizeof output->playing, "%s", output->is_open ? output->opened : "");
    if (output->is_open) {
        // While a sound server restarts, SDL would otherwise go round it to the bare hardware.
        SDL_SetHint("SDL_AUDIODRIVER", output->driver);
    }
    entitle(output, output->is_open ? DEVICE : SILENCE);
}

// ---- The interface

nf_output *nf_output_open(nf_mixer *mixer, const char *device, int buffer_frames,
                          nf_problems *problems)
{
    nf_output *output = NF_NEW(nf_output);
    output->mixer = mixer;
    atomic_flag_clear(&output->busy);
    SDL_SetHint(SDL_HINT_THREAD_FORCE_REALTIME_TIME_CRITICAL, "1");
    // Where SDL itself must resample for the hardware, only this keeps it from drifting.
    SDL_SetHint(SDL_HINT_AUDIO_RESAMPLING_MODE, "fast");
    nf_output_choose(output, device, buffer_frames);
    output->attempt = output->wanted;
    output->changed = false;
    bool exact = open_device(output);
    if (!output->is_open) {
        nf_warn(problems, NULL, "no sound device (%s); playing silently on the system clock",
                SDL_GetError());
    } else if (!exact) {
        nf_warn(problems, NULL, "the sound device \"%s\" is not there; using the default", device);
    }
    settle(output);
    return output;
}

static bool await_opener(nf_output *output)
{
    for (int64_t until_us = nf_wall_us() + NF_SECOND; !output->attempted; nf_sleep(NF_MS)) {
        if (nf_wall_us() > until_us) {
            nf_thread_abandon(output->opener);
            return false;
        }
    }
    nf_thread_join(output->opener);
    return true;
}

bool nf_output_close(nf_output *output)
{
    entitle(output, NOBODY);
    if (output->opener && !await_opener(output)) {
        return false;
    }
    start_opener(output, shut);
    if (!await_opener(output)) {
        return false;
    }
    free(output);
    return true;
}

void nf_output_choose(nf_output *output, const char *device, int buffer_frames)
{
    choice *wanted = &output->wanted;
    if (wanted->buffer_frames != buffer_frames || strcmp(wanted->device, device) != 0) {
        snprintf(wanted->device, sizeof wanted->device, "%s", device);
        wanted->buffer_frames = buffer_frames;
        output->changed = true;
    }
}

void nf_output_device_removed(nf_output *output)
{
    output->removed = true;
}

void nf_output_rest(nf_output *output, bool rests)
{
    output->rests = rests;
}

static bool has_failed(const nf_output *output, int64_t now_us)
{
    int64_t heard_us =
        NF_MAX(nf_mixer_last_render_us(output->mixer), output->since_us + WARM_UP_US);
    return output->entitled == DEVICE && (output->removed || now_us - heard_us > STALL_US);
}

static nf_output_news take_up_attempt(nf_output *output, bool may_switch)
{
    if (output->sleep == ASLEEP) {
        join_opener(output);
        entitle(output, NOBODY);
        return NF_OUTPUT_UNCHANGED;
    }
    if (output->is_open && !may_switch) {
        return NF_OUTPUT_READY;
    }
    const bool was_waking = output->sleep == WAKING;
    output->sleep = AWAKE;
    output->lost = (output->lost || was_waking) && !output->is_open;
    settle(output);
    return output->is_open ? NF_OUTPUT_BACK : was_waking ? NF_OUTPUT_LOST : NF_OUTPUT_UNCHANGED;
}

static void follow_wishes(nf_output *output, bool may_switch, int64_t now_us)
{
    const bool retries = output->lost && now_us - output->since_us >= RETRY_US;
    if (output->rests && output->entitled == DEVICE) {
        output->sleep = ASLEEP;
        entitle(output, SILENCE);
        start_opener(output, shut);
    } else if (output->sleep == ASLEEP ? !output->rests
                                       : retries || (output->changed && may_switch)) {
        output->sleep = output->sleep == ASLEEP ? WAKING : AWAKE;
        entitle(output, SILENCE);
        start_opener(output, reopen);
    }
}

nf_output_news nf_output_poll(nf_output *output, bool may_switch)
{
    const int64_t now_us = nf_wall_us();
    if (has_failed(output, now_us)) {
        output->lost = true;
        output->since_us = now_us - RETRY_US;
        entitle(output, SILENCE);
        return NF_OUTPUT_LOST;
    }
    if (output->opener && output->attempted) {
        return take_up_attempt(output, may_switch);
    }
    if (!output->opener) {
        follow_wishes(output, may_switch, now_us);
    }
    return NF_OUTPUT_UNCHANGED;
}

const char *nf_output_device(const nf_output *output)
{
    return output->playing;
}

bool nf_output_is_lost(const nf_output *output)
{
    return output->lost;
}

bool nf_output_is_resting(const nf_output *output)
{
    return output->sleep != AWAKE;
}

void nf_output_list(const nf_output *output, nf_strings *out)
{
    int count = output->opener || !output->is_open ? 0 : SDL_GetNumAudioDevices(0);
    for (int i = 0; i < count; i++) {
        const char *name = SDL_GetAudioDeviceName(i, 0);
        if (name) {
            NF_PUSH(*out, nf_string_copy(name));
        }
    }
}
