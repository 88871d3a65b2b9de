#include "files/pack_offset.h"

#include "formats/formats.h"
#include "formats/stepmania/pack_ini.h"
#include "os/file.h"
#include "os/path.h"

enum { MAX_PACK_INI_MIB = 1 };

// It tries the usual spellings, because listing a pack for each of its songs would be quadratic.
static char *find_pack_ini(const char *chart_path)
{
    static const char *const names[] = {"Pack.ini", "pack.ini", "PACK.INI", "Pack.INI"};
    char *folder = nf_path_folder(chart_path);
    char *song_folder = nf_path_resolve(folder);
    char *pack_folder = nf_path_folder(song_folder);
    char *path = NULL;
    for (size_t i = 0; i < NF_COUNT(names) && !path; i++) {
        path = nf_path_join(pack_folder, names[i]);
        if (nf_file_stat(path).kind != NF_FILE_REGULAR) {
            free(path);
            path = NULL;
        }
    }
    free(pack_folder);
    free(song_folder);
    free(folder);
    return path;
}

int64_t nf_pack_offset_us(const char *chart_path, nf_problems *problems)
{
    const bool is_simfile = nf_format_for(chart_path)->path_scope == NF_SONG_LIBRARY;
    char *path = is_simfile ? find_pack_ini(chart_path) : NULL;
    nf_text bytes = {0};
    int64_t offset_us = 0;
    if (path && nf_file_read(path, MAX_PACK_INI_MIB, &bytes, NULL)) {
        offset_us = nf_pack_ini_offset_us(path, &bytes, problems);
    } else if (path) {
        nf_warn(problems, path, "this cannot be read, so the pack's notes may be 9 ms early");
    }
    free(bytes.items);
    free(path);
    return offset_us;
}
