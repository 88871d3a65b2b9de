#include "screens/app/sound_service.h"

#include "platform/audio/low_latency_output.h"

#define OPENING_WAIT_US (250 * NF_MS) // Most devices are open by then, before the first frame.

static nf_output_request output_request(const nf_settings *settings)
{
    nf_output_request request =
        nf_output_request_for(settings->audio_device, (int)settings->values[NF_SET_AUDIO_BUFFER]);
    request.low_latency = settings->values[NF_SET_LOW_LATENCY] && nf_low_latency_output_exists();
    return request;
}

void nf_sound_service_open(nf_sound_service *sound, const char *home, const nf_settings *settings,
                           const nf_clock *clock, nf_problems *problems)
{
    *sound = (nf_sound_service){.mixer = nf_mixer_create(),
                                .loudness = nf_loudness_cache_open(home),
                                .volume = NF_SET_MUSIC_VOLUME,
                                .settings = settings};
    sound->device = clock->is_manual ? nf_audio_device_open_manual(sound->mixer, clock)
                                     : nf_audio_device_open(sound->mixer, output_request(settings),
                                                            OPENING_WAIT_US, problems);
}

bool nf_sound_service_close(nf_sound_service *sound)
{
    nf_loudness_cache_close(sound->loudness);
    if (!nf_audio_device_close(sound->device)) {
        return false;
    }
    nf_mixer_destroy(sound->mixer);
    return true;
}

// Squared, so that equal steps of a slider sound about equal.
static float gain_of(const nf_sound_service *sound, nf_setting volume)
{
    const double *values = sound->settings->values;
    const double share = values[NF_SET_MASTER_VOLUME] / 100 * values[volume] / 100;
    return (float)(share * share);
}

void nf_sound_service_update(nf_sound_service *sound)
{
    const double *values = sound->settings->values;
    nf_loudness_cache_update(sound->loudness);
    const float level = values[NF_SET_EVEN_LOUDNESS] ? nf_loudness_cache_gain(sound->loudness) : 1;
    nf_mixer_set_gain(sound->mixer, gain_of(sound, sound->volume) * level);
    nf_mixer_set_tick_gain(sound->mixer, gain_of(sound, NF_SET_TICK_VOLUME));
    nf_audio_device_select(sound->device, output_request(sound->settings));
}

void nf_sound_service_play_menu_sound(nf_sound_service *sound, nf_menu_sound_kind kind)
{
    nf_mixer_play_menu_sound(sound->mixer, kind, gain_of(sound, NF_SET_MENU_VOLUME));
}

nf_offsets nf_offsets_from_settings(const nf_settings *settings)
{
    const double *ms = settings->values;
    return (nf_offsets){.audio_us = llround(ms[NF_SET_AUDIO_OFFSET] * NF_MS),
                        .visual_us = llround(ms[NF_SET_VISUAL_OFFSET] * NF_MS),
                        .song_us =
                            llround((ms[NF_SET_SONG_OFFSET] + ms[NF_SET_PACK_OFFSET]) * NF_MS)};
}
