#include "files/skin_arrangement.h"

#include "os/file.h"
#include "os/path.h"

#include <stdlib.h>

#define FOLDER "arrangements"

static char *path_of(const char *id)
{
    char *name = nf_string_printf(FOLDER "/%s.json", id);
    char *path = nf_player_path(name);
    free(name);
    return path;
}

static bool read_file(const char *path, nf_arrangement *out, nf_problems *problems)
{
    nf_text bytes = {0};
    const bool ok = nf_file_stat(path).kind != NF_FILE_REGULAR ||
                    (nf_file_read(path, 1, &bytes, problems) &&
                     nf_arrangement_read(path, &bytes, out, problems));
    free(bytes.items);
    return ok;
}

nf_arrangement nf_arrangement_load(const char *id, nf_problems *problems)
{
    char *path = path_of(id);
    nf_problems found = {0};
    nf_arrangement arrangement = {0};
    read_file(path, &arrangement, &found);
    nf_problems_move_as_warnings(&found, problems);
    free(path);
    return arrangement;
}

bool nf_arrangement_save(const char *id, const nf_arrangement *arrangement, nf_problems *problems)
{
    char *folder = nf_player_path(FOLDER);
    char *path = path_of(id);
    char *aside =
        read_file(path, &(nf_arrangement){0}, NULL) ? NULL : nf_unused_name(path, "damaged");
    nf_text text = nf_arrangement_write(arrangement);
    const bool ok = nf_folder_create(folder, problems) &&
                    (!aside || nf_file_rename(path, aside, problems)) &&
                    nf_file_write(path, text.items, text.count, problems);
    free(text.items);
    free(aside);
    free(path);
    free(folder);
    return ok;
}
