// `notefall online`: joining a server, sending plays to it, and reading its boards.
#include "cli/recording.h"

#include "client/outbox.h"
#include "formats/replay/replay.h"
#include "os/clock.h"

#include <inttypes.h>

static bool print_line(nf_problems *problems, const char *format, ...) NF_PRINTF(2, 3);

static bool print_line(nf_problems *problems, const char *format, ...)
{
    nf_text line = {0};
    nf_text printable = {0};
    va_list arguments;
    va_start(arguments, format);
    nf_text_vprintf(&line, format, arguments);
    va_end(arguments);
    nf_text_add_printable(&printable, line.items);
    nf_text_add(&printable, "\n");
    free(line.items);
    return nf_print(printable, problems);
}

static bool find_account(const char *home, nf_account *out, nf_problems *problems)
{
    return nf_current_account(home, out, problems) &&
           (*out->url ||
            nf_fail(problems, NULL,
                    "you have joined no server; run \"notefall online join URL --name NAME\""));
}

// The command has reached the server, so this is the time for any plays that could not.
static void send_waiting_plays(const char *home, const nf_account *account, nf_problems *problems)
{
    nf_problems found = {0};
    nf_outbox_send(home, account, NULL, &found);
    nf_problems_move_as_warnings(&found, problems);
}

// ---- Joining

static bool join(const nf_arguments *arguments, nf_problems *problems)
{
    nf_account account;
    if (!nf_join_server(arguments->home, arguments->operands[0], arguments->text[NF_OPT_NAME],
                        &account, NULL, problems)) {
        return false;
    }
    if (!account.is_dedicated) {
        return nf_fail(problems, account.url,
                       "this is a player's own game, which has no leaderboards; join its room from "
                       "Online in the game");
    }
    send_waiting_plays(arguments->home, &account, problems);
    return print_line(problems, "Joined %s as %s. The plays that you finish will be sent there.",
                      account.url, account.name);
}

static bool leave(const nf_arguments *arguments, nf_problems *problems)
{
    return nf_leave_server(arguments->home, problems);
}

// ---- Sending

static bool print_receipt(const nf_receipt *receipt, const nf_play_message *play,
                          nf_problems *problems)
{
    const nf_board_score *score = &receipt->score;
    char *place = score->rank > 0 ? nf_string_printf("rank %" PRId64, score->rank)
                                  : nf_string_copy("not on the board");
    const bool ok = print_line(problems, "%s: %s, grade %s, %s (%s at rate %s)",
                               receipt->is_new ? "Sent" : "The server has it already",
                               nf_format_accuracy(score->accuracy).text, score->letter, place,
                               play->ruleset, nf_format_decimal(play->rate, 3).text);
    free(place);
    return ok;
}

static bool send_play(const char *home, const nf_account *account, const nf_play_message *message,
                      nf_problems *problems)
{
    nf_receipt receipt = {0};
    nf_connection *connection = nf_connection_open(account);
    const nf_status status = nf_send_play(connection, message, &receipt, NULL, problems);
    nf_connection_close(connection);
    if (status == NF_STATUS_OK) {
        send_waiting_plays(home, account, problems);
        return print_receipt(&receipt, message, problems);
    }
    if (nf_is_passing_failure(status) && nf_outbox_add(home, account, message, problems)) {
        nf_warn(problems, NULL,
                "the play is kept, and will be sent when the server can be reached");
    }
    return false;
}

static bool is_whole(const nf_loaded_chart *loaded, const char *name, nf_problems *problems)
{
    const nf_chart *chart = nf_loaded_unmodified(loaded);
    if (chart->notes.count == 0) {
        return nf_fail(problems, loaded->path, "this chart has no notes");
    }
    return loaded->request.options.start_us <= chart->notes.items[0].start.us ||
           nf_fail(problems, name,
                   "this is a play of part of the chart, and a board takes only whole ones");
}

static bool submit(const nf_arguments *arguments, nf_problems *problems)
{
    nf_account account;
    nf_recording recording = {0};
    bool ok = find_account(arguments->home, &account, problems) &&
              nf_recording_load(arguments, &recording, problems) &&
              is_whole(recording.loaded, arguments->text[NF_OPT_INPUTS], problems);
    if (ok) {
        // Judging puts the keys in order.
        const nf_play_options *options = &recording.loaded->request.options;
        nf_play play = nf_play_replay(recording.loaded->chart, options, &recording.inputs);
        nf_play_message message =
            nf_play_message_of(nf_loaded_unmodified(recording.loaded), options, &play.inputs);
        ok = send_play(arguments->home, &account, &message, problems);
        nf_play_message_free(&message);
        nf_play_free(&play);
    }
    nf_recording_free(&recording);
    return ok;
}

static bool send_outbox(const nf_arguments *arguments, nf_problems *problems)
{
    nf_account account;
    if (!find_account(arguments->home, &account, problems)) {
        return false;
    }
    const nf_outbox_result result = nf_outbox_send(arguments->home, &account, NULL, problems);
    return print_line(problems, "%d sent, %d waiting", result.sent, result.waiting) &&
           result.waiting == 0;
}

// ---- Boards

typedef NF_ARRAY(nf_board_score) board_scores;

static bool fetch_whole_board(const nf_account *account, nf_board_key key, board_scores *out,
                              nf_problems *problems)
{
    enum { MAX_LISTED = 10000 };
    nf_connection *connection = nf_connection_open(account);
    nf_board *page = NF_NEW(nf_board);
    bool ok;
    do {
        memset(page, 0, sizeof *page);
        ok = nf_fetch_board(connection, &(nf_board_request){key, (int64_t)out->count}, page, NULL,
                            problems) == NF_STATUS_OK;
        for (int i = 0; ok && i < page->scores.count; i++) {
            NF_PUSH(*out, page->scores.items[i]);
        }
    } while (ok && page->scores.count == NF_BOARD_PAGE && out->count < MAX_LISTED);
    if (ok && out->count == MAX_LISTED && page->players > MAX_LISTED) {
        nf_warn(problems, account->url, "only the first %d of %" PRId64 " players are listed",
                MAX_LISTED, page->players);
    }
    free(page);
    nf_connection_close(connection);
    return ok;
}

static nf_text as_json(const board_scores *scores)
{
    nf_json_writer out = {0};
    nf_write_object(&out, NULL, NF_LINE_EACH);
    nf_write_list(&out, "scores", NF_LINE_EACH);
    NF_EACH (const nf_board_score, score, *scores) {
        nf_write_object(&out, NULL, NF_ONE_LINE);
        nf_write_text(&out, "player", score->player);
        nf_write_number(&out, "accuracy", score->accuracy, 6);
        nf_write_text(&out, "letter", score->letter);
        nf_write_integer(&out, "max_combo", score->max_combo);
        nf_write_modifiers(&out, score->modifiers);
        nf_write_integer(&out, "id", score->id);
        nf_write_integer(&out, "unix_time", score->unix_time);
        nf_write_close(&out);
    }
    nf_write_close(&out);
    nf_write_close(&out);
    return out.text;
}

static nf_text as_text(const board_scores *scores, const nf_board_key *key)
{
    nf_text out = {0};
    if (scores->count == 0) {
        nf_text_printf(&out, "Nobody has a score on this board yet (%s at rate %s).\n",
                       key->ruleset, nf_format_decimal(key->rate, 3).text);
    }
    NF_EACH (const nf_board_score, score, *scores) {
        nf_text_printf(&out, "%4" PRId64 " %8s %-3s %s  %s\n", score->rank,
                       nf_format_accuracy(score->accuracy).text, score->letter,
                       nf_format_date(score->unix_time).text, score->player);
    }
    return out;
}

static bool board(const nf_arguments *arguments, nf_problems *problems)
{
    nf_account account;
    if (!find_account(arguments->home, &account, problems)) {
        return false;
    }
    const nf_play_request request = nf_arguments_request(arguments, nf_play_options_default());
    nf_loaded_chart *loaded = nf_load_chart(&request, problems);
    board_scores scores = {0};
    bool ok = loaded && is_whole(loaded, loaded->path, problems);
    if (ok) {
        send_waiting_plays(arguments->home, &account, NULL);
        const nf_board_key key =
            nf_board_key_of(nf_loaded_unmodified(loaded), &loaded->request.options);
        ok = fetch_whole_board(&account, key, &scores, problems) &&
             nf_print(arguments->text[NF_OPT_JSON] ? as_json(&scores) : as_text(&scores, &key),
                      problems);
    }
    free(scores.items);
    nf_loaded_free(loaded);
    return ok;
}

const nf_command nf_online_join_command = {
    .name = "online join",
    .operands = "URL",
    .min_operands = 1,
    .max_operands = 1,
    .required = NF_OPT(NAME),
    .summary = "Makes an account on a server, and sends your plays there from now on.",
    .run = join,
};

const nf_command nf_online_leave_command = {
    .name = "online leave",
    .operands = "",
    .summary = "Stops using the server. The account stays, for joining again.",
    .run = leave,
};

const nf_command nf_online_submit_command = {
    .name = "online submit",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .required = NF_OPT(INPUTS),
    .optional = NF_OPT(CHART) | NF_OPT(RULESET) | NF_OPT(RATE) | NF_OPT(SEED) | NF_OPT(MODIFIERS),
    .summary = "Sends a replay to the server, which judges it.",
    .run = submit,
};

const nf_command nf_online_send_command = {
    .name = "online send",
    .operands = "",
    .summary = "Sends the plays that were made while the server could not be reached.",
    .run = send_outbox,
};

const nf_command nf_online_board_command = {
    .name = "online board",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .optional = NF_OPT(CHART) | NF_OPT(RULESET) | NF_OPT(RATE) | NF_OPT(SEED) | NF_OPT(MODIFIERS) |
                NF_OPT(JSON),
    .summary = "Shows a chart's leaderboard.",
    .run = board,
};
