#include "screens/config/config.h"

static const int directions[] = {0, 1, -1};
static const int buffers[] = {128, 256, 512, 1024, 2048, 4096, -1};
static const int frame_limits[] = {0, 30, 60, 120, 144, 165, 240, 360, 500, 1000, -1};

const nf_config_row nf_config_rows[] = {
    {"Scrolling", "Scroll speed", NF_ROW_NUMBER, NF_SET_SPEED,
     "A note is on screen for 1 / speed seconds. Type a speed from 0.1 to 10, or milliseconds from "
     "100 up.",
     .unit = "", .coarse = 0.1, .fine = 0.01},
    {NULL, "Direction", NF_ROW_CHOICE, NF_SET_UPSCROLL,
     "Whether notes fall from the top or rise from the bottom.", .choices = directions},
    {NULL, "Scroll effects", NF_ROW_SWITCH, NF_SET_SCROLL_EFFECTS,
     .help = "Off, notes keep one speed through a chart's stops and scroll changes. Timing is the "
             "same either way."},
    {"Looks", "Skin", NF_ROW_SKIN, NF_SETTINGS,
     .help = "The look of the notes. For more, drop a skin on the window, or put it in skins/ in "
             "your folder."},
    {NULL, "Dancer", NF_ROW_SWITCH, NF_SET_DANCER,
     .help =
         "The skin's character beside the lanes, who cheers your combos and feels your misses."},
    {NULL, "Reduce motion", NF_ROW_SWITCH, NF_SET_REDUCE_MOTION,
     .help =
         "No flashes, bursts, slides or animations. Scroll effects have their own switch, above."},
    {NULL, "Judge line", NF_ROW_NUMBER, NF_SET_JUDGE_LINE,
     "How far across the screen notes travel before you hit them.", .unit = "%", .coarse = 1,
     .fine = 1},
    {NULL, "Lane width", NF_ROW_NUMBER, NF_SET_LANE_WIDTH,
     "The width of a lane in a 4-key chart. With more keys, each is a little narrower.", .unit = "",
     .coarse = 4, .fine = 1},
    {NULL, "Background dim", NF_ROW_NUMBER, NF_SET_BACKGROUND_DIM,
     "How much a song's picture is darkened behind the lanes. At 100% it is not drawn.",
     .unit = "%", .coarse = 5, .fine = 1},
    {"Timing", "Audio offset", NF_ROW_NUMBER, NF_SET_AUDIO_OFFSET,
     "How late this device's sound reaches you. F12 in song select measures it.", .unit = " ms",
     .coarse = 5, .fine = 1},
    {NULL, "Visual offset", NF_ROW_NUMBER, NF_SET_VISUAL_OFFSET,
     "How late the picture reaches you. Raise it if notes meet the line after their sound. It does "
     "not change judging.",
     .unit = " ms", .coarse = 5, .fine = 1},
    {NULL, "This song's offset", NF_ROW_NUMBER, NF_SET_SONG_OFFSET,
     "For the chosen song alone. If you are late on it and not on others, add the difference.",
     .unit = " ms", .coarse = 5, .fine = 1},
    {NULL, "This pack's offset", NF_ROW_NUMBER, NF_SET_PACK_OFFSET,
     "For all songs in the chosen song's pack. Packs in the In The Groove tradition want 9 ms.",
     .unit = " ms", .coarse = 5, .fine = 1},
    {"Keys", "Lane keys", NF_ROW_KEYS, NF_SETTINGS,
     .help = "Each layout of lanes has its own keys. Press Enter to set them all in turn, or click "
             "one to change it."},
    {NULL, "Second keys", NF_ROW_KEYS, NF_SETTINGS,
     .help = "Another key or a pad's button for each lane. A pad with none set plays by its "
             "arrows, or its buttons in order.",
     .binding = 1},
    {"Rules", "Ruleset", NF_ROW_RULESET, NF_SETTINGS,
     .help = "Whose rules judge your next play. Plain osu takes each chart's own OD."},
    {NULL, "Life gauge", NF_ROW_SWITCH, NF_SET_LIFE_GAUGE,
     .help = "Misses drain it and hits fill it. When it is empty, you fail. It holds from your "
             "next play on."},
    {NULL, "Pace", NF_ROW_SWITCH, NF_SET_PACEMAKER,
     .help = "Shows how far ahead of your best play you are, from your next play on."},
    {"Modifiers", "Music rate", NF_ROW_NUMBER, NF_SET_RATE,
     "How fast your next song plays. The timing windows stay as they are.", .unit = "×",
     .coarse = 0.05, .fine = 0.05},
    {NULL, "Keep pitch", NF_ROW_SWITCH, NF_SET_KEEP_PITCH,
     .help = "Another rate leaves the key alone, but single drum hits can move by several "
             "milliseconds."},
    {NULL, "Mirror", NF_ROW_SWITCH, NF_SET_MIRROR, .help = "Flips the lanes of your next play."},
    {NULL, "Shuffle", NF_ROW_SWITCH, NF_SET_SHUFFLE,
     .help = "Deals the lanes afresh each time that you choose a song."},
    {NULL, "No holds", NF_ROW_SWITCH, NF_SET_NO_HOLDS,
     .help = "Holds and rolls become taps in your next play."},
    {NULL, "No mines", NF_ROW_SWITCH, NF_SET_NO_MINES,
     .help = "Leaves the mines out of your next play."},
    {NULL, "Far cover", NF_ROW_NUMBER, NF_SET_FAR_COVER,
     "Hides the part of the lanes where notes appear, from your next play on.", .unit = "%",
     .coarse = 5, .fine = 1},
    {NULL, "Near cover", NF_ROW_NUMBER, NF_SET_NEAR_COVER,
     "Hides the part of the lanes before the judge line, from your next play on.", .unit = "%",
     .coarse = 5, .fine = 1},
    {NULL, "Hit sounds", NF_ROW_SWITCH, NF_SET_HIT_SOUNDS,
     .help = "A tick when you hit a note, from your next play on. It comes as late as your sound "
             "device does."},
    {NULL, "Assist tick", NF_ROW_SWITCH, NF_SET_ASSIST_TICK,
     .help = "A tick on every note, exactly with the music, from your next play on."},
    {"Sound", "Master volume", NF_ROW_NUMBER, NF_SET_MASTER_VOLUME,
     "Everything that the game plays.", .unit = "%", .coarse = 5, .fine = 1},
    {NULL, "Music volume", NF_ROW_NUMBER, NF_SET_MUSIC_VOLUME, "The song, while you play it.",
     .unit = "%", .coarse = 5, .fine = 1},
    {NULL, "Preview volume", NF_ROW_NUMBER, NF_SET_PREVIEW_VOLUME, "The music in song select.",
     .unit = "%", .coarse = 5, .fine = 1},
    {NULL, "Tick volume", NF_ROW_NUMBER, NF_SET_TICK_VOLUME,
     "Hit sounds, the assist tick and the editor's metronome.", .unit = "%", .coarse = 5,
     .fine = 1},
    {NULL, "Menu volume", NF_ROW_NUMBER, NF_SET_MENU_VOLUME,
     "The small sounds that answer keys and clicks.", .unit = "%", .coarse = 5, .fine = 1},
    {NULL, "Even loudness", NF_ROW_SWITCH, NF_SET_EVEN_LOUDNESS,
     .help = "Plays every song about as loud as every other. Each is measured the first time it is "
             "heard."},

    {NULL, "Device", NF_ROW_DEVICE, NF_SETTINGS,
     .help = "Where the sound goes. If this device is missing, the system's default is used."},
    {NULL, "Buffer", NF_ROW_CHOICE, NF_SET_AUDIO_BUFFER,
     "Smaller answers sooner; raise it if the sound crackles. Check the audio offset after a "
     "change.",
     .choices = buffers},
    {"Display", "Frame limit", NF_ROW_CHOICE, NF_SET_FRAME_LIMIT,
     "More frames make the picture fresher. Keys are judged when they are pressed, whatever the "
     "frame rate.",
     .choices = frame_limits},
    {NULL, "Vsync", NF_ROW_SWITCH, NF_SET_VSYNC,
     .help = "Stops the picture tearing, at the cost of up to a frame of lag."},
    {NULL, "Fullscreen", NF_ROW_SWITCH, NF_SET_FULLSCREEN,
     .help = "F11 switches this on any screen."},
    {NULL, "Diagnostics", NF_ROW_SWITCH, NF_SET_DIAGNOSTICS,
     .help = "Shows frame times, sound dropouts and how keys are timed. Shift+F11 switches this on "
             "any screen."},
};

const int nf_config_row_count = NF_COUNT(nf_config_rows);

float nf_config_fraction(const nf_config_row *row, double value)
{
    const nf_setting_spec *spec = nf_setting_describe(row->setting);
    if (row->setting == NF_SET_SPEED) {
        return (float)(log(value / spec->low) / log(spec->high / spec->low));
    }
    return (float)((value - spec->low) / (spec->high - spec->low));
}

double nf_config_value(const nf_config_row *row, float fraction)
{
    const nf_setting_spec *spec = nf_setting_describe(row->setting);
    double value = row->setting == NF_SET_SPEED ? spec->low * pow(spec->high / spec->low, fraction)
                                                : spec->low + (spec->high - spec->low) * fraction;
    return round(value / row->fine) * row->fine;
}
