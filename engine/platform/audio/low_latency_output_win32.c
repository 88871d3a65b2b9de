// COM's objects last only while a thread that started COM does, and the threads that open and close
// an output are short-lived. So one thread owns the device for as long as it is open.
#include "platform/audio/low_latency_output.h"

#include "base/memory.h"
#include "os/thread.h"
#include "platform/audio/win32/wasapi_stream.h"

#include <SDL.h>
#include <stdatomic.h>

#define DEFAULT_CHECK_US (500 * NF_MS)

struct nf_low_latency_output {
    nf_output *output;
    nf_output_request request;
    nf_thread *owner;
    nf_wakeup *wakes_opener, *wakes_owner;
    atomic_bool has_tried, closing;
};

bool nf_low_latency_output_exists(void)
{
    return true;
}

// It has a name of its own, because its delay differs and audio offsets go by name.
static void describe(nf_output *output, IMMDevice *endpoint)
{
    char *name = nf_endpoint_name(endpoint);
    snprintf(output->name, sizeof output->name, "%.240s (low latency)", name);
    free(name);
}

// It ends early if it is on the default device and the player picks another default. The silence
// that follows counts as a lost device, which is reopened.
static void play_until_closed(nf_low_latency_output *self, IMMDeviceEnumerator *endpoints)
{
    nf_output *output = self->output;
    const char *name = self->request.name;
    IMMDevice *named = *name ? nf_endpoint_named(endpoints, name) : NULL;
    IMMDevice *endpoint = named ? named : nf_endpoint_default(endpoints);
    nf_wasapi_stream *stream =
        endpoint ? nf_wasapi_stream_open(endpoint, output, self->request.accepts_usual_period)
                 : NULL;
    if (stream) {
        describe(output, endpoint);
        output->is_fallback = *name && !named;
        output->is_open = true;
        self->has_tried = true;
        nf_wakeup_signal(self->wakes_opener);
    }
    while (stream && !self->closing && (named || nf_endpoint_is_default(endpoints, endpoint))) {
        nf_wakeup_wait(self->wakes_owner, DEFAULT_CHECK_US);
    }
    nf_wasapi_stream_close(stream);
    NF_RELEASE(endpoint);
}

static void own_device(void *context)
{
    nf_low_latency_output *self = context;
    CoInitializeEx(NULL, COINIT_MULTITHREADED);
    IMMDeviceEnumerator *endpoints = nf_endpoints_open();
    if (endpoints) {
        play_until_closed(self, endpoints);
        IMMDeviceEnumerator_Release(endpoints);
    }
    CoUninitialize();
    self->has_tried = true;
    nf_wakeup_signal(self->wakes_opener);
}

void nf_low_latency_output_open(nf_output *output, const nf_output_request *request)
{
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0 ||
        strcmp(SDL_GetCurrentAudioDriver(), "wasapi") != 0) {
        snprintf(output->refusal, sizeof output->refusal, "SDL's audio driver is not WASAPI");
        return;
    }
    snprintf(output->driver, sizeof output->driver, "wasapi");
    output->is_offline = false;
    nf_low_latency_output *self = output->low_latency = NF_NEW(nf_low_latency_output);
    self->output = output;
    self->request = *request;
    self->wakes_opener = nf_wakeup_create();
    self->wakes_owner = nf_wakeup_create();
    self->owner = nf_thread_start(own_device, self);
    while (!self->has_tried) {
        nf_wakeup_wait(self->wakes_opener, NF_SECOND);
    }
    if (!output->is_open) {
        nf_low_latency_output_close(output);
    }
}

void nf_low_latency_output_close(nf_output *output)
{
    nf_low_latency_output *self = output->low_latency;
    if (!self) {
        return;
    }
    self->closing = true;
    nf_wakeup_signal(self->wakes_owner);
    nf_thread_join(self->owner);
    nf_wakeup_destroy(self->wakes_opener);
    nf_wakeup_destroy(self->wakes_owner);
    free(self);
    output->low_latency = NULL;
    output->is_open = false;
}
