// A chart's video in each format: reading it, and what writing keeps.
#include "support/testing.h"

#include "formats/formats.h"
#include "formats/json/write.h"
#include "formats/osu/write.h"
#include "formats/stepmania/write.h"

#define JSON(video)                                                                                \
    "{'audio': 'a', 'bpm': 120, 'notes': [{'beat': 1, 'lane': 0}], 'video': " video "}"
#define OSU(events)                                                                                \
    "osu file format v14\n[General]\nMode: 3\n[Difficulty]\nCircleSize:4\n[Events]\n" events       \
    "\n[TimingPoints]\n0,500,4,1,0,100,1,0\n[HitObjects]\n64,192,1000,1,0\n"
#define SSC(changes, own)                                                                          \
    "#VERSION:0.83;#OFFSET:1;#BPMS:0=120;#BGCHANGES:" changes                                      \
    ";#NOTEDATA:;#STEPSTYPE:dance-single;" own "#NOTES:1000\n;"

static nf_song read_song(const char *name, const char *text, bool is_scan, nf_problems *problems)
{
    nf_text bytes = json_text(text);
    nf_song song = {0};
    const nf_import import = {name, &bytes, .without_cues = is_scan, .problems = problems};
    assert_int_equal(nf_format_of(name)->read(&import, &song), NF_READ_OK);
    free(bytes.items);
    return song;
}

// Each change is "layer@seconds=file", and then any rate and end.
static void assert_changes(const char *name, const char *text, const char *want)
{
    nf_song song = read_song(name, text, false, NULL);
    const nf_video *video = &song.items[0].video;
    nf_text got = {0};
    nf_text_add(&got, "");
    NF_EACH (const nf_video_change, change, video->changes) {
        nf_text_printf(&got, "%s%s@%g=%s", got.count ? " " : "",
                       nf_video_layer_names[change->layer], nf_seconds(change->at.us),
                       nf_video_file_name(video, change));
        if (change->rate != 1 || change->end != NF_VIDEO_HIDES) {
            nf_text_printf(&got, "*%g,%s", change->rate, nf_video_end_names[change->end]);
        }
    }
    assert_string_equal(got.items, want);
    free(got.items);
    nf_song_free(&song);
}

// It is also kept by our own format, left out by a scan, and no part of the hash.
static void assert_video(const char *name, const char *text, const char *want)
{
    assert_changes(name, text, want);
    nf_song song = read_song(name, text, false, NULL);
    nf_song scanned = read_song(name, text, true, NULL);
    nf_text saved = nf_json_chart_write(&song);
    assert_changes("saved.json", saved.items, want);
    assert_int_equal(scanned.items[0].video.changes.count, 0);
    assert_true(nf_chart_hash(&scanned.items[0]) == nf_chart_hash(&song.items[0]));
    free(saved.items);
    nf_song_free(&scanned);
    nf_song_free(&song);
}

TEST(our_own_is_a_name_or_a_list)
{
    assert_video("c.json", JSON("'v.mp4'"), "background@0=v.mp4");
    assert_video("c.json", JSON("''"), "");
    assert_video("c.json",
                 JSON("[{'beat': 4, 'file': 'm.png', 'layer': 'miss'}, {'time': 9, 'file': ''},"
                      " {'file': 'v.mp4', 'rate': 0.5, 'end': 'loop'}]"),
                 "background@0=v.mp4*0.5,loop background@9= miss@2=m.png");
}

TEST(a_video_of_another_shape_is_a_warning_and_is_kept)
{
    static const char *const others[] = {JSON("7"), JSON("{'url': 'x'}"), JSON("[{'url': 'x'}]"),
                                         JSON("['x']")};
    for (size_t i = 0; i < NF_COUNT(others); i++) {
        nf_problems problems = {0};
        nf_song song = read_song("c.json", others[i], false, &problems);
        nf_text messages = take_problems(&problems);
        nf_text saved = nf_json_chart_write(&song);
        assert_contains(messages.items, "warning: \"video\" is ignored");
        assert_contains(saved.items, "\"video\": ");
        free(saved.items);
        free(messages.items);
        nf_song_free(&song);
    }
    assert_changes("c.json",
                   JSON("[{'file': 'a.mp4', 'time': 'soon'}, {'file': 'b.mp4', 'rate': 0}]"),
                   "background@0=b.mp4");
}

TEST(our_video_and_one_of_another_shape_can_share_a_file)
{
    assert_video("c.json", JSON("{'url': 'x'}, 'charts': [{'video': 'v.mp4'}]"),
                 "background@0=v.mp4");
    assert_video("c.json", JSON("'v.mp4', 'charts': [{'video': 7}, {}, {'video': 'w.mp4'}]"), "");
}

TEST(osu_has_one_video_with_a_start)
{
    assert_video("c.osu", OSU("Video,-250,'a, b.avi'\nVideo,0,'second.avi'"),
                 "background@-0.25=a, b.avi");
    assert_video("c.osu", OSU("1,1500,v.flv"), "background@1.5=v.flv");
}

TEST(stepmania_changes_have_beats_rates_and_loops)
{
    assert_video("c.ssc",
                 SSC("0=a.avi=1.000=0=0=1,\n4=b, c.mpg=0.5=0=0=0,8=-random-=1,"
                     "10=d.mp4=1=0=0=1=StretchNoLoop===1,1,1,1=,12=e.png,-2=f.avi,"
                     "99999=-nosongbg-=1.000=0=0=0 // A flag.\n",
                     ""),
                 "background@-2=f.avi*1,loop background@-1=a.avi*1,loop "
                 "background@1=b, c.mpg*0.5,stay background@3= background@4=d.mp4*1,stay "
                 "background@5=e.png");
    assert_video("c.ssc", SSC("0=scripts=1,4=default.lua=1", ""), "");
    assert_video("c.ssc", SSC("4=a.png", "#OFFSET:0;#BPMS:0=60;"), "background@1=a.png");
}

TEST(bms_and_bmson_have_three_layers)
{
    assert_video("c.bms",
                 "#BPM 60\n#BMP00 miss.bmp\n#BMP01 a.bmp\n#BMPzz v.mpg\n#00004:01ZZ\n#00107:0103\n"
                 "#00206:01\n#00011:01\n",
                 "bga@0=a.bmp bga@2=v.mpg*1,stay overlay@4=a.bmp overlay@6= miss@0=miss.bmp "
                 "miss@8=a.bmp");
    assert_video("c.bmson",
                 "{'info': {'init_bpm': 60}, 'sound_channels': [{'notes': [{'x': 1, 'y': 0}]}],"
                 " 'bga': {'bga_header': [{'id': 9, 'name': 'v.mp4'}, {'id': 2, 'name': 'a.png'}],"
                 " 'bga_events': [{'y': 240, 'id': 9}], 'layer_events': [{'y': 0, 'id': 2}],"
                 " 'poor_events': [{'y': 480, 'id': 2}, {'y': 720, 'id': 5}]}}",
                 "bga@1=v.mp4*1,stay overlay@0=a.png miss@2=a.png miss@3=");
}

static void assert_exported(nf_chart_writer *write, const char *want, size_t loss_count)
{
    nf_song song = read_song("c.json",
                             JSON("[{'time': 0.25, 'file': 'v.mp4', 'rate': 2, 'end': 'loop'},"
                                  " {'beat': 8, 'file': ''}, {'file': 'a.png', 'layer': 'bga'}]"),
                             false, NULL);
    nf_export out = {0};
    write(&song, &out);
    assert_changes(out.files.items[0].name, out.files.items[0].text.items, want);
    size_t losses = 0;
    NF_EACH (const nf_loss, loss, out.losses) {
        losses += strstr(loss->what, "BGA") || strstr(loss->what, "video");
    }
    assert_int_equal(losses, loss_count);
    nf_export_free(&out);
    nf_song_free(&song);
}

TEST(an_export_keeps_what_its_game_can_show_and_counts_the_rest)
{
    assert_exported(nf_osu_write, "background@0.25=v.mp4", 3);
    assert_exported(nf_stepmania_write, "background@0.25=v.mp4*2,loop background@4=", 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_own_is_a_name_or_a_list),
        cmocka_unit_test(a_video_of_another_shape_is_a_warning_and_is_kept),
        cmocka_unit_test(our_video_and_one_of_another_shape_can_share_a_file),
        cmocka_unit_test(osu_has_one_video_with_a_start),
        cmocka_unit_test(stepmania_changes_have_beats_rates_and_loops),
        cmocka_unit_test(bms_and_bmson_have_three_layers),
        cmocka_unit_test(an_export_keeps_what_its_game_can_show_and_counts_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
