#include "support/sandbox.h"

#include "files/asset_paths.h"
#include "os/file.h"
#include "os/path.h"
#include "os/win32/wide.h"

TEST(a_root_is_a_drive_or_a_share)
{
    static const struct {
        const char *path, *folder, *name;
    } cases[] = {
        {"C:\\a\\b.sm", "C:\\a", "b.sm"},
        {"c:/a", "c:/", "a"},
        {"C:\\", "C:\\", ""},
        {"a\\b/c", "a\\b", "c"},
        {"a:b", ".", "a:b"},
        {"\\a", "\\", "a"},
        {"\\\\nas\\songs\\a", "\\\\nas\\songs\\", "a"},
        {"//nas/songs", "//nas/songs", ""},
        {"\\\\?\\C:\\a", "\\\\?\\C:\\", "a"},
        {"\\\\?\\UNC\\nas\\songs\\a", "\\\\?\\UNC\\nas\\songs\\", "a"},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        assert_string_equal(keep(nf_path_folder(cases[i].path)), cases[i].folder);
        assert_string_equal(nf_path_name(cases[i].path), cases[i].name);
    }
    assert_string_equal(keep(nf_path_join("a", "D:\\b")), "D:\\b");
    assert_string_equal(keep(nf_path_join("C:\\", "b")), "C:\\b");
}

// These only turn text into text, so no server is asked.
TEST(paths_go_to_windows_in_their_long_form_and_come_back)
{
    static const struct {
        const char *path, *native, *back;
    } cases[] = {
        {"C:/a/./b/../曲", "\\\\?\\C:\\a\\曲", "C:/a/曲"},
        {"//nas/songs/a", "\\\\?\\UNC\\nas\\songs\\a", "//nas/songs/a"},
        {"\\\\?\\C:\\a/b", "\\\\?\\C:\\a\\b", "C:/a/b"},
        {"C:/CON/a:b.", "\\\\?\\C:\\\uF043ON\\a\uF03Ab\uF02E", "C:/CON/a:b."},
        {"C:/console/com10", "\\\\?\\C:\\console\\com10", "C:/console/com10"},
    };
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        assert_string_equal(keep(nf_path_native(cases[i].path)), cases[i].native);
        wchar_t *wide = nf_wide(cases[i].native);
        assert_string_equal(keep(nf_narrow_path(wide)), cases[i].back);
        free(wide);
    }
}

TEST(there_is_no_relative_way_between_drives)
{
    assert_string_equal(keep(nf_path_relative("C:/a/b", "C:/c")), "../a/b");
    assert_string_equal(keep(nf_path_relative("D:/a/b", "C:/a")), "D:/a/b");
    assert_string_equal(keep(nf_path_relative("//nas/s/a", "//nas/s/b")), "../a");
    assert_true(nf_path_is_within("C:/a", "C:/") && !nf_path_is_within("C:/ab", "C:/a"));
}

TEST(one_file_is_the_same_however_it_is_spelt)
{
    write_bytes("Pack/Song.sm", "1", 1);
    assert_true(nf_path_is_same("Pack/Song.sm", ".\\PACK\\song.SM"));
    assert_true(nf_file_has_other_case("Pack/song.sm") && !nf_file_has_other_case("Pack/Song.sm"));
}

TEST(a_chart_may_name_a_drive_but_not_a_server)
{
    write_bytes("music/a.ogg", "1", 1);
    const char *music = keep(nf_path_resolve("music/a.ogg"));
    nf_asset_paths *assets = nf_asset_paths_create("song/c.json");
    assert_string_equal(keep(nf_asset_paths_find(assets, music, NF_MEDIA_AUDIO)), music);
    assert_false(nf_asset_paths_allow(assets, "//nas/songs/a.ogg"));
    nf_asset_paths_destroy(assets);
}

TEST(data_goes_under_appdata)
{
    unsetenv("NOTEFALL_HOME");
    setenv("APPDATA", "C:\\Users\\太郎\\AppData\\Roaming", 1);
    assert_string_equal(keep(nf_player_folder()), "C:/Users/太郎/AppData/Roaming/Notefall");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(a_root_is_a_drive_or_a_share),
        sandboxed(paths_go_to_windows_in_their_long_form_and_come_back),
        sandboxed(there_is_no_relative_way_between_drives),
        sandboxed(one_file_is_the_same_however_it_is_spelt),
        sandboxed(a_chart_may_name_a_drive_but_not_a_server),
        sandboxed(data_goes_under_appdata),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
