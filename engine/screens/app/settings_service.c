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

static void save_song_offsets(nf_settings_service *settings, nf_library_db *db,
                              nf_problems *problems)
{
    for (int i = 0; i < NF_SONG_OFFSETS; i++) {
        const double ms = settings->current.values[NF_SET_SONG_OFFSET + i];
        double *saved_ms = &settings->previous.values[NF_SET_SONG_OFFSET + i];
        if (settings->offset_keys[i] && *saved_ms != ms) {
            *saved_ms = ms;
            nf_library_db_set_offset_ms(db, settings->offset_keys[i], ms, problems);
        }
    }
}

void nf_settings_service_update(nf_settings_service *settings, nf_library_db *db,
                                nf_problems *problems)
{
    save_song_offsets(settings, db, problems);
    if (nf_settings_copy_changes(&settings->previous, &settings->current, &settings->stored)) {
        settings->previous = settings->current;
        nf_settings_file_save(settings->file, &settings->stored);
    }
    nf_settings_file_poll(settings->file, problems);
}

void nf_settings_service_select_song(nf_settings_service *settings, nf_library_db *db,
                                     const char *chart_path, const char *title,
                                     nf_problems *problems)
{
    char *const keys[NF_SONG_OFFSETS] = {chart_path ? nf_song_key(chart_path, title) : NULL,
                                         chart_path ? nf_pack_key(chart_path) : NULL};
    save_song_offsets(settings, db, problems);
    for (int i = 0; i < NF_SONG_OFFSETS; i++) {
        const nf_setting offset = NF_SET_SONG_OFFSET + i;
        free(settings->offset_keys[i]);
        settings->offset_keys[i] = keys[i];
        nf_settings_set(&settings->current, offset,
                        keys[i] ? nf_library_db_offset_ms(db, keys[i]) : 0);
        settings->previous.values[offset] = settings->current.values[offset];
    }
}

static void swap_audio_offset(nf_settings *current, nf_library_db *db, const char *from_device,
                              const char *to_device, nf_problems *problems)
{
    char *old_key = nf_string_printf("device:%s", from_device);
    char *new_key = nf_string_printf("device:%s", to_device);
    nf_library_db_set_offset_ms(db, old_key, current->values[NF_SET_AUDIO_OFFSET], problems);
    nf_settings_set(current, NF_SET_AUDIO_OFFSET, nf_library_db_offset_ms(db, new_key));
    free(old_key);
    free(new_key);
}

bool nf_settings_service_select_device(nf_settings_service *settings, nf_library_db *db,
                                       const char *name, nf_problems *problems)
{
    if (!settings->device_name) {
        settings->device_name = nf_library_db_get_value(db, "device");
    }
    if (!*name || strcmp(name, settings->device_name) == 0) {
        return false;
    }
    const bool had_device = *settings->device_name != '\0';
    if (had_device) {
        swap_audio_offset(&settings->current, db, settings->device_name, name, problems);
    }
    free(settings->device_name);
    settings->device_name = nf_string_copy(name);
    nf_library_db_set_value(db, "device", name, problems);
    return had_device;
}
