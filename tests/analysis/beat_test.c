#include "support/sandbox.h"
#include "support/synth_track.h"

#include "analysis/beat.h"
#include "analysis/sync.h"

#define ROUGH .sloppiness = 0.015, .hiss = 0.1, .drive = 3

// Of a track that must be found to be steady.
static nf_beat beat_of(synth_track b)
{
    write_synth_track("a.wav", b);
    nf_problems problems = {0};
    nf_onsets onsets;
    assert_true(nf_onsets_read("a.wav", NULL, &onsets, &problems));
    nf_beat beat = nf_beat_find(&onsets);
    nf_onsets_free(&onsets);
    assert_false(nf_beat_changes(&beat));
    nf_beat_free(&beat);
    return beat;
}

TEST(the_grid_is_found_in_rough_playing)
{
    static const struct {
        const char *name;
        synth_track track;
        double times; // The tempo given, over the tempo played.
    } cases[] = {
        {"slowest", {60, 0.8, 40, .snare = "xxxx"}, 1},
        {"fastest", {260, 0.1, 20, .snare = "xxxx"}, 1},
        {"on the first sample", {120, 0, 20, ROCK_BEAT}, 1},
        {"rock", {127.77, 0.31, 40, ROCK_BEAT, .guitar = "xxxxxxxx", ROUGH}, 1},
        {"fast rock", {222.2, 1.5, 30, ROCK_BEAT, ROUGH}, 0.5},
        {"off-beat hats", {174.21, 0.2, 30, .kick = "xxxx", .hat = ".X.X.X.X", ROUGH}, 1},
        {"off-beat snare", {150, 0.6, 20, .kick = "xxxx", .snare = ".x.x.x.x"}, 1},
        {"shuffle",
         {101.3, 0.4, 30, .kick = "x.x.", .snare = ".x.x", .hat = "x.Xx.Xx.Xx.X", ROUGH},
         1},
        {"dotted riff",
         {140, 0.05, 30, .kick = "x..x..x.", .snare = ".x.x", .hat = "xXxXxXxX",
          .guitar = "x--x--x-", ROUGH},
         1},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        const synth_track *b = &cases[i].track;
        const nf_beat beat = beat_of(*b);
        const double miss = remainder(nf_seconds(beat.offset_us) - b->offset, 60 / b->bpm);
        if (fabs(beat.bpm / cases[i].times - b->bpm) > 0.05 || fabs(miss) > 0.01 ||
            beat.tempo_varies || !nf_beat_is_sure(&beat)) {
            fail_msg("%s: %.3f BPM, %.1f ms out, confidence %.2f", cases[i].name, beat.bpm,
                     miss * 1000, beat.confidence);
        }
        assert_near(beat.alternatives[0], beat.bpm / 2, 0);
        assert_near(beat.alternatives[1], beat.bpm * 2, 0);
    }
}

TEST(songs_near_200_are_not_halved_nor_those_near_100_doubled)
{
    const synth_track fast = {204, 0.3, 25, ROCK_BEAT, .guitar = "xxxxxxxx", ROUGH};
    const synth_track slow = {102, 0.3, 25, ROCK_BEAT, .guitar = "xxxxxxxx", ROUGH};
    assert_near(beat_of(fast).bpm, 204, 0.05);
    assert_near(beat_of(slow).bpm, 102, 0.05);
}

TEST(beat_0_starts_a_bar_wherever_the_file_starts)
{
    for (int missing = 1; missing < 4; missing++) {
        const double start = 0.2 - missing * 0.5;
        const nf_beat beat = beat_of(
            (synth_track){120, start, 25, .kick = "x.x.", .snare = ".x.x", .guitar = "xxxxxxxx"});
        assert_near(nf_seconds(beat.offset_us), start + 2, 0.005);
    }
}

TEST(a_passage_has_its_own_tempo)
{
    const synth_track b = {120, 0.3, 30, ROCK_BEAT, .change_beat = 24, .later_bpm = 141};
    write_synth_track("a.wav", b);
    nf_onsets onsets;
    assert_true(nf_onsets_read("a.wav", NULL, &onsets, NULL));
    assert_near(nf_beat_find_between(&onsets, -NF_SECOND, 12 * NF_SECOND).bpm, 120, 0);
    const nf_beat later = nf_beat_find_between(&onsets, 15 * NF_SECOND, 99 * NF_SECOND);
    assert_near(later.bpm, 141, 0);
    assert_near(nf_seconds(later.offset_us), synth_track_seconds(&b, 31), 0.003);
    assert_near(nf_beat_find_between(&onsets, 5 * NF_SECOND, 6 * NF_SECOND).bpm, 0, 0);
    assert_near(nf_beat_find_between(&onsets, 40 * NF_SECOND, 50 * NF_SECOND).bpm, 0, 0);
    assert_near(nf_beat_find_between(&onsets, 20 * NF_SECOND, 10 * NF_SECOND).bpm, 0, 0);
    nf_onsets_free(&onsets);
}

TEST(no_beat_is_claimed_where_there_is_none)
{
    assert_near(beat_of((synth_track){120, 0, .seconds = 10}).bpm, 0, 0);
    assert_near(beat_of((synth_track){120, 0, .seconds = 0}).bpm, 0, 0);
    assert_near(beat_of((synth_track){120, 0, 0.7, ROCK_BEAT}).bpm, 0, 0);
    assert_true(beat_of((synth_track){120, 0, 2.5, ROCK_BEAT}).confidence < 0.2);
    assert_true(beat_of((synth_track){120, 0, 30, .hiss = 1}).confidence < 0.2);
}

// Of notes on every `every`th sixteenth of a song at 120 BPM that starts at 1 s.
static nf_sync sync_of(size_t count, int every, int64_t late_us)
{
    int64_t notes[64];
    for (size_t i = 0; i < count; i++) {
        notes[count - 1 - i] = NF_SECOND + (int64_t)i * every * 125 * NF_MS - late_us;
    }
    nf_problems problems = {0};
    nf_sync sync;
    assert_true(nf_sync_measure("a.wav", notes, count, &sync, &problems));
    return sync;
}

TEST(sync_finds_how_late_the_music_is)
{
    write_synth_track("a.wav", (synth_track){120, 1, 17, .snare = "xxxx", .hat = "xxxxxxxx",
                                             .hiss = 0.1, .drive = 3});
    static const int64_t errors_ms[] = {0, 12, -70, 230, -230};
    for (size_t i = 0; i < NF_COUNT(errors_ms); i++) {
        const nf_sync sync = sync_of(32, 4, errors_ms[i] * NF_MS);
        assert_true(sync.is_sure);
        assert_near(nf_seconds(sync.late_us), (double)errors_ms[i] / 1000, 0.003);
    }
}

TEST(sync_takes_the_nearest_fit_and_knows_when_it_cannot_tell)
{
    write_synth_track("a.wav", (synth_track){120, 1, 17, .snare = "xxxxxxxx"});
    const nf_sync nearest = sync_of(60, 2, 200 * NF_MS);
    assert_near(nf_seconds(nearest.late_us), -0.05, 0.003);
    assert_true(nearest.is_sure);
    assert_false(sync_of(3, 2, 0).is_sure);
    assert_false(sync_of(0, 2, 0).is_sure);
    write_synth_track("a.wav", (synth_track){120, 1, 17, .hiss = 1});
    assert_false(sync_of(60, 2, 0).is_sure);
}

TEST(sync_names_what_a_steady_chart_misses)
{
    int64_t notes[200];
    for (size_t i = 0; i < NF_COUNT(notes); i++) {
        notes[i] = NF_SECOND + (int64_t)i * 250 * NF_MS;
    }
    nf_sync sync;
    write_synth_track("a.wav",
                      (synth_track){120, 1, 52, ROCK_BEAT, .change_beat = 48, .later_bpm = 123});
    assert_true(nf_sync_measure("a.wav", notes, NF_COUNT(notes), &sync, NULL));
    assert_int_equal(sync.out.count, 1);
    assert_near(nf_seconds(sync.out.from_us), 25, 4);
    assert_near(sync.out.bpm, 123, 0.05);
    write_synth_track("a.wav", (synth_track){120, 1, 52, ROCK_BEAT, .change_beat = 12,
                                             .later_bpm = 135, .ramp_beats = 90});
    assert_true(nf_sync_measure("a.wav", notes, NF_COUNT(notes), &sync, NULL));
    assert_int_equal(sync.out.count, 1);
    assert_true(sync.out.tempo_varies);
    assert_near(sync.out.bpm, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(the_grid_is_found_in_rough_playing),
        sandboxed(songs_near_200_are_not_halved_nor_those_near_100_doubled),
        sandboxed(beat_0_starts_a_bar_wherever_the_file_starts),
        sandboxed(a_passage_has_its_own_tempo),
        sandboxed(no_beat_is_claimed_where_there_is_none),
        sandboxed(sync_finds_how_late_the_music_is),
        sandboxed(sync_takes_the_nearest_fit_and_knows_when_it_cannot_tell),
        sandboxed(sync_names_what_a_steady_chart_misses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
