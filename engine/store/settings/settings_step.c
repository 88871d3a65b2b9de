// Changing a setting by one step, as the arrow keys do.
#include "store/settings/settings.h"

static double next_choice(const nf_setting_choice *choices, double value, int direction)
{
    int count = 0;
    int below = 0; // The file may hold a value between two choices.
    int above = 0;
    for (; choices[count].value >= 0; count++) {
        below += choices[count].value < value;
        above += choices[count].value <= value;
    }
    return choices[(direction > 0 ? above : below - 1 + count) % NF_MAX(count, 1)].value;
}

void nf_settings_step_name(nf_settings *settings, nf_setting setting, const nf_strings *names,
                           int direction)
{
    const char *name = nf_settings_text(settings, setting);
    const int count = (int)names->count;
    int current = 0;
    for (int i = 0; i < count; i++) {
        current = strcmp(names->items[i], name) == 0 ? i : current;
    }
    nf_settings_set_text(settings, setting,
                         names->items[(current + direction + count) % NF_MAX(count, 1)]);
}

void nf_settings_step(nf_settings *settings, nf_setting setting, int direction, bool fine)
{
    const nf_setting_spec *spec = nf_setting_describe(setting);
    const double value = settings->values[setting];
    if (spec->choices) {
        nf_settings_set(settings, setting, next_choice(spec->choices, value, direction));
    } else if (spec->type == NF_SETTING_NUMBER) {
        nf_settings_set(settings, setting, value + direction * (fine ? spec->fine : spec->coarse));
    } else if (spec->type == NF_SETTING_SWITCH) {
        nf_settings_set(settings, setting, !value);
    } else if (spec->list_names) {
        nf_strings names = {0};
        spec->list_names(&names);
        nf_settings_step_name(settings, setting, &names, direction);
        nf_strings_free(&names);
    }
}
