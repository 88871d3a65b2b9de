#include "support/testing.h"

#include "chart/scroll.h"
#include "formats/formats.h"
#include "formats/stepmania/pack_ini.h"

// At 60 beats a minute, a beat is a second.
#define SM(header, rows) "#BPMS:0=60;" header "\n#NOTES:dance-single:::1::\n" rows ";"
#define CHART(tags, rows) "#NOTEDATA:;#STEPSTYPE:dance-single;" tags "#NOTES:\n" rows ";\n"
// At 30 beats a minute, a step is a second.
#define DWI(header, steps) "#BPM:30;" header "\n#SINGLE:BASIC:1:" steps ";"
#define FOUR "1000\n0100\n0010\n0001\n"

typedef struct read_output {
    nf_read_result result;
    nf_song song;
    nf_text messages;
} read_output;

static read_output read_bytes(nf_import import)
{
    nf_problems problems = {0};
    import.problems = &problems;
    read_output got = {0};
    got.result = nf_format_of(import.name)->read(&import, &got.song);
    got.messages = take_problems(&problems);
    return got;
}

static read_output read_text(const char *name, const char *text)
{
    nf_text bytes = {0};
    nf_text_add(&bytes, text);
    read_output got = read_bytes((nf_import){.name = name, .bytes = &bytes});
    free(bytes.items);
    return got;
}

static read_output read_cleanly(const char *name, const char *text)
{
    read_output got = read_text(name, text);
    assert_string_equal(got.messages.items, "");
    assert_true(got.result == NF_READ_OK && got.song.count > 0);
    return got;
}

static void read_output_free(read_output *got)
{
    nf_song_free(&got->song);
    free(got->messages.items);
}

// Each is lane@seconds, after its type unless it is a tap.
static void assert_notes(const nf_notes *notes, const char *want)
{
    nf_text got = {0};
    nf_text_add(&got, "");
    NF_EACH (const nf_note, note, *notes) {
        nf_text_printf(&got, "%s%s%d@%.9g", got.count ? " " : "",
                       note->type == NF_TAP ? "" : nf_note_type_names[note->type], note->lane,
                       nf_seconds(note->start.us));
        if (note->end.us != note->start.us) {
            nf_text_printf(&got, "-%.9g", nf_seconds(note->end.us));
        }
    }
    assert_string_equal(got.items, want);
    free(got.items);
}

// A case is a file, its last chart's notes, and its fakes if it has any.
static void check_cases(const char *name, const char *const cases[][3], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        read_output got = read_cleanly(name, cases[i][0]);
        assert_notes(&NF_LAST(got.song).notes, cases[i][1]);
        assert_notes(&NF_LAST(got.song).fakes, cases[i][2] ? cases[i][2] : "");
        read_output_free(&got);
    }
}

TEST(rows_become_notes)
{
    static const char *const cases[][3] = {
        {SM("", "1M2L\n4F00\n0030\n3K0x"), "0@0 mine1@0 hold2@0-2 lift3@0 roll0@1-3", "1@1"},
        {SM("", "  1000 // a, b; #c\r\n\r\n// 1111\r\n01\r\n,,00011111\r1\r"), "0@0 1@2 3@4 0@6"},
        // A measure needs a character, if only a line end. An .sm trims its rows first.
        {SM("", "1,,,01,\n,001, ,0001,// a\n,1"), "0@0 1@4 2@12 3@20 0@28"},
        {SM("", " // a\n,1"), "0@0"},
        {SM("", "1[12]01[0]\\1\n3000"), "0@0 2@0 3@0"},
        // A fifth of a measure is 38.4 rows, which rounds to 38.
        {SM("", "0\n1\n0\n0\n0"), "0@0.791667"},
        {SM("#TIMESIGNATURES:0=3=4;", "0,1"), "0@4"},
        {"\xEF\xBB\xBF#offset:-1\r\n #Notes2:DANCE-SINGLE:::::0\n1\n#bpms:0=120", "0@2"},
        {SM("", ""), ""},
    };
    check_cases("a.sm", cases, NF_COUNT(cases));
}

TEST(timing_tags_set_note_times)
{
    static const char *const cases[][3] = {
        {SM("#OFFSET:-0.5;#BPMS:2 = 120,\n1=0, 0=60,;", FOUR), "0@0.5 1@1.5 2@2.5 3@3"},
        {SM("#BPMS:-4=10,-1=30,1=10,1=60;", FOUR), "0@0 1@2 2@3 3@4"},
        {SM("#OFFSET:-1;#STOPS:-2=0.75,-1=-0.25,1=1;", FOUR), "0@1.5 1@2.5 2@4.5 3@5.5"},
        {SM("#STOPS:-0.001=2;", "1"), "0@2"},
        {SM("#BPMS:2=120;", FOUR), "0@0 1@0.5 2@1 3@1.5"},
        {SM("#FREEZES:1=2;#DELAYS:1=0.5,3=1;", FOUR), "0@0 1@1.5 2@4.5 3@6.5"},
        {SM("#STOPS:1.333=1;", "0\n1\n1"), "0@1.333333 0@3.666667"},
        {SM("#WARPS:1=2;", FOUR), "0@0 3@1"},
        {SM("#WARPS:0=2,1=2;", FOUR), "3@0"},
        {SM("#WARPS:1=2;#STOPS:2=5;", FOUR), "0@0 2@1 3@6"},
        {SM("#WARPS:1=2;#DELAYS:1=5;#BPMS:0=60,2=30;", FOUR ",1"), "0@0 1@6 3@6 0@8"},
        {SM("#WARPS:1=2;", "2000\n02F0\n3000\n0300"), "hold0@0-1"},
        {SM("#FAKES:1=2,1.5=0.1;", "2000\n0200\n3010\n0301"), "hold0@0-2 3@3", "hold1@1-3 2@2"},
    };
    check_cases("a.sm", cases, NF_COUNT(cases));
}

TEST(negative_bpms_and_stops_skip_notes)
{
    static const char *const cases[][3] = {
        {SM("#BPMS:0=60,1=-60,2=60;", FOUR), "0@0 3@1"},
        {SM("#BPMS:0=60,1=-120,2=120;", FOUR ",1"), "0@0 3@1 0@1.5"},
        {SM("#BPMS:0=-60,1=60;", FOUR), "2@0 3@1"},
        {SM("#BPMS:0=60,1=-60;", FOUR), "0@0"},
        {SM("#BPMS:0=-60;", FOUR), ""},
        {SM("#BPMS:0=60,1=10000000,3=60;", FOUR), "0@0 3@1"},
        {SM("#STOPS:1=-2;", FOUR), "0@0 3@1"},
        {SM("#STOPS:0=-3,1=1;", FOUR), "2@0 3@1"},
        {SM("#STOPS:0=-2,1=1;", FOUR), "1@0 2@1 3@2"},
        {SM("#STOPS:0=-2,1=4;", FOUR), "1@0 2@4 3@5"},
        {SM("#STOPS:0=-1.5,1=-1.5;", FOUR), "3@0"},
        // The stop is 2 s longer than the lost time, and then the tempo goes on losing time.
        {SM("#BPMS:0=-60,2=60;#STOPS:1=3;", FOUR), "1@0 3@2"},
    };
    check_cases("a.sm", cases, NF_COUNT(cases));
}

TEST(an_ssc_chart_has_all_of_its_own_timing_or_none)
{
#define SONG "#OFFSET:-1;#BPMS:0=60;#STOPS:0=1;"
    static const char *const cases[][3] = {
        {SONG CHART("#BPMS:0=120;", "1") CHART("", FOUR), "0@1 1@3 2@4 3@5"},
        {SONG CHART("#BPMS:0=120;", FOUR), "0@1 1@1.5 2@2 3@2.5"},
        {SONG CHART("#BPMS:0=120;#OFFSET:0;", FOUR), "0@0 1@0.5 2@1 3@1.5"},
        {SONG CHART("#OFFSET:0;", FOUR), "0@0 1@2 2@3 3@4"},
        {SONG CHART("#BPMS:;#STOPS: \n;#DELAYS:// 1=1\n;#WARPS:,;#LABELS:;", FOUR),
         "0@1 1@3 2@4 3@5"},
        {SONG CHART("#BPMS:;#OFFSET:0;", FOUR), "0@0 1@2 2@3 3@4"},
        {"#BPMS:0=60;#STOPS:-1=5;" CHART("", ",1"), "0@4"},
        {"#VERSION:0.6;" SONG CHART("#BPMS:0=120;#OFFSET:0;", FOUR), "0@1 1@3 2@4 3@5"},
        {"#VERSION:0.6;#BPMS:0=60;#WARPS:1=2;" CHART("", FOUR), "0@0 2@1 3@2"},
        {"#BPMS:0=60,1=-60;#STOPS:2=-1;" CHART("", FOUR), "0@0 1@1 2@2 3@3"},
    };
    check_cases("a.SSC", cases, NF_COUNT(cases));
    read_output got = read_text("a.ssc", "#BPMS:0=200;" CHART("#LABELS:0=Start;", FOUR));
    assert_notes(&got.song.items[0].notes, "0@0 1@1 2@2 3@3");
    assert_contains(got.messages.items, "warning: #BPMS gives no tempo");
    read_output_free(&got);
}

TEST(details_come_from_the_chart_or_else_the_song)
{
    read_output got = read_cleanly(
        "a.ssc", "junk // #TITLE:no;\n#TITLE: 曲 #1\\; a\\\\b // aside\n;#TITLETRANSLIT:Kyoku\n"
                 "#SUBTITLE:Re:mix;#ARTIST:人;#ARTISTTRANSLIT:Hito;#CREDIT:all;#SAMPLESTART:1.5;"
                 "#MUSIC:..\\a.mp3;#BACKGROUND:art\\\\b.png;#PREVIEW:p.ogg;#GENRE:Pop;#BANNER:n."
                 "png;#BPMS:0=60;"
                 "#NOTEDATA:;#STEPSTYPE:lights-cabinet;#NOTES:1;"
                 "#NOTEDATA:;#STEPSTYPE:pump-double;#DIFFICULTY:heavy;#METER:9;#MUSIC:;#NOTES:1;"
                 "#NOTEDATA:;#STEPSTYPE:kb7-single;#CREDIT:me;#MUSIC:c.ogg;#NOTES:1;"
                 "#NOTES: dance-solo : you : ONI : 12 : 0,0 :1;");
    static const char *const first[NF_CHART_FIELDS] = {
        [NF_TITLE] = "曲 #1; a\\b",   [NF_TITLE_ALT] = "Kyoku",
        [NF_SUBTITLE] = "Re:mix",     [NF_ARTIST] = "人",
        [NF_ARTIST_ALT] = "Hito",     [NF_AUTHOR] = "all",
        [NF_DIFFICULTY] = "Hard",     [NF_LEVEL] = "9",
        [NF_AUDIO] = "..\\a.mp3",     [NF_BACKGROUND] = "art\\b.png",
        [NF_PREVIEW_AUDIO] = "p.ogg", [NF_GENRE] = "Pop",
        [NF_BANNER] = "n.png"};
    const nf_chart *charts = got.song.items;
    assert_int_equal(got.song.count, 3);
    for (int field = 0; field < NF_CHART_FIELDS; field++) {
        assert_string_equal(nf_chart_text(&charts[0], field), first[field] ? first[field] : "");
    }
    assert_true(charts[0].keys == 10 && charts[1].keys == 7 && charts[2].keys == 6);
    assert_true(charts[0].preview_us == 1500 * NF_MS && charts[0].mp3_start == NF_MP3_STEPMANIA);
    assert_string_equal(nf_chart_text(&charts[1], NF_AUDIO), "c.ogg");
    assert_string_equal(nf_chart_text(&charts[1], NF_AUTHOR), "me");
    assert_string_equal(nf_chart_text(&charts[2], NF_AUTHOR), "you");
    assert_string_equal(nf_chart_text(&charts[2], NF_DIFFICULTY), "Challenge");
    assert_string_equal(nf_chart_text(&charts[2], NF_LEVEL), "12");
    read_output_free(&got);
}

TEST(keysounds_become_cues)
{
    nf_text bytes = {0};
    nf_text_add(&bytes, SM("#KEYSOUNDS:unused.wav,,b.wav,\nc#.wav;",
                           "01[3]0[2]0\nK[2]1[1]1[9]M[2]\n0002[3]\n0003"));
    read_output got = read_bytes((nf_import){.name = "a.sm", .bytes = &bytes});
    const nf_chart *chart = got.song.items;
    assert_notes(&chart->notes, "1@0 1@1 2@1 mine3@1 hold3@2-3");
    assert_true(chart->sounds.count == 2 && chart->cues.count == 3);
    assert_string_equal(chart->sounds.items[0].file, "c#.wav");
    assert_string_equal(chart->sounds.items[1].file, "b.wav");
    static const int want[][2] = {{0, 1}, {1, NF_NO_LANE}, {0, 3}};
    for (size_t i = 0; i < NF_COUNT(want); i++) {
        const nf_cue *cue = &chart->cues.items[i];
        assert_int_equal(cue->at.us, i * NF_SECOND);
        assert_true((int)cue->sound == want[i][0] && cue->lane == want[i][1]);
    }
    read_output_free(&got);
    got = read_bytes((nf_import){.name = "a.sm", .bytes = &bytes, .without_cues = true});
    assert_int_equal(got.song.items[0].cues.count + got.song.items[0].sounds.count, 0);
    read_output_free(&got);
    free(bytes.items);
}

TEST(scrolling_follows_scrolls_speeds_and_signatures)
{
    // With the delay, beat 4 is at 5 s and beat 8 at 9 s.
    read_output got =
        read_cleanly("a.ssc", CHART("#BPMS:0=60,8=120;#DELAYS:4=1;#SCROLLS:0=1,1=0,2=-2;"
                                    "#SPEEDS:0=2=0=0,4=4=2=1,8=1=2=0;"
                                    "#TIMESIGNATURES:0=4=4,4=7=8;",
                                    "1,1,1,1"));
    const nf_chart *chart = got.song.items;
    const nf_scroll_group *group = chart->groups.items;
    assert_near(chart->scroll_bpm, 60, 0);
    assert_int_equal(chart->timing.meters.count, 1);
    assert_near(chart->timing.meters.items[0].value, 3.5, 0);
    static const double want[][3] = {{-1, -1, 2}, {2, 1, 2},   {4, -3, 2},
                                     {5, -3, 3},  {9, -11, 4}, {9.5, -13, 2.5}};
    nf_scroll scroll = nf_scroll_build(chart, group);
    for (size_t i = 0; i < NF_COUNT(want); i++) {
        assert_near(nf_scroll_at(&scroll, nf_us(want[i][0])), want[i][1], 1e-9);
        assert_near(nf_zoom_at(group, nf_us(want[i][0])), want[i][2], 1e-9);
    }
    free(scroll.items);
    read_output_free(&got);
    got = read_cleanly("a.sm", SM("#BPMS:0=100,4=150,8=1,9=100;", "1,1,1,1"));
    assert_near(got.song.items[0].scroll_bpm, 100, 0);
    read_output_free(&got);
}

typedef struct problem_case {
    const char *text;
    nf_read_result result;
    const char *messages, *notes;
} problem_case;

static void check_problems(const char *name, const problem_case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        read_output got = read_text(name, cases[i].text);
        assert_contains(got.messages.items, cases[i].messages);
        assert_int_equal(got.result, cases[i].result);
        if (cases[i].notes) {
            assert_notes(&got.song.items[0].notes, cases[i].notes);
        }
        read_output_free(&got);
    }
}

TEST(problems_are_named_with_their_place)
{
    static const problem_case cases[] = {
        {"", NF_READ_BROKEN, "1:1: error: this is not a simfile", NULL},
        {"#TITLE:a;", NF_READ_UNSUPPORTED, "error: the file has no charts", NULL},
        {"\n#NOTES:dance-couple:::::1;", NF_READ_UNSUPPORTED,
         "2:8: error: this chart's type is \"dance-c", NULL},
        {SM("#OFFSET:1e9;", "1"), NF_READ_OK, "1:20: warning: #OFFSET is past the limit", "0@0"},
        {SM("#STOPS:-1=1e9;", "1"), NF_READ_OK, "1:19: warning: #STOPS has more than 24", "0@0"},
        {SM("#BPMS:0=0.001;", "1,\n1"), NF_READ_OK, "4:1: warning: this note is past the limit",
         "0@0"},
        {SM("\n#NOTES:dance-single:1;", "1"), NF_READ_OK, "2:2: warning: this chart is left",
         "0@0"},
        {SM("#STOPS:0=1,\n  2;", "0,1"), NF_READ_OK, "2:3: warning: #STOPS has an entry", "0@5"},
        {SM("#OFFSET:soon;", "1"), NF_READ_OK, "warning: #OFFSET is not a number", "0@0"},
        {SM("#OFFSET:-1,5;", "1"), NF_READ_OK, "warning: #OFFSET is read only up to", "0@1"},
        {SM("", "2\n2\n3\n04"), NF_READ_OK, "3:1: warning: this hold has no tail", "hold0@1-2"},
        {SM("", "2\n1\n3\n0"), NF_READ_OK, "4:1: warning: this note overlaps", "hold0@0-2"},
        {SM("", "0{drunk}1"), NF_READ_OK, "3:2: warning: this cell is not", "2@0"},
        {"#BPMS:0=60;#NOTES:pump-double:::::1\n&01\n&001\n&0001\n&00001", NF_READ_OK,
         "5:1: warning: the notes of players after", "0@0 1@0 2@0 3@0"},
    };
    check_problems("a.sm", cases, NF_COUNT(cases));
}

static void repeat(nf_text *text, const char *part, size_t times)
{
    for (size_t i = 0; i < times; i++) {
        nf_text_add(text, part);
    }
}

TEST(limits_are_refused_by_name)
{
    static const struct {
        const char *start, *part;
        size_t times, charts;
        const char *messages;
    } cases[] = {
        {"#BPMS:0=9999;#NOTES:dance-single:::::", "1111,", 250001, 0, "notes than the limit"},
        {"#BPMS:0=60;", "", 0, 1001, "charts than the limit"},
        {"#BPMS:", "0=60,", 2000, 600, "timing changes than the limit"},
        {"#BPMS:0=60;#KEYSOUNDS:", "a.wav,", 20000, 600, "past the limit of 64 MiB"},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_text text = {0};
        nf_text_add(&text, cases[i].start);
        repeat(&text, cases[i].part, cases[i].times);
        repeat(&text, "\n#NOTES:dance-single:::::1;", cases[i].charts);
        read_output got = read_text("a.sm", text.items);
        assert_int_equal(got.result, NF_READ_BROKEN);
        assert_contains(got.messages.items, cases[i].messages);
        read_output_free(&got);
        free(text.items);
    }
}

static void assert_positive(const nf_beat_values *list)
{
    NF_EACH (const nf_beat_value, item, *list) {
        assert_true(isfinite(item->beat) && isfinite(item->value) && item->value > 0);
    }
}

static void assert_on_their_beats(const nf_chart *chart, const nf_notes *notes)
{
    NF_EACH (const nf_note, note, *notes) {
        assert_true(note->lane < chart->keys && note->source > 0);
        assert_int_equal(nf_note_is_long(note), note->end.us > note->start.us);
        assert_int_equal(note->start.us, nf_chart_at_beat(chart, note->start.beat).us);
        assert_int_equal(note->end.us, nf_chart_at_beat(chart, note->end.beat).us);
    }
}

static void assert_valid(const nf_chart *chart)
{
    const nf_timing *timing = &chart->timing;
    const nf_beat_values *lists[] = {&timing->bpms, &timing->stops, &timing->delays, &timing->warps,
                                     &timing->meters};
    for (size_t i = 0; i < NF_COUNT(lists); i++) {
        assert_positive(lists[i]);
    }
    assert_on_their_beats(chart, &chart->notes);
    assert_on_their_beats(chart, &chart->fakes);
    NF_EACH (const nf_cue, cue, chart->cues) {
        assert_true(cue->sound < chart->sounds.count && cue->lane < chart->keys);
    }
    nf_scroll scroll = nf_scroll_build(chart, chart->groups.items);
    NF_EACH (const nf_scroll_point, point, scroll) {
        assert_true(isfinite(point->position) && isfinite(point->factor));
        assert_true(isfinite(nf_zoom_at(chart->groups.items, point->us)));
    }
    free(scroll.items);
}

// Overwrites a few places, and now and then cuts off the end.
static nf_text damaged(const char *text, nf_random *random)
{
    static const char *const junk[] = {"#",     ":",    ";", ",", "=", "\\", "//", "\n",  "[",
                                       "]",     "{",    "-", "0", "2", "3",  "e9", "e99", "e-5",
                                       "e-300", "\xE3", "",  "<", "!", "|",  "&"};
    nf_text bytes = {0};
    nf_text_add(&bytes, text);
    for (int64_t left = nf_random_between(random, 1, 8); left > 0; left--) {
        const char *piece = junk[nf_random_next(random) % NF_COUNT(junk)];
        size_t size = NF_MAX(strlen(piece), 1);
        memcpy(bytes.items + nf_random_next(random) % (bytes.count - size + 1), piece, size);
    }
    if (nf_random_next(random) % 8 == 0) {
        bytes.count = nf_random_next(random) % bytes.count;
        bytes.items[bytes.count] = '\0';
    }
    return bytes;
}

TEST(corrupt_input_is_read_or_gives_an_error)
{
    static const char whole[] =
        SM("#OFFSET:-0.250;#BPMS:0.000=120.00,2.000=-90.000,3.000=200.00;#KEYSOUNDS:a,b;"
           "#STOPS:1.000=0.5000,5.000=-0.3000;#DELAYS:4.000=0.1000;#FAKES:6.000=1.0000;",
           "1[0]2M0\n0F04\nL300\nK[1]003,\n" FOUR ",2222\n3333")
            CHART("#BPMS:0.000=150.00;#WARPS:1.333=2.0000;#SCROLLS:1.000=-2.000;#STOPS:2.000=1.000;"
                  "#SPEEDS:1.000=2.0000=4.0000=0;#TIMESIGNATURES:0.000=3.000=4.000;",
                  FOUR ",2000\n3000");
    static const char dwi[] =
        DWI("#GAP:100.00;#FREEZE:4.000=250.00,9.000=-90.000;#CHANGEBPM:6.000=120.00;"
            "#DOUBLE:MANIAC:9:(4!42[864]):<B!B2>{0B}`44';",
            "<4020>7!408(64)");
    static const char *const names[] = {"a.sm", "a.ssc", "a.dwi"};
    nf_random random = {1};
    for (int round = 0; round < 30000; round++) {
        nf_text bytes = damaged(round % 3 == 2 ? dwi : whole, &random);
        read_output got = read_bytes((nf_import){.name = names[round % 3], .bytes = &bytes});
        assert_int_equal(got.result != NF_READ_OK, strstr(got.messages.items, "error: ") != NULL);
        for (size_t i = 0; got.result == NF_READ_OK && i < got.song.count; i++) {
            assert_valid(&got.song.items[i]);
        }
        read_output_free(&got);
        free(bytes.items);
    }
}

TEST(stepf2_cells_and_every_players_notes_are_read)
{
#define COOP(rows) "#BPMS:0=60;#NOTEDATA:;#STEPSTYPE:pump-double;#NOTES:\n" rows ";"
    static const char *const cases[][3] = {
        {SM("", "{1|n|0|0}{M|s|0|0}{2|v|0|0}1\n{0|n|0|0}0{3|h|0|0}{L|n|0|0}{1|n|0|0}"),
         "0@0 mine1@0 hold2@0-2 3@0 lift3@2"},
        {SM("", "{1|n|1|0}{4|n|1|0}{F|n|0|0}1\n03"), "3@0", "0@0 roll1@0-2 2@0"},
        {COOP("XYZ1\nxyz2\n3333\n000000000{Y|n|0|0}"),
         "0@0 1@0 2@0 3@0 hold0@1-2 hold1@1-2 hold2@1-2 hold3@1-2 9@3"},
        {COOP("2\n3\n,\n1\n&\n0\n01\n"), "hold0@0-2 1@2 0@4"},
        {SM("", "XYZ1"), "3@0"}, // One pad has no co-op.
    };
    check_cases("a.ssc", cases, NF_COUNT(cases));
}

TEST(a_chart_goes_by_its_own_name_where_its_slot_is_not_enough)
{
    read_output got = read_cleanly(
        "a.ssc",
        "#BPMS:0=60;" CHART("#DIFFICULTY:edit;#CHARTNAME:Stairs;#DESCRIPTION:me;", "1")
            CHART("#DIFFICULTY:Edit;#CHARTNAME:;#DESCRIPTION:Jumps;", "1")
                CHART("#DIFFICULTY:Edit;", "1") CHART("#DIFFICULTY:Hard;#CHARTNAME:First;", "1")
                    CHART("#DIFFICULTY:Hard;#CHARTNAME:Second;", "1")
                        CHART("#DIFFICULTY:Easy;#DESCRIPTION:me;",
                              "1") "#NOTES:dance-single:Old:Edit:1::1;");
    static const char *const want[] = {"Stairs", "Jumps", "Edit", "Hard", "Second", "Easy", "Old"};
    assert_int_equal(got.song.count, NF_COUNT(want));
    for (size_t i = 0; i < NF_COUNT(want); i++) {
        assert_string_equal(nf_chart_text(&got.song.items[i], NF_DIFFICULTY), want[i]);
    }
    read_output_free(&got);
}

TEST(pack_ini_is_read_as_itgmania_reads_it)
{
    static const struct {
        const char *text;
        int ms;
        const char *message;
    } cases[] = {
        {"[Group]\nVersion=1\nSyncOffset=ITG", 9, ""},
        {"\xEF\xBB\xBF[Group]\r\n SyncOffset = ITG \r\n; a=b\r\nVersion=2\r\n", 9, ""},
        {"[Group]\nVersion=1\nSyncOffset=NULL\n#SyncOffset=ITG", 0, ""},
        {"[Group]\nVersion=1\n[Other]\nSyncOffset=ITG", 0, ""},
        {"", 0, ""},
        {"[Group]\nSyncOffset=ITG", 0, "Pack.ini:2:12: warning: SyncOffset is ignored"},
        {"[Group]\nVersion=1\nSyncOffset=itg", 0, "must be ITG or NULL"},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        nf_problems problems = {0};
        nf_text bytes = {0};
        nf_text_add(&bytes, cases[i].text);
        assert_int_equal(nf_pack_ini_offset_us("Pack.ini", &bytes, &problems), cases[i].ms * NF_MS);
        nf_text messages = take_problems(&problems);
        assert_contains(messages.items, cases[i].message);
        assert_int_equal(messages.count > 0, *cases[i].message != '\0');
        free(messages.items);
        free(bytes.items);
    }
}

TEST(dwi_steps_become_notes)
{
    static const char *const cases[][3] = {
        {DWI("", "42 8\r\n// 44\n605"), "0@0 1@1 2@2 3@3"},
        {DWI("", "1379AB"), "0@0 1@0 1@1 3@1 0@2 2@2 2@3 3@3 1@4 2@4 0@5 3@5"},
        {DWI("", "(44)[004]{04000000}`000000400000'4"),
         "0@0 0@0.5 0@1.666667 0@2.125 0@3.25 0@3.5"},
        {DWI("", "(<1 6>8)2"), "0@0 1@0 3@0 2@0.5 1@1"},
        {DWI("", "<400000200000>8"), "0@0 1@0.25 2@0.5"},
        {DWI("", "7!4084"), "hold0@0-3 2@0 2@2"},
        {DWI("", "<B!B2>46"), "hold0@0-1 1@0 hold3@0-2"},
        {DWI("", "4!44!44"), "hold0@0-1 0@2"}, // A tail starts no hold.
        {"#BPM:30;#DOUBLE:BASIC:1:4!464:\n06!6B;", "hold0@0-2 3@1 hold7@1-2 4@2"},
        {"#BPM:30;#couple:BASIC:1:4:4;", "0@0 4@0"},
        {"#BPM:30;#SOLO:BASIC:1:4C28D6;", "0@0 1@1 2@2 3@3 4@4 5@5"},
        {"#BPM:30;#SOLO:BASIC:1:EFGHIJKLM;",
         "0@0 1@0 1@1 2@1 1@2 3@2 1@3 5@3 0@4 4@4 2@5 4@5 3@6 4@6 4@7 5@7 1@8 4@8"},
    };
    check_cases("a.dwi", cases, NF_COUNT(cases));
}

TEST(dwi_timing_is_in_quarter_beats_and_milliseconds)
{
    static const char *const cases[][3] = {
        {DWI("#GAP:-250.9;", "44"), "0@-0.25 0@0.75"},
        {DWI("#FREEZE:4=500;#FREEZE:2=250;", "4444"), "0@0 0@1 0@2.25 0@3.75"},
        {DWI("#CHANGEBPM:4=120;#BPMCHANGE:2=60;", "4444"), "0@0 0@1 0@1.5 0@1.75"},
        {"#CHANGEBPM:0=60;" DWI("", "44"), "0@0 0@0.5"},
        {DWI("#FREEZE:2=-1000;", "4286"), "0@0 2@1 3@2"},
    };
    check_cases("a.DWI", cases, NF_COUNT(cases));
}

TEST(dwi_details_have_no_escapes)
{
    read_output got = read_cleanly(
        "a.dwi", "#TITLE:A\\B (mix)\\;#ARTIST:Caf\xE9;#GENRE:Pop;#FILE:.\\a.mp3;#BPM:30;"
                 "#SAMPLESTART:1:02.5;#DOUBLE:ANOTHER:7:4:4;#COUPLE:ANOTHER:8:4:4;");
    const nf_chart *charts = got.song.items;
    static const char *const want[NF_CHART_FIELDS] = {
        [NF_TITLE] = "A\\B (mix)\\", [NF_ARTIST] = "Café",       [NF_GENRE] = "Pop",
        [NF_AUDIO] = ".\\a.mp3",     [NF_DIFFICULTY] = "Medium", [NF_LEVEL] = "7"};
    for (int field = 0; field < NF_CHART_FIELDS; field++) {
        assert_string_equal(nf_chart_text(&charts[0], field), want[field] ? want[field] : "");
    }
    assert_true(charts[0].preview_us == 62500 * NF_MS && charts[0].mp3_start == NF_MP3_STEPMANIA);
    assert_string_equal(nf_chart_text(&charts[1], NF_DIFFICULTY), "Couple Medium");
    read_output_free(&got);
    got = read_cleanly("a.dwi", DWI("#SAMPLESTART:1500;", "4"));
    assert_int_equal(got.song.items[0].preview_us, 1500 * NF_MS);
    read_output_free(&got);
}

TEST(a_dwi_mistake_costs_only_its_own_step_or_tag)
{
    static const problem_case cases[] = {
        {"", NF_READ_BROKEN, "1:1: error: this is not a DWI file", NULL},
        {"#TITLE:a;", NF_READ_UNSUPPORTED, "error: the file has no charts", NULL},
        {DWI("", "4é2"), NF_READ_OK, "2:18: warning: this is not a step", "0@0 1@2"},
        {DWI("", "E"), NF_READ_OK, "2:17: warning: this is not a step", "0@0"},
        {DWI("", "!42!"), NF_READ_OK, "2:17: warning: this is not a step", "0@0 1@1"},
        {DWI("", "24!4"), NF_READ_OK, "2:18: warning: this hold has no tail", "1@0"},
        {DWI("#SOLO:BASIC;", "4"), NF_READ_OK, "1:10: warning: this chart is left out", "0@0"},
        {DWI("#GAP:1e12;", "4"), NF_READ_OK, "warning: #GAP is past the limit", "0@0"},
        {DWI("#CHANGEBPM:0=-5;", "04"), NF_READ_OK, "warning: #CHANGEBPM has a tempo", "0@1"},
        {DWI("#FREEZE:7,0=500;", "04"), NF_READ_OK, "warning: #FREEZE has an entry", "0@1.5"},
        {DWI("#FREEZE:2=1e9;", "444"), NF_READ_OK, "2:19: warning: this note is past", "0@0 0@1"},
        {"#SINGLE:BASIC:1:04;", NF_READ_OK, "warning: #BPM gives no tempo", "0@0.5"},
    };
    check_problems("a.dwi", cases, NF_COUNT(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_become_notes),
        cmocka_unit_test(timing_tags_set_note_times),
        cmocka_unit_test(negative_bpms_and_stops_skip_notes),
        cmocka_unit_test(an_ssc_chart_has_all_of_its_own_timing_or_none),
        cmocka_unit_test(details_come_from_the_chart_or_else_the_song),
        cmocka_unit_test(keysounds_become_cues),
        cmocka_unit_test(scrolling_follows_scrolls_speeds_and_signatures),
        cmocka_unit_test(problems_are_named_with_their_place),
        cmocka_unit_test(limits_are_refused_by_name),
        cmocka_unit_test(corrupt_input_is_read_or_gives_an_error),
        cmocka_unit_test(stepf2_cells_and_every_players_notes_are_read),
        cmocka_unit_test(a_chart_goes_by_its_own_name_where_its_slot_is_not_enough),
        cmocka_unit_test(pack_ini_is_read_as_itgmania_reads_it),
        cmocka_unit_test(dwi_steps_become_notes),
        cmocka_unit_test(dwi_timing_is_in_quarter_beats_and_milliseconds),
        cmocka_unit_test(dwi_details_have_no_escapes),
        cmocka_unit_test(a_dwi_mistake_costs_only_its_own_step_or_tag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
