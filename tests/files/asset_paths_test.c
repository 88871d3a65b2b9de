#include "support/sandbox.h"

#include "files/asset_paths.h"

static const char *found(const char *chart, const char *name)
{
    nf_asset_paths *assets = nf_asset_paths_create(chart);
    char *path = nf_asset_paths_music(assets, name);
    nf_asset_paths_destroy(assets);
    return path ? keep(path) : "nothing";
}

TEST(names_are_found_as_windows_would)
{
    static const char *const files[] = {"s/Sub Dir/Kick.OGG", "s/ÉTÉ.mp3",   "s/both.wav",
                                        "s/both.ogg",         "s/v1.5.flac", "s/Case.ogg",
                                        "s/case.ogg"};
    static const char *const cases[][2] = {{"sub dir\\kick.ogg", "s/Sub Dir/Kick.OGG"},
                                           {".\\SUB DIR//kick.wav", "s/./Sub Dir/./Kick.OGG"},
                                           {"e\u0301té.MP3", "s/ÉTÉ.mp3"},
                                           {"both.wav", "s/both.wav"},
                                           {"both", "s/both.ogg"},
                                           {"v1.5", "s/v1.5.flac"},
                                           {"Case.ogg", "s/Case.ogg"},
                                           {"Sub Dir", "nothing"},
                                           {"", "nothing"},
                                           {"other.ogg", "nothing"}};
    for (size_t i = 0; i < NF_COUNT(files); i++) {
        write_bytes(files[i], "", 0);
    }
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        assert_string_equal(found("s/a.osu", cases[i][0]), cases[i][1]);
    }
}

TEST(each_format_limits_where_its_files_may_be)
{
    write_bytes("out.ogg", "", 0);
    write_bytes("songs/pack/shared.ogg", "", 0);
    write_bytes("songs/pack/one/z/x", "", 0);
    const char *absolute = keep(realpath("out.ogg", NULL));
    assert_string_equal(found("songs/pack/one/a.bms", "..\\shared.ogg"), "nothing");
    assert_string_equal(found("songs/pack/one/a.osu", "z/../../shared.ogg"), "nothing");
    assert_string_equal(found("songs/pack/one/a.qua", absolute), "nothing");
    assert_string_equal(found("songs/pack/one/a.sm", "../shared.ogg"),
                        "songs/pack/one/../shared.ogg");
    assert_string_equal(found("songs/pack/one/a.sm", "../../../out.ogg"), "nothing");
    assert_string_not_equal(found("songs/pack/one/a.json", "../../../out.ogg"), "nothing");
    assert_string_not_equal(found("songs/pack/one/a.json", absolute), "nothing");
    write_bytes("songs/pack/one/any.mp3", "", 0);
    assert_string_equal(found("songs/pack/one/a.ssc", "gone.ogg"), "songs/pack/one/any.mp3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(names_are_found_as_windows_would),
        sandboxed(each_format_limits_where_its_files_may_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
