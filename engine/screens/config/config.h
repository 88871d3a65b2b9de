// What the parts of the config screen share: its rows and its state.
#pragma once
#include "screens/app/app.h"
#include "screens/config/preview.h"

typedef enum nf_row_kind {
    NF_ROW_NUMBER,
    NF_ROW_SWITCH,
    NF_ROW_CHOICE,
    NF_ROW_KEYS,
    NF_ROW_DEVICE,
    NF_ROW_RULESET,
    NF_ROW_SKIN
} nf_row_kind;

typedef struct nf_config_row {
    const char *section; // Set on the first row of each.
    const char *label;
    nf_row_kind kind;
    nf_setting setting; // NF_SETTINGS for those that are not numbers.
    const char *help;
    const char *unit;
    double coarse, fine; // A number's steps.
    const int *choices;  // Ending with -1.
    int binding;         // Which of a lane's keys a row of keys sets.
} nf_config_row;

extern const nf_config_row nf_config_rows[];
extern const int nf_config_row_count;

enum { NF_CONFIG_SELECT, NF_CONFIG_SLIDE, NF_CONFIG_STEP, NF_CONFIG_TYPE, NF_CONFIG_BIND };
// The index of a key cap's zone is its row times this, plus its lane.
enum { NF_CAPS_A_ROW = NF_MAX_KEYS };

typedef struct nf_config {
    nf_app *app;
    nf_settings *settings;
    nf_problems *problems;
    nf_ui *ui;
    nf_window *window;
    nf_sound_service *sound;

    bool skin_is_broken; // The default one is shown in its place.
    int selected;
    nf_tween scroll;
    nf_preview preview;
    nf_strings devices;
    bool typing;
    char typed[12];
    int binding; // The lane that waits for a key, or -1.
    bool binding_all;
    nf_lane_keys keys_before; // For when binding is cancelled part way.
} nf_config;

static inline const nf_config_row *nf_config_selected(const nf_config *config)
{
    return &nf_config_rows[config->selected];
}

// ---- changes.c: each acts on the selected row

void nf_config_step(nf_config *config, int direction, bool fine);
void nf_config_activate(nf_config *config); // As Enter does.
void nf_config_reset(nf_config *config);

void nf_config_start_typing(nf_config *config);
void nf_config_type_text(nf_config *config, const char *text);
bool nf_config_type_key(nf_config *config, SDL_Keycode key); // Whether it was the text field's.
void nf_config_finish_typing(nf_config *config);

void nf_config_start_binding(nf_config *config, int lane, bool all); // Lane -1 stops it.
void nf_config_bind_key(nf_config *config, const nf_event *event);

// ---- Layout and drawing

// A slider's place for a value, from 0 to 1, and back. Speed is spread by ratio, so that a pixel
// is the same small change at any speed.
float nf_config_fraction(const nf_config_row *row, double value);
double nf_config_value(const nf_config_row *row, float fraction);

void nf_config_draw(const void *state, nf_ui *ui);
nf_rect nf_config_preview_area(const nf_ui *ui);
// The scroll nearest to `wanted` that is within the list, and that shows the selected row if asked.
float nf_config_scroll(const nf_config *config, float wanted, bool show_selected);
