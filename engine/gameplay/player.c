#include "gameplay/player.h"

#include "judge/autoplay.h"

#include <stdlib.h>

nf_player nf_player_make(const nf_player_spec *spec)
{
    nf_player player = {.source = spec->source,
                        .play = nf_play_start(spec->chart, &spec->options),
                        .summary = nf_summarize(spec->chart)};
    if (spec->source == NF_INPUT_REPLAY) {
        player.script = *spec->replay;
        NF_CLONE_ITEMS(player.script);
    } else if (spec->source == NF_INPUT_AUTOPLAY) {
        player.script = nf_autoplay(spec->chart, &spec->options);
    }
    return player;
}

void nf_player_free(nf_player *player)
{
    nf_play_free(&player->play);
    free(player->script.items);
    *player = (nf_player){0};
}

uint32_t nf_player_keys_down(const nf_player *player)
{
    return player->source == NF_INPUT_LIVE ? player->live_keys : nf_play_keys_down(&player->play);
}

bool nf_player_set_key(nf_player *player, int lane, bool down)
{
    if (player->source != NF_INPUT_LIVE || down == (player->live_keys >> lane & 1)) {
        return false;
    }
    player->live_keys ^= 1U << lane;
    return true;
}

void nf_player_sync_keys(nf_player *player, int64_t song_us)
{
    const uint32_t keys = nf_player_keys_down(player);
    for (int lane = 0; lane < player->play.chart->keys; lane++) {
        const bool down = keys >> lane & 1;
        if (down != nf_judge_is_down(player->play.judge, lane)) {
            nf_play_key(&player->play, (nf_input){song_us, (uint8_t)lane, down});
        }
    }
}

void nf_player_advance(nf_player *player, int64_t song_us, int64_t miss_delay_us)
{
    player->script_next =
        nf_play_feed(&player->play, &player->script, player->script_next, song_us);
    nf_play_advance(&player->play, song_us - miss_delay_us);
}

void nf_player_add_to_script(nf_player *player, nf_input input)
{
    NF_PUSH(player->script, input);
}

// Returns the old play, which the caller frees.
static nf_play restart_on(nf_player *player, const nf_chart *chart)
{
    const nf_play old = player->play;
    player->play = nf_play_start(chart, &old.options);
    player->script_next = 0;
    return old;
}

void nf_player_rewind(nf_player *player)
{
    nf_play old = restart_on(player, player->play.chart);
    nf_play_free(&old);
}

void nf_player_change_chart(nf_player *player, const nf_chart *chart, int64_t song_us)
{
    nf_play old = restart_on(player, chart);
    player->summary = nf_summarize(chart);
    if (player->source == NF_INPUT_LIVE) {
        nf_play_feed(&player->play, &old.inputs, 0, NF_FOREVER);
    } else if (player->source == NF_INPUT_AUTOPLAY) {
        free(player->script.items);
        player->script = nf_autoplay(chart, &old.options);
    }
    nf_player_advance(player, song_us, 0);
    nf_play_free(&old);
}
