#include "support/sound.h"

#define CLICK_RADIUS 0.002 // Seconds.

// Negative before the nearest click.
static double seconds_from_click(const click_track *track, double time)
{
    const double nearest = fmax(0, round((time - track->first) / track->every));
    return time - track->first - nearest * track->every;
}

// Adds any clicks to silent `samples`, which start at frame `first`.
static void add_clicks(const click_track *track, int64_t first, int count, float *samples)
{
    const double length = (double)count / track->rate;
    if (fabs(seconds_from_click(track, (double)first / track->rate)) > length + CLICK_RADIUS) {
        return;
    }
    for (int i = 0; i < count * track->channels; i++) {
        const int64_t frame = first + i / track->channels;
        const double x = seconds_from_click(track, (double)frame / track->rate);
        if (fabs(x) <= CLICK_RADIUS) {
            samples[i] = (float)(0.7 * cos(2 * M_PI * 3000 * x) * exp(-pow(x / 0.0004, 2)));
        }
    }
}

void write_clicks(click_track track)
{
    enum { CHUNK = 1024, MAX_CHANNELS = 8 };
    SF_INFO info = {.samplerate = track.rate, .channels = track.channels, .format = track.format};
    SNDFILE *file = sf_open(track.path, SFM_WRITE, &info);
    assert_non_null(file);
    // At its default quality, the Vorbis encoder itself moves a click by several samples.
    if (track.format == VORBIS) {
        sf_command(file, SFC_SET_VBR_ENCODING_QUALITY, &(double){1}, sizeof(double));
    }
    const int64_t frames = llround(track.seconds * track.rate);
    for (int64_t done = 0; done < frames; done += CHUNK) {
        float samples[CHUNK * MAX_CHANNELS] = {0};
        add_clicks(&track, done, CHUNK, samples);
        assert_true(sf_writef_float(file, samples, NF_MIN(CHUNK, frames - done)) > 0);
    }
    sf_close(file);
}

fake_device fake_device_open(void)
{
    // Eleven days of uptime: time must not lose precision on a machine that is left running.
    return (fake_device){.mixer = nf_mixer_create(), .wall_us = 1000000 * NF_SECOND};
}

void fake_device_close(fake_device *r)
{
    nf_mixer_destroy(r->mixer);
    free(r->clicks.items);
}

// A click is at the centre of its energy.
static void detect_click(fake_device *r, int frame)
{
    const float sample = r->last[frame].right;
    if (fabsf(sample) > 0.02F) {
        const double wall = nf_seconds(r->wall_us) + (double)frame / NF_MIX_RATE;
        r->energy += sample * sample;
        r->moment += (wall - r->moment) * sample * sample / r->energy;
        r->quiet = 0;
    } else if (r->energy > 0 && ++r->quiet > NF_MIX_RATE / 100) {
        NF_PUSH(r->clicks, r->moment);
        r->energy = r->moment = 0;
    }
}

void fake_device_run(fake_device *r, double seconds)
{
    for (int64_t until_us = r->wall_us + nf_us(seconds); r->wall_us < until_us;
         r->wall_us += 10 * NF_MS) {
        nf_mixer_wait_for(r->mixer, BUFFER_FRAMES);
        nf_mixer_render(r->mixer, r->last, BUFFER_FRAMES, r->wall_us);
        for (int i = 0; i < BUFFER_FRAMES; i++) {
            detect_click(r, i);
        }
        nf_mixer_free_finished(r->mixer);
    }
}

void fake_device_play(fake_device *r, nf_track_spec spec)
{
    nf_problems problems = {0};
    nf_music_stream *stream = nf_music_stream_create(&spec, &problems);
    if (!stream) {
        fail_msg("%s", take_problems(&problems).items);
    }
    nf_mixer_play(r->mixer, stream);
}
