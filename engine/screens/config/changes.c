// Changing the selected row: by steps, by typing a number, or by binding keys.
#include "screens/config/config.h"

#include "base/number.h"
#include "screens/arrange/arrange_screen.h"
#include "screens/shortcuts/shortcuts_screen.h"

// A speed is at most 10, so a number this large can only be milliseconds.
#define MIN_TYPED_MS 100
#define NUMBER_CHARACTERS "0123456789.,-"

static void set(nf_config *config, double value)
{
    nf_settings_set(config->settings, config->selected, value);
}

void nf_config_start_typing(nf_config *config)
{
    config->typing = true;
    config->typed[0] = '\0';
}

void nf_config_finish_typing(nf_config *config)
{
    const nf_setting_spec *spec = nf_config_selected(config);
    double value;
    bool typed = config->typing && config->typed[0];
    config->typing = false;
    if (!typed) {
        return;
    }

    bool is_number = nf_parse_number(config->typed, &value);
    if (is_number && config->selected == NF_SET_SPEED && value >= MIN_TYPED_MS) {
        value = 1000 / value;
    }
    if (is_number && value >= spec->low && value <= spec->high) {
        set(config, value);
    } else {
        nf_warn(config->problems, NULL, "%s goes from %g to %g, so %s was not taken", spec->label,
                spec->low, spec->high, config->typed);
    }
}

bool nf_config_number_takes(const nf_config *config, const char *text)
{
    const nf_setting_spec *spec = nf_config_selected(config);
    const bool is_hyphen = *text == '-' && *config->search && spec->low >= 0; // As in "s-random".
    return config->typing || (config->listed[config->selected] && nf_setting_has_slider(spec) &&
                              *text && strchr(NUMBER_CHARACTERS, *text) && !is_hyphen);
}

static void type_character(nf_config *config, char character)
{
    if (!strchr(NUMBER_CHARACTERS, character)) {
        return;
    }
    if (!config->typing) {
        nf_config_start_typing(config);
    }
    size_t length = strlen(config->typed);
    if (length + 1 < sizeof config->typed) {
        config->typed[length] = (char)(character == ',' ? '.' : character);
        config->typed[length + 1] = '\0';
    }
}

// An input method gives a whole number at once.
void nf_config_type_text(nf_config *config, const char *text)
{
    for (; *text; text++) {
        type_character(config, *text);
    }
}

bool nf_config_type_action(nf_config *config, nf_action action)
{
    const size_t length = strlen(config->typed);
    switch (action) {
    case NF_ACTION_ERASE:
        config->typed[length - (length > 0)] = '\0';
        return true;
    case NF_ACTION_BACK:
        config->typing = false;
        return true;
    case NF_ACTION_CONFIRM:
    case NF_ACTION_UP:
    case NF_ACTION_DOWN:
    case NF_ACTION_NEXT:
    case NF_ACTION_PREVIOUS:
    case NF_ACTION_PAGE_UP:
    case NF_ACTION_PAGE_DOWN:
        nf_config_finish_typing(config);
        return action == NF_ACTION_CONFIRM;
    default:
        return true;
    }
}

void nf_config_start_binding(nf_config *config, int lane, bool all)
{
    config->binding_lane = lane;
    config->binding_all = all;
    config->keys_before = config->settings->keys[config->preview.layout];
}

void nf_config_bind_key(nf_config *config, const nf_event *event)
{
    const nf_short_text name = nf_control_name(event->control);

    const int lanes = config->preview.chart.keys;
    config->takes_text = false;
    if (event->repeat) {
        return;
    }
    if (event->action == NF_ACTION_CANCEL_BINDING) {
        config->settings->keys[config->preview.layout] = config->keys_before;
        config->binding_lane = -1;
    } else if (nf_bindings_reserved_for(&config->settings->shortcuts, event->key)) {
        nf_warn(config->problems, NULL, "%s has a job in play already; choose another key",
                name.text);
    } else if (*name.text) {
        nf_settings_bind(config->settings, config->preview.layout,
                         nf_config_selected(config)->binding, config->binding_lane, name.text);
        config->binding_lane =
            config->binding_all && config->binding_lane + 1 < lanes ? config->binding_lane + 1 : -1;
    }
}

// While a device is being opened there is no list, so the last one is kept.
static void refresh_devices(nf_config *config)
{
    nf_strings fresh = {0};
    NF_PUSH(fresh, nf_string_copy("")); // The system's default.
    nf_audio_device_list(config->sound->device, &fresh);
    if (fresh.count > 1 || config->devices.count == 0) {
        nf_strings_free(&config->devices);
        config->devices = fresh;
    } else {
        nf_strings_free(&fresh);
    }
}

void nf_config_step(nf_config *config, int direction, bool fine)
{
    if (config->selected == NF_SET_AUDIO_DEVICE) {
        refresh_devices(config);
        nf_settings_step_name(config->settings, config->selected, &config->devices, direction);
    } else if (nf_config_selected(config)->type == NF_SETTING_LANE_KEYS) {
        nf_preview_set_layout(&config->preview,
                              (config->preview.layout + direction + NF_KEY_LAYOUTS) %
                                  NF_KEY_LAYOUTS);
    } else {
        nf_settings_step(config->settings, config->selected, direction, fine);
    }
}

void nf_config_activate(nf_config *config)
{
    const nf_setting_spec *spec = nf_config_selected(config);
    if (nf_setting_has_slider(spec)) {
        nf_config_start_typing(config);
    } else if (spec->type == NF_SETTING_LANE_KEYS) {
        nf_config_start_binding(config, 0, true);
    } else if (spec->type == NF_SETTING_SHORTCUTS) {
        nf_app_push(config->app, nf_shortcuts_screen(config->app));
    } else if (config->selected == NF_SET_ARRANGE) {
        nf_app_push(config->app, nf_arrange_screen(config->app, config->preview.layout));
    } else {
        nf_config_step(config, 1, false);
    }
}

void nf_config_reset(nf_config *config)
{
    const nf_setting_spec *spec = nf_config_selected(config);
    if (spec->type == NF_SETTING_LANE_KEYS) { // Only the layout that is shown.
        nf_settings_reset_keys(config->settings, config->preview.layout, spec->binding);
        // Shortcuts are reset on their own screen, which asks first.
    } else if (spec->type != NF_SETTING_SHORTCUTS) {
        nf_settings_reset_one(config->settings, config->selected);
    }
}

float nf_config_fraction(nf_setting setting, double value)
{
    const nf_setting_spec *spec = nf_setting_describe(setting);
    if (setting == NF_SET_SPEED) {
        return (float)(log(value / spec->low) / log(spec->high / spec->low));
    }
    return (float)((value - spec->low) / (spec->high - spec->low));
}

double nf_config_value(nf_setting setting, float fraction)
{
    const nf_setting_spec *spec = nf_setting_describe(setting);
    const double value = setting == NF_SET_SPEED ? spec->low * pow(spec->high / spec->low, fraction)
                                                 : spec->low + (spec->high - spec->low) * fraction;
    return round(value / spec->fine) * spec->fine;
}
