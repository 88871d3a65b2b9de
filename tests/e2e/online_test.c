// `notefall serve` and `notefall online`, as their users run them.
#include "support/sandbox.h"

#include <signal.h>

typedef struct server {
    process process;
    const char *url;
} server;

static server start_server(const char *listen)
{
    server s = {.process = start(NF_PROGRAM, "serve", "--listen", listen, "--data", "data")};
    await(strstr(contents(s.process.out_path), ", with its data"));
    const char *url = strstr(contents(s.process.out_path), "http://127.0.0.1:");
    assert_non_null(url);
    s.url = keep(nf_string_copy_bytes(url, strcspn(url, ",")));
    return s;
}

static const char *kill_server(server s)
{
    kill(s.process.id, SIGKILL);
    return finish_process(s.process).out;
}

static void become(const char *home)
{
    setenv("NOTEFALL_HOME", home, 1);
}

static void join(server s, const char *home, const char *name)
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
    const server s = start_server("127.0.0.1:0");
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
    assert_contains(kill_server(s), "75.00% by 蓮 on Tune");
}

TEST(a_name_is_one_players_and_the_token_is_not_on_the_server)
{
    const server s = start_server("0");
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
    kill_server(s);
    const char *token =
        keep(nf_string_copy_bytes(strstr(contents("a/online.json"), "\"token\": \"") + 10, 64));
    assert_int_equal(run("grep", "-rqa", "Ren", "data").status, 0);
    assert_int_equal(run("grep", "-rqa", token, "data").status, 1);
    assert_string_equal(run("stat", "-c", "%a", "a/online.json").out, "600\n");
}

TEST(scores_outlast_a_kill_and_those_made_meanwhile_are_sent_once)
{
    server s = start_server("0");
    join(s, "a", "Ren");
    assert_int_equal(submit(1, "").status, 0);
    kill_server(s);
    const result offline = submit(3, "'rate': 1.5,");
    assert_int_equal(offline.status, 1);
    assert_contains(offline.err, "will be sent when");
    assert_contains(notefall("online", "send").out, "0 sent, 1 waiting");
    s = start_server(s.url + strlen("http://"));
    assert_contains(notefall("online", "send").out, "1 sent, 0 waiting");
    assert_contains(notefall("online", "send").out, "0 sent, 0 waiting");
    assert_string_equal(board("--json"), "Ren=25 ");
    assert_string_equal(board("--json", "--rate", "1.5"), "Ren=75 ");
    assert_int_equal(notefall("online", "leave").status, 0);
    assert_contains(submit(4, "").err, "you have joined no server");
    kill_server(s);
}

TEST(the_owner_removes_scores_and_players_and_closes_registration)
{
    const server s = start_server("0");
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
    kill_server(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_board_has_each_players_best_and_keeps_other_conditions_apart),
        sandboxed(a_name_is_one_players_and_the_token_is_not_on_the_server),
        sandboxed(scores_outlast_a_kill_and_those_made_meanwhile_are_sent_once),
        sandboxed(the_owner_removes_scores_and_players_and_closes_registration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
