#include "store/settings.h"

#include "formats/json.h"
#include "formats/json_writer.h"

#include <stdio.h>

static const nf_setting_spec specs[NF_SETTINGS] = {
    [NF_SET_SPEED] = {"scroll_speed", 1, NF_MIN_SPEED, NF_MAX_SPEED, 3, false},
    [NF_SET_UPSCROLL] = {"upscroll", 0, 0, 1, 0, true},
    [NF_SET_SCROLL_EFFECTS] = {"scroll_effects", 1, 0, 1, 0, true},
    [NF_SET_JUDGE_LINE] = {"judge_line_percent", 86, 50, 95, 0, false},
    [NF_SET_LANE_WIDTH] = {"lane_width", 84, 40, 160, 0, false},
    [NF_SET_BACKGROUND_DIM] = {"background_dim", 80, 0, 100, 0, false},
    [NF_SET_AUDIO_OFFSET] = {"audio_offset_ms", 0, -500, 500, 1, false},
    [NF_SET_VISUAL_OFFSET] = {"visual_offset_ms", 0, -500, 500, 1, false},
    [NF_SET_MASTER_VOLUME] = {"master_volume", 100, 0, 100, 0, false},
    [NF_SET_MUSIC_VOLUME] = {"music_volume", 100, 0, 100, 0, false},
    [NF_SET_PREVIEW_VOLUME] = {"preview_volume", 80, 0, 100, 0, false},
    [NF_SET_EVEN_LOUDNESS] = {"even_loudness", 1, 0, 1, 0, true},
    [NF_SET_AUDIO_BUFFER] = {"audio_buffer", 512, 128, 4096, 0, false},
    [NF_SET_FRAME_LIMIT] = {"frame_limit", 0, 0, NF_MAX_FPS, 0, false},
    [NF_SET_VSYNC] = {"vsync", 0, 0, 1, 0, true},
    [NF_SET_FULLSCREEN] = {"fullscreen", 0, 0, 1, 0, true},
    [NF_SET_SONG_OFFSET] = {NULL, 0, -1000, 1000, 1, false},
    [NF_SET_PACK_OFFSET] = {NULL, 0, -1000, 1000, 1, false},
};

// One character a lane; a space is the space bar. The hands rest on the home row where they can.
static const char *const initial_keys[NF_MAX_KEYS] = {" ",
                                                      "FJ",
                                                      "F J",
                                                      "DFJK",
                                                      "DF JK",
                                                      "SDFJKL",
                                                      "SDF JKL",
                                                      "ASDFJKL;",
                                                      "ASDF JKL;",
                                                      "ASDFVNJKL;",
                                                      "ASDFV NJKL;",
                                                      "ASDFCVNMJKL;",
                                                      "ASDFCV NMJKL;",
                                                      "ASDFXCVNM,JKL;",
                                                      "ASDFXCV NM,JKL;",
                                                      "ASDFZXCVNM,.JKL;",
                                                      "ASDFZXCV NM,.JKL;",
                                                      "ASDFGZXCVNM,.HJKL;"};

const nf_setting_spec *nf_setting_describe(nf_setting setting)
{
    return &specs[setting];
}

static nf_key_name name_key(const char *text)
{
    nf_key_name name = {{0}};
    snprintf(name.text, sizeof name.text, "%s", text);
    return name;
}

void nf_settings_reset_keys(nf_settings *settings, int lanes)
{
    for (int lane = 0; lane < lanes; lane++) {
        const char key[] = {initial_keys[lanes - 1][lane], '\0'};
        settings->keys[lanes - 1][lane] = name_key(*key == ' ' ? "Space" : key);
    }
}

void nf_settings_reset(nf_settings *settings)
{
    memset(settings, 0, sizeof *settings);
    for (int i = 0; i < NF_FILED_SETTINGS; i++) {
        settings->values[i] = specs[i].initial;
    }
    for (int lanes = 1; lanes <= NF_MAX_KEYS; lanes++) {
        nf_settings_reset_keys(settings, lanes);
    }
}

void nf_settings_set(nf_settings *settings, nf_setting setting, double value)
{
    const nf_setting_spec *spec = &specs[setting];
    double unit = pow(10, spec->decimals);
    // Adding zero turns a negative zero into the ordinary one.
    settings->values[setting] = round(NF_CLAMP(value, spec->low, spec->high) * unit) / unit + 0.0;
}

void nf_settings_bind(nf_settings *settings, int lanes, int lane, const char *key)
{
    nf_key_name *row = settings->keys[lanes - 1];
    for (int other = 0; other < lanes; other++) {
        if (nf_same_word(row[other].text, key)) {
            row[other] = row[lane];
        }
    }
    row[lane] = name_key(key);
}

static bool carry_bytes(const void *before, const void *after, void *copy, size_t size)
{
    return memcmp(before, after, size) != 0 && memcpy(copy, after, size);
}

bool nf_settings_carry(const nf_settings *before, const nf_settings *after, nf_settings *copy)
{
    bool changed = carry_bytes(before->keys, after->keys, copy->keys, sizeof copy->keys);
    changed |= carry_bytes(before->audio_device, after->audio_device, copy->audio_device,
                           sizeof copy->audio_device);
    for (int i = 0; i < NF_FILED_SETTINGS; i++) {
        changed |=
            carry_bytes(&before->values[i], &after->values[i], &copy->values[i], sizeof(double));
    }
    return changed;
}

// ---- The file

static const char *const lane_counts[NF_MAX_KEYS + 1] = {"1",  "2",  "3",  "4",  "5",  "6",  "7",
                                                         "8",  "9",  "10", "11", "12", "13", "14",
                                                         "15", "16", "17", "18", NULL};

static void read_value(nf_json *json, const cJSON *node, nf_setting setting, nf_settings *settings)
{
    const nf_setting_spec *spec = &specs[setting];
    bool on;
    double value;
    if (spec->is_switch && nf_json_bool(json, node, &on)) {
        nf_settings_set(settings, setting, on);
    } else if (!spec->is_switch && nf_json_number(json, node, spec->low, spec->high, &value)) {
        nf_settings_set(settings, setting, value);
    }
}

static void read_keys(nf_json *json, const cJSON *list, int lanes, nf_settings *settings)
{
    if (!nf_json_list(json, list)) {
        return;
    }
    if (cJSON_GetArraySize(list) != lanes) {
        nf_json_error(json, list, "%d lanes need %d keys, not %d", lanes, lanes,
                      cJSON_GetArraySize(list));
        return;
    }
    int lane = 0;
    for (const cJSON *entry = list->child; entry; entry = entry->next, lane++) {
        const char *key;
        if (nf_json_text(json, entry, &key)) {
            settings->keys[lanes - 1][lane] = name_key(key);
        }
    }
}

static void read_settings(nf_json *json, nf_settings *settings)
{
    enum { FORMAT = NF_FILED_SETTINGS, AUDIO_DEVICE, KEYS, MEMBERS };
    const char *keys[MEMBERS + 1] = {[FORMAT] = "format", "audio_device", "keys", NULL};
    for (int i = 0; i < NF_FILED_SETTINGS; i++) {
        keys[i] = specs[i].key;
    }
    const cJSON *members[MEMBERS];
    if (!nf_json_version(json, json->root, NF_SETTINGS_FORMAT) ||
        !nf_json_members(json, json->root, keys, members)) {
        return;
    }
    for (nf_setting setting = 0; setting < NF_FILED_SETTINGS; setting++) {
        read_value(json, members[setting], setting, settings);
    }
    const char *device;
    if (nf_json_text(json, members[AUDIO_DEVICE], &device)) {
        snprintf(settings->audio_device, sizeof settings->audio_device, "%s", device);
    }
    const cJSON *lists[NF_MAX_KEYS];
    nf_json_members(json, members[KEYS], lane_counts, lists);
    for (int lanes = 1; lanes <= NF_MAX_KEYS; lanes++) {
        read_keys(json, lists[lanes - 1], lanes, settings);
    }
}

bool nf_settings_read(const char *name, const nf_text *bytes, nf_settings *settings,
                      nf_problems *problems)
{
    nf_json json = nf_json_open(name, bytes, problems);
    if (json.root) {
        read_settings(&json, settings);
    }
    return nf_json_close(&json);
}

nf_text nf_settings_write(const nf_settings *settings)
{
    nf_writer out = {0};
    nf_write_object(&out, NULL, NF_LINE_EACH);
    nf_write_integer(&out, "format", NF_SETTINGS_FORMAT);
    for (int i = 0; i < NF_FILED_SETTINGS; i++) {
        if (specs[i].is_switch) {
            nf_write_bool(&out, specs[i].key, settings->values[i] != 0);
        } else {
            nf_write_number(&out, specs[i].key, settings->values[i], specs[i].decimals);
        }
    }
    nf_write_text(&out, "audio_device", settings->audio_device);
    nf_write_object(&out, "keys", NF_LINE_EACH);
    for (int lanes = 1; lanes <= NF_MAX_KEYS; lanes++) {
        nf_write_list(&out, lane_counts[lanes - 1], NF_ONE_LINE);
        for (int lane = 0; lane < lanes; lane++) {
            nf_write_text(&out, NULL, settings->keys[lanes - 1][lane].text);
        }
        nf_write_close(&out);
    }
    nf_write_close(&out);
    nf_write_close(&out);
    return out.text;
}
