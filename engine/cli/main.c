#include "cli/command.h"

#include "notefall/version.h"
#include "os/file.h"
#include "os/path.h"
#include "os/process.h"
#include "os/scratch_folder.h"

enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE };

static const nf_command *const commands[] = {&nf_game_command,
                                             &nf_play_command,
                                             &nf_inspect_command,
                                             &nf_judge_command,
                                             &nf_render_command,
                                             &nf_video_command,
                                             &nf_ruleset_command,
                                             &nf_scores_command,
                                             &nf_profile_command,
                                             &nf_library_add_command,
                                             &nf_library_remove_command,
                                             &nf_library_list_command,
                                             &nf_library_scan_command,
                                             &nf_library_search_command,
                                             &nf_check_command,
                                             &nf_convert_command,
                                             &nf_publish_command,
                                             &nf_analyze_command,
                                             &nf_new_command,
                                             &nf_edit_command,
                                             &nf_steady_command,
                                             &nf_backup_list_command,
                                             &nf_backup_restore_command,
                                             &nf_online_join_command,
                                             &nf_online_leave_command,
                                             &nf_online_submit_command,
                                             &nf_online_send_command,
                                             &nf_online_board_command,
                                             &nf_serve_command,
                                             &nf_serve_registration_command,
                                             &nf_serve_remove_player_command,
                                             &nf_serve_remove_score_command};

// Those whose names start with `prefix`. Returns how many.
static int list_commands(const char *prefix)
{
    int count = 0;
    for (size_t i = 0; i < NF_COUNT(commands); i++) {
        if (strncmp(commands[i]->name, prefix, strlen(prefix)) == 0) {
            nf_print_usage(commands[i]);
            printf("    %s\n", commands[i]->summary);
            count++;
        }
    }
    return count;
}

// For "backup --help" and the like, where the word is the first of several commands' names.
static bool print_group_help(int argc, char **argv)
{
    if (argc != 3 || (strcmp(argv[2], "--help") != 0 && strcmp(argv[2], "-h") != 0) ||
        strcmp(argv[1], nf_serve_command.name) == 0) {
        return false;
    }
    char *prefix = nf_string_printf("%s ", argv[1]);
    const bool is_group = list_commands(prefix) > 0;
    free(prefix);
    return is_group;
}

static void print_help(const nf_command *command)
{
    if (command != &nf_game_command) {
        printf("%s\n\nUsage: ", command->summary);
        nf_print_usage(command);
        putchar('\n');
        nf_print_options(command);
        return;
    }
    puts("Notefall " NOTEFALL_VERSION ", a vertical-scroll rhythm game.\n");
    list_commands("");
    puts("\nRun \"notefall COMMAND --help\" for a command's options.");
}

// How many words of the command line make up this command's name; 0 if they do not.
static int count_name_words(const nf_command *command, int argc, char **argv)
{
    const char *name = command->name;
    int words = 0;
    while (*name && words + 1 < argc) {
        size_t length = strcspn(name, " ");
        if (strlen(argv[++words]) != length || strncmp(argv[words], name, length) != 0) {
            return 0;
        }
        name += length + (name[length] == ' ');
    }
    return *name ? 0 : words;
}

// A first word that is no command is a path to open. NULL if it looks like neither.
static const nf_command *find_command(int argc, char **argv, nf_problems *problems)
{
    const char *word = argc > 1 ? argv[1] : NULL;
    const char *names[NF_COUNT(commands) + 1] = {"library"};
    // Backwards, so that "serve" is tried after the commands whose names begin with it.
    for (size_t i = NF_COUNT(commands) - 1; i > 0; i--) {
        if (count_name_words(commands[i], argc, argv)) {
            return commands[i];
        }
        names[i] = commands[i]->name;
    }
    if (word && strcmp(word, "backup") == 0 && nf_file_stat(word).kind == NF_FILE_NONE) {
        nf_fail(problems, NULL, "backup needs one of list or restore");
        return NULL;
    }
    if (word && strcmp(word, "online") == 0 && nf_file_stat(word).kind == NF_FILE_NONE) {
        nf_fail(problems, NULL, "online needs one of join, leave, submit, send or board");
        return NULL;
    }
    if (word && strcmp(word, "library") == 0) {
        nf_fail(problems, NULL, "library needs one of add, remove, list, scan or search");
        return NULL;
    }
    if (!word || *word == '-' || strpbrk(word, "./\\") || nf_file_stat(word).kind != NF_FILE_NONE) {
        return &nf_game_command;
    }
    const char *nearest = nf_nearest_word(word, names);
    nf_fail(problems, NULL, "\"%s\" is not a command, a file or a folder%s%s%s", word,
            nearest ? "; did you mean " : "", nearest ? nearest : "", nearest ? "?" : "");
    return NULL;
}

static int run(int argc, char **argv, nf_problems *problems)
{
    if (print_group_help(argc, argv)) {
        return STATUS_DONE;
    }
    const nf_command *command = find_command(argc, argv, problems);
    const int name_words = command ? count_name_words(command, argc, argv) : 0;
    nf_arguments arguments = {0};
    if (!command ||
        !nf_arguments_parse(command, argc - name_words, argv + name_words, &arguments, problems)) {
        return STATUS_USAGE;
    }
    if (arguments.text[NF_OPT_HELP]) {
        print_help(command);
    } else if (arguments.text[NF_OPT_VERSION]) {
        puts("notefall " NOTEFALL_VERSION);
    } else {
        char *home = nf_player_folder();
        arguments.home = home;
        const bool ok = command->run(&arguments, problems);
        free(home);
        return ok ? STATUS_DONE : STATUS_FAILED;
    }
    return STATUS_DONE;
}

static int run_and_report(int argc, char **argv)
{
    nf_problems problems = {0};
    nf_scratch_folders_delete_abandoned();
    int status = run(argc, argv, &problems);
    nf_problems_print(&problems);
    if (status != STATUS_DONE && find_command(argc, argv, NULL) == &nf_game_command) {
        nf_process_show_failure(nf_problems_worst(&problems));
    }
    nf_problems_clear(&problems);
    if (status == STATUS_USAGE) {
        fputs("Run \"notefall --help\" for the usage.\n", stderr);
    }
    return status;
}

int main(int argc, char **argv)
{
    return nf_process_run(run_and_report, argc, argv);
}
