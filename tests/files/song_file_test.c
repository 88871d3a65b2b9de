#include "support/sandbox.h"

#include "files/song_file.h"

#include <unistd.h>

static nf_song read_song(const char *path)
{
    nf_song song;
    assert_int_equal(nf_song_read(path, (nf_read_options){0}, &song, NULL), NF_READ_OK);
    return song;
}

static void assert_first_note(const char *path, int ms, int implied_ms)
{
    nf_song song = read_song(path);
    assert_int_equal(song.items[0].notes.items[0].start.us, ms * NF_MS);
    assert_int_equal(song.items[0].implied_offset_us, implied_ms * NF_MS);
    nf_song_free(&song);
}

TEST(a_packs_ini_moves_its_simfiles_and_nothing_else)
{
    static const char sm[] = "#OFFSET:-1;#BPMS:0=60;#NOTES:dance-single:::::1;";
    write_json("Pack/pack.ini", "[Group]\nVersion=1\nSyncOffset=ITG\n");
    write_json("Pack/A/a.sm", sm);
    write_json("Pack/B/a.dwi", "#GAP:1000;#BPM:60;#SINGLE:BASIC:1:4;");
    write_json("Pack/C/a.json", "{'audio': 'a', 'notes': [{'time': 1, 'lane': 0}]}");
    write_json("Pack/D/Deeper/a.sm", sm);
    assert_first_note("Pack/A/a.sm", 1009, 9);
    assert_first_note("Pack/B/a.dwi", 1009, 9);
    assert_first_note("Pack/C/a.json", 1000, 0);
    assert_first_note("Pack/D/Deeper/a.sm", 1000, 0);
    assert_int_equal(chdir("Pack/A"), 0);
    assert_first_note("a.sm", 1009, 9);
    assert_int_equal(chdir("../.."), 0);
}

TEST(a_simfiles_chart_is_chosen_by_its_slot_and_then_by_its_name)
{
    write_json("a.ssc",
               "#NOTES:dance-single:Hard:Edit:::1;#NOTES:dance-single:Jumps:Edit:::1;"
               "#NOTEDATA:;#STEPSTYPE:dance-single;#DIFFICULTY:Hard;#CHARTNAME:Wild;#NOTES:1;");
    static const struct {
        const char *choice;
        int index;
    } cases[] = {{"edit", 0}, {"Hard", 2}, {"JUMPS", 1}, {"Wild", 2}, {"2", 1}, {"Easy", -1}};
    nf_song song = read_song("a.ssc");
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        assert_int_equal(nf_song_choose(&song, "a.ssc", cases[i].choice, NULL), cases[i].index);
    }
    nf_song_free(&song);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_packs_ini_moves_its_simfiles_and_nothing_else),
        sandboxed(a_simfiles_chart_is_chosen_by_its_slot_and_then_by_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
