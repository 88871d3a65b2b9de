#include "formats/osu/read.h"
#include "formats/osu/write.h"
#include "support/timed_charts.h"

#define VERSION "osu file format v14\n"
#define MANIA VERSION "[General]\nMode: 3\n[Difficulty]\nCircleSize:4\n"
#define NOTE_AT_10_S "[HitObjects]\n0,0,10000,1,0\n"

static nf_chart read_map(const char *text)
{
    return read_cleanly(nf_osu_read, (nf_import){0}, text);
}

TEST(reads_the_header)
{
    nf_chart chart = read_map("\xEF\xBB\xBF\r\n" VERSION "[General]\r\n"
                              "AudioFilename: Music\\a b.mp3 // loud\r\n"
                              "PreviewTime: 1500\rMode: 3\rSpecialStyle: 1\n"
                              "[Metadata]\nTitle:Re: a//b\n// Title:no\nTitleUnicode:桜\n"
                              "Artist:Same\nArtistUnicode:Same\nCreator : Me\nVersion: Hard \n"
                              "[Difficulty]\nCircleSize:7.6\nOverallDifficulty:8.5\n"
                              "[Events]\nVideo,0,\"v.avi\"\n0,0,\"sky, blue.jpg\",0,0\n"
                              "[Colours]\nMode: 1\n" NOTE_AT_10_S);
    assert_string_equal(nf_chart_text(&chart, NF_TITLE), "Re: a//b");
    assert_string_equal(nf_chart_text(&chart, NF_TITLE_ALT), "桜");
    assert_string_equal(nf_chart_text(&chart, NF_ARTIST), "Same");
    assert_string_equal(nf_chart_text(&chart, NF_ARTIST_ALT), "");
    assert_string_equal(nf_chart_text(&chart, NF_AUTHOR), "Me");
    assert_string_equal(nf_chart_text(&chart, NF_DIFFICULTY), "Hard");
    assert_string_equal(nf_chart_text(&chart, NF_AUDIO), "Music\\a b.mp3");
    assert_string_equal(nf_chart_text(&chart, NF_BACKGROUND), "sky, blue.jpg");
    assert_int_equal(chart.keys, 8);
    assert_int_equal(chart.scratch_lanes, 1);
    assert_int_equal(chart.preview_us, 1500 * NF_MS);
    assert_near(chart.osu_od, 8.5, 0);
    nf_chart_free(&chart);
}

TEST(says_what_is_wrong_and_where)
{
    static const report_case cases[] = {
        {"", NF_READ_BROKEN, "not an osu! map"},
        {VERSION, NF_READ_UNSUPPORTED, "osu!standard"},
        {VERSION "[General]\nMode: 1", NF_READ_UNSUPPORTED,
         "map:3:7: error: this map is for osu!taiko"},
        {VERSION "[General]\nMode: 2", NF_READ_UNSUPPORTED, "osu!catch"},
        {MANIA "CircleSize:19", NF_READ_BROKEN, "map:6:12: error: CircleSize"},
        {MANIA, NF_READ_BROKEN, "no notes"},
        {MANIA "[HitObjects]\n0,0,9e7,1", NF_READ_BROKEN,
         "map:7:1: warning: this note is past the limit"},
        {MANIA NOTE_AT_10_S "0,0,soon,1", NF_READ_OK, "map:8:1: warning: this object is left out"},
        {MANIA NOTE_AT_10_S "0,0,5,4", NF_READ_OK, "map:8:1: warning: this object is left out"},
        {MANIA NOTE_AT_10_S "[TimingPoints]\n5", NF_READ_OK, "map:9:1: warning: this timing point"},
    };
    assert_each_reported(nf_osu_read, cases, NF_COUNT(cases));
}

TEST(reads_every_kind_of_object)
{
    nf_chart chart = read_map(MANIA "SliderMultiplier:2\n[HitObjects]\n"
                                    "600,0,200,5,0\n"
                                    "-5,0,100,1,0\n"
                                    "127,0,300,132,0,400:0:0:0:0:\n"
                                    "128,0,500,128,0,500:0:0:0:0:\n"
                                    "256,0,600,12,0,900\n"
                                    "384,0,1000,2,0,L|1:1,3,100\n"
                                    "[TimingPoints]\n0,400\n1000,-50,4,0,0,100,0");
    assert_int_equal(chart.notes.count, 6);
    assert_note_ms(&chart.notes.items[0], NF_TAP, 0, 100, 100);
    assert_note_ms(&chart.notes.items[1], NF_TAP, 3, 200, 200);
    assert_note_ms(&chart.notes.items[2], NF_HOLD, 0, 300, 400);
    assert_note_ms(&chart.notes.items[3], NF_TAP, 1, 500, 500);
    assert_note_ms(&chart.notes.items[4], NF_HOLD, 2, 600, 900);
    assert_note_ms(&chart.notes.items[5], NF_HOLD, 3, 1000, 1300); // 300 pixels at 400 a beat.
    nf_chart_free(&chart);
}

TEST(old_versions_are_24_ms_later)
{
    nf_chart chart = read_map("osu file format v4\n[General]\nMode:3\n[TimingPoints]\n100,500\n"
                              "[HitObjects]\n0,0,100,128,0,200");
    assert_note_ms(&chart.notes.items[0], NF_HOLD, 0, 124, 224);
    assert_int_equal(chart.offset_us, 124 * NF_MS);
    nf_chart_free(&chart);
}

TEST(speed_is_velocity_times_tempo_over_the_base)
{
    // 500 ms beats last 3 s and, to three decimals, 3 s more; 250 ms beats last 4 s to the end.
    nf_chart chart = read_map(MANIA NOTE_AT_10_S "[TimingPoints]\n"
                                                 "1000,500\n"
                                                 "2000,-200,4,0,0,100,0\n"
                                                 "3000,500.0001\n"
                                                 "4000,-1,4,0,0,100,0\n"
                                                 "5000,NaN,4,0,0,100,0\n"
                                                 "6000,-25,4,0,0,100,0\n"
                                                 "6000,250\n");
    static const double speeds[] = {1, 1, 0.5, 1, 10, 1, 8};
    for (int i = 0; i < (int)NF_COUNT(speeds); i++) {
        assert_near(scrolled_ms(&chart, 0, i * 1000, (i + 1) * 1000), speeds[i] * 1000, 0.01);
    }
    nf_chart_free(&chart);
}

TEST(the_first_tempo_holds_before_its_point)
{
    nf_chart chart = read_map(MANIA NOTE_AT_10_S "[TimingPoints]\n1000,250\n2000,500");
    assert_near(scrolled_ms(&chart, 0, -3000, 1000), 8000, 1e-3);
    nf_chart_free(&chart);
}

TEST(extreme_beat_lengths_freeze_and_teleport)
{
    nf_chart chart = read_map(MANIA NOTE_AT_10_S "[TimingPoints]\n0,500\n"
                                                 "1000,1E+300\n"
                                                 "2000,0.01\n"
                                                 "2001,500\n"
                                                 "3000,0.0001\n"
                                                 "3000.0002,500\n");
    assert_near(scrolled_ms(&chart, 0, 1000, 2000), 0, 1e-6);
    assert_near(scrolled_ms(&chart, 0, 2000, 2001), 50000, 1e-3);
    assert_near(scrolled_ms(&chart, 0, 3000, 3001), 1001, 0.01);
    // The bars that follow still start on time.
    assert_int_equal(nf_chart_at_beat(&chart, NF_LAST(chart.timing.meters).beat).us, 3000 * NF_MS);
    nf_chart_free(&chart);
}

TEST(each_timing_point_starts_a_bar)
{
    nf_chart chart =
        read_map(MANIA NOTE_AT_10_S "[TimingPoints]\n-250,500,0\n1000,100,7\n1000,250,3");
    const nf_beat_values *meters = &chart.timing.meters;
    assert_int_equal(chart.offset_us, -250 * NF_MS);
    assert_int_equal(meters->count, 2);
    assert_near(meters->items[0].value, 4, 0);
    assert_near(meters->items[1].beat, 2.5, 1e-12);
    assert_near(meters->items[1].value, 3, 0);
    assert_int_equal(nf_chart_at_beat(&chart, 5.5).us, 1750 * NF_MS);
    nf_chart_free(&chart);
}

static bool read_storyboard(const nf_import *import, const char *extension, nf_text *out)
{
    assert_false(import->without_cues);
    assert_string_equal(extension, "osb");
    nf_text_add(out, "[Events]\n5,50,0,\"sb\\pad.ogg\"\n");
    return true;
}

static const char keysounded[] = MANIA "[General]\nAudioFilename: virtual\n"
                                       "[Events]\nSample,10,0,\"bass.wav\",80\n"
                                       "Sample,20,1,\"boo.wav\",80\n"
                                       "[TimingPoints]\n0,500,4,0,0,60,1\n250,-50,4,0,0,30,0\n"
                                       "400,300,3\n"
                                       "[HitObjects]\n0,0,100,1,0,0:0:0:70:kick.wav\n"
                                       "128,0,200,128,0,900:0:0:0:0:KICK.wav\n"
                                       "256,0,300,2,0,L|1:1,1,50,0|0,0:0|0:0,0:0:0:0:hat.wav\n"
                                       "384,0,400,1,0,0:0:0:0:\n";

TEST(reads_keysounds_and_storyboard_samples)
{
    nf_import import = {.read_sibling = read_storyboard};
    nf_chart chart = read_cleanly(nf_osu_read, import, keysounded);
    assert_string_equal(nf_chart_text(&chart, NF_AUDIO), "");
    assert_int_equal(chart.sounds.count, 4);
    assert_int_equal(chart.cues.count, 5);
    assert_cue_ms(&chart, 0, "bass.wav", NF_NO_LANE, 10, 0.8);
    assert_cue_ms(&chart, 1, "sb\\pad.ogg", NF_NO_LANE, 50, 1);
    assert_cue_ms(&chart, 2, "kick.wav", 0, 100, 0.7);
    assert_cue_ms(&chart, 3, "kick.wav", 1, 200, 0.6);
    assert_cue_ms(&chart, 4, "hat.wav", 2, 300, 0.3);
    nf_chart_free(&chart);

    import.without_cues = true;
    chart = read_cleanly(nf_osu_read, import, keysounded);
    assert_int_equal(chart.sounds.count + chart.cues.count, 0);
    nf_chart_free(&chart);
}

TEST(survives_damage)
{
    assert_survives_damage(nf_osu_read, keysounded);
}

static void assert_has_the_fields(const nf_chart *chart)
{
    static const int kiai_ms[][2] = {{1500, 2500}, {9000, 10001}};
    assert_string_equal(nf_chart_text(chart, NF_TAGS), "click track");
    assert_string_equal(nf_chart_text(chart, NF_SOURCE), "Workshop");
    assert_near(chart->osu_hp, 8.5, 0);
    assert_int_equal(chart->kiai.count, NF_COUNT(kiai_ms));
    for (size_t i = 0; i < NF_COUNT(kiai_ms); i++) {
        assert_int_equal(chart->kiai.items[i].from.us, kiai_ms[i][0] * NF_MS);
        assert_int_equal(chart->kiai.items[i].until.us, kiai_ms[i][1] * NF_MS);
    }
    assert_near(scrolled_ms(chart, 0, 1000, 3000), 3000, 1e-6);
}

TEST(tags_source_hp_and_kiai_are_read_and_written)
{
    nf_chart chart = read_map(
        MANIA
        "HPDrainRate:8.5\n[Metadata]\nTags:click track\nSource:Workshop\n"
        "[TimingPoints]\n0,500,4,1,0,100,1,8\n1000,-50,4,1,0,100,0,0\n1500,-50,4,1,0,100,0,1\n"
        "2000,-100,4,1,0,100,0,9\n2000,500,4,1,0,100,1,0\n2500,-100,4,1,0,100,0,0\n"
        "9000,500,4,1,0,100,1,1\n" NOTE_AT_10_S);
    assert_has_the_fields(&chart);
    nf_export out = {0};
    nf_osu_write(&(nf_song){&chart, 1, 1}, &out);
    assert_int_equal(out.losses.count, 0);
    nf_chart again = read_map(out.files.items[0].text.items);
    assert_has_the_fields(&again);
    nf_chart_free(&again);
    nf_export_free(&out);
    nf_chart_free(&chart);
}

TEST(one_bad_object_or_line_costs_only_itself)
{
    static const char *const faults[] = {
        "0,0,9e7,1\n",
        "0,0,-9e7,128,0,2000\n",
        "0,0,1e300,1\n",
        "0,0,NaN,1\n",
        "NaN,0,5,1\n",
        "junk\n",
        "0,0,1000,128,0,9e7\n",
        "[TimingPoints]\nNaN,500\n[HitObjects]\n",
        // The far note must not make the later tempo the main one.
        "0,0,9e7,1\n[TimingPoints]\n0,500\n4000,250\n[HitObjects]\n",
    };
    assert_each_costs_nothing(nf_osu_read, MANIA "[HitObjects]\n0,0,1000,1\n", faults,
                              NF_COUNT(faults), "0,0,3000,1\n");
    static const char *const ends[] = {"9e7", "500", "NaN", ""};
    assert_each_costs_nothing(nf_osu_read, MANIA "[HitObjects]\n0,0,1000,128,0,", ends,
                              NF_COUNT(ends), "\n0,0,3000,1\n");
}

TEST(a_map_with_no_header_is_of_the_latest_version)
{
    nf_chart chart = read_with_warning(nf_osu_read, "[General]\nMode: 3\n" NOTE_AT_10_S);
    assert_note_ms(&chart.notes.items[0], NF_TAP, 0, 10000, 10000);
    nf_chart_free(&chart);
}

TEST(a_stray_byte_costs_one_character)
{
    static const char *const titles[] = {"Café", "Für", "桜", "さくら", "사랑", "Ночь", "★"};
    static const char *const strays[] = {"\xFF", "\xE9", "\x83", "\xB1", "\xE3\x81"};
    for (size_t i = 0; i < 2 * NF_COUNT(titles) * NF_COUNT(strays); i++) {
        const char *title = titles[i / 2 % NF_COUNT(titles)];
        char *text =
            nf_string_printf("%s" MANIA "[Metadata]\nCreator:a%s b\nTitle:%s\n" NOTE_AT_10_S,
                             i % 2 ? "\xEF\xBB\xBF" : "", strays[i / 2 / NF_COUNT(titles)], title);
        nf_chart chart = read_with_warning(nf_osu_read, text);
        assert_string_equal(nf_chart_text(&chart, NF_TITLE), title);
        assert_string_equal(nf_chart_text(&chart, NF_AUTHOR), "a\uFFFD b");
        nf_chart_free(&chart);
        free(text);
    }
}

TEST(hit_sounds_come_from_the_note_then_its_timing_point)
{
    nf_chart chart =
        read_map(MANIA "[General]\nSampleSet: Soft\n[TimingPoints]\n0,500,4,0,0,80,1,0\n"
                       "1005,-100,4,3,2,40,0,0\n2000,-100,4,1,1,0,0,0\n[HitObjects]\n0,0,100,1,"
                       "0\n0,0,999,1,8,0:0:0:0:\n"
                       "0,0,1000,1,3,0:2:0:0:\n128,0,1100,128,12,1200:1:0:7:60:\n0,0,1300,1,0,0:0:"
                       "0:0:k.wav\n0,0,2000,1,0\n");
    assert_hit_sounds(&chart, "100:0:s-n0@80 999:0:s-c0@80 1000:0:d-n2@40 1000:0:s-w2@40 "
                              "1100:1:n-f7@60 1100:1:n-c7@60 2000:0:n-n1@5");
    assert_int_equal(chart.cues.count, 1);
    nf_chart_free(&chart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_the_header),
        cmocka_unit_test(says_what_is_wrong_and_where),
        cmocka_unit_test(reads_every_kind_of_object),
        cmocka_unit_test(old_versions_are_24_ms_later),
        cmocka_unit_test(speed_is_velocity_times_tempo_over_the_base),
        cmocka_unit_test(the_first_tempo_holds_before_its_point),
        cmocka_unit_test(extreme_beat_lengths_freeze_and_teleport),
        cmocka_unit_test(each_timing_point_starts_a_bar),
        cmocka_unit_test(reads_keysounds_and_storyboard_samples),
        cmocka_unit_test(survives_damage),
        cmocka_unit_test(tags_source_hp_and_kiai_are_read_and_written),
        cmocka_unit_test(one_bad_object_or_line_costs_only_itself),
        cmocka_unit_test(a_map_with_no_header_is_of_the_latest_version),
        cmocka_unit_test(a_stray_byte_costs_one_character),
        cmocka_unit_test(hit_sounds_come_from_the_note_then_its_timing_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
