#include "cli/command.h"

#include "base/number.h"
#include "core/modifiers.h"
#include "formats/report.h"
#include "os/path.h"
#include "store/settings_file.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>

enum { MIN_SIDE = 64, MAX_SIDE = 8192, FIRST_CODE = 256 };
#define DAY (NF_MAX_HOURS * 3600.0)

typedef struct option_spec {
    const char *name;
    const char *value; // What help calls it; NULL for a switch.
    const char *help;
    double low, high; // Differ for an option that takes a number.
} option_spec;

static const option_spec specs[NF_OPTIONS] = {
    [NF_OPT_INPUTS] = {"inputs", "IN.json", "key events to grade: a list of inputs, or a report", 0,
                       0},
    [NF_OPT_AT] = {"at", "T", "the song time to draw, in seconds", -2 * DAY, 2 * DAY},
    [NF_OPT_CELL] = {"cell", "WxH", "the size of one frame, in pixels", 0, 0},
    [NF_OPT_ROW] = {"row", "N", "the rows to steady, from 0, such as 0 or 0,2 (default: all)", 0,
                    0},
    [NF_OPT_OUT] = {"out", "OUT", "the file to write", 0, 0},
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
    [NF_OPT_SKIN] = {"skin", "NAME",
                     "bars, circles, arrows, contrast, one of your own, a folder or an .osk", 0, 0},
    [NF_OPT_SYNC] = {"sync", NULL, "also measure the offset against the audio", 0, 0},
    [NF_OPT_AUTO] = {"auto", NULL, "draft four difficulties from the music", 0, 0},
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
    [NF_OPT_JSON] = {"json", NULL, "print one JSON value and nothing else", 0, 0},
    [NF_OPT_HELP] = {"help", NULL, "show this help", 0, 0},
    [NF_OPT_VERSION] = {"version", NULL, "show the version", 0, 0},
};

static bool accepts(const nf_command *command, int option)
{
    return (command->required | command->optional | NF_OPT(HELP)) >> option & 1;
}

static bool parse_size(const char *text, int least, nf_arguments *out)
{
    double w;
    double h;
    if (!nf_scan_number(&text, &w) || nf_lower(*text) != 'x' || !nf_parse_number(text + 1, &h) ||
        fmin(w, h) < least || fmax(w, h) > MAX_SIDE || w != floor(w) || h != floor(h)) {
        return false;
    }
    out->width = (int)w;
    out->height = (int)h;
    return true;
}

static bool parse_modifiers(const char *text, nf_arguments *out, nf_problems *problems)
{
    bool ok = true;
    while (ok && *text && !nf_same_word(text, "none")) {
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

// The options that describe a sprite sheet and its landmark.
static bool take_sheet_value(nf_option option, const char *text, nf_arguments *out,
                             nf_problems *problems)
{
    const bool is_landmark = option >= NF_OPT_FIGURE_ALPHA && option <= NF_OPT_RIGHTMOST;
    if (is_landmark && out->number[option] != floor(out->number[option])) {
        return nf_fail(problems, NULL, "--%s takes a whole number, not \"%s\"", specs[option].name,
                       text);
    }
    if (option == NF_OPT_CELL && !parse_size(text, 1, out)) {
        return nf_fail(problems, NULL,
                       "--cell takes two whole numbers from 1 to %d, as in 240x200, not \"%s\"",
                       MAX_SIDE, text);
    }
    if (option == NF_OPT_ROW && !parse_rows(text, out)) {
        return nf_fail(problems, NULL,
                       "--row takes whole numbers from 0 to %d, as in 0 or 0,2, not \"%s\"",
                       NF_MAX_SHEET_ROWS - 1, text);
    }
    if (option == NF_OPT_COLOUR && !nf_parse_color(text, &out->colour)) {
        return nf_fail(problems, NULL, "--colour takes six hex digits, as in e03040, not \"%s\"",
                       text);
    }
    return !out->text[NF_OPT_COLOUR] || !(out->text[NF_OPT_DARK] || out->text[NF_OPT_BRIGHTNESS]) ||
           nf_fail(problems, NULL, "--colour does not go with --dark or --brightness");
}

static bool take_value(nf_option option, const char *text, nf_arguments *out, nf_problems *problems)
{
    const option_spec *spec = &specs[option];
    double *number = &out->number[option];
    out->text[option] = text;
    if (spec->low < spec->high &&
        !(nf_parse_number(text, number) && *number >= spec->low && *number <= spec->high)) {
        return nf_fail(problems, NULL, "--%s takes a number from %g to %g, not \"%s\"", spec->name,
                       spec->low, spec->high, text);
    }
    if (option == NF_OPT_SIZE && !parse_size(text, MIN_SIDE, out)) {
        return nf_fail(problems, NULL,
                       "--size takes two whole numbers from %d to %d, as in 1280x720, not \"%s\"",
                       MIN_SIDE, MAX_SIDE, text);
    }
    if (!take_sheet_value(option, text, out, problems)) {
        return false;
    }
    if (option == NF_OPT_MODIFIERS && !parse_modifiers(text, out, problems)) {
        return false;
    }
    if (option == NF_OPT_SEED && !nf_parse_seed(text, &out->seed)) {
        return nf_fail(problems, NULL, "--seed takes a whole number, not \"%s\"", text);
    }

    return !spec->value || *text ||
           nf_fail(problems, NULL, "--%s needs a value: %s", spec->name, spec->value);
}

static bool reject_option(const nf_command *command, const char *word, nf_problems *problems)
{
    const char *names[NF_OPTIONS + 1] = {0};
    for (int option = 0, count = 0; option < NF_OPTIONS; option++) {
        if (accepts(command, option)) {
            names[count++] = specs[option].name;
        }
    }
    const char *nearest = nf_nearest_word(word + strspn(word, "-"), names);
    return nf_fail(problems, NULL, "unknown option \"%s\"%s%s%s", word,
                   nearest ? "; did you mean --" : "", nearest ? nearest : "", nearest ? "?" : "");
}

static bool check_complete(const nf_command *command, const nf_arguments *arguments,
                           nf_problems *problems)
{
    if (arguments->operand_count < command->least_operands) {
        return nf_fail(problems, NULL, "%s needs %s", command->name, command->operands);
    }
    if (arguments->operand_count > command->most_operands) {
        return nf_fail(problems, NULL, "\"%s\" is one argument too many",
                       arguments->operands[command->most_operands]);
    }
    for (int option = 0; option < NF_OPTIONS; option++) {
        if ((command->required >> option & 1) && !arguments->text[option]) {
            return nf_fail(problems, NULL, "%s needs --%s %s", command->name, specs[option].name,
                           specs[option].value);
        }
    }
    return true;
}

bool nf_arguments_parse(const nf_command *command, int argc, char **argv, nf_arguments *out,
                        nf_problems *problems)
{
    struct option options[NF_OPTIONS + 1] = {{0}};
    for (int option = 0, count = 0; option < NF_OPTIONS; option++) {
        if (accepts(command, option)) {
            options[count++] = (struct option){
                specs[option].name, specs[option].value ? required_argument : no_argument, NULL,
                FIRST_CODE + option};
        }
    }
    for (int code; (code = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
        if (code == '?') {
            const char letter[] = {'-', (char)optopt, '\0'};
            return reject_option(command, optopt && optopt < FIRST_CODE ? letter : argv[optind - 1],
                                 problems);
        }
        nf_option option =
            code == 'h' ? NF_OPT_HELP : (nf_option)((code == ':' ? optopt : code) - FIRST_CODE);
        if (!take_value(option, optarg ? optarg : "", out, problems)) {
            return false;
        }
    }
    out->operands = argv + optind;
    out->operand_count = argc - optind;
    return out->text[NF_OPT_HELP] || check_complete(command, out, problems);
}

void nf_print_usage(const nf_command *command)
{
    printf("notefall %s%s%s", command->name, *command->name && *command->operands ? " " : "",
           command->operands);
    for (int option = 0; option < NF_OPT_HELP; option++) {
        const option_spec *spec = &specs[option];
        bool required = command->required >> option & 1;
        if (accepts(command, option)) {
            printf(" %s--%s%s%s%s", required ? "" : "[", spec->name, spec->value ? " " : "",
                   spec->value ? spec->value : "", required ? "" : "]");
        }
    }
    putchar('\n');
}

void nf_print_options(const nf_command *command)
{
    for (int option = 0; option < NF_OPTIONS; option++) {
        const option_spec *spec = &specs[option];
        if (accepts(command, option)) {
            int width = printf("  --%s %s", spec->name, spec->value ? spec->value : "");
            printf("%*s%s", 22 - width, "", spec->help);
            if (spec->low > 0) {
                printf(" (%g to %g)", spec->low, spec->high);
            }
            putchar('\n');
        }
    }
}

nf_request nf_arguments_request(const nf_arguments *arguments, nf_terms terms)
{
    const char *const *text = arguments->text;

    if (text[NF_OPT_RATE]) { // As a report will hold it, so that the replay is judged alike.
        terms.rate = round(arguments->number[NF_OPT_RATE] * 1e6) / 1e6;
    }
    if (text[NF_OPT_MODIFIERS]) {
        terms.modifiers = arguments->modifiers;
    }
    if (text[NF_OPT_SEED]) {
        terms.seed = arguments->seed;
    }
    if (text[NF_OPT_START]) {
        terms.start_us = nf_us(arguments->number[NF_OPT_START]);
    }
    return (nf_request){.path = arguments->operands[0],
                        .chart = text[NF_OPT_CHART],
                        .terms = terms,
                        .autoplay = text[NF_OPT_AUTOPLAY] != NULL,
                        .report_path = text[NF_OPT_REPORT],
                        .ruleset = text[NF_OPT_RULESET]};
}

nf_settings nf_peek_settings(nf_problems *problems)
{
    nf_settings settings;
    char *folder = nf_player_folder();
    nf_settings_peek(folder, &settings, problems);
    free(folder);
    return settings;
}

bool nf_print(nf_text text, nf_problems *problems)
{
    bool ok =
        (text.count == 0 || fwrite(text.items, text.count, 1, stdout) == 1) && fflush(stdout) == 0;
    free(text.items);
    return ok || nf_fail(problems, NULL, "cannot write to standard output: %s", strerror(errno));
}
