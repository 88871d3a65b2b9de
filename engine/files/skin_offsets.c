#include "files/skin_offsets.h"

#include "files/bundled_data.h"
#include "formats/skin/offsets.h"
#include "os/file.h"
#include "os/path.h"

typedef struct target {
    const nf_skin_folder *skin;
    char *sheet_path; // Resolved.
} target;

static bool is_target_sheet(void *context, const char *image)
{
    const target *to = context;
    char *path = nf_skin_folder_resolve(to->skin, image);
    const bool same = path && strcmp(path, to->sheet_path) == 0;
    free(path);
    return same;
}

static bool check_writable(const nf_skin_folder *folder, nf_problems *problems)
{
    char *bundle = nf_bundled_skins();
    char *resolved = nf_path_resolve(bundle);
    const char *reason = NULL;
    if (folder->is_bundled || nf_path_is_within(folder->path, resolved)) {
        reason =
            "a bundled skin is never changed; copy its folder under another name, and steady that";
    } else if (folder->is_osu) {
        reason = "this is an osu! skin, which has no skin.json to hold offsets";
    } else if (folder->scratch) {
        reason = "this skin is in an archive; unpack it first";
    }
    free(resolved);
    free(bundle);
    return !reason || nf_fail(problems, folder->file, "%s", reason);
}

int nf_skin_save_offsets(const nf_skin_folder *skin, const char *sheet_path,
                         const nf_sprite_sheet *sheet, const nf_steady_rows *rows,
                         nf_problems *problems)
{
    target to = {skin, nf_path_resolve(sheet_path)};
    nf_text before = {0};
    nf_text after = {0};
    int sprites = 0;
    if (check_writable(skin, problems) &&
        nf_skin_folder_read(skin, NULL, NULL, &before, problems)) {
        sprites = nf_skin_set_offsets(
            &(nf_skin_offsets_spec){skin->file, &before, is_target_sheet, &to, sheet, rows}, &after,
            problems);
    }
    const bool ok = sprites > 0 && nf_file_write(skin->file, after.items, after.count, problems);
    free(after.items);
    free(before.items);
    free(to.sheet_path);
    return ok ? sprites : 0;
}
