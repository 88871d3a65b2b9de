#include "support/testing.h"

#include "base/number.h"
#include "formats/json/read.h"

void check_near(double got, double want, double tolerance, const char *what, const char *file,
                int line)
{
    if (!(fabs(got - want) <= tolerance)) {
        print_error("%s is %.9g, not within %g of %.9g\n", what, got, tolerance, want);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part)) {
        print_error("expected \"%s\" in:\n%s\n", part, text ? text : "(nothing)");
        _fail(file, line);
    }
}

nf_text json_text(const char *single_quoted)
{
    nf_text text = {0};
    nf_text_add(&text, single_quoted);
    for (char *quote = text.items; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return text;
}

nf_text take_problems(nf_problems *problems)
{
    nf_text text = {0};
    nf_text_add(&text, "");
    NF_EACH (const nf_problem, problem, problems->list) {
        nf_problem_describe(problem, &text);
        nf_text_add(&text, "\n");
    }
    nf_problems_clear(problems);
    return text;
}

nf_chart chart_from(const char *members)
{
    char *whole = nf_string_printf("{'audio': 'a.ogg', %s}", members);
    nf_text text = json_text(whole);
    nf_problems problems = {0};
    nf_song song = {0};
    if (nf_json_chart_read(&(nf_import){.name = "test.json", .bytes = &text, .problems = &problems},
                           &song) != NF_READ_OK) {
        fail_msg("%s", take_problems(&problems).items);
    }
    nf_chart chart = song.items[0];
    song.items[0] = (nf_chart){0};
    nf_song_free(&song);
    nf_problems_clear(&problems);
    free(text.items);
    free(whole);
    return chart;
}

static void add_note(nf_chart *chart, int lane, nf_note_type type, int64_t start_us,
                     int64_t length_us)
{
    nf_note note = {.start = nf_moment_at(start_us), .lane = (uint8_t)lane, .type = (uint8_t)type};
    note.end = nf_moment_at(start_us + (nf_note_is_long(&note) ? length_us : 0));
    NF_PUSH(chart->notes, note);
}

nf_chart random_chart(nf_random *random, int notes, int64_t gap_us)
{
    nf_chart chart = nf_chart_make();
    int64_t free_us[NF_MAX_KEYS] = {0};
    chart.keys = (int)nf_random_between(random, 1, NF_MAX_KEYS);
    for (int i = 0; i < notes; i++) {
        int lane = (int)nf_random_between(random, 0, chart.keys - 1);
        // On a 5 ms grid, so that deadlines often tie with each other and with keys.
        int64_t start_us = free_us[lane] + gap_us + 5 * NF_MS * nf_random_between(random, 0, 60);
        nf_note_type type = (nf_note_type)nf_random_between(random, NF_TAP, NF_LIFT);
        add_note(&chart, lane, type, start_us, 5 * NF_MS * nf_random_between(random, 1, 200));
        free_us[lane] = NF_LAST(chart.notes).end.us;
    }
    nf_chart_sort(&chart);
    return chart;
}

nf_chart steady_chart(int notes)
{
    nf_chart chart = nf_chart_make();
    NF_PUSH(chart.timing.bpms, (nf_beat_value){0, 150});
    nf_chart_build_tempo(&chart);
    for (int i = 0; i < notes; i++) {
        add_note(&chart, i % 4, i % 7 ? NF_TAP : NF_HOLD, NF_SECOND + 50 * NF_MS * i, 120 * NF_MS);
    }
    return chart;
}

nf_inputs random_inputs(nf_random *random, const nf_chart *chart)
{
    nf_inputs inputs = {0};
    NF_EACH (const nf_note, note, chart->notes) {
        for (int64_t presses = nf_random_between(random, 0, 2); presses > 0; presses--) {
            int64_t down_us = note->start.us + 5 * NF_MS * nf_random_between(random, -32, 32);
            int64_t up_us =
                NF_MAX(down_us, note->end.us + 5 * NF_MS * nf_random_between(random, -40, 20));
            NF_PUSH(inputs, (nf_input){down_us, note->lane, true});
            NF_PUSH(inputs, (nf_input){up_us, note->lane, false});
        }
    }
    nf_inputs_sort(&inputs);
    return inputs;
}

void assert_same_outcomes(const nf_play *a, const nf_play *b)
{
    const nf_outcomes *left = nf_judge_outcomes(a->judge);
    const nf_outcomes *right = nf_judge_outcomes(b->judge);
    assert_int_equal(left->count, right->count);
    for (size_t i = 0; i < left->count; i++) {
        assert_int_equal(left->items[i].note, right->items[i].note);
        assert_int_equal(left->items[i].kind, right->items[i].kind);
        assert_int_equal(left->items[i].grade, right->items[i].grade);
        assert_int_equal(left->items[i].error_us, right->items[i].error_us);
        assert_int_equal(left->items[i].time_us, right->items[i].time_us);
    }
    assert_int_equal(a->score.max_combo, b->score.max_combo);
    assert_near(nf_play_accuracy(a), nf_play_accuracy(b), 0);
}

void assert_judged_on(nf_play_options options, const char *notes, const char *keys,
                      const char *want)
{
    static const char *const marks[] = {
        [NF_HIT] = "", [NF_MISSED] = "", [NF_TAIL] = "t", [NF_SLIPPED] = "~", [NF_EXPLODED] = "*"};
    char *members = nf_string_printf("'notes': [%s]", notes);
    nf_chart chart = chart_from(members);
    nf_play play = nf_play_start(&chart, &options);
    for (const char *at = keys; *at; at += *at == ' ') {
        bool down = *at++ == 'v';
        double ms;
        assert_true(nf_scan_number(&at, &ms));
        nf_play_key(&play, (nf_input){nf_us(ms / 1000), 0, down});
    }
    nf_play_advance(&play, NF_FOREVER);
    assert_true(nf_judge_is_finished(play.judge));
    nf_text got = {0};
    nf_text_add(&got, "");
    NF_EACH (const nf_outcome, outcome, *nf_judge_outcomes(play.judge)) {
        nf_text_printf(&got, "%s%u%s:%s", got.count ? " " : "", outcome->note, marks[outcome->kind],
                       options.rules.grades[outcome->grade].name);
    }
    if (strcmp(got.items, want) != 0) {
        fail_msg("%s: %s gave \"%s\", not \"%s\"", options.rules.name, keys, got.items, want);
    }
    free(got.items);
    free(members);
    nf_play_free(&play);
    nf_chart_free(&chart);
}
