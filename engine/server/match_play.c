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

static void update_standing(nf_match_play *play)
{
    const nf_score *score = &play->play.score;
    const double length_us = fmax((double)(play->last_us - play->first_us), 1);
    nf_standing *standing = &play->standing;
    standing->accuracy = nf_play_accuracy(&play->play);
    standing->progress = NF_CLAMP((double)play->until_us / length_us, 0, 1);
    standing->combo = score->combo;
    standing->max_combo = score->max_combo;
    standing->misses = score->counts[nf_ruleset_miss(&play->play.options.rules)];
    nf_set_label(standing->letter, nf_play_letter(&play->play));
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
    free(play->received.inputs.items); // Keys count only as they come in the match.
    play->received.inputs = (nf_inputs){0};
    const nf_chart_id id = play->received.chart.origin;
    play->standing = (nf_standing){player->id, .chart_hash = id.hash,
                                   .modifiers = play->received.options.modifiers};
    play->first_us = id.first_us;
    nf_set_label(play->standing.name, player->name);
    nf_set_label(play->standing.difficulty, song->charts.items[chart].difficulty);
    play->play = nf_play_start(&play->received.chart, &play->received.options);
    play->last_us = nf_summarize(&play->received.chart).last_us;
    play->until_us = -NF_MAX_TIME_US;
    update_standing(play);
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

static void finish(nf_match_play *play, bool has_left)
{
    nf_play_advance(&play->play, NF_FOREVER);
    update_standing(play);
    play->standing.status = has_left ? NF_STANDING_LEFT : NF_STANDING_FINISHED;
    const nf_inputs inputs = play->play.inputs;
    play->play.inputs = (nf_inputs){0};
    nf_play_free(&play->play);
    nf_received_play_free(&play->received);
    play->play.inputs = inputs;
}

bool nf_match_play_add_keys(nf_match_play *play, const nf_key_stream *keys, nf_problems *problems)
{
    const size_t taken = play->play.inputs.count;
    if (nf_match_play_is_finished(play) || (size_t)keys->from > taken) {
        return true;
    }
    const nf_chart *chart = &play->received.chart;
    nf_inputs inputs = {0};
    const char *cause = nf_unpack_inputs(keys->inputs, chart->keys, play->first_us, &inputs);
    if (!cause &&
        (size_t)keys->from + inputs.count > KEYS_PER_NOTE * chart->notes.count + SPARE_KEYS) {
        cause = "the play has more key events than the limit for its notes";
    }
    if (!cause) {
        nf_play_feed(&play->play, &inputs, taken - (size_t)keys->from, NF_FOREVER);
        play->until_us = NF_MAX(play->until_us, NF_MIN(keys->until_us, NF_MAX_TIME_US));
        nf_play_advance(&play->play, play->first_us + play->until_us);
        update_standing(play);
    }
    if (cause || keys->is_finished) {
        finish(play, cause || keys->has_left);
    }
    free(inputs.items);
    return !cause || nf_fail(problems, NULL, "%s", cause);
}

void nf_match_play_abandon(nf_match_play *play)
{
    if (!nf_match_play_is_finished(play)) {
        finish(play, true);
    }
}

size_t nf_match_play_size(const nf_match_play *play)
{
    const nf_chart *chart = &play->received.chart;
    return chart->notes.count + chart->tempo.count + play->play.inputs.count / KEYS_PER_NOTE;
}

nf_key_stream nf_match_play_keys(const nf_match_play *play, int64_t from)
{
    const nf_inputs *inputs = &play->play.inputs;
    const size_t start = NF_MIN((size_t)from, inputs->count);
    const size_t end = NF_MIN(start + KEYS_PER_REPLY, inputs->count);
    const bool is_all = end == inputs->count;
    return (nf_key_stream){
        .from = (int64_t)start,
        .inputs = nf_pack_inputs(inputs->items + start, end - start, play->first_us),
        .until_us = is_all ? play->until_us : inputs->items[end].time_us - play->first_us,
        .is_finished = is_all && nf_match_play_is_finished(play),
        .has_left = is_all && play->standing.status == NF_STANDING_LEFT};
}
