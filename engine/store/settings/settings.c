#include "store/settings/settings.h"

#include "files/skin_folder.h"
#include "judge/judge.h"

#include <stdio.h>

static const nf_setting_spec specs[NF_SETTINGS] = {
    [NF_SET_SPEED] = {"scroll_speed", 1, NF_MIN_SPEED, NF_MAX_SPEED, 3, false},
    [NF_SET_LIFE_GAUGE] = {"life_gauge", 0, 0, 1, 0, true},
    [NF_SET_PACEMAKER] = {"show_pace", 0, 0, 1, 0, true},
    [NF_SET_RATE] = {"rate", 1, NF_MIN_RATE, NF_MAX_RATE, 2, false},
    [NF_SET_KEEP_PITCH] = {"keep_pitch", 0, 0, 1, 0, true},
    [NF_SET_MIRROR] = {"mirror", 0, 0, 1, 0, true},
    [NF_SET_SHUFFLE] = {"shuffle", 0, 0, 1, 0, true},
    [NF_SET_NO_HOLDS] = {"no_holds", 0, 0, 1, 0, true},
    [NF_SET_NO_MINES] = {"no_mines", 0, 0, 1, 0, true},
    [NF_SET_FAR_COVER] = {"far_cover", 0, 0, 80, 0, false},
    [NF_SET_NEAR_COVER] = {"near_cover", 0, 0, 80, 0, false},
    [NF_SET_UPSCROLL] = {"upscroll", 0, 0, 1, 0, true},
    [NF_SET_SCROLL_EFFECTS] = {"scroll_effects", 1, 0, 1, 0, true},
    [NF_SET_JUDGE_LINE] = {"judge_line_percent", 86, 50, 95, 0, false},
    [NF_SET_LANE_WIDTH] = {"lane_width", 84, 40, 160, 0, false},
    [NF_SET_BACKGROUND_DIM] = {"background_dim", 80, 0, 100, 0, false},
    [NF_SET_DANCER] = {"dancer", 1, 0, 1, 0, true},
    [NF_SET_REDUCE_MOTION] = {"reduced_motion", 0, 0, 1, 0, true},
    [NF_SET_AUDIO_OFFSET] = {"audio_offset_ms", 0, -500, 500, 1, false},
    [NF_SET_VISUAL_OFFSET] = {"visual_offset_ms", 0, -500, 500, 1, false},
    [NF_SET_MASTER_VOLUME] = {"master_volume", 100, 0, 100, 0, false},
    [NF_SET_MUSIC_VOLUME] = {"music_volume", 100, 0, 100, 0, false},
    [NF_SET_PREVIEW_VOLUME] = {"preview_volume", 80, 0, 100, 0, false},
    [NF_SET_TICK_VOLUME] = {"tick_volume", 80, 0, 100, 0, false},
    [NF_SET_MENU_VOLUME] = {"menu_volume", 70, 0, 100, 0, false},
    [NF_SET_EVEN_LOUDNESS] = {"even_loudness", 1, 0, 1, 0, true},
    [NF_SET_HIT_SOUNDS] = {"hit_sounds", 0, 0, 1, 0, true},
    [NF_SET_ASSIST_TICK] = {"assist_tick", 0, 0, 1, 0, true},
    [NF_SET_AUDIO_BUFFER] = {"audio_buffer", 512, 128, 4096, 0, false},
    [NF_SET_FRAME_LIMIT] = {"frame_limit", 0, 0, NF_MAX_FPS, 0, false},
    [NF_SET_VSYNC] = {"vsync", 0, 0, 1, 0, true},
    [NF_SET_FULLSCREEN] = {"fullscreen", 0, 0, 1, 0, true},
    [NF_SET_DIAGNOSTICS] = {"diagnostics", 0, 0, 1, 0, true},
    [NF_SET_SONG_OFFSET] = {NULL, 0, -1000, 1000, 1, false},
    [NF_SET_PACK_OFFSET] = {NULL, 0, -1000, 1000, 1, false},
};

#define LAYOUT(name, scratch_lanes, keys)                                                          \
    {                                                                                              \
        {name, sizeof(keys) - 1, scratch_lanes}, keys                                              \
    }

// One character a lane; a space is the space bar. The hands rest on the home row where they can.
static const struct {
    nf_key_layout layout;
    const char *initial_keys;
} layouts[NF_KEY_LAYOUTS] = {
    LAYOUT("1", 0, " "),
    LAYOUT("2", 0, "FJ"),
    LAYOUT("3", 0, "F J"),
    LAYOUT("4", 0, "DFJK"),
    LAYOUT("5", 0, "DF JK"),
    LAYOUT("6", 0, "SDFJKL"),
    LAYOUT("7", 0, "SDF JKL"),
    LAYOUT("8", 0, "ASDFJKL;"),
    LAYOUT("9", 0, "ASDF JKL;"),
    LAYOUT("10", 0, "ASDFVNJKL;"),
    LAYOUT("11", 0, "ASDFV NJKL;"),
    LAYOUT("12", 0, "ASDFCVNMJKL;"),
    LAYOUT("13", 0, "ASDFCV NMJKL;"),
    LAYOUT("14", 0, "ASDFXCVNM,JKL;"),
    LAYOUT("15", 0, "ASDFXCV NM,JKL;"),
    LAYOUT("16", 0, "ASDFZXCVNM,.JKL;"),
    LAYOUT("17", 0, "ASDFZXCV NM,.JKL;"),
    LAYOUT("18", 0, "ASDFGZXCVNM,.HJKL;"),
    LAYOUT("S+5", 1, "ADF JK"),
    LAYOUT("S+7", 1, "ASDF JKL"),
    LAYOUT("4+S", 1 << 4, "DFJK;"),
    LAYOUT("7+S", 1 << 7, "SDF JKL;"),
    LAYOUT("S+10+S", 1 | 1 << 11, "AZSXDCMK,L.;"),
    LAYOUT("S+14+S", 1 | 1 << 15, "AZSXDCFVNJMK,L.;"),
};

const nf_key_layout *nf_key_layout_describe(int layout)
{
    return &layouts[layout].layout;
}

int nf_key_layout_for(int lanes, uint32_t scratch_lanes)
{
    for (int i = NF_MAX_KEYS; i < NF_KEY_LAYOUTS; i++) {
        if (layouts[i].layout.lanes == lanes && layouts[i].layout.scratch_lanes == scratch_lanes) {
            return i;
        }
    }
    return lanes - 1;
}

const nf_setting_spec *nf_setting_describe(nf_setting setting)
{
    return &specs[setting];
}

nf_key_name nf_key_name_from(const char *text)
{
    nf_key_name name = {{0}};
    snprintf(name.text, sizeof name.text, "%s", text);
    return name;
}

void nf_settings_reset_keys(nf_settings *settings, int layout, int binding)
{
    for (int lane = 0; lane < layouts[layout].layout.lanes; lane++) {
        const char key[] = {layouts[layout].initial_keys[lane], '\0'};
        settings->keys[layout].names[binding][lane] = nf_key_name_from(binding > 0   ? ""
                                                                       : *key == ' ' ? "Space"
                                                                                     : key);
    }
}

void nf_settings_reset(nf_settings *settings)
{
    memset(settings, 0, sizeof *settings);
    snprintf(settings->ruleset, sizeof settings->ruleset, "standard");
    snprintf(settings->skin, sizeof settings->skin, NF_DEFAULT_SKIN);
    for (int i = 0; i < NF_SAVED_SETTINGS; i++) {
        settings->values[i] = specs[i].initial;
    }
    for (int layout = 0; layout < NF_KEY_LAYOUTS; layout++) {
        nf_settings_reset_keys(settings, layout, 0);
    }
}

unsigned nf_settings_modifiers(const nf_settings *settings)
{
    unsigned modifiers = 0;
    for (nf_setting setting = NF_SET_MIRROR; setting <= NF_SET_LIFE_GAUGE; setting++) {
        modifiers |= (unsigned)(settings->values[setting] != 0) << (setting - NF_SET_MIRROR);
    }
    return modifiers;
}

void nf_settings_set(nf_settings *settings, nf_setting setting, double value)
{
    const nf_setting_spec *spec = &specs[setting];
    double unit = pow(10, spec->decimals);
    // Adding zero turns a negative zero into the ordinary one.
    settings->values[setting] = round(NF_CLAMP(value, spec->low, spec->high) * unit) / unit + 0.0;
}

void nf_settings_bind(nf_settings *settings, int layout, int binding, int lane, const char *key)
{
    nf_key_name *slot = &settings->keys[layout].names[binding][lane];
    for (int i = 0; i < NF_BINDINGS * NF_MAX_KEYS; i++) {
        nf_key_name *other = &settings->keys[layout].names[i / NF_MAX_KEYS][i % NF_MAX_KEYS];
        if (nf_equal_nocase(other->text, key)) {
            *other = *slot;
        }
    }
    *slot = nf_key_name_from(key);
}

static bool carry_bytes(const void *before, const void *after, void *copy, size_t size)
{
    return memcmp(before, after, size) != 0 && memcpy(copy, after, size);
}

bool nf_settings_copy_changes(const nf_settings *before, const nf_settings *after,
                              nf_settings *copy)
{
    bool changed = carry_bytes(before->keys, after->keys, copy->keys, sizeof copy->keys);
    changed |= carry_bytes(before->skin, after->skin, copy->skin, sizeof copy->skin);
    changed |= carry_bytes(before->ruleset, after->ruleset, copy->ruleset, sizeof copy->ruleset);
    changed |= carry_bytes(before->audio_device, after->audio_device, copy->audio_device,
                           sizeof copy->audio_device);
    for (int i = 0; i < NF_SAVED_SETTINGS; i++) {
        changed |=
            carry_bytes(&before->values[i], &after->values[i], &copy->values[i], sizeof(double));
    }
    return changed;
}
