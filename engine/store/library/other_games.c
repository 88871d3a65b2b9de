#include "store/library/other_games.h"

#include "os/file.h"
#include "os/path.h"

// From the home folder. Where there are two parts, the user's name goes between them.
static const struct {
    const char *game, *before, *after;
} usual[] = {
    {"osu!", ".local/share/osu-wine/osu!/Songs", NULL},
    {"osu!", ".wine/drive_c/users/", "/AppData/Local/osu!/Songs"},
    {"osu!", "Games/osu/drive_c/osu/Songs", NULL},
    {"osu!", "AppData/Local/osu!/Songs", NULL},
    {"osu!", "osu!/Songs", NULL},
    {"Etterna", ".etterna/Songs", NULL},
    {"Etterna", "Etterna/Songs", NULL},
    {"Etterna", "Games/Etterna/Songs", NULL},
    {"StepMania", ".stepmania-5.0/Songs", NULL},
    {"StepMania", ".stepmania-5.1/Songs", NULL},
    {"StepMania", ".stepmania-5.3/Songs", NULL},
    {"Project OutFox", ".project-outfox/Songs", NULL},
    {"ITGmania", ".itgmania/Songs", NULL},
    {"Quaver", ".local/share/Steam/steamapps/common/Quaver/Songs", NULL},
    {"Quaver", ".steam/steam/steamapps/common/Quaver/Songs", NULL},
    {"Quaver", ".var/app/com.valvesoftware.Steam/.local/share/Steam/steamapps/common/Quaver/Songs",
     NULL},
};

static bool is_listed(const nf_game_folders *folders, const char *path)
{
    NF_EACH (const nf_game_folder, folder, *folders) {
        if (strcmp(folder->path, path) == 0) {
            return true;
        }
    }
    return false;
}

nf_game_folders nf_find_game_folders(void)
{
    nf_game_folders folders = {0};
    const char *home = getenv("HOME");
    for (size_t i = 0; home && i < NF_COUNT(usual); i++) {
        const char *after = usual[i].after;
        char *guess = nf_string_printf("%s/%s%s%s", home, usual[i].before,
                                       after ? nf_path_name(home) : "", after ? after : "");
        char *path = nf_path_resolve(guess);
        if (nf_file_stat(path).kind == NF_FILE_FOLDER && !is_listed(&folders, path)) {
            NF_PUSH(folders, (nf_game_folder){usual[i].game, path});
        } else {
            free(path);
        }
        free(guess);
    }
    return folders;
}

void nf_game_folders_free(nf_game_folders *folders)
{
    NF_EACH (nf_game_folder, folder, *folders) {
        free(folder->path);
    }
    free(folders->items);
    *folders = (nf_game_folders){0};
}
