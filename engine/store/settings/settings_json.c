#include "store/settings/settings_json.h"

#include "formats/text/json_reader.h"
#include "formats/text/json_writer.h"
#include "store/settings/shortcuts_json.h"

static void read_layout_keys(nf_json *json, const cJSON *list, int layout, nf_key_name *out)
{
    const int lanes = nf_key_layout_describe(layout)->lanes;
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
            out[lane] = nf_key_name_from(key);
        }
    }
}

static void read_lane_keys(nf_json *json, const cJSON *node, int binding, nf_settings *settings)
{
    const char *names[NF_KEY_LAYOUTS + 1] = {0};
    const cJSON *lists[NF_KEY_LAYOUTS];
    for (int layout = 0; layout < NF_KEY_LAYOUTS; layout++) {
        names[layout] = nf_key_layout_describe(layout)->name;
    }
    nf_json_members(json, node, names, lists);
    for (int layout = 0; layout < NF_KEY_LAYOUTS; layout++) {
        read_layout_keys(json, lists[layout], layout, settings->keys[layout].names[binding]);
    }
}

static void read_setting(nf_json *json, const cJSON *node, nf_setting setting,
                         nf_settings *settings)
{
    const nf_setting_spec *spec = nf_setting_describe(setting);
    double number;
    bool on;
    const char *text;
    switch (spec->type) {
    case NF_SETTING_NUMBER:
        if (nf_json_number(json, node, spec->low, spec->high, &number)) {
            nf_settings_set(settings, setting, number);
        }
        break;
    case NF_SETTING_SWITCH:
        if (nf_json_bool(json, node, &on)) {
            nf_settings_set(settings, setting, on);
        }
        break;
    case NF_SETTING_TEXT:
        if (nf_json_text(json, node, &text)) {
            nf_settings_set_text(settings, setting, text);
        }
        break;
    case NF_SETTING_LANE_KEYS:
        read_lane_keys(json, node, spec->binding, settings);
        break;
    case NF_SETTING_SHORTCUTS:
        nf_shortcuts_read(json, node, &settings->shortcuts);
        break;
    case NF_SETTING_LINK:
        break;
    }
}

static void read_settings(nf_json *json, nf_settings *settings)
{
    const char *keys[NF_SETTINGS + 2] = {"format"};
    nf_setting stored[NF_SETTINGS + 1]; // The setting of each key after the first.
    int count = 1;
    for (nf_setting setting = 0; setting < NF_SETTINGS; setting++) {
        if (nf_setting_describe(setting)->key) {
            keys[count] = nf_setting_describe(setting)->key;
            stored[count++] = setting;
        }
    }
    const cJSON *members[NF_SETTINGS + 1];
    if (nf_json_version(json, json->root, NF_SETTINGS_FORMAT) &&
        nf_json_members(json, json->root, keys, members)) {
        for (int i = 1; i < count; i++) {
            read_setting(json, members[i], stored[i], settings);
        }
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

// Second keys are written only for the layouts that have some.
static void write_lane_keys(nf_json_writer *out, const char *key, const nf_settings *settings,
                            int binding)
{
    nf_write_object(out, key, NF_LINE_EACH);
    for (int layout = 0; layout < NF_KEY_LAYOUTS; layout++) {
        static const nf_key_name none[NF_MAX_KEYS];
        const nf_key_name *names = settings->keys[layout].names[binding];
        if (binding == 0 || memcmp(names, none, sizeof none) != 0) {
            nf_write_list(out, nf_key_layout_describe(layout)->name, NF_ONE_LINE);
            for (int lane = 0; lane < nf_key_layout_describe(layout)->lanes; lane++) {
                nf_write_text(out, NULL, names[lane].text);
            }
            nf_write_close(out);
        }
    }
    nf_write_close(out);
}

static void write_setting(nf_json_writer *out, const nf_settings *settings, nf_setting setting)
{
    const nf_setting_spec *spec = nf_setting_describe(setting);
    switch (spec->type) {
    case NF_SETTING_NUMBER:
        nf_write_number(out, spec->key, settings->values[setting], spec->decimals);
        break;
    case NF_SETTING_SWITCH:
        nf_write_bool(out, spec->key, settings->values[setting] != 0);
        break;
    case NF_SETTING_TEXT:
        nf_write_text(out, spec->key, nf_settings_text(settings, setting));
        break;
    case NF_SETTING_LANE_KEYS:
        write_lane_keys(out, spec->key, settings, spec->binding);
        break;
    case NF_SETTING_SHORTCUTS:
        nf_shortcuts_write(out, spec->key, &settings->shortcuts);
        break;
    case NF_SETTING_LINK:
        break;
    }
}

nf_text nf_settings_write(const nf_settings *settings)
{
    nf_json_writer out = {0};
    nf_write_object(&out, NULL, NF_LINE_EACH);
    nf_write_integer(&out, "format", NF_SETTINGS_FORMAT);
    for (nf_setting setting = 0; setting < NF_SETTINGS; setting++) {
        if (nf_setting_describe(setting)->key) {
            write_setting(&out, settings, setting);
        }
    }
    nf_write_close(&out);
    return out.text;
}
