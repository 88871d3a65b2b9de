#include "support/player_data.h"

#include "chart/modifiers.h"
#include "judge/builtin_rulesets.h"
#include "os/clock.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const rulesets[] = {"standard", "osu-od7",   "etterna-j5",
                                       "itg",      "beatoraja", "quaver"};

// The seed's chart, moved by whole milliseconds, as a player with these options gets it.
static nf_chart chart_for(uint64_t seed, int64_t shift_us, const nf_play_options *options)
{
    nf_chart chart = random_chart(&(nf_random){seed}, 60, 5 * NF_MS);
    NF_EACH (nf_note, note, chart.notes) {
        note->start.us += shift_us;
        note->end.us += shift_us;
    }
    nf_chart_modify(&chart, options->modifiers, options->seed);
    return chart;
}

static nf_play play_at_random(nf_random *random, const nf_chart *chart,
                              const nf_play_options *options)
{
    nf_inputs inputs = random_inputs(random, chart);
    nf_play play = nf_play_replay(chart, options, &inputs);
    free(inputs.items);
    return play;
}

TEST(a_saved_play_comes_back_exactly_after_its_chart_is_moved_in_time)
{
    nf_problems problems = {0};
    for (uint64_t seed = 0; seed < 64 * NF_COUNT(rulesets); seed++) { // Every set of modifiers.
        nf_random random = {~seed};
        nf_play_options options = nf_play_options_default();
        assert_true(nf_ruleset_built_in(rulesets[seed % NF_COUNT(rulesets)], -1, &options.rules));
        options.modifiers = (unsigned)(seed / NF_COUNT(rulesets));
        options.seed = nf_random_next(&random);
        options.rate = (double)nf_random_between(&random, 10, 40) / 20;
        options.start_us = seed % 7 ? options.start_us : NF_SECOND;
        nf_chart chart = chart_for(seed, 0, &options);
        nf_play live = play_at_random(&random, &chart, &options);
        assert_true(store_play(&live, 1000, &problems));

        nf_chart plain = chart_for(seed, 37 * NF_MS, &(nf_play_options){0});
        const nf_chart_id origin = nf_chart_id_of(&plain);
        nf_saved_plays saved = {0};
        assert_true(nf_scores_list(SCORES_DB, &saved, &problems));
        assert_true(saved.count == seed + 1 && saved.items[0].chart_hash == origin.hash);
        nf_inputs inputs = {0};
        nf_play_options recalled = {0};
        assert_true(nf_scores_load_replay(SCORES_DB, saved.items[0].id, origin.first_us, &recalled,
                                          &inputs, &problems));
        nf_chart moved = chart_for(seed, 37 * NF_MS, &recalled);
        nf_play again = nf_play_replay(&moved, &recalled, &inputs);
        assert_near(nf_play_accuracy(&again), saved.items[0].accuracy, 0);
        assert_memory_equal(again.score.counts, live.score.counts, sizeof live.score.counts);
        assert_int_equal(again.score.max_combo, saved.items[0].max_combo);
        nf_play_free(&again);
        nf_play_free(&live);
        nf_chart_free(&moved);
        nf_chart_free(&plain);
        nf_chart_free(&chart);
        free(inputs.items);
        free(saved.items);
    }
}

TEST(a_full_disk_is_reported_and_loses_no_earlier_score)
{
    nf_problems problems = {0};
    nf_play_options options = nf_play_options_default();
    nf_chart chart = chart_for(1, 0, &options);
    nf_play play = play_at_random(&(nf_random){1}, &chart, &options);
    assert_true(store_play(&play, 1, &problems));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, usual.rlim_max});
    bool saved = store_play(&play, 2, &problems);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_contains(keep(take_problems(&problems).items), "this score was not saved");
    assert_true(store_play(&play, 3, &problems));
    const char *listed = notefall("scores", "--json").out;
    assert_true(strstr(listed, "\"unix_time\": 1}") && !strstr(listed, "\"unix_time\": 2}") &&
                strstr(listed, "\"unix_time\": 3}"));
    nf_play_free(&play);
    nf_chart_free(&chart);
}

TEST(a_kill_while_saving_loses_no_score_that_was_saved)
{
    nf_problems problems = {0};
    nf_random random = {5};
    nf_play_options options = nf_play_options_default();
    nf_chart chart = chart_for(1, 0, &options);
    nf_play play = play_at_random(&random, &chart, &options);
    size_t confirmed = 0;
    for (int round = 0; round < 12; round++) {
        int ends[2];
        assert_int_equal(pipe(ends), 0);
        const pid_t child = fork();
        if (child == 0) {
            while (store_play(&play, 1, &problems) && write(ends[1], "+", 1) == 1) {
            }
            _exit(1);
        }
        close(ends[1]);
        if (round % 2) { // However slow the machine, these rounds have a save to lose.
            assert_int_equal(read(ends[0], &(char){0}, 1), 1);
            confirmed++;
        }
        nf_sleep(nf_random_between(&random, 0, 80 * NF_MS));
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        for (char saved; read(ends[0], &saved, 1) == 1;) {
            confirmed++;
        }
        close(ends[0]);
        const nf_saved_plays plays = stored_plays(&problems);
        assert_in_range(plays.count, confirmed, confirmed + 1);
        assert_int_equal(problems.list.count, 0);
        confirmed = plays.count;
    }
    nf_play_free(&play);
    nf_chart_free(&chart);
}

TEST(modifiers_move_and_drop_what_they_say)
{
    nf_chart chart = chart_from("'scratch_lanes': [0], 'notes': [{'time': 1, 'step': 1, 'rows': "
                                "['x...', '.[..', '.]*.']}]");
    const uint64_t identity = nf_chart_hash(&chart);
    nf_chart_modify(&chart, NF_MIRROR | NF_NO_HOLDS | NF_NO_MINES, 0);
    nf_chart want = chart_from("'notes': [{'time': 1, 'step': 1, 'rows': ['x...', '...x']}]");
    assert_int_equal(nf_chart_hash(&chart), nf_chart_hash(&want));
    assert_int_equal(nf_chart_id_of(&chart).hash, identity);
    nf_chart_free(&want);
    nf_chart_free(&chart);
    uint32_t orders_seen[8] = {0};
    for (uint64_t seed = 0; seed < 500; seed++) {
        chart = chart_from(
            "'notes': [{'time': 1, 'step': 1, 'rows': ['x...', '.x..', '..x.', '...x']}]");
        nf_chart_modify(&chart, NF_SHUFFLE, seed);
        int order = 0;
        NF_EACH (const nf_note, note, chart.notes) {
            order = order * 4 + note->lane;
        }
        orders_seen[order / 32] |= 1U << order % 32;
        nf_chart_free(&chart);
    }
    int orders = 0;
    for (size_t i = 0; i < NF_COUNT(orders_seen); i++) {
        orders += __builtin_popcount(orders_seen[i]);
    }
    assert_int_equal(orders, 24);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_saved_play_comes_back_exactly_after_its_chart_is_moved_in_time),
        sandboxed(a_full_disk_is_reported_and_loses_no_earlier_score),
        sandboxed(modifiers_move_and_drop_what_they_say),
        sandboxed(a_kill_while_saving_loses_no_score_that_was_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
