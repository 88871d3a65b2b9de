// The table of settings. To add one, add a value to nf_setting and a row here.
#include "store/settings/settings.h"

#include "chart/modifiers.h"
#include "files/ruleset_file.h"
#include "files/skin_folder.h"
#include "judge/gauge.h"
#include "judge/judge.h"

#define SETTING(id, ...) [NF_SET_##id] = {__VA_ARGS__}
#define NUMBER(usual, min, max, places)                                                            \
    .initial = (usual), .low = (min), .high = (max), .decimals = (places)
#define SWITCH(is_on) .initial = (is_on), .high = 1
#define STEPS(large, small) .coarse = (large), .fine = (small)
#define TEXT(member, usual)                                                                        \
    .text_offset = offsetof(nf_settings, member),                                                  \
    .text_size = sizeof(((nf_settings *)NULL)->member), .initial_text = (usual)

static const nf_setting_choice directions[] = {{0, "Down"}, {1, "Up"}, {-1, NULL}};
static const nf_setting_choice scratch_sides[] = {{NF_SCRATCH_AS_CHARTED, "As charted"},
                                                  {NF_SCRATCH_LEFT, "Left"},
                                                  {NF_SCRATCH_RIGHT, "Right"},
                                                  {-1, NULL}};
static const nf_setting_choice gauges[] = {
    {NF_GAUGE_ASSIST_EASY, "Assist easy"}, {NF_GAUGE_EASY, "Easy"},
    {NF_GAUGE_NORMAL, "Normal"},           {NF_GAUGE_HARD, "Hard"},
    {NF_GAUGE_EX_HARD, "EX-hard"},         {-1, NULL}};
static const nf_setting_choice buffers[] = {{128, NULL},  {256, NULL},  {512, NULL}, {1024, NULL},
                                            {2048, NULL}, {4096, NULL}, {-1, NULL}};
static const nf_setting_choice ui_scales[] = {{0, "Automatic"}, {75, NULL},  {100, NULL},
                                              {125, NULL},      {150, NULL}, {200, NULL},
                                              {300, NULL},      {-1, NULL}};
static const nf_setting_choice frame_limits[] = {
    {0, "Automatic"}, {30, NULL},  {60, NULL},  {120, NULL},  {144, NULL}, {165, NULL},
    {240, NULL},      {360, NULL}, {500, NULL}, {1000, NULL}, {-1, NULL}};

static const nf_setting_spec specs[NF_SETTINGS] = {
    SETTING(SPEED, "scroll_speed", NF_SETTING_NUMBER, "Scroll speed",
            "A note is on screen for 1 / speed seconds. Type a speed from 0.1 to 10, or "
            "milliseconds from 100 up.",
            NUMBER(1, NF_MIN_SPEED, NF_MAX_SPEED, 3), .unit = "", STEPS(0.1, 0.01),
            .section = "Playfield"),
    SETTING(UPSCROLL, "upscroll", NF_SETTING_SWITCH, "Direction",
            "Whether notes fall from the top or rise from the bottom.", SWITCH(false),
            .choices = directions),
    SETTING(SCROLL_EFFECTS, "scroll_effects", NF_SETTING_SWITCH, "Scroll effects",
            "Off, notes keep one speed through a chart's stops and scroll changes. Timing is the "
            "same either way.",
            SWITCH(true)),

    SETTING(SKIN, "skin", NF_SETTING_TEXT, "Skin",
            "The look of the notes. For more, drop a skin on the window, or put it in skins/ in "
            "your folder.",
            TEXT(skin, NF_DEFAULT_SKIN), .list_names = nf_skin_list),
    SETTING(ARRANGE, NULL, NF_SETTING_LINK, "Play screen",
            .help = "Press {key} to move, resize or hide each piece of the play screen. Each skin "
                    "keeps its own layout.",
            .help_action = NF_ACTION_CONFIRM),
    SETTING(OWN_LANES, "keep_own_lanes", NF_SETTING_SWITCH, "Keep my lanes",
            "On, your lane width and judge line hold even in a skin that has its own.",
            SWITCH(false)),
    SETTING(DANCER, "dancer", NF_SETTING_SWITCH, "Dancer",
            "The skin's character beside the lanes, who cheers your combos and feels your misses.",
            SWITCH(true)),
    SETTING(REDUCE_MOTION, "reduced_motion", NF_SETTING_SWITCH, "Reduce motion",
            "No flashes, bursts, slides or animations. Scroll effects have their own switch.",
            SWITCH(false)),
    SETTING(JUDGE_LINE, "judge_line_percent", NF_SETTING_NUMBER, "Judge line",
            "How far across the screen notes travel before you hit them.", NUMBER(86, 50, 95, 0),
            .unit = "%", STEPS(1, 1)),
    SETTING(LANE_WIDTH, "lane_width", NF_SETTING_NUMBER, "Lane width",
            "In a 4-key chart; with more keys, each is a little narrower. An osu! skin has its "
            "own, unless Keep my lanes is on.",
            NUMBER(84, 40, 160, 0), .unit = "", STEPS(4, 1)),
    SETTING(BACKGROUND_DIM, "background_dim", NF_SETTING_NUMBER, "Background dim",
            "How much a song's picture is darkened behind the lanes. At 100% it is not drawn.",
            NUMBER(70, 0, 100, 0), .unit = "%", STEPS(5, 1)),
    SETTING(VIDEO, "videos", NF_SETTING_SWITCH, "Videos",
            "A song's video or BGA. Off, it has its still picture, from your next play on.",
            SWITCH(true)),

    SETTING(AUDIO_OFFSET, "audio_offset_ms", NF_SETTING_NUMBER, "Audio offset",
            "How late this device's sound reaches you. {key} in song select measures it.",
            NUMBER(0, -500, 500, 1), .unit = " ms", STEPS(5, 1),
            .help_action = NF_ACTION_SELECT_CALIBRATE, .section = "Timing"),
    SETTING(VISUAL_OFFSET, "visual_offset_ms", NF_SETTING_NUMBER, "Visual offset",
            "How late the picture reaches you. Raise it if notes meet the line after their sound. "
            "It does not change judging.",
            NUMBER(0, -500, 500, 1), .unit = " ms", STEPS(5, 1)),
    SETTING(
        SONG_OFFSET, NULL, NF_SETTING_NUMBER, "This song's offset",
        "For the chosen song alone. If you are late on it and not on others, add the difference.",
        NUMBER(0, -1000, 1000, 1), .unit = " ms", STEPS(5, 1)),
    SETTING(
        PACK_OFFSET, NULL, NF_SETTING_NUMBER, "This pack's offset",
        "For all songs in the chosen song's pack. Packs in the In The Groove tradition want 9 ms.",
        NUMBER(0, -1000, 1000, 1), .unit = " ms", STEPS(5, 1)),

    SETTING(LANE_KEYS, "keys", NF_SETTING_LANE_KEYS, "Lane keys",
            "Each layout of lanes has its own keys. Press {key} to set them all in turn, or click "
            "one to change it.",
            .binding = 0, .help_action = NF_ACTION_CONFIRM, .section = "Keys"),
    SETTING(SECOND_KEYS, "second_keys", NF_SETTING_LANE_KEYS, "Second keys",
            "Another key or a pad's button for each lane. A pad with none set plays by its arrows, "
            "or its buttons in order.",
            .binding = 1),
    SETTING(SCRATCH_SIDE, "scratch_side", NF_SETTING_NUMBER, "Scratch side",
            "Where a chart with one scratch lane has it. Each side has its own lane keys. Scores "
            "are the same either way.",
            NUMBER(NF_SCRATCH_AS_CHARTED, 0, NF_SCRATCH_RIGHT, 0), .unit = "",
            .choices = scratch_sides),
    SETTING(SHORTCUTS, "shortcuts", NF_SETTING_SHORTCUTS, "Shortcuts",
            .help = "The keys and pad buttons of the menus, play and the editor. Press {key} to "
                    "see or change them.",
            .help_action = NF_ACTION_CONFIRM),

    SETTING(RULESET, "ruleset", NF_SETTING_TEXT, "Ruleset",
            "Whose rules judge your next play. Plain osu takes each chart's own OD.",
            TEXT(ruleset, "standard"), .list_names = nf_ruleset_list, .section = "Rules"),
    SETTING(GAUGE, "bms_gauge", NF_SETTING_NUMBER, "BMS gauge",
            "Under beatoraja rules. Up to normal, end above its line to clear. On the hard ones, "
            "you fail when it is empty.",
            NUMBER(NF_GAUGE_NORMAL, 0, NF_GAUGE_EX_HARD, 0), .unit = "", .choices = gauges,
            .modifiers_by_value = nf_gauge_modifiers),
    SETTING(LIFE_GAUGE, "life_gauge", NF_SETTING_SWITCH, "Life gauge",
            "Misses drain it and hits fill it. When it is empty, you fail. It holds from your next "
            "play on.",
            SWITCH(false), .modifier = NF_LIFE_GAUGE),
    SETTING(PACEMAKER, "show_pace", NF_SETTING_SWITCH, "Pace",
            "Shows how far ahead of your best play you are, from your next play on.",
            SWITCH(false)),

    SETTING(RATE, "rate", NF_SETTING_NUMBER, "Music rate",
            "How fast your next song plays. The timing windows stay as they are.",
            NUMBER(1, NF_MIN_RATE, NF_MAX_RATE, 2), .unit = "×", STEPS(0.05, 0.05),
            .section = "Modifiers"),
    SETTING(
        KEEP_PITCH, "keep_pitch", NF_SETTING_SWITCH, "Keep pitch",
        "Another rate leaves the key alone, but single drum hits can move by several milliseconds.",
        SWITCH(false)),
    SETTING(MIRROR, "mirror", NF_SETTING_SWITCH, "Mirror", "Flips the lanes of your next play.",
            SWITCH(false), .modifier = NF_MIRROR),
    SETTING(SHUFFLE, "shuffle", NF_SETTING_SWITCH, "Shuffle",
            "Deals the lanes afresh each time that you choose a song.", SWITCH(false),
            .modifier = NF_SHUFFLE),
    SETTING(S_RANDOM, "s_random", NF_SETTING_SWITCH, "S-Random",
            "Deals a lane to each note, afresh each time that you choose a song.", SWITCH(false),
            .modifier = NF_S_RANDOM),
    SETTING(NO_HOLDS, "no_holds", NF_SETTING_SWITCH, "No holds",
            "Holds and rolls become taps in your next play.", SWITCH(false),
            .modifier = NF_NO_HOLDS),
    SETTING(NO_MINES, "no_mines", NF_SETTING_SWITCH, "No mines",
            "Leaves the mines out of your next play.", SWITCH(false), .modifier = NF_NO_MINES),
    SETTING(FAR_COVER, "far_cover", NF_SETTING_NUMBER, "Far cover",
            "Hides the part of the lanes where notes appear, from your next play on.",
            NUMBER(0, 0, 80, 0), .unit = "%", STEPS(5, 1), .modifier = NF_FAR_COVER),
    SETTING(NEAR_COVER, "near_cover", NF_SETTING_NUMBER, "Near cover",
            "Hides the part of the lanes before the judge line, from your next play on.",
            NUMBER(0, 0, 80, 0), .unit = "%", STEPS(5, 1), .modifier = NF_NEAR_COVER),
    SETTING(HIT_SOUNDS, "hit_sounds", NF_SETTING_SWITCH, "Hit sounds",
            "A tick when you hit a note, from your next play on. It comes as late as your sound "
            "device does.",
            SWITCH(false), .modifier = NF_HIT_SOUNDS),
    SETTING(ASSIST_TICK, "assist_tick", NF_SETTING_SWITCH, "Assist tick",
            "A tick on every note, exactly with the music, from your next play on.", SWITCH(false),
            .modifier = NF_ASSIST_TICK),

    SETTING(MASTER_VOLUME, "master_volume", NF_SETTING_NUMBER, "Master volume",
            "Everything that the game plays.", NUMBER(100, 0, 100, 0), .unit = "%", STEPS(5, 1),
            .section = "Sound"),
    SETTING(MUSIC_VOLUME, "music_volume", NF_SETTING_NUMBER, "Music volume",
            "The song, while you play it.", NUMBER(100, 0, 100, 0), .unit = "%", STEPS(5, 1)),
    SETTING(PREVIEW_VOLUME, "preview_volume", NF_SETTING_NUMBER, "Preview volume",
            "The music in song select.", NUMBER(80, 0, 100, 0), .unit = "%", STEPS(5, 1)),
    SETTING(TICK_VOLUME, "tick_volume", NF_SETTING_NUMBER, "Tick volume",
            "Hit sounds, also those of osu! and Quaver maps; the assist tick; the metronome.",
            NUMBER(80, 0, 100, 0), .unit = "%", STEPS(5, 1)),
    SETTING(MENU_VOLUME, "menu_volume", NF_SETTING_NUMBER, "Menu volume",
            "The small sounds that answer keys and clicks.", NUMBER(70, 0, 100, 0), .unit = "%",
            STEPS(5, 1)),
    SETTING(MAP_HIT_SOUNDS, "map_hit_sounds", NF_SETTING_SWITCH, "Maps' hit sounds",
            "The claps, whistles and other sounds that osu! and Quaver maps put on their notes.",
            SWITCH(true)),
    SETTING(EVEN_LOUDNESS, "even_loudness", NF_SETTING_SWITCH, "Even loudness",
            "Plays every song about as loud as every other. Each is measured the first time it is "
            "heard.",
            SWITCH(true)),
    SETTING(AUDIO_DEVICE, "audio_device", NF_SETTING_TEXT, "Device",
            "Where the sound goes. If this device is missing, the system's default is used.",
            TEXT(audio_device, ""), .empty_label = "System default"),
    SETTING(
        AUDIO_BUFFER, "audio_buffer", NF_SETTING_NUMBER, "Buffer",
        "Smaller answers sooner; raise it if the sound crackles. The audio offset moves with it.",
        NUMBER(512, 128, 4096, 0), .unit = " samples", .choices = buffers),
    SETTING(LOW_LATENCY, "low_latency_audio", NF_SETTING_SWITCH, "Low latency",
            "Uses the driver's smallest buffer, and has its own audio offset.", SWITCH(false)),

    SETTING(UI_SCALE, "interface_scale", NF_SETTING_NUMBER, "Interface scale",
            "The size of the menus. Smaller shows more rows. They never grow past what fits, and "
            "play is the same at any scale.",
            NUMBER(0, 0, 400, 0), .unit = "%", .choices = ui_scales, .section = "Display"),
    SETTING(FRAME_LIMIT, "frame_limit", NF_SETTING_NUMBER, "Frame limit",
            "More frames make the picture fresher. Keys are judged when they are pressed, whatever "
            "the frame rate.",
            NUMBER(0, 0, NF_MAX_FPS, 0), .unit = " fps", .choices = frame_limits),
    SETTING(VSYNC, "vsync", NF_SETTING_SWITCH, "Vsync",
            "Stops the picture tearing, at the cost of up to a frame of lag.", SWITCH(false)),
    SETTING(FULLSCREEN, "fullscreen", NF_SETTING_SWITCH, "Fullscreen",
            "{key} switches this on any screen.", SWITCH(false),
            .help_action = NF_ACTION_FULLSCREEN),
    SETTING(DIAGNOSTICS, "diagnostics", NF_SETTING_SWITCH, "Diagnostics",
            "Shows frame times, sound dropouts and how keys are timed. {key} switches this on any "
            "screen.",
            SWITCH(false), .help_action = NF_ACTION_DIAGNOSTICS),
};

const nf_setting_spec *nf_setting_describe(nf_setting setting)
{
    return &specs[setting];
}
