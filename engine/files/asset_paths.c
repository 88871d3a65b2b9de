#include "files/asset_paths.h"

#include "base/fold.h"
#include "base/string_map.h"
#include "os/file.h"
#include "os/path.h"

static const char *const audio_extensions[] = {"ogg", "wav", "flac", "mp3", "opus",
                                               "oga", "m4a", "aac",  NULL};
static const char *const *const extensions[] = {[NF_MEDIA_AUDIO] = audio_extensions,
                                                [NF_MEDIA_PICTURE] = nf_picture_extensions,
                                                [NF_MEDIA_VIDEO] = nf_video_extensions};

typedef struct entry {
    char *folded, *name;
} entry;

typedef struct listing {
    NF_ARRAY(entry) entries;    // In order of `folded`.
    const char *first_audio;    // Or NULL.
    nf_string_map by_extension; // In lower case, to the first entry that has it.
} listing;

struct nf_asset_paths {
    char *folder;
    nf_path_scope path_scope;
    NF_ARRAY(listing) listings;
    nf_string_map by_folder; // To its listing.
};

nf_media nf_media_of_layer_file(const char *name)
{
    return nf_is_picture_name(name) || !strchr(name, '.') ? NF_MEDIA_PICTURE : NF_MEDIA_VIDEO;
}

bool nf_has_media_extension(const char *path, nf_media media)
{
    return nf_word_index(nf_path_extension(path), extensions[media]) >= 0;
}

nf_asset_paths *nf_asset_paths_create(const char *chart_path)
{
    nf_asset_paths *assets = NF_NEW(nf_asset_paths);
    nf_asset_paths_set_chart(assets, chart_path);
    return assets;
}

static void clear_listings(nf_asset_paths *assets)
{
    NF_EACH (listing, l, assets->listings) {
        NF_EACH (entry, e, l->entries) {
            free(e->folded);
            free(e->name);
        }
        free(l->entries.items);
        nf_string_map_free(&l->by_extension);
    }
    assets->listings.count = 0;
    nf_string_map_free(&assets->by_folder);
}

void nf_asset_paths_set_chart(nf_asset_paths *assets, const char *chart_path)
{
    enum { MAX_KEPT_LISTINGS = 1024 };
    char *folder = nf_path_folder(chart_path);
    if (assets->listings.count > MAX_KEPT_LISTINGS && strcmp(folder, assets->folder) != 0) {
        clear_listings(assets);
    }
    free(assets->folder);
    assets->folder = folder;
    assets->path_scope = nf_format_for(chart_path)->path_scope;
}

void nf_asset_paths_destroy(nf_asset_paths *assets)
{
    clear_listings(assets);
    free(assets->listings.items);
    free(assets->folder);
    free(assets);
}

static int by_folded_name(const void *a, const void *b)
{
    return strcmp(((const entry *)a)->folded, ((const entry *)b)->folded);
}

// Hidden files are passed over: macOS leaves one named "._NAME" beside each.
static void index_extensions(listing *l)
{
    for (size_t i = 0; i < l->entries.count; i++) {
        const entry *e = &l->entries.items[i];
        if (*e->name == '.') {
            continue;
        }
        nf_string_map_add(&l->by_extension, nf_path_extension(e->folded), i);
        if (!l->first_audio && nf_has_media_extension(e->name, NF_MEDIA_AUDIO)) {
            l->first_audio = e->name;
        }
    }
}

static const listing *list_folder(nf_asset_paths *assets, const char *folder)
{
    if (!nf_string_map_add(&assets->by_folder, folder, assets->listings.count)) {
        return &assets->listings.items[*nf_string_map_find(&assets->by_folder, folder)];
    }
    listing fresh = {0};
    nf_strings names = {0};
    nf_folder_list(folder, &names, NULL);
    NF_EACH (char *, name, names) {
        NF_PUSH(fresh.entries, (entry){nf_fold_name(*name), *name});
    }
    NF_SORT(fresh.entries, by_folded_name);
    index_extensions(&fresh);
    NF_PUSH(assets->listings, fresh);
    free(names.items);
    return &NF_LAST(assets->listings);
}

static char *path_if_of_kind(const char *folder, const char *name, nf_file_kind kind)
{
    char *path = nf_path_join(folder, name);
    if (nf_file_stat(path).kind != kind || nf_file_has_other_case(path)) {
        free(path);
        return NULL;
    }
    return path;
}

// The path of one name in one folder, if it is of this kind. The exact spelling comes first, and
// an archive's entry of that spelling may have been unpacked under its twin name.
static char *look_up(nf_asset_paths *assets, const char *folder, const char *name,
                     nf_file_kind kind)
{
    char *twin = nf_twin_name(name);
    char *path = path_if_of_kind(folder, twin, kind);
    free(twin);
    path = path ? path : path_if_of_kind(folder, name, kind);
    if (path) {
        return path;
    }
    const listing *l = list_folder(assets, folder);
    entry key = {nf_fold_name(name), NULL};
    size_t rank = NF_UPPER_BOUND(l->entries, &key, by_folded_name);
    bool found = rank > 0 && by_folded_name(&l->entries.items[rank - 1], &key) == 0;
    free(key.folded);
    return found ? path_if_of_kind(folder, l->entries.items[rank - 1].name, kind) : NULL;
}

static char *look_up_media(nf_asset_paths *assets, const char *folder, const char *name,
                           nf_media media)
{
    char *path = look_up(assets, folder, name, NF_FILE_REGULAR);
    char *stem = nf_path_stem(name);
    const char *const stems[] = {stem, name}; // A name with no extension may yet hold a dot.
    for (size_t i = 0; i < NF_COUNT(stems); i++) {
        for (const char *const *extension = extensions[media]; !path && *extension; extension++) {
            char *other = nf_string_printf("%s.%s", stems[i], *extension);
            path = look_up(assets, folder, other, NF_FILE_REGULAR);
            free(other);
        }
    }
    free(stem);
    return path;
}

// Windows would offer the player's credentials to any server that a chart named.
static bool is_on_another_server(const nf_asset_paths *assets, const char *name)
{
    if (name[0] != '/' || nf_path_root_length(name) == 1) {
        return false;
    }
    char *own = nf_path_resolve(assets->folder);
    const bool is_another = !nf_path_has_same_root(name, own);
    free(own);
    return is_another;
}

bool nf_asset_paths_allow(const nf_asset_paths *assets, const char *name)
{
    const nf_path_scope path_scope = assets->path_scope;
    int levels_up = path_scope == NF_SONG_LIBRARY ? 2 : 0; // Songs/Pack/Song
    if (nf_is_absolute_anywhere(name)) {
        return path_scope == NF_ANYWHERE && !is_on_another_server(assets, name);
    }
    for (const char *part = name; *part && levels_up >= 0; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        levels_up += strspn(part, ".") < length || length > 2 ? 1 : 1 - (int)length;
        part += length;
    }
    return levels_up >= 0 || path_scope == NF_ANYWHERE;
}

char *nf_asset_paths_find(nf_asset_paths *assets, const char *name, nf_media media)
{
    char *parts = nf_string_copy(name);
    nf_path_use_slashes(parts);
    const size_t root = nf_path_root_length(parts);
    char *folder = NULL;
    if (*parts && nf_asset_paths_allow(assets, parts)) {
        folder = root > 0 ? nf_string_copy_bytes(parts, root) : nf_string_copy(assets->folder);
    }
    char *part = parts + root;
    for (char *slash; folder && (slash = strchr(part, '/')); part = slash + 1) {
        *slash = '\0';
        char *deeper = look_up(assets, folder, *part ? part : ".", NF_FILE_FOLDER);
        free(folder);
        folder = deeper;
    }
    char *path = folder ? look_up_media(assets, folder, part, media) : NULL;
    free(folder);
    free(parts);
    return path;
}

char *nf_asset_paths_music(nf_asset_paths *assets, const char *name)
{
    char *path = nf_asset_paths_find(assets, name, NF_MEDIA_AUDIO);
    if (path || assets->path_scope != NF_SONG_LIBRARY) {
        return path;
    }
    const char *any = list_folder(assets, assets->folder)->first_audio;
    return any ? nf_path_join(assets->folder, any) : NULL;
}

char *nf_asset_paths_sibling(nf_asset_paths *assets, const char *extension)
{
    const listing *l = list_folder(assets, assets->folder);
    const size_t *first = nf_string_map_find(&l->by_extension, extension);
    return first ? nf_path_join(assets->folder, l->entries.items[*first].name) : NULL;
}
