#include "store/settings/settings.h"

#include <stdio.h>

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
    LAYOUT("S+4", 1, "ADFJK"),
    LAYOUT("S+5", 1, "ADF JK"),
    LAYOUT("S+7", 1, "ASDF JKL"),
    LAYOUT("4+S", 1 << 4, "DFJK;"),
    LAYOUT("5+S", 1 << 5, "DF JK;"),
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

int nf_settings_lane_shift(const nf_settings *settings, int lanes, uint32_t scratch_lanes)
{
    const double side = settings->values[NF_SET_SCRATCH_SIDE];
    if (side == NF_SCRATCH_RIGHT && scratch_lanes == 1) {
        return -1;
    }
    return side == NF_SCRATCH_LEFT && scratch_lanes == 1U << (lanes - 1);
}

int nf_settings_key_layout(const nf_settings *settings, int lanes, uint32_t scratch_lanes)
{
    const int shift = nf_settings_lane_shift(settings, lanes, scratch_lanes);
    const uint32_t other_edge = shift > 0 ? 1 : 1U << (lanes - 1);
    return nf_key_layout_for(lanes, shift ? other_edge : scratch_lanes);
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
        const char *name = *key == ' ' ? "Space" : key;
        settings->keys[layout].names[binding][lane] = nf_key_name_from(binding == 0 ? name : "");
    }
}

void nf_settings_reset_one(nf_settings *settings, nf_setting setting)
{
    const nf_setting_spec *spec = nf_setting_describe(setting);
    switch (spec->type) {
    case NF_SETTING_NUMBER:
    case NF_SETTING_SWITCH:
        settings->values[setting] = spec->initial;
        break;
    case NF_SETTING_TEXT:
        nf_settings_set_text(settings, setting, spec->initial_text);
        break;
    case NF_SETTING_LANE_KEYS:
        for (int layout = 0; layout < NF_KEY_LAYOUTS; layout++) {
            nf_settings_reset_keys(settings, layout, spec->binding);
        }
        break;
    case NF_SETTING_SHORTCUTS:
        nf_bindings_reset_all(&settings->shortcuts);
        break;
    case NF_SETTING_LINK:
        break;
    }
}

void nf_settings_reset(nf_settings *settings)
{
    memset(settings, 0, sizeof *settings);
    for (nf_setting setting = 0; setting < NF_SETTINGS; setting++) {
        nf_settings_reset_one(settings, setting);
    }
}

const char *nf_settings_text(const nf_settings *settings, nf_setting setting)
{
    return (const char *)settings + nf_setting_describe(setting)->text_offset;
}

void nf_settings_set_text(nf_settings *settings, nf_setting setting, const char *text)
{
    const nf_setting_spec *spec = nf_setting_describe(setting);
    char *member = (char *)settings + spec->text_offset;
    memset(member, 0, spec->text_size); // Settings are compared as bytes.
    snprintf(member, spec->text_size, "%s", text);
}

unsigned nf_settings_modifiers(const nf_settings *settings)
{
    unsigned modifiers = 0;
    for (nf_setting setting = 0; setting < NF_SETTINGS; setting++) {
        const nf_setting_spec *spec = nf_setting_describe(setting);
        if (spec->modifiers_by_value) {
            modifiers |= spec->modifiers_by_value[(int)settings->values[setting]];
        } else if (settings->values[setting] != 0) {
            modifiers |= spec->modifier;
        }
    }
    return modifiers;
}

void nf_settings_set(nf_settings *settings, nf_setting setting, double value)
{
    const nf_setting_spec *spec = nf_setting_describe(setting);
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

static bool copy_if_changed(const void *before, const void *after, void *copy, size_t size)
{
    return memcmp(before, after, size) != 0 && memcpy(copy, after, size);
}

// Action by action, so that two copies of the game can each rebind a different one.
static bool copy_shortcuts(const nf_bindings *before, const nf_bindings *after, nf_bindings *copy)
{
    if (memcmp(before, after, sizeof *after) == 0) {
        return false;
    }
    for (nf_action action = 0; action < NF_ACTIONS; action++) {
        copy_if_changed(before->combos[action], after->combos[action], copy->combos[action],
                        sizeof copy->combos[action]);
    }
    return true;
}

static bool copy_setting(nf_setting setting, const nf_settings *before, const nf_settings *after,
                         nf_settings *copy)
{
    const nf_setting_spec *spec = nf_setting_describe(setting);
    switch (spec->type) {
    case NF_SETTING_TEXT:
        return copy_if_changed(nf_settings_text(before, setting), nf_settings_text(after, setting),
                               (char *)copy + spec->text_offset, spec->text_size);
    case NF_SETTING_LANE_KEYS: // Both keys of every lane go together, since rebinding swaps them.
        return spec->binding == 0 &&
               copy_if_changed(before->keys, after->keys, copy->keys, sizeof copy->keys);
    case NF_SETTING_SHORTCUTS:
        return copy_shortcuts(&before->shortcuts, &after->shortcuts, &copy->shortcuts);
    default:
        return copy_if_changed(&before->values[setting], &after->values[setting],
                               &copy->values[setting], sizeof(double));
    }
}

bool nf_settings_copy_changes(const nf_settings *before, const nf_settings *after,
                              nf_settings *copy)
{
    bool changed = false;
    for (nf_setting setting = 0; setting < NF_SETTINGS; setting++) {
        if (nf_setting_describe(setting)->key) {
            changed |= copy_setting(setting, before, after, copy);
        }
    }
    return changed;
}
