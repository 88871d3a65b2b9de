// Changing the selected row: by steps, by typing a number, or by binding keys.
#include "screens/config/config.h"

#include "base/number.h"
#include "files/ruleset_file.h"
#include "files/skin_folder.h"

// A speed is at most 10, so a number this large can only be milliseconds.
#define MIN_TYPED_MS 100

static void set(nf_config *config, double value)
{
    nf_settings_set(config->settings, nf_config_selected(config)->setting, value);
}

void nf_config_start_typing(nf_config *config)
{
    config->typing = true;
    config->typed[0] = '\0';
}

void nf_config_finish_typing(nf_config *config)
{
    const nf_config_row *row = nf_config_selected(config);
    double value;
    bool typed = config->typing && config->typed[0];
    config->typing = false;
    if (!typed) {
        return;
    }
    const nf_setting_spec *spec = nf_setting_describe(row->setting);
    bool is_number = nf_parse_number(config->typed, &value);
    if (is_number && row->setting == NF_SET_SPEED && value >= MIN_TYPED_MS) {
        value = 1000 / value;
    }
    if (is_number && value >= spec->low && value <= spec->high) {
        set(config, value);
    } else {
        nf_warn(config->problems, NULL, "%s goes from %g to %g, so %s was not taken", row->label,
                spec->low, spec->high, config->typed);
    }
}

void nf_config_type_text(nf_config *config, const char *text)
{
    if (nf_config_selected(config)->kind != NF_ROW_NUMBER || !*text ||
        !strchr("0123456789.,-", *text)) {
        return;
    }
    if (!config->typing) {
        nf_config_start_typing(config);
    }
    size_t length = strlen(config->typed);
    if (length + 1 < sizeof config->typed) {
        config->typed[length] = (char)(*text == ',' ? '.' : *text);
        config->typed[length + 1] = '\0';
    }
}

bool nf_config_type_key(nf_config *config, SDL_Keycode key)
{
    size_t length = strlen(config->typed);
    if (key == SDLK_BACKSPACE) {
        config->typed[length - (length > 0)] = '\0';
    } else if (key == SDLK_ESCAPE) {
        config->typing = false;
    } else if (key == SDLK_RETURN || key == SDLK_UP || key == SDLK_DOWN || key == SDLK_TAB) {
        nf_config_finish_typing(config);
        return key == SDLK_RETURN;
    }
    return true;
}

void nf_config_start_binding(nf_config *config, int lane, bool all)
{
    config->binding = lane;
    config->binding_all = all;
    config->keys_before = config->settings->keys[config->preview.layout];
}

void nf_config_bind_key(nf_config *config, const nf_event *event)
{
    const nf_short_text name = nf_control_name(event->control);
    const SDL_Keycode key = nf_control_pad(event->control) ? SDLK_UNKNOWN : event->key;
    const int lanes = config->preview.chart.keys;
    if (event->repeat) {
        return;
    }
    if (key == SDLK_ESCAPE || event->role == NF_PAD_START) {
        config->settings->keys[config->preview.layout] = config->keys_before;
        config->binding = -1;
    } else if (key >= SDLK_F2 && key <= SDLK_F5) {
        nf_warn(config->problems, NULL, "%s has a job in play already; choose another key",
                name.text);
    } else if (*name.text) {
        nf_settings_bind(config->settings, config->preview.layout,
                         nf_config_selected(config)->binding, config->binding, name.text);
        config->binding =
            config->binding_all && config->binding + 1 < lanes ? config->binding + 1 : -1;
    }
}

static void step_choice(nf_config *config, int direction)
{
    const int *choices = nf_config_selected(config)->choices;
    const double value = config->settings->values[nf_config_selected(config)->setting];
    int count = 0;
    int below = 0; // The file may hold a value between two choices.
    int above = 0;
    for (; choices[count] >= 0; count++) {
        below += choices[count] < value;
        above += choices[count] <= value;
    }
    set(config, choices[(direction > 0 ? above : below - 1 + count) % NF_MAX(count, 1)]);
}

// Moves `name` along a list that is not empty. One that is not in it counts as the first.
static void step_name(char *name, size_t size, const nf_strings *names, int direction)
{
    const int count = (int)names->count;
    int current = 0;
    for (int i = 0; i < count; i++) {
        current = strcmp(names->items[i], name) == 0 ? i : current;
    }
    snprintf(name, size, "%s", names->items[(current + direction + count) % NF_MAX(count, 1)]);
}

static void step_device(nf_config *config, int direction)
{
    nf_settings *settings = config->settings;
    nf_strings fresh = {0};
    NF_PUSH(fresh, nf_string_copy("")); // The system's default.
    nf_audio_device_list(config->sound->device, &fresh);
    if (fresh.count > 1 ||
        config->devices.count == 0) { // While one is being opened there is no list.
        nf_strings_free(&config->devices);
        config->devices = fresh;
    } else {
        nf_strings_free(&fresh);
    }
    step_name(settings->audio_device, sizeof settings->audio_device, &config->devices, direction);
}

static void step_listed(char *name, size_t size, void (*list)(nf_strings *out), int direction)
{
    nf_strings names = {0};
    list(&names);
    step_name(name, size, &names, direction);
    nf_strings_free(&names);
}

void nf_config_step(nf_config *config, int direction, bool fine)
{
    const nf_config_row *row = nf_config_selected(config);
    nf_settings *settings = config->settings;
    const double *values = settings->values;
    switch (row->kind) {
    case NF_ROW_NUMBER:
        set(config, values[row->setting] + direction * (fine ? row->fine : row->coarse));
        break;
    case NF_ROW_SWITCH:
        set(config, !values[row->setting]);
        break;
    case NF_ROW_CHOICE:
        step_choice(config, direction);
        break;
    case NF_ROW_KEYS:
        nf_preview_set_layout(&config->preview,
                              (config->preview.layout + direction + NF_KEY_LAYOUTS) %
                                  NF_KEY_LAYOUTS);
        break;
    case NF_ROW_RULESET:
        step_listed(settings->ruleset, sizeof settings->ruleset, nf_ruleset_list, direction);
        break;
    case NF_ROW_SKIN:
        step_listed(settings->skin, sizeof settings->skin, nf_skin_list, direction);
        break;
    case NF_ROW_DEVICE:
        step_device(config, direction);
        break;
    }
}

void nf_config_activate(nf_config *config)
{
    if (nf_config_selected(config)->kind == NF_ROW_NUMBER) {
        nf_config_start_typing(config);
    } else if (nf_config_selected(config)->kind == NF_ROW_KEYS) {
        nf_config_start_binding(config, 0, true);
    } else {
        nf_config_step(config, 1, false);
    }
}

void nf_config_reset(nf_config *config)
{
    const nf_config_row *row = nf_config_selected(config);
    if (row->kind == NF_ROW_KEYS) {
        nf_settings_reset_keys(config->settings, config->preview.layout, row->binding);
    } else if (row->kind == NF_ROW_RULESET) {
        snprintf(config->settings->ruleset, sizeof config->settings->ruleset, "standard");
    } else if (row->kind == NF_ROW_SKIN) {
        snprintf(config->settings->skin, sizeof config->settings->skin, NF_DEFAULT_SKIN);
    } else if (row->kind == NF_ROW_DEVICE) {
        config->settings->audio_device[0] = '\0';
    } else {
        set(config, nf_setting_describe(row->setting)->initial);
    }
}
