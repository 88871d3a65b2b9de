#include "files/skin_detect.h"

#include "files/json_kind.h"
#include "formats/formats.h"
#include "os/file.h"
#include "os/path.h"

bool nf_is_osk(const char *path)
{
    return nf_equal_nocase(nf_path_extension(path), "osk") &&
           nf_file_stat(path).kind == NF_FILE_REGULAR;
}

bool nf_is_skin_file(const char *path)
{
    const bool is_ours = nf_equal_nocase(nf_path_name(path), NF_SKIN_FILE);
    if ((!is_ours && !nf_equal_nocase(nf_path_name(path), NF_OSU_SKIN_FILE)) ||
        nf_file_stat(path).kind != NF_FILE_REGULAR) {
        return false;
    }
    return !is_ours || nf_json_file_kind(path, NF_MAX_CHART_MIB) != NF_JSON_CHART;
}

// A folder with a chart in it is a song, even if it has a skin.ini.
static bool is_skin_folder(const char *folder, bool may_be_wrapped)
{
    nf_strings names = {0};
    bool has_skin = false;
    bool has_chart = false;
    nf_folder_list(folder, &names, NULL);
    NF_EACH (char *, name, names) {
        char *path = nf_path_join(folder, *name);
        if (nf_is_skin_file(path) ||
            (may_be_wrapped && names.count == 1 && is_skin_folder(path, false))) {
            has_skin = true;
        } else {
            // Skins hold JSON of other kinds: osu! stores its layouts as JSON.
            has_chart |= nf_format_of(path) && !nf_equal_nocase(nf_path_extension(path), "json");
        }
        free(path);
    }
    nf_strings_free(&names);
    return has_skin && !has_chart;
}

bool nf_is_skin(const char *path)
{
    return nf_is_osk(path) || nf_is_skin_file(path) || is_skin_folder(path, true);
}

char *nf_skin_name_for(const char *path)
{
    char *named = nf_is_skin_file(path) ? nf_path_folder(path) : nf_string_copy(path);
    char *whole = nf_path_resolve(named);
    free(named);
    return whole;
}
