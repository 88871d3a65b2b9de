#include "store/skin_folder.h"

#include "os/file.h"
#include "os/path.h"
#include "store/bundle.h"

#define FILE_NAME "skin.json"
enum { MAX_SKIN_MIB = 4 };

static const char *const bundled[] = {NF_DEFAULT_SKIN, "circles", "arrows", "contrast", NULL};

static char *own_skins(void)
{
    char *home = nf_player_folder();
    char *folder = nf_path_join(home, "skins");
    free(home);
    return folder;
}

void nf_skin_list(nf_strings *out)
{
    for (const char *const *name = bundled; *name; name++) {
        NF_PUSH(*out, nf_string_copy(*name));
    }
    char *folder = own_skins();
    nf_strings names = {0};
    nf_folder_list(folder, &names, NULL);
    NF_EACH (char *, name, names) {
        char *path = nf_path_join(folder, *name);
        if (**name != '.' && nf_word_index(*name, bundled) < 0 &&
            nf_file_stat(path).kind == NF_FILE_FOLDER) {
            NF_PUSH(*out, nf_string_copy(*name));
        }
        free(path);
    }
    nf_strings_free(&names);
    free(folder);
}

bool nf_skin_folder_find(const char *name, nf_skin_folder *out, nf_problems *problems)
{
    const int known = nf_same_word(name, "default") || !*name ? 0 : nf_word_index(name, bundled);
    char *parent = known >= 0 ? nf_bundled_skins() : own_skins();
    char *within = nf_path_join(parent, known >= 0 ? bundled[known] : name);
    const bool is_path =
        known < 0 && (strchr(name, '/') || nf_file_stat(within).kind != NF_FILE_FOLDER);
    *out = (nf_skin_folder){nf_path_resolve(is_path ? name : within), NULL, known >= 0};
    out->file = nf_path_join(out->path, FILE_NAME);
    const bool found =
        known >= 0 || nf_file_stat(out->path).kind == NF_FILE_FOLDER ||
        nf_fail(problems, NULL,
                "there is no skin \"%s\"; there are bars, circles, arrows, contrast, and any in %s",
                name, parent);
    free(within);
    free(parent);
    return found;
}

void nf_skin_folder_free(nf_skin_folder *folder)
{
    free(folder->path);
    free(folder->file);
    *folder = (nf_skin_folder){0};
}

char *nf_skin_folder_reach(const nf_skin_folder *folder, const char *name)
{
    char *joined = nf_path_join(folder->path, name);
    char *path = nf_path_resolve(joined);
    // A path to nothing is not resolved, and must not tell what is or is not outside either.
    if (!nf_path_is_within(path, folder->path) || strstr(path, "/../")) {
        free(path);
        path = NULL;
    }
    free(joined);
    return path;
}

bool nf_skin_folder_read(const nf_skin_folder *folder, nf_text *json, nf_problems *problems)
{
    char *path = nf_skin_folder_reach(folder, nf_path_name(folder->file));
    const bool ok =
        path && nf_file_stat(path).kind != NF_FILE_OTHER
            ? nf_file_read(path, MAX_SKIN_MIB, json, problems)
            : nf_fail(problems, folder->file, "this is not a file in the skin's own folder");
    free(path);
    return ok;
}
