#include "cli/command.h"

#include "os/path.h"
#include "store/settings/settings_file.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>

enum { FIRST_CODE = 256 }; // getopt's code for our first option; lower ones are letters.

static bool accepts(const nf_command *command, int option)
{
    return (command->required | command->optional | NF_OPT(HELP)) >> option & 1;
}

static bool reject_option(const nf_command *command, const char *word, nf_problems *problems)
{
    const char *names[NF_OPTIONS + 1] = {0};
    for (int option = 0, count = 0; option < NF_OPTIONS; option++) {
        if (accepts(command, option)) {
            names[count++] = nf_option_specs[option].name;
        }
    }
    const char *nearest = nf_nearest_word(word + strspn(word, "-"), names);
    return nf_fail(problems, NULL, "unknown option \"%s\"%s%s%s", word,
                   nearest ? "; did you mean --" : "", nearest ? nearest : "", nearest ? "?" : "");
}

static bool check_complete(const nf_command *command, const nf_arguments *arguments,
                           nf_problems *problems)
{
    if (arguments->operand_count < command->min_operands) {
        return nf_fail(problems, NULL, "%s needs %s", command->name, command->operands);
    }
    if (arguments->operand_count > command->max_operands) {
        return nf_fail(problems, NULL, "\"%s\" is one argument too many",
                       arguments->operands[command->max_operands]);
    }
    for (int option = 0; option < NF_OPTIONS; option++) {
        if ((command->required >> option & 1) && !arguments->text[option]) {
            return nf_fail(problems, NULL, "%s needs --%s %s", command->name,
                           nf_option_specs[option].name, nf_option_specs[option].value);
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
            options[count++] =
                (struct option){nf_option_specs[option].name,
                                nf_option_specs[option].value ? required_argument : no_argument,
                                NULL, FIRST_CODE + option};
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
        if (!nf_option_parse(option, optarg ? optarg : "", out, problems)) {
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
        const nf_option_spec *spec = &nf_option_specs[option];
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
        const nf_option_spec *spec = &nf_option_specs[option];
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

nf_play_request nf_arguments_request(const nf_arguments *arguments, nf_play_options options)
{
    const char *const *text = arguments->text;

    if (text[NF_OPT_RATE]) { // As a report will hold it, so that the replay is judged alike.
        options.rate = round(arguments->number[NF_OPT_RATE] * 1e6) / 1e6;
    }
    if (text[NF_OPT_MODIFIERS]) {
        options.modifiers = arguments->modifiers;
    }
    if (text[NF_OPT_SEED]) {
        options.seed = arguments->seed;
    }
    if (text[NF_OPT_START]) {
        options.start_us = nf_us(arguments->number[NF_OPT_START]);
    }
    return (nf_play_request){.path = arguments->operands[0],
                             .chart = text[NF_OPT_CHART],
                             .options = options,
                             .autoplay = text[NF_OPT_AUTOPLAY] != NULL,
                             .report_path = text[NF_OPT_REPORT],
                             .ruleset = text[NF_OPT_RULESET]};
}

nf_settings nf_arguments_settings(const nf_arguments *arguments, nf_problems *problems)
{
    nf_settings settings;
    const char *home = arguments->home;
    nf_settings_load(home, &settings, problems);
    if (arguments->text[NF_OPT_SPEED]) {
        settings.values[NF_SET_SPEED] = arguments->number[NF_OPT_SPEED];
    }
    return settings;
}

bool nf_arguments_protect_input(const nf_arguments *arguments, nf_option output,
                                nf_problems *problems)
{
    const char *path = arguments->text[output];
    return !path || !nf_path_is_same(path, arguments->operands[0]) ||
           nf_fail(problems, path, "this is the file being read; give --%s another name",
                   nf_option_specs[output].name);
}

bool nf_print(nf_text text, nf_problems *problems)
{
    bool ok =
        (text.count == 0 || fwrite(text.items, text.count, 1, stdout) == 1) && fflush(stdout) == 0;
    free(text.items);
    return ok || nf_fail(problems, NULL, "cannot write to standard output: %s", strerror(errno));
}

void nf_write_skills(nf_json_writer *out, const nf_rating *rating)
{
    nf_write_object(out, "skills", NF_ONE_LINE);
    for (int skill = 0; skill < NF_SKILLS; skill++) {
        nf_write_number(out, nf_skill_names[skill], rating->skills[skill], 2);
    }
    nf_write_close(out);
}
