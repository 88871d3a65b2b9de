#include "support/online.h"

#include <signal.h>

nf_server *start_server(int port, bool is_dedicated)
{
    nf_server *server = nf_server_start(keep(nf_string_printf("127.0.0.1:%d", port)),
                                        (nf_router_spec){"server", is_dedicated, NULL}, NULL);
    assert_non_null(server);
    return server;
}

const char *home_of(const char *name)
{
    return keep(nf_string_printf("%.8s", nf_sha256_of(name).hex));
}

nf_account join_as(const nf_server *server, const char *name)
{
    return join_at(nf_server_address(server).text, name);
}

nf_account join_at(const char *address, const char *name)
{
    nf_account account;
    nf_problems problems = {0};
    if (!nf_join_server(home_of(name), address, name, &account, NULL, &problems)) {
        fail_msg("%s", nf_problems_worst(&problems)->message);
    }
    return account;
}

server_process start_server_process(const char *listen)
{
    server_process s = {.process =
                            start(NF_PROGRAM, "serve", "--listen", listen, "--data", "data")};
    await(strstr(contents(s.process.out_path), ", with its data"));
    const char *url = strstr(contents(s.process.out_path), "http://");
    assert_non_null(url);
    s.url = keep(nf_string_copy_bytes(url, strcspn(url, ",")));
    return s;
}

const char *kill_server_process(server_process server)
{
    kill(server.process.id, SIGKILL);
    return finish_process(server.process).out;
}

nf_room_song room_song_of(const nf_chart *charts, int count)
{
    nf_room_song song = {.title = "Tune", .ruleset = "standard", .rate = 1, .charts.count = count};
    for (int i = 0; i < count; i++) {
        song.charts.items[i] = (nf_room_chart){nf_chart_hash(&charts[i]), "Any", charts[i].keys, 1};
    }
    return song;
}
