#include "platform/audio/audio_device.h"

#include "os/clock.h"
#include "os/thread.h"
#include "platform/audio/low_latency_output.h"

#include <SDL.h>
#include <stdatomic.h>

enum { SILENT_FRAMES = 480 };
#define SILENT_PERIOD_US (SILENT_FRAMES * NF_SECOND / NF_MIX_RATE)
#define STALL_US (400 * NF_MS)
#define WARM_UP_US (3 * NF_SECOND) // A sleeping device can take this long to get going.
#define RETRY_US NF_SECOND

typedef enum renderer_kind { NOBODY, DEVICE, SILENCE } renderer_kind;

struct nf_audio_device {
    nf_mixer *mixer;
    const nf_clock *manual_clock; // NULL unless polling renders.
    int64_t manual_due_us;

    // Which thread should render. Around a change both may try, and `busy` lets only one in.
    _Atomic renderer_kind renderer;
    atomic_flag busy;
    renderer_kind previous;
    nf_thread *silent_thread;

    nf_output_request wanted;
    bool changed, lost, removed;
    bool wants_suspend;
    enum { ACTIVE, SUSPENDED, RESUMING } power;
    enum { STARTING, OVERDUE, STARTED } start; // The first opening.
    int64_t opened_us;                         // Of the last attempt to open.
    char name_in_use[256];
    double buffers_held;
    bool is_low_latency;
    char refusal[sizeof(((nf_output *)NULL)->refusal)];

    nf_thread *opener; // While it runs, it owns the rest.
    atomic_bool attempted;
    nf_output_request attempt;
    nf_output output;
};

static void render(nf_audio_device *device, renderer_kind who, nf_frame *out, size_t count,
                   int64_t wall_us, int64_t ahead_us)
{
    if (device->renderer != who || atomic_flag_test_and_set(&device->busy)) {
        return;
    }
    if (device->previous != who) {
        device->previous = who;
        nf_mixer_reset_clock(device->mixer);
        if (who == DEVICE && !device->output.is_offline) {
            nf_thread_set_realtime();
        }
    }
    if (who == DEVICE && device->output.is_offline) {
        nf_mixer_wait_for(device->mixer, count);
    }
    nf_mixer_set_render_ahead(device->mixer, ahead_us);
    nf_mixer_render(device->mixer, out, count, wall_us + ahead_us);
    atomic_flag_clear(&device->busy);
}

static void device_callback(void *device, nf_frame *out, size_t count, int64_t ahead_us)
{
    render(device, DEVICE, out, count, nf_wall_us(), ahead_us);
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
        render(device, SILENCE, discarded, SILENT_FRAMES, due_us, 0);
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

// ---- The thread that opens and closes

static void end_attempt(nf_audio_device *device)
{
    device->attempted = true;
}

static void close_output(nf_output *output)
{
    nf_low_latency_output_close(output);
    nf_sdl_output_close(output);
}

static void open_output(nf_output *output, const nf_output_request *request)
{
    *output->refusal = '\0';
    if (request->low_latency) {
        nf_low_latency_output_open(output, request);
        if (output->is_open) {
            return;
        }
        close_output(output);
    }
    nf_sdl_output_open(output, request);
}

static void run_close(void *context)
{
    nf_audio_device *device = context;
    close_output(&device->output);
    end_attempt(device);
}

static void run_reopen(void *context)
{
    nf_audio_device *device = context;
    close_output(&device->output);
    open_output(&device->output, &device->attempt);
    end_attempt(device);
}

static void start_opener(nf_audio_device *device, void (*job)(void *device))
{
    device->attempt = device->wanted;
    device->attempted = device->changed = false;
    nf_thread_set_exit_hook(SDL_TLSCleanup);
    device->opener = nf_thread_start(job, device);
}

static void join_opener(nf_audio_device *device)
{
    nf_thread_join(device->opener);
    device->opener = NULL;
}

static bool wait_for_opener(const nf_audio_device *device, int64_t wait_us)
{
    for (int64_t until_us = nf_wall_us() + wait_us;
         !device->attempted && nf_wall_us() < until_us;) {
        nf_sleep(NF_MS);
    }
    return device->attempted;
}

static void report_opening(const nf_audio_device *device, nf_problems *problems)
{
    if (!device->output.is_open) {
        nf_warn(problems, NULL, "no sound device (%s); playing silently on the system clock",
                device->output.error);
    } else if (device->output.is_fallback) {
        nf_warn(problems, NULL, "the sound device \"%s\" is not there; using the default",
                device->attempt.name);
    }
}

// Each refusal is reported once, not whenever the device wakes.
static void note_latency(nf_audio_device *device, nf_problems *problems)
{
    const nf_output *output = &device->output;
    device->is_low_latency = output->low_latency != NULL;
    if (!output->is_open || strcmp(output->refusal, device->refusal) == 0) {
        return;
    }
    memcpy(device->refusal, output->refusal, sizeof device->refusal);
    if (*device->refusal) {
        nf_warn(problems, NULL, "no low-latency sound (%s); using the usual output",
                device->refusal);
    }
}

static void finish_opening(nf_audio_device *device, nf_problems *problems)
{
    const nf_output *output = &device->output;
    join_opener(device);
    if (device->start == STARTING || (output->is_open && output->is_fallback)) {
        report_opening(device, problems);
    }
    note_latency(device, problems);
    device->start = STARTED;
    device->opened_us = nf_wall_us();
    device->removed = false;
    snprintf(device->name_in_use, sizeof device->name_in_use, "%s",
             output->is_open ? output->name : "");
    if (output->is_open) {
        nf_sdl_output_pin_driver(output);
        device->buffers_held = nf_sdl_output_buffers_held(output->driver);
    }
    set_renderer(device, output->is_open ? DEVICE : SILENCE);
}

static void warn_if_overdue(nf_audio_device *device, nf_problems *problems)
{
    if (device->start == STARTING && nf_wall_us() - device->opened_us >= NF_AUDIO_DEADLINE_US) {
        device->start = OVERDUE;
        nf_warn(
            problems, NULL,
            "the sound system does not answer, or has no output; playing silently until it does");
    }
}

// ---- The interface

nf_output_request nf_output_request_for(const char *name, int buffer_frames)
{
    nf_output_request request = {.buffer_frames = buffer_frames};
    snprintf(request.name, sizeof request.name, "%s", name);
    return request;
}

nf_audio_device *nf_audio_device_open(nf_mixer *mixer, nf_output_request request, int64_t wait_us,
                                      nf_problems *problems)
{
    nf_audio_device *device = NF_NEW(nf_audio_device);
    device->mixer = mixer;
    device->wanted = request;
    device->output = (nf_output){device_callback, .context = device};
    device->opened_us = nf_wall_us();
    atomic_flag_clear(&device->busy);
    start_opener(device, run_reopen);
    if (wait_for_opener(device, wait_us)) {
        finish_opening(device, problems);
    } else {
        set_renderer(device, SILENCE);
        warn_if_overdue(device, problems);
    }
    return device;
}

nf_audio_device *nf_audio_device_open_manual(nf_mixer *mixer, const nf_clock *clock)
{
    nf_audio_device *device = NF_NEW(nf_audio_device);
    device->mixer = mixer;
    device->manual_clock = clock;
    device->start = STARTED;
    device->buffers_held = 1;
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

static bool join_or_abandon_opener(nf_audio_device *device)
{
    const bool has_ended = wait_for_opener(device, NF_SECOND);
    (has_ended ? nf_thread_join : nf_thread_detach)(device->opener);
    return has_ended;
}

bool nf_audio_device_close(nf_audio_device *device)
{
    set_renderer(device, NOBODY);
    if (device->opener && !join_or_abandon_opener(device)) {
        return false;
    }
    start_opener(device, run_close);
    if (!join_or_abandon_opener(device)) {
        return false;
    }
    free(device);
    return true;
}

void nf_audio_device_select(nf_audio_device *device, nf_output_request request)
{
    const nf_output_request *old = &device->wanted;
    device->changed |= old->buffer_frames != request.buffer_frames ||
                       old->low_latency != request.low_latency ||
                       strcmp(old->name, request.name) != 0;
    device->wanted = request;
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

static nf_audio_device_change collect_opener(nf_audio_device *device, bool may_switch,
                                             nf_problems *problems)
{
    if (device->power == SUSPENDED) {
        join_opener(device);
        set_renderer(device, NOBODY);
        return NF_AUDIO_DEVICE_UNCHANGED;
    }
    if (device->output.is_open && !may_switch) {
        return NF_AUDIO_DEVICE_READY;
    }
    device->power = ACTIVE;
    // Only a machine that said at once that it has no device is not asked again.
    const bool was_lost = device->lost;
    device->lost = !device->output.is_open && device->start != STARTING;
    finish_opening(device, problems);
    if (device->output.is_open) {
        return NF_AUDIO_DEVICE_BACK;
    }
    return device->lost && !was_lost ? NF_AUDIO_DEVICE_LOST : NF_AUDIO_DEVICE_UNCHANGED;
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

nf_audio_device_change nf_audio_device_poll(nf_audio_device *device, bool may_switch,
                                            nf_problems *problems)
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
        return collect_opener(device, may_switch, problems);
    }
    warn_if_overdue(device, problems);
    if (!device->opener) {
        start_opener_if_needed(device, may_switch, now_us);
    }
    return NF_AUDIO_DEVICE_UNCHANGED;
}

const char *nf_audio_device_name(const nf_audio_device *device)
{
    return device->name_in_use;
}

bool nf_audio_device_is_low_latency(const nf_audio_device *device)
{
    return device->is_low_latency;
}

const char *nf_audio_device_low_latency_refusal(const nf_audio_device *device)
{
    return device->refusal;
}

bool nf_audio_device_is_lost(const nf_audio_device *device)
{
    return device->lost;
}

bool nf_audio_device_is_pending(const nf_audio_device *device)
{
    return device->power != ACTIVE || device->start == STARTING;
}

double nf_audio_device_buffer_delay_ms(const nf_audio_device *device, int buffer_frames)
{
    return device->buffers_held * buffer_frames * 1000 / NF_MIX_RATE;
}

void nf_audio_device_list(const nf_audio_device *device, nf_strings *out)
{
    int count = device->opener || !device->output.is_open ? 0 : SDL_GetNumAudioDevices(0);
    for (int i = 0; i < count; i++) {
        const char *name = SDL_GetAudioDeviceName(i, 0);
        if (name) {
            NF_PUSH(*out, nf_string_copy(name));
        }
    }
}
