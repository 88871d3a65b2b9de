// `notefall serve`, and the owner's commands, which work whether or not it is running.
#include "cli/command.h"

#include "os/clock.h"
#include "os/file.h"
#include "os/interrupt.h"
#include "os/network.h"
#include "os/path.h"
#include "server/leaderboard.h"
#include "server/server.h"

static char *data_folder(const nf_arguments *arguments)
{
    const char *given = arguments->text[NF_OPT_DATA];
    return given ? nf_string_copy(given) : nf_player_path("server");
}

static void print_start(const nf_server *server, const char *folder)
{
    nf_text line = {0};
    nf_text_printf(&line, "Listening on http://%s, with its data in ",
                   nf_server_address(server).text);
    nf_text_add_printable(&line, folder);
    nf_text_add(&line, nf_server_is_on_loopback(server)
                           ? "\nOnly this machine can reach it. For others, add --listen 0.0.0.0, "
                             "or put a proxy in front.\n"
                           : "\n");
    nf_print(line, NULL);
}

static bool serve(const nf_arguments *arguments, nf_problems *problems)
{
    const char *address = arguments->text[NF_OPT_LISTEN];
    char *folder = data_folder(arguments);
    atomic_bool is_stopped = false;
    nf_catch_interrupts(&is_stopped);
    nf_raise_open_file_limit();
    nf_server *server =
        nf_server_start(address ? address : "", (nf_router_spec){folder, true, stdout}, problems);
    const bool ok = server != NULL;
    if (ok) {
        print_start(server, folder);
    }
    while (ok && !is_stopped) {
        nf_sleep(50 * NF_MS);
    }
    nf_server_stop(server);
    nf_catch_interrupts(NULL);
    free(folder);
    return ok;
}

// A mistyped folder must not become a new, empty server.
static nf_leaderboard *open_existing(const nf_arguments *arguments, nf_problems *problems)
{
    char *folder = data_folder(arguments);
    char *path = nf_path_join(folder, NF_SERVER_FILE);
    const bool exists =
        nf_file_stat(path).kind == NF_FILE_REGULAR ||
        nf_fail(problems, folder, "no server keeps its data here; name its folder with --data");
    nf_leaderboard *leaderboard = exists ? nf_leaderboard_open(folder, problems) : NULL;
    free(path);
    free(folder);
    return leaderboard;
}

static bool set_registration(const nf_arguments *arguments, nf_problems *problems)
{
    static const char *const words[] = {"closed", "open", NULL};
    const int is_open = nf_word_index(arguments->operands[0], words);
    if (is_open < 0) {
        return nf_fail(problems, NULL, "registration is open or closed, not \"%s\"",
                       arguments->operands[0]);
    }
    nf_leaderboard *leaderboard = open_existing(arguments, problems);
    const bool ok = leaderboard && nf_leaderboard_set_open(leaderboard, is_open, problems);
    nf_leaderboard_close(leaderboard);
    return ok;
}

static bool remove_player(const nf_arguments *arguments, nf_problems *problems)
{
    nf_leaderboard *leaderboard = open_existing(arguments, problems);
    const bool ok =
        leaderboard && nf_leaderboard_remove_player(leaderboard, arguments->operands[0], problems);
    nf_leaderboard_close(leaderboard);
    return ok;
}

static bool remove_score(const nf_arguments *arguments, nf_problems *problems)
{
    uint64_t id;
    if (!nf_parse_seed(arguments->operands[0], &id) || id > INT64_MAX) {
        return nf_fail(problems, NULL,
                       "a score is named by its number, as the web page shows it, not \"%s\"",
                       arguments->operands[0]);
    }
    nf_leaderboard *leaderboard = open_existing(arguments, problems);
    const bool ok = leaderboard && nf_leaderboard_remove_score(leaderboard, (int64_t)id, problems);
    nf_leaderboard_close(leaderboard);
    return ok;
}

const nf_command nf_serve_command = {
    .name = "serve",
    .operands = "",
    .optional = NF_OPT(LISTEN) | NF_OPT(DATA),
    .summary = "Runs rooms, leaderboards and their web page, until it is interrupted.",
    .run = serve,
};

const nf_command nf_serve_registration_command = {
    .name = "serve registration",
    .operands = "open|closed",
    .min_operands = 1,
    .max_operands = 1,
    .optional = NF_OPT(DATA),
    .summary = "Lets new players join a server, or stops them.",
    .run = set_registration,
};

const nf_command nf_serve_remove_player_command = {
    .name = "serve remove-player",
    .operands = "NAME",
    .min_operands = 1,
    .max_operands = 1,
    .optional = NF_OPT(DATA),
    .summary = "Removes a player from a server, with all their scores.",
    .run = remove_player,
};

const nf_command nf_serve_remove_score_command = {
    .name = "serve remove-score",
    .operands = "NUMBER",
    .min_operands = 1,
    .max_operands = 1,
    .optional = NF_OPT(DATA),
    .summary = "Removes one score from a server.",
    .run = remove_score,
};
