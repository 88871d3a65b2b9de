#include "chart/modifiers.h"
#include "formats/osu/read.h"
#include "formats/osu_replay/osu_replay.h"
#include "support/osu_files.h"
#include "support/testing.h"

enum { EZ = 2, HD = 8, HR = 16, DT = 64, HT = 256, NC = 512, AUTO = 2048, KEYS_4 = 1 << 15 };
enum { KEYS_7 = 1 << 18, RANDOM = 1 << 21, V2 = 1 << 29, MIRROR = 1 << 30 };

#define ONE_TAP "1000|1|0|0,40|0|0|0,"

static nf_osu_replay replay_of(osr_spec spec)
{
    nf_text json = json_text(spec.lazer_json ? spec.lazer_json : "");
    spec.lazer_json = spec.lazer_json ? json.items : NULL;
    nf_text file = osr_file(spec);
    nf_osu_replay replay;
    assert_true(nf_osu_replay_read("a.osr", &file, &replay, NULL));
    free(file.items);
    free(json.items);
    return replay;
}

// Four keys at OD 5, with one tap in lane 0, written at 1000 ms.
static nf_song map_of(int version, int special_style)
{
    nf_text text = {0};
    nf_text_printf(&text,
                   "osu file format v%d\n[General]\nAudioFilename: a.mp3\nMode: 3\nSpecialStyle: "
                   "%d\n[Difficulty]\nCircleSize: 4\nOverallDifficulty: 5\n[TimingPoints]\n0,500\n"
                   "[HitObjects]\n64,0,1000,1,0\n",
                   version, special_style);
    nf_song song = {0};
    assert_true(nf_osu_read(&(nf_import){.name = "a.osu", .bytes = &text}, &song) == NF_READ_OK);
    free(text.items);
    return song;
}

static void assert_problem(nf_problems *problems, const char *part)
{
    nf_text messages = take_problems(problems);
    assert_contains(messages.items, part);
    free(messages.items);
}

static void assert_unreadable(const nf_text *file, const char *part)
{
    nf_problems problems = {0};
    nf_osu_replay replay;
    assert_false(nf_osu_replay_read("a.osr", file, &replay, &problems));
    assert_int_equal(problems.list.count, 1);
    assert_problem(&problems, part);
    nf_osu_replay_free(&replay);
}

TEST(the_header_is_read)
{
    nf_osu_replay replay = replay_of((osr_spec){.frames = ONE_TAP, .mods = AUTO});
    assert_string_equal(replay.chart_md5.hex, "0123456789abcdef0123456789abcdef");
    assert_string_equal(replay.player, "Ren");
    assert_int_equal(replay.unix_time, 1704067200);
    assert_memory_equal(replay.counts, ((int[]){6, 5, 4, 3, 2, 1}), sizeof replay.counts);
    assert_int_equal(replay.score, 765432);
    assert_int_equal(replay.max_combo, 17);
    assert_true(replay.is_auto && !replay.is_lazer);
    nf_osu_replay_free(&replay);
}

TEST(markers_the_seed_and_frames_that_go_back_press_nothing)
{
    nf_osu_replay replay = replay_of((osr_spec){
        .frames = "0|256|-500|0,500|256|-500|0,-600|5|1.5|0,200|4|0|0,-10|2|0|0,30.5|0|0|0,"
                  "-12345|0|0|99,"});
    nf_text got = {0};
    NF_EACH (const nf_input, input, replay.inputs) {
        nf_text_printf(&got, "%c%d@%d ", input->down ? 'v' : '^', input->lane, (int)input->time_us);
    }
    assert_string_equal(got.items, "v0@-100000 v2@-100000 ^0@100000 ^2@120500 ");
    free(got.items);
    nf_osu_replay_free(&replay);
}

TEST(mods_choose_the_rules_the_rate_and_the_modifiers)
{
    static const struct {
        uint32_t mods;
        unsigned modifiers;
        const char *json, *rules;
        double rate, great_ms;
    } cases[] = {
        {HD | KEYS_4, 0, NULL, "osu-stable", 1, 49},
        {DT | NC | HR, 0, NULL, "osu-stable-hr", 1.5, 35},
        {V2 | HT | EZ | MIRROR, NF_MIRROR, NULL, "osu-stable-v2-ez", 0.75, 68.6},
        {0, 0, "{'mods': []}", "osu", 1, 49},
        {DT, 0, "{'mods': [{'acronym': 'DT', 'settings': {'speed_change': 1.2}}]}", "osu", 1.2, 49},
        {0, NF_NO_HOLDS, "{'mods': [{'acronym': 'CL'}, {'acronym': 'HO'}]}", "osu-classic", 1, 49},
        {0, 0, "{'mods': [{'acronym': 'DA', 'settings': {'overall_difficulty': 8.5}}]}",
         "osu-od8.5", 1, 38.5},
    };
    nf_song song = map_of(14, 0);
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_osu_replay replay = replay_of((osr_spec){ONE_TAP, cases[i].mods, cases[i].json, NULL});
        nf_play_options options;
        assert_true(nf_osu_replay_options(&replay, song.items, &options, NULL));
        assert_string_equal(options.rules.name, cases[i].rules);
        assert_near(options.rate, cases[i].rate, 0);
        assert_int_equal(options.modifiers, cases[i].modifiers);
        assert_near((double)options.rules.grades[1].window_us / NF_MS, cases[i].great_ms, 1e-9);
        nf_osu_replay_free(&replay);
    }
    nf_song_free(&song);
}

TEST(what_cannot_be_reproduced_is_refused_with_the_reason)
{
    static const struct {
        osr_spec spec;
        const char *reason;
    } cases[] = {
        {{ONE_TAP, RANDOM, NULL, NULL}, "a.osr: error: this was played with Random"},
        {{"0|64|0|0", KEYS_7, NULL, NULL}, "a key mod on a converted map"},
        {{"0|16|0|0", 0, NULL, NULL}, "uses lane 4"},
        {{ONE_TAP, 0, "{'mods': [{'acronym': 'WU'}]}", NULL}, "Wind Up"},
        {{ONE_TAP, 0, "{'mods': [{'acronym': 'NEW'}]}", NULL}, "with NEW"},
        {{ONE_TAP, 0, "{'mods': [{'acronym': 'DT', 'settings': {'speed_change': 3}}]}", NULL},
         "a rate of 3"},
        {{ONE_TAP, 0, "{'mods': [{'acronym': 'DA', 'settings': {'overall_difficulty': -5}}]}",
          NULL},
         "an OD outside"},
    };
    nf_song song = map_of(14, 0);
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_osu_replay replay = replay_of(cases[i].spec);
        nf_problems problems = {0};
        nf_play_options options;
        assert_false(nf_osu_replay_options(&replay, song.items, &options, &problems));
        assert_problem(&problems, cases[i].reason);
        nf_osu_replay_free(&replay);
    }
    nf_song_free(&song);
}

TEST(a_press_on_time_lands_on_its_note_in_old_and_in_mirrored_maps)
{
    static const struct {
        int version, special_style;
        uint32_t mods;
    } cases[] = {{14, 0, 0}, {4, 0, 0}, {14, 0, MIRROR}, {14, 1, MIRROR}};
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_song song = map_of(cases[i].version, cases[i].special_style);
        nf_osu_replay replay = replay_of(
            (osr_spec){.frames = cases[i].mods ? "1000|8|0|0" : ONE_TAP, .mods = cases[i].mods});
        nf_chart_modify(song.items, replay.mods.modifiers, 0);
        nf_inputs inputs = nf_osu_replay_inputs(&replay, song.items);
        assert_int_equal(inputs.items[0].time_us, song.items->notes.items[0].start.us);
        assert_int_equal(inputs.items[0].lane, song.items->notes.items[0].lane);
        free(inputs.items);
        nf_osu_replay_free(&replay);
        nf_song_free(&song);
    }
}

TEST(a_bad_file_gets_one_message)
{
    static const struct {
        osr_spec spec;
        const char *reason;
    } cases[] = {
        {{.frames = ""}, "only a score"},
        {{.frames = "1|0|0|0,2|x|0|0"}, "key frame 2 is not four numbers"},
        {{.frames = "1e300|0|0|0"}, "outside any song"},
        {{.frames = "1|-1|0|0"}, "keys that no chart has"},
        {{.frames = ONE_TAP, .md5 = "abc"}, "at byte 5: the chart's MD5"},
        {{.frames = ONE_TAP, .lazer_json = "{"}, "are not JSON"},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_text file = osr_file(cases[i].spec);
        assert_unreadable(&file, cases[i].reason);
        free(file.items);
    }
    nf_text file = osr_file((osr_spec){.frames = ONE_TAP, .lazer_json = "{}"});
    file.items[0] = 1;
    assert_unreadable(&file, "osu!taiko");
    file.items[0] = 3;
    while (file.count-- > 0) {
        assert_unreadable(&file, "cut short");
    }
    free(file.items);
}

TEST(unpacking_stops_at_a_limit)
{
    enum { SIZE = 2 << 20 };
    char *spaces = memset(nf_alloc(SIZE + 1, 1), ' ', SIZE);
    nf_text file = osr_file((osr_spec){.frames = ONE_TAP, .lazer_json = spaces});
    assert_unreadable(&file, "more than any play needs");
    free(file.items);
    free(spaces);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_header_is_read),
        cmocka_unit_test(markers_the_seed_and_frames_that_go_back_press_nothing),
        cmocka_unit_test(mods_choose_the_rules_the_rate_and_the_modifiers),
        cmocka_unit_test(what_cannot_be_reproduced_is_refused_with_the_reason),
        cmocka_unit_test(a_press_on_time_lands_on_its_note_in_old_and_in_mirrored_maps),
        cmocka_unit_test(a_bad_file_gets_one_message),
        cmocka_unit_test(unpacking_stops_at_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
