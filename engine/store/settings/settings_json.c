#include "store/settings/settings_json.h"

#include "formats/text/json_reader.h"
#include "formats/text/json_writer.h"

#include <stdio.h>

static const char *const binding_keys[NF_BINDINGS] = {"keys", "second_keys"};

static void read_value(nf_json *json, const cJSON *node, nf_setting setting, nf_settings *settings)
{
    const nf_setting_spec *spec = nf_setting_describe(setting);
    bool on;
    double value;
    if (spec->is_switch && nf_json_bool(json, node, &on)) {
        nf_settings_set(settings, setting, on);
    } else if (!spec->is_switch && nf_json_number(json, node, spec->low, spec->high, &value)) {
        nf_settings_set(settings, setting, value);
    }
}

static void read_keys(nf_json *json, const cJSON *list, int layout, nf_key_name *out)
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

static void read_binding(nf_json *json, const cJSON *node, int binding, nf_settings *settings)
{
    const char *names[NF_KEY_LAYOUTS + 1] = {0};
    const cJSON *lists[NF_KEY_LAYOUTS];
    for (int layout = 0; layout < NF_KEY_LAYOUTS; layout++) {
        names[layout] = nf_key_layout_describe(layout)->name;
    }
    nf_json_members(json, node, names, lists);
    for (int layout = 0; layout < NF_KEY_LAYOUTS; layout++) {
        read_keys(json, lists[layout], layout, settings->keys[layout].names[binding]);
    }
}

static void read_name(nf_json *json, const cJSON *node, char *out, size_t size)
{
    const char *name;
    if (nf_json_text(json, node, &name)) {
        snprintf(out, size, "%s", name);
    }
}

static void read_settings(nf_json *json, nf_settings *settings)
{
    enum {
        FORMAT = NF_SAVED_SETTINGS,
        AUDIO_DEVICE,
        RULESET,
        SKIN,
        KEYS,
        MEMBERS = KEYS + NF_BINDINGS
    };
    const char *keys[MEMBERS + 1] = {[FORMAT] = "format", "audio_device",  "ruleset", "skin",
                                     binding_keys[0],     binding_keys[1], NULL};
    for (nf_setting i = 0; i < NF_SAVED_SETTINGS; i++) {
        keys[i] = nf_setting_describe(i)->key;
    }
    const cJSON *members[MEMBERS];
    if (!nf_json_version(json, json->root, NF_SETTINGS_FORMAT) ||
        !nf_json_members(json, json->root, keys, members)) {
        return;
    }
    for (nf_setting setting = 0; setting < NF_SAVED_SETTINGS; setting++) {
        read_value(json, members[setting], setting, settings);
    }
    read_name(json, members[AUDIO_DEVICE], settings->audio_device, sizeof settings->audio_device);
    read_name(json, members[SKIN], settings->skin, sizeof settings->skin);
    read_name(json, members[RULESET], settings->ruleset, sizeof settings->ruleset);
    for (int binding = 0; binding < NF_BINDINGS; binding++) {
        read_binding(json, members[KEYS + binding], binding, settings);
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
static void write_binding(nf_json_writer *out, const nf_settings *settings, int binding)
{
    nf_write_object(out, binding_keys[binding], NF_LINE_EACH);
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

nf_text nf_settings_write(const nf_settings *settings)
{
    nf_json_writer out = {0};
    nf_write_object(&out, NULL, NF_LINE_EACH);
    nf_write_integer(&out, "format", NF_SETTINGS_FORMAT);
    for (nf_setting i = 0; i < NF_SAVED_SETTINGS; i++) {
        const nf_setting_spec *spec = nf_setting_describe(i);
        if (spec->is_switch) {
            nf_write_bool(&out, spec->key, settings->values[i] != 0);
        } else {
            nf_write_number(&out, spec->key, settings->values[i], spec->decimals);
        }
    }
    nf_write_text(&out, "audio_device", settings->audio_device);
    nf_write_text(&out, "ruleset", settings->ruleset);
    nf_write_text(&out, "skin", settings->skin);
    for (int binding = 0; binding < NF_BINDINGS; binding++) {
        write_binding(&out, settings, binding);
    }
    nf_write_close(&out);
    return out.text;
}
