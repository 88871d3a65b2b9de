// What keys and clicks do on the config screen.
#include "screens/config/config_screen.h"

#include "base/number.h"
#include "os/clock.h"
#include "screens/config/config.h"
#include "store/ruleset_file.h"
#include "store/skin_folder.h"

#define PAGE_ROWS 6
#define WHEEL_STEP 72.0F
#define LEAST_TYPED_MS                                                                             \
    100 // A speed is at most 10, so a number this large can only be milliseconds.

static const nf_config_row *selected_row(const nf_config *config)
{
    return &nf_config_rows[config->selected];
}

static void set(nf_config *config, double value)
{
    nf_settings_set(&config->app->settings, selected_row(config)->setting, value);
}

// ---- Typing a number

static void start_typing(nf_config *config)
{
    config->typing = true;
    config->typed[0] = '\0';
}

static void finish_typing(nf_config *config)
{
    const nf_config_row *row = selected_row(config);
    double value;
    bool typed = config->typing && config->typed[0];
    config->typing = false;
    if (!typed) {
        return;
    }
    const nf_setting_spec *spec = nf_setting_describe(row->setting);
    bool is_number = nf_parse_number(config->typed, &value);
    if (is_number && row->setting == NF_SET_SPEED && value >= LEAST_TYPED_MS) {
        value = 1000 / value;
    }
    if (is_number && value >= spec->low && value <= spec->high) {
        set(config, value);
    } else {
        nf_warn(&config->app->problems, NULL, "%s goes from %g to %g, so %s was not taken",
                row->label, spec->low, spec->high, config->typed);
    }
}

static void type_text(nf_config *config, const char *text)
{
    if (selected_row(config)->kind != NF_ROW_NUMBER || !*text || !strchr("0123456789.,-", *text)) {
        return;
    }
    if (!config->typing) {
        start_typing(config);
    }
    size_t length = strlen(config->typed);
    if (length + 1 < sizeof config->typed) {
        config->typed[length] = (char)(*text == ',' ? '.' : *text);
        config->typed[length + 1] = '\0';
    }
}

// Returns whether the key was the text field's.
static bool type_key(nf_config *config, SDL_Keycode key)
{
    size_t length = strlen(config->typed);
    if (key == SDLK_BACKSPACE) {
        config->typed[length - (length > 0)] = '\0';
    } else if (key == SDLK_ESCAPE) {
        config->typing = false;
    } else if (key == SDLK_RETURN || key == SDLK_UP || key == SDLK_DOWN || key == SDLK_TAB) {
        finish_typing(config);
        return key == SDLK_RETURN;
    }
    return true;
}

// ---- Changing a row

static void start_binding(nf_config *config, int lane, bool all)
{
    config->binding = lane;
    config->binding_all = all;
    config->keys_before = config->app->settings.keys[config->preview.layout];
}

static void bind_key(nf_config *config, const nf_event *event)
{
    const nf_digits name = nf_control_name(event->control);
    const SDL_Keycode key = nf_control_pad(event->control) ? SDLK_UNKNOWN : event->key;
    const int lanes = config->preview.chart.keys;
    if (event->repeat) {
        return;
    }
    if (key == SDLK_ESCAPE || event->role == NF_PAD_START) {
        config->app->settings.keys[config->preview.layout] = config->keys_before;
        config->binding = -1;
    } else if (key >= SDLK_F2 && key <= SDLK_F5) {
        nf_warn(&config->app->problems, NULL, "%s has a job in play already; choose another key",
                name.text);
    } else if (*name.text) {
        nf_settings_bind(&config->app->settings, config->preview.layout,
                         selected_row(config)->binding, config->binding, name.text);
        config->binding =
            config->binding_all && config->binding + 1 < lanes ? config->binding + 1 : -1;
    }
}

static void step_choice(nf_config *config, int direction)
{
    const int *choices = selected_row(config)->choices;
    const double value = config->app->settings.values[selected_row(config)->setting];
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
    nf_settings *settings = &config->app->settings;
    nf_strings fresh = {0};
    NF_PUSH(fresh, nf_string_copy("")); // The system's default.
    nf_output_list(config->app->output, &fresh);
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

static void step(nf_config *config, int direction, bool fine)
{
    const nf_config_row *row = selected_row(config);
    nf_settings *settings = &config->app->settings;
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
                              (config->preview.layout + direction + NF_LAYOUTS) % NF_LAYOUTS);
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

static void activate(nf_config *config)
{
    if (selected_row(config)->kind == NF_ROW_NUMBER) {
        start_typing(config);
    } else if (selected_row(config)->kind == NF_ROW_KEYS) {
        start_binding(config, 0, true);
    } else {
        step(config, 1, false);
    }
}

static void reset(nf_config *config)
{
    const nf_config_row *row = selected_row(config);
    if (row->kind == NF_ROW_KEYS) {
        nf_settings_reset_keys(&config->app->settings, config->preview.layout, row->binding);
    } else if (row->kind == NF_ROW_RULESET) {
        snprintf(config->app->settings.ruleset, sizeof config->app->settings.ruleset, "standard");
    } else if (row->kind == NF_ROW_SKIN) {
        snprintf(config->app->settings.skin, sizeof config->app->settings.skin, NF_DEFAULT_SKIN);
    } else if (row->kind == NF_ROW_DEVICE) {
        config->app->settings.audio_device[0] = '\0';
    } else {
        set(config, nf_setting_describe(row->setting)->initial);
    }
}

// ---- Events

static void select_row(nf_config *config, int row, int64_t wall_us)
{
    config->selected = NF_CLAMP(row, 0, nf_config_row_count - 1);
    nf_glide_to(&config->scroll, nf_config_scroll(config, config->scroll.to, true), wall_us);
}

static void on_key(nf_config *config, const nf_event *event)
{
    int vertical =
        event->key == SDLK_TAB ? (event->shift ? -1 : 1) : nf_event_list_step(event, PAGE_ROWS);
    int horizontal = nf_event_step(event, SDLK_LEFT, SDLK_RIGHT);
    if (vertical) {
        select_row(config, config->selected + vertical, event->wall_us);
    } else if (horizontal && !(event->repeat && selected_row(config)->kind == NF_ROW_SWITCH)) {
        step(config, horizontal, event->shift);
    } else if (nf_event_is_press(event, SDLK_RETURN)) {
        activate(config);
    } else if (nf_event_is_press(event, SDLK_DELETE)) {
        reset(config);
    } else if (nf_event_is_press(event, SDLK_ESCAPE) || nf_event_is_press(event, SDLK_F2)) {
        nf_app_leave(config->app);
    } else {
        nf_app_speed_keys(config->app, event);
    }
}

static void on_click(nf_config *config, const nf_event *event)
{
    finish_typing(config);
    const bool binds = event->action == NF_CONFIG_BIND;
    start_binding(config, binds ? event->index % NF_CAPS_A_ROW : -1, false);
    config->selected = binds ? event->index / NF_CAPS_A_ROW : event->index;
    if (event->action == NF_CONFIG_STEP) {
        step(config, event->along < 0.5F ? -1 : 1, false);
    } else if (event->action == NF_CONFIG_TYPE) {
        start_typing(config);
    }
}

static void on_event(void *state, const nf_event *event)
{
    nf_config *config = state;
    if (event->type == NF_EVENT_KEY_DOWN && config->binding >= 0) {
        bind_key(config, event);
    } else if (event->type == NF_EVENT_KEY_DOWN &&
               !(config->typing && type_key(config, event->key))) {
        on_key(config, event);
    } else if (event->type == NF_EVENT_TEXT) {
        type_text(config, event->text);
    } else if (event->type == NF_EVENT_CLICK) {
        on_click(config, event);
    } else if (event->type == NF_EVENT_WHEEL) {
        float wanted = config->scroll.to + WHEEL_STEP * (float)event->steps;
        nf_glide_to(&config->scroll, nf_config_scroll(config, wanted, false), event->wall_us);
    }
    if ((event->type == NF_EVENT_CLICK || event->type == NF_EVENT_DRAG) &&
        event->action == NF_CONFIG_SLIDE) {
        const nf_config_row *row = &nf_config_rows[event->index]; // Keys may have selected another.
        nf_settings_set(&config->app->settings, row->setting, nf_config_value(row, event->along));
    }
}

static nf_pace update(void *state, int64_t wall_us)
{
    nf_config *config = state;
    config->app->wants_text = config->binding < 0;
    nf_app_dress(config->app);
    config->app->toast_margin =
        config->app->ui.bounds.w - nf_config_preview_area(&config->app->ui).x;
    nf_preview_update(&config->preview, &config->app->settings, wall_us);
    config->scroll.to =
        nf_config_scroll(config, config->scroll.to, false); // The window may have grown.
    return nf_window_has_focus(config->app->window) ? NF_MOVING : NF_STILL;
}

static void close_screen(void *state)
{
    nf_config *config = state;

    nf_preview_free(&config->preview);
    nf_strings_free(&config->devices);
    free(config);
}

nf_screen nf_config_screen(nf_app *app, const nf_chart *chart)
{
    static const nf_screen_type type = {"config", on_event, update, nf_config_draw, close_screen};
    nf_config *config = NF_NEW(nf_config);
    config->app = app;
    config->binding = -1;
    nf_preview_set_layout(&config->preview, nf_layout_for(chart->keys, chart->scratch_lanes));

    return (nf_screen){&type, config};
}
