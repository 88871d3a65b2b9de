#include "screens/app/settings_service.h"

#include "store/library/song_keys.h"

#include <stdlib.h>
#include <string.h>

void nf_settings_service_open(nf_settings_service *settings, const char *home, double speed,
                              int fps, nf_problems *problems)
{
    settings->file = nf_settings_file_open(home, &settings->stored, problems);
    settings->current = settings->stored;
    double *values = settings->current.values;
    values[NF_SET_SPEED] = speed ? speed : values[NF_SET_SPEED];
    values[NF_SET_FRAME_LIMIT] = fps ? fps : values[NF_SET_FRAME_LIMIT];
    settings->previous = settings->current;
}

void nf_settings_service_close(nf_settings_service *settings, nf_problems *problems)
{
    nf_settings_file_close(settings->file, problems);
    free(settings->device_name);
}

static void save_song_offsets(nf_settings_service *settings, nf_preferences *preferences)
{
    for (int i = 0; i < NF_SONG_OFFSETS; i++) {
        const double ms = settings->current.values[NF_SET_SONG_OFFSET + i];
        double *saved_ms = &settings->previous.values[NF_SET_SONG_OFFSET + i];
        if (settings->offset_keys[i] && *saved_ms != ms) {
            *saved_ms = ms;
            nf_preferences_set_offset_ms(preferences, settings->offset_keys[i], ms);
        }
    }
}

void nf_settings_service_update(nf_settings_service *settings, nf_preferences *preferences,
                                nf_problems *problems)
{
    save_song_offsets(settings, preferences);
    if (nf_settings_copy_changes(&settings->previous, &settings->current, &settings->stored)) {
        settings->previous = settings->current;
        nf_settings_file_save(settings->file, &settings->stored);
    }
    nf_settings_file_poll(settings->file, problems);
}

void nf_settings_service_select_song(nf_settings_service *settings, nf_preferences *preferences,
                                     const char *chart_path, const char *title)
{
    char *const keys[NF_SONG_OFFSETS] = {chart_path ? nf_song_key(chart_path, title) : NULL,
                                         chart_path ? nf_pack_key(chart_path) : NULL};
    save_song_offsets(settings, preferences);
    for (int i = 0; i < NF_SONG_OFFSETS; i++) {
        const nf_setting offset = NF_SET_SONG_OFFSET + i;
        free(settings->offset_keys[i]);
        settings->offset_keys[i] = keys[i];
        nf_settings_set(&settings->current, offset,
                        keys[i] ? nf_preferences_offset_ms(preferences, keys[i]) : 0);
        settings->previous.values[offset] = settings->current.values[offset];
    }
}

// An offset that changed in the same frame was set along with the buffer, as by a reset.
void nf_settings_service_follow_buffer(nf_settings_service *settings, nf_preferences *preferences,
                                       const nf_audio_device *device)
{
    const double *now = settings->current.values;
    const double *before = settings->previous.values;
    if (now[NF_SET_AUDIO_BUFFER] == before[NF_SET_AUDIO_BUFFER] ||
        now[NF_SET_AUDIO_OFFSET] != before[NF_SET_AUDIO_OFFSET]) {
        return;
    }
    const double later_ms =
        nf_audio_device_buffer_delay_ms(device, (int)now[NF_SET_AUDIO_BUFFER]) -
        nf_audio_device_buffer_delay_ms(device, (int)before[NF_SET_AUDIO_BUFFER]);
    nf_settings_set(&settings->current, NF_SET_AUDIO_OFFSET, now[NF_SET_AUDIO_OFFSET] + later_ms);
    NF_EACH (const nf_preference, offset, *nf_preferences_all(preferences, NF_PREF_OFFSET)) {
        if (nf_is_device_key(offset->key)) {
            nf_preferences_set(preferences, NF_PREF_OFFSET, offset->key, "", offset->ms + later_ms);
        }
    }
}

static void swap_audio_offset(nf_settings *current, nf_preferences *preferences,
                              const char *from_device, const char *to_device)
{
    char *old_key = nf_device_key(from_device);
    char *new_key = nf_device_key(to_device);
    nf_preferences_set_offset_ms(preferences, old_key, current->values[NF_SET_AUDIO_OFFSET]);
    nf_settings_set(current, NF_SET_AUDIO_OFFSET, nf_preferences_offset_ms(preferences, new_key));
    free(old_key);
    free(new_key);
}

bool nf_settings_service_select_device(nf_settings_service *settings, nf_preferences *preferences,
                                       const char *name)
{
    if (!settings->device_name) {
        settings->device_name = nf_string_copy(nf_preferences_value(preferences, "device"));
    }
    if (!*name || strcmp(name, settings->device_name) == 0) {
        return false;
    }
    const bool had_device = *settings->device_name != '\0';
    if (had_device) {
        swap_audio_offset(&settings->current, preferences, settings->device_name, name);
    }
    free(settings->device_name);
    settings->device_name = nf_string_copy(name);
    nf_preferences_set_value(preferences, "device", name);
    return had_device;
}
