// notefall-sdl: the game's song clock, mixer and audio device behind one public handle.
#include "notefall/sdl.h"

#include "api/internal.h"
#include "gameplay/song_audio.h"
#include "gameplay/song_clock.h"
#include "notefall/version.h"
#include "os/c_locale.h"
#include "platform/audio/audio_device.h"
#include "platform/input/key_timestamps.h"

#include <SDL_mixer.h>
#include <stdlib.h>
#include <string.h>

enum { MIN_BUFFER_FRAMES = 64, DEFAULT_BUFFER_FRAMES = 512, MAX_BUFFER_FRAMES = 8192 };
#define MAX_OFFSET_US (10 * NF_SECOND)

struct notefall_clock {
    nf_song_clock song;
    nf_audio_device *device;
    atomic_bool device_was_removed;
    nf_key_timestamps *timestamps;
    int64_t key_wall_us;   // Of the last event that was asked about.
    const nf_chart *chart; // NULL until one is loaded.
    nf_song_audio audio;
    nf_text warnings;
};

// ---- The device

static int watch_for_removal(void *context, SDL_Event *event)
{
    notefall_clock *clock = context;
    if (event->type == SDL_AUDIODEVICEREMOVED && !event->adevice.iscapture &&
        event->adevice.which != 0) {
        clock->device_was_removed = true;
    }
    return 1;
}

static bool can_open(int buffer_frames, nf_problems *problems)
{
    // The two libraries share the layout of a chart, which may change between versions.
    if (strcmp(notefall_version(), NOTEFALL_VERSION) != 0) {
        return nf_fail(problems, NULL,
                       "notefall-sdl " NOTEFALL_VERSION
                       " needs the same version of libnotefall, not %s",
                       notefall_version());
    }
    if (buffer_frames < MIN_BUFFER_FRAMES || buffer_frames > MAX_BUFFER_FRAMES) {
        return nf_fail(problems, NULL, "the buffer must be from %d to %d frames, not %d",
                       MIN_BUFFER_FRAMES, MAX_BUFFER_FRAMES, buffer_frames);
    }
    return !Mix_QuerySpec(NULL, NULL, NULL) ||
           nf_fail(problems, NULL, "SDL2_mixer's audio device is open already");
}

notefall_clock *notefall_clock_open(SDL_Window *window, const char *device, int buffer_frames,
                                    notefall_error **error)
{
    nf_problems problems = {0};
    notefall_clock *clock = NULL;
    buffer_frames = buffer_frames ? buffer_frames : DEFAULT_BUFFER_FRAMES;
    if (can_open(buffer_frames, &problems)) {
        SDL_InitSubSystem(SDL_INIT_EVENTS); // Or reopening the device could drop the watches.
        clock = NF_NEW(notefall_clock);
        clock->song = nf_song_clock_make(nf_mixer_create());
        clock->device = nf_audio_device_open(
            clock->song.mixer, nf_output_request_for(device ? device : "", buffer_frames),
            NF_AUDIO_DEADLINE_US, &problems);
        clock->timestamps = nf_key_timestamps_open(window);
        clock->warnings = nf_api_describe(&problems);
        SDL_AddEventWatch(watch_for_removal, clock);
    }
    nf_api_finish(clock != NULL, &problems, error);
    return clock;
}

void notefall_clock_close(notefall_clock *clock)
{
    if (!clock) {
        return;
    }
    SDL_DelEventWatch(watch_for_removal, clock);
    nf_key_timestamps_close(clock->timestamps);
    if (nf_audio_device_close(clock->device)) { // Else a stuck device may still use the mixer.
        nf_mixer_destroy(clock->song.mixer);
        SDL_QuitSubSystem(SDL_INIT_EVENTS);
    }
    nf_song_clock_free(&clock->song);
    nf_song_audio_free(&clock->audio);
    free(clock->warnings.items);
    free(clock);
}

const char *notefall_clock_warnings(const notefall_clock *clock)
{
    return clock->warnings.items;
}

static bool is_offset(int64_t us)
{
    return us >= -MAX_OFFSET_US && us <= MAX_OFFSET_US;
}

bool notefall_clock_set_offsets(notefall_clock *clock, int64_t audio_us, int64_t visual_us)
{
    if (!is_offset(audio_us) || !is_offset(visual_us)) {
        return false;
    }
    clock->song.offsets = (nf_offsets){.audio_us = audio_us, .visual_us = visual_us};
    return true;
}

bool notefall_clock_set_volume(notefall_clock *clock, double gain)
{
    if (!(gain >= 0 && gain <= 1)) {
        return false;
    }
    nf_mixer_set_gain(clock->song.mixer, (float)gain);
    return true;
}

// ---- The song

static bool load(notefall_clock *clock, const notefall_chart *chart, double rate, unsigned flags,
                 nf_problems *problems)
{
    if (!chart) {
        return nf_fail(problems, NULL, "there is no such chart");
    }
    if (flags & ~(unsigned)(NOTEFALL_LOAD_KEEP_PITCH | NOTEFALL_LOAD_AUTO_KEYSOUNDS)) {
        return nf_fail(problems, NULL, "%u is not a set of load flags", flags);
    }
    const nf_song_audio_spec spec = {.chart = chart->inner,
                                     .chart_path = chart->path,
                                     .name = chart->path,
                                     .rate = nf_api_rate(rate),
                                     .keeps_pitch = flags & NOTEFALL_LOAD_KEEP_PITCH};
    nf_song_audio audio = {0};
    if (!nf_api_check_rate(rate, problems) ||
        !nf_song_audio_load(&spec, &(nf_progress){0}, &audio, problems)) {
        nf_song_audio_free(&audio);
        return false;
    }
    nf_track_spec track = nf_song_audio_track(&audio, &spec);
    track.with_keysounds = flags & NOTEFALL_LOAD_AUTO_KEYSOUNDS;
    notefall_clock_pause(clock);
    nf_song_clock_set_track(&clock->song, track);
    nf_song_clock_set_time(&clock->song, 0);
    nf_song_audio_free(&clock->audio);
    clock->audio = audio;
    clock->chart = chart->inner;
    free(clock->warnings.items);
    clock->warnings = nf_api_describe(problems);
    return true;
}

bool notefall_clock_load(notefall_clock *clock, const notefall_chart *chart, double rate,
                         unsigned flags, notefall_error **error)
{
    nf_locale *locale = nf_c_locale_enter();
    nf_problems problems = {0};
    const bool ok = load(clock, chart, rate, flags, &problems);
    nf_c_locale_leave(locale);
    return nf_api_finish(ok, &problems, error);
}

bool notefall_clock_seek(notefall_clock *clock, int64_t time_us, notefall_error **error)
{
    nf_problems problems = {0};
    bool ok = nf_api_is_time(time_us) || nf_fail(&problems, NULL, "the time is out of range");
    if (ok && clock->song.is_running) {
        ok = nf_song_clock_seek(&clock->song, time_us, &problems);
    } else if (ok) {
        nf_song_clock_set_time(&clock->song, time_us);
    }
    return nf_api_finish(ok, &problems, error);
}

bool notefall_clock_play(notefall_clock *clock, notefall_error **error)
{
    nf_problems problems = {0};
    const bool ok =
        clock->song.is_running || nf_song_clock_seek(&clock->song, clock->song.now_us, &problems);
    return nf_api_finish(ok, &problems, error);
}

void notefall_clock_pause(notefall_clock *clock)
{
    const int64_t wall_us = nf_wall_us();
    nf_song_clock_update(&clock->song, wall_us);
    nf_song_clock_pause(&clock->song, wall_us, NF_QUICK_FADE_US);
}

bool notefall_clock_is_playing(const notefall_clock *clock)
{
    return clock->song.is_running;
}

bool notefall_clock_sound_note(notefall_clock *clock, int note)
{
    if (!clock->chart || !nf_api_is_index(note, clock->chart->notes.count)) {
        return false;
    }
    const nf_note *hit = &clock->chart->notes.items[note];
    nf_song_clock_play_keysounds(&clock->song, hit->lane, hit->start.us, true, clock->key_wall_us);
    return true;
}

bool notefall_clock_sound_lane(notefall_clock *clock, int lane, int64_t time_us)
{
    if (!clock->chart || !nf_api_is_index(lane, (size_t)clock->chart->keys) ||
        !nf_api_is_time(time_us)) {
        return false;
    }
    nf_song_clock_play_keysounds(&clock->song, lane, time_us, false, clock->key_wall_us);
    return true;
}

// ---- The time

int64_t notefall_clock_event_time(notefall_clock *clock, const SDL_Event *event)
{
    clock->key_wall_us = nf_key_timestamps_get(clock->timestamps, event);
    return nf_song_clock_time_at(&clock->song, clock->key_wall_us);
}

void notefall_clock_update(notefall_clock *clock)
{
    if (atomic_exchange(&clock->device_was_removed, false)) {
        nf_audio_device_on_removed(clock->device);
    }
    const nf_audio_device_change change =
        nf_audio_device_poll(clock->device, !clock->song.is_running, NULL);
    if (change == NF_AUDIO_DEVICE_LOST) {
        notefall_clock_pause(clock);
    }
    nf_key_timestamps_update(clock->timestamps);
    nf_mixer_free_finished(clock->song.mixer);
    nf_song_clock_update(&clock->song, nf_wall_us());
}

int64_t notefall_clock_judge_time(const notefall_clock *clock)
{
    return clock->song.now_us - nf_song_clock_scale(&clock->song, NF_MISS_DELAY_US);
}

int64_t notefall_clock_draw_time(const notefall_clock *clock)
{
    return nf_song_clock_draw_time(&clock->song);
}
