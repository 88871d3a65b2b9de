// The player's settings. One table, in settings_table.c, describes each: settings.json and the rows
// of the config screen both come from it.
#pragma once
#include "actions/bindings.h"
#include "base/problems.h"
#include "chart/chart.h"

#define NF_MIN_SPEED 0.1
#define NF_MAX_SPEED 10.0

enum { NF_MIN_FPS = 10, NF_MAX_FPS = 10000, NF_MIN_UI_SCALE = 50 };

// In the order of the config screen.
typedef enum nf_setting {
    NF_SET_SPEED, // `a`.
    NF_SET_UPSCROLL,
    NF_SET_SCROLL_EFFECTS,

    NF_SET_SKIN,
    NF_SET_ARRANGE,
    NF_SET_OWN_LANES,
    NF_SET_DANCER,
    NF_SET_REDUCE_MOTION,
    NF_SET_JUDGE_LINE, // Percent of the height that notes travel.
    NF_SET_LANE_WIDTH, // In canvas units.
    NF_SET_BACKGROUND_DIM,
    NF_SET_VIDEO,

    NF_SET_AUDIO_OFFSET,  // Real milliseconds by which the sound reaches the player late.
    NF_SET_VISUAL_OFFSET, // The same for the picture.
    NF_SET_SONG_OFFSET,   // Milliseconds of song time by which the music comes after the notes.
    NF_SET_PACK_OFFSET,   // The same for the whole pack. Both are stored in the library.

    NF_SET_LANE_KEYS,
    NF_SET_SECOND_KEYS,
    NF_SET_SCRATCH_SIDE, // An nf_scratch_side.
    NF_SET_SHORTCUTS,

    NF_SET_RULESET,
    NF_SET_GAUGE, // An nf_gauge_kind.
    NF_SET_LIFE_GAUGE,
    NF_SET_PACEMAKER,

    NF_SET_RATE,
    NF_SET_KEEP_PITCH,
    NF_SET_MIRROR,
    NF_SET_SHUFFLE,
    NF_SET_S_RANDOM,
    NF_SET_NO_HOLDS,
    NF_SET_NO_MINES,
    NF_SET_FAR_COVER,
    NF_SET_NEAR_COVER,
    NF_SET_HIT_SOUNDS,
    NF_SET_ASSIST_TICK,

    NF_SET_MASTER_VOLUME,
    NF_SET_MUSIC_VOLUME,
    NF_SET_PREVIEW_VOLUME,
    NF_SET_TICK_VOLUME,
    NF_SET_MENU_VOLUME,
    NF_SET_MAP_HIT_SOUNDS,
    NF_SET_EVEN_LOUDNESS,
    NF_SET_AUDIO_DEVICE,
    NF_SET_AUDIO_BUFFER, // Frames.
    NF_SET_LOW_LATENCY,  // Kept on every system, so that the file can move between them.

    NF_SET_UI_SCALE,    // Percent; 0 chooses by the window.
    NF_SET_FRAME_LIMIT, // 0 chooses by the display.
    NF_SET_VSYNC,
    NF_SET_FULLSCREEN,
    NF_SET_DIAGNOSTICS,
    NF_SETTINGS
} nf_setting;

typedef enum nf_scratch_side {
    NF_SCRATCH_AS_CHARTED,
    NF_SCRATCH_LEFT,
    NF_SCRATCH_RIGHT
} nf_scratch_side;

typedef enum nf_setting_type {
    NF_SETTING_NUMBER,
    NF_SETTING_SWITCH, // 0 or 1 in memory; false or true in the file.
    NF_SETTING_TEXT,
    NF_SETTING_LANE_KEYS,
    NF_SETTING_SHORTCUTS,
    NF_SETTING_LINK, // It has no value here, and opens a screen.
} nf_setting_type;

typedef struct nf_setting_choice {
    int value;         // -1 ends a list.
    const char *label; // NULL shows the value and the unit.
} nf_setting_choice;

#define NF_HELP_KEY "{key}"

typedef struct nf_setting_spec {
    const char *key; // In settings.json. NULL for a setting that is stored elsewhere.
    nf_setting_type type;
    const char *label;
    const char *help; // NF_HELP_KEY in it stands for the key of `help_action`.
    nf_action help_action;
    const char *section; // The heading on the config screen. Set on the first setting of each.

    // Numbers and switches.
    double initial, low, high;
    int decimals;
    const char *unit;
    double coarse, fine;              // The steps of the slider.
    const nf_setting_choice *choices; // If set, these are offered in place of a slider or a switch.
    unsigned modifier;                // The play modifier that any value but 0 turns on.
    const unsigned *modifiers_by_value; // Or, if this is set, the one for each value.

    // Text.
    size_t text_offset, text_size; // Of its member in nf_settings.
    const char *initial_text;
    const char *empty_label;
    void (*list_names)(nf_strings *out); // NULL if only the running game knows the choices.

    int binding; // Lane keys: which of each lane's keys these are.
} nf_setting_spec;

const nf_setting_spec *nf_setting_describe(nf_setting setting);

// A lane's key, by its scancode's name on a US layout, or a pad's button: "D", "Left Shift",
// "Pad 3F2A Button 4". Empty for none.
typedef struct nf_key_name {
    char text[24];
} nf_key_name;

nf_key_name nf_key_name_from(const char *text); // Cut to fit.

typedef struct nf_lane_keys {
    nf_key_name names[NF_BINDINGS][NF_MAX_KEYS];
} nf_lane_keys;

// An arrangement of lanes that has its own keys. Layout N - 1 is the plain one of N lanes; the
// layouts with a turntable follow those.
typedef struct nf_key_layout {
    const char *name; // In the file.
    int lanes;
    uint32_t scratch_lanes;
} nf_key_layout;

enum { NF_KEY_LAYOUTS = NF_MAX_KEYS + 8 };

const nf_key_layout *nf_key_layout_describe(int layout);
int nf_key_layout_for(int lanes, uint32_t scratch_lanes);

// Plain data, to be copied freely.
typedef struct nf_settings {
    double values[NF_SETTINGS]; // Of the numbers and switches.
    char audio_device[256];     // Empty for the system's default.
    char ruleset[256];
    char skin[1024]; // A name, or a folder's path.
    nf_lane_keys keys[NF_KEY_LAYOUTS];
    nf_bindings shortcuts;
} nf_settings;

void nf_settings_reset(nf_settings *settings);
void nf_settings_reset_one(nf_settings *settings, nf_setting setting);
void nf_settings_reset_keys(nf_settings *settings, int layout, int binding);
unsigned nf_settings_modifiers(const nf_settings *settings);
// Rounds and clamps `value` to what the setting allows.
void nf_settings_set(nf_settings *settings, nf_setting setting, double value);
// One step up or down, or to the next choice, wrapping round. It does nothing to a text setting
// that lists no names, or to keys.
void nf_settings_step(nf_settings *settings, nf_setting setting, int direction, bool fine);
// The same along a list that is not empty. A name that is not in it counts as the first.
void nf_settings_step_name(nf_settings *settings, nf_setting setting, const nf_strings *names,
                           int direction);
const char *nf_settings_text(const nf_settings *settings, nf_setting setting);
// Cut to fit.
void nf_settings_set_text(nf_settings *settings, nf_setting setting, const char *text);
// If another lane had that key, the two lanes swap.
void nf_settings_bind(nf_settings *settings, int layout, int binding, int lane, const char *key);

// How many columns to the right a chart's lanes are shown, going round at the edge, to have the
// scratch on the player's side: -1, 0 or 1. It is 0 unless there is one scratch lane, at an edge.
int nf_settings_lane_shift(const nf_settings *settings, int lanes, uint32_t scratch_lanes);
// The layout whose keys play those lanes, column by column.
int nf_settings_key_layout(const nf_settings *settings, int lanes, uint32_t scratch_lanes);

// Applies to `copy` the changes that turned `before` into `after`. Returns whether there were any.
bool nf_settings_copy_changes(const nf_settings *before, const nf_settings *after,
                              nf_settings *copy);
