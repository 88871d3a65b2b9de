#include "support/sandbox.h"

#include "os/file.h"
#include "os/path.h"
#include "store/library/other_games.h"

// Each variable names a folder of the sandbox that is called after it.
static void use_own_folders(void)
{
    static const char *const variables[] = {"HOME", "LOCALAPPDATA", "APPDATA", "SystemDrive",
                                            "ProgramFiles(x86)"};
    for (size_t i = 0; i < NF_COUNT(variables); i++) {
        setenv(variables[i], keep(nf_path_resolve(variables[i])), 1);
    }
}

static void assert_found(const char *game, const char *folder)
{
    assert_true(nf_folder_create(folder, NULL));
    nf_game_folders found = nf_find_game_folders();
    int matches = 0;
    NF_EACH (const nf_game_folder, f, found) {
        matches += strcmp(f->game, game) == 0 && nf_path_is_same(f->path, folder);
    }
    nf_game_folders_free(&found);
    assert_int_equal(matches, 1);
}

TEST(the_usual_places_of_both_systems_are_found)
{
    use_own_folders();
    assert_found("osu!", "LOCALAPPDATA/osu!/Songs");
    assert_found("osu!", "HOME/.wine/drive_c/users/HOME/AppData/Local/osu!/Songs");
    assert_found("Etterna", "SystemDrive/Games/Etterna/Songs");
    assert_found("StepMania", "APPDATA/StepMania 5/Songs");
    assert_found("ITGmania", "APPDATA/ITGmania/Songs");
    assert_found("ITGmania", "HOME/.itgmania/Songs");
    assert_found("Quaver", "ProgramFiles(x86)/Steam/steamapps/common/Quaver/Songs");
}

TEST(quaver_is_found_in_any_of_steam_s_libraries)
{
    use_own_folders();
    const char *list = keep(nf_string_printf("'libraryfolders'\n{\n\t'0'\n\t{\n\t\t'path'\t\t'%s'"
                                             "\n\t}\n\t'1'\n\t{\n\t\t'path'\t\t'%s'\n",
                                             keep(nf_path_resolve("HOME/.steam/steam")),
                                             keep(nf_path_resolve("other disk"))));
    write_json("HOME/.steam/steam/steamapps/libraryfolders.vdf", list);
    assert_found("Quaver", "HOME/.steam/steam/steamapps/common/Quaver/Songs");
    assert_found("Quaver", "other disk/steamapps/common/Quaver/Songs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(the_usual_places_of_both_systems_are_found),
        sandboxed(quaver_is_found_in_any_of_steam_s_libraries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
