#include <initguid.h> // As in endpoint.c.

#include "platform/audio/win32/wasapi_stream.h"

#include "base/memory.h"
#include "os/clock.h"
#include "os/thread.h"
#include "platform/audio/heard_time.h"

#include <audioclient.h>
#include <avrt.h>
#include <mmreg.h>
#include <stdatomic.h>
#include <stdio.h>

enum {
    TICKS_PER_US = 10,  // WASAPI counts time in 100 ns.
    PERIODS_QUEUED = 2, // One for the system's next pass, and one in case we wake late.
};

struct nf_wasapi_stream {
    const nf_output *output;
    IAudioClient3 *client;
    IAudioRenderClient *renderer;
    IAudioClock *clock;
    UINT64 clock_hz;
    UINT32 channels, period_frames, buffer_frames;
    HANDLE wants_sound;
    nf_thread *thread;
    atomic_bool closing;
    nf_frame *mixed; // One period.
    int64_t written_frames;
};

// ---- Rendering

static bool read_position(const nf_wasapi_stream *stream, nf_device_position *out)
{
    UINT32 queued = 0;
    UINT64 ticks = 0;
    UINT64 counter = 0;
    if (FAILED(IAudioClient3_GetCurrentPadding(stream->client, &queued)) ||
        FAILED(IAudioClock_GetPosition(stream->clock, &ticks, &counter))) {
        return false;
    }
    *out = (nf_device_position){ticks, stream->clock_hz, (int64_t)(counter / TICKS_PER_US), queued};
    return true;
}

// Front left and right come first in every layout of speakers.
static bool write_period(nf_wasapi_stream *stream)
{
    BYTE *bytes = NULL;
    if (FAILED(IAudioRenderClient_GetBuffer(stream->renderer, stream->period_frames, &bytes))) {
        return false;
    }
    const size_t frame_size = stream->channels * sizeof(float);
    memset(bytes, 0, stream->period_frames * frame_size);
    for (size_t i = 0; i < stream->period_frames; i++) {
        memcpy(bytes + i * frame_size, &stream->mixed[i], sizeof(nf_frame));
    }
    stream->written_frames += stream->period_frames;
    return SUCCEEDED(IAudioRenderClient_ReleaseBuffer(stream->renderer, stream->period_frames, 0));
}

// False if the device has failed.
static bool fill_queue(nf_wasapi_stream *stream)
{
    const int64_t most = NF_MIN(stream->buffer_frames, PERIODS_QUEUED * stream->period_frames);
    for (nf_device_position position; read_position(stream, &position);) {
        if (stream->closing || position.queued_frames + stream->period_frames > most) {
            return true;
        }
        memset(stream->mixed, 0, stream->period_frames * sizeof(nf_frame));
        stream->output->callback(
            stream->output->context, stream->mixed, stream->period_frames,
            nf_time_until_heard(&stream->written_frames, position, nf_wall_us()));
        if (!write_period(stream)) {
            break;
        }
    }
    return false;
}

static void render(void *context)
{
    nf_wasapi_stream *stream = context;
    CoInitializeEx(NULL, COINIT_MULTITHREADED);
    HANDLE task = AvSetMmThreadCharacteristicsW(L"Pro Audio", &(DWORD){0});
    do {
        WaitForSingleObject(stream->wants_sound, INFINITE);
    } while (!stream->closing && fill_queue(stream));
    if (task) {
        AvRevertMmThreadCharacteristics(task);
    }
    CoUninitialize();
}

// ---- Opening

static bool is_float(const WAVEFORMATEX *format)
{
    // The id of a subformat begins with the plain tag that it stands for.
    const unsigned long tag = format->wFormatTag == WAVE_FORMAT_EXTENSIBLE
                                  ? ((const WAVEFORMATEXTENSIBLE *)format)->SubFormat.Data1
                                  : format->wFormatTag;
    return tag == WAVE_FORMAT_IEEE_FLOAT && format->wBitsPerSample == 32;
}

static HRESULT initialize_at_smallest_period(nf_wasapi_stream *stream, const WAVEFORMATEX *format)
{
    UINT32 usual = 0;
    UINT32 step = 0;
    UINT32 largest = 0;
    const HRESULT result = IAudioClient3_GetSharedModeEnginePeriod(
        stream->client, format, &usual, &step, &stream->period_frames, &largest);
    return FAILED(result)
               ? result
               : IAudioClient3_InitializeSharedAudioStream(stream->client,
                                                           AUDCLNT_STREAMFLAGS_EVENTCALLBACK,
                                                           stream->period_frames, format, NULL);
}

static HRESULT initialize_at_usual_period(nf_wasapi_stream *stream, const WAVEFORMATEX *format)
{
    REFERENCE_TIME period = 0;
    IAudioClient3_GetDevicePeriod(stream->client, &period, NULL);
    stream->period_frames = (UINT32)(period / TICKS_PER_US * NF_MIX_RATE / NF_SECOND);
    return IAudioClient3_Initialize(stream->client, AUDCLNT_SHAREMODE_SHARED,
                                    AUDCLNT_STREAMFLAGS_EVENTCALLBACK, 0, 0, format, NULL);
}

// At a small period Windows converts nothing, so the device's own format has to suit the mixer.
static bool initialize(nf_wasapi_stream *stream, const WAVEFORMATEX *format, nf_output *output,
                       bool accepts_usual_period)
{
    if (format->nSamplesPerSec != NF_MIX_RATE) {
        snprintf(output->refusal, sizeof output->refusal,
                 "Windows has the device set to %lu Hz, not %d", format->nSamplesPerSec,
                 NF_MIX_RATE);
        return false;
    }
    if (format->nChannels < 2 || !is_float(format)) {
        snprintf(output->refusal, sizeof output->refusal, "the device %s",
                 format->nChannels < 2 ? "is mono" : "does not mix in floating point");
        return false;
    }
    stream->channels = format->nChannels;
    HRESULT result = initialize_at_smallest_period(stream, format);
    if (FAILED(result) && accepts_usual_period) {
        result = initialize_at_usual_period(stream, format);
    }
    if (FAILED(result)) {
        snprintf(output->refusal, sizeof output->refusal,
                 "the driver refuses a small period, with error 0x%08lX", (unsigned long)result);
    }
    return SUCCEEDED(result);
}

// It starts on a period of silence.
static bool start(nf_wasapi_stream *stream)
{
    IAudioClient3 *client = stream->client;
    stream->mixed = nf_alloc(stream->period_frames, sizeof(nf_frame));
    stream->wants_sound = CreateEventW(NULL, FALSE, FALSE, NULL);
    return stream->period_frames > 0 &&
           SUCCEEDED(IAudioClient3_SetEventHandle(client, stream->wants_sound)) &&
           SUCCEEDED(IAudioClient3_GetBufferSize(client, &stream->buffer_frames)) &&
           SUCCEEDED(IAudioClient3_GetService(client, &IID_IAudioRenderClient,
                                              (void **)&stream->renderer)) &&
           SUCCEEDED(IAudioClient3_GetService(client, &IID_IAudioClock, (void **)&stream->clock)) &&
           SUCCEEDED(IAudioClock_GetFrequency(stream->clock, &stream->clock_hz)) &&
           stream->clock_hz > 0 && write_period(stream) && SUCCEEDED(IAudioClient3_Start(client));
}

nf_wasapi_stream *nf_wasapi_stream_open(IMMDevice *endpoint, nf_output *output,
                                        bool accepts_usual_period)
{
    nf_wasapi_stream *stream = NF_NEW(nf_wasapi_stream);
    stream->output = output;
    WAVEFORMATEX *format = NULL;
    const bool is_playing =
        SUCCEEDED(IMMDevice_Activate(endpoint, &IID_IAudioClient3, CLSCTX_INPROC_SERVER, NULL,
                                     (void **)&stream->client)) &&
        SUCCEEDED(IAudioClient3_GetMixFormat(stream->client, &format)) &&
        initialize(stream, format, output, accepts_usual_period) && start(stream);
    CoTaskMemFree(format);
    if (is_playing) {
        stream->thread = nf_thread_start(render, stream);
        return stream;
    }
    if (!*output->refusal) {
        snprintf(output->refusal, sizeof output->refusal, "the device does not start");
    }
    nf_wasapi_stream_close(stream);
    return NULL;
}

void nf_wasapi_stream_close(nf_wasapi_stream *stream)
{
    if (!stream) {
        return;
    }
    if (stream->thread) {
        stream->closing = true;
        SetEvent(stream->wants_sound);
        nf_thread_join(stream->thread);
        IAudioClient3_Stop(stream->client);
    }
    NF_RELEASE(stream->clock);
    NF_RELEASE(stream->renderer);
    NF_RELEASE(stream->client);
    if (stream->wants_sound) {
        CloseHandle(stream->wants_sound);
    }
    free(stream->mixed);
    free(stream);
}
