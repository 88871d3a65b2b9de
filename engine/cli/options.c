#include "cli/options.h"

#include "base/number.h"
#include "chart/modifiers.h"
#include "draft/draft.h"
#include "judge/judge.h"
#include "publish/publish.h"
#include "store/settings/settings.h"

enum { MIN_SIDE = 64, MAX_SIDE = 8192 };
#define DAY (NF_MAX_HOURS * 3600.0)

const nf_option_spec nf_option_specs[NF_OPTIONS] = {
    [NF_OPT_INPUTS] = {"inputs", "IN.json",
                       "the keys played: a list of inputs, a report or an .osr", 0, 0},
    [NF_OPT_AT] = {"at", "T", "the song time to draw, in seconds", -2 * DAY, 2 * DAY},
    [NF_OPT_CELL] = {"cell", "WxH", "the size of one frame, in pixels", 0, 0},
    [NF_OPT_ROW] = {"row", "N", "the rows to steady, from 0, such as 0 or 0,2 (default: all)", 0,
                    0},
    [NF_OPT_OUT] = {"out", "OUT", "the file to write", 0, 0},
    [NF_OPT_FOR] = {"for", "GAME", "osu, stepmania or notefall", 0, 0},
    [NF_OPT_OUT_FOLDER] = {"out", "FOLDER", "the folder to write in (default: this one)", 0, 0},
    [NF_OPT_CHART] = {"chart", "C", "a difficulty's name, or a number from 1 (default: the first)",
                      0, 0},
    [NF_OPT_SPEED] = {"speed", "A", "scroll speed: a note is on screen for 1/A seconds",
                      NF_MIN_SPEED, NF_MAX_SPEED},
    [NF_OPT_FPS] = {"fps", "N", "the frame limit", NF_MIN_FPS, NF_MAX_FPS},
    [NF_OPT_RATE] = {"rate", "R", "how fast the music plays", NF_MIN_RATE, NF_MAX_RATE},
    [NF_OPT_RULESET] = {"ruleset", "NAME", "the rules to judge by: a name, or a .json file", 0, 0},
    [NF_OPT_START] = {"start", "T", "skip the notes before this song time", -DAY, DAY},
    [NF_OPT_MODIFIERS] = {"modifiers", "LIST", "such as mirror,no-mines; or none", 0, 0},
    [NF_OPT_SEED] = {"seed", "N", "what a chart with random parts draws them with", 0, 0},
    [NF_OPT_AUTOPLAY] = {"autoplay", NULL, "let the game press the keys", 0, 0},
    [NF_OPT_REPORT] = {"report", "OUT.json", "write the result, and exit when the chart ends", 0,
                       0},
    [NF_OPT_SIZE] = {"size", "WxH", "the picture's size in pixels (default: 1280x720)", 0, 0},
    [NF_OPT_VIDEO_START] = {"start", "T", "the song time of the first frame (default: 0)", -DAY,
                            DAY},
    [NF_OPT_VIDEO_END] = {"end", "T",
                          "the song time to stop at (default: soon after the last note)", -DAY,
                          DAY},
    [NF_OPT_VIDEO_SIZE] = {"size", "WxH",
                           "the video's size in pixels, both even (default: 1280x720)", 0, 0},
    [NF_OPT_VIDEO_FPS] = {"fps", "N", "frames a second; 60 by default", 1, 1000},
    [NF_OPT_SKIN] = {"skin", "NAME",
                     "bars, circles, arrows, contrast, one of your own, a folder or an .osk", 0, 0},
    [NF_OPT_SYNC] = {"sync", NULL, "also measure the offset against the audio", 0, 0},
    [NF_OPT_AUTO] = {"auto", NULL, "draft Easy, Normal, Hard and Expert from the music", 0, 0},
    [NF_OPT_KEYS] = {"keys", "N", "the number of lanes; 4 by default", 1, NF_MAX_KEYS},
    [NF_OPT_RATING] = {"rating", "R", "draft one difficulty, of this rating", NF_MIN_DRAFT_RATING,
                       NF_MAX_DRAFT_RATING},
    [NF_OPT_FORCE] = {"force", NULL, "replace the file if it exists", 0, 0},
    [NF_OPT_FIGURE_ALPHA] = {"figure-alpha", "N",
                             "the figure's pixels have more alpha than this (default: 24)", 0, 255},
    [NF_OPT_BAND] = {"band", "N", "rows to search, up from the figure's lowest; 10 by default", 1,
                     MAX_SIDE},
    [NF_OPT_BRIGHTNESS] =
        {"brightness", "N",
         "the landmark is brighter than this (default: 140), or with --dark, darker (115)", 0, 255},
    [NF_OPT_LANDMARK_ALPHA] = {"landmark-alpha", "N",
                               "the landmark's pixels have more alpha than this (default: 128)", 0,
                               255},
    [NF_OPT_MIN_WIDTH] = {"min-width", "N", "anything narrower is a glint; 2 by default", 1,
                          MAX_SIDE},
    [NF_OPT_DARK] = {"dark", NULL, "the landmark is dark", 0, 0},
    [NF_OPT_COLOUR] = {"colour", "RRGGBB", "the landmark is of this colour", 0, 0},
    [NF_OPT_TOLERANCE] = {"tolerance", "N",
                          "how far each channel may be from --colour (default: 40)", 0, 255},
    [NF_OPT_RIGHTMOST] = {"rightmost", NULL, "take the rightmost landmark, not the leftmost", 0, 0},
    [NF_OPT_NAME] = {"name", "NAME", "what other players will know you by", 0, 0},
    [NF_OPT_LISTEN] = {"listen", "HOST:PORT", "where to listen (default: 127.0.0.1:7460)", 0, 0},
    [NF_OPT_DATA] = {"data", "DIR", "the server's folder (default: server, in the player's folder)",
                     0, 0},
    [NF_OPT_JSON] = {"json", NULL, "print one JSON value and nothing else", 0, 0},
    [NF_OPT_HELP] = {"help", NULL, "show this help", 0, 0},
    [NF_OPT_VERSION] = {"version", NULL, "show the version", 0, 0},
};

static bool parse_size(const char *text, int min, nf_arguments *out)
{
    double w;
    double h;
    if (!nf_scan_number(&text, &w) || nf_lower(*text) != 'x' || !nf_parse_number(text + 1, &h) ||
        fmin(w, h) < min || fmax(w, h) > MAX_SIDE || w != floor(w) || h != floor(h)) {
        return false;
    }
    out->width = (int)w;
    out->height = (int)h;
    return true;
}

static bool parse_modifiers(const char *text, nf_arguments *out, nf_problems *problems)
{
    bool ok = true;
    while (ok && *text && !nf_equal_nocase(text, "none")) {
        char *word = nf_string_copy_bytes(text, strcspn(text, ","));
        char *known = nf_join_words(nf_modifier_names);
        int bit = nf_word_index(word, nf_modifier_names);
        ok = bit >= 0 || nf_fail(problems, NULL, "a modifier is %s, not \"%s\"", known, word);
        out->modifiers |= bit >= 0 ? 1U << bit : 0;
        text += strlen(word) + (text[strlen(word)] == ',');
        free(known);
        free(word);
    }
    return ok;
}

// Adds to the rows named so far.
static bool parse_rows(const char *text, nf_arguments *out)
{
    for (double row; nf_scan_number(&text, &row); text++) {
        if (row < 0 || row >= NF_MAX_SHEET_ROWS || row != floor(row)) {
            return false;
        }
        out->rows[(int)row] = true;
        if (*text != ',') {
            return !*text;
        }
    }
    return false;
}

static bool parse_number(nf_option option, const char *text, double *out, nf_problems *problems)
{
    const nf_option_spec *spec = &nf_option_specs[option];
    if (!nf_parse_number(text, out) || *out < spec->low || *out > spec->high) {
        return nf_fail(problems, NULL, "--%s takes a number from %g to %g, not \"%s\"", spec->name,
                       spec->low, spec->high, text);
    }
    const bool is_landmark = option >= NF_OPT_FIGURE_ALPHA && option <= NF_OPT_RIGHTMOST;
    const bool is_whole = is_landmark || option == NF_OPT_KEYS;
    return !is_whole || *out == floor(*out) ||
           nf_fail(problems, NULL, "--%s takes a whole number, not \"%s\"", spec->name, text);
}

// Parses the options whose values have a syntax of their own.
static bool parse_text(nf_option option, const char *text, nf_arguments *out, nf_problems *problems)
{
    switch (option) {
    case NF_OPT_SIZE:
        return parse_size(text, MIN_SIDE, out) ||
               nf_fail(problems, NULL,
                       "--size takes two whole numbers from %d to %d, as in 1280x720, not \"%s\"",
                       MIN_SIDE, MAX_SIDE, text);
    case NF_OPT_VIDEO_SIZE:
        return (parse_size(text, MIN_SIDE, out) && out->width % 2 == 0 && out->height % 2 == 0) ||
               nf_fail(problems, NULL,
                       "--size takes two even numbers from %d to %d, as in 1280x720, not \"%s\"",
                       MIN_SIDE, MAX_SIDE, text);
    case NF_OPT_CELL:
        return parse_size(text, 1, out) ||
               nf_fail(problems, NULL,
                       "--cell takes two whole numbers from 1 to %d, as in 240x200, not \"%s\"",
                       MAX_SIDE, text);
    case NF_OPT_ROW:
        return parse_rows(text, out) ||
               nf_fail(problems, NULL,
                       "--row takes whole numbers from 0 to %d, as in 0 or 0,2, not \"%s\"",
                       NF_MAX_SHEET_ROWS - 1, text);
    case NF_OPT_COLOUR:
        return nf_parse_color(text, &out->colour) ||
               nf_fail(problems, NULL, "--colour takes six hex digits, as in e03040, not \"%s\"",
                       text);
    case NF_OPT_FOR:
        return nf_word_index(text, nf_publish_target_names) >= 0 ||
               nf_fail(problems, NULL, "--for takes osu, stepmania or notefall, not \"%s\"", text);
    case NF_OPT_SEED:
        return nf_parse_seed(text, &out->seed) ||
               nf_fail(problems, NULL, "--seed takes a whole number, not \"%s\"", text);
    case NF_OPT_MODIFIERS:
        return parse_modifiers(text, out, problems);
    default:
        return true;
    }
}

bool nf_option_parse(nf_option option, const char *text, nf_arguments *out, nf_problems *problems)
{
    const nf_option_spec *spec = &nf_option_specs[option];
    out->text[option] = text;
    const bool ok = spec->low < spec->high
                        ? parse_number(option, text, &out->number[option], problems)
                        : parse_text(option, text, out, problems);
    if (!ok) {
        return false;
    }
    if (out->text[NF_OPT_COLOUR] && (out->text[NF_OPT_DARK] || out->text[NF_OPT_BRIGHTNESS])) {
        return nf_fail(problems, NULL, "--colour does not go with --dark or --brightness");
    }
    return !spec->value || *text ||
           nf_fail(problems, NULL, "--%s needs a value: %s", spec->name, spec->value);
}
