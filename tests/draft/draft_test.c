#include "support/testing.h"

#include "base/random.h"
#include "chart/lint.h"
#include "draft/draft.h"
#include "draft/levels.h"
#include "rating/difficulty.h"

// A form has a letter for each bar, and bars of one letter sound the same. A capital is loud and
// busy, a small letter soft and sparse, a digit in triplets, and a dot silent.
#define FORM "abcdabcdEFGHEFGH....abcdEFGHIJKL"
#define STEP (1 / 120.0)

static nf_chart chart_at(double bpm, int keys)
{
    nf_chart chart = nf_chart_make();
    chart.keys = keys;
    chart.offset_us = NF_SECOND;
    NF_PUSH(chart.timing.bpms, (nf_beat_value){0, bpm});
    nf_chart_build_tempo(&chart);
    return chart;
}

static void add_sound(nf_onsets *onsets, int64_t us, float level, nf_random *random)
{
    const size_t at = (size_t)(us * 120 / NF_SECOND);
    const int pitch = (int)nf_random_between(random, 10, 50);
    const size_t ringing = nf_random_between(random, 0, 5) ? 0 : 70;
    onsets->strength.items[at] = onsets->edge.items[at] = 2 + level;
    float fading = level;
    for (size_t i = 0; i < 80; i++) {
        float *bands = onsets->spectra.items[at + i].bands;
        for (int band = 0; band < NF_BANDS; band++) {
            bands[band] += fading * (abs(band - pitch) < 9 ? 6.0F : 0.3F);
        }
        bands[pitch] += i < ringing ? 8 * level : 0;
        fading *= 0.75F;
    }
}

// It is made without a decoder or a transform, so it is the same on every machine.
static nf_onsets music_for(const nf_chart *chart, const char *form)
{
    const int64_t length_us = nf_chart_at_beat(chart, 4.0 * (double)strlen(form)).us + NF_SECOND;
    const size_t count = (size_t)(length_us * 120 / NF_SECOND);
    nf_onsets onsets = {{nf_alloc(count, sizeof(nf_spectrum)), count, count},
                        nf_curve_make(count, STEP),
                        nf_curve_make(count, STEP),
                        .length_us = length_us};
    for (int bar = 0; form[bar]; bar++) {
        nf_random random = {(uint64_t)form[bar]};
        const bool is_loud = form[bar] < 'a';
        const int steps = form[bar] == '.' ? 0 : form[bar] <= '9' ? 3 : is_loud ? 4 : 2;
        for (int i = 0; i < 4 * steps; i++) {
            const float level = (float)nf_random_between(&random, 5, 10) / (is_loud ? 8.0F : 30.0F);
            if (i % steps == 0 || nf_random_between(&random, 0, 9) < (is_loud ? 8 : 4)) {
                add_sound(&onsets, nf_chart_at_beat(chart, 4 * bar + (double)i / steps).us,
                          i % steps == 0 ? 2 * level : level, &random);
            }
        }
    }
    return onsets;
}

static void assert_playable(const nf_chart *chart, const nf_onsets *onsets)
{
    nf_lint_warnings warnings = nf_lint_chart(chart, onsets->length_us);
    assert_int_equal(warnings.count, 0);
    free(warnings.items);
    int64_t busy_until_us[NF_MAX_KEYS] = {0};
    NF_EACH (const nf_note, note, chart->notes) {
        assert_in_range(note->lane, 0, chart->keys - 1);
        assert_true(note->start.us >= busy_until_us[note->lane]);
        busy_until_us[note->lane] = note->end.us + 100 * NF_MS;
    }
}

// Every note is checked to be on a sound.
static void draft(nf_chart *chart, const char *form, double rating)
{
    nf_onsets onsets = music_for(chart, form);
    nf_music music = nf_music_measure(&onsets, chart);
    chart->notes = nf_draft_song(&music, &nf_fitted_network, chart, rating);
    assert_playable(chart, &onsets);
    NF_EACH (const nf_note, note, chart->notes) {
        assert_int_equal(note->start.us, nf_chart_at_beat(chart, note->start.beat).us);
        assert_true(nf_curve_peak_near(&onsets.strength, nf_seconds(note->start.us), 0.02) > 0);
    }
    nf_music_free(&music);
    nf_onsets_free(&onsets);
}

static int notes_in(const nf_chart *chart, int first_bar, int bars)
{
    int count = 0;
    NF_EACH (const nf_note, note, chart->notes) {
        count += note->start.beat >= 4 * first_bar && note->start.beat < 4 * (first_bar + bars);
    }
    return count;
}

TEST(any_keys_reach_the_rating_and_use_every_lane)
{
    for (int keys = 1; keys <= NF_MAX_KEYS; keys++) {
        for (int rating = 2; rating <= (keys < 4 ? 6 : 10); rating += 4) {
            nf_chart chart = chart_at(130 + 3 * keys, keys);
            draft(&chart, FORM, rating);
            if (!nf_draft_is_near(&chart, rating)) {
                fail_msg("%d keys at %d are rated %.2f", keys, rating, nf_chart_rating(&chart));
            }
            size_t uses[NF_MAX_KEYS] = {0};
            NF_EACH (const nf_note, note, chart.notes) {
                uses[note->lane]++;
            }
            for (int lane = 0; lane < keys; lane++) {
                assert_true(uses[lane] >= chart.notes.count / (size_t)keys / 3);
            }
            nf_chart_free(&chart);
        }
    }
}

TEST(a_break_rests_and_a_chorus_lifts)
{
    nf_chart chart = chart_at(150, 4);
    draft(&chart, FORM, 6);
    assert_int_equal(notes_in(&chart, 16, 4), 0);
    assert_true(notes_in(&chart, 20, 4) >= 8);
    assert_true(notes_in(&chart, 24, 4) > notes_in(&chart, 20, 4) * 3 / 2);
    nf_chart_free(&chart);
}

// Four bits for each sixteenth note.
static uint64_t pattern_of(const nf_chart *chart, int bar, bool mirrored)
{
    uint64_t bits = 0;
    NF_EACH (const nf_note, note, chart->notes) {
        const long step = lround(4 * note->start.beat) - 16 * bar;
        if (step >= 0 && step < 16) {
            bits |= UINT64_C(1) << (4 * step + (mirrored ? 3 - note->lane : note->lane));
        }
    }
    return bits;
}

static bool have_same_pattern(const nf_chart *chart, int bar, int other)
{
    return pattern_of(chart, bar, false) == pattern_of(chart, other, false) ||
           pattern_of(chart, bar, false) == pattern_of(chart, other, true);
}

TEST(patterns_repeat_when_the_music_does)
{
    nf_chart chart = chart_at(150, 4);
    draft(&chart, FORM, 6);
    int repeated = 0;
    for (int bar = 8; bar < 12; bar++) {
        repeated +=
            have_same_pattern(&chart, bar, bar + 4) + have_same_pattern(&chart, bar, bar + 16);
        assert_false(have_same_pattern(&chart, bar, bar + 20));
    }
    assert_in_range(repeated, 6, 8);
    nf_chart_free(&chart);
}

TEST(notes_follow_tempo_changes_stops_and_triplets)
{
    nf_chart chart = chart_at(120, 4);
    NF_PUSH(chart.timing.bpms, (nf_beat_value){16, 171});
    NF_PUSH(chart.timing.stops, (nf_beat_value){24, 0.77});
    NF_PUSH(chart.timing.warps, (nf_beat_value){8, 2});
    nf_chart_build_tempo(&chart);
    draft(&chart, "ABCDEFGH1234", 8);
    int thirds = 0;
    NF_EACH (const nf_note, note, chart.notes) {
        assert_false(note->start.beat >= 8 && note->start.beat < 10);
        thirds += lround(note->start.beat * 12) % 3 != 0;
    }
    assert_true(notes_in(&chart, 7, 1) >= 4);
    assert_true(thirds >= 12);
    nf_chart_free(&chart);
}

TEST(any_timing_can_be_drafted_on)
{
    static const double tempos[] = {0.001, 7, 999, 1e7}, meters[] = {0.01, 3.5, 1e6};
    nf_chart usual = chart_at(150, 4);
    nf_onsets onsets = music_for(&usual, "ABCD");
    for (size_t i = 0; i < NF_COUNT(tempos) * NF_COUNT(meters); i++) {
        nf_chart chart = chart_at(tempos[i % NF_COUNT(tempos)], 4);
        chart.offset_us = i % 2 ? -100 * NF_SECOND : NF_SECOND;
        NF_PUSH(chart.timing.meters, (nf_beat_value){1, meters[i / NF_COUNT(tempos)]});
        chart.notes = nf_draft_passage(&onsets, &chart, 0, NF_FOREVER, 30);
        assert_playable(&chart, &onsets);
        nf_chart_free(&chart);
    }
    nf_chart untimed = nf_chart_make();
    assert_int_equal(nf_draft_passage(&onsets, &untimed, 0, NF_FOREVER, 5).count, 0);
    nf_chart_free(&untimed);
    nf_chart_free(&usual);
    nf_onsets_free(&onsets);
}

static void add_note(nf_chart *chart, int lane, double beat, double end)
{
    NF_PUSH(chart->notes, (nf_note){.start = nf_chart_at_beat(chart, beat),
                                    .end = nf_chart_at_beat(chart, end),
                                    .lane = (uint8_t)lane,
                                    .type = end > beat ? NF_HOLD : NF_TAP});
}

TEST(a_passage_keeps_within_its_times_and_clear_of_other_notes)
{
    nf_chart chart = chart_at(180, 5);
    chart.scratch_lanes = 1;
    nf_onsets onsets = music_for(&chart, FORM);
    add_note(&chart, 1, 31, 50);
    add_note(&chart, 2, 31.75, 31.75);
    add_note(&chart, 3, 48, 48);
    const int64_t from_us = nf_chart_at_beat(&chart, 32).us,
                  until_us = nf_chart_at_beat(&chart, 48).us;
    nf_notes notes = nf_draft_passage(&onsets, &chart, from_us, until_us, 12);
    assert_true(notes.count > 32);
    NF_EACH (const nf_note, note, notes) {
        assert_true(note->start.us >= from_us && note->end.us < until_us && note->lane > 1);
        NF_PUSH(chart.notes, *note);
    }
    nf_chart_sort(&chart);
    assert_playable(&chart, &onsets);
    free(notes.items);
    nf_onsets_free(&onsets);
    nf_chart_free(&chart);
}

TEST(a_soft_passage_gets_notes_and_a_silent_one_none)
{
    nf_chart chart = chart_at(120, 4);
    nf_onsets onsets = music_for(&chart, FORM);
    nf_notes soft = nf_draft_passage(&onsets, &chart, NF_SECOND, 9 * NF_SECOND, 1);
    assert_true(soft.count > 0);
    assert_int_equal(nf_draft_passage(&onsets, &chart, 34 * NF_SECOND, 40 * NF_SECOND, 9).count, 0);
    free(soft.items);
    nf_onsets_free(&onsets);
    nf_chart_free(&chart);
}

static int rows_in(uint64_t pattern)
{
    int rows = 0;
    for (; pattern; pattern >>= 4) {
        rows += (pattern & 15) != 0;
    }
    return rows;
}

TEST(a_passage_that_repeats_earlier_music_takes_the_authors_lanes)
{
    // Two authors, so that no one way of choosing lanes could agree by chance.
    static const int orders[][4] = {{0, 2, 1, 3}, {1, 0, 3, 2}};
    for (size_t author = 0; author < NF_COUNT(orders); author++) {
        nf_chart chart = chart_at(100, 4);
        nf_onsets onsets = music_for(&chart, FORM);
        for (int step = 0; step < 64; step++) {
            add_note(&chart, orders[author][step % 4], 32 + step / 4.0, 32 + step / 4.0);
        }
        nf_notes notes = nf_draft_passage(&onsets, &chart, nf_chart_at_beat(&chart, 48).us,
                                          nf_chart_at_beat(&chart, 64).us, 5);
        NF_EACH (const nf_note, note, notes) {
            NF_PUSH(chart.notes, *note);
        }
        // Nearly every drafted row has the author's lane, or in a mirrored bar its mirror image.
        for (int bar = 8; bar < 12; bar++) {
            const uint64_t theirs = pattern_of(&chart, bar, false);
            const uint64_t ours = pattern_of(&chart, bar + 4, false);
            const uint64_t image = pattern_of(&chart, bar + 4, true);
            assert_true(rows_in(ours) >= 6);
            assert_true(NF_MAX(rows_in(theirs & ours), rows_in(theirs & image)) >=
                        rows_in(ours) - 1);
        }
        free(notes.items);
        nf_onsets_free(&onsets);
        nf_chart_free(&chart);
    }
}

static nf_song levels_for(double bpm, int keys, const char *form)
{
    nf_chart blank = chart_at(bpm, keys);
    nf_onsets onsets = music_for(&blank, form);
    nf_song song = {0};
    nf_draft_levels(&onsets, &blank, &song);
    NF_EACH (const nf_chart, chart, song) {
        assert_playable(chart, &onsets);
    }
    nf_onsets_free(&onsets);
    nf_chart_free(&blank);
    return song;
}

TEST(any_music_gets_four_levels_each_with_more_notes)
{
    static const char *const names[] = {"Easy", "Normal", "Hard", "Expert"};
    static const char *const forms[] = {FORM, "abcdefghijkl", "aaaa", "AB", "1234"};
    for (size_t i = 0; i < NF_COUNT(forms) * 4; i++) {
        nf_song song =
            levels_for(70 + 8 * (double)i, 1 + 3 * (int)(i % 4), forms[i % NF_COUNT(forms)]);
        assert_int_equal(song.count, NF_COUNT(names));
        for (size_t level = 0; level < NF_COUNT(names); level++) {
            assert_string_equal(nf_chart_text(&song.items[level], NF_DIFFICULTY), names[level]);
            assert_true(song.items[level].notes.count >
                        (level ? song.items[level - 1].notes.count : 0));
        }
        assert_true(nf_chart_rating(song.items) < 3);
        nf_song_free(&song);
    }
    assert_int_equal(levels_for(90, 4, "....").count, 0);
}

// Any change to drafting changes this number. It is here so that Linux and Windows must agree.
TEST(the_same_music_gives_the_same_drafts_on_every_system)
{
    nf_song song = levels_for(180, 4, FORM);
    uint64_t hash = 0;
    NF_EACH (const nf_chart, chart, song) {
        hash ^= nf_chart_hash(chart);
    }
    assert_int_equal(song.count, 4);
    assert_int_equal(hash, UINT64_C(0xffe7b9e45633b218));
    nf_song_free(&song);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_keys_reach_the_rating_and_use_every_lane),
        cmocka_unit_test(a_break_rests_and_a_chorus_lifts),
        cmocka_unit_test(patterns_repeat_when_the_music_does),
        cmocka_unit_test(notes_follow_tempo_changes_stops_and_triplets),
        cmocka_unit_test(any_timing_can_be_drafted_on),
        cmocka_unit_test(a_passage_keeps_within_its_times_and_clear_of_other_notes),
        cmocka_unit_test(a_soft_passage_gets_notes_and_a_silent_one_none),
        cmocka_unit_test(a_passage_that_repeats_earlier_music_takes_the_authors_lanes),
        cmocka_unit_test(any_music_gets_four_levels_each_with_more_notes),
        cmocka_unit_test(the_same_music_gives_the_same_drafts_on_every_system),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
