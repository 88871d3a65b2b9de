#include "cli/command.h"

#include "notefall/version.h"
#include "os/file.h"

static const nf_command *const commands[] = {
    &nf_game_command, &nf_play_command, &nf_inspect_command, &nf_judge_command, &nf_render_command};

static void print_help(const nf_command *command)
{
    if (command != &nf_game_command) {
        printf("%s\n\nUsage: ", command->summary);
        nf_print_usage(command);
        putchar('\n');
        nf_print_options(command);
        return;
    }
    puts("Notefall " NF_VERSION ", a vertical-scroll rhythm game.\n");
    for (size_t i = 0; i < NF_COUNT(commands); i++) {
        nf_print_usage(commands[i]);
        printf("    %s\n", commands[i]->summary);
    }
    puts("\nRun \"notefall COMMAND --help\" for a command's options.");
}

// A first word that is no command is a path to open. NULL if it looks like neither.
static const nf_command *find_command(const char *word, nf_problems *problems)
{
    const char *names[NF_COUNT(commands)] = {0};
    for (size_t i = 1; word && i < NF_COUNT(commands); i++) {
        if (strcmp(word, commands[i]->name) == 0) {
            return commands[i];
        }
        names[i - 1] = commands[i]->name;
    }
    if (!word || *word == '-' || strpbrk(word, "./") || nf_file_stat(word).kind != NF_FILE_NONE) {
        return &nf_game_command;
    }
    const char *nearest = nf_nearest_word(word, names);
    nf_fail(problems, NULL, "\"%s\" is not a command, a file or a folder%s%s%s", word,
            nearest ? "; did you mean " : "", nearest ? nearest : "", nearest ? "?" : "");
    return NULL;
}

static int run(int argc, char **argv, nf_problems *problems)
{
    const nf_command *command = find_command(argc > 1 ? argv[1] : NULL, problems);
    const int named = command && *command->name;
    nf_arguments arguments = {0};
    if (!command ||
        !nf_arguments_parse(command, argc - named, argv + named, &arguments, problems)) {
        return NF_EXIT_USAGE;
    }
    if (arguments.text[NF_OPT_HELP]) {
        print_help(command);
    } else if (arguments.text[NF_OPT_VERSION]) {
        puts("notefall " NF_VERSION);
    } else if (!command->run(&arguments, problems)) {
        return NF_EXIT_FAILED;
    }
    return NF_EXIT_DONE;
}

int main(int argc, char **argv)
{
    nf_problems problems = {0};
    int status = run(argc, argv, &problems);
    nf_problems_print(&problems);
    nf_problems_clear(&problems);
    if (status == NF_EXIT_USAGE) {
        fputs("Run \"notefall --help\" for the usage.\n", stderr);
    }
    return status;
}
