// `notefall publish`, and song folders.
#include "support/sandbox.h"
#include "support/sound.h"
#include "support/sprite_sheet.h"

#include "audio/decoder.h"
#include "files/archive.h"
#include "files/song_file.h"
#include "os/file.h"
#include "os/tree.h"

// Two difficulties of 40 s, the harder first, over clicks in a WAV file.
static void write_song(const char *details)
{
    assert_true(nf_folder_create("song", NULL));
    write_clicks((click_track){"song/tune.wav", WAV_16, 44100, 1, 3, 1, 9});
    write_sliding_sheet("song/art.png");
    write_json(
        "song/s.json",
        keep(nf_string_printf(
            "{%s, 'audio': 'tune.wav', 'bpm': 120, 'offset': 1, 'charts': ["
            "{'difficulty': 'Zenith', 'notes': [{'beat': 0, 'lane': 0}, {'beat': 80, 'lane': 1}]},"
            "{'difficulty': 'Easy', 'author': 'Guest', 'notes': [{'beat': 0, 'lane': 3}, {'beat': "
            "80, 'lane': 2}]}]}",
            details)));
}

#define DETAILS                                                                                    \
    "'title': 'Caf\u00e9: Noir?', 'artist': 'Duo', 'author': 'Ren', 'tags': 'jazz,  "              \
    "instrumental', "                                                                              \
    "'source': 'A Film',"                                                                          \
    "'genre': 'Jazz', 'banner': 'art.png', 'background': 'art.png', 'preview': 1.5, "              \
    "'preview_length': 9,"                                                                         \
    "'osu_hp': 7.25, 'kiai': [{'beat': 0, 'length': 8}], 'bookmarks': [{'beat': 4}, {'time': 9}]"

static const char *publish(const char *game)
{
    const result r = notefall("publish", "song/s.json", "--for", game, "--out", "out", "--force");
    assert_int_equal(r.status, 0);
    return r.err;
}

static nf_song_file opened(const char *path)
{
    nf_song_file file;
    assert_true(nf_song_file_open(path, (nf_read_options){0}, &file, NULL));
    return file;
}

static const char *unpacked(const char *archive, const char *name)
{
    return keep(
        nf_string_printf("%s/%s", keep(nf_archive_unpack(archive, "unpacked", NULL, NULL)), name));
}

static double loudest_second(const char *path)
{
    nf_decoder *decoder = nf_decoder_open(path, NF_MP3_GAPLESS, NULL, NULL);
    assert_non_null(decoder);
    double energy = 0;
    double moment = 0;
    nf_frame frame;
    for (int i = 0; nf_decoder_read(decoder, &frame, 1) == 1; i++) {
        energy += frame.left * frame.left;
        moment += frame.left * frame.left * (double)i / nf_decoder_rate(decoder);
    }
    nf_decoder_close(decoder);
    return moment / energy;
}

TEST(an_osz_has_the_names_and_fields_that_osu_asks_for)
{
    write_song(DETAILS);
    assert_contains(publish("osu"), "preview lengths are left out");
    const char *archive = "out/Duo - Cafe_ Noir_.osz";
    const char *map = contents(unpacked(archive, "Duo - Cafe Noir (Ren) [Guest's Easy].osu"));
    assert_contains(map, "AudioFilename: tune.ogg\r\nAudioLeadIn: 0\r\nPreviewTime: 1500\r\n");
    assert_contains(map, "Title:Cafe: Noir?\r\nTitleUnicode:Caf\u00e9: Noir?\r\n");
    assert_contains(map, "Creator:Ren\r\nVersion:Guest's Easy\r\nSource:A Film\r\n"
                         "Tags:jazz instrumental Guest Jazz\r\nBeatmapID:0\r\nBeatmapSetID:-1\r\n");
    assert_contains(map, "HPDrainRate:7.3\r\n");
    assert_contains(map, "Bookmarks: 3000,9000\r\n");
    // Kiai may not be switched on by the first tempo.
    assert_contains(map, "[TimingPoints]\r\n1000,500,4,1,0,100,1,0\r\n1000,-100,4,1,0,100,0,1\r\n");
    assert_near(loudest_second(unpacked(archive, "tune.ogg")), 1, 0.0001);
    assert_false(exists(unpacked(archive, "tune.wav")));

    nf_song_file file = opened(archive);
    assert_string_equal(file.song.items[0].text[NF_DIFFICULTY], "Zenith"); // Not by file name.
    assert_int_equal(file.song.items[1].bookmarks.items[1].us, 9 * NF_SECOND);
    nf_song_file_close(&file);
}

TEST(what_osu_would_not_rank_is_a_warning)
{
    write_song("'title': '\u591c', 'scroll': [{'time': 0.2, 'speed': 2}]");
    const char *warnings = publish("osu");
    assert_contains(warnings,
                    "the title needs a spelling in plain Latin letters, in \"title_alt\"");
    assert_contains(warnings, "the song needs its artist");
    assert_contains(warnings, "needs a background picture");
    assert_contains(warnings, "the tags must name");
    assert_null(strstr(warnings, "must last"));
    const char *map = contents(unpacked("out/\u591c.osz", "\u591c (Guest) [Easy].osu"));
    assert_contains(map, "PreviewTime: 16400\r\n");
    assert_contains(map, "[TimingPoints]\r\n-1000,500,4,1,0,100,1,0\r\n200,-50,");
}

TEST(a_stepmania_folder_stands_alone_and_can_be_published_again)
{
    write_song(DETAILS);
    const char *warnings = publish("stepmania");
    static const char *const losses[] = {"tags", "sources", "kiai times", "bookmarks"};
    for (size_t i = 0; i < NF_COUNT(losses); i++) {
        assert_contains(warnings, keep(nf_string_printf("%s are left out", losses[i])));
    }
    assert_int_equal(
        notefall("publish", "song/s.json", "--for", "stepmania", "--out", "out").status, 1);
    publish("stepmania");
    nf_tree_delete("song");
    nf_strings names = {0};
    assert_true(nf_folder_list("out/Caf\u00e9_ Noir_", &names, NULL));
    assert_int_equal(names.count, 3);
    nf_strings_free(&names);
    const char *simfile = contents("out/Caf\u00e9_ Noir_/Caf\u00e9_ Noir_.ssc");
    assert_contains(simfile, "#GENRE:Jazz;\n#BANNER:art.png;\n");
    assert_contains(simfile, "#MUSIC:tune.ogg;\n#SAMPLESTART:1.5;\n#SAMPLELENGTH:9.0;\n");
    nf_song_file file = opened("out/Caf\u00e9_ Noir_");
    assert_int_equal(file.song.items[0].preview_length_us, 9 * NF_SECOND);
    nf_song_file_close(&file);
}

TEST(a_package_loses_nothing_and_installs)
{
    write_song(DETAILS ", '$replaces': '/somewhere/private.osu'");
    assert_string_equal(publish("notefall"), "");
    const char *package = "out/Duo - Caf\u00e9_ Noir_.nfz";
    assert_string_equal(notefall("inspect", package, "--json").out,
                        notefall("inspect", "song/s.json", "--json").out);
    const char *chart = contents(unpacked(package, "song.json"));
    assert_contains(chart, "\"audio\": \"tune.wav\"");
    assert_contains(chart, "{\"beat\": 4},\n    {\"time\": 9}");
    assert_null(strstr(chart, "private"));
    nf_tree_delete("song");
    assert_int_equal(notefall("library", "add", package).status, 0);
    assert_contains(notefall("library", "search", "noir film").out, "Zenith");
}

TEST(a_song_without_its_music_is_not_published)
{
    write_song(DETAILS);
    nf_tree_delete("song/tune.wav");
    const result r = notefall("publish", "song/s.json", "--for", "notefall");
    assert_int_equal(r.status, 1);
    assert_contains(r.err, "the audio file \"tune.wav\" was not found");
    assert_int_equal(notefall("publish", "song/s.json", "--for", "quaver").status, 2);
}

TEST(a_folder_of_maps_is_one_song)
{
    write_song(DETAILS);
    publish("osu");
    const char *folder = unpacked("out/Duo - Cafe_ Noir_.osz", "");
    const char *whole = keep(nf_string_printf("%s/whole.json", folder));
    assert_int_equal(notefall("convert", folder, whole).status, 0);
    assert_int_equal(notefall("convert", folder, whole, "--force").status, 0);
    nf_song_file file = opened(whole);
    assert_int_equal(file.song.count, 2);
    nf_song_file_close(&file);
    assert_contains(notefall("inspect", "unpacked").err, "no chart file in this folder itself");
}

TEST(a_simfile_is_not_replaced_by_way_of_its_folder)
{
    write_song("'title': 'Tune'");
    publish("stepmania");
    const result r =
        notefall("publish", "out/Tune", "--for", "stepmania", "--out", "out", "--force");
    assert_int_equal(r.status, 1);
    assert_contains(r.err, "this is the file being converted");
    assert_int_equal(notefall("convert", "out/Tune", "out/Tune/Tune.ssc", "--force").status, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(an_osz_has_the_names_and_fields_that_osu_asks_for),
        sandboxed(what_osu_would_not_rank_is_a_warning),
        sandboxed(a_stepmania_folder_stands_alone_and_can_be_published_again),
        sandboxed(a_package_loses_nothing_and_installs),
        sandboxed(a_song_without_its_music_is_not_published),
        sandboxed(a_folder_of_maps_is_one_song),
        sandboxed(a_simfile_is_not_replaced_by_way_of_its_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
