#include "bench/crowd.h"

#include "client/calls.h"
#include "os/clock.h"

static bool is_host(const crowd *c, size_t index)
{
    return c->game != GAME_IS_HOST && index % NF_ROOM_SEATS == 0;
}

static int64_t room_for(const crowd *c, const nf_account *account)
{
    if (c->bots.count > 0 && !is_host(c, c->bots.count)) {
        return NF_LAST(c->bots).client->room;
    }
    nf_room_list list = {0};
    nf_connection *connection = nf_connection_open(account);
    const nf_status status = c->game == GAME_IS_HOST
                                 ? nf_fetch_rooms(connection, &list, NULL, NULL)
                                 : nf_open_room(connection, &list.rooms.items[0], NULL, NULL);
    nf_connection_close(connection);
    assert_int_equal(status, NF_STATUS_OK);
    return list.rooms.items[0].id;
}

void crowd_add_bot(crowd *c, const char *address)
{
    const size_t index = c->bots.count;
    const nf_account account = join_at(address, keep(nf_string_printf("Bot %zu", index)));
    const int64_t room = room_for(c, &account);
    const nf_play_options options = nf_play_options_default();
    NF_PUSH(c->bots,
            (bot){nf_room_client_open(&account, room, "songs"), nf_play_start(&c->chart, &options),
                  .inputs = random_inputs(&(nf_random){index}, &c->chart)});
    if (is_host(c, index)) {
        const nf_room_song song = room_song_of(&c->chart, 1);
        nf_room_client_pick(NF_LAST(c->bots).client, &song, &(nf_strings){0});
    }
}

static void get_ready(const crowd *c, const bot *b)
{
    const nf_room_state *state = &b->client->state;
    const size_t index = (size_t)(b - c->bots.items);
    const size_t ready = (size_t)nf_room_count_ready(state);
    if (state->song.number > 0 && b->client->status != NF_SEAT_READY) {
        nf_room_client_set_ready(b->client, 0, &c->chart,
                                 (nf_play_options[]){nf_play_options_default()});
    } else if (is_host(c, index) &&
               ready == NF_MIN(c->bots.count + (c->game != NO_GAME) - index, NF_ROOM_SEATS)) {
        nf_room_client_start(b->client);
    }
}

static void play_on(const crowd *c, bot *b, int64_t now_us)
{
    b->began_us = b->began_us ? b->began_us : now_us;
    const int64_t song_us = llround((double)(now_us - b->began_us) * c->speed);
    b->fed = nf_play_feed(&b->play, &b->inputs, b->fed, song_us);
    nf_play_advance(&b->play, song_us);
    nf_room_client_report(b->client, &b->play);
    if (b->fed == b->inputs.count && nf_judge_is_finished(b->play.judge)) {
        nf_room_client_finish(b->client, &b->play, false);
    }
}

static bool has_seen_the_end(const bot *b)
{
    const nf_room_state *state = &b->client->state;
    return state->match > 0 && !state->is_playing && !b->client->is_in_match;
}

bool crowd_update(crowd *c)
{
    bool goes_on = false;
    NF_EACH (bot, b, c->bots) {
        const int64_t now_us = nf_wall_us();
        const int64_t cpu_us = thread_cpu_us();
        const bool has_state = nf_room_client_update(b->client, now_us, NULL);
        assert_false(b->client->is_over);
        if (b->client->is_in_match) {
            c->longest_update_us = NF_MAX(c->longest_update_us, thread_cpu_us() - cpu_us);
            play_on(c, b, now_us);
        } else if (has_state && b->client->state.match == 0) {
            get_ready(c, b);
        }
        if (has_state && b->client->is_in_match) {
            NF_PUSH(c->gaps_ms, (double)(now_us - b->heard_us) / NF_MS);
        }
        b->heard_us = has_state ? now_us : b->heard_us;
        goes_on |= !has_seen_the_end(b);
    }
    nf_sleep(8 * NF_MS);
    return goes_on;
}

double crowd_second(const crowd *c)
{
    const int64_t began_us = c->bots.items[0].began_us;
    return began_us ? nf_seconds(nf_wall_us() - began_us) : 0;
}

void crowd_report(crowd *c)
{
    size_t agreed = 0;
    size_t pairs = 0;
    NF_EACH (const bot, viewer, c->bots) {
        NF_EACH (const bot, b, c->bots) {
            const nf_standing *standing =
                nf_room_standing(&viewer->client->state, b->client->state.you);
            pairs += viewer->client->room == b->client->room;
            agreed += standing && standing->status == NF_STANDING_FINISHED &&
                      standing->accuracy == nf_play_accuracy(&b->play) &&
                      standing->max_combo == b->play.score.max_combo;
        }
    }
    printf("%zu of %zu standings agree with the player's own result\n", agreed, pairs);
    printf("Between standings: median %.0f ms, 99th percentile %.0f, longest %.0f\n",
           percentile(&c->gaps_ms, 50), percentile(&c->gaps_ms, 99), percentile(&c->gaps_ms, 100));
    printf("The most that a frame spent on the room: %.2f ms of CPU\n",
           (double)c->longest_update_us / NF_MS);
}

void crowd_free(crowd *c)
{
    NF_EACH (bot, b, c->bots) {
        nf_room_client_destroy(b->client);
        nf_play_free(&b->play);
        free(b->inputs.items);
    }
    free(c->bots.items);
    free(c->gaps_ms.items);
    nf_chart_free(&c->chart);
}
