// The offsets in the settings are those of one song, one pack and one sound device. This swaps them
// with the others, which wait on the shelf.
#include "screens/app/app.h"

#include "store/library/song_keys.h"

void nf_app_select_song(nf_app *app, const char *chart_path, const char *title)
{
    nf_app_store_offsets(app);
    for (nf_setting setting = NF_SET_SONG_OFFSET; setting <= NF_SET_PACK_OFFSET; setting++) {
        char **key = &app->offset_keys[setting - NF_SET_SONG_OFFSET];
        free(*key);
        *key = !chart_path                     ? NULL
               : setting == NF_SET_SONG_OFFSET ? nf_song_key(chart_path, title)
                                               : nf_pack_key(chart_path);
        nf_settings_set(&app->settings, setting,
                        *key ? nf_library_db_offset_ms(app->library_db, *key) : 0);
        app->applied.values[setting] = app->settings.values[setting];
    }
}

void nf_app_store_offsets(nf_app *app)
{
    for (nf_setting setting = NF_SET_SONG_OFFSET; setting <= NF_SET_PACK_OFFSET; setting++) {
        const char *key = app->offset_keys[setting - NF_SET_SONG_OFFSET];
        if (key && app->applied.values[setting] != app->settings.values[setting]) {
            app->applied.values[setting] = app->settings.values[setting];
            nf_library_db_set_offset_ms(app->library_db, key, app->settings.values[setting],
                                        &app->problems);
        }
    }
}

static void swap_audio_offset(nf_app *app, const char *from_device, const char *to_device)
{
    char *old_key = nf_string_printf("device:%s", from_device);
    char *new_key = nf_string_printf("device:%s", to_device);
    nf_library_db_set_offset_ms(app->library_db, old_key, app->settings.values[NF_SET_AUDIO_OFFSET],
                                &app->problems);
    nf_settings_set(&app->settings, NF_SET_AUDIO_OFFSET,
                    nf_library_db_offset_ms(app->library_db, new_key));
    nf_app_notify(app, "Now playing on %s, whose audio offset is %g\u00A0ms", to_device,
                  app->settings.values[NF_SET_AUDIO_OFFSET]);
    free(old_key);
    free(new_key);
}

void nf_app_follow_device(nf_app *app)
{
    const char *playing = nf_audio_device_name(app->device);
    if (!app->offset_device) {
        app->offset_device = nf_library_db_get_value(app->library_db, "device");
    }
    if (*playing && strcmp(playing, app->offset_device) != 0) {
        if (*app->offset_device) {
            swap_audio_offset(app, app->offset_device, playing);
        }
        free(app->offset_device);
        app->offset_device = nf_string_copy(playing);
        nf_library_db_set_value(app->library_db, "device", playing, &app->problems);
    }
}
