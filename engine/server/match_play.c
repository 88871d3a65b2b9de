#include "server/match_play.h"

#include "chart/summary.h"
#include "protocol/packed.h"

enum { KEYS_PER_NOTE = 8, SPARE_KEYS = 20000, KEYS_PER_REPLY = 5000 };

static bool check_against_song(const nf_received_play *play, const nf_room_song *song,
                               int64_t chart, nf_problems *problems)
{
    if (chart >= song->charts.count || play->chart.origin.hash != song->charts.items[chart].hash) {
        return nf_fail(problems, NULL, "your chart has other notes than the host's");
    }
    if (!nf_equal_nocase(play->board.ruleset, song->ruleset) || play->options.rate != song->rate) {
        return nf_fail(problems, NULL, "everyone in a room plays by the host's ruleset and rate");
    }
    return !play->board.modifiers ||
           nf_fail(problems, NULL, "modifiers that make a chart easier are not for rooms");
}

nf_match_play *nf_match_play_create(const nf_player_info *player, const nf_play_message *message,
                                    const nf_room_song *song, int64_t chart, nf_problems *problems)
{
    nf_match_play *play = NF_NEW(nf_match_play);
    if (!nf_play_message_unpack(message, &play->received, problems) ||
        !check_against_song(&play->received, song, chart, problems)) {
        nf_match_play_destroy(play);
        return NULL;
    }
    play->player = *player;
    nf_set_label(play->difficulty, song->charts.items[chart].difficulty);
    play->play = nf_play_start(&play->received.chart, &play->received.options);
    play->last_us = nf_summarize(&play->received.chart).last_us;
    play->until_us = -NF_MAX_TIME_US;
    return play;
}

void nf_match_play_destroy(nf_match_play *play)
{
    if (play) {
        nf_play_free(&play->play);
        nf_received_play_free(&play->received);
        free(play);
    }
}

static int64_t first_us(const nf_match_play *play)
{
    return play->received.chart.origin.first_us;
}

static void finish(nf_match_play *play, bool has_left)
{
    nf_play_advance(&play->play, NF_FOREVER);
    play->is_finished = true;
    play->has_left = has_left;
}

bool nf_match_play_add_keys(nf_match_play *play, const nf_key_stream *keys, nf_problems *problems)
{
    const size_t taken = play->play.inputs.count;
    if (play->is_finished || (size_t)keys->from > taken) {
        return true;
    }
    const nf_chart *chart = &play->received.chart;
    nf_inputs inputs = {0};
    const char *cause = nf_unpack_inputs(keys->inputs, chart->keys, first_us(play), &inputs);
    if (!cause &&
        (size_t)keys->from + inputs.count > KEYS_PER_NOTE * chart->notes.count + SPARE_KEYS) {
        cause = "the play has more key events than the limit for its notes";
    }
    if (!cause) {
        nf_play_feed(&play->play, &inputs, taken - (size_t)keys->from, NF_FOREVER);
        play->until_us = NF_MAX(play->until_us, NF_MIN(keys->until_us, NF_MAX_TIME_US));
        nf_play_advance(&play->play, first_us(play) + play->until_us);
    }
    if (cause || keys->is_finished) {
        finish(play, cause || keys->has_left);
    }
    free(inputs.items);
    return !cause || nf_fail(problems, NULL, "%s", cause);
}

void nf_match_play_abandon(nf_match_play *play)
{
    if (!play->is_finished) {
        finish(play, true);
    }
}

nf_standing nf_match_play_standing(const nf_match_play *play, bool is_connected)
{
    const nf_score *score = &play->play.score;
    const nf_standing_status unfinished = is_connected ? NF_STANDING_PLAYING : NF_STANDING_CUT_OFF;
    const nf_standing_status finished = play->has_left ? NF_STANDING_LEFT : NF_STANDING_FINISHED;
    const double length_us = fmax((double)(play->last_us - first_us(play)), 1);
    nf_standing standing = {.player = play->player.id,
                            .status = play->is_finished ? finished : unfinished,
                            .chart_hash = play->received.chart.origin.hash,
                            .modifiers = play->received.options.modifiers,
                            .accuracy = nf_play_accuracy(&play->play),
                            .progress = NF_CLAMP((double)play->until_us / length_us, 0, 1),
                            .combo = score->combo,
                            .max_combo = score->max_combo,
                            .misses = score->counts[nf_ruleset_miss(&play->play.options.rules)]};
    nf_set_label(standing.name, play->player.name);
    nf_set_label(standing.difficulty, play->difficulty);
    nf_set_label(standing.letter, nf_play_letter(&play->play));
    return standing;
}

nf_key_stream nf_match_play_keys(const nf_match_play *play, int64_t from)
{
    const nf_inputs *inputs = &play->play.inputs;
    const size_t start = NF_MIN((size_t)from, inputs->count);
    const size_t end = NF_MIN(start + KEYS_PER_REPLY, inputs->count);
    const bool is_all = end == inputs->count;
    return (nf_key_stream){
        .from = (int64_t)start,
        .inputs = nf_pack_inputs(inputs->items + start, end - start, first_us(play)),
        .until_us = is_all ? play->until_us : inputs->items[end].time_us - first_us(play),
        .is_finished = is_all && play->is_finished,
        .has_left = is_all && play->has_left};
}
