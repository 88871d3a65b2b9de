#include "judge/play.h"

#include "chart/modifiers.h"
#include "judge/gauge.h"

static int by_time(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_input *)a)->time_us, ((const nf_input *)b)->time_us);
}

void nf_inputs_sort(nf_inputs *inputs)
{
    NF_SORT(*inputs, by_time);
}

static int count_judgements(const nf_chart *chart, const nf_play_options *options)
{
    const nf_ruleset *rules = &options->rules;
    const bool grades_tails =
        !rules->holds.as_one && (rules->holds.release_scale > 0 || !rules->has_extras);
    int count = 0;
    NF_EACH (const nf_note, note, chart->notes) {
        if (note->type != NF_MINE && nf_play_options_include(options, note)) {
            count += 1 + (grades_tails && nf_note_is_long(note));
        }
    }
    return count;
}

nf_play nf_play_start(const nf_chart *chart, const nf_play_options *options)
{
    nf_play play = {.chart = chart, .options = nf_play_options_resolve(options, chart)};
    play.judge = nf_judge_create(chart, &play.options);
    play.expected_judgements = count_judgements(chart, options);
    // Twice what the notes need and an hour's mashing more, so that play does not allocate.
    // Pages that are never touched cost nothing.
    NF_RESERVE(play.inputs, 4 * chart->notes.count + 100000);
    play.chords =
        options->rules.chords_as_one ? nf_alloc(chart->notes.count, sizeof *play.chords) : NULL;
    return play;
}

const nf_gauge *nf_play_gauge(const nf_play *play)
{
    return nf_gauge_chosen(&play->options.rules, play->options.modifiers);
}

bool nf_play_has_failed(const nf_play *play)
{
    return (play->options.modifiers & NF_LIFE_GAUGE || nf_play_gauge(play)) &&
           play->score.life_ran_out;
}

const char *nf_play_letter(const nf_play *play)
{
    return nf_play_has_failed(play) ? "F" : nf_score_letter(&play->score, &play->options.rules);
}

double nf_play_accuracy(const nf_play *play)
{
    return nf_score_accuracy(&play->score, &play->options.rules);
}

void nf_play_free(nf_play *play)
{
    free(play->chords);
    nf_judge_destroy(play->judge);
    free(play->inputs.items);
    *play = (nf_play){0};
}

// A chord is graded by its latest press, or is a miss if any of its notes is.
static void score_chord_note(nf_play *play, nf_outcome outcome)
{
    const nf_notes *notes = &play->chart->notes;
    const int64_t at_us = notes->items[outcome.note].start.us;
    size_t first = outcome.note;
    int size = 0;
    while (first > 0 && notes->items[first - 1].start.us == at_us) {
        first--;
    }
    for (size_t i = first; i < notes->count && notes->items[i].start.us == at_us; i++) {
        size += notes->items[i].type != NF_MINE;
    }
    struct nf_chord_tally *tally = &play->chords[first];
    nf_score_add_timing(&play->score, &play->options, &outcome);
    tally->missed = tally->missed || outcome.kind == NF_MISSED;
    tally->breaks_combo |= play->options.rules.grades[outcome.grade].value.breaks_combo;
    if (++tally->judged == size) {
        outcome.kind = tally->missed ? NF_MISSED : NF_HIT;
        outcome.grade =
            tally->missed ? (uint8_t)nf_ruleset_miss(&play->options.rules) : outcome.grade;
        nf_score_add_points(&play->score, &play->options, &outcome,
                            (nf_judged_notes){size, tally->breaks_combo});
    }
}

static void score_new_outcomes(nf_play *play)
{
    const nf_outcomes *outcomes = nf_judge_outcomes(play->judge);
    while (play->scored < outcomes->count) {
        const nf_outcome *outcome = &outcomes->items[play->scored++];
        if (play->chords && (outcome->kind == NF_HIT || outcome->kind == NF_MISSED)) {
            score_chord_note(play, *outcome);
        } else {
            nf_score_add(&play->score, &play->options, outcome);
        }
    }
}

nf_key_result nf_play_key(nf_play *play, nf_input input)
{
    const nf_outcomes *outcomes = nf_judge_outcomes(play->judge);
    nf_judge_advance(play->judge, input.time_us); // So that all later outcomes are this key's.
    const size_t first = outcomes->count;
    input.time_us = nf_judge_key(play->judge, input.time_us, input.lane, input.down);
    NF_PUSH(play->inputs, input);
    score_new_outcomes(play);

    nf_key_result result = {.is_ghost_tap = input.down && outcomes->count == first &&
                                            !nf_judge_long_note(play->judge, input.lane)};
    for (size_t i = first; i < outcomes->count; i++) {
        if (outcomes->items[i].kind == NF_HIT) {
            result.hit = &play->chart->notes.items[outcomes->items[i].note];
        }
    }
    if (result.is_ghost_tap && nf_judge_is_near_note(play->judge, input.lane)) {
        nf_score_add_empty_press(&play->score, &play->options);
    }
    return result;
}

void nf_play_advance(nf_play *play, int64_t song_us)
{
    nf_judge_advance(play->judge, song_us);
    score_new_outcomes(play);
}

size_t nf_play_feed(nf_play *play, const nf_inputs *inputs, size_t next, int64_t until_us)
{
    for (; next < inputs->count && inputs->items[next].time_us < until_us; next++) {
        if (inputs->items[next].lane < play->chart->keys) {
            nf_play_key(play, inputs->items[next]);
        }
    }
    return next;
}

nf_play nf_play_replay(const nf_chart *chart, const nf_play_options *options,
                       const nf_inputs *inputs)
{
    nf_play play = nf_play_start(chart, options);
    nf_play_feed(&play, inputs, 0, NF_FOREVER);
    nf_play_advance(&play, NF_FOREVER);
    return play;
}

uint32_t nf_play_keys_down(const nf_play *play)
{
    uint32_t down = 0;
    for (int lane = 0; lane < play->chart->keys; lane++) {
        down |= (uint32_t)nf_judge_is_down(play->judge, lane) << lane;
    }
    return down;
}
