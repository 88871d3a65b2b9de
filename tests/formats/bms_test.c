#include "support/timed_charts.h"

#include "chart/scroll.h"
#include "formats/bms/bms.h"
#include "formats/json/read.h"
#include "formats/json/write.h"

// At this tempo a measure lasts four seconds.
#define SLOW "#BPM 60\n"
#define BMSON(members) "{'version': '1.0.0', 'info': {'init_bpm': 60}, " members "}"

typedef struct reading {
    nf_read_result result;
    nf_song song;
    nf_chart *chart;
    nf_text messages;
} reading;

static reading read_import(nf_import import)
{
    nf_problems problems = {0};
    import.problems = &problems;
    reading got = {0};
    got.result = (strstr(import.name, "bmson") ? nf_bmson_read : nf_bms_read)(&import, &got.song);
    got.chart = got.song.items;
    got.messages = take_problems(&problems);
    nf_text_add(&got.messages, "");
    return got;
}

static reading read_text(const char *name, const char *text)
{
    nf_text bytes = json_text(text);
    reading got = read_import((nf_import){.name = name, .bytes = &bytes});
    free(bytes.items);
    return got;
}

static void reading_free(reading *got)
{
    nf_song_free(&got->song);
    free(got->messages.items);
}

// Each is "lane@seconds", with "-end" for a hold and "*" for a mine.
static void assert_notes(const nf_chart *chart, const char *want)
{
    nf_text got = {0};
    nf_text_printf(&got, "%dK", chart->keys);
    NF_EACH (const nf_note, note, chart->notes) {
        nf_text_printf(&got, " %d@%g%s", note->lane, nf_seconds(note->start.us),
                       note->type == NF_MINE ? "*" : "");
        if (note->type == NF_HOLD) {
            nf_text_printf(&got, "-%g", nf_seconds(note->end.us));
        }
    }
    assert_string_equal(got.items, want);
    free(got.items);
}

// Each is "file[from+length]:lane@seconds".
static void assert_cues(const nf_chart *chart, const char *want)
{
    nf_text got = {0};
    nf_text_add(&got, "");
    NF_EACH (const nf_cue, cue, chart->cues) {
        const nf_sound *sound = &chart->sounds.items[cue->sound];
        assert_true(sound->cuts);
        nf_text_printf(&got, "%s%s", got.count ? " " : "", sound->file);
        if (sound->from_us || sound->length_us) {
            nf_text_printf(&got, "[%g+%g]", nf_seconds(sound->from_us),
                           nf_seconds(sound->length_us));
        }
        nf_text_printf(&got, ":%d@%g", cue->lane, nf_seconds(cue->at.us));
    }
    assert_string_equal(got.items, want);
    free(got.items);
}

static void assert_cases(const char *name, const char *const cases[][2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        reading got = read_text(name, cases[i][0]);
        assert_string_equal(got.messages.items, "");
        assert_int_equal(got.result, NF_READ_OK);
        assert_notes(got.chart, cases[i][1]);
        reading_free(&got);
    }
}

TEST(objects_have_the_expected_times)
{
    static const char *const cases[][2] = {
        {"#01311:01", "6K 1@24"}, // 52 beats at 130.
        {"remark\r  #00011:00 01 ; more\r#bpm 60", "6K 1@2"},
        {SLOW "#00011:010001\n#00011:000001000100\n#00011:00", "6K 1@0 1@1.33333 1@2.66667"},
        {SLOW "#00002:0.75\n#00011:0001\n#00111:0101\n#00211:01", "6K 1@1.5 1@3 1@5 1@7"},
        {SLOW "#00003:0078\n#00111:01", "6K 1@3"},
        {SLOW "#00008:00zz\n#BPMZZ 7.5\n#00111:01", "6K 1@18"},
        // Note, tempo, stop.
        {SLOW "#STOP01 96\n#00009:0001\n#00003:0078\n#00011:00000101", "6K 1@2 1@3.5"},
        {SLOW "#00051:0001\n#00151:0002\n#00056:01010101", "6K 0@0-1 0@2-3 1@2-6"},
        {SLOW "#00111:zz\n#00011:0101\n#00012:ZZ\n#LNOBJ ZZ\n#00053:0101", "6K 1@0 3@0-2 1@2-4"},
        {SLOW "#LNTYPE 2\n#00051:01000102\n#00151:0100", "6K 1@0-1 1@2-6"},
        {SLOW "#00051:01000100\n#00011:0101\n#000D1:00010001", "6K 1@0-2 1@3*"},
        {SLOW "#BASE 62\n#LNOBJ zz\n#00011:01ZZzz00", "6K 1@0 1@1-2"},
    };
    assert_cases("a.bms", cases, NF_COUNT(cases));
}

TEST(lanes_are_in_arcade_order)
{
    static const char *const beat[][2] = {
        {"#PLAYER 3\n#00016:01\n#00015:01\n#00017:01", "6K 0@0 5@0"},
        {"#00011:01\n#00039:01", "8K 1@0"},
        {"#00016:01\n#00021:01\n#00026:01", "12K 0@0 6@0 11@0"},
        {"#00019:01\n#00021:01\n#000E9:01\n#00026:01", "16K 7@0 8@0 14@0* 15@0"},
    };
    static const char *const popn[][2] = {
        {"#00011:01\n#00022:01\n#00025:01", "9K 0@0 5@0 8@0"},
        {"#00018:01\n#00016:01\n#00017:01", "9K 5@0 7@0 8@0"},
    };
    assert_cases("a.bms", beat, NF_COUNT(beat));
    assert_cases("a.PMS", popn, NF_COUNT(popn));
    reading got = read_text("a.bms", beat[3][0]);
    assert_int_equal(got.chart->scratch_lanes, 0x8001);
    reading_free(&got);
}

#define A "\n#00011:01\n"
#define B "\n#00012:01\n"
#define C "\n#00013:01\n"

TEST(only_the_chosen_branches_count)
{
    static const char *const cases[][2] = {
        {"#RANDOM 1\n#IF 1" A "#ENDIF\n#IF 2" B "#ENDIF" C, "6K 1@0 3@0"},
        {"#SETRANDOM 2\n#IF 1" A "#ELSEIF 2" B "#ELSE" C "#ENDIF", "6K 2@0"},
        {"#SETRANDOM 3\n#IF 1" A "#ELSE" B "#END IF" C, "6K 2@0 3@0"},
        {"#SETRANDOM 2\n#IF 1" A "#IF2" B "#ENDRANDOM" C, "6K 2@0 3@0"},
        {"#SETRANDOM 2\n#IF 1\n#RANDOM 1\n#IF 1" A "#ELSE" B "#ENDIF\n#ENDIF\n#IF 2" C, "6K 3@0"},
        {"#SETSWITCH 2\n#CASE 1" A "#CASE 2" B "#CASE 3" C "#SKIP\n#DEF" A "#ENDSW", "6K 2@0 3@0"},
        {"#SETSWITCH 9\n#CASE 1" A "#SKIP\n#DEF" B "#ENDSW" C, "6K 2@0 3@0"},
        {"#ENDIF\n#ELSE\n#ENDSW\n#SKIP\n#ENDRANDOM" A, "6K 1@0"},
    };
    assert_cases("a.bms", cases, NF_COUNT(cases));
    reading got = read_text("a.bms", "#RANDOM 1\n#IF 2\n#RANDOM 5\n#ENDIF" A);
    assert_false(got.chart->is_seeded);
    reading_free(&got);
}

TEST(the_seed_decides_random_branches)
{
    nf_text bytes = json_text("#RANDOM 3\n#IF 1" A "#ENDIF\n#IF 2" B "#ENDIF\n#IF 3" C "#ENDIF");
    for (uint64_t seed = 0; seed < 20; seed++) {
        reading got = read_import((nf_import){.name = "a.bms", .bytes = &bytes, .seed = seed});
        assert_true(got.chart->is_seeded);
        assert_int_equal(got.chart->notes.count, 1);
        assert_int_equal(got.chart->notes.items[0].lane,
                         nf_random_between(&(nf_random){seed}, 1, 3));
        reading_free(&got);
    }
    free(bytes.items);
}

static const char full_bms[] =
    SLOW "#TITLE \x95\x5C // b \n#SUBTITLE s\n#SUBARTIST me\n#DIFFICULTY 4\n#PLAYLEVEL 12\n"
         "#STAGEFILE stage.png\n#BACKBMP back.png\n#PREVIEW p.ogg\n"
         "#WAV0a a.wav\n#WAV0B b.wav\n#WAV0C unused.wav\n#00001:0A\n#00001:0B\n"
         "#00011:000A0900\n#00032:0000000b\n#00153:0A000A00\n#00113:000B0000\n"
         "#RANDOM 1\n#IF 1\n#00202:0.5\n#ENDIF\n#BPM01 120\n#00308:01\n#STOP01 48\n#00309:01\n"
         "#SCROLL01 -2\n#001SC:01\n#SPEED01 1\n#SPEED02 3\n#001SP:0102\n";

TEST(a_bms_fills_the_whole_model)
{
    reading got = read_text("a.bms", full_bms);
    const nf_chart *chart = got.chart;
    static const char *const texts[NF_CHART_FIELDS] = {
        [NF_TITLE] = "表 // b",      [NF_SUBTITLE] = "s",         [NF_AUTHOR] = "me",
        [NF_LEVEL] = "12",           [NF_DIFFICULTY] = "ANOTHER", [NF_BACKGROUND] = "stage.png",
        [NF_PREVIEW_AUDIO] = "p.ogg"};
    for (int field = 0; field < NF_CHART_FIELDS; field++) {
        assert_string_equal(nf_chart_text(chart, field), texts[field] ? texts[field] : "");
    }
    assert_notes(chart, "6K 1@1 1@2 3@4-6");
    assert_cues(chart, "a.wav:-1@0 b.wav:-1@0 a.wav:1@1 b.wav:2@3 a.wav:3@4 b.wav:-1@5");
    assert_int_equal(chart->sounds.count, 2);
    assert_int_equal(chart->timing.meters.count, 2);
    assert_near(chart->timing.meters.items[1].beat, 10, 0);
    assert_near(chart->scroll_bpm, 60, 0);
    assert_near(nf_zoom_at(chart->groups.items, 5 * NF_SECOND), 2, 1e-9);
    nf_scroll scroll = nf_scroll_build(chart, chart->groups.items);
    assert_near(nf_scroll_at(&scroll, 5 * NF_SECOND) - nf_scroll_at(&scroll, 0), 2, 1e-9);
    free(scroll.items);
    reading_free(&got);
}

TEST(bmson_notes_have_the_expected_times)
{
    static const char *const cases[][2] = {
        {BMSON(
             "'bpm_events': [{'y': 240, 'bpm': 120}], 'stop_events': [{'y': 240, 'duration': 480}],"
             "'sound_channels': [{'notes': [{'x': 8, 'y': 240, 'l': 240}, {'x': null, 'y': 0}]}]"),
         "8K 0@1-2.5"},
        {"{'info': {'initBPM': 60}, 'bpmNotes': [{'y': 240, 'v': 120}], 'stopNotes': [{'y': 0, "
         "'v': 240}], 'soundChannel': [{'notes': [{'x': 16, 'y': 480}]}]}",
         "16K 15@2.5"},
        {"{'info': {'init_bpm': 60, 'resolution': 2, 'mode_hint': 'popn-9k'}, 'odd': 1,"
         "'sound_channels': [{'notes': [{'x': 9, 'y': 1}, {'x': 10, 'y': 1}]}]}",
         "9K 8@0.5"},
        {"{'info': {'init_bpm': 60, 'mode_hint': 'generic-4keys'},"
         "'sound_channels': [{'notes': [{'x': 4, 'y': 0}]}]}",
         "4K 3@0"},
    };
    assert_cases("a.bmson", cases, NF_COUNT(cases));
}

static const char full_bmson[] =
    "{'info': {'init_bpm': 60, 'title': ' T ', 'level': 7, 'subartists': ['chart: me']},"
    "'lines': [{'y': 960}, {'y': 1680}], 'scroll_events': [{'y': 240, 'rate': 0.5}],"
    "'sound_channels': [{'name': 'a', 'notes': [{'x': 1, 'y': 240, 'c': true}, {'x': 0, 'y': 0},"
    "{'x': 2, 'y': 720, 'c': true}, {'x': 3, 'y': 960}, {'x': 3, 'y': 1200}]},"
    "{'name': 'b', 'notes': [{'x': 1, 'y': 240, 'l': 240}, {'x': 1, 'y': 480, 'up': true}]}],"
    "'mine_channels': [{'name': 'm', 'notes': [{'x': 4, 'y': 0, 'damage': 1}]}],"
    "'key_channels': [{'name': 'k', 'notes': [{'x': 5, 'y': 1440}]}]}";

TEST(a_bmson_is_sliced_and_layered)
{
    reading got = read_text("a.bmson", full_bmson);
    assert_notes(got.chart, "8K 4@0* 1@1-2 2@3 3@4 3@5");
    assert_cues(got.chart, "a[0+1]:-1@0 b:1@1 a[1+2]:1@1 b:-1@2 a[3+0]:2@3 a:3@4 a:3@5 k:5@6");
    assert_int_equal(got.chart->sounds.count, 6);
    assert_string_equal(nf_chart_text(got.chart, NF_TITLE), "T");
    assert_string_equal(nf_chart_text(got.chart, NF_LEVEL), "7");
    assert_string_equal(nf_chart_text(got.chart, NF_AUTHOR), "me");
    assert_int_equal(got.chart->timing.meters.count, 1);
    assert_near(got.chart->timing.meters.items[0].value, 3, 0);
    assert_near(got.chart->groups.items[0].scroll.items[0].speed, 0.5, 0);
    reading_free(&got);
}

TEST(mistakes_are_named_with_their_place)
{
    static const struct {
        const char *name, *text;
        nf_read_result result;
        const char *message;
    } cases[] = {
        {"a.bms", "", NF_READ_BROKEN, "no notes"},
        {"a.bms", "#00001:01", NF_READ_UNSUPPORTED, "no notes"},
        {"a.bms", A "#00052:0001", NF_READ_OK, "a.bms:3:10: warning: this long note never ends"},
        {"a.bms", A "#00008:0A", NF_READ_OK, "3:8: warning: no #BPM0A"},
        {"a.bms", A "#BPM01 -1\n#00008:01", NF_READ_OK, "4:8: warning: a negative tempo"},
        {"a.bms", A "#00002:0,5", NF_READ_OK, "3:8: warning: a measure's length"},
        {"a.bms", "#BPM fast" A, NF_READ_OK, "1:6: warning: #BPM must be"},
        {"a.bms", "#BPM 0.01\n#99911:01", NF_READ_BROKEN,
         "2:8: warning: this note is past the limit"},
        {"a.bmson", "{'info': {}}", NF_READ_BROKEN, "\"init_bpm\" is missing"},
        {"a.bmson", "{'info': {'mode_hint': 'keyboard-24k'}}", NF_READ_UNSUPPORTED, "keyboard-24k"},
        {"a.bmson", BMSON("'sound_channels': [{'notes': [\n{'y': -1}]}]"), NF_READ_BROKEN,
         "2:2: warning"},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        reading got = read_text(cases[i].name, cases[i].text);
        assert_int_equal(got.result, cases[i].result);
        assert_contains(got.messages.items, cases[i].message);
        reading_free(&got);
    }
}

static void assert_positive(const nf_beat_values *list)
{
    NF_EACH (const nf_beat_value, item, *list) {
        assert_true(isfinite(item->beat) && isfinite(item->value) && item->value > 0);
    }
}

static void assert_valid(const nf_chart *chart, bool without_cues)
{
    assert_positive(&chart->timing.bpms);
    assert_positive(&chart->timing.stops);
    assert_positive(&chart->timing.meters);
    assert_true(chart->scroll_bpm > 0);
    assert_true(!without_cues || chart->sounds.count + chart->cues.count == 0);
    NF_EACH (const nf_note, note, chart->notes) {
        assert_true(note->lane < chart->keys && note->end.us >= note->start.us);
    }
    NF_EACH (const nf_cue, cue, chart->cues) {
        assert_true(cue->lane < chart->keys && cue->sound < chart->sounds.count);
    }
}

static nf_text damaged(const char *text, nf_random *random)
{
    static const char *const fragments[] = {"0",           "9",
                                            "Z",           "-",
                                            "e300",        "e-300",
                                            ".",           "\n",
                                            "\xFF",        "99999999",
                                            "\n#IF 1\n",   "\n#SWITCH 2\n",
                                            "\n#SKIP\n",   "\n#LNTYPE 2\n",
                                            "\n#BASE 62\n"};
    nf_text whole = json_text(text);
    nf_text bytes = {0};
    for (size_t i = 0; i < whole.count; i++) {
        int64_t roll = nf_random_between(random, 0, nf_is_digit(text[i]) ? 40 : 1000);
        nf_text_add_bytes(&bytes, roll == 0 ? "" : &whole.items[i], roll == 1 ? 0 : 1);
        if (roll == 2 || roll == 3) {
            nf_text_add(&bytes, fragments[nf_random_next(random) % NF_COUNT(fragments)]);
        }
    }
    free(whole.items);
    return bytes;
}

TEST(corrupt_input_is_read_or_gives_an_error)
{
    nf_random random = {1};
    for (int round = 0; round < 6000; round++) {
        nf_text bytes = damaged(round % 2 ? full_bmson : full_bms, &random);
        bool without_cues = round % 5 == 0;
        reading got = read_import((nf_import){.name = round % 2 ? "a.bmson" : "a.bms",
                                              .bytes = &bytes,
                                              .without_cues = without_cues});
        if (got.result == NF_READ_OK) {
            assert_valid(got.chart, without_cues);
        } else {
            assert_contains(got.messages.items, "error");
        }
        reading_free(&got);
        free(bytes.items);
    }
}

TEST(any_character_may_follow_a_command)
{
    static const char *const separators[] = {" ", "\t", ":", "=", "\u3000", ": ", "_", "x"};
    for (size_t i = 0; i < NF_COUNT(separators); i++) {
        const char *s = separators[i];
        char *text = nf_string_printf("#TITLE%sClicks\n#TITLEIMAGE t.png\n#BPM "
                                      "120\n#BPM01%s240\n#WAV01%sClick.ogg\n#LNOBJ%s02\n"
                                      "#00111:01\n#00208:01\n#00212:01\n#00312:02\n",
                                      s, s, s, s);
        reading got = read_text("a.bms", text);
        assert_string_equal(nf_chart_text(got.chart, NF_TITLE), "Clicks");
        assert_string_equal(got.chart->sounds.items[0].file, "Click.ogg");
        assert_notes(got.chart, "6K 1@2 2@4-5");
        reading_free(&got);
        free(text);
    }
    reading got = read_text(
        "a.bms", SLOW "#BPM:120\n#SETRANDOM:2\n#IF:1\n#00111:01\n#ENDIF\n#IF=2\n#00112:01\n#ENDIF");
    assert_notes(got.chart, "6K 2@4");
    assert_contains(got.messages.items, "2:1: warning: this is ignored; #BPM must be");
    reading_free(&got);
}

TEST(one_bad_object_costs_only_itself)
{
    static const char *const lines[] = {"#00102:1000000\n#00211:01\n",
                                        "#00102:1000000\n#00051:0000000000000001\n#00251:01\n"};
    static const char *const wanted[] = {"6K 1@1 1@3.75", "6K 1@1 1@3.5 1@3.75"};
    for (size_t i = 0; i < NF_COUNT(lines); i++) {
        char *text = nf_string_printf(
            SLOW "#00011:00010000\n#00011:00000000000000000000000000000001\n%s", lines[i]);
        reading got = read_text("a.bms", text);
        assert_notes(got.chart, wanted[i]);
        assert_contains(got.messages.items, "past the limit of 24 hours");
        reading_free(&got);
        free(text);
    }
}

TEST(one_bad_bmson_entry_costs_only_itself)
{
    static const char *const faults[] = {
        "}, {\"x\": 1, \"y\": 1e9}, ",
        "}, {\"x\": 1, \"y\": -1}, ",
        "}, {\"x\": 1, \"y\": 1e999}, ",
        "}, {\"x\": 1, \"y\": NaN}, ",
        "}, {\"x\": 1}, ",
        "}, {\"x\": -1, \"y\": 0}, ",
        "}, 7, ",
        "} ",
        ", \"l\": -5}, ",
        ", \"l\": 1e9}, ",
        ", \"l\": -Infinity, \"c\": 3}, ",
    };
    assert_each_costs_nothing(nf_bmson_read,
                              "{\"info\": {\"init_bpm\": 60, \"mode_hint\": \"popn-5k\"}, "
                              "\"sound_channels\": [{\"notes\": [{\"x\": 1, \"y\": 240",
                              faults, NF_COUNT(faults), "{\"x\": 1, \"y\": 720}]}]}");
    reading got = read_text(
        "a.bmson", BMSON("'bpm_events': [{'y': 'a', 'bpm': 1}, {'y': 0}], 'stop_events': 3,"
                         "'scroll_events': [{'y': 0, 'rate': []}], 'sound_channels': [{'notes': "
                         "[{'x': 1, 'y': 240}]}]"));
    assert_int_equal(got.result, NF_READ_OK);
    assert_notes(got.chart, "8K 1@1");
    reading_free(&got);
}

TEST(rank_and_total_are_read_and_saved_but_not_hashed)
{
#define RANKED(info)                                                                               \
    "{'info': {'init_bpm': 60" info "}, 'sound_channels': [{'notes': [{'x': 1, 'y': 0}]}]}"
#define NOTE "#00111:01\n#00118:0001\n"
    static const struct {
        const char *name, *text;
        double rank, total;
    } cases[] = {{"a.bms", SLOW NOTE, 75, 0},
                 {"a.bms", SLOW "#RANK 0\n#TOTAL 312.5\n" NOTE, 25, 312.5},
                 {"a.bms", SLOW "#rank 4\n#TOTAL -3\n" NOTE, 125, 0},
                 {"a.bms", SLOW "#RANK 5\n#TOTAL x\n" NOTE, 75, 0},
                 {"a.bms", SLOW "#RANK 1\n#DEFEXRANK 150\n" NOTE, 112, 0},
                 {"a.bms", SLOW "#DEFEXRANK 1e99\n#TOTAL 1e99\n" NOTE, 500, 1e6},
                 {"a.bmson", RANKED(""), 0, 0},
                 {"a.bmson", RANKED(", 'judge_rank': 60, 'total': 150"), 60, 390},
                 {"a.bmson", RANKED(", 'judge_rank': 3, 'total': 0"), 100, 0}};
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        reading got = read_text(cases[i].name, cases[i].text);
        assert_int_equal(got.result, NF_READ_OK);
        nf_text saved = nf_json_chart_write(&got.song);
        nf_song again = {0};
        assert_int_equal(
            nf_json_chart_read(&(nf_import){.name = "a.json", .bytes = &saved}, &again),
            NF_READ_OK);
        assert_near(again.items->bms_judge_rank, cases[i].rank, 0);
        assert_near(again.items->bms_total, cases[i].total, 0);
        again.items->bms_judge_rank = again.items->bms_total = 1;
        assert_int_equal(nf_chart_hash(again.items), nf_chart_hash(got.chart));
        nf_song_free(&again);
        free(saved.items);
        reading_free(&got);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rank_and_total_are_read_and_saved_but_not_hashed),
        cmocka_unit_test(objects_have_the_expected_times),
        cmocka_unit_test(lanes_are_in_arcade_order),
        cmocka_unit_test(only_the_chosen_branches_count),
        cmocka_unit_test(the_seed_decides_random_branches),
        cmocka_unit_test(a_bms_fills_the_whole_model),
        cmocka_unit_test(bmson_notes_have_the_expected_times),
        cmocka_unit_test(a_bmson_is_sliced_and_layered),
        cmocka_unit_test(mistakes_are_named_with_their_place),
        cmocka_unit_test(corrupt_input_is_read_or_gives_an_error),
        cmocka_unit_test(any_character_may_follow_a_command),
        cmocka_unit_test(one_bad_object_costs_only_itself),
        cmocka_unit_test(one_bad_bmson_entry_costs_only_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
