#include "chart/scroll.h"
#include "formats/quaver/read.h"
#include "support/timed_charts.h"

#define KEYS4 "Mode: Keys4\nTimingPoints:\n- Bpm: 120\n"
#define NOTE_AT_10_S "HitObjects:\n- StartTime: 10000\n  Lane: 1\n"
#define PLAIN_VELOCITIES "BPMDoesNotAffectScrollVelocity: true\n"

static nf_chart read_map(const char *text)
{
    return read_cleanly(nf_quaver_read, (nf_import){0}, text);
}

TEST(reads_the_header)
{
    nf_chart chart = read_map("\xEF\xBB\xBFTitle: 1e3\r\nArtist: 'It''s '\r\nCreator: \"\\u685C\"\n"
                              "DifficultyName: Very\n  hard\nAudioFile: a.mp3\nSoundEffects:\n"
                              "BackgroundFile: b.png\nSongPreviewTime: 1500\n"
                              "BannerFile: n.png\nGenre: Pop\nTags: a b\nSource: Film\n"
                              "Unknown: {Title: [no, {}]}\n" KEYS4 NOTE_AT_10_S);
    assert_string_equal(nf_chart_text(&chart, NF_TITLE), "1e3");
    assert_string_equal(nf_chart_text(&chart, NF_ARTIST), "It's");
    assert_string_equal(nf_chart_text(&chart, NF_AUTHOR), "桜");
    assert_string_equal(nf_chart_text(&chart, NF_DIFFICULTY), "Very hard");
    assert_string_equal(nf_chart_text(&chart, NF_AUDIO), "a.mp3");
    assert_string_equal(nf_chart_text(&chart, NF_BACKGROUND), "b.png");
    assert_string_equal(nf_chart_text(&chart, NF_BANNER), "n.png");
    assert_string_equal(nf_chart_text(&chart, NF_GENRE), "Pop");
    assert_string_equal(nf_chart_text(&chart, NF_TAGS), "a b");
    assert_string_equal(nf_chart_text(&chart, NF_SOURCE), "Film");
    assert_int_equal(chart.preview_us, 1500 * NF_MS);
    nf_chart_free(&chart);
}

TEST(says_what_is_wrong_and_where)
{
    static const report_case cases[] = {
        {"", NF_READ_BROKEN, "the file is empty"},
        {"words", NF_READ_BROKEN, "map:1:1: error: expected \"Key: value\""},
        {"Title: 桜桜桜\r\nMode: Keys11", NF_READ_BROKEN, "map:2:7: error: Mode must be"},
        {"Title: a: b\n" KEYS4 NOTE_AT_10_S, NF_READ_OK, "map:1:9: warning: this line is left out"},
        {"Title: [a]\n" KEYS4 NOTE_AT_10_S, NF_READ_OK,
         "map:1:8: warning: this is ignored; expected one value"},
        {"A: &a [1]\nB: *a\n" KEYS4 NOTE_AT_10_S, NF_READ_OK, "aliases are not supported"},
        {"%TAG !a! b\n---\nA: 1", NF_READ_BROKEN, "%TAG"},
        {"HasScratchKey: maybe\n" KEYS4 NOTE_AT_10_S, NF_READ_OK,
         "map:1:16: warning: this is ignored; expected true or false"},
        {KEYS4 "- Bpm: fast\n" NOTE_AT_10_S, NF_READ_OK,
         "map:4:8: warning: this is ignored; expected a number"},
        {KEYS4 "HitObjects: []", NF_READ_BROKEN, "no HitObjects"},
        {NOTE_AT_10_S, NF_READ_BROKEN, "no Mode"},
        {"Mode: Keys4\n" NOTE_AT_10_S, NF_READ_OK, "no TimingPoints"},
        {KEYS4 NOTE_AT_10_S "- Lane: 5", NF_READ_OK, "map:7:3: warning: this object is left out"},
        {KEYS4 NOTE_AT_10_S "  EndTime: 5", NF_READ_OK, "map:5:3: warning: this object's EndTime"},
        {KEYS4 NOTE_AT_10_S "  EndTime: .inf\n  Type: Mine", NF_READ_OK, "only its start is kept"},
    };
    assert_each_reported(nf_quaver_read, cases, NF_COUNT(cases));
}

TEST(refuses_deep_nesting)
{
    char text[200] = "Unknown: ";
    memset(text + strlen(text), '[', 100);
    assert_reported(nf_quaver_read, text, NF_READ_BROKEN, "deeper than the limit of 64");
}

TEST(reads_objects_with_the_scratch_key_last)
{
    nf_chart chart = read_map("HitObjects:\n- Lane: 1\n"
                              "- {StartTime: 100, Lane: 5, EndTime: 200}\n"
                              "- {StartTime: 300, Lane: 4, Type: Mine}\n"
                              "- {StartTime: 400, Lane: 2, Type: Mine, EndTime: 550}\n"
                              "HasScratchKey: true\n" KEYS4);
    assert_int_equal(chart.keys, 5);
    assert_int_equal(chart.scratch_lanes, 1 << 4);
    assert_int_equal(chart.notes.count, 6);
    assert_note_ms(&chart.notes.items[0], NF_TAP, 0, 0, 0);
    assert_note_ms(&chart.notes.items[1], NF_HOLD, 4, 100, 200);
    assert_note_ms(&chart.notes.items[2], NF_MINE, 3, 300, 300);
    assert_note_ms(&chart.notes.items[3], NF_MINE, 1, 400, 400);
    assert_note_ms(&chart.notes.items[4], NF_MINE, 1, 475, 475);
    assert_note_ms(&chart.notes.items[5], NF_MINE, 1, 550, 550);
    nf_chart_free(&chart);
}

#define CHANGING_TEMPO                                                                             \
    KEYS4 "- {StartTime: 2000, Bpm: 240, Signature: Triple}\n"                                     \
          "- {StartTime: 3000, Bpm: .inf}\n"                                                       \
          "- {StartTime: 4000, Bpm: 120}\n"                                                        \
          "InitialScrollVelocity: 0.5\n"                                                           \
          "SliderVelocities:\n"                                                                    \
          "- {StartTime: 2000, Multiplier: 9}\n"                                                   \
          "- {StartTime: 1000}\n"                                                                  \
          "- {StartTime: 2000, Multiplier: -3}\n" NOTE_AT_10_S

static void assert_speeds_each_second(const char *text, const double speeds[5])
{
    nf_chart chart = read_map(text);
    for (int i = 0; i < 5; i++) {
        assert_near(scrolled_ms(&chart, 0, i * 1000, (i + 1) * 1000), speeds[i] * 1000, 1e-3);
    }
    assert_near(chart.timing.meters.items[1].value, 3, 0);
    nf_chart_free(&chart);
}

TEST(velocities_follow_the_tempo_unless_told_not_to)
{
    assert_speeds_each_second(CHANGING_TEMPO, (double[]){1, 0, -6, 128, 1});
    assert_speeds_each_second(PLAIN_VELOCITIES CHANGING_TEMPO, (double[]){0.5, 0, -3, -3, -3});
}

TEST(a_teleport_between_microseconds_keeps_its_distance)
{
    nf_chart chart = read_map(PLAIN_VELOCITIES KEYS4 NOTE_AT_10_S
                              "SliderVelocities:\n- {StartTime: 1000, Multiplier: 6.4E+04}\n"
                              "- {StartTime: 1000.015625}");
    assert_near(scrolled_ms(&chart, 0, 1000, 2000), 1000, 1e-3);
    nf_chart_free(&chart);
}

static const char grouped[] = PLAIN_VELOCITIES KEYS4
    "AudioFile: virtual\n"
    "ScrollSpeedFactors:\n- {StartTime: 1000, Multiplier: 2}\n- {StartTime: 2000, Multiplier: 4}\n"
    "SoundEffects:\n- {StartTime: 50, Sample: 2, Volume: 40}\n- {Sample: 3}\n"
    "HitObjects:\n"
    "- {StartTime: 100, Lane: 1, TimingGroup: slow, KeySounds: [{Sample: 1}, {Sample: 2}]}\n"
    "- {StartTime: 200, Lane: 2, TimingGroup: unknown, EndTime: 900}\n"
    "CustomAudioSamples:\n- Path: kick.wav\n- {Path: pad.ogg, UnaffectedByRate: true}\n"
    "TimingGroups:\n"
    "  unused: !ScrollGroup {}\n"
    "  slow: !ScrollGroup\n"
    "    InitialScrollVelocity: 0.25\n"
    "    ScrollVelocities:\n    - {StartTime: 1000, Multiplier: 0.5}\n"
    "  $Global: !ScrollGroup\n"
    "    ScrollVelocities:\n    - {StartTime: 2000, Multiplier: 3}\n";

TEST(groups_scroll_apart_but_share_the_global_one)
{
    nf_chart chart = read_map(grouped);
    assert_int_equal(chart.groups.count, 2);
    assert_int_equal(chart.notes.items[0].group, 1);
    assert_int_equal(chart.notes.items[1].group, 0);
    assert_near(scrolled_ms(&chart, 0, 0, 3000), 1000 + 1000 + 3000, 1e-3);
    assert_near(scrolled_ms(&chart, 1, 0, 3000), 250 + 500 + 3000, 1e-3);
    nf_chart_free(&chart);
}

TEST(speed_factors_are_key_frames)
{
    nf_chart chart = read_map(grouped);
    assert_near(nf_zoom_at(&chart.groups.items[0], 999 * NF_MS), 1, 0);
    assert_near(nf_zoom_at(&chart.groups.items[0], 1000 * NF_MS), 2, 0);
    assert_near(nf_zoom_at(&chart.groups.items[0], 1500 * NF_MS), 3, 0);
    assert_near(nf_zoom_at(&chart.groups.items[0], 5000 * NF_MS), 4, 0);
    assert_near(nf_zoom_at(&chart.groups.items[1], 5000 * NF_MS), 1, 0);
    nf_chart_free(&chart);
}

TEST(reads_keysounds_and_sound_effects)
{
    nf_chart chart = read_map(grouped);
    assert_string_equal(nf_chart_text(&chart, NF_AUDIO), "");
    assert_int_equal(chart.cues.count, 3);
    assert_cue_ms(&chart, 0, "pad.ogg", NF_NO_LANE, 50, 0.4);
    assert_cue_ms(&chart, 1, "kick.wav", 0, 100, 1);
    assert_cue_ms(&chart, 2, "pad.ogg", 0, 100, 1);
    nf_chart_free(&chart);

    chart = read_cleanly(nf_quaver_read, (nf_import){.without_cues = true}, grouped);
    assert_int_equal(chart.sounds.count + chart.cues.count, 0);
    nf_chart_free(&chart);
}

TEST(survives_damage)
{
    assert_survives_damage(nf_quaver_read, grouped);
    assert_survives_damage(nf_quaver_read, CHANGING_TEMPO);
}

TEST(one_bad_object_or_line_costs_only_itself)
{
    static const char *const faults[] = {
        "- StartTime: 9e7\n  Lane: 2\n",
        "- StartTime: -.inf\n  Lane: 2\n",
        "- StartTime: .nan\n  Lane: 2\n",
        "- StartTime: soon\n  Lane: 2\n  KeySounds: [{Sample: 1}]\n",
        "- StartTime: [1]\n  Lane: 2\n",
        "- Lane: NaN\n",
        "- Lane: -1\n",
        "- 5\n",
        "- [1]\n",
        "- StartTime: 1: 2\n  Lane: 2\n",
        "- StartTime: '5\n  Lane: 2\n",
        "- {StartTime: 5\n",
        "junk\n  Lane: 2\n",
        "\x01\n",
        "  junk\n",
        "  EndTime: 9e7\n",
        "  EndTime: 500\n",
        "  EndTime: -5\n",
        "  EndTime: never\n",
        "SliderVelocities: [{Multiplier: x}, {StartTime: NaN}, 3]\nHitObjects:\n",
        "TimingPoints: [{StartTime: 2000, Bpm: x}, 3]\nInitialScrollVelocity: x\nHitObjects:\n",
    };
    assert_each_costs_nothing(nf_quaver_read, KEYS4 "HitObjects:\n- StartTime: 1000\n  Lane: 1\n",
                              faults, NF_COUNT(faults), "- StartTime: 3000\n  Lane: 1\n");
}

TEST(reads_hit_sounds)
{
    nf_chart chart = read_map(
        KEYS4 "CustomAudioSamples: [{Path: k.wav}]\nHitObjects:\n- {StartTime: 1, Lane: 1}\n"
              "- StartTime: 2\n  Lane: 2\n  HitSound: Whistle, Clap\n- {StartTime: 3, Lane: 1, "
              "HitSound: 5, KeySounds: []}\n"
              "- {StartTime: 4, Lane: 1, Type: Mine}\n- {StartTime: 5, Lane: 1, KeySounds: "
              "[{Sample: 1}]}\n");
    assert_hit_sounds(&chart, "1:0:n-n0@100 2:1:n-w0@100 2:1:n-c0@100 3:0:n-n0@100 3:0:n-f0@100");
    nf_chart_free(&chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_the_header),
        cmocka_unit_test(says_what_is_wrong_and_where),
        cmocka_unit_test(refuses_deep_nesting),
        cmocka_unit_test(reads_objects_with_the_scratch_key_last),
        cmocka_unit_test(velocities_follow_the_tempo_unless_told_not_to),
        cmocka_unit_test(a_teleport_between_microseconds_keeps_its_distance),
        cmocka_unit_test(groups_scroll_apart_but_share_the_global_one),
        cmocka_unit_test(speed_factors_are_key_frames),
        cmocka_unit_test(reads_keysounds_and_sound_effects),
        cmocka_unit_test(survives_damage),
        cmocka_unit_test(one_bad_object_or_line_costs_only_itself),
        cmocka_unit_test(reads_hit_sounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
