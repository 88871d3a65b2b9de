// What the parts of the config screen share. It has one row for each nf_setting, and lists those
// of a tab or of a search.
#pragma once
#include "screens/app/app.h"
#include "screens/config/listing.h"
#include "screens/config/preview.h"

// The ids of click areas.
enum {
    NF_CONFIG_SELECT,
    NF_CONFIG_SLIDE,
    NF_CONFIG_STEP,
    NF_CONFIG_TYPE,
    NF_CONFIG_BIND,
    NF_CONFIG_OPEN,
    NF_CONFIG_TAB,
};
// The index of a key cap's click area is its row times this, plus its lane.
enum { NF_CAPS_PER_ROW = NF_MAX_KEYS };

typedef struct nf_config {
    nf_app *app;
    nf_settings *settings;
    nf_problems *problems;
    nf_ui *ui;
    nf_window *window;
    nf_sound_service *sound;

    bool skin_is_broken; // The default one is shown in its place.
    nf_setting selected; // Its tab is the open one. It is listed, unless a search finds nothing.
    char search[64];
    bool listed[NF_SETTINGS];
    nf_tween scroll, lit_tab;
    nf_preview preview;
    // The chosen chart's lanes, and the layout that last played them.
    int lanes, layout;
    uint32_t scratch_lanes;
    nf_strings devices;
    bool typing;
    char typed[12];
    int binding_lane; // The lane that waits for a key, or -1.
    bool binding_all;
    bool takes_text; // Not in a frame that bound a key, since that key's letter follows it.
    nf_lane_keys keys_before; // For when binding is cancelled part way.
} nf_config;

static inline const nf_setting_spec *nf_config_selected(const nf_config *config)
{
    return nf_setting_describe(config->selected);
}

static inline bool nf_setting_has_slider(const nf_setting_spec *spec)
{
    return spec->type == NF_SETTING_NUMBER && !spec->choices;
}

static inline bool nf_setting_has_switch(const nf_setting_spec *spec)
{
    return spec->type == NF_SETTING_SWITCH && !spec->choices;
}

// ---- navigation.c

void nf_config_go_to(nf_config *config, nf_setting setting); // Opens its tab, and ends any search.
void nf_config_step_tab(nf_config *config, int direction);
void nf_config_step_row(nf_config *config, int rows, bool may_leave_tab);
void nf_config_search_add(nf_config *config, const char *text);
void nf_config_search_erase(nf_config *config);

// ---- changes.c: each acts on the selected row

void nf_config_step(nf_config *config, int direction, bool fine);
void nf_config_activate(nf_config *config); // For NF_ACTION_CONFIRM.
void nf_config_reset(nf_config *config);

void nf_config_start_typing(nf_config *config);
// Whether `text` is for the selected row's number, and not for the search.
bool nf_config_number_takes(const nf_config *config, const char *text);
void nf_config_type_text(nf_config *config, const char *text);
// Returns whether the number being typed has used up the action.
bool nf_config_type_action(nf_config *config, nf_action action);
void nf_config_finish_typing(nf_config *config);

void nf_config_start_binding(nf_config *config, int lane, bool all); // Lane -1 stops it.
void nf_config_bind_key(nf_config *config, const nf_event *event);

// ---- Layout and drawing

// A slider's position for a value, from 0 to 1, and back. Speed is on a log scale, so that a pixel
// is the same small change at any speed.
float nf_config_fraction(nf_setting setting, double value);
double nf_config_value(nf_setting setting, float fraction);

static inline bool nf_config_shows_number_caret(const nf_config *config, const nf_ui *ui)
{
    return config->typing || nf_config_number_takes(config, ui->composition.text);
}

nf_color nf_config_tab_color(int tab);
void nf_config_draw_title(const nf_config *config, nf_ui *ui, nf_rect area);
void nf_config_draw_tabs(const nf_config *config, nf_ui *ui, nf_rect area);
void nf_config_draw(const void *state, nf_ui *ui);
nf_rect nf_config_preview_area(const nf_ui *ui);
// The scroll nearest to `wanted` that is within the list, and that shows the selected row if asked.
float nf_config_scroll(const nf_config *config, float wanted, bool show_selected);
