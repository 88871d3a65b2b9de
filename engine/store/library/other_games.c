#include "store/library/other_games.h"

#include "os/file.h"
#include "os/path.h"
#include "os/process.h"

// A place below the folder that an environment variable names. A system has only its own variables.
typedef struct place {
    const char *game, *variable, *path;
} place;

static const place usual[] = {
    {"osu!", "HOME", ".local/share/osu-wine/osu!/Songs"},
    {"osu!", "HOME", "Games/osu/drive_c/osu/Songs"},
    {"osu!", "HOME", "AppData/Local/osu!/Songs"},
    {"osu!", "HOME", "osu!/Songs"},
    {"osu!", "LOCALAPPDATA", "osu!/Songs"},
    {"osu!", "ProgramFiles(x86)", "osu!/Songs"},
    {"Etterna", "HOME", ".etterna/Songs"},
    {"Etterna", "HOME", "Etterna/Songs"},
    {"Etterna", "HOME", "Games/Etterna/Songs"},
    {"Etterna", "SystemDrive", "Games/Etterna/Songs"},
    {"StepMania", "HOME", ".stepmania-5.0/Songs"},
    {"StepMania", "HOME", ".stepmania-5.1/Songs"},
    {"StepMania", "HOME", ".stepmania-5.3/Songs"},
    {"StepMania", "APPDATA", "StepMania 5/Songs"},
    {"StepMania", "APPDATA", "StepMania 5.1/Songs"},
    {"StepMania", "SystemDrive", "Games/StepMania 5/Songs"},
    {"StepMania", "SystemDrive", "Games/StepMania 5.1/Songs"},
    {"StepMania", "ProgramFiles(x86)", "StepMania/Songs"},
    {"StepMania", "ProgramFiles(x86)", "StepMania 5/Songs"},
    {"Project OutFox", "HOME", ".project-outfox/Songs"},
    {"Project OutFox", "APPDATA", "Project OutFox/Songs"},
    {"Project OutFox", "SystemDrive", "Games/Project OutFox/Songs"},
    {"ITGmania", "HOME", ".itgmania/Songs"},
    {"ITGmania", "APPDATA", "ITGmania/Songs"},
    {"ITGmania", "SystemDrive", "Games/ITGmania/Songs"},
};

static const place steam_folders[] = {
    {NULL, "HOME", ".local/share/Steam"},
    {NULL, "HOME", ".steam/steam"},
    {NULL, "HOME", ".var/app/com.valvesoftware.Steam/.local/share/Steam"},
    {NULL, "ProgramFiles(x86)", "Steam"},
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

// Frees `guess`, which may be NULL.
static void add_if_there(nf_game_folders *folders, const char *game, char *guess)
{
    char *path = guess ? nf_path_resolve(guess) : NULL;
    if (path && nf_file_stat(path).kind == NF_FILE_FOLDER && !is_listed(folders, path)) {
        NF_PUSH(*folders, (nf_game_folder){game, path});
    } else {
        free(path);
    }
    free(guess);
}

// NULL if the variable is not set.
static char *path_of(place where)
{
    char *base = nf_environment(where.variable);
    char *path = base ? nf_path_join(base, where.path) : NULL;
    free(base);
    return path;
}

static char *osu_under_wine(void)
{
    char *home = nf_environment("HOME");
    char *path = home ? nf_string_printf("%s/.wine/drive_c/users/%s/AppData/Local/osu!/Songs", home,
                                         nf_path_name(home))
                      : NULL;
    free(home);
    return path;
}

// Wherever it was installed, the command that opens its files is "PROGRAM" "%1".
static char *osu_by_its_command(const char *key)
{
    char *command = nf_registry_text(key, "");
    char *path = NULL;
    if (command && *command == '"') {
        command[1 + strcspn(command + 1, "\"")] = '\0';
        char *folder = nf_path_folder(command + 1);
        path = nf_path_join(folder, "Songs");
        free(folder);
    }
    free(command);
    return path;
}

// Steam lists its libraries on other drives in lines such as "path" "D:\\Games". Frees `steam`.
static void add_quaver(nf_game_folders *folders, char *steam)
{
    static const char songs[] = "steamapps/common/Quaver/Songs";
    static const char key[] = "\"path\"";
    if (!steam) {
        return;
    }
    add_if_there(folders, "Quaver", nf_path_join(steam, songs));
    char *list_path = nf_path_join(steam, "steamapps/libraryfolders.vdf");
    nf_text list = {0};
    nf_file_read(list_path, 1, &list, NULL);
    for (const char *at = list.items; at && (at = strstr(at, key));) {
        at = nf_skip_spaces(at + strlen(key));
        if (*at == '"') {
            char *library = nf_string_copy_bytes(at + 1, strcspn(at + 1, "\""));
            add_if_there(folders, "Quaver", nf_path_join(library, songs));
            free(library);
        }
    }
    free(list.items);
    free(list_path);
    free(steam);
}

nf_game_folders nf_find_game_folders(void)
{
    nf_game_folders folders = {0};
    add_if_there(&folders, "osu!",
                 osu_by_its_command("Software\\Classes\\osustable.File.osz\\shell\\open\\command"));
    add_if_there(&folders, "osu!",
                 osu_by_its_command("Software\\Classes\\osu!\\shell\\open\\command"));
    add_if_there(&folders, "osu!", osu_under_wine());
    for (size_t i = 0; i < NF_COUNT(usual); i++) {
        add_if_there(&folders, usual[i].game, path_of(usual[i]));
    }
    add_quaver(&folders, nf_registry_text("Software\\Valve\\Steam", "SteamPath"));
    for (size_t i = 0; i < NF_COUNT(steam_folders); i++) {
        add_quaver(&folders, path_of(steam_folders[i]));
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
