// Saves the settings as they change. Most go to settings.json. The offsets of each song, pack and
// audio device are in library.db, and the settings hold only those that now apply.
#pragma once
#include "platform/audio/audio_device.h"
#include "store/library/preferences.h"
#include "store/settings/settings_file.h"

enum { NF_SONG_OFFSETS = NF_SET_PACK_OFFSET - NF_SET_SONG_OFFSET + 1 };

typedef struct nf_settings_service {
    nf_settings current;  // Screens change this.
    nf_settings previous; // `current` as of the last save.
    nf_settings stored;   // What the file is to hold, which leaves out this run's overrides.
    nf_settings_file *file;
    char *offset_keys[NF_SONG_OFFSETS]; // The song and the pack whose offsets are in `current`.
    char *device_name;                  // Likewise, the audio device.
} nf_settings_service;

// `speed` and `fps` override the settings for this run, unless they are 0.
void nf_settings_service_open(nf_settings_service *settings, const char *home, double speed,
                              int fps, nf_problems *problems);
void nf_settings_service_close(nf_settings_service *settings, nf_problems *problems);

// Saves whatever has changed. Once a frame.
void nf_settings_service_update(nf_settings_service *settings, nf_preferences *preferences,
                                nf_problems *problems);
// Loads this song's offset and its pack's. NULL is for no song.
void nf_settings_service_select_song(nf_settings_service *settings, nf_preferences *preferences,
                                     const char *chart_path, const char *title);
// Call before updating. If the buffer's size has changed since the last save, it moves every
// device's audio offset by the change in the sound's delay, so that calibration stays true.
void nf_settings_service_follow_buffer(nf_settings_service *settings, nf_preferences *preferences,
                                       const nf_audio_device *device);
// Loads this device's audio offset. Returns whether that replaced another device's.
bool nf_settings_service_select_device(nf_settings_service *settings, nf_preferences *preferences,
                                       const char *name);
