#include "store/profile/named_profiles.h"

#include "os/file.h"
#include "os/path.h"

#include <stdlib.h>

char *nf_named_profile_folder(const char *home, const char *name)
{
    return nf_string_printf("%s/profiles/%s", home, name);
}

void nf_named_profiles_list(const char *home, nf_strings *out)
{
    char *parent = nf_path_join(home, "profiles");
    nf_strings names = {0};
    nf_folder_list(parent, &names, NULL);
    NF_EACH (char *, name, names) {
        char *folder = nf_named_profile_folder(home, *name);
        if (**name != '.' && nf_file_stat(folder).kind == NF_FILE_FOLDER) {
            NF_PUSH(*out, nf_string_copy(*name));
        }
        free(folder);
    }
    nf_strings_free(&names);
    free(parent);
}

// Case is ignored, as some file systems ignore it.
static bool has_room_for(const char *home, const char *name, nf_problems *problems)
{
    nf_strings names = {0};
    nf_named_profiles_list(home, &names);
    bool ok = names.count < NF_MAX_PROFILES ||
              nf_fail(problems, NULL, "there can be %d profiles at most", NF_MAX_PROFILES);
    NF_EACH (char *, other, names) {
        if (nf_equal_nocase(*other, name)) {
            ok = nf_fail(problems, NULL, "there is a profile called %s already", *other);
        }
    }
    nf_strings_free(&names);
    return ok;
}

char *nf_named_profile_create(const char *home, const char *typed, nf_problems *problems)
{
    if (!typed[strspn(typed, ". ")]) {
        nf_fail(problems, NULL, "a name needs more than dots and spaces");
        return NULL;
    }
    char *name = nf_file_name_from(typed);
    char *folder = nf_named_profile_folder(home, name);
    const bool fits =
        strlen(name) <= NF_MAX_PROFILE_NAME ||
        nf_fail(problems, NULL, "a name can be %d bytes long at most", NF_MAX_PROFILE_NAME);
    if (!fits || !has_room_for(home, name, problems) || !nf_folder_create(folder, problems)) {
        free(name);
        name = NULL;
    }
    free(folder);
    return name;
}
