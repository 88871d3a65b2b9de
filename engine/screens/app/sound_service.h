// The game's sound: the mixer, the audio device that it plays on, and the volumes.
#pragma once
#include "gameplay/song_clock.h"
#include "platform/audio/audio_device.h"
#include "screens/app/loudness_cache.h"
#include "store/settings/settings.h"

typedef struct nf_sound_service {
    nf_mixer *mixer;
    nf_audio_device *device;
    nf_loudness_cache *loudness;
    nf_setting volume; // Which volume setting the music plays at. Screens set it.
    const nf_settings *settings;
} nf_sound_service;

// Borrows `settings` and `clock`.
void nf_sound_service_open(nf_sound_service *sound, const char *home, const nf_settings *settings,
                           const nf_clock *clock, nf_problems *problems);
// False if the sound system is stuck: then leave SDL as it is, and just exit.
bool nf_sound_service_close(nf_sound_service *sound);

void nf_sound_service_update(nf_sound_service *sound); // Applies the settings. Once a frame.
void nf_sound_service_play_menu_sound(nf_sound_service *sound, nf_menu_sound_kind kind);

// The settings' offsets, for a song clock. The song's is its own plus its pack's.
nf_offsets nf_offsets_from_settings(const nf_settings *settings);
