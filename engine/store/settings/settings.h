// The player's settings. One table describes them, for the file and the config screen alike.
#pragma once
#include "base/problems.h"
#include "chart/chart.h"

#define NF_MIN_SPEED 0.1
#define NF_MAX_SPEED 10.0

enum { NF_MIN_FPS = 10, NF_MAX_FPS = 10000 };

typedef enum nf_setting {
    NF_SET_SPEED, // `a`.

    NF_SET_PACEMAKER,
    NF_SET_RATE,
    NF_SET_KEEP_PITCH,
    NF_SET_MIRROR, // These nine are in the order of the modifiers' bits.
    NF_SET_SHUFFLE,
    NF_SET_NO_HOLDS,
    NF_SET_NO_MINES,
    NF_SET_FAR_COVER, // Percent of the way, like the next.
    NF_SET_NEAR_COVER,
    NF_SET_HIT_SOUNDS,
    NF_SET_ASSIST_TICK,
    NF_SET_LIFE_GAUGE,
    NF_SET_UPSCROLL,
    NF_SET_SCROLL_EFFECTS,
    NF_SET_JUDGE_LINE,     // Percent of the height that notes travel.
    NF_SET_LANE_WIDTH,     // In the canvas's units.
    NF_SET_BACKGROUND_DIM, // Percent.
    NF_SET_DANCER,
    NF_SET_REDUCE_MOTION, // Less motion and flashing.
    NF_SET_AUDIO_OFFSET,  // Real milliseconds by which the sound reaches the player late.
    NF_SET_VISUAL_OFFSET, // The same for the picture.
    NF_SET_MASTER_VOLUME, // Percent, like the next four.
    NF_SET_MUSIC_VOLUME,
    NF_SET_PREVIEW_VOLUME,
    NF_SET_TICK_VOLUME,
    NF_SET_MENU_VOLUME,
    NF_SET_EVEN_LOUDNESS,

    NF_SET_AUDIO_BUFFER, // Frames.
    NF_SET_FRAME_LIMIT,  // 0 chooses by the display.
    NF_SET_VSYNC,
    NF_SET_FULLSCREEN,
    NF_SET_DIAGNOSTICS,
    // These belong to the song in hand, and are kept with the library and not in the file. Each is
    // the milliseconds of song time by which its music comes after its notes.
    NF_SET_SONG_OFFSET,
    NF_SET_PACK_OFFSET,
    NF_SETTINGS,
    NF_SAVED_SETTINGS = NF_SET_SONG_OFFSET
} nf_setting;

typedef struct nf_setting_spec {
    const char *key;
    double initial, low, high;
    int decimals;
    bool is_switch; // 0 or 1 here; false or true in the file.
} nf_setting_spec;

const nf_setting_spec *nf_setting_describe(nf_setting setting);

// A key's place on the keyboard, by the name that it has on a US layout, or a part of a pad: "D",
// "Left Shift", "Pad 3F2A Button 4". Empty for none.
typedef struct nf_key_name {
    char text[24];
} nf_key_name;

nf_key_name nf_key_name_from(const char *text); // Cut to fit.

typedef struct nf_lane_keys {
    nf_key_name names[NF_BINDINGS][NF_MAX_KEYS];
} nf_lane_keys;

// A set of lanes that has keys of its own. Each number of lanes is one, numbered one less; after
// those come the layouts with a turntable, on which the hands lie differently.
typedef struct nf_key_layout {
    const char *name; // In the file.
    int lanes;
    uint32_t scratch_lanes;
} nf_key_layout;

enum { NF_KEY_LAYOUTS = NF_MAX_KEYS + 6 };

const nf_key_layout *nf_key_layout_describe(int layout);
int nf_key_layout_for(int lanes, uint32_t scratch_lanes);

// Plain data, to be copied freely.
typedef struct nf_settings {
    double values[NF_SETTINGS];
    char audio_device[256]; // Empty for the system's default.
    char ruleset[256];
    char skin[1024]; // A name, or a folder's path.
    nf_lane_keys keys[NF_KEY_LAYOUTS];
} nf_settings;

void nf_settings_reset(nf_settings *settings);
void nf_settings_reset_keys(nf_settings *settings, int layout, int binding);
unsigned nf_settings_modifiers(const nf_settings *settings);
// Rounds and clamps `value` to what the setting allows.
void nf_settings_set(nf_settings *settings, nf_setting setting, double value);
// If another lane had that key, the two lanes swap.
void nf_settings_bind(nf_settings *settings, int layout, int binding, int lane, const char *key);

// Makes in `copy` the changes that turned `before` into `after`. Returns whether there were any.
bool nf_settings_copy_changes(const nf_settings *before, const nf_settings *after,
                              nf_settings *copy);
