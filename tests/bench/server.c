// How many scores a server verifies in a second, and how long a board takes among a million.
#include "bench/bench.h"

#include "client/calls.h"
#include "os/clock.h"
#include "os/parallel.h"
#include "store/database.h"
#include "support/online.h"

enum { NOTES = 2000, SENDERS = 8, SCORES_EACH = 400, TRIES = 200 };

typedef struct load {
    nf_account accounts[SENDERS];
    nf_play_message play;
    bool only_asks; // The baseline: a request that judges and stores nothing.
    atomic_int taken;
} load;

static void send_scores(void *context, size_t sender)
{
    load *l = context;
    nf_connection *connection = nf_connection_open(&l->accounts[sender]);
    nf_play_message play = l->play;
    for (; play.seed < SCORES_EACH; play.seed++) { // Each seed makes it a new play.
        nf_receipt receipt = {0};
        l->taken += l->only_asks
                        ? nf_connection_call(connection, &(nf_call){"GET", .path = "/server"}, NULL,
                                             NULL) == NF_STATUS_OK
                        : nf_send_play(connection, &play, &receipt, NULL, NULL) == NF_STATUS_OK &&
                              receipt.is_new;
    }
    nf_connection_close(connection);
}

static double per_second(load *l, bool only_asks)
{
    l->only_asks = only_asks;
    l->taken = 0;
    const int64_t began_us = nf_wall_us();
    nf_parallel(SENDERS, SENDERS, send_scores, l);
    assert_int_equal(l->taken, SENDERS * SCORES_EACH);
    return l->taken / nf_seconds(nf_wall_us() - began_us);
}

// 100,000 players, each with a score on the first board and on nine of 5,000 others. All beat the
// senders' own, so their rank is the slowest to count. The replays, in a table apart, are left out.
static void add_a_million_scores(void)
{
    nf_db *db = nf_db_connect("data/server.db", NF_DB_CREATE_WITH_LOG, NULL);
    nf_db_execute(
        db,
        "PRAGMA cache_size = -400000; BEGIN;"
        "CREATE TEMP TABLE n AS WITH RECURSIVE up(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM up "
        "LIMIT 1000000) SELECT i FROM up;"
        "INSERT INTO players SELECT 100 + i, 'Player ' || i, i, i, 0, 10 FROM n LIMIT 100000;"
        "INSERT INTO charts SELECT 2 + i, i, 'Song ' || i, 'Artist', 'Hard', 4 FROM n LIMIT 5000;"
        "INSERT INTO boards SELECT 2 + i, 2 + i, 'standard', 1, 0, 0 FROM n LIMIT 5000;"
        "INSERT INTO scores SELECT NULL, iif(i / 100000 = 4, 1, 2 + (i + i / 100000) % 5000), 100 "
        "+ i % 100000,"
        "  hex(randomblob(32)), 90 + abs(random() % 1000000) / 1e5, 'A', 100, 0, 0, 0 FROM n;"
        "INSERT INTO bests SELECT player, board, id, accuracy FROM scores WHERE player >= 100;"
        "COMMIT; PRAGMA wal_checkpoint(TRUNCATE)");
    assert_null(nf_db_failure(db));
    nf_db_close(db);
}

static void time_board(const char *what, const nf_account *account, nf_board_key key)
{
    nf_connection *connection = nf_connection_open(account);
    measurements ms = {0};
    int64_t rank = 0;
    for (int i = 0; i < TRIES; i++) {
        nf_board *board = NF_NEW(nf_board);
        const int64_t began_us = nf_wall_us();
        assert_int_equal(nf_fetch_board(connection, &(nf_board_request){key, 0}, board, NULL, NULL),
                         NF_STATUS_OK);
        NF_PUSH(ms, (double)(nf_wall_us() - began_us) / NF_MS);
        assert_int_equal(board->scores.count, NF_BOARD_PAGE);
        rank = board->own.rank;
        free(board);
    }
    printf("A board of 100,000, %s (rank %d): median %.1f ms, 99th percentile %.1f\n", what,
           (int)rank, percentile(&ms, 50), percentile(&ms, 99));
    free(ms.items);
    nf_connection_close(connection);
}

void time_server(void)
{
    const server_process server = start_server_process("0");
    const nf_play_options options = nf_play_options_default();
    nf_chart chart = steady_chart(NOTES);
    nf_inputs inputs = random_inputs(&(nf_random){1}, &chart);
    load l = {.play = nf_play_message_of(&chart, &options, &inputs)};
    for (int i = 0; i < SENDERS; i++) {
        l.accounts[i] = join_at(server.url, keep(nf_string_printf("Sender %d", i)));
    }
    printf("Requests that do nothing: %.0f a second\n", per_second(&l, true));
    printf("Scores of %d notes and %zu key events: %.0f a second\n", NOTES, inputs.count,
           per_second(&l, false));
    add_a_million_scores();
    time_board("for a player with no score", (nf_account[]){join_at(server.url, "Newcomer")},
               nf_board_key_of(&chart, &options));
    time_board("for a player who is last", &l.accounts[0], nf_board_key_of(&chart, &options));
    l.play.rate = 1.5;
    printf("Scores, with a million stored: %.0f a second\n", per_second(&l, false));
    printf("The server's peak: %.0f MiB\n", peak_mib(server.process.id));
    kill_server_process(server);
    nf_play_message_free(&l.play);
    free(inputs.items);
    nf_chart_free(&chart);
}
