// The public song API: opening files and archives, reading charts, and errors.
#include "notefall/notefall.h"
#include "os/path.h"
#include "support/sandbox.h"

#include <locale.h>
#include <zip.h>

#define SM "#TITLE:Steps;#MUSIC:Song.MP3;#BPMS:0=120;#NOTES:dance-single::Hard:9::0100\n0000\n;"

static void assert_note(const notefall_chart *chart, int index, notefall_note want)
{
    notefall_note got;
    assert_true(notefall_chart_note(chart, index, &got));
    assert_memory_equal(&got, &want, sizeof got);
}

TEST(a_song_gives_its_charts_and_their_notes)
{
    write_bytes("a.ogg", "", 0);
    write_json("c.json", "{'artist': 'Me', 'audio': 'a.ogg', 'titel': 1, 'charts': ["
                         "{'difficulty': 'Easy', 'notes': [{'time': 1, 'lane': 0}]},"
                         "{'keys': 7, 'audio': 'gone.ogg', 'notes': ["
                         "{'time': 3, 'lane': 1, 'type': 'mine'},"
                         "{'time': 1.5, 'lane': 6, 'length': 0.25}]}]}");
    notefall_error *error = (notefall_error *)&error;
    notefall_song *song = notefall_song_open("c.json", &error);
    assert_null(error);
    assert_contains(notefall_song_warnings(song), "c.json:1:36: warning: ");
    assert_int_equal(notefall_song_chart_count(song), 2);
    assert_true(!notefall_song_chart(song, -1) && !notefall_song_chart(song, 2));

    const notefall_chart *chart = notefall_song_chart(song, 0);
    assert_string_equal(notefall_chart_title(chart), "c");
    assert_string_equal(notefall_chart_artist(chart), "Me");
    assert_string_equal(notefall_chart_difficulty(chart), "Easy");
    assert_string_equal(notefall_chart_audio_path(chart), keep(nf_path_resolve("a.ogg")));

    chart = notefall_song_chart(song, 1);
    assert_null(notefall_chart_audio_path(chart));
    assert_int_equal(notefall_chart_lane_count(chart), 7);
    assert_int_equal(notefall_chart_note_count(chart), 2);
    assert_note(chart, 0, (notefall_note){1500000, 1750000, 6, NOTEFALL_NOTE_HOLD});
    assert_note(chart, 1, (notefall_note){3000000, 3000000, 1, NOTEFALL_NOTE_MINE});
    notefall_note note;
    assert_false(notefall_chart_note(chart, -1, &note) || notefall_chart_note(chart, 2, &note));
    notefall_song_close(song);
}

TEST(unpacked_audio_lasts_until_the_song_is_closed)
{
    zip_t *zip = zip_open("pack.zip", ZIP_CREATE, NULL);
    zip_file_add(zip, "s/a.sm", zip_source_buffer(zip, SM, strlen(SM), 0), 0);
    zip_file_add(zip, "s/song.mp3", zip_source_buffer(zip, "x", 1, 0), 0);
    assert_int_equal(zip_close(zip), 0);
    notefall_song *song = notefall_song_open("pack.zip", NULL);
    assert_non_null(song);
    const notefall_chart *chart = notefall_song_chart(song, 0);
    assert_string_equal(notefall_chart_title(chart), "Steps");
    assert_note(chart, 0, (notefall_note){0, 0, 1, NOTEFALL_NOTE_TAP});
    const char *audio = keep(nf_string_copy(notefall_chart_audio_path(chart)));
    assert_string_equal(contents(audio), "x");
    notefall_song_close(song);
    assert_false(exists(audio) || exists("home"));
}

TEST(a_chart_reports_which_mp3_decoder_it_was_timed_against)
{
    static const struct {
        const char *path, *text;
        notefall_mp3_start want;
    } cases[] = {
        {"a.sm", SM, NOTEFALL_MP3_STEPMANIA},
        {"a.json", "{'audio': 'a.mp3', 'notes': []}", NOTEFALL_MP3_GAPLESS},
        {"b.json", "{'audio': 'a.mp3', 'mp3_start': 'stepmania', 'notes': []}",
         NOTEFALL_MP3_STEPMANIA},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        write_json(cases[i].path, cases[i].text);
        notefall_song *song = notefall_song_open(cases[i].path, NULL);
        assert_non_null(song);
        assert_int_equal(notefall_chart_mp3_start(notefall_song_chart(song, 0)), cases[i].want);
        notefall_song_close(song);
    }
}

TEST(an_error_has_its_file_line_column_and_cause)
{
    write_json("c.json", "{'titel': 1, 'audio': 'a.ogg',\n'notes': [{'time': 1, 'lane': 4}]}");
    notefall_error *error;
    assert_null(notefall_song_open("c.json", &error));
    assert_contains(notefall_error_message(error), "lane 4 does not exist");
    assert_string_equal(notefall_error_file(error), "c.json");
    assert_int_equal(notefall_error_line(error), 2);
    assert_int_equal(notefall_error_column(error), 23);
    notefall_error_free(error);
    notefall_error_free(NULL);
    notefall_song_close(NULL);
}

TEST(every_failure_to_open_gives_an_error_message)
{
    static const char *const paths[] = {NULL,      "",      ".",     "gone.json", "x.json",
                                        "x.osu",   "x.sm",  "x.ssc", "x.qua",     "x.bms",
                                        "x.bmson", "x.zip", "x.ogg", "taiko.osu"};
    const char taiko[] = "osu file format v14\n[General]\nMode: 1\n";
    write_bytes("taiko.osu", taiko, strlen(taiko));
    for (size_t i = 0; i < NF_COUNT(paths); i++) {
        if (paths[i] && *paths[i] == 'x') {
            write_bytes(paths[i], "junk", 4);
        }
        notefall_error *error;
        assert_null(notefall_song_open(paths[i], NULL));
        assert_null(notefall_song_open(paths[i], &error));
        assert_true(*notefall_error_message(error));
        assert_int_equal(notefall_error_file(error) == NULL, i < 2);
        notefall_error_free(error);
    }
}

// Builds a locale with a decimal comma, since the system may have none installed.
static void use_decimal_comma(void)
{
    nf_text map = {0};
    nf_text_add(&map, "<code_set_name> ANSI_X3.4-1968\n<escape_char> /\nCHARMAP\n");
    for (int c = 0; c < 128; c++) {
        nf_text_printf(&map, "<U%04X> /x%02x\n", c, c);
    }
    nf_text_add(&map, "END CHARMAP\n");
    write_bytes("map", keep(map.items), map.count);
    write_json("rules", "LC_NUMERIC\ndecimal_point ','\nthousands_sep ''\ngrouping -1\n"
                        "END LC_NUMERIC\n");
    run("localedef", "-c", "-f", "./map", "-i", "./rules", "./comma");
    setenv("LOCPATH", keep(nf_path_resolve(".")), 1);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
}

TEST(the_locale_has_no_effect_and_is_left_alone)
{
    use_decimal_comma();
    write_json("c.json", "{'audio': 'a.ogg', 'notes': [{'time': 1.25, 'lane': 0}]}");
    notefall_song *song = notefall_song_open("c.json", NULL);
    assert_note(notefall_song_chart(song, 0), 0,
                (notefall_note){1250000, 1250000, 0, NOTEFALL_NOTE_TAP});
    notefall_error *error;
    assert_null(notefall_play_create(notefall_song_chart(song, 0), NULL, 2.5, &error));
    assert_string_equal(notefall_error_message(error), "the rate must be from 0.5 to 2, not 2.5");
    assert_string_equal(keep(nf_string_printf("%.1f", 2.5)), "2,5");
    setlocale(LC_NUMERIC, "C");
    notefall_error_free(error);
    notefall_song_close(song);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_song_gives_its_charts_and_their_notes),
        sandboxed(unpacked_audio_lasts_until_the_song_is_closed),
        sandboxed(a_chart_reports_which_mp3_decoder_it_was_timed_against),
        sandboxed(an_error_has_its_file_line_column_and_cause),
        sandboxed(every_failure_to_open_gives_an_error_message),
        sandboxed(the_locale_has_no_effect_and_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
