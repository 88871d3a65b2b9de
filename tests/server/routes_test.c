// Limits, accounts and pages, with no socket.
#include "support/online.h"

#include "client/reply.h"
#include "server/leaderboard.h"

#define TOKEN "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"

static nf_router *open_router(void)
{
    nf_router *router = nf_router_open((nf_router_spec){"server", true, NULL}, NULL);
    assert_non_null(router);
    return router;
}

typedef struct answer {
    nf_status status;
    const char *body;
} answer;

static answer ask(nf_router *router, nf_request request, const char *body)
{
    request.token = request.token ? request.token : TOKEN;
    request.address = request.address ? request.address : "192.0.2.1";
    request.size = body ? (int64_t)strlen(body) : request.size;
    nf_reply reply = nf_router_admit(router, &request);
    if (reply.status == NF_STATUS_OK) {
        assert_true(nf_router_receive(router, &request, request.size));
        request.body = json_text(body ? body : "");
        reply = nf_router_answer(router, &request);
    }
    nf_router_release(router, &request);
    return (answer){reply.status, keep(reply.body.items)};
}

#define post(router, route, body) ask(router, (nf_request){"POST", .path = NF_API route}, body)
#define get(router, route) ask(router, (nf_request){"GET", .path = (route)}, NULL)
#define PLAY(extra)                                                                                \
    "{'ruleset': 'standard', 'rate': 1, 'chart': {'keys': 4, 'notes': '0t0 1000000t1'}, "          \
    "'inputs': '0+0', " extra "}"

TEST(a_result_that_comes_with_a_play_is_not_believed)
{
    nf_router *router = open_router();
    assert_int_equal(post(router, "/scores", PLAY("")).status, NF_STATUS_NO_ACCOUNT);
    assert_int_equal(post(router, "/players", "{'name': 'Ren'}").status, NF_STATUS_OK);
    assert_contains(post(router, "/scores", PLAY("'accuracy': 100, 'start': 0.5")).body,
                    "\"accuracy\": 50,");
    assert_contains(post(router, "/scores", PLAY("'title': 'Again', 'first_us': 5000")).body,
                    "\"is_new\": false");
    nf_router_close(router);
}

TEST(what_players_write_stays_text_on_every_page)
{
    nf_router *router = open_router();
    post(router, "/players", "{'name': '<img src=x onerror=\\'a\\'>&'}");
    post(router, "/scores",
         PLAY("'title': '</title><script>', 'artist': '<i>', 'difficulty': '<u>\\u202e'"));
    static const char *const pages[] = {"/", "/board-1", "/player-1"};
    for (size_t i = 0; i < NF_COUNT(pages); i++) {
        const char *html = get(router, pages[i]).body;
        assert_contains(html, "&lt;img src=x onerror=&quot;a&quot;&gt;&amp;");
        assert_contains(html, "&lt;/title&gt;&lt;script&gt;");
        assert_contains(html, "&lt;u&gt;\uFFFD");
        assert_false(strstr(html, "<img") || strstr(html, "<script") || strstr(html, "<i>"));
    }
    assert_int_equal(get(router, "/board-2").status, NF_STATUS_NOT_FOUND);
    assert_int_equal(get(router, "/player-99999999999999999999").status, NF_STATUS_NOT_FOUND);
    nf_router_close(router);
}

TEST(too_much_is_refused_from_its_headers_alone)
{
    nf_router *router = open_router();
    post(router, "/players", "{'name': 'Ren'}");
    assert_int_equal(
        ask(router, (nf_request){"POST", NF_API "/scores", .size = (8 << 20) + 1}, NULL).status,
        NF_STATUS_TOO_LARGE);
    assert_int_equal(
        ask(router, (nf_request){"PUT", NF_API "/rooms/1/songs/1", .size = 9}, NULL).status,
        NF_STATUS_FORBIDDEN);
    nf_request stranger = {"GET", NF_API "/server", "", .address = "192.0.2.9"};
    int allowed = 0;
    while (allowed < 9999 && ask(router, stranger, NULL).status == NF_STATUS_OK) {
        allowed++;
    }
    assert_int_equal(allowed, 5000);
    assert_int_equal(get(router, NF_API "/server").status,
                     NF_STATUS_OK); // A player at that address.
    stranger.now_us = 10 * NF_MS;
    assert_int_equal(ask(router, stranger, NULL).status, NF_STATUS_OK);
    assert_int_equal(ask(router, stranger, NULL).status, NF_STATUS_TOO_OFTEN);
    nf_router_close(router);
}

TEST(slow_senders_take_up_nobodys_room_and_are_dropped)
{
    nf_router *router = open_router();
    post(router, "/players", "{'name': 'Ren'}");
    nf_request slow[20];
    for (size_t i = 0; i < NF_COUNT(slow); i++) {
        slow[i] =
            (nf_request){"POST",      NF_API "/scores", TOKEN,
                         "192.0.2.1", 8 << 20,          .now_us = (int64_t)i * 10 * NF_SECOND};
        assert_int_equal(nf_router_admit(router, &slow[i]).status, NF_STATUS_OK);
        assert_true(nf_router_receive(router, &slow[i], 1));
    }
    slow[0].now_us += 125 * NF_SECOND;
    assert_false(nf_router_receive(router, &slow[0], 1));
    for (size_t i = 1; i < NF_COUNT(slow); i++) { // Sixteen whole ones would fill the room.
        slow[i].now_us += 125 * NF_SECOND;
        assert_int_equal(nf_router_receive(router, &slow[i], (8 << 20) - 1), i < 16);
    }
    for (size_t i = 0; i < NF_COUNT(slow); i++) {
        nf_router_release(router, &slow[i]);
    }
    nf_request later = {"POST",      NF_API "/scores", TOKEN,
                        "192.0.2.1", 8 << 20,          .now_us = 400 * NF_SECOND};
    assert_int_equal(nf_router_admit(router, &later).status, NF_STATUS_OK);
    nf_router_release(router, &later);
    nf_router_close(router);
}

static const char *open_room(nf_router *router)
{
    const char *id = strstr(post(router, "/rooms", "{}").body, "\"id\": ") + strlen("\"id\": ");
    return keep(nf_string_printf(NF_API "/rooms/%lld", strtoll(id, NULL, 10)));
}

TEST(a_leave_that_comes_late_does_not_close_the_players_next_room)
{
    nf_router *router = open_router();
    const char *other = "f123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";
    post(router, "/players", "{'name': 'Ren'}");
    ask(router, (nf_request){"POST", NF_API "/players", .token = other}, "{'name': 'Mio'}");
    const char *first = open_room(router);
    ask(router, (nf_request){"POST", first, .token = other}, "{}");
    const char *second = open_room(router);
    ask(router, (nf_request){"POST", .path = first}, "{'leaves': true}");
    assert_int_equal(ask(router, (nf_request){"POST", .path = second}, "{}").status, NF_STATUS_OK);
    nf_router_close(router);
}

TEST(a_title_goes_with_the_last_of_its_charts_scores)
{
    nf_router *router = open_router();
    post(router, "/players", "{'name': 'Ren'}");
    post(router, "/scores", PLAY("'title': 'Rude'"));
    post(router, "/scores", PLAY("'title': 'Tune', 'modifiers': ['far-cover']"));
    assert_contains(get(router, "/board-1").body, "Rude");
    nf_leaderboard *owner = nf_leaderboard_open("server", NULL);
    assert_true(nf_leaderboard_remove_player(owner, "Ren", NULL));
    nf_leaderboard_close(owner);
    post(router, "/players", "{'name': 'Mio'}");
    post(router, "/scores", PLAY("'title': 'Tune'"));
    assert_contains(get(router, "/board-1").body, "Tune");
    nf_router_close(router);
}

TEST(each_side_says_when_the_other_speaks_another_version)
{
    nf_router *router = open_router();
    assert_contains(get(router, "/api/2/server").body, "speaks version 1 of the protocol");
    nf_router_close(router);
    nf_problems problems = {0};
    assert_int_equal(
        nf_reply_read(&(nf_raw_reply){404, .protocol = "2"}, "url", NULL, NULL, &problems),
        NF_STATUS_NONE);
    assert_contains(keep(take_problems(&problems).items),
                    "speaks version 2 of the protocol, and this game version 1");
    assert_int_equal(nf_reply_read(&(nf_raw_reply){.status = 400}, "url", NULL, NULL, &problems),
                     NF_STATUS_NONE);
    assert_contains(keep(take_problems(&problems).items), "no Notefall server answered");
}

TEST(addresses_are_taken_as_people_type_them)
{
    static const char *const cases[][2] = {
        {" 192.0.2.5 ", "http://192.0.2.5:7460"},
        {"Example.ORG:99", "http://example.org:99"},
        {"HTTPS://example.org:443/Play/?a#b", "https://example.org/Play"},
        {"[::1]", "http://[::1]:7460"},
        {"http://example.org/", "http://example.org"},
        {"file:///etc/passwd", NULL},
        {"", NULL},
        {"a b", NULL},
        {"me:secret@example.org", NULL},
        {"example.org:99999", NULL}};
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        char url[NF_URL_SIZE] = "";
        assert_int_equal(nf_parse_server_address(cases[i][0], url, NULL), cases[i][1] != NULL);
        assert_string_equal(url, cases[i][1] ? cases[i][1] : "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_result_that_comes_with_a_play_is_not_believed),
        sandboxed(what_players_write_stays_text_on_every_page),
        sandboxed(too_much_is_refused_from_its_headers_alone),
        sandboxed(each_side_says_when_the_other_speaks_another_version),
        sandboxed(addresses_are_taken_as_people_type_them),
        sandboxed(slow_senders_take_up_nobodys_room_and_are_dropped),
        sandboxed(a_leave_that_comes_late_does_not_close_the_players_next_room),
        sandboxed(a_title_goes_with_the_last_of_its_charts_scores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
