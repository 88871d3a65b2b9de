// What keys and clicks do on the config screen.
#include "screens/config/config_screen.h"

#include "screens/config/config.h"

#define WHEEL_STEP 72.0F

// Returns whether the action was one that changes the selected row.
static bool change_row(nf_config *config, const nf_event *event)
{
    const int fine = nf_event_step(event, NF_ACTION_CONFIG_LESS_FINE, NF_ACTION_CONFIG_MORE_FINE);
    const int step = fine + nf_event_step(event, NF_ACTION_LEFT, NF_ACTION_RIGHT);
    if (step && !(event->repeat && nf_setting_has_switch(nf_config_selected(config)))) {
        nf_config_step(config, step, fine != 0);
    } else if (event->action == NF_ACTION_CONFIRM) {
        nf_config_activate(config);
    } else if (event->action == NF_ACTION_CONFIG_RESET) {
        nf_config_reset(config);
    } else {
        return false;
    }
    return true;
}

static void on_action(nf_config *config, const nf_event *event)
{
    // A pad's shoulders are its page keys.
    const int tabs = nf_event_step(event, NF_ACTION_PREVIOUS, NF_ACTION_NEXT) +
                     nf_event_step(event, NF_ACTION_PAGE_UP, NF_ACTION_PAGE_DOWN);
    const int rows = nf_event_list_step(event, 0);
    if (tabs) {
        nf_config_step_tab(config, tabs);
    } else if (rows) { // A fresh press goes on to the next tab, since a dance pad has only arrows.
        nf_config_step_row(config, rows, abs(rows) == 1 && !event->repeat);
    } else if (event->action == NF_ACTION_CONFIG_ARRANGE) {
        nf_config_go_to(config, NF_SET_ARRANGE);
        nf_config_activate(config);
    } else if (event->action == NF_ACTION_ERASE) {
        nf_config_search_erase(config);
    } else if (event->action == NF_ACTION_BACK && *config->search) {
        nf_config_go_to(config, config->selected);
    } else if (event->action == NF_ACTION_BACK || event->action == NF_ACTION_CONFIG) {
        nf_app_leave(config->app);
    } else if (!config->listed[config->selected] || !change_row(config, event)) {
        nf_app_speed_keys(config->app, event);
    }
}

static void on_text(nf_config *config, const char *text)
{
    if (nf_config_number_takes(config, text)) {
        nf_config_type_text(config, text);
    } else {
        nf_config_search_add(config, text);
    }
}

static void on_click(nf_config *config, const nf_event *event)
{
    nf_config_finish_typing(config);
    const bool binds = event->area == NF_CONFIG_BIND;
    nf_config_start_binding(config, binds ? event->index % NF_CAPS_PER_ROW : -1, false);
    if (event->area == NF_CONFIG_TAB) {
        nf_config_go_to(config, nf_config_tab_start(event->index));
        return;
    }
    config->selected = binds ? event->index / NF_CAPS_PER_ROW : event->index;
    if (!config->listed[config->selected]) { // A key has changed the list since it was drawn.
        nf_config_go_to(config, config->selected);
    }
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
    } else if (event->type == NF_EVENT_TEXT && config->takes_text) {
        on_text(config, event->text);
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
    config->takes_text = config->binding_lane < 0;
    return (nf_screen_needs){
        .activity = nf_window_has_focus(config->window) ? NF_ANIMATING : NF_IDLE,
        .text_input = config->takes_text,
        .toast_margin = config->ui->bounds.w - nf_config_preview_area(config->ui).x,
        .has_toasts_at_top = true};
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
                          .takes_text = true,
                          .scratch_lanes = chart->scratch_lanes};
    follow_chart_layout(config);
    nf_config_go_to(config, NF_SET_SPEED);
    return (nf_screen){&type, config};
}
