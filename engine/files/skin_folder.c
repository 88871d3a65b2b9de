#include "files/skin_folder.h"

#include "base/hash.h"
#include "files/archive.h"
#include "files/bundled_data.h"
#include "files/skin_detect.h"
#include "formats/osu_skin/translate.h"
#include "os/file.h"
#include "os/path.h"
#include "os/tree.h"

#define OWN_SKINS "skins"
#define LINK_EXTENSION "path" // Of a file there that holds the path of a skin elsewhere.

enum { MAX_SKIN_MIB = 4, MAX_ID_STEM = 64 };

static const char *const bundled[] = {NF_DEFAULT_SKIN, "circles", "arrows", "contrast", NULL};

static bool is_bundled(const char *name)
{
    return nf_word_index(name, bundled) >= 0;
}

// A folder that is not there now, such as one on a drive that is unplugged, is left out.
static void list_linked(const char *link, nf_strings *out)
{
    nf_text text = {0};
    if (nf_file_read(link, 1, &text, NULL) && text.count > 0) {
        char *path = nf_string_copy_bytes(text.items, text.count);
        path[strcspn(path, "\r\n")] = '\0';
        if (nf_path_root_length(path) > 0 && nf_file_stat(path).kind == NF_FILE_FOLDER) {
            NF_PUSH(*out, nf_string_copy(path));
        }
        free(path);
    }
    free(text.items);
}

void nf_skin_list(nf_strings *out)
{
    for (const char *const *name = bundled; *name; name++) {
        NF_PUSH(*out, nf_string_copy(*name));
    }
    char *folder = nf_player_path(OWN_SKINS);
    nf_strings names = {0};
    nf_folder_list(folder, &names, NULL);
    NF_EACH (char *, name, names) {
        char *path = nf_path_join(folder, *name);
        const nf_file_kind kind = **name == '.' ? NF_FILE_NONE : nf_file_stat(path).kind;
        if (kind == NF_FILE_FOLDER && !is_bundled(*name)) {
            NF_PUSH(*out, nf_string_copy(*name));
        } else if (kind == NF_FILE_REGULAR &&
                   strcmp(nf_path_extension(path), LINK_EXTENSION) == 0) {
            list_linked(path, out);
        }
        free(path);
    }
    nf_strings_free(&names);
    free(folder);
}

// ---- Finding

// The name of the file that describes the skin in a folder, or NULL. An osu! skin may have no
// skin.ini.
static char *skin_file_in(const char *folder)
{
    nf_strings names = {0};
    const char *json_file = NULL;
    const char *osu_file = NULL;
    nf_folder_list(folder, &names, NULL);
    NF_EACH (char *, name, names) {
        json_file = nf_equal_nocase(*name, NF_SKIN_FILE) ? *name : json_file;
        if (nf_equal_nocase(*name, NF_OSU_SKIN_FILE)) {
            osu_file = *name;
        } else if (!osu_file && nf_starts_with_nocase(*name, "mania-") &&
                   nf_has_media_extension(*name, NF_MEDIA_PICTURE)) {
            osu_file = NF_OSU_SKIN_FILE;
        }
    }
    char *found = json_file || osu_file ? nf_string_copy(json_file ? json_file : osu_file) : NULL;
    nf_strings_free(&names);
    return found;
}

// Skins are often zipped inside a folder of their own. If so, `folder` is changed to that one.
static char *find_skin_file(nf_skin_folder *folder)
{
    char *found = skin_file_in(folder->path);
    nf_strings names = {0};
    nf_folder_list(folder->path, &names, NULL);
    for (size_t i = 0; !found && i < names.count; i++) {
        char *inner =
            *names.items[i] != '.' ? nf_skin_folder_resolve(folder, names.items[i]) : NULL;
        found = inner ? skin_file_in(inner) : NULL;
        free(found ? folder->path : inner);
        folder->path = found ? inner : folder->path;
    }
    nf_strings_free(&names);
    return found ? found : nf_string_copy(NF_SKIN_FILE);
}

static bool unpack_to_temporary(const char *osk, nf_skin_folder *out, nf_problems *problems)
{
    out->scratch = nf_scratch_folder_create(problems);
    char *unpacked =
        out->scratch ? nf_archive_unpack(osk, out->scratch->path, NULL, problems) : NULL;
    const bool ok = unpacked != NULL;
    if (ok) {
        free(out->path);
        out->path = nf_path_resolve(unpacked);
    }
    free(unpacked);
    return ok;
}

// One of the player's own goes by its name, so that it keeps its id when their folder moves.
static char *id_of(const char *resolved)
{
    const char *name = nf_path_name(resolved);
    char *skins = nf_player_path(OWN_SKINS);
    char *listed = nf_path_join(skins, name);
    char *stem = nf_clean_file_name(name + strspn(name, "."), MAX_ID_STEM);
    const uint64_t hash =
        nf_hash_string(NF_HASH_START, nf_path_is_same(listed, resolved) ? name : resolved);
    char *id = nf_string_printf("%s-%08x", stem, (unsigned)(hash ^ hash >> 32));
    free(stem);
    free(listed);
    free(skins);
    return id;
}

bool nf_skin_folder_find(const char *name, nf_skin_folder *out, nf_problems *problems)
{
    const int known = nf_equal_nocase(name, "default") || !*name ? 0 : nf_word_index(name, bundled);
    char *parent = known >= 0 ? nf_bundled_skins() : nf_player_path(OWN_SKINS);
    char *within = nf_path_join(parent, known >= 0 ? bundled[known] : name);
    const bool is_path =
        known < 0 && (strchr(name, '/') || nf_file_stat(within).kind != NF_FILE_FOLDER);
    *out = (nf_skin_folder){.path = nf_path_resolve(is_path ? name : within),
                            .is_bundled = known >= 0};
    out->id = known >= 0 ? nf_string_copy(bundled[known]) : id_of(out->path);
    bool found = known >= 0 || nf_file_stat(out->path).kind == NF_FILE_FOLDER;
    if (!found && nf_is_osk(name)) {
        found = unpack_to_temporary(name, out, problems);
    } else if (!found) {
        nf_fail(problems, NULL,
                "there is no skin \"%s\"; there are bars, circles, arrows, contrast, and any in %s",
                name, parent);
    }
    char *skin_file = find_skin_file(out);
    out->file = nf_path_join(out->scratch ? name : out->path, skin_file);
    out->is_osu = nf_equal_nocase(skin_file, NF_OSU_SKIN_FILE);
    free(skin_file);
    free(within);
    free(parent);
    return found;
}

void nf_skin_folder_free(nf_skin_folder *folder)
{
    nf_scratch_folder_delete(folder->scratch);
    free(folder->path);
    free(folder->file);
    free(folder->id);
    *folder = (nf_skin_folder){0};
}

// ---- Reading

char *nf_skin_folder_resolve(const nf_skin_folder *folder, const char *name)
{
    char *joined = nf_path_join(folder->path, name);
    char *path = nf_path_resolve(joined);
    // A path to nothing is not resolved, so ".." is refused too: the result must not reveal which
    // files exist outside.
    if (!nf_path_is_within(path, folder->path) || strstr(path, "/../")) {
        free(path);
        path = NULL;
    }
    free(joined);
    return path;
}

typedef struct search {
    const nf_skin_folder *folder;
    nf_asset_paths *assets;
    nf_picture_opener *open_picture;
    void *context;
} search;

char *nf_skin_folder_find_media(const nf_skin_folder *folder, nf_asset_paths *assets,
                                const char *name, nf_media media)
{
    char *exact_path = nf_skin_folder_resolve(folder, name);
    char *found = exact_path ? nf_asset_paths_find(assets, name, media) : NULL;
    char *path = found ? nf_skin_folder_resolve(folder, found) : NULL;
    if (!path) {
        free(found);
        found = NULL;
    }
    free(path);
    free(exact_path);
    return found;
}

static nf_osu_picture find_picture(void *context, const char *name)
{
    const search *s = context;
    char *found = nf_skin_folder_find_media(s->folder, s->assets, name, NF_MEDIA_PICTURE);
    nf_osu_picture picture = {0};
    if (found) {
        nf_sprite_frame whole = {0};
        picture.file = nf_path_relative(found, s->folder->path);
        picture.refusal = s->open_picture(s->context, picture.file, &whole);
        picture.w = whole.w;
        picture.h = whole.h;
        picture.margins = whole.margins;
    }
    free(found);
    return picture;
}

static bool translate(search s, const char *path, nf_text *json, nf_problems *problems)
{
    const bool has_ini = nf_file_stat(path).kind != NF_FILE_NONE;
    char *in_folder = nf_path_join(s.folder->path, NF_OSU_SKIN_FILE);
    nf_text ini = {0};
    s.assets = nf_asset_paths_create(in_folder);
    const bool ok =
        (!has_ini || nf_file_read(path, MAX_SKIN_MIB, &ini, problems)) &&
        nf_osu_skin_translate(&(nf_osu_skin_import){s.folder->file, has_ini ? &ini : NULL,
                                                    find_picture, &s, problems},
                              json);
    nf_asset_paths_destroy(s.assets);
    free(ini.items);
    free(in_folder);
    return ok;
}

bool nf_skin_folder_read(const nf_skin_folder *folder, nf_picture_opener *open_picture,
                         void *context, nf_text *json, nf_problems *problems)
{
    char *path = nf_skin_folder_resolve(folder, nf_path_name(folder->file));
    bool ok;
    if (!path || nf_file_stat(path).kind == NF_FILE_OTHER) {
        ok = nf_fail(problems, folder->file, "this is not a file in the skin's own folder");
    } else if (folder->is_osu) {
        ok = translate((search){folder, NULL, open_picture, context}, path, json, problems);
    } else if (nf_file_stat(path).kind == NF_FILE_NONE) {
        ok =
            nf_fail(problems, folder->file, "there is no such file, nor an osu! skin in its place");
    } else {
        ok = nf_file_read(path, MAX_SKIN_MIB, json, problems);
    }
    free(path);
    return ok;
}

// ---- Installing

char *nf_skin_install(const char *path, nf_progress *progress, nf_problems *problems)
{
    char *skins = nf_player_path(OWN_SKINS);
    char *folder = nf_is_osk(path)
                       ? nf_archive_unpack_with_progress(path, skins, progress, problems)
                       : nf_path_resolve(path);
    char *listed = folder ? nf_path_join(skins, nf_path_name(folder)) : NULL;
    char *resolved = listed ? nf_path_resolve(listed) : NULL;
    if (resolved && (nf_is_osk(path) || strcmp(resolved, folder) == 0) &&
        !is_bundled(nf_path_name(listed))) {
        free(folder);
        folder = nf_string_copy(nf_path_name(listed));
    }
    free(resolved);
    free(listed);
    free(skins);
    return folder;
}

void nf_skin_keep_listed(const char *name, nf_problems *problems)
{
    if (nf_path_root_length(name) == 0 || nf_file_stat(name).kind != NF_FILE_FOLDER) {
        return;
    }
    char *skins = nf_player_path(OWN_SKINS);
    char *id = id_of(name);
    char *link = nf_string_printf("%s/%s." LINK_EXTENSION, skins, id);
    char *line = nf_string_printf("%s\n", name);
    if (nf_file_stat(link).kind == NF_FILE_NONE && nf_folder_create(skins, problems)) {
        nf_file_write(link, line, strlen(line), problems);
    }
    free(line);
    free(link);
    free(id);
    free(skins);
}

void nf_skin_uninstall(const char *name)
{
    char *skins = nf_player_path(OWN_SKINS);
    char *folder = nf_path_join(skins, nf_path_name(name));
    nf_tree_delete(folder);
    free(folder);
    free(skins);
}
