// `notefall serve` and `notefall online`, as their users run them.
#include "support/online.h"

#include "client/calls.h"
#include "os/thread.h"
#include "server/leaderboard.h"

#include <arpa/inet.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static void become(const char *home)
{
    setenv("NOTEFALL_HOME", home, 1);
}

static void join(server_process s, const char *home, const char *name)
{
    become(home);
    assert_int_equal(notefall("online", "join", s.url, "--name", name).status, 0);
}

// Hits the first `hits` of four notes.
static result submit(int hits, const char *more)
{
    write_json("c.json", "{'title': 'Tune', 'audio': 'a.ogg', 'notes': [{'time': 1, 'lane': 0}, "
                         "{'time': 2, 'lane': 1},"
                         " {'time': 3, 'lane': 2}, {'time': 4, 'lane': 3}, {'time': 5, 'lane': 0, "
                         "'type': 'mine'}]}");
    nf_text text = {0};
    nf_text_printf(&text, "{%s 'inputs': [", more);
    for (int i = 0; i < hits; i++) {
        nf_text_printf(
            &text,
            "{'time': %d, 'lane': %d, 'down': true}, {'time': %d.1, 'lane': %d, 'down': false},",
            i + 1, i, i + 1, i);
    }
    nf_text_add(&text, "]}");
    write_json("in.json", keep(text.items));
    return notefall("online", "submit", "c.json", "--inputs", "in.json");
}

// As "name=accuracy ...".
static const char *summary(result r)
{
    nf_text out = {0};
    nf_text_add(&out, "");
    assert_int_equal(r.status, 0);
    for (const char *at = r.out; (at = strstr(at, "{\"player\": \"")); at++) {
        const char *name = at + strlen("{\"player\": \"");
        const char *end = strstr(name, "\", \"accuracy\": ");
        nf_text_printf(&out, "%.*s=%g ", (int)(end - name), name,
                       strtod(end + strlen("\", \"accuracy\": "), NULL));
    }
    return keep(out.items);
}

#define board(...) summary(notefall("online", "board", "c.json", __VA_ARGS__))

TEST(a_board_has_each_players_best_and_keeps_other_conditions_apart)
{
    const server_process s = start_server_process("127.0.0.1:0");
    join(s, "a", "Ren'); --");
    assert_contains(submit(2, "'accuracy': 100,").out, "Sent: 50.00%");
    assert_contains(submit(2, "").out, "has it already");
    assert_int_equal(submit(1, "").status, 0);
    assert_contains(submit(4, "'start': 3.5,").err, "part of the chart");
    submit(4, "'modifiers': ['no-mines'],");
    submit(4, "'rate': 0.8,");
    submit(4, "'ruleset': 'quaver',");
    join(s, "b", "蓮");
    assert_contains(submit(3, "").out, "rank 1");
    assert_string_equal(board("--json"), "蓮=75 Ren'); --=50 ");
    assert_string_equal(board("--json", "--modifiers", "no-mines"), "Ren'); --=100 ");
    assert_string_equal(board("--json", "--rate", "0.8"), "Ren'); --=100 ");
    assert_string_equal(board("--json", "--ruleset", "quaver"), "Ren'); --=100 ");
    assert_string_equal(board("--json", "--ruleset", "itg"), "");
    assert_contains(kill_server_process(s), "75.00% by 蓮 on Tune");
}

TEST(a_name_is_one_players_and_the_token_is_not_on_the_server)
{
    const server_process s = start_server_process("0");
    join(s, "a", "Ren");
    join(s, "a", " Ren "); // The same account.
    become("b");
    assert_contains(notefall("online", "board", "c.json").err, "you have joined no server");
    const result taken = notefall("online", "join", s.url, "--name", "REN");
    assert_int_equal(taken.status, 1);
    assert_contains(taken.err, "is taken");
    assert_contains(notefall("online", "join", s.url, "--name", "a\x1b[2J").err, "printable");
    assert_contains(notefall("serve", "--listen", s.url + strlen("http://"), "--data", "other").err,
                    "in use");
    kill_server_process(s);
    const char *token =
        keep(nf_string_copy_bytes(strstr(contents("a/online.json"), "\"token\": \"") + 10, 64));
    assert_int_equal(run("grep", "-rqa", "Ren", "data").status, 0);
    assert_int_equal(run("grep", "-rqa", token, "data").status, 1);
    assert_string_equal(run("stat", "-c", "%a", "a/online.json").out, "600\n");
}

TEST(scores_outlast_a_kill_and_those_made_meanwhile_are_sent_once)
{
    server_process s = start_server_process("0");
    join(s, "a", "Ren");
    assert_int_equal(submit(1, "").status, 0);
    kill_server_process(s);
    const result offline = submit(3, "'rate': 1.5,");
    assert_int_equal(offline.status, 1);
    assert_contains(offline.err, "will be sent when");
    assert_contains(notefall("online", "send").out, "0 sent, 1 waiting");
    s = start_server_process(s.url + strlen("http://"));
    assert_contains(notefall("online", "send").out, "1 sent, 0 waiting");
    assert_contains(notefall("online", "send").out, "0 sent, 0 waiting");
    assert_string_equal(board("--json"), "Ren=25 ");
    assert_string_equal(board("--json", "--rate", "1.5"), "Ren=75 ");
    assert_int_equal(notefall("online", "leave").status, 0);
    assert_contains(submit(4, "").err, "you have joined no server");
    kill_server_process(s);
}

TEST(the_owner_removes_scores_and_players_and_closes_registration)
{
    const server_process s = start_server_process("0");
    join(s, "a", "Ren");
    submit(1, "");
    submit(4, "");
    assert_int_equal(notefall("serve", "remove-score", "2", "--data", "data").status, 0);
    assert_int_equal(submit(4, "").status, 0);
    assert_string_equal(board("--json"), "Ren=25 ");
    assert_contains(notefall("serve", "remove-score", "2", "--data", "data").err, "no score 2");
    assert_contains(notefall("serve", "remove-score", "1", "--data", "typo").err,
                    "no server keeps");
    assert_int_equal(notefall("serve", "registration", "closed", "--data", "data").status, 0);
    join(s, "a", "Ren");
    assert_int_equal(notefall("serve", "remove-player", "ren", "--data", "data").status, 0);
    assert_string_equal(board("--json"), "");
    assert_contains(submit(2, "").err, "you have no account");
    assert_contains(notefall("online", "join", s.url, "--name", "Ren").err,
                    "registration is closed");
    assert_int_equal(notefall("serve", "registration", "open", "--data", "data").status, 0);
    join(s, "a", "Ren");
    kill_server_process(s);
}

TEST(data_that_cannot_be_written_is_refused_at_the_start)
{
    enum { NOBODY = 65534 };
    nf_leaderboard_close(nf_leaderboard_open("data", NULL));
    assert_int_equal(run("chmod", "a+rX", ".").status, 0);
    assert_int_equal(run("chmod", "444", "data/" NF_SERVER_FILE).status, 0);
    static const char *const folder_modes[] = {"555", "777"};
    for (size_t i = 0; i < NF_COUNT(folder_modes); i++) {
        assert_int_equal(run("chmod", folder_modes[i], "data").status, 0);
        const pid_t child = fork();
        if (child == 0) { // Permissions mean nothing to root.
            nf_problems problems = {0};
            _exit((geteuid() == 0 && setuid(NOBODY) != 0) ||
                  nf_leaderboard_open("data", &problems) ||
                  !strstr(nf_problems_worst(&problems)->message, "read-only"));
        }
        int status = -1;
        waitpid(child, &status, 0);
        assert_int_equal(status, 0);
    }
}

typedef struct sender {
    nf_account account;
    nf_play_message play;
    NF_ARRAY(int64_t) acknowledged;
    atomic_int count;
} sender;

static void send_until_refused(void *context)
{
    sender *s = context;
    nf_connection *connection = nf_connection_open(&s->account);
    for (nf_receipt receipt = {0};
         nf_send_play(connection, &s->play, &receipt, NULL, NULL) == NF_STATUS_OK; s->play.seed++) {
        NF_PUSH(s->acknowledged, receipt.score.id);
        s->count++;
    }
    nf_connection_close(connection);
}

TEST(no_acknowledged_score_is_lost_to_a_kill)
{
    enum { SENDERS = 3, KILLS = 8 };
    nf_chart chart = steady_chart(200);
    server_process s = start_server_process("0");
    sender senders[SENDERS] = {0};
    for (int i = 0; i < SENDERS; i++) {
        senders[i].account = join_at(s.url, keep(nf_string_printf("P%d", i)));
        senders[i].play =
            nf_play_message_of(&chart, (nf_play_options[]){nf_play_options_default()}, NULL);
    }
    for (int round = 1; round <= KILLS; round++) {
        nf_thread *threads[SENDERS];
        const int goal = senders[0].count + round;
        for (int i = 0; i < SENDERS; i++) {
            threads[i] = nf_thread_start(send_until_refused, &senders[i]);
        }
        await(senders[0].count >= goal);
        kill_server_process(s);
        for (int i = 0; i < SENDERS; i++) {
            nf_thread_join(threads[i]);
        }
        s = start_server_process(s.url + strlen("http://"));
    }
    for (sender *each = senders; each < senders + SENDERS; each++) {
        nf_connection *connection = nf_connection_open(&each->account);
        for (size_t i = 0; i < each->acknowledged.count; i++) {
            nf_play_message stored = {0};
            assert_int_equal(
                nf_fetch_replay(connection, each->acknowledged.items[i], &stored, NULL, NULL),
                NF_STATUS_OK);
            assert_int_equal(stored.seed, i);
            nf_play_message_free(&stored);
        }
        nf_connection_close(connection);
        nf_play_message_free(&each->play);
        free(each->acknowledged.items);
    }
    nf_chart_free(&chart);
    kill_server_process(s);
}

static int connect_and_say(server_process s, const char *words)
{
    const struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)strtol(strrchr(s.url, ':') + 1, NULL, 10)),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int client = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(connect(client, (const struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(write(client, words, strlen(words)), strlen(words));
    return client;
}

static const char *answer_to(server_process s, const char *words)
{
    char answer[64] = "";
    const int client = connect_and_say(s, words);
    assert_true(read(client, answer, sizeof answer - 1) > 0);
    close(client);
    return keep(nf_string_copy(answer));
}

TEST(silent_and_unfinished_requests_hold_up_nobody)
{
    static const char *const beginnings[] = {
        "", "GET / HT", "POST /api/1/players HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n{"};
    const server_process s = start_server_process("0");
    int clients[300];
    for (size_t i = 0; i < NF_COUNT(clients); i++) {
        clients[i] = connect_and_say(s, beginnings[i % NF_COUNT(beginnings)]);
    }
    join(s, "a", "Ren");
    assert_int_equal(submit(4, "").status, 0);
    assert_contains(answer_to(s, "GET / HTTP/1.0\r\n\r\n"), " 200 ");
    assert_contains(
        answer_to(s,
                  "POST /api/1/scores HTTP/1.1\r\nHost: a\r\nContent-Length: 99999999999\r\n\r\n"),
        " 413 ");
    assert_contains(
        answer_to(s, "POST /api/1/board HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n"),
        " 411 ");
    kill(s.process.id, SIGTERM);
    assert_int_equal(finish_process(s.process).status, 0);
    for (size_t i = 0; i < NF_COUNT(clients); i++) {
        close(clients[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_board_has_each_players_best_and_keeps_other_conditions_apart),
        sandboxed(a_name_is_one_players_and_the_token_is_not_on_the_server),
        sandboxed(scores_outlast_a_kill_and_those_made_meanwhile_are_sent_once),
        sandboxed(the_owner_removes_scores_and_players_and_closes_registration),
        sandboxed(no_acknowledged_score_is_lost_to_a_kill),
        sandboxed(silent_and_unfinished_requests_hold_up_nobody),
        sandboxed(data_that_cannot_be_written_is_refused_at_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
