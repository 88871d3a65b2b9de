// What keys and clicks do on the config screen.
#include "screens/config/config_screen.h"

#include "screens/config/config.h"

#define PAGE_ROWS 6
#define WHEEL_STEP 72.0F

static void select_row(nf_config *config, int row, int64_t wall_us)
{
    if (!nf_setting_is_shown(row)) {
        row += row > (int)config->selected ? 1 : -1;
    }
    config->selected = NF_CLAMP(row, 0, NF_SETTINGS - 1);
    nf_tween_to(&config->scroll, nf_config_scroll(config, config->scroll.to, true), wall_us);
}

static void on_action(nf_config *config, const nf_event *event)
{
    const int vertical = nf_event_list_step(event, PAGE_ROWS) +
                         nf_event_step(event, NF_ACTION_PREVIOUS, NF_ACTION_NEXT);
    const int fine = nf_event_step(event, NF_ACTION_CONFIG_LESS_FINE, NF_ACTION_CONFIG_MORE_FINE);
    const int horizontal = fine + nf_event_step(event, NF_ACTION_LEFT, NF_ACTION_RIGHT);
    if (vertical) {
        select_row(config, (int)config->selected + vertical, event->wall_us);
    } else if (horizontal &&
               !(event->repeat && nf_setting_has_switch(nf_config_selected(config)))) {
        nf_config_step(config, horizontal, fine != 0);
    } else if (event->action == NF_ACTION_CONFIRM) {
        nf_config_activate(config);
    } else if (event->action == NF_ACTION_CONFIG_RESET) {
        nf_config_reset(config);
    } else if (event->action == NF_ACTION_BACK || event->action == NF_ACTION_CONFIG) {
        nf_app_leave(config->app);
    } else {
        nf_app_speed_keys(config->app, event);
    }
}

static void on_click(nf_config *config, const nf_event *event)
{
    nf_config_finish_typing(config);
    const bool binds = event->area == NF_CONFIG_BIND;
    nf_config_start_binding(config, binds ? event->index % NF_CAPS_PER_ROW : -1, false);
    config->selected = binds ? event->index / NF_CAPS_PER_ROW : event->index;
    if (event->area == NF_CONFIG_STEP) {
        nf_config_step(config, event->along < 0.5F ? -1 : 1, false);
    } else if (event->area == NF_CONFIG_TYPE) {
        nf_config_start_typing(config);
    } else if (event->area == NF_CONFIG_OPEN) {
        nf_config_activate(config);
    }
}

static nf_context context_for(const void *state, const nf_event *event)
{
    (void)event;
    const nf_config *config = state;
    return config->binding_lane >= 0 ? NF_CONTEXT_NEW_LANE_KEY : NF_CONTEXT_CONFIG;
}

static void on_event(void *state, const nf_event *event)
{
    nf_config *config = state;
    if ((event->type == NF_EVENT_KEY_DOWN || event->action) && config->binding_lane >= 0) {
        nf_config_bind_key(config, event);
    } else if (event->action && !(config->typing && nf_config_type_action(config, event->action))) {
        on_action(config, event);
    } else if (event->type == NF_EVENT_TEXT) {
        nf_config_type_text(config, event->text);
    } else if (event->type == NF_EVENT_CLICK) {
        on_click(config, event);
    } else if (event->type == NF_EVENT_WHEEL) {
        float wanted = config->scroll.to + WHEEL_STEP * (float)event->steps;
        nf_tween_to(&config->scroll, nf_config_scroll(config, wanted, false), event->wall_us);
    }
    if ((event->type == NF_EVENT_CLICK || event->type == NF_EVENT_DRAG) &&
        event->area == NF_CONFIG_SLIDE) {
        const nf_setting setting = event->index; // Keys may have selected another row by now.
        nf_settings_set(config->settings, setting, nf_config_value(setting, event->along));
    }
}

// Changing the scratch's side changes which layout plays the chosen chart.
static void follow_chart_layout(nf_config *config)
{
    const int layout =
        nf_settings_key_layout(config->settings, config->lanes, config->scratch_lanes);
    if (layout != config->layout) {
        config->layout = layout;
        config->binding_lane = -1;
        nf_preview_set_layout(&config->preview, layout);
    }
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    nf_config *config = state;
    config->skin_is_broken = nf_app_load_skin(config->app)->is_fallback;
    follow_chart_layout(config);
    nf_preview_update(&config->preview, config->settings, wall_us);
    config->scroll.to =
        nf_config_scroll(config, config->scroll.to, false); // The window may have grown.
    return (nf_screen_needs){
        .activity = nf_window_has_focus(config->window) ? NF_ANIMATING : NF_IDLE,
        .text_input = config->binding_lane < 0,
        .toast_margin = config->ui->bounds.w - nf_config_preview_area(config->ui).x};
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
    static const nf_screen_type type = {"config",       on_event,     update,
                                        nf_config_draw, close_screen, .context_for = context_for};
    nf_config *config = NF_NEW(nf_config);
    *config = (nf_config){.app = app,
                          .settings = nf_app_settings(app),
                          .problems = nf_app_problems(app),
                          .ui = nf_app_ui(app),
                          .window = nf_app_window(app),
                          .sound = nf_app_sound(app),
                          .lanes = chart->keys,
                          .layout = -1,
                          .scratch_lanes = chart->scratch_lanes};
    follow_chart_layout(config);

    return (nf_screen){&type, config};
}
