#include "support/sandbox.h"
#include "support/synth_track.h"

#include "analysis/beat.h"

#define BAND ROCK_BEAT, .guitar = "xxxxxxxx", .sloppiness = 0.008, .hiss = 0.05, .drive = 2

static nf_beat beat_in(const char *path)
{
    nf_onsets onsets;
    assert_true(nf_onsets_read(path, NULL, &onsets, NULL));
    const nf_beat beat = nf_beat_find(&onsets);
    nf_onsets_free(&onsets);
    return beat;
}

// The most by which a beat of the map misses the beat of the same number in the track.
static double worst_miss(const nf_beat *beat, const synth_track *track)
{
    nf_tempo tempo = nf_tempo_build(&beat->timing);
    double worst = 0;
    for (int i = 0; synth_track_seconds(track, i + 1) < track->seconds; i++) {
        const double found = nf_seconds(beat->offset_us) + nf_tempo_seconds(&tempo, i);
        worst = fmax(worst, fabs(found - synth_track_seconds(track, i)));
    }
    free(tempo.items);
    return worst;
}

TEST(every_beat_is_followed_with_few_timing_points)
{
    static const struct {
        const char *name;
        synth_track track;
        size_t most_tempos, stops;
    } cases[] = {
        {"faster", {150, 0.4, 36, BAND, .change_beat = 48, .later_bpm = 172.5}, 2, 0},
        {"slower", {160, 0.2, 36, BAND, .change_beat = 40, .later_bpm = 125}, 2, 0},
        {"a little faster", {140, 0.3, 50, BAND, .change_beat = 56, .later_bpm = 142}, 2, 0},
        {"a ramp",
         {130, 0.5, 40, BAND, .change_beat = 24, .later_bpm = 155, .ramp_beats = 32},
         7,
         0},
        {"a short stop", {128, 0.3, 36, BAND, .change_beat = 36, .stop = 0.09}, 1, 1},
        {"a long stop", {128, 0.3, 36, BAND, .change_beat = 36, .stop = 1.3}, 1, 1},
        {"drift", {120, 0.3, 50, BAND, .wander = 0.12}, 10, 0},
        {"a shuffle",
         {110, 0.4, 40, .kick = "x.x.", .snare = ".x.x", .hat = "x.xx.xx.xx.x", .change_beat = 32,
          .later_bpm = 124},
         2,
         0},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        write_synth_track("a.wav", cases[i].track);
        nf_beat beat = beat_in("a.wav");
        const double miss = worst_miss(&beat, &cases[i].track);
        if (miss > 0.02 || beat.timing.bpms.count > cases[i].most_tempos ||
            beat.timing.stops.count != cases[i].stops || !nf_beat_is_sure(&beat)) {
            fail_msg("%s: %.0f ms out with %d tempos and %d stops, confidence %.2f", cases[i].name,
                     miss * 1000, (int)beat.timing.bpms.count, (int)beat.timing.stops.count,
                     beat.confidence);
        }
        nf_beat_free(&beat);
    }
}

TEST(the_main_tempo_is_the_one_with_the_most_beats)
{
    write_synth_track("a.wav",
                      (synth_track){140, 0.3, 40, BAND, .change_beat = 24, .later_bpm = 163});
    nf_beat beat = beat_in("a.wav");
    assert_near(beat.timing.bpms.items[0].value, 140, 0);
    assert_near(beat.bpm, 163, 0);
    assert_true(beat.tempo_varies);
    nf_beat_free(&beat);
}

TEST(loose_playing_is_no_change_of_tempo)
{
    write_synth_track("a.wav",
                      (synth_track){133, 0.3, 60, ROCK_BEAT, .sloppiness = 0.025, .wander = 0.012});
    nf_beat beat = beat_in("a.wav");
    assert_false(nf_beat_changes(&beat));
    nf_beat_free(&beat);
}

TEST(a_bundled_song_with_breaks_has_one_tempo)
{
    nf_beat beat = beat_in(NF_PROJECT "/songs/undertow.ogg");
    assert_false(nf_beat_changes(&beat));
    assert_near(beat.timing.bpms.items[0].value, 174, 0);
    assert_near(nf_seconds(beat.offset_us), 0.25, 0.005);
    nf_beat_free(&beat);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(every_beat_is_followed_with_few_timing_points),
        sandboxed(the_main_tempo_is_the_one_with_the_most_beats),
        sandboxed(loose_playing_is_no_change_of_tempo),
        sandboxed(a_bundled_song_with_breaks_has_one_tempo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
